"""Binds a call's arguments to a function's parameters, and applies their C types."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable
from types import FunctionType, MethodType
from typing import Any, Self

import numpy as np

from regsim.compiler.python.c_types import as_argument, parameter_types
from regsim.compiler.python.source import ByCode, take_source
from regsim.errors import UsageError
from regsim.formats import LIMITS
from regsim.machine.pointer import Pointer

_NEVER_CONVERTED = frozenset({int, float, bool, Pointer})


class Parameters:
    """What the functions made from one `def`, with equal annotations, have in common.

    Arguments are kept as a list with one item for each of `names`; `*args` is a tuple in it, and
    `**kwargs` a dict.
    """

    def __init__(self, function: FunctionType, compiled: dict[Any, Any]) -> None:
        self.annotations, self._positional = dict(function.__annotations__), function.__code__.co_argcount
        self.label = function.__name__
        take_source(function)
        _follow_autoreload()
        self._signature = inspect.signature(function, follow_wrapped=False)
        parameters = list(self._signature.parameters.values())
        self.names = [each.name for each in parameters]
        #: What messages call them. Code that stands for C++ brings the names of its source.
        self._labels = getattr(function, "labels", self.names)
        self._kinds = [each.kind for each in parameters]
        self._all_positional = all(kind <= inspect.Parameter.POSITIONAL_OR_KEYWORD for kind in self._kinds)
        # An int within the bounds needs no more work; for a float type no int is.
        self._typed = [
            (self.names.index(name), wanted, *LIMITS.get(wanted, (1, 0)), f"argument {name} of {self.label}")  # type: ignore[arg-type]
            for name, wanted in parameter_types(function).items()
        ]
        #: Whatever the compiler keeps for this code.
        self.compiled = compiled

    def bind(
        self,
        function: FunctionType,
        arguments: tuple[Any, ...],
        keywords: dict[str, Any],
        convert: Callable[[Any, str], Any],
    ) -> list[Any]:
        """`convert` is given each argument with its name."""
        missing = len(self.names) - len(arguments)
        if self._all_positional and not keywords and (not missing or 0 < missing <= len(function.__defaults__ or ())):
            values = [*arguments, *function.__defaults__[-missing:]] if missing else [*arguments]  # type: ignore[index]
            for k, value in enumerate(values):
                if type(value) not in _NEVER_CONVERTED:
                    values[k] = convert(value, self._labels[k])
        else:
            values = self._bind_slowly(function, arguments, keywords, convert)
        for k, wanted, low, high, what in self._typed:
            value = values[k]
            if not (type(value) is int and low <= value <= high) and type(value) is not wanted:
                values[k] = as_argument(value, wanted, what)
        return values

    def _bind_slowly(
        self,
        function: FunctionType,
        arguments: tuple[Any, ...],
        keywords: dict[str, Any],
        convert: Callable[[Any, str], Any],
    ) -> list[Any]:
        try:
            given = self._signature.bind(*arguments, **keywords).arguments
        except TypeError as error:
            raise UsageError(f"{self.label}({', '.join(self.names)}): {error}") from None
        # Functions of one `def` can differ in their defaults.
        positional = self.names[: self._positional]
        defaults = dict(zip(positional[::-1], (function.__defaults__ or ())[::-1], strict=False))
        given = defaults | (function.__kwdefaults__ or {}) | given
        values: list[Any] = []
        for name, kind in zip(self.names, self._kinds, strict=True):
            if kind == inspect.Parameter.VAR_POSITIONAL:
                values.append(tuple(convert(item, f"{name}[{k}]") for k, item in enumerate(given.get(name, ()))))
            elif kind == inspect.Parameter.VAR_KEYWORD:
                values.append({key: convert(item, key) for key, item in given.get(name, {}).items()})
            else:
                value = given[name]
                values.append(value if type(value) in _NEVER_CONVERTED else convert(value, name))
        return values

    def call(self, function: FunctionType, values: list[Any]) -> Any:
        if self._all_positional:
            return function(*values)
        bound = inspect.BoundArguments(self._signature, dict(zip(self.names, values, strict=True)))
        return function(*bound.args, **bound.kwargs)


#: Nothing that is compiled holds its function's code, so the machine code is freed with the function.
_by_code: ByCode[list[Parameters]] = ByCode()


def parameters_of(function: FunctionType) -> Parameters:
    """Found by code object, because a nested function is decorated again at each call of its method."""
    latest = _by_code.get(function.__code__) or _by_code.keep(function.__code__, [Parameters(function, {})])
    parameters = latest[0]
    if parameters.annotations != function.__annotations__:
        parameters = latest[0] = Parameters(function, parameters.compiled)
    return parameters


def plain_integer(value: Any) -> Any:
    """NumPy's integers would wrap; as arguments they become Python's."""
    return int(value) if isinstance(value, np.integer) else value


class Decorated:
    """A user's function under one of regsim's decorators. It binds as a method and pickles by name."""

    __qualname__: str
    decorator = ""

    def __init__(self, function: Any, **options: Any) -> None:
        if not isinstance(function, FunctionType):
            raise UsageError(f"@rs.{self.decorator} takes a plain Python function, not {function!r}")
        if function.__code__.co_flags & (inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR):
            raise UsageError(f"@rs.{self.decorator} does not take a generator or coroutine, whose body would not run")
        self.__wrapped__, self._options = function, options
        self.__name__, self.__qualname__ = function.__name__, function.__qualname__
        self.__module__, self.__doc__ = function.__module__, function.__doc__
        self._code, self._parameters = function.__code__, parameters_of(function)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self if instance is None else MethodType(self, instance)  # type: ignore[arg-type]

    def __reduce__(self) -> str | tuple[Any, ...]:
        found = functools.reduce(
            lambda at, name: getattr(at, name, None), self.__qualname__.split("."), sys.modules.get(self.__module__)
        )
        if found is self:
            return self.__qualname__
        return functools.partial(type(self), **self._options), (self.__wrapped__,)

    def __repr__(self) -> str:
        return f"<{self.decorator} {self.__qualname__}>"


class Launched(Decorated):
    """One that is subscripted before it is called, which a bound method does not allow."""

    #: The instance, if it is used as a method.
    _bound: tuple[Any, ...] = ()
    _unbound: Launched

    def __get__(self, instance: object, owner: type | None = None) -> Self:
        if instance is None:
            return self
        bound = object.__new__(type(self))
        bound.__dict__.update(self.__dict__, _bound=(instance,), _unbound=self)
        return bound

    def __reduce__(self) -> str | tuple[Any, ...]:
        return (Launched.__get__, (self._unbound, *self._bound)) if self._bound else super().__reduce__()


def _are_decorated(old: object, new: object) -> bool:
    return isinstance(old, Decorated) and type(old) is type(new)


def _update(old: Decorated, new: Decorated) -> None:
    vars(old).update(vars(new))


_AUTORELOAD_RULE = _are_decorated, _update


def _follow_autoreload() -> None:
    """IPython's %autoreload updates in place only the kinds of object that it has a rule for."""
    autoreload = sys.modules.get("IPython.extensions.autoreload")
    if autoreload is not None and _AUTORELOAD_RULE not in autoreload.UPDATE_RULES:
        autoreload.UPDATE_RULES.append(_AUTORELOAD_RULE)
