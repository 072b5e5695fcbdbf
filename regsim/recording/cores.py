"""The observer that turns what one block does into events."""

from __future__ import annotations

from collections.abc import Sequence
from ctypes import string_at
from dataclasses import is_dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from regsim.arch import PIPE_S, PIPE_V, Hardware, pipe_t
from regsim.formats import F16, S32, U8
from regsim.isa import VECTOR_CORE, Call, Dependence, Form
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.machine.memories import Buffer
from regsim.machine.observer import CoreObserver, MatrixPlace
from regsim.machine.pointer import Pointer, View
from regsim.machine.sticky_modes import ATOMIC_TYPE_BITS
from regsim.recording import parts, scalars
from regsim.recording.accesses import Access, host_bytes
from regsim.recording.events import Block, Copied, Event, Fresh, Issued, ScalarAccess, Transfer
from regsim.recording.instructions import Instruction
from regsim.recording.replay import Replay
from regsim.sites import CORE_INDEX, Site
from regsim.state.addresses import address_of

if TYPE_CHECKING:
    from regsim.recording.journal import Journal

#: About what Python takes for an event, and for each access of one.
EVENT_BYTES, ACCESS_BYTES = 200, 1000
#: The calls that leave something in a register of the core, and those that take it from there.
_LEAVES = {"ReduceSum": "sum", "SetCmpMask": "CmpMask", "Compare": "CmpMask", "Compares": "CmpMask"}
_LEAVES |= dict.fromkeys(("ReduceMax", "ReduceMin", "ReduceRepeat", "WholeReduceMax", "WholeReduceMin"), "extreme")
_TAKES = {"GetReduceRepeatSumSpr": "sum", "GetReduceRepeatMaxMinSpr": "extreme", "GetCmpMask": "CmpMask"}
#: The calls that keep a scalar for later ones, and those that use it.
_SETTINGS = {
    "SetDeqScale": ("Cast", "CastDequant", "AddDeqRelu"),
    "SetPadValue": ("DataCopyPad",),
    "SetQuantScalar": ("GetTensorC", "IterateAll"),
}
#: The fields of structs that are data.
_VALUE_FIELDS = "padding_value", "constant_value", "init_value", "deq_scalar"
#: These move no data, and mostly take shortcuts. So that a log is the same either way, it never has them.
_ORDERING = "AllocTensor", "EnQue", "DeQue", "FreeTensor", "SetFlag", "WaitFlag", "PipeBarrier"
_CHOOSERS = "src_offset", "dst_offset", "offset", "src1_pattern"
_NUMBERS = int, float, complex, np.generic
_new = tuple.__new__


def _contents(access: Access) -> bytes:
    if access.rows == 1 or access.pitch == access.size:
        return string_at(access.address, access.rows * access.size)
    low, shape = access.extent[0], (access.rows, access.size)
    return np.ndarray(shape, U8, host_bytes(low), access.address - low, (access.pitch, 1)).tobytes()


class _Open:
    """An instruction that has begun."""

    __slots__ = ("call", "site", "event", "outer", "has_steps", "contents", "scattered")

    def __init__(self, call: Call, site: Site, outer: _Open | None) -> None:
        self.call, self.site, self.outer, self.has_steps = call, site, outer, False
        self.event: Instruction | None = None
        #: The bytes of its reads, where a replay needs them.
        self.contents: list[bytes] = []


