"""Values that exist only in the compiler."""

from __future__ import annotations

import ast
from collections import ChainMap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any

from regsim.compiler.limits import MOST_PASSES_OF_A_LOOP
from regsim.compiler.python.liveness import Liveness
from regsim.compiler.python.scopes import free_names
from regsim.compiler.python.source import Definition
from regsim.errors import CompileError
from regsim.lanes.numbers.scalars import Origins, Scalar
from regsim.lanes.vector import Vec
from regsim.sites import Line

#: The value of a variable on a path that has not assigned it.
UNBOUND: Any = object()
_VIEWS: dict[type, Any] = {type(view({})): view for view in (dict.keys, dict.values, dict.items)}


class Opaque:
    """Python's own comparisons, hash and truth test would give a wrong answer for these, so they are refused."""

    description = "this value"

    def __bool__(self) -> bool:
        raise CompileError(f"{self.description} cannot be used like this in compiled code")

    def __eq__(self, other: object) -> Any:
        raise CompileError(f"{self.description} cannot be compared in compiled code")

    def __hash__(self) -> int:
        raise CompileError(f"{self.description} cannot be a key in compiled code")


@dataclass(eq=False)
class Either(Opaque):
    """One of several values of different types or identities; `tag` says which, at run time."""

    tag: Vec
    options: dict[int, Any]
    origins: Origins
    description = "a value whose type depends on a run-time branch"


@dataclass(eq=False)
class Text(Opaque):
    """A string that is put together at run time, for `print` or `assert`; or a value that goes into one."""

    build: Callable[..., str]
    parts: tuple[Any, ...]
    description = "a string made from run-time values"

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return self.build, self.parts

    def rebuilt(self, *parts: Any) -> Text:
        return Text(self.build, parts)


@dataclass(eq=False)
class Range(Opaque):
    """`range` with run-time bounds. With `counted_from` it is `enumerate` of one."""

    start: Any
    stop: Any
    step: Any
    counted_from: Any = None
    description = "a range with run-time bounds"

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return Range, (self.start, self.stop, self.step, self.counted_from)

    def __iter__(self) -> Iterator[Any]:
        values = range(self.start, self.stop, self.step)
        return iter(values) if self.counted_from is None else enumerate(values, self.counted_from)


@dataclass(eq=False)
class Once(Opaque):
    """What `enumerate`, `zip` and `reversed` give. As in Python, it reads lists as it goes, and is used up."""

    #: Gives an iterator, or a range that nothing has used yet.
    take: Callable[[], Any]
    description = "an iterator"

    def __iter__(self) -> Iterator[Any]:
        return iter(self.take())


@dataclass(eq=False)
class Function:
    """A Python function that is compiled into its caller."""

    node: Definition
    filename: str
    qualname: str
    #: Reads a name that neither it nor compiled code around it assigns.
    outer: Callable[[str], Any]
    #: Reads a parameter's default, or raises KeyError.
    default: Callable[[str], Any]
    #: For one from outside: the function object, of which anything can be asked at each call.
    outside: Any = None
    description = "a function"

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Function) and self.outside is not None and other.outside is not None:
            return bool(self.outside == other.outside)
        return isinstance(other, Function) and self.identity is other.identity

    def __hash__(self) -> int:
        return hash(self.node)

    @property
    def identity(self) -> object:
        return self

    def variables_with(self, name: str) -> dict[str, Any] | None:
        """Where compiled code around the function keeps a variable."""
        return None


