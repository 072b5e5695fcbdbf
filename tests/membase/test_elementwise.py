"""Every element-wise instruction, in the types that it declares, against the exact oracle."""

import ml_dtypes
import numpy as np
import pytest

import regsim as rs
from regsim import reg
from regsim.membase.casts import MODES
from tests import oracle as o
from tests.membase.staging import (
    F16,
    F32,
    S16,
    S32,
    U8,
    both_archs,
    in_ub,
    ramp,
    sevens,
    types_of,
    undefined,
)
from tests.oracle.numbers import encode_float, from_bits
from tests.support import fault_unless, ub

COUNT, BF16 = 70, np.dtype(ml_dtypes.bfloat16)


def bitwise(function):
    return lambda *lanes: function(*(each.view(f"u{each.itemsize}") for each in lanes)).view(lanes[0].dtype)


def multiply_add(arch):
    return o.mul_then_add if arch == 2201 else o.fused_mul_add


# The operands (z is the old dst, s a scalar), and the result as a function of the arch and of them.
RULES = {
    "Add": ("xy", lambda _, x, y: o.add(x, y)),
    "Sub": ("xy", lambda _, x, y: o.sub(x, y)),
    "Mul": ("xy", lambda _, x, y: o.mul(x, y)),
    "Div": ("xy", lambda arch, x, y: o.div(x, y, flush=arch != 2201)),
    "Max": ("xy", lambda _, x, y: o.maximum(x, y)),
    "Min": ("xy", lambda _, x, y: o.minimum(x, y)),
    "Prelu": ("xy", lambda _, x, y: o.leaky_relu(x, y)),
    "AbsSub": ("xy", lambda _, x, y: o.abs_sub(x, y)),
    "AddRelu": ("xy", lambda _, x, y: o.relu(o.add(x, y))),
    "SubRelu": ("xy", lambda _, x, y: o.relu(o.sub(x, y))),
    "And": ("xy", lambda _, x, y: x & y),
    "Or": ("xy", lambda _, x, y: x | y),
    "Not": ("x", lambda _, x: bitwise(np.invert)(x)),
    "Abs": ("x", lambda _, x: o.absolute(x)),
    "Neg": ("x", lambda _, x: o.neg(x)),
    "Relu": ("x", lambda _, x: o.relu(x)),
    "Exp": ("x", lambda arch, x: o.exp(x, flush=arch != 2201)),
    "Ln": ("x", lambda arch, x: o.ln(x, flush=arch != 2201)),
    "Sqrt": ("x", lambda arch, x: o.sqrt(x, flush=arch != 2201)),
    "Rsqrt": ("x", lambda arch, x: o.rsqrt(x, flush=arch != 2201)),
    "Reciprocal": ("x", lambda arch, x: o.reciprocal(x, flush=arch != 2201)),
    "Adds": ("xs", lambda _, x, s: o.add(x, s)),
    "Subs": ("sx", lambda _, s, x: o.sub(s, x)),
    "Muls": ("xs", lambda _, x, s: o.mul(x, s)),
    "Divs": ("sx", lambda _, s, x: o.div(s, x)),
    "Maxs": ("xs", lambda _, x, s: o.maximum(x, s)),
    "Mins": ("xs", lambda _, x, s: o.minimum(x, s)),
    "Ands": ("xs", lambda _, x, s: x & s),
    "Ors": ("sx", lambda _, s, x: s | x),
    "LeakyRelu": ("xs", lambda _, x, s: o.leaky_relu(x, s)),
    "ShiftLeft": ("xs", lambda _, x, s: o.shift_left(x, s)),
    "ShiftRight": ("xs", lambda _, x, s: o.shift_right(x, s)),
    "Axpy": ("xsz", lambda arch, x, s, z: (o.mul_then_add if x.dtype == BF16 else multiply_add(arch))(x, s, z)),
    "MulAddDst": ("xyz", lambda arch, x, y, z: multiply_add(arch)(x, y, z)),
    "FusedMulAdd": ("xyz", lambda arch, x, y, z: multiply_add(arch)(x, z, y)),
    "MulAddRelu": ("xyz", lambda arch, x, y, z: o.relu(multiply_add(arch)(x, z, y))),
}
CASES = [
    pytest.param(name, arch, dtype, id=f"{name}-{arch}-{dtype.name}")
    for name in RULES
    for arch, dtypes in types_of(getattr(rs, name)).items()
    # Arch 2201 has a subset of the types; its first and last are enough to show where it differs.
    for dtype in (dtypes if arch == 3510 else dtypes[:: len(dtypes) - 1])
]


