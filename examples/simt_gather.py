"""An embedding lookup by SIMT threads. Rows that the table lacks give zeros; without that guard they are reported."""

import numpy as np

import regsim as rs
from regsim import simt


@rs.simt_vf
def gather(table, rows, out, height: rs.int64_t, width: rs.int64_t, count: rs.int64_t, guarded=True):
    first = simt.blockIdx.x * simt.blockDim.x + simt.threadIdx.x
    for i in range(first, count, simt.gridDim.x * simt.blockDim.x):
        row = rows[i // width]
        out[i] = table[row * width + i % width] if 0 <= row < height or not guarded else 0


@rs.kernel
def gather_on_each_core(*arguments):
    rs.asc_vf_call(gather, simt.dim3(512), *arguments)


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    table, rows = rng.standard_normal((1000, 48)).astype(np.float16), rng.integers(-20, 1020, 5000)
    present = (rows >= 0) & (rows < len(table))
    expected = np.where(present[:, None], table[rows % len(table)], 0)
    for launch in (gather[8, 1024], gather_on_each_core[8]):
        out = np.ones_like(expected)
        launch(table, rows, out, *table.shape, out.size)
        assert (out == expected).all()
    print(f"{rows.size:,} rows gathered, {np.count_nonzero(~present)} of them out of range. Without the guard:\n")
    try:
        gather[8, 1024](table, rows, out, *table.shape, out.size, guarded=False)
    except rs.KernelError as error:
        print(error)
    else:
        raise AssertionError("the stray rows went unnoticed")
