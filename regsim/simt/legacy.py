"""The older names of namespace `AscendC::Simt`."""

import operator
from collections.abc import Callable
from functools import partial
from inspect import unwrap
from typing import Annotated, Any, cast

import numpy as np

from regsim.errors import bad_operand
from regsim.formats import BF16, F16, F32, S32, DType, require_type
from regsim.isa import ANYWHERE, THREAD, Within, instruction
from regsim.lanes.numbers import Number, as_integer, describe, from_lane, to_lane
from regsim.lanes.numbers.scalars import kind_of
from regsim.lanes.vector import select
from regsim.simt import atomics, builtins, half_math, integer_math, memory, warps
from regsim.simt import float_basics as basics
from regsim.simt import math_functions as f
from regsim.simt.operands import narrow_type, scalar, single
from regsim.simt.prototypes import Prototype, binary, declare, of_2_floats, ternary, unary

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

_FLOATS = F32, F16, BF16


@instruction(THREAD, templates="dim")
def GetThreadIdx(dim: Annotated[int, Within(0, 2)] = 0) -> int:
    """`threadIdx` along an axis."""
    return builtins.threadIdx.axis(operator.index(dim))


@instruction(THREAD, templates="dim")
def GetThreadNum(dim: Annotated[int, Within(0, 2)] = 0) -> int:
    """`blockDim` along an axis."""
    return builtins.blockDim.axis(operator.index(dim))


@instruction(THREAD)
def GetBlockIdx() -> int:
    """`blockIdx.x`."""
    return builtins.blockIdx.x


@instruction(THREAD)
def GetBlockNum() -> int:
    """`gridDim.x`."""
    return builtins.gridDim.x


@instruction(ANYWHERE)
def GetWarpSize() -> int:
    """`warpSize`."""
    return builtins.warpSize


def VF_CALL(function: Any, /, *arguments: Any, **keywords: Any) -> None:
    """`asc_vf_call` for a SIMT function."""
    if not hasattr(function, "start"):
        raise bad_operand(f"VF_CALL takes a function under @rs.simt_vf, not {describe(function)}")
    function.start((), arguments, keywords)


def _typed(name: str, types: tuple[DType, ...], function: Callable[..., Any], *values: Number) -> Any:
    """These are templates, so an operand is not converted to float32, and the result has its type."""
    dtype = narrow_type(*values) or F32
    require_type(name, dtype, types)
    result = function(*values)
    return from_lane(to_lane(result, dtype), dtype) if kind_of(result) is np.float32 else result


def _older(name: str, function: Prototype, types: tuple[DType, ...] = (F32,)) -> Prototype:
    doc = f"`{function.__name__}`, in the type of the operands."
    return declare(cast(Prototype, unwrap(function)), name, doc, partial(_typed, name, types, function), types)


def _of_numbers(name: str, on_integers: Callable[..., int], on_floats: Callable[..., Any], *values: Number) -> Any:
    if all(issubclass(kind_of(value), int | np.integer) for value in values):
        return on_integers(*(as_integer(value, name) for value in values))
    return _typed(name, (F32, F16), on_floats, *values)


def _greater(x: Any, y: Any) -> int:
    return (x > y) * x + (x <= y) * y


def _lesser(x: Any, y: Any) -> int:
    return (x < y) * x + (x >= y) * y


def _fused(*values: Number) -> Number:
    return (half_math.__hfma if narrow_type(*values) else basics.fmaf)(*values)


def _copy_sign(x: Number, y: Number) -> Number:
    return basics.copysignf(x, scalar(select(single(y) > 0.0, single(1.0), single(-1.0))))


def _next_after(x: Number, y: Number) -> Number:
    a, b = single(x), single(y)
    step = select(a < b, 1, select(a > b, -1, 0))
    return scalar((a.view(S32) + select(a > 0.0, step, -step).astype(S32)).view(F32))


