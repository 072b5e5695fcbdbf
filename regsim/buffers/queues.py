"""Queues, which pass buffers from one pipe to another and back."""

from __future__ import annotations

from functools import cache
from typing import Annotated, Any, overload

from regsim.arch import EVERY_ARCH, MEMORY_OF, PIPE_MTE2, PIPE_MTE3, PIPE_V, Hardware, TPosition, pipe_t
from regsim.buffers import shortcuts
from regsim.buffers.handles import TakesHandles
from regsim.buffers.rings import Path, Ring
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import element_type
from regsim.isa import ANYWHERE, KERNEL, QUERY, ElementType, InOut, Out, Within, form, instruction, with_shortcut
from regsim.machine.core import Core
from regsim.machine.memories import Buffer
from regsim.machine.unit import current_core
from regsim.state import handles
from regsim.state.running import running_core
from regsim.sync.events import PIPES_OF, HardEvent

__all__ = ["TQue", "TQueBind", "TSCM"]

Depth = Annotated[int, Within(0, 255)]
_P, _H, _E = TPosition, Hardware, HardEvent
#: A TQue is the TQueBind of the path on which its position lies. VECCALC lies on none, and gets UB to UB.
_PATH_OF = {
    _P.VECIN: (_P.GM, _P.VECIN),
    _P.VECOUT: (_P.VECOUT, _P.GM),
    _P.VECCALC: (_P.VECCALC, _P.VECCALC),
    _P.A1: (_P.GM, _P.A1),
    _P.B1: (_P.GM, _P.B1),
    _P.C1: (_P.GM, _P.C1),
    _P.A2: (_P.A1, _P.A2),
    _P.B2: (_P.B1, _P.B2),
    _P.C2: (_P.C1, _P.C2),
    _P.CO1: (_P.CO1, _P.CO2),
    _P.C2PIPE2GM: (_P.B1, _P.C2PIPE2GM),
}
#: The event of EnQue and DeQue between two memories, and that of FreeTensor and AllocTensor.
_EVENTS_OF = {
    (_H.GM, _H.UB): (_E.MTE2_V, _E.V_MTE2),
    (_H.UB, _H.GM): (_E.V_MTE3, _E.MTE3_V),
    (_H.UB, _H.UB): (_E.MTE2_MTE3, _E.MTE3_MTE2),
    (_H.GM, _H.L1): (_E.MTE2_MTE1, _E.MTE1_MTE2),
    (_H.GM, _H.L0A): (_E.MTE2_M, _E.M_MTE2),
    (_H.GM, _H.L0B): (_E.MTE2_M, _E.M_MTE2),
    (_H.UB, _H.L1): (_E.MTE3_MTE1, _E.MTE1_MTE3),
    (_H.L1, _H.UB): (_E.MTE1_V, _E.V_MTE1),
    (_H.L1, _H.L0A): (_E.MTE1_M, _E.M_MTE1),
    (_H.L1, _H.L0B): (_E.MTE1_M, _E.M_MTE1),
    (_H.L1, _H.BIAS): (_E.MTE1_M, _E.M_MTE1),
    (_H.L1, _H.FIXBUF): (_E.MTE1_FIX, _E.FIX_MTE1),
    (_H.L0C, _H.GM): (_E.M_FIX, _E.FIX_M),
    (_H.L0C, _H.UB): (_E.M_FIX, _E.FIX_M),
    (_H.L0C, _H.L1): (_E.M_FIX, _E.FIX_M),
}


def _route(event: HardEvent) -> int:
    source, target = PIPES_OF[event]
    return handles.route(source, target, event.value)


@cache
def _path(src: TPosition, dst: TPosition) -> Path:
    if (MEMORY_OF[src], MEMORY_OF[dst]) not in _EVENTS_OF:
        raise bad_operand(f"a queue needs two positions that data moves between, not {src.name} and {dst.name}")
    position = src if MEMORY_OF[dst] is Hardware.GM else dst
    return Path(position, f"the {position.name} queue", *map(_route, _EVENTS_OF[MEMORY_OF[src], MEMORY_OF[dst]]))


def _pipe_at(position: TPosition, other: TPosition) -> pipe_t:
    """The pipe that a queue with mutexes takes one of two chosen positions to stand for."""
    if position is _P.GM:
        return PIPE_MTE2 if other is _P.VECIN else PIPE_MTE3
    if position is _P.VECCALC or other is _P.GM:
        return PIPE_V
    return PIPE_MTE2 if position is _P.VECIN else PIPE_MTE3


