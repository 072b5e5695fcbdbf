"""Device memory as host code sees it: allocations with addresses."""

from __future__ import annotations

import ctypes
import mmap
import os
import weakref
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from regsim.arch import round_up
from regsim.checker.undefined.reports import UndefinedStores
from regsim.formats import U8, U64
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import POISON
from regsim.launch.arrays import DevicePointer

#: Linux puts nothing of a process here, so no device address is also one of the host's.
_FIRST_ADDRESS, _END = 0x1240_0000_0000, 0x2000_0000_0000
#: Unmapped bytes after an allocation. An address among them is a pointer that has run past its end.
_GAP = 1 << 20
#: The shadows of bytes that nothing has written. Allocations have different ones, so a byte that a kernel has
#: copied from another is known. The price is that a bit or two in each of them count as defined.
_FRESH = [POISON ^ sum(1 << bit for bit in bits) for count in (1, 2) for bits in combinations(range(8), count)]

_libc = ctypes.CDLL(None)
_libc.mmap.restype = ctypes.c_ssize_t
_libc.mmap.argtypes = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_int, ctypes.c_int, ctypes.c_long
_libc.munmap.argtypes = ctypes.c_void_p, ctypes.c_size_t
_next_address = _FIRST_ADDRESS


def _mapped(size: int) -> Array:
    """Zeros at addresses that were never used before, so a stale pointer stays stale."""
    global _next_address
    if size > os.sysconf("SC_PHYS_PAGES") * mmap.PAGESIZE:
        raise MemoryError
    size, access = max(size, 1), mmap.PROT_READ | mmap.PROT_WRITE
    wanted, _next_address = _next_address, _next_address + round_up(size, _GAP) + _GAP
    address = _libc.mmap(wanted, size, access, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS, -1, 0)
    if address == -1:
        raise MemoryError
    block = (ctypes.c_ubyte * size).from_address(address)
    weakref.finalize(block, _libc.munmap, address, size).atexit = False
    return np.frombuffer(memoryview(block), U8)


@dataclass(eq=False)
class Allocation:
    #: The call that made it, or "array" for one that Python has lent.
    maker: str
    start: int
    size: int
    #: Those of the request that made it, and of the one that freed it.
    frames: tuple[int, ...] = ()
    freed: tuple[int, ...] | None = None
    #: None for the host's memory, and after it is freed.
    data: Array | None = None
    #: None if the host reaches the data directly, so that it must stay defined.
    undef: Array | None = None
    fresh: int = 0
    stores: UndefinedStores = field(default_factory=UndefinedStores)
    #: The allocations whose addresses the host has put in it.
    points_to: set[Allocation] = field(default_factory=set)

    def pointer(self, address: int) -> DevicePointer:
        if self.data is None:
            return nothing("freed memory", "free it only after the last launch that uses it")
        label = "array" if self.maker == "array" else "device memory"
        return DevicePointer(self.data, self.undef, address - self.start, label, stores=self.stores)

    def made_from_undefined(self, offset: int, size: int) -> tuple[int, int] | None:
        """The offsets of the first run of such bytes. Those that nothing has written are not among them."""
        if self.data is None or self.undef is None or not (undef := self.undef[offset : offset + size]).any():
            return None
        is_made = (undef != 0) & ((undef != self.fresh) | (self.data[offset : offset + size] != POISON))
        if not is_made[first := int(is_made.argmax())]:
            return None
        return offset + first, offset + first + int(np.append(is_made[first:], False).argmin())


def nothing(label: str, advice: str) -> DevicePointer:
    """For an address that is no device memory. A kernel may be given one, as long as it does not use it."""
    return DevicePointer(np.empty(0, U8), None, 0, label, advice)


class DeviceMemory:
    def __init__(self) -> None:
        self._starts: list[int] = []
        self._allocations: list[Allocation] = []
        self._fresh_in_use = Counter(dict.fromkeys(_FRESH, 0))
        #: The arrays of a running call from Python, and what `aclrtMallocHost` has given, by address.
        self.lent: list[Allocation] = []
        self.of_host: dict[int, Allocation] = {}

    def allocate(self, maker: str, size: int, frames: tuple[int, ...], is_defined: bool) -> Allocation:
        """Raises MemoryError if the host has no room."""
        planes = _mapped(size if is_defined else 2 * size)
        made = Allocation(maker, planes.ctypes.data, size, frames, data=planes[:size])
        if not is_defined:
            made.fresh, made.undef = min(_FRESH, key=self._fresh_in_use.__getitem__), planes[size : 2 * size]
            self._fresh_in_use[made.fresh] += 1
            planes[:size], planes[size:] = POISON, made.fresh
        place = bisect_right(self._starts, made.start)
        self._starts.insert(place, made.start)
        self._allocations.insert(place, made)
        return made

    def free(self, allocation: Allocation, frames: tuple[int, ...]) -> None:
        self._fresh_in_use[allocation.fresh] -= 1
        allocation.freed, allocation.data, allocation.undef = frames, None, None
        allocation.stores, allocation.points_to = UndefinedStores(), set()

    def find(self, address: int) -> Allocation | None:
        """The device memory that an address lies in, or has run past."""
        holding = [each for each in self.lent if each.start <= address <= each.start + each.size]
        if holding:
            return max(holding, key=lambda each: (each.start == address, each.start + each.size))
        place = bisect_right(self._starts, address) - 1
        found = self._allocations[place] if place >= 0 else None
        return found if found and address < found.start + found.size + _GAP else None

    def find_on_host(self, address: int) -> Allocation | None:
        inside = (each for each in self.of_host.values() if each.start <= address < each.start + each.size)
        return self.of_host.get(address) or next(inside, None)

    def named_in(self, data: Array) -> Iterator[Allocation]:
        """Those whose addresses are among some aligned words."""
        words = data[: data.size & -8].view(U64)
        is_address = (words >= _FIRST_ADDRESS) & (words < min(_next_address, _END))
        for each in self.lent:
            is_address |= (words >= each.start) & (words < each.start + each.size)
        return filter(None, map(self.find, np.unique(words[is_address]).tolist()))


def reached_from(allocations: Iterable[Allocation]) -> list[Allocation]:
    """These, and all that their pointers lead to, as far as they are not freed."""
    found = dict.fromkeys(allocations)
    waiting = list(found)
    while waiting:
        new = sorted(waiting.pop().points_to - found.keys(), key=lambda each: each.start)
        found.update(dict.fromkeys(new))
        waiting += new
    return [each for each in found if each.data is not None]
