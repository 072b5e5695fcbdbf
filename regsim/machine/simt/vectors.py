"""What the short vectors of SIMT code, such as `half2` and `float4`, have in common."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np

from regsim.errors import bad_operand
from regsim.formats import DType, type_name
from regsim.lanes.numbers import Number, describe, from_lane, to_lane
from regsim.machine.unit import UNIT

#: Each class, by the type that a pointer to it has.
VECTOR_OF: dict[DType, type[ShortVector]] = {}
_FIELDS = "xyzw"


class ShortVector(tuple[Any, ...]):
    """Two to four scalars of one type, named `x`, `y`, `z` and `w`. As in any tuple, they cannot be assigned."""

    __slots__ = ()
    __array_ufunc__ = None
    element: ClassVar[DType]
    length: ClassVar[int]
    #: The whole vector in memory, where it is aligned to its size. A vector of three takes the room of four.
    dtype: ClassVar[DType]
    x: Any
    y: Any
    z: Any
    w: Any

    def __new__(cls, *components: Number) -> Self:
        if len(components) != cls.length:
            raise bad_operand(f"a {cls.__name__} has {cls.length} components, not {len(components)}")
        return cls.mapping(cls.converted, components)

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(str, self))})"

    @classmethod
    def converted(cls, value: Number) -> Number:
        return from_lane(to_lane(value, cls.element, f"a component of a {cls.__name__}"), cls.element)

    @classmethod
    def mapping(cls, function: Callable[..., Number], *vectors: tuple[Any, ...]) -> Self:
        """`function` of each place's components. A component that is undefined spoils only its own place."""
        return tuple.__new__(cls, map(partial(UNIT.get().compute, function), *vectors))

    @classmethod
    def require(cls, value: object, name: str) -> Self:
        if not isinstance(value, cls):
            raise bad_operand(f"{name} takes a {cls.__name__} here, not {describe(value)}")
        return value

    def _no_operator(self, *others: object) -> Any:
        raise bad_operand(f"this operator does not take a {type(self).__name__}", "work on .x, .y and so on")

    # A tuple would join, repeat or compare its items.
    __add__ = __radd__ = __mul__ = __rmul__ = __lt__ = __le__ = __gt__ = __ge__ = _no_operator


def vector_type(name: str, element: DType, length: int, base: type[ShortVector] = ShortVector) -> type[ShortVector]:
    members = {field: property(operator.itemgetter(k)) for k, field in enumerate(_FIELDS[:length])}
    dtype = np.dtype([(name, element, 4 if length == 3 else length)])
    facts = {"element": element, "length": length, "dtype": dtype, "__slots__": (), "__module__": "regsim.simt"}
    doc = f"A short vector of {length} {type_name(element)}."
    VECTOR_OF[dtype] = kind = type(name, (base,), {**members, **facts, "__doc__": doc})
    return kind


def vector_dtype(given: object) -> DType | None:
    """If a class or a dtype is that of a short vector."""
    if isinstance(given, type) and issubclass(given, ShortVector):
        return given.dtype
    return VECTOR_OF[given].dtype if isinstance(given, np.dtype) and given in VECTOR_OF else None
