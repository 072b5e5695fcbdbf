"""Refuses programs in which Python's names would not do what C++'s variables do, alike on both engines.

In C++, `b = a` copies a register, and a post-update instruction moves the caller's pointer. In Python, `b = a` only
adds a name, and the instruction returns a new pointer. So it is a fault to write a register that will be read under
another name, and to drop an updated pointer whose old name will be read.

Parameters and the variables of `for` are C++'s references: they are no new names for what they were given.
"""

from __future__ import annotations

import operator
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import Enum
from functools import reduce
from itertools import combinations
from types import CodeType, FrameType, FunctionType, MemberDescriptorType, ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from regsim.compiler.capture import Captured, is_regsim
from regsim.compiler.python.places import ANY_ITEM, CallSite, How, Place, Places, Result, Step, place_of, places
from regsim.compiler.python.programs import program_of
from regsim.compiler.python.scopes import bound_names, mangled
from regsim.compiler.python.source import ByCode
from regsim.compiler.values import Either
from regsim.errors import bad_operand
from regsim.lanes.control import require
from regsim.lanes.numbers.scalars import Scalar
from regsim.machine.pointer import Pointer, View
from regsim.machine.vector.storage import REFERENCES, References, Storage
from regsim.reg.registers import Register
from regsim.sites import COMPREHENSIONS, running_calls

if TYPE_CHECKING:
    from regsim.compiler.flow import Flow

#: How far to look into a container that is used as a whole.
_DEPTH = 3
_HOLD_NO_REGISTER = (
    int,
    float,
    Enum,
    Scalar,
    View,
    Captured,
    ModuleType,
    FunctionType,
    type,
    np.dtype,
    np.generic,
    type(None),
)


class Activation(NamedTuple):
    """A running function of the user's, at the call that it is making."""

    places: Places
    site: CallSite
    variables: Mapping[str, Any]
    #: What its parameters were given.
    arguments: Mapping[str, Any]


class Holder(NamedTuple):
    """One place with no unknown step, and what it holds."""

    place: Place
    value: Any
    #: Whether the text names this very place, and not just a container that it is in.
    is_named: bool = True
    #: In compiled code: the option that each `Either` on the way must have.
    choices: tuple[tuple[Either, int], ...] = ()


def _members(value: Any) -> dict[Step, Any]:
    """The items or attributes of a container. A property is none: it computes its value."""
    if isinstance(value, tuple | list | dict):
        pairs = value.items() if isinstance(value, dict) else enumerate(value)
        return {Step(How.CONSTANT, key): item for key, item in pairs}
    if isinstance(value, type | ModuleType | FunctionType) or is_regsim(type(value)):
        return {}
    slots = (name for name, member in vars(type(value)).items() if isinstance(member, MemberDescriptorType))
    attributes = {name: getattr(value, name, None) for name in slots} | getattr(value, "__dict__", {})
    return {Step(How.ATTRIBUTE, name): item for name, item in attributes.items()}


def _exact(step: Step, value: Any, variables: Mapping[str, Any]) -> Step | None:
    """The one spelling of a step into this value, if it is known which member it leads to."""
    if step.how is How.ATTRIBUTE:
        fields = getattr(type(value), "_fields", ()) if isinstance(value, tuple) else ()
        return Step(How.CONSTANT, fields.index(step.key)) if step.key in fields else step
    key = variables.get(step.key) if step.how is How.VARIABLE else step.key
    if step.how not in (How.CONSTANT, How.VARIABLE) or not isinstance(key, int | str):
        return None
    if isinstance(value, tuple | list) and isinstance(key, int) and key < 0:
        key += len(value)
    return Step(How.CONSTANT, key)


def _holders(at: Holder, steps: tuple[Step, ...], variables: Mapping[str, Any], exactly: bool) -> Iterator[Holder]:
    """The registers and pointers that the steps may lead to.

    `exactly` gives whatever is at the last step, and follows the steps into captured objects too.
    """
    value = at.value
    if isinstance(value, Register | Pointer) or (exactly and not steps):
        yield at
    if isinstance(value, Either):
        for tag, option in value.options.items():
            yield from _holders(
                at._replace(value=option, choices=(*at.choices, (value, tag))), steps, variables, exactly
            )
    elif (steps[0].how is not How.STORE) if steps else (not exactly and len(at.place.steps) < _DEPTH):
        is_captured = exactly and isinstance(value, Captured)
        members = _members(value.value if is_captured else value)
        step = _exact(steps[0], value.value if is_captured else value, variables) if steps else None
        if step in members:
            members = {step: members[step]}
        elif exactly and steps[0].how is How.ATTRIBUTE:
            return
        is_named = at.is_named and step in members
        rest = steps[1:] if step in members or (steps and steps[0].how is not How.ATTRIBUTE) else ()
        for key, member in members.items():
            if is_captured:
                member = value.ask(f"{{}}.{key.key}") if key.how is How.ATTRIBUTE else value[key.key]
            if not isinstance(member, int | float | str):
                yield from _holders(Holder(at.place.then(key), member, is_named, at.choices), rest, variables, exactly)


