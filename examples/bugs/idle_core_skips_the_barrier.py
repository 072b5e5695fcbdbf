"""A core with no work returns early, and the others wait for it for ever."""

import numpy as np

import regsim as rs

F32 = np.float32


@rs.kernel
def two_rows(z, fixed):
    core = rs.GetBlockIdx()
    if core < 2:
        z[16 * core] = 1.0
    elif not fixed:
        return
    rs.SyncAll()


z = np.zeros((2, 16), F32)
try:
    two_rows[3](z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "deadlock"
else:
    raise AssertionError("the bug was not reported")

two_rows[3](z, fixed=True)
assert (z[:, 0] == 1).all()
