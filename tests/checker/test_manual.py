"""The reports that the manual shows are those that its examples print."""

import re
import runpy
from pathlib import Path

import pytest

from regsim.errors import CODES

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("code", CODES)
def test_the_manual_shows_a_true_report_of_each_code(code, capsys, engine):
    section = (DOCS / "checks.md").read_text(encoding="utf-8").split(f"### `{code}`\n")[1]
    example, shown = re.search(r"\((\S+\.py)\):\n\n```text\n(.*?)```", section, re.DOTALL).groups()
    runpy.run_path(str(DOCS / example))
    assert shown.startswith(code)
    assert re.sub(r"--> .*[/\\]", "--> ", capsys.readouterr().out) == shown
