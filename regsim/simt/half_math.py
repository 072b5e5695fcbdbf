"""Math on float16 and bfloat16 scalars. The result has the type of the operands; a Python number takes it too."""

import operator
from collections.abc import Callable
from functools import partial

from regsim.errors import bad_operand
from regsim.formats import BF16, F16, F32, S32, DType
from regsim.lanes import floats
from regsim.lanes.numbers import Number, describe, to_lane
from regsim.lanes.vector import Vec
from regsim.machine.unit import UNIT
from regsim.ops import arithmetic
from regsim.ops.conversion import saturates
from regsim.ops.modes import SatMode
from regsim.ops.special import canonical, saturated
from regsim.simt import float_basics as basics
from regsim.simt import math_functions as f
from regsim.simt.operands import integer, narrow_type, scalar
from regsim.simt.prototypes import binary, declare, relation, ternary, unary
from regsim.state.ctrl import DEFAULT_CTRL

__all__ = [
    "hexp", "hexp2", "hexp10", "hlog", "hlog2", "hlog10", "hsin", "hcos", "htanh", "hsqrt", "hrsqrt", "hfloor",
    "hceil", "hrint", "htrunc", "hrcp", "__hdiv", "__hsub", "__hmul", "__hfma", "__hneg", "__habs", "__hmax_nan",
    "__hmin_nan", "__hadd", "__hfma_relu", "__hmax", "__hmin", "__heq", "__hequ", "__hne", "__hneu", "__hlt",
    "__hltu", "__hle", "__hleu", "__hgt", "__hgtu", "__hge", "__hgeu", "__hisnan", "__hisinf",
]  # fmt: skip

_BOTH = F16, BF16


def _lanes(*values: Number) -> list[Vec]:
    dtype = narrow_type(*values)
    if dtype is None:
        raise bad_operand(f"a float16 or bfloat16 operand is needed, not {describe(values[0])}", "use rs.static_cast")
    return [to_lane(value, dtype) for value in values]


def _in_float(function: Callable[[Number], Number], own_for: tuple[DType, ...] = ()) -> Callable[[Number], Number]:
    """For the types in `own_for` the chip has an instruction. The others saturate as a cast from float32 does."""

    def compute(x: Number) -> Number:
        dtype, ctrl = _lanes(x)[0].dtype, UNIT.get().ctrl
        result = canonical(to_lane(function(x), dtype))
        clamps = saturates(F32, dtype, SatMode.UNKNOWN if dtype in own_for else SatMode.NO_SAT, ctrl)
        return scalar(saturated(result) if clamps else result)

    return compute


def lanewise(operation: Callable[..., Vec], *values: Number) -> Number:
    """Only float16 saturates."""
    return scalar(operation(*_lanes(*values), UNIT.get().ctrl))


def _exact(operation: Callable[..., Vec], *values: Number) -> Number:
    return scalar(operation(*_lanes(*values), DEFAULT_CTRL))


def _skipping_nan(function: Callable[..., Number], x: Number, y: Number) -> Number:
    a, b = _lanes(x, y)
    return scalar(to_lane(function(scalar(a), scalar(b)), a.dtype))


def _divide(x: Number, y: Number) -> Number:
    a, b = _lanes(x, y)
    result = arithmetic.div(a, b, DEFAULT_CTRL, a.dtype == BF16)
    return scalar(saturated(result) if UNIT.get().ctrl.saturates_narrow_floats else result)


def _rsqrt(x: Number) -> Number:
    return _divide(1.0, hsqrt(x)) if narrow_type(x) is F16 else _in_float(f.rsqrtf)(x)


def _add(x: Number, y: Number) -> Number:
    if narrow_type(x, y) is None:
        return scalar(integer(x, S32)) + scalar(integer(y, S32)) >> 1
    return lanewise(arithmetic.add, x, y)


def holds(test: Callable[[Vec, Vec], Vec], true_for_nan: tuple[DType, ...], x: Number, y: Number) -> bool:
    a, b = map(floats.widen, _lanes(x, y))
    unordered = (a != a) | (b != b)
    return scalar(test(a, b) | unordered if narrow_type(x, y) in true_for_nan else test(a, b) & ~unordered)


