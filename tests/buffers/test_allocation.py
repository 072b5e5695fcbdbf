import numpy as np
import pytest

import regsim as rs
from tests.buffers.test_queues import address, queue_of
from tests.support import F32, fault, fault_unless, flag, gm, launch, twins

P, Event = rs.TPosition, rs.HardEvent


def buffer_of(size, owner):
    buffer = rs.TBuf()
    owner.InitBuffer(buffer, size)
    return buffer


def test_lengths_round_up_and_follow_each_other():
    def body():
        pipe, by_keyword, queue = rs.TPipe(), rs.TBuf(P.VECCALC), rs.TQue(P.VECIN, 1)
        first = buffer_of(33, pipe).Get(F32)
        pipe.InitBuffer(buf=by_keyword, len=256)
        part = by_keyword.GetWithOffset(np.int16, 10, 64)
        assert (address(first), first.GetSize(), address(part), part.GetSize()) == (0, 16, 128, 10)
        assert by_keyword.Get(F32, 5).GetLength() == 20
        pipe.InitBuffer(queue, (1024, 64), (4096, 32), (2048, 32))
        assert [address(queue.AllocTensor(F32)) for _ in range(3)] == [1024, 4096, 2048]
        rest = rs.LocalTensor(np.uint8)
        assert rs.PopStackBuffer(rest) and (address(rest), rest.GetSize()) == (320, rs.GetUBSizeInBytes() - 320)
        pipe.Reset()
        assert address(buffer_of(32, pipe).Get(F32)) == 0

    launch(body)


@pytest.mark.parametrize("arch", [2201, 3510])
def test_the_platform_reports_exactly_what_fits(arch):
    def body(size):
        pipe = rs.TPipe()
        buffer_of(1024, pipe)
        buffer_of(size - 1024, pipe)

    with rs.config(arch=arch):
        size = rs.PlatformAscendC().GetCoreMemSize(rs.CoreMemType.UB)
        launch(body, size)
        with fault("capacity", says="takes 1024 bytes"):
            launch(body, size + 1)


@pytest.mark.parametrize(
    "action, code",
    [
        (lambda pipe: [buffer_of(32, pipe) for _ in range(65)], "capacity"),
        (lambda pipe: buffer_of(-1, pipe), "bad-operand"),
        (lambda pipe: buffer_of(32.0, pipe), "bad-operand"),
        (lambda pipe: pipe.InitBuffer(rs.TQue(P.VECIN, 1), 256), "bad-operand"),
        (lambda pipe: pipe.InitBuffer(rs.TQue(P.VECIN, 1), (0, 32), 32), "bad-operand"),
        (lambda pipe: buffer_of(64, pipe).Get(F32, 17), "out-of-bounds"),
        (lambda pipe: buffer_of(64, pipe).GetWithOffset(F32, 9, 32), "out-of-bounds"),
        (lambda pipe: buffer_of(64, pipe).GetWithOffset(F32, 1, 4), "misaligned"),
        (lambda pipe: rs.TBuf().Get(F32), "bad-operand"),
        (lambda pipe: (rs.TPipe(), buffer_of(32, pipe)), "buffer-misuse"),
        (lambda pipe: (pipe.Destroy(), rs.GetTPipePtr()), "bad-operand"),
        (lambda pipe: [pipe.AllocEventID(Event.V_S) for _ in range(9)], "capacity"),
        (lambda pipe: pipe.FetchEventID(3), "bad-operand"),
        (lambda pipe: buffer_of(32, rs.TBufPool(P.VECCALC)), "bad-operand"),
        (lambda pipe: pipe.InitBufPool(rs.TBuf(), 32), "bad-operand"),
    ],
)
def test_bad_requests(action, code):
    with fault(code):
        launch(lambda: action(rs.TPipe()))


def test_event_ids_are_the_lowest_free():
    def body():
        pipe = rs.TPipe()
        assert [pipe.AllocEventID(Event.V_S) for _ in range(3)] == [0, 1, 2]
        pipe.ReleaseEventID(Event.V_S, 1)
        assert [pipe.FetchEventID(event) for event in (Event.V_S, Event.V_S, Event.S_V)] == [1, 1, 0]
        pipe.Destroy()
        pipe.Init()
        assert rs.GetTPipePtr() is pipe and pipe.FetchEventID(Event.V_S) == 0

    launch(body)


