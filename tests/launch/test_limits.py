"""Large launches, threads, processes, and memory over many calls."""

import ast
import gc
import multiprocessing
import pickle
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import regsim as rs
from examples.vector_add import add_tile, vector_add
from regsim.compiler.python.source import compiled
from tests.support import F32, fault, flag, gm, launch, ub


@pytest.mark.slow
def test_the_most_blocks():
    z = np.zeros((65535, 8), np.int32)

    def body(z):
        row = ub(np.int32, 8)
        rs.Duplicate(row, rs.GetBlockIdx(), 8)
        flag(rs.HardEvent.V_MTE3)
        rs.DataCopy(gm(z)[8 * rs.GetBlockIdx()], row, 8)

    launch(body, z, blocks=65535)
    assert (z == np.arange(65535)[:, None]).all()


def test_an_array_beyond_four_gibibytes():
    try:
        x = np.zeros((1 << 32) + 64, np.uint8)
    except MemoryError:
        pytest.skip("no room for the array's untouched pages")
    x[:32] = 7

    def body(x, offset):
        row = ub(np.uint8, 32)
        rs.DataCopy(row, gm(x), 32)
        flag(rs.HardEvent.MTE2_MTE3)
        rs.DataCopy(gm(x)[offset], row, 32)

    launch(body, x, x.size - 32)
    assert x[-33:].tolist() == [0] + [7] * 32
    with fault("out-of-bounds"):
        launch(body, x, x.size - 31)


def test_empty_arrays():
    empty = np.zeros(0, F32)
    vector_add[4](empty, empty, empty, 0)
    with fault("out-of-bounds"):
        vector_add[4](empty, empty, empty, 1)


def launch_and_check(seed):
    dtype = (F32, np.int32, np.int16)[seed % 3]
    x = np.random.default_rng(seed).integers(0, 99, 5000 + seed).astype(dtype)
    z = np.zeros_like(x)
    with rs.config(checks=seed % 2 == 0):
        vector_add[3](x, x, z, x.size)
        add_tile(z, x, z, x.size)
    return bool((z == 3 * x).all())


def test_launches_from_several_threads():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert all(pool.map(launch_and_check, range(48)))
    finally:
        sys.setswitchinterval(interval)


def test_threads_can_parse_while_finalisers_run():
    class Garbage:
        def __init__(self):
            self.cycle = self

        def __del__(self):
            time.sleep(1e-4)

    def parse(depth):
        Garbage()
        return parse(depth - 1) if depth else len(_parse("x = [f(a + 1), 2]\n" * 300).body)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(parse, range(24))) == [300] * 24


def doubled(function, x, count):
    function(x, x, x, count)
    return x


def test_functions_and_faults_travel_between_processes():
    assert pickle.loads(pickle.dumps(vector_add)) is vector_add
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(doubled, add_tile, np.ones(9, F32), 9).result().tolist() == [2] * 9
        with fault("out-of-bounds", at="StoreAlign"):
            pool.submit(doubled, add_tile, np.ones(9, F32), 10).result()


@pytest.mark.slow
def test_memory_stays_flat_over_many_calls():
    x = np.zeros(64, F32)

    def work(rounds):
        for k in range(rounds):
            add_tile(x, x, x, k % 64)
            if k % 20 == 0:
                vector_add[2](x, x, x, 64)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        # The first calls fill bounded caches.
        before, after = work(6000), work(3000)
    finally:
        tracemalloc.stop()
    assert after - before < 20_000


def test_importing_compiles_nothing_and_a_command_line_function_compiles():
    code = """
import sys, numpy as np, regsim as rs
assert "numba" not in sys.modules and "hypothesis" not in sys.modules
@rs.simd_vf
def f(z):
    z[0] = 42
z = np.zeros(1, np.int8)
f(z)
print(z[0])
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "42\n"


def _parse(text):
    return compiled(text, "<text>", ast.PyCF_ONLY_AST)
