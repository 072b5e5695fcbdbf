"""Where Python's names would part from C++'s variables, both engines report it; elsewhere neither does."""

import linecache
import textwrap

import numpy as np
import pytest

import regsim as rs
from tests.compiler.programs import define
from tests.support import F32

HELPERS = """
import collections, types
Two = collections.namedtuple("Two", "first second")
UPDATE = {"post_mode": reg.PostLiteral.POST_MODE_UPDATE}
def new():
    return reg.RegTensor(F32)
def load(register, pointer):
    reg.LoadAlign(register, pointer)
def same(register):
    return register
def add(target, left, right, mask):
    reg.Add(target, left, right, mask)
    reg.Add(target, target, right, mask)
def keep_old(register, pointer, out, mask):
    old = register
    reg.LoadAlign(register, pointer)
    reg.StoreAlign(out, old, mask)
def doubled(register, mask):
    result = register
    reg.Add(result, result, result, mask)
    return result
def step(register, pointer):
    return reg.LoadAlign(register, pointer, 64, **UPDATE)
def two_steps(register, pointer):
    for _ in range(2):
        pointer = step(register, pointer)
    return pointer
def step_and_forget(register, pointer):
    reg.LoadAlign(register, pointer, 64, **UPDATE)
def step_by_value(register, pointer):
    pointer = reg.LoadAlign(register, pointer, 64, **UPDATE)
    pointer = reg.LoadAlign(register, pointer, 64, **UPDATE)
def step_member(register, pointers):
    reg.LoadAlign(register, pointers.first, 64, **UPDATE)
"""


def run(body, n=2):
    """`a` holds ones, and row k of `x` holds k + 1."""
    start = "a, full = new(), reg.CreateMask(F32)\nload(a, x)\n"
    function = define(f"{HELPERS}\n@rs.simd_vf\ndef f(x, z, n):\n{textwrap.indent(start + body, '    ')}")
    z = np.zeros((4, 64), F32)
    function(np.repeat(np.arange(1, 7, dtype=F32), 64), z, n)
    return z[:, 0].tolist()


def report_of(body, **options):
    with rs.config(**options), pytest.raises(rs.KernelError) as caught:
        run(body)
    assert caught.value.code == "bad-operand"
    assert any("# here" in linecache.getline(*line) for line in caught.value.lines), str(caught.value)
    return caught.value.message


def out(register, row=0):
    return f"reg.StoreAlign(z + {row} * 64, {register}, full)"


TWO_NAMES = [
    f"b = a\nload(a, x + 64)  # here\n{out('b')}",
    f"b = a\nreg.Add(b, b, b, full)  # here\n{out('a')}",
    f"b = c = new()\nload(b, x)  # here\n{out('c')}",
    f"b = same(a)\nreg.Duplicate(a.view(np.int32), 0)  # here\n{out('b')}",
    f"b = a if n else new()\nload(b, x + 64)  # here\n{out('a')}",
    f"b = a\nfor i in range(n):\n    load(a, x + 64 * i)  # here\n    {out('b', 'i')}\n    b = a",
    "b = new()\nfor i in range(n):\n    load(a, x + 64 * i)  # here\n    reg.Move(new(), b)\n    b = a",
    f"m = full\nreg.Not(m, m, m)  # here\n{out('a')}",
    f"r = [new()] * 2\nfor k in range(2):\n    load(r[k], x + 64 * k)  # here\n{out('r[0]')}",
    f"r = [new()] * 2\nfor each in r:\n    load(each, x)  # here\nfor each in r:\n    {out('each')}",
    f"r = [a for _ in range(2)]\n[load(each, x) for each in r]  # here\n{out('r[0]')}\n{out('r[1]', 1)}",
    f"kept = []\nfor k in range(2):\n    load(a, x + 64 * k)  # here\n    kept.append(a)\n{out('kept[0]')}",
    f"d = {{'old': a}}\nload(a, x + 64)  # here\n{out('d[' + repr('old') + ']')}",
    f"t = Two(a, a)\nload(t.first, x + 64)  # here\n{out('t.second')}",
    f"r = [a, new()]\nold = r[0]\nload(r[0], x + 64)  # here\n{out('old')}",
    f"for each in [a]:\n    old = each\n    load(each, x + 64)  # here\n    {out('old')}",
    "keep_old(a, x + 64, z, full)  # here",
    f"b = doubled(a, full)  # here\n{out('a')}",
    f"b = a\nadd(a, a, b, full)  # here\n{out('a')}",
    f"b = a\ndef show():\n    {out('b')}\nload(a, x + 64)  # here\nshow()",
    "u = v = reg.UnalignReg()\nreg.LoadUnAlignPre(u, x + 1)  # here\nreg.LoadUnAlign(a, v, x + 1)",
]


