"""The hooks through which a profile watches cores run."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from regsim.arch import pipe_t
from regsim.formats import DType
from regsim.sites import Site

if TYPE_CHECKING:
    from regsim.machine.core import Core
    from regsim.machine.pointer import View
    from regsim.machine.storage import Storage


class Product(NamedTuple):
    """Work that a Matmul object does in one step, and the chip tile by tile. Shapes are (m, n, k)."""

    dtype: DType
    shape: tuple[int, int, int]
    tile: tuple[int, int, int]
    #: How many cores take turns on the cube.
    users: int


class FunctionObserver(Protocol):
    """Watches vector functions. Equal observers share compiled code, into which they may emit."""

    def begin_function(self) -> None:
        """A function starts to run as Python, or to be compiled."""

    def declare(self, storage: Storage) -> None: ...

    def carry(self, source: Hashable, target: Hashable) -> None:
        """Where paths meet, the compiler passes a register's contents on. Each side is a `Storage` or names a slot."""

    def instruction(self, name: str, arguments: tuple[Any, ...], options: dict[str, Any]) -> None:
        """Called before each register instruction, `p[i]` included, as it runs or as it is compiled."""


class CoreObserver(Protocol):
    """Watches one block on one core."""

    @property
    def functions(self) -> FunctionObserver: ...

    def issue(self, site: Site) -> None: ...

    def access(self, pipe: pipe_t, view: View, size: int, rows: int, pitch: int, writes: bool) -> None: ...

    def product(self, product: Product) -> None:
        """The operands that have just been read are multiplied."""

    def cache_hint(self, view: View, writes: bool, is_cached: bool) -> None:
        """Whether the reads, or the writes, of the array behind `view` go through L2 from now on."""

    def signal(self, pipe: pipe_t) -> Any:
        """Returns a mark, which `wait` receives on this core or on another."""

    def wait(self, pipe: pipe_t, mark: Any) -> None: ...

    def drain(self) -> None: ...

    def function_returned(self, kind: str) -> None:
        """The function that the last `issue` began, "simd" or "simt", is over."""

    def finish(self) -> None: ...


#: Makes the observer of each core that starts while a profile is open.
OBSERVE: ContextVar[Callable[[Core], CoreObserver] | None] = ContextVar("observe", default=None)
