"""The ACL runtime's device, contexts, streams and events. Work is done when it is issued, so nothing has to wait."""

import struct
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from regsim.arch import CHIPS
from regsim.cpp.host.calls import ANSWERS, Caller, answers
from regsim.cpp.host.copies import INVALID_PARAM
from regsim.formats import int32_t
from regsim.options import options

_INVALID_DEVICE = 107001
_SOC_NAMES = {2201: "Ascend910B1", 3510: "Ascend950PR_9599", 3002: "Ascend310B4"}
_CUBE_CORES, _VECTOR_CORES = (101, 102), 201
_FIRST_HANDLE = 0x1100_0000_0000


@dataclass
class _Handles:
    #: The kind of each that has not been destroyed.
    kinds: dict[int, str] = field(default_factory=dict)
    #: When each event was last recorded.
    times: dict[int, float] = field(default_factory=dict)
    count: int = 0
    context: int = 0


def _declare(names: str, function: Callable[..., int | None]) -> None:
    """Calls that differ only in arguments which change nothing here."""
    entry = ANSWERS.pop(answers(function).__name__)
    ANSWERS.update(dict.fromkeys(names.split(), entry))


def _create(caller: Caller, result: int, kind: str) -> int:
    handles = caller.part(_Handles)
    handles.count += 1
    handles.kinds[handle := _FIRST_HANDLE + 64 * handles.count] = kind
    caller.give(result, handle)
    return handle


def _require(caller: Caller, handle: int, kind: str) -> None:
    """Null is the default stream or context. Python may pass a library any number for its stream."""
    is_default = kind != "event" and (not handle or bool(caller.memory.lent))
    if caller.part(_Handles).kinds.get(handle) != kind and not is_default:
        raise caller.fault("bad-operand", f"is given no {kind}, or one that has been destroyed")


def _declare_handles(kind: str, creating: str, using: str, destroying: str) -> None:
    def create(caller: Caller, result: int) -> None:
        _create(caller, result, kind)

    def use(caller: Caller, handle: int) -> None:
        _require(caller, handle, kind)

    def destroy(caller: Caller, handle: int) -> int:
        if not handle:
            return INVALID_PARAM
        _require(caller, handle, kind)
        caller.part(_Handles).kinds.pop(handle, None)
        return 0

    for names, function in ((creating, create), (using, use), (destroying, destroy)):
        _declare(names, function)


def _succeed(caller: Caller) -> None:
    """A fault ends the program with a report, so there is never a last error."""


def _select(caller: Caller, device: int32_t) -> int:
    return _INVALID_DEVICE if device else 0


_declare("aclInit aclFinalize aclGetRecentErrMsg aclrtGetLastError aclrtPeekAtLastError", _succeed)
_declare("aclrtSynchronizeDevice aclrtSynchronizeDeviceWithTimeout", _succeed)
_declare("aclrtSetDevice aclrtResetDevice aclrtResetDeviceForce", _select)
_declare_handles("context", "", "", "aclrtDestroyContext")
_declare_handles(
    "stream",
    "aclrtCreateStream aclrtCreateStreamWithConfig",
    "aclrtSynchronizeStream aclrtSynchronizeStreamWithTimeout",
    "aclrtDestroyStream aclrtDestroyStreamForce",
)
_declare_handles(
    "event",
    "aclrtCreateEvent aclrtCreateEventWithFlag aclrtCreateEventExWithFlag",
    "aclrtSynchronizeEvent aclrtSynchronizeEventWithTimeout aclrtResetEvent",
    "aclrtDestroyEvent",
)


@answers
def aclrtGetDevice(caller: Caller, result: int) -> None:
    caller.give(result, 0, 4)


@answers
def aclrtGetDeviceCount(caller: Caller, result: int) -> None:
    caller.give(result, 1, 4)


@answers
def aclrtGetRunMode(caller: Caller, result: int) -> None:
    """ACL_HOST."""
    caller.give(result, 1, 4)


@answers
def aclrtGetSocName(caller: Caller, result: int) -> None:
    caller.host.write(result, _SOC_NAMES[options().arch].encode())


@answers
def aclrtGetDeviceInfo(caller: Caller, device: int32_t, attribute: int32_t, result: int) -> int:
    chip = CHIPS[options().arch]
    if device or attribute not in (*_CUBE_CORES, _VECTOR_CORES):
        return INVALID_PARAM
    caller.give(result, chip.vector_cores if attribute == _VECTOR_CORES else chip.cube_cores)
    return 0


@answers
def aclrtCreateContext(caller: Caller, result: int, device: int32_t) -> int:
    if not device:
        caller.part(_Handles).context = _create(caller, result, "context")
    return _select(caller, device)


@answers
def aclrtSetCurrentContext(caller: Caller, context: int) -> None:
    _require(caller, context, "context")
    caller.part(_Handles).context = context


@answers
def aclrtGetCurrentContext(caller: Caller, result: int) -> None:
    if not caller.part(_Handles).context:
        aclrtCreateContext(caller, result, 0)
    caller.give(result, caller.part(_Handles).context)


@answers
def aclrtRecordEvent(caller: Caller, event: int, stream: int) -> None:
    aclrtStreamWaitEvent(caller, stream, event)
    caller.part(_Handles).times[event] = time.perf_counter()


@answers
def aclrtStreamWaitEvent(caller: Caller, stream: int, event: int) -> None:
    _require(caller, stream, "stream")
    _require(caller, event, "event")


@answers
def aclrtQueryEventStatus(caller: Caller, event: int, result: int) -> None:
    _require(caller, event, "event")
    caller.give(result, int(event in caller.part(_Handles).times), 4)


@answers
def aclrtEventElapsedTime(caller: Caller, result: int, start: int, end: int) -> None:
    """The emulator's own time, not the chip's."""
    times = caller.part(_Handles).times
    if start not in times or end not in times:
        raise caller.fault("bad-operand", "is given an event that has not been recorded")
    caller.give(result, int.from_bytes(struct.pack("<f", 1000 * (times[end] - times[start])), "little"), 4)
