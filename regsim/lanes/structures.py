"""Records that Python and compiled code share. `ctypes` lays them out, and every field is made of 64-bit words."""

from __future__ import annotations

import ctypes
from typing import Any

from regsim.lanes.memory import Word, load_word, store_word

word = ctypes.c_int64


def _at(kind: Any, address: Word) -> Any:
    return load_word(address) if kind is word else Fields(kind, address)


class Fields:
    """A `ctypes` structure or array at an address, in emitted code: reading a word loads it, assigning stores it."""

    _kind: Any
    address: Word

    def __init__(self, kind: Any, address: Word) -> None:
        vars(self).update(_kind=kind, address=address)

    def __getattr__(self, name: str) -> Any:
        return _at(dict(self._kind._fields_)[name], self.address + getattr(self._kind, name).offset)

    def __setattr__(self, name: str, value: Word) -> None:
        store_word(self.address + getattr(self._kind, name).offset, value)

    def __getitem__(self, index: Word) -> Any:
        return _at(self._kind._type_, self.address + index * ctypes.sizeof(self._kind._type_))

    def __setitem__(self, index: Word, value: Word) -> None:
        store_word(self.address + index * ctypes.sizeof(word), value)
