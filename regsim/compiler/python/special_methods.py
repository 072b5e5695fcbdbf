"""The methods that a user's named tuple, enum or subclass of a number or string adds to its values.

Python calls some of them unasked. Run by the compiler, they would see its stand-ins, and whatever they read from
outside would never be read again. So the operators among them are compiled, and any other is refused.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, FrameType, FunctionType
from typing import Any

from regsim.errors import CompileError
from regsim.lanes.numbers.scalars import kind_of

_LIBRARIES = ("regsim", "enum", "collections", "typing", "abc", "numpy", "ml_dtypes")
_MIRRORED = {"lt": "gt", "gt": "lt", "le": "ge", "ge": "le", "eq": "eq", "ne": "ne"}


def is_generated_constructor(function: object) -> bool:
    """Whether it is the `__new__` that `namedtuple` writes."""
    return isinstance(function, FunctionType) and (function.__module__ or "").startswith("namedtuple_")


def _is_users(member: Any) -> bool:
    return (member.__module__ or "").partition(".")[0] not in _LIBRARIES and not is_generated_constructor(member)


def _function_of(member: Any) -> Any:
    """What a static method, a class method or a property runs."""
    return next((getattr(member, name) for name in ("__func__", "fget", "func") if hasattr(type(member), name)), member)


def _users_methods(kind: type) -> dict[str, FunctionType]:
    members = {name: (base, _function_of(each)) for base in reversed(kind.__mro__) for name, each in vars(base).items()}
    return {
        name: function
        for name, (base, function) in members.items()
        if isinstance(function, FunctionType) and _is_users(base) and _is_users(function) and "__annotate" not in name
    }


# mypy takes a class that defines `__hash__` for unhashable.
users_methods: Callable[[type], dict[str, FunctionType]] = lru_cache(maxsize=1024)(_users_methods)


def method_for(operation: str, operands: tuple[Any, ...]) -> tuple[FunctionType, tuple[Any, ...]] | None:
    """The user's method that Python would call for an operation such as "add", with its arguments."""
    left, right = kind_of(operands[0]), kind_of(operands[-1])
    own = users_methods(left).get(f"__{operation}__")
    reflected = len(operands) == 2 and users_methods(right).get(f"__{_MIRRORED.get(operation, 'r' + operation)}__")
    # A subclass goes first, unless it merely inherits its arithmetic.
    is_new = operation in _MIRRORED or reflected is not users_methods(left).get(f"__r{operation}__")
    if reflected and is_new and right is not left and issubclass(right, left):
        return reflected, operands[::-1]
    if own:
        return own, operands
    if reflected and left in (int, float, bool) and not issubclass(right, int | float):
        return reflected, operands[::-1]
    if reflected and not issubclass(left, right):
        raise CompileError(f"compiled code cannot tell whether Python would call {reflected.__qualname__} here")
    return None


@contextmanager
def refusing(methods: set[CodeType]) -> Iterator[None]:
    """Refuses the compilation if Python enters one of these methods."""

    def entered(frame: FrameType, event: str, argument: Any) -> None:
        if frame.f_code in methods:
            message = f"compiled code cannot follow the call of {frame.f_code.co_qualname} that Python makes here"
            raise CompileError(message, fix="call the method by its name")

    previous: Callable[..., Any] | None = sys.gettrace()
    sys.settrace(entered)
    try:
        yield
    finally:
        sys.settrace(previous)
