"""`--keep-going` and `--sarif`."""

import json
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest

from regsim.cli import main

HEAD = "import numpy as np\nimport regsim as rs\nz = np.zeros(64, np.float32)\n"
#: Each has one faulty line, marked with its code, and can run to its end.
KERNELS = {
    "uninitialized": """
@rs.kernel
def f(z):
    out = rs.GlobalTensor(np.float32)
    out.SetGlobalBuffer(z + 16 * rs.GetBlockIdx())
    for k in (0, 8):
        rs.DataCopy(out[k], rs.LocalTensor(np.float32, rs.TPosition.VECOUT, 0, 8), 8)  # here
f[4](z)
""",
    "uninitialized scalar": """
@rs.kernel
def f(z):
    tile = rs.LocalTensor(np.float32, rs.TPosition.VECOUT, 0, 8)
    unused = tile.GetValue(1)
    value = tile.GetValue(0)  # here
    z[0] = value if value > 0 else value + 1
f[1](z)
""",
    "uninitialized in threads": """
@rs.simt_vf
def f(z, scratch):
    z[rs.simt.threadIdx.x] = scratch[rs.simt.threadIdx.x]  # here
f[1, 32](z, rs.workspace(32))
""",
    "core-race": """
@rs.kernel
def f(z):
    z[0] = rs.GetBlockIdx() + 1  # here
f[4](z)
""",
    "core-race of a read": """
@rs.kernel
def f(z):
    if rs.GetBlockIdx() == 0:
        z[0] = 1
    else:
        z[16 * rs.GetBlockIdx()] = z[0]  # here
f[4](z)
""",
    "out-of-bounds": """
@rs.kernel
def f(z):
    source = rs.GlobalTensor(np.float32)
    source.SetGlobalBuffer(z)
    rs.DataCopy(rs.LocalTensor(np.float32, rs.TPosition.VECIN, 0, 8), source, 8)  # here
f[2](z[:5])
""",
    "thread-race": """
@rs.simt_vf
def f(z):
    z[0] = rs.simt.threadIdx.x  # here
f[2, 32](z)
""",
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Gives the exit code, the output, the errors and the log's one run."""
    for name in ("ARCH", "ENGINE", "CHECKS", "IGNORE"):
        monkeypatch.setenv(f"REGSIM_{name}", "")
    monkeypatch.setattr(sys, "argv", sys.argv[:])
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.chdir(tmp_path)

    def run(source, *options, name="script.py"):
        Path(name).write_text(HEAD + source, encoding="utf-8")
        status = main(["run", "--sarif", "log.sarif", *options, name])
        return status, *capsys.readouterr(), json.loads((tmp_path / "log.sarif").read_text())["runs"][0]

    return run


def place(location):
    found = location["physicalLocation"]
    return unquote(found["artifactLocation"]["uri"]), found["region"]["snippet"]["text"]


@pytest.mark.parametrize("name", KERNELS)
def test_a_faulty_line_is_reported_once_and_the_program_goes_on(run, name):
    status, out, err, log = run(KERNELS[name] + "print('the end')\nraise SystemExit(0)", "--keep-going")
    assert (status, out, err.count("error: ")) == (1, "the end\n", 1), err
    [result] = log["results"]
    assert result["ruleId"] == name.split()[0] == log["tool"]["driver"]["rules"][result["ruleIndex"]]["id"]
    assert place(result["locations"][0])[1].endswith("# here") and log["invocations"][0]["executionSuccessful"]


def test_only_keep_going_finds_the_second_fault(run):
    source = KERNELS["uninitialized"] + KERNELS["core-race"]
    assert [each["ruleId"] for each in run(source, "--keep-going")[3]["results"]] == ["uninitialized", "core-race"]
    status, _, _, log = run(source)
    assert (status, len(log["results"]), log["invocations"][0]["executionSuccessful"]) == (1, 1, False)


def test_a_silenced_fault_is_no_finding(run):
    status, _, err, log = run(KERNELS["core-race"].replace("here", "regsim: ignore[core-race]"), "--keep-going")
    assert (status, err, log["results"]) == (0, "", [])


def test_a_fault_that_leaves_nothing_to_run_ends_the_program(run):
    status, out, err, log = run(KERNELS["core-race"].replace("z[0]", "z[999]") + "print('the end')", "--keep-going")
    assert (status, out, log["results"][0]["ruleId"]) == (1, "", "out-of-bounds") and "cannot go on" in err


def test_the_log_names_the_other_line_and_keeps_an_odd_file_name(run):
    name = "a b#1%20 核.py"
    [result] = run("import os\nos.chdir('..')" + KERNELS["core-race of a read"], name=name)[3]["results"]
    assert place(result["relatedLocations"][0]) == (name, "z[0] = 1")
    assert " " not in result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]


def test_a_users_text_becomes_no_link_or_placeholder(run):
    status, _, _, log = run("raise SystemExit('[a](b) {0}')")
    [notification] = log["invocations"][0]["toolExecutionNotifications"]
    assert (status, notification["message"]["text"]) == (1, r"\[a\](b) {{0}}")


@pytest.mark.filterwarnings("always")
def test_a_warning_is_logged_and_is_no_failure(run):
    status, _, _, log = run("@rs.kernel\ndef f(z):\n    rs.SetAtomicAdd(np.float32)\nf[1](z)\n")
    assert (status, [each["level"] for each in log["results"]]) == (0, ["warning"])


@pytest.mark.parametrize("path", ["script.py", "missing/log.sarif", "."])
def test_a_bad_path_is_refused_before_the_program_runs(run, path, capsys):
    Path("script.py").write_text("print('ran')")
    assert main(["run", "--sarif", path, "script.py"]) == 2
    assert (capsys.readouterr().out, Path("script.py").read_text()) == ("", "print('ran')")
