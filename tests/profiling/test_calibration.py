import runpy
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_published_error_tables_are_current(monkeypatch):
    folder = ROOT / "benchmarks" / "calibration"
    monkeypatch.syspath_prepend(folder)
    script, page = runpy.run_path(folder / "table.py"), (ROOT / "docs" / "profiling.md").read_text()
    for table in script["tables"]():
        assert table in page
