"""RMS normalisation of float16 rows, quantised to int8, in the stages by which the vendor's sample tunes it."""

import numpy as np
from kernels import UB, tensor
from vector_functions import LANES, T, chunks, filled, loaded

import regsim as rs
from regsim import reg

WIDTH, HALF = 8192, np.float16
_ZERO, _ZEROING = reg.RegLayout.ZERO, reg.MaskMergeMode.ZEROING
WIDEN = reg.CastTrait(_ZERO, reg.SatMode.UNKNOWN, _ZEROING, rs.RoundMode.UNKNOWN)
NARROW = reg.CastTrait(_ZERO, reg.SatMode.NO_SAT, _ZEROING, rs.RoundMode.CAST_TRUNC)


def by_calls(y, x, gamma, wide, work):
    rs.Cast(wide, x, rs.RoundMode.CAST_NONE, WIDTH)
    rs.Mul(work, wide, wide, WIDTH)
    rs.ReduceSum(work, work, x.ReinterpretCast(T), WIDTH)
    rs.Duplicate(work, work, WIDTH)
    rs.Muls(work, work, 1 / WIDTH, WIDTH)
    rs.Adds(work, work, 1e-6, WIDTH)
    rs.Sqrt(work, work, WIDTH)
    rs.Div(wide, wide, work, WIDTH)
    rs.Mul(work, wide, gamma, WIDTH)
    rs.Muls(work, work, 2.0, WIDTH)
    rs.Adds(work, work, 1.0, WIDTH)
    rs.Cast(wide.ReinterpretCast(HALF), work, rs.RoundMode.CAST_NONE, WIDTH)
    rs.Cast(y, wide.ReinterpretCast(HALF), rs.RoundMode.CAST_RINT, WIDTH)


def cast(dtype, source, mask, trait):
    result = reg.RegTensor(dtype)
    reg.Cast(result, source, mask, trait=trait)
    return result


def widened(x, mask):
    narrow = reg.RegTensor(HALF)
    reg.LoadAlign(narrow, x, dist=reg.LoadDist.DIST_UNPACK_B16)
    return cast(T, narrow, mask, WIDEN)


@rs.simd_vf
def root_mean_square(x, result, count):
    total, everything = filled(0.0), reg.CreateMask(T)
    for k in range(chunks(count)):
        mask, count = reg.UpdateMask(T, count)
        value = widened(x + k * LANES, mask)
        reg.Mul(value, value, value, mask)
        reg.Add(total, total, value, everything)
    reg.ReduceSum(total, total, everything)
    reg.Muls(total, total, 1 / WIDTH, everything)
    reg.Adds(total, total, 1e-6, everything)
    reg.Sqrt(total, total, everything)
    reg.StoreAlign(result, total, everything, dist=reg.StoreDist.DIST_FIRST_ELEMENT_B32)


@rs.simd_vf
def quantise(y, x, gamma, root, count):
    divisor = loaded(root, reg.LoadDist.DIST_BRC_B32)
    for k in range(chunks(count)):
        mask, count = reg.UpdateMask(T, count)
        value, weight = widened(x + k * LANES, mask), loaded(gamma + k * LANES)
        reg.Div(value, value, divisor, mask)
        reg.Mul(value, value, weight, mask)
        reg.Muls(value, value, 2.0, mask)
        reg.Adds(value, value, 1.0, mask)
        result = cast(np.int8, cast(HALF, value, mask, NARROW), mask, NARROW)
        reg.StoreAlign(y + k * LANES, result, mask, dist=reg.StoreDist.DIST_PACK4_B32)


def by_registers(y, x, gamma, wide, work):
    root_mean_square(x.GetPhyAddr(), work.GetPhyAddr(), WIDTH)
    quantise(y.GetPhyAddr(), x.GetPhyAddr(), gamma.GetPhyAddr(), work.GetPhyAddr(), WIDTH)


@rs.kernel
def rows(source, weight, target, count, compute, reloads_gamma, buffers):
    pipe = rs.TPipe()
    weights, inputs, results = (rs.TQue(at, 1) for at in (rs.TPosition.VECIN, rs.TPosition.VECIN, rs.TPosition.VECOUT))
    for queue, number, size in ((weights, 1, 2), (inputs, buffers, 2), (results, buffers, 1)):
        pipe.InitBuffer(queue, number, size * WIDTH)
    gamma, wide, work = (rs.LocalTensor(T, UB, k * 4 * WIDTH, WIDTH) for k in (3, 4, 5))

    def fetch(queue):
        local = queue.AllocTensor(HALF)
        rs.DataCopy(local, tensor(weight if queue is weights else source), WIDTH)
        queue.EnQue(local)

    for row in range(count):
        needs_gamma = reloads_gamma or not row
        for queue in (weights, inputs) if needs_gamma else (inputs,):
            fetch(queue)
        x, y = inputs.DeQue(HALF), results.AllocTensor(np.int8)
        if needs_gamma:
            narrow = weights.DeQue(HALF)
            rs.Cast(gamma, narrow, rs.RoundMode.CAST_NONE, WIDTH)
        compute(y, x, gamma, wide, work)
        inputs.FreeTensor(x)
        if needs_gamma:
            weights.FreeTensor(narrow)
        results.EnQue(y)
        rs.DataCopy(tensor(target), results.DeQue(np.int8), WIDTH)
        results.FreeTensor(y)