@pytest.mark.parametrize("name, arch, dtype", CASES)
def test_instruction(name, arch, dtype):
    roles, rule = RULES[name]
    x, y, z = o.operands(dtype, 3, COUNT)
    scalar = np.array([(3, -2)], dtype) if dtype.names else np.array([3], dtype)
    expected = rule(arch, *({"x": x, "y": y, "z": z, "s": scalar}[role] for role in roles))

    def body(dst, src0, src1):
        sources = ({"x": src0, "y": src1, "s": scalar[0]}[role] for role in roles if role != "z")
        halves = name in ("And", "Or") and arch == 2201 and dtype.itemsize == 4
        getattr(rs, name)(dst, *sources, COUNT << halves)

    result = in_ub(body, z if expected.dtype == dtype else np.zeros_like(expected), x, y, arch=arch)[0]
    (o.assert_within_ulp if name in ("Exp", "Ln") else o.assert_same_bits)(result, expected)


@pytest.mark.parametrize("arch, source, target", [(arch, *pair) for arch in MODES for pair in MODES[arch]], ids=str)
def test_cast(arch, source, target):
    nibbles = (rs.int4x2_t, rs.fp4x2_e1m2_t, rs.fp4x2_e2m1_t)
    mode = MODES[arch][source, target][-1 if arch == 2201 else 0]
    x = o.samples(source, COUNT // 2 if source in nibbles else COUNT)
    lanes = o.unpack_nibbles(x) if source in nibbles else x
    if source == target == F32:
        expected = o.truncate(x, mode, signed_zero=arch != 2201)
    else:
        rounding = "RINT" if (source, target) == (S32, F16) else mode
        expected = o.convert(lanes, target, rounding, saturate=target.kind in "iu" or target == rs.int4x2_t)
    expected = o.pack_nibbles(expected) if target in nibbles else expected

    def body(dst, src):
        rs.SetDeqScale(1.0)
        rs.Cast(dst, src, mode, COUNT)

    o.assert_same_bits(in_ub(body, np.zeros_like(expected), x, arch=arch)[0], expected)


@pytest.mark.parametrize(
    "name, source, target, rule",
    [
        ("AddReluCast", F32, F16, lambda x, y: o.relu(o.add(x, y))),
        ("AddReluCast", "i8", S32, lambda x, y: o.relu(o.add(x, y))),
        ("SubReluCast", S16, "i1", lambda x, y: o.relu(o.sub(x, y))),
        ("SubReluCast", F16, "i1", lambda x, y: o.relu(o.sub(x, y))),
        ("MulCast", F16, U8, o.mul),
        ("MulCast", "i8", F32, o.mul),
    ],
)
def test_narrowing_forms_round_to_even_and_saturate_integers(name, source, target, rule):
    x, y = o.operands(source, 2, COUNT)
    result = in_ub(lambda *tensors: getattr(rs, name)(*tensors, COUNT), np.zeros(COUNT, target), x, y)[0]
    o.assert_same_bits(result, o.convert(rule(x, y), np.dtype(target), saturate=target != F16))


@pytest.mark.parametrize("arch, expected", [(2201, [65504, np.inf]), (3510, [np.inf, np.inf])])
def test_only_arch_2201_clamps_a_finite_sum_to_float16(arch, expected):
    x = np.array([60000, np.inf], F32)
    assert in_ub(lambda z, x: rs.AddReluCast(z, x, x, 2), sevens(F16, 2), x, arch=arch)[0].tolist() == expected


@pytest.mark.parametrize("arch, expected", [(2201, [127, 0]), (3510, [0, 0])])
def test_only_arch_2201_narrows_the_exact_sum_of_int16(arch, expected):
    x = np.array([32767, -32768], S16)
    assert in_ub(lambda z, x: rs.AddReluCast(z, x, x, 2), sevens("i1", 2), x, arch=arch)[0].tolist() == expected


def test_forms_with_operands_of_their_own():
    def body(low, high, a, b, shifted, power, whole, product, x, half):
        rs.Mull(low, high, a, b, 3)
        rs.ShiftRight(shifted, a, b, 3)
        rs.ExpSub(power, half, half[16], 3)
        rs.Truncate(whole, x, 3, round_mode=rs.RoundMode.CAST_FLOOR)
        rs.MulsCast(product, x[1], x, 3, config=rs.BinaryConfig(0))

    a, b, x = np.array([-8, 1 << 30, 5], S32), np.array([2, 8, 40], S32), np.array([-1.5, 2, 1024.5], F32)
    ints, floats = np.zeros((3, 3), S32), np.zeros((2, 3), F32)
    result = in_ub(body, *ints[:2], a, b, ints[2], *floats, np.zeros(3, F16), x, ramp(F16, 32))
    assert [result[k].tolist() for k in (0, 1, 4)] == [[-16, 0, 200], [-1, 2, 0], [-2, 1 << 22, 0]]
    np.testing.assert_allclose(result[5], np.exp(-16), rtol=1e-6)
    assert [result[k].tolist() for k in (6, 7)] == [[-2, 2, 1024], [-3, 4, 2050]]


@pytest.mark.parametrize("index, expected", [(1, ramp(F32, 8) - 103), (0, -ramp(F32, 8, 100))])
def test_a_tensor_element_as_the_scalar(index, expected):
    def body(dst, left, right):
        rs.Subs(dst, left, right[3 * index], 8, 1, rs.UnaryRepeatParams(), config=rs.BinaryConfig(index))

    np.testing.assert_array_equal(in_ub(body, sevens(F32, 8), ramp(F32, 8), ramp(F32, 8, 100))[0], expected)


@pytest.mark.parametrize("dtype", [F16, F32, np.dtype(ml_dtypes.bfloat16)])
def test_a_python_scalar_is_rounded_once(dtype):
    for value in (0.1, 0.0, -0.0, 2049, 1e-7, 65519.9, 1e39, -float("inf"), 16777217):
        expected = from_bits([encode_float(value, dtype)], dtype)
        o.assert_same_bits(in_ub(lambda x, value=value: rs.Duplicate(x, value, 1), np.ones(1, dtype))[0], expected)


def test_config_keeps_subnormals():
    def body(flushed, kept, x):
        rs.Exp(flushed, x, 1)
        rs.Exp(kept, x, 1, config=rs.ExpConfig(rs.ExpAlgo.PRECISION_1ULP_FTZ_FALSE))

    flushed, kept, _ = in_ub(body, *np.full((3, 1), -100, F32))
    assert flushed[0] == 0 and kept[0] == F32.type(np.exp(-100.0))


def test_quirks_of_arch_2201():
    def body(rounded, anded, x):
        rs.ShiftRight(rounded, x, 5, 8, 1, rs.UnaryRepeatParams(), True)
        rs.And(anded, x, x, 8)

    x = np.array([15, 16, 17, 47, 48, -16, -17, 0], S32)
    rounded, anded, _ = in_ub(body, sevens(S32, 8), sevens(S32, 8), x, arch=2201)
    assert rounded.tolist() == [0, 1, 1, 1, 2, 0, -1, 0] and anded.tolist() == [15, 16, 17, 47, 7, 7, 7, 7]


@both_archs
@pytest.mark.parametrize("half_block", [False, True])
@pytest.mark.parametrize("by_lane", [False, True])
def test_dequantising_to_bytes_fills_half_blocks(arch, half_block, by_lane):
    scales = [0.5 + k * by_lane for k in range(16)]
    offsets, x = [-3 - k * by_lane for k in range(16)], ramp(S16, 40, -20) * 5

    def body(dst, src):
        rs.SetDeqScale(*((ub(np.uint64, 16, 4096), (scales, offsets, [True] * 16)) if by_lane else (0.5, -3, True)))
        rs.CastDequant(dst, src, 40, is_vec_deq=by_lane, half_block=half_block)

    expected = sevens("i1", 96)
    for k, value in enumerate(x.tolist()):
        total = min(max(round(value * scales[k % 16]), -256), 255) + offsets[k % 16]
        expected[k // 16 * 32 + 16 * half_block + k % 16] = min(max(total, -128), 127)
    np.testing.assert_array_equal(in_ub(body, sevens("i1", 96), x, arch=arch)[0], expected)


def test_dequantising_to_float16():
    def body(cast, rectified, x):
        rs.SetDeqScale(0.25)
        rs.CastDeq(cast, x, 3)
        rs.AddDeqRelu(rectified, x, x, 3)

    cast, rectified, _ = in_ub(body, *np.zeros((2, 3), F16), np.array([-6, 3, 100000], S32))
    assert cast.tolist() == [-1.5, 0.75, 24992] and rectified.tolist() == [0, 1.5, 49984]


@both_archs
def test_only_the_cast_of_arch_2201_scales_with_one_rounding(arch):
    def body(cast, rectified, x, zero):
        rs.SetDeqScale(2.0**-14)
        rs.Cast(cast, x, rs.RoundMode.CAST_NONE, 1)
        rs.AddDeqRelu(rectified, x, zero, 1)

    # In float32 the last bit is lost, which leaves a tie between 2048 and 2050.
    x = np.array([(2049 << 14) + 1], S32)
    cast, rectified, *_ = in_ub(body, *np.zeros((2, 1), F16), x, 0 * x, arch=arch)
    assert (cast[0], rectified[0]) == (2050 if arch == 2201 else 2048, 2048)


@both_archs
def test_the_float16_scale_outlives_another_one_where_the_library_keeps_it(arch):
    def body(z, x, y):
        rs.SetDeqScale(0.5)
        rs.SetDeqScale(3.0, 0, True)
        with fault_unless(arch == 3510, "uninitialized"):
            rs.CastDequant(z[16], x, 8)
        rs.AddDeqRelu(z, x, y, 8)
        spoilt = (list(range(8)), list(range(4))) if arch == 2201 else ([], [])
        assert (undefined(x, 16), undefined(y, 16)) == spoilt

    result = in_ub(body, sevens(F16, 32), sevens(S32, 16), sevens(S32, 16), arch=arch)[0]
    assert result[:8].tolist() == [7] * 8 and result[16] == (3.5 if arch == 3510 else 7)


@rs.simd_vf
def register_loop(instruction, z, x, y, total: rs.uint32_t, loops: rs.uint16_t):
    lanes, a, b, c = 256 // rs.sizeof(x.dtype), reg.RegTensor(x.dtype), reg.RegTensor(x.dtype), reg.RegTensor(x.dtype)
    for i in range(loops):
        mask, total = reg.UpdateMask(x.dtype, total)
        reg.LoadAlign(a, x + i * lanes)
        reg.LoadAlign(b, y + i * lanes)
        reg.LoadAlign(c, z + i * lanes)
        instruction(c, a, b, mask)
        reg.StoreAlign(z + i * lanes, c, mask)


@pytest.mark.parametrize("dtype", [F16, F32])
@pytest.mark.parametrize("name", ["Add", "Mul", "Div", "Min", "Prelu", "AbsSub", "MulAddDst", "FusedMulAdd"])
def test_membase_agrees_with_the_same_loop_in_regbase(engine, name, dtype):
    z, x, y = o.operands(dtype, 3, 256)
    result = in_ub(lambda *tensors: getattr(rs, name)(*tensors, 200), z, x, y)[0]
    register_loop(reg.MulDstAdd if name == "FusedMulAdd" else getattr(reg, name), z, x, y, 200, dtype.itemsize)
    o.assert_same_bits(result, z)


@rs.simd_vf
def fill_masked_lanes(z):
    ones = reg.RegTensor(z.dtype)
    reg.Duplicate(ones, 1.0)
    reg.StoreAlign(z, ones, reg.MoveMask(z.dtype))


def test_regbase_reads_the_same_mask_register(engine):
    def body(z):
        rs.SetVectorMask(F16, 1 << 63, 0b110)
        fill_masked_lanes(z.GetPhyAddr())

    assert np.flatnonzero(in_ub(body, np.zeros(128, F16))[0]).tolist() == [1, 2, 127]
