"""Every form of every register instruction against its oracle, on both engines."""

import inspect
import os

import numpy as np
import pytest

import regsim as rs
from regsim import isa, reg
from regsim.formats import ELEMENT_TYPES
from tests.isa.judging import oracle_for, recording
from tests.reg import cast_oracles, harness, lane_oracles, memory_oracles  # noqa: F401
from tests.reg.harness import ORACLES
from tests.support import flag, gm, launch, ub

FUNCTIONS = {each for name in reg.__all__ if name != "GetSpr" and inspect.isfunction(each := getattr(reg, name))}
FORMS = {form for function in FUNCTIONS for form in isa.instruction_of(function).forms}


def oracle_of(form):
    return ORACLES.get(form.mnemonic) or ORACLES.get(form.name)


def test_every_form_is_declared_in_full():
    assert all(function.__doc__ for function in FUNCTIONS)
    for form in FORMS:
        assert form.mnemonic.startswith("RV_") and form.arches == (3510,), form
        assert {each.name for each in form.operands if each.is_keyword_only} <= set(form.templates.split()), form
        assert all(each.is_written for each in form.operands if each.name.startswith("dst_")), form


def interpret(case):
    """Checks a case on the python engine, and returns the forms that it ran."""
    with rs.config(engine="python"), recording() as run:
        harness.check([case])
    return run.forms


def row_of(oracle):
    forms = [form for form in FORMS if oracle_of(form) is oracle]
    return pytest.param(oracle, forms, marks=oracle_for(*forms), id=oracle.__name__)


@pytest.mark.parametrize("oracle, forms", [row_of(oracle) for oracle in dict.fromkeys(ORACLES.values())])
@pytest.mark.drafts
def test_against_the_oracle(oracle, forms):
    forms = set(forms)
    types = [dtype for dtype in ELEMENT_TYPES if any(dtype in form.types for form in forms)]
    harness.reseed()
    by_type = [list(oracle(dtype)) for dtype in types or (None,)]
    assert all(by_type), "a type has no case"
    cases = [case for cases in by_type for case in cases]
    # Compiling a case takes fifty times as long as interpreting it. So the jit engine gets a sample, and then a case
    # for each form that the sample lacks.
    sample, compiled = len(cases) if os.environ.get("COMPILE_EVERY_CASE") else max(3, len(cases) // 10), []
    for k in np.random.default_rng(0).permutation(len(cases)):
        ran = interpret(cases[k])
        if len(compiled) < sample or ran & forms:
            compiled.append(cases[k])
            forms -= ran
    # Tracking would double the time to compile, and test_tracking.py has it on both engines.
    with rs.config(engine="jit", checks=False):
        harness.check(compiled)


@oracle_for(reg.MoveMask)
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


def test_zero_fills_a_type_that_no_number_converts_to(engine):
    @rs.simd_vf
    def fill(out, number):
        a = reg.RegTensor(rs.hifloat8)
        reg.Duplicate(a, number)
        reg.StoreAlign(out, a, reg.CreateMask(rs.hifloat8))

    out = np.ones(256, np.uint8)
    fill(out.view(rs.hifloat8), 0)
    assert not out.any()
    with pytest.raises(rs.KernelError, match="bit_cast"):
        fill(out.view(rs.hifloat8), 1)
