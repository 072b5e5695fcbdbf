import numpy as np
import pytest

import regsim as rs
from regsim import isa
from tests.isa.judging import effect_of, having, oracle_for
from tests.support import F32, fault, fault_unless, flag, gm, launch, twins

P, Event = rs.TPosition, rs.HardEvent
both_chips = pytest.mark.parametrize("arch", [2201, 3510])


def queue_of(position=P.VECIN, depth=1, count=1, pipe=None):
    queue = rs.TQue(position, depth)
    (pipe or rs.TPipe()).InitBuffer(queue, count, 256)
    return queue


def cycle(queue):
    queue.EnQue(queue.AllocTensor(F32))
    queue.FreeTensor(queue.DeQue(F32))


def address(tensor):
    return tensor.GetPhyAddr().view(np.uint8) - rs.LocalTensor(np.uint8, P.VECIN, 0, 0).GetPhyAddr()


def through(body, tiles=5, **options):
    x, z = np.arange(64 * tiles, dtype=F32), np.zeros(64 * tiles, F32)
    launch(lambda x, z: body(gm(x), gm(z)), x, z, **options)
    return x, z


@oracle_for(rs.TQueBind, rs.TQue.EnQue, rs.TQue.FreeTensor, having(rs.TQue.AllocTensor, "dtype"))
@twins
@both_chips
def test_only_a_bound_queue_protects_a_copy_out(fixed, arch):
    def body(x, z):
        queue = rs.TQueBind(P.VECIN, P.VECOUT, 1) if fixed else rs.TQue(P.VECIN, 1)
        rs.TPipe().InitBuffer(queue, 2, 256)
        for i in range(5):
            tile = queue.AllocTensor(F32)
            rs.DataCopy(tile, x[64 * i], 64)
            queue.EnQue(tile)
            tile = queue.DeQue(F32)
            rs.DataCopy(z[64 * i], tile, 64)
            queue.FreeTensor(tile)

    with rs.config(arch=arch), fault_unless(fixed, "pipe-hazard", at="rs.DataCopy(z"):
        np.testing.assert_array_equal(*through(body))


@twins
def test_veccalc_orders_the_copies_and_not_the_vector_pipe(fixed):
    def body(x, z):
        queue = queue_of(P.VECCALC)
        tile = queue.AllocTensor(F32)
        rs.DataCopy(tile, x, 64)
        queue.EnQue(tile)
        tile = queue.DeQue(F32)
        if not fixed:
            rs.Add(tile, tile, tile, 64)
        rs.DataCopy(z, tile, 64)

    with fault_unless(fixed, "pipe-hazard", at="rs.Add"):
        np.testing.assert_array_equal(*through(body, tiles=1))


@oracle_for(isa.instruction_of(rs.TQue.DeQue).forms[1])
@twins
def test_chosen_positions_let_one_buffer_visit_three_pipes(fixed):
    def body(x, z):
        queue = rs.TQueBind(P.VECIN, P.VECOUT, 1)
        rs.TPipe().InitBuffer(queue, 2, 256)
        for i in range(5):
            tile = queue.AllocTensor(F32)
            rs.DataCopy(tile, x[64 * i], 64)
            queue.EnQue(tile, src_user_pos=P.GM, dst_user_pos=P.VECIN)
            tile = queue.DeQue(P.GM, P.VECIN, F32)
            rs.Add(tile, tile, tile, 64)
            queue.EnQue(tile, src_user_pos=P.VECOUT, dst_user_pos=P.GM)
            tile = queue.DeQue(P.VECOUT, P.GM, F32) if fixed else queue.DeQue(F32)
            rs.DataCopy(z[64 * i], tile, 64)
            queue.FreeTensor(tile)

    with rs.config(arch=2201), fault_unless(fixed, "deadlock", at="DeQue", says="V_MTE3"):
        x, z = through(body)
        np.testing.assert_array_equal(z, 2 * x)


