"""The vendor's `asc_dump` calls, which print memory or a register from a kernel body or a vector function."""

from typing import Any, overload

from regsim.arch import Hardware
from regsim.errors import bad_operand
from regsim.formats import type_name, uint32_t
from regsim.isa import ANYWHERE, form, instruction
from regsim.lanes.control import call_host
from regsim.machine.memories import wrong_memory
from regsim.machine.pointer import Pointer
from regsim.machine.unit import UNIT
from regsim.machine.vector.unit import VectorUnit
from regsim.reg.registers import RegTensor
from regsim.scalar.printing import print_dump

__all__ = ["asc_dump", "asc_dump_cbuf", "asc_dump_gm", "asc_dump_l1buf", "asc_dump_reg", "asc_dump_ubuf"]

_H = Hardware
_DUMPED = _H.GM, _H.UB, _H.L1, _H.L0C, _H.BIAS, _H.FIXBUF


def _print_memory(name: str, pointer: Pointer, desc: int, count: int) -> None:
    buffer = pointer.buffer
    print_dump(name, desc, pointer.numpy(count), buffer.hardware.name, pointer.address - buffer.memory.origin)


def _dump_memory(name: str, pointer: Pointer, desc: int, count: int, *memories: Hardware) -> None:
    if pointer.buffer.hardware not in memories:
        raise wrong_memory(name, "input", pointer.buffer.hardware, *memories)
    if type(UNIT.get()) is VectorUnit and pointer.buffer.hardware is not _H.UB:
        raise wrong_memory(f"in a vector function, {name}", "input", pointer.buffer.hardware, _H.UB)
    call_host(_print_memory, name, pointer, desc, count)


def _print_register(name: str, register: RegTensor, desc: int, count: int) -> None:
    if count > register.lane_count:
        lanes = f"{register.lane_count} lanes of {type_name(register.dtype)}"
        raise bad_operand(f"{name} is asked for {count} elements of a register that has {lanes}")
    print_dump(name, desc, register.numpy()[:count], "REG")


@instruction(ANYWHERE, templates="T")
def asc_dump_gm(input: Pointer, desc: uint32_t, dump_size: uint32_t) -> None:
    """`asc_dump` of GM."""
    _dump_memory("asc_dump_gm", input, desc, dump_size, _H.GM)


@instruction(ANYWHERE, templates="T")
def asc_dump_ubuf(input: Pointer, desc: uint32_t, dump_size: uint32_t) -> None:
    """`asc_dump` of UB."""
    _dump_memory("asc_dump_ubuf", input, desc, dump_size, _H.UB)


@instruction(ANYWHERE, templates="T")
def asc_dump_l1buf(input: Pointer, desc: uint32_t, dump_size: uint32_t) -> None:
    """`asc_dump` of L1."""
    _dump_memory("asc_dump_l1buf", input, desc, dump_size, _H.L1)


@instruction(ANYWHERE, templates="T")
def asc_dump_cbuf(input: Pointer, desc: uint32_t, dump_size: uint32_t) -> None:
    """`asc_dump` of L0C."""
    _dump_memory("asc_dump_cbuf", input, desc, dump_size, _H.L0C)


@instruction(ANYWHERE, templates="T U", only_on=(3510,))
def asc_dump_reg(input: RegTensor, desc: uint32_t, dump_size: uint32_t) -> None:
    """`asc_dump` of a register."""
    call_host(_print_register, "asc_dump_reg", input, desc, dump_size)


@overload
def asc_dump(input: Pointer, desc: uint32_t, dump_size: uint32_t) -> None:
    _dump_memory("asc_dump", input, desc, dump_size, *_DUMPED)


@overload
@form(templates="T U", only_on=(3510,))
def asc_dump(input: RegTensor, desc: uint32_t, dump_size: uint32_t) -> None:
    call_host(_print_register, "asc_dump", input, desc, dump_size)


@instruction(ANYWHERE, templates="T")
def asc_dump(*operands: Any, **options: Any) -> None:
    """Prints the first `dump_size` elements at a pointer, or of a register, under the number `desc`.

    Undefined ones show as `?`. It orders nothing. A vector function can dump only registers and UB.
    """