def _chosen_route(core: Core, ring: Ring, src: TPosition | None, dst: TPosition | None) -> int:
    if src is None and dst is None:
        return 0
    name, positions = core.site.name, (_P.GM, _P.VECIN, _P.VECOUT, _P.VECCALC)
    _require_depth(ring.depth, f"{name} between chosen positions")
    if src not in positions or dst not in positions or src is dst is _P.GM:
        raise bad_operand(f"{name} chooses two of GM, VECIN, VECOUT and VECCALC, not {src!r} and {dst!r}")
    route = _path(src, dst).forward
    return (
        handles.route(_pipe_at(src, dst), _pipe_at(dst, src), handles.event_of(route)) if ring.uses_mutexes else route
    )


def _require_depth(depth: int, what: str) -> None:
    if depth == 0:
        raise bad_operand(f"a queue of depth 0 has no {what}")


def _require_form(ring: Ring, name: str, in_place: bool) -> None:
    if in_place and ring.depth:
        raise bad_operand(f"{name} takes a tensor only on a queue of depth 0", f"call {name}(T)")
    if not in_place and not ring.depth:
        fix = f"make the tensor with LocalTensor(T), and call {name}(tensor)"
        raise bad_operand(f"{name} on a queue of depth 0 takes a LocalTensor, not an element type", fix)


def _ring(que: TQueBind, core: Core, name: str) -> Ring:
    ring = que._regsim_ring
    if ring is None:
        raise bad_operand(f"{name} is called on {que._regsim_path.label}, which has no memory", "call InitBuffer first")
    ring.require_memory(core, name)
    return ring


def _record(que: TQueBind, name: str) -> Any:
    """The native record, for a question that only a queue with a depth can answer."""
    _require_depth(que._regsim_depth, name)
    return handles.Queue() if que._regsim_ring is None else _ring(que, current_core(name), name).record


def _whole(buffer: Buffer, dtype: Any) -> LocalTensor:
    return LocalTensor.at(buffer, buffer.start, dtype)


