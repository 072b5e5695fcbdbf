"""Undefined scalars: shuffles from inactive lanes and elements never written are reported where they are used."""

import numpy as np
import pytest

import regsim as rs
from regsim import simt
from tests.support import F32, fault, fault_unless, flag, gm, launch, twins, ub

pytestmark = pytest.mark.usefixtures("engine")


def larger(a, b):
    if a > b:
        return a
    return b


def pick(wanted, a, b):
    return a if wanted else b


@rs.simt_vf
def sum_to_lane_0(x, z, shuffle, width, first_step):
    value, step = x[simt.threadIdx.x], first_step
    while step:
        value += shuffle(value, step, width)
        step //= 2
    if simt.threadIdx.x % width == 0:
        z[simt.threadIdx.x // width] = value


@pytest.mark.parametrize("shuffle", [simt.asc_shfl_down, simt.asc_shfl_xor])
def test_a_partial_last_warp(shuffle):
    x, z = np.ones(64, F32), np.zeros(8, F32)
    sum_to_lane_0[1, 40](x, z, shuffle, 8, 4)
    assert z.tolist() == [8] * 5 + [0] * 3
    # The garbage of the upper lanes never reaches lane 0.
    sum_to_lane_0[1, 16](x, z, shuffle, 32, 8)
    assert z[0] == 16
    with fault("uninitialized", at="value += shuffle", says="which is not active") as caught:
        sum_to_lane_0[1, 44](x, z, shuffle, 8, 4)
    assert "thread 40" in str(caught.value) and "] = value" in str(caught.value)
    with rs.config(ignore={"uninitialized"}):
        sum_to_lane_0[1, 44](x, z, shuffle, 8, 4)
    assert np.isnan(z[5])


@rs.simt_vf
def through(z, form, guard):
    """Lane 2 reads lane 3, which does not exist."""
    t = simt.threadIdx.x
    other, best = simt.asc_shfl(t + 1, t + 1), 0
    if form == 0:
        best = max(t, other) + int(simt.fabsf(float(other)))
    elif form == 1:
        best = larger(other, t)
    elif form == 2:
        if other > best:
            best = 7
    elif form == 3:
        best = 5 if other > 0 and not other & 8 else 6
    elif form == 4:
        best = rs.static_cast(np.int16, other * 2)
    elif form == 5:
        held = simt.local(np.int32, (2, 2))
        held[1, 1] = abs(-other)
        best = held[1][1]
    elif form == 6:
        best = pick(t < 3, min(other, 9), 0)
    elif form == 7:
        best, _ = divmod(other, 2)
    if t < guard:
        z[t] = best


@pytest.mark.parametrize("form", range(8))
def test_the_mark_follows_the_value(form):
    z = np.zeros(3, np.int32)
    through[1, 3](z, form, 2)
    assert z.tolist() == [[4, 6], [2, 3], [7, 7], [5, 5], [4, 6], [2, 3], [2, 3], [1, 1]][form] + [0]
    with fault("uninitialized", at="other, best =", says="asc_shfl reads lane 3"):
        through[1, 3](z, form, 3)


@rs.simt_vf
def use(z, form):
    t = simt.threadIdx.x
    if t % 2 == 0:
        return
    other = simt.asc_shfl_up(t, 1)
    if form == 0:
        z[t] = z[other & 1]
    elif form == 1:
        z[max(other, 0)] = 1
    elif form == 2:
        simt.asc_atomic_add(z + (other & 1), 1)
    elif form == 3:
        if other > 0:
            z[t] = 1
    elif form == 4:
        for k in range(other):
            z[k] = 1
    elif form == 5:
        while other > 0:
            other -= 1
    elif form == 6:
        simt.asc_atomic_max(z, other)
    elif form == 7:
        z[t] = simt.asc_reduce_add(other)
    elif form == 8:
        z[t] = simt.asc_ballot(other > 0)
    elif form == 9:
        z[t] = simt.asc_shfl(t, other & 1)
    elif form == 10:
        z[t] = 1 << other
    else:
        z[t] = other * (t > 1) + pick(t > 1, int(other), 1) + (other & 0)


def test_each_kind_of_use():
    z = np.zeros(2, np.int32)
    for form, words in enumerate(["an address"] * 3 + ["a branch"] * 3 + ["to GM"] * 4 + ["faults on"]):
        with fault("uninitialized", says=words) as caught:
            use[1, 2](z, form)
        assert "asc_shfl_up reads lane 0" in str(caught.value)
    use[1, 2](z, 11)
    assert z[1] == 1


def test_a_guarded_scan():
    @rs.simt_vf
    def suffix_sums(x, n):
        t = simt.threadIdx.x
        if t < n:
            total = x[t]
            for step in (1, 2, 4, 8, 16):
                other = simt.asc_shfl_down(total, step)
                if t + step < n:
                    total += other
            x[t] = total

    x = np.arange(20, dtype=np.int32)
    suffix_sums[1, 32](x, 20)
    assert (x == np.arange(20)[::-1].cumsum()[::-1]).all()


@twins
def test_an_undefined_element_may_be_read_copied_and_dropped(fixed):
    @rs.simt_vf
    def copy(z, n):
        first, second, t = simt.shared(F32, 8), simt.shared(F32, 8), simt.threadIdx.x
        if t < 5:
            first[t] = t
        second[t] = 2 * simt.normf(1, first + t)
        simt.asc_syncthreads()
        value = second[7 - t]
        z[t] = value if 7 - t < n else -1

    z = np.zeros(8, F32)
    with fault_unless(fixed, "uninitialized", at="second[t] = 2", says="through element 5"):
        copy[2, 8](z, 5 if fixed else 6)
        assert z.tolist() == [-1, -1, -1, 8, 6, 4, 2, 0]


@twins
def test_undefined_values_in_ub_are_reported_when_they_are_copied_out(fixed):
    @rs.simt_vf
    def shift(tile):
        tile[simt.threadIdx.x] = simt.asc_shfl_down(simt.threadIdx.x, 1)

    def body(z):
        tile = ub(np.int32, 16)
        rs.asc_vf_call(shift, 16, tile.GetPhyAddr())
        flag(rs.HardEvent.V_MTE3)
        rs.DataCopy(gm(z), tile, 8 if fixed else 16)

    with fault_unless(fixed, "uninitialized", at="DataCopy"):
        launch(body, np.zeros(16, np.int32))


def test_comments_ignore_a_report_at_either_line():
    @rs.simt_vf
    def ignoring(z):
        t, table = simt.threadIdx.x, simt.shared(np.int32, 2)
        first = simt.asc_shfl_down(t, 1)  # regsim: ignore[uninitialized]
        z[t] = first
        second = table[t]
        z[t + 2] = second  # regsim: ignore[uninitialized]
        z[4] = t  # regsim: ignore[thread-race]
        if t == 0:
            simt.asc_syncthreads()  # regsim: ignore[sync-misuse]

    z = np.zeros(5, np.int32)
    ignoring[1, 2](z)
    assert z.tolist() == [1, -1, -1, -1, 1]
