"""Builds an operator's host half, and keeps it running in a process of its own. worker.cpp is the other end."""

import json
import os
import signal
import struct
import tempfile
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

from regsim.codegen import store
from regsim.cpp.host import building, serving
from regsim.cpp.host.calls import HostError
from regsim.cpp.host.channel import Interrupted
from regsim.cpp.host.launches import Kernels
from regsim.cpp.operators.definitions import Operand, Refusal
from regsim.errors import CompileError, UsageError
from regsim.formats import PAIRS
from regsim.locks import new_lock

#: A tiling that has not returned after so many seconds is stopped.
LONGEST_TILING = 20
_WORKER = os.fspath(Path(__file__).with_name("worker.cpp"))
_lock = new_lock()


class Tiling(NamedTuple):
    """What a tiling function has decided. `workspace` is in bytes, with the system's part."""

    key: int
    blocks: int
    workspace: int
    data: bytes


def _words(*numbers: int) -> bytes:
    return struct.pack(f"{len(numbers)}q", *numbers)


def _bytes(data: bytes) -> bytes:
    """At least one zero follows them."""
    count = len(data) // 8 + 1
    return _words(count) + data.ljust(8 * count, b"\0")


def _value(kind: str, value: Any) -> bytes:
    if kind.startswith("List"):
        return _words(len(value)) + b"".join(_value(kind.removeprefix("List"), each) for each in value)
    if kind == "String":
        return _bytes(value.encode(errors="surrogateescape"))
    return struct.pack("d", value) if kind == "Float" else _words(value)


def _tensors(operands: Sequence[Operand], read_by_host: int) -> Iterator[bytes]:
    """`read_by_host` has a bit for each. A shape counts 4-bit elements singly, where an array has pairs."""
    yield _value("ListInt", [len(each.arrays) for each in operands])
    for k, operand in enumerate(operands):
        for array in operand.arrays:
            shape = [*array.shape[:-1], 2 * (array.shape or [1])[-1]] if array.dtype in PAIRS else array.shape
            yield _words(operand.type, operand.format) + _value("ListInt", shape)
            is_read = operand.parameter.is_read_by_host or (read_by_host >> k) & 1
            yield _bytes(array.tobytes()) if is_read else _words(0)


def _program(files: Mapping[str, Sequence[str]], macros: Sequence[str], output: Path) -> bytes:
    def compiled(path: str, include: Sequence[str], macros: Sequence[str]) -> bytes:
        return building.plain_code(path, include, [*macros, "__REGSIM_RECORDS_TILINGS__"], ["-ffunction-sections"])

    def linked() -> bytes:
        building.link(objects, output, next(iter(files)), (), "-Wl,--gc-sections")
        return output.read_bytes()

    try:
        objects = [building.runtime_code(), compiled(_WORKER, (), ())]
        objects += (compiled(*each, macros) for each in files.items())
        return store.kept(store.key("tiling", building.system_compiler(), *objects), linked)
    except CompileError as error:
        fix = "name its file in source=[...]" if "--source" in error.fix else error.fix
        fix = "name the header's folder in include=[...]" if error.message.endswith("file not found") else fix
        raise CompileError(error.message, line=error.line, notes=error.notes, fix=fix) from None


def _close(stack: ExitStack, owner: int) -> None:
    """A forked child leaves its parent's process and files alone."""
    if os.getpid() == owner:
        stack.close()


class _Worker:
    def __init__(self, program: bytes) -> None:
        stack, self.owner = ExitStack(), os.getpid()
        self.close = weakref.finalize(self, _close, stack, self.owner)
        # The file stays, for the lines of a crash.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="regsim-")))
        building.write_once(folder / "tiling", program, 0o700)
        self._process = stack.enter_context(serving.started(os.fspath(folder / "tiling"), ["tiling"], Kernels()))
        self.definitions = self.reply()

    def _until(self, name: str) -> tuple[int, ...]:
        if (request := self._process.serve(until=name)) is None:
            raise HostError(f"the host code ended its process, with status {self._process.status}")
        return request.words

    def reply(self) -> bytes:
        return self._process.caller.host.read(*self._until("reply")[:2])

    def send(self, call: bytes) -> None:
        host: Any = self._process.caller.host
        host.answer(len(call) // 8)
        host.write(self._until("next")[0], call)
        host.answer(0)


def _json(text: bytes) -> Any:
    return json.loads(text.decode(errors="surrogateescape"), strict=False)


class HostHalf:
    """It is used under the arch that it was made for."""

    def __init__(self, files: Mapping[str, Sequence[str]], macros: Sequence[str]) -> None:
        """Each file comes with its folders of headers."""
        with tempfile.TemporaryDirectory(prefix="regsim-") as folder:
            self._program = _program(files, macros, Path(folder, "tiling"))
        self._worker = _Worker(self._program)
        described = _json(self._worker.definitions)
        self.operators: dict[str, Any] = described["operators"]
        #: What regsim/host/tiling_data.h has recorded, in the order of the source.
        self.records: list[list[str]] = described["records"][::-1]
        self._tiled: dict[str, int] = described["tiled"]

    def _send(self, call: bytes) -> None:
        """The process is gone after a crash, or after a Ctrl-C that came while it was idle."""
        if self._worker.close.alive and self._worker.owner == os.getpid():
            with suppress(Interrupted, HostError):
                return self._worker.send(call)
        self._worker = _Worker(self._program)
        self._worker.send(call)

    def _ask(self, name: str, call: bytes) -> bytes:
        with _lock:
            try:
                self._send(call)
                return self._worker.reply()
            except BaseException as error:
                self._worker.close()
                if not isinstance(error, HostError):
                    raise
                if error.status == 128 + signal.SIGALRM:
                    raise UsageError(f"the tiling of {name} has not returned after {LONGEST_TILING} seconds") from None
                raise UsageError(f"in the tiling of {name}, {error}") from None

    def tiling(self, name: str, operands: Sequence[Operand], attributes: Sequence[tuple[str, Any]]) -> Tiling:
        if name not in self._tiled:
            raise UsageError(f"no file gives {name} a tiling function for this chip; name it in source=[...]")
        inputs, outputs = ([each for each in operands if each.parameter.is_output == side] for side in (False, True))
        call = [_words(LONGEST_TILING), _value("String", name), *_tensors(inputs, self._tiled[name])]
        call += *_tensors(outputs, 0), _words(len(attributes))
        call += (_value("String", kind) + _value(kind, value) for kind, value in attributes)
        text, _, data = self._ask(name, b"".join(call)).partition(b"\0")
        result = _json(text)
        if not result["accepts"]:
            shapes = ", ".join(f"{each.parameter.name} {array.shape}" for each in operands for array in each.arrays)
            reasons = (f"note: it logs {row}" for row in result["log"].splitlines()[:4])
            raise Refusal("\n".join([f"the tiling of {name} refuses the call, whose shapes are {shapes}", *reasons]))
        if result["size"] > len(data):
            raise UsageError(f"the tiling of {name} has {result['size']} bytes of data, in a buffer of {len(data)}")
        return Tiling(result["key"], result["blocks"], sum(result["workspaces"][:1]), data)
