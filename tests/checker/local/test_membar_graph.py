"""Random vector functions, against a happens-before graph that is built access by access."""

import itertools
import os
import random
import runpy
from typing import NamedTuple

import numpy as np

import regsim as rs

KINDS = {
    "VEC_STORE": {"store"},
    "VEC_LOAD": {"load"},
    "SCALAR_STORE": {"put"},
    "SCALAR_LOAD": {"get"},
    "VEC_ALL": {"store", "load"},
    "SCALAR_ALL": {"put", "get"},
}
VECTOR_BARRIERS = [("VEC_STORE", "VEC_LOAD")] * 3 + [("VEC_LOAD", "VEC_STORE"), ("VEC_STORE", "VEC_STORE")]
SCALAR_BARRIERS = [
    ("VEC_STORE", "SCALAR_LOAD"),
    ("VEC_STORE", "SCALAR_STORE"),
    ("VEC_LOAD", "SCALAR_STORE"),
    ("SCALAR_STORE", "VEC_LOAD"),
    ("SCALAR_STORE", "VEC_STORE"),
    ("SCALAR_LOAD", "VEC_STORE"),
    ("VEC_ALL", "VEC_ALL"),
    ("VEC_ALL", "SCALAR_ALL"),
    ("SCALAR_ALL", "VEC_ALL"),
]
REGISTERS = "abc"
#: A longer campaign: REGSIM_PROGRAMS=500 pytest tests/checker/local/test_membar_graph.py
PROGRAMS = int(os.environ.get("REGSIM_PROGRAMS", 8))


class Access(NamedTuple):
    kind: str
    register: str
    elements: range
    before: frozenset


def random_program(rng):
    """Statements as (text, operation, operands...), and how often they run."""
    scalars, statements = rng.random() < 0.3, []
    for _ in range(rng.randint(3, 9)):
        one, two, start = rng.choice(REGISTERS), rng.choice(REGISTERS), 64 * rng.randrange(3)
        store = f"reg.StoreAlign(x + {start}, {one}, full)", "store", one, start
        choices = [
            [(f"reg.LoadAlign({one}, x + {start})", "load", one, start)],
            [(f"reg.LoadAlign({one}, x + {start})", "load", one, start)],
            [store],
            [(f"reg.Add({one}, {two}, step, full)", "compute", one, two), store],
            [(f"reg.Add({one}, {two}, step, full)", "compute", one, two)],
        ]
        for barriers in (VECTOR_BARRIERS, VECTOR_BARRIERS, SCALAR_BARRIERS)[: 2 + scalars]:
            pair = rng.choice(barriers)
            choices.append([("reg.LocalMemBar(reg.MemType.{}, reg.MemType.{})".format(*pair), "barrier", *pair)])
        if scalars:
            choices += [[(f"x[{start}]", "get", "scalar", start)], [(f"x[{start}] = fresh", "put", "scalar", start)]]
        for statement in rng.choice(choices):
            if statement[1] == "store":
                # No two stores write the same value, so none is excused as identical.
                statements.append((f"reg.Add(step, step, step, full); reg.Add({one}, {one}, step, full)", "nothing"))
            statements.append(("fresh -= 1", "nothing") if statement[1] == "put" else ("pass", "nothing"))
            statements.append(statement)
    return statements, rng.randint(1, 2)


def has_race(statements, passes):
    accesses, used = [], set()
    sources = {name: set() for name in (*REGISTERS, "scalar")}
    held = {kind: set() for kind in ("store", "load", "put", "get")}
    for _, operation, *operands in statements * passes:
        if operation == "compute":
            sources[operands[0]] = set(sources[operands[1]])
        elif operation == "barrier":
            for kind in KINDS[operands[1]]:
                held[kind] |= {k for k, each in enumerate(accesses) if each.kind in KINDS[operands[0]]}
        elif operation != "nothing":
            register, start = operands
            direct = held[operation] | {k for k, each in enumerate(accesses) if each.register == register}
            if operation == "load":
                sources[register] = {len(accesses)}
            else:
                direct |= sources[register]
                used |= sources[register] | {len(accesses)}
            before = frozenset(direct).union(*(accesses[k].before for k in direct))
            accesses.append(
                Access(operation, register, range(start, start + (1 if register == "scalar" else 64)), before)
            )
    return any(
        i not in accesses[j].before
        and {accesses[i].kind, accesses[j].kind} & {"store", "put"}
        and set(accesses[i].elements) & set(accesses[j].elements)
        for i, j in itertools.combinations(sorted(used), 2)
    )


def functions_of(programs, path):
    rows = ["import numpy as np", "import regsim as rs", "from regsim import reg"]
    for k, (statements, _) in enumerate(programs):
        rows += ["@rs.simd_vf", f"def f{k}(x, passes):", "    full, fresh = reg.CreateMask(np.int32), -1"]
        for value, name in enumerate((*REGISTERS, "step"), 1):
            rows += [f"    {name} = reg.RegTensor(np.int32)", f"    reg.Duplicate({name}, {value * 0x1234567})"]
        rows += ["    for _ in range(passes):", *(f"        {statement[0]}" for statement in statements)]
    path.write_text("\n".join(rows) + "\n")
    module = runpy.run_path(str(path))
    return [module[f"f{k}"] for k in range(len(programs))]


def report_of(function, passes, engine):
    try:
        with rs.config(engine=engine):
            function(np.arange(192, dtype=np.int32), passes)
    except rs.KernelError as error:
        assert error.code == "missing-membar", str(error)
        return str(error)
    return None


def test_no_false_alarm_and_few_misses(tmp_path):
    programs = [random_program(random.Random(seed)) for seed in range(50 * PROGRAMS)]
    racy = missed = 0
    for program, function in zip(programs, functions_of(programs, tmp_path / "programs.py"), strict=True):
        report, expected = report_of(function, program[1], "python"), has_race(*program)
        assert expected or report is None, report
        racy, missed = racy + expected, missed + (expected and report is None)
    # The checker keeps a bounded history, and stays silent where that cannot rule out a chain.
    assert len(programs) / 6 < racy < len(programs) * 5 / 6 and missed < racy / 10, (racy, missed)


def test_the_engines_give_the_same_report(tmp_path):
    programs = [random_program(random.Random(seed)) for seed in range(2000, 2000 + PROGRAMS)]
    reports = set()
    for (_, passes), function in zip(programs, functions_of(programs, tmp_path / "programs.py"), strict=True):
        report = report_of(function, passes, "python")
        assert report_of(function, passes, "jit") == report
        reports.add(report is None)
    assert reports == {True, False}