hexp = declare(unary, "hexp", "`expf`, in the type of `x`.", _in_float(f.expf, own_for=(F16,)), _BOTH)
hexp2 = declare(unary, "hexp2", "`exp2f`, in the type of `x`.", _in_float(f.exp2f), _BOTH)
hexp10 = declare(unary, "hexp10", "`exp10f`, in the type of `x`.", _in_float(f.exp10f), _BOTH)
hlog = declare(unary, "hlog", "`logf`, in the type of `x`.", _in_float(f.logf, own_for=(F16,)), _BOTH)
hlog2 = declare(unary, "hlog2", "`log2f`, in the type of `x`.", _in_float(f.log2f), _BOTH)
hlog10 = declare(unary, "hlog10", "`log10f`, in the type of `x`.", _in_float(f.log10f), _BOTH)
hsin = declare(unary, "hsin", "`sinf`, in the type of `x`.", _in_float(f.sinf), _BOTH)
hcos = declare(unary, "hcos", "`cosf`, in the type of `x`.", _in_float(f.cosf), _BOTH)
htanh = declare(unary, "htanh", "`tanhf`, in the type of `x`.", _in_float(f.tanhf), _BOTH)
hsqrt = declare(unary, "hsqrt", "`sqrtf`, in the type of `x`.", _in_float(f.sqrtf, own_for=(F16,)), _BOTH)
hfloor = declare(unary, "hfloor", "`floorf`, in the type of `x`.", _in_float(basics.floorf, own_for=_BOTH), _BOTH)
hceil = declare(unary, "hceil", "`ceilf`, in the type of `x`.", _in_float(basics.ceilf, own_for=_BOTH), _BOTH)
hrint = declare(unary, "hrint", "`rintf`, in the type of `x`.", _in_float(basics.rintf, own_for=_BOTH), _BOTH)
htrunc = declare(unary, "htrunc", "`truncf`, in the type of `x`.", _in_float(basics.truncf, own_for=_BOTH), _BOTH)
hrsqrt = declare(unary, "hrsqrt", "`1 / hsqrt(x)`; for bfloat16 it is rounded once.", _rsqrt, _BOTH)
hrcp = declare(unary, "hrcp", "`__hdiv(1, x)`.", partial(_divide, 1.0), _BOTH)

__hadd = declare(binary, "__hadd", "`x + y`; of two int32, their mean, rounded down.", _add, (*_BOTH, S32))
__hsub = declare(binary, "__hsub", "`x - y`.", partial(lanewise, arithmetic.sub), _BOTH)
__hmul = declare(binary, "__hmul", "`x * y`.", partial(lanewise, arithmetic.mul), _BOTH)
__hdiv = declare(binary, "__hdiv", "`x / y`; subnormals of bfloat16 are flushed to zero.", _divide, _BOTH)
__hfma = declare(ternary, "__hfma", "`x * y + z`, rounded once.", partial(lanewise, arithmetic.fused_mul_add), _BOTH)
__hmax_nan = declare(binary, "__hmax_nan", "The greater, or NaN.", partial(_exact, arithmetic.maximum), _BOTH)
__hfma_relu = declare(ternary, "__hfma_relu", "`__hfma`, but at least 0.", lambda *a: __hmax_nan(__hfma(*a), 0), _BOTH)
__hneg = declare(unary, "__hneg", "`-x`.", partial(lanewise, arithmetic.neg), _BOTH)
__habs = declare(unary, "__habs", "The absolute value.", lambda x: scalar(abs(_lanes(x)[0])), _BOTH)
__hmax = declare(binary, "__hmax", "The greater; a NaN is skipped.", partial(_skipping_nan, basics.fmaxf), _BOTH)
__hmin = declare(binary, "__hmin", "The lesser; a NaN is skipped.", partial(_skipping_nan, basics.fminf), _BOTH)
__hmin_nan = declare(binary, "__hmin_nan", "The lesser, or NaN.", partial(_exact, arithmetic.minimum), _BOTH)

__heq = declare(relation, "__heq", "`x == y`; false if either is NaN.", partial(holds, operator.eq, ()), _BOTH)
__hequ = declare(relation, "__hequ", "`x == y`; true if either is NaN.", partial(holds, operator.eq, _BOTH), _BOTH)
__hne = declare(
    relation, "__hne", "`x != y`; with NaN, true only for float16.", partial(holds, operator.ne, (F16,)), _BOTH
)
__hneu = declare(relation, "__hneu", "`x != y`; true if either is NaN.", partial(holds, operator.ne, _BOTH), _BOTH)
__hlt = declare(relation, "__hlt", "`x < y`; false if either is NaN.", partial(holds, operator.lt, ()), _BOTH)
__hltu = declare(relation, "__hltu", "`x < y`; true if either is NaN.", partial(holds, operator.lt, _BOTH), _BOTH)
__hle = declare(relation, "__hle", "`x <= y`; false if either is NaN.", partial(holds, operator.le, ()), _BOTH)
__hleu = declare(relation, "__hleu", "`x <= y`; true if either is NaN.", partial(holds, operator.le, _BOTH), _BOTH)
__hgt = declare(relation, "__hgt", "`x > y`; false if either is NaN.", partial(holds, operator.gt, ()), _BOTH)
__hgtu = declare(relation, "__hgtu", "`x > y`; true if either is NaN.", partial(holds, operator.gt, _BOTH), _BOTH)
__hge = declare(relation, "__hge", "`x >= y`; false if either is NaN.", partial(holds, operator.ge, ()), _BOTH)
__hgeu = declare(relation, "__hgeu", "`x >= y`; true if either is NaN.", partial(holds, operator.ge, _BOTH), _BOTH)
__hisnan, __hisinf = basics.isnan, basics.isinf
