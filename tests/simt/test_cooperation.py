"""Shared and local arrays, barriers, atomics, warp functions and waiting."""

import itertools

import numpy as np
import pytest

import regsim as rs
from regsim import simt
from tests.isa.judging import effect_of, oracle_for
from tests.support import F32, fault, fault_unless, launch, twins

pytestmark = pytest.mark.usefixtures("engine")


def exchanged(tile, value):
    tile[simt.threadIdx.y, simt.threadIdx.x] = value
    simt.asc_syncthreads()
    value = tile[simt.threadIdx.x][simt.threadIdx.y]
    simt.asc_syncthreads()
    return value


@oracle_for(simt.shared, simt.local, simt.asc_syncthreads)
def test_barriers_in_helpers_keep_locals():
    @rs.simt_vf
    def transpose(x, out, times):
        t = simt.threadIdx.y * 6 + simt.threadIdx.x + 36 * simt.blockIdx.x
        own = simt.local(F32, 2)
        own[0], value = t, x[t]
        for _ in range(times):
            value = exchanged(simt.shared(F32, (6, 6)), value)
        out[t] = value + own[0]

    x, out = np.arange(72, dtype=F32).reshape(2, 6, 6) * 100, np.zeros((2, 6, 6), F32)
    transpose[2, (6, 6)](x, out, 3)
    assert (out == x.transpose(0, 2, 1) + x / 100).all()


def test_the_budget_of_shared_memory():
    @rs.simt_vf
    def last(out, n):
        fixed, dynamic = simt.shared(np.uint8, 16 * 1024), simt.shared(np.int32)
        fixed[0], dynamic[n] = 1, 2
        out[0] = fixed[0] + dynamic[n]

    out = np.zeros(1, np.int32)
    last[1, 1, 200 * 1024](out, 50 * 1024 - 1)
    assert out[0] == 3
    with fault("capacity"):
        last[1, 1, 200 * 1024 + 1](out, 0)
    with fault("out-of-bounds"):
        last[1, 1, 64](out, 16)


@twins
@pytest.mark.parametrize("declare", [simt.shared, simt.local])
def test_arrays_start_undefined_in_each_block(declare, fixed):
    @rs.simt_vf
    def read(out):
        array = declare(np.int32, 2)
        if fixed or simt.blockIdx.x == 0:
            array[1] = 5
        out[simt.blockIdx.x] = array[1]

    with fault_unless(fixed, "uninitialized", at="= array[1]", says="block 1"):
        read[2, 1](np.zeros(2, np.int32))


@twins
def test_only_a_return_excuses_a_thread_from_a_barrier(fixed):
    @rs.simt_vf
    def some():
        if fixed and simt.threadIdx.x >= 40:
            return
        if simt.threadIdx.x < 40:
            simt.asc_syncthreads()

    with fault_unless(fixed, "sync-misuse", at="asc_syncthreads", says="thread 40"):
        some[1, 64]()


ATOMICS = {
    "add": lambda old, v: old + v,
    "sub": lambda old, v: old - v,
    "max": max,
    "min": min,
    "exch": lambda old, v: v,
    "and": lambda old, v: old & v,
    "or": lambda old, v: old | v,
    "xor": lambda old, v: old ^ v,
    "inc": lambda old, v: 0 if old >= v else old + 1,
    "dec": lambda old, v: v if old == 0 or old > v else old - 1,
}
OPERATIONS = tuple(getattr(simt, f"asc_atomic_{name}") for name in ATOMICS)


@oracle_for(*OPERATIONS)
@pytest.mark.parametrize("dtype", [np.uint32, np.uint64])
def test_atomics(dtype):
    @rs.simt_vf
    def update(cells, values, olds):
        t = simt.threadIdx.x
        for k, operation in enumerate(OPERATIONS):
            olds[k * 8 + t] = operation(cells + k, values[t])

    top = np.iinfo(dtype).max
    values, cells, olds = np.array([9, 3, top, 0, 7, 7, 1, 2], dtype), np.full(10, 6, dtype), np.zeros((10, 8), dtype)
    update[1, 8](cells, values, olds)
    for k, rule in enumerate(ATOMICS.values()):
        history = [6]
        for value in values.tolist():
            history.append(rule(history[-1], value) & top)
        assert [*olds[k].tolist(), cells[k]] == history


