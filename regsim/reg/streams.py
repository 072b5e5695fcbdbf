"""Unaligned loads and stores, and compaction into UB through the AR register."""

from typing import Any, overload

from regsim.arch import VECTOR_REG_WIDTH
from regsim.formats import ELEMENT_TYPES, U8, int32_t, require_type, uint32_t
from regsim.isa import REGISTERS, Dependence, InOut, Out, form, instruction
from regsim.lanes import numbers
from regsim.lanes.numbers import Int, in_range, lane_type
from regsim.lanes.vector import Vec, concatenate
from regsim.machine.pointer import Pointer
from regsim.machine.vector import compaction, streams
from regsim.machine.vector.stream_limits import load_streams, store_streams
from regsim.machine.vector.unit import vector_unit
from regsim.reg.addressing import advanced, at_offset, half_step, moved, require_same_type, require_update
from regsim.reg.masks import first_lanes
from regsim.reg.modes import POST_MODE_UPDATE, PostLiteral
from regsim.reg.operands import OF_16_OR_32_BITS, require_mode, require_single
from regsim.reg.registers import AddrReg, MaskReg, RegTensor, RegTraitNumTwo, UnalignReg, lanes_of
from regsim.scalar.special import SpecialPurposeReg

__all__ = ["ClearSpr", "Load", "LoadUnAlign", "LoadUnAlignPre", "Store", "StoreUnAlign", "StoreUnAlignPost"]


def _prime(ureg: UnalignReg, src: Pointer) -> None:
    unit = vector_unit("LoadUnAlignPre")
    unit.part(load_streams).access(ureg.cached, starts=True)
    streams.refill(unit, ureg.cached, unit.locate("LoadUnAlignPre", src, 0, src.dtype.itemsize, False))


@overload
def LoadUnAlignPre(ureg: Out[UnalignReg], src_addr: Pointer) -> None:
    _prime(ureg, src_addr)


@overload
def LoadUnAlignPre(ureg: Out[UnalignReg], src_addr: Pointer, areg: AddrReg) -> None:
    _prime(ureg, at_offset("LoadUnAlignPre", src_addr, areg))


@instruction(REGISTERS, mnemonic="RV_VLDA", templates="T", types=ELEMENT_TYPES, dependence=Dependence.PERMUTATION)
def LoadUnAlignPre(*operands: Any, **options: Any) -> None:
    """Starts a stream of `LoadUnAlign`: copies the 32-byte block that holds the address into `ureg`."""


def _read(dst: RegTensor, ureg: UnalignReg, src: Pointer, step: Int) -> None:
    name, unit = "LoadUnAlign", vector_unit("LoadUnAlign")
    require_same_type(name, src, dst)
    unit.part(load_streams).access(ureg.cached)

    def read(start: Int, lanes: int, following: Int) -> Vec:
        value = streams.read(unit, name, ureg.cached, src + start, lane_type(dst.dtype), lanes, dst.storage.number)
        streams.refill(unit, ureg.cached, numbers.word((src + following).address))
        return value

    half, apart = dst.lane_count // 2, half_step(step, dst) if dst.reg_trait is RegTraitNumTwo else None
    if apart is None or (type(apart) is int and apart == half):
        return dst.write(read(0, dst.lane_count, step))
    dst.write(concatenate([read(0, half, apart), read(apart, half, step)]))


@overload
def LoadUnAlign(dst_reg: Out[RegTensor], ureg: InOut[UnalignReg], src_addr: Pointer) -> None:
    require_single("LoadUnAlign without a stride", dst_reg)
    _read(dst_reg, ureg, src_addr, dst_reg.lane_count)


@overload
@form(templates="T post_mode U")
def LoadUnAlign(
    dst_reg: Out[RegTensor],
    ureg: InOut[UnalignReg],
    src_addr: Pointer,
    post_update_stride: uint32_t,
    *,
    post_mode: PostLiteral = POST_MODE_UPDATE,
) -> Pointer:
    require_update("LoadUnAlign", post_mode)
    _read(dst_reg, ureg, src_addr, post_update_stride)
    return advanced(src_addr, post_update_stride)


