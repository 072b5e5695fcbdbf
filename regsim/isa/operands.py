"""What an annotation says of an operand: which values it takes, and whether the instruction writes it."""

import collections.abc
import dataclasses
import inspect
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, TypeVar, Union, get_args, get_origin

import numpy as np

from regsim.errors import bad_operand
from regsim.formats import LIMITS, CType, DType
from regsim.lanes.numbers import describe
from regsim.lanes.numbers.scalars import Scalar

T = TypeVar("T")


class _Use(Enum):
    WRITTEN = 0
    READ_AND_WRITTEN = 1


class Within(NamedTuple):
    """`Annotated[int, Within(1, 4095)]` gives the range of a hardware field that is narrower than its C type."""

    low: int
    high: int


Out = Annotated[T, _Use.WRITTEN]
InOut = Annotated[T, _Use.READ_AND_WRITTEN]
#: A parameter struct, or the tuple that stands for one in braces.
Braced = Union[T, tuple[Any, ...]]  # noqa: UP007 - mypy reads `T | ...` as a value
#: Any Python or NumPy number: to a type checker `complex` includes `int` and `float`.
ScalarValue = complex | np.generic
ElementType = type | DType

INTEGERS = int, np.integer, np.bool_, Scalar
_SEQUENCES = tuple, list, np.ndarray
#: The classes that may stand for each of these, as C++ would convert them, and the words for it in a message.
_CONVERTIBLE: dict[type, tuple[tuple[type, ...], str]] = {
    bool: ((bool, *INTEGERS), "True or False"),
    int: (INTEGERS, "an integer"),
    float: ((float, int, np.generic, Scalar), "a number"),
    complex: ((float, int, np.generic, Scalar, complex), "a number"),
    np.generic: ((np.generic,), "a number"),
    type: ((type,), "an element type"),
    np.dtype: ((np.dtype,), "an element type"),
    str: ((str,), "a string"),
    tuple: ((tuple, list), "a tuple"),
    collections.abc.Sequence: (_SEQUENCES, "a list"),
    NoneType: ((NoneType,), "None"),
}


def _unpacked(annotation: Any) -> tuple[list[Any], list[Any]]:
    """The classes of which an annotation is the union, and its marks."""
    origin = get_origin(annotation)
    if origin is Annotated:
        classes, marks = _unpacked(get_args(annotation)[0])
        return classes, [*marks, *annotation.__metadata__]
    if origin in (Union, UnionType):
        parts = [_unpacked(each) for each in get_args(annotation)]
        return [each for classes, _ in parts for each in classes], [each for _, marks in parts for each in marks]
    return [origin or annotation], []


def _spelled_out(kind: type) -> tuple[tuple[type, ...], str]:
    return _CONVERTIBLE.get(kind) or ((kind,), f"{'an' if kind.__name__[0] in 'AEIOU' else 'a'} {kind.__name__}")


class Operand:
    """One parameter of a form. One that is keyword-only is a template argument in C++."""

    def __init__(self, parameter: inspect.Parameter, annotation: Any) -> None:
        self.name, self.default, self.annotation = parameter.name, parameter.default, annotation
        self.is_required = parameter.default is parameter.empty
        self.is_keyword_only = parameter.kind is parameter.KEYWORD_ONLY
        self.is_variadic = parameter.kind is parameter.VAR_POSITIONAL
        named, marks = _unpacked(annotation)
        named = [object] if any(each is Any or isinstance(each, TypeVar) for each in named) else named
        self.classes = tuple(dict.fromkeys(each for kind in named for each in _spelled_out(kind)[0]))
        self.description = " or ".join(dict.fromkeys(_spelled_out(kind)[1] for kind in named))
        self.is_written = any(isinstance(mark, _Use) for mark in marks)
        self.is_read = _Use.WRITTEN not in marks
        #: The range that an integer must lie in, if it has one.
        self.range: Within | None = None
        for mark in marks:
            if isinstance(mark, Within | CType):
                self.range = mark if isinstance(mark, Within) else Within(*LIMITS[mark.dtype])
        if named == [bool]:
            self.range = Within(0, 1)


def struct(value: object, kind: type[T], what: str) -> T:
    """The struct that a `Braced` operand stands for."""
    if isinstance(value, kind):
        return value
    fields = dataclasses.fields(kind)  # type: ignore[arg-type]
    fewest = sum(each.default is each.default_factory is dataclasses.MISSING for each in fields)
    if isinstance(value, tuple | list) and fewest <= len(value) <= len(fields):
        return kind(*value)
    found = f"{len(value)} items" if isinstance(value, tuple | list) else describe(value)
    raise bad_operand(f"{what} is a {kind.__name__}, or a tuple of its {len(fields)} fields, not {found}")
