"""Functions keep their identity from call to call, and compilation survives signals, forks and threads."""

import copy
import enum
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import warnings
from typing import NamedTuple

import numpy as np
import pytest

import regsim as rs
from regsim.codegen import jit
from tests.support import F32


def test_each_function_of_a_factory_has_its_own_annotations(engine):
    def stored(dtype):
        @rs.simd_vf
        def store(z, value: dtype):
            z[0] = value

        z = np.zeros(1, F32)
        store(z, 0.1)
        return z[0]

    assert [stored(np.float16), stored(F32)] == [np.float16(0.1), F32(0.1)]


def shifter(amount):
    return lambda value: value + amount


UP, DOWN = shifter(1), shifter(-1)
WEIGHTS = {UP: 7}


def test_functions_compare_as_themselves(engine):
    @rs.simd_vf
    def compare(z, step):
        z[0], z[1], z[2] = step == UP, step is not UP, step in (UP,)
        z[3], z[4] = WEIGHTS.get(step, 2), {UP: 7}.get(step, 2)

    z = np.zeros(5, np.int32)
    for step, expected in ((UP, [1, 0, 1, 7, 7]), (DOWN, [0, 1, 0, 2, 2])):
        compare(z, step)
        assert z.tolist() == expected


def test_attributes_of_enums_and_named_tuples_are_read_at_each_call(engine):
    class Tiling(NamedTuple):
        n: int
        SCALE = 1

    class Mode(enum.Enum):
        FAST = 3

        @property
        def scale(self):
            return Tiling.SCALE

    @rs.simd_vf
    def read(z, mode, tiling):
        z[0], z[1] = mode.scale * mode.value, tiling.SCALE * tiling.n

    z = np.zeros(2, np.int32)
    for Tiling.SCALE in (1, 5):
        read(z, Mode.FAST, Tiling(2))
        assert z.tolist() == [3 * Tiling.SCALE, 2 * Tiling.SCALE]


class Operator:
    value = 4

    @rs.kernel
    def on_cores(self, z):
        z[0] += self.value

    @rs.simt_vf
    def on_threads(self, z):
        z[0] += self.value


@pytest.mark.parametrize("clone", [copy.copy, lambda method: pickle.loads(pickle.dumps(method))])
def test_a_bound_method_travels_with_its_object(clone):
    z = np.zeros(1, np.int32)
    clone(Operator().on_cores)[1](z)
    clone(Operator().on_threads)[1, 1](z)
    assert z[0] == 8


def compile_something():
    z = np.zeros(1, np.int32)

    @rs.simd_vf
    def store(z, tag):
        z[0] = 1

    store(z, str(time.monotonic_ns()))
    return z[0]


def test_ctrl_c_waits_for_the_code_generator(monkeypatch, ctrl_c):
    monkeypatch.setattr(jit.store, "get", lambda key: None)
    generate, finished = jit._object_code, []

    def interrupted(*arguments):
        signal.raise_signal(signal.SIGINT)
        finished.append(generate(*arguments))

    compile_something()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(jit, "_object_code", interrupted)
        compile_something()
    assert finished and compile_something() == 1


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_fork_while_another_thread_compiles(monkeypatch):
    monkeypatch.setattr(jit.store, "get", lambda key: None)
    generate, inside = jit._object_code, threading.Event()

    def slowly(*arguments):
        inside.set()
        time.sleep(0.2)
        return generate(*arguments)

    compile_something()
    monkeypatch.setattr(jit, "_object_code", slowly)
    (other := threading.Thread(target=compile_something)).start()
    inside.wait()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        child = os.fork()
    if not child:
        try:
            signal.alarm(60)
            os._exit(41 + compile_something())
        finally:
            os._exit(1)
    other.join()
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 42


def test_a_scripts_threads_outlive_it_under_the_command_line(tmp_path):
    (tmp_path / "late.py").write_text("""
import pickle, sys, threading, regsim as rs
@rs.kernel
def k(): pass
def late():
    threading.main_thread().join()
    print(sys.argv[1:], pickle.loads(pickle.dumps(k)) is k)
threading.Thread(target=late).start()
""")
    command = [sys.executable, "-m", "regsim", "run", tmp_path / "late.py", "x"]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "['x'] True\n"
