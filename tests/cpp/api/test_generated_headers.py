"""The headers that are written from the table."""

from typing import Any

import pytest

import regsim as rs
from regsim import isa
from regsim.cpp import headers
from regsim.cpp.headers.prototypes import Prototype


def test_they_are_current():
    texts = {path.relative_to(headers.INCLUDE).as_posix(): path.read_text() for path in headers.INCLUDE.rglob("*.h")}
    written = {name: text for name, text in texts.items() if text.startswith("// Written by")}
    expected = headers.generate()
    stale = [name for name in written | expected if written.get(name) != expected.get(name)]
    assert not stale, "run python -m regsim.cpp.headers, and delete what it no longer writes"


def test_a_new_instruction_needs_nothing_in_cpp():
    def Halve(dst: isa.Out[rs.LocalTensor], src: rs.LocalTensor, cal_count: rs.uint32_t, *, is_exact: bool = True): ...

    text = Prototype("Halve", isa.Form("Halve", Halve, isa.VECTOR_CORE, templates="T is_exact")).text()
    assert text.splitlines()[:2] == [
        "template <typename T = void, bool isExact = true, typename DstT, typename SrcT>",
        "void Halve(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, uint32_t calCount)",
    ]


def test_an_operand_with_no_spelling_is_named():
    def Odd(table: dict[str, Any]) -> None: ...

    with pytest.raises(NotImplementedError, match="table of Odd"):
        Prototype("Odd", isa.Form("Odd", Odd, isa.KERNEL))
