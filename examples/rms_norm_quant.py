"""RMSNorm of bfloat16 rows, quantised to int8. The chip has no cast from float32 to int8, so it takes two."""

import numpy as np
from ml_dtypes import bfloat16

import regsim as rs
from regsim import reg

F32, LANES, EPSILON = np.float32, 64, 1e-6
ZERO, ZEROING = reg.RegLayout.ZERO, reg.MaskMergeMode.ZEROING
WIDEN = reg.CastTrait(ZERO, mrg_mode=ZEROING)
# Rounding to odd first makes the second rounding act as the only one.
TO_HALF = reg.CastTrait(ZERO, reg.SatMode.SAT, ZEROING, rs.RoundMode.CAST_ODD)
TO_INT8 = reg.CastTrait(ZERO, reg.SatMode.SAT, ZEROING, rs.RoundMode.CAST_RINT)


def load_as_float(value, pointer, mask):
    """The load puts each element in the low half of a 32-bit lane, which is where layout ZERO reads."""
    narrow = reg.RegTensor(bfloat16)
    reg.LoadAlign(narrow, pointer, dist=reg.LoadDist.DIST_UNPACK_B16)
    reg.Cast(value, narrow, mask, trait=WIDEN)


@rs.simd_vf
def rms_norm_quant(x, gamma, y, rows: rs.uint16_t, width: rs.uint32_t, scale):
    value, weight, root = reg.RegTensor(F32), reg.RegTensor(F32), reg.RegTensor(F32)
    half, quantised = reg.RegTensor(np.float16), reg.RegTensor(np.int8)
    everything = reg.CreateMask(F32)
    for row in range(rows):
        reg.Duplicate(root, 0.0)
        for start in range(0, width, LANES):
            mask, _ = reg.UpdateMask(F32, width - start)
            load_as_float(value, x + row * width + start, mask)
            reg.MulAddDst(root, value, value, everything)
        reg.Reduce(root, root, everything)
        reg.Muls(root, root, 1 / width, everything)
        reg.Adds(root, root, EPSILON, everything)
        reg.Sqrt(root, root, everything)
        reg.Duplicate(root, root, everything)

        for start in range(0, width, LANES):
            mask, _ = reg.UpdateMask(F32, width - start)
            load_as_float(value, x + row * width + start, mask)
            load_as_float(weight, gamma + start, mask)
            reg.Div(value, value, root, mask)
            reg.Mul(value, value, weight, mask)
            reg.Muls(value, value, scale, mask)
            reg.Cast(half, value, mask, trait=TO_HALF)
            reg.Cast(quantised, half, mask, trait=TO_INT8)
            reg.StoreAlign(y + row * width + start, quantised, mask, dist=reg.StoreDist.DIST_PACK4_B32)


if __name__ == "__main__":
    rows, width, scale, random = 16, 2080, 40.0, np.random.default_rng(0)
    x, gamma = random.normal(0, 2, (rows, width)).astype(bfloat16), random.normal(1, 0.2, width).astype(bfloat16)
    y = np.zeros((rows, width), np.int8)
    rms_norm_quant(x, gamma, y, rows, width, scale)
    wide = x.astype(float)
    exact = wide / np.sqrt((wide**2).mean(1, keepdims=True) + EPSILON) * gamma.astype(float) * scale
    assert abs(y - exact.clip(-128, 127)).max() < 0.5001
    print(f"{y.size:,} values are within half a step of float64; {(abs(exact) > 128).sum()} saturated.")
