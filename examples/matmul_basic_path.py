"""A tiled matmul from the cube's own instructions, for both chips: GM to L1 to L0, Mmad, and Fixpipe back to GM."""

import numpy as np

import regsim as rs

T, P = np.float16, rs.TPosition
TILE, SIDE = 64, 16  # The sides of a tile and of a float16 fractal.


def global_tensor(pointer):
    tensor = rs.GlobalTensor(pointer.dtype)
    tensor.SetGlobalBuffer(pointer)
    return tensor


class Operand:
    """The way of one input from GM through L1 to L0, double-buffered."""

    def __init__(self, pipe, l1, l0):
        self.l1, self.l0 = rs.TQue(l1, 1), rs.TQue(l0, 1)
        for queue in (self.l1, self.l0):
            pipe.InitBuffer(queue, 2, TILE * TILE * rs.sizeof(T))

    def load(self, src, rows, columns, pitch, by_rows, transposes=False):
        """L1 holds columns of fractals. With `by_rows`, L0 gets them one row after another."""
        down, across = rs.CeilDivision(rows, SIDE), rs.CeilDivision(columns, SIDE)
        staged = self.l1.AllocTensor(T)
        rs.DataCopy(staged, global_tensor(src), rs.Nd2NzParams(1, rows, columns, 0, pitch, down * SIDE, 1, 0))
        self.l1.EnQue(staged)
        staged, operand = self.l1.DeQue(T), self.l0.AllocTensor(T)
        if by_rows:
            params = rs.LoadData2DParams(repeat_times=across, src_stride=down, if_transpose=transposes)
            for row in range(down):
                rs.LoadData(operand[row * across * SIDE * SIDE], staged[row * SIDE * SIDE], params)
        else:
            rs.LoadData(
                operand, staged, rs.LoadData2DParamsV2(m_step=down, k_step=across, src_stride=down, dst_stride=down)
            )
        self.l1.FreeTensor(staged)
        self.l0.EnQue(operand)
        return self.l0.DeQue(T)


@rs.kernel(core="cube")
def matmul(a, b, c, m, n, k, arch, barrier=True):
    """Each core makes one row of tiles."""
    pipe, results = rs.TPipe(), rs.TQue(P.CO1, 1)
    left, right = Operand(pipe, P.A1, P.A2), Operand(pipe, P.B1, P.B2)
    pipe.InitBuffer(results, 2, TILE * TILE * 4)
    i = rs.GetBlockIdx() * TILE
    for j in range(0, n, TILE):
        rows, columns, sums = min(TILE, m - i), min(TILE, n - j), results.AllocTensor(np.float32)
        for start in range(0, k, TILE):
            depth = min(TILE, k - start)
            # L0A is Zz on arch 2201 and Nz on 3510; L0B is Zn on both.
            a2 = left.load(a + i * k + start, rows, depth, k, by_rows=arch == 2201)
            b2 = right.load(b + start * n + j, depth, columns, n, by_rows=True, transposes=True)
            # An m of 1 would make Mmad read L0A as a plain vector.
            rs.Mmad(sums, a2, b2, rs.MmadParams(max(rows, 2), columns, depth, cmatrix_init_val=start == 0))
            if barrier and (rows // SIDE) * (columns // SIDE) < 10:
                rs.PipeBarrier(rs.PIPE_M)
            left.l0.FreeTensor(a2)
            right.l0.FreeTensor(b2)
        results.EnQue(sums)
        sums = results.DeQue(np.float32)
        rs.Fixpipe(global_tensor(c + i * n + j), sums, rs.FixpipeParamsV220(columns, rows, rs.AlignUp(rows, SIDE), n))
        results.FreeTensor(sums)


def main():
    m, n, k, rng = 129, 150, 200, np.random.default_rng(0)
    a, b = rng.standard_normal((m, k)).astype(T), rng.standard_normal((k, n)).astype(T)
    for arch in (2201, 3510):
        c = np.empty((m, n), np.float32)
        with rs.config(arch=arch):
            matmul[rs.CeilDivision(m, TILE)](a, b, c, m, n, k, arch)
        np.testing.assert_allclose(c, a.astype(float) @ b.astype(float), atol=1e-3)
        print(f"arch {arch} matches NumPy")

    print("Full tiles need no barrier between their Mmads, but the narrow last tile does:\n")
    try:
        matmul[1](a, b, c, m, n, k, 3510, barrier=False)
    except rs.KernelError as error:
        assert error.code == "pipe-hazard"
        print(error)
    else:
        raise AssertionError("the missing barrier was not reported")


if __name__ == "__main__":
    main()
