"""Where a stopped thread's variables are kept: in columns, most of which are arrays over the threads."""

from __future__ import annotations

import re
from collections import defaultdict
from itertools import count
from typing import NamedTuple

from regsim.arch import round_up
from regsim.codegen.emitter import Block, Emitter, Ref
from regsim.compiler.simt.code import NAME, ThreadCode, target_of
from regsim.compiler.simt.uniformity import uniform_at_barriers
from regsim.state.threads import COLUMN


class Column(NamedTuple):
    offset: int
    #: The bytes of one item.
    size: int
    #: Whether the value is the same in all threads. Then there are two items, for even and for odd barriers.
    is_uniform: bool


#: The column of each slot that is live at a stop.
Frame = dict[str, Column]


class FrameLayout(NamedTuple):
    #: By the number of the stop.
    frames: dict[int, Frame]
    #: The bytes of all columns.
    size: int


def _live_at_stops(code: ThreadCode, names: set[str]) -> dict[int, set[str]]:
    """Those of the names that a thread may read after each stop before it writes them."""
    live: dict[Block, set[str]] = {block: set() for block in code.blocks}
    written: dict[Block, set[str | None]] = {block: set() for block in code.blocks}
    for block in code.blocks:
        for line in block.lines:
            target = target_of(line)
            live[block] |= names.intersection(NAME.findall(line)) - written[block] - {target}
            written[block].add(target)
    preceding = code.preceding | {stop.after: [stop.before] for stop in code.stops.values() if stop.before in live}
    waiting = list(code.blocks)
    while waiting:
        block = waiting.pop()
        for earlier in preceding[block]:
            if more := live[block] - written[earlier] - live[earlier]:
                live[earlier] |= more
                waiting.append(earlier)
    return {number: live[stop.after] for number, stop in code.stops.items()}


def _move_to_slots(out: Emitter, code: ThreadCode, values: set[str]) -> dict[str, str]:
    """A resumed thread has not passed the definitions of these values. Returns their slots."""
    slots = {name: out.slot(out.types[name]) for name in sorted(values, key=_age)}

    def reloaded(match: re.Match[str]) -> str:
        if match[0] not in slots:
            return match[0]
        code.private.add(name := out.load(out.types[match[0]], slots[match[0]]).name)
        return name

    for out.block in code.blocks if slots else ():
        lines, out.block.lines = out.block.lines, []
        for line in lines:
            target = target_of(line)
            head = target if target and line.startswith(target) else ""
            out.line(head + NAME.sub(reloaded, line[len(head) :]))
            if head in slots:
                out.store(slots[head], Ref(out.types[head], head))
    code.private.update(slot.name for slot in slots.values())
    return {name: slot.name for name, slot in slots.items()}


def _age(name: str) -> int:
    return int(name[2:])


def _size(type: str) -> int:
    lanes, _, element = type.strip("<>").rpartition(" x ")
    bits = {"float": 32, "double": 64, "ptr": 64}.get(element) or int(element[1:])
    return -(-bits * int(lanes or 1) // 8)


def lay_out(out: Emitter, code: ThreadCode, join_slots: set[str]) -> FrameLayout:
    """Slots that are never live together share a column.

    The slots of a join are read as soon as they are written, so they outlive no stop, though they may seem to.
    """
    live = _live_at_stops(code, code.private - join_slots) if code.stops else {}
    slot_of = _move_to_slots(out, code, {name for names in live.values() for name in names if name.startswith("%v")})
    uniform = uniform_at_barriers(code)
    stops_of: dict[tuple[str, bool], list[int]] = defaultdict(list)
    for number, names in live.items():
        for slot in sorted((slot_of.get(name, name) for name in names), key=_age):
            stops_of[slot, code.stops[number].is_barrier and slot in uniform].append(number)
    frames: dict[int, Frame] = {number: {} for number in code.entries}
    columns: dict[tuple[int, bool, int], Column] = {}
    end = 0
    for (slot, is_uniform), numbers in stops_of.items():
        size, taken = _size(out.types[slot]), {column for number in numbers for column in frames[number].values()}
        key = next(key for k in count() if columns.get(key := (size, is_uniform, k)) not in taken)
        if key not in columns:
            columns[key], end = Column(end, size, is_uniform), end + round_up(size * (2 if is_uniform else COLUMN), 8)
        for number in numbers:
            frames[number][slot] = columns[key]
    return FrameLayout(frames, end)
