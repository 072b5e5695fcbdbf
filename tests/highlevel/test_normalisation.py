"""Normalisations and what follows a softmax, against float64, with the tilings and the least scratch of the host."""

import numpy as np
import pytest

import regsim as rs
from tests.highlevel.by_name import Result, assert_near, chips, in_every_form, result, uniform
from tests.isa.judging import effect_of, having, oracle_for
from tests.support import fault

F16, F32, EPSILON = np.float16, np.float32, 2**-10
ROWS, STORED, TRUE, SHAPE = 6, 80, 71, [2, 3, 80, 71]
pytestmark = [chips]
types = pytest.mark.parametrize("T", [F16, F32])


def data(T, *shapes):
    return [uniform(T, shape, -2, 2, seed) for seed, shape in enumerate(shapes)]


def normalised(x, axis=-1):
    x = x.astype(float)
    mean, variance = x.mean(axis, keepdims=True), x.var(axis, keepdims=True)
    return (x - mean) / np.sqrt(variance + EPSILON), mean, variance


def filled(kind, fill, *before, after=()):
    fill(*before, tiling := kind(), *after)
    return tiling


def assert_all_near(results, *expected):
    for actual, exact in zip(results, expected, strict=True):
        actual = actual[..., :TRUE] if actual.shape[-1] == STORED else actual
        assert_near(actual, np.reshape(exact, actual.shape), 32)


@oracle_for(having(rs.LayerNorm, "output_variance"))
@effect_of(having(rs.GetLayerNormMaxMinTmpSize, without="is_compute_rstd"))
@effect_of(having(rs.GetLayerNormNDTilingInfo, without="is_compute_rstd"))
@types
def test_layer_norm_with_variance(arch, T):
    x, gamma, beta = data(T, (ROWS, STORED), STORED, STORED)
    results = in_every_form(
        rs.LayerNorm, arch, lambda: rs.GetLayerNormMaxMinTmpSize(SHAPE, x.itemsize, False),
        output=result(T, ROWS, STORED), output_mean=result(T, ROWS), output_variance=result(T, ROWS), input_x=x,
        gamma=gamma, beta=beta, epsilon=EPSILON,
        tiling=filled(rs.LayerNormTiling, rs.GetLayerNormNDTilingInfo, SHAPE, 8192, x.itemsize, False),
    )  # fmt: skip
    y, mean, variance = normalised(x[:, :TRUE])
    assert_all_near(results, y * gamma[:TRUE] + beta[:TRUE], mean, variance)


@oracle_for(having(rs.LayerNorm, "output_rstd"), rs.Normalize)
@effect_of(having(rs.GetLayerNormMaxMinTmpSize, "is_compute_rstd"), rs.GetNormalizeMaxMinTmpSize)
@effect_of(having(rs.GetLayerNormNDTilingInfo, "is_compute_rstd"))
@types
def test_layer_norm_with_rstd_and_its_second_half(arch, T):
    x, gamma, beta = data(T, (ROWS, STORED), STORED, STORED)
    (y, mean, variance), shape = normalised(x[:, :TRUE]), [ROWS, TRUE]
    shared = {"input_x": x, "gamma": gamma, "beta": beta, "epsilon": EPSILON, "para": (ROWS, TRUE, STORED)}
    results = in_every_form(
        rs.LayerNorm, arch, lambda: rs.GetLayerNormMaxMinTmpSize(shape, x.itemsize, False, True, False),
        output=result(T, ROWS, STORED), output_mean=result(F32, ROWS), output_rstd=result(F32, ROWS), **shared,
        tiling=filled(rs.LayerNormSeparateTiling, rs.GetLayerNormNDTilingInfo, shape, 8192, x.itemsize, False, True),
    )  # fmt: skip
    assert_all_near(results, y * gamma[:TRUE] + beta[:TRUE], mean, (variance + EPSILON) ** -0.5)
    results = in_every_form(
        rs.Normalize, arch, lambda: rs.GetNormalizeMaxMinTmpSize(shape, x.itemsize, x.itemsize, False, True, False),
        output=result(T, ROWS, STORED), output_rstd=result(F32, ROWS), input_mean=F32(mean),
        input_variance=F32(variance), config=rs.NormalizeConfig(is_no_beta=True), **shared,
    )  # fmt: skip
    assert_all_near(results, y * gamma[:TRUE], (variance + EPSILON) ** -0.5)


