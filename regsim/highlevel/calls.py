"""What the high-level calls share: their scratch, and the order of their steps."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from regsim.arch import BLOCK, PIPE_V, round_up
from regsim.buffers.tensors import LocalTensor
from regsim.errors import KernelError, bad_operand
from regsim.formats import U8, DType
from regsim.isa import Form
from regsim.machine import access
from regsim.machine.core import Core
from regsim.machine.memories import Buffer
from regsim.membase import masks, overlap
from regsim.membase.operands import require_in_ub, running_core
from regsim.membase.planes import planes

TMP = "shared_tmp_buffer"
_MASK_WORDS = masks.MODE, masks.LOW, masks.HIGH
_NORMAL_MASK = 0, -1, -1


def by_name(body: Callable[[Core, Form, dict[str, Any]], None]) -> Callable[[Form], Callable[..., None]]:
    """A `runs` for forms that differ in the operands they have: the body gets those given, by their names."""

    def runs(form: Form) -> Callable[..., None]:
        names = [operand.name for operand in form.operands]
        return lambda *values: body(running_core(), form, dict(zip(names, values, strict=True)))

    return runs


class Steps:
    """Runs the instructions of one call, each ordered after the one before. Use it as a context manager.

    Temporaries lie in the 8 KB of UB that the chips reserve, so a call takes none of the kernel's own memory.
    """

    def __init__(self, core: Core) -> None:
        self._core, self._free = core, core.chip.usable_ub
        self._needs_barriers = not (core.chip.orders_vector_pipe or core.auto_sync)
        self._scratch = Buffer(core.ub, self._free, core.ub.size, f"the scratch of {core.site.name}", core.site)
        self._claimed: list[tuple[str, int, int]] = []
        self._sources: list[slice] = []

    def claim(self, role: str, tensor: LocalTensor, count: int, writes: bool, align: int = BLOCK) -> None:
        """Checks an operand's whole extent under the call's own name, before any step runs."""
        core, size = self._core, count * tensor.dtype.itemsize
        if size:
            access.check_alignment(core.site.name, tensor.buffer, tensor.address, align)
            access.check_bounds(core.site.name, tensor.buffer, tensor.address, tensor.address + size, writes)
        if size and self._needs_barriers and not writes:
            # The barrier before the first step must not make up for one that the kernel lacks.
            core.access(PIPE_V, tensor, size, False)
        self._claimed.append((role, tensor.address, size))
        if not writes:
            self._sources.append(slice(tensor.address, tensor.address + size))

    def can_be_merged(self) -> bool:
        """Whether nothing could tell one loop from the steps: no observer, no barrier and no undefined source."""
        core = self._core
        if core.observer is not None or self._needs_barriers:
            return False
        return not (core.checks and any(core.ub.undef[each].max(initial=0) for each in self._sources))

    def require_apart(self, role: str, *others: str, may_coincide: bool = False) -> None:
        """Refuses a claimed operand that overlaps those named, or with none named any other."""
        extents = {each[0]: each for each in self._claimed}
        chosen = [extent for name, extent in extents.items() if name != role and (name in others or not others)]
        chosen = [each for each in chosen if not (may_coincide and each[1] == extents[role][1])]
        overlap.require_apart(self._core, *extents[role], chosen)

    def spoil(self, tmp: LocalTensor | None, is_used: bool = True) -> None:
        """Where the vendor's code uses its scratch tensor, it writes at least the first block."""
        if tmp is not None:
            require_in_ub(self._core, TMP, tmp, U8)
        if tmp is not None and is_used:
            self._overwrite(tmp, BLOCK)

    def use_scratch(self, tmp: LocalTensor | None, least: int) -> None:
        """The same for a call whose host helper gives `least` bytes as the minimum."""
        if tmp is None or not least:
            return
        require_in_ub(self._core, TMP, tmp, U8)
        if (size := tmp.GetSize()) < least:
            message = f"{self._core.site.name} needs {least} bytes of scratch here, but {TMP} has {size}"
            raise bad_operand(message, "give it the minimum that its host helper returns")
        self._overwrite(tmp, least)

    def _overwrite(self, tmp: LocalTensor, size: int) -> None:
        overlap.require_apart(self._core, TMP, tmp.address, size, self._claimed)
        self.leave_undefined(tmp, size)

    def leave_undefined(self, tensor: LocalTensor, size: int) -> None:
        """The call has kept steps of its work in these bytes."""
        self._core.access(PIPE_V, tensor, size, True)
        planes(self._core, tensor, size)[1].fill(0xFF)

    def scratch(self, dtype: DType, count: int) -> LocalTensor:
        core = self._core
        if core.ub.extent > core.chip.usable_ub and any(
            each.end > self._scratch.start for each in core.ub.buffers.values()
        ):
            raise KernelError("capacity", f"{core.site.name} needs the reserved part of UB, which a tensor has taken")
        start, self._free = self._free, self._free + round_up(count * dtype.itemsize)
        self._core.ub.extent = max(self._core.ub.extent, self._free)
        return LocalTensor.at(self._scratch, start, dtype)

    def barrier(self) -> None:
        """A `PipeBarrier(PIPE_V)` of the library's own."""
        if self._needs_barriers:
            self._core.wait(PIPE_V, self._core.signal(PIPE_V))

    def __call__(self, instruction: Callable[..., Any], *operands: Any, **options: Any) -> None:
        self.barrier()
        instruction(*operands, **options)

    def __enter__(self) -> Steps:
        # On arch 3510 the vendor's code is made of vector functions, which leave the mask register alone.
        keeps = self._core.chip.has_regbase
        self._mask = tuple(self._core.words[word] for word in _MASK_WORDS) if keeps else _NORMAL_MASK
        self._set_mask(_NORMAL_MASK)
        return self

    def __exit__(self, *_: object) -> None:
        self._set_mask(self._mask)

    def _set_mask(self, values: Sequence[int]) -> None:
        for word, value in zip(_MASK_WORDS, values, strict=True):
            self._core.words[word] = value
