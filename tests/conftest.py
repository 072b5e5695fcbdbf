import pytest
from hypothesis import HealthCheck, settings

import regsim as rs

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(params=["jit", "python"])
def engine(request):
    """Runs a test on both engines."""
    with rs.config(engine=request.param):
        yield request.param
