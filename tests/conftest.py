import os
import re
import signal
import sys
import tempfile
from pathlib import Path
from zlib import crc32

import pytest
from hypothesis import HealthCheck, settings

import regsim as rs
from regsim.codegen import jit
from tests.isa.judging import broken_promise, recording, without_shortcuts

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="also run the slow tests, and all cases of each sweep")


def pytest_collection_modifyitems(config, items):
    def is_kept(item):
        is_left_out = item.get_closest_marker("sweep") and crc32(item.nodeid.encode()) % 3
        return config.option.thorough or not (is_left_out or item.get_closest_marker("slow"))

    config.hook.pytest_deselected(items=[item for item in items if not is_kept(item)])
    items[:] = filter(is_kept, items)


def pytest_configure(config):
    """Keeps the tests out of the user's cache. Workers and child processes inherit the variable, and share the code."""
    config.addinivalue_line("markers", "drafts: vector functions start as drafts, which compile three times as fast")
    config.addinivalue_line("markers", "sweep: many cases of one kind, of which a third run without --thorough")
    config.addinivalue_line("markers", "slow: runs only with --thorough")
    config.addinivalue_line("markers", "judges: the forms of the table that a test judges; see tests/isa/judging.py")
    if not os.environ.get("REGSIM_CACHE_DIR"):
        folder = tempfile.TemporaryDirectory(prefix="regsim-cache-")
        os.environ["REGSIM_CACHE_DIR"] = folder.name
        config.add_cleanup(folder.cleanup)


@pytest.fixture(scope="session", autouse=sys.platform == "linux")
def _no_address_in_emitted_text():
    """Such code would work, and never be found in the cache again."""
    generate = jit._object_code

    def checked(text, *more):
        if numbers := set(map(int, re.findall(r" (\d{14,15})\b", text))):
            for start, end in re.findall(r"^(\w+)-(\w+)", Path("/proc/self/maps").read_text(), re.MULTILINE):
                if any(int(start, 16) <= number < int(end, 16) for number in numbers):
                    pytest.fail(f"{text.partition('(')[0]} holds an address; use memory.linked")
        return generate(text, *more)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jit, "_object_code", checked)
        yield


@pytest.fixture(autouse=True)
def _final_code(request, monkeypatch):
    """Few tests run a loop until it is hot, so they would see only drafts. Those marked `drafts` run as users do."""
    if not request.node.get_closest_marker("drafts"):
        monkeypatch.setattr(jit, "HOT_PASSES", 0)


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("REGSIM_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def ctrl_c():
    """A shell starts a background job with SIGINT ignored."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.fixture(params=["jit", "python"])
def engine(request):
    """Runs a test on both engines."""
    with rs.config(engine=request.param):
        yield request.param


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Holds a test to its `oracle_for` and `effect_of` marks."""
    promised = {form for mark in item.iter_markers("judges") for form in mark.kwargs["forms"]}
    if not promised or item.funcargs.get("fixed") is False:
        return (yield)
    with recording() as run:
        yield
        if promised - run.forms:
            with without_shortcuts():
                item.runtest()
    if undone := broken_promise(promised, run, item.funcargs.get("engine", "jit")):
        pytest.fail(undone, pytrace=False)
