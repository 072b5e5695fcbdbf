import numpy as np
import pytest
from ml_dtypes import bfloat16

import regsim as rs
from tests.highlevel.staging import in_ub, random
from tests.isa.judging import having, oracle_for
from tests.support import fault, fault_unless, ub

F16, F32, U32 = np.float16, np.float32, np.uint32


def stable_order(values, descends):
    return sorted(range(len(values)), key=values.__getitem__, reverse=descends)


@oracle_for(rs.Concat, having(rs.Sort, "is_full_sort"), rs.Extract, rs.GetSortLen, rs.GetSortOffset)
@pytest.mark.parametrize("arch", [2201, 3510])
@pytest.mark.parametrize("T", [F16, F32])
@pytest.mark.parametrize("repeats, full", [(1, True), (3, False), (3, True), (5, True), (23, True), (170, True)])
def test_concat_sort_extract(arch, T, repeats, full):
    def call(values, places, scores, indices):
        size, start = rs.GetSortLen(T, count), 2 * count * (4 + x.itemsize)
        assert size * x.itemsize == 8 * count and rs.GetSortOffset(T, 3) * x.itemsize == 24
        records, tmp = ub(T, size, start), ub(T, size, start + 8 * count)
        concat = rs.Concat(rs.LocalTensor(T), scores, tmp, min(255, 2 * repeats))
        rs.Sort(records, concat, indices, tmp, repeats, is_full_sort=full)
        rs.PipeBarrier(rs.PIPE_V)
        rs.Extract(values, places, records, repeats)

    count = 32 * repeats
    x = np.rint(random(F32, count, spread=40)).astype(T)
    values, places = in_ub(
        call, np.zeros_like(x), np.zeros(count, U32), x, np.arange(count, dtype=U32), outputs=2, arch=arch
    )
    run = count if full else 32
    order = [start + k for start in range(0, count, run) for k in stable_order(x[start : start + run].tolist(), True)]
    assert places.tolist() == order
    np.testing.assert_array_equal(values, x[order])


@pytest.mark.parametrize("T", [np.uint8, np.int16, U32, np.int64, F16, bfloat16, F32])
@pytest.mark.parametrize(
    "descends",
    [
        pytest.param(False, marks=oracle_for(having(rs.Sort, "cal_count", without="shared_tmp_buffer"))),
        pytest.param(True, marks=oracle_for(having(rs.Sort, "shared_tmp_buffer")), id="True, with scratch"),
    ],
)
def test_sort_by_count_in_every_form(T, descends):
    def call(alone, values, places, again, labels, keys, names, tmp):
        scratch = [tmp] * descends
        config = rs.SortConfig(rs.SortType.RADIX_SORT, descends)
        rs.Sort(alone, keys, *scratch, 101, config=config)
        rs.Sort(values, places, keys, *scratch, 101, config=config)
        rs.Sort(again, labels, keys, names, *scratch, cal_count=101, config=config)

    x, names = (random(np.int8, 101) + 8 * (np.dtype(T).kind == "u")).astype(T), np.arange(101) * -3
    outputs = (np.zeros(101, each) for each in (T, T, U32, T, np.int64))
    alone, values, places, again, labels = in_ub(call, *outputs, x, names, np.zeros(32, np.uint8), outputs=5)
    order = stable_order(x.astype(float).tolist(), descends)
    assert places.tolist() == order and (labels == names[order]).all()
    assert (alone == x[order]).all() and (values == x[order]).all() and (again == x[order]).all()


@pytest.mark.parametrize("descends", [False, True])
def test_a_merge_sort_works_in_dst_and_an_ascending_one_in_its_source(descends):
    def call(values, kept, keys):
        config, room = rs.SortConfig(rs.SortType.MERGE_SORT, descends), ub(F32, 64, 1024)
        with fault("out-of-bounds"):
            rs.Sort(room[8], keys, 32, config=config)
        rs.Sort(room, keys, 32, config=config)
        rs.Copy(values, room, 32)
        rs.Copy(kept, keys, 32)

    x, values = random(F32, 32), np.zeros(32, F32)
    with fault_unless(descends, "uninitialized"):
        in_ub(call, values, 0 * x, x, outputs=2)
    assert values.tolist() == sorted(x, reverse=descends)


def test_one_undefined_key_spoils_the_order():
    def call(dst, src):
        keys = ub(F32, 64, 1024)
        rs.Adds(keys, src, 0, 63)
        rs.Sort(dst, keys, 64)

    with fault("uninitialized", says="bytes 0-255"):
        in_ub(call, *np.ones((2, 64), F32))


@pytest.mark.parametrize(
    "arch, call, code, says",
    [
        (2201, lambda d, s: rs.Sort(d, s, 64), "bad-operand", "arch 2201 has no"),
        (3510, lambda d, s: rs.Sort(s, s, 64), "bad-operand", "overlaps"),
        (3510, lambda d, s: rs.Sort(d, s, 33, config=(rs.SortType.MERGE_SORT,)), "bad-operand", "multiple of 32"),
        (3510, lambda d, s: rs.Sort(d, s, ub(U32, 64, 1024), d, 1), "bad-operand", "is_full_sort"),
        (3510, lambda d, s: rs.Sort(d, s, ub(U32, 64, 1024), d, 2, is_full_sort=False), "out-of-bounds", "Sort writes"),
        (3510, lambda d, s: rs.Extract(d, d, s, 1), "bad-operand", "uint32"),
    ],
)
def test_faults(arch, call, code, says):
    with fault(code, says=says):
        in_ub(call, *np.ones((2, 64), F32), arch=arch)
