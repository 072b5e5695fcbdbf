"""A strided, masked MemBase add, which prints the elements that each repeat touches.

It adds a row to the first 20 columns of every second row of a matrix. Strides count 32-byte blocks,
which hold 8 floats: a row of 32 floats is 4 blocks, and a repeat stride of 0 reads the same row again.
"""

import numpy as np

import regsim as rs

T = np.float32
ROWS, COLUMNS, MASK = 6, 32, 20
REPEATS, ROW_BLOCKS = ROWS // 2, COLUMNS * rs.sizeof(T) // 32
STRIDES = rs.BinaryRepeatParams(dst_blk_stride=2, dst_rep_stride=6, src0_rep_stride=2 * ROW_BLOCKS, src1_rep_stride=0)


def global_tensor(pointer):
    tensor = rs.GlobalTensor(T)
    tensor.SetGlobalBuffer(pointer)
    return tensor


@rs.kernel
def strided_add(x, y, z, repeats: rs.uint8_t):
    matrix, row, result = (rs.LocalTensor(T, rs.TPosition.VECCALC, 1024 * k, ROWS * COLUMNS) for k in range(3))
    rs.DataCopy(matrix, global_tensor(x), ROWS * COLUMNS)
    rs.DataCopy(row, global_tensor(y), COLUMNS)
    rs.Duplicate(result, -1.0, ROWS * COLUMNS)
    rs.SetFlag(rs.HardEvent.MTE2_V, 0)
    rs.WaitFlag(rs.HardEvent.MTE2_V, 0)
    rs.Add(result, matrix, row, MASK, repeats, STRIDES)
    rs.SetFlag(rs.HardEvent.V_MTE3, 0)
    rs.WaitFlag(rs.HardEvent.V_MTE3, 0)
    rs.DataCopy(global_tensor(z), result, ROWS * COLUMNS)


def runs(indices):
    """Formats indices as ranges: 0-7, 16-23."""
    parts = np.split(indices, np.flatnonzero(np.diff(indices) != 1) + 1)
    return ", ".join(f"{part[0]}-{part[-1]}" for part in parts)


if __name__ == "__main__":
    # Each sum spells out where its operands came from: 100 times the index in x, plus the index in y.
    x, y = 100 * np.arange(ROWS * COLUMNS, dtype=T), np.arange(COLUMNS, dtype=T)
    before = np.full_like(x, -1)
    for repeat in range(REPEATS):
        z = np.zeros_like(x)
        strided_add[1](x, y, z, repeat + 1)
        written = np.flatnonzero(z != before)
        from_x, from_y = np.divmod(z[written].astype(int), 100)
        print(f"repeat {repeat}: z[{runs(written)}] = x[{runs(from_x)}] + y[{runs(from_y)}]")
        lanes = np.arange(MASK)
        assert (written == 48 * repeat + lanes // 8 * 16 + lanes % 8).all()
        assert (from_x == 2 * COLUMNS * repeat + lanes).all() and (from_y == lanes).all()
        before = z
