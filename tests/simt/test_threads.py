"""Launching, the built-in variables, control flow and arguments."""

import dataclasses
import signal
import sys
from typing import NamedTuple

import numpy as np
import pytest

import regsim as rs
from regsim import simt
from regsim.simt import threadIdx
from tests.support import fault, launch

pytestmark = pytest.mark.usefixtures("engine")


@rs.simt_vf
def store_at(out, index):
    out[index + threadIdx.x] = 7


def test_three_dimensions():
    @rs.simt_vf
    def where(out):
        b, size, grid = simt.blockIdx, simt.blockDim, simt.gridDim
        thread = threadIdx.x + size.x * (threadIdx.y + size.y * threadIdx.z)
        mine = out + 3 * (thread + size.x * size.y * size.z * (b.x + grid.x * (b.y + grid.y * b.z)))
        mine[0], mine[1], mine[2] = thread, simt.laneid(), simt.lanemask_lt()

    out = np.zeros((12, 36, 3), np.uint32)
    where[(2, 3, 2), simt.dim3(3, 4, 3)](out)
    assert (out == [[t, t % 32, (1 << t % 32) - 1] for t in range(36)]).all()


class Sizes(NamedTuple):
    n: int
    scale: float


@dataclasses.dataclass(frozen=True)
class Tiling:
    sizes: Sizes
    limit: int


def first_above(x, start, n, limit):
    for i in range(start, n):
        if x[i] > limit:
            break
    else:
        return -1
    return i


def test_control_flow_and_tiling_arguments(capsys):
    @rs.simt_vf
    def search(x, out, tiling):
        if threadIdx.x >= tiling.sizes.n:
            return
        out[threadIdx.x] = first_above(x, threadIdx.x, tiling.sizes.n, tiling.limit) * tiling.sizes.scale
        if threadIdx.x == 1:
            print("found", out[1])

    out = np.zeros(4, np.float32)
    search[1, 8](np.array([9, 1, 9, 1], np.int8), out, Tiling(Sizes(4, 0.5), 5))
    assert out.tolist() == [0, 1, 1, -0.5]
    assert capsys.readouterr().out == "found 1.0\n"


@pytest.mark.parametrize("checks", [True, False])
@pytest.mark.parametrize("index", [-1, 3, 1 << 62, (1 << 64) - 1])
def test_every_access_is_bounded(checks, index):
    memory = np.zeros(12, np.int32)
    with rs.config(checks=checks), fault("out-of-bounds", at="out[index", says="block 0, thread"):
        store_at[1, 2](memory[4:8], index)
    assert not memory[:4].any() and not memory[8:].any()


def test_faults_name_the_thread():
    @rs.simt_vf
    def divide(out, k):
        assert threadIdx.x != k, "too far"
        out[threadIdx.x] = 6 // (5 - threadIdx.x)

    with fault("bad-operand", at="6 //", says="block 0, thread 5"):
        divide[1, 8](np.zeros(8, np.int32), 7)
    with pytest.raises(AssertionError, match="thread 2"):
        divide[1, 8](np.zeros(8, np.int32), 2)


@pytest.mark.parametrize("shape", [(0, 1), (1, (1, 1, 1, 1)), (65536, 1), (1.0, 1), (1, 1, -1), 4, (1, True)])
def test_bad_configurations(shape):
    with pytest.raises(rs.UsageError):
        store_at[shape]


def test_misuse():
    out = np.zeros(4, np.int32)
    with rs.config(arch=2201), fault("bad-operand", says="2201"):
        store_at[1, 1](out, 0)
    with fault("capacity"):
        launch(lambda out: rs.asc_vf_call(store_at, simt.dim3(32, 33), out, 0), out)
    with fault("bad-operand", says="threadIdx"):
        launch(lambda: threadIdx.x)
    with fault("bad-operand", says="registers"):
        rs.simt_vf(lambda: rs.reg.RegTensor(np.int32) and None)[1, 1]()
    with pytest.raises(rs.UsageError):
        store_at[1, 1]([0], 0)
    out.flags.writeable = False
    with pytest.raises(rs.UsageError, match="read-only"):
        store_at[1, 1](out, 0)


def test_huge_arrays():
    out = np.zeros((1 << 31) + 64, np.uint8)
    store_at[1, 2](out, (1 << 31) + 5)
    assert out[(1 << 31) + 4 :][:4].tolist() == [0, 7, 7, 0]


def test_most_blocks(engine):
    @rs.simt_vf
    def number(out):
        out[simt.blockIdx.x] = simt.blockIdx.x

    out = np.zeros(65535 if engine == "jit" else 300, np.uint16)
    number[out.size, 1](out)
    assert (out == np.arange(out.size)).all()


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
def test_an_endless_thread_can_be_interrupted():
    @rs.simt_vf
    def count(out, endless):
        n = 0
        while endless:
            n += 1
        out[0] = n

    out, trace = np.ones(1, np.int32), sys.gettrace()
    count[1, 2](out, 0)
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        with pytest.raises(KeyboardInterrupt):
            count[1, 2](out, 1)
    finally:
        signal.signal(signal.SIGALRM, handler)
    assert sys.gettrace() is trace
