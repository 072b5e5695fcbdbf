"""`@kernel`: one Python body, run on many cores."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, overload

import numpy as np

from regsim.arch import CHIPS, MAX_BLOCKS
from regsim.compiler.python.programs import python_call_stack
from regsim.errors import UsageError
from regsim.launch.arrays import global_pointer
from regsim.launch.helpers import give_c_types
from regsim.launch.parameters import Launched
from regsim.launch.structs import Arguments
from regsim.machine.scheduler import Launch
from regsim.machine.unit import HOST, UNIT
from regsim.options import options
from regsim.program import CALL_STACK

_KINDS = ("vector", "cube", "mix")


class Kernel(Launched):
    """`kernel[blocks](*args)` launches it."""

    decorator = "kernel"

    def __init__(self, function: Any, *, auto_sync: bool, auto_dcci: bool, core: str) -> None:
        super().__init__(function, auto_sync=auto_sync, auto_dcci=auto_dcci, core=core)
        if not isinstance(core, str) or core not in _KINDS:
            raise UsageError(f"core is {' or '.join(map(repr, _KINDS))}, not {core!r}")
        if not isinstance(auto_sync, bool) or not isinstance(auto_dcci, bool):
            raise UsageError("auto_sync and auto_dcci are True or False")

    def __call__(self, *arguments: Any, **keywords: Any) -> None:
        raise UsageError(f"a kernel is launched with its number of blocks: {self.__name__}[blocks](...)")

    def __getitem__(self, blocks: int) -> Callable[..., None]:
        if isinstance(blocks, bool) or not isinstance(blocks, int | np.integer) or not 1 <= blocks <= MAX_BLOCKS:
            raise UsageError(f"the number of blocks is an integer from 1 to {MAX_BLOCKS}, not {blocks!r}")
        return partial(self._launch, int(blocks))

    def _launch(self, blocks: int, /, *arguments: Any, **keywords: Any) -> None:
        if UNIT.get() is not HOST:
            raise UsageError(f"{self.__name__} is launched from inside a kernel; only the host can launch one")
        current, chosen = options(), self._options
        if CHIPS[current.arch].is_coupled and chosen["core"] != "vector":
            message = f"{self.__name__} is a {chosen['core']} kernel, and on arch {current.arch} regsim runs only"
            raise UsageError(f"{message} vector kernels; use arch=2201 or arch=3510")
        launch = Launch(
            CHIPS[current.arch], current.checks, blocks, chosen["core"], chosen["auto_sync"], chosen["auto_dcci"]
        )
        function, launch.is_kernel = self.__wrapped__, True
        given = Arguments(function, partial(global_pointer, launch))
        try:
            values = self._parameters.bind(function, self._bound + arguments, keywords, given.admit)
            give_c_types(function, values)
            # Scalars overflow to Inf on the chip without a word.
            with np.errstate(all="ignore"):
                launch.run(partial(given.run_on_copies, self._run_body, values))
        finally:
            launch.end()

    def _run_body(self, values: list[Any]) -> None:
        CALL_STACK.set(python_call_stack)
        self._parameters.call(self.__wrapped__, values)


@overload
def kernel(
    function: Callable[..., Any], /, *, auto_sync: bool = True, auto_dcci: bool = True, core: str = "vector"
) -> Kernel: ...
@overload
def kernel(
    *, auto_sync: bool = True, auto_dcci: bool = True, core: str = "vector"
) -> Callable[[Callable[..., Any]], Kernel]: ...
def kernel(function: Any = None, /, *, auto_sync: bool = True, auto_dcci: bool = True, core: str = "vector") -> Any:
    """Makes a kernel of a function. Arrays arrive in it as typed GM pointers, with no copy.

    `auto_sync` inserts the flags that the vendor's compiler would; `auto_dcci` flushes the scalar
    cache when a block ends; `core` is "vector", "cube" or "mix".
    """
    make = partial(Kernel, auto_sync=auto_sync, auto_dcci=auto_dcci, core=core)
    return make if function is None else make(function)
