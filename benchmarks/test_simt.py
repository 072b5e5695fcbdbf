"""A gather and a barrier reduction, beside one C loop, PoCL, Oclgrind and Numba's CUDA simulator."""

from functools import partial

import numpy as np
import pytest
from numba import cuda

import regsim as rs
from benchmarks import opencl
from benchmarks.support import build_c, c_call
from examples.simt_gather import gather
from examples.simt_histogram import histogram
from examples.simt_warp_reduction import row_sums
from regsim import simt

HEIGHT, WIDTH, ROWS = 1024, 64, 2048
BLOCKS, THREADS = 64, 256
C_SOURCE = """
/* Unsigned, since a 64-bit division is several times slower on some CPUs. */
void gather(float *table, long *rows, float *restrict out, long height, long width, long count) {
  for (unsigned i = 0, w = width; i < count; i++) {
    long row = rows[i / w];
    out[i] = 0 <= row && row < height ? table[row * w + i % w] : 0;
  }
}
/* The same tree, with a loop over the threads between each two barriers. */
void block_sums(float *x, float *restrict sums, long blocks, long threads) {
  float partial[2048];
  for (long block = 0; block < blocks; block++) {
    for (long t = 0; t < threads; t++) partial[t] = x[block * threads + t];
    for (long half = threads / 2; half; half /= 2)
      for (long t = 0; t < threads; t++)
        if (t < half) partial[t] += partial[t + half];
    sums[block] = partial[0];
  }
}
"""
OPENCL_SOURCE = """
kernel void gather(global float *table, global long *rows, global float *out, long height, long width, long count) {
  for (uint i = get_global_id(0), w = width; i < count; i += get_global_size(0)) {
    long row = rows[i / w];
    out[i] = 0 <= row && row < height ? table[row * w + i % w] : 0;
  }
}
kernel void block_sums(global float *x, global float *sums) {
  local float partial[256];
  int t = get_local_id(0);
  partial[t] = x[get_global_id(0)];
  for (int step = get_local_size(0) / 2; step; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < step) partial[t] += partial[t + step];
  }
  if (t == 0) sums[get_group_id(0)] = partial[0];
}
"""
each_runtime = pytest.mark.parametrize("runtime", opencl.RUNTIMES)
checked = pytest.mark.parametrize("checks", [False, True], ids=["unchecked", "checked"])


@rs.simt_vf
def block_sums(x, sums):
    partial, t = simt.shared(np.float32, THREADS), simt.threadIdx.x
    partial[t] = x[simt.blockIdx.x * simt.blockDim.x + t]
    half = simt.blockDim.x // 2
    while half:
        simt.asc_syncthreads()
        if t < half:
            partial[t] += partial[t + half]
        half //= 2
    if t == 0:
        sums[simt.blockIdx.x] = partial[0]


@cuda.jit
def gather_in_cuda(table, rows, out, height, width, count):
    for i in range(cuda.grid(1), count, cuda.gridsize(1)):
        row = rows[i // width]
        out[i] = table[row * width + i % width] if 0 <= row < height else 0


@cuda.jit
def block_sums_in_cuda(x, sums):
    partial, t = cuda.shared.array(THREADS, np.float32), cuda.threadIdx.x
    partial[t] = x[cuda.blockIdx.x * cuda.blockDim.x + t]
    half = cuda.blockDim.x // 2
    while half:
        cuda.syncthreads()
        if t < half:
            partial[t] += partial[t + half]
        half //= 2
    if t == 0:
        sums[cuda.blockIdx.x] = partial[0]


def measure(benchmark, group, call, is_slow):
    benchmark.group = group
    if is_slow:
        benchmark.pedantic(call, rounds=1)
    else:
        call()
        benchmark(call)


def measure_gather(benchmark, bind, is_slow=False):
    """`bind` takes the arguments and gives the call."""
    rng = np.random.default_rng(0)
    table, rows = rng.standard_normal((HEIGHT, WIDTH), np.float32), rng.integers(0, HEIGHT, ROWS)
    out = np.zeros((ROWS, WIDTH), np.float32)
    measure(benchmark, "gather", bind(table.ravel(), rows, out.ravel(), HEIGHT, WIDTH, out.size), is_slow)
    assert (out == table[rows]).all()


def measure_sums(benchmark, bind, is_slow=False):
    x, sums = (
        np.random.default_rng(0).integers(0, 99, (BLOCKS, THREADS)).astype(np.float32),
        np.zeros(BLOCKS, np.float32),
    )
    measure(benchmark, "barrier reduction", bind(x.ravel(), sums), is_slow)
    assert (sums == x.sum(axis=1)).all()


@checked
def test_gather(benchmark, checks):
    with rs.config(checks=checks):
        measure_gather(benchmark, lambda *given: lambda: gather[8, 1024](*given, True))


def test_gather_in_c(benchmark):
    measure_gather(benchmark, lambda *given: c_call(build_c(C_SOURCE).gather, *given))


@each_runtime
def test_gather_in_opencl(benchmark, runtime):
    bind = partial(opencl.Runtime(runtime).launch, OPENCL_SOURCE, "gather", 8, 1024)
    measure_gather(benchmark, bind, is_slow=runtime == "oclgrind")


def test_gather_in_the_cuda_simulator(benchmark):
    measure_gather(benchmark, lambda *given: lambda: gather_in_cuda[8, 1024](*given), is_slow=True)


@checked
def test_barrier_reduction(benchmark, checks):
    with rs.config(checks=checks):
        measure_sums(benchmark, lambda *given: lambda: block_sums[BLOCKS, THREADS](*given))


def test_barrier_reduction_in_c(benchmark):
    measure_sums(benchmark, lambda *given: c_call(build_c(C_SOURCE).block_sums, *given, BLOCKS, THREADS))


@each_runtime
def test_barrier_reduction_in_opencl(benchmark, runtime):
    bind = partial(opencl.Runtime(runtime).launch, OPENCL_SOURCE, "block_sums", BLOCKS, THREADS)
    measure_sums(benchmark, bind, is_slow=runtime == "oclgrind")


def test_barrier_reduction_in_the_cuda_simulator(benchmark):
    measure_sums(benchmark, lambda *given: lambda: block_sums_in_cuda[BLOCKS, THREADS](*given), is_slow=True)


@checked
def test_histogram(benchmark, checks):
    data, counts = np.random.default_rng(0).binomial(255, 0.3, 1 << 17).astype(np.uint8), np.zeros(256, np.uint32)

    def count():
        counts[:] = 0
        histogram[16, 512](data, counts, data.size)

    with rs.config(checks=checks):
        measure(benchmark, "histogram", count, is_slow=False)
    assert (counts == np.bincount(data, minlength=256)).all()


@checked
def test_warp_reduction(benchmark, checks):
    x, sums = np.random.default_rng(0).integers(0, 99, (BLOCKS, 1024)).astype(np.float32), np.zeros(BLOCKS, np.float32)
    with rs.config(checks=checks):
        measure(benchmark, "warp reduction", lambda: row_sums[BLOCKS, THREADS](x, sums, 1024), is_slow=False)
    assert (sums == x.sum(axis=1)).all()
