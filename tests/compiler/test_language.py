"""What the compiler takes gives Python's result; the rest is a CompileError at its line."""

import linecache
import textwrap

import numpy as np
import pytest

import regsim as rs
from tests.compiler.programs import define, outcome
from tests.support import F32, fault

HELPERS = """
import collections, enum, functools
Pair = collections.namedtuple("Pair", "first second")
TABLE, SETTINGS, WIDTHS = (3, 1, 4, 1, 5), {"gain": 6}, [10, 20, 30]
class Mode(enum.Enum):
    UP = 1
    DOWN = -1
class Limits:
    top = 17
class Base:
    def __init__(self, v):
        self.v = v
    def gain(self, value):
        return value * self.v
class Derived(Base):
    def gain(self, value):
        return super().gain(value) + 1
FIRST, SECOND = Base(2), Derived(3)
def scaled(value, by=2, *more, offset=0, **named):
    return value * by + offset + len(more) + len(named)
def sign(value):
    if value < 0:
        return -1
    elif value == 0:
        return 0
    return 1
def first_multiple(of, start):
    while True:
        if start % of == 0:
            return start
        start += 1
def maybe(value):
    if value > 3:
        return value
def factorial(n):
    return 1 if n == 0 else n * factorial(n - 1)
tripled = functools.partial(scaled, by=3)
twice, thrice = (lambda v: 2 * v), (lambda v: 3 * v)
def passed_through(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs) + 1
    return wrapper
wrapped = passed_through(scaled)
"""


def function_of(body):
    return define(f"{HELPERS}\n@rs.simd_vf\ndef f(out, x, n):\n{textwrap.indent(textwrap.dedent(body), '    ')}")


