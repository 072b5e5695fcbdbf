"""Copies between the cube core of a block and its vector cores."""

import numpy as np
import pytest

import regsim as rs
from regsim import reg
from tests.isa.judging import oracle_for
from tests.support import fault, fault_unless, flag, gm, launch, twins, ub

E, N = rs.HardEvent, 64
FILLED, DELIVERED, TAKEN = 0, 1, 2


def l1(count=2 * N):
    return rs.LocalTensor(np.float32, rs.TPosition.A1, 0, count)


@rs.simd_vf
def double(p):
    value = reg.RegTensor(np.float32)
    reg.LoadAlign(value, p)
    reg.Add(value, value, value, reg.CreateMask(np.float32))
    reg.StoreAlign(p, value, reg.CreateMask(np.float32))


def swap(x, z, broken="", rounds=3):
    """Each vector core sends a row to L1, and doubles the one that comes back from its twin."""
    shared, sent, received, sub = l1(), ub(np.float32, N), ub(np.float32, N, 1024), rs.GetSubBlockIdx()
    for turn in range(rounds):
        if rs.ASCEND_IS_AIC():
            rs.CrossCoreWaitFlag(FILLED)
            rs.DataCopyL1ToUB(received, shared[N], N)
            rs.DataCopyL1ToUB(received, shared, rs.DataCopyParams(1, N // 8), sub_block_id=1)
            rs.CrossCoreSetFlag(2, rs.PIPE_M if broken == "delivery" else rs.PIPE_MTE1, DELIVERED)
            rs.CrossCoreWaitFlag(TAKEN)
            continue
        row = (turn * 2 * rs.GetBlockNum() + rs.GetBlockIdx()) * N
        rs.DataCopy(sent, gm(x)[row], N)
        flag(E.MTE2_MTE3)
        rs.DataCopy(shared[sub * N], sent, N)
        rs.CrossCoreSetFlag(2, rs.PIPE_MTE2 if broken == "filling" else rs.PIPE_MTE3, FILLED)
        rs.CrossCoreWaitFlag(DELIVERED)
        double(received.GetPhyAddr())
        flag(E.V_MTE3)
        rs.DataCopy(gm(z)[row], received, N)
        rs.CrossCoreSetFlag(2, rs.PIPE_MTE3, TAKEN)


@oracle_for(rs.DataCopyL1ToUB)
@pytest.mark.parametrize("checks", [True, False])
def test_rows_travel_through_the_cube_cores_l1(engine, checks):
    x = np.arange(3 * 4 * N, dtype=np.float32).reshape(3, 2, 2, N)
    z = np.zeros_like(x)
    with rs.config(checks=checks):
        launch(swap, x, z, blocks=2, core="mix")
    np.testing.assert_array_equal(z, 2 * x[:, :, ::-1])


@pytest.mark.parametrize(("broken", "at"), [("filling", "DataCopyL1ToUB"), ("delivery", "LoadAlign")])
def test_a_flag_on_the_wrong_pipe_is_a_race(engine, broken, at):
    x = np.ones(2 * N, np.float32)
    with fault("core-race", at=at, says="CrossCoreSetFlag on PIPE_MTE"):
        launch(swap, x, x.copy(), broken, 1, core="mix")


def filling(x, offset=0):
    source = ub(np.float32, N)
    rs.DataCopy(source, gm(x)[offset], N)
    flag(E.MTE2_MTE3)
    rs.DataCopy(l1(), source, N)


@twins
def test_l1_is_refilled_only_after_the_cube_core_has_read_it(fixed):
    def body(x):
        if rs.ASCEND_IS_AIC():
            rs.DataCopy(l1(), gm(x), N)
            flag(E.MTE2_MTE1)
            rs.DataCopy(rs.LocalTensor(np.float32, rs.TPosition.C2, 0, N), l1(), N)
            rs.CrossCoreSetFlag(2, rs.PIPE_MTE1 if fixed else rs.PIPE_MTE2, TAKEN)
            rs.CrossCoreWaitFlag(FILLED)
        else:
            rs.CrossCoreWaitFlag(TAKEN)
            filling(x)
            rs.CrossCoreSetFlag(2, rs.PIPE_MTE3, FILLED)

    with fault_unless(fixed, "core-race", at="DataCopy(l1(), source", says="after MTE1 of cube core 0"):
        launch(body, np.ones(N, np.float32), core="mix")


@twins
def test_both_vector_cores_may_write_the_same_bytes_if_they_agree(fixed):
    def body(x):
        if rs.ASCEND_IS_AIC():
            rs.CrossCoreWaitFlag(FILLED)
        else:
            filling(x, 0 if fixed else N * rs.GetSubBlockIdx())
            rs.CrossCoreSetFlag(2, rs.PIPE_MTE3, FILLED)

    with fault_unless(fixed, "core-race", says="of vector core 0"):
        launch(body, np.arange(2 * N, dtype=np.float32), core="mix")


def test_a_cube_core_can_deliver_before_its_vector_cores_have_started():
    def body(x, z):
        target = ub(np.float32, N)
        if rs.ASCEND_IS_AIC():
            rs.DataCopy(l1(), gm(x), N)
            flag(E.MTE2_MTE1)
            rs.DataCopyL1ToUB(target, l1(), N, sub_block_id=1)
            rs.DataCopyL1ToUB(target, l1(), N, sub_block_id=0)
            rs.CrossCoreSetFlag(2, rs.PIPE_MTE1, DELIVERED)
        elif rs.GetSubBlockIdx() == 1:
            rs.CrossCoreWaitFlag(DELIVERED)
            z[0] = target.GetValue(5)

    z = np.zeros(1, np.float32)
    launch(body, np.arange(N, dtype=np.float32), z, core="mix")
    assert z[0] == 5


def test_matrices_reach_the_cube_core_as_nz():
    def body(x, z):
        local = ub(np.float32, 2 * N)
        if rs.ASCEND_IS_AIC():
            rs.CrossCoreWaitFlag(FILLED)
            z.append(l1().numpy())
            return
        rs.DataCopy(local, gm(x), 2 * N)
        flag(E.MTE2_MTE3)
        rs.DataCopy(l1(), local, rs.Nd2NzParams(1, 8, 16, 0, 16, 8, 1, 0))
        rs.CrossCoreSetFlag(2, rs.PIPE_MTE3, FILLED)

    x, seen = np.arange(2 * N, dtype=np.float32), []
    launch(lambda x: body(x, seen), x, core="mix")
    np.testing.assert_array_equal(seen[0], x.reshape(8, 2, 8).swapaxes(0, 1).ravel())


@pytest.mark.parametrize(
    ("arch", "core", "call", "says"),
    [
        (3510, "cube", lambda: rs.DataCopyL1ToUB(ub(np.float32, N), l1(), N), 'core="mix"'),
        (2201, "mix", lambda: rs.DataCopyL1ToUB(ub(np.float32, N), l1(), N), "arch 3510 has it"),
        (3510, "mix", lambda: rs.DataCopyL1ToUB(ub(np.float32, N), l1(), N, sub_block_id=2), "sub_block_id is 2"),
        (3510, "mix", lambda: rs.DataCopyL1ToUB(ub(np.float32, N), l1()), "count or repeat_params"),
        (3510, "mix", lambda: rs.DataCopy(ub(np.float32, N), l1(), N), "use DataCopyL1ToUB"),
        (2201, "mix", lambda: rs.DataCopy(l1(), ub(np.float32, N), N), "TSCM queue"),
    ],
)
def test_paths_that_do_not_exist(arch, core, call, says):
    with rs.config(arch=arch), fault("bad-operand", says=says):
        launch(call, core=core)
