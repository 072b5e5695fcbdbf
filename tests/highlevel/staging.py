"""Runs a call on arrays that have been copied into UB."""

import numpy as np

import regsim as rs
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