@oracle_for(having(rs.TQue.AllocTensor, "tensor"), having(rs.TQue.DeQue, "tensor"))
@twins
@both_chips
def test_depth_zero_works_in_place(fixed, arch):
    def body(x, z):
        pipe = rs.TPipe()
        source, sink = queue_of(P.VECIN, 0, 2, pipe), queue_of(P.VECOUT, 0, 2, pipe)
        a, b = rs.LocalTensor(F32), rs.LocalTensor(F32)
        assert pipe.FetchEventID(Event.MTE2_V) == (2 if arch == 2201 else 0)
        for i in range(5):
            source.AllocTensor(a)
            rs.DataCopy(a, x[64 * i], 64)
            source.EnQue(a)
            source.DeQue(a)
            sink.AllocTensor(b)
            rs.Add(b, a, a, 64)
            source.FreeTensor(a)
            if fixed:
                sink.EnQue(b)
            sink.DeQue(b)
            rs.DataCopy(z[64 * i], b, 64)
            sink.FreeTensor(b)

    with rs.config(arch=arch), fault_unless(fixed, "deadlock", at="sink.DeQue"):
        x, z = through(body)
        np.testing.assert_array_equal(z, 2 * x)


@effect_of(rs.TQue, rs.TQue.FreeAllEvent)
@pytest.mark.parametrize(
    "position, forward, backward",
    [
        (P.VECIN, Event.MTE2_V, Event.V_MTE2),
        (P.VECOUT, Event.V_MTE3, Event.MTE3_V),
        (P.VECCALC, Event.MTE2_MTE3, Event.MTE3_MTE2),
        *((position, Event.MTE2_MTE1, Event.MTE1_MTE2) for position in (P.A1, P.B1, P.C1)),
        *((position, Event.MTE1_M, Event.M_MTE1) for position in (P.A2, P.B2, P.C2)),
        (P.CO1, Event.M_FIX, Event.FIX_M),
    ],
)
def test_each_position_holds_ids_of_its_own_events(position, forward, backward):
    def body():
        queue, pipe = queue_of(position), rs.GetTPipePtr()

        def busy():
            return [event for event in Event if pipe.FetchEventID(event)]

        queue.EnQue(queue.AllocTensor(F32))
        assert busy() == [forward]
        tile = queue.DeQue(F32)
        assert (busy(), tile.GetPosition()) == ([], position)
        queue.FreeTensor(tile)
        assert busy() == [backward]
        queue.FreeAllEvent()
        assert busy() == []

    with rs.config(arch=2201):
        launch(body)


@oracle_for(isa.instruction_of(rs.TQue.DeQue).forms[0], rs.LocalTensor.SetUserTag)
@effect_of(rs.TQue.HasIdleBuffer, rs.TQue.HasTensorInQue, rs.TQue.VacantInQue, rs.TQue.GetTensorCountInQue)
def test_buffers_rotate_and_tensors_leave_in_order_with_their_tags():
    def body():
        queue = queue_of(depth=2, count=3)
        first, second, third = (queue.AllocTensor(F32) for _ in range(3))
        assert [address(each) for each in (first, second, third)] == [0, 256, 512]
        assert not queue.HasIdleBuffer() and not queue.HasTensorInQue() and first.GetUserTag() == -1
        third.SetUserTag(7)
        queue.EnQue(third)
        assert queue.VacantInQue()
        queue.EnQue(second)
        assert queue.GetTensorCountInQue() == 2 and not queue.VacantInQue()
        with fault("capacity", says="depth is 2"):
            queue.EnQue(first)
        assert queue.DeQue(np.int16).GetUserTag() == 7
        queue.FreeTensor(queue.DeQue(F32)[8])
        assert queue.HasIdleBuffer() and address(queue.AllocTensor(F32)) == 256

    launch(body)


@twins
def test_nine_buffers_at_one_position_run_out_of_event_ids(fixed):
    def body():
        pipe = rs.TPipe()
        for queue in [queue_of(pipe=pipe) for _ in range(9)]:
            cycle(queue)
            if fixed:
                queue.FreeAllEvent()

    with rs.config(arch=2201), fault_unless(fixed, "capacity", at="FreeTensor", says="of the VECIN queue holds one"):
        launch(body)


