"""Runs every form of a library call that some named operands fit, with and without scratch or a count."""

from typing import NamedTuple

import numpy as np
import pytest

import regsim as rs
from regsim.isa.describing import forms_of

SCRATCH = "shared_tmp_buffer"
chips = pytest.mark.parametrize("arch", [2201, 3510])


class Result(NamedTuple):
    """Stands for a tensor that the call writes."""

    dtype: type
    shape: tuple
    start: object = 0


def result(dtype, *shape):
    return Result(dtype, shape)


def run(function, arch, operands):
    """Returns the results in the order of `operands`."""
    with rs.config(arch=arch), rs.core():
        given = dict(operands)
        for name, value in operands.items():
            if isinstance(value, Result):
                value = np.full(value.shape, value.start, value.dtype)
            if isinstance(value, np.ndarray):
                given[name] = rs.LocalTensor.from_numpy(np.ascontiguousarray(value))
        function(**given)
        return [given[name].numpy().reshape(each.shape) for name, each in operands.items() if isinstance(each, Result)]


def in_every_form(function, arch, scratch=8192, optional=(), **operands):
    """The results, which all forms must agree on. `scratch` is in bytes, or is what a host helper returns for the call.

    The forms may lack the scratch and the operands in `optional`.
    """
    if callable(scratch):
        with rs.config(arch=arch):
            most, scratch = scratch()
        assert most >= scratch
    operands[SCRATCH], outcomes, tried = np.zeros(max(scratch, 32), np.uint8), [], set()
    for form in forms_of(function):
        names = frozenset(each.name for each in form.operands if each.name in operands)
        is_whole = all(each.name in names for each in form.operands if each.is_required)
        if is_whole and operands.keys() - names <= {SCRATCH, *optional} and names not in tried:
            tried.add(names)
            outcomes.append(run(function, arch, {name: operands[name] for name in operands if name in names}))
    for other in outcomes[1:]:
        assert [each.tobytes() for each in other] == [each.tobytes() for each in outcomes[0]]
    return outcomes[0] if len(outcomes[0]) > 1 else outcomes[0][0]


def uniform(dtype, shape, low=-4, high=4, seed=0):
    return np.random.default_rng(seed).uniform(low, high, shape).astype(dtype)


def assert_near(actual, expected, steps=8, floor=1.0):
    """Within one step of a 16-bit type, or so many of float32. Values below `floor` are given the steps of `floor`."""
    step = float(np.finfo(np.float32).eps * steps if actual.itemsize == 4 else np.spacing(actual.dtype.type(1)))
    np.testing.assert_allclose(actual.astype(float), np.broadcast_to(expected, actual.shape), step, step * floor)
