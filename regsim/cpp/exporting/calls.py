"""Decides what a call is: a built-in, a conversion, a new object, an instruction or a helper."""

from __future__ import annotations

import ast
import builtins
import dataclasses
import functools
import inspect
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce
from types import FunctionType
from typing import Any

import numpy as np

import regsim as rs
from regsim import isa, reg, simt
from regsim.buffers.tensors import Tensor
from regsim.cpp.exporting import numbers, spelling, support
from regsim.cpp.exporting.expressions import folded, function_of, scalar_of
from regsim.cpp.exporting.instructions import Instructions, object_type
from regsim.cpp.exporting.values import (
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
    Value,
    constant,
    derived,
    is_known,
)
from regsim.cpp.exporting.variables import REGISTERS, THREAD, is_a
from regsim.formats import F32, FLOATS, S32, S64, U32, U64, DType, find_element_type, scalar_type
from regsim.isa.describing import forms_of
from regsim.launch.functions import DeviceFunction

#: What may be called at compile time, besides the modules below.
_PURE = (
    abs, all, any, bool, divmod, float, getattr, hasattr, hex, int, isinstance, len, list, max, min, pow, range, repr,
    reversed, round, sorted, str, sum, tuple, type,
    np.dtype, np.finfo, np.iinfo, rs.sizeof, rs.static_cast, rs.bit_cast, rs.trunc_div, rs.trunc_mod,
)  # fmt: skip
_PURE_MODULES = "math", "numpy", "ml_dtypes", "_operator"
_FIXES = {"print": "use rs.printf", "sorted": "use rs.Sort, or compare the numbers one by one"}
_HEADERS = "simt_api/asc_simt.h", "simt_api/asc_fp16.h", "simt_api/asc_bf16.h"
Arguments = Sequence[Value]
Keywords = dict[str, Value]


def _dtype(value: Value) -> DType:
    return folded(scalar_type, constant(value, "this type")).value


def _module_of(function: Any) -> str:
    return getattr(function, "__module__", None) or ""


def _is_pure(function: Any) -> bool:
    name, module = getattr(function, "__name__", ""), _module_of(function)
    if forms := forms_of(function):
        is_about_types = function in (rs.MatmulType, rs.CeilDivision, rs.Ceil, rs.AlignUp) or name.endswith("Config")
        return forms[0].runs_on is isa.ANYWHERE and is_about_types
    is_scalar = isinstance(function, np.ufunc) or (module.partition(".")[0] in _PURE_MODULES and module != "numpy")
    is_type = isinstance(function, type) and issubclass(function, np.generic)
    return is_scalar or is_type or any(function is each for each in _PURE)


