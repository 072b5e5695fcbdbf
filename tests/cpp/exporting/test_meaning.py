"""Where C++ differs from Python, the exported text keeps Python's meaning, or the line is refused."""

import os
from dataclasses import dataclass
from random import Random

import numpy as np
import pytest
from ml_dtypes import bfloat16

import regsim as rs
from regsim import cpp, simt
from regsim.cli import main
from tests.compiler.programs import define, outcome
from tests.compiler.test_generated import Writer
from tests.cpp.exporting.round_trips import loaded, same_results

F32, PROGRAMS = np.float32, int(os.environ.get("REGSIM_PROGRAMS", 4))
pytestmark = [pytest.mark.drafts, pytest.mark.filterwarnings("ignore::regsim.DeviceWarning")]


class TypedWriter(Writer):
    """Leaves out what C++ lacks: floats whose type depends on the path, Python floats, and uint64 beside int64."""

    def pick(self, *options):
        lacking = "uint64", "halves", "brains", "float", "np.float16", "127", "//", "%", "0.1", "(u % 9)", "2", "(-2.5)"
        kept = [each for each in options if each not in lacking or options[:2] in (("//", "%"), ("4", "7"))]
        return super().pick(*kept)

    def program(self):
        return (
            super()
            .program()
            .replace("    u, v, s, t = 1, a, 0.0, 0", "    s: F32 = 0\n    t: F32 = 1\n    u, v = 1, a")
        )


def agrees(source, seed, folder):
    function, rng = define(source), np.random.default_rng(seed)

    def drawn():
        floats = [rng.uniform(-9, 9, 8).astype(dtype) for dtype in (F32, np.float16, bfloat16)]
        return *rng.integers(-9, 99, 2).tolist(), rng.integers(-50, 50, 8), *floats, rng.uniform(-2, 2, 192).astype(F32)

    twin, text, pick = loaded(folder, function, *(first := drawn()))
    compared = 0
    with rs.config(checks=False):
        for arguments in [first, *(drawn() for _ in range(5 * ("It is fixed" not in text)))]:
            expected, actual = outcome(function, "python", *arguments), outcome(twin, "python", *pick(*arguments))
            # Beyond 64 bits C++ reports an overflow, where Python goes on.
            if isinstance(expected, list) and "overflow" not in str(actual):
                assert actual == expected, f"{source}\n{text}\n{arguments[:3]}"
                compared += 1
    return compared


@pytest.mark.parametrize("seed", range(PROGRAMS))
def test_generated_programs_with_one_type_for_each_variable(seed, tmp_path):
    assert agrees(TypedWriter(Random(seed), registers=seed % 2).program(), seed, tmp_path)


@pytest.mark.parametrize("seed", range(PROGRAMS))
def test_any_generated_program_is_the_same_or_is_refused_at_a_line(seed, tmp_path):
    try:
        agrees(Writer(Random(seed), registers=seed % 2).program(), seed, tmp_path)
    except rs.CompileError as error:
        assert error.filename.startswith("<cell"), error


def threads(body, parameters="x, out, n"):
    return define(
        f"@rs.simt_vf\ndef f({parameters}):\n    t = simt.threadIdx.x\n"
        + "".join(f"    {line}\n" for line in body.split("; ")),
        simt=simt,
    )


@pytest.mark.parametrize(
    "body",
    [
        "out[t] = (x[t] - n) // (t - 40) + x[t] % -7", "out[t] = x[t] * x[t] * x[31 - t] * 0x9E3779B97F4A7C15",
        "out[t] = (t - 9 < x[t]) + (t << 40) + (x[t] >> t * 3) + -t", "out[t] = np.uint32(t) * np.uint32(0xF0000001)",
        "k: rs.uint8_t = x[t]; k += 200; out[t] = k", "out[t] = x[t] % 3 and t or n",
        "a, b = x[t], t; for _ in range(3): a, b = b, a + b; out[t] = a * 3 + b",
        "k = -1; for k in range(t, n, 3): pass; out[t] = k",
        "out[t] = simt.asc_atomic_add(x + t, 5) * 7 - x[t]",
        "register, new, half = divmod(x[t], 9) + (t,); out[t] = register + new + half",
        "pair = lambda k: (k // 2, k + n); out[t] = sum(pair(x[t])) + max(pair(t))",
        "out[t] = simt.__float2int_rn(simt.sqrtf(np.float32(t)) * 100) + simt.Max(x[t], 3)",
    ],
)  # fmt: skip
@pytest.mark.sweep
def test_integers(body, tmp_path):
    x = np.random.default_rng(0).integers(-(2**31) + 9, 2**31 - 9, 32).astype(np.int32)
    same_results(tmp_path, threads(body), x, np.zeros(32, np.int64), 17, launch=(1, 32))


