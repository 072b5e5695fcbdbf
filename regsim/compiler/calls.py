"""Calls in compiled code: the user's helpers, regsim's instructions, and the built-ins that it takes."""

from __future__ import annotations

import ast
import builtins
import math
import operator
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import partial, reduce
from types import FunctionType, MethodType
from typing import TYPE_CHECKING, Any

import numpy as np

from regsim.compiler.capture import Captured, is_regsim
from regsim.compiler.values import Either, Function, Method, Once, Opaque, Range, Text
from regsim.errors import CompileError, bad_operand
from regsim.formats import F64
from regsim.lanes import integers, numbers, scalars
from regsim.lanes.control import call_host, require
from regsim.lanes.scalars import NeededAtCompileTime, Scalar, is_number, kind_of, origins_of
from regsim.machine.pointer import Pointer
from regsim.machine.unit import UNIT
from regsim.sites import is_own

if TYPE_CHECKING:
    from regsim.compiler.expressions import Evaluator

_CHANGE_A_LIST = ("append", "extend", "insert", "pop", "reverse", "clear")
_READ_ONLY_METHODS = ("index", "count", "copy", "get", "keys", "values", "items")
_PURE_MODULES = ("math", "_operator", "ml_dtypes")
_PURE = (np.dtype, np.finfo, np.iinfo, np.issubdtype, np.result_type, round, pow, complex, issubclass, slice, ord, chr)


def is_known(value: Any) -> bool:
    """Whether a value holds nothing that waits for run time."""
    if isinstance(value, tuple | list):
        return all(map(is_known, value))
    if isinstance(value, dict):
        return all(map(is_known, value.values()))
    return not (isinstance(value, Opaque | Function) or hasattr(type(value), "__export__"))


def text(build: Callable[..., str], *parts: Any) -> str | Text:
    return build(*parts) if is_known(parts) else Text(build, parts)


def uses_up_its_argument(function: Any) -> bool:
    return any(function is each for each in (tuple, list, sum, min, max))


def _bind(function: Function, arguments: list[Any], keywords: dict[str, Any]) -> dict[str, Any]:
    spec: ast.arguments = function.node.args
    label = getattr(function.node, "name", "the lambda")
    positional = [each.arg for each in (*spec.posonlyargs, *spec.args)]
    by_name = [each.arg for each in (*spec.args, *spec.kwonlyargs)]
    variables, extra = dict(zip(positional, arguments, strict=False)), tuple(arguments[len(positional) :])
    unknown = {name: value for name, value in keywords.items() if name not in by_name}
    if extra and not spec.vararg:
        raise CompileError(f"{label} takes {len(positional)} positional arguments, but {len(arguments)} are given")
    if unknown and not spec.kwarg:
        raise CompileError(f"{label} has no parameter {next(iter(unknown))}")
    for name in dict.fromkeys([*positional, *by_name]):
        if name in keywords and name in by_name:
            if name in variables:
                raise CompileError(f"{label} is given {name} twice")
            variables[name] = keywords[name]
        elif name not in variables:
            try:
                variables[name] = function.default(name)
            except KeyError:
                raise CompileError(f"{label} is not given its argument {name}") from None
    return variables | {each.arg: value for each, value in ((spec.vararg, extra), (spec.kwarg, unknown)) if each}


def call(tracer: Evaluator, function: Any, arguments: list[Any], keywords: dict[str, Any]) -> Any:
    if isinstance(function, Function):
        return tracer.inline(function, _bind(function, arguments, keywords))
    if isinstance(function, Method):
        return _call_method(tracer, function, arguments, keywords)
    if isinstance(function, Captured):
        return _call_object(tracer, function, arguments, keywords)

    def with_types_known(*values: Any) -> Any:
        return _call_native(
            tracer, function, values[: len(arguments)], dict(zip(keywords, values[len(arguments) :], strict=True))
        )

    return tracer.each(with_types_known, *arguments, *keywords.values())


def _ask(tracer: Evaluator, function: Any, arguments: Any, keywords: dict[str, Any]) -> Any:
    """Makes a call before the machine code starts, each time, and captures its result."""
    path_of = tracer.capture.path_of
    given = [*map(path_of, arguments), *(f"{name}={path_of(value)}" for name, value in keywords.items())]
    return tracer.capture.read(f"{path_of(function)}({', '.join(given)})")


