"""MX scales and sparse filters, on the basic path and through `Matmul`, against dense products in float64."""

import numpy as np
from ml_dtypes import float8_e4m3fn, float8_e8m0fnu

import regsim as rs
from tests.cube.rigs import P, as_l0a, as_l0b, in_l0, in_l1, on_cube, product, sync, to_nz, whole_numbers
from tests.isa.judging import effect_of, having, oracle_for
from tests.support import fault, gm

F8, F32, S8, S32, ND = float8_e4m3fn, np.float32, np.int8, np.int32, rs.CubeFormat.ND
M, N, K = 32, 48, 128
#: B and its scales have a row for each column of the result.
A, B = whole_numbers(F8, M, K), whole_numbers(F8, N, K, seed=1)
A_SCALES, B_SCALES = (
    (2.0 ** (whole_numbers(F32, rows, K // 32, seed=rows) // 2)).astype(float8_e8m0fnu) for rows in (M, N)
)
SCALED = product(
    A.astype(float) * A_SCALES.astype(float).repeat(32, 1), (B.astype(float) * B_SCALES.astype(float).repeat(32, 1)).T
)


def sent_out(c, sums):
    sync()
    rs.Fixpipe(gm(c), sums, rs.FixpipeParamsV220(N, M, M, N))


def scale_fractals(scales):
    return np.ascontiguousarray(scales.reshape(-1, 16, K // 64, 2).swapaxes(1, 2))


def load_scaled(position, values, scales, rows):
    tensor, strips = rs.LocalTensor(F8, position, 0, rows * K), rows // 16
    staged, factors = in_l1(values, rows * K), in_l1(scales, rows * K // 32, 1 << 16)
    params = rs.LoadData2DParamsV2(0, 0, strips, K // 32, strips, strips)
    rs.LoadData(tensor, staged, factors, params, rs.LoadData2DMxParams(0, 0, strips, K // 64, K // 64, K // 64))
    sync()
    return tensor


@oracle_for(rs.MmadMx, having(rs.LoadData, "src_mx"))
@effect_of(rs.SetMMLayoutTransform)
def test_each_32_elements_have_a_scale():
    def body(a, a_scales, b, b_scales, bias, plain, biased):
        factors = load_scaled(P.A2, a, a_scales, M), load_scaled(P.B2, b, b_scales, N)
        sums, table = rs.LocalTensor(F32, P.CO1, 0, M * N), rs.LocalTensor(F32, P.C2, 0, N)
        rs.MmadMx(sums, *factors, (M, N, K))
        sent_out(plain, sums)
        rs.DataCopy(table, in_l1(bias, N), rs.DataCopyParams(1, N * 4 // 32))
        sync()
        rs.SetMMLayoutTransform(True)
        rs.MmadMx(sums, *factors, table, rs.MmadParams(M, N, K, cmatrix_init_val=False))
        sent_out(biased, sums)

    bias, (plain, biased) = whole_numbers(F32, N), (np.zeros((M, N), F32) for _ in range(2))
    on_cube(body, to_nz(A, 32), scale_fractals(A_SCALES), to_nz(B, 32), scale_fractals(B_SCALES), bias, plain, biased)
    np.testing.assert_array_equal(plain, SCALED)
    np.testing.assert_array_equal(biased, SCALED + bias)


def tiler_for(dtype, sums):
    tiler = rs.MatmulApiTiling()
    tiler.SetAType(P.GM, ND, dtype)
    tiler.SetBType(P.GM, ND, dtype, True)
    tiler.SetCType(P.GM, ND, sums)
    tiler.SetShape(M, N, K)
    return tiler


def multiplied(kinds, tiling, set_more, a, b, *more):
    def body(c, a, b, *more):
        policy = rs.MatmulPolicy if a.dtype == S8 else rs.MatmulWithScalePolicy
        mm = rs.Matmul(*kinds, rs.MatmulType(P.GM, ND, c.dtype), None, rs.CFG_MDL, matmul_policy=policy)
        mm.Init(tiling)
        mm.SetTensorA(gm(a))
        mm.SetTensorB(gm(b), True)
        set_more(mm, *map(gm, more))
        mm.IterateAll(gm(c))

    on_cube(body, c := np.zeros((M, N), S32 if a.dtype == S8 else F32), a, b, *more)
    return c


@effect_of(rs.MatmulTypeWithScale, rs.Matmul.SetTensorScaleA, rs.Matmul.SetTensorScaleB)
@effect_of(rs.MatmulApiTiling.SetMadType, rs.MatmulApiTiling.SetScaleAType, rs.MatmulApiTiling.SetScaleBType)
def test_matmul_with_scales():
    def set_scales(mm, left, right):
        mm.SetTensorScaleA(left)
        mm.SetTensorScaleB(right, True)

    tiler = tiler_for(F8, F32)
    tiler.SetMadType(rs.MatrixMadType.MXMODE)
    tiler.SetScaleAType(P.GM, ND)
    tiler.SetScaleBType(P.GM, ND, True)
    kinds = [rs.MatmulTypeWithScale(P.GM, P.GM, ND, F8, is_trans) for is_trans in (False, True)]
    np.testing.assert_array_equal(multiplied(kinds, tiler.GetTiling(), set_scales, A, B, A_SCALES, B_SCALES), SCALED)
    with fault("bad-operand", says="SetTensorScaleA"):
        multiplied(kinds, tiler.GetTiling(), lambda mm: None, A, B)


def sparse_filter():
    """The whole of B, its two kept elements of each four, and their indices: the first's place, the second's less 1."""
    rng, kept = np.random.default_rng(0), whole_numbers(S8, N, K // 4, 2, seed=2)
    places, dense = np.sort(rng.random((N, K // 4, 4)).argsort()[..., :2]), np.zeros((N, K // 4, 4), S8)
    np.put_along_axis(dense, places, kept, 2)
    indices = ((places - [0, 1]).reshape(N, -1, 4) << [0, 2, 4, 6]).sum(2).astype(np.uint8)
    return dense.reshape(N, K), kept.reshape(N, -1), to_nz(indices, 8)


@oracle_for(rs.LoadDataWithSparse, rs.MmadWithSparse)
@effect_of(rs.SparseMatmulType, rs.Matmul.SetSparseIndex, rs.MatmulApiTiling.SetSparse)
def test_two_of_each_four_elements():
    a, (dense, kept, indices) = whole_numbers(S8, M, K), sparse_filter()

    def body(a, b, index, c):
        left, right = in_l0(a, M * K, P.A2), rs.LocalTensor(S8, P.B2, 0, kept.size)
        rs.LoadDataWithSparse(right, in_l1(b, kept.size), in_l1(index, indices.size, 1 << 16), (0, kept.size // 512))
        sync()
        rs.MmadWithSparse(sums := rs.LocalTensor(S32, P.CO1, 0, M * N), left, right, (M, N, K))
        sent_out(c, sums)

    with rs.config(arch=2201):
        on_cube(body, as_l0a(a, 2201), as_l0b(kept.T), indices, basic := np.zeros((M, N), S32))
        tiler, kinds = tiler_for(S8, S32), (rs.MatmulType(P.GM, ND, S8), rs.SparseMatmulType(P.GM, P.GM, ND, S8, True))
        tiler.SetSparse(True)
        high_level = multiplied(kinds, tiler.GetTiling(), rs.Matmul.SetSparseIndex, a, kept, indices)
    np.testing.assert_array_equal(basic, product(a, dense.T))
    np.testing.assert_array_equal(high_level, basic)
