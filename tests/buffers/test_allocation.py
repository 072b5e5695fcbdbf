import numpy as np
import pytest

import regsim as rs
from tests.buffers.test_queues import address, both_chips, cycle, queue_of
from tests.isa.judging import effect_of, oracle_for, row
from tests.support import F32, fault, fault_unless, flag, gm, launch, twins

P, Event, Pipe = rs.TPosition, rs.HardEvent, rs.TPipe


def buffer_of(size, owner):
    buffer = rs.TBuf()
    owner.InitBuffer(buffer, size)
    return buffer


@oracle_for(Pipe, Pipe.InitBuffer, rs.TBuf, rs.TBuf.Get, rs.TBuf.GetWithOffset, rs.PopStackBuffer)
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
        assert address(buffer_of(32, pipe).Get(F32)) == 0 and address(queue_of(pipe=pipe).AllocTensor(F32)) == 32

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


@oracle_for(Pipe.AllocEventID, Pipe.ReleaseEventID, Pipe.FetchEventID, Pipe.Init, rs.GetTPipePtr)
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


@pytest.mark.parametrize(
    "ending, ordered", [row(Pipe.Reset, False), row(Pipe.DestroyWithoutPipeAll, False), row(Pipe.Destroy, True)]
)
def test_only_destroy_is_a_barrier(ending, ordered):
    def body(x):
        pipe = rs.TPipe()
        rs.DataCopy(buffer_of(256, pipe).Get(F32), gm(x), 64)
        ending(pipe)
        pipe.Init()
        tile = buffer_of(256, pipe).Get(F32)
        rs.Add(tile, tile, tile, 64)

    with fault_unless(ordered, "pipe-hazard", at="rs.Add"):
        launch(body, np.ones(64, F32))


@effect_of(rs.TBufPool.Reset)
@twins
@both_chips
def test_pools_that_share_memory_need_a_reset_between_stages(fixed, arch):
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

    # On 3510 the two stages' buffers have the same mutex, which orders them by itself.
    with rs.config(arch=arch), fault_unless(fixed or arch == 3510, "pipe-hazard", at="rs.DataCopy"):
        launch(body, np.arange(128, dtype=F32))


@oracle_for(rs.TBufPool, rs.TBufPool.InitBufPool, Pipe.InitBufPool)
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


@oracle_for(
    rs.LocalMemAllocator, rs.LocalMemAllocator.Alloc, rs.LocalMemAllocator.GetCurAddr, rs.LocalTensor.GetPosition
)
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


@effect_of(rs.InitSocState)
def test_soc_state_keeps_only_the_float_saturation_bit():
    def body(z):
        rs.SetCtrlSpr(48, 48, 0)
        rs.SetCtrlSpr(59, 59, 1)
        rs.SetCtrlSpr(60, 60, 0)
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


def test_queues_and_pools_share_28_mutex_ids_on_3510():
    def body(last):
        pipe, pool, sharing = rs.TPipe(), rs.TBufPool(P.VECCALC, 16), rs.TBufPool(P.VECCALC, 16)
        pipe.InitBufPool(pool, 4096)
        pipe.InitBufPool(sharing, 32, pool)
        queue_of(count=16, pipe=sharing)
        buffer_of(32, pipe)
        for each in [queue_of(pipe=pipe) for _ in range(11)]:
            cycle(each)
        assert rs.AllocMutexID() == 27
        rs.ReleaseMutexID(27)
        queue_of(count=last, pipe=pipe)
        pipe.Reset()
        assert rs.AllocMutexID() == 0

    launch(body, 1)
    with fault("capacity", says="InitBufPool took 16"):
        launch(body, 2)


@both_chips
@pytest.mark.parametrize("size", [4, 5])
def test_a_nested_pool_is_no_larger_than_its_parent(size, arch):
    def body():
        outer, inner = rs.TBufPool(P.VECCALC), rs.TBufPool(P.VECCALC, size)
        rs.TPipe().InitBufPool(outer, 1024)
        queue_of(pipe=outer)
        outer.InitBufPool(inner, 512)
        cycle(queue_of(count=2, pipe=inner))

    with rs.config(arch=arch), fault_unless(size == 4, "capacity"):
        launch(body)


