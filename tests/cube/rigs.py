"""Matrices, the manual's fractal layouts written out element by element, and staging for the basic path."""

import numpy as np
import pytest

import regsim as rs
from tests.support import gm

P = rs.TPosition
both_chips = pytest.mark.parametrize("arch", [2201, 3510], indirect=True)


def up(size, unit=16):
    return -(-size // unit) * unit


def c0_of(dtype):
    return 32 // np.dtype(dtype).itemsize


def sums_of(dtype):
    return np.int32 if dtype is np.int8 else np.float32


def whole_numbers(dtype, *shape, seed=0):
    """Small enough for every input type to hold, and for float32 to sum, exactly."""
    limit = 128 if dtype is np.int8 else 5
    return np.random.default_rng(seed).integers(-limit, limit, shape).astype(dtype)


def product(a, b):
    return a.astype(np.float64) @ b.astype(np.float64)


def to_nz(matrix, c0, height=None):
    rows, columns = matrix.shape
    height = height or up(rows)
    flat = np.zeros(height * up(columns, c0), matrix.dtype)
    i, k = np.indices(matrix.shape)
    flat[k // c0 * height * c0 + i * c0 + k % c0] = matrix
    return flat


def to_zz(matrix, c0, padded_k=None):
    rows, columns = matrix.shape
    padded_k = padded_k or up(columns, c0)
    flat = np.zeros(up(rows) * padded_k, matrix.dtype)
    i, k = np.indices(matrix.shape)
    flat[i // 16 * 16 * padded_k + k // c0 * 16 * c0 + i % 16 * c0 + k % c0] = matrix
    return flat


def as_l0a(matrix, arch):
    return (to_zz if arch == 2201 else to_nz)(matrix, c0_of(matrix.dtype))


def as_l0b(matrix):
    return to_nz(matrix.T, c0_of(matrix.dtype))


def sync():
    rs.PipeBarrier(rs.PIPE_ALL)


def in_l1(pointer, count, address=0):
    tensor = rs.LocalTensor(pointer.dtype, P.A1, address, count)
    rs.DataCopy(tensor, gm(pointer), count)
    sync()
    return tensor


def in_l0(pointer, count, position):
    """Whole fractals of GM, as they are, in L0A or L0B."""
    tensor, staged = rs.LocalTensor(pointer.dtype, position, 0, count), in_l1(pointer, count)
    bytewise = (each.ReinterpretCast(np.uint8) for each in (tensor, staged))
    rs.LoadData(*bytewise, rs.LoadData2DParams(0, count * pointer.dtype.itemsize // 512, 1))
    sync()
    return tensor


def on_cube(body, *arguments):
    rs.kernel(body, core="cube")[1](*arguments)


def with_sums(a, b, arch, then, *arguments):
    """Runs `then(l0c, *arguments)` on a cube core whose L0C holds `a @ b`."""
    (m, k), n, left, right = a.shape, b.shape[1], as_l0a(a, arch), as_l0b(b)

    def body(a, b, *arguments):
        sums = rs.LocalTensor(sums_of(left.dtype.type), P.CO1, 0, up(m) * up(n))
        rs.Mmad(sums, in_l0(a, left.size, P.A2), in_l0(b, right.size, P.B2), rs.MmadParams(up(m), n, k))
        sync()
        then(sums, *arguments)

    on_cube(body, left, right, *arguments)


def quantiser(scale, offset=0, signed=True):
    return int(np.float32(scale).view(np.uint32)) | (offset & 511) << 37 | signed << 46
