"""Reductions against trees and scans written out in Python."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import regsim as rs
from tests import oracle as o
from tests.isa.judging import having, oracle_for, row
from tests.membase.staging import (
    ALL,
    F16,
    F32,
    S16,
    S32,
    U16,
    U32,
    active,
    both_archs,
    in_ub,
    masks,
    places,
    sevens,
    types_of,
)
from tests.support import fault, fault_unless, gm, launch, twins, ub

SUM, MAX, MIN = rs.ReduceType.SUM, rs.ReduceType.MAX, rs.ReduceType.MIN
IDENTITY = {SUM: 0, MAX: -np.inf, MIN: np.inf}


def noise(dtype, count):
    return np.random.default_rng(count).uniform(-9, 9, count).astype(dtype)


def tree(values):
    values = np.array(values)
    while values.size > 1:
        values = np.append(values, values[:1] * 0)[: values.size + values.size % 2]
        values = values[0::2] + values[1::2]
    return values[0]


@oracle_for(rs.ReduceRepeat, rs.ReduceDataBlock, rs.ReducePairElem)
@settings(max_examples=200)
@given(st.data(), st.sampled_from([F16, F32]), st.sampled_from([2201, 3510]), st.sampled_from([SUM, MAX, MIN]))
def test_reductions_within_a_repeat(data, dtype, arch, kind):
    width = 256 // dtype.itemsize
    name, group = data.draw(
        st.sampled_from([("ReduceRepeat", width), ("ReduceDataBlock", width // 8), ("ReducePairElem", 2)])
    )
    kind, mask, repeats = SUM if group == 2 else kind, data.draw(masks(width)), data.draw(st.integers(0, 3))
    strides = data.draw(st.tuples(st.integers(0, 2), st.integers(0, 2), st.sampled_from([0, 3, 8, 16])))
    x, expected, lanes = noise(dtype, 1024), sevens(dtype, 512), active(mask, repeats, width)
    values = dict(zip(lanes, x[places(lanes, dtype, *strides[1:])], strict=True))
    for repeat in range(repeats if lanes or arch == 3510 else 0):
        for k in range(width // group):
            members = [(repeat, lane) for lane in range(k * group, (k + 1) * group)]
            if arch == 3510 or any(each in values for each in members):
                lanes_of_group = np.array([values.get(each, IDENTITY[kind]) for each in members], dtype)
                expected[repeat * strides[0] * (width // group) + k] = {SUM: tree, MAX: max, MIN: min}[kind](
                    lanes_of_group
                )
    order = [rs.ReduceOrder.ORDER_ONLY_VALUE] * (group == width)

    def body(dst, src):
        getattr(rs, name)(dst, src, mask, repeats, *strides, *order, reduce_type=kind)

    np.testing.assert_array_equal(in_ub(body, sevens(dtype, 512), x, arch=arch)[0], expected)


@oracle_for(rs.WholeReduceMax)
@pytest.mark.parametrize(
    "order, expected",
    [
        (rs.ReduceOrder.ORDER_VALUE_INDEX, [9, 5, 7, 7, 0x8000, 1]),
        (rs.ReduceOrder.ORDER_INDEX_VALUE, [5, 9, 7, 7, 1, 0x8000]),
        (rs.ReduceOrder.ORDER_ONLY_VALUE, [9, 7, 0x8000, 7, 7, 7]),
        (rs.ReduceOrder.ORDER_ONLY_INDEX, [5, 0, 7, 7, 1, 0]),
    ],
)
def test_the_first_active_winner_is_written_in_the_chosen_order(order, expected):
    x = np.full(256, -0x8000, S16)
    x[[0, 5, 100]] = 99, 9, 9
    result, _ = in_ub(lambda z, x: rs.WholeReduceMax(z, x, [ALL - 1, ALL], 2, 2, 1, 8, order), sevens(S16, 6), x)
    assert result.view(U16).tolist() == expected


@oracle_for(rs.WholeReduceSum)
def test_sixteen_bit_integers_are_summed_in_32_bits():
    result, _ = in_ub(lambda z, x: rs.WholeReduceSum(z, x, 100, 1, 1, 1, 8), sevens(S32, 1), np.full(128, -30000, S16))
    assert result[0] == -3000000


@pytest.mark.parametrize(
    "older, arguments, name, kind",
    [
        row(rs.BlockReduceSum, (2, 50, 1, 1, 8), "ReduceDataBlock", SUM),
        row(rs.BlockReduceMax, (2, 50, 1, 1, 8), "ReduceDataBlock", MAX),
        row(rs.BlockReduceMin, (2, 50, 1, 1, 8), "ReduceDataBlock", MIN),
        row(rs.PairReduceSum, (2, 50, 1, 1, 8), "ReducePairElem", SUM),
        row(rs.RepeatReduceSum, (2, 50, 0, 1, 1, 8), "ReduceRepeat", SUM),
        row(rs.WholeReduceMin, (50, 2, 1, 1, 8), "ReduceRepeat", MIN),
    ],
)
def test_older_names(older, arguments, name, kind):
    def body(old, new, src):
        older(old, src, *arguments)
        getattr(rs, name)(new, src, 50, 2, 1, 1, 8, reduce_type=kind)

    old, new, _ = in_ub(body, sevens(F32, 64), sevens(F32, 64), noise(F32, 128))
    o.assert_same_bits(old, new)


@oracle_for(having(rs.ReduceSum, without="pattern"), rs.GetReduceRepeatSumSpr)
@both_archs
@pytest.mark.parametrize("dtype", [F16, F32])
@pytest.mark.parametrize("repeats, short", [(1, 9), (2, 5), (3, 0), (4, 1), (5, 3), (11, 0), (150, 0)])
def test_a_sum_is_added_in_the_order_of_the_chip(arch, dtype, repeats, short):
    width = 256 // dtype.itemsize
    x = noise(dtype, repeats * width)
    rows = np.append(x[: x.size - short], np.zeros(short, dtype)).reshape(repeats, width)
    if arch == 2201:
        counted = sum(map(tree, rows), dtype.type(0))
    else:
        counted = tree([tree(lanes) for lanes in rows.T] if repeats <= 4 else list(map(tree, rows)))

    def body(dst, src, tmp):
        rs.ReduceSum(dst, src, tmp, x.size - short)
        assert rs.GetReduceRepeatSumSpr(dtype) == counted
        rs.ReduceSum(dst[1], src, tmp, width - 1, repeats, 8)

    masked = tree([tree(each[:-1]) for each in x.reshape(repeats, width)])
    assert in_ub(body, sevens(dtype, 3), x, np.zeros(repeats, dtype), arch=arch)[0].tolist() == [counted, masked, 7]


@pytest.mark.parametrize("dtype", types_of(rs.ReduceSum)[3510][:4])
def test_integer_sums_wrap(dtype):
    x = o.samples(dtype, 700)
    assert in_ub(lambda z, x: rs.ReduceSum(z, x, x, 700), sevens(dtype, 1), x)[0] == x.sum(dtype=dtype)


@pytest.mark.parametrize(
    "name, find",
    [
        pytest.param(name, find, marks=oracle_for(having(getattr(rs, name), "count")))
        for name, find in [("ReduceMax", o.max_with_index), ("ReduceMin", o.min_with_index)]
    ],
)
@pytest.mark.parametrize(
    "arch, dtype", [(arch, each) for arch, types in types_of(rs.ReduceMax).items() for each in types]
)
def test_the_extreme_of_a_tensor_and_its_first_index(name, find, arch, dtype):
    for x in (np.tile(abs(noise(F32, 250)).astype(dtype), 2)[::-1].copy(), o.samples(dtype, 500)):
        value, index = find(x)
        if arch == 3510 and np.isnan(value):
            index = np.full_like(index, np.iinfo(index.dtype).max - 1)

        def body(dst, src, tmp):
            getattr(rs, name)(dst, src, tmp, 500, True)
            getattr(rs, name)(dst[2], src, src, count=500)

        result = in_ub(body, sevens(dtype, 4), x, np.zeros(32, dtype), arch=arch)[0]
        o.assert_same_bits(result, np.concatenate([value, index.view(dtype), value, sevens(dtype, 1)]))


@oracle_for(rs.GetReduceRepeatMaxMinSpr)
def test_arch_2201_keeps_the_winner_of_all_repeats():
    def body(dst, src):
        rs.ReduceRepeat(dst, src, 64, 3, 1, 1, 8, reduce_type=MIN)
        value, index = rs.GetReduceRepeatMaxMinSpr(F32)
        assert (value, index.view(U32)) == (-50, 130)
        rs.ReduceRepeat(dst, src, 64, 2, 1, 1, 9, reduce_type=MIN)
        with fault("uninitialized"):
            rs.GetReduceRepeatMaxMinSpr(F32)

    x = noise(F32, 192)
    x[130] = -50
    in_ub(body, sevens(F32, 8), x, arch=2201)


@twins
@pytest.mark.parametrize("name", ["ReduceSum", "ReduceMax"])
def test_one_undefined_element_spoils_the_result(name, fixed):
    def kernel(z):
        x, total = ub(F32, 512), ub(F32, 8, 2048)
        rs.Duplicate(x, 1.0, 400)
        getattr(rs, name)(total, x, x, 400 if fixed else 401)
        rs.PipeBarrier(rs.PIPE_ALL)
        rs.DataCopyPad(gm(z), total, rs.DataCopyExtParams(1, 4, 0, 0, 0))

    with fault_unless(fixed, "uninitialized", says=name):
        launch(kernel, np.zeros(1, F32))


@twins
def test_the_scratch_tensor_holds_a_result_for_each_repeat(fixed):
    with fault_unless(fixed, "out-of-bounds", at="rs.ReduceSum"):
        in_ub(
            lambda z, x, tmp: rs.ReduceSum(z, x, tmp, 64, 9, 8), sevens(F32, 1), noise(F32, 576), sevens(F32, 8 + fixed)
        )


@pytest.mark.parametrize(
    "arch, name, form, waits",
    [
        (2201, "ReduceSum", (64,), True),
        (2201, "ReduceSum", (64, 2, 8), True),
        (2201, "ReduceMax", (64,), True),
        (2201, "ReduceMax", (64, True), False),
        (2201, "ReduceMin", (65, True), True),
        (3510, "ReduceSum", (64,), True),
        (3510, "ReduceSum", (64, 2, 8), False),
        (3510, "ReduceMax", (64,), False),
    ],
)
def test_where_the_library_makes_the_scalar_unit_wait(arch, name, form, waits):
    def kernel():
        x, total = ub(F32, 128), ub(F32, 8, 512)
        rs.Duplicate(x, 1.0, 128)
        rs.PipeBarrier(rs.PIPE_V)
        getattr(rs, name)(total, x, x, *form)
        total.GetValue(0)

    with rs.config(arch=arch), fault_unless(waits, "pipe-hazard", at="GetValue"):
        launch(kernel, auto_sync=False)


@oracle_for(having(rs.ReduceMax, "mask"), having(rs.ReduceMin, "mask"))
@both_archs
@settings(max_examples=40)
@given(st.data(), st.sampled_from([F16, F32]), st.booleans(), st.booleans())
def test_the_index_of_a_masked_extreme_is_an_offset_in_the_source(arch, data, dtype, greatest, counter):
    width, stride = 256 // dtype.itemsize, data.draw(st.sampled_from([8, 9, 16]))
    mask, repeats = [data.draw(st.integers(1, 3 * width)), 0] if counter else data.draw(masks(width)), 3
    lanes = [divmod(k, width) for k in range(mask[0])] if counter else active(mask, repeats, width)
    assume(lanes)
    x, offsets = np.rint(noise(dtype, 6 * width)) + dtype.type(0.5), places(lanes, dtype, 1, stride)
    winner = (np.argmax if greatest else np.argmin)(x[offsets])

    def body(dst, src, tmp):
        if counter:
            rs.SetMaskCount()
        (rs.ReduceMax if greatest else rs.ReduceMin)(dst, src, tmp, mask, repeats, stride, True)

    result = in_ub(body, sevens(dtype, 2), x, sevens(dtype, 32), arch=arch)[0]
    assert result[0] == x[offsets[winner]]
    assert result.view(f"u{dtype.itemsize}")[1] == (winner if counter and arch == 3510 else offsets[winner])


@pytest.mark.parametrize("dtype", [F16, F32])
@pytest.mark.parametrize("name, sign", [("ReduceMax", -1), ("ReduceMin", 1)])
def test_arch_3510_starts_an_extreme_from_the_worst_finite_value(dtype, name, sign):
    def body(dst, src):
        for k, form in enumerate([(300,), ([0b1100, 0], 2, 8), (0,), (5, 0, 8), (0, 2, 8)]):
            getattr(rs, name)(dst[2 * k], src, src, *form, True)

    result = in_ub(body, sevens(dtype, 10), np.full(300, sign * np.inf, dtype))[0]
    bits = np.dtype(f"u{dtype.itemsize}")
    assert (sign * result[0::2]).tolist() == [np.finfo(dtype).max] * 4 + [np.inf]
    assert result.view(bits)[1::2].tolist() == [0, 2, 0, 0, np.iinfo(bits).max - 1]


@pytest.mark.parametrize("arch, index", [(2201, 70), (3510, 3)])
def test_only_arch_2201_tells_the_two_zeros_apart_in_an_index(arch, index):
    x = np.full(128, -1, F32)
    x[3], x[70] = -0.0, 0.0
    result = in_ub(lambda z, x, tmp: rs.ReduceMax(z, x, tmp, 128, True), sevens(F32, 2), x, sevens(F32, 16), arch=arch)
    assert result[0].view(U32).tolist() == [0, index]


@pytest.mark.parametrize("arch, expected", [(2201, [7, 7, 7]), (3510, [0, 0, 5])])
def test_a_sum_of_nothing(arch, expected):
    def body(dst, src):
        for k, form in enumerate([(0,), (0, 3, 8), (5, 0, 8)]):
            rs.ReduceSum(dst[k], src, src, *form)

    assert in_ub(body, sevens(F32, 3), np.ones(192, F32), arch=arch)[0].tolist() == expected


def test_an_empty_mask_reads_nothing_and_gives_index_zero():
    def body(dst, src):
        rs.WholeReduceMin(dst, src[1 << 40], 0, 2, 1, 1, 65535)

    assert in_ub(body, sevens(F32, 5), sevens(F32, 8))[0].tolist() == [np.inf, 0, np.inf, 0, 7]


@twins
@pytest.mark.parametrize(
    "count, with_index, needed", [(4 * 64 + 9, False, 8), (5 * 64, False, 16), (4 * 64, True, 16), (33 * 64, True, 88)]
)
def test_arch_2201_needs_the_scratch_that_the_manual_works_out(count, with_index, needed, fixed):
    def body(z, x, tmp):
        rs.ReduceMin(z, x, tmp[8 * (not fixed)], count, with_index)

    with fault_unless(fixed, "out-of-bounds", at="rs.ReduceMin"):
        in_ub(body, sevens(F32, 2), noise(F32, count), sevens(F32, needed), arch=2201)


@both_archs
def test_the_register_keeps_only_a_sum_by_count(arch):
    def body(dst, src, tmp):
        rs.ReduceSum(dst, src, tmp, 5)
        rs.ReduceSum(dst, src, tmp, 9, 1, 8)
        assert rs.GetReduceRepeatSumSpr(F32) == 5
        with fault("bad-operand"):
            rs.GetReduceRepeatSumSpr(S32)

    in_ub(body, sevens(F32, 1), np.ones(64, F32), sevens(F32, 8), arch=arch)


@pytest.mark.parametrize(
    "name, first, rest, saturates, expected",
    [
        ("ReduceSum", [], -0.0, False, -0.0),
        ("ReduceSum", [np.inf, -np.inf, np.nan], 1, True, 252),
        ("ReduceMax", [np.inf, np.nan], 1, True, 1),
        ("ReduceMax", [np.inf], 1, True, 65504),
    ],
)
def test_special_values_that_the_manual_lists_for_arch_2201(name, first, rest, saturates, expected):
    def body(dst, src):
        if saturates:
            rs.SetSaturationFlag(rs.SaturationMode.FLOAT, True)
        getattr(rs, name)(dst, src, src, 256)

    x = np.array(first + [rest] * (256 - len(first)), F16)
    o.assert_same_bits(in_ub(body, sevens(F16, 1), x, arch=2201)[0], np.array([expected], F16))
