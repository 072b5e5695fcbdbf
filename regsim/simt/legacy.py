"""The older names of namespace `AscendC::Simt`."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from regsim.errors import bad_operand
from regsim.lanes.numbers import Number, describe, from_lane, in_range, to_lane
from regsim.lanes.scalars import kind_of
from regsim.simt import atomics, builtins, integer_math, memory, warps
from regsim.simt import float_basics as basics
from regsim.simt import math_functions as f
from regsim.simt.operands import narrow_type

__all__ = [
    "GetThreadIdx", "GetThreadNum", "GetBlockIdx", "GetBlockNum", "GetWarpSize", "VF_CALL", "Dim3", "ThreadBarrier",
    "ThreadFence", "Abs", "Max", "Min", "Fma", "AtomicAdd", "AtomicSub", "AtomicExch", "AtomicMax", "AtomicMin",
    "AtomicInc", "AtomicDec", "AtomicCas", "AtomicAnd", "AtomicOr", "AtomicXor", "WarpActiveMask", "WarpAllSync",
    "WarpAnySync", "WarpBallotSync", "WarpShflSync", "WarpShflUpSync", "WarpShflDownSync", "WarpShflXorSync",
    "WarpReduceAddSync", "WarpReduceMaxSync", "WarpReduceMinSync", "Brev", "Clz", "Ffs", "Popc", "BytePerm", "Acos",
    "Acosh", "Asin", "Asinh", "Atan", "Atan2", "Atanh", "Cbrt", "Ceil", "CopySign", "Cos", "Cosh", "Cospi", "Erf",
    "Erfc", "Erfcinv", "Erfcx", "Erfinv", "Exp", "Exp10", "Exp2", "Expm1", "Fdim", "Floor", "Hypot", "Ldexp",
    "Lgamma", "Log", "Log10", "Log1p", "Log2", "Logb", "NearbyInt", "Norm3d", "Norm4d", "Normcdf", "Pow", "Rcbrt",
    "Remainder", "Rhypot", "Rint", "Rnorm3d", "Rnorm4d", "Round", "Rsqrt", "ScaLbn", "Sin", "Sinh", "Sinpi", "Sqrt",
    "Tan", "Tanh", "Tanpi", "Tgamma", "Trunc", "Frexp", "Ilogb", "NextAfter", "Norm", "Rnorm", "RemQuo", "Sincos",
    "Sincospi", "Mod", "IsNan", "IsInf", "IsFinite",
]  # fmt: skip


def _axis(dim: int) -> int:
    return operator.index(in_range(dim, 0, 2, "the dimension"))


def GetThreadIdx(dim: int = 0) -> int:
    """`threadIdx` along an axis."""
    return builtins.threadIdx.axis(_axis(dim))


def GetThreadNum(dim: int = 0) -> int:
    """`blockDim` along an axis."""
    return builtins.blockDim.axis(_axis(dim))


def GetBlockIdx() -> int:
    """`blockIdx.x`."""
    return builtins.blockIdx.x


def GetBlockNum() -> int:
    """`gridDim.x`."""
    return builtins.gridDim.x


def GetWarpSize() -> int:
    """`warpSize`."""
    return builtins.warpSize


def VF_CALL(function: Any, /, *arguments: Any, **keywords: Any) -> None:
    """`asc_vf_call` for a SIMT function."""
    if not hasattr(function, "start"):
        raise bad_operand(f"VF_CALL takes a function under @rs.simt_vf, not {describe(function)}")
    function.start((), arguments, keywords)


def _overloaded(
    function: Callable[..., Number], on_integers: Callable[..., int] | None = None
) -> Callable[..., Number]:
    """The float32 function, with a result of the operands' type."""

    def overload(*values: Number) -> Number:
        if on_integers is not None and all(issubclass(kind_of(value), int | np.integer) for value in values):
            return on_integers(*values)
        dtype, result = narrow_type(*values), function(*values)
        return result if dtype is None else from_lane(to_lane(result, dtype), dtype)

    overload.__doc__ = f"`{function.__name__}`, in the type of the operands."
    return overload


def _greater(x: Any, y: Any) -> int:
    return (x > y) * x + (x <= y) * y


def _lesser(x: Any, y: Any) -> int:
    return (x < y) * x + (x >= y) * y