class Calls(Instructions):
    def instance(self, kind: type, node: ast.Call, arguments: Arguments, keywords: Keywords) -> Value:
        raise NotImplementedError

    def _Call(self, node: ast.Call) -> Value:
        callee = self.evaluate(node.func)
        function = callee.value if isinstance(callee, Known) else None
        if function is builtins.sorted or function is builtins.print:
            self._only_on_constants(function, node)
        values = self.operands(*node.args, *(each.value for each in node.keywords))
        if any(each.arg is None for each in node.keywords):
            raise Refusal("C++ has no ** for arguments", "name each one")
        keywords = {each.arg or "": value for each, value in zip(node.keywords, values[len(node.args) :], strict=True)}
        return self.apply(callee, node, self.spread(node.args, values[: len(node.args)]), keywords)

    def _only_on_constants(self, function: Any, node: ast.Call) -> None:
        """Names the function as the cause, before anything in its arguments."""
        try:
            if function is not builtins.print and all(map(is_known, self.operands(*node.args))):
                return
        except Refusal:
            pass
        raise Refusal(f"C++ has nothing for {function.__name__} here", _FIXES[function.__name__])

    def apply(self, callee: Value, node: ast.Call, arguments: Arguments, keywords: Keywords) -> Value:
        if isinstance(callee, Function):
            return self.call_helper(callee, arguments, keywords)
        if isinstance(callee, Method):
            return self._method(callee.owner, callee.name, arguments, keywords)
        if is_a(callee, Tensor):
            return self._method(callee, "GetValue", arguments, keywords)
        if isinstance(callee, Code) and callee.text.startswith("g_coreType"):
            return callee
        function = constant(callee, "the function to call")
        if _is_pure(function) and all(map(is_known, [*arguments, *keywords.values()])):
            known = {name: constant(each, "") for name, each in keywords.items()}
            result = folded(function, *(constant(each, "") for each in arguments), **known)
            is_lazy = function is reversed
            return Known(constant(arguments[0], "")[::-1]) if is_lazy else result
        if special := self._special(function):
            bound = folded(inspect.signature(special).bind, node, *arguments, **keywords).value
            return special(*bound.args, **bound.kwargs)
        return self._other(function, node, arguments, keywords)

    def _other(self, function: Any, node: ast.Call, arguments: Arguments, keywords: Keywords) -> Value:
        is_own, forms = _module_of(function).startswith("regsim."), forms_of(function)
        forms = forms or forms_of(function.__init__ if is_own and isinstance(function, type) else None)  # type: ignore[misc]
        if isinstance(function, DeviceFunction):
            return self.call_helper(function_of(function.__wrapped__, device=function), arguments, keywords)
        if isinstance(function, functools.partial):
            given = {name: Known(each) for name, each in function.keywords.items()} | keywords
            return self.apply(Known(function.func), node, [*map(Known, function.args), *arguments], given)
        if isinstance(function, type) and (dtype := find_element_type(function)) is not None and len(arguments) == 1:
            code = numbers.converted(arguments[0], dtype)
            return replace(code, type=Integer.of(dtype, True)) if dtype in (U32, U64) else code
        if isinstance(function, type) and (
            hasattr(function, "_fields") or (is_own and dataclasses.is_dataclass(function) and not forms)
        ):
            made = self.record(function, arguments, keywords)
            if fields := getattr(function, "_fields", ()):
                defaults = inspect.signature(function).parameters
                items = dict(zip(made.names, made.items, strict=True))
                return Items([items.get(name) or Known(defaults[name].default) for name in fields], function, fields)
            return made
        if isinstance(function, type) and forms and not dataclasses.is_dataclass(function):
            return self.construct(function, forms, arguments, keywords)
        if isinstance(function, type) and not is_own and function.__module__ != "builtins":
            return self.instance(function, node, arguments, keywords)
        if forms and not isinstance(function, type):
            return self.instruction(self._name_of(function, forms[0].name), forms, arguments, keywords)
        if isinstance(function, FunctionType) and not is_own:
            return self.call_helper(function_of(function), arguments, keywords)
        name = getattr(function, "__name__", type(function).__name__)
        if _is_pure(function):
            constant(Items([*arguments, *keywords.values()]), f"the arguments of {name}")
        raise Refusal(f"C++ has nothing for {name} here", "use regsim's instructions, or a helper of your own")

    def _name_of(self, function: Any, name: str) -> str:
        if _module_of(function).startswith("regsim.simt"):
            self.unit.headers.update(
                dict.fromkeys(_HEADERS[:1] if not name.startswith(("h", "__h", "__b")) else _HEADERS)
            )
            return f"AscendC::Simt::{name}" if name[0].isupper() else name
        if vars(rs).get(name) is not function:
            return (
                f"AscendC::Reg::{name}"
                if vars(reg).get(name) is function
                else f"AscendC::{function.__qualname__.replace('.', '::')}"
            )
        return name if name in ("dcci", "REGIST_MATMUL_OBJ") or name.startswith("asc_") else f"AscendC::{name}"

    def _special(self, function: Any) -> Callable[..., Value] | None:
        if isinstance(function, type) and issubclass(function, (*REGISTERS, Tensor)):
            return partial(self._new_object, function)
        table: dict[Any, Callable[..., Value]] = {
            range: self._range, reversed: self._reversed, len: lambda _, items: Known(len(self.items_of(items))),
            tuple: lambda _, items: Items(self.items_of(items)), zip: self._zip, enumerate: self._enumerate,
            list: lambda _, items: Items(self.items_of(items), list, home=self.body), map: self._map, abs: self._abs,
            min: partial(self._extreme, "<"), max: partial(self._extreme, ">"), int: self._int, float: self._float,
            bool: lambda _, value: self.truth(value), divmod: self._divmod, sum: self._sum,
            any: partial(self._of_truths, False), all: partial(self._of_truths, True),
            math.isnan: self._is_nan, rs.static_cast: self._static_cast, rs.bit_cast: self._bit_cast,
            rs.trunc_div: partial(self._as_in_c, "/"), rs.trunc_mod: partial(self._as_in_c, "%"),
            rs.CeilDivision: self._quotient_up, rs.DivCeil: self._quotient_up, rs.AlignUp: self._aligned,
            rs.asc_vf_call: self._vf_call, simt.VF_CALL: self._vf_call, simt.dim3: self._dim3,
            simt.shared: partial(self._array, "__ubuf__"), simt.local: partial(self._array, ""),
        }  # fmt: skip
        if function is rs.Ceil:
            return lambda node, *given: (
                self._quotient_up(node, *given) if len(given) == 2 else self._other(function, node, given, {})
            )
        return next((each for known, each in table.items() if known is function), None)

    def _range(self, node: ast.AST, first: Value, second: Value | None = None, step: Value | None = None) -> Value:
        return Items([*((Known(0), first) if second is None else (first, second)), step or Known(1)], range)

    def _reversed(self, node: ast.Call, items: Value) -> Value:
        if not (isinstance(items, Items) and items.kind is range):
            return Items(self.items_of(items)[::-1])
        start, stop, step = self.settled(items, "bound").items  # type: ignore[union-attr]
        before, size = self.arithmetic("-", start, step), constant(step, "the step of a reversed range")
        if abs(size) == 1:
            return Items([self.arithmetic("-", stop, step), before, Known(-size)], range)
        count = self.apply(Known(rs.CeilDivision), node, [self.arithmetic("-", stop, start), step], {})
        return Items([self.arithmetic("+", before, self.arithmetic("*", count, step)), before, Known(-size)], range)

    def _zip(self, node: ast.Call, *sequences: Value, strict: Value | None = None) -> Value:
        return Items([Items(list(each)) for each in zip(*map(self.items_of, sequences), strict=False)])

    def _enumerate(self, node: ast.Call, items: Value, start: Value | None = None) -> Value:
        numbered = enumerate(self.items_of(items), constant(start or Known(0), "the start"))
        return Items([Items([Known(k), each]) for k, each in numbered])

    def _map(self, node: ast.Call, function: Value, items: Value) -> Value:
        calls = [partial(self.apply, function, node, [each], {}) for each in self.items_of(items)]
        return Items(self.in_order(calls, as_items=True))

    def _sum(self, node: ast.Call, items: Value, start: Value | None = None) -> Value:
        terms = [*([start] if start else []), *self.items_of(self.settled(items, "term"))]
        return reduce(partial(self.arithmetic, "+"), terms or [Known(0)])

    def _of_truths(self, is_and: bool, node: ast.Call, items: Value) -> Value:
        return self._connected(is_and, (partial(self.truth, each) for each in self.items_of(items)))

    def _twice(self, value: Value) -> Value:
        return self.settled(value, "operand") if getattr(value, "effect", None) is Effect.WRITES else value

    def _extreme(self, symbol: str, node: ast.Call, *values: Value) -> Value:
        def better(best: Value, other: Value) -> Value:
            if isinstance(test := self.compared(symbol, other := self._twice(other), best), Known):
                return other if test.value else best
            result = numbers.chosen(test, other, best)
            if isinstance(result.type, Integer) and not result.type.wraps:
                pick, types = min if symbol == "<" else max, [numbers.as_code(each).type for each in (best, other)]
                low, high = (pick(getattr(each, end) for each in types) for end in ("low", "high"))
                result = replace(result, type=replace(result.type, low=low, high=high))
            return result

        first, *others = self.items_of(values[0]) if len(values) == 1 else values
        return reduce(better, others, self._twice(first))

    def _abs(self, node: ast.Call, value: Value) -> Value:
        code = numbers.as_code(self._twice(value))
        if isinstance(code.type, Real):
            # 0 - x makes both zeros positive.
            return replace(
                numbers.chosen(numbers.compared("<=", code, Known(0)), numbers.of_reals("-", Known(0), code), code),
                type=code.type,
            )
        if getattr(code.type, "low", -1) >= 0:
            return code
        result = numbers.chosen(numbers.compared("<", code, Known(0)), numbers.prefixed("-", code), code)
        return replace(result, type=replace(result.type, low=0))  # type: ignore[arg-type]

    def _int(self, node: ast.Call, value: Value) -> Value:
        code = numbers.as_code(value)
        if isinstance(code.type, Integer):
            return numbers.cast(code, S32 if code.type.dtype.kind == "b" else code.type.dtype)
        return numbers.converted(code, S64)

    def _float(self, node: ast.Call, value: Value) -> Value:
        type_ = numbers.as_code(value).type
        is_rounded = type_.is_rounded if isinstance(type_, Real) else False
        return replace(numbers.converted(value, F32), type=Real(F32, True, is_rounded))

    def _is_nan(self, node: ast.Call, value: Value) -> Value:
        return numbers.compared("!=", value := self._twice(value), value)

    def _divmod(self, node: ast.Call, a: Value, b: Value) -> Value:
        a, b = self._twice(a), self._twice(b)
        return Items([self.arithmetic(symbol, a, b) for symbol in ("//", "%")])

    def _static_cast(self, node: ast.Call, dtype: Value, value: Value) -> Value:
        return numbers.converted(value, _dtype(dtype))

    def _bit_cast(self, node: ast.Call, dtype: Value, value: Value) -> Value:
        target, code = _dtype(dtype), numbers.as_code(value)
        source = code.type.dtype if isinstance(code.type, Real) else np.dtype(f"u{target.itemsize}")
        if source not in FLOATS and target not in FLOATS:
            return numbers.converted(code, target)
        code = numbers.converted(code, source)
        return derived(
            f"__builtin_bit_cast({spelling.element(target)}, {code.text})", scalar_of(target), Rank.ATOM, code
        )

    def _as_in_c(self, symbol: str, node: ast.Call, a: Value, b: Value) -> Value:
        return numbers.of_integers(symbol, numbers.as_code(a), numbers.as_code(b))

    def _quotient_up(self, node: ast.Call, a: Value, b: Value) -> Value:
        x, y = numbers.as_code(a), numbers.as_code(b)
        if getattr(x.type, "low", -1) >= 0 and getattr(y.type, "low", 0) > 0 and y.effect is not Effect.WRITES:
            return self.arithmetic("//", self.arithmetic("-", self.arithmetic("+", a, b), Known(1)), b)
        return self.divided(support.CeilDiv, x, y)

    def _aligned(self, node: ast.Call, a: Value, b: Value) -> Value:
        return self.arithmetic("*", self._quotient_up(node, a, b := self._twice(b)), b)

    def _dim3(self, node: ast.AST, x: Value, y: Value | None = None, z: Value | None = None) -> Value:
        sizes = [numbers.converted(each, U32, True) for each in (x, y, z) if each]
        return derived(f"dim3({', '.join(each.text for each in sizes)})", object_type(simt.dim3), Rank.ATOM, *sizes)

    def _vf_call(self, node: ast.Call, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        return self.apply(function, node, arguments, keywords)

    def _array(self, space: str, node: ast.Call, dtype: Value, shape: Value) -> Value:
        sizes = self.items_of(shape) if not numbers.is_number(shape) else [shape]
        inner = tuple(constant(each, "the size of an array") for each in sizes)[1:]
        if self.place != THREAD:
            raise Refusal("only a SIMT function has such arrays")
        name, type_ = self.new_name(next(iter(self.targets), "array")), Address(space, _dtype(dtype), inner)
        axes = "".join(f"[{numbers.as_code(each).text}]" for each in sizes)
        self.emit(f"{space} {spelling.element(type_.dtype)} {name}{axes};".lstrip())
        self.arrays.add(name)
        return Code(name, type_, is_lvalue=True)

    def _new_object(self, kind: type, node: ast.Call, /, *arguments: Value, **keywords: Value) -> Value:
        given = dict(folded(inspect.signature(kind).bind, *arguments, **keywords).value.arguments)
        dtype, trait = _dtype(given.pop("dtype")) if "dtype" in given else None, given.pop("reg_trait", None)
        type_ = object_type(kind, dtype, f", {spelling.enum_member(constant(trait, 'the trait'))}" if trait else "")
        if kind is reg.UnalignReg:
            spelled = ast.unparse(node.func).rpartition(".")[2]
            type_ = replace(type_, c_type=f"AscendC::Reg::{spelled if hasattr(reg, spelled) else 'UnalignReg'}")
        parts = [
            spelling.enum_member(constant(each, "the position")) if name == "pos" else numbers.as_code(each).text
            for name, each in given.items()
        ]
        text = f"({', '.join(parts)})"
        effect = max((getattr(each, "effect", Effect.NONE) for each in given.values()), default=Effect.NONE)
        return Code(type_.c_type + text, type_, effect=effect, arguments=text if parts else "")

    def _method(self, owner: Value, name: str, arguments: Arguments, keywords: Keywords) -> Value:
        if isinstance(owner, Items) and name == "append":
            self.in_this_body(owner)
            owner.items.append(self.kept(arguments[0], "item"))
            return Known(None)
        if isinstance(owner, Code) and name == "view" and isinstance(owner.type, Address):
            type_ = replace(owner.type, dtype=_dtype(arguments[0]))
            return derived(f"({spelling.c_type(type_)}){owner.within(Rank.PREFIX)}", type_, Rank.PREFIX, owner)
        if is_a(owner, reg.RegTensor) and name == "view":
            register, view = (
                numbers.as_code(self.settled(owner, "value")),
                object_type(reg.RegTensor, _dtype(arguments[0])),
            )
            return Code(f"({view.c_type}&){register.text}", view, Rank.PREFIX, is_lvalue=True)
        kind = owner.type.kind if isinstance(owner, Code) and isinstance(owner.type, Object) else None
        if forms := forms_of(getattr(kind, name, None)):
            owner = owner if is_a(owner, Tensor) else self.settled(owner, "object")
            return self.instruction(forms[0].name, forms, [owner, *arguments], keywords)
        if is_a(owner, Tensor) and not keywords and (result := self._of_tensor(owner, name, arguments)):  # type: ignore[arg-type]
            return result
        raise Refusal(f"C++ has no {name} for {numbers.describe(owner)}")

    def _of_tensor(self, tensor: Code, name: str, arguments: Arguments) -> Value | None:
        """Its methods that are not in the table."""
        assert isinstance(tensor.type, Object) and tensor.type.dtype is not None
        dtype, head = tensor.type.dtype, f"{tensor.within(Rank.ATOM)}.{name}"
        if name == "ReinterpretCast":
            view = object_type(tensor.type.kind, _dtype(arguments[0]))
            return derived(f"{head}<{spelling.element(view.dtype)}>()", view, Rank.ATOM, tensor)  # type: ignore[arg-type]
        codes = [numbers.converted(each, dtype) if k else numbers.as_code(each) for k, each in enumerate(arguments)]
        text = f"{head}({', '.join(each.text for each in codes)})"
        if name == "SetValue":
            self.effect = Effect.WRITES
            self.emit(f"{text};")
            return Known(None)
        if name == "GetValue":
            self.effect = max(self.effect, Effect.READS)
            return derived(text, scalar_of(dtype), Rank.ATOM, tensor, *codes, effect=Effect.READS)
        if name == "GetPhyAddr":
            address = Address("__ubuf__" if tensor.type.kind is rs.LocalTensor else "__gm__", dtype)
            return derived(f"({spelling.c_type(address)}){text}", address, Rank.PREFIX, tensor, *codes)
        if name in ("GetSize", "GetLength"):
            return derived(
                f"static_cast<int64_t>({text})", Integer(S64, 0, 1 << 62), Rank.ATOM, tensor, effect=Effect.READS
            )
        return None
