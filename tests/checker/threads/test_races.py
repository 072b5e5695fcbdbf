"""Races between threads, and the order of a SIMT function among a core's pipes and among cores."""

import numpy as np
import pytest

import regsim as rs
from regsim import simt
from tests.support import F32, fault, fault_unless, flag, gm, launch, twins, ub

pytestmark = pytest.mark.usefixtures("engine")


@rs.simt_vf
def copy(source, target, step):
    i = simt.blockIdx.x * step + simt.threadIdx.x
    target[i] = source[simt.threadIdx.x] + simt.blockIdx.x


@twins
@pytest.mark.parametrize("missing", [0, 1])
def test_each_barrier_of_a_histogram_is_needed(missing, fixed):
    @rs.simt_vf
    def histogram(out, skipped):
        bins, t = simt.shared(np.int32, 4), simt.threadIdx.x
        if t < 4:
            bins[t] = 0
        if skipped != 0:
            simt.asc_syncthreads()
        simt.asc_atomic_add(bins + t % 4, 1)
        if skipped != 1:
            simt.asc_syncthreads()
        if t < 4:
            simt.asc_atomic_add(out + t, bins[t])

    out = np.zeros(4, np.int32)
    with fault_unless(fixed, "thread-race", says="shared array"):
        histogram[2, 64](out, 2 if fixed else missing)
        assert out.tolist() == [32] * 4


@twins
def test_a_barrier_does_not_order_blocks(fixed):
    @rs.simt_vf
    def twice(out, step):
        simt.asc_syncthreads()
        out[simt.blockIdx.x * step] += 1
        simt.asc_syncthreads()

    with fault_unless(fixed, "thread-race", at="+= 1", says="block 0, thread 0"):
        twice[2, 1](np.zeros(2, np.int32), int(fixed))


@twins
def test_arrays_that_overlap(fixed):
    x = np.arange(9, dtype=F32)
    with fault_unless(fixed, "thread-race"):
        copy[1, 8](x[1:], x[1:] if fixed else x, 0)


@twins
def test_identical_stores(fixed):
    @rs.simt_vf
    def mark(found, out, step):
        found[0] = 1 + simt.threadIdx.x * step
        out[simt.threadIdx.x] = found[0]

    with fault_unless(fixed, "thread-race", at="found[0] = 1"):
        mark[1, 8](np.zeros(1, np.int8), np.zeros(8, np.int8), int(not fixed))


def test_narrow_views_and_workspaces():
    out, scratch = np.zeros(2, np.uint32), rs.workspace(8)
    with fault("uninitialized", says="workspace"):
        copy[1, 8](scratch, out.view(np.uint8), 0)
    copy[1, 8](np.arange(8, dtype=np.uint8), scratch, 0)
    rs.simt_vf(lambda a, b: simt.asc_stwt(b.view(np.uint8) + simt.threadIdx.x, a[simt.threadIdx.x]))[1, 8](scratch, out)
    assert out.view(np.uint8).tolist() == list(range(8))


def test_races_can_be_ignored():
    out = np.zeros(4, F32)
    with rs.config(ignore={"thread-race"}):
        copy[3, 4](np.zeros(4, F32), out, 0)
    assert (out == 2).all()


@twins
@pytest.mark.parametrize("missing", [rs.HardEvent.MTE2_V, rs.HardEvent.V_MTE3])
def test_order_among_pipes(missing, fixed):
    def body(x, z):
        a, b = ub(F32, 8), ub(F32, 8, 32)
        rs.DataCopy(a, gm(x), 8)
        if fixed or missing is not rs.HardEvent.MTE2_V:
            flag(rs.HardEvent.MTE2_V)
        rs.asc_vf_call(copy, simt.dim3(8), a.GetPhyAddr(), b.GetPhyAddr(), 0)
        if fixed or missing is not rs.HardEvent.V_MTE3:
            flag(rs.HardEvent.V_MTE3)
        rs.DataCopy(gm(z), b, 8)

    x, z = np.arange(8, dtype=F32), np.zeros(8, F32)
    with fault_unless(fixed, "pipe-hazard", says="target[i] ="):
        launch(body, x, z)
        assert (z == x).all()


