"""The C++ spellings of Python's names, numbers and types."""

from collections.abc import Iterable, Iterator
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from regsim.formats import CType

_ACRONYMS = {word.lower(): word for word in ("UB", "AIV", "A2B2", "CO1", "IB", "MDL", "MN", "MTE2", "ND2NZ")}
_WRAPPERS = {"bool": "bool", "float": "float", "half": "half", "bfloat16_t": "bfloat16"}


def camel(name: str) -> str:
    """`dstRepStride` for `dst_rep_stride`."""
    first, *others = name.split("_")
    return first + "".join(_ACRONYMS.get(word) or word.capitalize() for word in others)


def alternatives(annotation: Any) -> list[Any]:
    """The members of a union, less None and the tuple that stands for braces. An integer keeps its C type."""
    origin = get_origin(annotation)
    if origin is Annotated and not integer_type(annotation):
        return alternatives(get_args(annotation)[0])
    if origin in (Union, UnionType):
        return [each for member in get_args(annotation) for each in alternatives(member)]
    return [] if annotation in (NoneType, tuple[Any, ...]) else [annotation]


def integer_type(annotation: Any) -> str | None:
    marks = (mark for mark in getattr(annotation, "__metadata__", ()) if isinstance(mark, CType))
    return next((f"{mark.dtype.name}_t" for mark in marks), None)


def is_enum(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Enum)


def literal(value: Any) -> str:
    if isinstance(value, Enum):
        return f"{type(value).__name__}::{value.name}"
    return str(value).lower()


def to_python(c_type: str, expression: str) -> str:
    """The marker that turns a number of this type into a Python object."""
    is_unsigned = c_type.startswith(("uint", "unsigned"))
    return f"__regsim_{_WRAPPERS.get(c_type) or ('unsigned' if is_unsigned else 'signed')}({expression})"


def in_namespace(namespace: str, lines: Iterable[str]) -> Iterator[str]:
    yield f"namespace {namespace} {{"
    yield from lines
    yield "}"
