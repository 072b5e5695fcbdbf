"""Parameters that the vendor's prototypes of one call name differently."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from regsim.errors import bad_operand

Function = TypeVar("Function", bound=Callable[..., Any])


def also_named(**parameters: str) -> Callable[[Function], Function]:
    """Lets each keyword given here stand for the parameter that is its value."""

    def decorate(function: Function) -> Function:
        @wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            for other in keywords.keys() & parameters.keys():
                if parameters[other] in keywords:
                    raise bad_operand(f"{function.__name__} is given {parameters[other]} twice, once as {other}")
                keywords[parameters[other]] = keywords.pop(other)
            return function(*arguments, **keywords)

        return cast(Function, call)

    return decorate
