"""Batches, templates and constant tilings of the Matmul object, and the host's setters for them."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import regsim as rs
from tests.cube.rigs import P, both_chips, product, whole_numbers
from tests.isa.judging import effect_of, having, oracle_for
from tests.support import fault, gm, launch, ub

F16, F32, ND, Mode = np.float16, np.float32, rs.CubeFormat.ND, rs.LayoutMode
Matmul, Tiler, Shares = rs.Matmul, rs.MatmulApiTiling, rs.MultiCoreMatmulTiling
M, N, K = 16, 32, 24
A, B = whole_numbers(F16, 6, M, K), whole_numbers(F16, 6, K, N, seed=1)


def kinds(layout=Mode.NONE, c_in=P.GM):
    return [rs.MatmulType(pos, ND, T, False, layout) for pos, T in ((P.GM, F16), (P.GM, F16), (c_in, F32), (P.GM, F32))]


def batch_tiling(left, right):
    tiler = rs.BatchMatmulTiling()
    tiler.SetShape(M, N, K)
    tiler.SetBatchInfoForNormal(left, right, M, N, K)
    tiling = tiler.GetTiling()
    assert tiler.GetCoreNum() == (1,) * 5
    return tiling


def run(steps, tiling, template, a=A, b=B, core="cube", results=6):
    """Runs `steps(mm, c)` on the cube, or on the first vector core."""

    def body(a, b, c):
        rs.REGIST_MATMUL_OBJ(rs.TPipe(), None, mm := rs.Matmul(*template()), tiling)
        if not rs.GetBlockIdx():
            mm.SetTensorA(gm(a))
            mm.SetTensorB(gm(b))
            steps(mm, gm(c))

    launch(body, *map(np.ascontiguousarray, (a, b)), c := np.zeros((results, M, N), F32), core=core)
    return c


@oracle_for(having(Matmul.IterateBatch, without="batch_a"))
@effect_of(Matmul.SetBatchNum, Tiler.SetBatchInfoForNormal, rs.BatchMatmulTiling.GetCoreNum)
@both_chips
@pytest.mark.parametrize("left, right", [(6, 6), (2, 6), (6, 1)])
def test_the_smaller_batch_is_broadcast(arch, left, right):
    def steps(mm, c):
        mm.SetBatchNum(left, right)
        mm.IterateBatch(c, False, 0, False)

    c = run(steps, batch_tiling(left, right), lambda: kinds(Mode.NORMAL))
    assert_array_equal(c, product(A[:left].repeat(6 // left, 0), B[:right].repeat(6 // right, 0)))


@oracle_for(having(Matmul.IterateBatch, "batch_a"))
@effect_of(Matmul.WaitIterateBatch, Tiler.SetALayout, Tiler.SetBLayout, Tiler.SetCLayout, Tiler.SetBatchNum)
@both_chips
def test_heads_that_lie_side_by_side_in_each_row(arch):
    def steps(mm, c):
        mm.IterateBatch(c, 6, 6, False, sync=False, wait_iterate_batch=True)
        mm.WaitIterateBatch()

    tiler = Tiler()
    tiler.SetShape(M, N, K)
    tiler.SetALayout(1, M, 1, 6, K)
    tiler.SetBLayout(1, K, 1, 6, N)
    tiler.SetCLayout(1, M, 1, 6, N)
    tiler.SetBatchNum(6)
    c = run(steps, tiler.GetTiling(), lambda: kinds(Mode.BSNGD), A.swapaxes(0, 1), B.swapaxes(0, 1), "mix")
    assert_array_equal(c.reshape(M, 6, N).swapaxes(0, 1), product(A, B))


@oracle_for(Matmul.GetBatchTensorC, rs.GetMMConfig)
@effect_of(Matmul.IterateNBatch)
def test_batches_in_a_row_are_taken_one_by_one():
    def steps(mm, c):
        mm.SetWorkspace(c)
        mm.IterateNBatch(2, 3, 3, False, sync=False)
        assert mm.GetBatchTensorC(3, 3).GetValue(5) == product(A, B)[0, 0, 5]
        mm.GetBatchTensorC(local := ub(F32, 3 * M * N), 3, 3)
        assert_array_equal(local.numpy(), product(A, B)[3:].ravel())
        mm.GetBatchTensorC(3, 3)

    config = rs.GetMMConfig(
        rs.MatmulConfigMode.CONFIG_NORM, rs.MatmulBatchParams(True, rs.BatchMode.BATCH_LESS_THAN_L1)
    )
    with fault("deadlock", "mm.GetBatchTensorC(3, 3)\n"):
        run(steps, batch_tiling(3, 3), lambda: (*kinds(Mode.NORMAL), config), core="mix")


@oracle_for(Matmul.AsyncGetTensorC)
@effect_of(Matmul.WaitGetTensorC, Matmul.SetSubBlockIdx)
@oracle_for(Matmul.GetSubBlockIdx)
def test_the_older_way_to_take_a_tile():
    def steps(mm, c):
        mm.SetSubBlockIdx(1)
        assert mm.GetSubBlockIdx() == 1
        mm.SetWorkspace(c)
        mm.Iterate(sync=False)
        mm.AsyncGetTensorC(local := ub(F32, M * N))
        mm.WaitGetTensorC()
        tiles.append(local.numpy())

    tiles = []
    run(steps, rs.make_matmul_tiling(M, N, K), lambda: kinds(c_in=P.VECIN), core="mix")
    assert_array_equal(tiles, [product(A[0], B[0]).ravel()])


def all_at_once(mm, c):
    mm.IterateAll(c)


@oracle_for(rs.GetMatmulApiTiling)
def test_a_constant_tiling_needs_none_from_the_host():
    def template(*shape):
        config = rs.GetMMConfig(rs.MatmulConfigMode.CONFIG_NORM, rs.MatmulShapeParams(*shape, 16, 16, 16))
        return lambda: (*kinds(), rs.GetMatmulApiTiling(*kinds(), config))

    assert_array_equal(run(all_at_once, None, template(M, N, K))[0], product(A[0], B[0]))
    with fault("bad-operand", says="needs a tiling"):
        run(all_at_once, None, template(0, 0, 0))


@oracle_for(rs.GetBasicConfig, rs.GetIBShareNormConfig, rs.GetSpecialMDLConfig)
def test_each_template_gives_the_same_product():
    basic, shared, special = (
        rs.GetBasicConfig(16, 16, 16, False),
        rs.GetIBShareNormConfig(False),
        rs.GetSpecialMDLConfig(),
    )
    assert basic.do_basic_block and shared.do_ib_share_norm and special.do_special_mdl
    a, b = A[0, :, :16], B[0, :16]
    tiling = replace(rs.make_matmul_tiling(M, N, 16), base_n=16)
    for config in basic, special:
        assert_array_equal(run(all_at_once, tiling, lambda config=config: (*kinds(), config), a, b)[0], product(a, b))


def shares(prepare):
    tiler = Shares()
    tiler.SetShape(960, 960, 64)
    tiler.SetDim(8)
    prepare(tiler)
    return tiler.GetTiling(), tiler


@effect_of(Shares.SetSingleRange, Shares.SetAlignSplit, Shares.GetCoreNum, Shares.EnableL1BankConflictOptimise)
def test_a_share_keeps_to_its_range_and_its_alignment():
    tiling, tiler = shares(lambda tiler: tiler.SetSingleRange(max_m=128, min_n=960))
    assert (tiling.single_core_m, tiling.single_core_n) == (128, 960) and tiler.GetCoreNum() == (8, 8, 1)
    tiling, tiler = shares(lambda tiler: tiler.SetAlignSplit(112, 112, -1))
    assert {tiling.single_core_m % 112, tiling.single_core_n % 112} <= {0, 960 % 112}
    assert not tiler.EnableL1BankConflictOptimise()


@effect_of(Tiler.SetMatmulConfigParams, Tiler.SetSplitRange, Tiler.SetDoubleBuffer)
def test_of_the_template_only_the_traverse_changes_a_tiling():
    def reserved(tiler):
        tiler.SetSplitRange(64, 64, 64)
        tiler.SetDoubleBuffer(False, False, False, False)
        tiler.SetMatmulConfigParams(0, True)

    plain, by_n = shares(lambda tiler: None)[0], rs.MatmulConfigParams(traverse=rs.MatrixTraverse.FIRSTN)
    assert shares(reserved)[0] == plain
    assert shares(lambda tiler: tiler.SetMatmulConfigParams(by_n))[0] == replace(plain, iterate_order=1)


@pytest.mark.parametrize("shape, tile, share", [((512, 512), (-1, -1), (256, 512)), ((512, 128), (128, 32), (512, 64))])
def test_a_tie_splits_m_unless_the_tile_is_fixed(shape, tile, share):
    maker = rs.MultiCoreMatmulTiling()
    maker.SetDim(2), maker.SetShape(*shape, 128), maker.SetFixSplit(*tile)
    tiling = maker.GetTiling()
    assert (tiling.single_core_m, tiling.single_core_n) == share
