"""Runs a call on arrays that have been copied into UB."""

import numpy as np
import pytest

import regsim as rs
from tests.isa.judging import oracle_for
from tests.support import gm, launch, ub


def in_ub(call, *arrays, outputs=1, arch=3510, **options):
    """Calls `call(*tensors)`. The first `outputs` start undefined and are copied back; the others are copied in."""

    def body(*pointers):
        tensors, address = [], 0
        for pointer, array in zip(pointers, arrays, strict=True):
            tensors.append(ub(pointer.dtype, array.size, address))
            address += -(-array.nbytes // 32) * 32
        rows = [rs.DataCopyExtParams(1, array.nbytes) for array in arrays]
        for k in range(outputs, len(arrays)):
            rs.DataCopyPad(tensors[k], gm(pointers[k]), rows[k], rs.DataCopyPadExtParams())
        rs.PipeBarrier(rs.PIPE_ALL)
        call(*tensors)
        rs.PipeBarrier(rs.PIPE_ALL)
        for k in range(outputs):
            rs.DataCopyPad(gm(pointers[k]), tensors[k], rows[k])

    with rs.config(arch=arch):
        launch(body, *arrays, auto_sync=False, **options)
    return arrays[0] if outputs == 1 else arrays[:outputs]


def random(dtype, *shape, seed=0, spread=8):
    return np.random.default_rng(seed).uniform(-spread, spread, shape).astype(dtype)


def chips_and_scratch(*forms):
    """Gives a test `arch`, and `scratch()`: a list with a scratch tensor on arch 2201, and an empty one on 3510."""
    taking = [form for form in forms if any(each.name == "shared_tmp_buffer" for each in form.operands)]
    rows = [
        pytest.param(2201, lambda: [ub(np.uint8, 32, 180 << 10)], marks=oracle_for(*taking), id="2201 with scratch"),
        pytest.param(3510, list, marks=oracle_for(*set(forms) - set(taking)), id="3510"),
    ]
    return pytest.mark.parametrize("arch, scratch", rows)
