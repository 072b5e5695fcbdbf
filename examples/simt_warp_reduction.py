"""The sum of each row, by a block of threads: shuffles within each warp, and then one warp over the warps' sums."""

import numpy as np

import regsim as rs
from regsim import simt
from regsim.simt import blockDim, blockIdx, threadIdx, warpSize


def warp_sum(value):
    """Lane 0 gets the sum."""
    for distance in (16, 8, 4, 2, 1):
        value += simt.asc_shfl_down(value, distance)
    return value


@rs.simt_vf
def row_sums(x, sums, width: rs.int64_t):
    of_warps = simt.shared(x.dtype, warpSize)
    row, total = x + blockIdx.x * width, 0.0
    for i in range(threadIdx.x, width, blockDim.x):
        total += row[i]
    total = warp_sum(total)
    if simt.laneid() == 0:
        of_warps[threadIdx.x // warpSize] = total
    simt.asc_syncthreads()
    if threadIdx.x < blockDim.x // warpSize:
        total = simt.asc_reduce_add(of_warps[threadIdx.x])  # over the lanes that took this branch
        if threadIdx.x == 0:
            sums[blockIdx.x] = total


if __name__ == "__main__":
    x = np.random.default_rng(0).uniform(0, 1, (100, 3001)).astype(np.float32)
    sums = np.zeros(len(x), np.float32)
    row_sums[len(x), 256](x, sums, x.shape[1])
    exact = x.sum(axis=1, dtype=float)
    np.testing.assert_allclose(sums, exact, rtol=1e-6)
    print(f"{len(x)} row sums are within {abs(sums / exact - 1).max():.1e} of float64, relatively.")
