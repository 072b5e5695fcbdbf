"""Scaling to and from 8 bits. The scales are powers of two times small numbers, so that every step is exact."""

import ml_dtypes
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import regsim as rs
from tests.highlevel.by_name import chips, in_every_form, result, uniform
from tests.isa.judging import effect_of, oracle_for
from tests.support import fault

F16, F32, S8, Policy = np.float16, np.float32, np.int8, rs.QuantizePolicy
X = uniform(np.int32, (4, 64), -100, 100)
COUNTS = "cal_count", "scale_count", "offset_count"


def scales(*shape, seed=0):
    return uniform(np.int32, shape, 1, 9, seed).astype(F16) / 4


def to_int8(values):
    return np.clip(np.rint(values), -128, 127)


@oracle_for(rs.AscendQuant)
@effect_of(rs.GetAscendQuantMaxMinTmpSize)
@chips
def test_ascend_quant_rounds_to_even_and_saturates(arch):
    def quantised(**operands):
        return in_every_form(
            rs.AscendQuant, arch, lambda: rs.GetAscendQuantMaxMinTmpSize(X.shape, 2), COUNTS,
            dst_tensor=result(S8, *X.shape), src_tensor=F16(X), cal_count=X.size, **operands,
        )  # fmt: skip

    scale, offset = scales(64), scales(64, seed=1)
    assert_array_equal(quantised(scale=1.5, offset=2.0), to_int8(X * 1.5 + 2))
    assert_array_equal(quantised(scale_tensor=scale, offset=2.0, scale_count=64), to_int8(X * scale + 2))
    both = quantised(scale_tensor=scale, offset_tensor=offset, scale_count=64, offset_count=64)
    assert_array_equal(both, to_int8(X * scale + offset))


@oracle_for(rs.AscendDequant)
@effect_of(rs.GetAscendDequantMaxMinTmpSize)
@chips
@pytest.mark.parametrize("stored", [F32, lambda scale: F32(scale).view(np.uint32).astype(np.uint64)])
def test_ascend_dequant(arch, stored):
    y = in_every_form(
        rs.AscendDequant, arch, lambda: rs.GetAscendDequantMaxMinTmpSize(X.shape, 4),
        dst_tensor=result(F16, *X.shape), src_tensor=X, deq_scale=stored(scales(64)), params=(4, 64, 50),
    )  # fmt: skip
    assert_array_equal(y[:, :50], (X * scales(64))[:, :50])


@oracle_for(rs.AscendAntiQuant)
@effect_of(rs.GetAscendAntiQuantMaxMinTmpSize)
@chips
def test_ascend_anti_quant(arch):
    def widened(dtype, **operands):
        return in_every_form(
            rs.AscendAntiQuant, arch, lambda: rs.GetAscendAntiQuantMaxMinTmpSize(X.shape, [2, 64], False, S8, dtype),
            dst=result(dtype, *X.shape), src=S8(X), k=4, is_transpose=False, **operands,
        )  # fmt: skip

    scale, offset = scales(2, 64), F16(X[:2] % 5)
    by_groups = widened(F16, scale=scale, offset=offset, shape_info=(2, 64, 2, 64))
    assert_array_equal(by_groups, (X + offset.repeat(2, 0)) * scale.repeat(2, 0))
    assert_array_equal(widened(ml_dtypes.bfloat16, scale=0.5).astype(float), X / 2)


@oracle_for(rs.Quantize, rs.Dequantize, rs.AntiQuantize)
@effect_of(rs.GetAntiQuantizeMaxMinTmpSize)
@pytest.mark.parametrize(
    "policy, shape", [(Policy.PER_CHANNEL, (1, 64)), (Policy.PER_TOKEN, (4, 1)), (Policy.PER_GROUP, (4, 2))]
)
def test_policies(policy, shape):
    scale, offset = F32(scales(*shape)), F32(scales(*shape, seed=1))
    each_scale, each_offset = (each.repeat(64 // shape[1], 1) for each in (scale, offset))

    def applied(function, dtype, source, config, scratch=32):
        operands = {"scale": scale, "offset": offset, "params": (4, 64, 32), "config": config}
        return in_every_form(function, 3510, scratch, dst_tensor=result(dtype, 4, 64), src_tensor=source, **operands)

    assert_array_equal(applied(rs.Quantize, S8, F32(X), (policy, True)), to_int8(X * each_scale + each_offset))
    assert_array_equal(applied(rs.Dequantize, F32, X, (policy, False)), X * each_scale)
    scratch = rs.GetAntiQuantizeMaxMinTmpSize(X.shape, shape, False, S8, F32)[1]
    assert_array_equal(applied(rs.AntiQuantize, F32, S8(X), (policy, True), scratch), (X + each_offset) * each_scale)


def test_a_policy_and_a_scale_that_disagree():
    with fault("bad-operand", says="a number as scale with PER_TENSOR"):
        in_every_form(
            rs.Quantize, 3510, dst_tensor=result(S8, 4, 64), src_tensor=F32(X), scale=1.0, offset=0.0, params=(4, 64),
            config=(Policy.PER_TOKEN,),
        )  # fmt: skip
