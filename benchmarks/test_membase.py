"""MemBase instructions on tensors that are already in UB, with checks on."""

import numpy as np
import pytest

import regsim as rs
from benchmarks.support import best_seconds

F32, COUNT, STRIDES = np.float32, 16384, rs.BinaryRepeatParams()
#: One call has at most 255 repeats, which is 256 bytes short of 64 KB.
FORMS = {"count": (COUNT, (COUNT,)), "repeats": (255 * 64, (64, 255, STRIDES))}
SMALL = {
    "Add": lambda z, x, y: rs.Add(z, x, y, 64),
    "Add by repeats": lambda z, x, y: rs.Add(z, x, y, 64, 1, STRIDES),
    "Muls": lambda z, x, y: rs.Muls(z, x, 3.0, 64),
    "Duplicate": lambda z, x, y: rs.Duplicate(z, 3.0, 64),
    "Cast": lambda z, x, y: rs.Cast(z, y, rs.RoundMode.CAST_CEIL, 64),
    "ReduceSum": lambda z, x, y: rs.ReduceSum(z, x, y, 3),
}


@rs.kernel
def with_tensors(body, count):
    """Runs the body on z, x = 1 and y = 2, and checks that it wrote `count` results."""
    z, x, y = (rs.LocalTensor(F32, rs.TPosition.VECCALC, 4 * COUNT * k, COUNT) for k in range(3))
    for tensor, value in ((z, 0), (x, 1), (y, 2)):
        rs.Duplicate(tensor, value, COUNT)
    body(z, x, y)
    assert z.GetValue(0) >= 2 and z.GetValue(count - 1) >= 2


@pytest.mark.parametrize("form", FORMS)
def test_a_64_kb_add(benchmark, form):
    count, arguments = FORMS[form]
    a, b, c = (np.ones(count, F32) for _ in range(3))

    def body(z, x, y):
        def add():
            rs.Add(z, x, y, *arguments)

        benchmark(add)
        # Alternating keeps a change of clock speed from favouring either side.
        rounds = [(best_seconds(add, 100), best_seconds(lambda: np.add(a, b, out=c), 100)) for _ in range(20)]
        ours, numpy = np.min(rounds, 0)
        benchmark.extra_info.update({"bytes": 3 * c.nbytes, "times np.add": ours / numpy})

    benchmark.group = "64 KB Add"
    with rs.config(checks=True):
        with_tensors[1](body, count)
    print(f"\nby {form}: {benchmark.extra_info['times np.add']:.1f}x np.add")


def test_a_64_kb_add_in_numpy(benchmark):
    a, b, c = (np.ones(COUNT, F32) for _ in range(3))
    benchmark.group, benchmark.extra_info["bytes"] = "64 KB Add", 3 * c.nbytes
    benchmark(lambda: np.add(a, b, out=c))
    assert (c == 2).all()


@pytest.mark.parametrize("name", SMALL)
def test_the_cost_of_one_repeat(benchmark, name):
    def body(*tensors):
        SMALL[name](*tensors)
        benchmark(SMALL[name], *tensors)

    benchmark.group = "one repeat"
    with_tensors[1](body, 1)
