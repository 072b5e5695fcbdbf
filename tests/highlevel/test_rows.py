"""Sums, TopK, masks, padding, transposes and random numbers, with the least scratch of the host's helpers."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import regsim as rs
from tests.highlevel.by_name import chips, in_every_form, result, uniform
from tests.isa.judging import effect_of, having, oracle_for

F16, F32, S32 = np.float16, np.float32, np.int32
#: Whole numbers, whose sums are exact in any order.
X = uniform(S32, (5, 160), -6, 6)


@oracle_for(rs.Sum, rs.Mean)
@effect_of(rs.GetSumMaxMinTmpSize, rs.GetMeanMaxMinTmpSize)
@chips
def test_sums_and_means_of_ragged_rows(arch):
    operands = {"dst_tensor": result(F16, 5), "src_tensor": F16(X)}
    sums = in_every_form(
        rs.Sum, arch, lambda: rs.GetSumMaxMinTmpSize(150, 2, False), sum_params=(5, 160, 150), **operands
    )
    assert_array_equal(sums, X[:, :150].sum(1))
    operands |= {"mean_params": (5, 160, 128), "acc_type": F32}
    means = in_every_form(rs.Mean, arch, lambda: rs.GetMeanMaxMinTmpSize(128, 2, 4, False), **operands)
    assert_array_equal(means, X[:, :128].mean(1))


@oracle_for(rs.CumSum)
@effect_of(rs.GetCumSumMaxMinTmpSize)
@chips
@pytest.mark.parametrize("axis", [0, 1])
def test_running_sums(arch, axis):
    sums, last = in_every_form(
        rs.CumSum, arch, lambda: rs.GetCumSumMaxMinTmpSize(X.shape, 2, bool(axis), False),
        dst_tensor=result(F16, 5, 160), last_row_tensor=result(F16, 160), src_tensor=F16(X), cum_sum_info=X.shape,
        config=rs.CumSumConfig(bool(axis), output_last_row=True),
    )  # fmt: skip
    assert_array_equal(sums, X.cumsum(axis))
    assert_array_equal(last, X.cumsum(axis)[-1])


@oracle_for(rs.ReduceXorSum)
@effect_of(rs.GetReduceXorSumMaxMinTmpSize)
@chips
def test_the_sum_of_exclusive_ors(arch):
    total = in_every_form(
        rs.ReduceXorSum, arch, lambda: rs.GetReduceXorSumMaxMinTmpSize([150], 2, False), dst_tensor=result(np.int16, 1),
        src0_tensor=np.int16(X[0]), src1_tensor=np.int16(X[1]), cal_count=150,
    )  # fmt: skip
    assert total == (X[0] ^ X[1])[:150].sum()


def reduction(name, values):
    function, sizes = getattr(rs, f"Reduce{name}"), getattr(rs, f"GetReduce{name}MaxMinTmpSize")
    marks = oracle_for(having(function, "pattern")), effect_of(sizes)
    return pytest.param(function, sizes, getattr(np, name.lower()), F32(values), marks=marks, id=name)


SQUARE = uniform(S32, (16, 128), -6, 6)
REDUCTIONS = [
    *(reduction(name, SQUARE) for name in ("Sum", "Mean", "Max", "Min")),
    reduction("Prod", 2.0 ** (SQUARE // 4 + (SQUARE < 0))), reduction("Any", uniform(F32, (16, 128)) > 3.95),
    reduction("All", uniform(F32, (16, 128)) < 3.95),
]  # fmt: skip


@pytest.mark.parametrize("function, sizes, oracle, values", REDUCTIONS)
@pytest.mark.parametrize("pattern, axis", [("AR", 1), ("RA", 0)])
@chips
def test_reductions_of_one_axis(arch, function, sizes, oracle, values, pattern, axis):
    reduced = in_every_form(
        function, arch, lambda: sizes(values.shape, F32, rs.ReducePattern[pattern], True, False),
        dst_tensor=result(F32, values.shape[1 - axis]), src_tensor=values, src_shape=values.shape, src_inner_pad=True,
        pattern=rs.Pattern.Reduce[pattern],
    )  # fmt: skip
    assert_array_equal(reduced, oracle(values, axis))


@oracle_for(rs.TopK)
@effect_of(rs.TopKTilingFunc, rs.GetTopKMaxMinTmpSize)
@pytest.mark.parametrize("is_largest", [True, False])
def test_top_k_keeps_the_earlier_of_equal_values(is_largest):
    mode, tiling, radix = rs.TopKMode.TOPK_NORMAL, rs.TopkTiling(), rs.TopKConfig(rs.TopKAlgo.RADIX_SELECT)
    rs.TopKTilingFunc(rs.PlatformAscendC(), 160, 5, 7, 4, False, mode, is_largest, tiling)
    merging = rs.GetTopKMaxMinTmpSize(rs.PlatformAscendC(), 160, 5, False, False, mode, is_largest, 4)[1]
    selecting = rs.GetTopKMaxMinTmpSize(160, 5, 7, False, False, mode, is_largest, S32, radix)[1]
    assert merging == 4 * tiling.tmp_local_size
    order = np.array([sorted(range(160), key=lambda k, row=row: -row[k] if is_largest else row[k])[:7] for row in X])
    for arch, dtype, scratch, config in (2201, F32, merging, rs.TopKConfig()), (3510, S32, selecting, radix):
        values, indices = in_every_form(
            rs.TopK, arch, scratch, dst_value_local=result(dtype, 5, 8), dst_index_local=result(S32, 5, 8),
            src_local=dtype(X), src_index_local=np.zeros(8, S32), finish_local=np.zeros(32, bool), k=7, tilling=tiling,
            top_k_info=(5, 160, 160), is_largest=is_largest, config=config,
        )  # fmt: skip
        assert_array_equal(indices[:, :7], order)
        assert_array_equal(values[:, :7], np.take_along_axis(X, order, 1))


@oracle_for(rs.DropOut)
@effect_of(rs.GetDropOutMaxMinTmpSize)
@chips
@pytest.mark.parametrize("mode", [1, 2, 3, 4])
def test_drop_out(arch, mode):
    kept = uniform(F32, (5, 256 if mode in (1, 4) else 160)) > 0
    mask = np.packbits(kept, 1, "little") if mode > 2 else np.uint8(kept)
    y = in_every_form(
        rs.DropOut, arch, lambda: rs.GetDropOutMaxMinTmpSize(X.shape, 4, False), dst_local=result(F32, 5, 160),
        src_local=F32(X), mask_local=mask, keep_prob=0.25, info=(5, 160, mask.shape[1]), drop_out_mode=mode,
    )  # fmt: skip
    assert_array_equal(y, 4 * X * kept[:, :160])


@oracle_for(having(rs.Select, "info"))
@effect_of(rs.GetSelectMaxMinTmpSize)
@chips
def test_select_by_a_mask_of_bytes(arch):
    mask = uniform(F32, (5, 192)) > 0
    for first, second in (F16(X), 9.0), (9.0, F16(X)):
        y = in_every_form(
            rs.Select, arch, lambda: rs.GetSelectMaxMinTmpSize(X.shape, [1], 2, mask.shape, 1, True),
            dst=result(F16, 5, 160), src0=first, src1=second, mask=mask, info=rs.DropOutShapeInfo(5, 160, 192),
        )  # fmt: skip
        assert_array_equal(y, np.where(mask[:, :160], second, first))


@oracle_for(rs.Pad, rs.UnPad)
@effect_of(rs.PadTilingFunc, rs.UnPadTilingFunc, rs.GetPadMaxMinTmpSize, rs.GetUnPadMaxMinTmpSize)
@chips
def test_padding_and_its_removal(arch):
    rs.PadTilingFunc([5, 27], [5, 27], 8192, 2, tiling := rs.PadTiling())
    padded = in_every_form(
        rs.Pad, arch, lambda: rs.GetPadMaxMinTmpSize([5, 27], 2), dst_tensor=result(F16, 5, 32),
        src_tensor=F16(X[:, :27]), pad_params=(2, 3, 9), tiling=tiling,
    )  # fmt: skip
    assert_array_equal(padded, np.pad(X[:, :27], [(0, 0), (2, 3)], constant_values=9))
    rs.UnPadTilingFunc([5, 32], 8192, 2, tiling := rs.UnPadTiling())
    packed = in_every_form(
        rs.UnPad, arch, lambda: rs.GetUnPadMaxMinTmpSize(rs.PlatformAscendC(), [5, 32], 2),
        dst_tensor=result(F16, 5, 29), src_tensor=padded, un_pad_params=(0, 3), tiling=tiling,
    )  # fmt: skip
    assert_array_equal(packed, padded[:, :29])


def nz(matrices):
    """Strips of 16 columns, one after another."""
    return np.stack([matrices[..., k : k + 16] for k in range(0, matrices.shape[-1], 16)], -3)


HEADS = np.arange(2 * 3 * 32 * 32, dtype=np.int16).reshape(2, 3, 32, 32)
TOKENS = HEADS.transpose(0, 2, 1, 3)
TRANSPOSES = {
    "NZ2ND_0213": (HEADS.shape, nz(HEADS), TOKENS),
    "NZ2NZ_012_WITH_N": (HEADS.shape, nz(TOKENS.reshape(2, 32, 96)), nz(HEADS)),
    "NZ2ND_012_WITH_N": (HEADS.shape, nz(TOKENS.reshape(2, 32, 96)), HEADS),
    "NZ2ND_012_WITHOUT_N": (HEADS.shape, nz(HEADS), TOKENS),
    "NZ2NZ_012_WITHOUT_N": (HEADS.shape, nz(HEADS), nz(TOKENS.reshape(2, 32, 96))),
    "ND2ND_ONLY": ((96, 64), HEADS, HEADS.reshape(96, 64).T),
    "ND2ND_210": ((6, 32, 32), HEADS, HEADS.reshape(6, 32, 32).T),
}


@oracle_for(having(rs.Transpose, "tiling"))
@effect_of(rs.GetTransposeMaxMinTmpSize, rs.GetTransposeTilingInfo)
@pytest.mark.parametrize("name", TRANSPOSES)
def test_transposes_with_a_tiling(name):
    (shape, source, expected), kind = TRANSPOSES[name], rs.TransposeType[f"TRANSPOSE_{name}"]
    rs.GetTransposeTilingInfo(shape, 8192, 2, kind.value, tiling := rs.ConfusionTransposeTiling())
    actual = in_every_form(
        rs.Transpose, 3510 if "210" in name else 2201, lambda: rs.GetTransposeMaxMinTmpSize(shape, 2, kind.value),
        dst=result(np.int16, *expected.shape), src=source, transpose_type=kind, tiling=tiling,
    )  # fmt: skip
    assert_array_equal(actual, expected)


@oracle_for(rs.PhiloxRandom)
def test_philox_gives_the_known_answer_of_its_authors_and_carries_its_counter():
    def drawn(size, key, counter, **operands):
        operands |= {"philox_key": key, "philox_counter": counter, "rounds": 10}
        return in_every_form(rs.PhiloxRandom, 3510, dst_local=result(np.uint32, size), **operands).tolist()

    ones, of_zeros = 0xFFFFFFFF, [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]
    assert drawn(4, [ones] * 2, [ones] * 4, count=4) == [0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD]
    assert drawn(8, [0, 0], [ones] * 4, count=8)[4:] == of_zeros
    assert drawn(8, [0, 0], [ones - 2, ones, ones, ones], params=(12, 2, 4))[4:] == of_zeros


@effect_of(rs.GetArangeMaxMinTmpSize, rs.GetConcatTmpSize, rs.GetSortTmpSize, rs.GetBroadCastMaxMinTmpSize)
@effect_of(rs.GetSortMaxMinTmpSize, rs.GetSoftMaxFlashV2MaxTmpSize, rs.GetSoftMaxFlashV2MinTmpSize)
def test_the_scratch_of_other_calls_on_atlas_a2():
    with rs.config(arch=2201):
        platform, merging, record, repeat, block = (
            rs.PlatformAscendC(),
            rs.SortConfig(rs.SortType.MERGE_SORT),
            8,
            256,
            32,
        )
        assert rs.GetArangeMaxMinTmpSize() == (0, 0) and rs.GetConcatTmpSize(platform, 128, 4) == 0
        assert rs.GetSortTmpSize(platform, 128, 2) == 128 * record
        assert rs.GetSortMaxMinTmpSize([64], F32, S32, False, merging) == (64 * record, 64 * record)
        assert rs.GetBroadCastMaxMinTmpSize(platform, [16, 1], [16, 64], 4, False) == (16 * block, 8 * block)
        assert rs.GetSoftMaxFlashV2MaxTmpSize([8, 64], 4, 4, True) == 8 * (repeat + block)
        assert rs.GetSoftMaxFlashV2MinTmpSize([8, 64], 4, 4, True) == repeat + block
