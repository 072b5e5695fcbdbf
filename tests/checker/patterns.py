"""Correct kernels in the patterns of production code. Each function launches one and checks its result.

Every statement that synchronises is needed, unless its comment says why it is redundant.
"""

import numpy as np

import regsim as rs
from regsim import reg
from tests.support import F32, flag, gm, launch, ub

Event, Memory, Position = rs.HardEvent, reg.MemType, rs.TPosition
MERGING = reg.MaskMergeMode.MERGING


def numbers(*shape):
    return np.random.default_rng(0).integers(-99, 100, shape).astype(F32)


def copy_in(dst, src, count):
    rs.DataCopyPad(dst, src, rs.DataCopyExtParams(1, 4 * count, 0, 0, 0), rs.DataCopyPadExtParams())


def copy_out(dst, src, count):
    rs.DataCopyPad(dst, src, rs.DataCopyExtParams(1, 4 * count, 0, 0, 0))


def hand_over(queue, tensor):
    queue.EnQue(tensor)
    queue.DeQue(tensor.dtype)


def queues(pipe, buffers, *positions):
    made = [rs.TQue(position, 1) for position in positions]
    for queue in made:
        pipe.InitBuffer(queue, buffers, 256)
    return made


def result(body, x, shape, blocks=1, **options):
    z = np.zeros(shape, F32)
    launch(lambda x, z: body(gm(x), gm(z)), x, z, blocks=blocks, **options)
    return z


def double_buffered_queues():
    def body(x, z):
        inputs, outputs = queues(rs.TPipe(), 2, Position.VECIN, Position.VECOUT)
        for start in range(0, 300, 64):
            count, a, b = min(64, 300 - start), inputs.AllocTensor(F32), outputs.AllocTensor(F32)
            copy_in(a, x[start], count)
            hand_over(inputs, a)
            rs.Muls(b, a, 3.0, count)
            inputs.FreeTensor(a)
            hand_over(outputs, b)
            copy_out(z[start], b, count)
            outputs.FreeTensor(b)

    assert (result(body, numbers(300), 300) == 3 * numbers(300)).all()


def copy_through_a_bound_queue():
    def body(x, z):
        queue = rs.TQueBind(Position.VECIN, Position.VECOUT, 1)
        rs.TPipe().InitBuffer(queue, 2, 256)
        for start in range(0, 256, 64):
            tile = queue.AllocTensor(F32)
            rs.DataCopy(tile, x[start], 64)
            hand_over(queue, tile)
            rs.DataCopy(z[start], tile, 64)
            queue.FreeTensor(tile)

    assert (result(body, numbers(256), 256) == numbers(256)).all()


def ping_pong_flags():
    def body(x, z):
        inputs, outputs = ub(F32, 128), ub(F32, 128, 512)
        for side in range(2):
            rs.SetFlag(Event.V_MTE2, side)
            rs.SetFlag(Event.MTE3_V, side)
        for k in range(5):
            side = k % 2
            rs.WaitFlag(Event.V_MTE2, side)
            rs.DataCopy(inputs[64 * side], x[64 * k], 64)
            flag(Event.MTE2_V, side)
            rs.WaitFlag(Event.MTE3_V, side)
            rs.Adds(outputs[64 * side], inputs[64 * side], 1.0, 64)
            rs.SetFlag(Event.V_MTE2, side)
            flag(Event.V_MTE3, side)
            rs.DataCopy(z[64 * k], outputs[64 * side], 64)
            rs.SetFlag(Event.MTE3_V, side)
        for side in range(2):
            rs.WaitFlag(Event.V_MTE2, side)
            rs.WaitFlag(Event.MTE3_V, side)

    assert (result(body, numbers(320), 320) == numbers(320) + 1).all()


def one_buffer_in_place():
    def body(x, z):
        tile = ub(F32, 64)
        for start in range(0, 192, 64):
            rs.DataCopy(tile, x[start], 64)
            flag(Event.MTE2_V)
            rs.Abs(tile, tile, 64)
            flag(Event.V_MTE3)
            rs.DataCopy(z[start], tile, 64)
            flag(Event.V_MTE2)  # redundant: MTE2 waits for MTE3, which has waited for V
            flag(Event.MTE3_MTE2)

    assert (result(body, numbers(192), 192) == abs(numbers(192))).all()


