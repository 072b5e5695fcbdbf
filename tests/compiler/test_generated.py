"""Random programs give the same bits compiled as they do in plain Python."""

import contextlib
import os
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ml_dtypes import bfloat16

import regsim as rs
from tests.compiler.form_writer import FormWriter, NameWriter
from tests.compiler.programs import define, outcome, printed_outcome

EDGES = [0, 1, -1, 2, 3, 7, -5, 64, 255, 2**31 - 1, -(2**31), 2**32, 2**53 + 1, 2**63 - 1, -(2**63), 2**63, 2**64 - 1]
#: Compiled code holds 64 bits, and says so where Python would go on.
BEYOND_COMPILED_CODE = ("does not fit 64 bits", "has no exact float")
#: A longer campaign: REGSIM_PROGRAMS=500 pytest tests/compiler/test_generated.py
PROGRAMS = int(os.environ.get("REGSIM_PROGRAMS", 2))
SEEDS = range(PROGRAMS)
pytestmark = pytest.mark.filterwarnings("ignore::regsim.DeviceWarning")


class Writer:
    """Writes a function of two ints and arrays of ints, float32, float16 and bfloat16."""

    def __init__(self, random, registers):
        self.random, self.registers, self.lines, self.loops = random, registers, [], 0

    def pick(self, *options):
        choice = self.random.choice(options)
        return choice() if callable(choice) else choice

    def integer(self, depth):
        if depth == 0:
            return self.pick("a", "b", "u", "v", "u", "v", f"ints[{self.random.randrange(8)}]", "3", "(-2)", "64", "0")

        def sub():
            return self.integer(self.random.randrange(depth))

        return self.pick(
            lambda: f"({sub()} {self.pick(*'+-*&|^')} {sub()})",
            lambda: f"({sub()} {self.pick(*'+-')} {sub()})",
            lambda: f"({sub()} {self.pick('//', '%')} ({sub()} | 1))",
            lambda: f"({sub()} {self.pick('//', '%')} {self.pick('4', '7', '(-3)', '64')})",
            lambda: f"({sub()} {self.pick('<<', '>>')} ({sub()} & {self.pick('7', '127')}))",
            lambda: f"{self.pick('min', 'max')}({sub()}, {sub()})",
            lambda: f"{self.pick('abs', '-', '~')}({sub()})",
            lambda: f"({sub()} if {self.condition(depth - 1)} else {sub()})",
            lambda: f"({sub()} {self.pick('and', 'or')} {sub()})",
            lambda: f"rs.static_cast(np.{self.pick('uint8', 'int16', 'uint32', 'int64', 'uint64')}, {sub()})",
            lambda: f"rs.static_cast(np.{self.pick('int8', 'uint32', 'int64')}, {self.number(depth - 1)})",
            lambda: f"rs.{self.pick('trunc_div', 'trunc_mod', 'CeilDivision')}({sub()}, {sub()} | 1)",
            lambda: f"clamp({sub()}, high={sub()})",
            lambda: f"int({self.condition(depth - 1)})",
        )

    def number(self, depth):
        if depth == 0:
            element = f"{self.pick('singles', 'singles', 'halves', 'brains')}[{self.random.randrange(8)}]"
            return self.pick("s", "t", element, element, "0.1", "(-2.5)", "2", "(u % 9)")

        def sub():
            return self.number(self.random.randrange(depth))

        return self.pick(
            lambda: f"({sub()} {self.pick(*'+-*')} {sub()})",
            lambda: f"({sub()} {self.pick(*'+-*')} {sub()})",
            lambda: f"({sub()} {self.pick('/', '//', '%')} {self.pick('3', '0.7', 'singles[1]')})",
            lambda: f"{self.pick('min', 'max')}({sub()}, {sub()})",
            lambda: f"{self.pick('abs', '-', 'float', 'np.float32', 'np.float16')}({sub()})",
            lambda: f"({sub()} if {self.condition(depth - 1)} else {sub()})",
        )

    def condition(self, depth):
        compare = self.pick("<", "<=", "==", "!=", ">", ">=")
        return self.pick(
            lambda: f"{self.integer(depth)} {compare} {self.integer(0)}",
            lambda: f"{self.integer(depth)} % 2",
            lambda: f"{self.number(depth)} {compare} {self.number(0)}",
            lambda: f"not {self.integer(0)} {compare} {self.integer(depth)} < {self.integer(0)}",
        )

    def instruction(self):
        d, x, y = (self.pick("p", "q", "rows[0]", "rows[1]") for _ in range(3))
        mask = self.pick("mask", "full")
        return self.pick(
            f"reg.{self.pick('Add', 'Sub', 'Mul')}({d}, {x}, {y}, {mask})",
            f"reg.Add({d}, {x}, {y}, {mask}, mode=reg.MaskMergeMode.MERGING)",
            f"reg.Add({d}.view(np.int32), {x}.view(np.int32), {y}.view(np.int32), {mask})",
            f"reg.Muls({d}, {x}, {self.number(0)}, {mask})",
            f"reg.LoadAlign({d}, lanes + ({self.integer(0)}) % 3 * 64)",
            f"reg.StoreAlign(lanes + ({self.integer(0)}) % 3 * 64, {x}, {mask}); fence()",
            f"mask, _ = reg.UpdateMask(F32, ({self.integer(0)}) % 80)",
            f"{self.pick('p', 'q')} = doubled({x}, {mask})",
        )

    def block(self, indent, depth, in_loop=False):
        for _ in range(self.random.randint(1, 4)):
            self.statement(indent, depth, in_loop)

    def statement(self, indent, depth, in_loop):
        def line(text):
            self.lines.append("    " * indent + text)

        kind = self.random.randrange(10 if depth else 6)
        if kind < 6 and self.registers and self.random.random() < 0.7:
            line(self.instruction())
        elif kind < 2:
            line(f"{self.pick('u', 'v')} {self.pick('=', '+=', '^=')} {self.integer(2)}")
        elif kind == 2:
            line(f"{self.pick('s', 't')} {self.pick('=', '+=')} {self.number(2)}")
        elif kind == 3:
            line(self.pick("u, v = v, u", "s, t = t, s", f"(u, s), v = ({self.integer(1)}, t), u"))
        elif kind < 6:
            line(f"ints[{self.random.randrange(8)}] = {self.integer(2)}")
        elif kind < 8:
            line(f"if {self.condition(1)}:")
            self.block(indent + 1, depth - 1, in_loop)
            if self.random.random() < 0.3:
                line(f"    {self.pick('continue' if in_loop else 'pass', 'return', 'pass')}")
            if self.random.random() < 0.5:
                line("else:")
                self.block(indent + 1, depth - 1, in_loop)
        else:
            self.loops += 1
            k = f"k{self.loops}"
            if kind == 8:
                bounds = self.pick("3", "a % 4", "b % 5, a % 3, -1", "1, b % 7, 2")
                line(f"for {k} in {self.pick(f'range({bounds})', f'reversed(range({bounds}))', '(1, a)')}:")
                line(f"    u += {k}")
            else:
                line(f"{k} = b % 4")
                line(f"while {k} > 0:")
                line(f"    {k} -= 1")
            self.block(indent + 1, depth - 1, True)

    def program(self):
        self.block(1, 3)
        self.block(1, 2)
        registers = """
    p, q, rows = reg.RegTensor(F32), reg.RegTensor(F32), [reg.RegTensor(F32) for _ in range(2)]
    full, mask = reg.CreateMask(F32), reg.CreateMask(F32, reg.MaskPattern.M3)
    for k, each in enumerate((p, q, *rows)):
        reg.LoadAlign(each, lanes + k % 3 * 64)
    fence()"""
        results = "\n    fence(); reg.StoreAlign(lanes, p, full); reg.StoreAlign(lanes + 64, q, mask)"
        body = "\n".join(self.lines)
        return f"""
def clamp(value, low=-100, *, high):
    if value < low:
        return low
    return high if value > high else value

def fence():
    reg.LocalMemBar(reg.MemType.VEC_ALL, reg.MemType.VEC_ALL)

def doubled(register, mask):
    result = reg.RegTensor(register.dtype)
    reg.Add(result, register, register, mask)
    return result

@rs.simd_vf
def f(a, b, ints, singles, halves, brains, lanes):
    u, v, s, t = 1, a, 0.0, 0{registers if self.registers else ""}
{body}
    ints[0], ints[1], singles[0], halves[0], brains[0] = u, v, s, t, s{results if self.registers else ""}
"""


