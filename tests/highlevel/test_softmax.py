import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import regsim as rs
from tests.highlevel.staging import chips_and_scratch, in_ub, random
from tests.isa.judging import having, oracle_for, without_shortcuts
from tests.support import fault, fault_unless, flag, gm, launch, twins, ub

F16, F32, TILING = np.float16, np.float32, rs.SoftMaxTiling()
types = pytest.mark.parametrize("T, Stat", [(F32, F32), (F16, F16), (F16, F32)])


def blocks(dtype, rows):
    return np.zeros((rows, 32 // rs.sizeof(dtype)), dtype)


def assert_near(actual, expected, steps=8):
    info = np.finfo(actual.dtype)
    expected = np.broadcast_to(expected, actual.shape)
    np.testing.assert_allclose(actual, expected, rtol=info.eps * (1 if actual.dtype == F16 else steps), atol=info.tiny)


@chips_and_scratch(*having(rs.SoftMax, "sum_tensor"))
@types
@settings(max_examples=8)
@given(m=st.integers(1, 70), k=st.integers(1, 200))
@example(m=2, k=4100)
def test_ragged_softmax(arch, scratch, T, Stat, m, k):
    padded = -(-k // 16) * 16
    x = random(T, m, padded)
    x[:, k:] = 9

    def call(dst, total, most, src):
        rs.SoftMax(dst, total, most, src, *scratch(), TILING, rs.SoftMaxShapeInfo(m, padded, m, k))

    y, total, most = in_ub(call, np.zeros_like(x), blocks(Stat, m), blocks(Stat, m), x, outputs=3, arch=arch)
    exact = x[:, :k].astype(float)
    powers = np.exp(exact - exact.max(1, keepdims=True))
    assert (most == exact.max(1, keepdims=True)).all()
    assert_near(total, powers.sum(1, keepdims=True))
    assert_near(y[:, :k], powers / powers.sum(1, keepdims=True), 16)


@chips_and_scratch(*having(rs.SoftMax, without="sum_tensor"))
@pytest.mark.parametrize("T", [F16, F32])
@pytest.mark.parametrize("source", [pytest.param("tiling", marks=oracle_for(rs.SoftMaxTilingFunc)), "tensor"])
def test_in_place_with_the_shape_from_elsewhere(arch, scratch, T, source):
    def call(dst, src):
        tiling = rs.SoftMaxTilingFunc((2, 3, 80), rs.sizeof(T), 32) if source == "tiling" else TILING
        if source == "tensor":
            src.SetShapeInfo(rs.ShapeInfo(3, (2, 3, 80)))
        rs.SoftMax(src, src, *scratch(), tiling=tiling)
        rs.PipeBarrier(rs.PIPE_V)
        rs.Adds(dst, src, 0, 480)

    x = random(T, 6, 80)
    powers = np.exp(x.astype(float))
    assert_near(in_ub(call, np.zeros_like(x), x, arch=arch), powers / powers.sum(1, keepdims=True), 16)


@chips_and_scratch(*having(rs.SoftmaxFlashV2, without="out_reduce_max"))
@types
def test_two_flash_steps_make_one_softmax(arch, scratch, T, Stat):
    def call(first, second, total, most, ratio, left, right):
        for dst, src in ((first, left), (second, right)):
            rs.SoftmaxFlashV2(
                dst, total, most, src, ratio, total, most, *scratch(), TILING, (20, 96, 20, 96), is_update=dst is second
            )
            rs.PipeBarrier(rs.PIPE_V)

    x = random(T, 2, 20, 96, spread=2)
    outputs = *np.zeros_like(x), blocks(Stat, 20), blocks(Stat, 20), blocks(T, 20)
    first, second, total, most, ratio = in_ub(call, *outputs, *x, outputs=5, arch=arch)
    exact = x.astype(float)
    old, new = exact[0].max(1, keepdims=True), np.hstack(exact).max(1, keepdims=True)
    assert (most == new).all()
    assert_near(first, np.exp(exact[0] - old))
    assert_near(second, np.exp(exact[1] - new))
    assert_near(ratio, np.exp(old - new))
    assert_near(total, np.exp(np.hstack(exact) - new).sum(1, keepdims=True))


@chips_and_scratch(*having(rs.SoftmaxFlashV2, "out_reduce_max"))
@types
def test_flash_statistics_of_one_element_for_each_row(arch, scratch, T, Stat):
    def call(dst, own, total, most, ratio, src, old_total, old_most):
        config = rs.SoftmaxConfig(mode=rs.SoftmaxMode.SOFTMAX_OUTPUT_WITHOUT_BRC)
        tensors = dst, own, total, most, src, ratio, old_total, old_most
        rs.SoftmaxFlashV2(*tensors, *scratch(), TILING, (70, 16, 70, 16), is_update=True, config=config)

    x, old_total, old_most = random(T, 70, 16, spread=2), 9 + random(Stat, 70), 2 + random(Stat, 70, seed=1, spread=1)
    outputs = np.zeros_like(x), *np.zeros((3, 70), Stat), np.zeros(70, T)
    dst, own, total, most, ratio = in_ub(call, *outputs, x, old_total, old_most, outputs=5, arch=arch)
    new = np.maximum(x.max(1), old_most).astype(float)
    assert (own == x.max(1)).all() and (most == new).all()
    assert_near(dst, np.exp(x - new[:, None]))
    assert_near(ratio, np.exp(old_most - new))
    assert_near(total, np.exp(old_most - new) * old_total + np.exp(x - new[:, None]).sum(1))


@pytest.mark.parametrize("arch", [2201, 3510])
@pytest.mark.parametrize("T", [F16, F32])
@pytest.mark.parametrize("m, k, padded", [(60, 7, 16), (9, 130, 208), (3, 4100, 4112)])
def test_the_compiled_loops_give_the_bits_of_the_steps(arch, T, m, k, padded):
    x, shape = random(T, m, padded, spread=50), (m, padded, m, k)
    x[1, :6], x[2, 3] = [-np.inf, 0.0, -0.0, 1e-7, -60000, -45], np.nan
    x[3:4], x[4:5, 0], x[5:6] = -np.inf, np.inf, -0.0

    def results():
        with rs.config(arch=arch), rs.core():
            src, *outputs = (rs.LocalTensor.from_numpy(x.ravel()) for _ in range(3))
            total, most = (rs.LocalTensor.from_numpy(blocks(F32, m).ravel()) for _ in range(2))
            ratio = rs.LocalTensor.from_numpy(blocks(T, m).ravel())
            rs.SoftMax(outputs[0], total, most, src, TILING, shape)
            rs.SimpleSoftMax(outputs[1], total, most, src, TILING, shape)
            rs.SoftmaxFlashV2(src, total, most, src, ratio, total, most, TILING, shape, is_update=True)
            return [each.numpy().tobytes() for each in (*outputs, src, total, most, ratio)]

    with without_shortcuts():
        expected = results()
    assert results() == expected


@pytest.mark.parametrize("k, clean", [(8, True), (9, False)])
def test_undefined_padding_spoils_nothing_but_itself(k, clean):
    def call(dst, src):
        row = ub(F32, 16, 1024)
        rs.Adds(row, src, 0, 8)
        rs.SoftMax(row, row, TILING, (1, 16, 1, k))
        rs.Adds(dst, row, 0, 8)

    with fault_unless(clean, "uninitialized"):
        assert (in_ub(call, np.zeros(8, F32), np.ones(8, F32)) == 1 / 8).all()


@twins
def test_a_missing_flag_is_reported_at_the_call(fixed):
    def body(x):
        row = ub(F32, 64)
        rs.DataCopy(row, gm(x), 64)
        if fixed:
            flag(rs.HardEvent.MTE2_V)
        rs.SoftMax(row, row, TILING, (1, 64, 1, 64))

    with fault_unless(fixed, "pipe-hazard", at="SoftMax"):
        launch(body, np.ones(64, F32))


@twins
def test_a_reused_source_is_spoiled(fixed):
    def call(dst, src):
        rs.SoftMax(dst, src, TILING, (1, 8, 1, 8), is_reuse_source=not fixed)
        rs.Add(dst, dst, src, 8)

    with fault_unless(fixed, "uninitialized"):
        assert (in_ub(call, np.zeros(8, F32), np.ones(8, F32)) == 1.125).all()


@pytest.mark.parametrize("arch, expected", [(2201, 2050), (3510, 2048)])
def test_only_arch_2201_rounds_ties_away_from_zero(arch, expected):
    def call(total, dst, most, src):
        rs.SoftMax(dst, total, most, src, TILING, (1, 2064, 1, 2049))

    zeros = np.zeros(2064, F16)
    assert (in_ub(call, blocks(F16, 1), zeros, blocks(F16, 1), zeros, arch=arch) == expected).all()


@pytest.mark.parametrize("arch, summed", [(2201, 128), (3510, 64)])
def test_a_basic_block_takes_in_its_padding(arch, summed):
    def call(total, dst, most, src):
        rs.SoftMax(dst, total, most, src, TILING, (8, 128, 8, 60), is_basic_block=True)

    zeros = np.zeros((8, 128), F32)
    assert (in_ub(call, blocks(F32, 8), zeros, blocks(F32, 8), zeros, arch=arch) == summed).all()


def test_counter_mode_does_not_disturb_it():
    def call(dst, src):
        rs.SetMaskCount()
        rs.SoftMax(dst, src, TILING, (2, 64, 2, 64))
        rs.Muls(dst, dst, 64, 128, 1, rs.UnaryRepeatParams())

    assert (in_ub(call, *np.ones((2, 128), F32)) == 1).all()


@pytest.mark.parametrize(
    "call, code, says",
    [
        (lambda d, s: rs.SoftMax(d, s, TILING, (2, 12, 2, 12)), "bad-operand", "32-byte"),
        (lambda d, s: rs.SoftMax(d, s, TILING, (2, 64, 2, 64)), "out-of-bounds", "SoftMax reads"),
        (lambda d, s: rs.SoftMax(d, s, TILING, (1, 8, 1, 9)), "bad-operand", "ori_src_k"),
        (lambda d, s: rs.SoftMax(d[1], s, TILING, (1, 8, 1, 8)), "misaligned", "SoftMax"),
        (lambda d, s: rs.SoftMax(s[8], s, TILING, (2, 8, 2, 8)), "bad-operand", "overlaps"),
        (lambda d, s: rs.SoftMax(d, s, TILING), "bad-operand", "src_m"),
        (lambda d, s: rs.SoftMax(d, s), "bad-operand", "needs tiling"),
        (lambda d, s: rs.SoftMax(d, s, TILING, (1, 8, 1, 8), is_basic_block=True), "bad-operand", "is_basic_block"),
        (lambda d, s: rs.SoftMax(d, s, TILING, (1, 8, 1, 8), is_data_format_nz=True), "bad-operand", "not emulated"),
    ],
)
def test_faults(call, code, says):
    with fault(code, at="SoftMax", says=says):
        in_ub(call, *np.ones((2, 64), F32))


def test_cube_cores_refuse_it():
    with fault("bad-operand", says="no vector unit"):
        launch(lambda: rs.SoftMax(ub(F32, 8), ub(F32, 8), TILING, (1, 8, 1, 8)), core="cube")


@chips_and_scratch(*having(rs.SimpleSoftMax))
@types
def test_a_simple_softmax_uses_the_statistics_that_it_is_given(arch, scratch, T, Stat):
    def call(dst, total, most, src):
        tiling = rs.SoftMaxTiling()
        rs.SoftMaxFlashV2TilingFunc((70, 80), rs.sizeof(T), rs.sizeof(Stat), 4096, tiling, False)
        rs.SimpleSoftMax(dst, total, most, src, *scratch(), tiling, config=rs.SoftmaxConfig(False, 70, 80))

    x, numbers = random(T, 70, 80), np.arange(1, 71)[:, None] / 16
    y = in_ub(
        call,
        np.zeros_like(x),
        (blocks(Stat, 70) + numbers + 1).astype(Stat),
        (blocks(Stat, 70) + numbers).astype(Stat),
        x,
        arch=arch,
    )
    assert_near(y, np.exp(x.astype(float) - numbers) / (numbers + 1), 16)


@pytest.mark.parametrize(
    "config, says",
    [
        (rs.SoftmaxConfig(True, 2, 8), "promises 2 by 8"),
        (rs.SoftmaxConfig(mode=rs.SoftmaxMode.SOFTMAX_OUTPUT_WITHOUT_BRC), "SOFTMAX_NORMAL"),
    ],
)
def test_a_config_that_would_change_the_result_is_refused(config, says):
    with fault("bad-operand", says=says):
        in_ub(lambda x: rs.SoftMax(x, x, TILING, (2, 16, 2, 16), config=config), random(F32, 2, 16), arch=2201)


@oracle_for(rs.SoftMaxFlashV2TilingFunc)
def test_a_flash_tiling_is_filled_in_or_returned():
    rs.SoftMaxFlashV2TilingFunc((2, 3, 80), 2, 4, 4096, filled := rs.SoftMaxTiling(), True)
    assert filled == rs.SoftMaxFlashV2TilingFunc(rs.SoftMaxShapeInfo(6, 80), 2, 4, 4096) == rs.SoftMaxTiling(6, 80)
