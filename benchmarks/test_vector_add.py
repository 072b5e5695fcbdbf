"""A masked register loop and whole kernels, beside C and NumPy: `pytest benchmarks/test_vector_add.py`."""

import numpy as np
import pytest

import regsim as rs
from benchmarks.support import aligned, build_c, c_call
from examples.kernel_add import add_custom
from examples.vector_add import add_tile, vector_add
from regsim import reg

COUNT, PASSES = 16381, 200
REGISTERS = -(-COUNT // 64)
#: UpdateMask, two loads, the add and the store.
INSTRUCTIONS = 5 * REGISTERS
C_SOURCE = """
void add(float *x, float *y, float *restrict z, long n, long passes) {
  while (passes--) { for (long i = 0; i < n; i++) z[i] = x[i] + y[i]; __asm__ volatile("" ::: "memory"); }
}
"""
add_once = add_tile.__wrapped__


@rs.simd_vf
def add_passes(x, y, z, count, passes):
    for _ in range(passes):
        add_once(x, y, z, count)
        reg.LocalMemBar(reg.MemType.VEC_ALL, reg.MemType.VEC_ALL)


def operands(count, dtype=np.float32):
    x, y = np.random.default_rng(0).uniform(-9, 9, (2, count)).astype(dtype)
    return aligned(x), aligned(y), aligned(np.zeros_like(x))


def measure(benchmark, group, call, arrays, passes=1, instructions=None):
    """Times a call that adds the arrays, and notes its rates."""
    x, y, z = arrays
    benchmark.group = group
    call()
    benchmark(call)
    assert z.tobytes() == (x + y).tobytes()
    benchmark.extra_info["bytes"] = 3 * z.nbytes * passes
    if instructions:
        benchmark.extra_info["instructions"] = instructions * passes


@pytest.mark.parametrize("checks", [False, True], ids=["unchecked", "checked"])
def test_register_loop(benchmark, checks):
    arrays = operands(COUNT)
    with rs.config(checks=checks):
        measure(benchmark, "register loop", lambda: add_passes(*arrays, COUNT, PASSES), arrays, PASSES, INSTRUCTIONS)


def test_register_loop_of_float16(benchmark):
    """As many bytes, and so as many instructions, as the float32 loop."""
    arrays = operands(2 * COUNT, np.float16)
    with rs.config(checks=False):
        measure(
            benchmark, "register loop", lambda: add_passes(*arrays, 2 * COUNT, PASSES), arrays, PASSES, INSTRUCTIONS
        )


def test_register_loop_in_c(benchmark):
    arrays = operands(COUNT)
    measure(benchmark, "register loop", c_call(build_c(C_SOURCE).add, *arrays, COUNT, PASSES), arrays, PASSES)


def test_register_loop_in_numpy(benchmark):
    x, y, z = arrays = operands(COUNT)
    measure(benchmark, "register loop", lambda: [np.add(x, y, out=z) for _ in range(PASSES)], arrays, PASSES)


def test_register_loop_in_numpy_per_register(benchmark):
    """What an emulator that makes one NumPy call for each instruction would do."""
    arrays, lanes = operands(64 * REGISTERS), np.arange(64)
    x, y, z = arrays

    def passes():
        for start in list(range(0, z.size, 64)) * PASSES:
            mask = lanes < z.size - start
            a, b = x[start : start + 64].copy(), y[start : start + 64].copy()
            np.copyto(z[start : start + 64], np.where(mask, a + b, 0), where=mask)

    measure(benchmark, "register loop", passes, arrays, PASSES, INSTRUCTIONS)


@pytest.mark.parametrize("tile", [256, 2048, 8192])
def test_queued_kernel(benchmark, tile):
    """Each tile takes three copies, one Add and twelve calls of queues."""
    arrays = operands(1 << 24)
    measure(benchmark, "kernel", lambda: add_custom[8](*arrays, 1 << 21, tile), arrays, 1, 16 * (1 << 24) // tile)


def test_profiled_kernel(benchmark):
    arrays = operands(1 << 24)

    def profiled():
        with rs.profile():
            add_custom[8](*arrays, 1 << 21, 8192)

    measure(benchmark, "kernel", profiled, arrays)


def test_register_kernel(benchmark):
    arrays = operands(1 << 24)
    measure(benchmark, "kernel", lambda: vector_add[8](*arrays, 1 << 24), arrays, 1, 5 * (1 << 24) // 64)


def test_kernel_in_numpy(benchmark):
    x, y, z = arrays = operands(1 << 24)
    measure(benchmark, "kernel", lambda: np.add(x, y, out=z), arrays)


def test_host_call(benchmark):
    arrays = operands(64)
    measure(benchmark, "one register", lambda: add_tile(*arrays, 64), arrays, 1, 5)


def test_host_call_in_numpy(benchmark):
    x, y, z = arrays = operands(64)
    measure(benchmark, "one register", lambda: np.add(x, y, out=z), arrays)
