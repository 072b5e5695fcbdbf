"""A SIMT kernel in Ascend C, and the report that it gets without its barrier."""

from pathlib import Path

import numpy as np

import regsim as rs
from regsim import cpp


def transposed(matrix, **define):
    rows, columns = matrix.shape
    out = np.zeros((columns, rows), np.float32)
    kernel = cpp.load(Path(__file__).with_suffix(".asc"), define=define)["transpose"]
    kernel[(rs.Ceil(columns, 16), rs.Ceil(rows, 16)), (16, 16)](matrix, out, rows, columns)
    return out


if __name__ == "__main__":
    matrix = np.arange(37 * 50, dtype=np.float32).reshape(37, 50)
    assert (transposed(matrix) == matrix.T).all()
    try:
        transposed(matrix, HASTY=1)
    except rs.KernelError as error:
        print(error)
    else:
        raise AssertionError("the missing barrier was not reported")
