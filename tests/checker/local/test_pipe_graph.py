"""Random programs for the pipes of one core, against a happens-before graph that is built access by access."""

import random

import numpy as np
import pytest

import regsim as rs
from tests.support import gm, launch, ub

PIPES = ("S", "V", "MTE2", "MTE3")
EVENTS = [(a, b) for a in PIPES for b in PIPES if a != b]
ELEMENTS = 24


def random_program(rng, whole_blocks):
    program, raised = [], set()
    for _ in range(rng.randint(2, 6)):
        pipe, start = rng.choice(PIPES[whole_blocks:]), 8 * rng.randrange(3)
        count = rng.randint(1, ELEMENTS - start)
        if pipe == "S":
            start, count = rng.randrange(ELEMENTS), 1
        elif whole_blocks or pipe == "MTE2":
            count = -(-count // 8) * 8
        writes = {"MTE2": True, "MTE3": False}.get(pipe, rng.random() < 0.6)
        for _ in range(rng.randint(0, 4)):
            event = (rng.choice([each for each in PIPES if each != pipe]), pipe) if rng.random() < 0.6 else None
            event = event or rng.choice(EVENTS)
            steps = ["wait"] if event in raised else rng.choice([["set"], ["set", "wait"], ["set", "wait"]])
            program += [(step, *event) for step in steps]
            raised ^= {event} if len(steps) == 1 else set()
        if rng.random() < 0.25:
            program.append(("barrier", rng.choice(["V", "MTE2", "MTE3", "ALL"])))
        program.append(("access", pipe, writes, start, count))
    return program + [("wait", *event) for event in sorted(raised)]


def first_race(program, in_order):
    """The index of the first access that clashes with an earlier one."""
    accesses, flags = {}, {}
    over = {pipe: set() for pipe in PIPES}

    def finished(pipe):
        return over[pipe] | {k for k, access in accesses.items() if access[0] == pipe}

    for index, (step, pipe, *rest) in enumerate(program):
        if step == "set":
            flags[pipe, rest[0]] = finished(pipe)
        elif step == "wait":
            # The scalar unit issues every instruction, so all pipes wait with it.
            for waiting in PIPES if rest[0] == "S" else rest:
                over[waiting] |= flags[pipe, rest[0]]
        elif step == "barrier":
            for waiting in PIPES if pipe == "ALL" else [pipe]:
                over[waiting] |= set(accesses) if pipe == "ALL" else finished(pipe)
        else:
            writes, start, count = rest
            elements = set(range(start, start + count))
            done = finished(pipe) if pipe in in_order else over[pipe]
            if any(k not in done and (writes or old[1]) and elements & old[2] for k, old in accesses.items()):
                return index
            accesses[index] = pipe, writes, elements
    return None


def first_report(program):
    reached = []

    def body(x, z):
        data = ub(np.int32, ELEMENTS)
        rs.Duplicate(data, -1, ELEMENTS)
        rs.PipeBarrier(rs.PIPE_ALL)
        for index, (step, pipe, *rest) in enumerate(program):
            reached.append(index)
            if step == "barrier":
                rs.PipeBarrier(getattr(rs, f"PIPE_{pipe}"))
            elif step != "access":
                (rs.SetFlag if step == "set" else rs.WaitFlag)(rs.HardEvent[f"{pipe}_{rest[0]}"], 0)
            else:
                access(data, gm(x)[ELEMENTS * index], gm(z)[ELEMENTS * index], index, pipe, *rest)
            # Two stores are compared when the next instruction is issued.
            ub(np.int32, 8, 256)

    def access(data, x, z, index, pipe, writes, start, count):
        if pipe == "S":
            data.SetValue(start, index) if writes else data.GetValue(start)
        elif pipe == "MTE2":
            rs.DataCopy(data[start], x, count)
        elif pipe == "MTE3":
            rs.DataCopyPad(z, data[start], rs.DataCopyExtParams(1, 4 * count, 0, 0, 0))
        elif writes:
            rs.Duplicate(data[start], index, count)
        else:
            rs.Adds(ub(np.int32, ELEMENTS, 512 + 128 * index), data[start], 0, count)

    x = np.arange(1000, 1000 + ELEMENTS * len(program), dtype=np.int32)
    try:
        launch(body, x, np.zeros_like(x), auto_sync=False)
    except rs.KernelError as error:
        assert error.code == "pipe-hazard", str(error)
        return reached[-1]
    return None


@pytest.mark.parametrize("whole_blocks", [True, False], ids=["whole blocks", "shared blocks"])
@pytest.mark.parametrize("arch, in_order", [(3510, {"S", "V"}), (2201, {"S"})])
def test_the_first_race_is_the_one_reported(arch, in_order, whole_blocks):
    racy = missed = 0
    for seed in range(1000):
        program = random_program(random.Random(seed), whole_blocks)
        with rs.config(arch=arch):
            reported, expected = first_report(program), first_race(program, in_order)
        assert reported is None or (expected is not None and reported >= expected), program
        racy, missed = racy + (expected is not None), missed + (reported != expected)
    # A block keeps two writers and one reader for each pipe, which is exact unless more share it.
    assert 200 < racy < 900 and missed <= (0 if whole_blocks else racy / 50), (racy, missed)
