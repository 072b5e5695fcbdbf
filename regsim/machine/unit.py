"""What is executing: the host, a core's scalar unit, or a vector or SIMT function."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TypeVar

from regsim.arch import CHIPS, Chip, Hardware
from regsim.errors import Error, UsageError, bad_operand
from regsim.formats import DType, TypeLike, element_type
from regsim.options import options
from regsim.state.ctrl import Ctrl
from regsim.state.host_ctrl import HOST_CTRL
from regsim.state.running import CORE

if TYPE_CHECKING:
    from regsim.lanes.numbers import Number
    from regsim.machine.core import Core
    from regsim.machine.pointer import Pointer

Function = TypeVar("Function", bound=Callable[..., Any])


def lacks_regbase(chip: Chip, name: str) -> Error:
    return bad_operand(
        f"{name} needs vector registers, which arch {chip.arch} lacks", "use arch=3510, or MemBase calls"
    )


class Unit:
    """The host: register instructions run here, but there is no core and no memory."""

    chip: Chip
    checks: bool
    ctrl: Ctrl
    #: Told of each instruction while a profile is open.
    observer: Any = None
    #: Only a core can have any; see `Core.shortcuts`.
    shortcuts: Any = None

    def refuse(self, name: str) -> Error:
        """The error for an instruction that this unit cannot run."""
        return UsageError(f"{name} needs a core: call it inside a function decorated with @rs.kernel")

    def issue(self, name: str) -> Core:
        """Begins an instruction of a kernel body, and returns the core that runs it."""
        raise self.refuse(name)

    def begin_register_instruction(self, call: Any) -> None:
        """`call` is an `isa.Call`."""

    def declare_register(self, storage: Any) -> Hashable:
        """What tells a new register from the others of its function."""
        return None

    def register_number(self, declaration: Hashable) -> int:
        return 0

    def tracing_pass(self, head: Any, registers: Any) -> AbstractContextManager[None]:
        """Around each trace of a run-time loop, once the block `head` has loaded the registers."""
        return nullcontext()

    def admit(self, array: Any, hardware: Hardware) -> tuple[Pointer, int]:
        """Brings a host array into UB or GM. Returns its address and its bytes."""
        raise UsageError("from_numpy makes a tensor only inside `with rs.core():`; a kernel takes arrays as arguments")

    def pointee(self, given: TypeLike) -> DType:
        """What a pointer may point to here."""
        return element_type(given)

    def compute(self, function: Callable[..., Number], *operands: Number) -> Number:
        """`function` of these scalars. A thread notes that the result is undefined if one of them is."""
        return function(*operands)

    def read_scalar(self, pointer: Pointer, raw: bool = True) -> Number:
        raise self.refuse("reading through a pointer")

    def write_scalar(self, pointer: Pointer, value: Number, raw: bool = True) -> None:
        raise self.refuse("writing through a pointer")


class _Host(Unit):
    @property
    def chip(self) -> Chip:  # type: ignore[override]
        return CHIPS[options().arch]

    @property
    def checks(self) -> bool:  # type: ignore[override]
        return options().checks

    @property
    def ctrl(self) -> Ctrl:  # type: ignore[override]
        return HOST_CTRL.get()


HOST = _Host()
UNIT: ContextVar[Unit] = ContextVar("unit", default=HOST)


def current_core(name: str) -> Core:
    """The running core, for a question that a vector function may ask as well as a kernel body."""
    core = CORE.get()
    if core is None:
        raise HOST.refuse(name)
    return core


def query(function: Function) -> Function:
    """Marks a function or method with no effects. Compiled code calls it before it starts, at each call."""
    function.is_query = True  # type: ignore[attr-defined]
    return function
