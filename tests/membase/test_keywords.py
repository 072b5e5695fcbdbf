"""Every prototype of the manual can be called with its own parameter names."""

import numpy as np
import pytest

import regsim as rs
from tests.isa.judging import having, oracle_for
from tests.membase.staging import F16, F32, S16, U8, both_archs, in_ub, ramp, sevens
from tests.support import fault

MODE, STRIDES = rs.SELMODE, rs.BinaryRepeatParams()
X = ramp(F32, 64, -20)
BITS = np.packbits(X > 3, bitorder="little")


@pytest.mark.parametrize(
    ("call", "model"), [(rs.Adds, np.add), (rs.Muls, np.multiply), (rs.Maxs, np.maximum), (rs.Mins, np.minimum)]
)
def test_scalar_forms_take_both_spellings(call, model):
    def body(x, a, b, c, d):
        call(dst=a, src=x, scalar_value=3, count=64)
        call(dst=b, src0=3, src1=x, count=64)
        call(c, x, src1=x[23], mask=64, repeat_time=1, repeat_params=rs.UnaryRepeatParams())
        call(d, src0=x[23], src1=x, count=64, config=rs.BinaryConfig(0))

    for result in in_ub(body, X, *[sevens(F32, 64)] * 4)[1:]:
        np.testing.assert_array_equal(result, model(X, 3))


def test_duplicate_compares_and_de_interleave():
    def body(x, filled, bits, even, odd):
        rs.Duplicate(dst=filled, src=x[8], count=64)
        rs.Compares(dst=bits, src0=3, src1=x, cmp_mode=rs.CMPMODE.LT, count=64)
        rs.DeInterleave(dst0=even, dst1=odd, src=x, src_count=64)

    _, filled, bits, even, odd = in_ub(body, X, sevens(F32, 64), sevens(U8, 8), sevens(F32, 32), sevens(F32, 32))
    assert (filled == X[8]).all()
    np.testing.assert_array_equal(bits, BITS)
    np.testing.assert_array_equal(np.stack([even, odd], 1).ravel(), X)


@both_archs
@pytest.mark.parametrize("positional", range(6))
def test_the_register_forms_of_compare_and_select(arch, positional):
    def call(function, arguments, **more):
        function(*list(arguments.values())[:positional], **dict(list(arguments.items())[positional:]), **more)

    def body(z, x, three):
        call(rs.Compare, {"src0": x, "src1": three, "cmp_mode": rs.CMPMODE.GT, "mask": 64, "repeat_params": STRIDES})
        arguments = {"dst": z, "src0": x, "src1": three, "repeat_time": 1, "repeat_params": STRIDES}
        call(rs.Select, arguments, sel_mode=MODE.VSEL_CMPMASK_SPR)

    result = in_ub(body, sevens(F32, 64), X, np.full(64, 3, F32), arch=arch)[0]
    np.testing.assert_array_equal(result, np.maximum(X, 3))


def test_select_finds_its_scalar_in_the_register():
    def body(z, bits, x, scalar):
        rs.SetCmpMask(src=scalar)
        rs.Select(dst=z, sel_mask=bits, src0=x, repeat_time=1, repeat_params=STRIDES)

    np.testing.assert_array_equal(in_ub(body, sevens(F32, 64), BITS, X, sevens(F32, 8))[0], np.where(X > 3, X, 7))


@both_archs
def test_tensors_of_addresses_made_by_static_cast(arch):
    def body(z, x, targets, sources):
        for k in range(16):
            targets.SetValue(k, rs.static_cast(np.uint64, z[16 * k].GetPhyAddr()))
            sources.SetValue(k, rs.static_cast(np.uint64, x[16 * k].GetPhyAddr()))
        rs.TransDataTo5HD(dst=targets, src=sources, nchwconv_params=rs.TransDataTo5HDParams(), dtype=F16)

    x, addresses = ramp(F16, 256), np.zeros(16, np.uint64)
    result = in_ub(body, sevens(F16, 256), x, addresses, addresses, arch=arch)[0]
    np.testing.assert_array_equal(result, x.reshape(16, 16).T.ravel())


def test_the_table_of_scales():
    def body(z, x, table):
        rs.SetDeqScale(vdeq=table, vdeq_info=rs.VdeqInfo([2.0] * 16, list(range(16)), [True] * 16))
        rs.CastDequant(z, x, 16, half_block=False)

    result = in_ub(body, sevens(np.int8, 32), ramp(S16, 16), np.zeros(16, np.uint64))[0]
    np.testing.assert_array_equal(result[:16], 3 * np.arange(16))


@oracle_for(having(rs.Cast, "value_in"))
def test_scalar_casts():
    assert rs.Cast(value_in=2.5, dtype=np.int32, round_mode=rs.RoundMode.CAST_ROUND) == 3
    assert rs.Cast(b_val=rs.Cast(f_val=1.00390625)) == 1


def test_limits_fill_a_tensor():
    def body(a, b):
        rs.NumericLimits(S16).Max(dst=a, count=5)
        rs.NumericLimits(F32).NegativeInfinity(b, 3)

    a, b = in_ub(body, sevens(S16, 16), sevens(F32, 8))
    assert a.tolist() == [32767] * 5 + [7] * 11
    assert b.tolist() == [-np.inf] * 3 + [7] * 5


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda z, x: rs.Adds(z, x, 1, src1=2, count=8), "src1"),
        (lambda z, x: rs.Adds(z, x, count=8), "not None"),
        (lambda z, x: rs.DeInterleave(z, z, x, src=x, src_count=8), "src0 or src, not both"),
        (lambda z, x: rs.Compare(z, x, x, count=64), "CMPMODE"),
        (lambda z, x: rs.Select(z, x, x, x), "sel_mode and then a count"),
        (lambda z, x: rs.NumericLimits(F16).Max(z, 8), "LocalTensor of float16"),
    ],
)
def test_a_missing_or_doubled_operand_is_named(call, says):
    with fault("bad-operand", says=says):
        in_ub(call, sevens(F32, 64), X)