@pytest.mark.parametrize("ending, ordered", [("Reset", False), ("DestroyWithoutPipeAll", False), ("Destroy", True)])
def test_only_destroy_is_a_barrier(ending, ordered):
    def body(x):
        pipe = rs.TPipe()
        rs.DataCopy(buffer_of(256, pipe).Get(F32), gm(x), 64)
        getattr(pipe, ending)()
        pipe.Init()
        tile = buffer_of(256, pipe).Get(F32)
        rs.Add(tile, tile, tile, 64)

    with fault_unless(ordered, "pipe-hazard", at="rs.Add"):
        launch(body, np.ones(64, F32))


@twins
def test_pools_that_share_memory_need_a_reset_between_stages(fixed):
    def body(x):
        pipe, first, second = rs.TPipe(), rs.TBufPool(P.VECCALC), rs.TBufPool(P.VECCALC)
        buffer_of(64, pipe)
        pipe.InitBufPool(first, 512)
        pipe.InitBufPool(second, 256, first)
        for stage, pool in enumerate((first, second)):
            queue = queue_of(pipe=pool)
            tile = queue.AllocTensor(F32)
            assert address(tile) == 64
            rs.DataCopy(tile, gm(x)[64 * stage], 64)
            queue.EnQue(tile)
            tile = queue.DeQue(F32)
            rs.Add(tile, tile, tile, 64)
            queue.FreeTensor(tile)
            if fixed:
                pool.Reset()

    with fault_unless(fixed, "pipe-hazard", at="rs.DataCopy"):
        launch(body, np.arange(128, dtype=F32))


def test_pools_nest_and_have_limits():
    def body():
        pipe, outer, inner = rs.TPipe(), rs.TBufPool(P.VECCALC), rs.TBufPool(P.VECCALC, 1)
        pipe.InitBufPool(outer, 256)
        buffer_of(96, outer)
        outer.InitBufPool(inner, 128)
        assert [address(buffer_of(32, owner).Get(F32)) for owner in (inner, outer, pipe)] == [96, 224, 256]
        with fault("capacity", says="at most 1"):
            buffer_of(32, inner)
        with fault("capacity", says="288 bytes, of 256"):
            buffer_of(32, outer)
        with fault("capacity", says="has 128"):
            pipe.InitBufPool(rs.TBufPool(P.VECCALC), 160, inner)

    launch(body)


@twins
def test_the_allocator_does_not_round(fixed):
    def body():
        allocator = rs.LocalMemAllocator()
        allocator.Alloc(F32, 8 if fixed else 1)
        tile = allocator.Alloc(P.VECIN, np.float16, 32)
        assert (address(tile), tile.GetSize(), tile.GetPosition(), allocator.GetCurAddr()) == (32, 32, P.VECIN, 96)
        with fault("bad-operand"):
            allocator.Alloc(P.A1, F32, 8)
        with fault("capacity"):
            rs.LocalMemAllocator(rs.Hardware.L0A).Alloc(F32, 16385)

    with fault_unless(fixed, "misaligned", at="np.float16"):
        launch(body)


def test_soc_state_keeps_only_the_float_saturation_bit():
    def body(z):
        rs.SetCtrlSpr(48, 48, 0)
        rs.SetCtrlSpr(59, 60, 1)
        rs.SetAtomicAdd(F32)
        rs.InitSocState()
        assert (rs.GetCtrlSpr(48, 48), rs.GetCtrlSpr(59, 60)) == (0, 2)
        tile = rs.LocalTensor(F32, P.VECIN, 0, 8)
        rs.DataCopy(tile, gm(z), 8)
        flag(Event.MTE2_MTE3)
        rs.DataCopy(gm(z), tile, 8)

    z = np.ones(8, F32)
    launch(body, z)
    assert (z == 1).all()
