"""Softmax over ragged rows in three passes: the maximum, the exponentials and their sum, then the quotients."""

import numpy as np

import regsim as rs
from regsim import reg

F32, LANES = np.float32, 64
MERGING = reg.MaskMergeMode.MERGING


def spread(total, kind):
    """Reduces a register, and puts the result in all its lanes."""
    everything = reg.CreateMask(F32)
    reg.Reduce(total, total, everything, type=kind)
    reg.Duplicate(total, total, everything)


@rs.simd_vf
def softmax(x, y, rows: rs.uint16_t, width: rs.uint32_t, pitch: rs.uint32_t):
    value, peak, total = reg.RegTensor(F32), reg.RegTensor(F32), reg.RegTensor(F32)
    for row in range(rows):
        source, target = x + row * pitch, y + row * pitch
        reg.Duplicate(peak, -np.inf)
        for start in range(0, width, LANES):
            mask, _ = reg.UpdateMask(F32, width - start)
            reg.LoadAlign(value, source + start)
            # Without MERGING, the tail's mask would clear the other lanes of the accumulator.
            reg.Max(peak, peak, value, mask, mode=MERGING)
        spread(peak, reg.ReduceType.MAX)

        reg.Duplicate(total, 0.0)
        for start in range(0, width, LANES):
            mask, _ = reg.UpdateMask(F32, width - start)
            reg.LoadAlign(value, source + start)
            reg.ExpSub(value, value, peak, mask)
            reg.Add(total, total, value, mask, mode=MERGING)
            reg.StoreAlign(target + start, value, mask)
        spread(total, reg.ReduceType.SUM)

        reg.LocalMemBar(reg.MemType.VEC_STORE, reg.MemType.VEC_LOAD)
        for start in range(0, width, LANES):
            mask, _ = reg.UpdateMask(F32, width - start)
            reg.LoadAlign(value, target + start)
            reg.Div(value, value, total, mask)
            reg.StoreAlign(target + start, value, mask)


if __name__ == "__main__":
    rows, width, pitch = 24, 1001, 1008
    x = np.random.default_rng(0).normal(0, 3, (rows, pitch)).astype(F32)
    y = np.zeros_like(x)
    softmax(x, y, rows, width, pitch)
    exact = np.exp(x[:, :width].astype(float))
    np.testing.assert_allclose(y[:, :width], exact / exact.sum(1, keepdims=True), rtol=4e-6)
    assert not y[:, width:].any()
    print(f"The softmax of {rows} rows of {width} matches float64.")
