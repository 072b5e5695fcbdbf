"""What each call leaves in the mask register, read back through a fill that uses it."""

import numpy as np
import pytest

import regsim as rs
from tests.membase.staging import ALL, F16, F32, U8, U32, both_archs, in_ub, undefined
from tests.support import fault, fault_unless, twins, ub

BEFORE, EVERY, EVEN = 0b111000, (1 << 128) - 1, ALL // 3
ONE, TWO = (1, 1, 8, 8), (1, 1, 1, 8, 8, 8)
LT, NEXT_BITS = rs.CMPMODE.LT, rs.SELMODE.VSEL_TENSOR_TENSOR_MODE
PARTS = (1, 1, 8, 0)


def as_type(tensor, dtype):
    return tensor.ReinterpretCast(dtype)


def bytes_at(tensor):
    return as_type(tensor, U8)


def zeros():
    """Offsets, indices or bits, which `left_by` has cleared."""
    return ub(U32, 256, 65536)


def left_by(call, arch, counter=False):
    """The bits of the register after `call(z, x)`, and whether the mode is Counter."""
    modes = []

    def body(z, x, probe, counted):
        rs.Duplicate(zeros(), 0, 256)
        rs.SetVectorMask(F16, 0, BEFORE)
        if counter:
            rs.SetMaskCount()
        call(z, x)
        # With no repeats this writes only in Counter mode.
        try:
            rs.Duplicate(counted, 1, 0, 0, 1, 8, is_set_mask=False)
            modes.append(bool(counted.numpy(1)[0]))
        except rs.KernelError as error:
            modes.append("Counter mode" in str(error))
        rs.SetMaskNorm()
        rs.Duplicate(probe, 1, rs.MASK_PLACEHOLDER, 1, 1, 8, is_set_mask=False)

    probe = in_ub(body, *np.ones((2, 4096), F32), *np.zeros((2, 128), F16), arch=arch)[2]
    return sum(1 << lane for lane in np.flatnonzero(probe).tolist()), modes[0]


def first(count):
    return (1 << count) - 1


def interpolate(z, x, mask):
    weights, tmp = as_type(x, F16), bytes_at(z[1024])
    rs.BilinearInterpolation(as_type(z, F16), weights, zeros(), weights, mask, 1, False, 1, 128, 1, tmp)


