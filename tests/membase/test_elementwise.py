"""Every element-wise instruction, in the types that it declares, against the exact oracle."""

import ml_dtypes
import numpy as np
import pytest

import regsim as rs
from regsim import reg
from regsim.formats import C32
from regsim.isa.describing import forms_of
from regsim.membase.casts import MODES
from tests import oracle as o
from tests.isa.judging import effect_of, having, oracle_for, row
from tests.membase.oracles import ORACLES, Oracle
from tests.membase.staging import (
    COUNT,
    F16,
    F32,
    S16,
    S32,
    U8,
    both_archs,
    extent_of,
    in_ub,
    ramp,
    sevens,
    undefined,
)
from tests.oracle.numbers import encode_float, from_bits
from tests.support import fault_unless, ub

NOT_SOURCES = "shared_tmp_buffer", "mask", "repeat_time", "repeat_params", "dst_block_stride", "dst_repeat_stride"


def sources_of(form):
    wanted = (each for each in form.operands if each.is_required and not (each.is_written or each.is_keyword_only))
    return [each for each in wanted if each.name not in NOT_SOURCES and not each.name.endswith("count")]


def check(function, form, oracle, arch, dtype, target, kinds):
    """`kinds` has a letter for each source: a Tensor, a Number, or a tensor whose first Element is the scalar."""
    (extent, lanes), names = extent_of(form), [each.name for each in sources_of(form)]
    if function in (rs.And, rs.Or) and (arch, dtype.itemsize) == (2201, 4):
        extent["count"] *= 2
    sources = o.operands(dtype, len(kinds), COUNT)
    three = np.array([(3, -2)], dtype) if dtype == C32 else np.array([3], "u1" if dtype.names else dtype).view(dtype)
    sources = oracle.restrict(*(each if kind == "T" else three for each, kind in zip(sources, kinds, strict=True)))
    old = o.samples(target, COUNT, 1)
    results = oracle.expect(sources, arch=arch, dst=old, target=target, flush=arch != 2201)
    outputs = [each.name for each in form.operands if each.is_written and each.name not in NOT_SOURCES]

    def body(scratch, *tensors):
        given = dict(zip(outputs + names, tensors, strict=True))
        given |= {name: each[0] for name, each, kind in zip(names, sources, kinds, strict=True) if kind == "N"}
        given |= {each.name: scratch for each in form.operands if each.name == "shared_tmp_buffer"}
        function(**given, **extent, **oracle.options)

    arrays = in_ub(body, np.zeros(256, U8), *[old] * len(outputs), *sources, arch=arch)[1:]
    for found, result in zip(arrays, results, strict=False):
        expected = old.copy()
        expected[lanes] = np.broadcast_to(result, COUNT)[lanes]
        if oracle.ulp:
            o.assert_within_ulp(found, expected, *sources, ulp=oracle.ulp)
        else:
            o.assert_same_bits(found, expected, *sources)


def basic_forms(function):
    """The library's forms under the same name have their own tests."""
    return tuple(each for each in forms_of(function) if "taylor_expand_level" not in str(each))


def calls_of(forms):
    """The first form in every type. The others, and the older chip, share its code, so a few types do for them."""
    for form in forms:
        kinds = "".join("N" if rs.LocalTensor not in each.classes else "T" for each in sources_of(form))
        takes_either_side = any(rs.LocalTensor in each.classes and float in each.classes for each in form.operands)
        for arch in form.arches if form is forms[0] else form.arches[:1]:
            dtypes = form.types_on(arch)
            if form is not forms[0]:
                dtypes = [next(each for each in dtypes if each.itemsize in (2, 4))]
            elif arch != form.arches[0]:
                dtypes = dict.fromkeys((dtypes[0], dtypes[-1]))
            for dtype in dtypes:
                targets = getattr(form.runs, "targets", None)
                for target in targets[arch][dtype] if targets else (dtype,):
                    yield form, arch, dtype, target, "NT" if takes_either_side else kinds
        if takes_either_side:
            yield form, arch, dtype, target, "TE"


@pytest.mark.parametrize(
    "forms, function, oracle", [row(basic_forms(each[0]), *each, id=each[0].__name__) for each in ORACLES.items()]
)
def test_every_form_against_its_oracle(forms, function, oracle):
    for form, *case in calls_of(forms):
        try:
            check(function, form, oracle if isinstance(oracle, Oracle) else Oracle(oracle), *case)
        except Exception as error:
            error.add_note(f"in {form} with {case}")
            raise


@oracle_for(having(rs.Cast, "count"))
@pytest.mark.parametrize(
    "arch, source, target", [(arch, *pair) for arch in (2201, 3510) for pair in MODES[arch]], ids=str
)
@pytest.mark.sweep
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


@pytest.mark.parametrize("arch, expected", [(2201, [65504, np.inf]), (3510, [np.inf, np.inf])])
def test_only_arch_2201_clamps_a_finite_sum_to_float16(arch, expected):
    x = np.array([60000, np.inf], F32)
    assert in_ub(lambda z, x: rs.AddReluCast(z, x, x, 2), sevens(F16, 2), x, arch=arch)[0].tolist() == expected


@pytest.mark.parametrize("arch, expected", [(2201, [127, 0]), (3510, [0, 0])])
def test_only_arch_2201_narrows_the_exact_sum_of_int16(arch, expected):
    x = np.array([32767, -32768], S16)
    assert in_ub(lambda z, x: rs.AddReluCast(z, x, x, 2), sevens("i1", 2), x, arch=arch)[0].tolist() == expected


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
@pytest.mark.parametrize(
    "by_lane",
    [pytest.param(each == "vdeq", marks=oracle_for(having(rs.SetDeqScale, each))) for each in ("offset", "vdeq")],
)
def test_dequantising_to_bytes_fills_half_blocks(arch, half_block, by_lane):
    scales = [0.5 + k * by_lane for k in range(16)]
    offsets, x = [-3 - k * by_lane for k in range(16)], ramp(S16, 40, -20) * 5

    def body(dst, src):
        rs.SetDeqScale(
            *((ub(np.uint64, 16, 4096), (scales, offsets, [True] * 16)) if by_lane else (0.5, 512 - 3, True))
        )
        rs.CastDequant(dst, src, 40, is_vec_deq=by_lane, half_block=half_block)

    expected = sevens("i1", 96)
    for k, value in enumerate(x.tolist()):
        total = min(max(round(value * scales[k % 16]), -256), 255) + offsets[k % 16]
        expected[k // 16 * 32 + 16 * half_block + k % 16] = min(max(total, -128), 127)
    np.testing.assert_array_equal(in_ub(body, sevens("i1", 96), x, arch=arch)[0], expected)


@pytest.mark.parametrize(
    "form", [row(form) for each in (rs.CastDeq, rs.AddDeqRelu) for form in forms_of(each)], ids=str
)
def test_dequantising_to_float16(form):
    (extent, lanes), x, expected = extent_of(form), ramp(S32, COUNT, -9) * 1001, sevens(F16, COUNT)
    adds = form.name == "AddDeqRelu"
    expected[lanes] = (np.maximum(2 * x, 0) if adds else x)[lanes] / 4

    def body(*tensors):
        rs.SetDeqScale(0.25)
        getattr(rs, form.name)(*tensors, **extent)

    o.assert_same_bits(in_ub(body, sevens(F16, COUNT), *[x] * (1 + adds))[0], expected)


@effect_of(having(rs.SetDeqScale, "scale", without="offset"))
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
@pytest.mark.parametrize("name", ["Div", "FusedMulAdd"])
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
