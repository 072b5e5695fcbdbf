"""Each buffer of a queue takes an event id, and arch 2201 has eight for one position."""

import numpy as np

import regsim as rs

F32 = np.float32


@rs.kernel
def copy_fields(x, z, fixed):
    x_gm = rs.GlobalTensor(x.dtype)
    x_gm.SetGlobalBuffer(x)
    z_gm = rs.GlobalTensor(z.dtype)
    z_gm.SetGlobalBuffer(z)
    pipe = rs.TPipe()
    count, length = (3, 24) if fixed else (9, 8)
    queues = [rs.TQueBind(rs.TPosition.VECIN, rs.TPosition.VECOUT, 1) for _ in range(count)]
    for k, queue in enumerate(queues):
        pipe.InitBuffer(queue, 1, 4 * length)
        tile = queue.AllocTensor(F32)
        rs.DataCopy(tile, x_gm[k * length], length)
        queue.EnQue(tile)
    for k, queue in enumerate(queues):
        tile = queue.DeQue(F32)
        rs.DataCopy(z_gm[k * length], tile, length)
        queue.FreeTensor(tile)


x, z = np.arange(72, dtype=F32), np.zeros(72, F32)
with rs.config(arch=2201):
    try:
        copy_fields[1](x, z, fixed=False)
    except rs.KernelError as error:
        print(error)
        assert error.code == "capacity"
    else:
        raise AssertionError("the bug was not reported")

    copy_fields[1](x, z, fixed=True)
assert (z == x).all()
