"""A linear layer on many cube cores: each finds its share of C from its block index, and the last ones have tails."""

import numpy as np

import regsim as rs


def global_tensor(pointer):
    tensor = rs.GlobalTensor(pointer.dtype)
    tensor.SetGlobalBuffer(pointer)
    return tensor


@rs.kernel(core="cube")
def linear(x, weight, bias, y, tiling):
    """y = x @ weight.T + bias"""
    column, row = divmod(rs.GetBlockIdx(), rs.CeilDivision(tiling.m, tiling.single_core_m))
    top, left = row * tiling.single_core_m, column * tiling.single_core_n
    mm = rs.Matmul(
        *(rs.MatmulType(rs.TPosition.GM, rs.CubeFormat.ND, p.dtype, p is weight) for p in (x, weight, y, bias))
    )
    mm.Init(tiling, rs.TPipe())
    mm.SetTail(min(tiling.single_core_m, tiling.m - top), min(tiling.single_core_n, tiling.n - left))
    mm.SetTensorA(global_tensor(x + top * tiling.ka))
    mm.SetTensorB(global_tensor(weight + left * tiling.kb), True)
    mm.SetBias(global_tensor(bias + left))
    mm.IterateAll(global_tensor(y + top * tiling.n + left))
    mm.End()


def main():
    m, n, k, rng = 300, 500, 200, np.random.default_rng(0)
    x, weight = (rng.standard_normal((rows, k)).astype(np.float16) for rows in (m, n))
    bias, y = rng.standard_normal(n, np.float32), np.empty((m, n), np.float32)
    tiling = rs.make_matmul_tiling(m, n, k, np.float16, cores=8, is_bias=True, is_trans_b=True)
    linear[tiling.used_core_num](x, weight, bias, y, tiling)
    np.testing.assert_allclose(y, x.astype(float) @ weight.astype(float).T + bias, atol=1e-3)
    print(f"{tiling.used_core_num} cores, with shares of {tiling.single_core_m} x {tiling.single_core_n}, match NumPy")


if __name__ == "__main__":
    main()
