"""The contents of a register, which its views share."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from regsim.lanes.vector import Vec
from regsim.machine.unit import UNIT


class References:
    """Hears of each operand that C++ passes by reference and changes. A front end whose names differ checks them."""

    def register_written(self, storage: Storage) -> None:
        pass

    def pointer_advanced(self, pointer: Any, size: Any) -> None:
        """A post-update instruction moves `pointer` by `size` bytes."""


REFERENCES: ContextVar[References] = ContextVar("references", default=References())  # noqa: B039


class Storage:
    """`held` is a `Vec`, a scalar, or a tuple of them; the compiler carries it through branches and loops.

    Instructions read and write it as `value`.
    """

    __slots__ = ("held", "_declaration")

    def __init__(self, value: Any) -> None:
        self.held = value
        self._declaration = UNIT.get().declare_register(self)

    @property
    def value(self) -> Any:
        return self.held

    @value.setter
    def value(self, value: Any) -> None:
        self.held = value
        REFERENCES.get().register_written(self)

    @property
    def number(self) -> int:
        """Stands for the register in the records of its loads and stores."""
        return UNIT.get().register_number(self._declaration)

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return Storage, (_for_export(self.value),)


class _TrackedLanes:
    """Takes a vector to Python with its undefined bits, so that a printed register shows them."""

    def __init__(self, lanes: Vec) -> None:
        self.lanes = lanes

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        def rebuild(bits: Any, undef: Any) -> Vec:
            return Vec.of(bits).tracked(None if undef is None else Vec.of(undef))

        return rebuild, (self.lanes.plain, self.lanes.undef)


def _for_export(value: Any) -> Any:
    if isinstance(value, Vec) and value.lanes > 1:
        return _TrackedLanes(value)
    return tuple(map(_for_export, value)) if type(value) is tuple else value
