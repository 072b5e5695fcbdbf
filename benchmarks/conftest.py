"""Adds rates to pytest-benchmark's report, for benchmarks that note their `bytes` or `instructions`."""

import os
import tempfile

import pytest

from regsim.codegen import jit

# Numba reads this when it is imported.
os.environ["NUMBA_ENABLE_CUDASIM"] = "1"

_rates: list[str] = []


def pytest_configure(config):
    """Code from an earlier run would hide the time of compiling."""
    folder = tempfile.TemporaryDirectory(prefix="regsim-cache-")
    os.environ["REGSIM_CACHE_DIR"] = folder.name
    config.add_cleanup(folder.cleanup)


@pytest.fixture(autouse=True)
def _final_code(request, monkeypatch):
    """All but the benchmarks of starting measure hot code, however few rounds they run."""
    if request.path.stem != "test_start":
        monkeypatch.setattr(jit, "HOT_PASSES", 0)


@pytest.fixture(autouse=True)
def _note_rates(request):
    benchmark = request.getfixturevalue("benchmark") if "benchmark" in request.fixturenames else None
    yield
    if benchmark is not None and benchmark.stats is not None and "bytes" in benchmark.extra_info:
        info, seconds = benchmark.extra_info, benchmark.stats.stats.min
        issued = f"{info['instructions'] / seconds / 1e6:10.2f} M instructions/s" if "instructions" in info else ""
        _rates.append(f"{request.node.name:44} {info['bytes'] / seconds / 1e9:8.2f} GB/s {issued}")


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line(f"CPU: {jit.cpu_description()}")
    if _rates:
        terminalreporter.section("emulated rates, from the best round")
        terminalreporter.write_line("\n".join(_rates))
