"""The verdicts on GM against a happens-before graph, on small random programs for several cores."""

import itertools
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regsim as rs
from regsim.checker.gm import array_history, footprints
from regsim.checker.gm.history import GlobalHistory
from tests.support import flag, gm, launch, ub

SIZE, SLOT = 160, 128
PIPES = ("MTE2", "MTE3", "V")
PIPE_OF = {"read": "MTE2", "write": "MTE3", "add": "MTE3"}

shapes = st.tuples(st.integers(0, 40), st.integers(1, 8), st.integers(1, 4), st.sampled_from([0, 1, 5, 8]))
accesses = st.tuples(st.sampled_from(["read", "read", "write", "add"]), shapes)
local_steps = st.one_of(
    accesses,
    accesses,
    st.tuples(st.just("flag"), st.permutations(PIPES).map(lambda pipes: pipes[:2])),
    st.tuples(st.just("barrier"), st.sampled_from([*PIPES, "ALL"])),
)
#: All cores end a phase alike: with SyncAll, or with a flag that each sets on one pipe and awaits on one.
endings = st.none() | st.tuples(st.sampled_from(PIPES), st.sampled_from([*PIPES, "S"]))


@st.composite
def programs(draw):
    cores = [[] for _ in range(draw(st.integers(1, 3)))]
    for _ in range(draw(st.integers(1, 3))):
        ending = draw(endings)
        for steps in cores:
            steps += draw(st.lists(local_steps, max_size=4))
            steps += [("sync", None)] if ending is None else [("set", ending[0]), ("wait", ending[1])]
    return cores


def touched(shape):
    start, size, rows, gap = shape
    return {start + row * (size + gap) + k for row in range(rows) for k in range(size)}


def unordered_pairs(program):
    """The codes that the program deserves. An access has a start and an end; a pipe orders only its starts."""
    edges, made = defaultdict(set), []
    for core, steps in enumerate(program):
        front = {pipe: (core, pipe) for pipe in PIPES}
        ends, meeting = {pipe: [] for pipe in PIPES}, 0

        def signal(pipes, node, front=front, ends=ends):
            for pipe in pipes:
                for before in (front[pipe], *ends[pipe]):
                    edges[before].add(node)

        def hold(pipes, node, here, front=front):
            for pipe in pipes:
                edges[node].add((*here, pipe))
                edges[front[pipe]].add((*here, pipe))
                front[pipe] = (*here, pipe)

        for k, (what, detail) in enumerate(steps):
            here = core, k
            if what in PIPE_OF:
                pipe = PIPE_OF[what]
                ends[pipe].append((*here, "end"))
                edges[front[pipe]].add((*here, "end"))
                made.append((core, what, touched(detail), front[pipe], (*here, "end")))
            elif what == "flag":
                signal(detail[:1], here)
                hold(detail[1:], here, here)
            elif what == "barrier":
                signal(PIPES if detail == "ALL" else [detail], here)
                hold(PIPES if detail == "ALL" else [detail], here, here)
            else:
                if what != "wait":
                    meeting += 1
                    signal(PIPES if what == "sync" else [detail], meeting)
                if what != "set":
                    hold(PIPES if detail in (None, "S") else [detail], meeting, here)

    def reaches(start, goal):
        seen, todo = {start}, [start]
        while todo:
            new = edges[todo.pop()] - seen
            seen |= new
            todo += new
        return goal in seen

    return {
        "pipe-hazard" if a[0] == b[0] else "core-race"
        for a, b in itertools.combinations(made, 2)
        if a[2] & b[2] and (a[1] != b[1] or a[1] == "write") and not (reaches(a[4], b[3]) or reaches(b[4], a[3]))
    }


def verdict(program):
    """The code that a run reports. Every store writes a value of its own, from a place of its own in UB."""
    values = itertools.count(1)

    def body(x):
        for k, (what, detail) in enumerate(program[rs.GetBlockIdx()]):
            if what in PIPE_OF:
                (start, size, rows, gap), local = detail, ub(np.int8, SLOT, k * SLOT)
                if what == "read":
                    rs.DataCopyPad(
                        local, gm(x)[start], rs.DataCopyExtParams(rows, size, gap), rs.DataCopyPadExtParams()
                    )
                    continue
                memory = local.buffer.memory
                memory.data[k * SLOT :][:SLOT], memory.undef[k * SLOT :][:SLOT] = next(values) * (what == "write"), 0
                rs.SetAtomicAdd(np.int8) if what == "add" else rs.DisableDmaAtomic()
                rs.DataCopyPad(gm(x)[start], local, rs.DataCopyExtParams(rows, size, 0, gap))
            elif what == "flag":
                flag(rs.HardEvent["_".join(detail)])
            elif what == "barrier":
                rs.PipeBarrier(rs.pipe_t[f"PIPE_{detail}"])
            elif what == "sync":
                rs.SyncAll()
            elif what == "set":
                rs.CrossCoreSetFlag(0, rs.pipe_t[f"PIPE_{detail}"], 1)
            else:
                rs.CrossCoreWaitFlag(1, pipe=rs.pipe_t[f"PIPE_{detail}"])

    try:
        launch(body, np.zeros(SIZE, np.int8), blocks=len(program))
    except rs.KernelError as error:
        return error.code
    return None


@settings(max_examples=400)
@given(programs())
def test_a_program_is_reported_exactly_when_the_graph_has_an_unordered_pair(program):
    deserved, code = unordered_pairs(program), verdict(program)
    assert code in deserved if deserved else code is None


@pytest.mark.parametrize("seed", range(6))
def test_merging_keeps_each_cores_bytes_and_moves_no_time_forward(seed):
    random, count = np.random.default_rng(seed), footprints.MOST_FOOTPRINTS
    core, rows, size = random.integers(0, 3, count), random.choice([1, 1, 3], count), random.choice([4, 8], count)
    low, pitch = 64 + 4 * random.integers(0, [2000, 40000][seed % 2], count), np.where(rows > 1, 16, size)
    stamps = np.arange(1, count + 1) << 32
    before = np.array([low, low + (rows - 1) * pitch + size, size, pitch, stamps, core * footprints.ONE_CORE])
    after = array_history._compacted(before, running=1)

    def latest(table):
        times = {}
        for low, high, size, pitch, stamp, cores in table.T.tolist():
            for run in range(low, high, pitch):
                for key in itertools.product(range(run, run + size, 4), [cores // footprints.ONE_CORE]):
                    times[key] = max(times.get(key, 0), stamp)
        return times

    old, new = latest(before), latest(after)
    assert after.shape[1] <= count // 2 and (seed % 2 or new.keys() == old.keys())
    assert all(time <= old[key] for key, time in new.items())


def test_the_history_does_not_grow_with_the_run(monkeypatch):
    sizes = []
    monkeypatch.setattr(
        GlobalHistory, "finish", lambda self: sizes.append(sum(each.nbytes for each in self.arrays.values())), False
    )

    def gather(x, rows):
        local, table = ub(np.int8, 32), gm(x)
        for row in rows:
            rs.DataCopy(local, table[row], 32)
            rs.PipeBarrier(rs.PIPE_MTE2)

    for count in (4000, 40000):
        rows = np.random.default_rng(0).integers(0, 1 << 22, count).tolist()
        launch(gather, np.zeros((1 << 22) + 32, np.int8), rows)
    assert 0 < sizes[0] == sizes[1] < 500_000