ID_CLASHES = {
    "set while a free holds it": lambda q, number: (cycle(q), flag(Event.V_MTE2, number())),
    "wait while a free holds it": lambda q, number: (
        cycle(q),
        rs.WaitFlag(Event.V_MTE2, n := number()),
        rs.SetFlag(Event.V_MTE2, n),
    ),
    "up when EnQue takes it": lambda q, number: (
        rs.SetFlag(Event.MTE2_V, n := number(Event.MTE2_V)),
        cycle(q),
        rs.WaitFlag(Event.MTE2_V, n),
    ),
}


@both_chips
@twins
@pytest.mark.parametrize("clash", ID_CLASHES.values(), ids=ID_CLASHES)
def test_a_kernel_and_a_queue_cannot_share_an_event_id(clash, fixed, arch):
    def body():
        clash(queue_of(), lambda event=Event.V_MTE2: rs.GetTPipePtr().AllocEventID(event) if fixed else 0)

    # The vector cores of 3510 give their queues no event ids.
    with rs.config(arch=arch), fault_unless(fixed or arch == 3510, "sync-misuse"):
        launch(body)


def test_a_comment_excuses_a_shared_event_id_and_a_ninth_one():
    def body():
        pipe = rs.TPipe()
        for queue in [queue_of(pipe=pipe) for _ in range(9)]:
            cycle(queue)  # regsim: ignore[capacity]
        flag(Event.V_MTE2, 0)  # regsim: ignore[sync-misuse]

    with rs.config(arch=2201):
        launch(body)


@twins
def test_a_kernel_and_a_queue_cannot_hold_one_mutex(fixed):
    def body():
        queue = queue_of()
        number = rs.AllocMutexID() if fixed else 0
        rs.Mutex.Lock(rs.PIPE_V, number)
        cycle(queue)
        rs.Mutex.Unlock(rs.PIPE_V, number)

    with fault_unless(fixed, "sync-misuse", says="locked mutex 0"):
        launch(body)


@pytest.mark.parametrize(
    "src, dst, is_ordered",
    [(P.VECCALC, P.VECOUT, True), (P.VECCALC, P.GM, True), (P.VECOUT, P.GM, True), (P.VECIN, P.VECOUT, False)],
)
@both_chips
def test_chosen_positions_name_pipes_on_3510_and_memories_on_2201(src, dst, is_ordered, arch):
    def body(x, z):
        queue = queue_of(P.VECCALC)
        rs.Duplicate(tile := queue.AllocTensor(F32), 1, 64)
        queue.EnQue(tile, src_user_pos=src, dst_user_pos=dst)
        rs.DataCopy(z, queue.DeQue(src, dst, F32), 64)

    with rs.config(arch=arch), fault_unless(is_ordered and (arch == 3510 or dst is P.GM), "pipe-hazard"):
        through(body, tiles=1)


@both_chips
def test_free_all_event_orders_only_a_queue_with_events(arch):
    def body(x, z):
        queue, other = queue_of(), rs.LocalTensor(F32, P.VECCALC, 512, 64)
        tile = queue.AllocTensor(F32)
        rs.Duplicate(other, -1, 64)
        queue.FreeTensor(tile)
        queue.FreeAllEvent()
        rs.DataCopy(other, x, 64)

    with rs.config(arch=arch), fault_unless(arch == 2201, "pipe-hazard"):
        through(body, tiles=1)


@both_chips
@twins
def test_a_queue_passes_on_what_its_pipe_has_heard_from_other_cores(fixed, arch):
    def body(z):
        queue = queue_of(P.VECCALC)
        tile, me = queue.AllocTensor(F32), rs.GetBlockIdx()
        if me == 0:
            rs.Duplicate(tile, 1, 64)
            flag(Event.V_MTE3, 5)
            rs.DataCopy(gm(z), tile, 64)
        rs.CrossCoreSetFlag(0, rs.PIPE_MTE3, 3)
        rs.CrossCoreWaitFlag(3, pipe=rs.PIPE_MTE2)
        if me == 1:
            rs.Duplicate(tile, 2, 64)
            flag(Event.V_MTE3, 5)
            if fixed:
                queue.EnQue(tile)
                tile = queue.DeQue(F32)
            rs.DataCopy(gm(z), tile, 64)

    with rs.config(arch=arch), fault_unless(fixed or arch == 2201, "core-race"):
        launch(body, np.zeros(64, F32), blocks=2)


