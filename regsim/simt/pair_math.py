"""Math on `half2` and `bfloat16x2_t`. Most of it is a function of `half_math` on each component."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from regsim.formats import BF16, F16
from regsim.lanes.numbers import Number
from regsim.machine.unit import UNIT
from regsim.ops import arithmetic
from regsim.simt import half_math as h
from regsim.simt.prototypes import Prototype, declare, of_2_pairs, of_3_pairs, of_pair
from regsim.simt.vectors import PAIR_TYPES, Pair

__all__ = [
    "h2ceil", "h2cos", "h2exp", "h2exp10", "h2exp2", "h2floor", "h2log", "h2log10", "h2log2", "h2rcp", "h2rint",
    "h2rsqrt", "h2sin", "h2sqrt", "h2tanh", "h2trunc", "__haddx2", "__hsubx2", "__hmulx2", "__hdivx2", "__hnegx2",
    "__habsx2", "__hfmax2", "__hfmax2_relu", "__hmaxx2", "__hminx2", "__hmaxx2_nan", "__hminx2_nan", "__hcmadd",
    "__isnanx2", "__heqx2", "__heqx2_mask", "__hbeqx2", "__hnex2", "__hnex2_mask", "__hbnex2", "__hltx2",
    "__hltx2_mask", "__hbltx2", "__hlex2", "__hlex2_mask", "__hblex2", "__hgtx2", "__hgtx2_mask", "__hbgtx2",
    "__hgex2", "__hgex2_mask", "__hbgex2", "__hequx2", "__hequx2_mask", "__hbequx2", "__hneux2", "__hneux2_mask",
    "__hbneux2", "__hltux2", "__hltux2_mask", "__hbltux2", "__hleux2", "__hleux2_mask", "__hbleux2", "__hgtux2",
    "__hgtux2_mask", "__hbgtux2", "__hgeux2", "__hgeux2_mask", "__hbgeux2",
]  # fmt: skip


def _on_pairs(prototype: Prototype, name: str, doc: str, body: Callable[..., Any]) -> Prototype:
    def run(x: Pair, *others: Pair) -> Any:
        return body(x, *(x.require(each, name) for each in others))

    return declare(prototype, name, doc, run, PAIR_TYPES)


def _each(prototype: Prototype, name: str, function: Callable[..., Number], doc: str = "") -> Prototype:
    doc = doc or f"`{function.__name__}` of each component."
    return _on_pairs(prototype, name, doc, lambda x, *others: x.mapping(function, x, *others))


def _elementary(function: Callable[..., Number]) -> Callable[[Pair], Any]:
    return _each(of_pair, f"h2{function.__name__[1:]}", function)


def _flags(name: str, doc: str, prototype: Prototype, test: Callable[..., Any]) -> Prototype:
    def body(x: Pair, *others: Pair) -> Pair:
        return x.mapping(lambda *parts: x.converted(test(*parts)), x, *others)

    return _on_pairs(prototype, name, doc, body)


def _relations(word: str, sign: str) -> list[Callable[[Pair, Pair], Any]]:
    """A comparison as a pair, as a mask, and as one flag. A word that ends in u is true for NaN."""
    test = partial(h.holds, getattr(operator, word[:2]), (F16, BF16) if word.endswith("u") else ())
    what = f"`x {sign} y` holds, {'or either is' if word.endswith('u') else 'and neither is'} NaN"

    def joining(join: Callable[[Any, Any], Any]) -> Callable[[Pair, Pair], Any]:
        return lambda x, y: UNIT.get().compute(lambda a, b, c, d: join(test(a, c), test(b, d)), *x, *y)

    mask = joining(lambda low, high: low * 0xFFFF + high * 0xFFFF0000)
    return [
        _flags(f"__h{word}x2", f"1 in each component where {what}; otherwise 0.", of_2_pairs, test),
        _on_pairs(of_2_pairs, f"__h{word}x2_mask", f"0xFFFF in each half of a uint32 where {what}.", mask),
        _on_pairs(of_2_pairs, f"__hb{word}x2", f"Whether, in both components, {what}.", joining(operator.and_)),
    ]


def _complex_multiply_add(x: Pair, y: Pair, z: Pair) -> Pair:
    def part(a: Number, b: Number, c: Number, d: Number, total: Number) -> Number:
        return h.__hfma(c, d, h.__hfma(a, b, total))

    turned = UNIT.get().compute(operator.neg, x.y)
    return x.mapping(part, (x.x, x.x), y, (turned, x.y), (y.y, y.x), z)


h2ceil, h2floor, h2rint, h2trunc = map(_elementary, (h.hceil, h.hfloor, h.hrint, h.htrunc))
h2exp, h2exp2, h2exp10, h2tanh = map(_elementary, (h.hexp, h.hexp2, h.hexp10, h.htanh))
h2log, h2log2, h2log10, h2rcp = map(_elementary, (h.hlog, h.hlog2, h.hlog10, h.hrcp))
h2sin, h2cos, h2sqrt, h2rsqrt = map(_elementary, (h.hsin, h.hcos, h.hsqrt, h.hrsqrt))

__haddx2, __hsubx2 = _each(of_2_pairs, "__haddx2", h.__hadd), _each(of_2_pairs, "__hsubx2", h.__hsub)
__hmulx2, __hdivx2 = _each(of_2_pairs, "__hmulx2", h.__hmul), _each(of_2_pairs, "__hdivx2", h.__hdiv)
__hnegx2, __habsx2 = _each(of_pair, "__hnegx2", h.__hneg), _each(of_pair, "__habsx2", h.__habs)
__hfmax2, __hfmax2_relu = _each(of_3_pairs, "__hfmax2", h.__hfma), _each(of_3_pairs, "__hfmax2_relu", h.__hfma_relu)
__hmaxx2_nan = _each(of_2_pairs, "__hmaxx2_nan", h.__hmax_nan)
__hminx2_nan = _each(of_2_pairs, "__hminx2_nan", h.__hmin_nan)
_UNLIKE_SCALARS = "The {} in each component. Unlike the scalar function, it does not skip a NaN."
__hmaxx2 = _each(of_2_pairs, "__hmaxx2", partial(h.lanewise, arithmetic.maximum), _UNLIKE_SCALARS.format("greater"))
__hminx2 = _each(of_2_pairs, "__hminx2", partial(h.lanewise, arithmetic.minimum), _UNLIKE_SCALARS.format("lesser"))
__hcmadd = _on_pairs(of_3_pairs, "__hcmadd", "`x * y + z` of complex numbers, by `__hfma`.", _complex_multiply_add)
__isnanx2 = _flags("__isnanx2", "1 in each component that is NaN; otherwise 0.", of_pair, h.__hisnan)

__heqx2, __heqx2_mask, __hbeqx2 = _relations("eq", "==")
__hnex2, __hnex2_mask, __hbnex2 = _relations("ne", "!=")
__hltx2, __hltx2_mask, __hbltx2 = _relations("lt", "<")
__hlex2, __hlex2_mask, __hblex2 = _relations("le", "<=")
__hgtx2, __hgtx2_mask, __hbgtx2 = _relations("gt", ">")
__hgex2, __hgex2_mask, __hbgex2 = _relations("ge", ">=")
__hequx2, __hequx2_mask, __hbequx2 = _relations("equ", "==")
__hneux2, __hneux2_mask, __hbneux2 = _relations("neu", "!=")
__hltux2, __hltux2_mask, __hbltux2 = _relations("ltu", "<")
__hleux2, __hleux2_mask, __hbleux2 = _relations("leu", "<=")
__hgtux2, __hgtux2_mask, __hbgtux2 = _relations("gtu", ">")
__hgeux2, __hgeux2_mask, __hbgeux2 = _relations("geu", ">=")