@oracle_for(rs.RmsNorm)
@effect_of(rs.GetRmsNormMaxMinTmpSize, rs.GetRmsNormTilingInfo)
@types
def test_rms_norm(arch, T):
    x, gamma = data(T, (ROWS, STORED), STORED)
    y = in_every_form(
        rs.RmsNorm, arch, lambda: rs.GetRmsNormMaxMinTmpSize(SHAPE[:3], x.itemsize),
        dst_local=result(T, ROWS, STORED), src_local=x, gamma_local=gamma, epsilon=EPSILON,
        tiling=filled(rs.RmsNormTiling, rs.GetRmsNormTilingInfo, SHAPE[:3], [2, 3, TRUE], 8192, x.itemsize),
    )  # fmt: skip
    exact = x[:, :TRUE].astype(float)
    assert_all_near([y], exact / np.sqrt((exact**2).mean(1, keepdims=True) + EPSILON) * gamma[:TRUE])


@oracle_for(rs.DeepNorm)
@effect_of(rs.GetDeepNormMaxMinTmpSize, rs.GetDeepNormTilingInfo)
@types
def test_deep_norm(arch, T):
    x, gx, gamma, beta = data(T, (ROWS, STORED), (ROWS, STORED), STORED, STORED)
    tiling = filled(
        rs.DeepNormTiling, rs.GetDeepNormTilingInfo, SHAPE[:3], [2, 3, TRUE], 8192, x.itemsize, False, False
    )
    results = in_every_form(
        rs.DeepNorm, arch, lambda: rs.GetDeepNormMaxMinTmpSize(SHAPE[:3], x.itemsize, False, False),
        dst_local=result(T, ROWS, STORED), mean_local=result(T, ROWS), rstd_local=result(T, ROWS), src_local=x,
        gx_local=gx, beta_local=beta, gamma_local=gamma, alpha=0.75, epsilon=EPSILON, tiling=tiling,
    )  # fmt: skip
    y, mean, variance = normalised((0.75 * x.astype(float) + gx)[:, :TRUE])
    assert_all_near(results, y * gamma[:TRUE] + beta[:TRUE], mean, variance)


@oracle_for(rs.BatchNorm)
@effect_of(rs.GetBatchNormMaxMinTmpSize, rs.GetBatchNormNDTilingInfo)
@types
def test_batch_norm(arch, T):
    (x, gamma, beta), shape = data(T, (5, 48), (5, 1), (5, 1)), [5, 3, 16]
    results = in_every_form(
        rs.BatchNorm, arch, lambda: rs.GetBatchNormMaxMinTmpSize(shape, shape, x.itemsize, False),
        output=result(T, 5, 48), output_mean=result(T, 48), output_variance=result(T, 48), input_x=x, gamm=gamma,
        beta=beta, epsilon=EPSILON,
        tiling=filled(rs.BatchNormTiling, rs.GetBatchNormNDTilingInfo, shape, shape, 8192, x.itemsize, False),
    )  # fmt: skip
    y, mean, variance = normalised(x, 0)
    assert_all_near(results, y * gamma + beta, mean, variance)


