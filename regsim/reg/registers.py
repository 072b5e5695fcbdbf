"""The registers. Vectors and masks are raw bits, which each instruction reads at its own width."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from regsim import pictures
from regsim.arch import VECTOR_REG_WIDTH, Choice
from regsim.errors import CompileError, UsageError, bad_operand
from regsim.formats import (
    BOOL,
    S64,
    U8,
    U32,
    U64,
    DType,
    TypeLike,
    element_type,
    find_element_type,
    require_type,
    type_name,
    unsigned,
)
from regsim.lanes.numbers import describe, lane_type, same_handle
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec
from regsim.machine import inspection
from regsim.machine.unit import UNIT, Unit, lacks_regbase
from regsim.machine.vector import streams
from regsim.machine.vector.storage import Storage
from regsim.ops.movement import interleave
from regsim.ops.packing import PART_TYPES

__all__ = ["AddrReg", "MaskReg", "RegTensor", "RegTrait", "RegTraitNumOne", "RegTraitNumTwo", "UnalignReg"]
__all__ += ["UnalignRegForLoad", "UnalignRegForStore"]


class RegTrait(Choice):
    """How many hardware registers make up a `RegTensor`."""

    NumOne = 1
    NumTwo = 2


RegTraitNumOne, RegTraitNumTwo = RegTrait
#: The types that `RegTraitNumTwo` takes, and the type of their two planes.
_PLANE_TYPES = {S64: U32, U64: U32, **PART_TYPES}
PAIRED_TYPES = tuple(_PLANE_TYPES)
_LANE_BY_LANE = "lanes are tested with Compare, and chosen with Select"


def lanes_of(dtype: DType, reg_trait: RegTrait = RegTraitNumOne) -> int:
    if not isinstance(reg_trait, RegTrait):
        raise bad_operand(f"reg_trait is RegTraitNumOne or RegTraitNumTwo, not {describe(reg_trait)}")
    if reg_trait is RegTraitNumTwo:
        require_type("RegTraitNumTwo", dtype, PAIRED_TYPES)
    return reg_trait.value * VECTOR_REG_WIDTH // dtype.itemsize


def _unit_with_registers(name: str) -> Unit:
    unit = UNIT.get()
    if not unit.chip.has_regbase:
        raise lacks_regbase(unit.chip, name)
    return unit


def _poison(name: str, dtype: DType, lanes: int) -> Vec:
    return Vec.poison(dtype, lanes, _unit_with_registers(name).checks)


@cache
def _blank_mask(tracked: bool) -> Vec:
    # One byte, 0 or 1, stands for each bit: that compiles far better than packed bits.
    return Vec.poison(U8, VECTOR_REG_WIDTH, tracked) & 1


def _undefined(value: Vec) -> Array | None:
    undefined = value.undefined_lanes()
    return None if undefined is None else undefined.numpy()


def _as_array(value: Vec, dtype: DType, method: str) -> Array:
    if not value.is_constant:
        raise CompileError(f"{method} is for the prompt and the python engine; compiled code can print the register")
    return inspection.marked(value.numpy().view(dtype), _undefined(value))


class Register:
    """Anything that an instruction keeps in the vector unit."""

    __slots__ = ()

    @property
    def description(self) -> str:
        name = type(self).__name__
        return f"{'an' if name[0] in 'AU' else 'a'} {name}"

    def __bool__(self) -> bool:
        raise bad_operand(f"{self.description} is neither true nor false", _LANE_BY_LANE)

    def __eq__(self, other: object) -> bool:
        return same_handle(self, other, _LANE_BY_LANE)

    __hash__ = object.__hash__


class RegTensor(Register):
    """A vector register of 256 bytes, seen as lanes of one type. It starts undefined.

    With `RegTraitNumTwo` it is a pair that holds 512 bytes of a 64-bit or complex type: `reg[0]` has the
    low words or real parts, and `reg[1]` the high words or imaginary parts.
    """

    __slots__ = ("storage", "dtype", "_plane")

    def __init__(self, dtype: TypeLike, reg_trait: RegTrait = RegTraitNumOne) -> None:
        self.dtype = element_type(dtype)
        # A pair is kept in memory order, which is how nearly every instruction wants it.
        self.storage = Storage(_poison("RegTensor", lane_type(self.dtype), lanes_of(self.dtype, reg_trait)))
        #: For one register of a pair: its index, and the type of the words that alternate in the storage.
        self._plane: tuple[int, DType] | None = None

    @classmethod
    def _over(cls, storage: Storage, dtype: DType, plane: tuple[int, DType] | None) -> RegTensor:
        register = cls.__new__(cls)
        register.storage, register.dtype, register._plane = storage, dtype, plane
        return register

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return self._over, (self.storage, self.dtype, self._plane)

    @property
    def reg_trait(self) -> RegTrait:
        is_pair = self._plane is None and self.storage.value.size > VECTOR_REG_WIDTH
        return RegTraitNumTwo if is_pair else RegTraitNumOne

    @property
    def lane_count(self) -> int:
        return self.reg_trait.value * VECTOR_REG_WIDTH // self.dtype.itemsize

    @property
    def reg(self) -> tuple[RegTensor, ...]:
        """The hardware registers: this one, or the two planes of a pair."""
        if self.reg_trait is RegTraitNumOne:
            return (self,)
        plane = _PLANE_TYPES[self.dtype]
        return tuple(self._over(self.storage, plane, (index, unsigned(plane.itemsize))) for index in (0, 1))

    @classmethod
    def from_numpy(cls, array: Array, reg_trait: RegTrait = RegTraitNumOne) -> RegTensor:
        """A register that holds a copy of the array; lanes beyond a short one stay undefined."""
        dtype = find_element_type(array.dtype) if isinstance(array, np.ndarray) else None
        size = VECTOR_REG_WIDTH if dtype is None else lanes_of(dtype, reg_trait) * dtype.itemsize
        if dtype is None or array.nbytes > size:
            given = f"{array.nbytes} bytes of {array.dtype}" if isinstance(array, np.ndarray) else describe(array)
            raise UsageError(f"from_numpy takes an array of up to {size} bytes of a chip's element type, not {given}")
        register, raw = cls(dtype, reg_trait), np.ascontiguousarray(array).reshape(-1).view(U8)
        is_given = Vec.of(np.arange(size) < raw.size)
        padded = Vec.of(np.pad(raw, (0, size - raw.size)))
        register.write(is_given.choose(padded, register.read().view(U8)).view(lane_type(dtype)))
        return register

    def numpy(self) -> Array:
        """A copy of the lanes. An undefined one prints as `?`; if it was never written, all its bits are set."""
        return _as_array(self.read(), self.dtype, "numpy()")

    def view(self, dtype: TypeLike) -> RegTensor:
        """The same register, with the same storage, as lanes of another type.

        A pair stays a pair for another 64-bit type, and otherwise gives its `reg[0]`, as the C++ cast does.
        """
        element = element_type(dtype)
        whole = self if element in _PLANE_TYPES and element.itemsize == self.dtype.itemsize else self.reg[0]
        return self._over(self.storage, element, whole._plane)

    def overlaps(self, other: RegTensor) -> bool:
        planes = self._plane, other._plane
        return self.storage is other.storage and (None in planes or planes[0] == planes[1])

    def read(self) -> Vec:
        value = self.storage.value
        if self._plane is not None:
            index, word = self._plane
            value = value.view(word)[index::2]
        return value.view(lane_type(self.dtype))

    def write(self, value: Vec) -> None:
        if self._plane is not None:
            index, word = self._plane
            mine, other = value.view(word), self.storage.value.view(word)[1 - index :: 2]
            value = interleave(other, mine) if index else interleave(mine, other)
        self.storage.value = value

    @property
    def description(self) -> str:
        pair = " with RegTraitNumTwo" if self.reg_trait is RegTraitNumTwo else ""
        return f"a RegTensor of {type_name(self.dtype)}{pair}"

    def __repr__(self) -> str:
        value = self.read()
        if not value.is_constant:
            return f"<{self.description}>"
        rows = inspection.table(value.numpy().view(self.dtype), _undefined(value))
        return "\n".join([f"RegTensor({type_name(self.dtype)}), {value.lanes} lanes", *rows])

    def _repr_html_(self) -> str:
        value = self.read()
        title = f"RegTensor({type_name(self.dtype)}), {value.lanes} lanes"
        return inspection.picture(title, value.numpy().view(self.dtype), _undefined(value))


class MaskReg(Register):
    """256 bits, one for each byte of a register. A lane obeys the bit of its first byte."""

    __slots__ = ("storage",)

    def __init__(self) -> None:
        self.storage = Storage(_blank_mask(_unit_with_registers("MaskReg").checks))

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return _restorer(MaskReg, "storage"), (self.storage,)

    @staticmethod
    def advice_for(value: object) -> str:
        is_update = type(value) is tuple and any(isinstance(each, MaskReg) for each in value)
        return "UpdateMask returns two values: mask, count = UpdateMask(T, count)" * is_update

    @classmethod
    def of(cls, active: Vec) -> MaskReg:
        mask = cls()
        mask.write(active)
        return mask

    @classmethod
    def from_lanes(cls, dtype: TypeLike, lanes: Any, reg_trait: RegTrait = RegTraitNumOne) -> MaskReg:
        """The mask that enables the true lanes of a type; those beyond a short list are off."""
        count = lanes_of(element_type(dtype), reg_trait)
        try:
            flags = np.asarray(lanes)
        except (ValueError, MemoryError):
            flags = np.asarray(None)
        if flags.ndim != 1 or flags.size > count or (flags.size and flags.dtype.kind not in "biu"):
            raise UsageError(f"from_lanes takes at most {count} booleans for {type_name(element_type(dtype))}")
        return cls.of(Vec.of(np.pad(flags.astype(BOOL), (0, count - flags.size))))

    def lanes(self, dtype: TypeLike, reg_trait: RegTrait = RegTraitNumOne) -> Array:
        """Which lanes of a type the mask enables."""
        return _as_array(self.read(lanes_of(element_type(dtype), reg_trait)), BOOL, "lanes()")

    @property
    def grain(self) -> int:
        """A number of lanes that is known to account for every set bit."""
        flags = self.storage.value.flags
        return VECTOR_REG_WIDTH if flags is None else flags.lanes

    def read(self, lanes: int, byte: int = 0) -> Vec:
        """The bit of one byte in each of that many lanes; 256 gives every bit."""
        value = self.storage.value
        if value.flags is not None and value.flags.lanes == lanes and not byte:
            return value.flags
        return value.view(unsigned(VECTOR_REG_WIDTH // lanes)) & 1 << 8 * byte != 0

    def write(self, active: Vec) -> None:
        """Sets the first bit of each true lane, and clears all others."""
        self.storage.value = active.astype(unsigned(VECTOR_REG_WIDTH // active.lanes))

    def _shown(self) -> tuple[str, Array, Array]:
        """A title, the active lanes and the undefined ones. A lane is as wide as the set bits allow."""
        bits = self.read(VECTOR_REG_WIDTH)
        unknown = np.zeros(VECTOR_REG_WIDTH, BOOL) if bits.undef is None else bits.undef.raw
        positions = np.flatnonzero(bits.raw | unknown)
        width = next(size for size in (4, 2, 1) if unknown.all() or not (positions % size).any())
        active, unknown = (bits.raw & ~unknown)[::width], unknown[::width]
        if unknown.all() or not positions.size:
            return f"MaskReg({'undefined' if unknown.all() else 'no lanes'})", active, unknown
        return f"MaskReg, {active.sum()} of {active.size} lanes as b{8 * width}", active, unknown

    def __repr__(self) -> str:
        if not self.storage.value.is_constant:
            return "<a MaskReg>"
        title, active, unknown = self._shown()
        if unknown.all() or not (active | unknown).any():
            return title
        cells = np.where(unknown, "?", np.where(active, "1", "."))
        groups = ["".join(cells[k : k + 8]) for k in range(0, cells.size, 8)]
        return "\n".join([title, *(f"  {8 * k:3}: {' '.join(groups[k : k + 8])}" for k in range(0, len(groups), 8))])

    def _repr_html_(self) -> str:
        title, active, unknown = self._shown()
        return pictures.figure(title, pictures.flags(active.tolist(), unknown.tolist()))


class AddrReg(Register):
    """An offset for loads and stores. `CreateAddrReg` makes one; a bare `AddrReg()` is undefined."""

    __slots__ = ("storage",)
    UNDEFINED = -1

    def __init__(self) -> None:
        _unit_with_registers("AddrReg")
        #: In bytes.
        self.storage = Storage(self.UNDEFINED)

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return _restorer(AddrReg, "storage"), (self.storage,)

    def __repr__(self) -> str:
        offset = self.storage.value
        if not isinstance(offset, int):
            return "<an AddrReg>"
        return "AddrReg(undefined)" if offset == self.UNDEFINED else f"AddrReg({offset} bytes)"


class UnalignReg(Register):
    """What an unaligned stream keeps between two accesses. As in the vendor's headers, its three names are one type.

    For `LoadUnAlign` it is the 32-byte block in which the stream goes on, and for `StoreUnAlign` the bytes after the
    last 32-byte boundary.
    """

    __slots__ = ("cached", "held")

    def __init__(self) -> None:
        self.cached = streams.new_cache(_unit_with_registers("UnalignReg").checks)
        self.held = streams.new_tail()

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return _restorer(UnalignReg, "cached", "held"), (self.cached, self.held)


UnalignRegForLoad = UnalignRegForStore = UnalignReg


@cache
def _restorer(kind: type[Register], *attributes: str) -> Callable[..., Register]:
    """Rebuilds an exported register from its storages."""

    def restore(*storages: Storage) -> Register:
        register = kind.__new__(kind)
        for attribute, storage in zip(attributes, storages, strict=True):
            setattr(register, attribute, storage)
        return register

    return restore
