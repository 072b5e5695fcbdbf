"""What happens to a sum on its way out of L0C: ReLU, scaling, and the cast."""

from typing import NamedTuple

import numpy as np

from regsim.arch import Chip
from regsim.cube.numerics import Matrix, cast, either_undefined
from regsim.dma.l0c import QuantMode_t
from regsim.errors import bad_operand
from regsim.formats import BF16, E4M3, F16, F32, HIF8, LIMITS, S8, S16, S32, U8, U32, U64, DType, type_name
from regsim.lanes.numbers import describe, in_range
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.ops.modes import RoundMode
from regsim.state.ctrl import Ctrl

# The fields of a 64-bit quantisation parameter.
_SCALE_BITS = 0xFFFFE000
_SHIFT_AT, _SHIFTS_FIRST, _OFFSET_AT, _IS_SIGNED = 32, 1 << 36, 37, 1 << 46


class Conversion(NamedTuple):
    source: DType
    targets: tuple[DType, ...]
    scales: bool = True
    only_3510: bool = False
    rounding: RoundMode = RoundMode.CAST_RINT


_SCALAR_MODES = {
    QuantMode_t.F322F16: Conversion(F32, (F16,), scales=False),
    QuantMode_t.F322BF16: Conversion(F32, (BF16,), scales=False),
    QuantMode_t.DEQF16: Conversion(S32, (F16,)),
    QuantMode_t.QF322B8_PRE: Conversion(F32, (S8, U8)),
    QuantMode_t.REQ8: Conversion(S32, (S8, U8)),
    QuantMode_t.QF322FP8_PRE: Conversion(F32, (E4M3,), only_3510=True),
    QuantMode_t.QF322HIF8_PRE: Conversion(F32, (HIF8,), only_3510=True, rounding=RoundMode.CAST_ROUND),
    QuantMode_t.QF322HIF8_PRE_HYBRID: Conversion(F32, (HIF8,), only_3510=True, rounding=RoundMode.CAST_HYBRID),
    QuantMode_t.QS322BF16_PRE: Conversion(S32, (BF16,), only_3510=True),
    QuantMode_t.QF322F16_PRE: Conversion(F32, (F16,), only_3510=True),
    QuantMode_t.QF322BF16_PRE: Conversion(F32, (BF16,), only_3510=True),
    QuantMode_t.QF322F32_PRE: Conversion(F32, (F32,), only_3510=True),
}
VECTOR_MODES = {QuantMode_t[f"V{mode.name}"]: rule for mode, rule in _SCALAR_MODES.items() if rule.scales}
_MODES = _SCALAR_MODES | VECTOR_MODES


def conversions(arch: int, source: DType, target: DType) -> dict[QuantMode_t, Conversion]:
    """The modes that lead from one type to another on a chip, the plainest first."""
    found = {QuantMode_t.NoQuant: Conversion(source, (source,), scales=False)} if source is target else {}
    for mode, rule in _MODES.items():
        if rule.source is source and target in rule.targets and (arch == 3510 or not rule.only_3510):
            found[mode] = rule
    return found


def conversion_of(core: Core, mode: object, source: DType, target: DType) -> Conversion:
    if not isinstance(mode, QuantMode_t):
        raise bad_operand(f"quant_pre is a QuantMode_t, not {describe(mode)}")
    found = conversions(core.chip.arch, source, target)
    if mode not in found:
        message = f"quant_pre is {mode.name}, which does not turn {type_name(source)} into {type_name(target)}"
        fix = f"use {' or '.join(each.name for each in found)}" if found else "no mode does"
        raise bad_operand(f"{message} on arch {core.chip.arch}", fix)
    return found[mode]


def scalar_parameter(value: object, what: str) -> Matrix:
    return Matrix(np.array([[in_range(value, -(1 << 63), (1 << 64) - 1, what) % (1 << 64)]], U64))


def _scales(parameters: Matrix) -> Array:
    scales: Array = (parameters.values & _SCALE_BITS).astype(U32).view(F32)
    wrong = ~np.isfinite(scales) | (scales != 0) & (np.abs(scales) < np.finfo(F32).tiny)
    if parameters.undefined is not None:
        wrong &= ~parameters.undefined
    if wrong.any():
        message = f"a quantisation scale is {scales[wrong][0]}; it must be finite, and not subnormal"
        raise bad_operand(message, "the low 32 bits of the parameter are the bits of a float32")
    return scales


def _shifted_first(sums: Array, fields: Array) -> Array:
    """Arch 2201 can narrow an integer sum to int16 before it scales it."""
    narrowed = np.clip(np.rint(sums / 2.0 ** ((fields >> _SHIFT_AT & 15) + 1)), *LIMITS[S16])
    return np.where(fields & _SHIFTS_FIRST, narrowed, sums)


def _to_bytes(scaled: Array, fields: Array) -> Array:
    offsets = ((fields >> _OFFSET_AT & 511).astype(S32) ^ 256) - 256
    whole = np.rint(np.clip(np.nan_to_num(scaled), -256, 255)).astype(S32) + offsets
    lowest = np.where(fields & _IS_SIGNED, -128, 0)
    return np.clip(whole, lowest, lowest + 255).astype(U8)


def convert_sums(
    chip: Chip, ctrl: Ctrl, sums: Matrix, target: DType, rule: Conversion, parameters: Matrix | None, relu: bool = False
) -> Matrix:
    """`parameters` is one quantisation parameter, or a row of them, if the rule scales."""
    values, undefined = sums
    with np.errstate(all="ignore"):
        if relu:
            values = np.where(values <= 0, values.dtype.type(0), values)
        if parameters is not None:
            fields, undefined = parameters.values, either_undefined(values.shape, undefined, parameters.undefined)
            if values.dtype == S32 and chip.arch == 2201 and (fields & _SHIFTS_FIRST).any():
                values = _shifted_first(values, fields)
            values = values.astype(F32) * _scales(parameters)
            if target in (S8, U8):
                return Matrix(_to_bytes(values, fields).view(target), undefined)
    return Matrix(cast(values, target, ctrl, rule.rounding), undefined)
