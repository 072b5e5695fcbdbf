"""One constant is both the buffers' size in bytes and a count of elements."""

import numpy as np

import regsim as rs

F32 = np.float32


@rs.kernel
def to_integers(z, fixed):
    z_gm = rs.GlobalTensor(z.dtype)
    z_gm.SetGlobalBuffer(z)
    pipe, buffers = rs.TPipe(), [rs.TBuf(rs.TPosition.VECCALC) for _ in range(3)]
    for buffer, size in zip(buffers, (32, 32, 128), strict=True):
        pipe.InitBuffer(buffer, size)
    whole, floats = buffers[0].Get(np.int64), buffers[2].Get(F32)
    rs.Duplicate(floats, 7.0, 32)
    rs.Cast(whole, floats, rs.RoundMode.CAST_RINT, 32 // 8 if fixed else 32)
    rs.SetFlag(rs.HardEvent.V_MTE3, 0)
    rs.WaitFlag(rs.HardEvent.V_MTE3, 0)
    rs.DataCopy(z_gm, whole, 4)


z = np.zeros(4, np.int64)
try:
    to_integers[1](z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "out-of-bounds"
else:
    raise AssertionError("the bug was not reported")

to_integers[1](z, fixed=True)
assert (z == 7).all()
