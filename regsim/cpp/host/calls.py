"""What answers the requests of host code."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, get_type_hints

from regsim.cpp.host.channel import Host, Request
from regsim.cpp.host.memory import Allocation, DeviceMemory
from regsim.cpp.host.stacks import host_line
from regsim.errors import Error, KernelError, Note, quoted
from regsim.formats import LIMITS, c_type
from regsim.sites import Line

Function = TypeVar("Function", bound=Callable[..., Any])
#: By the name of a request: a function of the `Caller` and of the request's words, and the C type of each word.
ANSWERS: dict[str, tuple[Callable[..., int | None], list[Any]]] = {}


class HostError(Error):
    """Host code has crashed, or has asked for what cannot be done. `status` is the one to exit with."""

    def __init__(self, message: str, line: Line | None = None, fix: str = "", status: int = 1) -> None:
        self.message, self.line, self.status = message, line, status
        super().__init__("\n".join([message, *(quoted(line) if line else ()), *[f"fix: {fix}"] * bool(fix)]))


def answers(function: Function) -> Function:
    """Declares the answer to the request of the same name. None stands for 0, which is success."""
    hints = get_type_hints(function, include_extras=True)
    ANSWERS[function.__name__] = function, [c_type(hints[name]) for name in inspect.signature(function).parameters][1:]
    return function


def _narrowed(word: int, dtype: Any) -> int:
    """The bits of a register beyond a narrow argument hold anything."""
    low, high = LIMITS.get(dtype, (word, word))
    return (word - low) % (high - low + 1) + low


class Caller:
    """One program's host code and all that it has set up, with the request that it is waiting on."""

    request: Request

    def __init__(self, host: Host) -> None:
        self.host, self.memory = host, DeviceMemory()
        self._parts: dict[Any, Any] = {}

    def part(self, kind: Callable[[], Any]) -> Any:
        """The state of one family of requests."""
        if kind not in self._parts:
            self._parts[kind] = kind()
        return self._parts[kind]

    def answer(self, request: Request) -> int:
        self.request, (function, types) = request, ANSWERS[request.name]
        return function(self, *map(_narrowed, request.words, types)) or 0

    def line(self, frames: Sequence[int] | None = None) -> Line:
        return host_line(self.host.pid, self.request.frames if frames is None else frames)

    def history(self, allocation: Allocation) -> list[Note]:
        events = [(f"{allocation.maker} makes it here", allocation.frames), ("it is freed here", allocation.freed)]
        return [(text, self.line(frames)) for text, frames in events if frames]

    def fault(self, code: str, message: str, about: Allocation | None = None, fix: str = "") -> KernelError:
        notes = self.history(about) if about else []
        return KernelError(code, f"{self.request.name} {message}", line=self.line(), notes=notes, fix=fix)

    def give(self, address: int, value: int, size: int = 8) -> None:
        """Stores a result through a pointer."""
        if not address:
            raise self.fault("bad-operand", "is given a null pointer for its result")
        self.host.write(address, value.to_bytes(size, "little"))
