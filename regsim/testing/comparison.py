"""Comparing results, with mismatches shown by register and lane."""

from __future__ import annotations

from typing import Any

import numpy as np

from regsim.arch import VECTOR_REG_WIDTH
from regsim.buffers.tensors import Tensor
from regsim.errors import UsageError
from regsim.formats import BOOL, C32, F16, F32, F64, PAIRS, U8, DType, find_element_type, type_name
from regsim.lanes.numpy_backend import Array
from regsim.launch import dlpack
from regsim.machine.inspection import PartlyUndefined, marked
from regsim.recording.logs import counted
from regsim.reg.registers import MaskReg, RegTensor
from regsim.testing.encodings import REALS, bits, narrow, ordinals, widen

_SHOWN_REGISTERS, _SHOWN_VALUES = 6, 6
#: Elements compared at a time; each takes about 100 bytes of temporaries.
_PIECE = 1 << 14


def _as_array(value: Any, name: str) -> Array:
    if isinstance(value, RegTensor | Tensor):
        return value.numpy()
    if isinstance(value, MaskReg) and not hasattr(value, "__array__"):
        raise UsageError(f"{name} is a MaskReg, which has no type; compare mask.lanes(T)")
    if hasattr(type(value), "__dlpack__") and not isinstance(value, np.ndarray):
        return dlpack.to_numpy(value.detach() if hasattr(value, "detach") else value, name)
    try:
        array = value if isinstance(value, PartlyUndefined) else np.asarray(value)
    except ValueError as error:
        raise UsageError(f"{name} is not an array: {error}") from None
    if find_element_type(array.dtype) is None and array.dtype not in (F64, np.complex128):
        raise UsageError(f"{name} holds {array.dtype}, which assert_close cannot compare")
    return array


def _parts(array: Array) -> tuple[Array, Array]:
    if array.dtype == C32:
        return array["real"], array["imag"]
    return (array.real, array.imag) if array.dtype.kind == "c" else (array, np.zeros(array.shape))


def _exact(array: Array) -> Array:
    """Python numbers, which hold both 64-bit integers and floats."""
    return (array if array.dtype.kind in "iu" else array.astype(U8) if array.dtype == BOOL else widen(array)).astype(
        object
    )


def _compare(actual: Array, expected: Array, ulp: float, rtol: float, atol: float) -> tuple[Array, Array]:
    """Which elements fail, and how many steps of their type lie between them: NaN where that has no meaning."""
    dtype = actual.dtype
    if dtype == C32 or dtype.kind == "c" or expected.dtype == C32 or expected.dtype.kind == "c":
        real, imag = (_compare(a, b, ulp, rtol, atol) for a, b in zip(_parts(actual), _parts(expected), strict=True))
        return real[0] | imag[0], np.maximum(real[1], imag[1])
    if dtype in PAIRS or expected.dtype in PAIRS:
        if expected.dtype != dtype or ulp or rtol or atol:
            raise UsageError("pairs of 4-bit values are compared exactly, and only with their own type")
        return bits(actual) != bits(expected), np.full(actual.shape, np.nan)
    a, b = widen(actual), widen(expected)
    if dtype in REALS or dtype == F64:
        rounded = expected if expected.dtype == dtype else narrow(b, dtype)
        c = widen(rounded)
        near = abs(a - c) / np.spacing(abs(c)) if dtype == F64 else abs(ordinals(actual) - ordinals(rounded))
        steps = np.where(np.isfinite(a) & np.isfinite(c), near, np.nan)
        same = (a == c) | np.isnan(a) & np.isnan(c)
        error = abs(a - b)
    else:
        steps, wide = abs(a - b), (abs(a) >= 2**53) & np.isfinite(b)
        steps[wide] = abs(_exact(actual[wide]) - _exact(expected[wide])).astype(F64)
        same, error = steps == 0, steps
    tolerated = np.isfinite(a) & np.isfinite(b) & (error <= atol + rtol * abs(b))
    return ~(same | (steps <= ulp) | tolerated), steps