Abs = declare(unary, "Abs", "The absolute value.", partial(_of_numbers, "Abs", abs, basics.fabsf))
Max = declare(binary, "Max", "The greater; a NaN is skipped.", partial(_of_numbers, "Max", _greater, basics.fmaxf))
Min = declare(binary, "Min", "The lesser; a NaN is skipped.", partial(_of_numbers, "Min", _lesser, basics.fminf))
Fma = declare(ternary, "Fma", "`x * y + z`, rounded once.", partial(_typed, "Fma", (F32, F16), _fused), (F32, F16))
CopySign = declare(
    of_2_floats,
    "CopySign",
    "`copysignf`, but both zeros count as negative.",
    partial(_typed, "CopySign", (F32,), _copy_sign),
)
NextAfter = declare(
    of_2_floats,
    "NextAfter",
    "`nextafterf`, but a step from zero can go the wrong way, and NaN in `y` is skipped.",
    partial(_typed, "NextAfter", (F32,), _next_after),
)
Dim3, ThreadBarrier, ThreadFence = builtins.dim3, memory.asc_syncthreads, memory.asc_threadfence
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
Norm, Rnorm = f.normf, f.rnormf
Ceil, Floor = _older("Ceil", basics.ceilf, _FLOATS), _older("Floor", basics.floorf, _FLOATS)
Rint, Round = _older("Rint", basics.rintf, _FLOATS), _older("Round", basics.roundf, _FLOATS)
Trunc = _older("Trunc", basics.truncf, _FLOATS)
IsNan, IsInf = _older("IsNan", basics.isnan, (F32, F16)), _older("IsInf", basics.isinf, (F32, F16))
IsFinite = _older("IsFinite", basics.isfinite, (F32, F16))
Acos, Acosh, Asin = _older("Acos", f.acosf), _older("Acosh", f.acoshf), _older("Asin", f.asinf)
Asinh, Atan, Atan2 = _older("Asinh", f.asinhf), _older("Atan", f.atanf), _older("Atan2", f.atan2f)
Atanh, Cbrt, Cos = _older("Atanh", f.atanhf), _older("Cbrt", f.cbrtf), _older("Cos", f.cosf)
Cosh, Cospi, Erf = _older("Cosh", f.coshf), _older("Cospi", f.cospif), _older("Erf", f.erff)
Erfc, Erfcinv, Erfcx = _older("Erfc", f.erfcf), _older("Erfcinv", f.erfcinvf), _older("Erfcx", f.erfcxf)
Erfinv, Exp, Exp10 = _older("Erfinv", f.erfinvf), _older("Exp", f.expf), _older("Exp10", f.exp10f)
Exp2, Expm1, Fdim = _older("Exp2", f.exp2f), _older("Expm1", f.expm1f), _older("Fdim", basics.fdimf)
Frexp, Hypot, Ilogb = _older("Frexp", basics.frexpf), _older("Hypot", f.hypotf), _older("Ilogb", basics.ilogbf)
Ldexp, Lgamma, Log = _older("Ldexp", basics.ldexpf), _older("Lgamma", f.lgammaf), _older("Log", f.logf)
Log10, Log1p, Log2 = _older("Log10", f.log10f), _older("Log1p", f.log1pf), _older("Log2", f.log2f)
Logb, Mod, NearbyInt = _older("Logb", basics.logbf), _older("Mod", basics.fmodf), _older("NearbyInt", basics.rintf)
Norm3d, Norm4d, Normcdf = _older("Norm3d", f.norm3df), _older("Norm4d", f.norm4df), _older("Normcdf", f.normcdff)
Pow, Rcbrt, Remainder = _older("Pow", f.powf), _older("Rcbrt", f.rcbrtf), _older("Remainder", basics.remainderf)
RemQuo, Rhypot, Rnorm3d = _older("RemQuo", basics.remquof), _older("Rhypot", f.rhypotf), _older("Rnorm3d", f.rnorm3df)
Rnorm4d, Rsqrt, ScaLbn = _older("Rnorm4d", f.rnorm4df), _older("Rsqrt", f.rsqrtf), _older("ScaLbn", basics.scalbnf)
Sin, Sincos, Sincospi = _older("Sin", f.sinf), _older("Sincos", f.sincosf), _older("Sincospi", f.sincospif)
Sinh, Sinpi, Sqrt = _older("Sinh", f.sinhf), _older("Sinpi", f.sinpif), _older("Sqrt", f.sqrtf)
Tan, Tanh, Tanpi = _older("Tan", f.tanf), _older("Tanh", f.tanhf), _older("Tanpi", f.tanpif)
Tgamma = _older("Tgamma", f.tgammaf)
