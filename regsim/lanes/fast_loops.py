"""Gives each innermost loop a second, fast copy, for the passes in which nothing unusual happens.

The copy takes the quick side of every `shortcut` and the likely side of every branch. Where an assumption fails, it
jumps to the same place in the general code, which finishes that pass. So no unusual path joins the copy again, and
LLVM folds what a quick side gives, such as a full mask or no undefined bits, through the rest of the pass.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from regsim.codegen.emitter import EMITTER, Block, Emitter, Ref, emitter
from regsim.lanes.control import Variable, as_flag, run_if
from regsim.lanes.memory import Word
from regsim.lanes.vector import Vec

#: A loop that ends beyond so many blocks of its function is not copied, which bounds the time to compile.
_MOST_BLOCKS = 2000
_IN_THE_COPY = Ref("i1", "false")
_VALUE, _LABEL = re.compile(r"%v[\w.]+"), re.compile(r"(?<=label %)\w+")

#: Goes on if the condition holds, and otherwise leaves for the general code.
Assume = Callable[[Vec | bool], None]
Results = Sequence[Word] | None


class _Loop(NamedTuple):
    head: Block
    #: What the copy takes for granted when a pass begins: undefined bits that are zeros, and masks that are full.
    shadows: list[Vec]
    masks: list[Vec]


class FastLoops:
    """The loops of one function. Until `finish`, and on the python engine, only the general code can run."""

    def __init__(self) -> None:
        self._first = None if (out := EMITTER.get()) is None else out.block
        self._has_loops = False
        self._open: list[Block] = []
        self._outer: set[Block] = set()
        self._innermost: list[_Loop] = []
        self._prefixes: set[Ref] = set()

    def expect_full(self, mask: Vec) -> None:
        """For the first n lanes. A loop that finds this mask made already has its copy for the case of all lanes."""
        if not mask.is_constant:
            self._prefixes.add(mask.raw)

    @contextmanager
    def tracing(self, head: Block, values: Sequence[Vec]) -> Iterator[None]:
        """Around the tracing of a pass. `values` are the vectors that it starts with."""
        shadows = {bits.raw: bits for each in values if (bits := each.undef) is not None and not bits.is_constant}
        masks = [each for each in values if not each.is_constant and each.raw in self._prefixes]
        self._outer.update(self._open)
        self._open.append(head)
        self._has_loops = True
        try:
            yield
            if self._may_be_copied():
                self._innermost.append(_Loop(head, list(shadows.values()), masks))
        finally:
            self._open.pop()

    @property
    def is_inside(self) -> bool:
        return bool(self._open)

    def _may_be_copied(self) -> bool:
        return bool(self._open) and self._open[-1] not in self._outer and emitter().checkpoint().blocks < _MOST_BLOCKS

    def shortcut(self, quick: Callable[[Assume], Results], general: Callable[[], Results]) -> Sequence[Word]:
        """Two ways to the same effects and the same bare bits. `quick` has its effects after its last assumption."""
        if not self._may_be_copied():
            return general() or ()
        out = emitter()
        (out.block, otherwise), following = out.fork(_IN_THE_COPY), out.new_block()

        def assume(condition: Vec | bool) -> None:
            if not (flag := as_flag(condition)).is_all(True):
                holds, fails = out.fork(flag.ref, likely=True)
                out.block = fails
                out.jump(otherwise)
                out.block = holds

        results = [Variable(each) for each in quick(assume) or ()]
        out.jump(following)
        out.block = otherwise
        for result, value in zip(results, general() or (), strict=True):
            result.set(value)
        out.jump(following)
        out.block = following
        return [result.get() for result in results]

    def finish(self) -> bool:
        """Makes the copies, once the whole function is traced. Tells whether there are any."""
        out, first = emitter(), self._first
        if first is None or not self._has_loops:
            return False
        blocks = set(out.blocks_from(first))
        # The tracer takes back all traces of a loop but the last.
        loops = [(each, _body(out, each.head)) for each in self._innermost if each.head in blocks]
        copies: dict[Block, Block] = {}
        for each, body in loops:
            if each.head.label in body:
                copies |= _copy(out, each, body)
        _drop_unreachable(out.blocks_from(first))
        if copies:
            _share_values(out, out.blocks_from(first), copies)
        return bool(copies)


def mostly(condition: Vec, then: Callable[[], object], otherwise: Callable[[], object]) -> None:
    """A branch whose first side gets the straight path and the registers, but whose second stays in the copy too."""
    block = emitter().block
    run_if(condition, then, otherwise)
    block.lines[-1] += ', !prof !{!"branch_weights", i32 50, i32 1}'


def _targets(block: Block) -> list[str]:
    return _LABEL.findall(block.lines[-1]) if block.lines else []


def _reached(starts: Iterable[str], following: Callable[[str], Iterable[str]]) -> list[str]:
    found = dict.fromkeys(starts)
    waiting = list(found)
    for label in waiting:
        waiting += (new := [each for each in dict.fromkeys(following(label)) if each not in found])
        found.update(dict.fromkeys(new))
    return waiting


def _body(out: Emitter, head: Block) -> dict[str, Block]:
    """The blocks from which a pass can go round again, by their labels."""
    blocks, sources = {each.label: each for each in out.blocks_from(head)}, defaultdict(list)
    for block in blocks.values():
        for target in _targets(block):
            sources[target].append(block.label)
    return {label: blocks[label] for label in _reached(sources[head.label], sources.__getitem__)}


def _is_shortcut(block: Block) -> bool:
    return bool(block.lines) and block.lines[-1].startswith(f"br {_IN_THE_COPY},")


def _usual_targets(block: Block) -> list[str]:
    targets, branch = _targets(block), block.lines[-1]
    if _is_shortcut(block) or branch.endswith("!prof !1"):
        return targets[:1]
    return targets[1:] if branch.endswith("!prof !0") else targets


def _defined(line: str) -> str | None:
    return line.partition(" ")[0] if line.startswith("%v") else None


def _renamed(lines: list[str], pattern: re.Pattern[str], names: dict[str, str]) -> list[str]:
    return pattern.sub(lambda name: names.get(name[0], name[0]), "\n".join(lines)).split("\n")


def _copy(out: Emitter, loop: _Loop, body: dict[str, Block]) -> dict[Block, Block]:
    """Makes the fast copy, and sends each pass there that starts as usual. Gives each block's copy."""
    head = loop.head
    labels = _reached([head.label], lambda label: [each for each in _usual_targets(body[label]) if each in body])
    copies, again, general = {label: out.new_block() for label in labels}, out.new_block(), out.new_block()
    lines = [line for label in labels for line in body[label].lines]
    used = {name for line in lines for name in _VALUE.findall(line, 1)}
    shadows, masks = ([each for each in group if each.raw.name in used] for group in (loop.shadows, loop.masks))
    names = {each.raw.name: "zeroinitializer" for each in shadows}
    names |= {each.raw.name: "splat (i1 true)" for each in masks}
    names |= {name: f"{name}.fast" for name in map(_defined, lines) if name}
    for label, copy in copies.items():
        block = body[label]
        copy.lines = _renamed(block.lines, _VALUE, names)
        usual = {to: (again if to == head.label else copies[to]).label for to in _usual_targets(block) if to in body}
        branch = f"br label %{_targets(block)[0]}" if _is_shortcut(block) else copy.lines[-1]
        copy.lines[-1:] = _renamed([branch], _LABEL, usual)

    # The head loads what the loop carries. On the copy's own way round, LLVM mostly knows the shadows to be zeros.
    loads = {_defined(line): line.partition(" = ")[2] for line in head.lines}
    zeros = {f"{each.raw.name}.fast": f"freeze {each.raw.type} zeroinitializer" for each in shadows}
    first = copies[head.label]
    first.lines = [f"{name} = {zeros[name]}" if (name := _defined(line)) in zeros else line for line in first.lines]
    general.lines, head.lines = head.lines, []
    for out.block in (head, again):
        is_usual = as_flag(True)
        for mask in masks if out.block is head else ():
            is_usual &= mask.all()
        for shadow in shadows:
            if load := loads.get(shadow.raw.name):
                is_usual &= ~Vec(out.value(shadow.raw.type, load), shadow.dtype, shadow.lanes).any()
            elif out.block is head:
                is_usual &= ~shadow.any()
        if is_usual.is_constant:
            out.jump(first)
        else:
            yes, no = out.fork(is_usual.ref, likely=True)
            yes.lines, no.lines = ([f"br label %{each.label}"] for each in (first, general))
    return {general if label == head.label else body[label]: copy for label, copy in copies.items()}


