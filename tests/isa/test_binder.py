"""The binder, on instructions that are declared here."""

import dataclasses
import inspect
from typing import Annotated, Any, overload

import numpy as np
import pytest

import regsim as rs
from regsim import isa
from regsim.formats import F16, F32, S32


@dataclasses.dataclass
class Strides:
    first: int
    second: int = 8


@pytest.fixture(scope="module")
def Sample():
    @overload
    def Sample(dst: isa.Out[np.ndarray], count: rs.uint8_t, *, is_exact: bool = False) -> Any:
        return "count", count, is_exact

    @overload
    @isa.form(only_on=(3510,), aliases={"intri_params": "strides"}, when=lambda strides: strides != ())
    def Sample(dst: isa.InOut[np.ndarray], strides: isa.Braced[Strides]) -> Any:
        return "strides", isa.struct(strides, Strides, "strides")

    @overload
    @isa.form(runs=lambda form: lambda *values: (form.name, *values[1:]))
    def Sample(dst: isa.Out[np.ndarray], text: str, *more: Annotated[int, isa.Within(1, 3)], step: int = 2) -> Any: ...

    @isa.instruction(isa.ANYWHERE, types={3510: (F16, F32), 2201: (F32,)}, typed="dst")
    def Sample(*operands: Any, **options: Any) -> Any:
        """A sample."""

    yield Sample
    del isa.TABLE[Sample]


X = np.zeros(4, F32)


def test_the_form_follows_from_the_arguments(Sample):
    for _ in range(2):  # the first call of a shape takes another path than the next
        assert Sample(X, 7) == ("count", 7, False)
        assert Sample(count=np.int64(7), dst=X, is_exact=1) == ("count", 7, True)
        assert Sample(X, (4,)) == Sample(X, intri_params=Strides(4)) == ("strides", Strides(4, 8))
        assert Sample(X, "a") == ("Sample", "a", 2)
        assert Sample(X, "a", 1, np.int8(3), step=5) == ("Sample", "a", 1, 3, 5)
    assert type(Sample(X, np.uint8(7))[1]) is int


@pytest.mark.parametrize(
    "arguments, keywords, message",
    [
        ((X, 7), {"bogus": 1}, "Sample has no parameter bogus"),
        ((X, 7), {"count": 1}, "Sample is given count twice"),
        ((X,), {"strides": (1,), "intri_params": (1,)}, "given strides twice, once as intri_params"),
        ((X,), {}, "Sample needs count"),
        ((X, 2.5), {}, "Sample takes an integer as count, not 2.5"),
        ((X, 256), {}, "count of Sample is 256, outside its range 0 to 255"),
        ((X, 1), {"is_exact": 2}, "is_exact of Sample is 2"),
        ((X, "a", 4), {}, "more of Sample is 4, outside its range 1 to 3"),
        ((X, ()), {}, r"Sample has no form for \(a ndarray, a tuple\)"),
        ((X, (1, 2, 3)), {}, "a tuple of its 2 fields, not 3 items"),
        ((X.view(S32), 1), {}, "Sample on arch 3510 does not take int32; it takes float16, float32"),
        ((X, 1), {"a'): import os #": 1}, "has no parameter a'"),
    ],
)
def test_a_wrong_call_is_reported_at_its_line(Sample, arguments, keywords, message):
    with pytest.raises(rs.KernelError, match=message) as caught:
        Sample(*arguments, **keywords)
    assert (caught.value.code, caught.value.filename) == ("bad-operand", __file__)


def test_a_form_that_one_chip_lacks(Sample):
    with rs.config(arch=2201):
        assert Sample(X, 1) == ("count", 1, False)
        with pytest.raises(rs.KernelError, match=r"arch 2201 has no Sample\(dst, strides\)"):
            Sample(X, (1,))


def test_the_record_says_what_is_read_and_written(Sample):
    counted, strided, _ = isa.instruction_of(Sample).forms
    assert isa.Call(counted, ("dst", 1, True)).sources == [1, True]
    assert isa.Call(strided, ("dst", 1)).sources == ["dst", 1]
    assert isa.Call(strided, ("dst", 1)).results == ["dst"]
    assert (Sample.__name__, Sample.__doc__) == ("Sample", "A sample.")
    assert list(inspect.signature(Sample).parameters) == ["dst", "count", "is_exact"]
