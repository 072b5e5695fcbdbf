"""Transposes, interleaving and sorts."""

from contextlib import nullcontext

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regsim as rs
from tests.isa.judging import having, oracle_for
from tests.membase.staging import (
    F16,
    F32,
    S16,
    S32,
    U8,
    U32,
    both_archs,
    in_ub,
    ramp,
    sevens,
    undefined,
)
from tests.support import launch, ub


@oracle_for(having(rs.Transpose, without="tiling"))
@both_archs
def test_transposes(arch):
    def body(square, nhwc, back, nchw, tmp):
        rs.Transpose(square, square)
        rs.Transpose(nhwc, nchw, tmp, rs.TransposeParamsExt(2, 3, 2, 4, rs.TransposeType.TRANSPOSE_NCHW2NHWC))
        rs.Transpose(back, nhwc, tmp, (2, 3, 2, 4, rs.TransposeType.TRANSPOSE_NHWC2NCHW))

    x = ramp(F32, 48)
    square, nhwc, back, *_ = in_ub(body, ramp(F16, 256), *np.zeros((2, 48), F32), x, sevens(U8, 3584), arch=arch)
    np.testing.assert_array_equal(square, ramp(F16, 256).reshape(16, 16).T.ravel())
    np.testing.assert_array_equal(nhwc, x.reshape(2, 3, 2, 4).transpose(0, 2, 3, 1).ravel())
    np.testing.assert_array_equal(back, x)


@pytest.mark.parametrize("dtype", [U8, F16, S32])
@pytest.mark.parametrize("repeats", [1, 2])
@pytest.mark.parametrize(
    "given_as",
    [
        pytest.param("tensors", marks=oracle_for(having(rs.TransDataTo5HD, "dst_list"))),
        "pointers",
        "addresses",
        pytest.param("a tensor", marks=oracle_for(having(rs.TransDataTo5HD, "dst"))),
    ],
)
def test_trans_data_to_5hd(dtype, repeats, given_as):
    per_block = 32 // dtype.itemsize
    x, expected = (
        np.random.default_rng(0).integers(8, 250, (16, 2, per_block)).astype(dtype),
        sevens(dtype, 32 * per_block),
    )
    for step in [1] if repeats == 1 else [0, 1]:
        for row in range(16):
            for column in range(min(per_block, 16)):
                at = 32 * column + row if dtype == U8 else 16 * column + row
                expected[16 * per_block * step + at] = x[row, step, column + 16 * (dtype == U8)]

    def listed(tensors, address):
        if given_as == "a tensor":
            table = ub(np.uint64, 16, address)
            for k, tensor in enumerate(tensors):
                table.SetValue(k, tensor.address)
            return table
        return [
            {"tensors": each, "pointers": each.GetPhyAddr(), "addresses": each.address}[given_as] for each in tensors
        ]

    def body(dst, src):
        targets, sources = [dst[per_block * k] for k in range(16)], [src[2 * per_block * k] for k in range(16)]
        options = {"dtype": dtype} if given_as in ("addresses", "a tensor") else {}
        rs.TransDataTo5HD(listed(targets, 8192), listed(sources, 9216), (False, True, repeats, 16, 1), **options)

    np.testing.assert_array_equal(in_ub(body, sevens(dtype, 32 * per_block), x.ravel())[0], expected)


@oracle_for(rs.Interleave, rs.DeInterleave)
def test_interleaving():
    def body(a, b, c, d, e, f, x, y):
        rs.Interleave(a, b, x, y, 4)
        rs.DeInterleave(c, d, a, b, 4)
        rs.DeInterleave(e, f, x, 4)

    result = [each.tolist() for each in in_ub(body, *np.full((6, 4), 7, S16), ramp(S16, 4), ramp(S16, 4, 10))]
    assert result[:6] == [[0, 10, 1, 11], [2, 12, 3, 13], [0, 1, 2, 3], [10, 11, 12, 13], [0, 2, 7, 7], [1, 3, 7, 7]]


def records(dtype, pairs):
    layout = np.dtype({"names": ["score", "index"], "formats": [dtype, U32], "offsets": [0, 4]})
    array = np.zeros(len(pairs), layout)
    for k, pair in enumerate(pairs):
        array["score"][k], array["index"][k] = pair
    return array.view(U8).view(dtype)


