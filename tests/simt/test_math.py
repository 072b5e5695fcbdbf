"""The math library against its oracles, compiled and as plain calls."""

from functools import cache

import mpmath as mp
import numpy as np
import pytest

import regsim as rs
from regsim import simt
from tests.isa.judging import oracle_for, row
from tests.oracle.checks import samples, special_values
from tests.oracle.numbers import encode_float, encode_integer, from_bits, values
from tests.simt.oracles import AT_ORDINARY_POINTS, BF16, F16, ORACLES, narrow_oracles
from tests.support import F32, fault, launch

SIZES = [1e-20, 3e-4, 0.3, 0.76, 0.9999, 1.01, 1.9, 2.1, 3.1415927, 8.3, 30.3]
CASES = [(name, oracle, True) for name, oracle in AT_ORDINARY_POINTS.items()]
CASES += [(name, oracle, False) for name, oracle in ORACLES.items()]
for narrow in (F16, BF16):
    for table, ordinary in zip(narrow_oracles(narrow), (True, False), strict=True):
        CASES += [(name, oracle, ordinary) for name, oracle in table.items()]
#: Compiling a function costs more than compiling a further call in it.
BATCHES = [CASES[start : start + 16] for start in range(0, len(CASES), 16)]


@cache
def column(dtype, k):
    """Special values in changing pairs, and random ones. The oracles do not see the sign or the payload of a NaN."""
    special = special_values(dtype)
    found = np.concatenate([np.resize(np.roll(special, k).repeat(1 + 2 * (k == 1)), 54), samples(dtype, 20, k)])
    return found if dtype.kind in "iu" else from_bits([encode_float(each, dtype) for each in values(found)], dtype)


def operands_of(oracle, ordinary):
    if ordinary:
        sizes = SIZES[oracle.operands[0] == F16 :]
        return [np.array([sign * size for size in sizes for sign in (1, -1)], oracle.operands[0])]
    columns = [column(dtype, k) for k, dtype in enumerate(oracle.operands)]
    if [dtype.kind for dtype in oracle.operands] == ["f", "i"]:
        columns[1] = np.where(np.arange(74) % 2, columns[1], columns[1] % 640 - 320)
    return columns


@rs.simt_vf
def apply_all(calls):
    t = simt.threadIdx.x
    for function, count, operands, outs in calls:
        if t < count:
            found = function(*[each[t] for each in operands])
            for out, result in zip(outs, found if len(outs) > 1 else (found,), strict=True):
                out[t] = result


def is_expected(found, exact, dtype, is_approximate):
    code = encode_integer(int(exact), dtype) if dtype.kind in "iu" else encode_float(exact, dtype)
    expected = from_bits([code], dtype)
    if dtype.kind in "iu" or not is_approximate or not np.isfinite(values(expected)[0]):
        return found.tobytes() == expected.tobytes() or (exact != exact and found[0] != found[0])
    return found[0] == expected[0] or abs(int(found.view(f"u{dtype.itemsize}")[0]) - code) <= 1


def row_of(batch):
    names = [name for name, _, _ in batch]
    return pytest.param(batch, marks=oracle_for(*(getattr(simt, name) for name in names)), id=f"{names[0]}-{names[-1]}")


@pytest.mark.parametrize("batch", [row_of(batch) for batch in BATCHES])
def test_against_the_oracle(batch):
    calls = []
    with np.errstate(all="ignore"):
        for name, oracle, ordinary in batch:
            operands = tuple(operands_of(oracle, ordinary))
            outs = tuple(np.zeros(operands[0].size, dtype) for dtype in oracle.results)
            calls.append((getattr(simt, name), operands[0].size, operands, outs))
        with rs.config(checks=False):
            apply_all[1, 96](tuple(calls))
        for (name, oracle, _), (function, count, operands, outs) in zip(batch, calls, strict=True):
            for k, given in enumerate(zip(*map(values, operands), strict=True)):
                exact = oracle.rule(*given)
                for out, each in zip(outs, exact if len(outs) > 1 else (exact,), strict=True):
                    assert is_expected(out[k : k + 1], each, out.dtype, oracle.is_approximate), (
                        name,
                        given,
                        out[k],
                        each,
                    )
            for k in (5, count - 1):
                plain = function(*(each[k].item() if each.dtype.kind in "iu" else each[k] for each in operands))
                for out, each in zip(outs, plain if len(outs) > 1 else (plain,), strict=True):
                    assert np.array(each).astype(out.dtype).tobytes() == out[k].tobytes(), (name, k)


