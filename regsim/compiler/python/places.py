"""Which variables, items and attributes a call is given, and which the function may still read after it."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from regsim.compiler.python.liveness import NOTHING, Live, Liveness
from regsim.compiler.python.scopes import (
    Comprehension,
    assigned_names,
    bound_names,
    comprehension_variables,
    local_names,
    name_of,
    own_nodes,
    parameter_names,
)
from regsim.compiler.python.source import Definition

#: Reading these says nothing about a register's contents or a pointer's address.
_TYPE_ATTRIBUTES = ("dtype", "lane_count", "reg_trait")


class How(Enum):
    ATTRIBUTE = auto()
    CONSTANT = auto()
    VARIABLE = auto()
    ANY_ITEM = auto()
    #: Only as a last step: an item is assigned, or the whole is handed to the function that `key` spells.
    STORE = auto()
    PASSED = auto()


class Step(NamedTuple):
    how: How
    key: Any = None

    def __str__(self) -> str:
        shown = {How.ATTRIBUTE: f".{self.key}", How.CONSTANT: f"[{self.key!r}]", How.VARIABLE: f"[{self.key}]"}
        return shown.get(self.how, "[...]" if self.how is How.ANY_ITEM else "")


class Place(NamedTuple):
    """A variable, and the way from it to an item or attribute, as in `self.rows[k]`."""

    root: str
    steps: tuple[Step, ...] = ()

    def __str__(self) -> str:
        return self.root + "".join(map(str, self.steps))

    def then(self, *steps: Step) -> Place:
        return Place(self.root, (*self.steps, *steps))

    def without(self, names: frozenset[str]) -> Place:
        """The same place, once these variables may have other values."""
        is_stale = [step.how is How.VARIABLE and step.key in names for step in self.steps]
        return Place(
            self.root, tuple(ANY_ITEM if stale else step for step, stale in zip(self.steps, is_stale, strict=True))
        )


ANY_ITEM = Step(How.ANY_ITEM)


class Result(Enum):
    """What becomes of a call's result."""

    KEPT = auto()
    RETURNED = auto()
    DROPPED = auto()


class CallSite(NamedTuple):
    callee: str
    #: The arguments that are places, and the object of a method. Those that may be written come first.
    operands: list[Place]
    later: list[Place]
    #: The variables that all of those start from.
    roots: frozenset[str]
    result: Result
    #: The variables of the enclosing loops and comprehensions, each with its loop.
    loops: dict[str, ast.For | None]


def place_of(node: ast.AST) -> Place | None:
    steps: list[Step] = []
    while True:
        match node:
            case ast.Name(name):
                return Place(name, tuple(reversed(steps)))
            case ast.Attribute(value, name):
                steps.append(Step(How.ATTRIBUTE, name))
            case ast.Subscript(value, ctx=ast.Store()):
                steps.append(Step(How.STORE))
            case ast.Subscript(value, ast.Constant(key)):
                steps.append(Step(How.CONSTANT, key))
            case ast.Subscript(value, ast.UnaryOp(ast.USub(), ast.Constant(int(key)))):
                steps.append(Step(How.CONSTANT, -key))
            case ast.Subscript(value, ast.Name(name)):
                steps.append(Step(How.VARIABLE, name))
            case ast.Subscript(value) | ast.Starred(value):
                steps.append(ANY_ITEM)
            case _:
                return None
        node = value


def _operands(call: ast.Call) -> Iterator[ast.expr]:
    yield from call.args
    yield from (each.value for each in sorted(call.keywords, key=lambda each: not (each.arg or "").startswith("dst")))
    yield call.func.value if isinstance(call.func, ast.Attribute) else call.func


def _viewed(node: ast.expr) -> ast.expr:
    """`r` for `r.view(T)`."""
    match node:
        case ast.Call(ast.Attribute(value, "view")):
            return value
    return node


