"""A report of a fault in a helper shows the calls that led there, also when it is found later."""

import numpy as np
import pytest

import regsim as rs
from regsim import reg, simt
from tests.support import F32, launch, ub

pytestmark = pytest.mark.usefixtures("engine")


def load(register, pointer):
    reg.LoadAlign(register, pointer)


def store(pointer, register):
    reg.StoreAlign(pointer, register, reg.CreateMask(F32))


def load_rows(register, pointer):
    [load(register, pointer + 64 * k) for k in range(1)]  # middle


def put(pointer, index, value):
    pointer[index] = 12 // value


def marks(call, code):
    """The comments on the calls that the report shows."""
    with pytest.raises(rs.KernelError, match=code) as caught:
        call()
    rows = str(caught.value).splitlines()
    return [text.rpartition("# ")[2] for row, text in zip(rows, rows[1:], strict=False) if "called from" in row]


def test_a_fault_at_once():
    @rs.simd_vf
    def function(x):
        a = reg.RegTensor(F32)
        load_rows(a, x)
        load_rows(a, x + 1)  # outer

    assert marks(lambda: function(np.zeros(128, F32)), "misaligned") == ["middle", "outer"]


def test_both_accesses_of_a_hazard():
    @rs.simd_vf
    def function(x):
        a, b = reg.RegTensor(F32), reg.RegTensor(F32)
        reg.Duplicate(a, 1)
        store(x + 64, a)
        store(x, a)  # first
        load(b, x)  # second
        store(x + 128, b)

    assert marks(lambda: function(np.zeros(192, F32)), "missing-membar") == ["second", "first"]


def test_undefined_lanes_found_after_the_function():
    @rs.simd_vf
    def function(x):
        a = reg.RegTensor(F32)
        reg.Duplicate(a, 1)
        store(x, a)
        store(x + 64, reg.RegTensor(F32))  # blank

    assert set(marks(lambda: function(np.zeros(128, F32)), "uninitialized")) == {"blank"}


@pytest.mark.parametrize(
    ("index", "value", "code", "expected"),
    [(9, 1, "out-of-bounds", ["two"]), (2, 0, "bad-operand", ["two"]), (0, 2, "thread-race", ["two", "one"])],
)
def test_threads(index, value, code, expected):
    @rs.simt_vf
    def function(x, index, value):
        if simt.threadIdx.x == 0:
            put(x, 0, 1)  # one
        else:
            put(x, index, value)  # two

    assert marks(lambda: function[1, 2](np.zeros(8, np.int32), index, value), code) == expected


def test_a_kernel_body():
    def fill(tensor):
        rs.Duplicate(tensor, 1.0, 128)

    def body():
        fill(ub(F32, 64))  # short

    assert marks(lambda: launch(body), "out-of-bounds")[0] == "short"


def test_a_comment_on_the_call_ignores_the_fault():
    @rs.simd_vf
    def function(x):
        store(x, reg.RegTensor(F32))  # regsim: ignore[uninitialized]

    function(x := np.zeros(64, F32))
    assert np.isnan(x).all()
