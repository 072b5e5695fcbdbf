"""The run of a vector function, as an event."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from regsim.arch import VECTOR_REG_WIDTH
from regsim.formats import U8
from regsim.lanes.numpy_backend import Array
from regsim.recording.events import Block, Event, flags_of_read, is_chosen
from regsim.recording.logs import Entry, short
from regsim.recording.register_flow import (
    REACH,
    UB,
    Flow,
    Reach,
    address_of,
    data_of,
    flow_of,
    gate_of,
    lane_count,
    reach_of,
)
from regsim.recording.register_tape import (
    AR_WORD,
    CARRY,
    DECLARE,
    RESULT,
    SCALAR_READ,
    Operation,
    Record,
    Register,
    records_in,
)
from regsim.recording.tapes import Tape
from regsim.recording.walk import DATA, Step, Walk, either, leading, merge


def _take(walk: Walk, register: Register) -> Array | None:
    held = walk.registers.get(register.number)
    if held is None:
        return None
    flags = held[register.in_storage].copy()
    held[register.in_storage] = 0
    if not held.any():
        del walk.registers[register.number]
    return flags if flags.any() else None


def _want(walk: Walk, register: Register, flags: Array) -> None:
    if flags.any():
        if register.number not in walk.registers:
            walk.registers[register.number] = np.zeros(2 * VECTOR_REG_WIDTH, U8)
        walk.registers[register.number][register.in_storage] |= flags


def _typed(operation: Operation, register: Register, lanes: Array) -> Array:
    """A mask is shown in the lanes of the instruction's type."""
    return lanes if register.dtype is not None else lanes[:: VECTOR_REG_WIDTH // lane_count(operation)]


def _mask_of(record: Record) -> Array | None:
    gate = gate_of(record)
    return None if gate is None else gate[:: VECTOR_REG_WIDTH // lane_count(record.operation)]


class FunctionRun(Event):
    block: Block

    def __init__(self, block: Block, tape: Tape, operations: list[Operation], start: int) -> None:
        self.block, self._tape, self._operations, self._start = block, tape, operations, start
        #: Where its records end on the tape; None while it runs.
        self.stop: int | None = None

    def _records(self) -> list[Record]:
        records: list[Record] = []
        for _, chunk in self._tape.between(self._start, self._tape.position if self.stop is None else self.stop):
            records += records_in(chunk, self._operations, records[-1].squeezed if records else 0)
        return records

    def follow(self, walk: Walk) -> None:
        block, registers = self.block, walk.registers
        if not registers and not walk.wanted.touches(block.ub, block.ub + block.ub_size):
            return
        loose = walk.loose.pop(block, 0)
        for record in reversed(self._records()):
            operation = record.operation
            if operation.form is not None:
                self._follow_instruction(walk, record)
            elif operation.name not in (CARRY, DECLARE):
                self._follow_scalar(walk, record)
            elif (flags := registers.pop(operation.results[RESULT].number, None)) is None:
                pass
            elif operation.name == CARRY:
                source = operation.sources[RESULT].number
                registers[source] = flags | registers.get(source, 0)
            elif (flags & DATA).any():
                remark = f"It depends on lanes of the register of {short(operation.line)} that no instruction wrote."
                walk.remarks[remark] = None
        # No number leaves a function, so its reads have no part in what the kernel body does later.
        walk.want_scalars(block, loose)

    def _scalar_bytes(self, record: Record) -> Array:
        return self.block.ub + record.word("address") + np.arange(record.operation.pointer[1].itemsize)  # type: ignore[index]

    def _follow_scalar(self, walk: Walk, record: Record) -> None:
        operation, addresses, doubt = record.operation, self._scalar_bytes(record), ""
        if operation.name == SCALAR_READ:
            flags, doubt = flags_of_read(walk, None, self.block)
            walk.wanted.add(addresses, flags)
        else:
            flags = int(either(walk.wanted.take(addresses)))
            walk.want_scalars(self.block, flags * operation.has_scalar)
        if flags and walk.has_room(flags):
            dtype = operation.pointer[1]  # type: ignore[index]
            lanes, values = [record.word("address") // dtype.itemsize], [record.scalar(dtype)]
            walk.add(
                Step(operation.name, *operation.line, self.block.index, "element", lanes, values, "UB", doubt=doubt),
                flags,
            )

    def _wanted_of_store(self, walk: Walk, record: Record) -> tuple[Reach, Array] | None:
        operation, ub = record.operation, self.block.ub
        is_near = not ("index" in operation.sources or {"data_block_stride", AR_WORD} & operation.words.keys())
        if is_near and not walk.wanted.touches(start := ub + address_of(record), start + REACH):
            return None
        if (reach := reach_of(record)) is None:
            return None
        # An inactive lane has a place only in its own buffer, and a scatter's has none.
        counts = reach.active | (("index" not in operation.sources) & (reach.addresses < record.word("end")))
        flags = walk.wanted.get(ub + reach.addresses) * counts
        walk.wanted.take(ub + reach.addresses[reach.active])
        return (reach, flags) if flags.any() else None

    def _follow_instruction(self, walk: Walk, record: Record) -> None:
        operation, reach = record.operation, None
        wanted = {name: flags for name, each in operation.results.items() if (flags := _take(walk, each)) is not None}
        if operation.pointer is not None and operation.pointer[2] and (store := self._wanted_of_store(walk, record)):
            reach, wanted[UB] = store
        if not wanted:
            return
        reach = reach or reach_of(record)
        flow = flow_of(record, reach, wanted)
        for name, flags in flow.needs.items():
            if name != UB:
                _want(walk, operation.sources.get(name) or operation.results[name], flags)
            elif reach is not None:
                walk.wanted.add(self.block.ub + reach.addresses, flags)
        name = max(wanted, key=lambda name: bool((wanted[name] & DATA).any()))
        if operation.has_scalar:
            walk.want_scalars(self.block, either(wanted[name] * ~flow.off.get(name, np.False_)))
        if walk.has_room(reasons := int(either(wanted[name]))):
            walk.add(self._step(record, reach, flow, name, wanted[name]), reasons)

    def _step(self, record: Record, reach: Reach | None, flow: Flow, name: str, flags: Array) -> Step:
        operation = record.operation
        off = flags * flow.off.get(name, np.False_)
        if is_result := name != UB:
            register = operation.results[name]
        else:
            # A store is told by the lanes of its register.
            assert reach is not None
            name, register = data_of(operation)
            if (places := reach.bytes) is None:
                name = max(
                    flow.needs, key=lambda each: (each != "mask" or register.dtype is None) * flow.needs[each].any()
                )
                name = name if flow.needs[name].any() and name != "mask" else data_of(operation)[0]
                places = np.arange(flags.size) * register.size // flags.size
                flags = off
            flags, off, by_address = np.zeros(register.size, U8), np.zeros(register.size, U8), (flags, off)
            for target, given in zip((flags, off), by_address, strict=True):
                merge(target, places, given)
            flags |= flow.needs[name]
        values = _typed(operation, register, record.lanes(name, is_result))
        flags, off = (either(each.reshape(values.size, -1)) for each in (flags, off))
        lanes = leading(flags)
        return Step(
            operation.name, *operation.line, self.block.index, "lane", lanes, values[lanes],
            off=lanes[off[lanes] != 0], effect=flow.effect, register=values, active=_mask_of(record),
        )  # fmt: skip

    def touched(self, writes: bool, low: int, high: int) -> Iterator[Array]:
        if low >= self.block.ub + self.block.ub_size or high <= self.block.ub:
            return
        for record in self._records():
            operation = record.operation
            if operation.pointer is None or operation.pointer[2] != writes:
                continue
            if operation.form is None:
                yield self._scalar_bytes(record)
            elif (reach := reach_of(record)) is not None:
                yield self.block.ub + reach.addresses[reach.active]

    def entries(self, core: int | None, line: int | None) -> Iterator[Entry]:
        #: By number: the latest record that wrote each register, and under which name.
        latest: dict[int, tuple[Record, str] | None] = {}
        for record in self._records() if core in (None, self.block.index) else ():
            operation = record.operation
            if operation.name in (CARRY, DECLARE):
                source = operation.sources.get(RESULT)
                latest[operation.results[RESULT].number] = source and latest.get(source.number)
                continue
            if is_chosen(self.block, operation.line.lineno, core, line):
                registers = _registers(record, latest)
                yield Entry(operation.name, *operation.line, self.block.index, registers, _mask_of(record))
            latest.update({each.number: (record, name) for name, each in operation.results.items()})


def _registers(record: Record, latest: dict[int, tuple[Record, str] | None]) -> dict[str, Array]:
    """A source is left out if it was last written as another type, or by no instruction."""
    operation = record.operation
    found = {name: _typed(operation, each, record.lanes(name, True)) for name, each in operation.results.items()}
    for name, register in operation.sources.items():
        writer = latest.get(register.number)
        if name in found or (name == "mask" and gate_of(record) is not None):
            continue
        if record.has(name, False):
            found[name] = _typed(operation, register, record.lanes(name))
        elif writer is not None and writer[0].operation.results[writer[1]][1:] == register[1:]:
            found[name] = _typed(operation, register, writer[0].lanes(writer[1], True))
    return found
