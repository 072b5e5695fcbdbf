"""Where an array's bytes are on the host."""

from regsim.lanes.control import routine
from regsim.lanes.memory import load_word
from regsim.lanes.numpy_backend import Array

_load = routine(load_word)


def address_of(array: Array) -> int:
    """NumPy's `PyArray_DATA`, the first field of every array. `array.ctypes.data` takes twenty times as long."""
    return _load.native(id(array) + object.__basicsize__)
