"""The math library against mpmath, NumPy's exact functions and Python's integers."""

import ml_dtypes
import mpmath as mp
import numpy as np
import pytest

import regsim as rs
from regsim import simt
from tests.support import F32, fault, launch

REFERENCES = {
    "expf": mp.exp, "exp2f": lambda x: 2**x, "exp10f": lambda x: 10**x, "expm1f": mp.expm1,
    "logf": mp.log, "log2f": lambda x: mp.log(x, 2), "log10f": mp.log10, "log1pf": mp.log1p,
    "sqrtf": mp.sqrt, "cbrtf": lambda x: mp.sign(x) * mp.cbrt(abs(x)),
    "sinf": mp.sin, "cosf": mp.cos, "tanf": mp.tan, "sinpif": mp.sinpi, "cospif": mp.cospi,
    "asinf": mp.asin, "acosf": mp.acos, "atanf": mp.atan, "sinhf": mp.sinh, "coshf": mp.cosh, "tanhf": mp.tanh,
    "asinhf": mp.asinh, "acoshf": mp.acosh, "atanhf": mp.atanh,
    "erff": mp.erf, "erfcf": mp.erfc, "erfinvf": mp.erfinv, "normcdff": mp.ncdf,
    "erfcxf": lambda x: mp.erfc(x) * mp.exp(x * x), "erfcinvf": lambda x: mp.erfinv(1 - x),
    "lgammaf": lambda x: mp.log(abs(mp.gamma(x))), "tgammaf": mp.gamma,
}  # fmt: skip
SPECIAL = np.array([0.0, -0.0, 1, -1, 2, -3, 0.5, 7.5, 1e-42, 3e38, np.inf, -np.inf, np.nan], F32)
SIZES = np.array([1e-20, 3e-4, 0.3, 0.76, 0.9999, 1.01, 1.9, 2.1, 3.1415927, 8.3, 30.5], F32)
ORDINARY = np.concatenate([SIZES, -SIZES])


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


@pytest.mark.parametrize("name", REFERENCES)
def test_within_one_ulp(name):
    x = np.concatenate([ORDINARY, np.array([1e6, 1e22, -3e38], F32)[: 3 * (name in ("sinf", "cosf", "tanf"))]])
    found = results(getattr(simt, name), np.concatenate([x, SPECIAL]))
    assert found[-1].view(np.uint32) == 0x7FFFFFFF
    for operand, result in zip(x.tolist(), found, strict=False):
        with mp.workdps(60), np.errstate(all="ignore"):
            try:
                exact = REFERENCES[name](mp.mpf(operand))
            except ValueError:
                exact = mp.nan
            expected = F32(float(exact) if isinstance(exact, mp.mpf) else np.nan)
            close = result == expected or abs(result - expected) <= abs(np.spacing(expected))
        if name in ("expm1f", "log1pf", "tanhf") and abs(operand) < 1e-8:
            close = result == 0
        assert close or (np.isnan(expected) and np.isnan(result)), operand


@pytest.mark.parametrize(
    ("name", "reference"),
    [("powf", np.power), ("atan2f", np.arctan2), ("fmodf", np.fmod), ("hypotf", np.hypot), ("fmaxf", np.fmax)],
)
def test_special_cases_of_two_operands(name, reference):
    values = SPECIAL[F32(1e-42) != SPECIAL] if name == "powf" else SPECIAL
    x, y = (each.ravel() for each in np.meshgrid(values, values))
    with np.errstate(all="ignore"):
        expected = reference(x.astype(float), y.astype(float)).astype(F32)
    np.testing.assert_allclose(results(getattr(simt, name), x, y), expected, rtol=1.2e-7, atol=1e-38 * (name == "powf"))


def test_exact_functions():
    x = SPECIAL[::-1].copy()
    with np.errstate(all="ignore"):
        np.testing.assert_array_equal(results(simt.nextafterf, SPECIAL, x), np.nextafter(SPECIAL, x))
    assert results(simt.roundf, F32([0.5, -2.5, -0.2])).tobytes() == F32([1, -3, 0]).tobytes()
    assert simt.remquof(-29.0, 3.0) == (1, -2)
    assert simt.frexpf(-12.0) == (-0.75, 4) and simt.modff(-2.25) == (-0.25, -2) and simt.ldexpf(3.0, -2) == 0.75
    assert simt.expf(-100.0) == simt.sqrtf(1e-40) == simt.fdividef(1e-40, 1.0) == 0


