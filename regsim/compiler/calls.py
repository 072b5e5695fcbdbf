"""Calls in compiled code: the user's helpers, regsim's instructions, and the built-ins that it takes."""

from __future__ import annotations

import builtins
import inspect
import math
import operator
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import lru_cache, partial, reduce
from itertools import islice
from types import FunctionType, MethodType
from typing import TYPE_CHECKING, Any

import numpy as np

from regsim.compiler.capture import Captured, is_regsim
from regsim.compiler.printing import print_values, text
from regsim.compiler.python.scopes import parameter_names
from regsim.compiler.python.source import Definition
from regsim.compiler.python.special_methods import is_generated_constructor, users_methods
from regsim.compiler.values import Either, Function, Method, Once, Opaque, Range, is_known
from regsim.errors import CompileError, bad_operand
from regsim.formats import F64
from regsim.lanes import numbers
from regsim.lanes.control import require
from regsim.lanes.numbers import integers, scalars
from regsim.lanes.numbers.scalars import NeededAtCompileTime, Scalar, is_number, kind_of, origins_of
from regsim.machine.unit import UNIT
from regsim.sites import is_own

if TYPE_CHECKING:
    from regsim.compiler.expressions import Evaluator

_CHANGE_A_LIST = ("append", "extend", "insert", "pop", "reverse", "clear")
_READ_ONLY_METHODS = ("index", "count", "copy", "get", "keys", "values", "items")
_MAKE_A_STRING = ("format", "join", "ljust", "rjust", "center", "zfill", "replace")
_PURE_MODULES = ("math", "ml_dtypes")
_PURE = (
    np.dtype, np.finfo, np.iinfo, np.issubdtype, np.result_type, round, pow, complex, issubclass, slice, ord, chr,
    operator.index, operator.concat, operator.contains, operator.countOf, operator.indexOf,
)  # fmt: skip
#: The members of `operator` that stand for an operator which changes nothing.
_BINARY = (
    "add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "lshift", "rshift", "and_", "or_", "xor",
    "eq", "ne", "lt", "le", "gt", "ge",
)  # fmt: skip
_UNARY = ("neg", "pos", "abs", "invert", "inv")


def uses_up_its_argument(function: Any) -> bool:
    return any(function is each for each in (tuple, list, sum, min, max))


@lru_cache(maxsize=1024)
def _signature(node: Definition) -> inspect.Signature:
    """Without defaults, which a function can change."""
    spec, kind = node.args, inspect.Parameter
    groups: dict[Any, list[Any]] = {
        kind.POSITIONAL_ONLY: spec.posonlyargs,
        kind.POSITIONAL_OR_KEYWORD: spec.args,
        kind.VAR_POSITIONAL: [spec.vararg],
        kind.KEYWORD_ONLY: spec.kwonlyargs,
        kind.VAR_KEYWORD: [spec.kwarg],
    }
    return inspect.Signature([kind(each.arg, how) for how, group in groups.items() for each in group if each])


def _bind(function: Function, arguments: list[Any], keywords: dict[str, Any]) -> dict[str, Any]:
    signature, label = _signature(function.node), getattr(function.node, "name", "the lambda")
    try:
        bound = signature.bind_partial(*arguments, **keywords)
        bound.apply_defaults()
        given = bound.arguments
        return {name: given[name] if name in given else function.default(name) for name in signature.parameters}
    except TypeError as error:
        raise CompileError(f"{label}{signature}: {error}") from None
    except KeyError as error:
        raise CompileError(f"{label} is not given its argument {error.args[0]}") from None


