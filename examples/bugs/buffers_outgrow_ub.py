"""The buffers grow with the number of experts, and the batch size takes no account of it."""

import numpy as np

import regsim as rs

F32 = np.float32


@rs.kernel
def dispatch(z, fixed):
    z_gm = rs.GlobalTensor(z.dtype)
    z_gm.SetGlobalBuffer(z)
    pipe, batch = rs.TPipe(), 512 if fixed else 1024
    for bytes_per_token in (32, 96, 32, 48):
        buffer = rs.TBuf(rs.TPosition.VECCALC)
        pipe.InitBuffer(buffer, batch * bytes_per_token)
    rs.Duplicate(buffer.Get(F32), 1.0, 8)
    rs.SetFlag(rs.HardEvent.V_MTE3, 0)
    rs.WaitFlag(rs.HardEvent.V_MTE3, 0)
    rs.DataCopy(z_gm, buffer.Get(F32), 8)


z = np.zeros(8, F32)
with rs.config(arch=2201):
    try:
        dispatch[1](z, fixed=False)
    except rs.KernelError as error:
        print(error)
        assert error.code == "capacity"
    else:
        raise AssertionError("the bug was not reported")

    dispatch[1](z, fixed=True)
assert (z == 1).all()
