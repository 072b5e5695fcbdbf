"""A newcomer's mistakes are refused with the remedy, and never pass in silence."""

import math
import warnings

import numpy as np
import pytest

import regsim as rs
from regsim import reg, simt
from tests.support import F32, fault, gm, launch, ub


def branch_on_a_mask(x):
    if reg.CreateMask(F32, reg.MaskPattern.ALLF):
        x[0] = 1


def compare_a_register(x):
    if reg.RegTensor(F32) == 0:
        x[0] = 1


def keep_the_pair(x):
    reg.StoreAlign(x, reg.RegTensor(F32), reg.UpdateMask(F32, 9))


def cast_without_a_trait(x):
    reg.Cast(reg.RegTensor(np.float16), reg.RegTensor(F32), reg.CreateMask(F32))


@pytest.mark.parametrize(
    ("function", "advice"),
    [
        (branch_on_a_mask, "Select"),
        (compare_a_register, "Compare"),
        (keep_the_pair, "mask, count ="),
        (cast_without_a_trait, "trait=CastTrait(RegLayout.ZERO"),
    ],
)
def test_in_a_vector_function(function, advice, engine):
    with fault("bad-operand", says=advice):
        rs.simd_vf(function)(np.zeros(64, F32))


def test_in_a_kernel():
    x = np.zeros(8, F32)
    with fault("bad-operand", says="GetValue"):
        launch(lambda x: gm(x)[0] == 0, x)
    with fault("bad-operand", says="SetGlobalBuffer"):
        launch(lambda x: rs.GlobalTensor(x), x)
    with rs.config(arch=2201), fault("bad-operand", says="arch 2201 has no Muls"):
        launch(lambda: rs.Muls(ub(F32, 8), ub(F32, 8), ub(F32, 8, 32), 8))


def test_a_built_in_without_its_axis(engine):
    with fault("bad-operand", says="threadIdx.x"):
        rs.simt_vf(lambda: simt.threadIdx == 0 or None)[1, 1]()


@pytest.mark.parametrize(
    ("compute", "advice"),
    [
        (lambda v: math.exp(v), "expf"),
        (lambda v: 10000**v, "powf"),
        (lambda v: v.astype(np.float16), "static_cast"),
        (lambda v: [reg.MaskPattern.H, None][int(v)], "simt.local"),
    ],
)
def test_what_cannot_be_compiled_names_its_replacement(compute, advice):
    with pytest.raises(rs.CompileError, match=advice):
        rs.simt_vf(lambda x: print(compute(x[0])))[1, 1](np.zeros(1, F32))


def test_a_compilation_for_each_value_is_pointed_out(monkeypatch):
    @rs.simd_vf
    def scale(x, n):
        x[0] = n**-0.5

    monkeypatch.setattr("regsim.compiler.driver._MANY_VARIANTS", 2)
    with pytest.warns(UserWarning, match="for each value of this power") as seen:
        for n in range(1, 6):
            scale(np.zeros(1, F32), n)
    assert len(seen) == 1


def test_options_need_a_with_block():
    with pytest.warns(UserWarning, match="without `with`"):
        rs.config(arch=2201)
    with warnings.catch_warnings(action="error"):
        cores = rs.config(arch=2201)(lambda: rs.PlatformAscendC().GetCoreNumAiv())
        assert (cores(), cores(), rs.PlatformAscendC().GetCoreNumAiv()) == (48, 48, 64)


def test_a_notebook_shows_only_the_users_frames():
    def read_too_early():
        bool(ub(F32, 8).GetValue(0))

    with fault("uninitialized") as caught:
        launch(read_too_early)
    *frames, report = caught.value._render_traceback_()
    assert "read_too_early" in frames[-1] and "scheduler" not in "".join(frames) and report.endswith(str(caught.value))