def call(tracer: Evaluator, function: Any, arguments: list[Any], keywords: dict[str, Any]) -> Any:
    if isinstance(function, Function):
        return tracer.inline(function, _bind(function, arguments, keywords))
    if isinstance(function, Method):
        return _call_method(tracer, function, arguments, keywords)
    if isinstance(function, Captured):
        return _call_object(tracer, function, arguments, keywords)

    def with_types_known(*values: Any) -> Any:
        return _call_python(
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
        return tracer.run_python(UNIT.get().issue, getattr(function.value, "__name__", "this"))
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
    return _call_python(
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
            return tracer.run_python(UNIT.get().issue, function.__name__)
        return _ask(tracer, function, [owner, *arguments], keywords)
    if isinstance(owner, str) and function.__name__ in _MAKE_A_STRING:
        given = [tracer.items(each) if isinstance(each, Once) else each for each in arguments]
        return text(tracer, lambda given, named: function(owner, *given, **named), given, keywords)
    if not isinstance(owner, list | dict):
        return call(tracer, MethodType(function, owner), arguments, keywords)
    name = function.__name__
    if isinstance(owner, list) and name in _CHANGE_A_LIST:
        tracer.require_own(owner)
    elif name not in _READ_ONLY_METHODS:
        raise CompileError(f"compiled code does not take {type(owner).__name__}.{name}")
    if name == "get" and arguments:
        return tracer.each(
            lambda key: tracer.run_python(function, owner, key, *arguments[1:], **keywords), arguments[0]
        )
    result = tracer.run_python(function, owner, *arguments, **keywords)
    return tracer.own(result) if name == "copy" else result


def _is_pure(function: Any) -> bool:
    if isinstance(function, np.ufunc):
        return not function.__name__.endswith("(vectorized)")
    module = (getattr(function, "__module__", None) or "").partition(".")[0]
    return module in _PURE_MODULES or any(function is each for each in _PURE)


def _is_number_type(function: Any) -> bool:
    if not isinstance(function, type) or function in (np.void, np.object_):
        return False
    return function in (int, float, bool) or (issubclass(function, np.generic) and is_number(np.zeros(1, function)[0]))


def _call_python(tracer: Evaluator, function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    name = getattr(function, "__name__", "")
    code = getattr(getattr(function, "__func__", function), "__code__", None)
    if getattr(function, "is_query", False):
        return _ask(tracer, function, arguments, keywords)
    if (code is not None and is_own(code)) or (isinstance(function, type) and is_regsim(function)):
        lists = (
            tracer.items(each) if isinstance(each, Captured) and isinstance(each.value, list) else each
            for each in arguments
        )
        return tracer.run_python(function, *lists, **keywords)
    table = _BUILTINS if getattr(builtins, name, None) is function else _OPERATORS
    if name in table and (table is _BUILTINS or getattr(operator, name) is function):
        try:
            return table[name](tracer, *arguments, **keywords)
        except TypeError:
            raise CompileError(f"compiled code does not take {name}() with these arguments") from None
    at_run_time = len(arguments) == 1 and isinstance(arguments[0], Scalar) and not keywords
    if at_run_time and _is_number_type(function):
        return tracer.run_python(scalars.converted, function, arguments[0])
    if at_run_time and function is round:
        return tracer.run_python(_whole("rint"), arguments[0])
    if at_run_time and getattr(math, name, None) is function and name in _MATH:
        return tracer.run_python(_MATH[name], arguments[0])
    if function is bool and len(arguments) == 1 and not keywords:
        return tracer.as_bool(arguments[0])
    if isinstance(function, type) and issubclass(function, tuple) and hasattr(function, "_make"):
        if constructor := users_methods(function).get("__new__"):
            if "__init__" in users_methods(function):
                raise CompileError(f"compiled code does not take the __init__ of {name}")
            return tracer.call_method(constructor, (function, *arguments), **keywords)
        return tracer.run_python(function, *arguments, **keywords)
    if name in ("_replace", "_asdict") or is_generated_constructor(function):
        return tracer.run_python(function, *arguments, **keywords)
    is_method = isinstance(getattr(function, "__self__", None), int | float | str | tuple | np.generic)
    if (
        _is_pure(function)
        or _is_number_type(function)
        or is_method
        or (isinstance(function, type) and issubclass(function, Enum))
    ):
        if isinstance(function, np.ufunc) and (len(arguments) > function.nin or "out" in keywords):
            raise CompileError(f"compiled code does not take an output array for {name}")
        if not is_known([arguments, keywords]):
            fix = "regsim.simt has the chip's math functions, such as expf and sqrtf"
            raise NeededAtCompileTime(origins_of(*arguments, *keywords.values()), f"each argument of {name}", fix)
        return tracer.run_python(function, *arguments, **keywords)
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
        flag, origins = tracer.truth(tracer.operate(beats, value, best))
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
    if not candidates:
        raise CompileError("min() and max() need at least one value")
    return reduce(partial(tracer.each, better), candidates)


def _range(tracer: Evaluator, *bounds: Any) -> Any:
    if not all(each.is_integer if isinstance(each, Scalar) else hasattr(each, "__index__") for each in bounds):
        raise CompileError("range() takes integers")
    if not 1 <= len(bounds) <= 3:
        raise CompileError("range() takes one to three integers")
    start, stop, step = (0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1) if len(bounds) == 2 else bounds
    start, stop, step = (numbers.as_integer(each, "a bound of range") for each in (start, stop, step))
    require(step != 0, lambda: bad_operand("range() arg 3 must not be zero"))
    return range(start, stop, step) if is_known((start, stop, step)) and step else Range(start, stop, step)


def _len(tracer: Evaluator, value: Any) -> Any:
    if isinstance(value, Range):
        return _extreme(operator.gt, tracer, -((value.start - value.stop) // value.step), 0)
    return value.ask("len({})") if isinstance(value, Captured) else tracer.operate(len, value)


def _once(tracer: Evaluator, source: Any) -> Once:
    left = tracer.own([source])

    def take() -> Any:
        tracer.require_own(left)
        if not left:
            raise CompileError("this iterator has been used already", fix="make a new one")
        return left.pop() if isinstance(source, Range | range) else items(tracer.region())

    def items(region: object) -> Iterator[Any]:
        while True:
            if tracer.region() != region:
                left.clear()  # only run time knows how many items are taken
            if not (found := tracer.run_python(list, islice(source, 1))):
                return
            yield found[0]

    return Once(take)


def _lazily(tracer: Evaluator, value: Any) -> Iterable[Any]:
    return value if isinstance(value, list | Once | Iterator) else tracer.items(value)


def _reversed(tracer: Evaluator, value: Any) -> Once:
    if isinstance(value, Range):
        last = value.start + (_len(tracer, value) - 1) * value.step
        return _once(tracer, Range(last, value.start - value.step, -value.step))
    if "__reversed__" in users_methods(type(value)):
        return tracer.operate(reversed, value)
    return _once(tracer, value[::-1] if isinstance(value, range) else reversed(_lazily(tracer, value)))  # type: ignore[call-overload]


def _enumerate(tracer: Evaluator, iterable: Any, start: Any = 0) -> Once:
    source = iterable.take() if isinstance(iterable, Once) else iterable
    if isinstance(source, range) or (isinstance(source, Range) and source.counted_from is None):
        return _once(tracer, Range(source.start, source.stop, source.step, start))
    return _once(
        tracer,
        ((numbers.as_integer(start, "enumerate's start") + k, item) for k, item in enumerate(_lazily(tracer, source))),
    )


def _zip(tracer: Evaluator, *columns: Any, strict: bool = False) -> Once:
    return _once(tracer, zip(*(_lazily(tracer, each) for each in columns), strict=strict))


def _getattr(tracer: Evaluator, owner: Any, name: Any, *default: Any) -> Any:
    if default and not _ask(tracer, hasattr, (owner, name), {}):
        return default[0]
    return tracer.attribute(_identifier(name), owner)


def _type(value: Any) -> Any:
    if isinstance(value, Captured):
        return value.ask("type({})")
    if isinstance(value, Opaque | Function):
        raise CompileError(f"compiled code cannot ask for the type of {value.description}")
    return kind_of(value)


def _isinstance(tracer: Evaluator, value: Any, kinds: Any) -> Any:
    if isinstance(value, Captured):
        return value.ask("isinstance({}, {})", kinds)
    return tracer.run_python(issubclass, _type(value), kinds)


def _super(tracer: Evaluator, *given: Any) -> Any:
    function = tracer.frame.function
    given = given or (function.outer("__class__"), tracer.look_up(parameter_names(function.node)[0]))
    return _ask(tracer, super, given, {})


def any_or_all(decisive: bool, tracer: Evaluator, values: Any) -> Any:
    """`any` stops at the first true item, and `all` at the first false one."""
    flags = map(tracer.as_bool, tracer.iterate(values))
    if type(values) in (tuple, list):
        return reduce(partial(tracer.each, operator.or_ if decisive else operator.and_), flags, not decisive)
    return tracer.until(decisive, flags, lambda: not decisive)


_BUILTINS: dict[str, Callable[..., Any]] = {
    "range": _range,
    "len": _len,
    "reversed": _reversed,
    "enumerate": _enumerate,
    "print": print_values,
    "isinstance": _isinstance,
    "min": partial(_extreme, operator.lt),
    "max": partial(_extreme, operator.gt),
    "all": partial(any_or_all, False),
    "any": partial(any_or_all, True),
    "abs": lambda tracer, value: tracer.operate(abs, value),
    "divmod": lambda tracer, a, b: tracer.operate(divmod, a, b),
    "type": lambda tracer, value: _type(value),
    "getattr": _getattr,
    "hasattr": lambda tracer, owner, name: _ask(tracer, hasattr, (owner, name), {}),
    "super": _super,
    "tuple": lambda tracer, values=(): tuple(tracer.items(values)),
    "list": lambda tracer, values=(): tracer.own(tracer.items(values)),
    "dict": lambda tracer, /, **items: items,
    "zip": _zip,
    "sum": lambda tracer, values, start=0: _sum(tracer, tracer.items(values), start),
    "str": lambda tracer, value: text(tracer, str, value),
    "repr": lambda tracer, value: text(tracer, repr, value),
    "hex": lambda tracer, value: text(tracer, hex, value),
}
_OPERATORS: dict[str, Callable[..., Any]] = {
    **{name: lambda tracer, a, b, name=name: tracer.binary(getattr(operator, name), a, b) for name in _BINARY},
    **{name: lambda tracer, a, name=name: tracer.operate(getattr(operator, name), a) for name in _UNARY},
    "getitem": lambda tracer, container, index: tracer.item(container, index),
    "truth": lambda tracer, value: tracer.as_bool(value),
    "not_": lambda tracer, value: tracer.as_bool(value) ^ True,
}


def _identifier(name: Any) -> str:
    if not isinstance(name, str) or not name.isidentifier():
        raise CompileError("getattr takes a name that is known at compile time")
    return name


def _sum(tracer: Evaluator, items: list[Any], start: Any) -> Any:
    if all(map(is_number, (start, *items))):
        return tracer.run_python(sum, items, start)
    if sum(isinstance(each, Either) or _type(each) is float for each in (start, *items)) > 2:
        raise CompileError("sum() of Python floats rounds differently in each Python version", fix="add them with +")
    return reduce(partial(tracer.each, partial(tracer.binary, operator.add)), items, start)
