"""Expressions, in Python's order of evaluation."""

from __future__ import annotations

import ast
import builtins
import dataclasses
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from types import FunctionType, MethodType
from typing import Any

import numpy as np

import regsim as rs
from regsim.buffers.tensors import Tensor
from regsim.compiler import limits
from regsim.compiler.python.c_types import captured_by, promoted
from regsim.compiler.python.scopes import local_names, own_nodes
from regsim.compiler.python.source import definition
from regsim.cpp.exporting import numbers, spelling, support
from regsim.cpp.exporting.values import (
    TRUTH,
    Address,
    Code,
    Effect,
    Function,
    Integer,
    Items,
    Known,
    Method,
    Object,
    Rank,
    Real,
    Refusal,
    Type,
    Unusable,
    Value,
    constant,
    derived,
    is_known,
    leaves,
    mapped,
)
from regsim.cpp.exporting.variables import VECTOR, Variables, is_a
from regsim.formats import BOOL, FLOATS, LIMITS, S32, U32, DType
from regsim.simt.builtins import BuiltInVariable
from regsim.state.threads import MOST_THREADS

_OPERATORS: dict[type, tuple[str, Callable[..., Any]]] = {
    ast.Add: ("+", operator.add), ast.Sub: ("-", operator.sub), ast.Mult: ("*", operator.mul),
    ast.Div: ("/", operator.truediv), ast.FloorDiv: ("//", operator.floordiv), ast.Mod: ("%", operator.mod),
    ast.BitAnd: ("&", operator.and_), ast.BitOr: ("|", operator.or_), ast.BitXor: ("^", operator.xor),
    ast.LShift: ("<<", operator.lshift), ast.RShift: (">>", operator.rshift), ast.Pow: ("**", operator.pow),
    ast.Lt: ("<", operator.lt), ast.LtE: ("<=", operator.le), ast.Gt: (">", operator.gt), ast.GtE: (">=", operator.ge),
    ast.Eq: ("==", operator.eq), ast.NotEq: ("!=", operator.ne), ast.Is: ("is", operator.is_),
    ast.IsNot: ("is not", operator.is_not), ast.In: ("in", lambda a, b: a in b),
    ast.NotIn: ("not in", lambda a, b: a not in b),
    ast.USub: ("-", operator.neg), ast.UAdd: ("+", operator.pos), ast.Invert: ("~", operator.invert),
}  # fmt: skip
_WIDENED = re.compile(r"static_cast<int64_t>\((\w+)\)")
_ON_CONSTANTS = dict(each for kind, each in _OPERATORS.items() if not issubclass(kind, ast.unaryop))
_NO_CPP = {
    ast.Set: "a set",
    ast.Dict: "a dict",
    ast.JoinedStr: "an f-string",
    ast.SetComp: "a set",
    ast.DictComp: "a dict",
}


def scalar_of(dtype: DType) -> Type:
    if dtype not in (*FLOATS, *LIMITS, BOOL):
        raise Refusal(f"the scalar unit has no {spelling.element(dtype)}", "view the pointer as bytes")
    return Real(dtype) if dtype in FLOATS else Integer.of(dtype)


def function_of(function: FunctionType, *given: Value, device: Any = None) -> Function:
    node, code = definition(function), function.__code__
    positional = code.co_varnames[: code.co_argcount][::-1]
    defaults = dict(zip(positional, (function.__defaults__ or ())[::-1], strict=False)) | (
        function.__kwdefaults__ or {}
    )
    namespace = function.__globals__ | captured_by(function) if function.__closure__ else function.__globals__
    return Function(node, code.co_filename, namespace, {}, {k: Known(v) for k, v in defaults.items()}, given, device)


def folded(operation: Callable[..., Any], *operands: Any, **options: Any) -> Known:
    try:
        return Known(operation(*operands, **options))
    except (ArithmeticError, LookupError, TypeError, ValueError, AttributeError, rs.Error) as error:
        raise Refusal(f"this fails at compile time: {getattr(error, 'message', error)}") from None


