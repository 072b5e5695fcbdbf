"""Registers of every kind carried through compiled loops, with the checks on."""

import warnings

import numpy as np

import regsim as rs
from regsim import reg
from tests.support import F32, flag, gm, launch, ub

U32, S64, TWO = np.uint32, np.int64, reg.RegTraitNumTwo
UPDATE, MERGING = reg.PostLiteral.POST_MODE_UPDATE, reg.MaskMergeMode.MERGING


@rs.simd_vf
def sum_gathered(table, index, y, count):
    value, total, places = reg.RegTensor(F32), reg.RegTensor(F32), reg.RegTensor(U32)
    reg.Duplicate(total, 0.0)
    for k in range(rs.CeilDivision(count, 64)):
        mask, count = reg.UpdateMask(F32, count)
        reg.LoadAlign(places, index, reg.CreateAddrReg(U32, k, 64))
        reg.Gather(value, table + 1, places, mask)
        reg.Add(total, total, value, mask, mode=MERGING)
    reg.Reduce(total, total, reg.CreateMask(F32))
    reg.StoreAlign(y, total, reg.MaskReg(), dist=reg.StoreDist.DIST_FIRST_ELEMENT_B32)


def test_an_accumulator_of_gathers(engine):
    table, index, y = np.arange(51, dtype=F32), np.arange(150, dtype=U32) * 7 % 50, np.zeros(1, F32)
    sum_gathered(table, index, y, index.size)
    assert y[0] == table[1:][index].sum()


@rs.simd_vf
def swap_words(x, count):
    pair, low = reg.RegTensor(S64, TWO), reg.RegTensor(U32)
    for _ in range(rs.CeilDivision(count, 64)):
        mask, count = reg.UpdateMask(S64, count, reg_trait=TWO)
        reg.LoadAlign(pair, x)
        reg.Move(low, pair.reg[0])
        reg.Move(pair.reg[0], pair.reg[1])
        reg.Move(pair.reg[1], low)
        x = reg.StoreAlign(x, pair, 64, mask, post_mode=UPDATE)


def test_the_planes_of_a_pair(engine):
    x = np.arange(100, dtype=S64)
    swap_words(x, x.size)
    assert x.tolist() == [k << 32 for k in range(100)]


@rs.simd_vf
def pack_signs(x, y, count):
    a, negative, sink = reg.RegTensor(F32), reg.MaskReg(), reg.UnalignRegForStore()
    for k in range(rs.CeilDivision(count, 64)):
        mask, count = reg.UpdateMask(F32, count)
        reg.LoadAlign(a, x + 64 * k)
        reg.Compares(negative, a, 0.0, reg.CreateMask(F32), mode=rs.CMPMODE.LT)
        reg.And(negative, negative, mask, reg.CreateMask(F32))
        y = reg.StoreUnAlign(y, negative, sink)
    reg.StoreUnAlignPost(y, sink, 0)


def test_undefined_lanes_are_compared_and_then_dropped(engine):
    x, y = np.random.default_rng(0).normal(size=300).astype(F32), np.zeros(10, U32)
    pack_signs(x, y, x.size)
    assert np.flatnonzero(np.unpackbits(y.view(np.uint8), bitorder="little")).tolist() == np.flatnonzero(x < 0).tolist()


def test_ar_outlives_the_function(engine):
    @rs.simd_vf
    def keep_every_third(y):
        a, sink = reg.RegTensor(F32), reg.UnalignRegForStore()
        reg.ClearSpr(rs.SpecialPurposeReg.AR)
        for k in range(4):
            reg.Arange(a, 64 * k)
            reg.Squeeze(a, a, reg.CreateMask(F32, reg.MaskPattern.M3), store=reg.GatherMaskMode.STORE_REG)
            reg.StoreUnAlign(y, a, sink)
        reg.StoreUnAlignPost(y, sink)

    def body(out):
        local = ub(F32, 128)
        keep_every_third(local.GetPhyAddr())
        flag(rs.HardEvent.V_MTE3)
        rs.DataCopy(gm(out), local, rs.GetSpr(rs.SpecialPurposeReg.AR) // 4)

    y = np.zeros(88, F32)
    launch(body, y)
    assert y.tolist() == [k for k in range(256) if k % 64 % 3 == 0]


def test_ending_a_stream_in_a_loop_drops_no_pointer(engine):
    @rs.simd_vf
    def mark_rows(y, rows):
        a, sink = reg.RegTensor(F32), reg.UnalignRegForStore()
        reg.Duplicate(a, 1.0)
        for row in range(rows):
            end = reg.StoreUnAlign(y + 3 * row, a, sink, 2)
            reg.StoreUnAlignPost(end, sink, 0)

    y = np.zeros(6, F32)
    with warnings.catch_warnings(action="error"):
        mark_rows(y, 2)
    assert y.tolist() == [1, 1, 0, 1, 1, 0]
