"""What the words of one core stand for: regions of memory, and Python's objects."""

from __future__ import annotations

import ctypes
from dataclasses import replace
from typing import Any, NoReturn

import numpy as np

from regsim.arch import Hardware
from regsim.cpp.ir.instrumenting import Variable
from regsim.cpp.runtime import faults
from regsim.cpp.runtime.pointers import PrivatePointer, nowhere
from regsim.cpp.runtime.words import FIRST_REGION, OWN_REGIONS, REGION_SHIFT, base_of, origin_of, place_of
from regsim.errors import KernelError, bad_operand
from regsim.formats import U8, U64, DType
from regsim.launch.arrays import DevicePointer, lives_in_gm
from regsim.machine.memories import NO_READING, Buffer
from regsim.machine.pointer import Pointer, View
from regsim.machine.unit import current_core
from regsim.sites import users_frames

_FEWEST_BETWEEN_COLLECTIONS = 4096


class Private:
    """The memory of a variable: its bytes, and after them their undefined bits."""

    __slots__ = ("planes", "size", "variable", "is_writable", "_address")

    def __init__(self, data: bytes | bytearray, variable: Variable, is_writable: bool = True) -> None:
        self.planes, self.size = bytearray(data) + bytes(len(data)), len(data)
        self.variable, self.is_writable, self._address = variable, is_writable, 0

    @property
    def address(self) -> int:
        if not self._address and self.size:
            self._address = ctypes.addressof(ctypes.c_char.from_buffer(self.planes))
        return self._address

    def words(self, step: int = 8) -> list[int]:
        """Those that start at each multiple of `step`."""
        count = max(self.size - 8 + step, 0) // step
        return np.unique(np.ndarray(count, U64, self.planes, strides=(step,))).tolist()


class _Objects(dict[int, Any]):
    def __missing__(self, word: int) -> NoReturn:
        raise bad_operand("this tensor, queue or other object was never constructed, or has been overwritten")


class Regions:
    """A region is a `Buffer`, a `Private`, a function's name, or an array that has not yet left the host."""

    __slots__ = ("regions", "objects", "_numbers", "_last_number", "_until_collection")

    def __init__(self) -> None:
        self.regions: dict[int, Any] = {}
        #: Those that C++ has put in memory, by the word that it holds.
        self.objects = _Objects({0: None})
        self._numbers: dict[Buffer, int] = {}
        self._last_number, self._until_collection = 0, _FEWEST_BETWEEN_COLLECTIONS

    def add(self, region: Any) -> int:
        """Returns the word of its place 0. A number is used again as late as possible."""
        for _ in range(OWN_REGIONS):
            self._last_number = (self._last_number + 1) % (OWN_REGIONS - FIRST_REGION)
            if (number := FIRST_REGION + self._last_number) not in self.regions:
                self.regions[number] = region
                return base_of(number)
        raise KernelError("capacity", "a core has pointers into too many buffers at once")

    def add_array(self, array: Any) -> int:
        """The word of an array that has not yet left the host."""
        return self.add(array) + (array.offset if type(array) is DevicePointer else 0)

    def word(self, view: View | PrivatePointer | None) -> int:
        if not isinstance(view, View):
            return 0 if view is None else view.base + view.offset
        buffer = view.buffer
        if type(buffer) is not Buffer:
            return 0
        base = self._numbers.get(buffer)
        if base is None:
            self._count()
            base = self._numbers[buffer] = self.add(buffer) - origin_of(buffer)
        return base + view.address

    def boxed(self, value: Any) -> int:
        if value is None:
            return 0
        if (word := id(value)) not in self.objects:
            self._count()
            self.objects[word] = value
        return word

    def _count(self) -> None:
        self._until_collection -= 1
        if self._until_collection == 0:
            self._collect()

    def _collect(self) -> None:
        """Drops the objects, and the freed buffers, whose word is in no variable."""
        variables = [each for each in self.regions.values() if type(each) is Private]
        held = {0, *(word for each in variables for word in each.words(step=1))}
        held.update(
            each % (1 << 64) for frame in users_frames() for each in frame.f_locals.values() if type(each) is int
        )
        for word in self.objects.keys() - held:
            del self.objects[word]
        pointed_to = {word >> REGION_SHIFT for word in held}
        for buffer, base in list(self._numbers.items()):
            number = base + origin_of(buffer) >> REGION_SHIFT
            if buffer.hardware is not Hardware.GM and buffer.forbids & NO_READING and number not in pointed_to:
                del self._numbers[buffer], self.regions[number]
        size = len(self.objects) + len(self.regions) + sum(each.size for each in variables) // 16
        self._until_collection = max(_FEWEST_BETWEEN_COLLECTIONS, size)

    def find(self, word: int) -> tuple[Any, int]:
        """The region or None, and the place. An array's own address, which the host may have stored, is good too."""
        region = self.regions.get(word >> REGION_SHIFT)
        if region is not None:
            return region, place_of(word)
        arrays = (each for each in self._numbers if each.hardware is Hardware.GM and each.start <= word < each.end)
        return next(((each, word - each.start) for each in arrays), (None, word))

    def pointer(self, word: int, dtype: DType) -> Pointer | None:
        """For an instruction."""
        region, place = self.find(word)
        if type(region) is Buffer:
            return Pointer(region, origin_of(region) + place, dtype)
        if word == 0:
            return None
        if type(region) is Private:
            raise faults.not_for_instructions(region.variable)
        raise faults.no_target(word, "passes an instruction")

    def ub_pointer(self, word: int, dtype: DType) -> Pointer | None:
        """A small number is an address in UB. Outside all buffers, the whole of UB bounds it."""
        core = current_core("a pointer into UB")
        if not 0 <= word < core.ub.size:
            return self.pointer(word, dtype)
        return Pointer(core.ub.buffer_at(word) or Buffer(core.ub, 0, core.ub.size, "UB", core.site), word, dtype)

    def for_device(self, word: int) -> Any:
        """For a vector or SIMT function."""
        region, place = self.find(word)
        if type(region) is Buffer:
            return Pointer(region, origin_of(region) + place, U8)
        if type(region) is Private:
            return PrivatePointer(
                region.address, region.size, word - place, +region.is_writable, region.variable, place
            )
        if type(region) is DevicePointer:
            return replace(region, offset=place)
        return nowhere(word % (1 << 64)) if region is None or type(region) is str else region

    def word_at(self, word: int | None) -> int | None:
        """The word that a variable holds there. It is no access, and gives None for any other memory."""
        region, place = (None, 0) if word is None else self.find(word)
        if type(region) is not Private or not 0 <= place <= region.size - 8:
            return None
        return int.from_bytes(region.planes[place : place + 8], "little")

    def reached_from(self, words: list[int], with_arrays: bool) -> list[int]:
        """The word of place 0 of each region that these words lead to, also by way of variables."""
        found, waiting = {}, list(words)
        while waiting:
            number = waiting.pop() >> REGION_SHIFT
            if number in self.regions and number not in found:
                region = found[number] = self.regions[number]
                waiting += region.words() if type(region) is Private else ()
        if with_arrays:
            found |= {
                k: each
                for k, each in self.regions.items()
                if (type(each) is Buffer and each.is_array) or lives_in_gm(each)
            }
        return [base_of(number) for number in sorted(found)]
