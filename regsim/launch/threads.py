"""`@simt_vf`, launched from the host on a grid or called in a kernel as one block."""

from __future__ import annotations

import contextvars
import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from typing import Any, overload

import numpy as np
from greenlet import GreenletExit, getcurrent, greenlet

from regsim.arch import MAX_BLOCKS, Chip
from regsim.checker.threads import marks
from regsim.checker.threads.history import Dimensions, FunctionSites
from regsim.compiler.threads import run_compiled
from regsim.errors import Error, KernelError, Note, UsageError, bad_operand
from regsim.lanes.numbers import describe
from regsim.launch.arrays import global_pointer, lives_in_gm
from regsim.launch.functions import DeviceFunction, device_argument
from regsim.launch.helpers import give_c_types
from regsim.launch.parameters import Launched
from regsim.launch.structs import with_arrays_as
from regsim.launch.thread_interpreter import InterpretedThread
from regsim.machine.core import Core, Role, return_core, take_core
from regsim.machine.observer import OBSERVE, ThreadObserver
from regsim.machine.scheduler import Launch
from regsim.machine.simt.block import Grid, ThreadBlock
from regsim.machine.simt.summary import summarise
from regsim.machine.simt.unit import Settings, ThreadUnit
from regsim.machine.unit import HOST, UNIT
from regsim.options import is_reported, options
from regsim.sites import site_at
from regsim.state.threads import MOST_THREADS

_MOST_NOTES = 4
_INTEGERS = int, np.integer


def _is_count(value: Any, least: int = 1) -> bool:
    return isinstance(value, _INTEGERS) and not isinstance(value, bool) and bool(value >= least)


def _dimensions(value: Any, what: str, error: Callable[[str], Error]) -> Dimensions:
    if type(value) is int and value > 0:
        return value, 1, 1
    sizes = value if isinstance(value, tuple) else (value,)
    if not 1 <= len(sizes) <= 3 or not all(map(_is_count, sizes)):
        shown = ", ".join(map(describe, sizes[:4]))
        raise error(f"{what} is a positive integer, or a tuple or dim3 of up to three, not {shown or '()'}")
    x, y, z = (*map(int, sizes), 1, 1)[:3]
    return x, y, z


def _wait_in_kernel(core: Core, block: ThreadBlock, stuck: bool) -> None:
    if not stuck:
        core.launch.progress += 1
        core.launch.pause(core)
        return
    (who, line), call = block.waiting_loop(), core.site
    core.site = site_at("a loop", line)
    core.launch.wait_for_progress(core, lambda: f"a change in memory, in {who}")
    core.site = call


class _Residents:
    """The blocks of a launch from the host. They run one after another, unless one waits for a later one.

    Only then are there greenlets: the caller's own stack runs the first blocks, and hands out the turns as it waits.
    """

    def __init__(self, grid: Grid, sites: FunctionSites, most: int, body: Callable[[ThreadBlock], None]) -> None:
        self._grid, self._sites, self._most, self._body = grid, sites, most, body
        self._caller, self._context = getcurrent(), contextvars.copy_context()
        self._paused: deque[tuple[Any, ThreadBlock]] = deque()
        #: How many turns in a row have changed nothing.
        self._idle_turns = 0

    def _run_blocks(self) -> None:
        self._body(ThreadBlock(self._grid, self._sites, None, self._wait))
        self._idle_turns = 0

    def _wait(self, block: ThreadBlock, stuck: bool) -> None:
        self._idle_turns = self._idle_turns + 1 if stuck else 0
        self._paused.append((getcurrent(), block))
        if getcurrent() is self._caller:
            self._give_turns()
        else:
            self._caller.switch()

    def _give_turns(self) -> None:
        """Until it is the caller's turn, or all blocks have ended."""
        grid = self._grid
        while (unstarted := grid.next.value < grid.end) or self._paused:
            if unstarted and len(self._paused) < self._most:
                task = greenlet(self._run_blocks)
                task.gr_context = self._context.copy()
            elif self._idle_turns >= len(self._paused):
                raise self._deadlock(unstarted)
            elif (task := self._paused.popleft()[0]) is self._caller:
                return
            task.switch()

    def run(self) -> None:
        try:
            self._run_blocks()
            self._give_turns()
        finally:
            for task, _ in self._paused:
                if task is not self._caller:
                    with suppress(Exception):
                        task.throw(GreenletExit)
            self._paused.clear()

    def _deadlock(self, unstarted: bool) -> KernelError:
        (who, line), *others = (block.waiting_loop() for _, block in list(self._paused)[: _MOST_NOTES + 1])
        notes: list[Note] = [(f"{other} waits as well", where) for other, where in others]
        fix = "some thread that can run must set the flag; a warp function or barrier holds it until this loop ends"
        if unstarted:
            fix = f"the chip holds {self._most} blocks at once, so launch no more if they wait for each other"
        message = f"in {who}, this loop waits for a change in memory, and no thread can go on"
        return KernelError("deadlock", message, line=line, notes=notes, fix=fix)


