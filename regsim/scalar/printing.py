"""What a kernel reports to its author: `printf`, assertions and `DumpTensor`."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import Any, NoReturn

import numpy as np

from regsim.arch import BLOCK, EVERY_ARCH, Hardware
from regsim.buffers.shapes import ShapeInfo
from regsim.buffers.tensors import Tensor
from regsim.errors import Error, bad_operand
from regsim.formats import type_name, uint32_t
from regsim.isa import ANYWHERE, KERNEL, Braced, instruction
from regsim.lanes.control import call_host
from regsim.lanes.numbers import as_integer, describe, in_range
from regsim.lanes.numbers.scalars import is_number
from regsim.lanes.numpy_backend import Array
from regsim.machine import access
from regsim.machine.pointer import View
from regsim.machine.unit import current_core

__all__ = ["DumpAccChkPoint", "DumpTensor", "PRINTF", "Trap", "ascendc_assert", "printf"]

_CONVERSION = re.compile(r"%([-+ #0]*\d{0,3}(?:\.\d{0,3})?)(hh|h|ll|l|z|j|t|)(.?)", re.DOTALL)
_BITS_OF_LENGTH = {"hh": 8, "h": 16, "": 32}


def _converted(style: str, length: str, letter: str, value: Any) -> str:
    if letter == "s":
        return f"%{style}s" % (value,)
    if letter == "p" and isinstance(value, View):
        return hex(value.address - value.buffer.memory.origin)
    if letter in "fFeEgG":
        if not is_number(value):
            raise bad_operand(f"printf's %{letter} takes a number, not {describe(value)}")
        return f"%{style}{letter}" % float(value)
    number = as_integer(value, f"the value of printf's %{letter}")
    if letter == "c":
        return f"%{style}c" % (number & 0xFF)
    if number < 0 and letter not in "di":
        number &= (1 << _BITS_OF_LENGTH.get(length, 64)) - 1
    return hex(number) if letter == "p" else f"%{style}{letter}" % number


def _formatted(fmt: str, args: tuple[Any, ...]) -> str:
    remaining = list(reversed(args))

    def substitute(match: re.Match[str]) -> str:
        if match[3] == "%":
            return "%"
        if not match[3] or match[3] not in "diuxXofFeEgGcsp":
            raise bad_operand(f"printf does not know the conversion {match[0]!r}")
        if not remaining:
            raise bad_operand(f"printf's format has more conversions than its {len(args)} values")
        return _converted(match[1], match[2], match[3], remaining.pop())

    text = _CONVERSION.sub(substitute, fmt)
    if remaining:
        raise bad_operand(f"printf's format has fewer conversions than its {len(args)} values")
    return text


def _print(fmt: str, *args: Any) -> None:
    print(_formatted(fmt, args), end="")


@instruction(ANYWHERE)
def printf(fmt: str, *args: Any) -> None:
    """Prints with a C format, from a kernel body or a vector function. `%p` gives the offset in a memory or array."""
    call_host(_print, fmt, *args)


PRINTF = printf


class _Stopped(Error, AssertionError):
    """The kernel has stopped itself."""


@instruction(KERNEL)
def Trap() -> NoReturn:
    """Stops the launch with an `AssertionError`, as a failed `assert` does."""
    raise _Stopped(f"Trap on core {current_core('Trap').role.index}")


@instruction(KERNEL, only_on=EVERY_ARCH)
def ascendc_assert(expr: Any, fmt: str = "", *args: Any) -> None:
    """In a kernel body, `assert` with a message in the format of `printf`."""
    if not expr:
        core = current_core("ascendc_assert")
        raise _Stopped(f"ascendc_assert fails on core {core.role.index}. {_formatted(fmt, args)}".rstrip())


def _shown(values: Array) -> list[str]:
    if values.dtype.names is not None:
        texts = [f"0x{value.tobytes()[::-1].hex()}" for value in values]
    elif values.dtype.kind in "iub":
        texts = [str(int(value)) for value in values]
    else:
        texts = [str(value) if values.dtype.kind == "c" else f"{float(value):f}" for value in values]
    for index in np.flatnonzero(getattr(values, "undefined", ())):
        texts[index] = "?"
    return texts


def _nested(texts: list[str], shape: list[int]) -> str:
    if len(shape) <= 1:
        return f"[{','.join(texts)}]"
    step = math.prod(shape[1:])
    return "[" + ",\n".join(_nested(texts[k : k + step], shape[1:]) for k in range(0, len(texts), step or 1)) + "]"


def print_dump(
    name: str,
    desc: int,
    values: Array,
    position: str,
    address: int | None = None,
    shape: Sequence[int] = (),
    count: int | None = None,
) -> None:
    """`count` is the number of elements asked for, where some of `values` hold two."""
    texts, count = _shown(values), values.size if count is None else count
    if shape:
        cells = in_range(math.prod(shape), 0, max(count, 1 << 20), "the number of elements in DumpTensor's shape")
        texts = texts[:cells] + ["-"] * (cells - count)
    heading = f"{name}: desc={desc}, {'' if address is None else f'addr={address:#x}, '}"
    print(f"{heading}data_type={type_name(values.dtype)}, position={position}, dump_size={count}")
    print(_nested(texts, list(shape)))


def _dump(name: str, tensor: Tensor, desc: int, count: int, shape: list[int]) -> None:
    buffer = tensor.buffer
    if buffer.hardware is not Hardware.GM:
        access.check_alignment(name, buffer, tensor.address, BLOCK)
    address = tensor.address - buffer.memory.origin
    print_dump("DumpTensor", desc, tensor.numpy(count), buffer.hardware.name, address, shape, count)


@instruction(KERNEL, templates="T", only_on=EVERY_ARCH)
def DumpTensor(
    tensor: Tensor, desc: uint32_t, dump_size: uint32_t, shape_info: Braced[ShapeInfo] | None = None
) -> None:
    """Prints `dump_size` elements under the number `desc`; undefined ones show as `?`. It orders nothing."""
    shape = [] if shape_info is None else ShapeInfo.of(shape_info, "DumpTensor").shape
    _dump("DumpTensor", tensor, desc, dump_size, shape)


@instruction(KERNEL, templates="T")
def DumpAccChkPoint(tensor: Tensor, index: uint32_t, count_off: uint32_t, dump_size: uint32_t) -> None:
    """`DumpTensor` of the elements from `count_off` on."""
    _dump("DumpAccChkPoint", tensor[count_off], index, dump_size, [])  # type: ignore[index]
