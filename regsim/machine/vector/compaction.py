"""The AR register in a vector function. `Squeeze` adds to it, and a store stream takes its offset from it."""

from regsim.arch import VECTOR_REG_WIDTH
from regsim.errors import bad_operand
from regsim.lanes import numbers
from regsim.lanes.control import expect, require
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.numbers import Int
from regsim.lanes.vector import Vec
from regsim.machine.vector.unit import VectorUnit
from regsim.options import report
from regsim.state import records
from regsim.state.scratch import scratch

_ALTERNATE = "follow each Squeeze(..., store=STORE_REG) by one StoreUnAlign(dst_addr, src_reg, ureg)"


def _squeezed() -> Word:
    """The address of a word: one more than the bytes that `Squeeze` has left for `StoreUnAlign`, or 0."""
    return scratch(records.WORD, cleared=True)


def clear_ar(unit: VectorUnit) -> None:
    store_word(unit.state + records.AR, 0)
    store_word(unit.state + records.AR_CLEARED, 1)
    store_word(unit.part(_squeezed), 0)


def read_ar(unit: VectorUnit, name: str) -> Int:
    """For an instruction that makes an address of it."""

    def never_cleared() -> None:
        message = f"{name} takes its offset from AR, which this kernel has not cleared"
        fix = "call ClearSpr(SpecialPurposeReg.AR) before the first Squeeze, in the kernel body or a vector function"
        report("uninitialized", message, fix=fix)

    if unit.checks:
        expect(load_word(unit.state + records.AR_CLEARED) != 0, never_cleared)
    return numbers.from_word(load_word(unit.state + records.AR))


def add_squeezed(unit: VectorUnit, active: Vec, size: Word) -> None:
    """Adds the bytes of the active lanes to AR, and leaves their number for the next `StoreUnAlign`."""
    squeezed = unit.part(_squeezed)
    if active.undef is not None:
        fix = "compare under the tail mask, so that lanes beyond the data are off"
        unit.require_defined(active.undef, "Squeeze makes the offset in AR of lane {} of its mask", fix)
    require(load_word(squeezed) == 0, lambda: bad_operand("Squeeze with STORE_REG runs twice in a row", _ALTERNATE))
    store_word(squeezed, size + 1)
    store_word(unit.state + records.AR, size + load_word(unit.state + records.AR))


def take_squeezed(unit: VectorUnit, advances: bool) -> tuple[Int, Int]:
    """The offset and the size of what the last `Squeeze` kept. Unless it advances, AR goes back to that offset."""
    squeezed = unit.part(_squeezed)
    require(load_word(squeezed) != 0, lambda: bad_operand("StoreUnAlign has no count, and no Squeeze", _ALTERNATE))
    size = numbers.from_word(load_word(squeezed) - 1, 0, VECTOR_REG_WIDTH)
    store_word(squeezed, 0)
    offset = read_ar(unit, "StoreUnAlign") - size
    if not advances:
        store_word(unit.state + records.AR, numbers.word(offset))
    return offset, size
