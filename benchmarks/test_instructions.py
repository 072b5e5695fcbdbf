"""Time per register instruction, with the loads and store that feed it. `pytest -s` prints the table.

The yardstick is a float32 Add in the same loop. Each limit is two to four times the ratio on a host with
AVX-512, so it catches an instruction that falls back to handling its lanes one by one.
"""

import numpy as np
import pytest
from ml_dtypes import bfloat16

import regsim as rs
from benchmarks.support import best_seconds
from regsim import reg

F16, F32, S16, S32, U16, U32 = np.float16, np.float32, np.int16, np.int32, np.uint16, np.uint32
REGISTERS, PASSES = 16, 2000
ROUNDED = reg.CastTrait(reg.RegLayout.ZERO, reg.SatMode.SAT, reg.MaskMergeMode.ZEROING, rs.RoundMode.CAST_RINT)


def unary(function, **options):
    return lambda d, a, b, mask, p: function(d, a, mask, **options)


def binary(function):
    return lambda d, a, b, mask, p: function(d, a, b, mask)


def with_scalar(function):
    return lambda d, a, b, mask, p: function(d, a, 3, mask)


def cast_to(dtype):
    return lambda d, a, b, mask, p: reg.Cast(d.view(dtype), a, mask, trait=ROUNDED)


def compare_and_select(d, a, b, mask, p):
    greater = reg.MaskReg()
    reg.Compare(greater, a, b, mask, mode=rs.CMPMODE.GT)
    reg.Select(d, a, b, greater)


def load_unaligned(d, a, b, mask, p):
    source = reg.UnalignRegForLoad()
    reg.LoadUnAlignPre(source, p + 1)
    reg.LoadUnAlign(d, source, p + 1)


def store_unaligned(d, a, b, mask, p):
    sink = reg.UnalignRegForStore()
    reg.StoreUnAlignPost(reg.StoreUnAlign(p + 1, a, sink, 64), sink, 0)


def gather(d, a, b, mask, p):
    reg.ShiftRights(b, b, 26, mask)
    reg.Gather(d, p, b, mask)


#: The element type, the step, and the most that it may cost as a multiple of Add.
STEPS = {
    **{name: (F32, binary(getattr(reg, name)), 4) for name in ("Add", "Sub", "Mul", "Max", "MulAddDst")},
    **{name: (F32, with_scalar(getattr(reg, name)), 4) for name in ("Adds", "Muls")},
    "Add-float16": (F16, binary(reg.Add), 8),
    "Mul-bfloat16": (bfloat16, binary(reg.Mul), 12),
    "And": (U32, binary(reg.And), 4),
    "ShiftRights": (S16, with_scalar(reg.ShiftRights), 4),
    "Div": (F32, binary(reg.Div), 12),
    "Sqrt": (F32, unary(reg.Sqrt), 12),
    "Exp": (F32, unary(reg.Exp), 12),
    "Ln": (F32, unary(reg.Ln), 20),
    "Truncate": (F32, unary(reg.Truncate), 4),
    "Duplicate": (F32, unary(reg.Duplicate), 4),
    "Compare-Select": (F32, compare_and_select, 4),
    "Cast-float16-float32": (F16, cast_to(F32), 6),
    "Cast-float32-float16": (F32, cast_to(F16), 6),
    "Cast-float32-bfloat16": (F32, cast_to(bfloat16), 6),
    "Cast-float32-int32": (F32, cast_to(S32), 6),
    "Cast-float16-int8": (F16, cast_to(np.int8), 12),
    "Reduce-SUM": (F32, unary(reg.Reduce), 8),
    "Reduce-MAX": (F32, unary(reg.Reduce, type=reg.ReduceType.MAX), 12),
    "Interleave": (F32, lambda d, a, b, mask, p: reg.Interleave(d, a, a, b), 4),
    "Pack": (U32, lambda d, a, b, mask, p: reg.Pack(d.view(U16), a), 4),
    "Squeeze": (F32, unary(reg.Squeeze), 20),
    "Load-UNPACK": (F16, lambda d, a, b, mask, p: reg.LoadAlign(d, p, dist=reg.LoadDist.DIST_UNPACK_B16), 4),
    "Load-BRC": (F32, lambda d, a, b, mask, p: reg.LoadAlign(d, p, dist=reg.LoadDist.DIST_BRC_B32), 4),
    "LoadUnAlign": (F32, load_unaligned, 8),
    "StoreUnAlign": (F32, store_unaligned, 12),
    "Gather": (U32, gather, 20),
}


@rs.simd_vf
def repeat(step, x, y, z, count, passes):
    lanes = rs.VECTOR_REG_WIDTH // rs.sizeof(x.dtype)
    d, a, b = reg.RegTensor(x.dtype), reg.RegTensor(x.dtype), reg.RegTensor(x.dtype)
    reg.Duplicate(d, 0)
    mask, _ = reg.UpdateMask(x.dtype, count)
    for _ in range(passes):
        for k in range(REGISTERS):
            reg.LoadAlign(a, x + k * lanes)
            reg.LoadAlign(b, y + k * lanes)
            step(d, a, b, mask, z + (REGISTERS + k) * lanes)
            reg.StoreAlign(z + k * lanes, d, mask)


def runner(name):
    dtype, step, _ = STEPS[name]
    x, y, z = np.random.default_rng(0).uniform(1, 9, (3, 40 * 256 // rs.sizeof(dtype))).astype(dtype)

    def run():
        with rs.config(checks=False):
            repeat(step, x, y, z, 256, PASSES)

    run()
    return run


@pytest.mark.parametrize("name", STEPS)
def test_instruction(benchmark, name):
    run, add = runner(name), runner("Add")
    benchmark.group = f"{REGISTERS * PASSES} register instructions"
    benchmark.pedantic(run, rounds=20)
    seconds = best_seconds(run)
    nanoseconds, ratio = seconds / (REGISTERS * PASSES) * 1e9, seconds / best_seconds(add)
    benchmark.extra_info.update(nanoseconds=nanoseconds, ratio_to_add=ratio)
    print(f"\n{name:24}{nanoseconds:7.1f} ns{ratio:6.1f}x Add")
    assert ratio < STEPS[name][2]
