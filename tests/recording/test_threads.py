"""Stories through SIMT functions, against the oracle."""

import numpy as np
import pytest

import regsim as rs
from regsim import simt
from tests.recording.oracle import agrees, numbers
from tests.support import fault, gm, ub

F32 = np.float32


@rs.simt_vf
def strided(x, z):
    for i in range(simt.threadIdx.x, 96, 32):
        unused = x[0]  # noqa: F841
        first = x[i] * float(x[95 - i])
        z[i] = first + simt.sqrtf(x[(i + 7) % 96])


@rs.simt_vf
def tree(x, z):
    t, shared = simt.threadIdx.x, simt.shared(F32, 32)
    shared[t] = x[t + 32 * simt.blockIdx.x]
    for step in (16, 8, 4):
        simt.asc_syncthreads()
        if t < step:
            shared[t] += shared[t + step]
    if t < 4:
        z[4 * simt.blockIdx.x + t] = shared[t]


def twice(value):
    return value + value


@rs.simt_vf
def warps(x, z):
    t = simt.threadIdx.x
    z[t] = twice(simt.asc_shfl_xor(x[t], 3))
    if t % 5 == 0:
        z[t] = simt.asc_reduce_add(x[32 + t])


@rs.simt_vf
def atomics(x, z):
    own = simt.local(F32, 2)
    own[1] = x[simt.threadIdx.x + 32 * simt.blockIdx.x]
    simt.asc_atomic_add(z + simt.threadIdx.x % 7, own[1])


@pytest.mark.parametrize("function, blocks", [(strided, 1), (tree, 3), (warps, 1), (atomics, 2)])
@pytest.mark.sweep
def test_values_are_followed(function, blocks, engine):
    agrees(function[blocks, 32], [numbers(F32, 96)], np.zeros(96, F32), [1, 5, 10, 70])


@pytest.mark.parametrize("checks", [True, False])
def test_an_index_is_shown_and_is_no_input(engine, checks):
    @rs.simt_vf
    def take(table, index, out):
        out[index[simt.threadIdx.x]] = table[index[31 - simt.threadIdx.x]] * 0

    table, index, out = numbers(np.int32, 32), np.arange(32, dtype=np.int32), np.ones(32, np.int32)
    with rs.config(checks=checks), rs.record() as run:
        take[1, 32](table, index, out)
    story = run.why(out, 4)
    assert story.inputs(table).tolist() == [27] and not story.inputs(index).size
    assert sorted(step.value for step in story.choices) == [4, 27] and "element 27 of index" in str(story)
    assert run.written(out).all() and not run.written(table).any() and len(run.log(core=0)) == 128


def test_threads_in_a_kernel():
    @rs.simt_vf
    def reverse(tile, z):
        z[simt.threadIdx.x] = tile[31 - simt.threadIdx.x]

    @rs.kernel
    def kernel(x, z):
        start, tile = 32 * rs.GetBlockIdx(), ub(F32, 32)
        rs.DataCopy(tile, gm(x)[start], 32)
        rs.PipeBarrier(rs.PIPE_ALL)
        rs.asc_vf_call(reverse, 32, tile.GetPhyAddr(), z + start)

    stories = agrees(kernel[2], [numbers(F32, 64)], np.zeros(64, F32), [3, 40])
    assert [(step.core, step.lane) for step in stories[1].steps] == [(1, 8), (1, 8), (1, 23)]


def test_undefined_values_are_judged_as_without_a_record(engine):
    @rs.simt_vf
    def mix(x, z, uses):
        t, never = simt.threadIdx.x, simt.shared(np.int32, 32)
        z[t] = simt.asc_any(x[t] if t else never[t]) + (x[t] - x[t]) * never[t]
        if uses:
            z[t] = x[t] + never[t]

    x, z = numbers(np.int32, 32), np.zeros(32, np.int32)
    with rs.record():
        mix[1, 32](x, z, False)
        with fault("uninitialized"):
            mix[1, 32](x, z, True)
