"""Coverage, rates, pictures and the plugin for pytest."""

import json
import os
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest

import regsim as rs
from regsim import pictures, reg, testing
from tests.support import gm, ub

F32 = np.float32
ROOT = Path(__file__).parents[2]


def negate(a, mask):
    reg.Neg(a, a, mask)


@rs.simd_vf
def scale(x, n: rs.uint32_t, negates):
    a = reg.RegTensor(F32)
    for i in range(rs.CeilDivision(n, 64)):
        mask, n = reg.UpdateMask(F32, n)
        reg.LoadAlign(a, x + 64 * i)
        if negates:
            negate(a, mask)
        reg.StoreAlign(x + 64 * i, a, mask)


def texts(lines):
    return [line.text.partition("(")[0] for line in lines]


def test_coverage_follows_helpers_and_tails(engine):
    x = np.ones(128, F32)
    with testing.coverage() as outer:
        with testing.coverage() as inner:
            scale(x, 128, False)
        assert texts(inner.unrun) == ["reg.Neg"] and texts(inner.never_partial) == ["mask, n = reg.UpdateMask"]
        assert "3 of 4 lines" in str(outer)
        scale(x, 100, True)
    assert not outer.unrun and not outer.never_partial and inner.unrun
    with testing.coverage() as later:
        scale(x, 0, True)
    assert len(later.unrun) == 4 and not later.never_partial


def test_coverage_sees_kernel_bodies():
    @rs.kernel
    def body(x, n):
        tile = ub(F32, 64)
        rs.DataCopy(tile, gm(x), 64)
        if n % 64:
            rs.Duplicate(tile, 0.0, 8)

    with testing.coverage() as seen:
        body[1](np.ones(64, F32), 64)
    assert texts(seen.unrun) == ["rs.Duplicate"]


def test_where_picks_lanes_and_undefined_ones_equal_nothing():
    a, first = reg.RegTensor.from_numpy(np.ones(10, F32)), reg.UpdateMask(F32, 10)[0]
    testing.assert_close(a, 1, where=first)
    for actual, expected in ((a, np.nan), (a, a), (np.full((8, 8), np.nan, F32), a.numpy().reshape(8, 8))):
        with pytest.raises(AssertionError, match="undefined"):
            testing.assert_close(actual, expected, where=np.arange(64).reshape(np.shape(actual) or 64) == 10)
    for where in (np.ones(3, bool), np.ones(64, int), reg.MaskReg()):
        with pytest.raises(rs.UsageError, match="where"):
            testing.assert_close(a, 1, where=where)


def test_a_drawn_mask_is_like_its_array():
    m, n = testing.Mask.from_lanes(np.int64, [1, 1, 0]), testing.Mask(np.int64, np.arange(32) > 0)
    assert [np.flatnonzero(each)[:2].tolist() for each in (m & n, m | n, m ^ n, ~m & n)] == [
        [1],
        [0, 1],
        [0, 2],
        [2, 3],
    ]
    assert "2 of 32 lanes" in repr(m) and "1 bit between" in repr(testing.Mask(F32, np.arange(256) == 1))