def _held_in(place: Place, activation: Activation, exactly: bool = False) -> Iterator[Holder]:
    value = activation.variables.get(place.root)
    if value is None or isinstance(value, int | float):
        return iter(())
    return _holders(Holder(Place(place.root), value), place.steps, activation.variables, exactly)


def _unless_apart(*holders: Holder) -> Any:
    """A condition that is false when every one of them holds its value."""
    others = (either.tag != tag for holder in holders for either, tag in holder.choices)
    return reduce(operator.or_, others, False)


def _has_storage(value: Any, storage: Storage) -> bool:
    return isinstance(value, Register) and any(part is storage for part in value.__export__()[1])  # type: ignore[attr-defined]


def _are_two_names(a: Holder, b: Holder, activation: Activation, is_passed_twice: bool) -> bool:
    """A view is another object, so it is no second name."""
    if a.value is not b.value or a.place == b.place:
        return False
    loops, function = activation.site.loops, activation.places

    def is_reference(name: str) -> bool:
        return name in loops or name not in function.locals or (name in function.passed and not is_passed_twice)

    owners = [each.place.root for each in (a, b) if not is_reference(each.place.root)]
    if len(owners) != 1:
        return bool(owners)
    # The variable of a loop may stand for any name that the loop itself does not assign.
    reference = b.place.root if a.place.root in owners else a.place.root
    return reference not in loops or owners[0] in bound_names(*getattr(loops[reference], "body", ()))


def _may_hold(value: Any, storage: Storage) -> bool:
    return _has_storage(value, storage) if isinstance(value, Register) else not isinstance(value, _HOLD_NO_REGISTER)


def _check_names(storage: Storage, activations: list[Activation]) -> None:
    is_read_outside = is_passed_twice = False
    for activation in activations:
        site, function, variables = activation.site, activation.places, activation.variables
        given_back = function.passed if is_read_outside else frozenset()
        roots = [name for name in site.roots | given_back if _may_hold(variables.get(name), storage)]
        still_read = [place for place in site.later if place.root in roots and place.root in function.locals]
        still_read += map(Place, sorted(given_back.intersection(roots)))
        if len(roots) <= 1 and all(isinstance(variables[name], Register) for name in roots):
            is_read_outside, is_passed_twice = bool(still_read), False
            continue
        operands, later = (
            [holder for place in group for holder in _held_in(place, activation) if _has_storage(holder.value, storage)]
            for group in (site.operands, still_read)
        )
        pairs = [
            (writer, reader)
            for writer in operands[:1]
            for reader in later
            if reader.is_named or not function.is_taken_from(writer.place.root, reader.place.root)
        ]
        pairs += [
            (a, b) for a, b in combinations(later, 2) if (a.is_named and b.is_named) or a.place.root == b.place.root
        ]
        for a, b in pairs:
            if _are_two_names(a, b, activation, is_passed_twice):
                message = f"{a.place} and {b.place} are two names for one register, so this writes both"
                fix = "Python's = does not copy; declare a register for each name, and copy with reg.Move"
                require(_unless_apart(a, b), lambda message=message, fix=fix: bad_operand(message, fix))
        is_read_outside = bool(later)
        is_passed_twice = any(_are_two_names(*pair, activation, is_passed_twice) for pair in combinations(operands, 2))


def _may_read(reader: Place, place: Place, callee: str, only_by_callee: bool) -> bool:
    """`only_by_callee` asks whether the place is passed to that function again."""
    is_passed = reader.steps[-1:] == (Step(How.PASSED, callee),)
    steps = [step for step in reader.steps if step.how is not How.PASSED]
    if reader.root != place.root or (only_by_callee and not is_passed):
        return False
    for one, other in zip(steps, place.steps, strict=False):
        if one.how is How.STORE or (one != other and {one.how, other.how} <= {How.ATTRIBUTE, How.CONSTANT}):
            return False
    return len(steps) >= len(place.steps) or is_passed or place.steps[len(steps)].how is not How.ATTRIBUTE


