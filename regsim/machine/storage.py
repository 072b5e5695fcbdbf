"""The contents of a register, which its views share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from regsim.lanes.vector import Vec
from regsim.machine.unit import UNIT


class Storage:
    """`value` is a `Vec`, a scalar, or a tuple of them; the compiler carries it through branches and loops."""

    __slots__ = ("value", "_declaration")

    def __init__(self, value: Any) -> None:
        self.value = value
        self._declaration = UNIT.get().declare_register(self)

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
