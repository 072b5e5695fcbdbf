"""Overlapping rows have a negative gap, which a uint32 turns into 4 GiB."""

import numpy as np

import regsim as rs

F32 = np.float32


@rs.kernel
def windows(x, z, fixed):
    x_gm = rs.GlobalTensor(x.dtype)
    x_gm.SetGlobalBuffer(x)
    z_gm = rs.GlobalTensor(z.dtype)
    z_gm.SetGlobalBuffer(z)
    tile, gap = rs.LocalTensor(F32, rs.TPosition.VECCALC, 0, 24), (4 - 8) * 4
    if not fixed:
        gap = rs.static_cast(np.uint32, gap)
    rs.DataCopyPad(tile, x_gm, rs.DataCopyExtParams(3, 32, gap, 0, 0), rs.DataCopyPadExtParams())
    rs.SetFlag(rs.HardEvent.MTE2_MTE3, 0)
    rs.WaitFlag(rs.HardEvent.MTE2_MTE3, 0)
    rs.DataCopy(z_gm, tile, 24)


x, z = np.arange(16, dtype=F32), np.zeros((3, 8), F32)
try:
    windows[1](x, z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "out-of-bounds"
else:
    raise AssertionError("the bug was not reported")

windows[1](x, z, fixed=True)
assert (z == [x[:8], x[4:12], x[8:]]).all()
