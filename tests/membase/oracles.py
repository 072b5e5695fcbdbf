"""What each element-wise MemBase or high-level call should give. A new one needs only a row of `ORACLES`."""

import inspect
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

import regsim as rs
from regsim.formats import BF16, F16, F32, S16, S32
from tests import oracle as o


class Oracle(NamedTuple):
    #: Takes the sources in order, a scalar as an array of one element. Its keyword-only parameters may ask for `arch`,
    #: for the old `dst`, for the type `target`, or for `flush`, which says whether the chip flushes subnormals.
    rule: Callable
    ulp: int = 0
    options: dict = {}
    #: Turns arbitrary sources into ones that the instruction takes.
    restrict: Callable = lambda *sources: sources

    def expect(self, sources, **known):
        wanted = [
            each.name for each in inspect.signature(self.rule).parameters.values() if each.kind is each.KEYWORD_ONLY
        ]
        results = self.rule(*sources, **{name: known[name] for name in wanted})
        return results if isinstance(results, tuple) else (results,)


def flushing(rule):
    return lambda *sources, flush: rule(*sources, flush=flush)


def multiply_add(x, y, z, arch):
    return (o.mul_then_add if arch == 2201 else o.fused_mul_add)(x, y, z)


def narrowed(rule):
    """Arch 2201 adds int16 without wrapping, and clamps what is finite."""

    def cast(x, y, *, arch, target):
        wide = rule(*(each.astype(S32) if (arch, each.dtype) == (2201, S16) else each for each in (x, y)))
        result = o.convert(wide, target, saturate=arch == 2201 or target != F16)
        return np.where(wide == np.inf, F16.type(np.inf), result) if target == F16 else result

    return cast


def distances(x, by):
    return x, (by % 7).view(f"i{by.itemsize}")


def first_element(x):
    return x[:1]


def rounded_product(x, y):
    """Two float32 have an exact product in float64."""
    with np.errstate(all="ignore"):
        return o.convert(x.astype(float) * y.astype(float), F16, "ROUND")


def sigmoid(x, *, arch, flush):
    wide = x if arch == 2201 else x.astype(F32)
    result = o.reciprocal(o.add(o.exp(o.neg(wide), flush=flush), np.ones(1, wide.dtype)), flush=flush)
    return result if wide.dtype == x.dtype else o.convert(result, x.dtype)


#: A plain function stands for an `Oracle` with that rule.
ORACLES = {
    rs.Add: o.add,
    rs.Sub: o.sub,
    rs.Mul: o.mul,
    rs.Mull: o.mull,
    rs.Div: flushing(o.div),
    rs.Max: o.maximum,
    rs.Min: o.minimum,
    rs.Prelu: o.leaky_relu,
    rs.AbsSub: o.abs_sub,
    rs.AddRelu: lambda x, y: o.relu(o.add(x, y)),
    rs.SubRelu: lambda x, y: o.relu(o.sub(x, y)),
    rs.And: lambda x, y: x & y,
    rs.Or: lambda x, y: x | y,
    rs.Not: lambda x: (~x.view(f"u{x.itemsize}")).view(x.dtype),
    rs.Abs: o.absolute,
    rs.Neg: o.neg,
    rs.Relu: o.relu,
    rs.Exp: Oracle(flushing(o.exp), ulp=1),
    rs.Ln: Oracle(flushing(o.ln), ulp=1),
    rs.Sqrt: flushing(o.sqrt),
    rs.Rsqrt: flushing(o.rsqrt),
    rs.Reciprocal: flushing(o.reciprocal),
    rs.ExpSub: Oracle(lambda x, y: o.exp(o.sub(x.astype(F32), y.astype(F32))), ulp=1),
    rs.Truncate: Oracle(lambda x: o.truncate(x, "FLOOR"), options={"round_mode": rs.RoundMode.CAST_FLOOR}),
    rs.Adds: o.add,
    rs.Subs: o.sub,
    rs.Muls: o.mul,
    rs.Divs: o.div,
    rs.Maxs: o.maximum,
    rs.Mins: o.minimum,
    rs.Ands: lambda x, y: x & y,
    rs.Ors: lambda x, y: x | y,
    rs.LeakyRelu: o.leaky_relu,
    rs.ShiftLeft: Oracle(o.shift_left, restrict=distances),
    rs.ShiftRight: Oracle(o.shift_right, restrict=distances),
    rs.Axpy: lambda x, y, *, dst, arch: (
        o.mul_then_add(x, y, dst) if x.dtype == BF16 or arch == 3002 else multiply_add(x, y, dst, arch)
    ),
    rs.MulAddDst: lambda x, y, *, dst, arch: multiply_add(x, y, dst, arch),
    rs.FusedMulAdd: lambda x, y, *, dst, arch: multiply_add(x, dst, y, arch),
    rs.MulAddRelu: lambda x, y, *, dst, arch: o.relu(multiply_add(x, dst, y, arch)),
    rs.AddReluCast: narrowed(lambda x, y: o.relu(o.add(x, y))),
    rs.SubReluCast: narrowed(lambda x, y: o.relu(o.sub(x, y))),
    rs.MulCast: narrowed(o.mul),
    rs.MulsCast: rounded_product,
    rs.Duplicate: first_element,
    rs.Copy: lambda x: x,
    rs.Sigmoid: Oracle(sigmoid, ulp=2),
}