class CoreRecorder(CoreObserver):
    watches_ordering = False

    def __init__(self, journal: Journal, core: Core) -> None:
        self._journal, self._core = journal, core
        self.functions, self.threads = journal.registers, journal.threads
        self.block = Block(CORE_INDEX.get(), core.chip, core.role.kind, core.ub.base, core.ub.size)
        self._open: _Open | None = None
        #: By site. Every run of an instruction that touches no memory is the same event.
        self._issued: dict[int, Issued] = {}
        #: By the name of a call: the scalar reads behind the setting that it uses.
        self._settings: dict[str, list[Event] | None] = {}
        self._left: dict[str, Event] = {}
        #: The latest tiles of sums, by the `id` of their arrays.
        self._products: dict[int, parts.Product] = {}
        journal.add(Fresh([(each.hardware.name, each.base, each.size) for each in core.memories.values()]))

    def place(self, array: Array, buffer: Buffer, returns: bool) -> None:
        start = address_of(array)
        if buffer.hardware is Hardware.GM:
            self._journal.admit_buffer(buffer)
            return
        self._journal.admit(array, buffer.name, array.shape)
        copied = Copied(start, self.block.ub + buffer.start, array.nbytes, returns and not buffer.forbids)
        self.block.copies.append(copied)
        self._journal.add(Transfer(copied.copy, start, copied.size))

    def begin_function(self, kind: str) -> None:
        if kind == "simt":
            self._journal.begin_threads(self.block)
        else:
            self._journal.begin_function(self.block)

    def function_returned(self, kind: str) -> None:
        if kind == "simt":
            self._journal.end_threads(self.block)
        else:
            self._journal.end_function()

    def finish(self) -> None:
        for each in self.block.copies:
            if each.returns:
                self._journal.add(Transfer(each.array, each.copy, each.size))
                self._journal.note_write(each.array, each.array + each.size)
        self.block.reads.clear()
        self._journal.finish_block(self._core)

    def before(self, call: Call) -> None:
        outer, site = self._open, self._core.site
        # A call that ended in a fault is still open. Only a high-level call has others inside it.
        if outer is not None and (outer.site.line != site.line or outer.call.form is call.form):
            outer = None
        if outer is not None:
            self._close(outer, True)
        self._open = _Open(call, site if outer is None else outer.site, outer)

    def _event(self, begun: _Open) -> Instruction:
        if begun.event is None:
            begun.event = Instruction(self.block, begun.site, "" if begun.outer is None else begun.call.form.name)
        return begun.event

    def access(self, pipe: pipe_t, view: View, size: int, rows: int, pitch: int, writes: bool) -> None:
        begun = self._open
        if begun is None or (begun.site is not self._core.site and begun.site.line != self._core.site.line):
            return
        event, buffer = begun.event or self._event(begun), view.buffer
        memory = buffer.memory
        base = memory.base
        places = base + memory.origin, base + buffer.start, buffer.name
        access = _new(Access, (base + view.address, size, rows, pitch, view.dtype, *places))
        if not writes:
            event.reads.append(access)
            if (form := begun.call.form).dependence is Dependence.PERMUTATION and form.runs_on is VECTOR_CORE:
                self._journal.budget.take(size * rows)
                begun.contents.append(_contents(access))
            return
        event.writes.append(access)
        if not base:
            event.accumulates = bool(self._core.ctrl & ATOMIC_TYPE_BITS) and pipe not in (PIPE_V, PIPE_S)
            self._journal.note_write(access.buffer, buffer.end)

    def repeats(self, operands: list[Any], views: Sequence[View], outputs: int) -> None:
        if (begun := self._open) is None or not operands[0].track.repeats:
            return
        event, form, ub = self._event(begun), begun.call.form, self._core.ub
        event.other_reads = event.other_reads if event.parts else event.reads[:]
        listed = []
        compares = form.name.startswith("Compare")
        for (role, track, _), view in zip(operands, views, strict=True):
            # A tensor with a bit for each lane may be given as any type.
            has_bits = role == "sel_mask" or (role == "dst" and compares)
            bits = ub.data[view.address :][: track.high].tobytes() if role == "sel_mask" else b""
            width, end = 1 if has_bits else view.dtype.itemsize, ub.base + view.buffer.end
            listed.append(parts.Operand(role, track, ub.base + view.address, width, end, bits))
        event.parts.append(parts.Repeats(listed[:outputs], listed[outputs:], form.dependence is Dependence.REDUCTION))
        event.has_mask = _has_mask(form)

    def scattered(self, view: View, offsets: Array, size: int, writes: bool) -> None:
        if self._open is not None and self._open.call.form.dependence is not Dependence.PERMUTATION:
            for offset in np.unique(offsets).tolist():
                self.access(PIPE_V, View(view.buffer, view.address + offset, view.dtype), size, 1, 0, writes)
        elif self._open is not None and writes:
            # Its `move` tells which of these it has written.
            low, high = int(offsets.min()), int(offsets.max()) + size
            self.access(PIPE_V, View(view.buffer, view.address + low, view.dtype), high - low, 1, 0, True)

    def move(self, targets: Array, sources: Array, size: int) -> None:
        if (begun := self._open) is not None:
            event, named, ub = self._event(begun), begun.call.named, self.block.ub
            tensors = [each for name in _CHOOSERS if isinstance(each := named.get(name), View)]
            starts = {(ub + each.buffer.start, each.dtype) for each in tensors}
            choosers = [each for each in event.reads if (each.buffer, each.dtype) in starts][:1]
            self._journal.budget.take(2 * targets.nbytes)
            event.parts.append(parts.Moves(ub + targets.ravel(), ub + sources.ravel(), size, choosers))

    def copy(self, target: int, source: int, size: int) -> None:
        self._journal.add(Transfer(target, source, size))

    def multiply(self, sums: Array, a: MatrixPlace, b: MatrixPlace, start: MatrixPlace | Array | None) -> None:
        if self._open is not None:
            self._journal.budget.take(sums.nbytes)
            earlier = self._products.get(id(start)) if isinstance(start, np.ndarray) else start
            self._products[id(sums)] = product = parts.Product(sums, a, b, earlier)
            self._event(self._open).parts.append(product)

    def store_sums(self, sums: Array, place: MatrixPlace, scales: MatrixPlace | None, adds: bool) -> None:
        if self._open is not None:
            self._event(self._open).parts.append(parts.StoredSums(self._products[id(sums)], place, scales, adds))

    def _reads_behind(self, index: int, keyword: str) -> list[Event] | None:
        if not self.block.reads:
            return []
        code, spans = scalars.sources(index, keyword)
        found: list[Any] = [self.block.reads.get((code, span)) for span in spans or ()]
        return None if spans is None or None in found else found

    def _scalars_of(self, call: Call) -> list[Event] | None:
        """The scalar reads behind those of its numbers that are data; None stands for any."""
        found: list[Event] = []
        for k, (operand, value) in enumerate(zip(call.form.operands, call.values, strict=True)):
            if isinstance(value, _NUMBERS) and (float in operand.classes or "scal" in operand.name):
                if (reads := self._reads_behind(k, operand.name)) is None:
                    return None
                found += reads
            elif _holds_data(operand.name, value):
                return None
        return found

    def _note_read(self, event: Event) -> None:
        code, offset = scalars.position()
        self.block.reads[code, scalars.span_at(code, offset)] = event

    def scalar(self, pointer: Pointer, element: bytes, writes: bool) -> None:
        reads = self._reads_behind(-1, "value") if writes else []
        self._journal.add(
            event := ScalarAccess(self.block, self._core.site, pointer, element, writes, reads), ACCESS_BYTES
        )
        if not writes:
            self._note_read(event)
        elif pointer.buffer.hardware is Hardware.GM:
            self._journal.note_write(pointer.buffer.start, pointer.buffer.end)

    def after(self, call: Call, result: Any) -> None:
        begun = self._open
        if begun is None:
            return
        self._open = begun.outer
        if self.block.reads and call.form.name in _SETTINGS:
            self._settings |= dict.fromkeys(_SETTINGS[call.form.name], self._scalars_of(call))
        if begun.event is not None:
            self._close(begun, False)
        elif begun.outer is not None or call.form.name in _ORDERING:
            pass
        elif (event := self._issued.get(begun.site.number)) is not None:
            self._journal.add_again(event)
        else:
            origin = self._left.get(_TAKES.get(call.form.name, ""))
            self._journal.add(event := Issued(self.block, begun.site, origin))
            if origin is not None:
                self._note_read(event)
            elif call.form.name not in _TAKES:
                self._issued[begun.site.number] = event

    def _close(self, begun: _Open, goes_on: bool) -> None:
        """Makes an event of what an instruction has done so far."""
        event, begun.event, call = begun.event, None, begun.call
        begun.has_steps |= goes_on
        if event is None:
            return
        name, writes = call.form.name, event.writes
        size = ACCESS_BYTES * (len(event.reads) + len(writes)) + sum([each[1] * each[2] for each in writes])
        self._journal.add(event, size)
        event.values = tuple(map(_contents, writes))
        if writes and not event.parts:
            self._explain(begun, event)
        if self.block.reads and begun.outer is None:
            own, kept = self._scalars_of(call), self._settings.get(name, [])
            # Of all casts, only that from int32 to float16 is scaled.
            kept = [] if name == "Cast" and [each.dtype for each in call.values[:2]] != [F16, S32] else kept
            event.scalars = None if own is None or kept is None else own + kept
        if name in _TAKES or (name == "Select" and not {"count", "mask"} & call.named.keys()):
            event.origin = self._left.get(_TAKES.get(name, "CmpMask"))
        if name in _LEAVES and (_LEAVES[name] != "CmpMask" or not writes):
            self._left[_LEAVES[name]] = event
        if name.startswith(("Atomic", "ReadGm")):
            event.reads += writes
            event.accumulates = name != "AtomicExch"
            self._note_read(event)

    def _explain(self, begun: _Open, event: Instruction) -> None:
        """For an instruction that has not said how it made its results: what the table and its accesses tell."""
        call, reads, writes = begun.call, event.reads, event.writes
        dependence = call.form.dependence
        if not reads or begun.has_steps:
            event.overwrites()
        elif dependence is Dependence.LANEWISE and len(reads) == len(writes) and all(map(_are_alike, writes, reads)):
            event.parts = [*map(parts.Rows, writes, reads)]
        elif dependence is Dependence.REDUCTION and "pattern" in call.named:
            event.parts = [parts.Everything(writes[:-1], [], True)]
            event.parts.append(parts.AlongAxis(writes[-1], reads[-1], call.named["pattern"].name == "AR"))
        elif dependence is Dependence.PERMUTATION or call.form.name.startswith("DataCopy"):
            event.parts = [Replay(self._core, call, reads, writes, begun.contents, self._journal.probed)]
        else:
            event.parts = [parts.Everything(writes, reads, call.form.name.startswith("Reduce"))]


def _are_alike(target: Access, source: Access) -> bool:
    return target.rows == source.rows and target.size * source.dtype.itemsize == source.size * target.dtype.itemsize


@cache
def _has_mask(form: Form) -> bool:
    return any(each.name == "mask" for each in form.operands)


def _holds_data(name: str, value: Any) -> bool:
    """Whether a struct has a number other than 0 that goes into the results."""
    if isinstance(value, tuple | list):
        return name == "pad_params" and any(value[3:])
    return is_dataclass(value) and any(getattr(value, each, 0) for each in _VALUE_FIELDS)