@pytest.mark.parametrize("junk", [0, -1, 1 << 70, None, "text"])
def test_a_subclass_may_use_any_attribute_names(junk):
    class Mine(rs.TQue):
        def __init__(self):
            super().__init__(P.VECIN, 1)
            self._core = self._depth = self._next = self._forward = self._queued = self.table = self.number = junk

    def body():
        rs.TPipe().InitBuffer(queue := Mine(), 2, 64)
        for _ in range(3):
            cycle(queue)
        assert queue.HasIdleBuffer() and queue._depth is junk

    launch(body)


MISUSES = {
    "use after free": (lambda q, other, t: (q.FreeTensor(t), t.SetValue(0, 1)), "buffer-misuse"),
    "stale after reuse": (lambda q, other, t: (q.FreeTensor(t), q.AllocTensor(F32), t.SetValue(0, 1)), "buffer-misuse"),
    "second free": (lambda q, other, t: (q.FreeTensor(t), q.FreeTensor(t)), "buffer-misuse"),
    "queued after free": (lambda q, other, t: (q.FreeTensor(t), q.EnQue(t)), "buffer-misuse"),
    "freed while queued": (lambda q, other, t: (q.EnQue(t), q.FreeTensor(t)), "buffer-misuse"),
    "queued twice": (lambda q, other, t: (q.EnQue(t), q.EnQue(t)), "buffer-misuse"),
    "wrong queue": (lambda q, other, t: other.FreeTensor(t), "buffer-misuse"),
    "static tensor": (lambda q, other, t: q.EnQue(rs.LocalTensor(F32, P.VECIN, 0, 8)), "buffer-misuse"),
    "never freed": (lambda q, other, t: q.AllocTensor(F32), "deadlock"),
    "never queued": (lambda q, other, t: q.DeQue(F32), "deadlock"),
    "after reset": (lambda q, other, t: (rs.GetTPipePtr().Reset(), other.AllocTensor(F32)), "buffer-misuse"),
    "second pipe": (lambda q, other, t: (rs.TPipe(), other.AllocTensor(F32)), "buffer-misuse"),
    "no memory": (lambda q, other, t: rs.TQue(P.VECIN, 1).AllocTensor(F32), "bad-operand"),
    "no tensor": (lambda q, other, t: q.EnQue(3), "bad-operand"),
    "unbound tensor": (lambda q, other, t: q.FreeTensor(rs.LocalTensor(F32)), "bad-operand"),
    "no type": (lambda q, other, t: other.AllocTensor(np.float64), "bad-operand"),
    "no path": (lambda q, other, t: rs.TQueBind(P.GM, P.GM, 1), "bad-operand"),
}


@pytest.mark.parametrize("misuse, code", MISUSES.values(), ids=MISUSES)
def test_misuse(misuse, code):
    def body(action):
        queue = queue_of()
        action(queue, queue_of(pipe=rs.GetTPipePtr()), queue.AllocTensor(F32))

    launch(body, lambda queue, other, tensor: tensor.SetValue(0, 1))
    with fault(code):
        launch(body, misuse)


def test_an_ignored_second_free_leaves_the_queue_whole():
    def body():
        queue = queue_of()
        for _ in range(20):
            tile = queue.AllocTensor(F32)
            queue.FreeTensor(tile)
            queue.FreeTensor(tile)
        assert rs.GetTPipePtr().FetchEventID(Event.V_MTE2) == 1

    with rs.config(arch=2201, ignore={"buffer-misuse"}):
        launch(body)


def test_cores_cannot_share_a_queue():
    queue = rs.TQue(P.VECIN, 1)

    def body():
        rs.TPipe().InitBuffer(queue, 1, 256)
        rs.SyncAll()
        queue.AllocTensor(F32)

    with fault("buffer-misuse", says="another core"):
        launch(body, blocks=2)