def _lane_maps(wrong: Array, lanes: int) -> list[str]:
    """A row of marks for each register with a mismatch; registers that fail alike share a row."""
    alike: dict[bytes, list[int]] = {}
    for register in np.unique(np.flatnonzero(wrong) // lanes):
        alike.setdefault(wrong[register * lanes : (register + 1) * lanes].tobytes(), []).append(register)
    rows = []
    for pattern, registers in list(alike.items())[:_SHOWN_REGISTERS]:
        flags = np.frombuffer(pattern, BOOL)
        partial = f" (the tail, of {flags.size} lane{'s' * (flags.size > 1)})" if flags.size < lanes else ""
        rows.append(f"{counted('register', np.array(registers))}{partial}: {counted('lane', np.flatnonzero(flags))}")
        marks = "".join(np.where(flags, "X", "."))
        groups = [marks[k : k + 8] for k in range(0, flags.size, 8)]
        rows += [f"  {8 * k:3}: {' '.join(groups[k : k + 8])}" for k in range(0, len(groups), 8)]
    hidden = sum(map(len, list(alike.values())[_SHOWN_REGISTERS:]))
    return rows + [f"and {hidden} more registers"] * bool(hidden)


def _shown(array: Array, index: int) -> str:
    if isinstance(array, PartlyUndefined) and array.undefined is not None and array.undefined[index]:
        return "undefined"
    if array.dtype in PAIRS:
        return f"{bits(array)[index]:#04x}"
    exact = array.dtype in REALS and array.dtype not in (F16, F32)
    return str(widen(array[index : index + 1])[0] if exact else array[index])


def _report(actual: Array, expected: Array, shape: tuple[int, ...], wrong: Array, steps: Array, allowed: str) -> str:
    dtype: DType = actual.dtype
    lanes, where = VECTOR_REG_WIDTH // dtype.itemsize, np.flatnonzero(wrong)
    heading = f"{where.size} of {wrong.size} {type_name(dtype)} elements differ ({allowed})"
    rows = [heading, *_lane_maps(wrong, lanes)]
    measured = np.nan_to_num(steps[where], nan=np.inf)
    for index in sorted({*where[: _SHOWN_VALUES - 1], where[measured.argmax()]}):
        position = ", ".join(map(str, np.unravel_index(index, shape or (1,))))
        distance = f", {steps[index]:g} ulp apart" if np.isfinite(steps[index]) and dtype in REALS else ""
        values = f"{_shown(actual, index)}, expected {_shown(expected, index)}{distance}"
        rows.append(f"[{position}] register {index // lanes}, lane {index % lanes}: {values}")
    return "\n".join(rows)


def _flat(array: Array, size: int) -> tuple[Array, Array | None]:
    """The elements, and which are undefined."""
    undefined = getattr(array, "undefined", None)
    values = np.broadcast_to(np.asarray(array).reshape(-1), size)
    return values, None if undefined is None else np.broadcast_to(undefined.reshape(-1), size)


def _chosen(where: Any, actual: Array) -> Array:
    flags = where.lanes(actual.dtype) if isinstance(where, MaskReg) and not hasattr(where, "__array__") else where
    flags = _as_array(flags, "where")
    if isinstance(flags, PartlyUndefined) or flags.dtype != BOOL:
        raise UsageError("where takes a mask or an array of booleans, with no undefined lane")
    try:
        return np.broadcast_to(flags, actual.shape).reshape(-1)
    except ValueError:
        raise UsageError(f"where has the shape {flags.shape}, which does not fit {actual.shape}") from None


def assert_close(
    actual: Any,
    expected: Any,
    *,
    ulp: float = 0,
    rtol: float = 0,
    atol: float = 0,
    where: Any = None,
    run: Any = None,
) -> None:
    """Raises AssertionError unless each element is within `ulp` steps, or within `atol + rtol * abs(expected)`.

    Both are arrays, tensors or registers of one shape; `expected` may also be one number. Steps are those of
    `actual`'s type, to which a wider `expected` is rounded first. NaN equals NaN, 0 equals -0, an infinity equals
    only itself, and an undefined element equals nothing. Mismatches are shown by register and lane, counted from
    the start of the array. `where`, a mask or booleans, picks the elements to compare. `run`, from `rs.record()`,
    adds the story of the first mismatch.
    """
    __tracebackhide__ = True
    tolerances = {"ulp": ulp, "rtol": rtol, "atol": atol}
    for name, value in tolerances.items():
        if not isinstance(value, int | float | np.integer | np.floating) or not value >= 0:
            raise UsageError(f"{name} takes a number that is 0 or more, not {value!r}")
    result, wanted = _as_array(actual, "actual"), _as_array(expected, "expected")
    if wanted.ndim and wanted.shape != result.shape:
        raise AssertionError(f"the shapes differ: {result.shape}, expected {wanted.shape}")
    (a, unknown_a), (b, unknown_b) = _flat(result, result.size), _flat(wanted, result.size)
    wrong, steps = np.empty(a.size, BOOL), np.empty(a.size, F32)
    with np.errstate(all="ignore"):
        for start in range(0, max(a.size, 1), _PIECE):
            piece = slice(start, start + _PIECE)
            wrong[piece], steps[piece] = _compare(a[piece], b[piece], ulp, rtol, atol)
    for unknown in (unknown_a, unknown_b):
        if unknown is not None:
            wrong[unknown], steps[unknown] = True, np.nan
    if where is not None:
        wrong &= _chosen(where, result)
    if wrong.any():
        allowed = ", ".join(f"{name}={value}" for name, value in tolerances.items() if value or name == "ulp")
        report = _report(marked(a, unknown_a), marked(b, unknown_b), result.shape, wrong, steps, allowed)
        raise AssertionError(report if run is None else f"{report}\n\n{_story(run, actual, int(wrong.argmax()))}")


def _story(run: Any, actual: Any, index: int) -> str:
    """A mismatch is reported even if the record cannot explain it."""
    try:
        return str(run.why(actual, index))
    except UsageError as error:
        return f"There is no story: {error}"
