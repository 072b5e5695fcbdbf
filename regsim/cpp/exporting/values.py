"""What a Python expression stands for while it is exported: C++ with a type, or something known at compile time."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any

from regsim.compiler.python.source import Definition
from regsim.formats import BOOL, LIMITS, DType


class Refusal(Exception):
    """Python that has no C++. The statement that it is in adds the line."""

    def __init__(self, message: str, fix: str = "") -> None:
        self.message, self.fix = message, fix


class NotConstant(Refusal):
    """The export starts again with these origins as compile-time values, if they are not that already."""

    def __init__(self, what: str, origins: frozenset[Hashable]) -> None:
        super().__init__(f"C++ needs {what} at compile time", "make it a constant, or a parameter with a default")
        self.origins = origins


@dataclass(frozen=True)
class Integer:
    """A Python integer within a range, held in a C type. With `wraps` it is a NumPy uint32 or uint64."""

    dtype: DType
    low: int
    high: int
    wraps: bool = False

    @staticmethod
    def of(dtype: DType, wraps: bool = False) -> Integer:
        return Integer(dtype, *((0, 1) if dtype == BOOL else LIMITS[dtype]), wraps)


@dataclass(frozen=True)
class LowBits:
    """An integer that no C type holds. Only its low 64 bits are known."""


@dataclass(frozen=True)
class Real:
    dtype: DType
    #: A Python float, which is held as float32; and whether that has rounded it.
    is_python: bool = False
    is_rounded: bool = False


@dataclass(frozen=True)
class Address:
    space: str
    dtype: DType
    #: Of an array: its sizes after the first.
    inner: tuple[int, ...] = ()


@dataclass(frozen=True)
class Object:
    """A register, a tensor, a queue, a struct, or an instance of the user's class, which has `members`."""

    kind: type
    c_type: str
    dtype: DType | None = None
    members: Any = None


Type = Integer | LowBits | Real | Address | Object
TRUTH = Integer.of(BOOL)


class Rank(IntEnum):
    """How tightly C++ binds an operator."""

    CHOICE, OR, AND, BITS, COMPARISON, SHIFT, SUM, PRODUCT, PREFIX, ATOM = range(10)


class Effect(IntEnum):
    NONE, READS, WRITES = range(3)


@dataclass(frozen=True)
class Code:
    """An expression that is computed at run time."""

    text: str
    type: Type
    rank: Rank = Rank.ATOM
    effect: Effect = Effect.NONE
    #: What would have to be fixed to make it a compile-time value.
    origins: frozenset[Hashable] = frozenset()
    is_lvalue: bool = False
    #: Of an object that is being made: the arguments of its constructor.
    arguments: str | None = None
    #: Of a product that may overflow: the same in uint64_t, for where only its low bits count.
    wrapped: Code | None = None

    def within(self, rank: int) -> str:
        return self.text if self.rank >= rank else f"({self.text})"


def derived(text: str, type: Type, rank: Rank, *parts: Code, effect: Effect = Effect.NONE) -> Code:
    origins = frozenset[Hashable]().union(*(each.origins for each in parts))
    return Code(text, type, rank, max([effect, *(each.effect for each in parts)]), origins)


@dataclass(frozen=True, eq=False)
class Known:
    value: Any
    #: For a constant with a name: declares it if need be, and gives its C++.
    spelled: Callable[[], Code] | None = None


@dataclass(eq=False)
class Items:
    """A tuple, a list, a `range` as its start, stop and step, or a struct that is not yet written out."""

    items: list[Value]
    kind: Any = tuple
    names: tuple[str, ...] = ()
    #: The body that it was made in. A list cannot grow in another, which may not run.
    home: object = None


@dataclass(frozen=True, eq=False)
class Function:
    """A helper, with the values that it has been given so far, such as `self`."""

    node: Definition
    filename: str
    namespace: dict[str, Any]
    #: The variables around a nested function.
    scope: Mapping[str, Value]
    defaults: Mapping[str, Value]
    given: tuple[Value, ...] = ()
    #: The decorated function, if it is a vector or SIMT function or a kernel.
    device: Any = None


@dataclass(frozen=True, eq=False)
class Method:
    owner: Value
    name: str


@dataclass(frozen=True)
class Unusable:
    reason: str


Value = Code | Known | Items | Function | Method | Unusable


@dataclass(eq=False)
class Members:
    """One class in C++, for the instances that one place in the source makes."""

    name: str
    key: Any
    #: With each attribute's text as it follows `object.`.
    attributes: dict[str, Value] = field(default_factory=dict)
    fields: dict[str, str] = field(default_factory=dict)
    methods: list[str] = field(default_factory=list)


def mapped(value: Value, name: str, change: Callable[[Any, str], Value]) -> Value:
    """Changes each leaf. It is named after the whole, and its place in that."""
    if not isinstance(value, Items):
        return change(value, name)
    names = [f"{name}_{each}" for each in value.names] or [f"{name}{k}" for k in range(len(value.items))]
    return replace(value, items=[mapped(*each, change) for each in zip(value.items, names, strict=True)])


def leaves(value: Value) -> Iterator[Value]:
    if isinstance(value, Items):
        for each in value.items:
            yield from leaves(each)
    else:
        yield value


def shape_of(value: Value) -> Hashable:
    """Equal for values that lead to the same C++ in a function that is given them."""
    match value:
        case Code(type=Object(members=Members(key=key))):
            return key
        case Code():
            return value.type
        case Items():
            return value.kind, *map(shape_of, value.items)
        case Known(value=known):
            return type(known).__name__, known if isinstance(known, Hashable) and known == known else repr(known)
        case Function():
            return value.node, *map(shape_of, value.given)
    raise Refusal("a method of a register, a tensor or a queue cannot be passed on", "call it here")


def origins_of(value: Value) -> frozenset[Hashable]:
    return frozenset[Hashable]().union(*(each.origins for each in leaves(value) if isinstance(each, Code)))


def is_known(value: Value) -> bool:
    return all(isinstance(each, Known) for each in leaves(value))


def constant(value: Value, what: str) -> Any:
    """The Python object."""
    if not is_known(value):
        raise NotConstant(what, origins_of(value))
    if isinstance(value, Known):
        return value.value
    assert isinstance(value, Items)
    items = [constant(each, what) for each in value.items]
    if value.names:
        return value.kind(**dict(zip(value.names, items, strict=True)))
    return range(*items) if value.kind is range else value.kind(items)
