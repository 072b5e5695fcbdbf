"""Index arithmetic and the order of passes, where compiled code takes short cuts."""

import numpy as np
import pytest

import regsim as rs
from regsim import simt
from tests.support import fault

EDGES = [0, 1, 2, 3, 7, 641, 2**31 - 2, 2**31 - 1, 2**31, 2**32 - 2, 2**32 - 1, 2**32, 2**63 - 1]


@rs.simt_vf
def divide(x, out, given, loaded):
    t = simt.threadIdx.x
    for k, divisor in enumerate((given, loaded[0])):
        out[4 * t + 2 * k], out[4 * t + 2 * k + 1] = x[t] // divisor, x[t] % divisor


@pytest.mark.parametrize("dtype", [np.uint32, np.int64, np.uint64])
def test_division_on_both_sides_of_32_bits(dtype):
    limits = np.iinfo(dtype)
    numbers = [n for edge in (*EDGES, 2**64 - 1) for n in (edge, -edge) if limits.min <= n <= limits.max]
    for divisor in filter(None, numbers):
        last = (2**32 - 1) // abs(divisor) * abs(divisor)
        dividends = [*numbers, last, max(last - 1, 0)]
        out = np.zeros((len(dividends), 4), dtype)
        divide[1, len(dividends)](np.array(dividends, dtype), out, divisor, np.array([divisor], dtype))
        assert out.tolist() == [[*divmod(n, divisor)] * 2 for n in dividends], divisor
    with fault("bad-operand", says="division by zero"):
        divide[1, 1](np.ones(1, dtype), np.zeros(4, dtype), 0, np.ones(1, dtype))


@rs.simt_vf
def fetch(x, out, moved, index):
    out[0] = (x + moved[0])[index[0]]


@pytest.mark.parametrize("moved", [-(2**63), -(2**62), -5, 0, 3, 4, 9, 2**55, 2**62])
def test_a_pointer_may_stray_if_its_index_brings_it_back(engine, moved):
    memory, out = np.arange(12, dtype=np.int32), np.zeros(1, np.int32)
    for element in (-1, 0, 3, 4, 2**62):
        index = element - moved
        operands = memory[4:8], out, np.array([moved]), np.array([index], np.int64 if index < 0 else np.uint64)
        if 0 <= element < 4:
            fetch[1, 1](*operands)
            assert out[0] == 4 + element
        else:
            with fault("out-of-bounds"):
                fetch[1, 1](*operands)


def test_long_strided_loops_run_in_one_order_on_both_engines():
    @rs.simt_vf
    def tickets(counter, out, totals, n):
        total = 0
        for i in range(simt.threadIdx.x, n, simt.blockDim.x):
            out[i] = simt.asc_atomic_add(counter, 1)
            total += i if i % 3 else 0.5
        totals[simt.threadIdx.x] = simt.asc_reduce_add(total * 1.0)

    n, orders = 40 * 31 + 7, []
    for engine in ("jit", "python"):
        orders.append(np.zeros(n, np.int32))
        totals = np.zeros(40, np.float32)
        with rs.config(engine=engine):
            tickets[1, 40](np.zeros(1, np.int32), orders[-1], totals, n)
        assert totals[0] + totals[39] == sum(i if i % 3 else 0.5 for i in range(n))
    assert sorted(orders[0]) == list(range(n)) and (orders[0] == orders[1]).all()