@oracle_for(rs.Sort32)
@both_archs
@pytest.mark.parametrize("dtype", [F16, F32])
def test_sorting_in_groups_and_then_merging_them(arch, dtype):
    scores = np.random.default_rng(0).integers(-20, 20, 256).astype(dtype)
    scores[[3, 200]], per_record = (np.inf, -np.inf), 8 // dtype.itemsize

    def body(groups, merged, src0, src1):
        rs.Sort32(groups, src0, src1, 8)
        rs.MrgSort(merged, [groups[32 * k * per_record] for k in range(4)], rs.MrgSort4Info([32] * 4, False, 15, 2))

    results = in_ub(body, *np.ones((2, 256 * per_record), dtype), scores, ramp(U32, 256), arch=arch)
    pairs = list(zip(scores.tolist(), range(256), strict=True))
    for result, size in zip(results, (32, 128), strict=False):
        expected = [
            pair for k in range(0, 256, size) for pair in sorted(pairs[k : k + size], key=lambda pair: -pair[0])
        ]
        assert result.tobytes() == records(dtype, expected).tobytes()


@oracle_for(having(rs.MrgSort, "params"), rs.GetMrgSortResult)
@settings(max_examples=80)
@given(st.lists(st.lists(st.integers(-3, 3), max_size=6), min_size=2, max_size=4), st.booleans(), st.booleans())
def test_a_merge_takes_the_greatest_head(lists, suspends, presorted):
    queues = [
        [(score, 10 * k + j) for j, score in enumerate(sorted(each)[::-1] if presorted else each)]
        for k, each in enumerate(lists)
    ]
    arrays, lengths, merged = [records(F32, [*queue, (0, 0)]) for queue in queues], list(map(len, queues)), []
    while all(queues) if suspends else any(queues):
        merged.append(max(filter(None, queues), key=lambda queue: queue[0][0]).pop(0))
    unused = [0] * (4 - len(lists))

    def body(dst, *sources):
        rs.MrgSort(dst, rs.MrgSortSrcList(*sources), (lengths + unused, suspends, (1 << len(lists)) - 1, 1))
        with nullcontext() if suspends else pytest.warns(rs.DeviceWarning, match="suspension"):
            taken = list(rs.GetMrgSortResult())
        assert taken == [n - len(left) for n, left in zip(lengths, queues, strict=True)] + unused

    result = in_ub(body, np.zeros(2 * len(merged) + 2, F32), *arrays)[0]
    assert result.tobytes() == records(F32, [*merged, (0, 0)]).tobytes()


def test_an_undefined_score_spoils_its_group_and_an_undefined_index_only_itself():
    def body():
        dst, scores, indices = ub(F32, 128), ub(F32, 64, 512), ub(U32, 64, 1024)
        rs.CreateVecIndex(scores, 0, 63)
        rs.Duplicate(indices, 0, 31)
        rs.Sort32(dst, scores, indices, 2)
        assert undefined(dst, 128) == [1, *range(64, 128)]

    in_ub(body)


@oracle_for(having(rs.MrgSort, "sorted_num"))
@pytest.mark.parametrize(
    "suspends, taken, scores", [(True, [2, 1, 0, 0], [9, 8, 7, 0]), (False, [5] * 4, [9, 8, 7, 1])]
)
def test_the_merge_that_takes_its_lengths_as_arguments(suspends, taken, scores):
    counts = [5] * 4

    def body(z, x, y):
        rs.MrgSort(z, rs.MrgSortSrcList(x, y), [2, 2, 0, 0], counts, 0b11, 1, is_exhausted_suspension=suspends)

    result = in_ub(body, np.zeros(8, F32), np.array([9, 0, 7, 0], F32), np.array([8, 0, 1, 0], F32))[0]
    assert (counts, result[::2].tolist()) == (taken, scores)


def test_tensors_of_addresses_are_read_and_packed_by_the_scalar_unit():
    def kernel():
        x, z, sources, targets = ub(F16, 256), ub(F16, 256, 512), ub(np.uint64, 16, 1024), ub(np.uint64, 16, 2048)
        for k in range(16):
            sources.SetValue(k, 32 * k)
            targets.SetValue(k, 512 + 32 * k)
        rs.Duplicate(x, 3, 256)
        rs.TransDataTo5HD(targets, sources, rs.TransDataTo5HDParams(), dtype=F16)
        assert targets.ReinterpretCast(np.uint16).numpy(16).tolist() == list(range(16, 32))
        assert (z.numpy() == 3).all()

    launch(kernel, auto_sync=False)
