"""The ACL runtime's memory: allocation, copies and fills. The addresses tell the direction of a copy."""

import sys

import numpy as np

from regsim.cpp.host.calls import Caller, answers
from regsim.cpp.host.memory import Allocation
from regsim.errors import KernelError
from regsim.formats import U8, int32_t, uint64_t
from regsim.lanes.numpy_backend import Array
from regsim.options import is_reported, raise_unless_ignored

INVALID_PARAM, NO_MEMORY = 100000, 207001
_PAGE = 4096


@answers
def aclrtMalloc(caller: Caller, result: int, size: uint64_t) -> int:
    if not size:
        return INVALID_PARAM
    try:
        made = caller.memory.allocate(caller.request.name, size, caller.request.frames, is_defined=False)
    except MemoryError:
        print(f"regsim: {caller.line()}: this computer has no room for {size} bytes of device memory", file=sys.stderr)
        return NO_MEMORY
    caller.give(result, made.start)
    return 0


@answers
def aclrtMallocAlign32(caller: Caller, result: int, size: uint64_t) -> int:
    return aclrtMalloc(caller, result, size)


@answers
def aclrtMallocCached(caller: Caller, result: int, size: uint64_t) -> int:
    return aclrtMalloc(caller, result, size)


def _free(caller: Caller, address: int, is_shared: bool) -> Allocation:
    found, maker = caller.memory.find(address), "GmAlloc" if is_shared else "aclrtMalloc"
    if found is None or found.start != address or not found.maker.startswith(maker):
        raise caller.fault("buffer-misuse", f"is given an address that {maker} did not return", found)
    if found.freed is not None:
        raise caller.fault("buffer-misuse", "frees memory a second time", found)
    caller.memory.free(found, caller.request.frames)
    return found


@answers
def aclrtFree(caller: Caller, address: int) -> int:
    if not address:
        return INVALID_PARAM
    _free(caller, address, is_shared=False)
    return 0


@answers
def GmAlloc(caller: Caller, size: uint64_t) -> int:
    try:
        return caller.memory.allocate("GmAlloc", size, caller.request.frames, is_defined=True).start
    except MemoryError:
        raise caller.fault("capacity", f"asks for {size} bytes, for which this computer has no room") from None


@answers
def GmFree(caller: Caller, address: int) -> int:
    """Returns the size, for the host to unmap its copy."""
    return _free(caller, address, is_shared=True).size if address else -1


@answers
def aclrtMallocHost(caller: Caller, result: int, size: uint64_t, address: int) -> int:
    """The host has made the block itself."""
    if not address and result:
        return NO_MEMORY if size else INVALID_PARAM
    caller.give(result, address)
    caller.memory.of_host[address] = Allocation("aclrtMallocHost", address, size, caller.request.frames)
    return 0


@answers
def aclrtFreeHost(caller: Caller, address: int) -> int:
    if address and caller.memory.of_host.pop(address, None) is None:
        message = "is given an address that aclrtMallocHost did not return, or that is freed already"
        raise caller.fault("buffer-misuse", message, caller.memory.find(address))
    return 0 if address else INVALID_PARAM


def _on_device(caller: Caller, address: int, size: int, verb: str) -> Allocation | None:
    """Checks a range. None if the host reaches it itself."""
    found = caller.memory.find(address) or caller.memory.find_on_host(address)
    if found is None:
        if 0 <= address < _PAGE:
            raise caller.fault("out-of-bounds", f"{verb} through a null pointer")
        return None
    first, what = address - found.start, "an array" if found.maker == "array" else "an allocation"
    if found.freed is not None:
        raise caller.fault("buffer-misuse", f"{verb} memory that has been freed", found)
    if first + size > found.size:
        message = f"{verb} bytes {first} to {first + size - 1} of {what}, which has {found.size} bytes"
        raise caller.fault("out-of-bounds", f"{message}: {first + size - found.size} past its end", found)
    if verb == "writes" and found.data is not None and not found.data.flags.writeable:
        raise caller.fault("bad-operand", "writes to a read-only array")
    return None if found.undef is None else found


