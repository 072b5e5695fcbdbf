"""Destinations in another core of the block: the cube core's L1, or a vector core's UB."""

from typing import Any, TypeVar

import numpy as np

from regsim.arch import Hardware, TPosition, pipe_t
from regsim.checker.local import neighbour_writes
from regsim.errors import bad_operand
from regsim.machine.core import Core
from regsim.machine.memories import Buffer
from regsim.machine.pointer import View

Operand = TypeVar("Operand", bound=View)


class _Window:
    """Stands for a neighbour's memory. Once that core has ended, the writer's own memory takes the bytes."""

    def __init__(self, core: Core, owner: Core | None, hardware: Hardware) -> None:
        self._owner, self._memory = owner, (owner or core).memory(hardware)
        self._memory.extent = self._memory.size

    def __getattr__(self, name: str) -> Any:
        return getattr(self._memory, name)

    def track(
        self, core: Core, pipe: pipe_t, start: int, size: int, rows: int, pitch: int, writes: bool, raw: int
    ) -> None:
        if self._owner is not None:
            neighbour_writes.track(core, pipe, self._owner, self._memory, start + pitch * np.arange(rows), size)


def in_neighbour(core: Core, dst: Operand, sub_block: int = 0) -> Operand:
    """`dst` as a write of a mix launch reaches it: in the cube core, or from there in vector core `sub_block`."""
    launch, role, own = core.launch, core.role, dst.buffer
    number = role.number + 1 + sub_block if role.kind == "cube" else role.number - 1 - role.sub_index
    launch.wait_until(core, lambda: number in launch.reached, lambda: "the start of its block's vector cores")
    window = _Window(core, launch.running.get(number), own.hardware)
    buffer = Buffer(window, own.start, own.end, own.name, own.made, own.position)
    buffer.forbids, buffer.freed = own.forbids, own.freed
    return dst.at(buffer, dst.address, dst.dtype)


def destination(core: Core, dst: Operand, src: View) -> Operand:
    """Where a copy lands. A TSCM tensor stays with its core, on which the Matmul object that reads it runs."""
    if dst.buffer.hardware is not Hardware.L1 or src.buffer.hardware is not Hardware.UB:
        return dst
    if dst.buffer.position is TPosition.TSCM:
        return dst
    if core.chip.arch == 2201:
        message = f"on arch 2201 {core.site.name} goes from UB to L1 only for a Matmul object, through GM"
        raise bad_operand(message, "take dst from a TSCM queue, or copy to GM and from there on the cube core")
    return in_neighbour(core, dst) if core.launch.kind == "mix" else dst
