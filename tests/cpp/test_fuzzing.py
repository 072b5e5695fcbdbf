"""Generated scalar programs give what a native build of them gives."""

import shutil

import pytest

import regsim as rs
from tests.cpp.scalar_programs import Batch

pytestmark = pytest.mark.skipif(shutil.which("g++") is None, reason="the oracle is a build with g++")


def test_kernel_bodies(tmp_path):
    batch = Batch(tmp_path, range(16), is_compiled=False)
    for seed in range(16):
        batch.compare(seed, "body")


@pytest.mark.drafts
def test_vector_and_simt_functions(tmp_path):
    batch = Batch(tmp_path, range(6), is_compiled=True)
    for seed in range(6):
        for engine in ("python", "jit") if seed in (0, 1, 2) else ["python"]:
            with rs.config(engine=engine):
                batch.compare(seed, ("vector", "thread")[seed % 2], rounds=3)
