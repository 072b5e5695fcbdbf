"""Each core writes back a whole 64-byte cache line, so stores to different addresses are lost."""

import numpy as np

import regsim as rs


@rs.kernel
def report_in(z, fixed):
    core = rs.GetBlockIdx()
    z[16 * core if fixed else core] = core + 1


z = np.zeros((16, 16), np.int32)
try:
    report_in[16](z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "core-race"
else:
    raise AssertionError("the bug was not reported")

report_in[16](z, fixed=True)
assert z[:, 0].tolist() == list(range(1, 17))
