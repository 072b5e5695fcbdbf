"""Instances of classes with `__slots__`, inside a routine: a field costs one load, as in a C extension."""

from __future__ import annotations

import ctypes
from functools import cache

from regsim.formats import S64, U32
from regsim.lanes.control import Variable, when
from regsim.lanes.memory import Word, load, load_word, stack_bytes, store_word
from regsim.lanes.objects import api, checked, constant, release, shared
from regsim.lanes.vector import Vec

_WORD = 8
#: The class is the last word of every object's header.
_CLASS = object.__basicsize__ - _WORD


@cache
def _offset(kind: type, name: str) -> int:
    """Found by looking, since Python does not publish it."""
    probe: object = object.__new__(kind)
    marker = object()
    getattr(kind, name).__set__(probe, marker)
    words = (ctypes.c_uint64 * (kind.__basicsize__ // _WORD)).from_address(id(probe))
    return _WORD * list(words).index(id(marker))


def is_none(value: Vec) -> Vec:
    return value == constant(None)


def is_exactly(value: Vec, kind: type) -> Vec:
    """Whether an object's class is this one. A field that is not set has no class."""
    known = Variable(0)
    with when(value != 0, likely=True):
        known.set(load_word(value + _CLASS))
    return known.get() == constant(kind)


def is_instance(value: Vec, kind: type) -> Vec:
    return api("PyType_IsSubtype", load_word(value + _CLASS), constant(kind), returns="i32") != 0


def is_unshared(value: Vec) -> Vec:
    """Whether there is just one reference to an object."""
    return load(value, U32).astype(S64) == 1


def integer(value: Vec) -> Vec:
    """The value of an `int`; -1 if it does not fit a word."""
    return api("PyLong_AsLongLongAndOverflow", value, stack_bytes(_WORD))


class Instance:
    """`instance[name]` is the address of a field's object, which lives as long as the field holds it."""

    def __init__(self, kind: type, address: Word) -> None:
        self.kind, self.address = kind, Vec.word(address)

    @staticmethod
    def new(kind: type, **fields: Word) -> Vec:
        """A new reference to an instance that `__init__` has not seen."""
        address = checked(api("PyType_GenericAlloc", constant(kind), 0))
        for name, value in fields.items():
            store_word(address + _offset(kind, name), shared(value))
        return address

    def __getitem__(self, name: str) -> Vec:
        return load_word(self.address + _offset(self.kind, name))

    def __setitem__(self, name: str, value: Word) -> None:
        self.adopt(name, shared(value))

    def adopt(self, name: str, new_reference: Vec) -> None:
        old = self[name]
        store_word(self.address + _offset(self.kind, name), new_reference)
        release(old)

    def integer(self, name: str) -> Vec:
        return integer(self[name])

    def set_integer(self, name: str, value: Word) -> None:
        self.adopt(name, checked(api("PyLong_FromLongLong", value)))
