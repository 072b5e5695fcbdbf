"""The scalar unit reads a vector result. A barrier on the vector pipe does not make it wait."""

import numpy as np

import regsim as rs

F32 = np.float32


@rs.kernel(auto_sync=False)
def largest(x, z, fixed):
    x_gm = rs.GlobalTensor(x.dtype)
    x_gm.SetGlobalBuffer(x)
    row = rs.LocalTensor(F32, rs.TPosition.VECCALC, 0, 64)
    top = rs.LocalTensor(F32, rs.TPosition.VECCALC, 256, 8)
    work = rs.LocalTensor(F32, rs.TPosition.VECCALC, 288, 64)
    rs.DataCopy(row, x_gm, 64)
    rs.SetFlag(rs.HardEvent.MTE2_V, 0)
    rs.WaitFlag(rs.HardEvent.MTE2_V, 0)
    rs.ReduceMax(top, row, work, 64)
    if fixed:
        rs.SetFlag(rs.HardEvent.V_S, 0)
        rs.WaitFlag(rs.HardEvent.V_S, 0)
    else:
        rs.PipeBarrier(rs.PIPE_V)
    z[0] = top.GetValue(0)


x, z = np.arange(64, dtype=F32), np.zeros(1, F32)
try:
    largest[1](x, z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "pipe-hazard"
else:
    raise AssertionError("the bug was not reported")

largest[1](x, z, fixed=True)
assert z[0] == 63