@overload
def LoadUnAlign(
    dst_reg: Out[RegTensor], ureg: InOut[UnalignReg], src_addr: Pointer, areg: AddrReg, inc: uint32_t
) -> None:
    _read(dst_reg, ureg, at_offset("LoadUnAlign", src_addr, areg, dst_reg), dst_reg.lane_count)


@instruction(REGISTERS, mnemonic="RV_VLDU", templates="T U", types=ELEMENT_TYPES, dependence=Dependence.PERMUTATION)
def LoadUnAlign(*operands: Any, **options: Any) -> Any:
    """Loads a whole register from any element's address. With a stride it returns the pointer, advanced.

    The bytes before the first 32-byte boundary come from `ureg`, which is then refilled for the next load.
    One `LoadUnAlignPre` serves a contiguous stream; after a jump without another, those bytes are undefined.
    With a stride below half its lanes, the second half of a `RegTraitNumTwo` register is loaded from that far after
    the first. The chip makes no use of `inc`.
    """


def _append(dst: Pointer, src: RegTensor, ureg: UnalignReg, size: Int) -> None:
    require_same_type("StoreUnAlign", dst, src)
    _append_bytes(dst, src.read(), ureg, size, src.dtype.itemsize)


def _append_bytes(dst: Pointer, value: Vec, ureg: UnalignReg, size: Int, align: int) -> None:
    unit = vector_unit("StoreUnAlign")
    unit.part(store_streams).access(ureg.held)
    streams.append(unit, "StoreUnAlign", ureg.held, dst, value, numbers.word(size), align)


@overload
def StoreUnAlign(
    dst_addr: Out[Pointer],
    src_reg: RegTensor,
    ureg: InOut[UnalignReg],
    post_update_stride: uint32_t,
    *,
    post_mode: PostLiteral = POST_MODE_UPDATE,
) -> Pointer:
    require_update("StoreUnAlign", post_mode)
    count = in_range(post_update_stride, 0, src_reg.lane_count, "StoreUnAlign's stride")
    _append(dst_addr, src_reg, ureg, count * src_reg.dtype.itemsize)
    return advanced(dst_addr, count)


@overload
def StoreUnAlign(
    dst_addr: Out[Pointer],
    src_reg: RegTensor,
    ureg: InOut[UnalignReg],
    areg: InOut[AddrReg],
    *,
    post_mode: PostLiteral = POST_MODE_UPDATE,
) -> None:
    require_mode("StoreUnAlign with an AddrReg", post_mode, (POST_MODE_UPDATE,))
    _append(at_offset("StoreUnAlign", dst_addr, areg, src_reg), src_reg, ureg, VECTOR_REG_WIDTH)
    areg.storage.value += VECTOR_REG_WIDTH


@overload
def StoreUnAlign(
    dst_addr: Out[Pointer], src_reg: RegTensor, ureg: InOut[UnalignReg], *, post_mode: PostLiteral = POST_MODE_UPDATE
) -> None:
    require_single("StoreUnAlign without a count", src_reg)
    offset, size = compaction.take_squeezed(vector_unit("StoreUnAlign"), post_mode is POST_MODE_UPDATE)
    _append(moved(dst_addr, offset), src_reg, ureg, size)


@overload
@form(mnemonic="RV_PSTU", templates="T", types=OF_16_OR_32_BITS)
def StoreUnAlign(dst_addr: Out[Pointer], mask: MaskReg, ureg: InOut[UnalignReg]) -> Pointer:
    require_type("StoreUnAlign of a mask", dst_addr.dtype, OF_16_OR_32_BITS)
    packed = mask.read(lanes_of(dst_addr.dtype)).view(U8)
    _append_bytes(dst_addr, packed, ureg, packed.size, packed.size)
    return advanced(dst_addr, packed.size, 1)


@instruction(
    REGISTERS, mnemonic="RV_VSTUI", templates="T post_mode U", types=ELEMENT_TYPES, dependence=Dependence.PERMUTATION
)
def StoreUnAlign(*operands: Any, **options: Any) -> Any:
    """Appends to a stream in UB. Bytes after its last 32-byte boundary wait in `ureg` for `StoreUnAlignPost`.

    With `post_update_stride` it stores that many elements, and returns the pointer after them. With `areg`
    it stores a whole register at that offset, and advances `areg`. With neither it stores what the last
    `Squeeze` kept, at the offset in AR. A mask is stored as one bit for each lane of the pointer's type,
    and the pointer after those bits is returned.
    """


