"""What a kernel needs, judged by its calls: the kinds of core, unless it names them, and the reserved part of UB."""

import linecache
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from regsim.cpp.clang.cache import Preprocessed
from regsim.cpp.ir.values import Value
from regsim.cpp.lowering.folding import MARKER
from regsim.cpp.lowering.translation import Translation
from regsim.errors import CompileError
from regsim.isa import RunsOn
from regsim.isa.describing import forms_of
from regsim.simt.builtins import BuiltInVariable
from regsim.sites import Line

_KINDS = {(0, 1): "vector", (1, 0): "cube", (1, 2): "mix"}
_NEEDS = {RunsOn.VECTOR_CORE: "vector", RunsOn.CUBE_CORE: "cube", RunsOn.THREAD: "threads"}
#: What a source can test to have other code on a cube core.
_ASKS_FOR_THE_CORE = re.compile(r"ASCEND_IS_|g_coreType|__DAV_|SPLIT_CORE_")
#: The manual's list for arch 2201, and then the calls whose steps regsim keeps there.
_USE_RESERVED_UB = {
    "AddDeqRelu", "Select", "SelectWithBytesMask", "Digamma", "Lgamma", "Power", "Sign", "LayerNorm", "DropOut",
    "SoftMax", "SimpleSoftMax", "SoftmaxFlashV2",
}  # fmt: skip


class _Statement(NamedTuple):
    """A call of `__regsim_cores`."""

    line: Line
    cubes: int
    vectors: int
    rank: int


def _statements(translation: Translation) -> list[_Statement]:
    calls = (each for each in translation.body_instructions if each.calls(f"{MARKER}cores"))
    return [_Statement(call.line, *(each.detail or 0 for each in call.operands)) for call in calls]


def _needs_of(value: Value, translation: Translation) -> Iterator[str]:
    if value.op == "scope" or (value.op == "call" and translation.source.is_marked(value.detail, "simd_vf", "simt_vf")):
        yield "vector"
    for used in (each.detail for each in value.operands if each.op == "known"):
        places = {form.runs_on for form in forms_of(used)}
        if isinstance(used, BuiltInVariable):
            yield "threads"
        elif len(places) == 1 and (place := places.pop()) in _NEEDS:
            yield _NEEDS[place]


def _needs(translation: Translation) -> set[str]:
    found = {need for value in translation.body_instructions for need in _needs_of(value, translation)}
    for guess in _statements(translation):
        found |= {kind for kind, count in (("cube", guess.cubes), ("vector", guess.vectors)) if count}
    return found


def _lines_of_calls(translation: Translation) -> set[Line]:
    """A query, such as GetBlockIdx, is no work."""
    calls = (each for each in translation.body_instructions if each.calls(f"{MARKER}call", f"{MARKER}method"))
    return {each.line for each in calls if not getattr(each.operands[0].detail, "is_query", False)}


def _named(line: Line, cubes: int, vectors: int) -> str:
    if (cubes, vectors) not in _KINDS:
        message = f"regsim has no mixed blocks of {cubes} cube and {vectors} vector cores, only of 1 and 2"
        raise CompileError(message, line=line)
    return _KINDS[cubes, vectors]


def _differs_by_core(texts: list[Preprocessed]) -> bool:
    return any(_ASKS_FOR_THE_CORE.search("".join(linecache.getlines(name))) for text in texts for name in text.files)


def kind_of(translated: Callable[[str], Translation], texts: list[Preprocessed]) -> str:
    """That of `rs.kernel`, or "threads" for a SIMT kernel. `translated` compiles the kernel for a kind of core."""
    vector = translated("vector")
    source, needs = vector.source, _needs(vector)
    if "threads" in needs:
        return "threads"
    if named := source.annotations[vector.entry].get("cores"):
        return _named(source.line(vector.entry), *named)
    if statements := [each for each in _statements(vector) if each.rank]:
        return _named(*max(statements, key=lambda each: each.rank)[:3])
    cube = translated("cube") if _differs_by_core(texts) else vector
    if "cube" not in _needs(cube):
        return "vector"
    return "mix" if "vector" in needs or _lines_of_calls(vector) - _lines_of_calls(cube) else "cube"


def uses_reserved_ub(translation: Translation) -> bool:
    used = (each.detail for value in translation.body_instructions for each in value.operands if each.op == "known")
    return any(form.name in _USE_RESERVED_UB for each in used for form in forms_of(each))
