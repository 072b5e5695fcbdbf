"""Runs MemBase calls on arrays, and works out by plain loops which elements they should touch."""

import numpy as np
import pytest
from hypothesis import strategies as st

import regsim as rs
from regsim.isa import instruction_of
from regsim.machine.unit import UNIT
from tests.support import launch, ub

F16, F32, S16, S32, U8, U16, U32 = map(np.dtype, ("f2", "f4", "i2", "i4", "u1", "u2", "u4"))
ALL = (1 << 64) - 1
both_archs = pytest.mark.parametrize("arch", [2201, 3510])


def in_ub(body, *arrays, arch=3510):
    """Calls `body` with each array as a tensor in UB, and returns the arrays as it leaves them."""
    results = []

    def kernel():
        memory, tensors, address = UNIT.get().ub, [], 0
        for array in arrays:
            tensors.append(ub(U8, array.nbytes, address).ReinterpretCast(array.dtype))
            memory.data[address:][: array.nbytes] = array.view(np.uint8)
            memory.undef[address:][: array.nbytes] = 0
            address += -(-array.nbytes // 256) * 256
        body(*tensors)
        for array, tensor in zip(arrays, tensors, strict=True):
            results.append(memory.data[tensor.address :][: array.nbytes].copy().view(array.dtype))

    with rs.config(arch=arch):
        launch(kernel)
    return results


def types_of(function):
    """By arch, the types of the first form."""
    form = instruction_of(function).forms[0]
    return {arch: form.types_on(arch) for arch in form.arches}


def undefined(tensor, count):
    """The indices of the elements that have an undefined bit."""
    shadow = UNIT.get().ub.undef[tensor.address :][: count * tensor.dtype.itemsize]
    return np.flatnonzero(shadow.reshape(count, -1).any(1)).tolist()


def ramp(dtype, count, start=0):
    return np.arange(start, start + count).astype(dtype)


def sevens(dtype, count):
    return np.full(count, 7, dtype)


def masks(width):
    word = st.integers(0, ALL) | st.sampled_from([0, ALL, ALL // 3, 1 << 63, 0xFF00])
    return st.integers(0, width + 5) | st.lists(word, min_size=2, max_size=2)


def active(mask, repeats, width):
    """The (repeat, lane) pairs of a masked call."""
    bits = (1 << mask) - 1 if isinstance(mask, int) else mask[0] | mask[1] << 64
    return [(repeat, lane) for repeat in range(repeats) for lane in range(width) if bits >> lane & 1]


def places(lanes, dtype, block_stride=1, repeat_stride=8):
    """The element index of each (repeat, lane)."""
    per_block = 32 // np.dtype(dtype).itemsize
    blocks = [(repeat * repeat_stride + lane // per_block * block_stride, lane % per_block) for repeat, lane in lanes]
    return np.array([block * per_block + within for block, within in blocks], int)


#: The elements of a call by count, and the lanes of a masked one.
COUNT, BITS = 70, 0x0FF0_1234_8001_00F7


def extent_of(form):
    """Keywords with which a form of the table works on contiguous operands, and the elements that it then takes."""
    operands = {each.name: each for each in form.operands}
    if "mask" not in operands:
        return {name: COUNT for name in operands if name.endswith("count")}, np.arange(COUNT)
    extent = {name: 8 if "rep" in name else 1 for name in operands if name.endswith("_stride")}
    if "repeat_params" in operands:
        tensors = 3 if rs.BinaryRepeatParams in operands["repeat_params"].classes else 2
        extent["repeat_params"] = (1,) * tensors + (8,) * tensors
    return extent | {"mask": [BITS, 0], "repeat_time": 1}, np.array([lane for _, lane in active([BITS, 0], 1, 64)])