@twins
def test_order_among_cores(fixed):
    def body(x, z):
        if rs.GetBlockIdx() == 0:
            rs.asc_vf_call(copy, 8, x, z, 0)
        if fixed:
            rs.SyncAll()
        if rs.GetBlockIdx() == 1:
            rs.asc_vf_call(copy, 8, x, z, 4)

    with fault_unless(fixed, "core-race", at="target[i] ="):
        launch(body, np.ones(8, F32), np.zeros(12, F32), blocks=2)


def test_cores_may_interleave_their_elements():
    @rs.simt_vf
    def weave(z):
        z[simt.threadIdx.x * simt.gridDim.x + simt.blockIdx.x] += simt.blockIdx.x

    z = np.zeros((16, 3), np.int16)
    with rs.profile():
        launch(lambda z: simt.VF_CALL(weave, simt.Dim3(16), z), z, blocks=3)
        weave[3, 16](z)
    assert (z == [0, 2, 4]).all()


@twins
def test_volatile_does_not_make_an_update_atomic(fixed):
    @rs.simt_vf
    def count(z, step):
        simt.volatile(z)[simt.threadIdx.x * step] += 1

    with fault_unless(fixed, "thread-race", at="+= 1"):
        count[1, 4](np.zeros(4, np.int32), int(fixed))


@twins
def test_volatile_stores_of_two_cores_must_agree(fixed):
    @rs.simt_vf
    def put(z, value):
        simt.volatile(z)[simt.threadIdx.x] = value

    with fault_unless(fixed, "core-race", at="= value"):
        launch(lambda z: rs.asc_vf_call(put, 8, z, 1 if fixed else 1 + rs.GetBlockIdx()), np.zeros(8, F32), blocks=2)


@pytest.mark.parametrize("in_kernel", [False, True])
def test_a_volatile_flag_can_be_passed_back_and_forth(in_kernel):
    @rs.simt_vf
    def take_turns(turn):
        for mine in range(simt.blockIdx.x, 6, 2):
            while simt.volatile(turn)[0] != mine:
                pass
            simt.volatile(turn)[0] = mine + 1

    turn = np.zeros(1, np.int32)
    launch(lambda turn: rs.asc_vf_call(take_turns, 1, turn), turn, blocks=2) if in_kernel else take_turns[2, 1](turn)
    assert turn[0] == 6


@pytest.mark.parametrize("threads_first", [False, True])
@twins
def test_tensors_leave_room_for_the_threads_cache(threads_first, fixed):
    def body(z):
        steps = [lambda: ub(np.uint8, (216 if fixed else 217) * 1024), lambda: rs.asc_vf_call(copy, 1, z, z, 0)]
        for step in steps[:: -1 if threads_first else 1]:
            step()

    with fault_unless(fixed, "capacity", says="data cache"):
        launch(body, np.zeros(1, F32))


@twins
@pytest.mark.parametrize("narrow_first", [False, True])
def test_accesses_of_different_sizes(narrow_first, fixed):
    @rs.simt_vf
    def mixed(words, out, barrier):
        t, octets = simt.threadIdx.x, words.view(np.uint8)
        if narrow_first:
            octets[4 * t + 3] = 1
        else:
            words[t] = 1 << 24
        if barrier:
            simt.asc_syncthreads()
        out[t] = words[t ^ 1] >> 24 if narrow_first else octets[4 * (t ^ 1) + 3]

    out = np.zeros(4, np.int32)
    with fault_unless(fixed, "thread-race"):
        mixed[1, 4](np.zeros(4, np.int32), out, fixed)
        assert (out == 1).all()


