"""The summary, the trace and the timeline."""

import json
import subprocess
import sys
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import regsim as rs
from tests.profiling.samples import double_tiles, spans
from tests.support import F32, ub

ROOT = Path(__file__).parents[2]
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def p():
    with rs.profile() as recorded:
        double_tiles[2](np.ones(1024, F32), np.zeros(1024, F32), 2)
    return recorded


def test_the_summary_names_the_estimate_the_bottleneck_and_the_lines(p):
    text = str(p)
    assert text.startswith(f"Estimate: {p.cycles:,} cycles, 1 launch on 2 cores")
    assert f"Bottleneck: {p.bottleneck}" in text and p.bottleneck in ("MTE2", "MTE3")
    assert "rs.DataCopy" in next(iter(p.lines)).text and "samples.py:" in text
    assert all(0 < cycles <= p.cycles for cycles in p.busy.values())


def test_the_trace_has_every_instruction_on_its_line_and_no_overlap_in_a_thread(p, tmp_path):
    events, threads = spans(p, tmp_path), defaultdict(list)
    assert Counter(event["name"] for event in events) == p.counts
    assert all("reg.Add(" in event["args"]["code"] for event in events if event["name"] == "RV_VADD")
    assert max(event["ts"] + event["dur"] for event in events) <= p.cycles
    for event in events:
        threads[event["tid"]].append(event)
    assert all(a["ts"] + a["dur"] <= b["ts"] for thread in threads.values() for a, b in pairwise(thread))


def test_one_core_can_be_picked(p, tmp_path):
    p.save(tmp_path / "one.json", core=1)
    events = json.loads((tmp_path / "one.json").read_text())["traceEvents"]
    units = [event["args"]["name"] for event in events if event["name"] == "process_name"]
    assert units == [f"AIV1_{unit}" for unit in ("SCALAR", "MTE2", "VECTOR", "RVECLD", "RVECEX", "RVECST", "MTE3")]


def test_the_timeline_shows_the_busiest_core():
    with rs.profile() as p:
        rs.kernel(lambda: rs.Duplicate(ub(F32, 4096), 1.0, 4096 if rs.GetBlockIdx() == 2 else 8))[4]()
    assert "Pipes of core AIV2" in p._repr_svg_()


def test_the_picture_in_the_docs_is_current(tmp_path):
    command = [sys.executable, "-m", "regsim", "run", "--profile", tmp_path / "now.svg", "examples/kernel_add.py"]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    assert (tmp_path / "now.svg").read_text() == (ROOT / "docs" / "timeline.svg").read_text()


def test_source_text_stays_text_in_the_timeline(tmp_path):
    def body():
        rs.Duplicate(rs.LocalTensor(F32, rs.TPosition.VECCALC, 0, 64), 1.0, 64)

    body.__code__ = body.__code__.replace(co_filename="<b>\x01\udc80.py")
    with rs.profile() as p:
        rs.kernel(body)[1]()
        rs.kernel(lambda: rs.PipeBarrier(rs.PIPE_V) or "</title><script>&")[1]()
    p.save(tmp_path / "timeline.svg")
    root = ElementTree.parse(tmp_path / "timeline.svg").getroot()
    assert {node.tag.removeprefix(SVG) for node in root.iter()} == {"svg", "rect", "title", "text", "path"}
    titles = "".join(node.text for node in root.iter(f"{SVG}title"))
    assert "</title><script>&" in titles and "<b>??.py" in titles
    assert p._repr_svg_() == (tmp_path / "timeline.svg").read_text()
    assert spans(p, tmp_path)


def test_an_empty_profile_can_be_shown(tmp_path):
    with rs.profile() as p:
        pass
    assert (p.cycles, p.bottleneck, spans(p, tmp_path)) == (0, None, [])
    assert "Nothing ran" in str(p) and ElementTree.fromstring(p._repr_svg_()).tag == f"{SVG}svg"
