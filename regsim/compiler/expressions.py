"""Evaluates expressions: with Python where the operands are known, and into code where they are not."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import nullcontext
from enum import Enum
from functools import partial
from inspect import getattr_static
from itertools import islice
from types import BuiltinFunctionType, FunctionType, GeneratorType, MethodType, ModuleType
from typing import Any

import numpy as np

from regsim.codegen.emitter import Emitter
from regsim.compiler import calls, limits
from regsim.compiler.capture import Capture, Captured, is_regsim
from regsim.compiler.comprehensions import generate
from regsim.compiler.flow import Flow, PathEnded
from regsim.compiler.printing import text
from regsim.compiler.python.scopes import free_names
from regsim.compiler.python.source import Definition
from regsim.compiler.python.special_methods import method_for, refusing, users_methods
from regsim.compiler.values import UNBOUND, Closure, Either, Function, Method, Range, Text
from regsim.errors import CompileError, KernelError, bad_operand
from regsim.lanes import numbers
from regsim.lanes.control import require, throw
from regsim.lanes.numbers import integers, scalars
from regsim.lanes.numbers.scalars import NeededAtCompileTime, Origins, Scalar, is_number, kind_of, origins_of
from regsim.lanes.vector import Vec
from regsim.machine.pointer import View
from regsim.machine.vector.storage import Storage
from regsim.sites import PINNED_LINE, Line, users_line

OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod, ast.Pow: operator.pow,
    ast.LShift: operator.lshift, ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_, ast.BitOr: operator.or_, ast.BitXor: operator.xor, ast.MatMult: operator.matmul,
    ast.USub: operator.neg, ast.UAdd: operator.pos, ast.Invert: operator.invert,
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge,
}  # fmt: skip
_CONVERSIONS: dict[int, Callable[[Any], Any]] = {
    -1: lambda value: value,
    ord("s"): str,
    ord("r"): repr,
    ord("a"): ascii,
}
_HAVE_IDENTITY = type | Enum | np.dtype | ModuleType | FunctionType | BuiltinFunctionType | np.ufunc | None
_SPELLING = {
    "With": "with", "Try": "try", "TryStar": "try", "Raise": "raise", "Delete": "del", "Import": "import",
    "ImportFrom": "import", "Global": "global", "Nonlocal": "nonlocal", "Match": "match", "ClassDef": "class",
    "Yield": "yield", "YieldFrom": "yield", "Await": "await", "Set": "a set", "SetComp": "a set",
    "DictComp": "a dict comprehension", "GeneratorExp": "a generator expression here", "Starred": "* here",
}  # fmt: skip


def unsupported(node: ast.AST) -> CompileError:
    name = type(node).__name__
    return CompileError(
        f"compiled code does not take {_SPELLING.get(name, name)}",
        fix='see what it takes in the docs, or use rs.config(engine="python")',
    )


def _itself(value: Any) -> Any:
    return value


class Evaluator(Flow):
    def __init__(self, out: Emitter, registers: list[Storage], capture: Capture, fixed: set[Hashable]) -> None:
        super().__init__(out, registers)
        self.capture = capture
        #: The captured numbers that are compile-time constants, and the loops that are unrolled.
        self.fixed = fixed
        #: How many comprehensions, and how many statements and expressions, are being evaluated.
        self.comprehensions = self._depth = 0

    def at(self, node: ast.AST) -> Line:
        line = users_line(self.frame.function.filename, node.lineno).called_from(self.frame.callers)  # type: ignore[attr-defined]
        PINNED_LINE.set(line)
        return line

    def inline(self, function: Function, variables: dict[str, Any]) -> Any:
        raise NotImplementedError

    def assign(self, target: ast.expr, value: Any) -> None:
        raise NotImplementedError

    def fault(self, make_error: Callable[..., BaseException], *values: Any) -> PathEnded:
        throw(make_error, *values)
        return PathEnded()

    def run_python(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        """Runs Python code, which may emit. A fault in it is raised only if the program gets there."""
        checkpoint = self.out.checkpoint()
        try:
            with refusing(self.capture.methods) if self.capture.methods else nullcontext():
                return function(*arguments, **keywords)
        except KernelError as error:
            make_error: Callable[[], Exception] = error.again
        except ZeroDivisionError:
            make_error = integers.division_error
        except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError) as error:
            if str(error) != "negative shift count":
                reason = str(error).replace("'Scalar'", "a run-time number").replace("'Captured'", "an object")
                raise CompileError(f"{type(error).__name__}: {reason}") from None
            make_error = partial(bad_operand, str(error))
        self.out.rollback(checkpoint)
        raise self.fault(make_error)

    def operate(self, operation: Callable[..., Any], *operands: Any) -> Any:
        """An operator, `abs`, `len` or the like: the user's method is compiled, and any other is run."""
        found = method_for(operation.__name__.strip("_"), operands) if self.capture.methods else None
        return self.run_python(operation, *operands) if found is None else self.call_method(*found)

    def call_method(self, method: FunctionType, arguments: Iterable[Any], **keywords: Any) -> Any:
        result = calls.call(self, self.capture.read(self.capture.constant(method)), list(arguments), keywords)
        if any(
            each is NotImplemented for each in (result.options.values() if isinstance(result, Either) else [result])
        ):
            raise CompileError(f"compiled code does not take NotImplemented from {method.__qualname__}")
        return result

    def visit(self, prefix: str, node: ast.AST) -> Any:
        method = getattr(self, prefix + type(node).__name__, None)
        self.at(node)
        if method is None:
            raise unsupported(node)
        if self._depth == limits.MOST_NESTED_LEVELS:
            raise limits.too_deep()
        self._depth += 1
        try:
            return method(node)
        finally:
            self._depth -= 1

    def evaluate(self, node: ast.expr) -> Any:
        return self.visit("_evaluate_", node)

    def apply(self, node: ast.AST, action: Callable[..., Any], *values: Any) -> Any:
        """Applies an operation to evaluated operands, at the line of its node."""
        self.at(node)
        return self.each(action, *values)

    def truth(self, value: Any) -> tuple[Vec, Origins]:
        def as_bool(known: Any) -> Any:
            if isinstance(known, Scalar):
                return scalars.converted(bool, known)
            return self.operate(bool, known)

        flag = Scalar.of(self.each(as_bool, value))
        return flag.held, flag.origins

    def choose(self, cases: Iterable[tuple[Any, Callable[[], Any]]], otherwise: Callable[[], Any]) -> Any:
        """The result of the action whose condition is the first to be true."""
        return self.first_of(((*self.truth(condition), action) for condition, action in cases), otherwise)

    def iterate(self, value: Any) -> Iterator[Any]:
        """The items of something whose length is known at compile time, each read when it is asked for."""
        if isinstance(value, Either):
            raise NeededAtCompileTime(value.origins, "this sequence")
        is_plain = type(value) in (tuple, list, range, GeneratorType)
        items = iter(value) if is_plain else self.run_python(iter, value)
        for count in range(limits.MOST_PASSES_OF_A_LOOP + 1):
            found = list(islice(items, 1)) if is_plain else self.run_python(list, islice(items, 1))
            if not found:
                return
            if count < limits.MOST_PASSES_OF_A_LOOP:
                yield found[0]
        raise limits.too_many_items()

    def items(self, value: Any) -> list[Any]:
        return list(self.iterate(value))

    def _spread(self, nodes: Iterable[ast.expr]) -> list[Any]:
        values = []
        for node in nodes:
            values += self.items(self.iterable(node.value)) if isinstance(node, ast.Starred) else [self.evaluate(node)]
        return values

    def iterable(self, node: ast.expr) -> Any:
        """An operand that is iterated over in this very frame, so that it may be a generator expression."""
        return generate(self, node) if isinstance(node, ast.GeneratorExp) else self.evaluate(node)

    def _evaluate_Constant(self, node: ast.Constant) -> Any:
        return node.value

    def _evaluate_Name(self, node: ast.Name) -> Any:
        return self.look_up(node.id)

    def look_up(self, name: str) -> Any:
        frame = self.frame
        variables = frame.inner_variables if name in frame.inner_variables else frame.variables_with(name)
        value = frame.function.outer(name) if variables is None else variables.get(name, UNBOUND)
        if name not in frame.liveness.locals:
            frame.free_variables[name] = value

        def unbound() -> Exception:
            return UnboundLocalError(f"local variable {name!r} is read before it is assigned")

        if value is UNBOUND:
            raise self.fault(unbound)
        if isinstance(value, Either):
            for tag, option in value.options.items():
                if option is UNBOUND:
                    require(value.tag != tag, unbound)
                    others = {key: other for key, other in value.options.items() if key != tag}
                    return Either(value.tag, others, value.origins) if len(others) > 1 else others.popitem()[1]
        return value

    def _evaluate_NamedExpr(self, node: ast.NamedExpr) -> Any:
        value = self.evaluate(node.value)
        self.assign(node.target, value)
        return value

    def _evaluate_Tuple(self, node: ast.Tuple) -> Any:
        return tuple(self._spread(node.elts))

    def _evaluate_List(self, node: ast.List) -> Any:
        return self.own(self._spread(node.elts))

    def _evaluate_Dict(self, node: ast.Dict) -> Any:
        if None in node.keys:
            raise CompileError("compiled code does not take ** in a dict")
        pairs = [(self.evaluate(key), self.evaluate(value)) for key, value in zip(node.keys, node.values, strict=True)]  # type: ignore[arg-type]
        self.at(node)
        return self.run_python(dict, pairs)

    def _evaluate_ListComp(self, node: ast.ListComp) -> Any:
        return self.own(list(generate(self, node)))

    def _evaluate_Slice(self, node: ast.Slice) -> Any:
        return slice(*(None if part is None else self.evaluate(part) for part in (node.lower, node.upper, node.step)))

    def _evaluate_JoinedStr(self, node: ast.JoinedStr) -> Any:
        return text(self, lambda *parts: "".join(parts), *map(self.evaluate, node.values))

    def _evaluate_FormattedValue(self, node: ast.FormattedValue) -> Any:
        value, specification = self.evaluate(node.value), self.evaluate(node.format_spec) if node.format_spec else ""
        convert = _CONVERSIONS[node.conversion]
        return text(self, lambda known, form: format(convert(known), form), value, specification)

    def _evaluate_Lambda(self, node: ast.Lambda) -> Any:
        return self.define(node)

    def define(self, node: Definition) -> Function:
        spec, frame = node.args, self.frame
        if shared := sorted(free_names(node) & frame.inner_variables.keys()):
            message = f"compiled code does not take a lambda that reads {shared[0]}, the variable of a comprehension"
            raise CompileError(message, fix=f"give it the parameter {shared[0]}={shared[0]}")
        positional = [*spec.posonlyargs, *spec.args][::-1]
        given = [
            *reversed(list(zip(positional, spec.defaults[::-1], strict=False))),
            *zip(spec.kwonlyargs, spec.kw_defaults, strict=True),
        ]
        defaults = {parameter.arg: self.evaluate(default) for parameter, default in given if default is not None}
        maker = frame.function
        return Closure(
            node, maker.filename, maker.qualname, maker.outer, defaults.__getitem__, maker=frame, defaults=defaults
        )

    def _evaluate_IfExp(self, node: ast.IfExp) -> Any:
        chain = [node]
        while isinstance(chain[-1].orelse, ast.IfExp):
            chain.append(chain[-1].orelse)
        cases = ((self.evaluate(each.test), partial(self.evaluate, each.body)) for each in chain)
        return self.choose(cases, partial(self.evaluate, chain[-1].orelse))

    def until(self, decisive: bool, values: Iterable[Any], otherwise: Callable[[], Any]) -> Any:
        """The first value whose truth is `decisive`. Those after it are not evaluated."""
        cases = ((value if decisive else self._negated(value), partial(_itself, value)) for value in values)
        return self.choose(cases, otherwise)

    def _evaluate_BoolOp(self, node: ast.BoolOp) -> Any:
        *first, last = node.values
        return self.until(isinstance(node.op, ast.Or), map(self.evaluate, first), partial(self.evaluate, last))

    def _evaluate_UnaryOp(self, node: ast.UnaryOp) -> Any:
        value = self.evaluate(node.operand)
        if isinstance(node.op, ast.Not):
            return self._negated(value)
        return self.apply(node, partial(self.operate, OPERATORS[type(node.op)]), value)

    def _negated(self, value: Any) -> Any:
        flag, origins = self.truth(value)
        return not flag if flag.is_constant else Scalar(bool, ~flag, origins)

    def as_bool(self, value: Any) -> Any:
        return self._negated(self._negated(value))

    def _evaluate_BinOp(self, node: ast.BinOp) -> Any:
        # A long sum nests to the left, too deeply for recursion.
        chain = [node]
        while isinstance(chain[-1].left, ast.BinOp):
            chain.append(chain[-1].left)
        value = self.evaluate(chain[-1].left)
        for each in reversed(chain):
            value = self.apply(each, partial(self.binary, OPERATORS[type(each.op)]), value, self.evaluate(each.right))
        return value

    def binary(self, operation: Callable[..., Any], left: Any, right: Any) -> Any:
        if isinstance(left, Text) or isinstance(right, Text) or (type(left) is str and operation is operator.mod):
            return text(self, operation, left, right)
        for items, count in ((left, right), (right, left)) if operation is operator.mul else ():
            if type(items) in (tuple, list) and type(count) is int and len(items) * count > limits.MOST_STEPS:
                raise CompileError(f"compiled code takes no {type(items).__name__} of over {limits.MOST_STEPS:,} items")
        result = self.operate(operation, left, right)
        is_new = type(result) is list and {type(left), type(right)} <= {list, int, bool}
        return self.own(result) if is_new else result

    def _evaluate_Compare(self, node: ast.Compare) -> Any:
        def results(left: Any) -> Iterator[Any]:
            for operation, operand in zip(node.ops, node.comparators, strict=True):
                right = self.evaluate(operand)
                yield self.apply(node, partial(self._compare, operation), left, right)
                left = right

        each = results(self.evaluate(node.left))
        if len(node.ops) == 1:
            return next(each)
        return self.until(False, islice(each, len(node.ops) - 1), partial(next, each))

    def _compare(self, operation: ast.cmpop, left: Any, right: Any) -> Any:
        if isinstance(operation, ast.Is | ast.IsNot):
            result = self._identical(left, right)
        elif isinstance(operation, ast.In | ast.NotIn):
            result = self._contains(right, left)
        else:
            return self.operate(OPERATORS[type(operation)], left, right)
        return self._negated(result) if isinstance(operation, ast.IsNot | ast.NotIn) else result

    def _identical(self, left: Any, right: Any) -> Any:
        if isinstance(left, Captured) and isinstance(right, Captured):
            return left.ask("({} is {})", right)
        if isinstance(left, Function) and isinstance(right, Function):
            return left == right
        kinds = [kind_of(left), kind_of(right)]
        if kinds == [bool, bool]:
            return left == right
        if kinds[0] is kinds[1] and not isinstance(left, _HAVE_IDENTITY):
            raise CompileError(
                "compiled code takes `is` only for None, bools, types, enums and functions", fix="use =="
            )
        return left is right

    def _contains(self, container: Any, item: Any) -> Any:
        if isinstance(container, Range | range) and isinstance(item, Scalar) and item.is_integer:
            start, stop, step = container.start, container.stop, container.step
            return ((step > 0) & (start <= item) & (item < stop) | (step < 0) & (stop < item) & (item <= start)) & (
                (item - start) % step == 0
            )
        if "__contains__" in users_methods(type(container)):
            return self.as_bool(self.operate(operator.contains, container, item))
        if isinstance(container, tuple | list) and any(
            isinstance(each, Scalar | Either) for each in (item, *self.items(container))
        ):
            found: Any = False
            for each in container:
                found = found | self.as_bool(self.each(partial(self.operate, operator.eq), each, item))
            return found
        return self.run_python(operator.contains, container, item)

    def _evaluate_Attribute(self, node: ast.Attribute) -> Any:
        return self.apply(node, partial(self.attribute, node.attr), self.evaluate(node.value))

    def attribute(self, name: str, owner: Any) -> Any:
        if isinstance(owner, Captured):
            return owner.ask(f"{{}}.{name}")
        if isinstance(owner, Scalar) and name == "dtype" and issubclass(owner.kind, np.generic):
            return np.dtype(owner.kind)
        if isinstance(owner, Scalar):
            raise NeededAtCompileTime(owner.origins, f"the number whose .{name} this is", "convert with rs.static_cast")
        if isinstance(owner, Function | Method | Text):
            raise CompileError(f"compiled code cannot read attributes of {owner.description}")
        is_constant = isinstance(owner, ModuleType) and owner.__name__.partition(".")[0] in (
            "regsim",
            "math",
            "numpy",
            "ml_dtypes",
        )
        # A user's subclass of a number or string can have attributes of its own.
        is_open = isinstance(owner, ModuleType | type | Enum) or (
            isinstance(owner, int | float | str) and type(owner) not in (int, bool, float, str)
        )
        if is_open and not (is_constant or is_regsim(owner) or isinstance(owner, np.generic)):
            return self.capture.read(f"{self.capture.constant(owner)}.{name}")
        found = getattr(type(owner), name, None)
        has_users_member = isinstance(owner, View) and name in users_methods(type(owner))
        if has_users_member or (isinstance(owner, tuple) and type(owner) is not tuple):
            if isinstance(found, property) and isinstance(found.fget, FunctionType):
                return self.call_method(found.fget, [owner])
            is_method = name in users_methods(type(owner)) and callable(found)
            if is_method or (found is not None and not hasattr(found, "__get__")):
                member = self.capture.read(f"{self.capture.constant(type(owner))}.{name}")
                return Method(member, owner) if isinstance(getattr_static(owner, name), FunctionType) else member
        value = self.run_python(getattr, owner, name)
        if isinstance(value, MethodType) and value.__self__ is owner and not isinstance(owner, type):
            return Method(value.__func__, owner)
        if isinstance(value, BuiltinFunctionType) and isinstance(owner, tuple | list | dict | str):
            return Method(found, owner)
        return value

    def _evaluate_Subscript(self, node: ast.Subscript) -> Any:
        return self.apply(node, self.item, self.evaluate(node.value), self.evaluate(node.slice))

    def item(self, container: Any, index: Any) -> Any:
        is_plain = not isinstance(container, View) and "__getitem__" not in users_methods(type(container))
        if isinstance(index, Scalar) and index.is_integer and is_plain:
            is_table = isinstance(
                container.value if isinstance(container, Captured) else container, tuple | list | np.ndarray
            )
            items = self.items(container) if is_table else []
            if items and all(isinstance(each, Scalar | View) or is_number(each) for each in items):
                return self._table_entry(items, numbers.as_integer(index, "an index"))
        result = self.operate(operator.getitem, container, index)
        return self.own(result) if type(container) is list and isinstance(index, slice) else result

    def _table_entry(self, items: list[Any], index: Scalar) -> Any:
        count = len(items)
        require(
            numbers.within(index, -count, count - 1), lambda known: IndexError(f"index {known} of {count} items"), index
        )
        position = numbers.assuming(index, -count, count - 1) % count
        entries = [Scalar.of(each) for each in items if not isinstance(each, View)]
        if len(entries) < count or len({each.kind for each in entries}) > 1:
            return Either(numbers.word(position), dict(enumerate(items)), index.origins)
        result = entries[0]
        for k, entry in enumerate(entries[1:], 1):
            result = scalars.choose(numbers.word(position) == k, entry, result, origins_of(index, *entries))
        return result

    def _evaluate_Call(self, node: ast.Call) -> Any:
        function = self.evaluate(node.func)
        self.count_step()
        is_generator = [type(each) for each in node.args] == [ast.GeneratorExp] and not node.keywords
        if is_generator and (function is any or function is all):
            return calls.any_or_all(function is any, self, self.iterable(node.args[0]))
        if is_generator and calls.uses_up_its_argument(function):
            arguments = [self.items(self.iterable(node.args[0]))]
        else:
            arguments = self._spread(node.args)
        keywords: dict[str, Any] = {}
        for keyword in node.keywords:
            value = self.evaluate(keyword.value)
            pairs = (
                [(keyword.arg, value)] if keyword.arg else [(key, self.item(value, key)) for key in self.items(value)]
            )
            for name, item in pairs:
                if name in keywords:
                    raise CompileError(f"the keyword {name} is given twice")
                keywords[name] = item
        frame = self.frame
        frame.call = node
        try:
            return self.apply(node, lambda known: calls.call(self, known, arguments, keywords), function)
        finally:
            frame.call = None
