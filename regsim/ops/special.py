"""What every float operation does about NaN, infinities, subnormals and signs."""

from regsim.formats import F16, F32, F64, DType, signed
from regsim.lanes import floats
from regsim.lanes.vector import Vec, lanewise, minimum, select
from regsim.state.ctrl import Ctrl

#: The IEEE-like layouts, of which `floats.MINIFLOATS` has the narrow ones.
LAYOUTS = {**floats.MINIFLOATS, F32: floats.Minifloat(8, 23), F64: floats.Minifloat(11, 52)}


def is_integer(dtype: DType) -> bool:
    return dtype.kind in "iu"


def sign_of(a: Vec) -> Vec:
    """The sign bit of each lane, in its place."""
    return a.bits & 1 << 8 * a.dtype.itemsize - 1


def is_negative(a: Vec) -> Vec:
    """Whether the sign bit is set, as it is in -0."""
    return a.view(signed(a.dtype.itemsize)) < 0


def is_nan(a: Vec) -> Vec:
    if a.dtype in (F32, F64):
        return a != a
    form = LAYOUTS[a.dtype]
    return abs(a).bits >= form.overflow + form.has_infinity


def canonical(a: Vec) -> Vec:
    """Every NaN as the chip's own: positive, with all other bits set."""
    return select(is_nan(a), LAYOUTS[a.dtype].nan, a.bits).view(a.dtype)


def saturated(a: Vec, keep_nan: bool = False) -> Vec:
    """Infinities as the largest finite values, and NaN as 0."""
    form = LAYOUTS[a.dtype]
    clamped = minimum(abs(a).bits, form.overflow - 1) | sign_of(a)
    return select(is_nan(a), form.nan if keep_nan else 0, clamped).view(a.dtype)


def flushed(a: Vec) -> Vec:
    """Subnormals as zeros of their sign."""
    return select(a.bits & LAYOUTS[a.dtype].overflow == 0, sign_of(a), a.bits).view(a.dtype)


def operand(a: Vec, flush: bool) -> Vec:
    """The float32 that an operation computes with."""
    return floats.widen(flushed(a) if flush else a)


def obeying_ctrl(a: Vec, ctrl: Ctrl) -> Vec:
    """Of all float arithmetic, only that of float16 saturates."""
    return saturated(a) if a.dtype == F16 and ctrl.saturates_narrow_floats else a


@lanewise
def finished(a: Vec, ctrl: Ctrl) -> Vec:
    """An exact result as the chip delivers it."""
    return a if is_integer(a.dtype) else obeying_ctrl(canonical(a), ctrl)


def rounded(a: Vec, dtype: DType, ctrl: Ctrl, flush: bool = False) -> Vec:
    """A result computed in float32 as the chip delivers it in `dtype`."""
    result = floats.narrow(a, dtype)
    return obeying_ctrl(flushed(result) if flush else result, ctrl)
