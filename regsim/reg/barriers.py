"""The barrier between accesses to UB inside one vector function."""

from regsim.arch import Choice
from regsim.errors import bad_operand
from regsim.isa import REGISTERS, instruction
from regsim.machine.vector.unit import vector_unit
from regsim.state import records

__all__ = ["LocalMemBar", "MemType"]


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


@instruction(REGISTERS, mnemonic="RV_SMEM_BAR", templates="src dst")
def LocalMemBar(src: MemType, dst: MemType) -> None:
    """Holds the function's later `dst` accesses until its earlier `src` accesses are over."""
    if dst not in _BARRIERS[src]:
        names = ", ".join(each.name for each in _BARRIERS[src])
        raise bad_operand(f"LocalMemBar has no pair ({src.name}, {dst.name}); after {src.name} it takes {names}")
    vector_unit("LocalMemBar").barrier(src.value, dst.value)