@oracle_for(simt.asc_shfl, simt.asc_shfl_up, simt.asc_shfl_down, simt.asc_shfl_xor)
def test_shuffles():
    @rs.simt_vf
    def shuffle(x, out, k, width):
        t = simt.threadIdx.x
        for row, how in enumerate((simt.asc_shfl, simt.asc_shfl_up, simt.asc_shfl_down, simt.asc_shfl_xor)):
            out[32 * row + t] = how(x[t], k, width)

    x, out = np.arange(32, dtype=np.uint64) << np.uint64(59), np.zeros((4, 32), np.uint64)
    for k, width in itertools.product((3, 11), (8, 32)):
        shuffle[1, 32](x, out, k, width)
        for lane in range(32):
            group = range(lane - lane % width, lane - lane % width + width)
            up, down = (other if other in group else lane for other in (lane - k, lane + k))
            sources = [group[k % width], up, down, lane ^ k if lane ^ k < group.stop else lane]
            assert (out[:, lane] == x[sources]).all()


@oracle_for(simt.asc_reduce_add, simt.asc_reduce_max, simt.asc_reduce_min)
def test_lanes_of_mixed_types():
    @rs.simt_vf
    def total(x, out, n):
        t = simt.threadIdx.x
        value = x[t] if t < n else 0
        out[t] = simt.asc_reduce_add(value)
        out[32 + t] = simt.asc_reduce_max(value) + simt.asc_reduce_min(t - 3)
        for step in (16, 8, 4, 2, 1):
            value += simt.asc_shfl_xor(value, step)
        out[64 + t] = value

    out = np.zeros((3, 32), F32)
    total[1, 32](np.arange(20, dtype=F32) / 2, out, 20)
    assert (out.T == [95, 6.5, 95]).all()


@oracle_for(simt.asc_activemask, simt.asc_ballot, simt.asc_all, simt.asc_any)
def test_paths_rejoin_pass_by_pass():
    @rs.simt_vf
    def masks(out, n):
        t, k = simt.threadIdx.x, 0
        for i in range(n):
            if t % 3 == i:
                out[t] = simt.asc_activemask()
        while True:
            k += 1
            if k <= t % 2 * 40:
                continue
            out[40 + t] = simt.asc_ballot(t > 3)
            break
        out[80 + t] = simt.asc_activemask() * simt.asc_all(t < 40) * simt.asc_any(t % 32 == 7)

    out = np.zeros((3, 40), np.uint32)
    masks[1, 40](out, 3)
    for t in range(40):
        warp = range(t & 32, min((t & 32) + 32, 40))
        paths = ([u for u in warp if u % 3 == t % 3], [u for u in warp if u % 2 == t % 2 and u > 3], warp)
        assert out[:, t].tolist() == [sum(1 << u % 32 for u in path) for path in paths]


@oracle_for(simt.volatile)
def test_volatile_accesses_of_a_warp_go_in_step():
    @rs.simt_vf
    def total(x, out):
        sums, t = simt.volatile(simt.shared(np.int32, 64)), simt.threadIdx.x
        sums[t] = x[t]
        simt.asc_syncthreads()
        if t < 32:
            for k in range(6):
                sums[t] += sums[t + (32 >> k)]
        if t == 0:
            out[0] = sums[0]

    out = np.zeros(1, np.int32)
    total[1, 64](np.arange(64, dtype=np.int32), out)
    assert out[0] == 2016


@rs.simt_vf
def relay(data, flag, fences, signals):
    me, last = simt.blockIdx.x * simt.blockDim.x + simt.threadIdx.x, simt.gridDim.x * simt.blockDim.x - 1
    if me == 0:
        while simt.volatile(flag)[0] == 0:
            pass
        data[1] = data[0] + 1
    elif me == last and signals:
        data[0] = 41
        if fences:
            simt.asc_threadfence()
        simt.asc_atomic_exch(flag, 1)


@pytest.mark.parametrize("form", ["block", "grid", "kernel"])
def test_waiting_for_a_flag(form):
    def run(*options):
        arguments = np.zeros(2, np.int32), np.zeros(1, np.int32), *options
        if form == "kernel":
            launch(lambda *given: rs.asc_vf_call(relay, 2, *given), *arguments, blocks=3)
        else:
            relay[(1, 40) if form == "block" else (3, 2)](*arguments)
        return arguments[0][1]

    assert run(1, 1) == 42
    with fault("core-race" if form == "kernel" else "thread-race", at="data[1] ="):
        run(0, 1)
    with fault("deadlock", at="while", says="thread 0"):
        run(1, 0)


def test_a_long_loop_is_no_deadlock():
    @rs.simt_vf
    def count(limit, out):
        n = 0
        while n < simt.volatile(limit)[0]:
            n += 1
        while out[simt.blockIdx.x] < n:
            out[simt.blockIdx.x] += 1

    out = np.zeros(2, np.int32)
    count[2, 1](np.array([600], np.int32), out)
    assert out.tolist() == [600, 600]


