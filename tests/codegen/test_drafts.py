"""A vector function starts as a draft, and gets its final code once its loops are hot."""

import gc
import weakref

import numpy as np
import pytest

import regsim as rs
from regsim.codegen import jit
from tests.compiler.programs import define
from tests.support import fault

pytestmark = pytest.mark.drafts
SOURCE = """
@rs.simd_vf
def f(x, n, passes):
    a = reg.RegTensor(F32)
    for _ in range(passes):
        left = n
        for i in range(rs.CeilDivision(n, 64)):
            mask, left = reg.UpdateMask(F32, left)
            reg.LoadAlign(a, x + i * 64)
            reg.Adds(a, a, 1, mask)
            reg.StoreAlign(x + i * 64, a, mask)  # here
        reg.LocalMemBar(reg.MemType.VEC_ALL, reg.MemType.VEC_ALL)
"""


@pytest.fixture
def loaded(monkeypatch):
    """For each module of `f`: whether it was compiled quickly, and a weak reference to its engine."""
    found, linked = [], jit._linked

    def noting(text, is_quick, words):
        engine = linked(text, is_quick, words)
        if text.startswith("define i64 @regsim.f("):
            found.append((is_quick, weakref.ref(engine)))
        return engine

    monkeypatch.setattr(jit, "_linked", noting)
    with rs.config(engine="jit"):
        yield found


@pytest.mark.parametrize("checks", [True, False])
@pytest.mark.parametrize("calls", [1, 8])
def test_the_passes_of_all_calls_count(loaded, calls, checks):
    function, x, passes = define(SOURCE), np.zeros(200, np.float32), jit.HOT_PASSES // 4 // calls
    with rs.config(checks=checks):
        function(x, 197, 1)
        assert [is_quick for is_quick, _ in loaded] == [True]
        for _ in range(calls):
            function(x, 197, passes)
        assert [is_quick for is_quick, _ in loaded] == [True, False]
        countdown = jit._global(loaded[0][1](), "countdown")
        before = countdown[0]
        function(x, 197, 1)
    assert countdown[0] == before, "the draft still runs"
    assert x.tolist() == [calls * passes + 2] * 197 + [0] * 3


def test_both_give_one_report_and_are_freed(loaded):
    function, reports = define(SOURCE), []
    for _ in range(2):
        with fault("out-of-bounds", at="here") as caught:
            function(np.zeros(200, np.float32), 201, 1)
        reports.append(str(caught.value))
        function(np.zeros(200, np.float32), 200, jit.HOT_PASSES // 4)
    assert reports[0] == reports[1] and len(loaded) == 2
    del function, caught
    gc.collect(), gc.collect()
    assert not any(engine() for _, engine in loaded)
