"""UpdateMask has lowered the remaining count already. Lowered again, the second pass stores nothing."""

import numpy as np

import regsim as rs
from regsim import reg

F32 = np.float32


@rs.simd_vf
def square(dst, src, left, fixed):
    a = reg.RegTensor(F32)
    for i in range(2):
        mask, left = reg.UpdateMask(F32, left)
        reg.LoadAlign(a, src + 64 * i)
        reg.Mul(a, a, a, mask)
        reg.StoreAlign(dst + 64 * i, a, mask)
        if not fixed:
            left = max(left - 64, 0)


@rs.kernel
def squares(x, z, fixed):
    x_gm = rs.GlobalTensor(x.dtype)
    x_gm.SetGlobalBuffer(x)
    z_gm = rs.GlobalTensor(z.dtype)
    z_gm.SetGlobalBuffer(z)
    src = rs.LocalTensor(F32, rs.TPosition.VECCALC, 0, 128)
    dst = rs.LocalTensor(F32, rs.TPosition.VECCALC, 512, 128)
    rs.DataCopy(src, x_gm, 128)
    rs.SetFlag(rs.HardEvent.MTE2_V, 0)
    rs.WaitFlag(rs.HardEvent.MTE2_V, 0)
    square(dst.GetPhyAddr(), src.GetPhyAddr(), 128, fixed)
    rs.SetFlag(rs.HardEvent.V_MTE3, 0)
    rs.WaitFlag(rs.HardEvent.V_MTE3, 0)
    rs.DataCopy(z_gm, dst, 128)


x, z = np.arange(128, dtype=F32), np.zeros(128, F32)
try:
    squares[1](x, z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "uninitialized"
else:
    raise AssertionError("the bug was not reported")

squares[1](x, z, fixed=True)
assert (z == x * x).all()
