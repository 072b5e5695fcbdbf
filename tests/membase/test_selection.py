"""Comparisons, `Select`, and the instructions that fill, gather and scatter."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regsim as rs
from tests import oracle as o
from tests.isa.judging import having, oracle_for, row
from tests.membase.staging import (
    COUNT,
    F16,
    F32,
    S16,
    S32,
    U8,
    U32,
    active,
    both_archs,
    extent_of,
    in_ub,
    masks,
    places,
    ramp,
    sevens,
    undefined,
)
from tests.support import fault, fault_unless, flag, gm, launch, twins, ub

CMPMODE, SELMODE, PLAIN = rs.CMPMODE, rs.SELMODE, rs.BinaryRepeatParams()
BITS = np.random.default_rng(0).integers(0, 256, 64, U8)


def unpacked(packed):
    return np.unpackbits(packed, bitorder="little").astype(bool)


@pytest.mark.parametrize("arch, dtype", [(2201, F16), (2201, F32), (3510, F32), (3510, U8), (3510, np.dtype("i8"))])
@pytest.mark.parametrize("mode", CMPMODE)
def test_compare(arch, dtype, mode):
    x, y = o.operands(dtype, 2, 256)
    result = in_ub(lambda z, x, y: rs.Compare(z, x, y, mode, 256), sevens(U8, 32), x, y, arch=arch)[0]
    np.testing.assert_array_equal(unpacked(result), o.compare(x, y, mode, nan_is_unequal=arch != 2201))


@pytest.mark.parametrize(
    "arch, masked, counted",
    [(2201, [255] * 16, [255] * 8 + [7] * 8), (3510, [7, *[0] * 7] * 2, [255] * 8 + [3] + [0] * 7)],
)
def test_the_chips_differ_on_masks_and_tails(arch, masked, counted):
    def body(first, second, x):
        rs.Compares(first, x, -1, CMPMODE.GT, 3, 2, (1, 1, 8, 8))
        rs.CompareScalar(second, x, -1, CMPMODE.GT, 66)

    first, second, _ = in_ub(body, sevens(U8, 16), sevens(U8, 16), ramp(F32, 128), arch=arch)
    assert (first.tolist(), second.tolist()) == (masked, counted)


def sides_of(form, x, y):
    """The two sources for a form. Where either may be the scalar, the first one is."""
    left, right = (each for each in form.operands if each.name.startswith("src"))
    return (y[:1] if float in left.classes else x), (y if rs.LocalTensor in right.classes else y[:1])


def given_as(tensor, array):
    return tensor if array.size > 1 else array[0]


@pytest.mark.parametrize("form", [row(form) for form in (*having(rs.Compare, "dst"), *having(rs.Compares))], ids=str)
def test_every_form_of_comparison(form):
    (extent, lanes), (x, y) = extent_of(form), sides_of(form, ramp(F32, COUNT) % 9, ramp(F32, COUNT, 4) % 7)

    def body(bits, left, right):
        getattr(rs, form.name)(bits, given_as(left, x), given_as(right, y), CMPMODE.LT, **extent)

    assert np.flatnonzero(unpacked(in_ub(body, np.zeros(16, U8), x, y)[0])).tolist() == lanes[(x < y)[lanes]].tolist()


@pytest.mark.parametrize("form", [row(form) for form in having(rs.Select, "sel_mask", "sel_mode")], ids=str)
def test_every_form_of_select_with_a_tensor_of_bits(form):
    (extent, lanes), (x, y) = extent_of(form), sides_of(form, ramp(F32, COUNT), ramp(F32, COUNT, -99))
    mode = SELMODE.VSEL_TENSOR_TENSOR_MODE if x.size == y.size else SELMODE.VSEL_TENSOR_SCALAR_MODE
    expected = sevens(F32, COUNT)
    expected[lanes] = np.where(unpacked(BITS)[:COUNT], x, y)[lanes]

    def body(dst, bits, left, right):
        rs.Select(dst, bits, given_as(left, x), given_as(right, y), mode, **extent)

    np.testing.assert_array_equal(in_ub(body, sevens(F32, COUNT), BITS, x, y)[0], expected)


def test_the_scalar_may_be_an_element_of_the_first_tensor():
    def body(less, x):
        rs.Compares(less, x[3], x, CMPMODE.LT, 64, config=rs.BinaryConfig(0))

    assert in_ub(body, sevens(U8, 8), ramp(F32, 64))[0].tolist() == [0xF0] + [0xFF] * 7


@settings(max_examples=60)
@given(st.data(), st.sampled_from([F16, F32]), st.sampled_from(SELMODE), st.sampled_from([2201, 3510]))
def test_select(data, dtype, mode, arch):
    width = 256 // dtype.itemsize
    mask, x, y, expected = data.draw(masks(width)), ramp(dtype, 512), -ramp(dtype, 512), sevens(dtype, 512)
    lanes, is_scalar = active(mask, 3, width), mode is SELMODE.VSEL_TENSOR_SCALAR_MODE
    for (repeat, lane), at, other in zip(lanes, places(lanes, dtype), places(lanes, dtype, 0, 1), strict=True):
        bit = unpacked(BITS)[lane if mode is SELMODE.VSEL_CMPMASK_SPR else repeat * width + lane]
        expected[at] = x[at] if bit else 0.5 if is_scalar else y[other]

    def body(dst, bits, src0, src1):
        rs.Select(dst, bits, src0, 0.5 if is_scalar else src1, mode, mask, 3, (1, 1, 0, 8, 8, 1))

    np.testing.assert_array_equal(in_ub(body, sevens(dtype, 512), BITS, x, y, arch=arch)[0], expected)


@oracle_for(having(rs.Compare, without="dst"), rs.GetCmpMask, rs.SetCmpMask, rs.ResetMask)
@oracle_for(having(rs.Select, "repeat_time", without="sel_mask"), having(rs.Select, "repeat_time", without="sel_mode"))
@both_archs
def test_the_cmp_mask_register(arch):
    def body(saved, by_bits, by_scalar, by_address, x, y, bits, address):
        rs.Compare(x, y, CMPMODE.GT, 60, PLAIN)
        rs.GetCmpMask(saved)
        rs.ResetMask()
        rs.Select(by_bits, x, y, 2, PLAIN, sel_mode=SELMODE.VSEL_CMPMASK_SPR)
        rs.SetCmpMask(y)
        rs.Select(by_scalar, bits, x, 2, PLAIN)
        address.SetValue(0, bits.address)
        rs.SetCmpMask(address)
        rs.Select(by_address, x, y, 2, PLAIN, sel_mode=SELMODE.VSEL_TENSOR_TENSOR_MODE)

    x, y = ramp(F32, 128), np.full(128, 9.5, F32)
    result = in_ub(body, sevens(U8, 16), *np.zeros((3, 128), F32), x, y, BITS, np.zeros(8, U32), arch=arch)
    assert np.flatnonzero(unpacked(result[0])).tolist() == list(range(10, 60))
    np.testing.assert_array_equal(result[1], np.where((x % 64 >= 10) & (x % 64 < 60), x, y))
    np.testing.assert_array_equal(result[2:4], [np.where(unpacked(BITS)[:128], x, y)] * 2)


def test_only_the_chosen_side_and_the_used_bits_need_be_defined():
    def body(x):
        fresh, bits, dst = ub(F32, 64, 1024), ub(U8, 32, 2048), ub(F32, 64, 4096)
        rs.Adds(fresh, x, 0.0, 10)
        rs.Compares(bits, fresh, 3.0, CMPMODE.LT, 64)
        rs.Select(dst, bits, x, ub(F32, 64, 8192), SELMODE.VSEL_TENSOR_TENSOR_MODE, 64)
        assert undefined(dst, 64) == list(range(3, 64))
        rs.Select(dst, bits, x, 0.0, SELMODE.VSEL_TENSOR_SCALAR_MODE, 64)
        assert undefined(dst, 64) == list(range(10, 64))

    in_ub(body, ramp(F32, 64))


@oracle_for(rs.Brcb, having(rs.CreateVecIndex, "mask"))
@pytest.mark.parametrize("dtype", [S16, F16, F32])
def test_fills(dtype):
    width, per_block = 256 // dtype.itemsize, 32 // dtype.itemsize

    def body(indices, spread, filled, x):
        rs.CreateVecIndex(indices, -5, [0b101, 0], 2, 1, 2)
        rs.Brcb(spread, x, 2, (2, 1))
        rs.Duplicate(filled, spread[6 * per_block], 5)

    indices, spread, filled, _ = in_ub(
        body, sevens(dtype, 64), sevens(dtype, 2 * width), sevens(dtype, 6), ramp(dtype, 16)
    )
    assert indices[[0, 1, 2, 2 * per_block, 2 * per_block + 2]].tolist() == [-5, 7, -3, width - 5, width - 3]
    np.testing.assert_array_equal(spread, ramp(dtype, 16).reshape(2, 8).T.repeat(per_block))
    assert filled.tolist() == [3] * 5 + [7]


@both_archs
@pytest.mark.parametrize("counter, count", [(False, 10), (True, 10), (True, 100)])
def test_copy_takes_a_count_for_each_repeat(arch, counter, count):
    def body(dst, src):
        if counter:
            rs.SetMaskCount()
        rs.Copy(dst, src, [count, 0] if counter else count, 3, rs.CopyRepeatParams(1, 1, 13, 20))

    x, expected = ramp(S32, 480), sevens(S32, 312)
    expected.reshape(3, 104)[:, :count] = x.reshape(3, 160)[:, :count]
    np.testing.assert_array_equal(in_ub(body, sevens(S32, 312), x, arch=arch)[0], expected)


@oracle_for(having(rs.Gather, "mask"), having(rs.Scatter, "mask"))
@settings(max_examples=60)
@given(st.data(), st.sampled_from([F16, S32, np.dtype("u8")]), st.booleans())
def test_gather_and_scatter(data, dtype, scatters):
    width, size = 256 // dtype.itemsize, dtype.itemsize
    mask, order = data.draw(masks(width)), np.random.default_rng(0).permutation(400)
    lanes, x, expected = active(mask, 3, width), ramp(dtype, 512), sevens(dtype, 512)
    regular, indexed = places(lanes, dtype, 1, 9), order[places(lanes, dtype)] + 2
    expected[indexed if scatters else regular] = x[regular if scatters else indexed]

    def body(dst, src, offsets):
        (rs.Scatter if scatters else rs.Gather)(dst, src, offsets, 2 * size, mask, 3, 9)

    np.testing.assert_array_equal(in_ub(body, sevens(dtype, 512), x, (order * size).astype(U32))[0], expected)


@oracle_for(having(rs.Gather, "count"), having(rs.Scatter, "count"))
def test_gather_and_scatter_by_count():
    def body(gathered, scattered, src, offsets):
        rs.Gather(gathered, src, offsets, 4, 69)
        rs.Scatter(scattered, src, offsets, 4, 69)

    x, order = ramp(F32, 70, 10), np.random.default_rng(0).permutation(69)
    gathered, scattered, *_ = in_ub(body, sevens(F32, 70), sevens(F32, 70), x, (4 * order).astype(U32))
    assert gathered.tolist() == [*x[order + 1], 7] and scattered.tolist() == [7, *x[order.argsort()]]


def test_two_values_scattered_to_one_place_are_undefined():
    def body(dst, src, offsets):
        rs.Scatter(dst, src, offsets, 0, 4)
        assert undefined(dst, 8) == [2]

    in_ub(body, sevens(S32, 8), np.array([1, 1, 2, 3], S32), np.array([4, 4, 8, 8], U32))


@twins
def test_an_undefined_offset_is_reported(fixed):
    def body(dst, src):
        offsets = ub(U32, 64, 4096)
        rs.Duplicate(offsets, 4, 10)
        rs.Gather(dst, src, offsets, 0, 10 if fixed else 11)

    with fault_unless(fixed, "uninitialized", at="rs.Gather", says="an address"):
        in_ub(body, sevens(F32, 64), ramp(F32, 64))


@twins
def test_a_gather_reads_only_the_elements_it_names(fixed):
    def kernel(x):
        src, offsets = ub(S32, 1024), ub(S32, 16, 4096)
        rs.CreateVecIndex(offsets, 0, 16)
        rs.Muls(offsets, offsets, 256, 16)
        rs.DataCopy(src[640 + 8 * fixed], gm(x), 8)
        rs.Gather(ub(S32, 16, 8192), src, offsets.ReinterpretCast(U32), 0, 16)
        flag(rs.HardEvent.MTE2_V)

    with fault_unless(fixed, "pipe-hazard", at="rs.Gather"):
        launch(kernel, ramp(S32, 8))


@pytest.mark.parametrize("offset, code", [(256, "out-of-bounds"), (1 << 31, "out-of-bounds"), (2, "misaligned")])
def test_wrong_offsets(offset, code):
    with fault(code, at="rs.Gather"):
        in_ub(lambda z, x, at: rs.Gather(z, x, at, 0, 2), sevens(F32, 8), ramp(F32, 64), np.array([0, offset], U32))


@oracle_for(rs.Gatherb)
@both_archs
def test_gatherb(arch):
    order, expected = np.random.default_rng(0).permutation(16), sevens(U32, 144).reshape(2, 9, 8)
    expected[:, :8] = ramp(U32, 128).reshape(16, 8)[order].reshape(2, 8, 8)
    arrays = sevens(U32, 144), ramp(U32, 128), (order * 32).astype(U32)
    np.testing.assert_array_equal(
        in_ub(lambda *tensors: rs.Gatherb(*tensors, 2, (1, 9)), *arrays, arch=arch)[0], expected.ravel()
    )


@oracle_for(rs.GatherMask)
@settings(max_examples=80)
@given(
    st.sampled_from([U8, F16, S32]),
    st.integers(0, 7),
    st.booleans(),
    st.integers(0, 200),
    st.integers(0, 3),
    st.integers(0, 2),
    st.integers(0, 1),
)
def test_gather_mask(dtype, pattern, counts, mask, repeats, block_stride, bits_stride):
    x, bits = ramp(dtype, 1024), np.tile(BITS, 2)
    rules = [None, "10", "01", "1000", "0100", "0010", "0001", "1"]
    lanes = [
        (repeat, lane)
        for repeat in range(repeats)
        for lane in range(mask if counts else 256 // dtype.itemsize)
        if (
            int(rules[pattern][lane % len(rules[pattern])])
            if pattern
            else unpacked(bits)[256 * repeat * bits_stride + lane]
        )
    ]

    def body(dst, src, chosen):
        assert rs.GatherMask(dst, src, pattern or chosen, counts, mask, (block_stride, repeats, 5, bits_stride)) == len(
            lanes
        )

    result = in_ub(body, sevens(dtype, len(lanes) + 1), x, bits.view(f"u{dtype.itemsize}"))[0]
    np.testing.assert_array_equal(result, [*x[places(lanes, dtype, block_stride, 5)], 7])


@oracle_for(rs.BilinearInterpolation)
@pytest.mark.parametrize("per_block", [False, True])
@both_archs
def test_bilinear_interpolation(arch, per_block):
    x, weights, order = ramp(F16, 512, 1), ramp(F16, 32, 2), np.arange(32)[::-1]
    factors = weights.repeat(16) if per_block else weights[:4].repeat(128)
    terms = (x.reshape(32, 16)[order].ravel() * factors).reshape(2, 2, 128)
    expected = sevens(F16, 288).reshape(2, 144)
    expected[:, :100] = (terms[:, 0] + terms[:, 1])[:, :100]

    def body(dst, src0, offsets, src1, tmp):
        rs.BilinearInterpolation(dst, src0, offsets, src1, 100, 2, per_block, 1, 144, 2, tmp)

    arrays, scratch = (sevens(F16, 288), x, (order * 32).astype(U32), weights), 1024 + (1024 if per_block else 128)
    np.testing.assert_array_equal(in_ub(body, *arrays, sevens(U8, scratch), arch=arch)[0], expected.ravel())
    with fault_unless(arch == 3510, "out-of-bounds", at="rs.Bilinear"):
        in_ub(body, *arrays, sevens(U8, scratch - 32), arch=arch)


def stepped(first, step, count):
    """The row `first`, then each row as the one before it plus `step`, rounded."""
    values = list(first)
    while len(values) < count:
        values.append(values[-len(first)] + step)
    return np.array(values[:count])


@oracle_for(rs.Arange, having(rs.CreateVecIndex, "count"))
@both_archs
@pytest.mark.parametrize(
    "dtype, start, difference", [(F16, 2040, 1), (F16, 0.3, 0.7), (F32, 0.1, 0.3), (S16, 32000, 9)]
)
def test_a_progression_is_rounded_at_each_step(arch, dtype, start, difference):
    def model(step):
        first, width, block = dtype.type(start), 256 // dtype.itemsize, 32 // dtype.itemsize
        if arch == 3510:
            repeat = [dtype.type(k) * step + first for k in range(width)]
        else:
            wide = np.float32 if dtype == F16 else dtype.type
            repeat = [dtype.type(wide(first) + wide(step) * wide(k)) for k in range(block)]
            repeat = stepped(repeat, step * dtype.type(block), width)
        return stepped(repeat, step * dtype.type(width), 2992)

    def body(indices, terms):
        rs.CreateVecIndex(indices, start, 2990)
        rs.Arange(terms, start, difference, 2990)

    indices, terms = in_ub(body, sevens(dtype, 2992), sevens(dtype, 2992), arch=arch)
    with np.errstate(over="ignore"):
        assert indices.tolist() == [*model(dtype.type(1))[:2990], 7, 7]
        expected = model(dtype.type(difference))
    assert terms.tolist() == [*expected[:2990], *(expected[2990:] if arch == 2201 else [7, 7])]


def test_select_reuses_64_bits_for_64_bit_elements():
    def body(z, bits, x, y):
        rs.Select(z, bits, x, y, rs.SELMODE.VSEL_CMPMASK_SPR, 150)

    x, flags = ramp("i8", 150, 1), np.arange(128) % 5 == 0
    result = in_ub(body, 0 * x, np.packbits(flags, bitorder="little"), x, -x)[0]
    np.testing.assert_array_equal(result, np.where(np.resize(flags[:64], 150), x, -x))


def test_a_comparison_under_an_empty_mask_writes_zeros_on_arch_3510():
    def body(bits, x):
        rs.Compare(bits, x, x, rs.CMPMODE.EQ, 0, 2, rs.BinaryRepeatParams())

    assert in_ub(body, sevens(np.uint8, 17), ramp(F32, 8))[0].tolist() == [0] * 16 + [7]


@both_archs
@pytest.mark.parametrize("mode", list(rs.GatherMaskMode))
def test_gather_mask_takes_either_mode_and_counts_in_ar(arch, mode):
    def body(z, x):
        assert rs.GatherMask(z, x, 3, False, 0, (1, 2, 8, 0), mode=mode) == 32
        assert arch == 2201 or rs.GetSpr(rs.SpecialPurposeReg.AR) == 128

    np.testing.assert_array_equal(in_ub(body, sevens(F32, 32), ramp(F32, 128), arch=arch)[0], ramp(F32, 128)[::4])
