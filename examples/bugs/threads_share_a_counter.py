"""Threads add to one element with a plain read and write."""

import numpy as np

import regsim as rs
from regsim import simt


@rs.simt_vf
def count(total, fixed):
    if fixed:
        simt.asc_atomic_add(total, 1)
    else:
        total[0] += 1


total = np.zeros(1, np.int32)
try:
    count[1, 32](total, fixed=False)
except rs.KernelError as error:
    print(error)
    assert error.code == "thread-race"
else:
    raise AssertionError("the bug was not reported")

total[0] = 0
count[1, 32](total, fixed=True)
assert total[0] == 32
