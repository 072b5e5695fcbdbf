"""The ways in which real kernels poll, and leave a barrier behind."""

import numpy as np
import pytest

import regsim as rs
from regsim import simt
from tests.support import fault, fault_unless, twins

pytestmark = pytest.mark.usefixtures("engine")


def with_limited_tries(flag):
    for _ in range(100_000):
        if simt.volatile(flag)[0]:
            break


def counting_its_tries(flag):
    tries = 0
    while simt.asc_ldcg(flag) == 0:
        tries += 1
    return tries


def after_invalidating(flag):
    while True:
        simt.asc_dcci_single(flag)
        if flag[0]:
            break


@rs.simt_vf
def relay(data, flag, wait, signals):
    me = simt.blockIdx.x * simt.blockDim.x + simt.threadIdx.x
    if me == 0:
        wait(flag)
        data[1] = data[0] + 1
    elif signals:
        data[0] = 41
        simt.asc_threadfence()
        simt.asc_atomic_exch(flag, 1)


@pytest.mark.parametrize("shape", [(1, 2), (2, 1)], ids=["threads", "blocks"])
@pytest.mark.parametrize("wait", [with_limited_tries, counting_its_tries, after_invalidating])
def test_a_poll_lets_the_other_thread_run(wait, shape):
    data = np.zeros(2, np.int32)
    relay[shape](data, np.zeros(1, np.int32), wait, 1)
    assert data[1] == 42


@pytest.mark.parametrize("wait", [counting_its_tries, after_invalidating])
@pytest.mark.sweep
def test_a_flag_that_nobody_sets(wait):
    with fault("deadlock", at="while", says="thread 0"):
        relay[1, 2](np.zeros(2, np.int32), np.zeros(1, np.int32), wait, 0)


@twins
def test_reading_what_a_later_thread_writes_is_a_race_and_not_undefined(fixed):
    @rs.simt_vf
    def reverse(out):
        cells, t = simt.shared(np.int32, 8), simt.threadIdx.x
        cells[t] = t
        if fixed:
            simt.asc_syncthreads()
        out[t] = cells[7 - t]

    out = np.zeros(8, np.int32)
    with fault_unless(fixed, "thread-race", says="cells[7 - t]"):
        reverse[1, 8](out)
        assert out.tolist() == [7, 6, 5, 4, 3, 2, 1, 0]


def test_a_bare_return_from_a_helper_excuses_a_thread_from_its_barrier():
    def body(out, count):
        if simt.threadIdx.x >= count:
            return
        simt.asc_syncthreads()
        out[simt.threadIdx.x] = 1

    out = np.zeros(8, np.int32)
    rs.simt_vf(lambda out, count: body(out, count))[1, 8](out, 5)
    assert out.tolist() == [1] * 5 + [0] * 3


@pytest.mark.parametrize("declare", [simt.shared, simt.local])
def test_a_comprehension_cannot_declare_arrays(declare):
    @rs.simt_vf
    def pair(out):
        arrays = [declare(np.int32, 1) for _ in range(2)]
        arrays[0][0], arrays[1][0] = 1, 2
        out[0] = arrays[0][0]

    with fault("bad-operand", at="for _ in", says="further dimension"):
        pair[1, 1](np.zeros(1, np.int32))


def test_double_underscore_names_work_inside_a_class():
    class Bits:
        @rs.simt_vf
        def count(self, out):
            out[0] = simt.__popc(out[0])

    out = np.array([0b1011], np.uint32)
    Bits().count[1, 1](out)
    assert out[0] == 3


def test_a_fault_while_the_first_block_waits_names_its_own_thread():
    @rs.simt_vf
    def stray(flag):
        if simt.blockIdx.x == 0:
            counting_its_tries(flag)
        elif simt.threadIdx.x == 1:
            flag[5] = 1

    with fault("out-of-bounds", at="flag[5]", says="in block 1, thread 1, a store"):
        stray[2, 2](np.zeros(1, np.int32))
