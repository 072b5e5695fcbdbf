"""Loads and stores at host addresses. Nothing is checked here: callers have bounded the address."""

import ctypes
from typing import Any

from regsim.codegen.emitter import EMITTER, Ref, emitter
from regsim.formats import S64, U8, DType
from regsim.lanes import llvm_backend, numpy_backend
from regsim.lanes.vector import Vec, select

#: A Python int while instructions run as NumPy; an int or a `Vec.word` in emitted code.
Word = Any
#: No host has addresses of more than 57 bits.
HIGHEST_ADDRESS = (1 << 57) - 1


def _ref(word: Word) -> Ref:
    return Vec.word(word).ref


def load(address: Word, dtype: DType, lanes: int = 1) -> Vec:
    """Booleans are bytes in memory, so they are loaded and stored as uint8."""
    if EMITTER.get() is None:
        return Vec(numpy_backend.load(int(address), dtype, lanes), dtype, lanes)
    return Vec(llvm_backend.load(_ref(address), dtype, lanes), dtype, lanes)


def store(address: Word, value: Vec) -> None:
    if EMITTER.get() is None:
        numpy_backend.store(int(address), value.raw)
    else:
        llvm_backend.store(_ref(address), value.ref)


def store_where(address: Word, value: Vec, chosen: Vec) -> None:
    """Stores the chosen lanes, and writes the others back as they were."""
    store(address, value if chosen.is_all(True) else select(chosen, value, load(address, value.dtype, value.lanes)))


def load_word(address: Word) -> Word:
    return ctypes.c_int64.from_address(address).value if EMITTER.get() is None else load(address, S64)


def store_word(address: Word, value: Word) -> None:
    if EMITTER.get() is None:
        ctypes.c_int64.from_address(address).value = int(value)
    else:
        store(address, Vec.word(value))


def gather(address: Word, offsets: Vec, dtype: DType) -> Vec:
    """One lane from each byte offset, which is signed."""
    if EMITTER.get() is None:
        return Vec(numpy_backend.gather(int(address), offsets.raw, dtype), dtype, offsets.lanes)
    return Vec(llvm_backend.gather(_ref(address), offsets.ref, dtype), dtype, offsets.lanes)


def scatter(address: Word, offsets: Vec, value: Vec, active: Vec) -> None:
    """Stores the active lanes in order, so of two with one offset the higher wins."""
    if EMITTER.get() is None:
        numpy_backend.scatter(int(address), offsets.raw, value.raw, active.raw)
    else:
        llvm_backend.scatter(_ref(address), offsets.ref, value.ref, active.ref)


def copy(target: Word, source: Word, size: Word) -> None:
    """`memmove`."""
    if EMITTER.get() is None:
        ctypes.memmove(target, source, size)
    else:
        pointers = (llvm_backend.pointer(_ref(address)) for address in (target, source))
        emitter().call("llvm.memmove.p0.p0.i64", "void", *pointers, _ref(size), Ref("i1", "false"))


def fill(target: Word, byte: int, size: Word) -> None:
    """`memset`."""
    if EMITTER.get() is None:
        ctypes.memset(target, byte, size)
    else:
        arguments = llvm_backend.pointer(_ref(target)), Vec.full(byte, U8).ref, _ref(size), Ref("i1", "false")
        emitter().call("llvm.memset.p0.i64", "void", *arguments)


def prefetch(address: Word) -> None:
    """In emitted code: starts to bring a cache line from DRAM. Any address is harmless."""
    hints = (Ref("i32", value) for value in ("0", "2", "1"))  # for reading, into the second level, as data
    emitter().call("llvm.prefetch.p0", "void", llvm_backend.pointer(_ref(address)), *hints)


def stack_bytes(size: int) -> Vec:
    """The address of scratch bytes on the stack of the emitted function."""
    out = emitter()
    return Vec(out.cast("ptrtoint", out.slot(f"[{size} x i8], align 64"), "i64"), S64, 1)


def linked(value: int, kind: str) -> Word:
    """An address, a site's number or a serial. Emitted code gets it when it is loaded, so that it can be cached."""
    out = EMITTER.get()
    return value if out is None else Vec(out.linked(value, kind), S64, 1)


def table_address(table: numpy_backend.Array) -> Word:
    """The address of a constant array, which emitted code keeps alive."""
    if (out := EMITTER.get()) is not None:
        out.kept.append(table)
    return linked(table.ctypes.data, "table")
