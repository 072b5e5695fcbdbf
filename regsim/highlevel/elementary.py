"""Trigonometric, hyperbolic, exponential and special functions."""

import math
from collections.abc import Mapping
from typing import Any

from regsim.arch import round_up
from regsim.formats import F32, FLOATS, uint8_t, uint32_t
from regsim.highlevel.algorithms import AtanConfig, ErfConfig, RintConfig, SinAlgo, SinConfig, TanhAlgo, TanhConfig
from regsim.highlevel.declaring import CountOrAll, Scratch, overloaded
from regsim.highlevel.lanewise import binary, counted, in_float32, in_float64, lanewise, unary
from regsim.lanes.vector import Vec, select
from regsim.membase import elementary as basic
from regsim.membase.arithmetic import REALS
from regsim.membase.operands import Dst, Src
from regsim.ops import elementary, transcendental
from regsim.ops.modes import RoundMode
from regsim.ops.rounding import to_whole
from regsim.simt import doubles as d
from regsim.state.ctrl import Ctrl

__all__ = [
    "Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "Cos", "Cosh", "Digamma", "Erf", "Erfc", "Exp", "Hypot",
    "Lgamma", "Log", "Log2", "Log10", "Sin", "SinCos", "Sinh", "Tan", "Tanh",
]  # fmt: skip


# fmt: off
def _without_scratch(dst_tensor: Dst, src_tensor: Src, cal_count: CountOrAll,
                     *, is_reuse_source: bool = False) -> None: ...
def _two_results(dst0: Dst, dst1: Dst, src: Src, shared_tmp_buffer: Scratch, count: uint32_t) -> None: ...
def _by_series(dst_local: Dst, src_local: Src, shared_tmp_buffer: Scratch, cal_count: uint32_t,
               *, taylor_expand_level: uint8_t, is_reuse_source: bool = False) -> None: ...
# fmt: on


def _sine(x: Vec, *, algo: SinAlgo) -> Vec:
    return transcendental.sincos(x, algo is SinAlgo.RADIAN_REDUCTION)[0]


def _cosine(x: Vec, *, algo: SinAlgo) -> Vec:
    return transcendental.sincos(x, algo is SinAlgo.RADIAN_REDUCTION)[1]


def _tangent(x: Vec) -> Vec:
    sine, cosine = transcendental.sincos(x)
    return sine / cosine


def _to_reduce(count: int, options: Mapping[str, Any]) -> int:
    """The full reduction keeps an angle and a quadrant for each element."""
    return 0 if options.get("algo") is SinAlgo.POLYNOMIAL_APPROXIMATION else round_up(2 * F32.itemsize * count)


@lanewise(unary, "vmla", REALS, in_float32(_sine), SinConfig, scratch_3510=_to_reduce)
def Sin() -> None:
    """The sine of each of `cal_count` elements, or of all the source's."""


@lanewise(unary, "vmla", REALS, in_float32(_cosine), SinConfig, scratch_3510=_to_reduce)
def Cos() -> None:
    """The cosine."""


@lanewise(_two_results, "vmla", {3510: REALS}, in_float32(lambda x: transcendental.sincos(x, True)), RintConfig,
          "config T", scratch_3510=_to_reduce)  # fmt: skip
def SinCos() -> None:
    """The sine in `dst0` and the cosine in `dst1`."""


@lanewise(unary, "vdiv", REALS, in_float32(_tangent))
def Tan() -> None:
    """The tangent."""


def _other_leg(x: Vec) -> Vec:
    return d.sqrt((1.0 - x) * (1.0 + x))


@lanewise(unary, "vsqrt", REALS, in_float64(lambda x: d.atan2(x, _other_leg(x))))
def Asin() -> None:
    """The inverse sine."""


@lanewise(unary, "vsqrt", REALS, in_float64(lambda x: d.atan2(_other_leg(x), x)))
def Acos() -> None:
    """The inverse cosine."""


@lanewise(unary, "vdiv", REALS, in_float32(transcendental.atan), AtanConfig)
def Atan() -> None:
    """The inverse tangent."""


def _sinh(x: Vec) -> Vec:
    grown = d.expm1(abs(x))
    return d.with_sign_of(0.5 * (grown + grown / (grown + 1.0)), x)


def _cosh(x: Vec) -> Vec:
    power = d.exp(abs(x))
    return 0.5 * (power + 1.0 / power)


def _tanh(x: Vec, *, algo: TanhAlgo) -> Vec:
    if algo is TanhAlgo.INTRINSIC:
        return transcendental.tanh_by_formula(x)
    return in_float64(lambda x: d.with_sign_of((grown := d.expm1(2.0 * abs(x))) / (grown + 2.0), x))(x)