def test_conversions():
    x = F32([2.5, -2.5, 1e20, np.nan])
    top = 2**31 - 1
    for mode, expected in {"rn": [2, -2], "rz": [2, -2], "rd": [2, -3], "ru": [3, -2], "rna": [3, -3]}.items():
        assert results(getattr(simt, f"__float2int_{mode}"), x, dtype=np.int32).tolist() == [*expected, top, 0]
    assert simt.__int2float_rd(top) == 2**31 - 128 and simt.__float_as_uint(1.0) == 0x3F800000
    assert simt.__float2half(1e6) == np.inf
    assert simt.Cast(np.int32, rs.RoundMode.CAST_CEIL, 1.2) == 2


@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16])
def test_narrow_floats(dtype):
    x = np.array([0.25, 4, 9], dtype)
    assert results(simt.hsqrt, x, dtype=dtype).tolist() == [0.5, 2, 3]
    assert results(simt.__hfma, x, x, x, dtype=dtype).tolist() == [0.3125, 20, 90]
    assert simt.__hltu(x[0], np.nan) and simt.Max(x[0], x[1]) == simt.max(x[0], x[1]) == 4
    assert simt.__hne(x[0], np.nan) == (dtype is np.float16)
    with fault("bad-operand"):
        simt.hexp(1.0)


def test_integer_functions():
    x = np.array([0, 1, 0x80000000, 0x12345678, 0xFFFFFFFF], np.uint32)
    for function, rule in {
        simt.__clz: lambda v: 32 - v.bit_length(),
        simt.__popc: int.bit_count,
        simt.__ffs: lambda v: (v & -v).bit_length(),
        simt.__brev: lambda v: int(f"{v:032b}"[::-1], 2),
    }.items():
        assert results(function, x, dtype=np.int64).tolist() == list(map(rule, x.tolist()))
    a, b = np.array([[-(2**63), 2**63 - 1, -3], [2**63 - 1, 2**63 - 1, -(2**62)]], np.int64)
    assert results(simt.__mul64hi, a, b, dtype=np.int64).tolist() == [
        int(u) * int(v) >> 64 for u, v in zip(a, b, strict=True)
    ]
    assert simt.__byte_perm(1, 1, 1) == 16843008 and simt.__hadd(2**31 - 1, 2**31 - 2) == 2**31 - 2


@pytest.mark.parametrize("dtype", [np.uint32, np.uint64])
def test_division_by_multiplication(dtype):
    top = int(np.iinfo(dtype).max) >> 1
    pairs = [(n, d) for n in (0, 1, 1000, top - 1, top) for d in (1, 3, 7, 64, 641, top - 1, top)]
    operands = np.array([(n, *rs.GetUintDivMagicAndShift(dtype, d)) for n, d in pairs], dtype).T.copy()
    assert results(simt.UintDiv, *operands, dtype=dtype).tolist() == [n // d for n, d in pairs]


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("j0f", "Bessel"),
        ("tiled_partition", "warp functions"),
        ("__cvta_generic_to_ubuf", "no conversion"),
        *((name, "short vectors") for name in ("make_float4", "h2exp", "__haddx2", "__float22half2_rn", "__low2half")),
    ],
)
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

    def body(z):
        for bit in cleared:
            rs.SetCtrlSpr(bit, bit, 0)
        rs.asc_vf_call(overflow, 1, z)

    z = np.full(3, 20, np.float16)
    launch(body, z)
    assert z.tolist() == [65504 if each else np.inf for each in clamps]


def test_a_norm_of_too_many_elements_is_refused_before_it_is_unrolled(engine):
    with fault("bad-operand", says="outside its range"):
        rs.simt_vf(lambda x, n: print(simt.normf(n, x)))[1, 1](np.ones(4, F32), 1 << 30)
