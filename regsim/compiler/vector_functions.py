"""Compiles vector functions."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial
from types import FunctionType
from typing import Any

from regsim.codegen.emitter import Emitter
from regsim.compiler import driver, limits
from regsim.compiler.capture import Capture
from regsim.compiler.flow import PathEnded
from regsim.compiler.references import checking_references
from regsim.compiler.statements import Tracer
from regsim.errors import KernelError, bad_operand
from regsim.lanes.control import leave
from regsim.machine.core import Core
from regsim.machine.unit import UNIT
from regsim.machine.vector.unit import VectorUnit
from regsim.sites import is_generated


def returns_a_value(name: str) -> KernelError:
    return bad_operand(f"the function {name} returns a value, which the chip has no way to pass on", "store it instead")


def trace_call(tracer: Tracer, names: list[str]) -> None:
    """Traces the function `f` on its arguments `a`, which are named `names`."""
    function = tracer.capture.read("f")
    variables = {name: tracer.capture.read(f"a[{k}]") for k, name in enumerate(names)}
    error = partial(returns_a_value, function.qualname)

    def require_none(result: Any) -> None:
        if result is not None:
            raise tracer.fault(error)

    try:
        tracer.each(require_none, tracer.inline(function, variables))
    except RecursionError:
        raise limits.too_deep() from None


def _trace(names: list[str], core: Core, observer: Any, out: Emitter, capture: Capture, fixed: set[Hashable]) -> Tracer:
    unit = VectorUnit(capture.word("state"), core.chip, core.checks, core.ctrl, observer)
    unit.registers = []
    tracer = Tracer(out, unit.registers, capture, fixed)
    tracer.observer = observer
    unit.call_path = lambda: tracer.frame.path  # type: ignore[method-assign]
    token = UNIT.set(unit)
    try:
        with checking_references(tracer):
            tracer.takes_break = is_generated(capture.read("f").outside.value.__code__)
            trace_call(tracer, names)
        unit.finish()
        leave()
    except PathEnded:
        pass
    finally:
        UNIT.reset(token)
    out.keep_draft()
    unit.speed_up_loops()
    return tracer


def run_compiled(
    compiled: dict[Any, Any], function: FunctionType, names: list[str], values: list[Any], core: Core, observer: Any
) -> None:
    """`compiled` keeps the variants of the function's code."""
    key = core.chip, core.checks, core.ctrl, observer
    variants = compiled.get(key)
    if variants and variants[0](function, values, core.state):
        return
    roots = {"f": function, "a": values, "state": core.state}
    trace = partial(_trace, names, core, observer)
    driver.run(compiled.setdefault(key, []), tuple(roots.values()), partial(driver.compile_variant, roots, trace))
