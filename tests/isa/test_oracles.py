"""Every form of the table is judged by a test. `judging.py` has the marks, and holds each test to them."""

import importlib
from pathlib import Path

import pytest

import regsim as rs
from regsim import isa
from regsim.isa.describing import forms_of
from tests.isa.judging import broken_promise, computes_data, effect_of, oracle_for, recording
from tests.support import launch

ROOT = Path(__file__).parents[2]
FORMS = [form for instruction in isa.TABLE.values() for form in instruction.forms]


def marks_of(test):
    """Its own marks and those of its rows, unless it is skipped."""
    marks = getattr(test, "pytestmark", [])
    rows = [row for mark in marks if mark.name == "parametrize" for row in mark.args[1]]
    marks = [*marks, *(mark for row in rows if isinstance(row, type(pytest.param())) for mark in row.marks)]
    is_run = not any(mark.name in ("skip", "xfail") for mark in marks)
    return [mark for mark in marks if mark.name == "judges" and is_run]


def unjudged(forms, marks):
    with_oracle = {form for mark in marks if mark.kwargs["compares_data"] for form in mark.kwargs["forms"]}
    with_any_test = {form for mark in marks for form in mark.kwargs["forms"]}
    return [
        f"{form} in {form.function.__module__} needs {'oracle_for' if computes_data(form) else 'effect_of'}"
        for form in forms
        if form not in (with_oracle if computes_data(form) else with_any_test)
    ]


def test_every_form_has_an_oracle_or_a_test_of_its_effect():
    paths = [path for path in (ROOT / "tests").rglob("test_*.py") if "tests.isa.judging" in path.read_text()]
    modules = [importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)) for path in paths]
    tests = [test for module in modules for name, test in vars(module).items() if name.startswith("test_")]
    missing = unjudged(FORMS, [mark for test in tests for mark in marks_of(test)])
    assert not missing, "\n".join(missing)


def test_an_effect_is_enough_only_where_no_data_is_computed():
    forms = *forms_of(rs.SetFlag), *forms_of(rs.GetBlockIdx), *forms_of(rs.Brcb), *forms_of(rs.AlignUp)
    assert len(unjudged(forms, [])) == 4 and not unjudged(forms, [oracle_for(*forms)])
    assert [each.partition("(")[0] for each in unjudged(forms, [effect_of(*forms)])] == ["Brcb", "AlignUp"]


def test_a_form_that_is_not_run_or_not_compiled_is_noticed():
    with recording() as run:
        launch(lambda: rs.simt.sinf(rs.GetBlockIdx()))
    assert not broken_promise({*forms_of(rs.GetBlockIdx)}, run, "jit")
    assert "never runs GetBlockNum" in broken_promise({*forms_of(rs.GetBlockNum)}, run, "jit")
    assert "never compiles sinf" in broken_promise({*forms_of(rs.simt.sinf)}, run, "jit")
