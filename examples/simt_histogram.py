"""A histogram of bytes. Each block counts in shared memory, and adds its counts to GM once."""

import numpy as np

import regsim as rs
from regsim import simt
from regsim.simt import blockDim, blockIdx, gridDim, threadIdx

BINS = 256


@rs.simt_vf(launch_bounds=512)
def histogram(data, counts, size: rs.int64_t):
    bins = simt.shared(np.uint32, BINS)
    for k in range(threadIdx.x, BINS, blockDim.x):
        bins[k] = 0
    simt.asc_syncthreads()
    for i in range(blockIdx.x * blockDim.x + threadIdx.x, size, gridDim.x * blockDim.x):
        simt.asc_atomic_add(bins + data[i], 1)
    simt.asc_syncthreads()
    for k in range(threadIdx.x, BINS, blockDim.x):
        simt.asc_atomic_add(counts + k, bins[k])


if __name__ == "__main__":
    data = np.random.default_rng(0).binomial(255, 0.3, 1_000_003).astype(np.uint8)
    counts = np.zeros(BINS, np.uint32)
    histogram[16, 512](data, counts, data.size)
    assert (counts == np.bincount(data, minlength=BINS)).all()
    print(f"Of {data.size:,} bytes the commonest is {counts.argmax()}, seen {counts.max():,} times.")
