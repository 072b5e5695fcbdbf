"""What unaligned streams need of the chip: a cleared AR, and one of four registers in each direction."""

import warnings
from contextlib import nullcontext

import numpy as np
import pytest

import regsim as rs
from regsim import reg
from tests.support import F32, fault_unless, flag, gm, launch, twins, ub

AR, S64, TWO = rs.SpecialPurposeReg.AR, np.int64, reg.RegTraitNumTwo


@rs.simd_vf
def clear_ar():
    reg.ClearSpr(AR)


@rs.simd_vf
def keep_eight(y):
    a, sink = reg.RegTensor(F32), reg.UnalignRegForStore()
    reg.Arange(a, 0.0)
    reg.Squeeze(a, a, reg.CreateMask(F32, reg.MaskPattern.VL8), store=reg.GatherMaskMode.STORE_REG)
    reg.StoreUnAlign(y, a, sink)
    reg.StoreUnAlignPost(y, sink)


def compact(out, clear):
    local = ub(F32, 8)
    clear()
    keep_eight(local.GetPhyAddr())
    flag(rs.HardEvent.V_MTE3)
    rs.DataCopy(gm(out)[8 * rs.GetBlockIdx()], local, 8)


@pytest.mark.parametrize("clear", [clear_ar, lambda: rs.ClearSpr(AR)], ids=["function", "body"])
@twins
def test_each_block_must_clear_ar(clear, fixed, engine):
    y = np.zeros(16, F32)
    with fault_unless(fixed, "uninitialized", at="StoreUnAlign(", says="ClearSpr"):
        launch(compact, y, lambda: (fixed or rs.GetBlockIdx() == 0) and clear(), blocks=2)
    assert y[:8].tolist() == list(range(8))


def test_the_host_finds_ar_cleared(engine):
    for _ in range(2):
        keep_eight(y := np.zeros(8, F32))
        assert y.tolist() == list(range(8))


def warns_unless(fixed, kind):
    return warnings.catch_warnings(action="error") if fixed else pytest.warns(rs.DeviceWarning, match=kind)


def _loads_side_by_side(x, a, passes, sources, extra):
    for source in sources:
        reg.LoadUnAlignPre(source, x + 1)
    for k in range(passes):
        for source in sources:
            reg.LoadUnAlign(a, source, x + 1 + 64 * k)
        extra(a, x)


def _nothing(*_):
    pass


@pytest.mark.parametrize("fifth", ["register", "Load"])
@twins
def test_four_load_streams_fit(fifth, fixed, engine):
    count, extra = (5 - fixed, _nothing) if fifth == "register" else (4 - fixed, reg.Load)

    @rs.simd_vf
    def read(x, passes):
        _loads_side_by_side(x, reg.RegTensor(F32), passes, [reg.UnalignRegForLoad() for _ in range(count)], extra)

    with warns_unless(fixed, "UnalignRegForLoad"), rs.config(checks=False) if fifth == "Load" else nullcontext():
        read(np.ones(200, F32), 2)


@twins
def test_four_store_streams_fit_beside_four_load_streams(fixed, engine):
    @rs.simd_vf
    def write(x, y):
        a, sinks = reg.RegTensor(F32), [reg.UnalignRegForStore() for _ in range(5 - fixed)]
        reg.Duplicate(a, 1.0)
        ends = [reg.StoreUnAlign(y + 8 * k, a, sink, 3) for k, sink in enumerate(sinks)]
        _loads_side_by_side(x, a, 1, [reg.UnalignRegForLoad() for _ in range(4)], _nothing)
        for end, sink in zip(ends, sinks, strict=True):
            reg.StoreUnAlignPost(end, sink, 0)

    with warns_unless(fixed, "UnalignRegForStore"), rs.config(checks=False):
        write(np.ones(200, F32), np.zeros(40, F32))


def test_streams_that_follow_one_another_share_registers(engine):
    @rs.simd_vf
    def copy(x, y, passes):
        a = reg.RegTensor(F32)
        pairs = [(reg.UnalignRegForLoad(), reg.UnalignRegForStore()) for _ in range(5)]
        for row in range(passes):
            for k, (source, sink) in enumerate(pairs):
                reg.LoadUnAlignPre(source, x + 5 * row + k)
                reg.LoadUnAlign(a, source, x + 5 * row + k)
                end = reg.StoreUnAlign(y + 5 * row + k, a, sink, 1)
                reg.StoreUnAlignPost(end, sink, 0)

    x, y = np.arange(10, dtype=F32), np.zeros(10, F32)
    with warnings.catch_warnings(action="error"), rs.config(checks=False):
        copy(x, y, 2)
    assert (x == y).all()


@rs.simd_vf
def copy_pairs(x, y, count):
    pair, source = reg.RegTensor(S64, TWO), reg.UnalignRegForLoad()
    reg.LoadUnAlignPre(source, x)
    for _ in range(rs.CeilDivision(count, 64)):
        step = min(count, 64)
        mask, count = reg.UpdateMask(S64, count, reg_trait=TWO)
        x = reg.LoadUnAlign(pair, source, x, step)
        y = reg.StoreAlign(y, pair, step, mask, post_mode=reg.PostLiteral.POST_MODE_UPDATE)


@pytest.mark.parametrize("count", [67, 105])
def test_a_pair_may_step_by_the_length_of_a_tail(count, engine):
    x, y = np.arange(count, dtype=S64), np.zeros(count, S64)
    copy_pairs(x, y, count)
    assert (x == y).all()
