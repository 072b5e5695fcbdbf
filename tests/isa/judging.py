"""The marks by which a test says which forms of the table it judges.

    @oracle_for(rs.Brcb)                          # compares every form's result with an independent model
    @oracle_for(having(rs.Gather, "mask"))        # the same, for the forms that have this operand
    @effect_of(rs.SetFlag, rs.WaitFlag)           # shows the effect of forms that compute no data

A mark also goes on one row of a table, as `row(rs.Add, ...)` does. It is no mere promise: each case of a marked
test, but for a faulty twin, fails unless it has run those forms, and in compiled code if they belong there.
`test_oracles.py` fails for a form that no mark names. A case that finds its function compiled already cannot keep the
promise, so give it a function or a type of its own.
"""

from contextlib import contextmanager
from typing import NamedTuple

import pytest

from regsim import isa
from regsim.codegen.emitter import EMITTER
from regsim.isa.binder import Binder
from regsim.isa.describing import forms_of
from regsim.machine.observer import CoreObserver, observing


def _forms(subjects):
    """A subject is a function or class of the table, a form, or a tuple of forms."""
    groups = [(each,) if isinstance(each, isa.Form) else forms_of(each) or each for each in subjects]
    assert all(each and type(each) is tuple for each in groups), f"one of {subjects} has no form in the table"
    return frozenset().union(*groups)


def having(function, *operands, without=None):
    """The forms that have all these operands, each given by its name or by a class that it takes."""

    def has(form, wanted):
        return any(wanted == each.name or wanted in each.classes for each in form.operands)

    forms = forms_of(function)
    return tuple(form for form in forms if all(has(form, each) for each in operands) and not has(form, without))


def oracle_for(*subjects):
    return pytest.mark.judges(forms=_forms(subjects), compares_data=True)


def effect_of(*subjects):
    return pytest.mark.judges(forms=_forms(subjects), compares_data=False)


def row(subject, *more, **options):
    """A row for `parametrize` that starts with the function or form that it is an oracle for."""
    return pytest.param(subject, *more, marks=oracle_for(subject), **options)


def computes_data(form):
    """Whether it writes an operand, or returns a value that is more than the answer to a query."""
    if form.runs_on in (isa.QUERY, isa.HOST):
        return False
    returned = form.function.__annotations__.get("return")
    return returned not in (None, "None", "NoReturn") or any(each.is_written for each in form.operands)


def _is_compiled(form):
    """Whether it belongs in a vector or SIMT function."""
    return form.function.__module__.startswith(("regsim.reg.", "regsim.simt.")) and form.runs_on is not isa.QUERY


def broken_promise(forms, run, engine):
    """What a test has left undone, if anything."""
    if left_out := forms - run.forms:
        return f"the test never runs {', '.join(map(str, left_out))}"
    if engine == "jit" and (left_out := set(filter(_is_compiled, forms - run.compiled))):
        return f"the test never compiles {', '.join(map(str, left_out))}"
    return None


class Run(NamedTuple):
    forms: set
    #: Those of them that were compiled.
    compiled: set


_open_runs = []


@contextmanager
def recording():
    """Collects the forms that the binder picks, on any thread."""
    _open_runs.append(run := Run(set(), set()))
    try:
        yield run
    finally:
        _open_runs.pop()


def without_shortcuts():
    """A shortcut goes past the binder, and so is not recorded. An observed core takes none."""
    return observing(CoreObserver, lambda core: CoreObserver())


def _note(form):
    for run in _open_runs:
        run.forms.add(form)
        if EMITTER.get() is not None:
            run.compiled.add(form)


def _call_with_note(binder, form, values, call=Binder._call):
    yield f"{binder._constant(_note)}({binder._constant(form)})"
    yield from call(binder, form, values)


# Observers hear neither of queries nor of arithmetic, and they switch the shortcuts off.
Binder._call = _call_with_note
