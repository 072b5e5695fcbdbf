"""Copies that change the layout, against per-element loops."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ml_dtypes import bfloat16

import regsim as rs
from tests.dma.staging import OLD, U8, expected, in_place, ramp, run, same
from tests.isa.judging import having, oracle_for
from tests.support import F32, fault_unless, flag, gm, launch, twins

TYPES = st.sampled_from([np.uint8, np.uint16, np.uint32])
extra = st.integers(0, 2)


def elements(dtype, count):
    """A ramp, and a destination as it is before the copy."""
    size = count * rs.sizeof(dtype)
    return ramp(size).view(dtype), np.full(size, OLD, U8).view(dtype)


TO_NZ = [("GM>UB", rs.Nd2NzParams), ("GM>L1", rs.Nd2NzParams), ("UB>L1", rs.Nd2NzParams), ("GM>L1", rs.Dn2NzParams)]


@pytest.mark.parametrize(
    "path, kind", [pytest.param(*each, marks=oracle_for(having(rs.DataCopy, each[1]))) for each in TO_NZ]
)
@settings(max_examples=40)
@given(TYPES, st.integers(0, 3), st.integers(1, 5), st.integers(1, 40), extra, st.integers(1, 2), extra)
def test_to_nz(path, kind, dtype, number, n, d, gap, n_stride, spare):
    by_columns = kind is rs.Dn2NzParams
    number, c0 = min(number, 1) if path == "UB>L1" else number, 32 // rs.sizeof(dtype)
    if path == "UB>L1":
        d, gap = -(-d // c0) * c0, gap * c0
    pitch, blocks, c0_stride = (n if by_columns else d) + gap, -(-d // c0), n * n_stride + spare
    src_matrix, dst_matrix = 300 * (spare > 0), (blocks * c0_stride + gap) * c0
    x, wanted = elements(dtype, 4096)
    for q, i, j in itertools.product(range(number), range(n), range(blocks * c0)):
        value = x[q * src_matrix + (j * pitch + i if by_columns else i * pitch + j)] if j < d else 0
        wanted[q * dst_matrix + (j // c0 * c0_stride + i * n_stride) * c0 + j % c0] = value
    params = kind(number, n, d, src_matrix, pitch, c0_stride, n_stride, dst_matrix)
    same(run(lambda dst, src: rs.DataCopy(dst, src, params), dtype, x, x.nbytes, path), wanted)


def test_matrices_may_interleave_or_overwrite_each_other():
    x, wanted = elements(np.uint16, 320)
    for q, i, j in itertools.product(range(2), range(2), range(32)):
        wanted[96 * q + (j // 16 * 11 + 2 * i) * 16 + j % 16] = x[144 * q + 48 * i + j] if j < 24 else 0
    same(run(lambda dst, src: rs.DataCopy(dst, src, (2, 2, 24, 144, 48, 11, 2, 96)), np.uint16, x, 640), wanted)
    same(run(lambda dst, src: rs.DataCopy(dst, src, (3, 1, 16, 16, 16, 1, 1, 0)), np.uint16, x, 32, "GM>L1"), x[32:48])


def test_small_c0_packs_rows_of_four():
    x, params = np.arange(1, 16, dtype=np.int16), rs.Nd2NzParams(1, 5, 3, 0, 3)
    wanted = np.zeros((8, 4), np.int16)
    wanted[:5, :3] = x.reshape(5, 3)
    same(run(lambda dst, src: rs.DataCopy(dst, src, params, enable_small_c0=True), np.int16, x, 64, "GM>L1"), wanted)


@oracle_for(having(rs.DataCopyPad, "nd2nz_params"))
def test_padded_rows_from_ub_to_nz():
    x, wanted = elements(np.uint16, 3 * 7 * 16 * 2)
    for i, j in itertools.product(range(3), range(96)):
        wanted[(j // 16 * 7 + 2 * i) * 16 + j % 16] = x[112 * i + j]
    rows, layout = rs.DataCopyExtParams(3, 192, 1, 64), rs.Nd2NzParams(1, 3, 96, 0, 128, 7, 2, 0)
    same(run(lambda dst, src: rs.DataCopyPad(dst, src, rows, layout), np.uint16, x, x.nbytes, "UB>L1"), wanted)


@oracle_for(having(rs.DataCopy, rs.Nz2NdParamsFull))
@settings(max_examples=50)
@given(TYPES, st.integers(0, 2), st.integers(1, 5), st.integers(1, 3), extra, extra)
def test_to_nd(dtype, number, n, fractals, spare, gap):
    # In UB a row of 16 columns takes at least a block, and so 8-bit rows lie 32 apart.
    d, row = 16 * fractals, 32 if dtype is np.uint8 else 16
    n_stride = (n + spare) * row // 16
    x, wanted = elements(dtype, 2048)
    for q, i, j in itertools.product(range(number), range(n), range(d)):
        wanted[301 * q + i * (d + gap) + j] = x[512 * q + j // 16 * n_stride * 16 + i * row + j % 16]
    params = rs.Nz2NdParamsFull(number, n, d, 2, n_stride, d + gap, 301)
    same(run(lambda dst, src: rs.DataCopy(dst, src, params), dtype, x, x.nbytes, "UB>GM"), wanted)


@oracle_for(having(rs.DataCopy, "dim_value"))
def test_slices_in_and_out():
    sparse = [rs.SliceInfo(16, 70, 7, 3, 87), rs.SliceInfo(0, 2, 1, 1, 3)]
    dense = [(0, 47, 0, 3, 48), (0, 1, 0, 1, 2)]
    x, wanted = elements(np.uint32, 3 * 87)
    chosen = [87 * row + column for row in (0, 2) for column in (*range(16, 40), *range(47, 71))]
    same(run(lambda dst, src: rs.DataCopy(dst, src, dense, sparse, 2), F32, x, 384), x[chosen])
    wanted[chosen] = x[:96]
    same(run(lambda dst, src: rs.DataCopy(dst, src, sparse, dense, dim_value=2), F32, x, x.nbytes, "UB>GM"), wanted)


def test_slices_of_three_dimensions():
    x = ramp(4 * 5 * 40)
    source = [(3, 34, 0, 1, 40), (1, 4, 2, 1, 5), (1, 3, 0, 1, 4)]
    target = [(0, 31, 0, 1, 32), (0, 1, 0, 1, 2), (0, 2, 0, 1, 3)]
    outcome = run(lambda dst, src: rs.DataCopy(dst, src, target, source, 3), U8, x, 192)
    same(outcome, x.reshape(4, 5, 40)[1:, 1::3, 3:35].copy())


dimension = st.tuples(st.integers(1, 3), st.integers(0, 20), st.integers(0, 1), st.integers(0, 1), st.integers(0, 1))


@oracle_for(having(rs.DataCopy, "config"), rs.NdDmaDci)
@given(st.data(), TYPES, st.lists(dimension, min_size=1, max_size=5), st.booleans())
def test_nddma(data, dtype, dimensions, nearest):
    sizes, src_strides, lefts, rights, spares = map(list, zip(*dimensions, strict=True))
    dst_strides, step = [0] * len(sizes), 1
    for k in data.draw(st.permutations(range(len(sizes)))):
        dst_strides[k], step = step, step * (lefts[k] + sizes[k] + rights[k] + spares[k])
    x, wanted = elements(dtype, 8192)
    for index in itertools.product(*(range(-a, n + b) for a, n, b in zip(lefts, sizes, rights, strict=True))):
        clamped = tuple(min(max(k, 0), n - 1) for k, n in zip(index, sizes, strict=True))
        value = x[np.dot(clamped, src_strides)] if nearest or clamped == index else 77
        wanted[np.dot(np.add(index, lefts), dst_strides)] = value

    def copy(dst, src):
        rs.NdDmaDci()
        params = rs.NdDmaParams(rs.NdDmaLoopInfo(src_strides, dst_strides, sizes, lefts, rights), 77)
        rs.DataCopy(dst, src, params, config=rs.NdDmaConfig(nearest))

    same(run(copy, dtype, x, x.nbytes), wanted)


def test_nddma_fields_can_be_assigned_and_the_config_overrides_the_padding():
    x, params = np.arange(12, dtype=F32).reshape(2, 6), rs.MultiCopyParams(constant_value=0.5)
    info = params.loop_info
    info.loop_size[0], info.loop_src_stride[0], info.loop_dst_stride[0], info.loop_lp_size[0] = 6, 1, 1, 9
    info.loop_size[1], info.loop_src_stride[1], info.loop_dst_stride[1] = 2, 6, 8
    outcome = run(lambda dst, src: rs.DataCopy(dst, src, params, dim=2, config=(False, 1, 1)), F32, x.ravel(), 128)
    same(outcome, np.pad(x, 1, constant_values=0.5))


@pytest.mark.parametrize(
    "copy",
    [
        lambda dst, src: rs.DataCopy(dst, src, (((1,), (1,), (8,), (), ()), 0)),
        lambda dst, src: rs.DataCopy(dst, src, rs.Nd2NzParams(1, 1, 8, 0, 8, 1, 1, 0)),
        lambda dst, src: rs.DataCopy(dst, src, [(0, 7, 0, 1, 8)], [(0, 7, 0, 1, 8)]),
        lambda dst, src: rs.DataCopyPad(dst, src, (1, 4, 0, 0, 0), ()),
    ],
    ids=["nddma", "nz", "slice", "first element"],
)
def test_every_form_carries_undefined_bits(copy):
    def body(scratch):
        local = in_place("UB", F32, 32)
        local.buffer.memory.undef[:32] = 0
        copy(local, gm(scratch.view(F32)))
        assert local.buffer.memory.undef[:32].all()

    launch(body, rs.workspace(32))


@pytest.mark.parametrize("arch, dtype", [(2201, F32), (2201, np.float16), (3510, np.int32), (3510, bfloat16)])
def test_the_bias_table_has_its_own_units_and_widens(arch, dtype):
    x, unit = np.arange(128).astype(dtype), 64 if arch == 2201 else 32
    wide = np.int32 if dtype is np.int32 else F32
    count, skipped = 64 // x.itemsize, 32 // x.itemsize

    def copy(dst, src):
        rs.DataCopy(in_place("BIAS", wide, 512), src, (2, 64 // unit, 1, 64 // unit))

    pairs = [(0, 0), (4 * count + 64, 4 * (count + skipped))]
    with rs.config(arch=arch):
        same(run(copy, dtype, x, 512, "L1>BIAS"), expected(512, x.astype(wide).view(U8), pairs, 4 * count))


@twins
def test_the_bias_is_read_on_mte1(fixed):
    def body(x):
        staged = in_place("L1", F32, 64)
        rs.DataCopy(staged, gm(x), 16)
        flag(rs.HardEvent.MTE2_MTE1 if fixed else rs.HardEvent.MTE2_M)
        rs.DataCopy(in_place("BIAS", F32, 64), staged, 16)

    with fault_unless(fixed, "pipe-hazard", at="BIAS", says="MTE2_MTE1"):
        launch(body, np.ones(16, F32), core="cube")


def test_a_slice_without_shape_values_takes_the_tensors_shapes():
    def copy(dst, src):
        dst.SetShapeInfo(rs.ShapeInfo(2, [32, 2]))
        src.SetShapeInfo(rs.ShapeInfo(2, [50, 3]))
        rs.DataCopy(dst, src, [(0, 31, 0, 1), (0, 1, 0, 1)], [(5, 36, 0, 1), (1, 2, 0, 1)], 2)

    x = ramp(150)
    same(run(copy, U8, x, 64), x.reshape(3, 50)[1:, 5:37].copy())
