"""A copy, a transpose or a sort of a kernel body, kept so that it can be probed."""

from __future__ import annotations

import copy
import dataclasses
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import numpy as np

from regsim.arch import Hardware, TPosition
from regsim.dma.loop_mode import LoopMode
from regsim.errors import Error
from regsim.formats import U8, DType
from regsim.isa import Call
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.machine.memories import Buffer, GlobalMemory
from regsim.machine.pointer import View
from regsim.machine.sticky_modes import ATOMIC_TYPE_BITS
from regsim.recording.accesses import Access
from regsim.recording.probing import Sources, on_spare_core, run_form
from regsim.recording.walk import Walk, either
from regsim.state.ctrl import Ctrl
from regsim.state.records import WORD

_PLAIN = frozenset({int, bool, float, type(None)})


class _Tensor(NamedTuple):
    kind: type[View]
    hardware: Hardware
    position: TPosition
    dtype: DType
    #: The host address of its memory, and its size. The other addresses count from there.
    memory: int
    size: int
    start: int
    end: int
    address: int
    length: int | None
    shape: Any

    @staticmethod
    def of(view: Any) -> _Tensor:
        buffer, kind = view.buffer, next(each for each in type(view).__mro__ if each.__module__.startswith("regsim."))
        memory, origin = buffer.memory, buffer.memory.origin
        places = buffer.start - origin, buffer.end - origin, view.address - origin
        lengths = getattr(view, "_length", None), copy.copy(getattr(view, "_shape", None))
        return _Tensor(
            kind, buffer.hardware, buffer.position, view.dtype, memory.base + origin, memory.size, *places, *lengths
        )

    def __repr__(self) -> str:
        """All that decides which elements move. Where an array's tile starts does not."""
        return repr((self.hardware, self.dtype, self.shape, self.hardware is Hardware.GM or self.address))

    def rebuilt(self, core: Core, memories: dict[int, Any]) -> View:
        if self.memory not in memories and self.hardware is Hardware.GM:
            # The host gives pages only to the bytes that are touched.
            data, undef = np.zeros(self.size, U8), np.zeros(self.size, U8)
            memories[self.memory] = GlobalMemory("an array", data, core.launch.history, undef)
        memory = memories.get(self.memory) or memories.setdefault(self.memory, core.memory(self.hardware))
        start, end, address = (memory.origin + each for each in (self.start, self.end, self.address))
        view: Any = object.__new__(self.kind)
        view.buffer, view.address, view.dtype = (
            Buffer(memory, start, end, "a tensor", None, self.position),
            address,
            self.dtype,
        )
        for name, value in (("_length", self.length), ("_shape", self.shape)):
            if value is not None:
                setattr(view, name, value)
        return view


def _copied(value: Any, kind: type, convert: Callable[[Any], Any]) -> Any:
    """A copy of operands, in which each one of a kind is converted."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, kind):
        return convert(value)
    if type(value) in (list, tuple):
        return type(value)([_copied(each, kind, convert) for each in value])
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        twin = object.__new__(type(value))
        for field in dataclasses.fields(value):
            # No other unit is there to wait for.
            held = 0 if field.name == "unit_flag" else getattr(value, field.name)
            object.__setattr__(twin, field.name, _copied(held, kind, convert))
        return twin
    return value.tolist() if isinstance(value, np.ndarray) else value


def _elements(accesses: list[Access]) -> Array:
    """The addresses of the bytes of each element, once, however often it is read."""
    addresses = np.concatenate([each.elements() for each in accesses])
    return addresses[np.unique(addresses[:, 0], return_index=True)[1]]


class Replay:
    """`contents` are the bytes that it read, where they may decide what moves."""

    def __init__(
        self,
        core: Core,
        call: Call,
        reads: list[Access],
        writes: list[Access],
        contents: list[bytes],
        known: dict[Hashable, Any],
    ) -> None:
        self._chip, self._kind, self._form, self._known = core.chip, core.role.kind, call.form, known
        self._values, self._ctrl = _copied(call.values, View, _Tensor.of), Ctrl(core.ctrl & ~ATOMIC_TYPE_BITS)
        self._mask = core.record.mask_mode, core.record.mask_low, core.record.mask_high
        self._loops = dict(core.parts[LoopMode].loops) if LoopMode in core.parts else None
        self._reads, self._writes, self._contents = reads, writes, contents

    def _operands(self) -> list[list[Access]]:
        """The reads, by their buffer and type."""
        groups: dict[Hashable, list[Access]] = {}
        for each in self._reads:
            groups.setdefault((each.buffer, each.dtype), []).append(each)
        return list(groups.values())

    def _probe(self, core: Core) -> list[Sources | None]:
        memories: dict[int, Any] = {}
        values = _copied(self._values, _Tensor, lambda each: each.rebuilt(core, memories))
        reads = [(memories[each.memory], each.grid() - each.memory) for each in self._reads if each.memory in memories]
        writes = [(memories[each.memory], each.elements() - each.memory) for each in self._writes]

        def probe(group: list[Access]) -> Sources:
            memory, places = (
                memories[group[0].memory],
                _elements(group) - group[0].memory,
            )

            def spoiled(chosen: Array) -> Array:
                for each, offsets in (*reads, *writes):
                    each.data[offsets] = each.undef[offsets] = 0
                for (each, offsets), data in zip(reads, self._contents, strict=False):
                    each.data[offsets] = np.frombuffer(data, U8).reshape(offsets.shape)
                memory.undef[places[chosen]] = 0xFF
                core.issue(self._form.name).ctrl = self._ctrl
                core.record.mask_mode, core.record.mask_low, core.record.mask_high = self._mask
                if self._loops:
                    core.part(LoopMode).loops = self._loops
                run_form(self._form, values)
                core.drain()
                return np.concatenate([each.undef[offsets].any(1) for each, offsets in writes])

            return Sources.probe(len(places), spoiled)

        # A memory that is no operand's is the instruction's own scratch.
        return [probe(group) if group[0].memory in memories else None for group in self._operands()]

    def _sources(self) -> list[Sources | None] | None:
        """None if it cannot run alone, as when it reaches into another core."""
        shapes = tuple(each[1:5] for each in (*self._reads, *self._writes))
        facts = self._chip, self._form, repr((self._values, self._loops)), self._ctrl, self._mask, shapes
        key = *facts, tuple(self._contents)
        if key not in self._known:
            try:
                self._known[key] = on_spare_core(self._chip, self._kind, self._probe)
            except (Error, KeyError):
                self._known[key] = None
        return self._known[key]

    def follow(self, walk: Walk) -> bool:
        """Returns whether the sources are exact."""
        flags = np.concatenate([either(walk.wanted.take(each.elements())) for each in self._writes[::-1]][::-1])
        found, is_exact = self._sources(), True
        for k, group in enumerate(self._operands()):
            addresses = _elements(group)
            if found is None:
                walk.wanted.add(addresses, either(flags))
            elif (sources := found[k]) is not None:
                walk.wanted.add(addresses, sources.behind(flags)[:, None])
                # The parts of one wider element are no guess.
                spans = (sources.zeros & sources.ones) * addresses.shape[1]
                is_exact &= not flags[spans >= WORD].any()
        return is_exact and found is not None
