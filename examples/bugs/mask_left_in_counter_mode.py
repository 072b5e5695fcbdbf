"""A helper leaves the mask in counter mode, where the next call's bit mask reads as a huge count."""

import numpy as np

import regsim as rs

F32 = np.float32


@rs.kernel
def scale(z, fixed):
    z_gm = rs.GlobalTensor(z.dtype)
    z_gm.SetGlobalBuffer(z)
    tile, strides = rs.LocalTensor(F32, rs.TPosition.VECCALC, 0, 64), rs.UnaryRepeatParams()
    rs.Duplicate(tile, 1.0, 64)
    rs.SetMaskCount()
    rs.SetVectorMask(F32, 8, mode=rs.MaskMode.COUNTER)
    rs.Adds(tile, tile, 1.0, rs.MASK_PLACEHOLDER, 1, strides, is_set_mask=False)
    if fixed:
        rs.SetMaskNorm()
    rs.Muls(tile, tile, 3.0, [2**64 - 1, 0], 1, strides)
    rs.SetFlag(rs.HardEvent.V_MTE3, 0)
    rs.WaitFlag(rs.HardEvent.V_MTE3, 0)
    rs.DataCopy(z_gm, tile, 64)


z = np.zeros(64, F32)
try:
    scale[1](z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "out-of-bounds"
else:
    raise AssertionError("the bug was not reported")

scale[1](z, fixed=True)
assert z.tolist() == [6] * 8 + [3] * 56