@pytest.mark.parametrize("arch, code, stages", [(2201, "buffer-misuse", 1), (3510, "capacity", 2)])
@twins
def test_reset_does_not_give_a_pool_everything_back(arch, code, stages, fixed):
    def body():
        pipe, pool = rs.TPipe(), rs.TBufPool(P.VECCALC)
        buffer_of(32, pipe)
        pipe.InitBufPool(pool, 512)
        for _ in range(stages + (not fixed)):
            assert address(queue_of(count=2, pipe=pool).AllocTensor(F32)) == 32
            pool.Reset()

    with rs.config(arch=arch), fault_unless(fixed, code):
        launch(body)


@both_chips
def test_reset_orders_the_vector_pipe_before_copies_out_only_on_3510(arch):
    def body(z):
        pipe = rs.TPipe()
        rs.Duplicate(tile := buffer_of(32, pipe).Get(F32), 1, 8)
        pipe.Reset()
        rs.DataCopy(gm(z), tile, 8)

    with rs.config(arch=arch), fault_unless(arch == 3510, "pipe-hazard"):
        launch(body, np.zeros(8, F32))


@twins
def test_a_tbuf_has_the_calls_of_a_queue_but_orders_nothing(fixed):
    def body(x):
        pipe = rs.TPipe()
        source = queue_of(pipe=pipe) if fixed else buffer_of(256, pipe)
        rs.DataCopy(tile := source.AllocTensor(F32), gm(x), 64)
        source.EnQue(tile)
        rs.Adds(tile := source.DeQue(F32), tile, 1, 64)
        source.FreeTensor(tile)

    with fault_unless(fixed, "pipe-hazard", at="rs.Adds"):
        launch(body, np.ones(64, F32))


@oracle_for(rs.TBuf.AllocTensor, rs.TBuf.EnQue, rs.TBuf.DeQue, rs.TBuf.FreeTensor)
def test_a_tbuf_always_hands_out_its_one_buffer():
    def body():
        buffer = buffer_of(256, rs.TPipe())
        buffer.EnQue(tile := buffer.AllocTensor(F32))
        tile.SetValue(63, 5)
        buffer.FreeTensor(tile)
        assert [(each.GetSize(), each.GetValue(63)) for each in (tile, buffer.DeQue(F32))] == [(64, 5)] * 2

    launch(body)


@both_chips
@pytest.mark.parametrize(
    "calls, code", [((), None), (("Wait", "Set"), None), (("Set", "Wait"), "sync-misuse"), (("Wait",), "deadlock")]
)
def test_a_pipe_keeps_three_flags_up_on_a_cube_core(calls, code, arch):
    def body():
        for _ in range(2):
            assert rs.TPipe().FetchEventID(Event.M_MTE1) == 3
        for name in calls:
            getattr(rs, f"{name}Flag")(Event.M_MTE1, 2)

    with rs.config(arch=arch), fault_unless(code is None, code):
        launch(body, core="cube")


@effect_of(rs.TSCM)
def test_tscm_takes_the_top_of_l1_for_both_vector_cores():
    def body(seen):
        pipe, top = rs.TPipe(), rs.TSCM(P.VECOUT)
        pipe.InitBuffer(top, 1, 1024)
        seen.append((512 << 10) - top.AllocTensor(F32).GetPhyAddr().address)
        with fault("capacity"):
            pipe.InitBuffer(rs.TBuf(P.A1), (511 << 10) + 32)

    launch(body, seen := [], core="mix")
    assert seen == [1024, 2048, 1024]


def test_a_comment_frees_the_reserved_part_of_ub():
    def body():
        rs.TPipe().InitBuffer(rs.TBuf(), 256 << 10)  # regsim: ignore[capacity]
        with fault("capacity", says="reserved"):
            rs.TPipe().InitBuffer(rs.TBuf(), 256 << 10)

    launch(body)
