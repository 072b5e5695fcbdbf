"""Ranges, types, overlap, bounds and alignment: each fault beside the nearest call that is allowed."""

import inspect

import numpy as np
import pytest

import regsim as rs
from regsim import membase
from tests.isa.judging import effect_of
from tests.membase.staging import (
    ALL,
    F16,
    F32,
    S16,
    S32,
    U8,
    U16,
    U32,
    both_archs,
    in_ub,
)
from tests.support import fault, fault_unless, launch, twins, ub

NONE, RINT, ONE = rs.RoundMode.CAST_NONE, rs.RoundMode.CAST_RINT, (1, 1, 8, 8)
LT, S8 = rs.CMPMODE.LT, np.int8
BAD, BOUNDS, SKEW = "bad-operand", "out-of-bounds", "misaligned"


def tensor(dtype, address=0):
    return ub(dtype, 1024 // np.dtype(dtype).itemsize, address)


def as_half(x):
    return x.ReinterpretCast(F16)


def cleared(x, value=0):
    rs.Duplicate(x.ReinterpretCast(U32), value, 8)
    return x.ReinterpretCast(U32)


# A code, a part of the message, and a call on three tensors of 256 floats that is right if `ok`.
FAULTS = [
    (BAD, "repeat_time is 256", lambda z, x, y, ok: rs.Abs(z, x, 64, 256 - ok, (1, 1, 0, 0))),
    (BAD, "src1_blk_stride is 256", lambda z, x, y, ok: rs.Add(z, x, y, 8, 1, (1, 1, 256 - ok, 8, 8, 8))),
    (BAD, "src_blk_stride is 65536", lambda z, x, y, ok: rs.Abs(z, x, 8, 1, (1, 65536 - ok, 8, 8))),
    (BAD, "dst_rep_stride is -1", lambda z, x, y, ok: rs.Abs(z, x, 8, 1, (1, 1, ok - 1, 8))),
    (BAD, "must be an integer", lambda z, x, y, ok: rs.Abs(z, x, 64 if ok else 64.0)),
    (BAD, "count is -1", lambda z, x, y, ok: rs.Abs(z, x, ok - 1)),
    (BAD, "not 2 arguments", lambda z, x, y, ok: rs.Abs(z, x, 64, 1, *[ONE] * ok)),
    (BAD, "list of 6 items", lambda z, x, y, ok: rs.Add(z, x, y, 8, 1, (1, 1, 1, 8, 8, 8) if ok else ONE)),
    (BAD, "needs 2 words", lambda z, x, y, ok: rs.Abs(as_half(z), as_half(x), [1] + [0] * ok, 1, ONE)),
    (BAD, "block stride of 0", lambda z, x, y, ok: rs.Duplicate(z, 0, 9 - ok, 1, 0, 0)),
    (BAD, "src_repeat_size is 4096", lambda z, x, y, ok: rs.Copy(z, x, 8, 1, (1, 1, 8, 4096 - ok))),
    (BAD, "to hold float32", lambda z, x, y, ok: rs.Add(z, x, y if ok else as_half(y), 8)),
    (BAD, "does not take uint8", lambda z, x, y, ok: rs.Mul(*[z.ReinterpretCast(U16 if ok else U8)] * 3, 8)),
    (BAD, "count form only", lambda z, x, y, ok: rs.Not(*[z.ReinterpretCast(U16 if ok else U8)] * 2, 8, 1, ONE)),
    (BAD, "is 65536", lambda z, x, y, ok: rs.Duplicate(z.ReinterpretCast(S16), 65536 - ok, 8)),
    (BAD, "has no CAST_NONE", lambda z, x, y, ok: rs.Cast(z.ReinterpretCast(S32), x, RINT if ok else NONE, 8)),
    (BAD, "not into uint8", lambda z, x, y, ok: rs.Cast(z.ReinterpretCast(S16 if ok else U8), x, RINT, 8)),
    (BAD, "in pairs", lambda z, x, y, ok: rs.Cast(z.ReinterpretCast(rs.int4x2_t), as_half(x), RINT, 7 + ok)),
    (BAD, "must be even", lambda z, x, y, ok: rs.DeInterleave(z, y, x, 7 + ok)),
    (BAD, "valid_bit", lambda z, x, y, ok: rs.MrgSort(z, (x, y), ([1, 1, 0, 0], False, 2 + ok, 1))),
    (BAD, "follow one another", lambda z, x, y, ok: rs.MrgSort(z, (x, y), ([1, 1, 0, 0], False, 3, 2 - ok))),
    (BAD, "part of src0", lambda z, x, y, ok: rs.Add(z, z[64 if ok else 8], y, 64)),
    (BAD, "part of src1", lambda z, x, y, ok: rs.Div(z, z, y if ok else z, 64, 1, (1, 1, 0, 8, 8, 0))),
    (BAD, "repeat 1 reads what repeat 0", lambda z, x, y, ok: rs.Abs(z[64 * (1 - ok)], z[64 * ok], 128)),
    (
        BAD,
        "overlaps src0",
        lambda z, x, y, ok: rs.Add(z, *((x, z) if ok else (z, x)), 64, 3, (1, 1, 1, 0, 8 * ok, 8 - 8 * ok)),
    ),
    (BAD, "repeat 1 reads", lambda z, x, y, ok: rs.Cast(z, as_half(z)[256 * ok], NONE, 256)),
    (BAD, "repeat 1 reads", lambda z, x, y, ok: rs.Cast(as_half(z)[128 - 128 * ok], z, NONE, 128)),
    (BAD, "disjoint", lambda z, x, y, ok: rs.Axpy(z, as_half(x if ok else z), 2.0, 8)),
    (BAD, "disjoint", lambda z, x, y, ok: rs.Adds(z, x, z[7 + ok], 8)),
    (BAD, "disjoint", lambda z, x, y, ok: rs.Brcb(z, z[64 if ok else 48], 1, (1, 8))),
    (BAD, "disjoint", lambda z, x, y, ok: rs.Interleave(z, z[16 if ok else 8], x, y, 16)),
    (BAD, "repeat 1 reads", lambda z, x, y, ok: rs.GatherMask(z[64 - 64 * ok], z, 1, False, 0, (1, 2, 8, 0))),
    (BOUNDS, "4 past its end", lambda z, x, y, ok: rs.Add(z, x, y, 257 - ok)),
    (BOUNDS, "before its start", lambda z, x, y, ok: rs.Abs(z, y[-8], [0xFF00 if ok else 0xFF80, 0], 1, ONE)),
    (
        BOUNDS,
        "writes bytes 0 to 2047",
        lambda z, x, y, ok: rs.Cast(z.ReinterpretCast(np.int64), x, RINT, 128 if ok else 256),
    ),
    (BOUNDS, "past its end", lambda z, x, y, ok: rs.Abs(z, x, 9 - ok, 2, (1, 1, 8, 31))),
    (BAD, "to hold int8 or uint8", lambda z, x, y, ok: rs.Compare(z.ReinterpretCast(S8 if ok else U16), x, y, LT, 64)),
    (BAD, "to hold uint8", lambda z, x, y, ok: rs.Compares(z.ReinterpretCast(U8 if ok else S8), x, 0, LT, 64)),
    (BAD, "count form only", lambda z, x, y, ok: rs.Copy(*[z.ReinterpretCast(U16 if ok else U8)] * 2, 8, 1, ONE)),
    (BAD, "same tensor", lambda z, x, y, ok: rs.Gather(z, x if ok else z, cleared(y), 0, 8)),
    (BAD, "block stride of 0", lambda z, x, y, ok: rs.Gatherb(z, x, cleared(y), 1, (ok, 8))),
    (SKEW, "the base is 2", lambda z, x, y, ok: rs.Gather(z, x, cleared(y, 2 + 2 * ok), 2 + 2 * ok, 8)),
    (SKEW, "aligned to 32", lambda z, x, y, ok: rs.Duplicate(z, x[7 + ok], 8)),
    (SKEW, "aligned to 32", lambda z, x, y, ok: rs.Abs(z[8 if ok else 1], x, 8)),
    (SKEW, "aligned to 32", lambda z, x, y, ok: rs.Abs(z, x[8 if ok else 4], [0xF0, 0], 1, ONE)),
    (SKEW, "aligned to 32", lambda z, x, y, ok: rs.BlockReduceSum(z[8 if ok else 1], x, 1, 64, 1, 1, 8)),
    (SKEW, "aligned to 8", lambda z, x, y, ok: rs.WholeReduceMax(z[1 + ok], x, 64, 1, 1, 1, 8)),
    (
        "uninitialized",
        "SetDeqScale",
        lambda z, x, y, ok: (
            rs.SetDeqScale(1.0, *(0, True) * ok),
            rs.CastDequant(z.ReinterpretCast(U8), x.ReinterpretCast(S16), 8, is_vec_deq=False),
        ),
    ),
]


@twins
@pytest.mark.parametrize("code, says, call", FAULTS, ids=[f"{k}-{row[1]}" for k, row in enumerate(FAULTS)])
def test_fault(code, says, call, fixed):
    with fault_unless(fixed, code, at="rs.", says=says):
        in_ub(lambda *tensors: call(*tensors, int(fixed)), *np.ones((3, 256), F32))


ONLY_3510 = [
    lambda x: rs.Neg(x, x, 8),
    lambda x: rs.Adds(x, 1.0, x, 8),
    lambda x: rs.Copy(x[8], x, 8),
    lambda x: rs.Duplicate(x, x[8], 8),
    lambda x: rs.Add(*[x.ReinterpretCast(U32)] * 3, 8),
    lambda x: rs.Exp(x, x, 8, config=rs.ExpConfig()),
    lambda x: rs.ShiftLeft(*[x.ReinterpretCast(S32)] * 2, 33, 8),
    lambda x: rs.Compares(x.ReinterpretCast(U8), x.ReinterpretCast(S32), 0, rs.CMPMODE.LT, 64),
]


@both_archs
@pytest.mark.parametrize("call", ONLY_3510)
def test_what_arch_2201_lacks(arch, call):
    with fault_unless(arch == 3510, BAD, at="rs."):
        in_ub(call, np.ones(64, F32), arch=arch)


@effect_of(rs.SetMaskNorm)
@twins
@both_archs
@pytest.mark.parametrize("mask", [[ALL, ALL], [0xFFFF, 0]])
def test_counter_mode_left_on(arch, mask, fixed):
    def body(z, x):
        rs.SetMaskCount()
        if fixed:
            rs.SetMaskNorm()
        rs.Cast(z, x, NONE, mask, 1, (1, 1, 4, 8))

    with fault_unless(fixed, BOUNDS, at="rs.Cast", says="rs.SetMaskCount()"):
        in_ub(body, np.ones(64, F16), np.ones(64, F32), arch=arch)


@twins
def test_a_freed_tensor(fixed):
    def kernel():
        queue = rs.TQue(rs.TPosition.VECOUT, 1)
        rs.TPipe().InitBuffer(queue, 1, 256)
        x = queue.AllocTensor(F32)
        if not fixed:
            queue.FreeTensor(x)
        rs.Duplicate(x, 0, 64)

    with fault_unless(fixed, "buffer-misuse", at="rs.Duplicate"):
        launch(kernel)


@twins
def test_arch_2201_does_not_order_its_vector_pipe(fixed):
    def kernel():
        x = tensor(F32)
        rs.Duplicate(x, 1, 64)
        if fixed:
            rs.PipeBarrier(rs.PIPE_V)
        rs.Exp(x, x, 64)

    with rs.config(arch=2201), fault_unless(fixed, "pipe-hazard", at="rs.Exp"):
        launch(kernel, auto_sync=False)


def test_overlap_is_refused_without_checks_too_but_can_be_ignored():
    def body(x):
        rs.Adds(x[64], x, 1.0, 128)

    with rs.config(checks=False), fault(BAD):
        in_ub(body, np.zeros(192, F32))
    with rs.config(ignore={BAD}):
        np.testing.assert_array_equal(in_ub(body, np.zeros(192, F32))[0], np.arange(192) // 64)


def test_a_comment_ignores_a_fault_on_its_line():
    def body(x, offsets):
        rs.Adds(x[64], x, 1.0, 128)  # regsim: ignore[bad-operand]
        rs.Gather(x, x[128], cleared(offsets, 1), 0, 8)  # regsim: ignore[misaligned]
        rs.GetMrgSortResult()  # regsim: ignore[uninitialized]
        with fault(BAD):
            rs.Adds(x[64], x, 1.0, 128)

    for checks in (True, False):
        with rs.config(checks=checks):
            result = in_ub(body, np.zeros(192, F32), np.zeros(8, U32))[0]
        assert result.tolist() == [2] * 8 + [0] * 56 + [1] * 64 + [2] * 64


@twins
def test_a_counted_gather_of_arch_2201_has_at_most_255_repeats(fixed):
    def body(z, x, offsets):
        rs.Gather(z, x, offsets, 0, 256 * 64 - fixed)

    with fault_unless(fixed, BAD, says="255 repeats"):
        in_ub(body, np.zeros(16384, F32), np.zeros(8, F32), np.zeros(16384, U32), arch=2201)


def right_calls():
    z, x, y, u, b = tensor(F32), tensor(F32, 1024), tensor(F32, 2048), tensor(U32, 3072), tensor(U8, 4096)
    h, s, binary = as_half(x), x.ReinterpretCast(S16), (1, 1, 1, 8, 8, 8)
    for each in (z, x, y, u, b.ReinterpretCast(U16)):
        rs.Duplicate(each, 0, 256)
    rs.SetDeqScale(1.0, 0, True)
    rows = [as_half(z)[16 * k] for k in range(16)]
    return {
        "Add": (z, x, y, 64, 1, binary),
        "Adds": (z, x, 1.0, 64),
        "Exp": (z, x, [1, 0], 1, ONE),
        "Axpy": (z, x, 1.0, 8),
        "And": (u, u, u, 8),
        "ShiftRight": (s, s, 1, 8, 1, ONE, False),
        "Cast": (z, h, NONE, 8),
        "MulsCast": (h, y, 1.0, 8),
        "CastDequant": (b, s, 0),
        "SetDeqScale": (1.0, 0, True),
        "Compare": (b, x, y, rs.CMPMODE.LT, 64),
        "Compares": (b, x, 1.0, rs.CMPMODE.LT, 64),
        "Select": (z, b, x, y, rs.SELMODE.VSEL_TENSOR_TENSOR_MODE, 64),
        "GetCmpMask": (z,),
        "SetCmpMask": (x,),
        "Duplicate": (z, 1.0, 64, 1, 1, 8),
        "CreateVecIndex": (z, 0, 8),
        "Brcb": (z, x, 1, (1, 8)),
        "Copy": (z, x, 8, 1, ONE),
        "Gather": (z, x, u, 0, 8),
        "Scatter": (z, x, u, 0, 8, 1, 8),
        "Gatherb": (z, x, u, 1, (1, 8)),
        "GatherMask": (z, x, 1, True, 8, (1, 1, 8, 0)),
        "SetVectorMask": (F32, 0, 1),
        "Transpose": (as_half(z), h, b, (0, 0, 16, 16)),
        "TransDataTo5HD": (rows, rows, (False, False, 1, 0, 0)),
        "Interleave": (z, z[8], x, y, 8),
        "DeInterleave": (z, z[8], x, y, 8),
        "Sort32": (z, x, u, 1),
        "MrgSort": (z, (x, y), ([1, 1, 0, 0], True, 3, 1)),
        "ReduceSum": (z, x, y, 64, 2, 0),
        "ReduceMax": (z, x, y, 64, True),
        "WholeReduceMax": (z, x, 64, 1, 1, 1, 8, rs.ReduceOrder.ORDER_ONLY_INDEX),
        "GetReduceRepeatSumSpr": (F32,),
        "BilinearInterpolation": (as_half(z), h, u, as_half(y), 16, 1, False, 1, 128, 1, b),
    }


@pytest.mark.parametrize("checks", [True, False])
def test_a_wrong_argument_anywhere_is_an_error_of_regsim(checks):
    def kernel():
        far, high = tensor(F32)[1 << 70], rs.LocalTensor(F32, rs.TPosition.A1, 0, 64)
        wrong = [
            None,
            "1",
            -1,
            1 << 70,
            1.5,
            (),
            [None] * 2,
            [[1]] * 4,
            np.ones((2, 2)),
            far,
            high,
            rs.GlobalTensor(F32),
        ]
        for name, arguments in right_calls().items():
            rs.SetDeqScale(1.0, 0, True)
            for k in range(len(arguments)):
                for value in wrong:
                    try:
                        getattr(rs, name)(*arguments[:k], value, *arguments[k + 1 :])
                    except rs.Error:
                        refused.add((name, k))
            assert all((name, k) in refused for k in range(len(arguments))), name

    refused = set()
    with rs.config(checks=checks):
        launch(kernel)


def test_public_functions_are_documented():
    functions = [each for name in membase.__all__ if inspect.isfunction(each := getattr(rs, name))]
    assert len(functions) > 80 and all(each.__doc__ for each in functions)