@pytest.mark.parametrize("body", TWO_NAMES)
def test_a_write_under_one_of_two_names(body):
    message = report_of(body, engine="jit", checks=False)
    assert "two names for one register" in message
    assert message == report_of(body, engine="python")


DROPPED = [
    "reg.LoadAlign(a, x, 64, **UPDATE)  # here\nload(a, x)",
    "reg.StoreAlign(z, a, 64, full, **UPDATE)  # here\nz[0] = 1",
    "for _ in range(n):\n    reg.StoreAlign(dst_addr=z, src_reg=a, post_update_stride=64, mask=full, **UPDATE)  # here",
    "for _ in range(n):\n    unused = reg.LoadAlign(a, x, 64, **UPDATE)  # here",
    "[reg.LoadAlign(a, x, 64, **UPDATE) for _ in range(2)]  # here",
    "u = reg.UnalignReg()\nreg.StoreUnAlign(z, a, u, 3)  # here\nreg.StoreUnAlignPost(z, u, 0)",
    "u = reg.UnalignReg()\nreg.LoadUnAlignPre(u, x)\nfor _ in range(n):\n    reg.LoadUnAlign(a, u, x, n)  # here",
    "reg.LoadAlign(full, x, 32, **UPDATE)  # here\nload(a, x + 64)",
    "p = [x, z]\nfor _ in range(n):\n    for k in range(2):\n        reg.LoadAlign(a, p[k], 64, **UPDATE)  # here",
    "both = (x, z)\nfor _ in range(n):\n    for p in both:\n        reg.LoadAlign(a, p, 64, **UPDATE)  # here",
    "p = x if n else z\nreg.LoadAlign(a, p, 64, **UPDATE)  # here\nload(a, p)",
    "t = Two(x, z)\nreg.LoadAlign(a, t.first, 64, **UPDATE)  # here\nload(a, t.first)",
    "t = Two(x, z)\nstep_member(a, t)  # here\nload(a, t.first)",
    "step(a, x)  # here\nload(a, x)",
    "two_steps(a, x)  # here\nload(a, x + 64)",
    "for _ in range(n):\n    step_and_forget(a, x)  # here",
    "def advance():\n    reg.LoadAlign(a, x, 64, **UPDATE)  # here\nadvance()\nadvance()",
]


@pytest.mark.parametrize("body", DROPPED)
def test_a_dropped_update(body):
    message = report_of(body, engine="jit", checks=False)
    assert "the updated pointer is dropped" in message
    assert message == report_of(body, engine="python")


