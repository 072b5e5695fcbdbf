"""An input queue orders MTE2 with V. It does not protect a tensor that goes straight back to GM."""

import numpy as np

import regsim as rs

F32 = np.float32


@rs.kernel
def pass_through(x, z, fixed):
    x_gm = rs.GlobalTensor(x.dtype)
    x_gm.SetGlobalBuffer(x)
    z_gm = rs.GlobalTensor(z.dtype)
    z_gm.SetGlobalBuffer(z)
    queue = rs.TQueBind(rs.TPosition.VECIN, rs.TPosition.VECOUT, 1) if fixed else rs.TQue(rs.TPosition.VECIN, 1)
    rs.TPipe().InitBuffer(queue, 2, 256)
    for start in range(0, 192, 64):
        tile = queue.AllocTensor(F32)
        rs.DataCopy(tile, x_gm[start], 64)
        queue.EnQue(tile)
        tile = queue.DeQue(F32)
        rs.SetFlag(rs.HardEvent.MTE2_MTE3, 0)
        rs.WaitFlag(rs.HardEvent.MTE2_MTE3, 0)
        rs.DataCopy(z_gm[start], tile, 64)
        queue.FreeTensor(tile)


x, z = np.arange(192, dtype=F32), np.zeros(192, F32)
try:
    pass_through[1](x, z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "pipe-hazard"
else:
    raise AssertionError("the bug was not reported")

pass_through[1](x, z, fixed=True)
assert (z == x).all()
