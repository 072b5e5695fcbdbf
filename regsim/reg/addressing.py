"""What loads and stores share: offsets, post-update, block strides, and the tables of distributions."""

from typing import Annotated

import numpy as np

from regsim.arch import BLOCK, VECTOR_REG_WIDTH, Choice
from regsim.errors import bad_operand
from regsim.formats import ELEMENT_TYPES, U16_MAX, U32, U32_MAX, element_type, require_type, uint16_t, uint32_t
from regsim.isa import REGISTERS, ElementType, Within, instruction
from regsim.lanes import numbers
from regsim.lanes.control import expect
from regsim.lanes.numbers import Int
from regsim.lanes.vector import Vec, minimum
from regsim.machine.pointer import Pointer
from regsim.machine.vector import scattered
from regsim.machine.vector.storage import REFERENCES
from regsim.machine.vector.unit import vector_unit
from regsim.options import report
from regsim.reg.modes import POST_MODE_UPDATE, PostLiteral
from regsim.reg.operands import UP_TO_32_BITS, require_mode, require_single
from regsim.reg.registers import AddrReg, MaskReg, RegTensor

__all__ = ["CreateAddrReg", "DataCopyMode", "MaskDist"]

BLOCKS = VECTOR_REG_WIDTH // BLOCK
#: A stride in blocks. The instruction has 16 bits for it.
BlockStride = Annotated[uint32_t, Within(0, U16_MAX)]


class MaskDist(Choice):
    """How a mask lies in UB. A load takes DIST_US (each bit twice) and DIST_DS, a store DIST_PACK (the even bits)."""

    DIST_NORM = 0
    DIST_US = 1
    DIST_DS = 2
    DIST_PACK = 3


class DataCopyMode(Choice):
    """Selects the block-strided form of a load or store."""

    DATA_BLOCK_COPY = 0


@instruction(REGISTERS, mnemonic="RV_VAG", templates="dtype", types=ELEMENT_TYPES)
def CreateAddrReg(
    dtype: ElementType,
    index0: uint16_t,
    stride0: uint32_t,
    index1: uint16_t = 0,
    stride1: uint32_t = 0,
    index2: uint16_t = 0,
    stride2: uint32_t = 0,
    index3: uint16_t = 0,
    stride3: uint32_t = 0,
) -> AddrReg:
    """The offset `index0 * stride0 + index1 * stride1 + ...`, in elements. The indices are the loops' counters."""
    elements = index0 * stride0 + index1 * stride1 + index2 * stride2 + index3 * stride3
    register = AddrReg()
    register.storage.value = elements * element_type(dtype).itemsize
    return register


def width_of(dist: Choice) -> int:
    """The bytes of the element that a distribution's name ends in; it holds whatever the register's type is."""
    return int(dist.name.rpartition("_B")[2]) // 8


def moved(pointer: Pointer, size: Int) -> Pointer:
    return Pointer(pointer.buffer, pointer.address + size, pointer.dtype)


def advanced(pointer: Pointer, count: Int, unit: int = 0) -> Pointer:
    """What a post-update instruction returns, where C++ changes its caller's pointer. `unit` defaults to an element."""
    size = count * (unit or pointer.dtype.itemsize)
    REFERENCES.get().pointer_advanced(pointer, size)
    return moved(pointer, size)


def at_offset(name: str, pointer: Pointer, offset: AddrReg, *registers: RegTensor) -> Pointer:
    require_single(f"{name} with an AddrReg", *registers)

    def complain() -> None:
        report("uninitialized", f"{name} makes an address of an undefined AddrReg", fix="assign it CreateAddrReg(...)")

    expect(offset.storage.value != AddrReg.UNDEFINED, complain)
    return moved(pointer, offset.storage.value)


def require_update(name: str, post_mode: PostLiteral) -> None:
    require_mode(f"{name} with a stride", post_mode, (POST_MODE_UPDATE,))


def half_step(step: Int, pair: RegTensor) -> Int:
    """How far the second half of a pair lies from the first. Each half is an access, and the two share the stride."""
    half = pair.lane_count // 2
    # The vendor's comparison is unsigned, so a negative stride counts as a long one.
    return numbers.from_word(minimum(numbers.word(step) & U32_MAX, half), 0, half)


def require_same_type(name: str, pointer: Pointer, *registers: RegTensor) -> None:
    for register in registers:
        if register.dtype is not pointer.dtype:
            message = f"{name} is given {register.description} and {pointer.description}"
            raise bad_operand(message, "use .view on one of them to reinterpret it")


def around_repeat(pointer: Pointer, stride: int, post_mode: PostLiteral) -> tuple[Pointer, Pointer]:
    """Where a block-strided access is, and the pointer that it returns."""
    if post_mode is POST_MODE_UPDATE:
        return pointer, advanced(pointer, stride, BLOCK)
    return moved(pointer, stride * BLOCK), pointer


def strided_blocks(
    name: str, pointer: Pointer, register: RegTensor, stride: int, mask: MaskReg, writes: bool
) -> scattered.Pieces:
    """The blocks that have an active lane."""
    require_same_type(name, pointer, register)
    require_type(f"{name} by blocks", register.dtype, UP_TO_32_BITS)
    require_single(f"{name} by blocks", register)
    step = Vec.word(numbers.word(stride)).astype(U32)
    active = scattered.any_in_block(mask.read(register.lane_count))
    index = Vec.of(np.arange(BLOCKS), U32) * step
    return scattered.locate(vector_unit(name), name, pointer, index, BLOCK, active, BLOCK, BLOCK, writes)
