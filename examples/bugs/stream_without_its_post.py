"""An unaligned stream keeps its last bytes in a register until StoreUnAlignPost."""

import numpy as np

import regsim as rs
from regsim import reg

F32 = np.float32


@rs.simd_vf
def fill(z, fixed):
    ones, tail = reg.RegTensor(F32), reg.UnalignRegForStore()
    reg.Duplicate(ones, 1.0)
    z = reg.StoreUnAlign(z, ones, tail, 11)
    if fixed:
        reg.StoreUnAlignPost(z, tail, 0)


z = np.zeros(11, F32)
try:
    fill(z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "unflushed-store"
else:
    raise AssertionError("the bug was not reported")

fill(z, fixed=True)
assert (z == 1).all()
