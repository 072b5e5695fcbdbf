"""Common kinds of register loop, with checks off and on. `pytest -s` prints the time for each register."""

import numpy as np
import pytest

import regsim as rs
from benchmarks.support import best_seconds
from regsim import reg

F16, F32 = np.float16, np.float32
COUNT, PASSES = 4096, 500
UPDATE = reg.PostLiteral.POST_MODE_UPDATE
ROUNDED = reg.CastTrait(reg.RegLayout.ZERO, reg.SatMode.NO_SAT, reg.MaskMergeMode.ZEROING, rs.RoundMode.CAST_RINT)


def add(x, y, z, count):
    a, b = reg.RegTensor(F32), reg.RegTensor(F32)
    for i in range(rs.CeilDivision(count, 64)):
        mask, count = reg.UpdateMask(F32, count)
        reg.LoadAlign(a, x + i * 64)
        reg.LoadAlign(b, y + i * 64)
        reg.Add(a, a, b, mask)
        reg.StoreAlign(z + i * 64, a, mask)


def add_as_in_cpp(x, y, z, count):
    """Registers are declared first, and integers wrap."""
    a, b, mask = reg.RegTensor(F32), reg.RegTensor(F32), reg.MaskReg()
    i, left, loops = 0, rs.static_cast(rs.uint32_t, count), rs.static_cast(rs.uint16_t, (count + 63) // 64)
    for _ in range(loops):
        mask, left = reg.UpdateMask(F32, left)
        offset = rs.static_cast(rs.uint32_t, i * 64)
        reg.LoadAlign(a, x + offset)
        reg.LoadAlign(b, y + offset)
        reg.Add(a, a, b, mask)
        reg.StoreAlign(z + offset, a, mask)
        i = rs.static_cast(rs.uint16_t, i + 1)


def scale_in_place(x, y, z, count):
    a, (mask, _) = reg.RegTensor(F32), reg.UpdateMask(F32, count)
    for _ in range(count // 64):
        reg.LoadAlign(a, z)
        reg.Muls(a, a, 1.0, mask)
        z = reg.StoreAlign(z, a, 64, mask, post_mode=UPDATE)


def cast(x, y, z, count):
    a, b, z = reg.RegTensor(F32), reg.RegTensor(F16), z.view(F16)
    for i in range(rs.CeilDivision(count, 64)):
        mask, count = reg.UpdateMask(F32, count)
        reg.LoadAlign(a, x + i * 64)
        reg.Cast(b, a, mask, trait=ROUNDED)
        reg.StoreAlign(z + i * 64, b, mask, dist=reg.StoreDist.DIST_PACK_B32)


def widen(x, y, z, count):
    a, b, x = reg.RegTensor(F32), reg.RegTensor(F16), x.view(F16)
    for i in range(rs.CeilDivision(count, 64)):
        mask, count = reg.UpdateMask(F32, count)
        reg.LoadAlign(b, x + i * 64, dist=reg.LoadDist.DIST_UNPACK_B16)
        reg.Cast(a, b, mask, trait=ROUNDED)
        reg.StoreAlign(z + i * 64, a, mask)


def accumulate(x, y, z, count):
    a, total, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
    reg.Duplicate(total, 0.0)
    for i in range(rs.CeilDivision(count, 64)):
        mask, count = reg.UpdateMask(F32, count)
        reg.LoadAlign(a, x + i * 64)
        reg.Add(total, total, a, mask, mode=reg.MaskMergeMode.MERGING)
    reg.StoreAlign(z, total, full)


def sum_each(x, y, z, count):
    a, full = reg.RegTensor(F32), reg.CreateMask(F32)
    for i in range(count // 64):
        reg.LoadAlign(a, x + i * 64)
        reg.Reduce(a, a, full)
        reg.StoreAlign(z + i, a, full, dist=reg.StoreDist.DIST_FIRST_ELEMENT_B32)


def scale_each(x, y, z, count):
    a, b, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
    for i in range(count // 64):
        reg.LoadAlign(a, x + i * 64)
        reg.LoadAlign(b, y + i, dist=reg.LoadDist.DIST_BRC_B32)
        reg.Mul(a, a, b, full)
        reg.StoreAlign(z + i * 64, a, full)


def choose(x, y, z, count):
    a, b, greater = reg.RegTensor(F32), reg.RegTensor(F32), reg.MaskReg()
    for i in range(rs.CeilDivision(count, 64)):
        mask, count = reg.UpdateMask(F32, count)
        reg.LoadAlign(a, x + i * 64)
        reg.LoadAlign(b, y + i * 64)
        reg.Compare(greater, a, b, mask, mode=rs.CMPMODE.GT)
        reg.Select(a, a, b, greater)
        reg.StoreAlign(z + i * 64, a, mask)


def short_rows(x, y, z, count):
    a = reg.RegTensor(F32)
    for i in range(count // 64):
        mask, _ = reg.UpdateMask(F32, count // 100 + 3)
        reg.LoadAlign(a, x + i * 64)
        reg.Muls(a, a, 2.0, mask)
        reg.StoreAlign(z + i * 64, a, mask)


def unaligned_stream(x, y, z, count):
    a, source, sink, x, z = reg.RegTensor(F32), reg.UnalignReg(), reg.UnalignReg(), x + 1, z + 3
    reg.LoadUnAlignPre(source, x)
    for _ in range(count // 64 - 1):
        x = reg.LoadUnAlign(a, source, x, 64)
        z = reg.StoreUnAlign(z, a, sink, 64)
    reg.StoreUnAlignPost(z, sink, 0)


LOOPS = add, add_as_in_cpp, scale_in_place, cast, widen, accumulate, sum_each, scale_each, choose, short_rows
LOOPS += (unaligned_stream,)


@rs.simd_vf
def repeat(loop, x, y, z, count, passes):
    for _ in range(passes):
        loop(x, y, z, count)
        reg.LocalMemBar(reg.MemType.VEC_ALL, reg.MemType.VEC_ALL)


def runner(loop, checks):
    x, y, z = np.random.default_rng(0).uniform(1, 9, (3, COUNT)).astype(F32)

    def run():
        with rs.config(checks=checks):
            repeat(loop, x, y, z, COUNT, PASSES)

    run()
    return run


@pytest.mark.parametrize("checks", [False, True], ids=["unchecked", "checked"])
@pytest.mark.parametrize("loop", LOOPS, ids=lambda loop: loop.__name__)
def test_loop(benchmark, loop, checks):
    run = runner(loop, checks)
    benchmark.group = f"{COUNT // 64 * PASSES} passes of a register loop"
    benchmark.pedantic(run, rounds=20)
    nanoseconds = benchmark.extra_info["nanoseconds"] = best_seconds(run) / (COUNT // 64 * PASSES) * 1e9
    print(f"\n{loop.__name__:20}{nanoseconds:7.1f} ns")