class Places(Liveness):
    """Liveness of places in place of names."""

    def __init__(self, function: Definition) -> None:
        nodes = own_nodes(function)
        self._function, self._sites = function, dict[ast.Call, CallSite]()
        self._parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self._assignments = [node for node in nodes if isinstance(node, ast.Assign)]
        self._closures: dict[str, Live] = {}
        for node in nodes:
            match node:
                case ast.FunctionDef():
                    self._closures[name_of(node)] = self._read_from_outside(node)
                case ast.Assign([ast.Name(name)], ast.Lambda() as value):
                    self._closures[name] = self._read_from_outside(value)
        # A call that regsim has written into the tree may end where one of the user's does.
        calls = (node for node in nodes if isinstance(node, ast.Call) and not isinstance(node.func, ast.Constant))
        self.calls = {(node.end_lineno, node.end_col_offset): node for node in calls}
        #: The parameters that are never assigned, and so stand for what the caller has passed.
        self.passed = frozenset(parameter_names(function)) - assigned_names(function)
        super().__init__(function)

    def _read_by_closures(self, function: Definition) -> Live:
        """Here a nested function reads its free variables where its own name is read."""
        return NOTHING

    def _read_from_outside(self, function: Definition) -> Live:
        inner = local_names(function)
        places = self.read(*(function.body if isinstance(function.body, list) else [function.body]))
        return frozenset(place.without(inner) for place in places if place.root not in inner)

    def read(self, *nodes: ast.AST | None) -> Live:
        found: set[Place] = set()
        waiting = [node for node in nodes if node is not None]
        while waiting:
            match node := waiting.pop():
                case ast.Name(ctx=ast.Store()) | ast.Call(ast.Name("len" | "isinstance" | "type")):
                    pass
                case ast.Attribute(attr=name) if name in _TYPE_ATTRIBUTES or isinstance(node.ctx, ast.Store):
                    pass
                case ast.FunctionDef() | ast.Lambda():
                    waiting += filter(None, [*node.args.defaults, *node.args.kw_defaults])
                    found |= self._read_from_outside(node) if isinstance(node, ast.Lambda) else NOTHING
                case ast.ListComp() | ast.GeneratorExp() | ast.SetComp() | ast.DictComp():
                    inner, places = comprehension_variables(node), self.read(*ast.iter_child_nodes(node))
                    found |= {place.without(inner) for place in places if place.root not in inner}
                    waiting.append(node.generators[0].iter)
                case _ if place := place_of(node):
                    found |= {place, *self._closures.get(place.root, ())}
                    while isinstance(node, ast.Attribute | ast.Subscript | ast.Starred):
                        waiting += [node.slice] if isinstance(node, ast.Subscript) else []
                        node = node.value
                case _:
                    waiting += ast.iter_child_nodes(node)
                    if isinstance(node, ast.Call):
                        passed = Step(How.PASSED, self._callee(node))
                        found |= {place.then(passed) for each in _operands(node) if (place := place_of(each))}
        return frozenset(found)

    def _callee(self, call: ast.Call) -> str:
        return str(place_of(call.func))

    def before_assigning(self, target: ast.expr, live: Live) -> Live:
        return self._outlasting(target, live) | self.read(target)

    def _outlasting(self, target: ast.expr, live: Live) -> Live:
        """The places whose values survive an assignment."""
        names = frozenset(bound_names(target))
        live = frozenset(place.without(names) for place in live if place.root not in names)
        for node in ast.walk(target):
            if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
                loaded = ast.Subscript(node.value, node.slice, ast.Load()) if isinstance(node, ast.Subscript) else node
                if gone := place_of(loaded):
                    live = frozenset(each for each in live if (each.root, each.steps[: len(gone.steps)]) != gone)
        return live

    def _read_in_later_passes(self, loop: ast.For | ast.While, body: Live) -> Live:
        """`items[k]` is another place in each pass of `for k in ...`."""
        if isinstance(loop, ast.For):
            counters = {Step(How.VARIABLE, name) for name in bound_names(loop.target)}
            body = frozenset(place for place in body if counters.isdisjoint(place.steps))
        return super()._read_in_later_passes(loop, body)

    def site(self, call: ast.Call) -> CallSite:
        if call not in self._sites:
            operands = [place for node in _operands(call) if (place := place_of(_viewed(node)))]
            later = sorted(self._later(call), key=repr)
            roots = frozenset(place.root for place in (*operands, *later))
            self._sites[call] = CallSite(
                self._callee(call), operands, later, roots, self._result(call), self._loops(call)
            )
        return self._sites[call]

    def _enclosing(self, node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
        """Each node on the way out, with its parent."""
        while node in self._parents:
            yield node, (node := self._parents[node])

    def _later(self, call: ast.Call) -> Live:
        found = NOTHING
        for node, parent in self._enclosing(call):
            if isinstance(parent, ast.stmt):
                live = NOTHING if isinstance(parent, ast.Return) else self.after.get(parent, NOTHING)
                for target in getattr(parent, "targets", [parent.target] if isinstance(parent, ast.AnnAssign) else []):
                    live = self.before_assigning(target, live)
                return found | live
            children = list(ast.iter_child_nodes(parent))
            if isinstance(parent, Comprehension):
                counters = {Step(How.VARIABLE, name) for name in comprehension_variables(parent)}
                found |= {place for place in self.read(*children) if counters.isdisjoint(place.steps)}
            elif not isinstance(parent, ast.IfExp) or node is parent.test:
                found |= self.read(*children[children.index(node) + 1 :])
        return found

    def _loops(self, call: ast.Call) -> dict[str, ast.For | None]:
        found: dict[str, ast.For | None] = {}
        for _, parent in self._enclosing(call):
            if isinstance(parent, ast.For):
                found = (
                    dict.fromkeys(frozenset(bound_names(parent.target)) - set(bound_names(*parent.body)), parent)
                    | found
                )
            elif isinstance(parent, Comprehension):
                found = dict.fromkeys(comprehension_variables(parent)) | found
        return found

    def _result(self, call: ast.Call) -> Result:
        for _, parent in self._enclosing(call):
            match parent:
                case ast.Expr():
                    return Result.DROPPED
                case ast.Return():
                    return Result.RETURNED
                case ast.Assign([ast.Name(name)]):
                    if all(place.root != name for place in self.after.get(parent, [Place(name)])):
                        return Result.DROPPED
                    return Result.RETURNED if name in self._returned() else Result.KEPT
                case ast.Tuple() | ast.List() | ast.ListComp() | ast.IfExp() | ast.BoolOp():
                    pass
                case _:
                    return Result.KEPT
        return Result.RETURNED

    def _returned(self) -> set[str]:
        values = (node.value for node in own_nodes(self._function) if isinstance(node, ast.Return))
        return {each.id for value in values for each in getattr(value, "elts", [value]) if isinstance(each, ast.Name)}

    def is_only_updated(self, name: str) -> bool:
        """Whether it is a parameter that is assigned only as in `p = f(p)`."""
        updates = {
            node.targets[0]
            for node in self._assignments
            if isinstance(node.value, ast.Call) and Place(name) in map(place_of, _operands(node.value))
        }
        targets = (node for node in own_nodes(self._function) if isinstance(node, ast.Name) and node.id == name)
        return name in parameter_names(self._function) and all(
            isinstance(node.ctx, ast.Load) or node in updates for node in targets
        )

    def is_taken_from(self, name: str, container: str) -> bool:
        """Whether the variable is assigned from something that the container is in, as in `row = rows[k]`."""
        sources = (node.value for node in self._assignments if name in bound_names(*node.targets))
        return any(place.root == container for place in self.read(*sources))


places = lru_cache(maxsize=1024)(Places)