def agree(random, registers):
    source = Writer(random, registers).program()
    function, rng = define(source), np.random.default_rng(random.getrandbits(32))
    for wide in (False, False, True):
        a, b = (random.choice(EDGES) if wide else random.randint(-9, 99) for _ in range(2))
        floats = [rng.uniform(-9, 9, 8).astype(dtype) for dtype in (np.float32, np.float16, bfloat16)]
        ints = rng.integers(-(2**63), 2**63, 8) if wide else rng.integers(-50, 50, 8)
        arguments = a, b, ints, *floats, rng.uniform(-2, 2, 192).astype(np.float32)
        compiled = outcome(function, "jit", *arguments)
        if compiled[0] != "bad-operand" or not any(limit in compiled[2] for limit in BEYOND_COMPILED_CODE):
            assert compiled == outcome(function, "python", *arguments), (source, a, b)


@settings(max_examples=2 * PROGRAMS)
@given(st.randoms(use_true_random=True))
def test_scalar_programs(random):
    with rs.config(checks=False):
        agree(random, registers=False)


@settings(max_examples=PROGRAMS)
@given(st.randoms(use_true_random=True))
def test_register_programs(random):
    agree(random, registers=True)


@pytest.mark.parametrize("seed", SEEDS)
def test_programs_of_many_forms(seed):
    source = FormWriter(Random(seed)).program()
    function = define(source, GAIN=0)
    for gain, n in ((1, 3), (4, 3), (2, 0), (-3, 6)):
        function.__wrapped__.__globals__["GAIN"] = gain
        assert printed_outcome(function, "jit", n) == printed_outcome(function, "python", n), (source, gain, n)


@pytest.mark.parametrize("seed", SEEDS)
def test_names_mean_what_they_mean_in_cpp_or_are_reported(seed):
    source, meant = NameWriter(Random(seed)).programs()
    function, oracle = define(source), define(meant)
    for n in (1, 2):
        arguments = np.arange(1024, dtype=np.float32), np.zeros(64 * 64, np.float32), n
        with rs.config(checks=False):
            interpreted, expected = (outcome(each, "python", *arguments) for each in (function, oracle))
            assert isinstance(expected, list), meant
            assert interpreted == expected or interpreted[0] == "bad-operand", source
            # A list cannot change under a run-time condition.
            with contextlib.suppress(rs.CompileError):
                assert outcome(function, "jit", *arguments) == interpreted, source