Dim3, ThreadBarrier, ThreadFence = builtins.dim3, memory.asc_syncthreads, memory.asc_threadfence
Abs, Max, Min = _overloaded(basics.fabsf, abs), _overloaded(basics.fmaxf, _greater), _overloaded(basics.fminf, _lesser)
Fma = _overloaded(basics.fmaf, lambda x, y, z: x * y + z)
AtomicAdd, AtomicSub, AtomicExch = atomics.asc_atomic_add, atomics.asc_atomic_sub, atomics.asc_atomic_exch
AtomicMax, AtomicMin, AtomicInc = atomics.asc_atomic_max, atomics.asc_atomic_min, atomics.asc_atomic_inc
AtomicDec, AtomicCas, AtomicAnd = atomics.asc_atomic_dec, atomics.asc_atomic_cas, atomics.asc_atomic_and
AtomicOr, AtomicXor = atomics.asc_atomic_or, atomics.asc_atomic_xor
WarpActiveMask, WarpAllSync = warps.asc_activemask, warps.asc_all
WarpAnySync, WarpBallotSync = warps.asc_any, warps.asc_ballot
WarpShflSync, WarpShflUpSync = warps.asc_shfl, warps.asc_shfl_up
WarpShflDownSync, WarpShflXorSync = warps.asc_shfl_down, warps.asc_shfl_xor
WarpReduceAddSync, WarpReduceMaxSync = warps.asc_reduce_add, warps.asc_reduce_max
WarpReduceMinSync = warps.asc_reduce_min
Brev, Clz, Ffs = integer_math.__brev, integer_math.__clz, integer_math.__ffs
Popc, BytePerm = integer_math.__popc, integer_math.__byte_perm
Acos, Acosh, Asin = _overloaded(f.acosf), _overloaded(f.acoshf), _overloaded(f.asinf)
Asinh, Atan, Atan2 = _overloaded(f.asinhf), _overloaded(f.atanf), _overloaded(f.atan2f)
Atanh, Cbrt, Ceil = _overloaded(f.atanhf), _overloaded(f.cbrtf), _overloaded(basics.ceilf)
CopySign, Cos, Cosh = _overloaded(basics.copysignf), _overloaded(f.cosf), _overloaded(f.coshf)
Cospi, Erf, Erfc = _overloaded(f.cospif), _overloaded(f.erff), _overloaded(f.erfcf)
Erfcinv, Erfcx, Erfinv = _overloaded(f.erfcinvf), _overloaded(f.erfcxf), _overloaded(f.erfinvf)
Exp, Exp10, Exp2 = _overloaded(f.expf), _overloaded(f.exp10f), _overloaded(f.exp2f)
Expm1, Fdim, Floor = _overloaded(f.expm1f), _overloaded(basics.fdimf), _overloaded(basics.floorf)
Hypot, Ldexp, Lgamma = _overloaded(f.hypotf), _overloaded(basics.ldexpf), _overloaded(f.lgammaf)
Log, Log10, Log1p = _overloaded(f.logf), _overloaded(f.log10f), _overloaded(f.log1pf)
Log2, Logb, NearbyInt = _overloaded(f.log2f), _overloaded(basics.logbf), _overloaded(basics.nearbyintf)
Norm3d, Norm4d, Normcdf = _overloaded(f.norm3df), _overloaded(f.norm4df), _overloaded(f.normcdff)
Pow, Rcbrt, Remainder = _overloaded(f.powf), _overloaded(f.rcbrtf), _overloaded(basics.remainderf)
Rhypot, Rint, Rnorm3d = _overloaded(f.rhypotf), _overloaded(basics.rintf), _overloaded(f.rnorm3df)
Rnorm4d, Round, Rsqrt = _overloaded(f.rnorm4df), _overloaded(basics.roundf), _overloaded(f.rsqrtf)
ScaLbn, Sin, Sinh = _overloaded(basics.scalbnf), _overloaded(f.sinf), _overloaded(f.sinhf)
Sinpi, Sqrt, Tan = _overloaded(f.sinpif), _overloaded(f.sqrtf), _overloaded(f.tanf)
Tanh, Tanpi, Tgamma = _overloaded(f.tanhf), _overloaded(f.tanpif), _overloaded(f.tgammaf)
Trunc = _overloaded(basics.truncf)
Frexp, Ilogb, NextAfter, Norm = basics.frexpf, basics.ilogbf, basics.nextafterf, f.normf
Rnorm, RemQuo, Sincos, Sincospi = f.rnormf, basics.remquof, f.sincosf, f.sincospif
Mod, IsNan, IsInf, IsFinite = basics.fmodf, basics.isnan, basics.isinf, basics.isfinite
