import pytest

import regsim as rs


@pytest.fixture
def arch(request):
    with rs.config(arch=request.param):
        yield request.param