def hand_split_scratch_on_2201():
    def body(x, z):
        scratch = rs.TBuf(Position.VECCALC)
        rs.TPipe().InitBuffer(scratch, 768)
        a, square, cube = (scratch.Get(F32)[64 * k] for k in range(3))
        rs.DataCopy(a, x, 64)
        flag(Event.MTE2_V)
        rs.Mul(square, a, a, 64)
        rs.PipeBarrier(rs.PIPE_V)
        rs.Mul(cube, square, a, 64)
        rs.PipeBarrier(rs.PIPE_V)
        rs.Adds(square, a, 1.0, 64)
        rs.PipeBarrier(rs.PIPE_V)  # redundant: the flag waits for all of V
        flag(Event.V_MTE3)
        rs.DataCopy(z, square, 128)

    x = numbers(64)
    with rs.config(arch=2201):
        assert (result(body, x, (2, 64), auto_sync=False) == [x + 1, x**3]).all()


def automatic_synchronisation_on_2201():
    def body(x, z):
        tile = ub(F32, 64)
        rs.DataCopy(tile, x, 64)
        first = tile.GetValue(0)
        flag(Event.MTE2_V)  # redundant: the scalar unit has waited for MTE2, and it issues the rest
        rs.Adds(tile, tile, -first, 64)
        rs.PipeBarrier(rs.PIPE_V)  # redundant: auto_sync orders V with V
        rs.Muls(tile, tile, 2.0, 64)
        tile.SetValue(0, first)
        flag(Event.S_MTE3)  # redundant: auto_sync orders S with MTE3
        rs.DataCopy(z, tile, 64)

    x = numbers(64)
    with rs.config(arch=2201):
        assert (result(body, x, 64) == [x[0], *(2 * (x[1:] - x[0]))]).all()


def row_sums_through_the_scalar_unit():
    def body(x, z):
        row, total, work, sums = ub(F32, 64), ub(F32, 8, 256), ub(F32, 8, 288), ub(F32, 8, 320)
        for k in range(3):
            rs.DataCopy(row, x[64 * k], 64)
            flag(Event.MTE2_V)
            rs.ReduceSum(total, row, work, 64)
            flag(Event.V_S)  # redundant: ReduceSum by count waits for its result
            sums.SetValue(k, total.GetValue(0))
            flag(Event.S_V)
        flag(Event.S_MTE3)
        copy_out(z, sums, 3)

    assert (result(body, numbers(3, 64), 3, auto_sync=False) == numbers(3, 64).sum(1)).all()


def a_block_shared_by_two_pipes():
    def body(x, z):
        block = ub(F32, 8)
        rs.Duplicate(block, 1.0, 7)
        block.SetValue(7, 2.0)
        flag(Event.V_MTE3)
        flag(Event.S_MTE3)
        rs.DataCopy(z, block, 8)

    assert result(body, numbers(8), 8, auto_sync=False).tolist() == [1] * 7 + [2]


def clear_then_add_atomically():
    def body(x, z):
        zeros, mine, core = ub(F32, 16), ub(F32, 64, 64), rs.GetBlockIdx()
        rs.Duplicate(zeros, 0.0, 16)
        flag(Event.V_MTE3)
        rs.DataCopy(z[16 * core], zeros, 16)
        rs.DataCopy(mine, x[64 * core], 64)
        rs.SyncAll()
        flag(Event.MTE2_MTE3)  # redundant: SyncAll drains the pipes
        rs.SetAtomicAdd(F32)
        rs.DataCopy(z, mine, 64)
        rs.DisableDmaAtomic()

    assert (result(body, numbers(4, 64), 64, blocks=4) == numbers(4, 64).sum(0)).all()


