"""Every form of the table is called from C++.

A generated prototype is called with operands that are all different, and must hand Python's binder those operands
for that form. The prototypes that are written by hand run for real, in `by_hand.asc` and `matmul.asc`.
"""

import dataclasses
from functools import partial

import numpy as np
import pytest

import regsim as rs
from regsim import cpp, isa, reg, simt
from regsim.cpp.headers import prototypes, threads
from regsim.cpp.lowering import names
from regsim.isa.binder import Binder
from regsim.isa.describing import forms_of
from tests.cpp.api import call_writer
from tests.cpp.api.call_writer import Writer, plain

SPACES = {"AscendC": rs, "Reg": reg, "Simt": simt}
#: Their results are operands of other calls, so they also run.
MAKERS = "CreateAddrReg", "CreateMask", "GetSysWorkSpacePtr"


@pytest.fixture(autouse=True)
def _fresh_names():
    """The lowering remembers what each name stands for."""
    names.named.cache_clear()
    yield
    names.named.cache_clear()


def generated(space):
    """Each public name, with those of its forms whose prototypes are generated."""
    module = SPACES[space]
    for name, forms in prototypes.instructions_of(module):
        by_hand = (
            name in threads.BY_HAND if module is simt else f"{'reg.' * (module is reg)}{name}" in prototypes.BY_HAND
        )
        is_borrowed = module is reg and getattr(reg, name) is vars(rs).get(name)
        if not by_hand and not is_borrowed:
            yield name, [form for form in forms if not prototypes.is_by_hand(form)]


def spy_on(space, monkeypatch, answer):
    """Puts a binder of the same forms in each function's place. It gives the list of the calls that they hear."""
    heard, module = [], SPACES[space]

    def listener(name, form, real, _):
        def hear(*values):
            heard.append((name, form, plain(values)))
            return answer(form, real, values)

        return hear

    for name, _ in list(generated(space)):
        real = getattr(module, name)
        anywhere = {"runs_on": isa.ANYWHERE, "types": (), "typed": "", "only_on": ()}
        forms = tuple(
            dataclasses.replace(form, runs=partial(listener, name, form, real), **anywhere) for form in forms_of(real)
        )
        monkeypatch.setattr(module, name, Binder(isa.Instruction(name, forms)).function)
    return heard


def some_result(form, real, values):
    if form.name in MAKERS:
        named = dict(isa.Call(form, values).named, **{"reg_trait": reg.RegTraitNumOne} if "Mask" in form.name else {})
        return real(**named)
    returned = str(form.function.__annotations__.get("return"))
    if "Pointer" in returned:
        return next(each for each in values if isinstance(each, rs.Pointer))
    return reg.MaskReg() if "MaskReg" in returned else 1


def writers(space):
    for name, forms in generated(space):
        for form in forms:
            scoped = f"::{name}" if name.startswith("asc_") else f"{space}::{name}"
            both = {(each.setup, each.call): each for k in (0, 1) for each in [Writer(scoped, form, k)]}
            yield from ((name, form, each) for each in both.values())


def run(tmp_path, body):
    source = tmp_path / "forms.asc"
    source.write_text(
        '#include "kernel_operator.h"\n#include "simt_api/asc_simt.h"\nusing namespace AscendC;\nusing namespace Reg;\n'
        f"__global__ __vector__ void forms(__gm__ float* gm)\n{{{call_writer.TENSORS}{body}}}\n"
    )
    out = np.zeros(4096, np.float32)
    with rs.config(engine="python", checks=False):
        cpp.load(source)["forms"][1](out)
    return out


def assert_heard(heard, calls):
    for (name, form, writer), found in zip(calls, heard, strict=True):
        assert found == (name, form, writer.operands), writer.call


@pytest.mark.parametrize("space", ["AscendC", "Reg"])
def test_generated_prototypes(space, tmp_path, monkeypatch):
    def in_scope(call):
        return space == "Reg" or any(reg.RegTensor in each.classes for each in call[1].operands)

    calls = sorted(writers(space), key=in_scope)
    heard = spy_on(space, monkeypatch, some_result)
    body, scope = (
        "".join(f"{{ {call[2].setup} {call[2].call}; }}\n" for call in calls if in_scope(call) == wanted)
        for wanted in (False, True)
    )
    run(tmp_path, f"{body}__VEC_SCOPE__ {{\n{call_writer.REGISTERS}{scope}}}\n")
    assert len(calls) > 200
    assert_heard(heard[-len(calls) :], calls)


def test_generated_simt_prototypes(tmp_path, monkeypatch):
    """Those that need no thread also run, and their results must come back unchanged."""
    results = []

    def answer(form, real, values):
        results.append(real(*values) if form.runs_on is isa.ANYWHERE else 1)
        return results[-1]

    calls, lines = [], []
    for name, forms in generated("Simt"):
        if threads.is_on_pairs(name):
            continue
        writer = Writer(f"Simt::{name}" if name[0].isupper() else f"::{name}", forms[0])
        call = writer.call
        if name in simt.half_math.__all__ or (name[0].isupper() and forms[0].runs_on is isa.ANYWHERE):
            cast = "(half)" if name in simt.half_math.__all__ else "(float)"
            call = call.replace("(", f"({cast}").replace(", ", f", {cast}") if name != "BytePerm" else call
        has_result = forms[0].function.__annotations__.get("return") not in (None, "None")
        lines.append(f"{{ {writer.setup} {f'gm[{len(calls)}] = ' * has_result}{call}; }}\n")
        calls.append((name, forms[0], writer))
    heard = spy_on("Simt", monkeypatch, answer)
    out = run(tmp_path, "".join(lines))
    assert len(calls) > 400
    assert_heard(heard, calls)
    for (name, form, _), found, result in zip(calls, out, results, strict=False):
        if form.runs_on is isa.ANYWHERE:
            np.testing.assert_equal(found, np.float32(result), name)


def test_generated_pair_prototypes(tmp_path):
    """Each gives the bits that Python's function gives."""
    lines, expected = [], []
    for name, (form,) in (each for each in generated("Simt") if threads.is_on_pairs(each[0])):
        sample = threads.sample_of(form.types_on(3510)[-1])
        dtype, c_type = getattr(sample, "element", sample.dtype), threads.c_type_of(sample)
        bits = np.array([[1.5, 2.25], [3, 2.25], [-4, 7]]).astype(dtype if dtype.itemsize > 1 else "u1").view(dtype)
        given = bits[: len(form.operands), : 2 if isinstance(sample, tuple) else 1]
        result = getattr(simt, name)(*(type(sample)(*each) for each in given))
        operands = (
            f"__builtin_bit_cast({c_type}, (uint{8 * a.nbytes}_t){int.from_bytes(a.tobytes(), 'little')}ul)"
            for a in given
        )
        lines.append(f"*({threads.c_type_of(result)}*)(gm + {2 * len(lines)}) = ::{name}({', '.join(operands)});\n")
        expected.append((name, np.array(result).tobytes().ljust(8, b"\0")))
    out = run(tmp_path, "".join(lines)).view("u8")
    assert len(expected) > 100
    assert [(name, found.tobytes()) for (name, _), found in zip(expected, out, strict=False)] == expected