def _flush(dst: Pointer, ureg: UnalignReg, slack: Int = 0) -> None:
    unit = vector_unit("StoreUnAlignPost")
    unit.part(store_streams).access(ureg.held, ends=True)
    streams.flush(unit, "StoreUnAlignPost", ureg.held, dst, numbers.word(slack))


@overload
@form(templates="T post_mode")
def StoreUnAlignPost(
    dst_addr: Out[Pointer],
    ureg: InOut[UnalignReg],
    post_update_stride: int32_t,
    *,
    post_mode: PostLiteral = POST_MODE_UPDATE,
) -> Pointer:
    step = post_update_stride
    _flush(dst_addr, ureg, step * dst_addr.dtype.itemsize)
    return advanced(dst_addr, step) if post_mode is POST_MODE_UPDATE else dst_addr


@overload
def StoreUnAlignPost(dst_addr: Out[Pointer], ureg: InOut[UnalignReg], areg: AddrReg) -> None:
    _flush(at_offset("StoreUnAlignPost", dst_addr, areg), ureg)


@overload
def StoreUnAlignPost(dst_addr: Out[Pointer], ureg: InOut[UnalignReg]) -> None:
    _flush(moved(dst_addr, compaction.read_ar(vector_unit("StoreUnAlignPost"), "StoreUnAlignPost")), ureg)


@instruction(REGISTERS, mnemonic="RV_VSTA", templates="T", types=ELEMENT_TYPES, dependence=Dependence.PERMUTATION)
def StoreUnAlignPost(*operands: Any, **options: Any) -> Any:
    """Ends a stream of `StoreUnAlign`: stores the bytes that wait in `ureg`.

    The pointer, plus `areg` or AR in those forms, must be the stream's end. The usual stride is 0.
    POST_MODE_NORMAL returns the pointer as it was.
    """


@instruction(REGISTERS, mnemonic="RV_VLDU", templates="T U", types=ELEMENT_TYPES, dependence=Dependence.PERMUTATION)
def Load(dst_reg: Out[RegTensor], src_addr: Pointer) -> None:
    """Loads a whole register from any element's address: `LoadUnAlignPre` and `LoadUnAlign` in one."""
    require_same_type("Load", src_addr, dst_reg)
    require_single("Load", dst_reg)
    unit, dtype, number = vector_unit("Load"), lane_type(dst_reg.dtype), dst_reg.storage.number
    unit.part(load_streams).whole_stream()
    dst_reg.write(unit.load("Load", src_addr, dtype, dst_reg.lane_count, dtype.itemsize, number))


def _store_first(dst: Pointer, src: RegTensor, count: int) -> None:
    require_same_type("Store", dst, src)
    active = first_lanes(numbers.word(in_range(count, 0, src.lane_count, "Store's count")), src.lane_count)
    unit = vector_unit("Store")
    unit.part(store_streams).whole_stream()
    unit.store("Store", dst, src.read(), active, src.dtype.itemsize, src.storage.number)


@overload
def Store(dst_addr: Out[Pointer], src_reg: RegTensor) -> None:
    _store_first(dst_addr, src_reg, lanes_of(src_reg.dtype))


@overload
def Store(dst_addr: Out[Pointer], src_reg: RegTensor, count: uint32_t) -> None:
    _store_first(dst_addr, src_reg, count)


@instruction(REGISTERS, mnemonic="RV_VSTUI", templates="T U", types=ELEMENT_TYPES, dependence=Dependence.PERMUTATION)
def Store(*operands: Any, **options: Any) -> None:
    """Stores the first `count` elements, or 256 bytes, at any element's address. Nothing is left waiting."""


@instruction(REGISTERS, mnemonic="RV_SPRCLR", templates="spr")
def ClearSpr(spr: SpecialPurposeReg) -> None:
    """Sets AR to 0. AR outlives the function, and `GetSpr` reads it in the kernel's body.

    A kernel finds AR undefined. A vector function that is called from the host finds it cleared.
    """
    compaction.clear_ar(vector_unit("ClearSpr"))
