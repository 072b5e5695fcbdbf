"""The calls that work element by element, against float64. Each gets the least scratch that its host helper names."""

import math

import numpy as np
import pytest

import regsim as rs
from regsim.isa.describing import forms_of
from tests.highlevel.by_name import SCRATCH, Result, assert_near, in_every_form, result, run, uniform
from tests.isa.judging import effect_of, having, oracle_for
from tests.support import fault, fault_unless, twins, ub

F16, F32, COUNT = np.float16, np.float32, 208
COUNTS = "cal_count", "count", "data_size"
erf, lgamma = np.vectorize(math.erf), np.vectorize(math.lgamma)


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def gelu(x):
    return x / 2 * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)))


def gelu_by_parabola(x):
    return x * (np.sign(x) * (-0.1444 * (np.minimum(abs(0.7071 * x), 1.769) - 1.769) ** 2 + 0.5) + 0.5)


def digamma(x, h=1e-4):
    return (8 * (lgamma(x + h) - lgamma(x - h)) - lgamma(x + 2 * h) + lgamma(x - 2 * h)) / (12 * h)


def helper_of(name, kind):
    name = {"ClampMax": "Clamp", "ClampMin": "Clamp", "FasterGelu": "Gelu", "FasterGeluV2": "Gelu"}.get(name, name)
    return vars(rs).get(f"Get{name}{kind}") or (kind == "MaxMinTmpSize" and vars(rs).get(f"Get{name}TmpSize")) or None


def ask(helper, dtype):
    """Calls the shortest form of a helper for COUNT elements."""
    known = {
        "src_shape": [COUNT], "src_shape1": [COUNT], "src_shape2": [COUNT], "type_size": np.dtype(dtype).itemsize,
        "is_reuse_source": False, "ascendc_platform": rs.PlatformAscendC(), "type_is_int": False,
        "base_is_tensor": True, "exp_is_tensor": True,
    }  # fmt: skip
    return helper(**{each.name: known[each.name] for each in forms_of(helper)[0].operands})


def library_forms(function):
    return tuple(form for form in forms_of(function) if form.function.__module__.startswith("regsim.highlevel"))


def call(name, arch, dtype, *sources, gives=None, **options):
    """Every form of the call, with its results and sources in the order of its longest signature."""
    function, sizes = getattr(rs, name), helper_of(name, "MaxMinTmpSize")
    operands = [each for each in library_forms(function)[0].operands if not each.is_keyword_only]
    counts = {each.name: COUNT for each in operands if each.name in COUNTS}
    data = [each for each in operands if each.name not in (SCRATCH, *COUNTS)]
    values = [result(gives or dtype, COUNT)] * (len(data) - len(sources)) + list(sources)
    named = {each.name: value for each, value in zip(data, values, strict=True)}
    scratch = (lambda: ask(sizes, dtype)) if sizes else 8192
    return in_every_form(function, arch, scratch, COUNTS, **named, **counts, **options)


def case(name, *more):
    sizes = helper_of(name, "MaxMinTmpSize")
    marks = [oracle_for(library_forms(getattr(rs, name))), *([effect_of(forms_of(sizes)[0])] if sizes else [])]
    return pytest.param(name, *more, marks=marks, id=name)


def chips_of(name):
    return [3510] if name in ("Hypot", "Rint", "Fma", "Clamp") else [2201, 3510]


WIDE, UNIT, POSITIVE = (-4, 4), (-0.95, 0.95), (0.1, 6)
#: The oracle, and the range of each source or the value of each scalar.
REAL = [
    case("Sin", np.sin, [WIDE]), case("Cos", np.cos, [WIDE]), case("Tan", np.tan, [(-1.4, 1.4)]),
    case("Asin", np.arcsin, [UNIT]), case("Acos", np.arccos, [UNIT]), case("Atan", np.arctan, [WIDE]),
    case("Sinh", np.sinh, [WIDE]), case("Cosh", np.cosh, [WIDE]), case("Tanh", np.tanh, [WIDE]),
    case("Asinh", np.arcsinh, [WIDE]), case("Acosh", np.arccosh, [(1, 9)]), case("Atanh", np.arctanh, [UNIT]),
    case("Log", np.log, [POSITIVE]), case("Log2", np.log2, [POSITIVE]), case("Log10", np.log10, [POSITIVE]),
    case("Erf", erf, [WIDE]), case("Erfc", np.vectorize(math.erfc), [WIDE]), case("Lgamma", lgamma, [POSITIVE]),
    case("Digamma", digamma, [POSITIVE]), case("Hypot", np.hypot, [WIDE, WIDE]),
    case("Floor", np.floor, [WIDE]), case("Ceil", np.ceil, [WIDE]), case("Trunc", np.trunc, [WIDE]),
    case("Round", np.rint, [WIDE]), case("Rint", np.rint, [WIDE]), case("Frac", lambda x: np.modf(x)[0], [WIDE]),
    case("Sign", np.sign, [WIDE]), case("Clamp", np.clip, [WIDE, (-2, -1), 1.5]),
    case("ClampMax", np.minimum, [WIDE, 1.5]), case("ClampMin", np.maximum, [WIDE, 1.5]),
    case("Fma", lambda a, b, c: a * b + c, [WIDE] * 3), case("Fmod", np.fmod, [WIDE, (1, 3)]),
    case("Power", np.power, [POSITIVE, WIDE]), case("Sigmoid", sigmoid, [WIDE]),
    case("Silu", lambda x: x * sigmoid(x), [WIDE]), case("Swish", lambda x, k: x * sigmoid(k * x), [WIDE, 1.5]),
    case("Gelu", gelu, [WIDE]), case("FasterGelu", lambda x: x * sigmoid(1.702 * x), [WIDE]),
    case("FasterGeluV2", gelu_by_parabola, [WIDE]), case("GeGLU", lambda x, g: x * gelu(g), [WIDE, WIDE]),
    case("SwiGLU", lambda x, g, k: x * g * sigmoid(k * g), [WIDE, WIDE, 1.5]),
    case("ReGlu", lambda x, g: x * np.maximum(g, 0), [WIDE, WIDE]),
]  # fmt: skip