# A call, and what it leaves on arch 2201 and on arch 3510.
LEFT = [
    (lambda z, x: rs.Abs(z, x, 5), EVERY, BEFORE),
    (lambda z, x: rs.Abs(z, x, 5, 1, ONE), first(5), BEFORE),
    (lambda z, x: rs.Abs(z, x, 70, 1, ONE), first(70), BEFORE),
    (lambda z, x: rs.Abs(z, x, [6, 1], 1, ONE), 6 | 1 << 64, 6 | 1 << 64),
    (lambda z, x: rs.Abs(z, x, 0, 1, ONE, is_set_mask=False), BEFORE, BEFORE),
    (lambda z, x: rs.SetVectorMask(F32, 70), first(70), first(70)),
    (lambda z, x: rs.SetVectorMask(np.int64, 32), EVERY, EVERY),
    (lambda z, x: rs.Compare(bytes_at(z), x, x, LT, 64), BEFORE, BEFORE),
    (lambda z, x: rs.Compares(bytes_at(z), x, 0, LT, 64), BEFORE, BEFORE),
    (lambda z, x: rs.Compare(bytes_at(z), x, x, LT, [6, 0], 1, TWO), BEFORE, 6),
    (lambda z, x: rs.Compare(x, x, LT, 5, TWO), first(5), BEFORE),
    (lambda z, x: rs.Select(z, zeros(), x, x, NEXT_BITS, 64), EVERY, BEFORE),
    (lambda z, x: rs.Select(z, zeros(), x, x, NEXT_BITS, [6, 0], 1, TWO, is_set_mask=False), 6, 6),
    (lambda z, x: rs.Brcb(z, x, 1, (1, 8)), EVERY, BEFORE),
    (lambda z, x: rs.Gatherb(as_type(z, U32), as_type(x, U32), zeros(), 1, (1, 8)), EVERY, BEFORE),
    (lambda z, x: rs.Gather(z, x, zeros(), 0, 70), first(6), BEFORE),
    (lambda z, x: rs.Gather(z, x, zeros(), 0, 128), first(64), BEFORE),
    (lambda z, x: rs.Gather(z, x, zeros(), 0, 9, 1, 8), first(9), first(9)),
    (lambda z, x: rs.GatherMask(z, x, 2, False, 0, PARTS), 0, EVEN << 1),
    (lambda z, x: rs.GatherMask(as_type(z, F16), as_type(x, F16), 5, True, 9, PARTS), 9, EVERY // 15 << 2),
    (lambda z, x: rs.GatherMask(z, x, 7, True, 9, PARTS), 9, BEFORE),
    (lambda z, x: rs.GatherMask(z, x, zeros(), False, 3, PARTS), 3, BEFORE),
    (lambda z, x: rs.CreateVecIndex(z, 0, 8), BEFORE, BEFORE),
    (lambda z, x: rs.CreateVecIndex(z, 0, 19), first(3), BEFORE),
    (lambda z, x: rs.CreateVecIndex(z, 0, 64), first(8), BEFORE),
    (lambda z, x: rs.CreateVecIndex(z, 0, 84), first(20), BEFORE),
    (lambda z, x: rs.CreateVecIndex(z, 0, [6, 0], 1, 1, 8), BEFORE, 6),
    (lambda z, x: rs.CreateVecIndex(z, 0, 19, 2, 1, 8), first(19), BEFORE),
    (lambda z, x: rs.WholeReduceSum(z, x, 5, 1, 1, 1, 8), first(5), BEFORE),
    (lambda z, x: rs.ReduceSum(z, x, z, 100), EVERY, BEFORE),
    (lambda z, x: rs.ReduceSum(z, x, z, 9, 5, 8), 5, BEFORE),
    (lambda z, x: rs.ReduceSum(z, x, z, [6, 0], 70, 0), first(2), 6),
    (lambda z, x: rs.ReduceMax(z, x, z, 9), first(9), BEFORE),
    (lambda z, x: rs.ReduceMax(z, x, z, 100), first(2), BEFORE),
    (lambda z, x: rs.ReduceMax(z, x, z, 192), 1, BEFORE),
    (lambda z, x: rs.ReduceMin(z, x, z, 192, True), 0b10101, BEFORE),
    (lambda z, x: rs.ReduceMin(z, x, z, 4096, True), 0b101, BEFORE),
    (lambda z, x: interpolate(z, x, 20), first(20), BEFORE),
    (lambda z, x: interpolate(z, x, [6, 0]), 6, 6),
    (lambda z, x: rs.Sort(z, x, zeros(), z[1024], 3, is_full_sort=True), BEFORE, BEFORE),
    (lambda z, x: rs.Extract(z, zeros(), x, 1), 0, BEFORE),
    (lambda z, x: rs.Broadcast(z, x, (2, 8), (2, 1)), EVERY, BEFORE),
    (lambda z, x: rs.ReduceSum(z, x, (2, 8), True, pattern=rs.Pattern.Reduce.AR), EVERY, BEFORE),
    (lambda z, x: rs.SoftMax(z, x, rs.SoftMaxTiling(), (1, 8, 1, 8)), EVERY, BEFORE),
    (lambda z, x: rs.Arange(z, 0, 1, 8), BEFORE, BEFORE),
    (lambda z, x: rs.Arange(z, 0, 1, 30), first(8), BEFORE),
    (lambda z, x: rs.Arange(z, 0, 1, 74), first(16), BEFORE),
]


@pytest.mark.parametrize("call, on_2201, on_3510", LEFT, ids=map(str, range(len(LEFT))))
def test_what_a_call_leaves_in_normal_mode(call, on_2201, on_3510):
    assert [left_by(call, arch) for arch in (2201, 3510)] == [(on_2201, False), (on_3510, False)]


@pytest.mark.parametrize(
    "call, on_2201, on_3510",
    [
        (lambda z, x: rs.Abs(z, x, 5), (EVERY, False), (BEFORE, True)),
        (lambda z, x: rs.Abs(z, x, [70, 0], 1, ONE), (70, True), (BEFORE, True)),
        (lambda z, x: rs.Select(z, zeros(), x, x, NEXT_BITS, [70, 0], 1, TWO), (70, True), (70, True)),
        (lambda z, x: rs.Compare(bytes_at(z), x, x, LT, 64), (BEFORE, True), (BEFORE, True)),
        (lambda z, x: rs.Brcb(z, x, 1, (1, 8)), (EVERY, True), (BEFORE, True)),
        (lambda z, x: rs.GatherMask(z, x, 7, True, 9, PARTS), (9, False), (BEFORE, True)),
    ],
)
def test_what_a_call_leaves_in_counter_mode(call, on_2201, on_3510):
    assert [left_by(call, arch, counter=True) for arch in (2201, 3510)] == [on_2201, on_3510]


@twins
@pytest.mark.parametrize(
    "call",
    [
        lambda z, x: rs.Abs(z, x, 40, 1, ONE),
        lambda z, x: rs.Gather(z, x, zeros(), 0, 8),
        lambda z, x: rs.ReduceMax(z, x, z, 8),
        lambda z, x: rs.ReduceSum(z, x, z, 40, 1, 8),
        lambda z, x: rs.CreateVecIndex(z, 0, 64),
        lambda z, x: rs.Arange(z, 0, 1, 64),
    ],
)
def test_arch_2201_takes_the_bits_of_a_continuous_mask_for_a_count(call, fixed):
    with fault_unless(fixed, "out-of-bounds", at="lambda", says="rs.SetMaskCount()"):
        left_by(call, 2201, counter=not fixed)
    left_by(call, 3510, counter=True)


def test_a_short_continuous_mask_becomes_a_small_count():
    def body(z):
        rs.SetMaskCount()
        rs.Duplicate(z, 1, 3, 1, 1, 8)

    with pytest.warns(rs.DeviceWarning, match="7 elements"):
        assert in_ub(body, np.zeros(64, F32), arch=2201)[0].sum() == 7


@both_archs
def test_select_has_no_use_for_is_set_mask(arch):
    def body(z, x, bits):
        rs.Select(z, bits, x, 1.0, rs.SELMODE.VSEL_TENSOR_SCALAR_MODE, rs.MASK_PLACEHOLDER, 1, TWO, is_set_mask=False)

    with pytest.warns(rs.DeviceWarning, match="ignores is_set_mask"):
        assert not in_ub(body, *np.zeros((2, 64), F32), np.zeros(8, U8), arch=arch)[0].any()


@pytest.mark.parametrize("mode", list(rs.SELMODE))
@both_archs
def test_select_goes_through_the_comparison_register_on_arch_2201(arch, mode):
    def body(seen, z, bits, before):
        rs.SetCmpMask(before)
        rs.Select(z, bits, z, 2.0 if mode is rs.SELMODE.VSEL_TENSOR_SCALAR_MODE else z, mode, 64)
        rs.GetCmpMask(seen)
        assert not undefined(seen, 4)

    bits, before = np.arange(4, dtype=U32), np.full(4, 9, U32)
    expected = [bits, np.full(4, 2, F32).view(U32), [512] * 4][mode.value] if arch == 2201 else before
    seen = in_ub(body, np.zeros(4, U32), np.zeros(64, F32), bits, before, arch=arch)[0]
    np.testing.assert_array_equal(seen, expected)


def test_forms_without_is_set_mask_refuse_it():
    for call in (
        lambda z, x: rs.Abs(z, x, 8, is_set_mask=False),
        lambda z, x: rs.Gather(z, x, zeros(), 0, 8, 1, 8, is_set_mask=False),
        lambda z, x: rs.ReduceMax(z, x, z, 8, 1, 8, is_set_mask=False),
    ):
        with fault("bad-operand", says="is_set_mask"):
            left_by(call, 3510)
