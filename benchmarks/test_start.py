"""What a user waits for before the first result: starting Python, importing, and compiling."""

import os
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np

from examples.vector_add import add_tile

ROOT = Path(__file__).parent.parent
#: Each new element type costs one compilation.
NEW_TYPES = (np.int32, np.uint32, np.int16, np.uint16, np.int8, np.uint8)


def compile_for_each_type(benchmark, add):
    operands = [(np.ones(64, dtype), np.ones(64, dtype), np.zeros(64, dtype)) for dtype in NEW_TYPES]
    waiting = iter(operands)
    benchmark.group = "first call"
    benchmark.pedantic(lambda: add(*next(waiting), 64), warmup_rounds=1, rounds=len(operands) - 1)
    assert all((z == 2).all() for _, _, z in operands)


def test_first_call(benchmark):
    compile_for_each_type(benchmark, add_tile)


def test_first_call_in_numba(benchmark):
    @numba.njit
    def add(x, y, z, count):
        for i in range(count):
            z[i] = x[i] + y[i]

    compile_for_each_type(benchmark, add)


def in_new_process(benchmark, caches, *arguments):
    """Runs Python once with each of the cache folders."""
    benchmark.group, waiting = "start", iter(caches)

    def start():
        environment = os.environ | {"REGSIM_CACHE_DIR": str(next(waiting))}
        return subprocess.check_output([sys.executable, *arguments], cwd=ROOT, env=environment, text=True)

    return benchmark.pedantic(start, warmup_rounds=1, rounds=len(caches) - 1)


def test_first_run_of_the_first_example(benchmark, tmp_path):
    caches = [tmp_path / name for name in "abcd"]
    assert "match NumPy" in in_new_process(benchmark, caches, "-m", "examples.vector_add")


def test_second_run_of_the_first_example(benchmark, tmp_path):
    assert "match NumPy" in in_new_process(benchmark, [tmp_path] * 4, "-m", "examples.vector_add")


def test_start_of_the_dependencies(benchmark, tmp_path):
    code = "import ml_dtypes, numba; print(numba.__version__)"
    assert in_new_process(benchmark, [tmp_path] * 4, "-c", code).strip()
