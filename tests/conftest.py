import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

import regsim as rs

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Keeps the tests out of the user's cache. Workers and child processes inherit the variable, and share the code."""
    if not os.environ.get("REGSIM_CACHE_DIR"):
        folder = tempfile.TemporaryDirectory(prefix="regsim-cache-")
        os.environ["REGSIM_CACHE_DIR"] = folder.name
        config.add_cleanup(folder.cleanup)


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("REGSIM_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(params=["jit", "python"])
def engine(request):
    """Runs a test on both engines."""
    with rs.config(engine=request.param):
        yield request.param
