"""How the Matmul object writes C."""

from collections.abc import Iterator
from contextlib import contextmanager

from regsim.arch import BLOCK, PIPE_FIX, PIPE_MTE2, PIPE_V, Hardware
from regsim.cube import layouts
from regsim.cube.layouts import Layout
from regsim.cube.matmul_operands import Shape, output_layout
from regsim.cube.matmul_types import MatmulType
from regsim.cube.numerics import Matrix
from regsim.dma.atomics import atomic_ctrl
from regsim.errors import Note, bad_operand
from regsim.formats import DType
from regsim.machine.core import Core
from regsim.machine.pointer import View
from regsim.machine.sticky_modes import ATOMIC_TYPE_BITS
from regsim.options import report
from regsim.state.ctrl import Ctrl

_NOTES: list[Note] = [
    ("an undefined element spoils its row of C if it is in A, and its column if in B or the bias", None)
]


@contextmanager
def atomic_mode(core: Core, en_atomic: int, dst: View, dtype: DType) -> Iterator[None]:
    """Without `en_atomic` a cube core keeps its own mode; that of a vector core does not reach its cube."""
    if en_atomic and dst.buffer.hardware is not Hardware.GM:
        raise bad_operand("en_atomic works only with a C in GM")
    ctrl = core.ctrl
    try:
        if en_atomic:
            core.ctrl = atomic_ctrl(core, dtype, en_atomic - 1)
        elif core.role.kind == "vector":
            core.ctrl = Ctrl(ctrl & ~ATOMIC_TYPE_BITS)
        yield
    finally:
        core.ctrl = ctrl


def write_c(
    core: Core, dst: View, kind: MatmulType, result: Matrix, corner: Shape, whole: Shape, splits_channels: bool
) -> tuple[View, Layout]:
    """Writes a part of C whose first element is at `corner` of a matrix of the shape `whole`, and says where."""
    (top, left), shape = corner, result.values.shape
    layout = output_layout(kind, (shape[0], shape[1]), whole, splits_channels)
    if layout.block_pitch and left % layout.c0:
        raise bad_operand(f"an NZ C of this type needs a base_n that is a multiple of {layout.c0}")
    if not layout.flipped:
        result = result.padded(layout.columns)
    rows, columns = result.values.shape
    view, part = layout.part(dst, range(top, top + rows), range(left, left + columns))
    pipe = PIPE_FIX
    if dst.buffer.hardware is Hardware.UB and core.chip.arch == 2201:
        # This chip has no path from L0C to UB: the result goes to GM, and the vector core fetches it.
        pipe = PIPE_MTE2
        core.wait(pipe, core.signal(PIPE_FIX))
    elif dst.buffer.hardware is Hardware.UB:
        core.wait(pipe, core.signal(PIPE_V))
        if rows > 1 and (pitch := part.row_pitch * dst.dtype.itemsize) % BLOCK:
            message = f"{core.site.name} writes rows {pitch} bytes apart in UB, which is not a multiple of {BLOCK}"
            report("misaligned", message, fix="declare C as CubeFormat.ND_ALIGN, or pad N")
    layouts.write(core, pipe, view, part, result, _NOTES)
    if pipe is not PIPE_FIX:
        core.wait(PIPE_FIX, core.signal(pipe))
    return view, part
