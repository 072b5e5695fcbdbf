"""The SIMT functions. Python's take any number, so their C types come from their names and families."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from regsim import simt
from regsim.cpp.headers.names import in_namespace, to_python
from regsim.cpp.headers.prototypes import Prototype, instructions_of
from regsim.isa import Form
from regsim.isa.operands import Operand
from regsim.machine.pointer import Pointer

#: Those with a result in a reference, or an operand that gives the type; and what is syntax in C++.
BY_HAND = {
    "Brev", "Cast", "Clz", "Ffs", "Frexp", "GetUintDivMagicAndShift", "GetWarpSize", "MulHi", "Norm", "Popc", "RemQuo",
    "Rnorm", "Sincos", "Sincospi", "UintDiv", "__brev", "__clz", "__ffs", "__isGlobal", "__isLocal", "__isUbuf",
    "__mul_i32toi64", "__popc", "asc_dcci_entire", "asc_dcci_single", "frexpf", "local", "modff", "normf", "remquof",
    "rnormf", "shared", "sincosf", "sincospif", "volatile",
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


def _overloads(name: str, form: Form) -> list[_ThreadPrototype]:
    if found := _CONVERSION.fullmatch(name):
        return [_ThreadPrototype(name, form, _TYPES[found[1]], _TYPES[found[2]])]
    if name in simt.half_math.__all__:
        return [
            _ThreadPrototype(name, form, each) for each in ("half", "bfloat16_t", *["int32_t"] * (name == "__hadd"))
        ]
    takes_floats = name in simt.float_basics.__all__ or name in simt.math_functions.__all__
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