def two_stages_through_a_workspace():
    def body(x, z, partial):
        row, every, core = ub(F32, 8), ub(F32, 24, 32), rs.GetBlockIdx()
        rs.DataCopy(row, gm(x)[8 * core], 8)
        flag(Event.MTE2_MTE3)
        rs.DataCopy(gm(partial.view(F32))[8 * core], row, 8)
        rs.SyncAll()
        if core == 0:
            rs.DataCopy(every, gm(partial.view(F32)), 24)
            flag(Event.MTE2_V)
            rs.Add(row, every, every[8], 8)
            rs.Add(row, row, every[16], 8)
            flag(Event.V_MTE3)
            rs.DataCopy(gm(z), row, 8)

    z = np.zeros(8, F32)
    launch(body, numbers(3, 8), z, rs.workspace(96), blocks=3)
    assert (z == numbers(3, 8).sum(0)).all()


def overwrite_part_of_the_output():
    def body(x, z):
        fill, data = ub(F32, 64), ub(F32, 16, 256)
        rs.Duplicate(fill, 0.5, 64)
        flag(Event.V_MTE3)
        rs.DataCopy(z, fill, 64)
        copy_in(data, x, 10)
        flag(Event.MTE2_MTE3)
        rs.PipeBarrier(rs.PIPE_MTE3)
        copy_out(z[3], data, 10)

    assert result(body, numbers(10), 64).tolist() == [0.5] * 3 + numbers(10).tolist() + [0.5] * 51


def a_last_tile_that_steps_back():
    def body(x, z):
        for k, start in enumerate((0, 64, 100)):
            tile = ub(F32, 64, 256 * k)
            rs.DataCopy(tile, x[start], 64)
            flag(Event.MTE2_MTE3)
            rs.PipeBarrier(rs.PIPE_MTE3)  # redundant: where the tiles overlap they hold the same bytes
            rs.DataCopy(z[start], tile, 64)

    assert (result(body, numbers(164), 164) == numbers(164)).all()


def mutexes_around_two_buffers():
    def body(x, z):
        for k in range(4):
            side, tile = k % 2, ub(F32, 64, 256 * (k % 2))
            rs.Mutex.Lock(rs.PIPE_MTE2, side)
            rs.DataCopy(tile, x[64 * k], 64)
            rs.Mutex.Unlock(rs.PIPE_MTE2, side)
            rs.Mutex.Lock(rs.PIPE_V, side)
            rs.Muls(tile, tile, 2.0, 64)
            rs.Mutex.Unlock(rs.PIPE_V, side)
            rs.Mutex.Lock(rs.PIPE_MTE3, side)
            rs.DataCopy(z[64 * k], tile, 64)
            rs.Mutex.Unlock(rs.PIPE_MTE3, side)

    assert (result(body, numbers(256), 256) == 2 * numbers(256)).all()


def tails_that_reach_into_the_other_buffer():
    @rs.simd_vf
    def relu(data, count, passes):
        a, zero, positive, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.MaskReg(), reg.CreateMask(F32)
        reg.Duplicate(zero, 0.0)
        for i in range(passes):
            mask, count = reg.UpdateMask(F32, count)
            reg.LoadAlign(a, data + 64 * i)
            reg.Compare(positive, a, zero, full, mode=rs.CMPMODE.GT)
            reg.Select(a, a, zero, positive)
            reg.StoreAlign(data + 64 * i, a, mask)

    def body(x, z):
        both = ub(F32, 144)
        copy_in(both, x, 70)
        flag(Event.MTE2_V)
        copy_in(both[72], x[70], 70)
        relu(both.GetPhyAddr(), 70, 3)
        flag(Event.V_MTE3)
        copy_out(z, both, 70)
        flag(Event.MTE2_V)
        relu(both.GetPhyAddr(72), 70, 3)
        flag(Event.V_MTE3)
        copy_out(z[70], both[72], 70)

    assert (result(body, numbers(140), 140) == np.maximum(numbers(140), 0)).all()