def _is_read_again(place: Place, activation: Activation, only_by_callee: bool) -> bool:
    site = activation.site
    if any(_may_read(reader, place, site.callee, only_by_callee) for reader in site.later):
        return True
    if (loop := site.loops.get(place.root)) is None:
        return False
    items = [place_of(each) for each in getattr(loop.iter, "elts", ())]
    items += [whole.then(ANY_ITEM)] if (whole := place_of(loop.iter)) else []
    later = activation.places.after.get(loop, ())
    return any(_may_read(reader, item, site.callee, only_by_callee) for item in items if item for reader in later)


def _dropped_and_read(pointer: Pointer, activations: list[Activation]) -> Place | None:
    """Follows the pointer out through the parameters that it came by, to a place that will be read again."""
    passed, inside, free = pointer, (), None
    is_dropped = False
    for depth, activation in enumerate(reversed(activations)):
        site, function = activation.site, activation.places
        place = free or next((each.then(*inside) for each in site.operands if _is_in(passed, each, activation)), None)
        if place is None or (not is_dropped and site.result is Result.KEPT):
            return None
        # C++ may have passed the pointer by value, if the helper has no way to return it.
        may_be_a_copy = is_dropped and depth > 0 and not inside and not free
        is_dropped = is_dropped or site.result is Result.DROPPED
        if is_dropped and _is_read_again(place, activation, may_be_a_copy):
            return place
        if place.root not in function.locals:
            free = place
        elif place.root in function.passed or (not is_dropped and function.is_only_updated(place.root)):
            passed, inside, free = activation.arguments[place.root], place.steps, None
        else:
            return None
    return None


def _is_in(wanted: Any, place: Place, activation: Activation) -> bool:
    def unwrapped(value: Any) -> Any:
        return value.value if isinstance(value, Captured) else value

    holders = (each for each in _held_in(place, activation, exactly=True) if len(each.place.steps) == len(place.steps))
    return any(unwrapped(each.value) is unwrapped(wanted) for each in holders)


class _Checked(References):
    def activations(self) -> list[Activation]:
        """Outermost first."""
        raise NotImplementedError

    def register_written(self, storage: Storage) -> None:
        _check_names(storage, self.activations())

    def pointer_advanced(self, pointer: Pointer, size: Any) -> None:
        if place := _dropped_and_read(pointer, self.activations()):
            message = f"the updated pointer is dropped, and {place} is used again with its old address"
            fix = f"assign the result, as in `{place} = ...`; a helper returns each pointer that it moves"
            require(size == 0, lambda: bad_operand(message, fix))


class _Interpreted(_Checked):
    def activations(self) -> list[Activation]:
        found: list[Activation] = []
        inner: list[FrameType] = []
        for frame in running_calls():
            inner.append(frame)
            if frame.f_code.co_name not in COMPREHENSIONS:
                tree = program_of(frame.f_code, frame.f_globals).tree
                function = tree and places(mangled(tree, frame.f_code.co_qualname))
                if function and (call := function.calls.get(_ends(inner[0].f_code)[inner[0].f_lasti // 2])):
                    site, outer = function.site(call), frame.f_globals
                    variables = {name: outer[name] for name in site.roots - function.locals if name in outer}
                    for each in reversed(inner):
                        variables.update(each.f_locals)
                    found.append(Activation(function, site, variables, variables))
                inner = []
        return found[::-1]


def _ends(code: CodeType) -> list[tuple[int | None, int | None]]:
    """Where the text of each bytecode instruction ends."""
    return _known_ends.get(code) or _known_ends.keep(code, [(line, end) for _, line, _, end in code.co_positions()])


_known_ends: ByCode[list[tuple[int | None, int | None]]] = ByCode()


class _Compiled(_Checked):
    def __init__(self, tracer: Flow) -> None:
        self._tracer = tracer

    def activations(self) -> list[Activation]:
        found, frame = [], self._tracer.frame
        while frame.caller is not None:
            if frame.call is not None:
                function = places(frame.function.node)
                given = {name: frame.arguments[name] for name in function.passed}
                variables = {**frame.free_variables, **given, **frame.variables, **frame.inner_variables}
                found.append(Activation(function, function.site(frame.call), variables, frame.arguments))
            frame = frame.caller
        return found[::-1]


@contextmanager
def checking_references(tracer: Flow | None = None) -> Iterator[None]:
    """Around a vector function that the tracer compiles, or that Python runs."""
    token = REFERENCES.set(_Interpreted() if tracer is None else _Compiled(tracer))
    try:
        yield
    finally:
        REFERENCES.reset(token)
