import io
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from llvmlite import binding

import regsim as rs
from regsim.cli import main, progress
from regsim.cli.explain import explain
from regsim.errors import CODES

LEAK = """\
import numpy as np
import regsim as rs

@rs.kernel
def leak(z):
    out = rs.GlobalTensor(np.float32)
    out.SetGlobalBuffer(z)
    rs.DataCopy(out, rs.LocalTensor(np.float32, rs.TPosition.VECOUT, 0, 8), 8)

leak[1](np.zeros(8, np.float32))
"""


@pytest.fixture(autouse=True)
def own_process(monkeypatch):
    """A command takes the process over, so each test gets it back."""
    for name in ("ARCH", "ENGINE", "CHECKS", "IGNORE"):
        monkeypatch.setenv(f"REGSIM_{name}", "")
    monkeypatch.setattr(sys, "argv", sys.argv[:])
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture
def run(tmp_path, capsys):
    """Runs a script with these options, and returns the exit code, the output and the errors."""

    def run(source, *options, arguments=()):
        (tmp_path / "script.py").write_text(source)
        return main(["run", *map(str, options), str(tmp_path / "script.py"), *arguments]), *capsys.readouterr()

    return run


def test_a_script_runs_as_main_with_its_arguments_and_its_neighbours(run, tmp_path):
    (tmp_path / "neighbour_of_script.py").write_text("")
    source = "import sys, neighbour_of_script\nprint(__name__, sys.argv[1:])\nsys.exit(3)"
    assert run(source, arguments=["a", "--size", "3"]) == (3, "__main__ ['a', '--size', '3']\n", "")
    assert "--arch goes to the script" in run("", arguments=["--arch=2201"])[2]


def test_a_fault_is_reported_without_a_traceback(run):
    status, _, errors = run(LEAK)
    assert status == 1 and errors.startswith("error: uninitialized") and "Traceback" not in errors
    assert "script.py:8" in errors and "regsim explain uninitialized" in errors
    status, _, errors = run(LEAK.replace("[1]", "[0]"))
    assert status == 1 and "script.py:10" in errors and "Traceback" not in errors


@pytest.mark.parametrize("options", [["--no-checks"], ["--ignore", "core-race,uninitialized", "--ignore", "deadlock"]])
def test_a_fault_can_be_switched_off(run, options):
    assert run(LEAK, *options) == (0, "", "")


@pytest.mark.parametrize(("source", "kind"), [("1 / 0", "ZeroDivisionError"), ("def", "SyntaxError")])
def test_the_scripts_own_errors_show_only_its_frames(run, source, kind):
    status, _, errors = run(source)
    assert status == 1 and kind in errors and errors.count("File ") == 1


def test_a_profile_is_printed_and_saved(run, tmp_path):
    status, output, _ = run(LEAK, "--no-checks", "--arch", 2201, "--profile", tmp_path / "trace.json")
    assert status == 0 and "Estimate:" in output and "Atlas A2/A3" in output
    assert any(
        event["name"] == "MOV_UB_TO_OUT" for event in json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    )


@pytest.mark.parametrize("name", ["trace.txt", "missing/trace.json", "script.py/trace.json", "n" * 300 + ".svg"])
def test_a_bad_profile_path_is_refused_before_the_script_runs(run, tmp_path, name):
    assert run("print('ran')", "--profile", tmp_path / name)[:2] == (2, "")


@pytest.mark.parametrize(
    "line", ["", "run", "run --arch 910 x.py", "run --ignore typo x.py", "run missing.py", "explain Nothing"]
)
def test_a_bad_command_line_exits_with_2(line, capsys):
    with pytest.raises(SystemExit) as stopped:
        sys.exit(main(line.split()))
    assert stopped.value.code == 2 and "regsim" in capsys.readouterr().err


def test_options_reach_the_threads_of_a_script_in_a_real_process(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import threading\nfrom regsim.options import options\n"
        "threading.Thread(target=lambda: print(options())).start()"
    )
    command = [sys.executable, "-m", "regsim", "run", "--arch", "2201", "--engine", "python", script]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(rs.__file__).parents[1], check=True)
    assert "arch=2201, engine='python'" in done.stdout


def test_version(capsys):
    with pytest.raises(SystemExit) as stopped:
        main(["--version"])
    assert (stopped.value.code, capsys.readouterr().out) == (0, f"regsim {rs.__version__}\n")


def test_bench_prints_a_rate_for_each_case(capsys, monkeypatch):
    monkeypatch.setattr("regsim.cli.bench._SECONDS", 0)
    assert main(["bench"]) == 0
    _, cpu, _, *rows = capsys.readouterr().out.splitlines()
    assert cpu.startswith("CPU: ") and os.environ.get("NUMBA_CPU_NAME", binding.get_host_cpu_name()) in cpu
    assert len(rows) == 8 and all(float(row.split()[-1].rstrip("x")) > 0 for row in rows)


