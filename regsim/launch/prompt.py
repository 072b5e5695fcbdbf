"""`rs.core`: one vector core that takes its instructions from the prompt, or from the body of a test."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np

from regsim.arch import Hardware, TPosition, round_up
from regsim.buffers.pipe import live_pipe
from regsim.compiler.python.programs import python_call_stack
from regsim.errors import Error, KernelError, UsageError
from regsim.formats import U8
from regsim.lanes.numbers import Number, describe
from regsim.launch.arrays import checked_array, global_pointer, is_array
from regsim.machine.core import Core, Role
from regsim.machine.memories import Buffer
from regsim.machine.observer import Call
from regsim.machine.pointer import Pointer
from regsim.machine.scheduler import Launch
from regsim.machine.unit import CORE, HOST, UNIT
from regsim.machine.vector.unit import VectorUnit
from regsim.program import CALL_STACK
from regsim.sites import CORE_INDEX
from regsim.state import records
from regsim.state.ctrl import Ctrl

_FUNCTION_START = records.FUNCTION_START // records.WORD


class _Alone(Launch):
    """A launch of one core, which has nobody to wait for."""

    def pause(self, core: Core) -> None:
        pass

    def _block(self, core: Core, ready: Callable[[], bool], reason: Callable[[], str]) -> None:
        message = f"{core.site.name} waits for {reason()}, and no core can go on"
        raise KernelError("deadlock", message, fix="rs.core() is one core; to run several, launch an @rs.kernel")


class Prompt(VectorUnit):
    """Passes the calls of a kernel body on to its core. Register instructions in a row make one vector function."""

    def __init__(self, core: Core) -> None:
        self._core, self._in_function = core, False
        self.chip, self.checks = core.chip, core.checks
        #: Arrays are placed from the top of UB downwards, away from a `TPipe`. This is the lowest so far.
        self._floor = core.chip.usable_ub

    @property
    def ctrl(self) -> Ctrl:
        return self._core.ctrl

    @ctrl.setter
    def ctrl(self, value: Ctrl) -> None:
        self._core.ctrl = value

    def _begin_function(self) -> None:
        if not self._in_function:
            core = self.issue("register instructions")
            if core.observer is not None:
                core.observer.begin_function("simd")
            super().__init__(core.state, core.chip, core.checks, core.ctrl, core.observer and core.observer.functions)
            self._in_function = True

    def end_function(self) -> None:
        if self._in_function:
            core, self._in_function = self._core, False
            try:
                self.finish()
            finally:
                self.observer, core.words[_FUNCTION_START] = None, records.NEVER
                if core.observer is not None:
                    core.observer.function_returned("simd")
        self._require_room(self._floor)

    def issue(self, name: str) -> Core:
        self.end_function()
        return self._core.issue(name)

    def begin_register_instruction(self, call: Call) -> None:
        self._begin_function()
        super().begin_register_instruction(call)

    def declare_register(self, storage: Any) -> Hashable:
        # Compiled code makes copies of the registers that it prints.
        if not self._in_function and self._core.words[_FUNCTION_START] != records.NEVER:
            return None
        self._begin_function()
        return super().declare_register(storage)

    def refuse(self, name: str) -> Error:
        return self._core.refuse(name)

    def read_scalar(self, pointer: Pointer, raw: bool = True) -> Number:
        self.end_function()
        return self._core.read_scalar(pointer, raw)

    def write_scalar(self, pointer: Pointer, value: Number, raw: bool = True) -> None:
        self.end_function()
        self._core.write_scalar(pointer, value, raw)

    def _require_room(self, floor: int) -> None:
        core, usable = self._core, self.chip.usable_ub
        pipe = live_pipe(core)
        taken = 0 if pipe is None else pipe._next.get(Hardware.UB, 0)
        if floor < min(taken, usable):
            message = f"from_numpy takes {usable - floor} bytes of UB and the TPipe {taken}, of {usable} to use"
            raise KernelError("capacity", message, line=core.site.line, fix="use smaller arrays, or a new rs.core()")

    def admit(self, value: Any, hardware: Hardware) -> tuple[Pointer, int]:
        if not is_array(value):
            raise UsageError(f"from_numpy takes an array, not {describe(value)}")
        core = self.issue("from_numpy")
        array, dtype = checked_array(np.require(value, requirements="C") if _is_copied(value, hardware) else value, "a")
        name = f"from line {core.site.line.lineno}"
        if hardware is Hardware.GM:
            pointer = global_pointer(core.launch, array, name)
        else:
            start, ub = self._floor - round_up(array.nbytes), core.ub
            self._require_room(start)
            buffer = ub.register(Buffer(ub, start, self._floor, "the array", core.site, TPosition.VECCALC))
            self._floor, pointer, place = start, Pointer(buffer, start, dtype), slice(start, start + array.nbytes)
            ub.data[place] = np.asarray(array).reshape(-1).view(U8)
            unknown = getattr(value, "undefined", None)
            ub.undef[place] = 0 if unknown is None else 0xFF * unknown.repeat(dtype.itemsize)
        if core.observer is not None:
            core.observer.place(array, pointer.buffer, False)
        return pointer, array.nbytes


def _is_copied(value: Any, hardware: Hardware) -> bool:
    return hardware is Hardware.UB and isinstance(value, np.ndarray)


def _set(stack: ExitStack, variable: ContextVar[Any], value: Any) -> None:
    stack.callback(variable.reset, variable.set(value))


@contextmanager
def core(*, auto_sync: bool = True) -> Iterator[None]:
    """Runs the body of `with rs.core():` on one vector core, with all checks. `auto_sync` is as for `kernel`.

    Every call of a kernel body works there, and so do register loads and stores. `LocalTensor.from_numpy` and
    `GlobalTensor.from_numpy` bring arrays in. After the block, tensors can still be looked at, but not used.
    """
    if UNIT.get() is not HOST:
        raise UsageError("rs.core() opens on the host, not inside a kernel or another rs.core()")
    if not isinstance(auto_sync, bool):
        raise UsageError("auto_sync is True or False")
    # The core is never reused, so that its tensors keep their contents.
    launch, running = _Alone(HOST.chip, HOST.checks, auto_sync=auto_sync), Core(HOST.chip)
    with ExitStack() as stack, np.errstate(all="ignore"):
        stack.callback(launch.end)
        stack.callback(lambda: running.buffers.expire())
        _set(stack, CORE_INDEX, 0)
        _set(stack, CALL_STACK, python_call_stack)
        running.begin(launch, Role())
        launch.running[0], prompt = running, Prompt(running)
        _set(stack, CORE, running)
        _set(stack, UNIT, prompt)
        yield
        prompt.end_function()
        running.finish()
        launch.finish()
