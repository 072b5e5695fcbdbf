"""The lane interface: the NumPy and LLVM backends against NumPy's own answers."""

import numpy as np
import pytest

from regsim.formats import BF16, E4M3, E5M2, F16, F32, S16, U8, U32
from regsim.lanes import floats, memory
from regsim.lanes.control import loop, routine
from regsim.lanes.vector import Vec, select

BITS = np.random.default_rng(0).integers(0, 2**32, 1 << 14, dtype=np.uint32)


def on_both_backends(function, values, dtype):
    @routine
    def emitted(target, source):
        with loop(0, values.size, 64) as k:
            memory.store(
                target + k * dtype.itemsize, function(memory.load(source + k * values.itemsize, values.dtype, 64))
            )

    result = np.zeros(values.size, dtype)
    emitted(result.ctypes.data, values.ctypes.data)
    computed = np.concatenate([function(Vec.of(row)).numpy() for row in values.reshape(-1, 64)])
    assert result.tobytes() == computed.tobytes()
    return result


@pytest.mark.parametrize("dtype", [F16, BF16, E4M3, E5M2], ids=str)
def test_narrow_floats_round_to_nearest_even_and_widen_exactly(dtype):
    codes = np.arange(1 << 8 * dtype.itemsize).astype(f"u{dtype.itemsize}").view(dtype)
    with np.errstate(all="ignore"):
        exact = codes.astype(F32)
        values = np.concatenate([BITS.view(F32), exact, exact / 2 + np.roll(exact, 1) / 2])
        expected = values.astype(dtype).astype(F32)
    np.testing.assert_array_equal(on_both_backends(lambda a: floats.canonical(floats.widen(a)), codes, F32), exact)
    rounded = on_both_backends(lambda a: floats.narrow(a, dtype), values, dtype)
    np.testing.assert_array_equal(rounded.astype(F32), expected)


def test_permutes_and_integer_division():
    rows = BITS.reshape(-1, 64)
    taken = on_both_backends(lambda a: a.take(a >> 3)[::-1], BITS, U32)
    np.testing.assert_array_equal(taken, np.take_along_axis(rows, (rows >> 3) % 64, 1)[:, ::-1].ravel())
    signed = BITS.view(S16)
    np.testing.assert_array_equal(on_both_backends(lambda a: a // -7, signed, S16), np.trunc(signed / -7))


def test_undefined_bits_follow_only_what_reaches_the_result():
    known = Vec.of([0x0F, 0xFF, 0x00, 0x01], U8)
    half = known.tracked(Vec.of([0xF0, 0xF0, 0xF0, 0x00], U8))
    assert (half & known).undef.numpy().tolist() == [0, 0xF0, 0, 0]
    assert (half | known).undef.numpy().tolist() == [0xF0, 0, 0xF0, 0]
    assert (half << 4).undef is None
    assert (half + known).undefined_lanes().numpy().tolist() == [True, True, True, False]
    assert select(Vec.of([True, False, False, True]), half, known).undef.numpy().tolist() == [0xF0, 0, 0, 0]
    assert select(half > 0, known, known + 1).undef.numpy().tolist() == [0xFF, 0xFF, 0xFF, 0]
