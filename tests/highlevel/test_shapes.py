"""Reductions by pattern, Broadcast and Arange."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from ml_dtypes import bfloat16

import regsim as rs
from tests.highlevel.staging import in_ub, random
from tests.isa.judging import having, oracle_for
from tests.support import fault, fault_unless, twins

F16, F32, AR, RA = np.float16, np.float32, rs.Pattern.Reduce.AR, rs.Pattern.Reduce.RA


@pytest.mark.parametrize("pattern", [AR, RA])
@pytest.mark.parametrize(
    "arch, T, call, oracle",
    [
        pytest.param(arch, T, call, oracle, marks=oracle_for(having(call, "pattern")))
        for arch, T, call, oracle in [
            (2201, F32, rs.ReduceSum, np.sum),
            (3510, F32, rs.ReduceSum, np.sum),
            (3510, np.int64, rs.ReduceSum, np.sum),
            (2201, F16, rs.ReduceMax, np.max),
            (3510, np.int32, rs.ReduceMin, np.min),
            (3510, np.int8, rs.ReduceMax, np.max),
            (3510, bfloat16, rs.ReduceMin, np.min),
        ]
    ],
)
@settings(max_examples=8)
@given(rows=st.integers(1, 40), columns=st.integers(1, 150))
@example(rows=300, columns=8)
@example(rows=3, columns=1101)
def test_one_axis_is_reduced(arch, T, call, oracle, pattern, rows, columns):
    x = np.rint(random(F32, rows, columns, spread=100)).astype(T)
    stored = np.pad(x, [(0, 0), (0, -columns % (32 // x.itemsize) * (arch == 2201))], constant_values=127)
    expected = oracle(x, axis=int(pattern is AR))

    def reduce(dst, src, tmp):
        call(dst, src, *[tmp] * (rows % 2), x.shape, True, pattern=pattern)

    result = in_ub(reduce, np.zeros(len(expected), T), stored, np.zeros(32, np.uint8), arch=arch)
    np.testing.assert_array_equal(result, expected)


@pytest.mark.parametrize("pattern, shape, expected", [(RA, (5, 8), 1), (AR, (1, 8), 0)])
def test_a_sum_down_the_rows_folds_halves_and_one_along_a_row_adds_neighbours(pattern, shape, expected):
    terms = np.array([1e8, 1, -1e8, 0, 0, 0, 0, 0], F32)
    x = terms[None] if pattern is AR else terms[:5, None].repeat(8, 1)
    z = np.zeros(1 if pattern is AR else 8, F32)
    assert (in_ub(lambda d, s: rs.ReduceSum(d, s, shape, True, pattern=pattern), z, x, arch=2201) == expected).all()


def test_an_extreme_by_pattern_keeps_an_infinity():
    x = np.full((2, 9), -np.inf, F32)
    assert (in_ub(lambda d, s: rs.ReduceMax(d, s, x.shape, True, pattern=AR), np.zeros(2, F32), x) == -np.inf).all()


def test_without_a_pattern_it_is_the_membase_call():
    x = np.arange(64, dtype=F32)
    assert in_ub(lambda d, s, tmp: rs.ReduceSum(d, s, tmp, count=64), np.zeros(1, F32), x, x.copy()) == 2016
    assert len(rs.__all__) == len(set(rs.__all__))


@twins
def test_a_reused_source_is_spoiled(fixed):
    def call(dst, src, tmp):
        rs.ReduceSum(dst, src, tmp, (2, 8), True, pattern=RA, is_reuse_source=not fixed)
        rs.Add(dst, dst, src, 8)

    with fault_unless(fixed, "uninitialized"):
        assert (in_ub(call, np.zeros(8, F32), np.ones(16, F32), np.zeros(32, np.uint8)) == 3).all()


@oracle_for(having(rs.Broadcast, "axis"))
@pytest.mark.parametrize("arch", [2201, 3510])
@pytest.mark.parametrize("T", [np.int8, F16, F32])
@pytest.mark.parametrize("source, target, axis", [((1,), (37,), 0), ((5, 1), (5, 11), 1), ((1, 32), (3, 32), 0)])
def test_broadcast(arch, T, source, target, axis):
    def call(dst, src):
        rs.Broadcast(dst, src, target, source, dim=len(source), axis=axis)

    x = random(T, *source)
    np.testing.assert_array_equal(in_ub(call, np.zeros(target, T), x, arch=arch), np.broadcast_to(x, target))


def test_arch_3510_broadcasts_without_its_scratch_and_64_bits_only_by_a_tiling():
    def call(dst, src):
        rs.Broadcast(dst, src, (2, 4), (2, 1), src.ReinterpretCast(np.uint8))
        with fault("bad-operand", says="int64"):
            rs.Broadcast(dst.ReinterpretCast(np.int64), src.ReinterpretCast(np.int64), (2, 2), (2, 1))

    assert in_ub(call, np.zeros(8, F32), np.array([1, 2], F32)).tolist() == [1] * 4 + [2] * 4


@oracle_for(having(rs.Broadcast, "tiling"), rs.GetBroadcastTilingInfo)
def test_broadcast_of_many_axes():
    def call(dst, src):
        rs.Broadcast(dst, src, target, x.shape, rs.GetBroadcastTilingInfo(4, target, x.shape, False))

    x, target = random(np.int64, 2, 1, 3, 1), (2, 4, 3, 5)
    np.testing.assert_array_equal(in_ub(call, np.zeros(target, np.int64), x), np.broadcast_to(x, target))


@pytest.mark.parametrize("arch", [2201, 3510])
@pytest.mark.parametrize(
    "T, first, step, count",
    [(np.int16, -7, 3, 301), (np.int32, 5, 70000, 9), (F32, 1.5, 0.25, 999), (F16, -2048, 1, 4000)],
)
def test_arithmetic_progression(arch, T, first, step, count):
    result = in_ub(lambda dst: rs.ArithProgression(dst, first, step, count), np.zeros(count, T), arch=arch)
    np.testing.assert_array_equal(result, first + step * np.arange(count))


@pytest.mark.parametrize(
    "call, code, says",
    [
        (lambda d, s: rs.ReduceSum(d, s, (8, 8), False, pattern=AR), "bad-operand", "src_inner_pad"),
        (lambda d, s: rs.ReduceSum(d, s, (9, 8), True, pattern=AR), "out-of-bounds", "ReduceSum reads"),
        (lambda d, s: rs.ReduceSum(s, s, (8, 8), True, pattern=AR), "bad-operand", "overlaps"),
        (lambda d, s: rs.ReduceSum(d, s, (8, 8), True, pattern="AR"), "bad-operand", "pattern"),
        (lambda d, s: rs.Broadcast(d, s, (4, 4), (2, 4)), "bad-operand", "start as 1"),
        (lambda d, s: rs.Broadcast(d, s, (4, 4), (4, 1), axis=0), "bad-operand", "axis"),
        (lambda d, s: rs.Broadcast(d, s, (4, 4), (1, 4)), "bad-operand", "whole 32-byte"),
        (lambda d, s: rs.Broadcast(d, s, (2**31, 2**31), (1, 1)), "out-of-bounds", "Broadcast writes"),
        (lambda d, s: rs.Arange(d, 0, 1, 65), "out-of-bounds", "Arange writes"),
        (lambda d, s: rs.Arange(d, "0", 1, 8), "bad-operand", "first_value"),
        (lambda d, s: rs.Arange(d, 0, -1, 8), "bad-operand", "must not be negative"),
    ],
)
def test_faults(call, code, says):
    with fault(code, at="lambda", says=says):
        in_ub(call, *np.ones((2, 64), F32), arch=2201)
