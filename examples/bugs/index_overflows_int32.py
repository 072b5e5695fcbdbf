"""With 40 million elements a core, the start of core 54 does not fit an int32."""

import numpy as np

import regsim as rs


@rs.simd_vf
def note_start(index, start: rs.int32_t):
    index[0] = start


@rs.simd_vf
def note_wide_start(index, start: rs.int64_t):
    index[0] = start


@rs.kernel
def starts(z, fixed):
    z_gm = rs.GlobalTensor(z.dtype)
    z_gm.SetGlobalBuffer(z)
    core = rs.GetBlockIdx()
    index = rs.LocalTensor(np.int64, rs.TPosition.VECCALC, 0, 4)
    (note_wide_start if fixed else note_start)(index.GetPhyAddr(), core * 40_000_000)
    rs.SetFlag(rs.HardEvent.V_MTE3, 0)
    rs.WaitFlag(rs.HardEvent.V_MTE3, 0)
    rs.DataCopyPad(z_gm[core], index, rs.DataCopyExtParams(1, 8, 0, 0, 0))


z = np.zeros(56, np.int64)
try:
    starts[56](z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "bad-operand"
else:
    raise AssertionError("the bug was not reported")

starts[56](z, fixed=True)
assert (z == np.arange(56) * 40_000_000).all()
