"""Variables survive a thread's stops, however the code is split into loops. The python engine splits nothing."""

import ast
import random
import runpy

import numpy as np
import pytest

import regsim as rs
from regsim import simt
from regsim.compiler.python.programs import program_of_tree
from regsim.compiler.simt import frames, loops
from tests.support import fault_unless

HEAD = """\
import regsim as rs
from regsim import simt
@rs.simt_vf
def threads(x, out, log, n):
    t = simt.threadIdx.x
    a, b, c, d = t, n, simt.blockIdx.x, 1
"""
TAIL = """\
    simt.asc_syncthreads()
    out[simt.blockIdx.x * simt.blockDim.x + t] = a + (b << 8) + (c << 16) + (d << 24)
"""


def statements(rng, depth):
    """`a` varies among threads, and the others come to. Each ticket records when its thread ran."""
    for _ in range(rng.randint(2, 4)):
        target, source, k = rng.choice("abcd"), rng.choice("abcdbcd"), rng.randint(1, 5)
        simple = [
            f"{target} = ({target} * {k} + {source}) & 255",
            f"{target} = ({source} + {k}) & 255",
            f"a = (a + simt.asc_atomic_add(log, 1) + x[{source} & 63]) & 255",
            f"a = simt.asc_reduce_add({source}) & 255",
            *["simt.asc_syncthreads()"] * 2,
        ]
        nested = [
            f"if {source} % {k + 1} == 0:",
            f"if t < {16 * k}:",
            f"for i{depth} in range({source} % 3):",
            f"for i{depth} in range(0, {rng.choice(['n', 'a & 15'])} * 32, 32):",
            f"w{depth} = 0\nwhile (w{depth} := w{depth} + 1) < {rng.choice([3, 35]) if depth else 3}:",
        ]
        line = rng.choice(simple + nested * (depth > 0) + [f"if {source} == {7 * k}:\n    return"])
        yield from line.split("\n")
        if line in nested:
            yield from (
                f"    {each}" for each in statements(rng, 0 if "range(0" in line or "35" in line else depth - 1)
            )


def results(function, engine):
    out, log = np.zeros(2 * 72, np.int64), np.zeros(1, np.int32)
    with rs.config(engine=engine, checks=False):
        function[2, 72](np.arange(64, dtype=np.int32), out, log, 9)
    return out.tolist(), log[0]


@pytest.mark.parametrize("seed", [0, 1, 3, 4, 5, 6, 9, 10, 11])
@pytest.mark.sweep
def test_random_threads_agree_with_plain_python(seed, tmp_path, monkeypatch):
    if seed % 3 == 0:
        monkeypatch.setattr(loops, "_MOST_LINES", 0)
    body = "".join(f"    {line}\n" for line in statements(random.Random(seed), 2))
    (tmp_path / "threads.py").write_text(HEAD + body + TAIL)
    function = runpy.run_path(str(tmp_path / "threads.py"))["threads"]
    assert results(function, "jit") == results(function, "python"), body


def test_only_what_is_the_same_in_all_threads_is_kept_once(monkeypatch):
    columns = []

    def lay_out(*arguments):
        layout = frames.lay_out(*arguments)
        columns.extend(layout.frames[1].values())
        return layout

    monkeypatch.setattr("regsim.compiler.threads.lay_out", lay_out)

    @rs.simt_vf
    def keep(x, out):
        if simt.threadIdx.x == 7:
            return
        same, picked = np.float32(simt.blockIdx.x), np.float32(1)
        if x[simt.threadIdx.x]:
            picked = np.float32(2)
        simt.asc_syncthreads()
        out[simt.blockIdx.x * 8 + simt.threadIdx.x] = same + picked

    out = np.zeros((2, 8), np.float32)
    keep[2, 8](np.arange(8) % 2, out)
    assert out.tolist() == [[1, 2, 1, 2, 1, 2, 1, 0], [2, 3, 2, 3, 2, 3, 2, 0]]
    assert sorted(column.is_uniform for column in columns) == [False, False, True]  # the index, picked, same


@pytest.mark.parametrize("threads", [96, 100])
def test_idle_warps_carry_their_variables(threads):
    @rs.simt_vf
    def scan(out):
        cells, t = simt.shared(np.int32, 128), simt.threadIdx.x
        cells[t], tally, limit = 1, np.float32(t), 64
        simt.asc_syncthreads()
        while limit:
            if t < limit:
                cells[t] += 1
            else:
                tally = tally * np.float32(2) + np.float32(limit)
            simt.asc_syncthreads()
            limit >>= 1
        if t >= 64 and simt.blockIdx.x == 0:
            return
        simt.asc_syncthreads()
        out[simt.blockIdx.x * simt.blockDim.x + t] = tally + cells[t]

    def expected(t):
        tally, cell = t, 1
        for limit in (64, 32, 16, 8, 4, 2, 1):
            tally, cell = (tally, cell + 1) if t < limit else (2 * tally + limit, cell)
        return tally + cell

    out = np.zeros((2, threads), np.float32)
    scan[2, threads](out)
    assert out.tolist() == [[expected(t) * (t < 64 or block) for t in range(threads)] for block in range(2)]


@pytest.mark.parametrize(
    ("loop", "streams"),
    [
        ("for i in range(t, n, step): z[i] = x[i // 4]", 1),
        ("for i in range(t, n, 256): z[i] = x[i] + y[i]", 3),
        ("for i in range(0, n, 2): z[i] = 0", 0),
        ("while i < n: z[i] = 0; i += blockDim.x", 1),
        ("while True: put(z, i); step = size(); j = wrap(i + step); i = j", 2),
        ("while i < n: z[i] = 0; i = (i + 1 + 2147483648) % 4294967296 - 2147483648", 0),
        ("while i < n: total += x[i]; i += 1", 0),
        ("while x[i]: i += i", 0),
    ],
)
def test_strided_loops_are_found(loop, streams):
    assert program_of_tree(ast.parse(f"def f():\n {loop}").body[0], "f.py").loops[0].streams == streams


@pytest.mark.parametrize("races", [False, True])
def test_records_outlive_the_growth_of_the_shadow(races):
    @rs.simt_vf
    def spread(z, races):
        z[simt.threadIdx.x * 1024] = simt.threadIdx.x + 1
        if races and simt.threadIdx.x == 1023:
            z[0] = -1

    z = np.zeros(1 << 20, np.int32)
    for _ in range(2):  # the second launch finds used pages
        z[:] = 0
        with fault_unless(not races, "thread-race", says="thread 0"):
            spread[1, 1024](z, races)
            assert (z[::1024] == np.arange(1, 1025)).all()
