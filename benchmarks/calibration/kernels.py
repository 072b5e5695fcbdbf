"""Kernels that do the jobs of the vendor's timed samples. Only timing matters, so each copy uses an array's start."""

import numpy as np
import vector_functions as vf

import regsim as rs

UB = rs.TPosition.VECCALC


def tensor(pointer):
    result = rs.GlobalTensor(pointer.dtype)
    result.SetGlobalBuffer(pointer)
    return result


@rs.kernel
def with_buffers(body):
    """Calls `body` with three tensors of 80 KB of UB each."""
    body(*(rs.LocalTensor(np.float32, UB, k * 80 * 1024, 20 * 1024) for k in range(3)))


@rs.kernel
def stream(tile, tiles, compute, buffers, bypass, target, *sources):
    """Copies tiles in, computes and copies the results out, through queues of one or two buffers."""
    T, pipe, results = target.dtype, rs.TPipe(), rs.TQue(rs.TPosition.VECOUT, buffers)
    inputs = [rs.TQue(rs.TPosition.VECIN, buffers) for _ in sources]
    sources = [tensor(each) for each in sources]
    for gm in sources * bypass:
        gm.SetL2CacheHint(rs.CacheMode.CACHE_MODE_DISABLE)
    for queue in (*inputs, results):
        pipe.InitBuffer(queue, buffers, tile * rs.sizeof(T))
    for _ in range(tiles):
        for queue, gm in zip(inputs, sources, strict=True):
            local = queue.AllocTensor(T)
            rs.DataCopy(local, gm, tile)
            queue.EnQue(local)
        operands, result = [queue.DeQue(T) for queue in inputs], results.AllocTensor(T)
        compute(result, *operands, tile)
        results.EnQue(result)
        for queue, local in zip(inputs, operands, strict=True):
            queue.FreeTensor(local)
        rs.DataCopy(tensor(target), results.DeQue(T), tile)
        results.FreeTensor(result)


@rs.kernel
def copy_in(data, tiles, rows, count):
    local, gm = rs.LocalTensor(data.dtype, UB, 0, rows * count), tensor(data)
    params = rs.DataCopyExtParams(rows, count * rs.sizeof(data.dtype), 0, 0, 0)
    for _ in range(tiles):
        rs.DataCopyPad(local, gm, params, rs.DataCopyPadExtParams())


def scalar_add(z, x, y, count):
    for k in range(count):
        z.SetValue(k, x.GetValue(k) + y.GetValue(k))


def gelu_by_calls(y, x, count):
    vf.gelu_steps(rs, y, x, count)


def gelu_with_barriers(y, x, count):
    class Calls:
        def __getattr__(self, name):
            rs.PipeBarrier(rs.PIPE_V)
            return getattr(rs, name)

    vf.gelu_steps(Calls(), y, x, count)


def gelu_by_registers(y, x, count):
    vf.gelu(x.GetPhyAddr(), y.GetPhyAddr(), count)