@pytest.mark.parametrize("dtype", [np.float16, bfloat16, F32])
@pytest.mark.sweep
def test_each_step_of_a_float_is_rounded_to_its_type(dtype, tmp_path):
    function, x = threads("out[t] = abs(x[t] * 0.1 + x[31 - t]) / 3 - t * x[t]"), np.linspace(-9, 9, 32).astype(dtype)
    same_results(tmp_path, function, x, np.zeros(32, F32), 0, launch=(1, 32))


def test_a_tiling_becomes_a_struct(tmp_path):
    @dataclass
    class Tiling:
        length: np.uint32
        scale: float

    @rs.kernel
    def scaled(x, tiling):
        for k in range(tiling.length):
            x[k] *= tiling.scale

    twin, text, _ = loaded(tmp_path, scaled, x := np.ones(8, F32), Tiling(np.uint32(0), 0.0))
    twin[1](x, cpp.load(tmp_path / "0.asc").struct("Tiling", length=3, scale=2.5))
    assert x.tolist() == [2.5] * 3 + [1] * 5 and "uint32_t length;" in text


def test_comments_and_strings_stay_text(tmp_path, capsys):
    function = define('''
        @rs.kernel
        def f(x):
            """Ends with */ and\\r#error a backslash \\\\"""
            # 第一步 \\
            x[0] = 1  # int main() {

            rs.printf('"); x[1] = 9; ("%d??/\\\\\\x01%s\\n', x[0], "三")
    ''')
    text = same_results(tmp_path, function, np.zeros(2, np.int32), launch=1)
    assert capsys.readouterr().out == '"); x[1] = 9; ("1??/\\\x01三\n' * 2
    assert "    // 第一步 \\ //\n    x[0] = 1;  // int main() {\n\n" in text


@pytest.mark.parametrize(
    "line, says",
    [
        ("print(t)", "use rs.printf"), ("out[t] = {1: 2}[t]", "a dict"), ("out[t] = t * 0.1 * 0.3", "no double"),
        ("out[t] = (1, 2)[t]", "at compile time"), ("out[t] = x[t] if t else out[t]", "one type"),
        ("with open('x'): pass", "no `with`"), ("rs.PipeBarrier(rs.PIPE_V)", "in a SIMT function"),
        ("out[t] = x[t] // 2", "of floats"), ("out[t] = t << (1 << 99)", "64"), ("out[t] = g(t)", "recursion"),
    ],
)  # fmt: skip
def test_what_cpp_lacks_is_refused_at_its_line(line, says):
    function = threads(f"g = lambda k: g(k); {line}" if "g(" in line else line)
    with pytest.raises(rs.CompileError, match=says) as caught:
        cpp.export(function, np.zeros(32, F32), np.zeros(32, np.float16), 1)
    assert caught.value.lineno == 4 + ("g(" in line)


def test_the_command_writes_a_file_whole_or_not_at_all(tmp_path, capsys):
    script, target = tmp_path / "my kernels.py", tmp_path / "twice.asc"
    script.write_text(
        "import regsim as rs\n@rs.kernel\ndef twice(x, n):\n    x[n] *= 2\n@rs.kernel\ndef loud(x):\n    print(x)\n"
        "if __name__ == '__main__':\n    raise SystemExit(9)\n"
    )
    assert main(["export", str(script), "twice", "float16[]", "3", "-o", str(target)]) == 0
    assert "twice(__gm__ half* x, int64_t n)" in (text := target.read_text())
    assert main(["export", str(script), "loud", "int8[]", "-o", str(target)]) == 1 and target.read_text() == text
    assert main(["export", str(script), "twice", "float16[]", "n=uint32:3"]) == 0
    assert "uint32_t n" in capsys.readouterr().out
    for words in (["thrice"], ["twice", "float17[]", "3"], ["twice"], ["twice", "int8[]", "1", "-o", str(script)]):
        assert main(["export", str(script), *words]) == 2
