"""Strings and `print`. Python does the formatting, at run time, on a copy of the values as they are now."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from regsim.compiler.capture import Captured
from regsim.compiler.python.special_methods import users_methods
from regsim.compiler.values import Either, Function, Method, Once, Range, Text, is_known, taken_apart
from regsim.errors import CompileError
from regsim.lanes.control import call_host
from regsim.lanes.numbers.scalars import Scalar

if TYPE_CHECKING:
    from regsim.compiler.expressions import Evaluator


def _parts(value: Any) -> tuple[Callable[..., Any], Any] | None:
    if isinstance(value, Function | Method | Once) or (isinstance(value, Range) and value.counted_from is not None):
        raise CompileError(f"compiled code cannot show {value.description}")
    if isinstance(value, Range):
        return range, (value.start, value.stop, value.step)
    return None if isinstance(value, Scalar | Captured | Text) else taken_apart(value)


def _leaves(value: Any) -> list[Any]:
    """The value and all that it holds."""
    apart = _parts(value)
    return [value, *(leaf for part in (apart[1] if apart else ()) for leaf in _leaves(part))]


def _copied(tracer: Evaluator, use: Callable[..., Any], values: Any, chosen: dict[int, Any]) -> Any:
    """`use(*copies)`, with a branch for each thing that an `Either` in the values can be.

    A later change to a list or a register does not reach its copy.
    """
    undecided: list[Either] = []

    def copy(value: Any) -> Any:
        value = chosen.get(id(value), value)
        if isinstance(value, Either):
            undecided.append(value)
        apart = _parts(value)
        return value if apart is None else Text(apart[0], tuple(map(copy, apart[1])))

    copies = list(map(copy, values))
    if not undecided:
        return use(*copies)
    return tracer.each(lambda known: _copied(tracer, use, values, chosen | {id(undecided[0]): known}), undecided[0])


def text(tracer: Evaluator, build: Callable[..., str], *parts: Any) -> Any:
    """`build(*parts)`: a string, or a `Text` if it has to wait."""
    if is_known(parts) and not any(users_methods(type(each)) for each in _leaves(parts)):
        return tracer.run_python(build, *parts)
    return _copied(tracer, lambda *copies: Text(build, copies), parts, {})


def print_values(tracer: Evaluator, /, *values: Any, **keywords: Any) -> None:
    _copied(tracer, partial(call_host, lambda given, named: print(*given, **named)), (values, keywords), {})
