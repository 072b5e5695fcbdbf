"""The exceptions, and the codes of faults in an emulated program."""

import sys
import traceback
import warnings
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from regsim.sites import CORE_INDEX, Line, current_line, is_own, spelled, users_traceback

CODES = {
    "out-of-bounds": "an access leaves its array, its buffer or its memory",
    "misaligned": "an address breaks the instruction's alignment",
    "bad-operand": "a type, memory, range or overlap that the instruction does not take, or an instruction "
    "that this chip lacks",
    "capacity": "more UB, L1, L0, buffers, event ids or threads than the core has",
    "uninitialized": "a value never written reaches GM, a host array, an address or a branch",
    "truncated-copy": "a DataCopy count that is not whole 32-byte blocks",
    "buffer-misuse": "use after FreeTensor, a second free, or the wrong queue",
    "pipe-hazard": "two pipes of a core touch the same bytes, one writing, with nothing ordering them",
    "missing-membar": "two accesses of one vector function touch the same bytes, one writing, in no fixed order",
    "core-race": "two cores touch the same bytes, one writing, or store scalars to one cache line, unordered",
    "thread-race": "two SIMT threads touch the same element, one writing, with nothing ordering them",
    "unflushed-store": "a stream without StoreUnAlignPost, or a scalar store that never leaves the cache",
    "sync-misuse": "a flag set twice or never waited for, a counter overflow, or a divergent barrier",
    "deadlock": "a wait, DeQue or AllocTensor that nothing can satisfy",
}

#: A remark under a report, with the source line that it is about, if any.
Note = tuple[str, Line | None]


class Error(Exception):
    """The base of every exception that regsim raises."""

    def __init__(self, *arguments: object) -> None:
        super().__init__(*arguments)
        for frame, _ in traceback.walk_stack(sys._getframe()):
            if is_own(frame.f_code):
                frame.f_globals["__tracebackhide__"] = _is_the_users_fault


def _is_the_users_fault(caught: Any) -> bool:
    """pytest asks this whether to leave a frame of regsim's out. For any other exception they stay."""
    return caught is not None and caught.errisinstance(Error)


class UsageError(Error):
    """The host passed an argument or option that regsim does not take."""


class DeviceWarning(UserWarning):
    """The program runs here, but the vendor's compiler would refuse it, or it is probably wrong."""


#: Python's record of the warnings that it has shown, so that a loop gives each one once.
_shown: dict[Any, Any] = {}


def warn(message: str, line: Line | None = None) -> None:
    """Gives a `DeviceWarning` at the user's line."""
    line = line or current_line()
    warnings.warn_explicit(
        spelled(line, message), DeviceWarning, line.filename, line.lineno, registry=_shown.setdefault(line.filename, {})
    )


def _quote(line: Line) -> list[str]:
    return [f"  --> {line}", *([f"   |  {line.text}"] if line.text else [])]


def quoted(line: Line) -> list[str]:
    """The rows of a report that show a line, and the calls that led to it. A recursive call is shown once."""
    calls = ([f"  called from {caller}", *_quote(caller)[1:]] for caller, _ in groupby(line.callers))
    return [*_quote(line), *(row for rows in calls for row in rows)]


def _remarks(notes: Sequence[Note]) -> Iterator[str]:
    """Notes that a loop has repeated are given once, and notes in a row about one line share its quote."""
    for rows, group in groupby(notes, key=lambda note: quoted(note[1]) if note[1] else []):
        for (remark, _), repeats in groupby(group):
            count = len(list(repeats))
            yield f"note: {remark}" + (f" ({count} times)" if count > 1 else "")
        yield from rows


def _restore(kind: type[Error], text: str, attributes: dict[str, Any]) -> Error:
    error = kind.__new__(kind)
    error.args = (text,)
    error.__dict__.update(attributes)
    return error


class _LocatedError(Error):
    """`message`, `line`, `notes` and `fix` are the parts of the report."""

    def __init__(self, prefix: str, message: str, line: Line | None, notes: Sequence[Note], fix: str) -> None:
        running = current_line()
        # The site of an instruction in a kernel body does not keep the calls that led to it.
        self.line = running if line is None or (line == running and not line.callers) else line
        self.filename, self.lineno = self.line
        message, fix = spelled(self.line, message), spelled(self.line, fix)
        notes = [(spelled(self.line, text), at) for text, at in notes]
        self.message, self.notes, self.fix = message, list(notes), fix
        rows = [prefix + message, *quoted(self.line), *_remarks(notes)]
        super().__init__("\n".join([*rows, f"fix: {fix}"] if fix else rows))

    def _render_traceback_(self) -> list[str]:
        """What IPython shows: the user's own frames and the report."""
        frames = users_traceback(self.__traceback__)
        return [*map(str.rstrip, traceback.StackSummary.extract(frames).format()[1:]), f"{type(self).__name__}: {self}"]

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (type(self), str(self), self.__dict__)


class CompileError(_LocatedError):
    """Python that the jit engine does not take, at `filename` and `lineno`."""

    def __init__(self, message: str, *, line: Line | None = None, notes: Sequence[Note] = (), fix: str = "") -> None:
        super().__init__("", message, line, notes, fix)


class KernelError(_LocatedError):
    """A fault in the emulated program.

    `code` names the broken rule; `filename` and `lineno` give the user's line that issued the
    instruction; `core` is the block index, or None in a vector function called from the host.
    """

    def __init__(
        self, code: str, message: str, *, line: Line | None = None, notes: Sequence[Note] = (), fix: str = ""
    ) -> None:
        if code not in CODES:
            raise ValueError(f"unknown fault code {code!r}")
        self.code = code
        self.core = CORE_INDEX.get()
        where = "" if self.core is None else f" on core {self.core}"
        super().__init__(f"{code}{where}: ", message, line, notes, fix)

    @property
    def lines(self) -> list[Line]:
        """Every line that the report names."""
        shown = [self.line, *(line for _, line in self.notes if line)]
        return [each for line in shown for each in (line, *line.callers)]

    def with_notes(self, notes: Sequence[Note]) -> "KernelError":
        """The same fault, on the same core, with other notes."""
        token = CORE_INDEX.set(self.core)
        try:
            return KernelError(self.code, self.message, line=self.line, notes=notes, fix=self.fix)
        finally:
            CORE_INDEX.reset(token)

    def again(self) -> "KernelError":
        """The same fault on the core that is running now."""
        return KernelError(self.code, self.message, line=self.line, notes=self.notes, fix=self.fix)


def bad_operand(message: str, fix: str = "") -> KernelError:
    return KernelError("bad-operand", message, fix=fix)
