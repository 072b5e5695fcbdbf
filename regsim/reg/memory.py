"""Aligned loads and stores, and the barrier between them."""

from regsim.arch import BLOCK, Choice
from regsim.errors import bad_operand
from regsim.lanes.numbers import lane_type
from regsim.machine import records
from regsim.machine.pointer import Pointer
from regsim.machine.vector_unit import vector_unit
from regsim.reg.operands import instruction, operand
from regsim.reg.registers import MaskReg, RegTensor, lanes_of


class MemType(Choice):
    """The kinds of access to UB that `LocalMemBar` orders."""

    VEC_STORE = (records.VEC_STORE,)
    VEC_LOAD = (records.VEC_LOAD,)
    SCALAR_STORE = (records.SCALAR_STORE,)
    SCALAR_LOAD = (records.SCALAR_LOAD,)
    VEC_ALL = VEC_STORE + VEC_LOAD
    SCALAR_ALL = SCALAR_STORE + SCALAR_LOAD


_BARRIERS = {
    MemType.VEC_STORE: (MemType.VEC_LOAD, MemType.VEC_STORE, MemType.SCALAR_LOAD, MemType.SCALAR_STORE),
    MemType.VEC_LOAD: (MemType.VEC_STORE, MemType.SCALAR_STORE),
    MemType.SCALAR_STORE: (MemType.VEC_LOAD, MemType.VEC_STORE),
    MemType.SCALAR_LOAD: (MemType.VEC_STORE,),
    MemType.VEC_ALL: (MemType.VEC_ALL, MemType.SCALAR_ALL),
    MemType.SCALAR_ALL: (MemType.VEC_ALL,),
}


def _require_same_type(name: str, register: RegTensor, pointer: Pointer) -> None:
    if (
        operand(register, RegTensor, name, "its register").dtype
        is not operand(pointer, Pointer, name, "its address").dtype
    ):
        message = f"{name} is given {register.description} and {pointer.description}"
        raise bad_operand(message, "use .view on one of them to reinterpret it")


@instruction
def LoadAlign(dst_reg: RegTensor, src_addr: Pointer) -> None:
    """Loads 256 bytes from a 32-byte boundary. There is no mask."""
    _require_same_type("LoadAlign", dst_reg, src_addr)
    unit, dtype = vector_unit("LoadAlign"), dst_reg.dtype
    dst_reg.write(unit.load("LoadAlign", src_addr, lane_type(dtype), lanes_of(dtype), BLOCK, dst_reg.storage.number))


@instruction
def StoreAlign(dst_addr: Pointer, src_reg: RegTensor, mask: MaskReg) -> None:
    """Stores the active lanes at a 32-byte boundary; the others leave UB alone."""
    _require_same_type("StoreAlign", src_reg, dst_addr)
    active = operand(mask, MaskReg, "StoreAlign", "mask").read(lanes_of(src_reg.dtype))
    vector_unit("StoreAlign").store("StoreAlign", dst_addr, src_reg.read(), active, BLOCK, src_reg.storage.number)


@instruction
def LocalMemBar(src: MemType, dst: MemType) -> None:
    """Holds the function's later `dst` accesses until its earlier `src` accesses are over."""
    allowed = _BARRIERS[operand(src, MemType, "LocalMemBar", "src")]
    if operand(dst, MemType, "LocalMemBar", "dst") not in allowed:
        names = ", ".join(each.name for each in allowed)
        raise bad_operand(f"LocalMemBar has no pair ({src.name}, {dst.name}); after {src.name} it takes {names}")
    vector_unit("LocalMemBar").barrier(src.value, dst.value)
