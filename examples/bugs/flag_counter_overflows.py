"""Nothing holds a producer back, and the counter of a cross-core flag holds only 15 sets."""

import numpy as np

import regsim as rs

F32 = np.float32


@rs.kernel(core="mix")
def announce_experts(z, fixed):
    for expert in range(32):
        flag = expert // 15 if fixed else 0
        if rs.ASCEND_IS_AIC:
            rs.CrossCoreSetFlag(2, rs.PIPE_FIX, flag)
        else:
            rs.CrossCoreWaitFlag(flag, mode_id=2)
            z[16 * rs.GetBlockIdx()] = expert + 1


z = np.zeros((2, 16), F32)
try:
    announce_experts[1](z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "sync-misuse"
else:
    raise AssertionError("the bug was not reported")

announce_experts[1](z, fixed=True)
assert (z[:, 0] == 32).all()
