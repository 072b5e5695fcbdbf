"""Gathers and scatters."""

from typing import Any, overload

from regsim.arch import BLOCK
from regsim.checker.local import gather_tracking
from regsim.errors import bad_operand
from regsim.formats import ELEMENT_TYPES, U8, U16, U32, U64, DType, require_type, type_names, unsigned
from regsim.isa import REGISTERS, Dependence, Out, form, instruction
from regsim.lanes.numbers import lane_type
from regsim.lanes.vector import Vec
from regsim.machine.pointer import Pointer
from regsim.machine.vector import scattered
from regsim.machine.vector.unit import vector_unit
from regsim.ops.movement import part_of_lanes
from regsim.reg.addressing import BLOCKS, require_same_type
from regsim.reg.operands import UP_TO_32_BITS, require_alike, require_single
from regsim.reg.registers import MaskReg, RegTensor

__all__ = ["Gather", "GatherB", "Scatter"]

#: The types of an index into UB, by the width of an element.
_INDEX_TYPES = {1: (U16,), 2: (U16,), 4: (U32,), 8: (U32, U64)}


def _indices(name: str, index: RegTensor, data: RegTensor, allowed: tuple[DType, ...], lanes: int) -> Vec:
    if index.dtype not in allowed or index.lane_count < lanes:
        message = f"{name} needs {lanes} indices of {type_names(allowed)} for {data.description}"
        raise bad_operand(f"{message}, not {index.description}", "use index.view(...) for a signed one")
    return index.read() if index.lane_count == lanes else index.read()[:lanes]


def _elements(
    name: str, base: Pointer, index: RegTensor, data: RegTensor, active: Vec, writes: bool
) -> scattered.Pieces:
    width = base.dtype.itemsize
    indices = _indices(name, index, data, _INDEX_TYPES[width], active.lanes)
    # Of a 64-bit index, the vendor's headers use only the low word.
    indices = indices.astype(U32) if indices.dtype == U64 else indices
    # The manual wants the base on 32 bytes, but the vendor's own kernels start from any element.
    return scattered.locate(vector_unit(name), name, base, indices, width, active, width, width, writes)


@overload
@form(mnemonic="RV_VGATHER2", templates="T0 T1 T2 T3 T4", types=ELEMENT_TYPES)
def Gather(dst_reg: Out[RegTensor], base_addr: Pointer, index: RegTensor, mask: MaskReg) -> None:
    if dst_reg.dtype.itemsize != (width := max(2, base_addr.dtype.itemsize)):
        message = f"Gather from {base_addr.description} needs {8 * width}-bit lanes, not {dst_reg.description}"
        raise bad_operand(message, "gather into lanes of that width, and Cast them afterwards")
    active = mask.read(dst_reg.lane_count)
    pieces = _elements("Gather", base_addr, index, dst_reg, active, False)
    value = scattered.load(vector_unit("Gather"), "Gather", pieces, dst_reg.storage.number)
    dst_reg.write(value.astype(unsigned(dst_reg.dtype.itemsize)).undefined_where(active.undef).view(dst_reg.dtype))


@overload
@form(mnemonic="RV_VSELR", templates="T U S V", types=UP_TO_32_BITS)
def Gather(dst_reg: Out[RegTensor], src_reg: RegTensor, index_reg: RegTensor) -> None:
    require_alike("Gather", dst_reg, src_reg)
    require_type("Gather from a register", src_reg.dtype, UP_TO_32_BITS)
    require_single("Gather from a register", src_reg)
    indices = _indices("Gather", index_reg, src_reg, (unsigned(src_reg.dtype.itemsize),), src_reg.lane_count)
    dst_reg.write(gather_tracking.take(src_reg.read(), indices))


@instruction(REGISTERS, dependence=Dependence.PERMUTATION)
def Gather(*operands: Any, **options: Any) -> None:
    """Lane i becomes element `index[i]` of UB, or lane `index_reg[i]` of a register, modulo its lanes.

    Indices are unsigned and as wide as the lanes; 64-bit data also takes uint32, and uses only the low word of
    uint64. Inactive lanes give 0 and never fault. Elements of UB move as bits into any type of their width. 8-bit
    ones arrive in 16-bit lanes, zero-extended even if they are signed.
    """


@instruction(
    REGISTERS, mnemonic="RV_VGATHERB", templates="T U S", types=ELEMENT_TYPES, dependence=Dependence.PERMUTATION
)
def GatherB(dst_reg: Out[RegTensor], base_addr: Pointer, index: RegTensor, mask: MaskReg) -> None:
    """Block j is loaded from `index[j]` bytes on, a multiple of 32, if 32-bit lane j is active, and is 0 if not."""
    require_same_type("GatherB", base_addr, dst_reg)
    require_single("GatherB", dst_reg)
    unit, offsets = vector_unit("GatherB"), _indices("GatherB", index, dst_reg, (U32,), BLOCKS)
    active = mask.read(index.lane_count)[:BLOCKS]
    blocks = scattered.locate(unit, "GatherB", base_addr, offsets, 1, active, BLOCK, BLOCK, False)
    value = scattered.load(unit, "GatherB", blocks, dst_reg.storage.number)
    value = value.undefined_where(None if active.undef is None else active.undef.repeat(value.lanes // BLOCKS))
    dst_reg.write(value.view(lane_type(dst_reg.dtype)))


@instruction(
    REGISTERS, mnemonic="RV_VSCATTER", templates="T U S V", types=ELEMENT_TYPES, dependence=Dependence.PERMUTATION
)
def Scatter(base_addr: Out[Pointer], src_reg: RegTensor, index: RegTensor, mask: MaskReg) -> None:
    """Stores each active lane i to element `index[i]`. Of 8-bit data only the even lanes are stored.

    The indices are as in `Gather`, and must differ: the chip does not say which of two equal ones wins.
    """
    require_same_type("Scatter", base_addr, src_reg)
    value = src_reg.read()
    if src_reg.dtype.itemsize == 1:
        value = part_of_lanes(value, U8, 2, 0)
    active = mask.read(value.lanes)
    pieces = _elements("Scatter", base_addr, index, src_reg, active, True)
    scattered.store(vector_unit("Scatter"), "Scatter", pieces, value, active, src_reg.storage.number)
