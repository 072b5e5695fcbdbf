"""What holds for every record of the table."""

import inspect

import pytest

import regsim as rs
from regsim import isa, reg, simt
from regsim.formats import F32
from regsim.isa.describing import mnemonics_of
from regsim.profiling import costs

SPACES = rs, reg, simt
PUBLIC = {name: getattr(space, name) for space in SPACES for name in space.__all__}
FUNCTIONS = {getattr(space, name) for space in SPACES for name in space.__all__ if inspect.isfunction(PUBLIC[name])}
FORMS = [form for instruction in isa.TABLE.values() for form in instruction.forms]
#: Calls that are made of many instructions, or of none. A profile times them by the bytes that they touch.
WITHOUT_A_MNEMONIC = {"GetCmpMask", "SetCmpMask", "SetDeqScale", "SimpleSoftMax", "SoftMax", "SoftmaxFlashV2"}


def test_every_vector_instruction_has_a_cost():
    vector_forms = [form for form in FORMS if form.runs_on in (isa.REGISTERS, isa.VECTOR_CORE)]
    assert {form.name for form in vector_forms if not form.mnemonic} == WITHOUT_A_MNEMONIC
    for function, instruction in isa.TABLE.items():
        for mnemonic in mnemonics_of(function) if instruction.forms[0] in vector_forms else ():
            assert costs.register_cost(costs.REGISTER_FORMS.get(mnemonic, mnemonic), F32).latency > 0


def test_a_mnemonic_with_no_cost_is_noticed():
    with pytest.raises(KeyError):
        costs.register_cost("RV_VNEW", F32)


def test_every_function_of_the_table_is_exported():
    functions = {each for each in isa.TABLE if each.__qualname__ == each.__name__}
    assert {each.__name__ for each in functions - FUNCTIONS} == set()


def test_the_facts_of_each_form_name_its_own_operands():
    for form in FORMS:
        names = {each.name for each in form.operands}
        tested = inspect.signature(form.when).parameters if form.when else ()
        assert {*filter(None, [form.typed]), *tested} <= names, form
        assert form.arches, form
