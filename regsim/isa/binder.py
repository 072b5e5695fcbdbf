"""The public function of an instruction: it picks the form, checks the operands and calls the body.

As `dataclasses` does, it is generated as Python source, so that the one path is also the fast one. The source
covers the shapes of the calls seen so far, where a shape is the number of arguments and the keywords.
"""

import inspect
import os
from collections.abc import Callable, Iterator, Mapping
from types import FunctionType
from typing import Any

import numpy as np

from regsim.arch import CHIPS
from regsim.isa import running
from regsim.isa.matching import mismatch, place
from regsim.isa.operands import INTEGERS, Operand
from regsim.isa.table import Call, Form, Instruction, RunsOn
from regsim.lanes.numbers import in_range, is_list
from regsim.locks import new_lock
from regsim.machine.unit import UNIT

#: Inside the package, so that reports take the generated code for regsim's own.
_FILENAME = os.path.join(os.path.dirname(__file__), "<binder>")
_ISSUE = "unit = current_unit().issue(NAME)"
_PROLOGUES = {
    RunsOn.KERNEL: [_ISSUE],
    RunsOn.VECTOR_CORE: [_ISSUE, "if unit.role.kind == 'cube': return running.skip_on_cube(unit, INSTRUCTION)"],
    RunsOn.CUBE_CORE: [_ISSUE, "if unit.role.kind != 'cube': raise running.not_a_cube(unit)"],
    RunsOn.REGISTERS: ["unit = current_unit()"],
    RunsOn.THREAD: ["unit = running.thread(NAME)"],
}
_HELPERS = {"current_unit": UNIT.get, "running": running, "in_range": in_range, "Call": Call, "mismatch": mismatch}
_learning = new_lock()

Shape = int | tuple[Any, ...]


def _compiled(lines: list[str]) -> Any:
    source = "\n    ".join(["def bind(*arguments, **keywords):", *lines])
    return next(each for each in compile(source, _FILENAME, "exec").co_consts if inspect.iscode(each))


_LEARN = "return learn(arguments, keywords)"
_FIRST_CALL = _compiled([_LEARN])


