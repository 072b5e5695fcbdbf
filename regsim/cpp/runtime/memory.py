"""Loads and stores of a kernel body, and its stack. A pointer there is its word."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from regsim.arch import KB, TPosition, round_up
from regsim.buffers.tensors import static_buffer
from regsim.checker.undefined.scalars import UndefinedScalar
from regsim.cpp.ir.instrumenting import Variable
from regsim.cpp.ir.module import Module
from regsim.cpp.runtime import faults
from regsim.cpp.runtime.regions import Private, Regions
from regsim.cpp.runtime.words import REGION_SHIFT, origin_of
from regsim.errors import CompileError, KernelError, bad_operand
from regsim.formats import U8, DType, unsigned
from regsim.lanes.numbers import Number
from regsim.lanes.vector import POISON
from regsim.machine.memories import Buffer
from regsim.machine.pointer import Pointer
from regsim.machine.scalar_unit import DECODE, encode
from regsim.machine.unit import UNIT

#: The bytes of the variables that stay in memory, and how deep the calls that are not inlined may nest.
STACK_SIZE, MOST_NESTED_CALLS = 1024 * KB, 200
MOST_GLOBAL_BYTES = 64 * 1024 * KB
_LONGEST_STRING = 64 * KB


def too_deep() -> KernelError:
    message = f"calls nest more than {MOST_NESTED_CALLS} deep, or deeper than sys.getrecursionlimit() allows"
    return KernelError("capacity", message, fix="end the recursion, or write it as a loop")


def _pieces(address: int, size: int) -> Iterator[tuple[int, DType]]:
    """The offsets and types of the widest aligned accesses that cover some bytes."""
    done = 0
    while done < size:
        width = next(each for each in (8, 4, 2, 1) if (address + done) % each == 0 and done + each <= size)
        yield done, unsigned(width)
        done += width


class Memory(Regions):
    """`functions` gives the lowered code of a function by its name."""

    __slots__ = ("changes", "functions", "_module", "_globals", "_stack", "_used", "_depth", "_static_ub")

    def __init__(self, module: Module, functions: Any = None) -> None:
        super().__init__()
        #: Counts the stores that changed a variable, so that a loop which makes them does not look stuck.
        self.changes = 0
        self.functions, self._module = functions, module
        self._globals: dict[str, int] = {}
        self._stack: list[int] = []
        self._used = self._depth = self._static_ub = 0

    def enter(self) -> int:
        self._depth += 1
        if self._depth > MOST_NESTED_CALLS:
            raise too_deep()
        return len(self._stack)

    def allocate(self, size: int, variable: Variable) -> int:
        self._used += size
        if self._used > STACK_SIZE:
            message = f"with {variable.name}, the local variables need {self._used} bytes; the stack has {STACK_SIZE}"
            raise KernelError("capacity", message, fix="keep large arrays in UB or in a workspace")
        self._stack.append(word := self.add(Private(bytes(size), variable)))
        return word

    def leave(self, height: int) -> None:
        self._depth -= 1
        while len(self._stack) > height:
            self._used -= self.regions.pop(self._stack.pop() >> REGION_SHIFT).size

    def address_of(self, name: str) -> int:
        """A global variable or a function. Each core has its own copy of a variable, made at its first use."""
        word = self._globals.get(name)
        return self._make_global(name) if word is None else word

    def _make_global(self, name: str) -> int:
        module = self._module
        if name not in module.globals:
            return self._globals.setdefault(name, self.add(name))
        found, is_named = module.variable(name), module.source_name(name) != name
        variable = Variable(module.source_name(name) if is_named else "a constant", module.line(name))
        if is_in_ub(module, name):
            return self._globals.setdefault(name, self._place_in_ub(found.type.size, variable))
        if found.initial is None and not name.startswith(("_ZTV", "__dso_handle")):
            raise CompileError(f"no file defines the variable {name}", fix="name its file in source=[...]")
        if found.type.size > MOST_GLOBAL_BYTES:
            raise KernelError("capacity", f"{variable.name} has more than {MOST_GLOBAL_BYTES} bytes")
        data, pointers = found.contents()
        private = Private(data, variable, not found.is_constant)
        word = self._globals[name] = self.add(private)
        for at, (target, offset) in pointers.items():
            private.planes[at : at + 8] = ((self.address_of(target) + offset) % (1 << 64)).to_bytes(8, "little")
        return word

    def _place_in_ub(self, size: int, variable: Variable) -> int:
        """Arrays of a fixed size lie at the end of UB, away from a TPipe's buffers. One with no size has the rest."""
        core = UNIT.get().issue(variable.name)
        self._static_ub += round_up(size)
        start = core.chip.usable_ub - self._static_ub
        if start < 0:
            raise KernelError("capacity", f"with {variable.name}, the arrays in UB need {self._static_ub} bytes")
        buffer = static_buffer(core, TPosition.VECCALC, start if size else 0, size or start, variable.name)
        return self.word(Pointer(buffer, buffer.start, U8))

    def function(self, word: int, signature: Any) -> Callable[..., Any]:
        """For a call through a pointer."""
        name, place = self.find(word)
        if type(name) is not str or place:
            raise faults.no_target(word, "calls")
        if self.functions[name].signature != signature:
            raise bad_operand("this calls a function through a pointer of another type")
        return self.functions[name]

    def _locate(self, word: int, size: int, writes: bool) -> tuple[Any, int]:
        """A variable and an offset that is inside it, or a buffer and an address that the core has yet to check."""
        region, place = self.find(word)
        if type(region) is Private:
            if not 0 <= place <= region.size - size:
                raise faults.overrun(region.variable, region.size, place, size, "writes" if writes else "reads")
            if writes and not region.is_writable:
                raise faults.writes_a_constant(region.variable)
            return region, place
        if type(region) is not Buffer:
            raise faults.no_target(word, "writes through" if writes else "reads through")
        return region, origin_of(region) + place

    def load(self, word: int, dtype: DType, raw: bool = True) -> Number:
        size = dtype.itemsize
        region, at = self._locate(word, size, False)
        if type(region) is Buffer:
            return UNIT.get().read_scalar(Pointer(region, at, dtype), raw)
        planes = region.planes
        if any(planes[region.size + at : region.size + at + size]):
            faults.report_unset(region.variable)
        return DECODE[dtype](planes[at : at + size])

    def store(self, word: int, dtype: DType, value: Number, raw: bool = True) -> None:
        region, at = self._locate(word, dtype.itemsize, True)
        if type(region) is Buffer:
            UNIT.get().write_scalar(Pointer(region, at, dtype), value, raw)
        elif type(value) is UndefinedScalar:
            self._write(region, at, encode(value.value, dtype), bytes([POISON]) * dtype.itemsize)
        else:
            self._write(region, at, encode(value, dtype), bytes(dtype.itemsize))

    def _write(self, region: Private, at: int, data: bytes | bytearray, undefined: bytes | bytearray) -> None:
        planes, end = region.planes, at + len(data)
        self.changes += planes[at:end] != data
        planes[at:end], planes[region.size + at : region.size + end] = data, undefined

    def load_bits(self, word: int, size: int) -> tuple[Any, int]:
        """Of any size and alignment. Also gives those bits of a variable that are undefined."""
        region, at = self._locate(word, size, False)
        if type(region) is Buffer:
            pieces = _pieces(at - region.memory.origin, size)
            return sum(self.load(word + offset, dtype) << 8 * offset for offset, dtype in pieces), 0
        planes, end = region.planes, at + size
        undefined = planes[region.size + at : region.size + end]
        return int.from_bytes(planes[at:end], "little"), int.from_bytes(undefined, "little")

    def store_bits(self, word: int, size: int, bits: Any, undefined: int = 0, variable: Variable | None = None) -> None:
        region, at = self._locate(word, size, True)
        if type(region) is Private and type(bits) is not UndefinedScalar:
            self._write(region, at, bits.to_bytes(size, "little"), undefined.to_bytes(size, "little"))
            return
        faults.require_set(undefined, variable)
        for offset, dtype in _pieces(at - region.memory.origin if type(region) is Buffer else 0, size):
            self.store(word + offset, dtype, bits >> 8 * offset)

    def copy(self, target: int, source: int, size: int) -> None:
        """`memmove`."""
        if size == 0:
            return
        (region, at), (origin, start) = self._locate(target, size, True), self._locate(source, size, False)
        if type(region) is Private and type(origin) is Private:
            planes = origin.planes
            self._write(region, at, planes[start : start + size], planes[origin.size + start :][:size])
            return
        is_backwards = region is origin and start < at < start + size
        width = next(each for each in (8, 4, 2, 1) if (source | target | size) % each == 0)
        for offset in range(0, size, width)[:: -1 if is_backwards else 1]:
            self.store_bits(
                target + offset, width, *self.load_bits(source + offset, width), getattr(origin, "variable", None)
            )

    def fill(self, target: int, byte: int, size: int) -> None:
        region, at = self._locate(target, size, True) if size else (None, 0)
        if type(region) is Private:
            self._write(region, at, bytes([byte]) * size, bytes(size))
            return
        for offset, dtype in _pieces(target, size):
            self.store(target + offset, dtype, byte * 0x0101010101010101)

    def forget(self, target: int, size: int) -> None:
        region, at = self._locate(target, size, True)
        region.planes[region.size + at : region.size + at + size] = bytes([POISON]) * size

    def string(self, word: int) -> str:
        text = bytearray()
        while len(text) < _LONGEST_STRING and (byte := self.load(word + len(text), U8)):
            text.append(byte)
        return text.decode(errors="replace")


def is_in_ub(module: Module, name: str) -> bool:
    """`__ubuf__ T name[N]`, or `extern __ubuf__ T name[]`, whose mark Clang drops."""
    found = module.variable(name)
    is_open = found.initial is None and found.type.has_array and found.type.size == 0 and not name.startswith("_ZTV")
    return is_open or module.is_marked(name, "shared")
