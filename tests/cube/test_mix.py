"""The Matmul object called from vector cores, and cube cores that work beside them."""

import numpy as np
import pytest

import regsim as rs
from tests.cube.rigs import P, both_chips, product, whole_numbers
from tests.isa.judging import effect_of
from tests.support import fault, fault_unless, flag, gm, launch, twins, ub

F16, F32, ND, E = np.float16, np.float32, rs.CubeFormat.ND, rs.HardEvent
A, B = whole_numbers(F16, 32, 48), whole_numbers(F16, 48, 32, seed=1)
AB, TILING = product(A, B), rs.TCubeTiling(1, 32, 32, 48, 48, 32, 32, 48, 16, 32, 16)


def from_vector_core(steps, a_pos=P.GM, c_pos=P.GM, scratch=4096):
    """Runs `steps(mm, a, c, workspace)` on the first vector core, with B set, and returns c."""

    def body(a, b, c, workspace):
        mm = rs.Matmul(rs.MatmulType(a_pos, ND, F16), rs.MatmulType(P.GM, ND, F16), rs.MatmulType(c_pos, ND, F32))
        rs.REGIST_MATMUL_OBJ(rs.TPipe(), workspace, mm, TILING)
        assert rs.ASCEND_IS_AIV()
        if rs.GetSubBlockIdx() == 0:
            mm.SetTensorB(gm(b))
            steps(mm, gm(a), gm(c), gm(workspace))

    launch(body, A, B, c := np.zeros((32, 32), F32), rs.workspace(scratch), core="mix")
    return c


@both_chips
@twins
def test_tiles_in_ub_and_the_reuse_of_their_buffer(arch, fixed):
    def steps(mm, a, c, _):
        tile, doubled, done = ub(F32, 512), ub(F32, 1024, 4096), 0
        mm.SetTensorA(a)
        while mm.Iterate():
            mm.GetTensorC(tile, 0, True)
            rs.Muls(doubled[done], tile, 2.0, 512)
            done += 512
            if fixed:
                flag(E.V_MTE2)
        flag(E.V_MTE3)
        rs.DataCopy(c, doubled, 1024)

    # Only arch 3510's library waits for the vector pipe before it writes to UB.
    with fault_unless(fixed or arch == 3510, "pipe-hazard", at="GetTensorC"):
        np.testing.assert_array_equal(from_vector_core(steps, c_pos=P.VECIN), 2 * AB)


@both_chips
@pytest.mark.parametrize("event", [None, E.V_MTE3])
def test_an_operand_computed_in_ub(arch, event):
    def steps(mm, a, c, _):
        local = ub(F16, A.size)
        rs.DataCopy(local, a, A.size)
        flag(E.MTE2_V)
        rs.Muls(local, local, 2.0, A.size)
        if event:
            flag(event)
        mm.SetTensorA(local)
        mm.IterateAll(c)
        rs.Duplicate(local, 0.0, A.size)

    with fault_unless(event or arch == 2201, "pipe-hazard", at="IterateAll", says="V_MTE3"):
        np.testing.assert_array_equal(from_vector_core(steps, a_pos=P.VECOUT), 2 * AB)


@both_chips
def test_an_operand_in_ub_must_have_arrived_and_be_whole(arch):
    def steps(mm, a, c, count, event):
        local = ub(F16, A.size)
        rs.DataCopy(local, a, count)
        flag(event)
        mm.SetTensorA(local)
        mm.IterateAll(c)

    with fault("pipe-hazard", says="MTE2_MTE3"):
        from_vector_core(lambda mm, a, c, _: steps(mm, a, c, A.size, E.S_V), a_pos=P.VECOUT)
    with fault("uninitialized", at="IterateAll", says="32 undefined elements"):
        from_vector_core(lambda mm, a, c, _: steps(mm, a, c, A.size - 16, E.MTE2_MTE3), a_pos=P.VECOUT)


@both_chips
@twins
def test_an_operand_that_the_core_has_just_stored(arch, fixed):
    def steps(mm, a, c, workspace):
        local, staged = ub(F16, A.size), workspace.ReinterpretCast(F16)
        rs.DataCopy(local, a, A.size)
        flag(E.MTE2_MTE3)
        rs.DataCopy(staged, local, A.size)
        if fixed:
            flag(E.MTE3_MTE2)
        mm.SetTensorA(staged)
        mm.IterateAll(c)

    with fault_unless(fixed or arch == 2201, "pipe-hazard", at="IterateAll"):
        np.testing.assert_array_equal(from_vector_core(steps), AB)


@effect_of(rs.Matmul.WaitIterateAll)
@twins
def test_an_asynchronous_product_must_be_waited_for(fixed):
    def steps(mm, a, c, _):
        mm.SetTensorA(a)
        mm.IterateAll(c, wait_iterate_all=True, sync=False)
        if fixed:
            mm.WaitIterateAll()
        rs.DataCopy(ub(F32, 1024), c, 1024)

    with fault_unless(fixed, "pipe-hazard", at="DataCopy"):
        from_vector_core(steps)


@effect_of(rs.Matmul.SetWorkspace)
@both_chips
def test_one_asynchronous_iterate_serves_every_get_tensor_c(arch):
    def steps(mm, a, c, workspace, tiles=2):
        mm.SetWorkspace(workspace)
        mm.SetTensorA(a)
        mm.Iterate(sync=False)
        for number in range(tiles):
            mm.GetTensorC(tile := ub(F32, 512, 2048 * number), 0, True, sync=False)
            rs.DataCopy(c[512 * number], tile, 512)

    np.testing.assert_array_equal(from_vector_core(steps, c_pos=P.VECIN), AB)
    with fault("out-of-bounds", at="Iterate"):
        from_vector_core(steps, c_pos=P.VECIN, scratch=2048)
    with fault("deadlock", at="GetTensorC"):
        from_vector_core(lambda *given: steps(*given, tiles=3), c_pos=P.VECIN)


@twins
def test_vector_cores_wait_for_their_cube_through_a_flag(fixed):
    def body(a, b, between, c):
        if rs.ASCEND_IS_AIC():
            mm = rs.Matmul(*(rs.MatmulType(P.GM, ND, each.dtype) for each in (a, b, c)))
            rs.REGIST_MATMUL_OBJ(rs.TPipe(), None, mm, TILING, cube_only=True)
            mm.SetTensorA(gm(a))
            mm.SetTensorB(gm(b))
            mm.IterateAll(gm(between))
            rs.CrossCoreSetFlag(2, rs.PIPE_FIX if fixed else rs.PIPE_M, 8)
            return
        half, local = 512 * rs.GetSubBlockIdx(), ub(F32, 512)
        rs.CrossCoreWaitFlag(8)
        rs.DataCopy(local, gm(between + half), 512)
        flag(E.MTE2_MTE3)
        rs.DataCopy(gm(c + half), local, 512)

    between, c = np.zeros((2, 32, 32), F32)
    with fault_unless(fixed, "core-race", at="DataCopy"):
        launch(body, A, B, between, c, core="mix")
        np.testing.assert_array_equal(c, AB)


def test_a_vector_launch_has_no_cube():
    with fault("bad-operand", says='core="mix"'):
        launch(lambda: rs.Matmul(*[rs.MatmulType(P.GM, ND, F32)] * 3).Init(TILING))
