"""Element-wise arithmetic on tensors."""

from functools import cache

from regsim.arch import PIPE_V, VECTOR_REG_WIDTH, Hardware
from regsim.buffers.tensors import LocalTensor, tensor_operand
from regsim.errors import bad_operand
from regsim.formats import F16, F32, FLOATS, INTEGERS, S16, S32, DType, require_type, unsigned
from regsim.lanes.control import Routine, loop, routine, run_if
from regsim.lanes.memory import load, store
from regsim.lanes.numbers import in_range
from regsim.lanes.vector import Vec, select
from regsim.machine.ctrl import Ctrl
from regsim.machine.memories import wrong_memory
from regsim.machine.unit import UNIT
from regsim.ops import arithmetic

_TYPES = {2201: (S16, F16, S32, F32), 3510: (*INTEGERS, *FLOATS)}


@cache
def _adder(dtype: DType, ctrl: Ctrl) -> Routine:
    lanes, bits = VECTOR_REG_WIDTH // dtype.itemsize, unsigned(dtype.itemsize)

    @routine
    def add(dst: Vec, src0: Vec, src1: Vec, size: Vec, span: Vec) -> None:
        with loop(0, size, VECTOR_REG_WIDTH) as offset:
            a, b = (
                load(at + offset, dtype, lanes).tracked(load(at + span + offset, bits, lanes)) for at in (src0, src1)
            )
            total = arithmetic.add(a, b, ctrl)

            def write(active: Vec) -> None:
                assert total.undef is not None
                for at, value in ((dst + offset, total.plain), (dst + span + offset, total.undef)):
                    store(at, select(active, value, load(at, value.dtype, lanes)))

            def write_tail() -> None:
                write(Vec.iota(bits, lanes) < ((size - offset) // dtype.itemsize).astype(bits))

            run_if(size - offset >= VECTOR_REG_WIDTH, lambda: write(Vec.of(True)), write_tail, likely=True)

    return add


def Add(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, count: int) -> None:
    """`dst[i] = src0[i] + src1[i]` for the first `count` elements."""
    core = UNIT.get().issue("Add")
    for role, tensor in (("dst", dst), ("src0", src0), ("src1", src1)):
        if tensor_operand(tensor, LocalTensor, "Add", role).buffer.hardware is not Hardware.UB:
            raise wrong_memory("Add", role, tensor.buffer.hardware, Hardware.UB)
        if tensor.dtype is not dst.dtype:
            raise bad_operand(f"Add needs operands of one type, but {role} is {tensor.description}")
    require_type("Add", dst.dtype, _TYPES[core.chip.arch])
    size = in_range(count, 0, (1 << 31) - 1, "Add's count") * dst.dtype.itemsize
    a, b = core.access(PIPE_V, src0, size, False), core.access(PIPE_V, src1, size, False)
    _adder(dst.dtype, core.ctrl).native(core.access(PIPE_V, dst, size, True), a, b, size, core.ub.span)
