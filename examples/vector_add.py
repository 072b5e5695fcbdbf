"""A masked RegBase add over 409,603 floats on 64 cores. The length leaves a ragged tail on every core."""

import time

import numpy as np

import regsim as rs
from regsim import reg

TOTAL, CORES, TILE = 409_603, 64, 8192


@rs.simd_vf
def add_tile(x, y, z, count: rs.uint32_t):
    T = x.dtype
    lanes = rs.VECTOR_REG_WIDTH // rs.sizeof(T)
    a, b = reg.RegTensor(T), reg.RegTensor(T)
    for i in range(rs.CeilDivision(count, lanes)):
        mask, count = reg.UpdateMask(T, count)
        reg.LoadAlign(a, x + i * lanes)
        reg.LoadAlign(b, y + i * lanes)
        reg.Add(a, a, b, mask)
        reg.StoreAlign(z + i * lanes, a, mask)


def global_tensor(pointer):
    tensor = rs.GlobalTensor(pointer.dtype)
    tensor.SetGlobalBuffer(pointer)
    return tensor


@rs.kernel
def vector_add(x, y, z, total):
    T = x.dtype
    x_gm, y_gm, z_gm = map(global_tensor, (x, y, z))
    pipe = rs.TPipe()
    x_in, y_in, z_out = rs.TQue(rs.TPosition.VECIN, 1), rs.TQue(rs.TPosition.VECIN, 1), rs.TQue(rs.TPosition.VECOUT, 1)
    for queue in (x_in, y_in, z_out):
        pipe.InitBuffer(queue, 2, TILE * rs.sizeof(T))

    share = rs.CeilDivision(total, rs.GetBlockNum())
    start = rs.GetBlockIdx() * share
    stop = min(start + share, total)
    for offset in range(start, stop, TILE):
        count = min(TILE, stop - offset)
        row = rs.DataCopyExtParams(1, count * rs.sizeof(T), 0, 0, 0)
        for queue, source in ((x_in, x_gm), (y_in, y_gm)):
            tile = queue.AllocTensor(T)
            rs.DataCopyPad(tile, source[offset], row, rs.DataCopyPadExtParams())
            queue.EnQue(tile)

        a, b, c = x_in.DeQue(T), y_in.DeQue(T), z_out.AllocTensor(T)
        rs.asc_vf_call(add_tile, a.GetPhyAddr(), b.GetPhyAddr(), c.GetPhyAddr(), count)
        z_out.EnQue(c)
        x_in.FreeTensor(a)
        y_in.FreeTensor(b)

        c = z_out.DeQue(T)
        rs.DataCopyPad(z_gm[offset], c, row)
        z_out.FreeTensor(c)


def timed_launch(x, y):
    z, start = np.zeros_like(x), time.perf_counter()
    vector_add[CORES](x, y, z, x.size)
    seconds = time.perf_counter() - start
    assert z.tobytes() == (x + y).tobytes()
    return seconds


if __name__ == "__main__":
    x, y = np.random.default_rng(0).standard_normal((2, TOTAL), np.float32)
    first, seconds = timed_launch(x, y), min(timed_launch(x, y) for _ in range(5))
    print(f"{TOTAL:,} floats on {CORES} cores match NumPy bit for bit.")
    print(f"First launch, with compilation: {first:.2f} s")
    throughput = f"{TOTAL / seconds / 1e6:.0f} M elements/s, {3 * x.nbytes / seconds / 1e9:.2f} GB/s"
    print(f"Later launches: {seconds * 1e3:.1f} ms, {throughput}")
