"""`@simd_vf`, called in a kernel or from the host, and `asc_vf_call`."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import nullcontext
from types import MethodType
from typing import Any, NoReturn

import numpy as np

from regsim.arch import CHIPS
from regsim.compiler.python.device_warnings import warning_once
from regsim.compiler.python.loop_starts import reporting_loop_starts
from regsim.compiler.references import checking_references
from regsim.compiler.vector_functions import returns_a_value, run_compiled
from regsim.errors import UsageError, bad_operand
from regsim.lanes.numbers import describe
from regsim.lanes.numbers.integers import division_error
from regsim.launch.arrays import Workspace, is_array
from regsim.launch.helpers import give_c_types
from regsim.launch.parameters import Decorated, plain_integer
from regsim.launch.placement import Placement
from regsim.launch.prompt import Prompt
from regsim.launch.register_arguments import RegisterArgument, arrived
from regsim.launch.structs import with_arrays_as
from regsim.machine.core import Core, Role, return_core, take_core
from regsim.machine.scheduler import Launch
from regsim.machine.unit import CORE, HOST, UNIT, Unit, lacks_regbase
from regsim.machine.vector.unit import VectorUnit
from regsim.options import options
from regsim.reg.registers import MaskReg, RegTensor
from regsim.sites import PINNED_LINE, line_of, users_traceback
from regsim.state import records
from regsim.state.host_ctrl import HOST_CTRL

#: What Python refuses to compute, and compiled code reports as a bad operand.
_SCALAR_FAULTS = (lambda: 1 << -1, lambda: range(0, 1, 0), lambda: int(math.nan), lambda: int(math.inf))
_HOST_ROLE = Role()
_AR_CLEARED, _FUNCTION_START = records.AR_CLEARED // records.WORD, records.FUNCTION_START // records.WORD


def device_argument(value: Any, name: str) -> Any:
    """An argument of a vector or SIMT function, other than a host array."""
    if is_array(value):
        raise UsageError(f"argument {name} is a host array; inside a kernel, pass tensor.GetPhyAddr()")
    if isinstance(value, tuple) and any(map(is_array, value)):
        raise UsageError(f"argument {name} is a tuple of arrays; pass each array as an argument of its own")
    if isinstance(value, list | bytes | bytearray | memoryview | range | Workspace | RegTensor | MaskReg):
        raise UsageError(f"argument {name} is {describe(value)}; pass a NumPy array, a pointer or a scalar")
    return plain_integer(value)


def _core_argument(value: Any, name: str) -> Any:
    """In `rs.core()`, as on the host, registers exist outside a function."""
    if isinstance(value, RegTensor | MaskReg) and isinstance(UNIT.get(), Prompt):
        return RegisterArgument(value)
    return device_argument(value, name)


def _refuse_inner_array(value: Any, name: str) -> NoReturn:
    raise UsageError(f"{name} is a host array, which a vector function cannot reach; pass it as an argument of its own")


def _is_scalar_fault(error: Exception) -> bool:
    """Only its text tells such a fault from the user's own `ValueError`, so this Python is asked for the text."""
    for fault in _SCALAR_FAULTS:
        try:
            fault()
        except (ValueError, OverflowError) as sample:
            if sample.args == error.args:
                return True
    return False


def interpret(unit: Unit, body: Callable[[], Any]) -> Any:
    """Runs a function as plain Python, with the same faults as compiled code."""
    token = UNIT.set(unit)
    try:
        with np.errstate(all="ignore"):
            return body()
    except (ZeroDivisionError, ValueError, OverflowError) as error:
        if not isinstance(error, ZeroDivisionError) and not _is_scalar_fault(error):
            raise
        pinned = PINNED_LINE.set(line_of(reversed(users_traceback(error.__traceback__))))
        try:
            raise (division_error() if isinstance(error, ZeroDivisionError) else bad_operand(str(error))) from error
        finally:
            PINNED_LINE.reset(pinned)
    finally:
        UNIT.reset(token)