def _asinh(x: Vec) -> Vec:
    size = d.log1p(abs(x) + x * x / (1.0 + (1.0 + x * x).sqrt()))
    return select(abs(x) == d.INF, x, d.with_sign_of(size, x))


@lanewise(unary, "vexp", REALS, in_float64(_sinh))
def Sinh() -> None:
    """The hyperbolic sine."""


@lanewise(unary, "vexp", REALS, in_float64(_cosh))
def Cosh() -> None:
    """The hyperbolic cosine."""


@lanewise(unary, "vexp", REALS, in_float32(_tanh), TanhConfig)
def Tanh() -> None:
    """The hyperbolic tangent."""


@lanewise(unary, "vln", REALS, in_float64(_asinh))
def Asinh() -> None:
    """The inverse hyperbolic sine."""


@lanewise(unary, "vln", REALS, in_float64(lambda x: d.log1p(x - 1.0 + d.sqrt(x - 1.0) * d.sqrt(x + 1.0))))
def Acosh() -> None:
    """The inverse hyperbolic cosine."""


@lanewise(unary, "vln", REALS, in_float64(lambda x: d.with_sign_of(0.5 * d.log1p(2.0 * abs(x) / (1.0 - abs(x))), x)
                                          * select(abs(x) > 1.0, d.constant(d.NAN), 1.0)))  # fmt: skip
def Atanh() -> None:
    """The inverse hyperbolic tangent."""


def _logarithm(function: Any) -> Any:
    return lambda x, *, ctrl, arch: function(x, ctrl, arch == 3510)


@lanewise(_without_scratch, "vln", REALS, _logarithm(elementary.ln), barriers=False)
def Log() -> None:
    """The natural logarithm."""


@lanewise(unary, "vln", REALS, _logarithm(elementary.log2))
def Log2() -> None:
    """The logarithm to base 2."""


@lanewise(_without_scratch, "vln", REALS, _logarithm(elementary.log10))
def Log10() -> None:
    """The logarithm to base 10."""


def _exp(x: Vec, *, taylor_expand_level: int, ctrl: Ctrl, arch: int) -> Vec:
    if not taylor_expand_level:
        return elementary.exp(x, ctrl, arch == 3510)
    # Later terms are below the last place of a float32.
    terms = (1 / math.factorial(k) for k in range(min(taylor_expand_level, 16) + 1))
    whole = to_whole(x, RoundMode.CAST_FLOOR)
    fraction = select(abs(x) == math.inf, 0.0, x - whole)
    return elementary.exp(whole, ctrl, arch == 3510) * transcendental.polynomial(fraction, terms)


@lanewise(_by_series, "vexp", REALS, in_float32(_exp), templates="T taylor_expand_level is_reuse_source")
def _exp_by_series() -> None: ...


@overloaded(basic.Exp, _exp_by_series)
def Exp() -> None:
    """`dst = e ** src`. The `config` of the basic forms is an `ExpConfig`.

    With `taylor_expand_level`, the power of the fraction comes from so many terms of its series.
    """


def _hypot(x: Vec, y: Vec) -> Vec:
    return select((abs(x) == d.INF) | (abs(y) == d.INF), d.INF, (x * x + y * y).sqrt())


@lanewise(binary, "vsqrt", {3510: FLOATS}, in_float64(_hypot))
def Hypot() -> None:
    """`sqrt(src0 ** 2 + src1 ** 2)`, with no overflow on the way. An infinity wins over NaN."""


@lanewise(unary, "vdiv", REALS, in_float32(transcendental.erf), ErfConfig)
def Erf() -> None:
    """The error function."""


@lanewise(unary, "vexp", REALS, in_float64(d.erfc))
def Erfc() -> None:
    """`1 - erf(src)`."""


def _digamma(x: Vec) -> Vec:
    """The asymptotic series, after reflecting a negative operand and moving it up by eight."""
    z, steps = select(x < 0.0, 1.0 - x, x), d.constant(0.0)
    for _ in range(8):
        z, steps = z + 1.0, steps + 1.0 / z
    w = 1.0 / (z * z)
    positive = d.log(z) - 0.5 / z - w * (1 / 12 - w * (1 / 120 - w * (1 / 252 - w * (1 / 240 - w / 132.0)))) - steps
    sine, cosine = d.sincospi(x)
    return select(x < 0.0, select(sine == 0.0, d.NAN, positive - d.PI * cosine / sine), positive)


@lanewise(counted, "vln", REALS, in_float64(d.lgamma))
def Lgamma() -> None:
    """`ln(abs(gamma(src)))`."""


@lanewise(counted, "vln", REALS, in_float64(_digamma))
def Digamma() -> None:
    """The derivative of `Lgamma`."""
