"""The Matmul object against NumPy's float32 matmul, with checks on."""

import numpy as np
import pytest

import regsim as rs
from benchmarks.support import best_seconds
from examples.matmul_bias import global_tensor

SIZE, MOST_TIMES_NUMPY = 1024, 5


@rs.kernel(core="cube")
def square_product(a, b, c, tiling, by_tile):
    column, row = divmod(rs.GetBlockIdx(), SIZE // tiling.single_core_m)
    top, left = row * tiling.single_core_m, column * tiling.single_core_n
    mm = rs.Matmul(*(rs.MatmulType(rs.TPosition.GM, rs.CubeFormat.ND, p.dtype) for p in (a, b, c)))
    mm.Init(tiling)
    mm.SetTensorA(global_tensor(a + top * SIZE))
    mm.SetTensorB(global_tensor(b + left))
    share = global_tensor(c + top * SIZE + left)
    if by_tile:
        while mm.Iterate():
            mm.GetTensorC(share)
    else:
        mm.IterateAll(share)
    mm.End()


@pytest.mark.parametrize("cores, by_tile", [(1, False), (1, True), (32, False)], ids=["all", "by-tile", "32-cores"])
def test_float16_matmul(benchmark, cores, by_tile):
    a, b = np.random.default_rng(0).standard_normal((2, SIZE, SIZE)).astype(np.float16)
    wide_a, wide_b, c = a.astype(np.float32), b.astype(np.float32), np.empty((SIZE, SIZE), np.float32)
    tiling = rs.make_matmul_tiling(SIZE, SIZE, SIZE, np.float16, cores)

    def run():
        with rs.config(checks=True):
            square_product[tiling.used_core_num](a, b, c, tiling, by_tile)

    benchmark.group = "matmul"
    benchmark.pedantic(run, rounds=5, warmup_rounds=1)
    np.testing.assert_allclose(c, wide_a @ wide_b, atol=1e-3)
    ratio = benchmark.extra_info["times_numpy"] = best_seconds(run, 5) / best_seconds(lambda: wide_a @ wide_b, 10)
    print(f"{ratio:.2f} times NumPy")
    assert ratio <= MOST_TIMES_NUMPY


def test_float32_matmul_in_numpy(benchmark):
    benchmark.group, ones = "matmul", np.ones((2, SIZE, SIZE), np.float32)
    assert (benchmark(np.matmul, *ones) == SIZE).all()
