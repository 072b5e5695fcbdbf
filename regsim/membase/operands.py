"""Checks of the operands of MemBase instructions: tensors, scalars, flags and parameter structs."""

import struct
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from regsim.arch import Hardware
from regsim.buffers.tensors import LocalTensor, tensor_operand
from regsim.dma import params
from regsim.errors import bad_operand
from regsim.formats import F16, F32, LIMITS, DType, require_type, type_name
from regsim.lanes.numbers import Number, describe, in_range, to_lane
from regsim.machine.core import Core
from regsim.machine.memories import wrong_memory

Kind = TypeVar("Kind")
Types = Mapping[int, tuple[DType, ...]]

#: The struct code of a float type, and its largest value.
_PACKING = {F16: (struct.Struct("e").pack, 65504.0), F32: (struct.Struct("f").pack, float(np.finfo(F32).max))}


def ub_tensor(core: Core, value: object, role: str, *dtypes: DType) -> LocalTensor:
    """A tensor in this core's UB, of one of `dtypes` if any are given."""
    name = core.site.name
    tensor = tensor_operand(value, LocalTensor, name, role)
    if tensor.buffer.hardware is not Hardware.UB:
        raise wrong_memory(name, role, tensor.buffer.hardware, Hardware.UB)
    if tensor.buffer.memory is not core.ub:
        raise bad_operand(f"{name}'s {role} lies in the UB of another core")
    if dtypes and tensor.dtype not in dtypes:
        needed = " or ".join(map(type_name, dtypes))
        raise bad_operand(f"{name} needs {role} to hold {needed}, but it is {tensor.description}")
    return tensor


def require_supported(core: Core, dtype: DType, types: Types, what: str = "") -> None:
    allowed, what = types.get(core.chip.arch), what or core.site.name
    if not allowed:
        raise bad_operand(f"arch {core.chip.arch} lacks {what}", f"use arch={next(iter(types))}")
    if dtype not in allowed:
        require_type(f"{what} on arch {core.chip.arch}", dtype, allowed)


def alike(core: Core, types: Types, **tensors: object) -> DType:
    """The one element type of these UB tensors, which the instruction takes on this chip."""
    dtypes: tuple[DType, ...] = ()
    for role, tensor in tensors.items():
        dtypes = (ub_tensor(core, tensor, role, *dtypes).dtype,)
    require_supported(core, dtypes[0], types)
    return dtypes[0]


def spelled(value: Any, options: Any, name: str) -> Any:
    """An operand that another of the call's prototypes names `name`, and that may so have come by keyword."""
    return options.pop(name, None) if value is None else value


def one_of(core: Core, **spellings: Any) -> Any:
    """The same for a call that lists both names among its parameters."""
    given = [value for value in spellings.values() if value is not None]
    if len(given) > 1:
        raise bad_operand(f"{core.site.name} takes {' or '.join(spellings)}, not both")
    return given[0] if given else None


def field(core: Core, value: object, highest: int, role: str, lowest: int = 0) -> int:
    if type(value) is int and lowest <= value <= highest:
        return value
    return in_range(value, lowest, highest, f"{core.site.name}'s {role}")


def flag(core: Core, value: object, role: str) -> bool:
    return value if type(value) is bool else params.truth(value, f"{core.site.name}'s {role}")


def member(core: Core, value: object, kind: type[Kind], role: str) -> Kind:
    if not isinstance(value, kind):
        raise bad_operand(f"{core.site.name} takes a {kind.__name__} as {role}, not {describe(value)}")
    return value


def structure(core: Core, value: object, kind: type[Kind], role: str) -> Kind:
    """A parameter struct, or the tuple that stands for one in braces."""
    return value if isinstance(value, kind) else params.struct(value, kind, f"{core.site.name}'s {role}")


def sequence(core: Core, value: Any, role: str, *lengths: int) -> list[Any]:
    """The items of what is an array in C++."""
    is_array = isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim == 1)
    if not is_array or len(value) not in lengths:
        found = f"{len(value)} items" if is_array else describe(value)
        raise bad_operand(f"{core.site.name}'s {role} is a list of {' or '.join(map(str, lengths))} items, not {found}")
    return list(value)


@lru_cache(maxsize=1024, typed=True)
def _converted(value: Number, dtype: DType, what: str, sign: str) -> bytes:
    return to_lane(value, dtype, what).raw.tobytes()


def scalar_bytes(core: Core, value: Number, dtype: DType, role: str) -> bytes:
    """A scalar operand as one element. An integer may be written signed or unsigned, but must fit the width."""
    kind = type(value)
    if kind is dtype.type and dtype.names is None:
        return value.tobytes()
    if (kind is float or (kind is int and abs(value) <= 1 << 53)) and dtype in _PACKING:
        pack, largest = _PACKING[dtype]
        if -largest <= value <= largest:
            return pack(value)
    if dtype in LIMITS and isinstance(value, int | np.integer):
        bits = 8 * dtype.itemsize
        whole = field(core, value, (1 << bits) - 1, role, -1 << bits - 1)
        return (whole % (1 << bits)).to_bytes(dtype.itemsize, "little")
    what = f"{core.site.name}'s {role}"
    if kind is float or kind is int:
        # Equal keys must give equal bits, and -0.0 == 0.0.
        return _converted(value, dtype, what, "" if value else repr(value))
    return to_lane(value, dtype, what).raw.tobytes()
