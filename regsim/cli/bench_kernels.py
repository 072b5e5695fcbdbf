"""The kernels of `regsim bench`, written as a user would write them."""

import numpy as np

import regsim as rs
from regsim import reg

F32, LANES = np.dtype(np.float32), 64


@rs.simd_vf
def add(x: rs.Pointer, y: rs.Pointer, z: rs.Pointer, count: int) -> None:
    a, b = reg.RegTensor(F32), reg.RegTensor(F32)
    for at in range(0, count, LANES):
        mask, count = reg.UpdateMask(F32, count)
        reg.LoadAlign(a, x + at)
        reg.LoadAlign(b, y + at)
        reg.Add(a, a, b, mask)
        reg.StoreAlign(z + at, a, mask)


@rs.simd_vf
def gated(x: rs.Pointer, y: rs.Pointer, z: rs.Pointer, count: int) -> None:
    a, b = reg.RegTensor(F32), reg.RegTensor(F32)
    for at in range(0, count, LANES):
        mask, count = reg.UpdateMask(F32, count)
        reg.LoadAlign(a, x + at)
        reg.LoadAlign(b, y + at)
        reg.Neg(b, b, mask)
        reg.Exp(b, b, mask)
        reg.Adds(b, b, 1.0, mask)
        reg.Div(a, a, b, mask)
        reg.StoreAlign(z + at, a, mask)


@rs.kernel
def queued_add(x: rs.Pointer, y: rs.Pointer, z: rs.Pointer, share: int, tile: int) -> None:
    pipe, queues = (
        rs.TPipe(),
        [rs.TQue(place, 2) for place in (rs.TPosition.VECIN, rs.TPosition.VECIN, rs.TPosition.VECOUT)],
    )
    tensors = [rs.GlobalTensor(F32) for _ in queues]
    for queue, tensor, pointer in zip(queues, tensors, (x, y, z), strict=True):
        pipe.InitBuffer(queue, 2, tile * F32.itemsize)
        tensor.SetGlobalBuffer(pointer + rs.GetBlockIdx() * share)
    in_x, in_y, out = queues
    for at in range(0, share, tile):
        for queue, tensor in zip((in_x, in_y), tensors, strict=False):
            local = queue.AllocTensor(F32)
            rs.DataCopy(local, tensor[at], tile)
            queue.EnQue(local)
        a, b, c = in_x.DeQue(F32), in_y.DeQue(F32), out.AllocTensor(F32)
        rs.Add(c, a, b, tile)
        out.EnQue(c)
        in_x.FreeTensor(a)
        in_y.FreeTensor(b)
        rs.DataCopy(tensors[2][at], out.DeQue(F32), tile)
        out.FreeTensor(c)