@effect_of(simt.asc_threadfence)
def test_a_lock():
    @rs.simt_vf
    def count(lock, total):
        while simt.asc_atomic_cas(lock, 0, 1) != 0:
            pass
        total[0] += 1
        simt.asc_threadfence()
        simt.asc_atomic_exch(lock, 0)

    total = np.zeros(1, np.int32)
    count[2, 40](np.zeros(1, np.int32), total)
    assert total[0] == 80


@oracle_for(simt.asc_atomic_cas)
def test_a_compare_and_swap():
    @rs.simt_vf
    def swap(cell, olds):
        olds[simt.threadIdx.x] = simt.asc_atomic_cas(cell, simt.threadIdx.x, 2 * simt.threadIdx.x)

    cell, olds = np.ones(1, F32), np.zeros(4, F32)
    swap[1, 4](cell, olds)
    assert (olds.tolist(), cell[0]) == ([1, 1, 2, 4], 4)


@twins
def test_a_16_bit_atomic_returns_nothing_of_use(fixed):
    @rs.simt_vf
    def add(cell, out, keeps):
        old = simt.asc_atomic_add(cell, 1)
        if keeps:
            out[simt.threadIdx.x] = old

    with fault_unless(fixed, "uninitialized", at="old =", says="16-bit"):
        add[1, 2](np.zeros(1, np.float16), np.zeros(2, np.float16), not fixed)


#: What each gives in lane `lane` of thread `t` of block 1 of 2, with 40 threads.
QUESTIONS = {
    simt.laneid: lambda t, lane: lane,
    simt.lanemask_eq: lambda t, lane: 2**lane,
    simt.lanemask_lt: lambda t, lane: sum(2**k for k in range(lane)),
    simt.lanemask_le: lambda t, lane: sum(2**k for k in range(lane + 1)),
    simt.lanemask_gt: lambda t, lane: sum(2**k for k in range(lane + 1, 32)),
    simt.lanemask_ge: lambda t, lane: sum(2**k for k in range(lane, 32)),
    simt.GetThreadIdx: lambda t, lane: t,
    simt.GetThreadNum: lambda t, lane: 40,
    simt.GetBlockIdx: lambda t, lane: 1,
    simt.GetBlockNum: lambda t, lane: 2,
    simt.GetWarpSize: lambda t, lane: 32,
}
SPACES = simt.__isGlobal, simt.__isUbuf, simt.__isLocal


@oracle_for(*QUESTIONS, *SPACES)
def test_where_a_thread_and_a_pointer_are():
    @rs.simt_vf
    def ask(out, spaces, questions):
        if simt.blockIdx.x == 1:
            for k, question in enumerate(questions):
                out[40 * k + simt.threadIdx.x] = question()
        for k, pointer in enumerate((out, simt.shared(F32, 1), simt.local(F32, 1), None)):
            for j, is_in in enumerate(SPACES):
                spaces[3 * k + j] = is_in(pointer)

    out, spaces = np.zeros((len(QUESTIONS), 40), np.int64), np.zeros((4, 3), np.int8)
    ask[2, 40](out, spaces, tuple(QUESTIONS))
    assert out.tolist() == [[rule(t, t % 32) for t in range(40)] for rule in QUESTIONS.values()]
    assert (spaces == np.eye(4, 3)).all()
    with fault("bad-operand", says="from the host"):
        launch(lambda *pointers: rs.asc_vf_call(ask, 1, *pointers, ()), out, spaces)


@oracle_for(simt.asc_stcg, simt.asc_ldcg, simt.asc_ldca, simt.asc_stwt)
@effect_of(simt.asc_threadfence_block, simt.asc_nop)
@pytest.mark.parametrize(
    "invalidate", [pytest.param(each, marks=effect_of(each)) for each in (simt.asc_dcci_single, simt.asc_dcci_entire)]
)
def test_flags_through_the_cache(invalidate):
    @rs.simt_vf
    def relay(data, flag):
        if simt.threadIdx.x == 1:
            data[0] = 41
            simt.asc_threadfence_block()
            simt.asc_stcg(flag, 1)
            while simt.asc_ldcg(flag) != 2:
                simt.asc_nop()
        else:
            while True:
                invalidate(flag)
                if simt.asc_ldca(flag) == 1:
                    break
            data[1] = data[0] + 1
            simt.asc_stwt(flag, 2)

    data = np.zeros(2, np.int32)
    relay[1, 2](data, np.zeros(1, np.int32))
    assert data.tolist() == [41, 42]
