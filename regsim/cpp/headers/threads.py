"""The SIMT functions. Python's take any number, so their C types come from their names and families."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from regsim import simt
from regsim.cpp.headers.names import in_namespace, to_python
from regsim.cpp.headers.prototypes import Prototype, instructions_of
from regsim.formats import DType
from regsim.isa import Form
from regsim.isa.operands import Operand
from regsim.machine.pointer import Pointer
from regsim.machine.simt.vectors import VECTOR_OF, ShortVector

#: Those with a result in a reference, or an operand that gives the type; and what is syntax in C++.
BY_HAND = {
    "Brev", "Cast", "Clz", "Ffs", "Frexp", "GetUintDivMagicAndShift", "GetWarpSize", "MulHi", "Norm", "Popc", "RemQuo",
    "Rnorm", "Sincos", "Sincospi", "UintDiv", "__brev", "__clz", "__ffs", "__isGlobal", "__isLocal", "__isUbuf",
    "__mul_i32toi64", "__popc", "asc_dcci_entire", "asc_dcci_single", "frexpf", "local", "modff", "normf", "remquof",
    "rnormf", "shared", "sincosf", "sincospif", "volatile", "clock", "__asc_cvt_float2_to_fp8x2",
}  # fmt: skip
_TYPES = {
    "float": "float", "half": "half", "bfloat16": "bfloat16_t", "int": "int32_t", "uint": "uint32_t",
    "ll": "long long", "ull": "unsigned long long", "ushort": "uint16_t",
}  # fmt: skip
_CONVERSION = re.compile(r"__({0})(?:2|_as_)({0})(?:_\w+)?".format("|".join(_TYPES)))
#: The type of a function's integer operands and result, where that is not int32_t.
_INTEGERS = {
    "uint32_t": r"__u(mulhi|mul24|sad|hadd|rhadd)|um(ax|in)|__byte_perm|BytePerm|Get(Thread|Block)\w+|asc_ballot"
    r"|asc_activemask|WarpBallotSync|WarpActiveMask",
    "long": r"l(abs|rintf|roundf)|scalblnf",
    "long long": r"ll(abs|max|min|rintf|roundf)|__mul64hi",
    "unsigned long long": r"ull(max|min)|__umul64hi",
}
#: Names that the C library has too.
_IN_LIBC = re.compile(r"[a-z]\w*f|l?labs|is(finite|nan)|signbit")


class _ThreadPrototype(Prototype):
    """`number` is the C type of its operands that may be any number; without one, the first of them gives it."""

    def __init__(self, name: str, form: Form, number: str = "", result: str = "") -> None:
        self._number, self._result = number, result
        self._integer = next((each for each, names in _INTEGERS.items() if re.fullmatch(names, name)), "int32_t")
        super().__init__(f"simt.{name}", form)

    def argument(self, operand: Operand, name: str, kinds: list[Any]) -> tuple[str, str]:
        c_type = self._integer if kinds == [int] else "int32_t" if operand.name == "predicate" else self._number
        if isinstance(kinds[0], type) and issubclass(kinds[0], ShortVector):
            return c_type, f"__regsim::of({name})"
        if c_type and kinds != [Pointer]:
            return c_type, to_python(c_type, name)
        if not self.element and kinds != [Pointer]:
            self.element = self.deduce(operand)
            return self.element, f"__regsim::of({name})"
        return super().argument(operand, name, kinds)

    def result_type(self) -> str:
        if self._result:
            return self._result
        if self.result in (Any, np.float32):
            return self._number or self.element
        return "uint32_t" if self.form.name == "__sad" else self._integer if self.result is int else "bool"


def is_on_pairs(name: str) -> bool:
    return name in simt.pair_math.__all__ or name in simt.pair_conversions.__all__


def sample_of(dtype: DType) -> Any:
    """A scalar or a short vector of zeros."""
    kind = VECTOR_OF.get(dtype)
    return np.zeros(1, dtype)[0] if kind is None else kind(*np.zeros(kind.length, kind.element))


def c_type_of(value: Any) -> str:
    """The only integers that the functions on pairs return are masks."""
    names = {"float32": "float", "float16": "half", "bfloat16": "bfloat16_t", "int": "uint32_t"}
    return names.get(type(value).__name__, type(value).__name__)


def _pair_overloads(name: str, form: Form) -> Iterator[_ThreadPrototype]:
    """A call shows the type of the result."""
    for operand in map(sample_of, form.types_on(3510)):
        result = getattr(simt, name)(*[operand] * len(form.operands))
        yield _ThreadPrototype(name, form, c_type_of(operand), c_type_of(result))


def _overloads(name: str, form: Form) -> list[_ThreadPrototype]:
    if is_on_pairs(name):
        return list(_pair_overloads(name, form))
    if found := _CONVERSION.fullmatch(name):
        return [_ThreadPrototype(name, form, _TYPES[found[1]], _TYPES[found[2]])]
    if name in simt.half_math.__all__:
        return [
            _ThreadPrototype(name, form, each) for each in ("half", "bfloat16_t", *["int32_t"] * (name == "__hadd"))
        ]
    takes_floats = any(name in each.__all__ for each in (simt.float_basics, simt.math_functions, simt.bessel))
    return [_ThreadPrototype(name, form, "float" * takes_floats)]


def _calls(are_in_namespace: bool) -> Iterator[str]:
    for name, forms in instructions_of(simt):
        if name not in BY_HAND and name[0].isupper() == are_in_namespace:
            for form in forms:
                yield from (each.text(bool(_IN_LIBC.fullmatch(name))) for each in _overloads(name, form))


def namespace_calls() -> Iterator[str]:
    return in_namespace("AscendC::Simt", _calls(True))


def global_calls() -> Iterator[str]:
    return _calls(False)
