"""Offsets advance by raw sizes, so the tensor after a 4-byte scratch is not aligned."""

import numpy as np

import regsim as rs

F32 = np.float32


@rs.kernel
def double(x, z, fixed):
    x_gm = rs.GlobalTensor(x.dtype)
    x_gm.SetGlobalBuffer(x)
    z_gm = rs.GlobalTensor(z.dtype)
    z_gm.SetGlobalBuffer(z)
    area = rs.LocalTensor(F32, rs.TPosition.VECCALC, 0, 32)
    row, count = area, area[16]
    total = count[8 if fixed else 1]
    rs.DataCopy(row, x_gm, 8)
    rs.SetFlag(rs.HardEvent.MTE2_V, 0)
    rs.WaitFlag(rs.HardEvent.MTE2_V, 0)
    rs.Add(total, row, row, 8)
    rs.SetFlag(rs.HardEvent.V_MTE3, 0)
    rs.WaitFlag(rs.HardEvent.V_MTE3, 0)
    rs.DataCopy(z_gm, total, 8)


x, z = np.arange(8, dtype=F32), np.zeros(8, F32)
try:
    double[1](x, z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "misaligned"
else:
    raise AssertionError("the bug was not reported")

double[1](x, z, fixed=True)
assert (z == 2 * x).all()