class DeviceFunction(Decorated):
    """What `asc_vf_call` starts."""

    def start(self, bound: tuple[Any, ...], arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        """`bound` holds the object, if the function is called as a method."""
        raise NotImplementedError


class VectorFunction(DeviceFunction):
    decorator = "simd_vf"

    def __call__(self, /, *arguments: Any, **keywords: Any) -> None:
        unit = UNIT.get()
        if unit is HOST:
            self._call_from_host(arguments, keywords)
        else:
            self._call_in_kernel(unit.issue(self.__name__), arguments, keywords)

    def _call_in_kernel(self, core: Core, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        self._run(core, self._parameters.bind(self.__wrapped__, arguments, keywords, _core_argument), options().engine)

    def start(self, bound: tuple[Any, ...], arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        self(*bound, *arguments, **keywords)

    def _convert_from_host(self, value: Any, name: str) -> Any:
        if isinstance(value, RegTensor | MaskReg):
            return RegisterArgument(value)
        return with_arrays_as(_refuse_inner_array, device_argument(value, name), name, self.__wrapped__)

    def _call_from_host(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        current = options()
        core = take_core(CHIPS[current.arch])
        token = CORE.set(core)
        try:
            core.begin(Launch(core.chip, current.checks), _HOST_ROLE, fresh_ub=False)
            core.ctrl = HOST_CTRL.get()
            # The host has no kernel body in which to clear AR, so it starts cleared.
            core.words[_AR_CLEARED] = 1
            placement = Placement(core, self._convert_from_host)
            values = self._parameters.bind(self.__wrapped__, arguments, keywords, placement.add)
            placement.lay_out()
            self._run(core if core.observer is None else core.issue(self.__name__), values, current.engine)
            placement.copy_back()
            core.finish()
        finally:
            CORE.reset(token)
            return_core(core)

    def _run(self, core: Core, values: list[Any], engine: str) -> None:
        if not core.chip.has_regbase:
            raise lacks_regbase(core.chip, f"the vector function {self.__name__}")
        if core.role.kind != "vector":
            raise bad_operand(f"the vector function {self.__name__} cannot run on a cube core")
        function, parameters = self.__wrapped__, self._parameters
        if (observer := core.observer) is not None:
            observer.call(function)
            observer.begin_function("simd")
            observer = observer.functions
        try:
            if engine == "jit":
                run_compiled(parameters.compiled, function, parameters.names, values, core, observer)
            else:
                unit = VectorUnit(core.state, core.chip, core.checks, core.ctrl, observer)
                give_c_types(function, values, is_vector=True)
                watches = observer is not None and observer.watches_loops
                loops = reporting_loop_starts(observer.start_loop) if watches else nullcontext()
                with warning_once(self._code, "python"), checking_references(), loops:
                    result = interpret(unit, lambda: parameters.call(function, list(map(arrived, values))))
                if result is not None:
                    raise returns_a_value(self.__name__)
                unit.finish()
        finally:
            core.words[_FUNCTION_START] = records.NEVER
        if core.observer is not None:
            core.observer.function_returned("simd")


def simd_vf(function: Callable[..., Any]) -> VectorFunction:
    """Makes a vector function, Ascend C's `__simd_vf__`, of a Python function or method.

    In a kernel it takes pointers to UB. From the host it takes arrays, which are placed in UB and
    updated in place.
    """
    return VectorFunction(function)


def asc_vf_call(function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> None:
    """Runs a vector function, or a SIMT function whose first argument is its number of threads."""
    if type(function) is VectorFunction and (unit := UNIT.get()) is not HOST:
        # Issuing from this frame finds the user's line without a search.
        return function._call_in_kernel(unit.issue(function.__name__), arguments, keywords)
    bound = (function.__self__,) if isinstance(function, MethodType) else ()
    target = function.__func__ if isinstance(function, MethodType) else function
    if not isinstance(target, DeviceFunction):
        raise bad_operand(f"asc_vf_call takes a function under @rs.simd_vf or @rs.simt_vf, not {describe(function)}")
    target.start(bound, arguments, keywords)
