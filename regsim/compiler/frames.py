"""Lets emitted code stop and resume: what lives across a stop is saved in a frame, one for each thread."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from regsim.codegen.emitter import Block, Emitter, Ref

_NAME = re.compile(r"%[vs]\d+")
_DEFINITION = re.compile(r"(%v\d+) = ")
_SLOT_STORE = re.compile(r"store .*, ptr (%s\d+)$")
_LABEL = re.compile(r"label %(b\d+)")


class Stop(NamedTuple):
    """Both blocks are empty but for their last line. `before` leaves for the scheduler, which enters `after`."""

    before: Block
    after: Block


def _live_on_entry(blocks: Sequence[Block], stops: Sequence[Stop]) -> dict[str, set[str]]:
    """The values and slots that each block may read before it writes them, as one thread sees it."""
    live: dict[str, set[str]] = {block.label: set() for block in blocks}
    written: dict[str, set[str]] = {block.label: set() for block in blocks}
    following = {block.label: _LABEL.findall("".join(block.lines[-1:])) for block in blocks}
    following |= {stop.before.label: [stop.after.label] for stop in stops}
    for block in blocks:
        for line in block.lines:
            target = _DEFINITION.match(line) or _SLOT_STORE.match(line)
            name = target and target[1]
            live[block.label] |= set(_NAME.findall(line)) - written[block.label] - {name}
            if name:
                written[block.label].add(name)
    grown = True
    while grown:
        grown = False
        for label in reversed(live):
            needed = set().union(*(live.get(each, ()) for each in following[label])) - written[label]
            grown |= not needed <= live[label]
            live[label] |= needed
    return live


def _demote(out: Emitter, blocks: Sequence[Block], names: set[str]) -> dict[str, Ref]:
    """Moves values into slots, since a resumed thread has not passed their definitions."""
    slots = {name: out.slot(out.types[name]) for name in sorted(names)}

    def reloaded(match: re.Match[str]) -> str:
        return out.load(out.types[match[0]], slots[match[0]]).name if match[0] in slots else match[0]

    for out.block in blocks:
        lines, out.block.lines = out.block.lines, []
        for line in lines:
            defined = _DEFINITION.match(line)
            head = defined[0] if defined else ""
            out.line(head + _NAME.sub(reloaded, line[len(head) :]))
            if defined and defined[1] in slots:
                out.store(slots[defined[1]], Ref(out.types[defined[1]], defined[1]))
    return slots


def _size(type: str) -> int:
    """In a frame, in whole words."""
    lanes, _, element = type.strip("<>").rpartition(" x ")
    bits = {"float": 32, "double": 64, "ptr": 64}.get(element) or int(element[1:])
    return -(-bits * int(lanes or 1) // 64) * 8


def save_across(out: Emitter, blocks: Sequence[Block], stops: Sequence[Stop], frame: Ref, fleeting: set[str]) -> int:
    """`blocks` are those of a thread's code, and the slot `frame` holds its frame's address. Returns the size.

    The slots in `fleeting` need no saving, though they may seem to.
    """
    live = _live_on_entry(blocks, stops)
    # Whatever is live where a thread starts has been computed before any thread.
    outer = {name for name in live[blocks[0].label] if name.startswith("%v")}
    kept = [sorted(name for name in live[stop.after.label] - outer - fleeting if name in out.types) for stop in stops]
    slots = _demote(out, blocks, {name for names in kept for name in names if name.startswith("%v")})
    largest = 0
    for stop, names in zip(stops, kept, strict=True):
        for out.block in stop:
            last, base, offset = out.block.lines.pop(), out.load("ptr", frame), 0
            for name in names:
                type, slot = out.types[name], slots.get(name, Ref("ptr", name))
                field = out.value("ptr", f"getelementptr i8, {base}, i64 {offset}")
                if out.block is stop.before:
                    out.line(f"store {out.load(type, slot)}, {field}, align 8")
                else:
                    out.store(slot, out.value(type, f"load {type}, {field}, align 8"))
                offset += _size(type)
            out.line(last)
            largest = max(largest, offset)
    return largest
