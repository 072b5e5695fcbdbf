"""Runs a lane function over arrays, as NumPy constants and as compiled code."""

import numpy as np

from regsim.formats import BOOL, U8, type_name
from regsim.lanes import memory
from regsim.lanes.control import loop, routine
from regsim.lanes.vector import Vec
from regsim.state.ctrl import DEFAULT_CTRL, Ctrl
from tests import oracle

SATURATING = Ctrl(DEFAULT_CTRL & ~(1 << 48) | 1 << 53)


def as_tuple(results):
    return results if isinstance(results, tuple) else (results,)


def with_numpy(function, arrays):
    return [each.numpy() for each in as_tuple(function(*(Vec.of(a) for a in arrays)))]


def compiled(function, arrays, like, lanes):
    """Calls the function on `lanes` lanes at a time; `like` gives the types and sizes of the results."""
    outputs, steps = [np.zeros_like(each) for each in like], max(a.size for a in arrays) // lanes

    def load(a, step):
        stored = a.view(U8) if a.dtype == BOOL else a
        address = memory.table_address(a) + step * (a.nbytes // steps if a.size > 1 else 0)
        return memory.load(address, stored.dtype, min(a.size, lanes)).astype(a.dtype)

    @routine
    def run():
        with loop(0, steps) as step:
            for output, result in zip(outputs, as_tuple(function(*(load(a, step) for a in arrays))), strict=True):
                assert (result.dtype, result.lanes * steps) == (output.dtype, output.size)
                stored = result.astype(U8) if result.dtype == BOOL else result
                memory.store(memory.table_address(output) + step * (output.nbytes // steps), stored)

    run()
    return outputs


def on_both(function, *arrays, lanes=16):
    """The results, once both backends have given the same bits."""
    results = with_numpy(function, arrays)
    for native, constant in zip(compiled(function, arrays, results, lanes), results, strict=True):
        oracle.assert_same_bits(native, constant, *arrays)
    return results


def check(function, expected, *arrays, lanes=16):
    for actual, wanted in zip(on_both(function, *arrays, lanes=lanes), as_tuple(expected), strict=True):
        oracle.assert_same_bits(actual, wanted, *arrays)


def type_id(value):
    return type_name(value) if isinstance(value, np.dtype) else getattr(value, "name", None)
