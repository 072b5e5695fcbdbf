"""Functions and classes. A helper is written once for each set of types and compile-time values that it is given."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from regsim import simt
from regsim.buffers.tensors import Tensor
from regsim.compiler import limits
from regsim.compiler.python.c_types import type_in_text
from regsim.compiler.python.scopes import free_names
from regsim.cpp.exporting import numbers, spelling
from regsim.cpp.exporting.expressions import folded, function_of, scalar_of
from regsim.cpp.exporting.statements import Statements
from regsim.cpp.exporting.text import declare, lines_of, wrapped
from regsim.cpp.exporting.unit import Unit
from regsim.cpp.exporting.values import (
    Address,
    Code,
    Effect,
    Function,
    Integer,
    Items,
    Known,
    Members,
    Object,
    Rank,
    Real,
    Refusal,
    Type,
    Unusable,
    Value,
    constant,
    derived,
    leaves,
    mapped,
    origins_of,
    shape_of,
)
from regsim.cpp.exporting.variables import KERNEL, REGISTERS, THREAD, VECTOR, has_identity, is_a
from regsim.formats import BOOL, LIMITS, S64
from regsim.launch.kernels import Kernel
from regsim.launch.threads import SimtFunction

_CORES = {"vector": "__vector__", "cube": "__cube__", "mix": "__mix__(1, 2)"}


class Written(NamedTuple):
    name: str
    #: What it returns. Where that is a tuple, its run-time items come back through further parameters.
    result: Value
    effect: Effect
    #: The positions of the parameters that it changes.
    changes: frozenset[int]


def _signature(function: Function) -> inspect.Signature:
    spec, kinds = function.node.args, inspect.Parameter
    groups = (
        (spec.posonlyargs, kinds.POSITIONAL_ONLY), (spec.args, kinds.POSITIONAL_OR_KEYWORD),
        ([spec.vararg], kinds.VAR_POSITIONAL), (spec.kwonlyargs, kinds.KEYWORD_ONLY),
    )  # fmt: skip
    if spec.kwarg:
        raise Refusal("C++ has no ** for parameters", "name each one")
    listed = [(each, kind) for group, kind in groups for each in group if each]
    return inspect.Signature(
        [
            kinds(x.arg, kind, default=function.defaults.get(x.arg, kinds.empty), annotation=x.annotation)
            for x, kind in listed
        ]
    )


def _general(type: Type) -> Type:
    """So that calls with other numbers share the function."""
    if not isinstance(type, Integer) or type.wraps or type.dtype is BOOL or type.high > LIMITS[S64][1]:
        return Integer.of(type.dtype, type.wraps) if isinstance(type, Integer) else type
    return (
        type if type == Integer.of(type.dtype) else Integer(S64, 0 if type.low >= 0 else LIMITS[S64][0], LIMITS[S64][1])
    )


class Writer(Statements):
    def __init__(self, unit: Unit, function: Function, key: Hashable, place: str) -> None:
        super().__init__(unit, function, key, place)
        self.shown = function.node.lineno
        self._returned: Value | None = None
        self._outputs: dict[str, str] = {}
        self._instances = 0

    def call_helper(self, function: Function, arguments: Sequence[Value], keywords: dict[str, Value]) -> Value:
        is_simt, before = isinstance(function.device, SimtFunction), list[Code]()
        if function.device is not None and self.place != KERNEL and (is_simt or self.place != VECTOR):
            raise Refusal(f"only a kernel body can start {function.device.__name__}")
        if is_simt:
            threads, *arguments = arguments
            if not is_a(threads, simt.dim3):
                sizes = [threads] if numbers.is_number(threads) else self.items_of(threads)
                threads = self._dim3(function.node, *sizes)
            before = [numbers.as_code(threads)]
        if self.place == VECTOR:
            function = replace(function, device=None)
        place = THREAD if is_simt else VECTOR if function.device else self.place
        written, passed, owner = write(self.unit, function, place, arguments, keywords)
        for k, code in enumerate(passed):
            if isinstance(code.type, Object) and (k in written.changes or not is_a(code, Tensor)):
                passed[k] = numbers.as_code(self.settled(code, "value"))
            self.changed |= {passed[k].text.rpartition("&)")[2]} if k in written.changes else set()
        self.effect = max(self.effect, written.effect)
        result, origins = written.result, origins_of(Items([*arguments, *keywords.values(), *passed]))
        if isinstance(result, Items):
            result = mapped(result, "result", lambda leaf, name: self._output(leaf, name, origins))
            passed += [each for each in leaves(result) if isinstance(each, Code)]
        texts = ", ".join(each.text for each in [*before, *passed])
        prefix = "" if owner is None or owner.text == "*this" else f"{owner.within(Rank.ATOM)}."
        text = (
            f"{prefix}{written.name}({texts})" if function.device is None else f"asc_vf_call<{written.name}>({texts})"
        )
        if getattr(function.node, "name", "") == "__init__" and owner is not None and owner.text != "*this":
            return Known(f"({texts})" if texts else "")
        if isinstance(result, Code):
            return replace(derived(text, result.type, Rank.ATOM, *passed, effect=written.effect), origins=origins)
        if written.name:
            self.emit(f"{text};")
        return result

    def _output(self, leaf: Value, name: str, origins: frozenset[Hashable]) -> Value:
        if not isinstance(leaf, Code):
            return leaf
        self.emit(f"{spelling.c_type(leaf.type)} {(name := self.new_name(name))};")
        return Code(name, leaf.type, origins=origins, is_lvalue=True)

    def leave(self, value: Value) -> None:
        is_sole = self._returned is None and self.body is self.top
        if any(has_identity(each) or isinstance(each, Function) for each in leaves(value)):
            raise Refusal(
                "a helper cannot return a queue, an object or a function in C++", "make it outside, and pass it in"
            )

        def returned(leaf: Value, name: str) -> Value:
            if not isinstance(leaf, Code) and (is_sole or not numbers.is_number(leaf)):
                return Known(leaf.value) if isinstance(leaf, Known) else leaf
            type_ = self.unit.learn((self.key, "return", name), self.type_for((self.key, "return", name), leaf)[1])
            code = numbers.fitted(leaf, type_)
            self.effect = max(self.effect, code.effect)
            if isinstance(value, Items):
                self._outputs[name] = self._outputs.get(name) or self.new_name(name)
                self.emit(f"{self._outputs[name]} = {code.text};")
            else:
                self.emit(f"return {code.text};")
            return Code(self._outputs.get(name, ""), type_)

        result = mapped(value, "result", returned)
        kinds = [
            [None if isinstance(x, Code) else shape_of(x) for x in leaves(each)]
            for each in (self._returned or result, result)
        ]
        if kinds[0] != kinds[1]:
            raise Refusal("this returns another kind of thing than an earlier `return` does, and C++ needs one type")
        self._returned = result
        if not isinstance(result, Code) and self.body is not self.top:
            self.emit("return;")

    def instance(self, kind: type, node: ast.Call, arguments: Sequence[Value], keywords: dict[str, Value]) -> Value:
        self._instances += 1
        key = self.key, node, self._instances
        members = self.unit.classes[key] = Members(self.unit.names.new(kind.__name__), key)
        type_, given = Object(kind, members.name, members=members), ""
        if inspect.isfunction(constructor := inspect.getattr_static(kind, "__init__")):
            made = self.call_helper(function_of(constructor, Code("", type_, is_lvalue=True)), arguments, keywords)
            given = constant(made, "the constructor's arguments")
        return Code(members.name + (given or "()"), type_, effect=Effect.WRITES, arguments=given)

    def assign_member(self, owner: Code, name: str, value: Value) -> None:
        members: Members = owner.type.members  # type: ignore[union-attr]
        prefix = "this->" if owner.text == "*this" else f"{owner.within(Rank.ATOM)}."

        def stored(leaf: Value, field: str) -> Value:
            key, field = (members.key, field), field + "_" * (field in spelling.RESERVED)
            if not isinstance(leaf, Code) and (not numbers.is_number(leaf) or key in self.unit.learnt.fixed):
                return Known(leaf.value) if isinstance(leaf, Known) else leaf
            type_ = self.unit.learn(key, self.type_for(key, leaf)[1])
            code, declared, text = numbers.fitted(leaf, type_), f"{spelling.c_type(type_)} {field};", "{}" + field
            if has_identity(code) and code.arguments is None:
                if code.text in self.declarations and len(self.unit.open) > 1:
                    raise Refusal(f"in C++ {code.text} ends with this helper", f"make it in the assignment to {name}")
                declared, text = f"{spelling.c_type(type_)}* {field};", f"(*{text})"
                self.emit(f"{prefix}{field} = &{code.text};")
            elif code.arguments and has_identity(code):
                raise Refusal("a member that is made with arguments is not exported", "give its class an Init method")
            elif code.arguments != "":
                self.emit(f"{prefix}{field} = {code.text};")
            members.fields[field] = declared
            origins = code.origins | {key} if isinstance(leaf, Known) else code.origins
            return Code(
                text,
                type_,
                effect=Effect.NONE if isinstance(type_, Object) else Effect.READS,
                origins=origins,
                is_lvalue=True,
            )

        new = mapped(value, name, stored)
        kinds = [
            [getattr(x, "text", None) or shape_of(x) for x in leaves(each)]
            for each in (members.attributes.get(name, new), new)
        ]
        if kinds[0] != kinds[1]:
            raise Refusal(f"{name} has held another kind of thing before, and C++ needs one type")
        members.attributes[name] = new

    def write_body(self, values: dict[str, Value], owner: Code | None) -> Written:
        node, parameters = self.function.node, list[Code]()

        def parameter(leaf: Value, name: str) -> Value:
            if isinstance(leaf, Function):
                return replace(leaf, scope={each: mapped(x, each, parameter) for each, x in leaf.scope.items()})
            if not isinstance(leaf, Code) or leaf is owner:
                return replace(leaf, text="*this", rank=Rank.PREFIX) if leaf is owner and owner else leaf
            if isinstance(leaf.type, Address) and leaf.type.inner:
                raise Refusal("an array of rows cannot be passed to a helper", "give it one axis")
            parameters.append(Code(self.new_name(name), leaf.type, origins=leaf.origins, is_lvalue=True))
            return parameters[-1]

        made = {name: mapped(value, name, parameter) for name, value in values.items()}
        for name, value in made.items():
            if isinstance(value, Code):
                self.adopt(name, value)
            else:
                self.values[name] = value
        body: list[ast.stmt] = (
            node.body if isinstance(node.body, list) else [ast.copy_location(ast.Return(node.body), node.body)]
        )
        above = body[0].lineno - 1
        if not self.unit.comments_of(self.function.filename, self.function.namespace).get(above):
            self.shown = max(self.shown, above)
        doc = ast.get_docstring(node) if isinstance(node, ast.FunctionDef) else None
        self._skip(body[: doc is not None])
        if self.run(body[doc is not None :]) != "return":
            with self.at(body[-1]):
                self.leave(Known(None))
        with self.at(node):
            return self._finish(parameters, owner, doc or "")

    def _declared(self, parameter: Code, name: str) -> str:
        is_shared = parameter.text in self.changed or has_identity(parameter)
        if is_a(parameter, REGISTERS) and parameter.text in self.declarations:
            if is_shared:
                raise Refusal(
                    f"{name} both changes the register {parameter.text} and gives that name to another",
                    "use a new name",
                )
        elif is_a(parameter, REGISTERS):
            is_shared = True
        return f"{spelling.c_type(parameter.type)}{'&' * (is_shared and self.function.device is None)} {parameter.text}"

    def _finish(self, parameters: list[Code], owner: Code | None, doc: str) -> Written:
        unit, device, result = self.unit, self.function.device, self._returned or Known(None)
        wanted = getattr(self.function.node, "name", "helper")
        listed = [self._declared(each, wanted) for each in parameters]
        listed += [
            f"{spelling.c_type(x.type)}& {x.text}" for x in leaves(result) if isinstance(x, Code) and x is not result
        ]
        changes = frozenset(k for k, each in enumerate(parameters) if each.text in self.changed)
        if device is None and owner is None and not any(each.text for each in self.top):
            return Written("", result, Effect.NONE, changes)
        if device is not None and not (isinstance(result, Known) and result.value is None):
            raise Refusal(f"{wanted} cannot return a value", "store it through a pointer")
        given = {each.text for each in parameters}
        declare(self.top, {name: text for name, text in self.declarations.items() if name not in given})
        returns = spelling.c_type(result.type) if isinstance(result, Code) else "void"
        head, tail = f"{self._qualifiers()} {returns} ", f"({', '.join(listed)})"
        body, comments = (
            "\n".join(["{", *lines_of(self.top), "}"]),
            "".join(f"{spelling.comment(x)}\n" for x in doc.splitlines()),
        )
        members: Members | None = owner and owner.type.members  # type: ignore[assignment, union-attr]
        if (text := (wanted, members, head, tail, body)) not in unit.written:
            if members is None:
                name = full = wanted if len(unit.open) == 1 else unit.names.new(wanted, unit.local_names)
            else:
                is_constructor = wanted == "__init__" and not owner.text  # type: ignore[union-attr]
                taken = {each.partition("(")[0].split()[-1] for each in members.methods} | set(members.fields)
                name = members.name if is_constructor else type(unit.names)(taken).new(wanted.strip("_"))
                head = f"{KERNEL} inline " if is_constructor else head
                full = f"{members.name}::{name}"
                members.methods.append(f"{head}{name}{tail};")
            unit.written[text] = name
            unit.functions.append(f"{comments}{wrapped(head + full + tail)}\n{body}")
        return Written(unit.written[text], result, self.effect, changes)

    def _qualifiers(self) -> str:
        device = self.function.device
        if isinstance(device, Kernel):
            return f'extern "C" __global__ {_CORES[device._options["core"]]}'
        if isinstance(device, SimtFunction):
            self.unit.headers["simt_api/asc_simt.h"] = None
            return f"__simt_vf__ __launch_bounds__({device._options['launch_bounds']}) inline"
        return f"{'__simd_vf__' if device else self.place} inline"


def write(
    unit: Unit, function: Function, place: str, arguments: Sequence[Value], keywords: dict[str, Value]
) -> tuple[Written, list[Code], Code | None]:
    """Also returns what the call must pass, and the object whose method it is."""
    signature, node = _signature(function), function.node
    bound = folded(signature.bind, *function.given, *arguments, **keywords).value
    defaulted = signature.parameters.keys() - bound.arguments.keys()
    bound.apply_defaults()
    owner = next((x for x in function.given[:1] if isinstance(x, Code) and getattr(x.type, "members", None)), None)
    passed, types = list[Code](), dict[str, Any]()

    def captured(inner: Function) -> dict[str, Value]:
        found = {name: inner.scope[name] for name in sorted(free_names(inner.node)) if name in inner.scope}
        if any(isinstance(each, Function) and each.node is inner.node for each in found.values()):
            raise Refusal("the chip has no recursion", "write it as a loop")
        return found

    def argument(leaf: Value, name: str) -> Value:
        if isinstance(leaf, Function):
            return replace(leaf, scope={each: mapped(x, each, argument) for each, x in captured(leaf).items()})
        if isinstance(leaf, Unusable):
            raise Refusal(f"{name} {leaf.reason}, and C++ needs one type")
        key, dtype = (node, name), types.get(name)
        is_constant = isinstance(leaf, Known) and (
            not numbers.is_number(leaf) or type(leaf.value) is bool or key in unit.learnt.fixed
        )
        if is_constant or leaf is owner or not isinstance(leaf, Code | Known):
            return Known(leaf.value) if isinstance(leaf, Known) and numbers.is_number(leaf) else leaf
        code = numbers.as_code(leaf) if dtype in (None, int) else numbers.converted(leaf, dtype, True)
        type_ = Integer.of(S64) if dtype is int else _general(code.type) if dtype is None else scalar_of(dtype)
        if isinstance(leaf, Known) and dtype is None and not unit.open:
            # The host may pass any number of this kind.
            if isinstance(type_, Real):
                type_ = Real(type_.dtype, type_.is_python)
            elif isinstance(type_, Integer):
                is_held = type(leaf.value) is int or type_.wraps
                type_ = Integer.of(type_.dtype if is_held else leaf.value.dtype, type_.wraps)
        spelling.c_type(code.type)
        passed.append(replace(code, wrapped=None))
        return Code("", type_, origins=code.origins | {key} if isinstance(leaf, Known) else code.origins)

    for name, each in signature.parameters.items():
        if (
            each.annotation is not None
            and (dtype := type_in_text(ast.unparse(each.annotation), function.namespace)) is not None
        ):
            types[name] = dtype
    given = {name: Items(list(x)) if isinstance(x, tuple) else x for name, x in bound.arguments.items()} | captured(
        function
    )
    if not unit.open:
        unit.learnt.fixed |= {(node, name) for name in defaulted}
    values = {name: mapped(value, name, argument) for name, value in given.items()}

    if not unit.open:
        unit.constants = {name: each.value for name, each in values.items() if isinstance(each, Known)}

    def shapes(value: Value) -> Hashable:
        return shape_of(value), *(
            shapes(x) for leaf in leaves(value) if isinstance(leaf, Function) for x in leaf.scope.values()
        )

    key = node, place, function.device is None, *map(shapes, values.values())
    if key not in unit.written:
        if node in unit.open or len(unit.open) > limits.MOST_NESTED_HELPERS:
            raise Refusal("the chip has no recursion, and helpers go only so deep", "write it as a loop")
        writer = Writer(unit, function, key, place)
        writer.annotated = {name: dtype for name, dtype in types.items() if dtype is not int}
        unit.open.append(node)
        unit.written[key] = writer.write_body(values, owner)
        unit.open.pop()
    return unit.written[key], passed, owner
