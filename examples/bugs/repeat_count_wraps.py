"""256 repeats become 0 in a uint8, so nothing is cleared and stale UB is copied out."""

import numpy as np

import regsim as rs

F32 = np.float32


@rs.kernel
def clear(z, fixed):
    z_gm = rs.GlobalTensor(z.dtype)
    z_gm.SetGlobalBuffer(z)
    tile = rs.LocalTensor(F32, rs.TPosition.VECCALC, 0, 16384)
    if fixed:
        rs.Duplicate(tile, 0.0, 16384)
    else:
        rs.Duplicate(tile, 0.0, 64, rs.static_cast(np.uint8, 16384 // 64), 1, 8)
    rs.SetFlag(rs.HardEvent.V_MTE3, 0)
    rs.WaitFlag(rs.HardEvent.V_MTE3, 0)
    rs.DataCopy(z_gm, tile, 16384)


z = np.ones(16384, F32)
try:
    clear[1](z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "uninitialized"
else:
    raise AssertionError("the bug was not reported")

clear[1](z, fixed=True)
assert not z.any()
