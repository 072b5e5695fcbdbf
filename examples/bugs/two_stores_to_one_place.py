"""A vector function stores defaults and then overwrites some. The two stores have no fixed order."""

import numpy as np

import regsim as rs
from regsim import reg


@rs.simd_vf
def make_indices(z, fixed):
    defaults, special = reg.RegTensor(np.int16), reg.RegTensor(np.int16)
    reg.Duplicate(defaults, -1)
    reg.Arange(special, 0)
    reg.StoreAlign(z, defaults, reg.CreateMask(np.int16))
    if fixed:
        reg.LocalMemBar(reg.MemType.VEC_STORE, reg.MemType.VEC_STORE)
    first_ten, _ = reg.UpdateMask(np.int16, 10)
    reg.StoreAlign(z, special, first_ten)


z = np.zeros(128, np.int16)
try:
    make_indices(z, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "missing-membar"
else:
    raise AssertionError("the bug was not reported")

make_indices(z, fixed=True)
assert z.tolist() == [*range(10), *[-1] * 118]
