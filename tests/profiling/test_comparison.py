"""`regsim compare`, and the traces that it reads."""

import json
from pathlib import Path

import numpy as np
import pytest

import regsim as rs
from examples.kernel_add import add_custom
from regsim.cli import main

#: Saved by regsim 0.1.0, for `add_custom` on 256 elements.
OLD = str(Path(__file__).with_name("trace_without_version.json"))


def saved(path, size, **options):
    x = np.ones(size, np.float16)
    with rs.profile(**options) as p:
        add_custom[1](x, x, x.copy(), size, 256)
    p.save(path)
    return p


def compared(capsys, *paths, status=0):
    assert main(["compare", *map(str, paths)]) == status
    return "".join(capsys.readouterr())


def row(text, name):
    return next(line for line in text.splitlines() if line.endswith(name)).replace(",", "").split()


def test_what_changed_by_pipe_and_by_line_even_where_events_were_cut(tmp_path, capsys):
    a, b = saved(tmp_path / "a.json", 256), saved(tmp_path / "b 二.json", 4096, max_events=4)
    text = compared(capsys, tmp_path / "a.json", tmp_path / "b 二.json")
    assert row(text, "estimated cycles")[:3] == [str(a.cycles), str(b.cycles), f"+{b.cycles - a.cycles}"]
    assert row(text, "VECTOR")[:2] == [f"{p.busy['VECTOR']:.0f}" for p in (a, b)]
    line = next(iter(b.critical_path))
    assert row(text, line.text[:60])[:2] == [f"{p.critical_path[line]:.0f}" for p in (a, b)]
    assert "No line has changed" in compared(capsys, tmp_path / "a.json", tmp_path / "a.json")


def test_a_trace_of_the_first_release_opens_and_says_what_it_lacks(tmp_path, capsys):
    saved(tmp_path / "now.json", 256)
    text = compared(capsys, OLD, tmp_path / "now.json")
    assert row(text, "estimated cycles")[0] == "1245" and row(text, "MTE2")[0] == "600"
    assert "lacks the critical path" in text and "by busy cycles" in text


def test_a_file_saved_again_by_an_editor_is_the_same(tmp_path, capsys):
    trace = json.dumps(json.loads(Path(OLD).read_text()), indent=1).replace("\n", "\r\n")
    (tmp_path / "edited.json").write_text(trace, encoding="utf-8-sig", newline="")
    assert "No line has changed" in compared(capsys, OLD, tmp_path / "edited.json")


def test_the_text_of_a_line_cannot_steer_the_terminal(tmp_path, capsys):
    (tmp_path / "odd.json").write_text(Path(OLD).read_text().replace("rs.Add", "\\u001b[2J"))
    text = compared(capsys, OLD, tmp_path / "odd.json")
    assert "?[2J" in text and "\x1b" not in text


@pytest.mark.parametrize(
    "content, says",
    [
        (None, "cannot read"), ("<svg/>", "is not JSON"), ("[" * 100_000, "is not JSON"), ("[]", "is not a trace"),
        ('{"otherData": {"version": 1, "lines": [3]}}', "is not a trace"), ('{"otherData": {"version": 2}}', "newer"),
    ],
    ids=range(6),
)  # fmt: skip
def test_other_files_are_refused(tmp_path, capsys, content, says):
    if content is not None:
        (tmp_path / "other.json").write_text(content)
    assert says in compared(capsys, OLD, tmp_path / "other.json", status=2)
