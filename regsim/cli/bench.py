"""`regsim bench`: a few typical kernels, checked against NumPy and then timed."""

import linecache
import time
from collections.abc import Callable
from importlib import resources
from typing import Any, NamedTuple

import numpy as np

from regsim.arch import CHIPS
from regsim.codegen.jit import cpu_description
from regsim.formats import F32
from regsim.lanes.numpy_backend import Array
from regsim.options import config, options
from regsim.profiling import profile
from regsim.testing import assert_close

_CORES, _SECONDS = 8, 0.15


class _Case(NamedTuple):
    name: str
    size: int
    run: Callable[[Array, Array, Array], Any]
    reference: Callable[[Array, Array], Array] = np.add


def _kernels() -> dict[str, Any]:
    """Loads them under a name outside the package, since regsim tells its own code from a user's by the file."""
    name, source = "<regsim bench>", resources.files(__package__).joinpath("bench_kernels.py").read_text("utf-8")
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    namespace: dict[str, Any] = {"__name__": "bench_kernels"}
    exec(compile(source, name, "exec"), namespace)
    return namespace


def _cases(with_registers: bool) -> list[_Case]:
    kernels = _kernels()

    def called(name: str) -> Callable[[Array, Array, Array], Any]:
        return lambda x, y, z: kernels[name](x, y, z, x.size)

    def tiled(tile: int) -> Callable[[Array, Array, Array], Any]:
        return lambda x, y, z: kernels["queued_add"][_CORES](x, y, z, x.size // _CORES, tile)

    functions = [
        _Case("vector function: add", 1 << 14, called("add")),
        _Case("vector function: x * sigmoid(y)", 1 << 14, called("gated"), lambda x, y: x / (1 + np.exp(-y))),
    ]
    return functions * with_registers + [
        _Case("kernel: queued add, 16 KB tiles", 1 << 20, tiled(4096)),
        _Case("kernel: queued add, 1 KB tiles", 1 << 17, tiled(256)),
    ]


def _best_seconds(call: Callable[..., Any], *arrays: Array) -> float:
    best, spent = float("inf"), 0.0
    while spent <= _SECONDS:
        start = time.perf_counter()
        call(*arrays)
        best = min(best, seconds := time.perf_counter() - start)
        # A run in which a hot loop is compiled again must not use the time up.
        spent += min(seconds, 4 * best)
    return best


def _rows(case: _Case) -> list[str]:
    x, y, z = np.random.default_rng(0).uniform(-4, 4, (3, case.size)).astype(F32)
    with config(checks=False), profile(max_events=0) as counted:
        case.run(x, y, z)
    instructions, baseline, rows = counted.counts.total(), _best_seconds(case.reference, x, y), []
    for checks in (True, False):
        with config(checks=checks):
            z[:] = 0
            case.run(x, y, z)
            assert_close(z, case.reference(x, y), rtol=1e-5)
            seconds = _best_seconds(case.run, x, y, z)
        rates = f"{instructions / seconds / 1e6:>11.2f}{3 * x.nbytes / seconds / 1e9:>9.2f}{seconds / baseline:>11.1f}x"
        rows.append(f"{case.name:<34}{'on' if checks else 'off':<6}{rates}")
    return rows


def bench() -> None:
    chip = CHIPS[options().arch]
    print(f"Emulating {chip.name} with the {options().engine} engine; float32, best of repeated runs.")
    print(f"CPU: {cpu_description()}")
    print(f"{'':<34}{'checks':<6}{'M instr/s':>11}{'GB/s':>9}{'time/NumPy':>12}", flush=True)
    for case in _cases(chip.has_regbase):
        print(*_rows(case), sep="\n", flush=True)
