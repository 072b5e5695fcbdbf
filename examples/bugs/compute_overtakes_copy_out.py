"""The next pass computes into a buffer that is still being copied out."""

import numpy as np

import regsim as rs

F32 = np.float32


@rs.kernel
def number_rows(z, fixed):
    z_gm = rs.GlobalTensor(z.dtype)
    z_gm.SetGlobalBuffer(z)
    tile = rs.LocalTensor(F32, rs.TPosition.VECCALC, 0, 64)
    for row in range(2):
        rs.Duplicate(tile, row + 1.0, 64)
        rs.SetFlag(rs.HardEvent.V_MTE3, 0)
        rs.WaitFlag(rs.HardEvent.V_MTE3, 0)
        rs.DataCopy(z_gm[64 * row], tile, 64)
        if fixed:
            rs.SetFlag(rs.HardEvent.MTE3_V, 0)
            rs.WaitFlag(rs.HardEvent.MTE3_V, 0)


z = np.zeros((2, 64), F32)
try:
    number_rows[1](z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "pipe-hazard"
else:
    raise AssertionError("the bug was not reported")

number_rows[1](z, fixed=True)
assert (z == [[1], [2]]).all()
