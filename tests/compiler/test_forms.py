"""Each form gives Python's result, also after a global has changed, or is refused at its line."""

import linecache
import textwrap

import pytest

import regsim as rs
from tests.compiler.form_writer import PRELUDE
from tests.compiler.programs import define, printed_outcome

HELPERS = """
class Odd(collections.namedtuple("Odd", "a b")):
    def __iter__(self):
        return iter((GAIN, GAIN))
    def __getitem__(self, index):
        return index + GAIN
    def __repr__(self):
        return f"odd {GAIN}"
class Tagged(int):
    @property
    def gain(self):
        return GAIN
FOUR = Tagged(4)
def countdown(value):
    def steps(k):
        return value if k == 0 else steps(k - 1) + 1
    return steps
"""


def function_of(body):
    return define(f"{PRELUDE}{HELPERS}\n@rs.simd_vf\ndef f(x, n):\n{textwrap.indent(body, '    ')}", GAIN=1)


TAKEN = [
    "x[0] = Odd(n, 1)[n] + FOUR.gain\nprint(Odd(1, 2))",
    "g = countdown(x[1]) if x[0] > n else countdown(x[3] * 2)\nx[0] = g(2)",
    "g = adder(n)\nh = g if x[0] > n else adder(1)\nx[0] = h is g",
    "late = []\nfor k in range(3):\n    late.append(lambda: k)\nx[0] = sum(g() for g in late)",
    "x[0] = sum(g() for g in [lambda k=k: k * n for k in range(3)])",
    "x[0] = any((last := x[k]) > 5 for k in range(6)) + last",
    "x[0] = any(v > 0 for k in (0, 999) for v in [x[k]])",
    "items = reversed((1, 1, 0))\nx[0] = any(items) + len(list(items))",
    "e = 1 if x[0] > n else 's'\nprint([e], f'{e!r}', range(n), {1: 5}.get(e))",
    "a = [n]\ns = f'{a}'\na.append(2)\nprint(s, a)",
    "r = reg.RegTensor(np.int32)\nreg.Duplicate(r, n)\ns = f'{r}'\nreg.Duplicate(r, 7)\nprint(s)",
    "p = rs.DataCopyParams(x[1]) if x[0] > n else rs.DataCopyParams(x[3])\nprint(p, p.block_count)",
    "view = (x + x[2]).view if x[0] > n else (x + x[2] + 1).view\nx[0] = view(np.int64)[0]",
    "def g(key=lambda i: i):\n    return key(1) + i\nx[0] = g()",
    "operation = reg.Add\nx[0] = (operation is reg.Add) + 2 * (operation is reg.Sub)",
]


@pytest.mark.parametrize("body", TAKEN)
def test_taken(body):
    function = function_of(body)
    for gain, n in ((1, 3), (5, 0)):
        function.__wrapped__.__globals__["GAIN"] = gain
        assert printed_outcome(function, "jit", n) == printed_outcome(function, "python", n)


REFUSED = [
    "a, b = Odd(n, 1)  # here",
    "x[0] = [Pair(1)] < [Pair(2)]  # here",
    "x[0] = 1.5 + THREE  # here",
    "a = [1]\noperator.iadd(a, [2])  # here",
    "a = np.add((1, 2), 1)\nnp.add(a, 1, a)  # here",
    "late = [lambda: k for k in range(3)]  # here",
    "x[0] = {'3': 1}.get(f'{n}', 2)  # here",
    "print(lambda: 1)  # here",
    "items = zip((0, x[0], 1), (1, 2, 3))\nany(a for a, b in items)\nlist(items)  # here",
    "if False:\n    global i  # here\ni = 1",
]


@pytest.mark.parametrize("body", REFUSED)
def test_refused(body):
    with pytest.raises(rs.CompileError) as caught:
        printed_outcome(function_of(body), "jit", 3)
    assert "# here" in linecache.getline(caught.value.filename, caught.value.lineno), str(caught.value)
    assert "cannot be compiled (" not in str(caught.value)
