"""Where an array's bytes are on the host."""

from regsim.lanes.control import routine
from regsim.lanes.memory import Word, load_word
from regsim.lanes.numpy_backend import Array


def data_of(identity: Word) -> Word:
    """NumPy's `PyArray_DATA`, the first field of every array, from the array's `id`."""
    return load_word(identity + object.__basicsize__)


_data_of = routine(data_of)


def address_of(array: Array) -> int:
    """`array.ctypes.data` takes twenty times as long."""
    return _data_of.native(id(array))