class Expressions(Variables):
    def call_helper(self, function: Function, arguments: Sequence[Value], keywords: dict[str, Value]) -> Value:
        raise NotImplementedError

    def assign(self, target: ast.expr, value: Value) -> None:
        raise NotImplementedError

    def reads(self, name: str) -> bool:
        return any(
            isinstance(each, ast.Name) and each.id == name and isinstance(each.ctx, ast.Load)
            for each in own_nodes(self.function.node)
        )

    def evaluate(self, node: ast.expr) -> Value:
        if (method := getattr(self, f"_{type(node).__name__}", None)) is None:
            what = _NO_CPP.get(type(node), f"`{ast.unparse(node):.40}`")
            raise Refusal(f"C++ has nothing for {what} here", "use numbers, tuples and rs.printf")
        return method(node)

    def in_order(self, makers: Sequence[Callable[[], Value]], as_items: bool = False) -> list[Value]:
        """C++ computes operands in any order, so one that a later one may change, or that may change it, goes first.

        Whoever takes the items of a tuple computes them in order, so those only go before later statements.
        """
        values, ends = [], []
        for make in makers:
            values.append(make())
            ends.append(len(self.body))
        later = Effect.NONE
        for k in reversed(range(len(values))):
            own = max((each.effect for each in leaves(values[k]) if isinstance(each, Code)), default=Effect.NONE)
            later = Effect.WRITES if ends[k] < ends[-1] else later
            if own and later and Effect.WRITES in (own, later):
                values[k] = self._computed_at(ends[k], values[k])
            later = later if as_items else max(later, own)
        return values

    def _computed_at(self, place: int, value: Value) -> Value:
        rest = len(self.body) - place

        def compute(leaf: Value, name: str) -> Value:
            needs_it = isinstance(leaf, Code) and leaf.effect and not (leaf.is_lvalue and isinstance(leaf.type, Object))
            return self.temporary(name, leaf, len(self.body) - rest) if needs_it else leaf  # type: ignore[arg-type]

        return mapped(value, "operand", compute)

    def operands(self, *nodes: ast.expr) -> list[Value]:
        def operand(node: ast.expr) -> Value:
            value = self.evaluate(node)
            has_effects = isinstance(value, Items) and any(
                getattr(x, "effect", 0) is Effect.WRITES for x in leaves(value)
            )
            return self.settled(value, "item") if has_effects else value

        return self.in_order([partial(operand, each) for each in nodes])

    def spread(self, nodes: Sequence[ast.expr], values: Sequence[Value]) -> list[Value]:
        pairs = zip(nodes, values, strict=True)
        return [x for node, each in pairs for x in (self.items_of(each) if isinstance(node, ast.Starred) else [each])]

    def perhaps(self, make: Callable[[], Value]) -> Value:
        """A part that may not be computed, or is computed again and again, must be one expression."""
        before, value = len(self.body), make()
        if len(self.body) != before:
            raise Refusal("this part needs statements of its own in C++", "compute it into a variable first")
        return value

    def items_of(self, value: Value) -> list[Value]:
        if isinstance(value, Items) and value.kind is not range:
            return list(value.items)
        known = constant(value, "the items of this")
        if not isinstance(known, tuple | list | range | str | np.ndarray):
            raise Refusal(f"C++ cannot go through {numbers.describe(value)}", "use a range or a tuple")
        if len(known[: limits.MOST_PASSES_OF_A_LOOP + 1]) > limits.MOST_PASSES_OF_A_LOOP:
            raise Refusal(f"this has more than {limits.MOST_PASSES_OF_A_LOOP} items to write out")
        return [Known(promoted(each)) for each in known]

    def condition(self, node: ast.expr) -> Code | Known:
        if isinstance(node, ast.BoolOp):
            return self._connected(
                isinstance(node.op, ast.And), (partial(self.condition, each) for each in node.values)
            )
        return self.truth(self.evaluate(node))

    def truth(self, value: Value) -> Code | Known:
        if isinstance(value, Code):
            return Known(True) if isinstance(value.type, Object) else numbers.truth(value)
        return (
            Known(bool(self.items_of(value)))
            if isinstance(value, Items)
            else folded(bool, getattr(value, "value", True))
        )

    def _connected(self, is_and: bool, makers: Iterator[Callable[[], Any]]) -> Code | Known:
        parts: list[Code] = []
        for make in makers:
            part = self.perhaps(make) if parts else make()
            if isinstance(part, Code) or bool(part.value) != is_and:  # type: ignore[union-attr]
                if isinstance(part, Known) and not any(each.effect is Effect.WRITES for each in parts):
                    return part
                parts.append(numbers.as_code(part))
        if len(parts) < 2:
            return parts[0] if parts else Known(is_and)
        text = (" && " if is_and else " || ").join(each.within(Rank.BITS) for each in parts)
        return derived(text, TRUTH, Rank.AND if is_and else Rank.OR, *parts)

    def _Constant(self, node: ast.Constant) -> Value:
        return Known(node.value)

    def _Starred(self, node: ast.Starred) -> Value:
        return self.evaluate(node.value)

    def _Name(self, node: ast.Name) -> Value:
        name, namespace = node.id, self.function.namespace
        if name in self.values:
            if isinstance(value := self.values[name], Unusable):
                raise Refusal(f"{name} {value.reason}, and C++ needs one type", "convert it, or use two names")
            return value
        if name in local_names(self.function.node) or not (name in namespace or hasattr(builtins, name)):
            raise Refusal(f"{name} has no value here")
        return self.from_outside(name, namespace[name] if name in namespace else getattr(builtins, name))

    def from_outside(self, name: str, value: Any) -> Value:
        """A number keeps its name, as a constant of the file."""
        if value is rs.ASCEND_IS_AIC or value is rs.ASCEND_IS_AIV:
            return Code(f"g_coreType == AscendC::{value.__name__[-3:]}", TRUTH, Rank.COMPARISON)
        value = promoted(value)
        if type(value) in (int, float) and name in ("inf", "nan", "warpSize"):
            return Known(value, (lambda: Code(name, Integer(S32, value, value))) if name == "warpSize" else None)
        if type(value) in (int, float):
            return Known(value, lambda: self.unit.constant(name, numbers.as_code(Known(value))))
        return Known(value, (lambda: Code(name, TRUTH)) if dataclasses.is_dataclass(value) else None)

    def _Tuple(self, node: ast.Tuple | ast.List) -> Value:
        kind = list if isinstance(node, ast.List) else tuple
        items = self.in_order([partial(self.evaluate, each) for each in node.elts], as_items=True)
        return Items(self.spread(node.elts, items), kind, home=self.body)

    _List = _Tuple

    def _ListComp(self, node: ast.ListComp | ast.GeneratorExp) -> Value:
        outer, self.unrolled = dict(self.values), self.unrolled + 1

        def scopes(clauses: list[ast.comprehension]) -> Iterator[dict[str, Value]]:
            if not clauses:
                yield dict(self.values)
                return
            for item in self.items_of(self.settled(self.evaluate(clauses[0].iter), "item")):
                self.name_items(clauses[0].target, item)
                if all(constant(self.condition(each), "the condition of a comprehension") for each in clauses[0].ifs):
                    yield from scopes(clauses[1:])

        def item(scope: dict[str, Value]) -> Value:
            self.values.update(scope)
            return self.evaluate(node.elt)

        items = self.in_order([partial(item, scope) for scope in list(scopes(node.generators))], as_items=True)
        self.values.clear()
        self.values.update(outer)
        self.unrolled -= 1
        return Items(items, list, home=self.body)

    _GeneratorExp = _ListComp

    def name_items(self, target: ast.expr, item: Value) -> None:
        """The names stand for the item itself."""
        if isinstance(target, ast.Name):
            self.values[target.id] = item
        elif isinstance(target, ast.Tuple | ast.List) and len(items := self.items_of(item)) == len(target.elts):
            for each in zip(target.elts, items, strict=True):
                self.name_items(*each)
        else:
            raise Refusal(f"`{ast.unparse(target)}` does not fit the items")

    def _Lambda(self, node: ast.Lambda | ast.FunctionDef) -> Value:
        spec, outer = node.args, self.function
        given = [
            *zip([*spec.posonlyargs, *spec.args][::-1], spec.defaults[::-1], strict=False),
            *zip(spec.kwonlyargs, spec.kw_defaults, strict=True),
        ]
        defaults = {name.arg: self.kept(self.evaluate(each), name.arg) for name, each in given if each}
        return Function(node, outer.filename, outer.namespace, self.values, defaults)

    def _NamedExpr(self, node: ast.NamedExpr) -> Value:
        raise Refusal("an assignment inside an expression is not exported", "assign on a line of its own")

    def _IfExp(self, node: ast.IfExp) -> Value:
        if isinstance(test := self.condition(node.test), Known):
            return self.evaluate(node.body if test.value else node.orelse)
        return self.chosen(test, *(partial(self.evaluate, each) for each in (node.body, node.orelse)))

    def chosen(self, test: Code, first: Callable[[], Value], second: Callable[[], Value]) -> Value:
        a, b = self.perhaps(first), self.perhaps(second)
        if not all(isinstance(each, Code) or numbers.is_number(each) for each in (a, b)):
            constant(test, "a choice between such things")
        return numbers.chosen(test, a, b)

    def _BoolOp(self, node: ast.BoolOp) -> Value:
        def rest(nodes: list[ast.expr]) -> Value:
            first, is_and = self.evaluate(nodes[0]), isinstance(node.op, ast.And)
            if len(nodes) == 1:
                return first
            if isinstance(test := self.truth(first), Known):
                return rest(nodes[1:]) if test.value == is_and else first
            second = self.perhaps(lambda: rest(nodes[1:]))
            if (
                test is first
                and numbers.is_number(second)
                and getattr(numbers.as_code(second).type, "dtype", 0) is BOOL
            ):
                return self._connected(is_and, iter([lambda: first, lambda: second]))
            first = self.settled(first, "first") if test.effect is Effect.WRITES else first
            return numbers.chosen(numbers.truth(first), *((second, first) if is_and else (first, second)))  # type: ignore[arg-type]

        return rest(node.values)

    def _UnaryOp(self, node: ast.UnaryOp) -> Value:
        if isinstance(node.op, ast.Not):
            test = self.condition(node.operand)
            return (
                Known(not test.value)
                if isinstance(test, Known)
                else derived(f"!{test.within(Rank.PREFIX)}", TRUTH, Rank.PREFIX, test)
            )
        (symbol, operation), value = _OPERATORS[type(node.op)], self.evaluate(node.operand)
        if isinstance(value, Known):
            return folded(operation, value.value)
        return value if symbol == "+" else numbers.prefixed(symbol, numbers.as_code(value))

    def _BinOp(self, node: ast.BinOp) -> Value:
        return self.arithmetic(_OPERATORS.get(type(node.op), ("@",))[0], *self.operands(node.left, node.right))

    def arithmetic(self, symbol: str, a: Value, b: Value) -> Value:
        if isinstance(a, Known) and isinstance(b, Known) and symbol != "@":
            if symbol in ("**", "<<", "*") and any(
                type(x.value) is int
                and type(y.value) in (tuple, list, str, int)
                and (symbol != "*" or type(y.value) is not int)
                and abs(x.value) > 1024
                for x, y in ((b, a), (a, b))[: 1 + (symbol == "*")]
            ):
                raise Refusal("this constant is too large to write out")
            result = folded(_ON_CONSTANTS[symbol], a.value, b.value)
            keeps_names = (
                symbol in ("+", "-", "*") and (a.spelled or b.spelled) and {type(a.value), type(b.value)} == {int}
            )
            if keeps_names and spelling.holds(S32, result.value, result.value):
                return Known(result.value, lambda: numbers.of_integers(symbol, numbers.as_code(a), numbers.as_code(b)))
            return result
        if isinstance(a, Items) and symbol in ("+", "*"):
            parts = (
                [a, b] if symbol == "+" else [a] * len(self.items_of(Known(range(constant(b, "the length of a list")))))
            )
            return Items(
                [x for each in parts for x in self.items_of(self.settled(each, "item"))], a.kind, home=self.body
            )
        if isinstance(b, Items) and symbol == "+":
            return Items([*self.items_of(a), *b.items], b.kind, home=self.body)
        if symbol in ("**", "@"):
            constant(Items([a, b]), f"the operands of {symbol}")
            raise Refusal(f"C++ has no {symbol}", "multiply, or use a function of regsim.simt")
        x, y = numbers.as_code(a), numbers.as_code(b)
        if isinstance(x.type, Address) or (isinstance(y.type, Address) and symbol == "+"):
            pointer, offset = (x, y) if isinstance(x.type, Address) else (y, x)
            if self.place == VECTOR and not re.search(r"[-/%>?&|^]", plain := _WIDENED.sub(r"\1", offset.text)):
                # A sum of products that needs more than 32 bits lies far outside UB.
                offset = replace(offset, text=plain) if getattr(offset.type, "low", -1) >= 0 else offset
            return numbers.moved(symbol, pointer, offset)
        if symbol == "/" or isinstance(x.type, Real) or isinstance(y.type, Real):
            return numbers.of_reals(symbol, a, b)
        may_be_negative = any(getattr(each.type, "low", 0) < 0 for each in (x, y))
        if symbol in ("//", "%") and may_be_negative and not any(getattr(each.type, "wraps", False) for each in (x, y)):
            return self.divided(support.FloorDiv if symbol == "//" else support.FloorMod, x, y)
        if symbol in ("<<", ">>") and getattr(y.type, "high", 0) > 63:
            count = numbers.as_code(self.settled(y, "count"))
            within = numbers.compared("<", count, Known(64))
            bounded = replace(count, type=replace(count.type, high=63, low=min(count.type.low, 63)))  # type: ignore[arg-type, union-attr]
            if symbol == ">>" and getattr(x.type, "low", 0) < 0:
                return numbers.of_integers(symbol, x, numbers.chosen(within, bounded, Known(63)))
            shifted = numbers.of_integers(symbol, x, bounded)
            wrapped = shifted.wrapped and numbers.chosen(within, shifted.wrapped, Known(0))
            return replace(numbers.chosen(within, shifted, Known(0)), wrapped=wrapped)
        return numbers.of_integers(symbol.replace("//", "/"), x, y)

    def divided(self, helper: Callable[[int, int], int], x: Code, y: Code) -> Code:
        if any(getattr(each.type, "high", 1 << 64) >= 1 << 63 for each in (x, y)):
            raise Refusal("no type of C++ holds both a uint64 and a negative number", "convert one with rs.static_cast")
        result = numbers.as_code(self.call_helper(function_of(helper), [x, y], {}))  # type: ignore[arg-type]
        assert isinstance(x.type, Integer) and isinstance(y.type, Integer) and isinstance(result.type, Integer)
        if helper is support.FloorMod and y.type.low > 0:
            return replace(result, type=replace(result.type, low=0, high=y.type.high - 1))
        size = min(max(x.type.high, -x.type.low, y.type.high, -y.type.low), result.type.high)
        return replace(result, type=replace(result.type, low=-size * (min(x.type.low, y.type.low) < 0), high=size))

    def _Compare(self, node: ast.Compare) -> Value:
        left = self.evaluate(node.left)

        def link(k: int) -> Value:
            nonlocal left
            first = left
            first, left = self.in_order([lambda: first, partial(self.evaluate, node.comparators[k])])
            if k + 1 < len(node.ops) and getattr(left, "effect", None) is Effect.WRITES:
                left = self.settled(left, "middle")
            return self.compared(_OPERATORS[type(node.ops[k])][0], first, left)

        return self._connected(True, (partial(link, k) for k in range(len(node.ops))))

    def compared(self, symbol: str, a: Value, b: Value) -> Code | Known:
        if is_known(a) and is_known(b):
            return folded(lambda: bool(_ON_CONSTANTS[symbol](constant(a, ""), constant(b, ""))))
        if symbol in ("is", "is not"):
            return Known((a == b) == (symbol == "is"))
        if symbol in ("in", "not in"):
            a, is_in = self.settled(a, "wanted"), symbol == "in"
            tests = (partial(self.compared, "==" if is_in else "!=", a, each) for each in self.items_of(b))
            return self._connected(not is_in, tests)
        return numbers.compared(symbol, a, b)

    def _Attribute(self, node: ast.Attribute) -> Value:
        return self.attribute(self.evaluate(node.value), node.attr)

    def attribute(self, owner: Value, name: str) -> Value:
        match owner:
            case Known(value=BuiltInVariable(name=variable)) if name in ("x", "y", "z"):
                high = MOST_THREADS if variable in ("threadIdx", "blockDim") else 65535
                return Code(f"{variable}.{name}", Integer(U32, int(variable.endswith("Dim")), high))
            case Known():
                found = folded(getattr, owner.value, name).value
                is_users = isinstance(found, MethodType) and not str(found.__module__).startswith("regsim.")
                return function_of(found.__func__, owner) if is_users else self.from_outside(name, found)
            case Items(names=names) if name in names:
                return owner.items[names.index(name)]
            case Code(type=Address(dtype=dtype) | Object(dtype=dtype) | Real(dtype=dtype)) if (
                name == "dtype" and dtype is not None
            ):
                return Known(dtype)
            case Code(type=Object(members=members, kind=kind)) if members is not None:
                return self._member(owner, kind, members, name)
            case Code(type=Object(kind=kind)) if dataclasses.is_dataclass(kind) and name in kind.__dataclass_fields__:
                return self.field(owner, name)
        return Method(owner, name)

    def field(self, owner: Code, name: str) -> Code:
        raise NotImplementedError

    def _member(self, owner: Code, kind: type, members: Any, name: str) -> Value:
        if name in members.attributes:
            prefix = "this->" if owner.text == "*this" else f"{owner.within(Rank.ATOM)}."

            def reached(leaf: Value, _: str) -> Value:
                return replace(leaf, text=leaf.text.format(prefix)) if isinstance(leaf, Code) else leaf

            return mapped(members.attributes[name], "", reached)
        found = reduce(lambda found, base: vars(base).get(name, found), reversed(kind.__mro__), Unusable(""))
        if isinstance(found, Unusable):
            raise Refusal(f"the {kind.__name__} has no {name} here", "assign it first")
        if isinstance(found, property):
            return self.call_helper(function_of(found.fget, owner), [], {})
        if isinstance(found, staticmethod):
            return Known(found.__func__)
        return function_of(found, owner) if isinstance(found, FunctionType) else self.from_outside(name, found)

    def _Slice(self, node: ast.Slice) -> Value:
        return Items(
            [self.evaluate(each) if each else Known(None) for each in (node.lower, node.upper, node.step)], slice
        )

    def _Subscript(self, node: ast.Subscript) -> Value:
        owner, index = self.operands(node.value, node.slice)
        is_slice = isinstance(index, Items) and index.kind is slice
        if isinstance(owner, Code) and isinstance(owner.type, Address):
            return self.element(owner, index)
        if is_a(owner, Tensor):
            assert isinstance(owner, Code)
            offset = numbers.as_code(index.items[0] if is_slice else index)  # type: ignore[union-attr]
            return derived(f"{owner.within(Rank.ATOM)}[{offset.text}]", owner.type, Rank.ATOM, owner, offset)
        if isinstance(index, Items) and is_slice:
            place = slice(*constant(Items(index.items), "this slice"))
        else:
            place = constant(index, "this index")
        if not isinstance(owner, Items) or owner.kind is range:
            return Known(promoted(folded(operator.getitem, constant(owner, "what is indexed"), place).value))
        found = folded(operator.getitem, owner.items, place).value
        return Items(found, owner.kind if not owner.names else tuple, home=self.body) if is_slice else found

    def element(self, pointer: Code, index: Value) -> Code:
        assert isinstance(pointer.type, Address)
        indices = [numbers.as_code(each) for each in (index.items if isinstance(index, Items) else [index])]
        if len(indices) != 1 + len(pointer.type.inner) or not all(isinstance(each.type, Integer) for each in indices):
            raise Refusal("this needs an integer for each axis of the array")
        text = pointer.within(Rank.ATOM) + "".join(f"[{each.text}]" for each in indices)
        return derived(text, scalar_of(pointer.type.dtype), Rank.ATOM, pointer, *indices, effect=Effect.READS)
