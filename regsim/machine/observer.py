"""The hooks through which a profile, or any other observer, watches cores run.

A unit's `observer` is None while nothing observes, so that such code pays one test. Otherwise it passes each
hook on to a list of observers.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple

from regsim.arch import pipe_t
from regsim.formats import DType
from regsim.sites import Site

if TYPE_CHECKING:
    from regsim.lanes.numpy_backend import Array
    from regsim.machine.core import Core
    from regsim.machine.memories import Buffer
    from regsim.machine.pointer import View
    from regsim.machine.vector.storage import Storage

#: An `isa.Call`: a form of the table, with its operands.
Call = Any


class Product(NamedTuple):
    """Work that a Matmul object does in one step, and the chip tile by tile. Shapes are (m, n, k)."""

    dtype: DType
    shape: tuple[int, int, int]
    tile: tuple[int, int, int]
    #: How many cores take turns on the cube.
    users: int


class InstructionObserver:
    def before(self, call: Call) -> None:
        """An instruction of the table is about to run, or to be compiled."""

    def after(self, call: Call, result: Any) -> None:
        """It has done its work, with no fault."""


class FunctionObserver(InstructionObserver):
    """Watches vector functions. Equal observers share compiled code, into which they may emit."""

    def begin_function(self) -> None:
        """A function starts to run as Python, or to be compiled."""

    def declare(self, storage: Storage) -> None:
        """A register is made."""

    def carry(self, source: Hashable, target: Hashable) -> None:
        """Where paths meet, the compiler passes a register's contents on. Each side is a `Storage` or names a slot."""

    def scalar_access(self, writes: bool) -> None:
        """Called before a `p[i]`, as it runs or as it is compiled."""


class CoreObserver(InstructionObserver):
    """Watches one block on one core."""

    #: What watches the vector functions that the block calls.
    functions: FunctionObserver | None = None

    def issue(self, site: Site) -> None:
        """The kernel body begins an instruction, a scalar access or a function."""

    def place(self, array: Array, buffer: Buffer, returns: bool) -> None:
        """A host array becomes a buffer. With `returns` it is a copy in UB, which goes back when the block ends."""

    def call(self, function: FunctionType) -> None:
        """The function that the last `issue` began is this vector function."""

    def access(self, pipe: pipe_t, view: View, size: int, rows: int, pitch: int, writes: bool) -> None:
        """The instruction touches `rows` runs of `size` bytes, `pitch` apart."""

    def product(self, product: Product) -> None:
        """The operands that have just been read are multiplied."""

    def cache_hint(self, view: View, writes: bool, is_cached: bool) -> None:
        """Whether the reads, or the writes, of the array behind `view` go through L2 from now on."""

    def signal(self, pipe: pipe_t) -> Any:
        """Returns a mark, which `wait` receives on this core or on another."""

    def wait(self, pipe: pipe_t, mark: Any) -> None:
        """The pipe waits for a signal. The mark is None for a flag that the vendor's compiler inserts."""

    def drain(self) -> None:
        """The scalar unit waits for every pipe."""

    def function_returned(self, kind: str) -> None:
        """The function that the last `issue` began, "simd" or "simt", is over."""

    def finish(self) -> None:
        """The block has returned."""


class _Several(tuple[Any, ...]):
    """Stands for its observers: a hook goes to each in turn, and returns the tuple of their results."""

    def __getattr__(self, hook: str) -> Callable[..., tuple[Any, ...]]:
        return lambda *arguments: tuple(getattr(each, hook)(*arguments) for each in self)

    @property
    def functions(self) -> Any:
        return _as_one([each.functions for each in self if each.functions is not None])

    def wait(self, pipe: pipe_t, marks: tuple[Any, ...] | None) -> None:
        for each, mark in zip(self, marks or [None] * len(self), strict=True):
            each.wait(pipe, mark)


def _as_one(observers: list[Any]) -> Any:
    return _Several(observers) if len(observers) > 1 else observers[0] if observers else None


class ObserverList(dict[Hashable, Callable[["Core"], CoreObserver]]):
    """For each kind of observer that is open: what makes one for a block that starts."""

    def __call__(self, core: Core) -> Any:
        return _as_one([observe(core) for observe in self.values()])


#: None while nothing observes this thread.
OBSERVE: ContextVar[ObserverList | None] = ContextVar("observe", default=None)


@contextmanager
def observing(kind: Hashable, observe: Callable[[Core], CoreObserver]) -> Iterator[None]:
    """Adds an observer to the list. It stands in for an outer one of the same kind."""
    token = OBSERVE.set(ObserverList({**(OBSERVE.get() or {}), kind: observe}))
    try:
        yield
    finally:
        OBSERVE.reset(token)