@oracle_for(rs.GroupNorm)
@effect_of(rs.GetGroupNormMaxMinTmpSize, rs.GetGroupNormNDTilingInfo)
@types
def test_group_norm(arch, T):
    (x, gamma, beta), shape = data(T, (2, 6, STORED), (6, 1), (6, 1)), [2, 6, 1, TRUE + 2]
    y, *statistics = in_every_form(
        rs.GroupNorm, arch, lambda: rs.GetGroupNormMaxMinTmpSize(shape, x.itemsize, False, 3),
        output=result(T, 2, 6, STORED), output_mean=result(T, 6), output_variance=result(T, 6), input_x=x, gamma=gamma,
        beta=beta, epsilon=EPSILON,
        tiling=filled(rs.GroupNormTiling, rs.GetGroupNormNDTilingInfo, shape, 8192, x.itemsize, False, 3),
    )  # fmt: skip
    exact, mean, variance = normalised(x[..., : TRUE + 2].reshape(6, -1))
    assert_all_near([y, *statistics], (exact.reshape(2, 6, -1) * gamma + beta)[..., :TRUE], mean, variance)


@oracle_for(rs.LayerNormGrad, rs.LayerNormGradBeta)
@effect_of(rs.GetLayerNormGradMaxMinTmpSize, rs.GetLayerNormGradNDTilingInfo)
@effect_of(rs.GetLayerNormGradBetaMaxMinTmpSize, rs.GetLayerNormGradBetaNDTilingInfo)
def test_the_gradients_of_layer_norm_match_differences(arch):
    x, dy, gamma = data(F32, (ROWS, STORED), (ROWS, STORED), STORED)
    y, mean, variance = normalised(x[:, :TRUE])
    dx, normal = in_every_form(
        rs.LayerNormGrad, arch, lambda: rs.GetLayerNormGradMaxMinTmpSize(SHAPE, 4, False),
        output_pd_x=result(F32, ROWS, STORED), res_for_gamma=result(F32, ROWS, STORED), input_dy=dy, input_x=x,
        input_variance=F32(variance), input_mean=F32(mean), input_gamma=gamma, epsilon=EPSILON,
        tiling=filled(rs.LayerNormGradTiling, rs.GetLayerNormGradNDTilingInfo, SHAPE, 8192, 4, False),
    )  # fmt: skip
    steps, weights = 1e-5 * np.eye(TRUE), (dy * gamma.astype(float))[:, None, :TRUE]
    above, below = ((normalised(x[:, None, :TRUE] + each)[0] * weights).sum(-1) for each in (steps, -steps))
    assert_all_near([dx, normal], (above - below) / 2e-5, y)
    results = in_every_form(
        rs.LayerNormGradBeta, arch, lambda: rs.GetLayerNormGradBetaMaxMinTmpSize(SHAPE, 4, False),
        output_pd_gamma=result(F32, STORED), output_pd_beta=result(F32, STORED), res_for_gamma=normal, input_dy=dy,
        tiling=filled(rs.LayerNormGradBetaTiling, rs.GetLayerNormGradBetaNDTilingInfo, SHAPE, 8192, 4, False),
    )  # fmt: skip
    assert_all_near(results, (dy[:, :TRUE] * y).sum(0), dy[:, :TRUE].sum(0, float))


@oracle_for(rs.WelfordUpdate, rs.WelfordFinalize)
@effect_of(rs.GetWelfordUpdateMaxMinTmpSize, rs.GetWelfordFinalizeMaxMinTmpSize)
def test_welford_gives_the_moments_of_all_rows_and_a_short_last_one(arch):
    (x,), mean, squares = data(F32, (4, 16)), np.zeros(16, F32), np.zeros(16, F32)
    for k, row in enumerate(x):
        mean, squares = in_every_form(
            rs.WelfordUpdate, arch, lambda: rs.GetWelfordUpdateMaxMinTmpSize([1, 16], 4, 4, False, True),
            output_mean=result(F32, 16), output_variance=result(F32, 16), input_mean=mean, input_variance=squares,
            input_x=row, para=(1, 16, 16 if k < 3 else 8, 1 / (k + 1)), config=rs.WelfordUpdateConfig(True),
        )  # fmt: skip
    results = in_every_form(
        rs.WelfordFinalize, arch, lambda: rs.GetWelfordFinalizeMaxMinTmpSize([16], 4, False), ["counts"],
        output_mean=result(F32, 8), output_variance=result(F32, 8), input_mean=mean, input_variance=squares,
        counts=np.int32([4] * 8 + [3] * 8), para=(4, 16, 4, 8, 3, 8, 1 / 16, 1 / 56),
    )  # fmt: skip
    assert_all_near([each[:1] for each in results], *normalised(x.ravel()[:56])[1:])


