"""Every form of every register instruction against its oracle, on both engines."""

import inspect
import os

import numpy as np
import pytest

import regsim as rs
from regsim import isa, reg
from regsim.formats import ELEMENT_TYPES
from regsim.machine.observer import CoreObserver, FunctionObserver, observing
from tests.reg import cast_oracles, harness, lane_oracles, memory_oracles  # noqa: F401
from tests.reg.harness import ORACLES
from tests.support import flag, gm, launch, ub

FUNCTIONS = {each for name in reg.__all__ if name != "GetSpr" and inspect.isfunction(each := getattr(reg, name))}
FORMS = {form for function in FUNCTIONS for form in isa.instruction_of(function).forms}


def oracle_of(form):
    return ORACLES.get(form.mnemonic) or ORACLES.get(form.name)


def test_every_form_has_an_oracle():
    # The input of MoveMask is set in a kernel's body, so it has a test of its own below.
    assert {form.name for form in FORMS if oracle_of(form) is None} == {"MoveMask"}


def test_every_form_is_declared_in_full():
    assert all(function.__doc__ for function in FUNCTIONS)
    for form in FORMS:
        assert form.mnemonic.startswith("RV_") and form.arches == (3510,), form
        assert {each.name for each in form.operands if each.is_keyword_only} <= set(form.templates.split()), form
        assert all(each.is_written for each in form.operands if each.name.startswith("dst_")), form


class FormsRun(FunctionObserver):
    def __init__(self):
        self.forms = set()

    def before(self, call):
        self.forms.add(call.form)


def interpret(case):
    """Checks a case on the python engine, and returns the forms that it ran."""
    observer = CoreObserver()
    observer.functions = FormsRun()
    with rs.config(engine="python"), observing(FormsRun, lambda core: observer):
        harness.check([case])
    return observer.functions.forms


@pytest.mark.parametrize("oracle", dict.fromkeys(ORACLES.values()), ids=lambda each: each.__name__)
def test_against_the_oracle(oracle):
    forms = {form for form in FORMS if oracle_of(form) is oracle}
    types = [dtype for dtype in ELEMENT_TYPES if any(dtype in form.types for form in forms)]
    harness.reseed()
    by_type = [list(oracle(dtype)) for dtype in types or (None,)]
    assert all(by_type), "a type has no case"
    cases = [case for cases in by_type for case in cases]
    # Compiling a case takes fifty times as long as interpreting it. So the jit engine gets a sample, and then a case
    # for each form that the sample lacks.
    sample, compiled = len(cases) if os.environ.get("COMPILE_EVERY_CASE") else max(4, len(cases) // 5), []
    for k in np.random.default_rng(0).permutation(len(cases)):
        ran = interpret(cases[k])
        if len(compiled) < sample or ran & forms:
            compiled.append(cases[k])
            forms -= ran
    assert not forms, f"no case runs {', '.join(map(str, forms))}"
    # Tracking would double the time to compile, and test_tracking.py has it on both engines.
    with rs.config(engine="jit", checks=False):
        harness.check(compiled)


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
def test_move_mask_repeats_the_bits_of_set_vector_mask(dtype, engine):
    words, result = np.array([0x0123456789ABCDEF, 0xF0E1D2C3B4A59687], np.uint64), np.zeros(32, np.uint8)

    @rs.simd_vf
    def save(target):
        reg.StoreAlign(target, reg.MoveMask(dtype))

    def body(out):
        local = ub(np.uint8, 32)
        rs.SetVectorMask(np.float16, int(words[1]), int(words[0]))
        save(local.GetPhyAddr())
        flag(rs.HardEvent.V_MTE3)
        rs.DataCopy(gm(out), local, 32)

    launch(body, result)
    bits = np.unpackbits(words.view(np.uint8), bitorder="little").repeat(np.dtype(dtype).itemsize)
    np.testing.assert_array_equal(np.unpackbits(result, bitorder="little"), bits[:256])