def test_explain_knows_every_code_and_public_name(monkeypatch):
    module = sys.modules[explain.__module__]
    names = module._public()
    monkeypatch.setattr(module, "_public", lambda: names)
    assert all("Fix: " in explain(code) and code in explain(None) for code in CODES)
    assert {"Add", "reg.Add", "TQue.EnQue"} <= set(names)
    assert all(module._describe(name, value).startswith(name) for name, value in names.items())


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("Add", ["reg.Add(dst_reg, src_reg0", "\nAdd(dst, src0", "Types on 2201", "RV_VADD"]),
        ("AscendC::Reg::UpdateMask", ["reg.UpdateMask(", "RV_PLT"]),
        ("RV_VLD", ["reg.LoadAlign("]),
        ("datacopypad", ["DataCopyPad("]),
        ("HardEvent", ["MTE2_V"]),
    ],
)
def test_explain_takes_any_spelling(name, says):
    text = explain(name)
    assert all(each in text for each in says)


def test_explain_suggests_near_names():
    with pytest.raises(rs.UsageError, match="did you mean DataCopy"):
        explain("DataCpy")


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_long_launch_shows_progress_on_a_terminal_and_erases_it(monkeypatch):
    terminal = Terminal()
    for target, name, value in [(sys, "stdout", terminal), (sys, "stderr", terminal), (progress, "PATIENCE", 0)]:
        monkeypatch.setattr(target, name, value)
    monkeypatch.setattr(progress, "INTERVAL", 0.002)

    @rs.kernel
    def slow():
        end = time.monotonic() + 30
        while f"block {rs.GetBlockIdx() + 1} of 2, test_commands.py:" not in terminal.getvalue():
            assert time.monotonic() < end
            time.sleep(0.001)

    with progress.progress_on_terminal():
        slow[2]()
        print("done")
    assert terminal.getvalue().endswith("\r\x1b[Kdone\n") and sys.stdout is terminal


def test_progress_is_shown_from_inside_a_simt_function(engine, monkeypatch):
    class Stopping(Terminal):
        def write(self, text):
            seen[0] |= "test_commands.py:" in text
            return super().write(text)

    seen = np.zeros(1, np.int32)
    for target, name, value in [
        (sys, "stderr", Stopping()),
        (progress, "PATIENCE", 0.02),
        (progress, "INTERVAL", 0.002),
    ]:
        monkeypatch.setattr(target, name, value)

    @rs.simt_vf
    def until_seen(seen):
        passes = 0
        while seen[0] == 0 and passes < 1 << 33:
            passes += 1

    until_seen[1, 4](np.ones(1, np.int32))
    with progress.progress_on_terminal():
        until_seen[1, 4](seen)
    assert seen[0]


def test_a_profile_is_saved_after_ctrl_c(run, tmp_path):
    assert run("raise KeyboardInterrupt", "--profile", tmp_path / "p.json")[0] == 130
    assert (tmp_path / "p.json").exists()


@pytest.mark.parametrize("source", ["def f(:", "import no_such_module", "print('usage')"])
def test_a_script_that_launches_nothing_leaves_the_old_profile(run, tmp_path, source):
    (tmp_path / "p.json").write_text("old")
    assert "left as it was" in run(source, "--profile", tmp_path / "p.json")[1]
    assert (tmp_path / "p.json").read_text() == "old"


@pytest.mark.parametrize("name", ["p.json", "p.svg"])
def test_a_profile_says_that_a_fault_cut_it_short(run, tmp_path, name):
    assert run(LEAK, "--profile", tmp_path / name)[0] == 1
    assert "cut short by uninitialized" in (tmp_path / name).read_text()
    assert run(LEAK, "--no-checks", "--profile", tmp_path / name)[0] == 0
    assert "cut short" not in (tmp_path / name).read_text()


def test_the_script_may_choose_the_chip_unless_the_command_line_does(run, monkeypatch):
    source = "import os, regsim as rs\nos.environ['REGSIM_ARCH'] = '2201'\nprint(rs.PlatformAscendC().GetCurNpuArch())"
    assert "2201" in run(source)[1]
    assert "3510" in run(source, "--arch", 3510)[1]
    monkeypatch.setenv("REGSIM_ENGINE", "fast")
    assert run("print('ran')") == (2, "", "regsim: REGSIM_ENGINE is 'jit' or 'python', not 'fast'\n")


def test_a_profile_prints_on_a_narrow_stream(run, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True))
    (tmp_path / "wide.py").write_text(LEAK.replace("8), 8)", "8), 8)  # 搬出"), encoding="utf-8")
    assert main(["run", "--no-checks", "--profile", str(tmp_path / "p.json"), str(tmp_path / "wide.py")]) == 0
    assert b"Saved as" in sys.stdout.buffer.getvalue()


@pytest.mark.parametrize("ending", ["", "leak[1](z)", "raise ValueError", "raise SystemExit(3)"])
def test_files_left_open_keep_what_the_script_wrote(tmp_path, ending):
    (tmp_path / "script.py").write_text(
        LEAK.replace("leak[1](np.zeros(8, np.float32))", "z = np.zeros(8, np.float32)")
        + "first = open('first', 'w')\nfirst.write('1')\n"
        + f"def main():\n    second = open('second', 'w')\n    second.write('2')\n    {ending}\nmain()"
    )
    path = os.pathsep.join([str(Path(rs.__file__).parents[1]), *sys.path])
    command = [sys.executable, "-m", "regsim", "run", "script.py"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path}, capture_output=True)
    assert [(tmp_path / name).read_text() for name in ("first", "second")] == ["1", "2"]