class TQueBind(TakesHandles):
    """A queue on the path from `src` to `dst`. `depth` limits the tensors queued at once.

    `EnQue` and `DeQue` order the producing pipe before the consuming one, and freeing orders them back. They use
    events, but on the vector cores of arch 3510 a mutex for each buffer. `TQueBind(VECIN, VECOUT, n)` joins MTE2 to
    MTE3. With depth 0, `AllocTensor` and `DeQue` take the tensor itself.
    """

    # The prefix leaves every other name to subclasses.
    __slots__ = ("_regsim_ring", "_regsim_path", "_regsim_depth", "__dict__", "__weakref__")
    _regsim_ring: Ring | None

    @instruction(ANYWHERE, templates="src dst depth")
    def __init__(self, src: TPosition, dst: TPosition, depth: Depth) -> None:
        self._regsim_ring, self._regsim_path, self._regsim_depth = None, _path(src, dst), depth

    def __repr__(self) -> str:
        buffers = "no" if self._regsim_ring is None else len(self._regsim_ring.entries)
        return f"<{self._regsim_path.label}, of depth {self._regsim_depth}, with {buffers} buffers>"

    @overload
    @form(templates="dtype")
    def AllocTensor(self, dtype: ElementType) -> LocalTensor:
        core, element = running_core(), element_type(dtype)
        ring = _ring(self, core, "AllocTensor")
        _require_form(ring, "AllocTensor", False)
        return _whole(ring.allocate(core), element)

    @overload
    @form(aliases={"dtype": "tensor", "input": "tensor"})
    def AllocTensor(self, tensor: Out[LocalTensor]) -> LocalTensor:
        core = running_core()
        ring = _ring(self, core, "AllocTensor")
        _require_form(ring, "AllocTensor", True)
        tensor._point_at(_whole(ring.allocate(core), tensor.dtype))
        return tensor

    @with_shortcut(shortcuts.allocate)
    @instruction(KERNEL, templates="T", only_on=EVERY_ARCH)
    def AllocTensor(self, *operands: Any, **options: Any) -> Any:
        """Takes the next free buffer, once its last consumer has finished with it.

        On a queue of depth 0 the argument is a `LocalTensor`, which is pointed at the buffer.
        """

    @with_shortcut(shortcuts.enqueue)
    @instruction(KERNEL, templates="src_user_pos dst_user_pos T", only_on=EVERY_ARCH)
    def EnQue(
        self, tensor: LocalTensor, *, src_user_pos: TPosition | None = None, dst_user_pos: TPosition | None = None
    ) -> bool:
        """Queues a tensor behind the producing pipe's work so far.

        The two positions choose another pair of pipes: GM to VECIN is MTE2 to V, VECOUT to GM is V to MTE3. Two
        positions in UB are MTE2 to MTE3 with events. With mutexes, VECIN is then MTE2, VECCALC V, and VECOUT MTE3.
        """
        core = running_core()
        ring = _ring(self, core, "EnQue")
        return ring.enqueue(core, tensor.buffer, _chosen_route(core, ring, src_user_pos, dst_user_pos))

    @overload
    def DeQue(
        self, dtype: ElementType, *, src_user_pos: TPosition | None = None, dst_user_pos: TPosition | None = None
    ) -> LocalTensor:
        return _dequeue(self, dtype, src_user_pos, dst_user_pos)

    @overload
    def DeQue(self, src_user_pos: TPosition, dst_user_pos: TPosition, dtype: ElementType) -> LocalTensor:
        return _dequeue(self, dtype, src_user_pos, dst_user_pos)

    @overload
    @form(templates="T", aliases={"dtype": "tensor", "input": "tensor"})
    def DeQue(self, tensor: InOut[LocalTensor]) -> LocalTensor:
        core = running_core()
        ring = _ring(self, core, "DeQue")
        _require_form(ring, "DeQue", True)
        ring.dequeue(core, 0, tensor.buffer)
        return tensor

    @with_shortcut(shortcuts.dequeue)
    @instruction(KERNEL, templates="src_user_pos dst_user_pos dtype", only_on=EVERY_ARCH)
    def DeQue(self, *operands: Any, **options: Any) -> Any:
        """Takes the oldest queued tensor, and holds the consuming pipe until it is ready.

        `DeQue(src_user_pos, dst_user_pos, T)` matches an `EnQue` that chose its positions. On a queue of
        depth 0 the argument is the tensor that was queued.
        """

    @with_shortcut(shortcuts.free)
    @instruction(KERNEL, templates="T", only_on=EVERY_ARCH)
    def FreeTensor(self, tensor: LocalTensor) -> None:
        """Gives a buffer back, behind the consuming pipe's work so far."""
        core = running_core()
        _ring(self, core, "FreeTensor").free(core, tensor.buffer)

    @instruction(KERNEL, only_on=EVERY_ARCH)
    def FreeAllEvent(self) -> None:
        """Waits for the flags of all freed buffers, which returns their event ids. With mutexes it does nothing."""
        core = running_core()
        _require_depth(self._regsim_depth, "FreeAllEvent")
        _ring(self, core, "FreeAllEvent").wait_for_freed_buffers(core)

    @instruction(QUERY)
    def GetTensorCountInQue(self) -> int:
        """The number of tensors that are queued."""
        return _record(self, "GetTensorCountInQue").count

    @instruction(QUERY)
    def HasTensorInQue(self) -> bool:
        """Whether `DeQue` would find a tensor."""
        return _record(self, "HasTensorInQue").count > 0

    @instruction(QUERY)
    def VacantInQue(self) -> bool:
        """Whether `EnQue` would find room."""
        return _record(self, "VacantInQue").count < self._regsim_depth

    @instruction(QUERY)
    def HasIdleBuffer(self) -> bool:
        """Whether `AllocTensor` would find a buffer."""
        _record(self, "HasIdleBuffer")
        return self._regsim_ring is not None and self._regsim_ring.has_free_buffer


def _dequeue(que: TQueBind, dtype: Any, src: TPosition | None, dst: TPosition | None) -> LocalTensor:
    core, element = running_core(), element_type(dtype)
    ring = _ring(que, core, "DeQue")
    _require_form(ring, "DeQue", False)
    return _whole(ring.dequeue(core, _chosen_route(core, ring, src, dst)), element)


class TQue(TQueBind):
    """The queue of one position: VECIN joins MTE2 to V, and VECOUT joins V to MTE3.

    A1, B1 and C1 join MTE2 to MTE1; A2, B2 and C2 join MTE1 to M; CO1 joins M to FIX. VECCALC joins MTE2 to
    MTE3, and so does not order the vector pipe at all.
    """

    @instruction(ANYWHERE, templates="pos depth")
    def __init__(self, pos: TPosition, depth: Depth) -> None:
        if pos not in _PATH_OF:
            raise bad_operand(f"TQue takes one of {', '.join(each.name for each in _PATH_OF)}, not {pos!r}")
        self._regsim_ring, self._regsim_path, self._regsim_depth = None, _path(*_PATH_OF[pos]), depth


class TSCM(TQueBind):
    """A queue from `pos`, in GM or UB, to L1. Its buffers are taken from the top of L1."""

    @instruction(ANYWHERE, templates="pos depth")
    def __init__(self, pos: TPosition, depth: Depth = 1) -> None:
        self._regsim_ring, self._regsim_path, self._regsim_depth = None, _path(pos, TPosition.TSCM), depth
