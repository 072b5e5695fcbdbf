"""Element-wise arithmetic."""

import operator
from collections.abc import Callable

from regsim.lanes import floats
from regsim.lanes.vector import Vec, lanewise
from regsim.machine.ctrl import Ctrl


def _arithmetic(operation: Callable[[Vec, Vec], Vec], a: Vec, b: Vec) -> Vec:
    if a.dtype.kind in "iu":
        return operation(a, b)
    # float32 has over twice the precision of the narrow floats, so rounding twice is harmless.
    return floats.narrow(operation(floats.widen(a), floats.widen(b)), a.dtype)


@lanewise
def add(a: Vec, b: Vec, ctrl: Ctrl) -> Vec:
    return _arithmetic(operator.add, a, b)


@lanewise
def sub(a: Vec, b: Vec, ctrl: Ctrl) -> Vec:
    return _arithmetic(operator.sub, a, b)


@lanewise
def mul(a: Vec, b: Vec, ctrl: Ctrl) -> Vec:
    return _arithmetic(operator.mul, a, b)