def _require_room(caller: Caller, size: int, room: int) -> None:
    if size > room:
        raise caller.fault("out-of-bounds", f"writes {size} bytes, but is told that the destination has {room}")


def _planes(allocation: Allocation, address: int, size: int) -> tuple[Array, Array]:
    assert allocation.data is not None and allocation.undef is not None
    return allocation.data[address - allocation.start :][:size], allocation.undef[address - allocation.start :][:size]


def _require_defined(caller: Caller, source: Allocation, address: int, size: int) -> None:
    run = source.made_from_undefined(address - source.start, size) if is_reported("uninitialized") else None
    if run is None:
        return
    copied = f"copies bytes {run[0]}-{run[1] - 1} of an allocation to the host"
    if store := source.stores.report_at(source.start + run[0]):
        notes = [*store.notes, (f"{caller.request.name} {copied}, so they are output", caller.line())]
        raise_unless_ignored(store.with_notes(notes))
    else:
        fix = "a kernel has read memory that nothing had written; copy its inputs to the device, or set them, first"
        error: KernelError = caller.fault(
            "uninitialized", f"{copied}, which were made from undefined values", source, fix
        )
        raise_unless_ignored(error)


def _copy(caller: Caller, to: int, of: int, size: int) -> None:
    target, source = _on_device(caller, to, size, "writes"), _on_device(caller, of, size, "reads")
    if target and source:
        (data, undef), (new_data, new_undef) = _planes(target, to, size), _planes(source, of, size)
        data[:], undef[:] = new_data, np.where(new_undef == source.fresh, np.uint8(target.fresh), new_undef)
        target.points_to |= source.points_to
    elif target:
        data, undef = _planes(target, to, size)
        caller.host.read_into(data, of)
        undef[:] = 0
        target.points_to.update(caller.memory.named_in(data[-to % 8 :]))
    elif source:
        _require_defined(caller, source, of, size)
        caller.host.write(to, _planes(source, of, size)[0])
    else:
        for done in range(0, size, step := 1 << 24):
            caller.host.write(to + done, caller.host.read(of + done, min(step, size - done)))


@answers
def aclrtMemcpy(caller: Caller, to: int, room: uint64_t, of: int, size: uint64_t) -> None:
    if size:
        _on_device(caller, to, size, "writes")
        _require_room(caller, size, room)
        _copy(caller, to, of, size)


@answers
def aclrtMemcpyAsync(caller: Caller, to: int, room: uint64_t, of: int, size: uint64_t) -> None:
    aclrtMemcpy(caller, to, room, of, size)


@answers
def aclrtMemcpy2d(
    caller: Caller, to: int, to_pitch: uint64_t, of: int, of_pitch: uint64_t, width: uint64_t, height: uint64_t
) -> None:
    if width > min(to_pitch, of_pitch):
        raise caller.fault("bad-operand", f"copies rows of {width} bytes with a pitch of {min(to_pitch, of_pitch)}")
    for row in range(height if width else 0):
        _copy(caller, to + row * to_pitch, of + row * of_pitch, width)


@answers
def aclrtMemcpy2dAsync(
    caller: Caller, to: int, to_pitch: uint64_t, of: int, of_pitch: uint64_t, width: uint64_t, height: uint64_t
) -> None:
    aclrtMemcpy2d(caller, to, to_pitch, of, of_pitch, width, height)


@answers
def aclrtMemset(caller: Caller, to: int, room: uint64_t, value: int32_t, size: uint64_t) -> None:
    target = _on_device(caller, to, size, "writes") if size else None
    _require_room(caller, size, room)
    if target:
        data, undef = _planes(target, to, size)
        data[:], undef[:] = value & 0xFF, 0
        return
    for done in range(0, size, step := 1 << 24):
        caller.host.write(to + done, np.full(min(step, size - done), value & 0xFF, U8))


@answers
def aclrtMemsetAsync(caller: Caller, to: int, room: uint64_t, value: int32_t, size: uint64_t) -> None:
    aclrtMemset(caller, to, room, value, size)
