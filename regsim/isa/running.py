"""What the binder does around an instruction, by the unit that runs it."""

from collections.abc import Callable
from typing import Any

from regsim.errors import KernelError, UsageError, bad_operand
from regsim.isa.table import Instruction
from regsim.machine.core import Core
from regsim.machine.simt.unit import thread_unit

thread = thread_unit


def skip_on_cube(core: Core, instruction: Instruction) -> int | None:
    """The result of a vector instruction on a cube core."""
    if core.launch.kind != "mix":
        raise bad_operand("a cube core has no vector unit", 'use @rs.kernel(core="vector") or core="mix"')
    return 0 if instruction.forms[0].function.__annotations__.get("return") in (int, "int") else None


def not_a_cube(core: Core) -> KernelError:
    if core.chip.is_coupled:
        return bad_operand(f"regsim runs no cube calls on arch {core.chip.arch}", "use arch=2201 or arch=3510")
    fix = 'launch with @rs.kernel(core="cube") or core="mix"'
    if core.launch.kind == "mix":
        fix = "put the call under `if rs.ASCEND_IS_AIC():`"
    return bad_operand(f"{core.site.name} runs on a cube core, and this is a vector core", fix)


def on_host(bind: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            return bind(*arguments, **keywords)
        except KernelError as error:
            raise UsageError("; ".join(filter(None, (error.message, error.fix)))) from None

    return call
