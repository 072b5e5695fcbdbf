"""The sum of squares of each column, in the four stages by which docs/profiling.md tunes it."""

import numpy as np

import regsim as rs
from regsim import reg

T, COLUMNS = np.float32, 64


@rs.simd_vf
def add_squares(x, result, rows, ways):
    """`ways` is a tuple with an item for each sum that is kept apart."""
    value, mask, sums = reg.RegTensor(T), reg.CreateMask(T), [reg.RegTensor(T) for _ in ways]
    reg.LoadAlign(sums[0], result)
    for other in sums[1:]:
        reg.Duplicate(other, 0.0)
    for row in range(0, rows, len(ways)):
        for way in ways:
            reg.LoadAlign(value, x + (row + way) * COLUMNS)
            reg.MulAddDst(sums[way], value, value, mask)
    for other in sums[1:]:
        reg.Add(sums[0], sums[0], other, mask)
    reg.StoreAlign(result, sums[0], mask)


@rs.kernel
def column_squares(x, sums, rows, tile, buffers, ways):
    """Each block takes `rows` rows, `tile` at a time, and writes one row of `sums`."""
    source, target = rs.GlobalTensor(T), rs.GlobalTensor(T)
    source.SetGlobalBuffer(x + rs.GetBlockIdx() * rows * COLUMNS)
    target.SetGlobalBuffer(sums + rs.GetBlockIdx() * COLUMNS)
    pipe, tiles, results = rs.TPipe(), rs.TQue(rs.TPosition.VECIN, 1), rs.TQue(rs.TPosition.VECOUT, 1)
    pipe.InitBuffer(tiles, buffers, tile * COLUMNS * rs.sizeof(T))
    pipe.InitBuffer(results, 1, COLUMNS * rs.sizeof(T))
    result = results.AllocTensor(T)
    rs.Duplicate(result, 0.0, COLUMNS)
    for first in range(0, rows, tile):
        local = tiles.AllocTensor(T)
        rs.DataCopy(local, source[first * COLUMNS], tile * COLUMNS)
        tiles.EnQue(local)
        local = tiles.DeQue(T)
        add_squares(local.GetPhyAddr(), result.GetPhyAddr(), tile, ways)
        tiles.FreeTensor(local)
    results.EnQue(result)
    rs.DataCopy(target, results.DeQue(T), COLUMNS)
    results.FreeTensor(result)


def profile(blocks, tile, buffers, ways):
    x = np.random.default_rng(0).standard_normal((65536, COLUMNS), T)
    sums = np.zeros((blocks, COLUMNS), T)
    with rs.profile() as p:
        column_squares[blocks](x, sums, len(x) // blocks, tile, buffers, tuple(range(ways)))
    np.testing.assert_allclose(sums.sum(0), np.square(x).sum(0, np.float64), rtol=1e-4)
    return p


STAGES = {
    "as first written": (1, 16, 1, 1),
    "two buffers of 64 KB": (1, 256, 2, 1),
    "four sums": (1, 256, 2, 4),
    "64 blocks": (64, 256, 2, 4),
}

if __name__ == "__main__":
    for name, stage in STAGES.items():
        print(f"# {name}\n{profile(*stage)}\n")
