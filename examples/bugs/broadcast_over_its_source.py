"""Brcb writes 256 bytes, but its source starts 192 bytes on."""

import numpy as np

import regsim as rs

F32 = np.float32


@rs.kernel
def spread(x, z, fixed):
    x_gm = rs.GlobalTensor(x.dtype)
    x_gm.SetGlobalBuffer(x)
    z_gm = rs.GlobalTensor(z.dtype)
    z_gm.SetGlobalBuffer(z)
    area = rs.LocalTensor(F32, rs.TPosition.VECCALC, 0, 72)
    scales = area[64 if fixed else 48]
    rs.DataCopy(scales, x_gm, 8)
    rs.SetFlag(rs.HardEvent.MTE2_V, 0)
    rs.WaitFlag(rs.HardEvent.MTE2_V, 0)
    rs.Brcb(area, scales, 1, rs.BrcbRepeatParams(1, 8))
    rs.SetFlag(rs.HardEvent.V_MTE3, 0)
    rs.WaitFlag(rs.HardEvent.V_MTE3, 0)
    rs.DataCopy(z_gm, area, 64)


x, z = np.arange(8, dtype=F32), np.zeros(64, F32)
try:
    spread[1](x, z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "bad-operand"
else:
    raise AssertionError("the bug was not reported")

spread[1](x, z, fixed=True)
assert (z == x.repeat(8)).all()
