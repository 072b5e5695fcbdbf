"""GELU by its tanh formula, which is x / (1 + exp(-2u)) with u = sqrt(2 / pi) * (x + 0.044715 * x**3)."""

import math

import numpy as np

import regsim as rs
from regsim import reg

F32, LANES = np.float32, 64
LINEAR = -2 * math.sqrt(2 / math.pi)
CUBIC = 0.044715 * LINEAR
UPDATE = reg.PostLiteral.POST_MODE_UPDATE


@rs.simd_vf
def gelu(x, y, count: rs.uint32_t):
    value, term = reg.RegTensor(F32), reg.RegTensor(F32)
    for _ in range(rs.CeilDivision(count, LANES)):
        mask, count = reg.UpdateMask(F32, count)
        x = reg.LoadAlign(value, x, LANES, post_mode=UPDATE)
        reg.Mul(term, value, value, mask)
        reg.Muls(term, term, CUBIC, mask)
        reg.Adds(term, term, LINEAR, mask)
        reg.Mul(term, term, value, mask)
        reg.Exp(term, term, mask)
        reg.Adds(term, term, 1.0, mask)
        reg.Div(value, value, term, mask)
        y = reg.StoreAlign(y, value, LANES, mask, post_mode=UPDATE)


if __name__ == "__main__":
    x = np.linspace(-12, 12, 20_001, dtype=F32)
    y = np.zeros_like(x)
    gelu(x, y, x.size)
    wide = x.astype(float)
    exact = wide / 2 * (1 + np.tanh(math.sqrt(2 / math.pi) * (wide + 0.044715 * wide**3)))
    np.testing.assert_allclose(y, exact, rtol=1e-5, atol=1e-7)
    print(f"GELU of {x.size:,} values is within {abs(y - exact).max():.1e} of float64.")
