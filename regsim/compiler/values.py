"""Values that exist only in the compiler."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from regsim.compiler.liveness import Liveness
from regsim.compiler.source import Definition
from regsim.errors import CompileError
from regsim.lanes.scalars import Origins
from regsim.lanes.vector import Vec
from regsim.sites import Line

#: The value of a variable on a path that has not assigned it.
UNBOUND: Any = object()


class Opaque:
    """Python's own comparisons and truth test would give a wrong answer for these, so they are refused."""

    description = "this value"

    def __bool__(self) -> bool:
        raise CompileError(f"{self.description} cannot be used like this in compiled code")

    def __eq__(self, other: object) -> Any:
        raise CompileError(f"{self.description} cannot be compared in compiled code")

    __hash__ = object.__hash__


@dataclass(eq=False)
class Either(Opaque):
    """One of several values of different types or identities; `tag` says which, at run time."""

    tag: Vec
    options: dict[int, Any]
    origins: Origins
    description = "a value whose type depends on a run-time branch"


@dataclass(eq=False)
class Text(Opaque):
    """A string that is put together at run time, for `print` or `assert`."""

    build: Callable[..., str]
    parts: tuple[Any, ...]
    description = "a string made from run-time values"

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return self.build, self.parts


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
    #: Reads a name that is not local; for a function defined in compiled code, from its maker's frame.
    outer: Callable[[str], Any]
    #: Reads a parameter's default, or raises KeyError.
    default: Callable[[str], Any]
    #: For one from outside: the function object, of which anything can be asked at each call.
    outside: Any = None
    description = "a function"

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Function) and self.outside is not None and other.outside is not None:
            return bool(self.outside == other.outside)
        return self is other

    def __hash__(self) -> int:
        return hash(self.qualname)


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
    #: The line numbers of the calls that lead here.
    path: tuple[int, ...]
    #: The lines of those calls, innermost first.
    callers: tuple[Line, ...] = ()
    returns: list[Any] = field(default_factory=list)
    #: Pairs of names that `=` has given to one register.
    aliases: set[tuple[str, str]] = field(default_factory=set)