class Cells(HTMLParser):
    """The class and the text of each cell of a picture."""

    def __init__(self, thing):
        super().__init__()
        self.cells = []
        self.feed(thing if isinstance(thing, str) else thing._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.state = dict(attributes).get("class") if tag == "td" else None

    def handle_data(self, text):
        if getattr(self, "state", None) is not None:
            self.cells.append((self.state, text))


def test_pictures_mark_lanes_by_sign_as_well_as_colour():
    assert Cells(reg.RegTensor.from_numpy(np.int32([4, 5]))).cells == [("", "4"), ("", "5")] + [("undefined", "?")] * 62
    assert Cells(reg.UpdateMask(F32, 5)[0]).cells == [("on", "■")] * 5 + [("off", "·")] * 59
    assert len(Cells(testing.Mask.from_lanes(np.int64, [1])).cells) == 32
    blocks = Cells(testing.Repeats(3, 2, rs.UnaryRepeatParams(1, 1, 2, 0), 4)).cells
    assert [text.split() for state, text in blocks if state == "on"] == [
        ["■■■·····", "repeat", numbers] for numbers in ("0", "1", "0,1")
    ]


def test_a_pipe_draws_its_memory_and_a_long_tensor_is_cut():
    with rs.core():
        pipe = rs.TPipe()
        pipe.InitBuffer(rs.TQue(rs.TPosition.VECIN, 2), 2, 4000)
        assert [text for _, text in Cells(pipe).cells[4:7]] == ["buffer 1 of the VECIN queue", "4,000", "4,000"]
        assert len(Cells(rs.LocalTensor.from_numpy(np.ones(30_000, F32))).cells) < 300
    assert "not live" in repr(pipe) and pipe._repr_html_() is None


def test_text_in_a_picture_stays_text():
    text = "<script>&"
    parts = pictures.caption(text), pictures.memory_map(text, 64, [pictures.Region(text, 0, 32, text)])
    assert "<script>" not in pictures.figure(text, *parts, pictures.grid([(text, [pictures.Cell(text)])], [text]))


SUITE = """
import numpy as np, pytest
from hypothesis import given, settings, strategies
import regsim as rs
from tests.testing.test_workbench import scale

pytestmark = pytest.mark.regsim(engine="python")

@pytest.fixture
def arch():
    return str(rs.PlatformAscendC().GetCurNpuArch())

@pytest.mark.regsim(arch=[2201, 3510])
def test_chip(arch):
    assert "2201" in arch

@pytest.mark.regsim(engine=["jit", "python"])
@settings(deadline=None, max_examples=2, database=None)
@given(strategies.just(64))
def test_property(n):
    scale(np.ones(n, np.float32), n, False)

@pytest.mark.regsim(engine="jit")
def test_fault():
    scale(np.ones(8, np.float32), 64, False)

def test_speed(benchmark):
    x = np.ones(128, np.float32)
    rs.testing.throughput(benchmark, lambda: scale(x, 128, False))
"""


def run_pytest(folder, text, *options):
    (folder / "test_mine.py").write_text(text)
    plugins = ["-p", "pytest_regsim", "-p", "xdist.plugin", "-p", "pytest_benchmark.plugin", "-p", "no:cacheprovider"]
    command = [sys.executable, "-m", "pytest", "-q", "--tb=line", *plugins, *options]
    variables = os.environ | {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_PLUGINS": ""}
    return subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True, timeout=300).stdout


@pytest.mark.slow
def test_the_plugin_under_xdist(tmp_path):
    pytest.importorskip("xdist"), pytest.importorskip("pytest_benchmark")
    shown = run_pytest(tmp_path, SUITE, "--regsim-coverage", "-n", "1")
    assert "2 failed, 4 passed" in shown and "test_chip[3510-python]" in shown, shown
    assert re.search(rf"test_workbench.py:{scale.__wrapped__.__code__.co_firstlineno + 8}: .*out-of-bounds", shown)
    assert re.search(r"never ran:\n.*reg.Neg.*\nonly gave full masks.*\n.*UpdateMask", shown)


def test_a_suite_that_does_not_use_regsim_does_not_import_it(tmp_path):
    pytest.importorskip("xdist"), pytest.importorskip("pytest_benchmark")
    text = "import sys\ndef test_it(): assert not {'regsim', 'numpy'} & set(sys.modules)"
    assert "1 passed" in run_pytest(tmp_path, text)


def test_throughput_counts_as_a_profile_does(request):
    if not request.config.pluginmanager.hasplugin("benchmark"):
        pytest.skip("needs pytest-benchmark")
    benchmark, x = request.getfixturevalue("benchmark"), np.ones(128, F32)
    benchmark._max_time = 0.001
    with rs.profile() as counted:
        scale(x, 128, False)
    testing.throughput(benchmark, lambda: scale(x, 128, False))
    info = json.loads(json.dumps(benchmark.extra_info))
    assert (info["instructions"], info["bytes"]) == (sum(counted.counts.values()), 512)
    assert benchmark.disabled or info["bytes_per_second"] == 512 / benchmark.stats.stats.min
