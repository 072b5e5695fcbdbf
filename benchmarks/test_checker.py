"""The checker's cost: ten times the work takes at most twelve times the CPU time, and no more memory."""

import time
import tracemalloc
from random import Random

import numpy as np
import pytest

import regsim as rs
from regsim import reg
from tests.support import F32, flag, gm, launch, ub

Event = rs.HardEvent
WORKLOADS = {}


def workload(steps, floats_per_step=8):
    """Registers a function of two arrays and a number of steps."""

    def register(function):
        WORKLOADS[function.__name__] = function, steps, floats_per_step
        return function

    return register


def relay(x, z, starts, params=8):
    tile, source, target = ub(F32, 64), gm(x), gm(z)
    for start in starts:
        rs.DataCopy(tile, source[start], params)
        flag(Event.MTE2_MTE3)
        rs.DataCopy(target[start], tile, params)
        flag(Event.MTE3_MTE2)


@workload(4000)
def tiles_in_order(x, z, steps):
    launch(relay, x, z, range(0, 8 * steps, 8))


@workload(4000)
def tiles_in_place(x, z, steps):
    launch(relay, x, x, range(0, 8 * steps, 8))


@workload(4000, 24)
def tiles_at_random_in_place(x, z, steps):
    random = Random(0)
    # A list of the addresses would count as the checker's memory.
    launch(relay, x, x, (8 * random.randrange(3 * steps) for _ in range(steps)))


@workload(4000)
def tiles_dealt_to_64_cores(x, z, steps):
    launch(lambda x, z: relay(x, z, range(8 * rs.GetBlockIdx(), 8 * steps, 8 * 64)), x, z, blocks=64)


@workload(1000, 64)
def columns_of_a_wide_matrix(x, z, steps):
    def body(x, z):
        tile, source, target = ub(F32, 64), gm(x), gm(z)
        for start in range(8 * rs.GetBlockIdx(), 8 * steps, 8 * 4):
            rs.DataCopy(tile, source[start], rs.DataCopyParams(8, 1, steps - 1, 0))
            flag(Event.MTE2_MTE3)
            rs.DataCopy(target[start], tile, rs.DataCopyParams(8, 1, 0, steps - 1))
            flag(Event.MTE3_MTE2)

    launch(body, x, z, blocks=4)


@workload(500)
def a_tile_for_each_block(x, z, steps):
    launch(lambda x, z: relay(x, z, [8 * rs.GetBlockIdx()]), x, z, blocks=steps)


@workload(500)
def every_block_adds_to_one_tile(x, z, steps):
    def body(x, z):
        rs.SetAtomicAdd(F32)
        relay(x, z, [0])
        rs.SetAtomicNone()

    launch(body, x, z, blocks=steps)


@workload(500)
def every_block_stores_the_same_tile(x, z, steps):
    launch(relay, x, z, [0], blocks=steps)


@workload(5000, 1)
def scalars_in_order(x, z, steps):
    def body(x, z):
        for i in range(steps):
            z[i] = x[i]

    launch(body, x, z)


@workload(4000, 4)
def scalars_at_random_in_place(x, z, steps):
    def body(x):
        for i in np.random.default_rng(0).integers(0, 4 * steps, steps).tolist():
            x[i] += 1

    launch(body, x)


@workload(2000, 16)
def scalars_flushed_one_by_one(x, z, steps):
    def body(z):
        for i in range(0, 16 * steps, 16):
            z[i] = 1.0
            rs.dcci(None, rs.CacheLine.ENTIRE_DATA_CACHE)

    launch(body, z)


@workload(200)
def a_ticket_for_each_block(x, z, steps):
    launch(lambda z: rs.AtomicAdd(z, 1.0), z, blocks=steps)


@workload(50, 8 * 16 * 2)
def rounds_of_sync_all(x, z, steps):
    def body(z):
        tile, core = ub(F32, 8), rs.GetBlockIdx()
        rs.Duplicate(tile, 1.0, 8)
        flag(Event.V_MTE3)
        for step in range(steps):
            rs.DataCopy(gm(z)[8 * (16 * step + core)], tile, 8)
            rs.SyncAll()
            rs.DataCopy(tile, gm(z)[8 * (16 * step + (core + 1) % 16)], 8)
            flag(Event.MTE2_MTE3)

    launch(body, z, blocks=16)


@workload(100, 64)
def rounds_of_cross_core_flags(x, z, steps):
    def body(x, z):
        for step in range(steps):
            relay(x, z, [8 * (8 * step + (rs.GetBlockIdx() + step) % 8)])
            rs.CrossCoreSetFlag(0, rs.PIPE_MTE3, 0)
            rs.CrossCoreWaitFlag(0)

    launch(body, x, z, blocks=8)


@rs.simd_vf
def double_in_place(x, passes):
    a, full = reg.RegTensor(F32), reg.CreateMask(F32)
    for _ in range(passes):
        reg.LoadAlign(a, x)
        reg.Add(a, a, a, full)
        reg.StoreAlign(x, a, full)
        reg.LocalMemBar(reg.MemType.VEC_STORE, reg.MemType.VEC_LOAD)


@workload(500_000, 0)
def passes_of_a_vector_function(x, z, steps):
    double_in_place(x, steps)


def prepared(name, scale):
    function, steps, floats_per_step = WORKLOADS[name]
    x, z = np.ones((2, 64 + scale * steps * floats_per_step), F32)
    return lambda: function(x, z, scale * steps)


def cpu_seconds(call):
    start = time.process_time()
    call()
    return time.process_time() - start


@pytest.mark.parametrize("name", WORKLOADS)
def test_ten_times_the_work_takes_at_most_twelve_times_as_long(benchmark, name):
    small, large = prepared(name, 1), prepared(name, 10)
    benchmark.group = "checker"
    with rs.config(checks=True):
        benchmark.pedantic(large, rounds=1, warmup_rounds=1)
        # Ten small runs are timed together, so that both sides are as exposed to noise.
        rounds = [(cpu_seconds(lambda: [small() for _ in range(10)]) / 10, cpu_seconds(large)) for _ in range(3)]
    once, tenfold = np.min(rounds, 0)
    benchmark.extra_info["times as long"] = tenfold / once
    print(f"\n{name:36}{tenfold / once:5.1f} times as long")
    assert tenfold / once <= 12


@pytest.mark.parametrize("name", ["tiles_at_random_in_place", "rounds_of_sync_all", "rounds_of_cross_core_flags"])
def test_a_longer_run_needs_no_more_memory(name):
    def peak_bytes(call):
        tracemalloc.start()
        try:
            call()
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    with rs.config(checks=True):
        prepared(name, 1)()
        # By this length the tables of GM are full.
        short, long = (peak_bytes(prepared(name, scale)) for scale in (12, 36))
    assert long <= 1.1 * short
