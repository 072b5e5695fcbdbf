"""Object code is kept by its text, so the text must not depend on the process. `memory.linked` keeps a value out."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import regsim as rs
from regsim.codegen import jit, store
from regsim.lanes import memory
from regsim.lanes.control import routine
from tests.compiler.programs import define
from tests.support import fault

EXAMPLES = ["kernel_add", "softmax", "rms_norm_quant", "simt_gather", "simt_warp_reduction", "matmul_basic_path"]
RUN = """
import runpy, sys
for name in sys.argv[1:]:
    runpy.run_module(f"examples.{name}", run_name="__main__")
"""
WITHOUT_COMPILING = """
from regsim import sites
from regsim.codegen import jit
for number in range(100):
    sites.site_at("another", sites.Line("another.py", number))
def refuse(text, *_):
    raise SystemExit(f"this text differs between processes: {text.partition('(')[0]}")
jit._object_code = refuse
"""


@pytest.mark.slow
def test_another_process_finds_all_the_code_in_any_order():
    for seed, script, names in (("1", RUN, EXAMPLES), ("2", WITHOUT_COMPILING + RUN, EXAMPLES[::-1])):
        command, environment = [sys.executable, "-c", script, *names], os.environ | {"PYTHONHASHSEED": seed}
        done = subprocess.run(command, env=environment, cwd=Path(__file__).parents[2], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


def test_functions_that_share_code_report_their_own_lines(empty_cache):
    source = """
    @rs.simd_vf
    def f(x, z):
        a, mask = reg.RegTensor(np.float32), reg.CreateMask(np.float32)
        reg.StoreAlign(z, a, mask)  # {}
        reg.LoadAlign(a, z)
        reg.StoreAlign(x, a, mask)
    """
    counts = []
    for comment in ("in the first", "in the second"):
        with rs.config(engine="jit"), fault("uninitialized", says=comment):
            define(source.format(comment))(*np.zeros((2, 64), np.float32))
        counts.append(len(store.entries()))
    assert counts[0] == counts[1] > 0


def test_a_linked_word_is_no_part_of_the_code(empty_cache):
    def adding(value):
        return routine(lambda x: x + memory.linked(value, "test"))

    for value in (0, 7, -1, 1 << 56):
        assert adding(value)(1) == value + 1
    assert len(store.entries()) == 1


def test_each_cpu_has_its_own_key(monkeypatch):
    keys = set()
    for cpu, features in (("haswell", "+avx2"), ("haswell", "+avx2,+fma"), ("znver3", "+avx2")):
        monkeypatch.setenv("NUMBA_CPU_NAME", cpu)
        monkeypatch.setenv("NUMBA_CPU_FEATURES", features)
        keys.add(jit._target.__wrapped__().key)
    assert len(keys) == 3


@pytest.mark.skipif(sys.platform != "linux", reason="the tests read the addresses from /proc")
def test_the_tests_notice_an_address_in_the_text():
    table = np.arange(4)
    with pytest.raises(pytest.fail.Exception, match="memory.linked"):
        routine(lambda: memory.load_word(table.ctypes.data + 8))()
    assert routine(lambda: memory.load_word(memory.table_address(table) + 8))() == 1