def drawn(dtype, ranges):
    return [uniform(dtype, COUNT, *each, seed=k) if type(each) is tuple else each for k, each in enumerate(ranges)]


@pytest.mark.parametrize("name, oracle, ranges", REAL)
@pytest.mark.sweep
def test_real_functions(engine, name, oracle, ranges):
    for arch, dtype in zip(chips_of(name) * 2, (F16, F32), strict=False):
        sources = drawn(dtype, ranges)
        assert_near(call(name, arch, dtype, *sources), oracle(*(np.float64(each) for each in sources)))


@oracle_for(rs.SinCos)
@effect_of(rs.GetSinCosMaxMinTmpSize)
def test_sine_and_cosine_of_large_angles(engine):
    x = uniform(F32, COUNT, -1e7, 1e7)
    sine, cosine = call("SinCos", 3510, F32, x)
    assert_near(sine, np.sin(x.astype(float)))
    assert_near(cosine, np.cos(x.astype(float)))


@effect_of(having(rs.GetSinMaxMinTmpSize, "config"), having(rs.GetSinTmpBufferFactorSize, "config"))
@effect_of(rs.GetSinCosTmpBufferFactorSize)
@twins
def test_the_full_reduction_of_an_angle_needs_scratch(fixed):
    config, x = rs.SinConfig(rs.SinAlgo.RADIAN_REDUCTION), uniform(F32, 256, -1e7, 1e7)
    size, factor = rs.GetSinMaxMinTmpSize(config, [256], 4, False)[1], rs.GetSinTmpBufferFactorSize(config, 4)
    assert size == factor[0] * x.nbytes + factor[1] and factor == rs.GetSinCosTmpBufferFactorSize(
        rs.PlatformAscendC(), 4
    )
    with fault_unless(fixed, "bad-operand", says="scratch"):
        operands = {"dst_tensor": result(F32, 256), "src_tensor": x, "config": config}
        assert_near(in_every_form(rs.Sin, 3510, size if fixed else 64, **operands), np.sin(x.astype(float)))


@oracle_for(having(rs.Exp, "taylor_expand_level"))
@effect_of(rs.GetExpMaxMinTmpSize)
def test_the_series_of_exp_has_as_many_terms_as_are_asked_for(engine):
    x = uniform(F32, COUNT)
    whole = np.floor(x.astype(float))
    assert_near(call("Exp", 2201, F32, x, taylor_expand_level=1), np.exp(whole) * (1 + x - whole))
    assert_near(call("Exp", 3510, F32, x, taylor_expand_level=15), np.exp(x.astype(float)))


@oracle_for(having(rs.Axpy, SCRATCH))
@effect_of(rs.GetAxpyMaxMinTmpSize)
def test_axpy_with_scratch_rounds_once(engine):
    total, x = uniform(F16, COUNT), uniform(F16, COUNT, seed=1)
    actual = call("Axpy", 2201, F16, Result(F16, (COUNT,), total), x, 1.75)
    np.testing.assert_array_equal(actual, (x.astype(float) * 1.75 + total).astype(F16))


def test_integer_powers_wrap_and_either_side_may_be_a_number():
    x = np.arange(COUNT, dtype=np.int32) % 40
    np.testing.assert_array_equal(call("Power", 3510, np.int32, x, 9), x**9)
    np.testing.assert_array_equal(call("Power", 3510, np.int32, 3, x), np.int32(3) ** x)