def test_neighbours_of_different_sizes_do_not_race():
    memory = np.zeros(64, np.uint8)
    copy[1, 8](memory[:32].view(np.int32), memory[32:40], 0)


@rs.simt_vf
def after_counting(total, out, form, ordered):
    """The last thread of the last block looks at a counter that all have added to."""
    simt.asc_atomic_add(total, 1)
    if form == "fence":
        simt.asc_threadfence()
    if form == "warp":
        simt.asc_activemask()
    if ordered:
        simt.asc_syncthreads()
    if simt.threadIdx.x == simt.blockDim.x - 1 and simt.blockIdx.x == simt.gridDim.x - 1:
        if form == "reset":
            total[0] = 0
        elif form == "volatile":
            simt.volatile(total)[0] = 0
        else:
            out[0] = total[0]


@pytest.mark.parametrize("form", ["read", "reset", "volatile", "fence", "warp"])
def test_a_plain_access_after_the_atomics_of_others(form):
    total, out = np.zeros(1, np.int32), np.zeros(1, np.int32)
    after_counting[1, 64](total, out, form, True)
    for blocks, ordered in ((1, False), (2, True)):
        with fault("thread-race", says="(atomic)"):
            after_counting[blocks, 64](total, out, form, ordered)


def test_one_block_cannot_clear_a_counter_for_the_others():
    @rs.simt_vf
    def count(total):
        if simt.blockIdx.x == 0 and simt.threadIdx.x == 1:
            total[0] = 0
        simt.asc_syncthreads()
        simt.asc_atomic_add(total, 1)

    count[1, 4](np.ones(1, np.int32))
    with fault("thread-race", says="total[0] = 0"):
        count[2, 4](np.ones(1, np.int32))


@twins
@pytest.mark.parametrize("in_kernel", [False, True])
def test_the_last_block_collects_and_resets(in_kernel, fixed):
    @rs.simt_vf
    def collect(total, tickets, out, fences):
        ticket = simt.shared(np.int32, 1)
        simt.asc_atomic_add(total, 1)
        simt.asc_syncthreads()
        if simt.threadIdx.x == 0:
            if fences:
                simt.asc_threadfence()
            ticket[0] = simt.asc_atomic_add(tickets, 1)
        simt.asc_syncthreads()
        if ticket[0] == simt.gridDim.x - 1 and simt.threadIdx.x == 1:
            tickets[0] = 0
            out[0] = total[0]

    arrays = [np.zeros(1, np.int32) for _ in range(3)]
    with fault_unless(fixed, "core-race" if in_kernel else "thread-race"):
        if in_kernel:
            launch(lambda *pointers: rs.asc_vf_call(collect, 4, *pointers, fixed), *arrays, blocks=3)
        else:
            collect[3, 4](*arrays, fixed)
        assert [each[0] for each in arrays] == [12, 0, 12]


@twins
def test_a_write_after_several_readers(fixed):
    @rs.simt_vf
    def normalise(x, barrier):
        value = 0
        for _ in range(0, 16 * 32, 32):  # the threads take turns in this loop
            value = x[0]
        if simt.threadIdx.x != 1:
            value = simt.asc_reduce_max(value)
        if barrier:
            simt.asc_syncthreads()
        if simt.threadIdx.x == 63:
            x[0] = value + 1

    with fault_unless(fixed, "thread-race", at="value + 1", says="reads it here"):
        normalise[1, 64](np.zeros(1, np.int32), fixed)


@twins
def test_waiting_for_a_flag_does_not_order_the_waiters(fixed):
    @rs.simt_vf
    def race(go, z, step):
        t = simt.threadIdx.x
        if t == 0:
            simt.volatile(go)[0] = 1
        while simt.volatile(go)[0] == 0:
            pass
        simt.volatile(z)[t * step] = t + 1

    with fault_unless(fixed, "thread-race", at="= t + 1"):
        race[1, 4](np.zeros(1, np.int32), np.zeros(4, np.int32), int(fixed))
