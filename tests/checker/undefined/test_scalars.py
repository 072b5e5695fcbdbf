"""The scalar unit may read an undefined element. Only a use of the value is reported, at the line of the read."""

import math

import numpy as np
import pytest

import regsim as rs
from regsim import simt
from tests.support import F32, fault, fault_unless, gm, launch, twins, ub

I32 = np.int32


@rs.simd_vf
def store_in_a_function(p, value):
    p[0] = value


@rs.simt_vf
def store_by_a_thread(p, value):
    p[simt.threadIdx.x] = value


def captured(value):
    @rs.simd_vf
    def store(p):
        p[0] = value

    store(ub(I32, 8, 64).GetPhyAddr())


USES = {
    "store": lambda value, z: z.__setitem__(0, value),
    "branch": lambda value, z: 1 if value > 0 else 2,
    "maximum": lambda value, z: max(1, value),
    "index": lambda value, z: z[value],
    "offset": lambda value, z: gm(z)[value],
    "bound": lambda value, z: range(value),
    "key": lambda value, z: {}.get(value),
    "list": lambda value, z: [0] * value,
    "shift": lambda value, z: 1 << value,
    "math": lambda value, z: math.sqrt(value),
    "numpy": lambda value, z: np.zeros(1).__setitem__(0, value),
    "operand": lambda value, z: rs.Duplicate(ub(I32, 8, 64), value, 8),
    "count": lambda value, z: rs.DataCopy(ub(I32, 8, 64), gm(z), value),
    "field": lambda value, z: rs.DataCopy(ub(I32, 8, 64), gm(z), rs.DataCopyParams(1, value, 0, 0)),
    "atomic": lambda value, z: rs.AtomicAdd(z, value),
    "printf": lambda value, z: rs.printf("%d", value),
    "argument": lambda value, z: store_in_a_function(ub(I32, 8, 64).GetPhyAddr(), value),
    "threads": lambda value, z: rs.asc_vf_call(store_by_a_thread, simt.dim3(1), z, value),
    "capture": lambda value, z: captured(value),
    "host": lambda value, z: KEPT.append(value),
}
KEPT = []


@pytest.mark.parametrize("use", USES)
def test_each_use_is_reported_at_the_read(use, engine):
    def body(z):
        value = ub(I32, 8).GetValue(3)
        USES[use](rs.static_cast(I32, -value * 2 + 1), z)

    with fault("uninitialized", at="GetValue(3)"):
        launch(body, np.zeros(8, I32))


@pytest.mark.parametrize("read", [lambda p: p[0], rs.ReadGmByPassDCache])
@twins
def test_a_value_from_a_workspace_may_be_dropped(fixed, read):
    def body(workspace, z):
        ahead = read(workspace) + 1
        z[0] = 1 if fixed else ahead

    with fault_unless(fixed, "uninitialized"):
        launch(body, rs.workspace(64), np.zeros(1, I32))


@twins
def test_the_mark_follows_a_scalar_through_ub(fixed):
    class Operator:
        def scale(self, tile, out):
            self.myself = self
            for i in range(8):
                self.last = F32(2) * np.abs(tile.GetValue(i))
                out.SetValue(i, self.last)

    def body(x, z):
        tile, out = ub(F32, 8), ub(F32, 8, 32)
        for i in range(5):
            tile.SetValue(i, x[i])
        Operator().scale(tile, out)
        rs.DataCopyPad(gm(z), out, rs.DataCopyExtParams(1, 20 if fixed else 24))

    z = np.zeros(8, F32)
    with fault_unless(fixed, "uninitialized", at="DataCopyPad"):
        launch(body, -np.ones(5, F32), z)
        assert z.tolist() == [2] * 5 + [0] * 3


def test_a_comment_on_the_read_gives_a_plain_number():
    def body(z):
        z[0] = ub(I32, 8).GetValue(0)  # regsim: ignore[uninitialized]

    checked, unchecked = np.zeros((2, 1), I32)
    launch(body, checked)
    with rs.config(checks=False):
        launch(body, unchecked)
    assert checked == unchecked != 0