BITS = [
    case("Xor", np.bitwise_xor, 2), case("BitwiseAnd", np.bitwise_and, 2), case("BitwiseOr", np.bitwise_or, 2),
    case("BitwiseXor", np.bitwise_xor, 2), case("BitwiseNot", np.invert, 1), case("LogicalAnd", np.logical_and, 2),
    case("LogicalOr", np.logical_or, 2), case("LogicalXor", np.logical_xor, 2), case("LogicalNot", np.logical_not, 1),
]  # fmt: skip


@pytest.mark.parametrize("name, oracle, operands", BITS)
def test_bits_and_truths(engine, name, oracle, operands):
    sources = [uniform(np.int16, COUNT, -3, 3, seed) * 4099 for seed in range(operands)]
    expected = oracle(*sources)
    np.testing.assert_array_equal(call(name, 3510, np.int16, *sources, gives=expected.dtype), expected)


@pytest.mark.parametrize("name, oracle", [case("LogicalAnds", np.logical_and), case("LogicalOrs", np.logical_or)])
def test_truths_with_a_number_or_with_the_first_element(engine, name, oracle):
    x = uniform(np.int16, COUNT, -2, 2)
    for number in (0, 5):
        for second in (number, np.int16([number, 1 - number] * 8)):
            np.testing.assert_array_equal(call(name, 3510, np.int16, x, second, gives=bool), oracle(x, number))


@pytest.mark.parametrize(
    "name, oracle", [case("IsNan", np.isnan), case("IsInf", np.isinf), case("IsFinite", np.isfinite)]
)
def test_kinds_of_float(engine, name, oracle):
    x = np.resize(F32([0, np.nan, np.inf, -np.inf, 1e-45, 3e38, -1]), COUNT)
    for gives in (bool, F32):
        np.testing.assert_array_equal(call(name, 3510, F32, x, gives=gives), oracle(x))


@oracle_for(rs.Where)
@effect_of(rs.GetWhereMaxMinTmpSize)
def test_where(engine):
    x, y = drawn(F16, [WIDE, WIDE])
    np.testing.assert_array_equal(call("Where", 3510, F16, x, y, x > 1), np.where(x > 1, x, y))
    np.testing.assert_array_equal(call("Where", 3510, F16, 7, y, x > 1), np.where(x > 1, 7, y))


FACTORS = [name[3:-19] for name in rs.__all__ if name.endswith("TmpBufferFactorSize") and "SinCos" not in name]


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=effect_of(forms_of(helper_of(n, "TmpBufferFactorSize"))[0])) for n in FACTORS]
)
@pytest.mark.parametrize("dtype", [F16, F32])
def test_a_factor_covers_the_most_scratch_that_its_call_can_use(name, dtype):
    with rs.config(arch=2201):
        multiple, extra = ask(helper_of(name, "TmpBufferFactorSize"), dtype)
        most, _ = ask(helper_of(name, "MaxMinTmpSize"), dtype)
    assert most == (COUNT if name == "Clamp" else multiple * COUNT * np.dtype(dtype).itemsize + extra)


@effect_of(rs.GetGeluMaxTmpSize, rs.GetGeluMinTmpSize)
def test_gelu_needs_three_times_its_source():
    assert (rs.GetGeluMaxTmpSize([1024], 4), rs.GetGeluMinTmpSize([1024], 4)) == (3 * 4096, 3 * 256)


@twins
def test_scratch_that_is_too_small(fixed):
    with fault_unless(fixed, "bad-operand", says="scratch"):
        operands = {"dst_tensor": result(F32, COUNT), "src_tensor": uniform(F32, COUNT)}
        in_every_form(rs.Erf, 2201, 768 if fixed else 736, **operands)


@twins
@pytest.mark.parametrize("spoilt", ["scratch", "source"])
def test_what_a_call_spoils_cannot_be_sent_out(fixed, spoilt):
    @rs.kernel
    def kernel(z):
        x, y, tmp = ub(F32, 64), ub(F32, 64, 256), ub(F32, 1024, 512)
        rs.Duplicate(x, 1.0, 64)
        rs.Duplicate(tmp, 1.0, 1024)
        rs.Sin(y, x, tmp.ReinterpretCast(np.uint8), 64, is_reuse_source=True)
        rs.PipeBarrier(rs.PIPE_ALL)
        out = rs.GlobalTensor(F32)
        out.SetGlobalBuffer(z)
        rs.DataCopy(out, y if fixed else tmp if spoilt == "scratch" else x, 64)

    with rs.config(arch=2201), fault_unless(fixed, "uninitialized", "DataCopy", "note: Sin "):
        kernel[1](np.zeros(64, F32))


def test_a_wrong_type_is_told_what_the_call_takes():
    with fault("bad-operand", says="float16"):
        run(rs.Tanh, 3510, {"dst_tensor": result(np.int32, 8), "src_tensor": np.zeros(8, np.int32)})