class Binder:
    def __init__(self, instruction: Instruction) -> None:
        self._instruction = instruction
        self._names: dict[str, Any] = {"NAME": instruction.name, "INSTRUCTION": instruction, "learn": self._learn}
        self._shapes: dict[Shape, list[str]] = {}
        self._bodies: dict[Form, Callable[..., Any]] = {}
        self.function = FunctionType(_FIRST_CALL, self._names)

    def _learn(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """Adds the call's shape to the source, and makes the call."""
        forms, count = self._instruction.forms, len(arguments)
        shape = (count, *keywords) if keywords else count
        with _learning:
            if shape not in self._shapes:
                placings = ((form, place(form, count, keywords)) for form in forms)
                fitting = {form: placing.places for form, placing in placings if not placing.objections}
                if not fitting:
                    raise mismatch(self._instruction, arguments, keywords)
                self._names.update(_HELPERS, INTEGERS=INTEGERS)
                shapes = self._shapes | {shape: list(self._branch(count, fitting))}
                self.function.__code__ = _compiled(list(self._source(shapes))).replace(co_name=self._instruction.name)
                self._shapes = shapes
        return self.function(*arguments, **keywords)

    def _source(self, shapes: Mapping[Shape, list[str]]) -> Iterator[str]:
        yield "shape = (len(arguments), *keywords) if keywords else len(arguments)"
        for shape, lines in shapes.items():
            yield f"if shape == {shape!r}:"
            yield from (f"    {line}" for line in lines)
        yield _LEARN

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self._names)}"
        self._names[name] = value
        return name

    def _branch(self, count: int, fitting: Mapping[Form, Mapping[Operand, int | str]]) -> Iterator[str]:
        """The code for one shape."""
        yield from _PROLOGUES.get(next(iter(fitting)).runs_on, ())
        if count:
            yield f"{''.join(f'argument{k}, ' for k in range(count))}= arguments"
        for keyword in dict.fromkeys(
            at for places in fitting.values() for at in places.values() if isinstance(at, str)
        ):
            yield f"keyword_{keyword} = keywords[{keyword!r}]"
        for form, places in fitting.items():
            given = {operand: _variables(operand, at, count) for operand, at in places.items()}
            values = {each.name: self._value(each, given.get(each)) for each in form.operands}
            yield f"if {' and '.join(self._tests(form, given, values)) or True}:"
            yield from (f"    {line}" for line in (*self._checks(form, given, values), *self._call(form, values)))
        yield "raise mismatch(INSTRUCTION, arguments, keywords)"

    def _value(self, operand: Operand, variables: list[str] | None) -> str:
        if variables is None:
            return self._constant(operand.default)
        return f"({''.join(f'{each}, ' for each in variables)})" if operand.is_variadic else variables[0]

    def _tests(self, form: Form, given: Mapping[Operand, list[str]], values: Mapping[str, str]) -> Iterator[str]:
        for operand, variables in given.items():
            if object not in operand.classes:
                classes = self._constant(operand.classes if len(operand.classes) > 1 else operand.classes[0])
                yield from (f"isinstance({each}, {classes})" for each in variables)
            if tuple in operand.classes and np.ndarray in operand.classes:
                yield from (f"{self._constant(_is_no_other_array)}({each})" for each in variables)
        if form.when is not None:
            tested = (values[name] for name in inspect.signature(form.when).parameters)
            yield f"{self._constant(form.when)}({', '.join(tested)})"

    def _checks(self, form: Form, given: Mapping[Operand, list[str]], values: Mapping[str, str]) -> Iterator[str]:
        chip = "unit.chip" if form.runs_on in _PROLOGUES else "current_unit().chip"
        if len(form.arches) < len(CHIPS):
            has_others = any(set(each.arches) - set(form.arches) for each in self._instruction.forms)
            what = self._constant(str(form) if has_others else form.name)
            yield f"if {chip}.arch not in {form.arches!r}: {chip}.require({form.arches[0]}, {what})"
        for operand, variables in given.items():
            for value in variables if operand.range is not None else ():
                kind, (low, high) = operand.classes[0].__name__, operand.range  # type: ignore[misc]
                checked = f"in_range({value}, {low}, {high}, {f'{operand.name} of {form.name}'!r})"
                if kind == "bool":
                    yield f"if type({value}) is not bool: {value} = {checked} != 0"
                else:
                    is_plain = f"type({value}) is int and {low} <= {value} <= {high}"
                    yield f"if not ({is_plain}) and isinstance({value}, INTEGERS): {value} = {checked}"
        if form.typed:
            taken = self._constant({arch: frozenset(form.types_on(arch)) for arch in CHIPS})
            dtype = f"{values[form.typed]}.dtype"
            yield f"if {dtype} not in {taken}[{chip}.arch]: {self._constant(form)}.require_type({chip}, {dtype})"

    def _call(self, form: Form, values: Mapping[str, str]) -> Iterator[str]:
        if form not in self._bodies:
            self._bodies[form] = form.function if form.runs is None else form.runs(form)
        passed = (
            "*" * each.is_variadic + f"{each.name}=" * (each.is_keyword_only and form.runs is None) + values[each.name]
            for each in form.operands
        )
        work = f"{self._constant(self._bodies[form])}({', '.join(passed)})"
        call = f"Call({self._constant(form)}, ({''.join(f'{each}, ' for each in values.values())}))"
        if form.runs_on is RunsOn.REGISTERS:
            yield f"unit.begin_register_instruction({call})"
        if form.runs_on in _PROLOGUES:
            yield "if unit.observer is not None:"
            yield f"    unit.observer.before(call := {call})"
            yield f"    unit.observer.after(call, result := {work})"
            yield "    return result"
        yield f"return {work}"


def _is_no_other_array(value: object) -> bool:
    return is_list(value) or not isinstance(value, np.ndarray)


def _variables(operand: Operand, at: int | str, count: int) -> list[str]:
    if isinstance(at, str):
        return [f"keyword_{at}"]
    return [f"argument{k}" for k in range(at, count if operand.is_variadic else at + 1)]
