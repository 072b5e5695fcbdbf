"""Vector registers and masks. Both are raw bits, which each instruction reads at its own width."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from regsim.arch import VECTOR_REG_WIDTH
from regsim.errors import UsageError, bad_operand
from regsim.formats import BOOL, U8, DType, TypeLike, element_type, find_element_type, type_name, unsigned
from regsim.lanes.numbers import lane_type
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec
from regsim.machine.storage import Storage
from regsim.machine.unit import UNIT, lacks_regbase


def lanes_of(dtype: DType) -> int:
    return VECTOR_REG_WIDTH // dtype.itemsize


def _fresh(name: str, dtype: DType) -> Storage:
    unit = UNIT.get()
    if not unit.chip.has_regbase:
        raise lacks_regbase(unit.chip, name)
    return Storage(Vec.poison(dtype, lanes_of(dtype), unit.checks))


def _known(value: Vec, method: str) -> Vec:
    if not value.is_constant:
        raise bad_operand(f"{method} is for the prompt and the python engine; compiled code can print the register")
    return value


class RegTensor:
    """A vector register of 256 bytes, seen as lanes of one type. It starts undefined."""

    __slots__ = ("storage", "dtype")

    def __init__(self, dtype: TypeLike) -> None:
        self.dtype = element_type(dtype)
        self.storage = _fresh("RegTensor", lane_type(self.dtype))

    @classmethod
    def _over(cls, storage: Storage, dtype: DType) -> RegTensor:
        register = cls.__new__(cls)
        register.storage, register.dtype = storage, dtype
        return register

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return self._over, (self.storage, self.dtype)

    @classmethod
    def from_numpy(cls, array: Array) -> RegTensor:
        """A register that holds a copy of the array; lanes beyond a short one stay undefined."""
        dtype = find_element_type(array.dtype) if isinstance(array, np.ndarray) else None
        if dtype is None or array.nbytes > VECTOR_REG_WIDTH:
            raise UsageError(f"from_numpy takes an array of a chip's element type, of at most {VECTOR_REG_WIDTH} bytes")
        register, raw = cls(dtype), np.ascontiguousarray(array).reshape(-1).view(U8)
        given = Vec.of(np.arange(VECTOR_REG_WIDTH) < raw.size)
        padded = Vec.of(np.pad(raw, (0, VECTOR_REG_WIDTH - raw.size)))
        register.write(given.choose(padded, register.read().view(U8)).view(lane_type(dtype)))
        return register

    def numpy(self) -> Array:
        """A copy of the lanes. An undefined lane has all its bits set."""
        return _known(self.read(), "numpy()").numpy().view(self.dtype)

    def view(self, dtype: TypeLike) -> RegTensor:
        """The same register, with the same storage, as lanes of another type."""
        return self._over(self.storage, element_type(dtype))

    def read(self) -> Vec:
        return self.storage.value.view(lane_type(self.dtype))

    def write(self, value: Vec) -> None:
        self.storage.value = value

    @property
    def description(self) -> str:
        return f"a RegTensor of {type_name(self.dtype)}"

    def __repr__(self) -> str:
        value = self.read()
        if not value.is_constant:
            return f"<{self.description}>"
        undefined = value.undefined_lanes()
        hidden = np.zeros(value.lanes, BOOL) if undefined is None else undefined.raw
        shown = self.numpy() if self.dtype.names is None else [f"{bits:#04x}" for bits in value.bits.raw]
        cells = ["?" if unknown else str(lane) for lane, unknown in zip(shown, hidden, strict=True)]
        width, step = max(map(len, cells)), 16 if self.dtype.itemsize == 1 else 8
        rows = [" ".join(cell.rjust(width) for cell in cells[k : k + step]) for k in range(0, len(cells), step)]
        lines = [f"RegTensor({type_name(self.dtype)}), {len(cells)} lanes"]
        for k, row in enumerate(rows):
            if 0 < k < len(rows) - 1 and row == rows[k - 1] == rows[k + 1]:
                lines += [] if lines[-1].endswith("...") else ["      ..."]
            else:
                lines.append(f"  {k * step:3}: {row}")
        return "\n".join(lines)


class MaskReg:
    """256 bits, one for each byte of a register. A lane obeys the bit of its first byte."""

    __slots__ = ("storage",)
    description = "a MaskReg"

    def __init__(self) -> None:
        # One byte, 0 or 1, stands for each bit: that compiles far better than packed bits.
        self.storage = _fresh("MaskReg", U8)
        self.storage.value &= 1

    @classmethod
    def _over(cls, storage: Storage) -> MaskReg:
        mask = cls.__new__(cls)
        mask.storage = storage
        return mask

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return self._over, (self.storage,)

    @classmethod
    def of(cls, active: Vec) -> MaskReg:
        mask = cls()
        mask.write(active)
        return mask

    @classmethod
    def from_lanes(cls, dtype: TypeLike, lanes: Any) -> MaskReg:
        """The mask that enables the true lanes of a type; those beyond a short list are off."""
        count, flags = lanes_of(element_type(dtype)), np.asarray(lanes)
        if flags.ndim != 1 or flags.size > count or (flags.size and flags.dtype.kind not in "biu"):
            raise UsageError(f"from_lanes takes at most {count} booleans for {type_name(element_type(dtype))}")
        return cls.of(Vec.of(np.pad(flags.astype(BOOL), (0, count - flags.size))))

    def lanes(self, dtype: TypeLike) -> Array:
        """Which lanes of a type the mask enables."""
        return _known(self.read(lanes_of(element_type(dtype))), "lanes()").numpy()

    def read(self, lanes: int) -> Vec:
        """The mask as that many booleans; 256 gives every bit."""
        value = self.storage.value
        if value.flags is not None and value.flags.lanes == lanes:
            return value.flags
        return value.view(unsigned(VECTOR_REG_WIDTH // lanes)) & 1 != 0

    def write(self, active: Vec) -> None:
        """Sets the first bit of each true lane, and clears all others."""
        self.storage.value = active.astype(unsigned(VECTOR_REG_WIDTH // active.lanes))

    def __repr__(self) -> str:
        bits = self.read(VECTOR_REG_WIDTH)
        if not bits.is_constant:
            return "<a MaskReg>"
        unknown = np.zeros(VECTOR_REG_WIDTH, BOOL) if bits.undef is None else bits.undef.raw
        if unknown.all() or not (bits.raw | unknown).any():
            return f"MaskReg({'undefined' if unknown.all() else 'no lanes'})"
        positions = np.flatnonzero(bits.raw | unknown)
        width = next(size for size in (4, 2, 1) if not (positions % size).any())
        cells = np.where(unknown, "?", np.where(bits.raw, "1", "."))[::width]
        groups = ["".join(cells[k : k + 8]) for k in range(0, cells.size, 8)]
        rows = [f"  {8 * k:3}: {' '.join(groups[k : k + 8])}" for k in range(0, len(groups), 8)]
        return "\n".join([f"MaskReg, {(cells == '1').sum()} of {cells.size} lanes as b{8 * width}", *rows])
