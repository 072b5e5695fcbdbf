"""What `rs.record()` costs on a million elements, in multiples of the same run with checks and no record."""

import gc
import time
import timeit

import numpy as np
import pytest

import regsim as rs
from regsim import reg, simt

F32, SIZE, CORES = np.float32, 1 << 20, 8


@rs.simd_vf
def add_registers(a, b, c, count: rs.uint32_t):
    left, right = reg.RegTensor(F32), reg.RegTensor(F32)
    for i in range(rs.CeilDivision(count, 64)):
        mask, count = reg.UpdateMask(F32, count)
        reg.LoadAlign(left, a + 64 * i)
        reg.LoadAlign(right, b + 64 * i)
        reg.Add(left, left, right, mask)
        reg.StoreAlign(c + 64 * i, left, mask)


def in_registers(c, a, b, count):
    add_registers(a.GetPhyAddr(), b.GetPhyAddr(), c.GetPhyAddr(), count)


@rs.kernel
def queued(x, y, z, tile, add):
    xs, ys, zs = tensors = [rs.GlobalTensor(F32) for _ in range(3)]
    in_x, in_y, out = queues = [
        rs.TQue(each, 2) for each in (rs.TPosition.VECIN, rs.TPosition.VECIN, rs.TPosition.VECOUT)
    ]
    pipe = rs.TPipe()
    for tensor, pointer, queue in zip(tensors, (x, y, z), queues, strict=True):
        tensor.SetGlobalBuffer(pointer + rs.GetBlockIdx() * SIZE // CORES)
        pipe.InitBuffer(queue, 2, 4 * tile)
    for offset in range(0, SIZE // CORES, tile):
        a, b = in_x.AllocTensor(F32), in_y.AllocTensor(F32)
        rs.DataCopy(a, xs[offset], tile)
        rs.DataCopy(b, ys[offset], tile)
        in_x.EnQue(a)
        in_y.EnQue(b)
        a, b, c = in_x.DeQue(F32), in_y.DeQue(F32), out.AllocTensor(F32)
        add(c, a, b, tile)
        out.EnQue(c)
        in_x.FreeTensor(a)
        in_y.FreeTensor(b)
        c = out.DeQue(F32)
        rs.DataCopy(zs[offset], c, tile)
        out.FreeTensor(c)


@rs.simt_vf
def in_threads(x, y, z):
    i = simt.blockIdx.x * simt.blockDim.x + simt.threadIdx.x
    z[i] = x[i] + y[i]


def from_the_host(x, y, z):
    for start in range(0, SIZE, 16384):
        add_registers(*(each[start : start + 16384] for each in (x, y, z)), 16384)


RUNS = {
    "membase, tiles of 8192": lambda *arrays: queued[CORES](*arrays, 8192, rs.Add),
    "membase, tiles of 256": lambda *arrays: queued[CORES](*arrays, 256, rs.Add),
    "registers, tiles of 8192": lambda *arrays: queued[CORES](*arrays, 8192, in_registers),
    "registers, from the host": from_the_host,
    "threads": in_threads[SIZE // 1024, 1024],
}


def best_seconds(call, rounds):
    """Of the processor's time. On a busy host the clock would count more waiting against the longer of two runs."""
    return min(timeit.repeat(call, "gc.enable()", time.process_time, rounds, 1, {"gc": gc}))


@pytest.mark.parametrize("name", RUNS)
def test_recording(benchmark, name):
    x, y, z = np.random.default_rng(0).random((3, SIZE), F32)

    def recorded():
        with rs.record() as run:
            RUNS[name](x, y, z)
        return run

    run, stories = recorded(), []
    asked = best_seconds(lambda: stories.append(run.why(z, 500_000)), 1)
    assert stories[0].inputs(x).tolist() == stories[0].inputs(y).tolist() == [500_000]
    checked = best_seconds(lambda: RUNS[name](x, y, z), 10)
    ratio = best_seconds(recorded, 5) / checked
    benchmark.extra_info.update(times_a_checked_run=ratio, record_bytes=run.nbytes, seconds_for_a_story=asked)
    benchmark.pedantic(recorded, rounds=1)
    print(f"\n{name}: {ratio:.1f}x of {1e3 * checked:.2f} ms; {run.nbytes / 1e6:.0f} MB; a story in {asked:.2f} s")
