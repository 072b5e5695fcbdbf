"""What the machine does about an unordered pair of accesses to a local memory: automatic flags, then the verdict."""

from __future__ import annotations

from contextvars import copy_context
from functools import partial
from typing import TYPE_CHECKING

from regsim.arch import PIPE_MTE1
from regsim.checker.local import hazards, neighbour_writes
from regsim.checker.local.hazards import UnorderedPair
from regsim.errors import KernelError
from regsim.machine import auto_sync, early_waits
from regsim.state import records as r

if TYPE_CHECKING:
    from regsim.machine.core import Core


def resolve(core: Core, pair: UnorderedPair) -> None:
    memory = next((each for each in core.memories.values() if each.base == pair.base), None)
    if memory is None:
        message = f"{core.site.name} is given a tensor that belongs to another core"
        raise KernelError("buffer-misuse", message, fix="pass data between cores through GM")
    if neighbour_writes.judged(core, memory, pair.block, pair.old, pair.new, pair.reads):
        return
    earlier, later = pair.pipes
    early_waits.require_free(core, later)
    if pair.old > core.words[r.FUNCTION_START // r.WORD]:
        hazards.judge_in_function(core, memory, pair)
    elif auto_sync.insert_flag(core, earlier, later, bool((pair.old | pair.new) & r.RAW)):
        return
    elif earlier is later is PIPE_MTE1:
        pass  # The vendor's examples rely on loads into L0 landing in order.
    elif auto_sync.is_finished_read(core, earlier, pair.old_reads):
        pass
    elif compare_stores := hazards.judge_between_pipes(core, memory, pair):
        # The options are those of this instruction, although the check runs when the next one begins.
        core.unsettled.append(partial(copy_context().run, compare_stores))
    hazards.excuse(core, pair)