class SimtFunction(Launched, DeviceFunction):
    """`function[grid, block](*args)` launches it from the host."""

    decorator = "simt_vf"

    def __init__(self, function: Any, *, launch_bounds: int) -> None:
        super().__init__(function, launch_bounds=launch_bounds)
        if not _is_count(launch_bounds) or launch_bounds > MOST_THREADS:
            raise UsageError(f"launch_bounds is an integer from 1 to {MOST_THREADS}, not {describe(launch_bounds)}")

    def __call__(self, *arguments: Any, **keywords: Any) -> None:
        name, unit = self.__name__, UNIT.get()
        if isinstance(unit, ThreadUnit):
            raise unit.refuse(name)
        raise UsageError(f"launch a SIMT function as {name}[grid, block](...), or in a kernel with rs.asc_vf_call")

    def __getitem__(self, configuration: tuple[Any, ...]) -> Callable[..., None]:
        """Takes the grid, the block and, if there is any, the bytes of dynamic shared memory."""
        if type(configuration) is not tuple or len(configuration) not in (2, 3):
            raise UsageError(f"a SIMT function is launched as {self.__name__}[grid, block](...)")
        grid, block, dynamic = (*configuration, 0)[:3]
        grid, block = _dimensions(grid, "the grid", UsageError), _dimensions(block, "the block", UsageError)
        if math.prod(grid) > MAX_BLOCKS:
            raise UsageError(f"the grid has {describe(math.prod(grid))} blocks; a launch has at most {MAX_BLOCKS}")
        if not _is_count(dynamic, 0):
            raise UsageError(f"the dynamic shared memory is a size in bytes, not {describe(dynamic)}")
        return partial(self._launch, grid, block, int(dynamic))

    def _require_threads(self, chip: Chip, shape: Dimensions) -> None:
        if not chip.has_simt:
            raise bad_operand(f"{self.__name__} is a SIMT function, which arch {chip.arch} cannot run", "use arch=3510")
        threads, most = math.prod(shape), self._options["launch_bounds"]
        if threads > most:
            message = f"a block of {describe(threads)} threads exceeds the launch bounds of {self.__name__}, {most}"
            raise KernelError("capacity", message, fix=f"use fewer threads, or launch_bounds up to {MOST_THREADS}")

    def _launch(
        self, shape: Dimensions, threads: Dimensions, dynamic: int, /, *arguments: Any, **keywords: Any
    ) -> None:
        if UNIT.get() is not HOST:
            raise UsageError(f"only the host launches a grid; in a kernel, use rs.asc_vf_call({self.__name__}, ...)")
        chip = HOST.chip
        self._require_threads(chip, threads)
        launch = Launch(chip, HOST.checks)
        to_pointer = partial(global_pointer, launch)

        def convert(value: Any, name: str) -> Any:
            if lives_in_gm(value):
                return to_pointer(value, name)
            return with_arrays_as(to_pointer, device_argument(value, name), name, self.__wrapped__)

        values = self._parameters.bind(self.__wrapped__, self._bound + arguments, keywords, convert)
        grid = Grid(shape, threads, dynamic)
        try:
            with self._observed(launch) as recorder:
                settings = Settings(
                    chip, launch.checks, HOST.ctrl, False, False, is_reported("uninitialized"), recorder
                )
                _Residents(grid, self._sites, chip.vector_cores, partial(self._run, values, settings)).run()
        finally:
            grid.shadow.close()
            launch.end()

    def _observed(self, launch: Launch) -> AbstractContextManager[ThreadObserver | None]:
        return nullcontext() if OBSERVE.get() is None else self._on_a_core(launch)

    @contextmanager
    def _on_a_core(self, launch: Launch) -> Iterator[ThreadObserver | None]:
        """Observers watch cores, so one stands for the whole grid."""
        core = take_core(launch.chip)
        try:
            core.begin(launch, Role())
            core.issue(self.__name__).observer.begin_function("simt")
            yield core.observer.threads
            core.observer.function_returned("simt")
            core.finish()
        finally:
            return_core(core)

    def start(self, bound: tuple[Any, ...], arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        core = UNIT.get().issue(self.__name__)
        threads = _dimensions(
            arguments[0] if arguments else (), f"the number of threads of {self.__name__}", bad_operand
        )
        self._require_threads(core.chip, threads)
        if core.role.kind != "vector":
            raise bad_operand(f"the SIMT function {self.__name__} cannot run on a cube core")
        values = self._parameters.bind(self.__wrapped__, self._bound + bound + arguments[1:], keywords, device_argument)
        blocks = core.launch.blocks * (2 if core.launch.kind == "mix" else 1)
        if blocks > MAX_BLOCKS:
            raise KernelError("capacity", f"{blocks} vector cores run {self.__name__}; a grid has at most {MAX_BLOCKS}")
        grid = Grid((blocks, 1, 1), threads, only=core.role.index)
        summarises = core.checks or core.observer is not None
        recorder = core.observer and core.observer.threads
        settings = Settings(core.chip, core.checks, core.ctrl, True, summarises, is_reported("uninitialized"), recorder)
        if core.observer is not None:
            core.observer.begin_function("simt")
        block = ThreadBlock(grid, self._sites, core, partial(_wait_in_kernel, core))
        try:
            self._run(values, settings, block)
            if settings.summarises:
                summarise(core, block)
        finally:
            grid.shadow.close()
        if core.observer is not None:
            core.observer.function_returned("simt")

    @property
    def _sites(self) -> FunctionSites:
        compiled = self._parameters.compiled
        return compiled.get(FunctionSites) or compiled.setdefault(FunctionSites, FunctionSites())

    def _run(self, values: list[Any], settings: Settings, block: ThreadBlock) -> None:
        function, parameters = self.__wrapped__, self._parameters

        def interpret() -> None:
            give_c_types(function, values)
            InterpretedThread(block, settings, parameters, function, values).run()

        compiled = partial(run_compiled, parameters.compiled, function, parameters.names, values, settings)
        token = marks.JOIN.set(None if settings.recorder is None else settings.recorder.join)
        try:
            block.run(compiled if options().engine == "jit" else interpret)
        finally:
            marks.JOIN.reset(token)


@overload
def simt_vf(function: Callable[..., Any], /, *, launch_bounds: int = 1024) -> SimtFunction: ...
@overload
def simt_vf(*, launch_bounds: int = 1024) -> Callable[[Callable[..., Any]], SimtFunction]: ...
def simt_vf(function: Any = None, /, *, launch_bounds: int = 1024) -> Any:
    """Makes a SIMT function, Ascend C's `__simt_vf__`, of a Python function or method.

    The host launches it as `f[grid, block](*args)`, where arrays become GM pointers. A kernel runs one block
    of it with `asc_vf_call(f, simt.dim3(threads), *args)`. `launch_bounds` is the most threads in a block.
    """
    make = partial(SimtFunction, launch_bounds=launch_bounds)
    return make if function is None else make(function)