@rs.simt_vf
def apply(function, out, *operands):
    out[simt.threadIdx.x] = function(*[each[simt.threadIdx.x] for each in operands])


def results(function, *operands, dtype=F32):
    """Compiled and plain, which must agree bit for bit."""
    out = np.zeros(operands[0].size, dtype)
    apply[1, out.size](function, out, *operands)
    plain = np.array([function(*each) for each in zip(*operands, strict=True)], dtype)
    assert out.tobytes() == plain.tobytes()
    return out


def test_large_angles_are_reduced_exactly():
    x = F32([1e6, 1e22, -3e38])
    np.testing.assert_allclose(results(simt.sinf, x), np.sin(x.astype(float)), rtol=1.2e-7)


@pytest.mark.parametrize("name", AT_ORDINARY_POINTS)
def test_nan_gives_the_chips_own(name):
    assert set(np.array(getattr(simt, name)(-np.nan), ndmin=1).view(np.uint32)) == {0x7FFFFFFF}


@oracle_for(simt.Cast)
def test_cast():
    @rs.simt_vf
    def cast(x, n, z):
        z[0] = simt.Cast(np.int32, rs.RoundMode.CAST_CEIL, x[0])
        z[1] = simt.Cast(F32, rs.RoundMode.CAST_FLOOR, n[0])
        z[2] = simt.Cast(F32, rs.RoundMode.CAST_FLOOR, np.int32(2**31 - 1))

    z = np.zeros(3, F32)
    cast[1, 1](F32([1.2]), np.array([2**64 - 1], np.uint64), z)
    assert z.tolist() == [2, 2**64 - 2**40, 2**31 - 128]


@pytest.mark.parametrize(
    ("name", "operands"),
    [
        ("hexp", (1.0,)),
        ("Exp", (np.float16(1),)),
        ("Max", (BF16.type(1), 2)),
        ("Cast", (F32, rs.RoundMode.CAST_RINT, 1.5)),
        ("Cast", (np.int64, rs.RoundMode.CAST_RINT, np.float16(1))),
        ("Cast", (np.int32, rs.RoundMode.CAST_NONE, 1.5)),
        ("Cast", (BF16, rs.RoundMode.CAST_ODD, 1.5)),
        ("UintDiv", (2**31, *rs.GetUintDivMagicAndShift(np.uint32, 7))),
    ],
)
def test_what_the_vendors_headers_refuse(name, operands):
    with fault("bad-operand"):
        getattr(simt, name)(*operands)


def test_overloads_by_type():
    assert simt.Max(np.float16(1), 2).dtype == F16 and simt.Floor(BF16.type(2.5)) == 2
    assert simt.Fma(*np.float16([3, 683, 2.0**-20])) == 2050  # by way of float32, a tie would go to 2048
    assert simt.__hadd(2**31 - 1, 2**31 - 2) == 2**31 - 2 and simt.__mul_i32toi64(-(2**31), 3) == -3 * 2**31