def _call_object(tracer: Evaluator, function: Captured, arguments: list[Any], keywords: dict[str, Any]) -> Any:
    if is_regsim(type(function.value)):
        return tracer.native(UNIT.get().issue, getattr(function.value, "__name__", "this"))
    if isinstance(function.value, partial):
        bound = {name: function.ask("{}.keywords")[name] for name in function.ask("{}.keywords")}
        return call(tracer, function.ask("{}.func"), [*function.ask("{}.args"), *arguments], bound | keywords)
    if (
        isinstance(getattr(function.value, "__self__", None), dict | list)
        and function.value.__name__ in _READ_ONLY_METHODS
    ):
        return _ask(tracer, function, arguments, keywords)
    if isinstance(getattr(type(function.value), "__call__", None), FunctionType):  # noqa: B004
        return call(tracer, function.ask("{}.__call__"), arguments, keywords)
    return _call_native(
        tracer,
        function.ask("{}", fixed=True).value if _is_pure(function.value) else function.value,
        tuple(arguments),
        keywords,
    )


def _call_method(tracer: Evaluator, method: Method, arguments: list[Any], keywords: dict[str, Any]) -> Any:
    function, owner = method.function, method.instance
    if isinstance(function, Function):
        return call(tracer, function, [owner, *arguments], keywords)
    if isinstance(owner, Captured):
        if not getattr(function, "is_query", False):
            return tracer.native(UNIT.get().issue, function.__name__)
        return _ask(tracer, function, [owner, *arguments], keywords)
    if isinstance(owner, str):
        return tracer.native(
            text, lambda given, named: function(owner, *given, **dict(named)), tuple(arguments), tuple(keywords.items())
        )
    if isinstance(owner, list) and function.__name__ in _CHANGE_A_LIST:
        tracer.require_own(owner)
    elif not isinstance(owner, list | dict):
        return call(tracer, MethodType(function, owner), arguments, keywords)
    elif function.__name__ not in _READ_ONLY_METHODS:
        raise CompileError(f"compiled code does not take {type(owner).__name__}.{function.__name__}")
    return tracer.native(function, owner, *arguments, **keywords)


def _is_pure(function: Any) -> bool:
    module = (getattr(function, "__module__", None) or "").partition(".")[0]
    return isinstance(function, np.ufunc) or module in _PURE_MODULES or any(function is each for each in _PURE)


def _is_number_type(function: Any) -> bool:
    if not isinstance(function, type) or function in (np.void, np.object_):
        return False
    return function in (int, float, bool) or (issubclass(function, np.generic) and is_number(np.zeros(1, function)[0]))


