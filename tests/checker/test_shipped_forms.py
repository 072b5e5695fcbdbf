"""Forms that the manual does not describe, but the vendor's headers allow and its production kernels use."""

import numpy as np
import pytest

import regsim as rs
from regsim import reg
from tests.support import F32, fault, fault_unless, flag, gm, launch, twins, ub

S32 = np.int32


@rs.simd_vf
def fill(p, value):
    a = reg.RegTensor(S32)
    reg.Duplicate(a, value)
    reg.StoreAlign(p, a, reg.CreateMask(S32))


def test_either_unaligned_register_serves_a_store(engine):
    @rs.simd_vf
    def first_five(x, z):
        a, tail = reg.RegTensor(F32), reg.UnalignRegForLoad()
        reg.LoadAlign(a, x)
        reg.StoreUnAlignPost(reg.StoreUnAlign(z, a, tail, 5), tail, 0)

    z = np.zeros(5, F32)
    first_five(np.arange(64, dtype=F32), z)
    assert z.tolist() == [0, 1, 2, 3, 4]


def test_a_scatter_starts_at_any_element(engine):
    @rs.simd_vf
    def count(z):
        index = reg.RegTensor(S32)
        reg.Arange(index, 0)
        reg.Scatter(z + 3, index, index.view(np.uint32), reg.UpdateMask(S32, 3)[0])

    z = np.full(7, 9, S32)
    count(z)
    assert z.tolist() == [9, 9, 9, 0, 1, 2, 9]


@twins
def test_the_float16_scale_starts_at_one_on_3510(fixed):
    def body():
        x, y = ub(S32, 16), ub(np.float16, 16, 64)
        if fixed:
            rs.SetDeqScale(np.float16(4))
        rs.TPipe()
        rs.Duplicate(x, 3, 16)
        rs.Cast(y, x, rs.RoundMode.CAST_NONE, 16)
        assert y.GetValue(0) == 3

    with rs.config(arch=3510 if fixed else 2201), fault_unless(fixed, "uninitialized", says="scale"):
        launch(body)


@twins
def test_a_scalar_read_is_over_once_its_value_is_used(fixed, engine):
    def body():
        tile = ub(S32, 64)
        fill(tile.GetPhyAddr(), 1)
        flag(rs.HardEvent.V_S)
        fill(tile.GetPhyAddr(), tile.GetValue(0) + 1)

    with fault_unless(fixed, "pipe-hazard"):
        launch(body, auto_sync=fixed)


def test_the_same_in_gm():
    def body(z):
        tile = ub(S32, 8)
        rs.Duplicate(tile, z[0] + 1, 8)
        flag(rs.HardEvent.V_MTE3)
        rs.DataCopy(gm(z), tile, 8)

    z = np.zeros(8, S32)
    launch(body, z)
    assert (z == 1).all()


def test_an_unset_mask_is_named_when_the_data_is_updated_in_place(engine):
    @rs.simd_vf
    def choose(x):
        a, b, unset = reg.RegTensor(F32), reg.RegTensor(F32), reg.MaskReg()
        reg.LoadAlign(a, x)
        reg.Duplicate(b, 0)
        reg.Select(a, a, b, unset)
        reg.StoreAlign(x, a, reg.CreateMask(F32))

    with fault("uninitialized", says="Select reads a register that nothing has written"):
        choose(np.ones(64, F32))


@twins
@pytest.mark.parametrize(
    ("code", "leave_undone"),
    [("unflushed-store", lambda z: gm(z).SetValue(0, 1)), ("sync-misuse", lambda z: rs.SetFlag(rs.HardEvent.V_S, 0))],
)
def test_ignore_covers_what_its_lines_leave_undone(code, leave_undone, fixed):
    def body(z):
        with rs.config(ignore={code} if fixed else ()):
            leave_undone(z)

    with fault_unless(fixed, code):
        launch(body, np.zeros(8, S32), auto_dcci=False)
