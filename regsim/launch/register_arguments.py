"""Masks and registers that the host passes to a vector function."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from regsim.formats import U8, DType
from regsim.lanes import memory, numbers
from regsim.lanes.numbers import Int
from regsim.machine.unit import UNIT
from regsim.reg.registers import MaskReg, RegTensor, RegTrait


class RegisterArgument:
    """A copy of the bits and their undefined bits. Compiled code is given only their address, so it serves any bits."""

    def __init__(self, register: RegTensor | MaskReg) -> None:
        is_mask = isinstance(register, MaskReg)
        bits = (register.storage.value if isinstance(register, MaskReg) else register.read()).view(U8)
        self._planes = np.stack([bits.raw, np.zeros_like(bits.raw) if bits.undef is None else bits.undef.raw])
        self._kind = (None, None) if is_mask else (register.dtype, register.reg_trait)  # type: ignore[union-attr]

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return _arrive, (*self._kind, self._planes.ctypes.data)


def _arrive(dtype: DType | None, reg_trait: RegTrait, address: Int) -> RegTensor | MaskReg:
    register = MaskReg() if dtype is None else RegTensor(dtype, reg_trait)
    blank, start = register.storage.value, numbers.word(address)
    undef = memory.load(start + blank.size, U8, blank.size) if UNIT.get().checks else None
    register.storage.held = memory.load(start, U8, blank.size).tracked(undef).view(blank.dtype)
    return register


def arrived(value: Any) -> Any:
    """An argument as a function that runs as Python sees it."""
    if type(value) is RegisterArgument:
        build, parts = value.__export__()
        return build(*parts)
    if type(value) is dict:
        return {name: arrived(each) for name, each in value.items()} if _holds_one(value.values()) else value
    return tuple(map(arrived, value)) if type(value) is tuple and _holds_one(value) else value


def _holds_one(values: Any) -> bool:
    return RegisterArgument in map(type, values)