def accumulate_beside_a_copy_in_flight():
    @rs.simd_vf
    def total(out, data, count):
        a, b, acc, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
        reg.Duplicate(acc, 0.0)
        for i in range(4):
            mask, count = reg.UpdateMask(F32, count)
            reg.LoadAlign(a, data + 64 * i)
            if i % 2:
                reg.Muls(b, a, 2.0, full)
            else:
                reg.Adds(b, a, 0.0, full)
            reg.Add(b, b, a, mask)
            reg.Add(acc, acc, b, mask, mode=MERGING)
        reg.Reduce(acc, acc, full)
        reg.StoreAlign(out, acc, full, dist=reg.StoreDist.DIST_FIRST_ELEMENT_B32)

    def body(x, z):
        data, neighbour, out = ub(F32, 136), ub(F32, 128, 544), ub(F32, 8, 2048)
        rs.DataCopy(data, x, 136)
        flag(Event.MTE2_V)
        rs.DataCopy(neighbour, x, 128)
        total(out.GetPhyAddr(), data.GetPhyAddr(), 136)
        flag(Event.V_MTE3)
        copy_out(z, out, 1)

    x = numbers(136)
    assert result(body, x, 1) == 2 * x.sum() + x[64:128].sum()


def row_maxima_stored_and_broadcast():
    @rs.simd_vf
    def subtract_maxima(x, tops, rows):
        a, top, each, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
        for row in range(rows):
            reg.LoadAlign(a, x + 64 * row)
            reg.Reduce(top, a, full, type=reg.ReduceType.MAX)
            reg.StoreAlign(tops + row, top, full, dist=reg.StoreDist.DIST_FIRST_ELEMENT_B32)
        reg.LocalMemBar(Memory.VEC_STORE, Memory.VEC_LOAD)
        reg.LocalMemBar(Memory.VEC_LOAD, Memory.VEC_STORE)  # redundant: each store is computed from its own load
        for row in range(rows):
            reg.LoadAlign(a, x + 64 * row)
            reg.LoadAlign(each, tops + row, dist=reg.LoadDist.DIST_BRC_B32)
            reg.Sub(a, a, each, full)
            reg.StoreAlign(x + 64 * row, a, full)

    x = numbers(5, 64)
    subtract_maxima(x, np.zeros(5, F32), 5)
    assert (x == numbers(5, 64) - numbers(5, 64).max(1, keepdims=True)).all()


def fold_in_halves():
    @rs.simd_vf
    def fold(x, levels):
        low, high, both, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
        for level in range(levels):
            half = 1 << levels - 1 - level
            for i in range(half):
                reg.LoadAlign(low, x + 64 * i)
                reg.LoadAlign(high, x + 64 * (half + i))
                reg.Add(both, low, high, full)
                reg.StoreAlign(x + 64 * i, both, full)
            reg.LocalMemBar(Memory.VEC_STORE, Memory.VEC_LOAD)

    x = numbers(8, 64)
    fold(x, 3)
    assert (x[0] == numbers(8, 64).sum(0)).all()


def defaults_then_exceptions():
    @rs.simd_vf
    def pad(z, x, count):
        filler, data, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
        reg.Duplicate(filler, 0.5)
        reg.StoreAlign(z, filler, full)
        reg.LocalMemBar(Memory.VEC_STORE, Memory.VEC_STORE)
        reg.LoadAlign(data, x)
        reg.StoreAlign(z, data, reg.UpdateMask(F32, count)[0])

    z = np.zeros(64, F32)
    pad(z, numbers(10), 10)
    assert z.tolist() == numbers(10).tolist() + [0.5] * 54


def take_and_clear_then_read_as_a_scalar():
    @rs.simd_vf
    def drain(z, x):
        a, zero, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
        reg.Duplicate(zero, 0.0)
        reg.LoadAlign(a, x)
        reg.StoreAlign(z, a, full)
        reg.LocalMemBar(Memory.VEC_LOAD, Memory.VEC_STORE)
        reg.StoreAlign(x, zero, full)
        reg.LocalMemBar(Memory.VEC_STORE, Memory.SCALAR_LOAD)
        z[64] = z[0] + z[63]

    x, z = numbers(64), np.zeros(65, F32)
    drain(z, x)
    assert not x.any() and z.tolist() == [*numbers(64), z[0] + z[63]]
