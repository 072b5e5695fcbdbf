"""Evaluates expressions: with Python where the operands are known, and into code where they are not."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Hashable, Iterable
from enum import Enum
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from regsim.compiler import calls
from regsim.compiler.capture import Capture, Captured, is_regsim
from regsim.compiler.flow import Flow, PathEnded
from regsim.compiler.liveness import bound_names
from regsim.compiler.source import Definition
from regsim.compiler.values import UNBOUND, Either, Function, Method, Range, Text
from regsim.errors import CompileError, KernelError, bad_operand
from regsim.lanes import integers, numbers, scalars
from regsim.lanes.control import require, throw
from regsim.lanes.emitter import Emitter
from regsim.lanes.scalars import NeededAtCompileTime, Origins, Scalar, is_number, kind_of, origins_of
from regsim.lanes.vector import Vec
from regsim.machine.pointer import Pointer, View
from regsim.machine.storage import Storage
from regsim.sites import PINNED_LINE, Line, is_own

MOST_UNROLLED = 1024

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


class Evaluator(Flow):
    def __init__(self, out: Emitter, registers: list[Storage], capture: Capture, fixed: set[Hashable]) -> None:
        super().__init__(out, registers)
        self.capture = capture
        #: The captured numbers that are compile-time constants, and the loops that are unrolled.
        self.fixed = fixed
        #: The pointer that the latest instruction to move one has returned.
        self.moved_pointer: Pointer | None = None
        self.warnings: dict[tuple[str, Line], None] = {}

    def at(self, node: ast.AST) -> Line:
        line = Line(self.frame.function.filename, node.lineno).called_from(self.frame.callers)  # type: ignore[attr-defined]
        PINNED_LINE.set(line)
        return line

    def inline(self, function: Function, variables: dict[str, Any]) -> Any:
        raise NotImplementedError

    def assign(self, target: ast.expr, value: Any) -> None:
        raise NotImplementedError

    def fault(self, make_error: Callable[..., BaseException], *values: Any) -> PathEnded:
        throw(make_error, *values)
        return PathEnded()

    def native(self, function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        """Runs Python code, which may emit. A fault in it is raised only if the program gets there."""
        checkpoint = self.out.checkpoint()
        try:
            return function(*arguments, **keywords)
        except KernelError as error:
            make_error: Callable[[], Exception] = error.again
        except ZeroDivisionError:
            make_error = integers.division_error
        except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError) as error:
            if str(error) != "negative shift count":
                text = str(error).replace("'Scalar'", "a run-time number").replace("'Captured'", "an object")
                raise CompileError(f"{type(error).__name__}: {text}") from None
            make_error = partial(bad_operand, str(error))
        self.out.rollback(checkpoint)
        raise self.fault(make_error)

    def evaluate(self, node: ast.expr) -> Any:
        method = getattr(self, f"_evaluate_{type(node).__name__}", None)
        self.at(node)
        if method is None:
            raise unsupported(node)
        return method(node)

    def apply(self, node: ast.AST, action: Callable[..., Any], *values: Any) -> Any:
        """Applies an operation to evaluated operands, at the line of its node."""
        self.at(node)
        return self.each(action, *values)

    def truth(self, value: Any) -> tuple[Vec, Origins]:
        def as_bool(known: Any) -> Any:
            return scalars.converted(bool, known) if isinstance(known, Scalar) else self.native(bool, known)

        flag = Scalar.of(self.each(as_bool, value))
        return flag.held, flag.origins

    def choose(self, condition: Any, then: Callable[[], Any], otherwise: Callable[[], Any]) -> Any:
        return self.branch(*self.truth(condition), then, otherwise)

    def items(self, value: Any) -> list[Any]:
        """The items of something whose length is known at compile time."""
        if isinstance(value, Either):
            raise NeededAtCompileTime(value.origins, "this sequence")
        found = self.native(lambda: [item for item, _ in zip(value, range(MOST_UNROLLED + 1), strict=False)])
        if len(found) > MOST_UNROLLED:
            raise CompileError(f"this would be unrolled, and has more than {MOST_UNROLLED} items")
        return found

    def _spread(self, nodes: Iterable[ast.expr]) -> list[Any]:
        values = []
        for node in nodes:
            values += self.items(self.sequence(node.value)) if isinstance(node, ast.Starred) else [self.evaluate(node)]
        return values

    def sequence(self, node: ast.expr) -> Any:
        """An operand that is used up at once, so that a generator expression may stand for a list."""
        return self._evaluate_ListComp(node) if isinstance(node, ast.GeneratorExp) else self.evaluate(node)

    def _evaluate_Constant(self, node: ast.Constant) -> Any:
        return node.value

    def _evaluate_Name(self, node: ast.Name) -> Any:
        return self.look_up(self.frame, node.id)

    def look_up(self, frame: Any, name: str) -> Any:
        if name not in frame.liveness.locals and name not in frame.variables:
            return frame.function.outer(name)
        value = frame.variables.get(name, UNBOUND)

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
        if node.target.id not in self.frame.liveness.locals:
            raise CompileError("compiled code does not take := inside a comprehension")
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
        return self.native(dict, pairs)

    def _evaluate_ListComp(self, node: ast.ListComp | ast.GeneratorExp) -> Any:
        found: list[Any] = []
        self._for_each_item(node, lambda: found.append(self.evaluate(node.elt)))
        return self.own(found)

    def _until(self, decisive: bool, node: ast.GeneratorExp) -> Any:
        """`any` or `all` of a generator expression, whose items after the decisive one are not evaluated."""
        result: Any = not decisive

        def step() -> None:
            nonlocal result
            sides = lambda: decisive, lambda: self._as_bool(self.evaluate(node.elt))
            result = self.choose(result, *(sides if decisive else sides[::-1]))

        self._for_each_item(node, step)
        return result

    def _for_each_item(self, node: ast.ListComp | ast.GeneratorExp, visit: Callable[[], None]) -> None:
        names = {name for clause in node.generators for name in bound_names(clause.target)}
        if any(isinstance(each, ast.Lambda) for each in ast.walk(node)):
            raise CompileError("compiled code does not take a lambda inside a comprehension")
        hidden = {name: self.frame.variables[name] for name in names if name in self.frame.variables}

        def expand(clause: ast.comprehension, *rest: ast.comprehension) -> None:
            for item in self.items(self.sequence(clause.iter)):
                self.assign(clause.target, item)
                if all(self.native(bool, self.evaluate(test)) for test in clause.ifs):
                    expand(*rest) if rest else visit()

        expand(*node.generators)
        self.frame.variables = {
            name: value for name, value in self.frame.variables.items() if name not in names
        } | hidden

    def _evaluate_Slice(self, node: ast.Slice) -> Any:
        return slice(*(None if part is None else self.evaluate(part) for part in (node.lower, node.upper, node.step)))

    def _evaluate_JoinedStr(self, node: ast.JoinedStr) -> Any:
        return calls.text(lambda *parts: "".join(parts), *map(self.evaluate, node.values))

    def _evaluate_FormattedValue(self, node: ast.FormattedValue) -> Any:
        value, specification = self.evaluate(node.value), self.evaluate(node.format_spec) if node.format_spec else ""
        convert = _CONVERSIONS[node.conversion]
        return self.native(calls.text, lambda known, form: format(convert(known), form), value, specification)

    def _evaluate_Lambda(self, node: ast.Lambda) -> Any:
        return self.define(node)

    def define(self, node: Definition) -> Function:
        spec, frame = node.args, self.frame
        positional = [*spec.posonlyargs, *spec.args][::-1]
        given = [
            *reversed(list(zip(positional, spec.defaults[::-1], strict=False))),
            *zip(spec.kwonlyargs, spec.kw_defaults, strict=True),
        ]
        defaults = {parameter.arg: self.evaluate(default) for parameter, default in given if default is not None}
        maker = frame.function
        return Function(node, maker.filename, maker.qualname, partial(self.look_up, frame), defaults.__getitem__)

    def _evaluate_IfExp(self, node: ast.IfExp) -> Any:
        return self.choose(
            self.evaluate(node.test), partial(self.evaluate, node.body), partial(self.evaluate, node.orelse)
        )

    def _evaluate_BoolOp(self, node: ast.BoolOp) -> Any:
        def from_operand(k: int) -> Any:
            value = self.evaluate(node.values[k])
            if k + 1 == len(node.values):
                return value
            sides = partial(from_operand, k + 1), lambda: value
            return self.choose(value, *(sides if isinstance(node.op, ast.And) else sides[::-1]))

        return from_operand(0)

    def _evaluate_UnaryOp(self, node: ast.UnaryOp) -> Any:
        value = self.evaluate(node.operand)
        if isinstance(node.op, ast.Not):
            return self._negated(value)
        return self.apply(node, partial(self.native, OPERATORS[type(node.op)]), value)

    def _negated(self, value: Any) -> Any:
        flag, origins = self.truth(value)
        return not flag if flag.is_constant else Scalar(bool, ~flag, origins)

    def _as_bool(self, value: Any) -> Any:
        return self._negated(self._negated(value))

    def _evaluate_BinOp(self, node: ast.BinOp) -> Any:
        return self.apply(node, partial(self.binary, node.op), self.evaluate(node.left), self.evaluate(node.right))

    def binary(self, operation: ast.operator, left: Any, right: Any) -> Any:
        function = OPERATORS[type(operation)]
        if isinstance(left, Text) or isinstance(right, Text) or (isinstance(left, str) and function is operator.mod):
            return self.native(calls.text, function, left, right)
        result = self.native(function, left, right)
        return self.own(result) if type(result) is list else result

    def _evaluate_Compare(self, node: ast.Compare) -> Any:
        def from_operand(k: int, left: Any) -> Any:
            right = self.evaluate(node.comparators[k])
            result = self.apply(node, partial(self._compare, node.ops[k]), left, right)
            if k + 1 == len(node.ops):
                return result
            return self.choose(result, partial(from_operand, k + 1, right), lambda: result)

        return from_operand(0, self.evaluate(node.left))

    def _compare(self, operation: ast.cmpop, left: Any, right: Any) -> Any:
        if isinstance(operation, ast.Is | ast.IsNot):
            result = self._identical(left, right)
        elif isinstance(operation, ast.In | ast.NotIn):
            result = self._contains(right, left)
        else:
            return self.native(OPERATORS[type(operation)], left, right)
        return self._negated(result) if isinstance(operation, ast.IsNot | ast.NotIn) else result

    def _identical(self, left: Any, right: Any) -> Any:
        if isinstance(left, Captured) and isinstance(right, Captured):
            return left.ask("({} is {})", right)
        if isinstance(left, Function) and isinstance(right, Function):
            return left == right
        kinds = [kind_of(left), kind_of(right)]
        if kinds == [bool, bool]:
            return left == right
        if kinds[0] is kinds[1] and not isinstance(left, type | Enum | np.dtype | ModuleType | None):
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
        if isinstance(container, tuple | list) and any(
            isinstance(each, Scalar | Either) for each in (item, *container)
        ):
            found: Any = False
            for each in container:
                found = found | self._as_bool(self.each(partial(self.native, operator.eq), item, each))
            return found
        return self.native(operator.contains, container, item)

    def _evaluate_Attribute(self, node: ast.Attribute) -> Any:
        return self.apply(node, partial(self.attribute, self._mangled(node.attr)), self.evaluate(node.value))

    def _mangled(self, name: str) -> str:
        scopes = self.frame.function.qualname.split(".")
        classes = [scope for scope, inner in zip(scopes, scopes[1:], strict=False) if "<locals>" not in (scope, inner)]
        private = name.startswith("__") and not name.endswith("__")
        return f"_{classes[-1].lstrip('_')}{name}" if private and classes else name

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
        if isinstance(owner, ModuleType | type | Enum) and not is_constant and not is_regsim(owner):
            return self.capture.read(f"{self.capture.constant(owner)}.{name}")
        found = getattr(type(owner), name, None)
        if isinstance(found, property) and isinstance(found.fget, FunctionType) and isinstance(owner, tuple):
            return calls.call(self, self.capture.read(self.capture.constant(found.fget)), [owner], {})
        if isinstance(owner, tuple) and found is not None and not hasattr(found, "__get__"):
            return self.capture.read(f"{self.capture.constant(type(owner))}.{name}")
        value = self.native(getattr, owner, name)
        if (
            isinstance(value, MethodType)
            and not is_own(value.__func__.__code__)
            and name not in ("_replace", "_asdict")
        ):
            return Method(self.capture.read(self.capture.constant(value.__func__)), value.__self__)
        if isinstance(value, BuiltinFunctionType) and isinstance(owner, list | dict | str):
            return Method(getattr(type(owner), name), owner)
        return value

    def _evaluate_Subscript(self, node: ast.Subscript) -> Any:
        return self.apply(node, self.item, self.evaluate(node.value), self.evaluate(node.slice))

    def item(self, container: Any, index: Any) -> Any:
        if isinstance(index, Scalar) and index.is_integer and not isinstance(container, View):
            is_table = isinstance(
                container.value if isinstance(container, Captured) else container, tuple | list | np.ndarray
            )
            items = self.items(container) if is_table else []
            if items and all(isinstance(each, Scalar | View) or is_number(each) for each in items):
                return self._table_entry(items, numbers.as_integer(index, "an index"))
        result = self.native(operator.getitem, container, index)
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
        if (function is any or function is all) and [type(each) for each in node.args] == [ast.GeneratorExp]:
            return self._until(function is any, node.args[0])  # type: ignore[arg-type]
        if len(node.args) == 1 and calls.uses_up_its_argument(function) and not isinstance(node.args[0], ast.Starred):
            arguments = [self.sequence(node.args[0])]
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
        return self.apply(node, lambda known: calls.call(self, known, arguments, keywords), function)