def _call_native(tracer: Evaluator, function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    name = getattr(function, "__name__", "")
    code = getattr(getattr(function, "__func__", function), "__code__", None)
    if getattr(function, "is_query", False):
        return _ask(tracer, function, arguments, keywords)
    if (code is not None and is_own(code)) or (isinstance(function, type) and is_regsim(function)):
        lists = (
            tracer.items(each) if isinstance(each, Captured) and isinstance(each.value, list) else each
            for each in arguments
        )
        result = tracer.native(function, *lists, **keywords)
        if isinstance(result, Pointer) and all(result is not each for each in (*arguments, *keywords.values())):
            tracer.moved_pointer = result
        return result
    if getattr(builtins, name, None) is function and name in _BUILTINS:
        try:
            return _BUILTINS[name](tracer, *arguments, **keywords)
        except TypeError:
            raise CompileError(f"compiled code does not take {name}() with these arguments") from None
    at_run_time = len(arguments) == 1 and isinstance(arguments[0], Scalar) and not keywords
    if at_run_time and _is_number_type(function):
        return tracer.native(scalars.converted, function, arguments[0])
    if at_run_time and function is round:
        return tracer.native(_whole("rint"), arguments[0])
    if at_run_time and getattr(math, name, None) is function and name in _MATH:
        return tracer.native(_MATH[name], arguments[0])
    if name in ("_replace", "_asdict") or (isinstance(function, type) and hasattr(function, "_make")):
        return tracer.native(function, *arguments, **keywords)
    is_method = isinstance(getattr(function, "__self__", None), int | float | tuple | np.generic)
    if (
        _is_pure(function)
        or _is_number_type(function)
        or is_method
        or (isinstance(function, type) and issubclass(function, Enum))
    ):
        if function is bool and arguments:
            return tracer.native(bool, *arguments)
        if not is_known([arguments, keywords]):
            fix = "regsim.simt has the chip's math functions, such as expf and sqrtf"
            raise NeededAtCompileTime(origins_of(*arguments, *keywords.values()), f"each argument of {name}", fix)
        return tracer.native(function, *arguments, **keywords)
    raise CompileError(
        f"compiled code cannot call {name or numbers.describe(function)}",
        fix=("" if function is breakpoint else "call it outside and pass the result in, or ")
        + 'use rs.config(engine="python")',
    )


def _whole(rounding: str) -> Callable[[Scalar], Scalar]:
    def rounded(value: Scalar) -> Scalar:
        whole = value.integer if value.is_integer else integers.from_float(getattr(value.as_float(float), rounding)())
        return Scalar(int, whole, value.origins)

    return rounded


def _sqrt(value: Scalar) -> Scalar:
    number = value.as_float(float).astype(F64)
    require(~(number < 0), lambda: ValueError("math domain error"))
    return Scalar(float, number.sqrt(), value.origins)


_MATH: dict[str, Callable[[Scalar], Any]] = {
    "floor": _whole("floor"),
    "ceil": _whole("ceil"),
    "trunc": _whole("trunc"),
    "sqrt": _sqrt,
    "fabs": lambda value: abs(scalars.converted(float, value)),
    "isnan": lambda value: scalars.converted(bool, value != value),
    "isinf": lambda value: abs(scalars.converted(float, value)) == math.inf,
    "isfinite": lambda value: abs(scalars.converted(float, value)) < math.inf,
}


def _extreme(beats: Callable[[Any, Any], Any], tracer: Evaluator, *values: Any) -> Any:
    def better(best: Any, value: Any) -> Any:
        flag, origins = tracer.truth(tracer.native(beats, value, best))
        if not flag.is_constant and all(isinstance(each, Scalar) or is_number(each) for each in (best, value)):
            a, b = Scalar.of(value), Scalar.of(best)
            if a.kind is b.kind:
                chosen = scalars.choose(flag, a, b, origins)
                if a.kind is not int:
                    return chosen
                pick = min if beats is operator.lt else max
                return numbers.assuming(chosen, pick(a.held.low, b.held.low), pick(a.held.high, b.held.high))
        return tracer.branch(flag, origins, lambda: value, lambda: best)

    candidates = tracer.items(values[0]) if len(values) == 1 else values
    return reduce(partial(tracer.each, better), candidates)


def _range(tracer: Evaluator, *bounds: Any) -> Any:
    if not all(each.is_integer if isinstance(each, Scalar) else hasattr(each, "__index__") for each in bounds):
        raise CompileError("range() takes integers")
    start, stop, step = (0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1) if len(bounds) == 2 else bounds
    start, stop, step = (numbers.as_integer(each, "a bound of range") for each in (start, stop, step))
    require(step != 0, lambda: bad_operand("range() arg 3 must not be zero"))
    return range(start, stop, step) if is_known((start, stop, step)) and step else Range(start, stop, step)


def _len(tracer: Evaluator, value: Any) -> Any:
    if isinstance(value, Range):
        return _extreme(operator.gt, tracer, -((value.start - value.stop) // value.step), 0)
    return value.ask("len({})") if isinstance(value, Captured) else tracer.native(len, value)


def _once(tracer: Evaluator, source: Any) -> Once:
    left = tracer.own([source])

    def take() -> Any:
        tracer.require_own(left)
        if not left:
            raise CompileError("this iterator has been used already", fix="make a new one")
        return left.pop() if isinstance(source, Range | range) else source

    return Once(take)


def _lazily(tracer: Evaluator, value: Any) -> Iterable[Any]:
    return value if isinstance(value, list | Once | Iterator) else tracer.items(value)


def _reversed(tracer: Evaluator, value: Any) -> Once:
    if isinstance(value, Range):
        last = value.start + (_len(tracer, value) - 1) * value.step
        return _once(tracer, Range(last, value.start - value.step, -value.step))
    return _once(tracer, value[::-1] if isinstance(value, range) else reversed(_lazily(tracer, value)))  # type: ignore[call-overload]


def _enumerate(tracer: Evaluator, iterable: Any, start: Any = 0) -> Once:
    source = iterable.take() if isinstance(iterable, Once) else iterable
    if isinstance(source, range) or (isinstance(source, Range) and source.counted_from is None):
        return _once(tracer, Range(source.start, source.stop, source.step, start))
    return _once(tracer, ((start + k, item) for k, item in enumerate(_lazily(tracer, source))))


def _zip(tracer: Evaluator, *columns: Any, strict: bool = False) -> Once:
    return _once(tracer, zip(*(_lazily(tracer, each) for each in columns), strict=strict))


def _getattr(tracer: Evaluator, owner: Any, name: Any, *default: Any) -> Any:
    if default and not _ask(tracer, hasattr, (owner, name), {}):
        return default[0]
    return tracer.attribute(_identifier(name), owner)


def _print(tracer: Evaluator, *values: Any, **keywords: Any) -> None:
    call_host(lambda given, named: print(*given, **dict(named)), values, tuple(keywords.items()))


def _type(value: Any) -> Any:
    if isinstance(value, Captured):
        return value.ask("type({})")
    if isinstance(value, Opaque | Function):
        raise CompileError(f"compiled code cannot ask for the type of {value.description}")
    return kind_of(value)


def _isinstance(tracer: Evaluator, value: Any, kinds: Any) -> Any:
    if isinstance(value, Captured):
        return value.ask("isinstance({}, {})", kinds)
    return tracer.native(issubclass, _type(value), kinds)


def _super(tracer: Evaluator, *given: Any) -> Any:
    function = tracer.frame.function
    first = next(each.arg for each in ast.walk(function.node.args) if isinstance(each, ast.arg))
    return _ask(tracer, super, given or (function.outer("__class__"), tracer.look_up(tracer.frame, first)), {})


def _fold(combine: Callable[[Any, Any], Any], first: Any, tracer: Evaluator, values: Any) -> Any:
    flags = (Scalar(bool, *tracer.truth(value)) for value in tracer.items(values))
    result = reduce(combine, flags, Scalar.of(first))
    return bool(result.held) if result.held.is_constant else result


_BUILTINS: dict[str, Callable[..., Any]] = {
    "range": _range,
    "len": _len,
    "reversed": _reversed,
    "enumerate": _enumerate,
    "print": _print,
    "isinstance": _isinstance,
    "min": partial(_extreme, operator.lt),
    "max": partial(_extreme, operator.gt),
    "all": partial(_fold, operator.and_, True),
    "any": partial(_fold, operator.or_, False),
    "abs": lambda tracer, value: tracer.native(abs, value),
    "divmod": lambda tracer, a, b: tracer.native(divmod, a, b),
    "type": lambda tracer, value: _type(value),
    "getattr": _getattr,
    "hasattr": lambda tracer, owner, name: _ask(tracer, hasattr, (owner, name), {}),
    "super": _super,
    "tuple": lambda tracer, values=(): tuple(tracer.items(values)),
    "list": lambda tracer, values=(): tracer.own(tracer.items(values)),
    "dict": lambda tracer, **items: items,
    "zip": _zip,
    "sum": lambda tracer, values, start=0: _sum(tracer, tracer.items(values), start),
    "str": lambda tracer, value: text(str, value),
    "repr": lambda tracer, value: text(repr, value),
    "hex": lambda tracer, value: text(hex, value),
}


def _identifier(name: Any) -> str:
    if not isinstance(name, str) or not name.isidentifier():
        raise CompileError("getattr takes a name that is known at compile time")
    return name


def _sum(tracer: Evaluator, items: list[Any], start: Any) -> Any:
    if is_known([items, start]):
        return tracer.native(sum, items, start)
    if sum(isinstance(each, Either) or _type(each) is float for each in (start, *items)) > 2:
        raise CompileError("sum() of Python floats rounds differently in each Python version", fix="add them with +")
    return reduce(partial(tracer.each, partial(tracer.native, operator.add)), items, start)
