"""The hooks through which a profile, or any other observer, watches cores run.

A unit's `observer` is None while nothing observes, so that such code pays one test. Otherwise it passes each
hook on to a list of observers.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from types import FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from regsim.arch import pipe_t
from regsim.formats import DType
from regsim.sites import Line, Site

if TYPE_CHECKING:
    from regsim.lanes.memory import Word
    from regsim.lanes.numpy_backend import Array
    from regsim.lanes.vector import Vec
    from regsim.machine.core import Core
    from regsim.machine.memories import Buffer
    from regsim.machine.pointer import Pointer, View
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


class Axis(NamedTuple):
    """Index `i` is `(first + i) // block * block_pitch + (first + i) % block * pitch` bytes on."""

    length: int
    pitch: int
    block: int = 1 << 62
    block_pitch: int = 0
    first: int = 0


class MatrixPlace(NamedTuple):
    """Where a matrix of elements of `width` bytes lies, by the host's address."""

    address: int
    width: int
    rows: Axis
    columns: Axis

    def transposed(self) -> MatrixPlace:
        return self._replace(rows=self.columns, columns=self.rows)


class InstructionObserver:
    def before(self, call: Call) -> None:
        """An instruction of the table is about to run, or to be compiled."""

    def after(self, call: Call, result: Any) -> None:
        """It has done its work, with no fault."""


class FunctionObserver(InstructionObserver):
    """Watches vector functions. Equal observers share compiled code, into which they may emit."""

    #: Without this the python engine, which must trace each line to find loops, does not report them.
    watches_loops = False

    def begin_function(self) -> None:
        """A function starts to run as Python, or to be compiled."""

    def start_loop(self, line: Line) -> None:
        """A loop starts that the chip would run as one, however many passes it has."""

    def declare(self, storage: Storage) -> None:
        """A register is made."""

    def carry(self, source: Hashable, target: Hashable) -> None:
        """Where paths meet, the compiler passes a register's contents on. Each side is a `Storage` or names a slot."""

    def scalar_access(self, writes: bool) -> None:
        """Called before a `p[i]`, as it runs or as it is compiled."""

    def scalar(self, pointer: Pointer, lane: Vec, writes: bool) -> None:
        """Called after a `p[i]`, with the element."""


class ThreadObserver(Protocol):
    """Follows values through SIMT functions, by marks of its own that are negative. It may emit code."""

    def load(self, site: Site, block: Word, thread: Word, dtype: DType, address: Word, lane: Vec, index: Word) -> Word:
        """Returns the mark of an element. `index` is the mark of its index."""

    def store(
        self, site: Site, block: Word, thread: Word, dtype: DType, address: Word, lane: Vec, index: Word, mark: Word
    ) -> None: ...

    def join(self, a: Word, b: Word) -> Word:
        """The mark of a value that is computed from two."""

    def join_lanes(self, served: Word, lanes: Word) -> Word:
        """The same for some lanes of a warp, whose marks lie at an address."""


class CoreObserver(InstructionObserver):
    """Watches one block on one core."""

    #: What watches the vector functions that the block calls.
    functions: FunctionObserver | None = None
    threads: ThreadObserver | None = None
    #: Without this, queues, flags and barriers may take their shortcuts, and then no hook hears of them.
    watches_ordering = True
    #: With this, only queues take shortcuts, and those call `hand_over`.
    times_ordering = False

    def issue(self, site: Site) -> None:
        """The kernel body begins an instruction, a scalar access or a function."""

    def place(self, array: Array, buffer: Buffer, returns: bool) -> None:
        """A host array becomes a buffer. With `returns` it is a copy in UB, which goes back when the block ends."""

    def begin_function(self, kind: str) -> None:
        """The last `issue` is that of a function, "simd" or "simt", which starts now."""

    def call(self, function: FunctionType) -> None:
        """The vector function that is about to start is this one."""

    def access(self, pipe: pipe_t, view: View, size: int, rows: int, pitch: int, writes: bool) -> None:
        """The instruction touches `rows` runs of `size` bytes, `pitch` apart."""

    def scalar(self, pointer: Pointer, element: bytes, writes: bool) -> None:
        """The kernel body has read or written one element."""

    def scattered(self, view: View, offsets: Array, size: int, writes: bool) -> None:
        """The instruction touches `size` bytes at each offset. `access` hears only of the first few."""

    def repeats(self, operands: list[Any], views: Sequence[View], outputs: int) -> None:
        """The instruction runs over repeats. Each operand has a role and a track, and the first are destinations."""

    def move(self, targets: Array, sources: Array, size: int) -> None:
        """The instruction moves elements of `size` bytes between these addresses in UB."""

    def copy(self, target: int, source: int, size: int) -> None:
        """The emulator keeps some bytes in another place, by the host's addresses."""

    def multiply(self, sums: Array, a: MatrixPlace, b: MatrixPlace, start: MatrixPlace | Array | None) -> None:
        """The cube has made these sums. They start from a bias, from earlier sums, or from 0."""

    def store_sums(self, sums: Array, place: MatrixPlace, scales: MatrixPlace | None, adds: bool) -> None:
        """Those of a `multiply` go to memory. With `adds` they are combined with what is there."""

    def product(self, product: Product) -> None:
        """The operands that have just been read are multiplied."""

    def cache_hint(self, view: View, writes: bool, is_cached: bool) -> None:
        """Whether the reads, or the writes, of the array behind `view` go through L2 from now on."""

    def signal(self, pipe: pipe_t) -> Any:
        """Returns a mark, which `wait` receives on this core or on another."""

    def wait(self, pipe: pipe_t, mark: Any) -> None:
        """The pipe waits for a signal. The mark is None for a flag that the vendor's compiler inserts."""

    def pass_point(self, point: int, pipe: int, steps: int) -> None:
        """The pipe waits at a mutex or a queue's buffer of this core, or signals there; see `signals.pass_point`."""

    def hand_over(self, site: Site, point: int, pipe: int, steps: int) -> None:
        """A queue's call has taken its shortcut. This stands for `issue` and `pass_point`."""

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

    @property
    def watches_ordering(self) -> bool:
        return any(each.watches_ordering for each in self)

    @property
    def times_ordering(self) -> bool:
        return any(each.times_ordering for each in self)

    @property
    def watches_loops(self) -> bool:
        return any(each.watches_loops for each in self)

    @property
    def threads(self) -> Any:
        return next((each.threads for each in self if each.threads is not None), None)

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
