import numpy as np
import pytest

from regsim.formats import F16, F32, F64, U32
from regsim.ops import arithmetic, elementary
from regsim.state.ctrl import DEFAULT_CTRL
from tests import oracle
from tests.ops.backends import SATURATING, on_both, type_id

IN_FLOAT64 = {"exp": np.exp, "ln": np.log, "log2": np.log2, "log10": np.log10, "sqrt": np.sqrt}


def run(name, x, ctrl=DEFAULT_CTRL, flush=True, lanes=16):
    return on_both(lambda a: getattr(elementary, name)(a, ctrl, flush), x, lanes=lanes)[0]


def wide_sample(dtype):
    if dtype == F16:
        return oracle.every_value(F16)
    patterns = (np.arange(1 << 16, dtype=U32) * 65537).view(F32)
    near_one = 1 + np.arange(-(1 << 14), 1 << 14) * 2.0**-23
    return np.concatenate([patterns, np.linspace(-105, 90, 1 << 15).astype(F32), near_one.astype(F32)])


def assert_error_below(limit, actual, exact):
    nearest = exact.astype(actual.dtype)
    finite = np.isfinite(nearest)
    np.testing.assert_array_equal(actual[~finite], nearest[~finite])
    info = np.finfo(actual.dtype)
    binade = np.maximum(np.frexp(exact[finite])[1] - 1, info.minexp)
    assert (abs(actual[finite] - exact[finite]) / 2.0 ** (binade - info.nmant)).max() < limit


@pytest.mark.parametrize("dtype", [F16, F32], ids=type_id)
@pytest.mark.parametrize("name", IN_FLOAT64)
def test_error_against_float64(name, dtype):
    x = wide_sample(dtype)
    with np.errstate(all="ignore"):
        limit = 1 if (name, dtype) == ("exp", F32) else 0.501
        assert_error_below(limit, run(name, x, flush=False), IN_FLOAT64[name](x.astype(F64)))


@pytest.mark.parametrize("dtype", [F16, F32], ids=type_id)
def test_division_against_float64(dtype):
    x = wide_sample(dtype)
    y = np.random.default_rng(0).permutation(x)
    (actual,) = on_both(lambda a, b: arithmetic.div(a, b, DEFAULT_CTRL, flush=False), x, y)
    with np.errstate(all="ignore"):
        assert_error_below(0.501, actual, x.astype(F64) / y.astype(F64))


@pytest.mark.parametrize(("ctrl", "flush"), [(DEFAULT_CTRL, True), (SATURATING, False)], ids=["flush", "saturate"])
@pytest.mark.parametrize("dtype", [F16, F32], ids=type_id)
@pytest.mark.parametrize("name", IN_FLOAT64)
def test_special_values_against_mpmath(name, dtype, ctrl, flush):
    x = oracle.samples(dtype, 256)
    oracle.assert_within_ulp(run(name, x, ctrl, flush, lanes=1), getattr(oracle, name)(x, ctrl, flush), x)


@pytest.mark.parametrize("dtype", [F16, F32], ids=type_id)
def test_flushing_changes_only_subnormal_results_of_exp(dtype):
    info = np.finfo(dtype)
    edges = np.log([float(info.tiny), float(info.max)]).astype(dtype).view(f"i{dtype.itemsize}")
    x = np.concatenate([(edges[:, None] + np.arange(-8, 8, dtype=edges.dtype)).ravel().view(dtype), wide_sample(dtype)])
    kept = run("exp", x, flush=False)
    oracle.assert_same_bits(run("exp", x), np.where(kept < info.tiny, dtype.type(0), kept), x)


def test_powers_of_the_base_have_exact_logarithms():
    assert run("log2", (2.0 ** np.arange(-149, 107)).astype(F32), flush=False).tolist() == list(range(-149, 107))
    assert run("log10", (10.0 ** np.arange(8)).astype(F32), lanes=8).tolist() == list(range(8))
    assert run("exp", np.zeros(1, F32), lanes=1).tolist() == [1]