# Each body leaves a number in `r`; `n` is 5 and `x` holds 0.5, 1.5, 2.5, ...
TAKEN = {
    "r = 0\nfor i in range(n):\n    if i == 2:\n        continue\n    r += i": 8,
    "r = 0\nfor i in range(n, -n, -3):\n    r = r * 10 + i\nelse:\n    r += 1": 5187,
    "r = 0\nfor k, i in enumerate(range(2, n), 1):\n    r += k * i": 20,
    "r = 0\nfor i in reversed(range(1, n, 2)):\n    r = 10 * r + i": 31,
    "for i in range(n):\n    pass\nr = i": 4,
    "r = n\nwhile r != 1:\n    r = r // 2 if r % 2 == 0 else 3 * r + 1": 1,
    "(a, b), *c = (n, 2), 3, 4\na, b = b, a\nr = a * 1000 + b * 100 + c[0] * 10 + c[-1]": 2534,
    "r = scaled(n) + scaled(n, 3, 9, 9, offset=n, unused=1) + tripled(n) + wrapped(n, by=0)": 49,
    "r = sign(n) + 10 * sign(-n) + 100 * sign(n - 5)": -9,
    "r = first_multiple(n, 21)": 25,
    "m = maybe(n - 3)\nr = -1 if m is None else m": -1,
    "r = factorial(4) + n": 29,
    "o = FIRST\nfor _ in range(n):\n    o = SECOND if o is FIRST else FIRST\nr = o.gain(n) + hasattr(o, 'v')": 17,
    "r = any(x[k] > 1 for k in (0, 1, 999)) + 2 * all(x[k] < 1 for k in (0, 1, 999)) + 4 * round(x[2])": 9,
    "r = twice(n) * thrice(1)": 30,
    "def inner(k, step=n):\n    return k + step + base\nbase = 100\nr = inner(1) + (lambda: n)()": 111,
    "r = (n > 9 or n) + (n and 7) + (not n) + (0 < n < 9) + (n in (1, 5)) + (n not in range(0, 9, 2))": 15,
    "r = min(n, 3, 4) + max((n, 2)) + abs(-n) + sum(k * n for k in range(3)) + len(range(n))": 33,
    "r = TABLE[n - 1] + TABLE[-n] + SETTINGS['gain'] + WIDTHS[n % 3] + SETTINGS.get('none', 1) + Limits.top": 62,
    "p = Pair(n, 2)\nfor _ in range(n):\n    p = Pair(p.second, p.first + p.second)\n"
    "r = p._replace(first=0).second": 41,
    "r = 0\nfor mode in Mode:\n    r += mode.value * (n if mode is Mode.UP else 1)": 4,
    "r = sum(a * b for a, b in zip(TABLE, WIDTHS)) + all([n, 1]) + any([0, n - 5])": 171,
    "items = []\nfor k in range(3):\n    items.append(k * n)\nitems[0] = 7\nr = sum(items)": 22,
    "r = divmod(-n, 3)[0] * 10 + -n % 3 + rs.trunc_div(-n, 3) * 100 + rs.trunc_mod(-n, 3)": -121,
    "r = (1 << n) + 2**n + n**3 + (n >> 70) + (-n >> 70)": 188,
    "r = rs.static_cast(np.uint8, n * 2**61 * 2**61 + 300) + ((n * 2**62 * 8 + 3) & 0xFF)": 47,
    "r = (2**63 + n) // 2**62 + (2**64 - n > 2**63)": 3,
    "r = math.ceil(n / 2) + math.floor(-n / 2) + int(math.sqrt(n * 5)) + round(2.5)": 7,
    "r = int(x[3]) + rs.static_cast(np.int8, x[3] * 1e9) + rs.static_cast(np.uint8, -x[3])": 130,
    "r = rs.bit_cast(np.uint32, x[0]) - 0x3F000000 + int(rs.bit_cast(F32, 0x40400000 + n - 5))": 3,
    "acc = 0.0\nfor i in range(n):\n    acc += x[i] / 3\nr = isinstance(acc, F32) + int(acc * 2**22)": 17476267,
    "r = 0\nfor i in range(n):\n    r += x[i] > 1": 4,
    "p = x\nr = 0\nwhile p < x + n:\n    r += int(p[0])\n    p += 2\nr += 100 * (p - x)": 606,
    "p = out if n > 3 else out + 1\np[1] = 9\nr = out[1]": 9,
    "r = (x.view(np.int32) if n > 3 else x)[0] // 2**24": 63,
    "if (k := n * 2) > 3:\n    r: int = k": 10,
    "T = x.dtype\nr = rs.sizeof(T) + (T == F32) + (T in (F32, np.float16)) + np.iinfo(np.int8).max": 133,
    "if x.dtype != F32:\n    raise TypeError\nr = 1": 1,
    "if n > 9:\n    reg.RegTensor(np.float64)\n    1 // 0\nr = 2": 2,
}


@pytest.mark.parametrize("body", TAKEN)
def test_taken(body, engine):
    out = np.zeros(2, np.int64)
    function_of(body + "\nout[0] = r")(out, np.arange(8, dtype=F32) + 0.5, 5)
    assert out[0] == TAKEN[body]


REFUSED = [
    "for i in range(n):\n    break  # here",
    "try:  # here\n    pass\nfinally:\n    pass",
    "with rs.config(checks=False):  # here\n    pass",
    "import os  # here",
    "global n2  # here",
    "del n  # here",
    "raise ValueError  # here",
    "class C:  # here\n    pass",
    "def g():\n    yield 1  # here\ng()",
    "r = {n, 1}  # here",
    "r = (k for k in range(3))  # here",
    "r = open('file')  # here",
    "r = np.zeros(n)  # here",
    "r = np.sum((n, 1))  # here",
    "r = math.exp(x[0])  # here",
    "r = x[0] ** 3  # here",
    "r = x[0] & 1  # here",
    "r = n + 'text'  # here",
    "r = undefined_name  # here",
    "r = Limits.missing  # here",
    "r = reg.NoSuchCall  # here",
    "rs.sizeof()  # here",
    "scaled()  # here",
    "a, b = 1, 2, n  # here",
    "Limits.top = n  # here",
    "WIDTHS[0] = n  # here",
    "WIDTHS.append(n)  # here",
    "r = x is out  # here",
    "for i in range(x[0]):  # here\n    pass",
    "regs = [reg.RegTensor(F32), reg.RegTensor(F32)]\nr = regs[out[0]]  # here",
    "items = [1]\nif out[0]:\n    items.append(2)  # here",
    "def down(k):\n    return 0 if k == 0 else down(k - 1)  # here\ndown(out[0])",
    "def g():\n    nonlocal n  # here\ng()",
]


