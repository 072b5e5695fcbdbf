"""What a core's local memories hold, as text and as a picture."""

from __future__ import annotations

import os

from regsim import pictures
from regsim.machine.core import Core
from regsim.machine.memories import Buffer


def _region(buffer: Buffer) -> pictures.Region:
    line = buffer.made and buffer.made.line
    source = f"{os.path.basename(line.filename)}:{line.lineno}" if line else ""
    return pictures.Region(buffer.name, buffer.start, buffer.end, source)


class MemoryMap:
    """The buffers that a core has now."""

    def __init__(self, core: Core) -> None:
        self._memories = [
            (hardware.name, core.chip.usable(hardware), [_region(buffer) for _, buffer in sorted(each.buffers.items())])
            for hardware, each in core.memories.items()
            if each.buffers
        ]

    def text(self, title: str) -> str:
        rows = [title]
        for name, size, regions in self._memories:
            rows.append(f"  {name}, {size} bytes")
            rows += [f"    {each.start:7} + {each.end - each.start:<7} {each.name}, {each.source}" for each in regions]
        return "\n".join(rows)

    def html(self, title: str) -> str:
        return pictures.figure(title, *(pictures.memory_map(*each) for each in self._memories))
