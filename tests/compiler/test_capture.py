"""What a function takes from outside is read at each call, and compiled in only where it must be."""

import dataclasses
import importlib.util
import signal
import sys
import threading
import types

import numpy as np
import pytest

import regsim as rs
from regsim import reg
from regsim.compiler import driver
from tests.compiler.programs import define
from tests.support import F32, flag, gm, launch, ub


@pytest.fixture
def compilations(monkeypatch):
    done, compile_function = [], driver.compile_function
    monkeypatch.setattr(driver, "compile_function", lambda *given: done.append(given[1]) or compile_function(*given))
    return done


def test_lengths_and_captured_numbers_cost_no_compilation(compilations):
    settings = types.SimpleNamespace(tiling=types.SimpleNamespace(n=0), gains=[1.0, 2.0])

    def run(n, shift):
        @rs.simd_vf
        def fill(out, count):
            for i in range(count):
                out[i] = settings.tiling.n * settings.gains[1] + shift

        out = np.zeros(n, F32)
        fill(out, n)
        return out.tolist()

    for n in (1, 5, 300):
        settings.tiling, settings.gains[1] = types.SimpleNamespace(n=-n), n / 2
        assert run(n, 0.25 * n) == [-n * n / 2 + 0.25 * n] * n
    assert compilations == ["fill"]


def test_a_change_of_type_function_or_default_is_seen():
    source = """
    def helper(value, by=2):
        return value * by
    @rs.simd_vf
    def f(out):
        out[0] = helper(VALUE) + abs(-1)
    """
    function, out = define(source, VALUE=3), np.zeros(1, F32)
    names = function.__wrapped__.__globals__
    changes = [
        (lambda: None, 7),
        (lambda: names.update(VALUE=0.75), 2.5),
        (lambda: names.update(VALUE=2**40), 2**41),
        (lambda: names.update(VALUE=np.float16(2049)), 4096),
        (lambda: names.update(VALUE=True), 3),
        (lambda: setattr(names["helper"], "__defaults__", (5,)), 6),
        (lambda: names.update(helper=define("def f(value): return -value")), 0),
        (lambda: names.update(abs=define("def f(value): return 10")), 9),
    ]
    for change, expected in changes:
        change()
        function(out)
        assert out[0] == expected


@dataclasses.dataclass
class Tiling:
    rows: int
    columns: int

    @property
    def size(self):
        return self.rows * self.columns


def test_a_method_of_a_class_defined_in_the_kernel_compiles_once(engine, compilations):
    def body(x):
        class Operator:
            def __init__(self):
                self.pipe, self.buffer = rs.TPipe(), rs.TBuf()
                self.pipe.InitBuffer(self.buffer, 512)
                self.__tiling, self.tensors = Tiling(rs.GetBlockIdx() + 1, 4), [self.buffer.Get(F32)]

            def factor(self):
                return rs.GetBlockIdx() + 2

            @rs.simd_vf
            def scale(self, offset):
                a, (mask, _) = reg.RegTensor(F32), reg.UpdateMask(F32, self.__tiling.size)
                reg.LoadAlign(a, self.buffer.Get(F32)[offset].GetPhyAddr())
                reg.Muls(a, a, self.factor(), mask)
                reg.StoreAlign(self.tensors[0].GetPhyAddr(offset), a, mask)

        op, row = Operator(), gm(x)[64 * rs.GetBlockIdx()]
        rs.DataCopy(op.tensors[0][64], row, 64)
        flag(rs.HardEvent.MTE2_V)
        rs.asc_vf_call(op.scale, 64)
        flag(rs.HardEvent.V_MTE3)
        rs.DataCopy(row, op.tensors[0][64], 64)

    x = np.ones((3, 64), F32)
    launch(body, x, blocks=3)
    assert x.sum(1).tolist() == [68, 80, 100]
    assert compilations == (["scale"] if engine == "jit" else [])


def test_a_fault_found_while_compiling_names_the_core_that_meets_it(engine):
    @rs.simd_vf
    def wrong_type(p, on_core):
        if on_core == 2:
            reg.LoadAlign(reg.RegTensor(np.int8), p)

    with pytest.raises(rs.KernelError) as caught:
        launch(lambda: wrong_type(ub(F32, 64).GetPhyAddr(), rs.GetBlockIdx()), blocks=4)
    assert (caught.value.code, caught.value.core) == ("bad-operand", 2)


def test_a_function_without_source_says_what_to_do():
    names = {}
    exec("def f(out): out[0] = 1", names)
    function, out = rs.simd_vf(names["f"]), np.zeros(1, F32)
    with pytest.raises(rs.CompileError, match='engine="python"'):
        function(out)
    with rs.config(engine="python"):
        function(out)
    assert out[0] == 1


def test_an_edited_file_is_not_mistaken_for_the_running_function(tmp_path):
    path = tmp_path / "edited.py"
    path.write_text("def f(out):\n    out[0] = 1 + out[0]\n")
    spec = importlib.util.spec_from_file_location("edited", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    path.write_text("def f(out):\n    out[0] = 1 - out[0]\n")
    with pytest.raises(rs.CompileError, match="has changed"):
        rs.simd_vf(module.f)(np.zeros(1, F32))


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_an_endless_loop(ctrl_c):
    @rs.simd_vf
    def spin(out, step):
        k = 1
        while k > 0:
            k = (k - step) % 7
        out[0] = 1

    out = np.zeros(1, F32)
    spin(out, 1)
    # The timer's thread needs the interpreter, so this also shows that compiled code shares it.
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        spin(out, 0)
    spin(out, 1)
    assert out[0] == 1
