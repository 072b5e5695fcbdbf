"""Whole kernels in the patterns that the vendor's samples teach, which must run with no report."""

import numpy as np
import pytest

import regsim as rs
from tests.cube.rigs import P, both_chips, product, up, whole_numbers
from tests.isa.judging import effect_of, having, oracle_for
from tests.support import fault, flag, gm, launch, ub

F16, F32, ND, E = np.float16, np.float32, rs.CubeFormat.ND, rs.HardEvent


def matmul(a=P.GM, c=P.GM, config=rs.CFG_NORM, transposed=False):
    types = (a, ND, F16, transposed), (P.GM, ND, F16), (c, ND, F32), (P.GM, ND, F32)
    return rs.Matmul(*(rs.MatmulType(*each) for each in types), config)


def tiling_of(m, n, k, cores, base):
    maker = rs.MultiCoreMatmulTiling()
    maker.SetDim(cores)
    maker.SetShape(m, n, k)
    maker.SetSingleShape(m, n // cores, k)
    maker.SetFixSplit(*base)
    maker.EnableBias(True)
    maker.SetBufferSpace(-1, -1, 0)
    return maker.GetTiling()


@oracle_for(rs.GetMDLConfig, rs.MultiCoreMatmulTiling.EnableBias)
@both_chips
@pytest.mark.parametrize(
    "style",
    [
        "blocking",
        "asynchronous",
        pytest.param("from the workspace", marks=oracle_for(having(rs.Matmul.GetTensorC, without="gm"))),
    ],
)
def test_an_activation_on_each_tile_through_queues(arch, style):
    def body(a, b, bias, c, workspace, t):
        pipe, mm = rs.TPipe(), matmul(c=P.VECIN, config=rs.GetMDLConfig(en_unit_flag=True))
        rs.REGIST_MATMUL_OBJ(pipe, None, mm, t)
        left, size = rs.GetBlockIdx() * t.single_core_n, t.base_m * t.base_n
        inputs, results = rs.TQue(P.VECIN, 1), rs.TQue(P.VECOUT, 1)
        for queue in (inputs, results):
            pipe.InitBuffer(queue, 1, 4 * size)
        mm.SetTensorA(gm(a))
        mm.SetTensorB(gm(b)[left])
        mm.SetBias(gm(bias)[left])
        if style != "blocking":
            mm.SetWorkspace(gm(workspace.view(F32))[left * t.m])
            mm.Iterate(sync=False)
        for top in range(0, t.m, t.base_m):
            tile = inputs.AllocTensor(F32)
            if style == "from the workspace":
                rs.DataCopy(tile, mm.GetTensorC(sync=False), size)
            elif style == "asynchronous":
                mm.GetTensorC(tile, sync=False)
            elif mm.Iterate():
                mm.GetTensorC(tile, 0, True)
            inputs.EnQue(tile)
            result = results.AllocTensor(F32)
            rs.LeakyRelu(result, inputs.DeQue(F32), 0.5, size)
            results.EnQue(result)
            inputs.FreeTensor(tile)
            rows = rs.DataCopyParams(t.base_m, t.base_n // 8, 0, (t.n - t.base_n) // 8)
            rs.DataCopy(gm(c)[top * t.n + left], results.DeQue(F32), rows)
            results.FreeTensor(result)
        mm.End()

    a, b, bias = whole_numbers(F16, 96, 40), whole_numbers(F16, 40, 128, seed=1), whole_numbers(F32, 128)
    c, tiling = np.zeros((96, 128), F32), tiling_of(96, 128, 40, 4, (32, 32, 16))
    rs.kernel(body, core="mix")[2](a, b, bias, c, rs.workspace(c.nbytes), tiling)
    sums = product(a, b) + bias
    np.testing.assert_array_equal(c, np.maximum(sums, sums / 2))


@effect_of(rs.Matmul.SetLocalWorkspace)
@pytest.mark.parametrize("transposed", [False, True])
def test_a_ragged_operand_in_ub_has_rows_of_whole_blocks(transposed):
    def body(a, b, c):
        mm = matmul(a=P.VECOUT, transposed=transposed)
        rs.REGIST_MATMUL_OBJ(rs.TPipe(), None, mm, rs.make_matmul_tiling(21, 19, 31, is_trans_a=transposed))
        if rs.GetSubBlockIdx() == 0:
            local = ub(F16, rows * up(columns))
            rs.DataCopyPad(local, gm(a), rs.DataCopyExtParams(rows, 2 * columns, 0, 0, 0), rs.DataCopyPadExtParams())
            flag(E.MTE2_MTE3)
            mm.SetTensorA(local, transposed)
            mm.SetTensorB(gm(b))
            mm.SetLocalWorkspace(ub(np.uint8, 2048, 4096))
            mm.IterateAll(gm(c))

    a, b, c = whole_numbers(F16, 21, 31), whole_numbers(F16, 31, 19, seed=1), np.zeros((21, 19), F32)
    stored = a.T.copy() if transposed else a
    rows, columns = stored.shape
    launch(body, stored, b, c, core="mix")
    np.testing.assert_array_equal(c, product(a, b))


def test_only_an_asynchronous_iterate_leaves_tiles_in_the_workspace():
    def body(a):
        mm = matmul()
        mm.Init(rs.make_matmul_tiling(16, 16, 16))
        mm.SetTensorA(gm(a))
        mm.SetTensorB(gm(a))
        mm.Iterate()
        mm.GetTensorC()

    with fault("bad-operand", says="no tile waits"):
        launch(body, np.ones(256, F16), core="cube")