def _drop_unreachable(blocks: list[Block]) -> None:
    """Outside the copies, every shortcut takes its general side."""
    for block in filter(_is_shortcut, blocks):
        block.lines[-1] = f"br label %{_targets(block)[1]}"
    targets = {block.label: _targets(block) for block in blocks}
    reached = set(_reached([blocks[0].label], lambda label: targets.get(label, ())))
    for block in blocks:
        if block.label not in reached:
            block.lines = []


def _share_values(out: Emitter, blocks: Collection[Block], copies: dict[Block, Block]) -> None:
    """A value that both versions make reaches the general code through a stack slot."""
    twice = {name for block in copies for name in map(_defined, block.lines) if name}
    twice.update(name.removesuffix(".fast") for block in copies.values() for name in map(_defined, block.lines) if name)
    slots: dict[str, Ref] = {}
    for block in blocks:
        text, own = "\n".join(block.lines), set(map(_defined, block.lines))
        if wanted := [name for name in dict.fromkeys(_VALUE.findall(text)) if name in twice and name not in own]:
            out.block, block.lines, loaded = block, [], {}
            for name in wanted:
                slots[name] = slots.get(name) or out.slot(out.types[name])
                loaded[name] = out.load(out.types[name], slots[name]).name
            block.lines += _renamed([text], _VALUE, loaded)
    for block in (*copies, *copies.values()):
        made = [(name, name.removesuffix(".fast")) for name in map(_defined, block.lines) if name]
        block.lines[-1:-1] = [f"store {out.types[key]} {name}, {slots[key]}" for name, key in made if key in slots]