@dataclass(eq=False, kw_only=True)
class Closure(Function):
    """A function that is defined in compiled code. It reads its maker's variables when it is called."""

    maker: Frame
    defaults: dict[str, Any]
    #: After a join: the variables of makers that have returned, and the closure that this is a copy of.
    carried: dict[str, Any] = field(default_factory=dict)
    original: Closure | None = None

    @property
    def identity(self) -> object:
        return self.original or self

    def variables_with(self, name: str) -> dict[str, Any] | None:
        return self.carried if name in self.carried else self.maker.variables_with(name)

    def _is_final(self, name: str) -> bool:
        """Whether the variable belongs to a maker that has returned, so that no frame carries it any more."""
        if name in self.carried or name in self.maker.liveness.locals:
            return name in self.carried or self.maker.has_returned
        return isinstance(self.maker.function, Closure) and self.maker.function._is_final(name)

    def parts(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Its defaults and final variables. None stands for itself, under a name with a star."""
        names = filter(self._is_final, sorted(free_names(self.node)))
        values = ((name, (self.variables_with(name) or {}).get(name, UNBOUND)) for name in names)
        return self.defaults, dict((f"*{name}", None) if value is self else (name, value) for name, value in values)

    def rebuilt(self, defaults: dict[str, Any], carried: dict[str, Any]) -> Closure:
        copy = replace(self, default=defaults.__getitem__, defaults=defaults, original=self.original or self)
        copy.carried = {name.lstrip("*"): copy if name[0] == "*" else value for name, value in carried.items()}
        return copy


@dataclass(eq=False)
class Method(Opaque):
    function: Any
    instance: Any
    description = "a method"

    def __bool__(self) -> bool:
        return True


@dataclass(eq=False)
class Frame:
    function: Function
    liveness: Liveness
    variables: dict[str, Any]
    #: The calls that lead here, outermost first, and their lines, innermost first.
    path: tuple[object, ...]
    callers: tuple[Line, ...] = ()
    caller: Frame | None = None
    #: The parameters as they were passed.
    arguments: dict[str, Any] = field(default_factory=dict)
    #: Those of the comprehensions that are running.
    inner_variables: ChainMap[str, Any] = field(default_factory=ChainMap)
    #: The latest value of each name that it has read from outside.
    free_variables: dict[str, Any] = field(default_factory=dict)
    #: The call that this frame is making.
    call: ast.Call | None = None
    returns: list[Any] = field(default_factory=list)
    has_returned: bool = False

    def variables_with(self, name: str) -> dict[str, Any] | None:
        return self.variables if name in self.liveness.locals else self.function.variables_with(name)


@dataclass(frozen=True)
class Container:
    """Makes a container or a struct of items. Its own constructor has run already, so it is passed over."""

    kind: type
    keys: tuple[Any, ...] = ()

    def __call__(self, *items: Any) -> Any:
        if self.kind is dict:
            return dict(zip(self.keys, items, strict=True))
        if self.keys:
            struct: Any = object.__new__(self.kind)
            for name, item in zip(self.keys, items, strict=True):
                object.__setattr__(struct, name, item)
            return struct
        return list(items) if self.kind is list else tuple.__new__(self.kind, items)


def taken_apart(value: Any) -> tuple[Callable[..., Any], Any] | None:
    """What a value holds, and a function that makes it again from that."""
    kind = type(value)
    if kind is list or isinstance(value, tuple):
        return Container(kind), value if kind is list else tuple.__getitem__(value, slice(None))
    if kind is dict:
        return Container(dict, tuple(value)), tuple(value.values())
    if kind is slice:
        return slice, (value.start, value.stop, value.step)
    if kind is Method:
        return Method, (value.function, value.instance)
    if kind in _VIEWS:
        return _VIEWS[kind], (dict(value.mapping),)
    if kind is Text:
        return value.rebuilt, value.parts
    if kind is Closure:
        return value.rebuilt, value.parts()
    if hasattr(kind, "__export__"):
        return value.__export__()
    members = {each.name: getattr(value, each.name) for each in fields(kind)} if is_dataclass(kind) else {}
    is_struct = any(isinstance(member, Scalar) for member in members.values())
    return (Container(kind, tuple(members)), tuple(members.values())) if is_struct else None


def is_known(value: Any) -> bool:
    """Whether a value holds nothing that waits for run time."""
    if isinstance(value, Opaque | Function) or hasattr(type(value), "__export__"):
        return False
    apart = taken_apart(value)
    return apart is None or all(map(is_known, apart[1]))


def known_length(items: Any) -> int:
    """Of a tuple, list or range, counted no further than one beyond the limit; otherwise 0."""
    return len(items[: MOST_PASSES_OF_A_LOOP + 1]) if type(items) in (tuple, list, range) else 0
