"""The barriers inside the library's calls on arch 2201, and where they need no scratch."""

import numpy as np
import pytest

import regsim as rs
from tests.highlevel.staging import in_ub
from tests.support import fault, fault_unless, twins, ub

F16, F32, U8, AR, RA = np.float16, np.float32, np.uint8, rs.Pattern.Reduce.AR, rs.Pattern.Reduce.RA
ROWS = rs.SoftMaxTiling(), (8, 8, 8, 8)

#: A call on 64 floats, and whether it starts and ends with a barrier.
CALLS = {
    "SoftMax": (lambda d, s: rs.SoftMax(d, s, *ROWS), True, False),
    "SimpleSoftMax": (lambda d, s: rs.SimpleSoftMax(d, s[64], s[64], s, *ROWS), False, False),
    "Sigmoid": (lambda d, s: rs.Sigmoid(d, s, 64), True, True),
    "a row": (lambda d, s: rs.Broadcast(d, s, (8, 8), (1, 8)), True, True),
    "a column": (lambda d, s: rs.Broadcast(d, s, (8, 8), (8, 1)), False, True),
    "Arange": (lambda d, s: rs.Arange(d, 0, 1, 64), True, True),
    "sums of rows": (lambda d, s: rs.ReduceSum(d, s, (8, 8), True, pattern=AR), False, True),
    "maxima of rows": (lambda d, s: rs.ReduceMax(d, s, (8, 8), True, pattern=AR), False, False),
    "maxima of columns": (lambda d, s: rs.ReduceMax(d, s, (8, 8), True, pattern=RA), False, True),
}


@pytest.mark.parametrize("call, starts, ends", CALLS.values(), ids=CALLS)
def test_the_kernel_needs_the_barriers_that_the_library_lacks(call, starts, ends):
    def after_a_write(dst, src):
        rs.Abs(src, src, 64)
        call(dst, src)

    def before_a_read(dst, src):
        call(dst, src)
        rs.Muls(dst, dst, 2, 8)

    for steps, is_ordered in ((after_a_write, starts), (before_a_read, ends)):
        with fault_unless(is_ordered, "pipe-hazard"):
            run(steps)


def run(steps):
    in_ub(lambda src: steps(ub(F32, 64, 1024), src), np.ones(128, F32), outputs=0, arch=2201)


@twins
@pytest.mark.parametrize(
    "call",
    [
        lambda d, s, tmp, ok: rs.ReduceSum(d, s, tmp, (8, 8), True, pattern=RA, is_reuse_source=ok),
        lambda d, s, tmp, ok: rs.ReduceSum(d, s, tmp, (1, 64 if ok else 72), True, pattern=AR),
        lambda d, s, tmp, ok: rs.Broadcast(d, s, (8, 8), (1, 1 if ok else 8), tmp),
    ],
)
def test_an_empty_scratch_tensor_will_do_where_none_is_used(call, fixed):
    with fault_unless(fixed, "out-of-bounds"):
        run(lambda dst, src: call(dst, src, ub(U8, 0, 2048), fixed))


@pytest.mark.parametrize(
    "call, code, says",
    [
        (lambda d, s: rs.Sigmoid(s[8], s, 64), "bad-operand", "overlaps"),
        (lambda d, s: rs.Sigmoid(d, s, s.ReinterpretCast(U8), 64), "bad-operand", "shared_tmp_buffer overlaps"),
        (lambda d, s: rs.Sigmoid(d.ReinterpretCast(F16), s, 64), "bad-operand", "to hold"),
        (lambda d, s: rs.Sigmoid(d, s), "out-of-bounds", "Sigmoid writes"),
    ],
)
def test_faults_of_a_lanewise_call(call, code, says):
    with fault(code, at="Sigmoid", says=says):
        run(call)
