"""Where Atlas 200I A2 differs from the other chips. `test_elementwise.py` has its types."""

import numpy as np
import pytest

import regsim as rs
from regsim.isa import CUBE_CORE, TABLE, VECTOR_CORE, Form
from tests import oracle as o
from tests.membase.staging import F16, F32, S32, U8, in_ub, ramp, sevens
from tests.support import fault, fault_unless, gm, launch, ub

STRIDES = (1, 1, 8, 8)


def on_3002(body, *arrays):
    return in_ub(body, *arrays, arch=3002)


def test_a_form_has_this_chip_only_if_it_names_it():
    assert 3002 not in Form("New", print, VECTOR_CORE, types=(F32,)).arches
    assert 3002 in Form("New", print, VECTOR_CORE, types={3002: (F32,)}).arches
    forms = [form for each in TABLE.values() for form in each.forms]
    assert not [form for form in forms if form.runs_on is CUBE_CORE and 3002 in form.arches]


@pytest.mark.parametrize("auto_sync", [True, False])
def test_a_kernel_with_queues_runs_block_after_block(auto_sync):
    def body(x, z):
        pipe, inputs, outputs = rs.TPipe(), rs.TQue(rs.TPosition.VECIN, 1), rs.TQue(rs.TPosition.VECOUT, 1)
        pipe.InitBuffer(inputs, 2, 100 << 10)
        pipe.InitBuffer(outputs, 1, 48 << 10)
        at, a = 100 * rs.GetBlockIdx(), inputs.AllocTensor(F32)
        rs.DataCopyPad(a, gm(x)[at], rs.DataCopyExtParams(1, 400), rs.DataCopyPadExtParams())
        inputs.EnQue(a)
        a, c = inputs.DeQue(F32), outputs.AllocTensor(F32)
        rs.Mul(c, a, a, 100)
        rs.Adds(c, c, 1, 100)
        outputs.EnQue(c)
        inputs.FreeTensor(a)
        rs.DataCopyPad(gm(z)[at], outputs.DeQue(F32), rs.DataCopyExtParams(1, 400))
        outputs.FreeTensor(c)
        assert not (rs.ASCEND_IS_AIV or rs.ASCEND_IS_AIC)

    x, z = ramp(F32, 800), np.zeros(800, F32)
    with rs.config(arch=3002):
        launch(body, x, z, blocks=8, auto_sync=auto_sync)
    np.testing.assert_array_equal(z, x * x + 1)


@pytest.mark.parametrize(
    "call, says",
    [
        (lambda: rs.SyncAll(), "not available on arch 3002"),
        (lambda: rs.SetHF32Mode(False), "no cube calls"),
        (lambda: rs.Mmad(ub(F32, 8), ub(F16, 16), ub(F16, 16), rs.MmadParams()), "no cube calls"),
        (lambda: rs.SetAtomicAdd(np.int8), "does not take int8"),
        (lambda: rs.And(*[ub(S32, 8)] * 3, 8), "does not take int32"),
        (lambda: rs.Cast(ub(F16, 16), ub(S32, 8, 32), rs.RoundMode.CAST_NONE, 8), "has no CAST_NONE"),
        (
            lambda: rs.WholeReduceMax(ub(F32, 8), ub(F32, 64, 32), 64, 1, 1, 1, 8, rs.ReduceOrder.ORDER_ONLY_INDEX),
            "ORDER",
        ),
    ],
)
def test_what_it_lacks_is_refused(call, says):
    with rs.config(arch=3002), fault("bad-operand", says=says):
        launch(call)


def test_cube_kernels_and_profiles_are_refused():
    with rs.config(arch=3002):
        with pytest.raises(rs.UsageError, match="only vector kernels"):
            launch(lambda: None, core="mix")
        with pytest.raises(rs.UsageError, match="no timings"), rs.profile():
            launch(lambda: None)


def test_only_copy_has_a_counter_mode():
    def body(added, copied, x):
        rs.SetMaskCount()
        rs.SetVectorMask(F32, 100, mode=rs.MaskMode.COUNTER)
        rs.Adds(added, x, 0, 3, 2, STRIDES)
        rs.Copy(copied, x, rs.MASK_PLACEHOLDER, 1, STRIDES, is_set_mask=False)

    x = ramp(F32, 128, 10)
    added, copied, _ = on_3002(body, sevens(F32, 128), sevens(F32, 128), x)
    assert np.flatnonzero(added == x).tolist() == [0, 1, 2, 64, 65, 66]
    assert np.flatnonzero(copied == x).tolist() == list(range(100))


@pytest.mark.parametrize("count", [5, 64, 197, 256])
def test_a_sum_adds_its_tail_last(count):
    def tree(values):
        values = np.append(values, np.zeros(64 - len(values), F32))
        while len(values) > 1:
            values = values[::2] + values[1::2]
        return values[0]

    x = (np.random.default_rng(3).normal(size=count) * 10.0 ** (np.arange(count) % 7)).astype(F32)
    sums = np.array([tree(x[at : at + 64]) for at in range(0, count, 64)])
    expected = tree(sums[:-1]) + sums[-1] if count % 64 else tree(sums)
    assert on_3002(lambda z, x, tmp: rs.ReduceSum(z, x, tmp, count), sevens(F32, 1), x, 0 * x)[0] == expected


@pytest.mark.parametrize("fixed", [False, True])
def test_a_sum_by_count_needs_scratch(fixed):
    with fault_unless(fixed, "out-of-bounds"):
        on_3002(lambda z, x, tmp: rs.ReduceSum(z, x, tmp, 1024), sevens(F32, 1), ramp(F32, 1024), ramp(F32, 8 << fixed))


def test_extremes():
    def body(blocks, best, x, tmp):
        rs.BlockReduceMax(blocks, x, 1, 20, 1, 1, 8)
        rs.ReduceMin(best, x, tmp, 300, True)

    x = abs(ramp(F16, 300, -200))
    blocks, best, *_ = on_3002(body, sevens(F16, 8), sevens(F16, 2), x, 0 * x)
    assert blocks.tolist() == [200, 184] + [-65504] * 6 and best.view("u2").tolist() == [0, 200]


@pytest.mark.parametrize("mode", [rs.RoundMode.CAST_RINT, rs.RoundMode.CAST_FLOOR])
def test_int32_becomes_float16_with_no_scale(mode):
    x = np.array([0, -1, 2049, -2049, 4099, 60001, -33333, 7], S32)
    found = on_3002(lambda z, x: rs.Cast(z, x, mode, 8), sevens(F16, 8), x)[0]
    o.assert_same_bits(found, o.convert(x.astype(F32), F16, mode))


def test_comparing_selecting_and_compacting():
    def body(chosen, packed, bits, x, y):
        rs.Compare(bits, x, y, rs.CMPMODE.GT, 70)
        rs.Select(chosen, bits, x, y, rs.SELMODE.VSEL_TENSOR_TENSOR_MODE, 70)
        assert rs.GatherMask(packed, x, 2, True, 70, (1, 1, 8, 8)) == 35

    x, y = ramp(F32, 70), ramp(F32, 70)[::-1].copy()
    chosen, packed, *_ = on_3002(body, 0 * x, sevens(F32, 35), np.zeros(32, U8), x, y)
    assert (chosen == np.maximum(x, y)).all() and (packed == x[1::2]).all()
