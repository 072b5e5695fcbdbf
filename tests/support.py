"""Small pieces that many tests share."""

import linecache
from contextlib import contextmanager, nullcontext

import numpy as np
import pytest

import regsim as rs

F32 = np.float32
twins = pytest.mark.parametrize("fixed", [False, True], ids=["faulty", "clean"])


@contextmanager
def fault(code, at=None, says=None):
    """Expects a KernelError with this code, on a line that contains `at`, whose text contains `says`."""
    with pytest.raises(rs.KernelError) as caught:
        yield caught
    error = caught.value
    assert error.code == code, str(error)
    assert at is None or at in linecache.getline(error.filename, error.lineno), str(error)
    assert says is None or says in str(error), str(error)


def fault_unless(fixed, code, at=None, says=None):
    return nullcontext() if fixed else fault(code, at, says)


def ub(dtype, count, address=0):
    return rs.LocalTensor(dtype, rs.TPosition.VECCALC, address, count)


def gm(pointer):
    tensor = rs.GlobalTensor(pointer.dtype)
    tensor.SetGlobalBuffer(pointer)
    return tensor


def flag(event, event_id=0):
    rs.SetFlag(event, event_id)
    rs.WaitFlag(event, event_id)


def launch(body, *arguments, blocks=1, **options):
    rs.kernel(body, **options)[blocks](*arguments)
