"""Column sums over many cores: each adds up its own rows, and after SyncAll the last adds up the results."""

import numpy as np

import regsim as rs

T, COLUMNS = np.int32, 64
ROW_BYTES = COLUMNS * rs.sizeof(T)


def global_tensor(pointer):
    tensor = rs.GlobalTensor(T)
    tensor.SetGlobalBuffer(pointer.view(T))
    return tensor


class RowAdder:
    def __init__(self):
        self.pipe = rs.TPipe()
        self.rows, self.sums = rs.TQue(rs.TPosition.VECIN, 1), rs.TQue(rs.TPosition.VECOUT, 1)
        self.pipe.InitBuffer(self.rows, 2, ROW_BYTES)
        self.pipe.InitBuffer(self.sums, 1, ROW_BYTES)

    def add(self, dst, src, row_numbers):
        """Writes the sum of some rows of `src` to `dst`."""
        total = self.sums.AllocTensor(T)
        rs.Duplicate(total, 0, COLUMNS)
        for number in row_numbers:
            row = self.rows.AllocTensor(T)
            rs.DataCopy(row, src[number * COLUMNS], COLUMNS)
            self.rows.EnQue(row)
            row = self.rows.DeQue(T)
            rs.Add(total, total, row, COLUMNS)
            self.rows.FreeTensor(row)
        self.sums.EnQue(total)
        total = self.sums.DeQue(T)
        rs.DataCopy(dst, total, COLUMNS)
        self.sums.FreeTensor(total)


@rs.kernel
def column_sums(x, z, workspace, rows: rs.uint32_t, barrier=True):
    core, cores = rs.GetBlockIdx(), rs.GetBlockNum()
    partial_sums, adder = global_tensor(rs.GetUserWorkspace(workspace)), RowAdder()
    adder.add(partial_sums[core * COLUMNS], global_tensor(x), range(core, rows, cores))
    if barrier:
        rs.SyncAll()
    if core == cores - 1:
        adder.add(global_tensor(z), partial_sums, range(cores))


def main():
    x = np.random.default_rng(0).integers(-1000, 1000, (200, COLUMNS), T)
    z = np.zeros(COLUMNS, T)
    # Cores that wait for each other must all be on the chip at once.
    cores = min(rs.PlatformAscendC().GetCoreNumAiv(), len(x))
    # GetUserWorkspace skips the part that the system keeps for itself.
    size = rs.PlatformAscendC().GetLibApiWorkSpaceSize() + cores * ROW_BYTES

    column_sums[cores](x, z, rs.workspace(size), len(x))
    np.testing.assert_array_equal(z, x.sum(0))
    print(f"{cores} cores summed {len(x)} rows.")

    print("The last core runs last here, so the sum would be right without SyncAll. The checker is not fooled:\n")
    try:
        column_sums[cores](x, z, rs.workspace(size), len(x), barrier=False)
    except rs.KernelError as error:
        assert error.code == "core-race"
        print(error)
    else:
        raise AssertionError("the missing SyncAll was not reported")


if __name__ == "__main__":
    main()