@oracle_for(simt.UintDiv, rs.GetUintDivMagicAndShift)
@pytest.mark.parametrize("dtype", [np.uint32, np.uint64])
def test_division_by_multiplication(dtype):
    top = int(np.iinfo(dtype).max) >> 1
    pairs = [(n, d) for n in (0, 1, 1000, top - 1, top) for d in (1, 3, 7, 64, 641, top - 1, top)]
    operands = np.array([(n, *rs.GetUintDivMagicAndShift(dtype, d)) for n, d in pairs], dtype).T.copy()
    assert results(simt.UintDiv, *operands, dtype=dtype).tolist() == [n // d for n, d in pairs]


@pytest.mark.parametrize(("name", "advice"), [("asc_loadalign", "C API"), ("__cvta_generic_to_ubuf", "no conversion")])
def test_what_is_left_out_says_so(name, advice, engine):
    with pytest.raises(rs.Error, match=f"does not emulate {name}: .*{advice}"):
        rs.simt_vf(lambda: getattr(simt, name)(1.0))[1, 1]()
    assert not hasattr(simt, name)


@pytest.mark.parametrize(
    ("name", "operands", "expected"),
    [
        ("copysignf", (3, -0.0), 3),
        ("copysignf", (3, np.nan), -3),
        ("powf", (1e-4, 10), 0),
        ("powf", (1e-40, 0.5), 0),
        ("exp2f", (-126,), 0),
        ("rcbrtf", (-np.inf,), 0),
        ("rcbrtf", (-0.0,), np.inf),
        ("atan2f", (-1e-40, 1), 0),
        ("atan2f", (-1e-40, -1e-30), -np.pi),
        ("erfcf", (9.1,), 0),
        ("erfcxf", (1e38,), 0),
        ("asinhf", (-1e20,), -np.inf),
        ("sinpif", (3e38,), np.uint32(0x7FFFFFFF).view(F32)),
    ],
)
def test_where_the_chip_departs_from_c(name, operands, expected):
    assert results(getattr(simt, name), *(F32([each]) for each in operands)).tobytes() == F32(expected).tobytes()


@pytest.mark.parametrize(("cleared", "clamps"), [((), [0, 0, 0]), ((60,), [1, 0, 0]), ((48,), [1, 1, 1])])
def test_ctrl_decides_what_saturates(cleared, clamps, engine):
    @rs.simt_vf
    def overflow(z):
        z[0], z[1], z[2] = simt.__float2half_rn_sat(1e6), simt.__float2half_rn(1e6), simt.hexp(z[2])
        z[3], z[4] = simt.__half2half_rn(np.float16(np.inf)), simt.__habs(np.float16(-np.inf))
        z[5] = simt.__hisinf(simt.hexp(BF16.type(100))) + 2 * simt.__hisinf(simt.hrcp(BF16.type(0)))

    def body(z):
        for bit in cleared:
            rs.SetCtrlSpr(bit, bit, 0)
        rs.asc_vf_call(overflow, 1, z)

    z = np.full(6, 20, np.float16)
    launch(body, z)
    assert z.tolist() == [65504 if each else np.inf for each in (*clamps, clamps[2], 0)] + [0 if clamps[2] else 3]


@oracle_for(simt.normf, simt.rnormf)
def test_norms_of_any_number_of_elements(engine):
    @rs.simt_vf
    def norms(x, n, z):
        t = simt.threadIdx.x
        z[2 * t], z[2 * t + 1] = simt.normf(n[t], x), simt.rnormf(n[t], x)

    x, z = np.full(100, -2, F32), np.zeros((4, 2), F32)
    norms[1, 4](x, np.array([-1, 0, 4, 100], np.int32), z)
    assert (z == F32([[2, 0.5], [2, 0.5], [4, 0.25], [20, 0.05]])).all()
    with fault("out-of-bounds"):
        norms[1, 1](x, np.array([1 << 30], np.int32), z)


@pytest.mark.drafts
@pytest.mark.parametrize("function, exact", [row(simt.jnf, mp.besselj), row(simt.ynf, mp.bessely)])
def test_bessel_functions_of_any_order(function, exact):
    points = [(0, 2.4048), (1, 131), (2, 1e-3), (7, 50), (40, 9), (128, 100), (128, 130.5), (5, 3e4), (3, 1e20)]
    n, x = (np.array(each, dtype) for each, dtype in zip(zip(*points, strict=True), ("i4", F32), strict=True))
    expected = [float(exact(int(order), float(at))) for order, at in zip(n, x, strict=True)]
    np.testing.assert_allclose(results(function, n, x), expected, rtol=2e-7)


def test_bessel_functions_at_special_points():
    inf, nan = np.inf, np.nan
    found = simt.j0f(-inf), simt.j0f(0), simt.y1f(0), simt.y0f(-1), simt.ynf(128, 1), simt.ynf(2, inf), simt.jnf(-1, 1)
    np.testing.assert_equal(found, (0, 1, -inf, nan, -inf, 0, nan))
    assert (simt.cyl_bessel_i0f(93), simt.cyl_bessel_i1f(-inf)) == (inf, -inf)
    np.testing.assert_allclose(simt.cyl_bessel_i0f(90), float(mp.besseli(0, 90)), rtol=2e-7)