@pytest.mark.parametrize("body", REFUSED)
def test_refused_at_its_line(body):
    with pytest.raises(rs.CompileError) as caught:
        function_of(body)(np.zeros(2, np.int64), np.ones(8, F32), 5)
    assert "# here" in linecache.getline(caught.value.filename, caught.value.lineno), str(caught.value)
    assert "cannot be compiled (" not in str(caught.value)


FAULTS = {
    "out[0] = 1 // (n - 5)": "bad-operand",
    "out[0] = 1.0 / (n - 5)": "bad-operand",
    "out[0] = 1 % 0": "bad-operand",
    "out[0] = rs.trunc_div(1, n - 5)": "bad-operand",
    "out[0] = 1 << -n": "bad-operand",
    "for i in range(0, 9, n - 5):\n    pass": "bad-operand",
    "reg.UpdateMask(F32, -n)": "bad-operand",
    "reg.UpdateMask(F32, x[0])": "bad-operand",
    "rs.PipeBarrier(rs.PIPE_V)": "bad-operand",
    "out[n] = 1": "out-of-bounds",
    "r = x[-1]": "out-of-bounds",
    "x[n * 2**62 * 4] = 1": "out-of-bounds",
    "assert n < 3": "AssertionError",
    "if n > 9:\n    r = 1\nout[0] = r": "UnboundLocalError",
    "out[0] = TABLE[n]": "IndexError",
}


@pytest.mark.parametrize("body", FAULTS)
def test_faults_are_alike_on_both_engines(body):
    function, arguments = function_of(body), (np.zeros(2, np.int64), np.ones(8, F32), 5)
    compiled, interpreted = (outcome(function, engine, *arguments)[:2] for engine in ("jit", "python"))
    assert compiled == interpreted
    assert compiled[0] == FAULTS[body]


@pytest.mark.parametrize("use", ["big > 0", "big >> 1", "big // 3", "float(big)"])
def test_an_overflow_is_reported_where_more_than_the_low_bits_are_needed(use):
    function = function_of(f"big = n\nfor _ in range(n):\n    big *= 2**20\nout[0] = big\nout[1] = {use}")
    with fault("bad-operand", at=use, says="64 bits"):
        function(np.zeros(2, np.int64), np.ones(8, F32), 5)


def test_print_shows_run_time_values(engine, capsys):
    body = """
    a = reg.RegTensor(F32)
    reg.LoadAlign(a, x)
    for i in range(2):
        print(i, f"{x[i]:.2f}|{n!r:>3}", "%d-%s" % (i, n > i), "{}".format(n * 2**61), (i, [n]), sep=";")
    print(a, reg.UpdateMask(F32, n)[0], x + 1, sep="\\n")
    """
    function_of(body)(np.zeros(2, np.int64), np.arange(8, dtype=F32), 5)
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == [f"{i};{i}.00|  5;{i}-True;{5 * 2**61};({i}, [5])" for i in range(2)]
    assert lines[3].split()[1:] == [str(float(k)) for k in range(8)]
    assert lines[4].split()[1:] == ["?"] * 8
    assert "11111..." in lines[-3]
    assert "byte 4 of array x" in lines[-2] and lines[-1].split()[1:] == [str(float(k)) for k in range(1, 8)]


def test_an_assert_carries_its_message(engine):
    with pytest.raises(AssertionError, match="n is 5"):
        function_of("assert n < 3, f'n is {n}'")(np.zeros(2, np.int64), np.ones(8, F32), 5)
