"""Every example and every Python block of the docs runs, and the docs' links lead somewhere."""

import os
import re
import runpy
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
EXAMPLES = sorted(ROOT.glob("examples/**/*.py"))
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]

GENERATED = runpy.run_path(str(ROOT / "docs" / "generate_reference.py"))["generated"]()
pytestmark = pytest.mark.drafts


def relative(path):
    return path.relative_to(ROOT).as_posix()


def blocks(page, language="python"):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def run_script(path, monkeypatch, folder):
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "argv", [str(path)])
    monkeypatch.syspath_prepend(path.parent)
    runpy.run_path(str(path), run_name="__main__")


@pytest.mark.parametrize("example", EXAMPLES, ids=relative)
def test_example_checks_itself_and_reports(example, monkeypatch, tmp_path, capsys):
    run_script(example, monkeypatch, tmp_path)
    assert capsys.readouterr().out.strip()


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=relative)
def test_the_blocks_of_a_page_run_in_order(page, monkeypatch, tmp_path):
    script = tmp_path / "page.py"
    script.write_text("\n".join(blocks(page)), encoding="utf-8")
    run_script(script, monkeypatch, tmp_path)


@pytest.mark.parametrize("page", sorted({*PAGES, *ROOT.glob("*.md")}), ids=relative)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("path", GENERATED, ids=relative)
def test_the_reference_and_the_list_of_public_names_are_current(path):
    kept, now = path.read_text(encoding="utf-8").splitlines(), GENERATED[path].splitlines()
    assert kept == now, "if the change is meant, run docs/generate_reference.py; a released name or parameter must stay"


def test_the_readme_lists_every_page():
    readme, index = ((ROOT / name).read_text(encoding="utf-8") for name in ("README.md", "docs/fidelity/index.md"))
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []
    assert [page.name for page in ROOT.glob("docs/fidelity/*.md") if f"({page.name})" not in index] == ["index.md"]


@pytest.mark.parametrize("language", ["sh", "python", "text"])
def test_the_chinese_readme_has_the_same_commands(language):
    assert blocks(ROOT / "README.zh.md", language) == blocks(ROOT / "README.md", language) != []


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("c++"), reason="host code needs c++")
def test_the_readmes_program_gives_the_report_that_it_shows(tmp_path):
    [program], [report] = (blocks(ROOT / "README.md", language) for language in ("cpp", "text"))
    assert program == (ROOT / "examples/cpp/twice.asc").read_text()
    (tmp_path / "twice.asc").write_text(program.replace("    PipeBarrier<PIPE_ALL>();\n", "", 1))
    command = [sys.executable, "-m", "regsim", "run", tmp_path / "twice.asc"]
    assert report in subprocess.run(command, capture_output=True, text=True).stderr.replace(f"{tmp_path}/", "")


def test_the_page_on_export_shows_the_real_text(monkeypatch, tmp_path, capsys):
    page = ROOT / "docs" / "export.md"
    test_the_blocks_of_a_page_run_in_order(page, monkeypatch, tmp_path)
    assert capsys.readouterr().out.strip() == blocks(page, "cpp")[0].strip()


def test_the_guide_for_contributors_quotes_real_code():
    guide = (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8")
    declaration, oracle = map(textwrap.dedent, re.findall(r"```python\n(.*?) *```", guide, re.DOTALL))
    assert declaration in (ROOT / "regsim/reg/arithmetic.py").read_text(encoding="utf-8")
    assert oracle in (ROOT / "tests/reg/lane_oracles.py").read_text(encoding="utf-8")


def test_the_notebook_runs_and_shows_what_it_has_kept(tmp_path):
    pytest.importorskip("IPython")
    runner = """
import json, re, sys
from IPython import InteractiveShell

shell = InteractiveShell.instance()
without_places = lambda text: re.sub(r"(<ipython-input-[^>]*>|In\\[\\d+\\])", "", text)
for cell in json.load(open(sys.argv[1], encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        result = shell.run_cell("".join(cell["source"]), store_history=True)
        result.raise_error()
        for output in cell["outputs"]:
            shown, _ = shell.display_formatter.format(result.result)
            assert shown.keys() == output["data"].keys()
            assert without_places(shown["text/plain"]) == without_places("".join(output["data"]["text/plain"]))
"""
    command = [sys.executable, "-c", runner, ROOT / "docs" / "tail-mask.ipynb"]
    variables = os.environ | {"PYTHONPATH": str(ROOT), "IPYTHONDIR": str(tmp_path)}
    done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0 and "MASKED OFF" in done.stdout, done.stdout + done.stderr