FINE = {
    f"b = new()\nreg.Move(b, a)\nload(a, x + 64)\n{out('b')}": 1,
    f"b = a\n{out('b')}\nload(a, x + 64)\n{out('a', 1)}\nT = b.dtype": 1,
    f"b = a\nreg.Add(a, a, b, full)\n{out('a')}": 2,
    f"b = a\nload(b, x + 64)\na = b\n{out('a')}": 2,
    f"b = a if n > 9 else new()\nload(b, x + 64)\n{out('a')}": 1,
    f"add(a, a, a, full)\n{out('a')}": 4,
    f"a = doubled(a, full)\n{out('a')}": 2,
    f"b, c = a.view(F32), a.view(np.int32)\nload(b, x + 64)\n{out('a')}\n{out('c.view(F32)', 1)}": 2,
    f"b = new()\nfor i in range(n + 1):\n    load(b, x + 64 * i)\n    t = a\n    a = b\n    b = t\n{out('a')}": 3,
    f"b = new()\nfor each in (a, b):\n    load(each, x + 64)\n{out('a')}\n{out('b', 1)}": 2,
    f"r = [a, new()]\nfor k, each in enumerate(r):\n    load(each, x + 64)\n{out('r[0]')}": 2,
    f"r = [new(), a]\nload(r[0], x)\nt = r[0]\nfor k in range(1, 2):\n    reg.Add(t, t, r[k], full)\n{out('t')}": 2,
    f"r = [a, new()]\nt = r[1]\nload(t, x + 64)\n{out('r[0]')}": 1,
    f"r = []\nfor k in range(2):\n    b = new()\n    load(b, x + 64 * k)\n    r.append(b)\n{out('r[1]')}": 2,
    f"r = [a, new()]\nr[0], r[1] = r[1], r[0]\nload(r[0], x + 64)\n{out('r[1]')}": 1,
    f"b = a\ndef show(b):\n    {out('b')}\nload(a, x + 64)\nshow(a)": 2,
    f"x = step(a, x)\nstep(a, x)\n{out('a')}\nT = x.dtype": 2,
    f"p = x\np = two_steps(a, p)\nload(a, x)\n{out('a')}": 1,
    f"for _ in range(n):\n    p = x\n    reg.LoadAlign(a, p, 64, **UPDATE)\n{out('a')}": 1,
    f"for i in range(n):\n    reg.LoadAlign(a, x + 64 * i, 64, **UPDATE)\n{out('a')}": 2,
    f"for i in range(n):\n    reg.LoadAlign(a, x, n - 2, **UPDATE)\n{out('a')}": 1,
    f"p = [x, x + 64]\nfor k in range(2):\n    reg.LoadAlign(a, p[k], 64, **UPDATE)\n{out('a')}": 2,
    f"t = Two(x, x + 64)\nstep_member(a, t)\nload(a, t.second)\n{out('a')}": 2,
    f"step_and_forget(a, x)\nstep_and_forget(a, x + 128)\n{out('a')}": 3,
    f"step_by_value(a, x)\nstep_by_value(a, x)\n{out('a')}": 2,
    f"p = step(a, x)\nload(a, p)\nload(new(), x)\n{out('a')}": 2,
    "u = reg.UnalignReg()\nfor k in range(n):\n    reg.StoreUnAlignPost(reg.StoreUnAlign(z + k, a, u, 1), u, 0)": 1,
}


@pytest.mark.parametrize("body", FINE)
def test_no_false_alarm(body, engine):
    with rs.config(checks=False):
        assert run(body)[0] == FINE[body]


def test_attributes_of_an_object(engine):
    def body():
        class Reader:
            def step(self, register):
                rs.reg.LoadAlign(register, self.source, 64, post_mode=rs.reg.PostLiteral.POST_MODE_UPDATE)

            @rs.simd_vf
            def run(self):
                register = rs.reg.RegTensor(F32)
                self.step(register)
                self.step(register)

        reader = Reader()
        reader.source = rs.LocalTensor(F32, rs.TPosition.VECCALC, 0, 128).GetPhyAddr()
        reader.run()

    with pytest.raises(rs.KernelError, match=r"self\.source is used again"):
        rs.kernel(body)[1]()


def test_a_captured_pointer(engine):
    def body():
        source = rs.LocalTensor(F32, rs.TPosition.VECCALC, 0, 128).GetPhyAddr()

        @rs.simd_vf
        def scope():
            for _ in range(2):
                rs.reg.LoadAlign(rs.reg.RegTensor(F32), source, 64, post_mode=rs.reg.PostLiteral.POST_MODE_UPDATE)

        scope()

    with pytest.raises(rs.KernelError, match="source is used again"):
        rs.kernel(body)[1]()


def test_attributes_that_only_the_python_engine_can_assign():
    body = f"s = types.SimpleNamespace(now=a)\ns.old = s.now\nload(s.now, x + 64)  # here\n{out('s.old')}"
    assert "s.now and s.old" in report_of(body, engine="python")
