"""FreeTensor lets the next copy into the buffer, so it comes after the tensor's last use."""

import numpy as np

import regsim as rs

F32 = np.float32


@rs.kernel
def add_one(x, z, fixed):
    x_gm = rs.GlobalTensor(x.dtype)
    x_gm.SetGlobalBuffer(x)
    z_gm = rs.GlobalTensor(z.dtype)
    z_gm.SetGlobalBuffer(z)
    queue, out = rs.TQue(rs.TPosition.VECIN, 1), rs.LocalTensor(F32, rs.TPosition.VECCALC, 1024, 64)
    rs.TPipe().InitBuffer(queue, 1, 256)
    tile = queue.AllocTensor(F32)
    rs.DataCopy(tile, x_gm, 64)
    queue.EnQue(tile)
    tile = queue.DeQue(F32)
    if not fixed:
        queue.FreeTensor(tile)
    rs.Adds(out, tile, 1.0, 64)
    if fixed:
        queue.FreeTensor(tile)
    rs.SetFlag(rs.HardEvent.V_MTE3, 0)
    rs.WaitFlag(rs.HardEvent.V_MTE3, 0)
    rs.DataCopy(z_gm, out, 64)


x, z = np.arange(64, dtype=F32), np.zeros(64, F32)
try:
    add_one[1](x, z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "buffer-misuse"
else:
    raise AssertionError("the bug was not reported")

add_one[1](x, z, fixed=True)
assert (z == x + 1).all()
