"""Compiled instructions on every value of their 8- and 16-bit sources."""

import numpy as np
import pytest

import regsim as rs
from regsim import reg
from regsim.formats import E8M0, F16, PAIRS, U8, type_name
from tests import oracle
from tests.reg import cast_oracles

#: The registers of one call.
CHUNK = 128


@rs.simd_vf
def sweep(steps, x, y, registers):
    a, result, everything = reg.RegTensor(x.dtype), reg.RegTensor(y.dtype), reg.CreateMask(U8)
    for k in range(registers):
        reg.LoadAlign(a.view(U8), x.view(U8) + 256 * k)
        for step in steps:
            step(result, a, everything)
            y = reg.StoreAlign(y, result, result.lane_count, everything, post_mode=reg.PostLiteral.POST_MODE_UPDATE)


def swept(steps, x, target):
    """For each step, its results for all registers of `x`."""
    results = []
    for chunk in x.reshape(-1, min(x.size, CHUNK * 256 // x.itemsize)):
        results.append(np.zeros((chunk.nbytes // 256, len(steps), 256 // target.itemsize), target))
        with rs.config(engine="jit", checks=False):
            sweep(steps, chunk, results[-1], len(results[-1]))
    return np.concatenate(results).swapaxes(0, 1).reshape(len(steps), -1)


def _casting(mode):
    trait = cast_oracles.trait(0, mode)
    return lambda result, a, mask: reg.Cast(result, a, mask, trait=trait)


@pytest.mark.parametrize(
    ("source", "target"), [pair for pair in cast_oracles.PAIRS if pair[0].itemsize <= 2], ids=type_name
)
@pytest.mark.sweep
def test_casts(source, target):
    modes, values = cast_oracles.PAIRS[source, target], oracle.every_value(source)
    ratio = (
        4
        if {source, target} & set(PAIRS)
        else max(source.itemsize, target.itemsize) // min(source.itemsize, target.itemsize)
    )
    widens = target.itemsize > source.itemsize
    results = swept(tuple(map(_casting, modes)), values.repeat(ratio) if widens else values, target)
    for mode, result in zip(modes, results, strict=True):
        inputs = oracle.unpack_nibbles(values) if source in PAIRS else values
        expected = oracle.convert_by_table(inputs, target, mode, cast_oracles.clamps_by_default(target))
        expected = oracle.pack_nibbles(expected) if target in PAIRS else expected
        expected = cast_oracles.with_e8m0_nan(expected) if source == E8M0 else expected
        oracle.assert_same_bits(result if widens else result[::ratio], expected)


def _flushed(a):
    return np.where(abs(a) < 2.0**-14, np.copysign(0, a), a).astype(a.dtype)


def _three_over(result, a, mask):
    reg.Duplicate(result, 3.0)
    reg.Div(result, result, a, mask)


def test_float16_functions_are_within_one_ulp():
    models = {
        reg.Exp: np.exp,
        reg.Ln: np.log,
        reg.Log2: np.log2,
        reg.Log10: np.log10,
        reg.Sqrt: np.sqrt,
        _three_over: lambda x: 3 / x,
    }
    values = oracle.every_value(F16)
    for model, result in zip(models.values(), swept(tuple(models), values, F16), strict=True):
        operand = values if model in (np.log2, np.log10) else _flushed(values)
        with np.errstate(all="ignore"):
            expected = _flushed(model(operand.astype(float)).astype(F16))
        expected.view(np.uint16)[np.isnan(expected)] = 0x7FFF
        oracle.assert_within_ulp(result, expected, values)