@oracle_for(rs.LogSoftMax, rs.LogSoftMaxTilingFunc)
@effect_of(rs.GetSoftMaxMaxTmpSize, rs.GetSoftMaxMinTmpSize)
def test_log_softmax_is_to_base_ten(arch):
    (x,), shape = data(F32, (ROWS, 64)), [ROWS, 64]
    results = in_every_form(
        rs.LogSoftMax, arch,
        lambda: (rs.GetSoftMaxMaxTmpSize(shape, 4, False), rs.GetSoftMaxMinTmpSize(shape, 4, False)),
        dst=result(F32, ROWS, 64), sum=result(F32, ROWS, 8), max=result(F32, ROWS, 8), src=x,
        tiling=filled(rs.LogSoftMaxTiling, rs.LogSoftMaxTilingFunc, shape, 4, 8192),
    )  # fmt: skip
    most = x.max(1, keepdims=True).astype(float)
    total = np.exp(x - most).sum(1, keepdims=True)
    assert_all_near(results, (x - most - np.log(total)) / np.log(10), total.repeat(8, 1), most.repeat(8, 1))


@oracle_for(rs.SoftmaxGrad, rs.SoftmaxGradFront, rs.SoftMaxGradTilingFunc)
@effect_of(rs.GetSoftMaxGradMaxTmpSize, rs.GetSoftMaxGradMinTmpSize)
def test_the_gradient_of_softmax(arch):
    (y, dy), asked = data(F32, (ROWS, STORED), (ROWS, STORED)), ([ROWS, STORED], 4, False, False)
    operands = {
        "scratch": lambda: (rs.GetSoftMaxGradMaxTmpSize(*asked), rs.GetSoftMaxGradMinTmpSize(*asked)),
        "grad_tensor": dy, "src_tensor": y,
        "tiling": filled(rs.SoftMaxTiling, rs.SoftMaxGradTilingFunc, [ROWS, STORED], 4, 8192),
        "softmax_shape_info": (ROWS, STORED, ROWS, TRUE),
    }  # fmt: skip
    total = (dy * y.astype(float))[:, :TRUE].sum(1, keepdims=True)
    whole = in_every_form(rs.SoftmaxGrad, arch, dst_tensor=result(F32, ROWS, STORED), **operands)
    front = in_every_form(rs.SoftmaxGradFront, arch, dst_tensor=result(F32, ROWS, 8), **operands)
    assert_all_near([whole, front], ((dy - total) * y)[:, :TRUE], total.repeat(8, 1))


@oracle_for(rs.AdjustSoftMaxRes)
def test_rows_that_were_all_masked_are_replaced(arch):
    (y,), most = data(F32, (3, 16)), F32([[1], [np.finfo(F32).min], [2]]).repeat(8, 1)
    adjusted = in_every_form(
        rs.AdjustSoftMaxRes, arch, soft_max_res=Result(F32, y.shape, y), max_tensor=most, from_bits=0xFF7FFFFF, to=0.5,
        softmax_shape_info=(3, 16, 3, 16),
    )  # fmt: skip
    np.testing.assert_array_equal(adjusted, [y[0], [0.5] * 16, y[2]])


def test_rows_must_fill_whole_blocks(arch):
    x, gamma = data(F32, (2, 12), 12)
    with fault("bad-operand", says="pad each row to 16 elements"):
        in_every_form(
            rs.RmsNorm, arch, dst_local=result(F32, 2, 12), src_local=x, gamma_local=gamma, epsilon=EPSILON,
            tiling=(1, 2, 12, 12),
        )  # fmt: skip
