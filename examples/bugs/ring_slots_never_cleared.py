"""Unused slots of a ring get zero weights, but zero times a stale NaN is NaN."""

import numpy as np

import regsim as rs

F32 = np.float32


@rs.kernel
def convolve(x, z, fixed):
    x_gm = rs.GlobalTensor(x.dtype)
    x_gm.SetGlobalBuffer(x)
    z_gm = rs.GlobalTensor(z.dtype)
    z_gm.SetGlobalBuffer(z)
    ring = rs.LocalTensor(F32, rs.TPosition.VECCALC, 0, 4 * 64)
    total = rs.LocalTensor(F32, rs.TPosition.VECCALC, 1024, 64)
    if fixed:
        rs.Duplicate(ring, 0.0, 128)
    rs.DataCopy(ring[128], x_gm, 128)
    rs.Duplicate(total, 0.0, 64)
    rs.SetFlag(rs.HardEvent.MTE2_V, 0)
    rs.WaitFlag(rs.HardEvent.MTE2_V, 0)
    for slot, weight in enumerate((0.0, 0.0, 1.0, 2.0)):
        rs.Axpy(total, ring[64 * slot], weight, 64)
    rs.SetFlag(rs.HardEvent.V_MTE3, 0)
    rs.WaitFlag(rs.HardEvent.V_MTE3, 0)
    rs.DataCopy(z_gm, total, 64)


x, z = np.arange(128, dtype=F32), np.zeros(64, F32)
try:
    convolve[1](x, z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "uninitialized"
else:
    raise AssertionError("the bug was not reported")

convolve[1](x, z, fixed=True)
assert (z == x[:64] + 2 * x[64:]).all()
