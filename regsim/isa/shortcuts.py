"""A quicker way through the few instructions that a kernel issues for every tile."""

from collections.abc import Callable
from functools import update_wrapper
from typing import Any, TypeVar, cast

from regsim.isa.table import TABLE

Function = TypeVar("Function", bound=Callable[..., Any])
#: The default of a shortcut's parameters.
NOTHING: Any = object()
#: What a call that is not the usual one can raise in a shortcut before it has changed anything.
UNUSUAL = AttributeError, LookupError, TypeError, ValueError


def given(*arguments: Any) -> tuple[Any, ...]:
    return arguments if arguments[-1] is not NOTHING else tuple([each for each in arguments if each is not NOTHING])


def with_shortcut(make: Callable[[Callable[..., Any]], Callable[..., Any]]) -> Callable[[Function], Function]:
    """Above `@instruction`: `make(binder)` returns the function that users call.

    That function carries out the usual call of an unobserved core by itself. It passes every other call on to the
    binder unchanged, so it has no errors of its own.
    """

    def replace(binder: Function) -> Function:
        public = update_wrapper(make(binder), binder)
        vars(public).update(vars(binder))
        if binder in TABLE:
            TABLE[public] = TABLE.pop(binder)
        return cast(Function, public)

    return replace
