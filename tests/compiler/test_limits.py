"""Long chains compile, and what is too deep or too large is refused with its limit."""

import textwrap

import numpy as np
import pytest

import regsim as rs
from regsim.compiler import limits
from tests.compiler.programs import define


def result_of(body, helpers=""):
    out = np.zeros(8, np.int32)
    with rs.config(engine="jit", checks=False):
        define(f"{helpers}\n@rs.simd_vf\ndef f(x, n):\n{textwrap.indent(body, '    ')}")(out, 5)
    return out[0]


def helpers(depth, calls=1):
    return "def h1(x): x[0] += 1\n" + "".join(f"def h{k + 1}(x): {f'h{k}(x);' * calls}\n" for k in range(1, depth))


@pytest.mark.parametrize(
    "body",
    [
        "".join(f"{'el' * bool(k)}if n == {k}: v = {k}\n" for k in range(400)) + "x[0] = v",
        "x[0] = " + "".join(f"{k} if n == {k} else " for k in range(400)) + "0",
        "x[0] = " + "n - n + " * 200 + "n",
        "x[0] = " + "n == 0 or " * 400 + "n",
    ],
    ids=["elif", "else", "sum", "or"],
)
def test_a_long_chain_compiles(body):
    assert result_of(body) == 5


def test_helpers_nest_24_deep():
    assert result_of("h24(x)", helpers(24)) == 1
    with pytest.raises(rs.CompileError, match="only 24 deep"):
        result_of("h25(x)", helpers(25))


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("x[0] = " + "-" * 300 + "n", "200 levels"),
        ("x[0] = len([k for k in range(10**9)])", "1,024 passes"),
        ("x[0] = len([0 for i in range(999) for j in range(999) if i < 0])", "4,096 passes"),
        ("for i in range(99):\n    for j in range(99):\n        (None, 'a')[(i + j) % 2]", "4,096 passes"),
        ("x[0] = len([0] * 10**9)", "50,000 items"),
    ],
    ids=["nesting", "items", "comprehension", "loops", "list"],
)
def test_beyond_a_limit(body, says):
    with pytest.raises(rs.CompileError, match=says):
        result_of(body)


@pytest.mark.parametrize(("limit", "says"), [("MOST_STEPS", "500 steps"), ("MOST_OPERATIONS", "500 LLVM operations")])
def test_helpers_that_multiply_are_stopped(monkeypatch, limit, says):
    monkeypatch.setattr(limits, limit, 500)
    with pytest.raises(rs.CompileError, match=says):
        result_of("h20(x)", helpers(20, calls=2))
