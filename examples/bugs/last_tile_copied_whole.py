"""The last tile has two rows, but the copy takes the nominal four."""

import numpy as np

import regsim as rs

F32 = np.float32


@rs.kernel
def copy_rows(x, z, fixed):
    x_gm = rs.GlobalTensor(x.dtype)
    x_gm.SetGlobalBuffer(x)
    z_gm = rs.GlobalTensor(z.dtype)
    z_gm.SetGlobalBuffer(z)
    tile = rs.LocalTensor(F32, rs.TPosition.VECCALC, 0, 4 * 64)
    for row in range(0, 10, 4):
        rows = min(4, 10 - row)
        rs.DataCopy(tile, x_gm[64 * row], 64 * (rows if fixed else 4))
        rs.SetFlag(rs.HardEvent.MTE2_MTE3, 0)
        rs.WaitFlag(rs.HardEvent.MTE2_MTE3, 0)
        rs.DataCopy(z_gm[64 * row], tile, 64 * rows)
        rs.SetFlag(rs.HardEvent.MTE3_MTE2, 0)
        rs.WaitFlag(rs.HardEvent.MTE3_MTE2, 0)


x, z = np.arange(640, dtype=F32), np.zeros(640, F32)
try:
    copy_rows[1](x, z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "out-of-bounds"
else:
    raise AssertionError("the bug was not reported")

copy_rows[1](x, z, fixed=True)
assert (z == x).all()
