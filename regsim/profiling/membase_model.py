"""What a MemBase call costs the vector pipe."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from regsim import highlevel, membase
from regsim.arch import BLOCK, VECTOR_REG_WIDTH, Chip
from regsim.formats import DType
from regsim.isa import Dependence
from regsim.isa.describing import forms_of, mnemonics_of
from regsim.membase.addressing import Track
from regsim.membase.loops import remembered
from regsim.profiling import costs
from regsim.profiling.banks import Walk, beats_2201, beats_3510
from regsim.profiling.costs import register_cost
from regsim.profiling.work import Operand, Work

_WHOLE_REDUCTIONS = ("ReduceSum", "ReduceMax", "ReduceMin")


class Repeats(NamedTuple):
    """The operands of a call that runs over repeats. The first `outputs` are its destinations."""

    tracks: Sequence[Track]
    addresses: Sequence[int]
    outputs: int


class Pass(NamedTuple):
    """On arch 3510 a call is a loop of register instructions, and fused calls share one. This is one pass of it."""

    repeats: int
    #: The addresses that it loads and stores, and the cycles for which it holds each of the two ports that compute.
    loaded: frozenset[int] = frozenset()
    stored: frozenset[int] = frozenset()
    computing: float = 0.5

    @property
    def cycles(self) -> int:
        return math.ceil(self.repeats * max(len(self.loaded), len(self.stored), self.computing))


@cache
def _described(name: str) -> tuple[str, str, bool]:
    """What a profile shows, the instruction whose cost it has, and whether it works lane by lane.

    A copy, or a call of many steps, costs a move.
    """
    function = getattr(highlevel, name, None) or getattr(membase, name, None)
    if mnemonics := mnemonics_of(function):
        is_lanewise = forms_of(function)[0].dependence is Dependence.LANEWISE
        return mnemonics[0], costs.REGISTER_FORMS.get(mnemonics[0], mnemonics[0]), is_lanewise
    return "MOV_UB_TO_UB" if name == "DataCopy" else name, "VMOV", False


def _walks(given: Repeats) -> tuple[Walk, tuple[Walk, ...]]:
    """An operand of less than a register for each repeat, such as a row of bits, is left out of the conflicts."""
    walks = [
        Walk(
            address // BLOCK,
            track.block_stride // BLOCK * (len(track.mask) >= VECTOR_REG_WIDTH),
            track.repeat_stride // BLOCK,
        )
        for track, address in zip(given.tracks, given.addresses, strict=True)
    ]
    return walks[0], tuple(each for each in walks[given.outputs :] if each.block_stride or each.repeat_stride)


def _on_2201(mnemonic: str, dtype: DType, repeats: int, given: Repeats | None) -> Work:
    each = costs.repeat_cycles_2201(mnemonic, dtype)
    beats = beats_2201(*_walks(given), given.tracks[0].repeats) if given and given.outputs else 1
    return Work(mnemonic, repeats * each, lag=costs.VECTOR_START, conflicts=round(repeats * max(beats - each, 0)))


@remembered
def vector_work(
    name: str, operands: Sequence[Operand], given: Repeats | None, chip: Chip, earlier: Pass | None
) -> tuple[Work, Pass | None]:
    """`earlier` is the loop that this call may join. Also returns the loop that the next call may join."""
    (mnemonic, costed_as, is_lanewise), reads = _described(name), [each for each in operands if not each.writes]
    read, written = (sum(each.blocks for each in operands if each.writes is side) for side in (False, True))
    if given is None or not given.outputs:
        sources, target = frozenset(each.address for each in reads[:1]), operands[-1].address
        repeats = -(-max(written, read) // VECTOR_REG_WIDTH)
    else:
        sources, target = frozenset(given.addresses[given.outputs :]), given.addresses[0]
        widest = max(written, read // max(len(given.tracks) - given.outputs, 1))
        is_in_a_row = all(track.size for track in given.tracks)
        repeats = -(-widest // VECTOR_REG_WIDTH) if is_in_a_row else given.tracks[0].repeats
        is_lanewise &= is_in_a_row
    dtype = (reads or operands)[0].dtype
    if not chip.has_regbase:
        return _on_2201(mnemonic, dtype, repeats, given), None
    cost, may_join = register_cost(costed_as, dtype), is_lanewise and given is not None
    before = earlier if may_join and earlier and earlier.repeats == repeats else Pass(repeats)
    computing = before.computing + (cost.interval if cost.single_issue else cost.interval / 2)
    loop = Pass(repeats, before.loaded | (sources - before.stored), before.stored | {target}, computing)
    if before is earlier:
        return Work(mnemonic, loop.cycles - before.cycles, setup=cost.latency - costs.FORWARDING), loop
    setup = sum(register_cost(step, dtype).latency for step in ("VLD", "VST")) + cost.latency - 2 * costs.FORWARDING
    setup += costs.FUNCTION_GAP + costs.LOOP_START + costs.SECOND_STAGE * (name in _WHOLE_REDUCTIONS)
    tracks = enumerate(given.tracks) if given else ()
    beats = max((beats_3510(track.block_stride // BLOCK, k < given.outputs) for k, track in tracks if given), default=1)
    conflicts = max(repeats * beats - loop.cycles, 0)
    return Work(mnemonic, loop.cycles, costs.FUNCTION_START, 0, setup, conflicts), loop if may_join else None
