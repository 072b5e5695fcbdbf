"""The fast copy of a loop gives the results and the reports of the general code, whichever pass is unusual."""

import random

import numpy as np
import pytest

import regsim as rs
from regsim import reg
from tests.support import F32, fault_unless, flag, gm, launch, twins, ub

ALL, MERGING = reg.MemType.VEC_ALL, reg.MaskMergeMode.MERGING
SIZE = 1024


def aligned(a, p):
    reg.LoadAlign(a, p)


def unaligned(a, p):
    reg.Load(a, p + 3)


def broadcast(a, p):
    reg.LoadAlign(a, p + 5, dist=reg.LoadDist.DIST_BRC_B32)


@rs.simd_vf
def two_loops(load, p, first, second, third, fourth, count, width, fenced):
    a, b, total = reg.RegTensor(F32), reg.RegTensor(F32), reg.RegTensor(F32)
    reg.Duplicate(total, 0.0)
    for i in range(4):
        mask, count = reg.UpdateMask(F32, count)
        load(a, p + first + i * 64)
        reg.Add(total, total, a, mask, mode=MERGING)
        reg.Adds(b, a, 0.5, mask)
        reg.StoreAlign(p + second + i * 64, b, mask)
    if fenced:
        reg.LocalMemBar(ALL, ALL)
    fixed, _ = reg.UpdateMask(F32, width)
    for i in range(4):
        load(a, p + third + i * 64)
        reg.Add(a, a, total, fixed)
        reg.StoreAlign(p + fourth + i * 64, a, fixed)


def outcome(engine, load, hole, late, pending, arguments):
    """UB is filled but for 8 elements at `hole`. Copies at `late` and `pending` are not waited for."""

    def body(x, z):
        local = ub(F32, SIZE)
        rs.DataCopy(local, gm(x), hole)
        rs.DataCopy(local[hole + 8], gm(x + hole + 8), SIZE - hole - 8)
        rs.PipeBarrier(rs.PIPE_ALL)
        if late is not None:
            rs.DataCopy(local[late], gm(x), 8)
        if pending is not None:
            rs.DataCopy(gm(z + 256), local[pending], 8)
        rs.asc_vf_call(two_loops, load, local.GetPhyAddr(), *arguments)
        flag(rs.HardEvent.V_MTE3)
        rs.DataCopy(gm(z), local[arguments[3]], 256)

    z = np.zeros(264, F32)
    try:
        with rs.config(engine=engine):
            launch(body, np.arange(SIZE, dtype=F32), z)
    except rs.KernelError as error:
        return error.code, str(error)
    return "clean", z.tobytes()


@pytest.mark.parametrize("load", [aligned, unaligned, broadcast])
def test_any_pass_may_leave_the_copy(load):
    """The python engine has no copy, so it shows what the general code does."""
    rng, codes = random.Random(0), set()
    for _ in range(40):
        places = [rng.choice([0, 256, 512, 704, 8 * rng.randrange(97)]) for _ in range(4)]
        counts = rng.choice([256, 256, rng.randrange(256)]), rng.choice([64, 64, rng.randrange(64)])
        copies = [rng.choice([None, None, None, 8 * rng.randrange(128)]) for _ in range(2)]
        case = load, 8 * rng.randrange(1, 127), *copies, (*places, *counts, rng.random() < 0.5)
        expected = outcome("python", *case)
        assert outcome("jit", *case) == expected, case
        codes.add(expected[0])
    assert codes >= {"clean", "pipe-hazard", "missing-membar"}


def by_store(p, value, mask):
    reg.StoreAlign(p, value, mask)


def by_one_element(p, value, mask):
    reg.StoreAlign(p + 63, value, mask, dist=reg.StoreDist.DIST_FIRST_ELEMENT_B32)


def by_scatter(p, value, mask):
    reg.Arange(index := reg.RegTensor(np.int32), 0)
    reg.Scatter(p, value, index.view(np.uint32), mask)


@rs.simd_vf
def reread(store, x, z, passes, fixed):
    a, blank, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
    if fixed:
        reg.Duplicate(blank, 1.0)
    for round in range(2):
        for i in range(passes):
            reg.LoadAlign(a, x + i * 64)
            reg.StoreAlign(z + i * 64, a, full)
        reg.LocalMemBar(ALL, ALL)
        if round == 0:
            store(x + 64, blank, full)
        reg.LocalMemBar(ALL, ALL)
    reg.Duplicate(a, 0.0)
    reg.StoreAlign(x + 64, a, full)


@twins
@pytest.mark.parametrize("store", [by_store, by_one_element, by_scatter])
def test_a_block_that_was_defined_can_become_undefined(store, fixed):
    x, z = np.ones(192, F32), np.zeros(192, F32)
    with fault_unless(fixed, "uninitialized"):
        reread(store, x, z, 3, fixed)
        assert (z == 1).all()


@rs.simd_vf
def store_then_load(store, x, z, fenced):
    a, b, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
    reg.Duplicate(a, 2.0)
    for i in range(1, 2):
        store(x + i * 64, a, full)
    if fenced:
        reg.LocalMemBar(ALL, ALL)
    for i in range(3):
        reg.LoadAlign(b, x + i * 64)
        reg.StoreAlign(z + i * 64, b, full)


@twins
@pytest.mark.parametrize("store", [by_store, by_one_element, by_scatter])
def test_a_load_is_judged_against_every_kind_of_store(store, fixed):
    x, z = np.ones(192, F32), np.zeros(192, F32)
    with fault_unless(fixed, "missing-membar"):
        store_then_load(store, x, z, fixed)
        assert z[127] == 2
