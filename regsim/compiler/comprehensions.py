"""Comprehensions and generator expressions, which are unrolled. Their variables have a scope of their own."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from regsim.compiler.python.scopes import comprehension_variables
from regsim.compiler.values import UNBOUND, known_length
from regsim.lanes.numbers.scalars import NeededAtCompileTime

if TYPE_CHECKING:
    from regsim.compiler.expressions import Evaluator


def generate(tracer: Evaluator, node: ast.ListComp | ast.GeneratorExp) -> Iterator[Any]:
    """As in Python, the first iterable is evaluated at once, and the rest when an item is asked for."""
    frame, first = tracer.frame, tracer.iterable(node.generators[0].iter)
    scope = frame.inner_variables.new_child(dict.fromkeys(comprehension_variables(node), UNBOUND))

    def passes(test: ast.expr) -> bool:
        flag, origins = tracer.truth(tracer.evaluate(test))
        if not flag.is_constant:
            raise NeededAtCompileTime(origins, "the condition of a comprehension", "use a for loop with an if")
        return bool(flag)

    def expand(items: Any, clause: ast.comprehension, *rest: ast.comprehension) -> Iterator[Any]:
        tracer.at(clause.iter)
        for item in tracer.counted(tracer.iterate(items), known_length(items)):
            tracer.assign(clause.target, item)
            if all(map(passes, clause.ifs)):
                yield from expand(tracer.iterable(rest[0].iter), *rest) if rest else [tracer.evaluate(node.elt)]

    def in_scope(items: Iterator[Any]) -> Iterator[Any]:
        while True:
            outer, frame.inner_variables = frame.inner_variables, scope
            tracer.comprehensions += 1
            try:
                found = list(islice(items, 1))
            finally:
                frame.inner_variables = outer
                tracer.comprehensions -= 1
            if not found:
                return
            yield found[0]

    return in_scope(expand(first, *node.generators))
