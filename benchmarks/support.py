"""What the benchmarks share: native baselines, and ratios measured in one run."""

import ctypes
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pytest


@cache
def build_c(source: str) -> ctypes.CDLL:
    """Compiles C for the CPU that regsim compiles for; skips the benchmark where there is no compiler."""
    compiler = shutil.which("cc") or shutil.which("gcc") or shutil.which("clang")
    if compiler is None:
        pytest.skip("the C baseline needs a C compiler")
    target = f"-march={os.environ.get('NUMBA_CPU_NAME', 'native')}"
    with tempfile.TemporaryDirectory() as folder:
        command = [compiler, "-O3", target, "-shared", "-fPIC", "-xc", "-", "-o", f"{folder}/baseline.so"]
        subprocess.run(command, input=source, text=True, check=True)
        return ctypes.CDLL(f"{folder}/baseline.so")


def c_call(function: Any, *arguments: Any) -> Callable[[], Any]:
    """The call of a C function on arrays and longs, with its arguments converted beforehand."""
    converted = [
        a.ctypes.data_as(ctypes.c_void_p) if isinstance(a, np.ndarray) else ctypes.c_long(a) for a in arguments
    ]
    return lambda: function(*converted)


def aligned(array: np.ndarray) -> np.ndarray:
    """A copy that starts a cache line, so that a baseline is not slowed by split loads."""
    raw = np.empty(array.nbytes + 64, np.uint8)
    copy = raw[-raw.ctypes.data % 64 :][: array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def best_seconds(call: Callable[[], object], rounds: int = 20) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)
