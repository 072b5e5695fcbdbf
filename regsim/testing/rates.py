"""Rates for pytest-benchmark."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from regsim.errors import UsageError
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.machine.memories import Buffer
from regsim.machine.observer import CoreObserver, observing
from regsim.profiling import profile


class _ArrayBytes(CoreObserver):
    """Adds up the arrays of each launch and host call."""

    def __init__(self) -> None:
        self.total = 0
        self._launch: object = None

    def observe(self, core: Core) -> _ArrayBytes:
        if core.launch is not self._launch:
            self._launch = core.launch
            self.total += sum(each.end - each.start for each in core.launch.arrays if not each.memory.span)
        return self

    def place(self, array: Array, buffer: Buffer, returns: bool) -> None:
        self.total += array.nbytes


def throughput(benchmark: Any, call: Callable[[], Any]) -> Any:
    """Warms `call` up, times it with pytest-benchmark's fixture, and returns its result.

    It adds to `benchmark.extra_info`: `instructions`, as a profile counts them; `bytes`, the size of the arrays
    passed; and, from the best round, `instructions_per_second` and `bytes_per_second`. These are the emulator's
    rates, and not the chip's.
    """
    if not callable(call):
        raise UsageError("throughput takes a function with no arguments, such as lambda: kernel[8](x, y)")
    arrays = _ArrayBytes()
    with profile(max_events=0) as counted, observing(_ArrayBytes, arrays.observe):
        call()
    # Code that is not observed is compiled apart.
    call()
    amounts = {"instructions": sum(counted.counts.values()), "bytes": arrays.total}
    benchmark.extra_info.update(amounts)
    result = benchmark(call)
    # With `--benchmark-disable`, or under xdist, nothing is timed.
    if benchmark.stats is not None:
        seconds = benchmark.stats.stats.min
        benchmark.extra_info.update({f"{name}_per_second": amount / seconds for name, amount in amounts.items()})
    return result
