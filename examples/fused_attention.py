"""softmax(Q @ K.T / sqrt(d)) @ V in one mix kernel. Each vector core takes some queries, and its cube multiplies."""

import numpy as np

import regsim as rs

T, P, QUERIES = np.float16, rs.TPosition, 32


def global_tensor(pointer):
    tensor = rs.GlobalTensor(pointer.dtype)
    tensor.SetGlobalBuffer(pointer)
    return tensor


def matrix(position, dtype, is_trans=False):
    return rs.MatmulType(position, rs.CubeFormat.ND, dtype, is_trans)


@rs.kernel(core="mix")
def attention(q, k, v, out, length, scale, score_tiling, value_tiling):
    pipe, keys, depth = rs.TPipe(), score_tiling.n, score_tiling.ka
    scorer = rs.Matmul(matrix(P.GM, T), matrix(P.GM, T, True), matrix(P.VECIN, np.float32))
    mixer = rs.Matmul(matrix(P.VECOUT, T), matrix(P.GM, T), matrix(P.GM, T))
    rs.REGIST_MATMUL_OBJ(pipe, None, scorer, score_tiling, mixer, value_tiling)

    # Only the vector cores get here.
    score_queue, weight_queue = rs.TQue(P.VECIN, 1), rs.TQue(P.VECOUT, 1)
    pipe.InitBuffer(score_queue, 1, QUERIES * keys * rs.sizeof(np.float32))
    pipe.InitBuffer(weight_queue, 1, QUERIES * keys * rs.sizeof(T))
    for first in range(rs.GetBlockIdx() * QUERIES, length, 2 * rs.GetBlockNum() * QUERIES):
        rows, scores = min(QUERIES, length - first), score_queue.AllocTensor(np.float32)
        scorer.SetTail(rows)
        scorer.SetTensorA(global_tensor(q + first * depth))
        scorer.SetTensorB(global_tensor(k), True)
        while scorer.Iterate():
            scorer.GetTensorC(scores)
        scorer.End()
        score_queue.EnQue(scores)

        scores, weights = score_queue.DeQue(np.float32), weight_queue.AllocTensor(T)
        rs.Muls(scores, scores, scale, rows * keys)
        rs.SoftMax(scores, scores, rs.SoftMaxTiling(), rs.SoftMaxShapeInfo(rows, keys, rows, keys))
        rs.Cast(weights, scores, rs.RoundMode.CAST_RINT, rows * keys)
        score_queue.FreeTensor(scores)
        weight_queue.EnQue(weights)

        weights = weight_queue.DeQue(T)
        mixer.SetTail(rows)
        mixer.SetTensorA(weights)
        mixer.SetTensorB(global_tensor(v))
        mixer.IterateAll(global_tensor(out + first * depth))
        mixer.End()
        weight_queue.FreeTensor(weights)


def main():
    length, keys, depth, rng = 200, 320, 64, np.random.default_rng(0)
    q, k, v = (rng.standard_normal((rows, depth)).astype(T) for rows in (length, keys, keys))
    powers = np.exp(q.astype(float) @ k.astype(float).T / depth**0.5)
    expected = powers / powers.sum(axis=1, keepdims=True) @ v.astype(float)
    for arch in (2201, 3510):
        out = np.empty_like(q)
        with rs.config(arch=arch):
            score_tiling = rs.make_matmul_tiling(QUERIES, keys, depth, T, is_trans_b=True)
            value_tiling = rs.make_matmul_tiling(QUERIES, depth, keys, T)
            attention[2](q, k, v, out, length, depth**-0.5, score_tiling, value_tiling)
        np.testing.assert_allclose(out, expected, atol=1e-3)
        print(f"arch {arch}: within {abs(out - expected).max():.1e} of NumPy")


if __name__ == "__main__":
    main()
