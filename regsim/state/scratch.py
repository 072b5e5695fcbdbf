"""Private bytes that an instruction may use until its vector function returns, on either engine."""

import numpy as np

from regsim.codegen.emitter import EMITTER
from regsim.formats import S64, U8
from regsim.lanes import memory
from regsim.lanes.memory import Word
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec


class _OwningAddress(int):
    """Keeps its bytes alive."""

    room: Array


def scratch(size: int, cleared: bool = False) -> Word:
    """The address of `size` bytes, valid anywhere in the function for as long as the address is held."""
    out = EMITTER.get()
    if out is None:
        room = np.zeros(size, U8)
        owner = _OwningAddress(room.ctypes.data)
        owner.room = room
        return owner
    with out.at_entry():
        address = Vec(out.cast("ptrtoint", out.value("ptr", f"alloca [{size} x i8], align 64"), "i64"), S64, 1)
        if cleared:
            memory.fill(address, 0, size)
    return address
