"""What the binder leaves to a MemBase instruction: where its tensors lie, its scalar, and the fields of its structs."""

import struct
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Annotated, Any, TypeVar, cast

import numpy as np

from regsim.arch import Hardware
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import F16, F32, INT32_MAX, LIMITS, DType, type_name, uint64_t
from regsim.isa import Out, Within
from regsim.lanes.numbers import Number, describe, in_range, is_list, to_lane
from regsim.machine.core import Core
from regsim.machine.memories import wrong_memory
from regsim.machine.pointer import View
from regsim.machine.unit import CORE

Kind = TypeVar("Kind")

Src = LocalTensor
Dst = Out[LocalTensor]
Count = Annotated[int, Within(0, INT32_MAX)]
#: A number of leading lanes, or 64-bit words with a bit for each lane, the lowest first.
Mask = uint64_t | Sequence[int]

#: The core on which the binder has issued the instruction.
running_core = cast(Callable[[], Core], CORE.get)

#: The struct code of a float type, and its largest value.
_PACKING = {F16: (struct.Struct("e").pack, 65504.0), F32: (struct.Struct("f").pack, float(np.finfo(F32).max))}


def require_in_ub(core: Core, role: str, view: View, *dtypes: DType) -> None:
    """The operand lies in this core's UB, and holds one of `dtypes` if any are given."""
    if view.buffer.memory is not core.ub:
        if view.buffer.hardware is not Hardware.UB:
            raise wrong_memory(core.site.name, role, view.buffer.hardware, Hardware.UB)
        raise bad_operand(f"{core.site.name}'s {role} lies in the UB of another core")
    if dtypes and view.dtype not in dtypes:
        needed = " or ".join(map(type_name, dtypes))
        raise bad_operand(f"{core.site.name} needs {role} to hold {needed}, but it is {view.description}")


def alike(core: Core, **tensors: View) -> DType:
    """The one element type of these UB tensors."""
    dtype = next(iter(tensors.values())).dtype
    for role, tensor in tensors.items():
        require_in_ub(core, role, tensor, dtype)
    return dtype


def field(core: Core, value: object, highest: int, role: str, lowest: int = 0) -> int:
    if type(value) is int and lowest <= value <= highest:
        return value
    return in_range(value, lowest, highest, f"{role} of {core.site.name}")


def flag(core: Core, value: object, role: str) -> bool:
    return value if type(value) is bool else bool(field(core, value, 1, role))


def member(core: Core, value: object, kind: type[Kind], role: str) -> Kind:
    if not isinstance(value, kind):
        raise bad_operand(f"{core.site.name} takes a {kind.__name__} as {role}, not {describe(value)}")
    return value


def sequence(core: Core, value: Any, role: str, *lengths: int) -> list[Any]:
    """The items of what is an array in C++."""
    is_array = is_list(value)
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
