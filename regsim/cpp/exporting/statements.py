"""Assignments, branches and loops, with the comments and blank lines around them."""

from __future__ import annotations

import ast
import inspect
import linecache
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass, replace
from functools import partial
from typing import Any

from regsim.compiler import limits
from regsim.compiler.python.c_types import annotated_type
from regsim.compiler.python.scopes import bound_names, own_nodes
from regsim.cpp.exporting import numbers, spelling
from regsim.cpp.exporting.calls import Calls
from regsim.cpp.exporting.text import Statement, names_in
from regsim.cpp.exporting.values import (
    Address,
    Code,
    Effect,
    Integer,
    Items,
    Known,
    NotConstant,
    Object,
    Rank,
    Refusal,
    Unusable,
    Value,
    constant,
    is_known,
    leaves,
    mapped,
    shape_of,
)
from regsim.cpp.exporting.variables import VECTOR, has_identity
from regsim.cpp.headers.types import is_template
from regsim.errors import CompileError
from regsim.formats import S32, S64, U16, U32
from regsim.sites import Line

_MOST_STATEMENTS = 50_000


def _is_same(a: Value, b: Value) -> bool:
    if isinstance(a, Code) and isinstance(b, Code):
        return a.text == b.text
    return a is b or (is_known(a) and is_known(b) and shape_of(a) == shape_of(b))


def _is_struct(value: Value) -> bool:
    return isinstance(value, Items) and is_dataclass(value.kind)


def _shortened(text: str) -> str:
    """`x += 1` for `x = x + 1`, where the right side is one word."""
    return re.sub(r"^([\w>-]+) = \1 ([-+*/%&|^]|<<|>>) ([\w.\[\]>-]+);$", r"\1 \2= \3;", text)


