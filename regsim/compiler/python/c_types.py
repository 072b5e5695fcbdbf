"""The C types of scalars: what an annotation means, and how a value is converted or promoted."""

from __future__ import annotations

import inspect
import sys
import typing
from contextlib import suppress
from types import FunctionType, UnionType
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from regsim import formats
from regsim.formats import BOOL, F32, FLOATS, LIMITS, S64, DType, c_type, find_element_type
from regsim.lanes.numbers import as_integer, in_range
from regsim.lanes.numbers.scalars import Scalar, converted, is_number, kind_of
from regsim.machine.unit import HOST, UNIT
from regsim.scalar.arithmetic import static_cast

#: An element type, or `int`, which stands for Python's integers.
ScalarType = DType | type[int]
#: C++ computes with these as with `int`, where NumPy would wrap.
NARROW_INTEGERS = frozenset({np.int8, np.uint8, np.int16, np.uint16})

_LARGEST_FLOAT32 = float(np.finfo(F32).max)
#: From Python 3.14 on, this format leaves a name that is not defined as it is.
_FORWARD_REFERENCES: dict[str, Any] = {"format": 3} if sys.version_info >= (3, 14) else {}
_parameter_types: WeakKeyDictionary[FunctionType, tuple[object, dict[str, ScalarType]]] = WeakKeyDictionary()


def annotated_type(annotation: Any) -> ScalarType | None:
    """None for an annotation that asks for no conversion."""
    if annotation is int:
        return int
    if annotation is float or annotation is bool:
        return F32 if annotation is float else BOOL
    if isinstance(annotation, str) or annotation is None:
        return None
    if (dtype := c_type(annotation) or find_element_type(annotation)) is not None:
        return dtype if dtype in LIMITS or dtype in FLOATS or dtype is BOOL else None
    if typing.get_origin(annotation) in (typing.Union, UnionType):
        first, *others = (each for each in typing.get_args(annotation) if each is not type(None))
        return None if others else annotated_type(first)
    return None


def type_in_text(text: str, namespace: dict[str, Any], variables: dict[str, Any] | None = None) -> ScalarType | None:
    try:
        annotation = eval(text, namespace, variables or {})
        return type_in_text(annotation, namespace, variables) if text[0] in "'\"" else annotated_type(annotation)
    except Exception:
        # The name may be local to an enclosing function; the scalar types are known by their own.
        name = text.rpartition(".")[2]
        return annotated_type(vars(formats).get(name) if name.endswith("_t") else np.sctypeDict.get(name))


def captured_by(function: FunctionType) -> dict[str, Any]:
    variables = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            variables[name] = cell.cell_contents
    return variables


def parameter_types(function: FunctionType) -> dict[str, ScalarType]:
    """Of the parameters that take one value each."""
    code = function.__code__
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    known = _parameter_types.get(function)
    if known is None or known[0] != id(code):
        types: dict[str, ScalarType] = {}
        for name, annotation in inspect.get_annotations(function, **_FORWARD_REFERENCES).items():
            annotation = getattr(annotation, "__forward_arg__", annotation)
            if isinstance(annotation, str):
                found = type_in_text(annotation, function.__globals__, captured_by(function))
            else:
                found = annotated_type(annotation)
            if found is not None and name in names:
                types[name] = found
        known = _parameter_types[function] = id(code), types
    return known[1]


def _is_scalar(value: Any) -> bool:
    return isinstance(value, Scalar | int) or is_number(value)


def _as_type(value: Any, wanted: ScalarType) -> Any:
    kind = kind_of(value)
    if wanted is BOOL:
        return converted(bool, value) if isinstance(value, Scalar) else bool(value)
    if wanted is int:
        # A bool or an enum is an `int` already, and stays a compile-time value.
        if issubclass(kind, int):
            return value
        return as_integer(value, "the value") if issubclass(kind, np.integer) else static_cast(S64, value)
    if kind is int and wanted in LIMITS:
        low, high = LIMITS[wanted]  # type: ignore[index]
        held = Scalar.of(value).integer if isinstance(value, Scalar) else None
        if low <= value <= high if held is None else low <= held.low and held.high <= high and held.overflowed is None:
            return value
    if kind is float and wanted is F32 and not isinstance(value, Scalar) and abs(value) <= _LARGEST_FLOAT32:
        return np.float32(value)  # the same, in a fraction of the time
    return value if kind is wanted.type else static_cast(wanted, value)  # type: ignore[union-attr]


def as_argument(value: Any, wanted: ScalarType, what: str) -> Any:
    """An integer that is out of its parameter's range is reported, not wrapped. What is no number stays as it is."""
    if not _is_scalar(value):
        return value
    return in_range(value, *LIMITS[wanted], what) if wanted in LIMITS else _as_type(value, wanted)  # type: ignore[index]


# Rewritten functions call the next three. The host may call such a function too, and then it is plain Python.


def passed(value: Any, annotation: Any, what: str) -> Any:
    wanted = None if UNIT.get() is HOST else annotated_type(annotation)
    return value if wanted is None else as_argument(value, wanted, what)


def assigned(value: Any, annotation: Any) -> Any:
    """Converts as an assignment in C++ does."""
    if (annotation is int and type(value) is int) or UNIT.get() is HOST or not _is_scalar(value):
        return value
    wanted = annotated_type(annotation)
    return value if wanted is None else _as_type(value, wanted)


def promoted(value: Any) -> Any:
    return int(value) if type(value) in NARROW_INTEGERS and UNIT.get() is not HOST else value
