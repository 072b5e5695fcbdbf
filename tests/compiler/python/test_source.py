"""The compiler reads the text that the running function was made from, or refuses."""

import importlib
import linecache
import os
import sys

import numpy as np
import pytest

import regsim as rs
from regsim.compiler.python.programs import program_of
from regsim.program import LoopKind, call_stack

HEAD = "import operator\nimport regsim as rs\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes the module's file, and returns the module, which is imported the first time only."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def write(text):
        path = tmp_path / "edited_module.py"
        path.write_bytes(text if isinstance(text, bytes) else (HEAD + text).encode())
        os.utime(path, (1, 1))
        return importlib.import_module("edited_module")

    yield write
    sys.modules.pop("edited_module", None)


def result(function):
    out = np.zeros(8, np.int32)
    function(out)
    return out[0]


def test_a_decorated_function_and_its_helpers_outlive_an_edit(write):
    text = "def helper(v):\n    return {}v\n@rs.simd_vf\ndef f(x):\n    x[0] = helper(operator.add(2, {}))\n"
    module = write(text.format("-", 3))
    write("# moved down\n" + text.format("~", 4))
    assert result(module.f) == -5
    assert result(importlib.reload(module).f) == ~6


def test_a_reload_is_seen_though_the_size_and_time_of_the_file_stay(write):
    text = "@rs.simd_vf\ndef f(x):\n    x[0] = 7 {} 2\n"
    module = write(text.format("|"))
    assert result(module.f) == 7
    write(text.format("&"))
    assert result(importlib.reload(module).f) == 2


@pytest.mark.parametrize("check", ["", "    assert x[1] == 0\n"])
def test_an_edit_before_decoration_is_refused(write, check):
    pytest.register_assert_rewrite("edited_module")
    text = "def f(x):\n" + check + "    x[0] = x[1] {} 1\ndef g(x):\n" + check + "    x[0] = 3\n"
    module = write(text.format("<"))
    write(text.format(">"))
    assert result(rs.simd_vf(module.g)) == 3
    with pytest.raises(rs.CompileError, match="source of f has changed"):
        result(rs.simd_vf(module.f))


@pytest.mark.parametrize("start, coding, newline", [("", "utf-8-sig", "\r\n"), ("# coding: gbk\n", "gbk", "\n")])
def test_encodings_and_line_ends(write, start, coding, newline):
    text = start + HEAD + "@rs.simd_vf\ndef f(x):\n    x[0] = len('载入') + (lambda: 1)() + 2 * (lambda: 4)()  # 写回\n"
    assert result(write(text.replace("\n", newline).encode(coding)).f) == 11


def test_lambdas_on_one_line():
    one, two, same, twice = lambda: 1, lambda: 2, lambda v: v, lambda v: 2 * v

    def f(x):
        x[0] = 1000 * one() + 100 * two() + 10 * same(3) + twice(2)

    assert result(rs.simd_vf(f)) == 1234


def test_a_cell_that_is_compiled_statement_by_statement(monkeypatch):
    head, text, names = "import operator\n", "def f(x):\n    x[0] = operator.add(1, 2)\n", {}
    monkeypatch.setitem(linecache.cache, "<cell>", (0, None, (head + text).splitlines(True), "<cell>"))
    for statement in (head, "\n" + text):
        exec(compile(statement, "<cell>", "exec"), names)
    assert result(rs.simd_vf(names["f"])) == 3


def test_a_program_lists_its_own_loops_in_order():
    def f(x, n):
        for i in range(0, n, 64):
            while x[i]:
                break
        for _ in (1, 2):

            def nested():
                while True:
                    return

    program = program_of(f.__code__, globals())
    outer, inner, last = program.loops
    assert [loop.kind for loop in program.loops] == [LoopKind.COUNTED, LoopKind.CONDITIONAL, LoopKind.ITEMS]
    assert [loop.leaves_early for loop in program.loops] == [False, True, False]
    assert (inner.outer, last.outer, last.number) == (outer, None, 2)
    assert program.loops_at(inner.body.start) == [outer, inner] and inner.line.text == "while x[i]:"


def test_a_kernel_knows_the_programs_that_it_is_in(capsys):
    def helper():
        print([(program.name, len(program.loops_at(line))) for program, line in call_stack()])

    @rs.kernel
    def body():
        for _ in range(1):
            helper()

    body[1]()
    assert capsys.readouterr().out == "[('helper', 0), ('body', 1)]\n" and not call_stack()