class Statements(Calls):
    #: For each loop that is open: the body of an unrolled one, or None.
    loops: tuple[list[Statement] | None, ...] = ()
    #: The source lines up to here have had their comments written.
    shown = 0

    def leave(self, value: Value) -> None:
        raise NotImplementedError

    def assign_member(self, owner: Code, name: str, value: Value) -> None:
        raise NotImplementedError

    @contextmanager
    def at(self, node: Any) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            if isinstance(refusal, NotConstant) and not refusal.origins <= self.unit.learnt.fixed:
                raise
            raise CompileError(
                refusal.message, line=Line(self.function.filename, node.lineno), fix=refusal.fix
            ) from None

    def run(self, statements: list[ast.stmt]) -> str:
        """Returns how the last of them has left, if none can go on to the next: "return", "break" or "continue"."""
        for node in statements:
            self.unit.statements += 1
            with self.at(node):
                if self.unit.statements > _MOST_STATEMENTS:
                    raise Refusal(f"with its loops unrolled, this has more than {_MOST_STATEMENTS:,} statements")
                if (method := getattr(self, f"_run_{type(node).__name__}", None)) is None:
                    raise Refusal(f"C++ for the chip has no `{ast.unparse(node).split()[0].rstrip(':')}`")
                trailing = self._comments_up_to(node)
                before, ending = len(self.body), method(node)
            if trailing:
                (self.body[before:] or [self.emit("")])[0].comment = spelling.comment(trailing)
            if ending:
                return str(ending)
        return ""

    def _comments_up_to(self, node: ast.stmt) -> str:
        """Writes those before a statement, and returns those on its own lines."""
        filename, comments = (
            self.function.filename,
            self.unit.comments_of(self.function.filename, self.function.namespace),
        )
        body = getattr(node, "body", None)
        last = node.lineno if body else node.end_lineno or node.lineno
        for number in range(self.shown + 1, node.lineno):
            if number in comments or not linecache.getline(filename, number).strip():
                self.emit("", comment=spelling.comment(comments[number]) if number in comments else "")
        own = [comments[number] for number in range(max(node.lineno, self.shown + 1), last + 1) if number in comments]
        self.shown = max(self.shown, last)
        return " ".join(own)

    def _skip(self, statements: list[ast.stmt]) -> None:
        self.shown = max([self.shown, *(each.end_lineno or 0 for each in statements)])

    def _run_Pass(self, node: ast.Pass) -> None: ...

    def _run_FunctionDef(self, node: ast.FunctionDef) -> None:
        if node.decorator_list:
            raise Refusal("a decorated function inside another is not exported", "define it outside")
        self.values[node.name] = self._Lambda(node)
        self._skip([node])

    def _run_Expr(self, node: ast.Expr) -> None:
        value = self.evaluate(node.value)
        if isinstance(node.value, ast.Constant) and isinstance(node.value.value, str):
            for line in inspect.cleandoc(node.value.value).splitlines():
                self.emit("", comment=spelling.comment(line))
        self.discard(value)

    def _run_Assert(self, node: ast.Assert) -> None:
        if isinstance(test := self.condition(node.test), Known) and test.value:
            return
        message = (
            [] if node.msg is None else ['"%s"', spelling.string(str(constant(self.evaluate(node.msg), "the message")))]
        )
        self.effect = Effect.WRITES
        code = numbers.as_code(test)
        # A macro would end its argument at the comma of a template.
        condition = f"({code.text})" if "<" in code.text and "," in code.text else code.text
        self.emit(f"ascendc_assert({', '.join([condition, *message])});")

    def _run_Return(self, node: ast.Return) -> str:
        self.leave(Known(None) if node.value is None else self.evaluate(node.value))
        return "return"

    def _run_Break(self, node: ast.Break | ast.Continue) -> str:
        word = type(node).__name__.lower()
        if self.loops[-1] is None:
            self.emit(f"{word};")
        elif self.loops[-1] is not self.body:
            raise Refusal(
                f"this loop is written out pass by pass, so it cannot {word} at run time",
                "put the rest of its body in an `if`",
            )
        return word

    _run_Continue = _run_Break

    def _run_Assign(self, node: ast.Assign) -> None:
        self.targets = frozenset(bound_names(*node.targets))
        value, self.targets = self.evaluate(node.value), frozenset()
        value = self.kept(value, "value") if len(node.targets) > 1 else value
        for target in node.targets:
            self.assign(target, value)

    def _run_AnnAssign(self, node: ast.AnnAssign) -> None:
        dtype = annotated_type(constant(self.evaluate(node.annotation), "this type"))
        if isinstance(node.target, ast.Name) and dtype not in (None, int):
            self.annotated[node.target.id] = dtype
        if node.value is not None:
            self._run_Assign(ast.Assign([node.target], node.value))

    def _run_AugAssign(self, node: ast.AugAssign) -> None:
        before = len(self.body)
        if (
            any(isinstance(each, ast.Call) for each in ast.walk(node.target))
            and numbers.as_code(self.evaluate(node.target)).effect is Effect.WRITES
        ):
            raise Refusal("the target of this assignment has an effect", "compute its index into a variable first")
        self.assign(node.target, self._BinOp(ast.BinOp(node.target, node.op, node.value)))
        for each in self.body[before:][-1:]:
            each.text = _shortened(each.text)

    def assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            if isinstance(value, Code) and value.text in self.arrays and self.assignments[target.id] == 1:
                self.values[target.id] = value
            elif _is_struct(value) and not is_known(value) and not is_template(value.kind):  # type: ignore[union-attr]
                self.bind(target.id, self.struct(value, value.kind, None))  # type: ignore[union-attr]
            else:
                self.bind(target.id, value)
        elif isinstance(target, ast.Tuple | ast.List):
            self._unpack(target, value)
        elif isinstance(target, ast.Subscript):
            value, owner, index = self.in_order(
                [lambda: value, *(lambda x=x: self.evaluate(x) for x in (target.value, target.slice))]
            )
            if not (isinstance(owner, Code) and isinstance(owner.type, Address)):
                raise Refusal(
                    f"C++ cannot store an item in {numbers.describe(owner)}",
                    "store through a pointer, or with SetValue",
                )
            self.effect = Effect.WRITES
            self.emit(f"{self.element(owner, index).text} = {numbers.converted(value, owner.type.dtype, True).text};")
        elif isinstance(target, ast.Attribute):
            self._assign_attribute(target, value)
        else:
            raise Refusal("C++ has no * in an assignment")

    def _assign_attribute(self, target: ast.Attribute, value: Value) -> None:
        owner = self.evaluate(target.value)
        if isinstance(owner, Items) and _is_struct(owner) and isinstance(target.value, ast.Name):
            owner = self.values[target.value.id] = self.temporary(target.value.id, self.struct(owner, owner.kind, None))
        if not (isinstance(owner, Code) and isinstance(owner.type, Object)):
            raise Refusal(f"C++ cannot change an attribute of {numbers.describe(owner)}")
        self.effect = Effect.WRITES
        if owner.type.members is not None:
            self.assign_member(owner, target.attr, value)
        else:
            field = self.field(owner, target.attr)
            self.emit(f"{field.text} = {numbers.fitted(value, field.type).text};")

    def _pairs(self, target: ast.expr, value: Value) -> Iterator[tuple[ast.expr, Value]]:
        if not isinstance(target, ast.Tuple | ast.List):
            yield target, value
            return
        if len(items := self.items_of(value)) != len(target.elts):
            raise Refusal(f"{len(items)} items do not fit {len(target.elts)} names")
        for each in zip(target.elts, items, strict=True):
            yield from self._pairs(*each)

    def _unpack(self, target: ast.expr, value: Value) -> None:
        """In `a, b = b, a` the right side is computed first."""
        pairs, written, stores, last = list(self._pairs(target, value)), set[str](), False, -1
        stale = [False] * len(pairs)
        for k, (node, item) in enumerate(pairs):
            codes = [each for each in leaves(item) if isinstance(each, Code)]
            stale[k] = any(names_in(x.text) & written or (stores and x.effect and x.arguments is None) for x in codes)
            stores, last = stores or not isinstance(node, ast.Name), k if stale[k] else last
            written.add(getattr(self.values.get(getattr(node, "id", "")), "text", ""))

        def old(is_stale: bool, leaf: Value, name: str) -> Value:
            is_due = (
                isinstance(leaf, Code) and (is_stale or leaf.effect) and not (has_identity(leaf) and leaf.is_lvalue)
            )
            return self.temporary(name, leaf) if is_due else leaf  # type: ignore[arg-type]

        early = [mapped(item, "old", partial(old, stale[k])) for k, (_, item) in enumerate(pairs[: last + 1])]
        for k, (node, item) in enumerate(pairs):
            self.assign(node, early[k] if k <= last else item)

    def _join(self, ends: list[dict[str, Value]]) -> None:
        self.values.clear()
        for end in ends:
            for name, value in end.items():
                known = self.values.setdefault(name, value)
                if not _is_same(known, value):
                    self.values[name] = Unusable("is another kind of thing on each path that leads here")
                elif isinstance(known, Code) and isinstance(value, Code):
                    self.values[name] = replace(value, origins=known.origins | value.origins)

    def _run_If(self, node: ast.If) -> str:
        if isinstance(test := self.condition(node.test), Known):
            self._skip([] if test.value else node.body)
            ending = self.run(node.body if test.value else node.orelse)
            self._skip([node])
            return ending
        before, ends, endings = dict(self.values), [], []
        for head, branch in ((f"if ({test.text})", node.body), ("else", node.orelse)):
            self._join([before])
            with self.inside(head) as statement:
                endings.append(self.run(branch))
            ends += [dict(self.values)] * (not endings[-1])
        assert statement.body is not None
        if not statement.body or (
            statement.body[0].text.startswith("if (")
            and all(each.text.startswith("else") for each in statement.body[1:])
        ):
            self.body[-1:] = statement.body
            for each in statement.body[:1]:
                each.text = f"else {each.text}"
        self._join(ends or [before])
        return "" if ends else "return" if set(endings) == {"return"} else "continue"

    def _loop(
        self, node: ast.For | ast.While, head: Callable[[], str], begin: Callable[[], None] = lambda: None
    ) -> None:
        if node.orelse:
            raise Refusal("C++ has no else after a loop")
        unsteady = self.unit.learnt.unsteady
        for name in [each for each in self.values if (self.key, node, each) in unsteady]:
            self.values[name] = Unusable("becomes another kind of thing in this loop")
        before, self.loops = dict(self.values), (*self.loops, None)
        with self.inside(head()):
            begin()
            self.run(node.body)
        self.loops = self.loops[:-1]
        targets = set(bound_names(node.target)) if isinstance(node, ast.For) else set()
        changed = {
            (self.key, node, name)
            for name, value in before.items()
            if name not in targets and not _is_same(value, self.values.get(name, value))
        }
        if not self.unit.is_outdated:
            self.unit.is_outdated = not changed <= unsteady
            unsteady |= changed
        self._join([before, dict(self.values)])

    def _run_While(self, node: ast.While) -> None:
        self._loop(node, lambda: f"while ({numbers.as_code(self.perhaps(lambda: self.condition(node.test))).text})")

    def _run_For(self, node: ast.For) -> str:
        items, is_plain = self.evaluate(node.iter), isinstance(node.target, ast.Name)
        if is_plain and (self.key, node) not in self.unit.learnt.fixed:
            if isinstance(items, Known) and isinstance(items.value, range):
                call = node.iter
                is_spelled = isinstance(call, ast.Call) and ast.unparse(call.func) == "range"
                named = self.operands(*call.args) if is_spelled else []  # type: ignore[attr-defined]
                items = self._range(
                    node.iter, *named or map(Known, (items.value.start, items.value.stop, items.value.step))
                )
            if isinstance(items, Items) and items.kind is range:
                self._counted(node, *items.items)
                return ""
            if len(listed := self.items_of(items)) > 1 and all(map(numbers.is_number, listed)):
                self._over_numbers(node, listed)
                return ""
        return self._unrolled(node, items)

    def _counter(self, node: ast.For, type_: Any, origins: frozenset[Any]) -> tuple[Code, Callable[[], None]]:
        """The loop's own variable, which is the user's unless that is assigned or outlives the loop."""
        assert isinstance(node.target, ast.Name)
        name, nodes = node.target.id, own_nodes(self.function.node)
        loops = [each for each in nodes if isinstance(each, ast.For) and name in bound_names(each.target)]
        inside = {x for each in loops for part in (each.target, *each.body) for x in ast.walk(part)}
        uses = [each for each in nodes if isinstance(each, ast.Name) and each.id == name]
        is_own = (
            all(each in inside for each in uses)
            and self.assignments[name] == len(loops)
            and name not in bound_names(*node.body)
        )
        wanted = "i" if name == "_" or not is_own else name
        free = next((each for each in self.free_counters if each.rstrip("0123456789") == wanted), None)
        self.free_counters.discard(spelled := free or self.new_name(wanted))
        counter = Code(spelled, type_, origins=origins | {(self.key, node)})
        if is_own or (name == "_" and not self.reads(name)):
            return counter, lambda: self.values.update({name: counter})
        return counter, lambda: self.bind(name, counter)

    def _counted(self, node: ast.For, *bounds: Value) -> None:
        assigned = {getattr(self.values.get(name), "text", "") for name in bound_names(node)}
        start, stop, step = map(numbers.as_code, bounds)
        if not all(isinstance(each.type, Integer) for each in (start, stop, step)):
            raise Refusal("a range takes integers")
        stop, step = (
            self.temporary(name, each)
            if each.effect
            or names_in(each.text) & assigned
            or each.rank < Rank.PREFIX
            and not is_known(given)
            or "(" in each.text
            else each
            for name, each, given in (("end", stop, bounds[1]), ("step", step, bounds[2]))
        )
        first, last, stride = (each.type for each in (start, stop, step))
        assert isinstance(first, Integer) and isinstance(last, Integer) and isinstance(stride, Integer)
        low = first.low if stride.low >= 0 else min(first.low, last.low + 1)
        high = first.high if stride.high <= 0 else max(first.high, last.high - 1)
        reach = min(low, low + stride.low), max(high, high + stride.high)
        # The chip makes a hardware loop of one that counts from 0 in steps of 1 in a uint16_t.
        dtype = next(
            (each for each in (*[U16] * (self.place == VECTOR), S32, U32) if spelling.holds(each, *reach)), S64
        )
        counter, begin = self._counter(
            node,
            Integer(dtype, max(low, -(1 << 63)), min(high, (1 << 63) - 1)),
            start.origins | stop.origins | step.origins,
        )
        running = replace(
            counter, type=Integer.of(dtype) if low < 0 or stride.low < 0 else Integer(dtype, 0, Integer.of(dtype).high)
        )
        up, down = (numbers.compared(symbol, running, stop) for symbol in "<>")
        test = (
            up
            if stride.low >= 0
            else down
            if stride.high <= 0
            else numbers.chosen(numbers.compared(">", step, Known(0)), up, down)
        )
        advance = {"1": f"++{counter.text}", "-1": f"--{counter.text}"}.get(step.text, f"{counter.text} += {step.text}")
        self._loop(
            node,
            lambda: f"for ({spelling.element(dtype)} {counter.text} = {start.text}; {test.text}; {advance})",
            begin,
        )
        self.free_counters.add(counter.text)

    def _over_numbers(self, node: ast.For, items: list[Value]) -> None:
        codes, type_ = numbers.united(items)
        counter, begin = self._counter(node, type_, frozenset().union(*(each.origins for each in codes)))
        array, name = self.new_name(f"{counter.text}_values"), spelling.c_type(type_)
        listed = (
            each if isinstance(item, Known) else numbers.cast(each, type_.dtype)  # type: ignore[union-attr, arg-type]
            for each, item in zip(codes, items, strict=True)
        )
        self.emit(f"const {name} {array}[] = {{{', '.join(each.text for each in listed)}}};")
        self._loop(node, lambda: f"for ({name} {counter.text} : {array})", begin)
        self.free_counters.add(counter.text)

    def _unrolled(self, node: ast.For, items: Value) -> str:
        names, ending = set(bound_names(node.target)), ""
        listed = self.items_of(
            mapped(
                items,
                "item",
                lambda leaf, name: self.kept(leaf, name) if numbers.is_number(leaf) else self.settled(leaf, name),
            )
        )
        if len(listed) > limits.MOST_PASSES_OF_A_LOOP:
            raise Refusal(f"this has more than {limits.MOST_PASSES_OF_A_LOOP} passes to write out")
        self.loops, self.unrolled = (*self.loops, self.body), self.unrolled + 1
        for item in listed:
            (self.name_items if names.isdisjoint(bound_names(*node.body)) else self.assign)(node.target, item)
            if (ending := self.run(node.body)) in ("return", "break"):
                break
        self.loops, self.unrolled = self.loops[:-1], self.unrolled - 1
        self._skip(node.body)
        return ending if ending == "return" else "" if ending == "break" else self.run(node.orelse)
