"""The 64-bit form of a pointer, and the table behind it."""

import mmap

import numpy as np

import regsim as rs
from regsim.state.handles import ENTRIES, GENERATIONS
from regsim.state.running import running_core
from tests.buffers.test_queues import cycle, queue_of
from tests.support import F32, fault, flag, gm, launch, ub


def test_adding_to_a_handle_moves_the_pointer():
    def body(x):
        table = running_core().buffers
        for pointer in (x, ub(F32, 8, 64).GetPhyAddr(), queue_of().AllocTensor(F32).GetPhyAddr()):
            handle = table.handle(pointer)
            assert 0 < handle < 1 << 63
            for elements in (0, 3, -5, 1 << 38):
                assert table.handle(pointer + elements) == handle + 4 * elements
                assert table.pointer(handle + 4 * elements, pointer.dtype) == pointer + elements
            assert table.handle(pointer + (1 << 50)) == 0
        assert table.pointer(0, x.dtype) is table.pointer(-1, x.dtype) is None

    launch(body, np.zeros(8, F32))


def test_a_handle_goes_stale_when_its_tensor_is_freed():
    def body():
        table, queue = running_core().buffers, queue_of()
        old = table.handle(tile := queue.AllocTensor(F32))
        queue.FreeTensor(tile)
        for _ in range(GENERATIONS - 2):
            cycle(queue)
        new = table.handle(queue.AllocTensor(F32))
        table.pointer(new, tile.dtype)[0] = 1
        with fault("buffer-misuse", says="after FreeTensor"):
            table.pointer(old, tile.dtype)[0] = 1

    launch(body)


def test_a_block_may_make_more_buffers_than_the_table_has_entries():
    def body(x, z):
        pipe, first = rs.TPipe(), ub(F32, 8, 1024)
        lost = queue_of(pipe=pipe)
        pipe.Reset()
        kept = queue_of(pipe=pipe)
        for k in range(ENTRIES + 8):
            ub(F32, 8, 2048 + 32 * k)
        cycle(kept)
        for _ in range(2):
            rs.DataCopy(first, gm(x), 8)
            rs.PipeBarrier(rs.PIPE_ALL)
        rs.DataCopy(gm(z), first, 8)
        with rs.config(ignore={"buffer-misuse"}), fault("buffer-misuse", says="long ago"):
            cycle(lost)

    launch(body, np.arange(8, dtype=F32), z := np.zeros(8, F32))
    assert z.tolist() == list(range(8))


def test_copies_reach_beyond_4_gib():
    def body(x):
        tile, far = ub(np.uint8, 32), gm(x)
        for k in range(3):
            rs.DataCopy(tile, far[(4 << 30) + 32 * k], 32)
            flag(rs.HardEvent.MTE2_MTE3)
            rs.DataCopy(far[(4 << 30) + 32 * k + 32], tile, 32)
            flag(rs.HardEvent.MTE3_MTE2)

    x = np.frombuffer(mmap.mmap(-1, (4 << 30) + 128), np.uint8)
    x[4 << 30] = 7
    launch(body, x)
    assert x[4 << 30 :: 32].tolist() == [7] * 4 and not x[:128].any()
