"""DataCopy moves whole 32-byte blocks, so 8 of 12 floats arrive."""

import numpy as np

import regsim as rs

F32 = np.float32


@rs.kernel
def fill(z, fixed):
    z_gm = rs.GlobalTensor(z.dtype)
    z_gm.SetGlobalBuffer(z)
    tile = rs.LocalTensor(F32, rs.TPosition.VECCALC, 0, 16)
    rs.Duplicate(tile, 1.0, 12)
    rs.SetFlag(rs.HardEvent.V_MTE3, 0)
    rs.WaitFlag(rs.HardEvent.V_MTE3, 0)
    if fixed:
        rs.DataCopyPad(z_gm, tile, rs.DataCopyExtParams(1, 12 * 4, 0, 0, 0))
    else:
        rs.DataCopy(z_gm, tile, 12)


z = np.zeros(12, F32)
try:
    fill[1](z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "truncated-copy"
else:
    raise AssertionError("the bug was not reported")

fill[1](z, fixed=True)
assert (z == 1).all()
