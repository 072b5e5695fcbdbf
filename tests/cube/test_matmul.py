"""The Matmul object on cube cores, and its tilings."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ml_dtypes import bfloat16, float8_e4m3fn

import regsim as rs
from tests.cube.rigs import P, both_chips, c0_of, on_cube, product, quantiser, sums_of, to_nz, up, whole_numbers
from tests.isa.judging import effect_of, having, oracle_for
from tests.support import fault, fault_unless, flag, gm, launch, twins

F16, F32, ND, NZ = np.float16, np.float32, rs.CubeFormat.ND, rs.CubeFormat.NZ
Matmul, Tiler = rs.Matmul, rs.MultiCoreMatmulTiling
sizes = st.integers(1, 150)


def in_gm(dtype, form=ND, is_trans=False):
    return rs.MatmulType(P.GM, form, dtype, is_trans)


def tiling_of(m, n, k, base=16, **fields):
    return rs.TCubeTiling(1, m, n, k, k, m, n, k, base, base, 32, **fields)


def shared_product(a, b, bias, c, t, transposes, by_tile):
    if rs.GetBlockIdx() >= t.used_core_num:
        return
    column, row = divmod(rs.GetBlockIdx(), -(-t.m // t.single_core_m))
    top, left = row * t.single_core_m, column * t.single_core_n
    mm = rs.Matmul(in_gm(a.dtype, ND, transposes[0]), in_gm(b.dtype, ND, transposes[1]), in_gm(c.dtype))
    rs.REGIST_MATMUL_OBJ(rs.TPipe(), None, mm, t)
    mm.SetTail(min(t.single_core_m, t.m - top), min(t.single_core_n, t.n - left))
    mm.SetTensorA(gm(a + top * (1 if transposes[0] else t.ka)), transposes[0])
    mm.SetTensorB(gm(b + left * (t.kb if transposes[1] else 1)), transposes[1])
    mm.SetBias(gm(bias + left))
    if by_tile:
        while mm.Iterate():
            mm.GetTensorC(gm(c + top * t.n + left))
    else:
        mm.IterateAll(gm(c + top * t.n + left))
    mm.End()


@oracle_for(Matmul.IterateAll, Matmul.Iterate, having(Matmul.GetTensorC, "gm"), rs.make_matmul_tiling)
@effect_of(rs.MatmulType, Matmul.__init__, rs.REGIST_MATMUL_OBJ, Matmul.SetTail, Matmul.SetTensorA, Matmul.SetTensorB)
@pytest.mark.parametrize(
    "arch, T",
    [(arch, T) for arch in (2201, 3510) for T in (F16, bfloat16, F32, np.int8)] + [(3510, float8_e4m3fn)],
    indirect=["arch"],
)
@settings(max_examples=25)
@given(sizes, sizes, sizes, st.integers(1, 6), st.tuples(st.booleans(), st.booleans()), st.booleans(), st.booleans())
def test_ragged_shapes_over_cores(arch, T, m, n, k, cores, transposes, by_tile, mix):
    a, b, bias = whole_numbers(T, m, k), whole_numbers(T, k, n, seed=1), whole_numbers(sums_of(T), n)
    t = rs.make_matmul_tiling(m, n, k, T, cores, is_bias=True, is_trans_a=transposes[0], is_trans_b=transposes[1])
    t = replace(t, base_m=min(t.base_m, 48), base_n=min(t.base_n, 32), iterate_order=k % 2)
    stored, c = (
        [x.T.copy() if flips else x for x, flips in zip((a, b), transposes, strict=True)],
        np.zeros((m, n), bias.dtype),
    )
    blocks = -(-t.used_core_num // (1 + mix))
    launch(shared_product, *stored, bias, c, t, transposes, by_tile, blocks=blocks, core="mix" if mix else "cube")
    assert t.used_core_num <= cores
    np.testing.assert_array_equal(c, product(a, b) + bias)


def run(steps, a, b, c, tiling, types=None, transposes=(False, False), more=()):
    """Runs `steps(mm, c, *more)` with A and B set, and returns c."""

    def body(a, b, c, *more):
        mm = rs.Matmul(*(types or (in_gm(each.dtype) for each in (a, b, c))))
        mm.Init(tiling)
        mm.SetTensorA(gm(a), transposes[0])
        mm.SetTensorB(gm(b), transposes[1])
        steps(mm, gm(c), *map(gm, more))

    on_cube(body, a, b, c, *more)
    return c


def all_at_once(mm, c):
    mm.IterateAll(c)


def by_tiles(mm, c):
    while mm.Iterate():
        mm.GetTensorC(c)


A, B = whole_numbers(F16, 40, 24), whole_numbers(F16, 24, 20, seed=1)
AB, TILING = product(A, B), tiling_of(40, 20, 24)


def zeros():
    return np.zeros((40, 20), F32)


@pytest.mark.parametrize("order", [0, 1])
def test_tiles_come_in_the_order_of_the_tiling(order):
    def steps(mm, c):
        for number in range(6):
            assert mm.Iterate()
            mm.GetTensorC(c[256 * number], 0, True)
        assert not mm.Iterate()

    corners = [(i, j) for j in (0, 16) for i in (0, 16, 32)]
    tiles = [AB[i : i + 16, j : j + 16].ravel() for i, j in (sorted(corners) if order else corners)]
    tiling = replace(TILING, iterate_order=order)
    np.testing.assert_array_equal(
        run(steps, A, B, np.zeros((6, 256), F32), tiling), [np.pad(t, (0, 256 - t.size)) for t in tiles]
    )
    packed = run(lambda mm, c: mm.IterateAll(c, 0, True), A, B, zeros(), tiling)
    np.testing.assert_array_equal(packed.ravel(), np.concatenate(tiles))


@pytest.mark.parametrize("steps", [all_at_once, by_tiles])
@pytest.mark.parametrize("T", [F16, F32, np.int8])
@pytest.mark.parametrize("flips", [False, True])
def test_nz_operands_and_result(T, flips, steps):
    a, b = whole_numbers(T, 64, 96), whole_numbers(T, 96, 32, seed=1)
    stored = (to_nz(each.T if flips else each, c0_of(T)) for each in (a, b))
    types = in_gm(T, NZ, flips), in_gm(T, NZ, flips), in_gm(sums_of(T), NZ)
    c = run(steps, *stored, np.zeros(64 * 32, sums_of(T)), tiling_of(64, 32, 96), types, (flips, flips))
    np.testing.assert_array_equal(c, to_nz(product(a, b), 16))


@pytest.mark.parametrize("steps", [all_at_once, by_tiles])
def test_column_major_and_aligned_rows(steps):
    types = [in_gm(T, rs.CubeFormat.COLUMN_MAJOR) for T in (F16, F16, F32)]
    np.testing.assert_array_equal(run(steps, A.T.copy(), B.T.copy(), np.zeros((20, 40), F32), TILING, types), AB.T)
    types = in_gm(F16), in_gm(F16), in_gm(F16, rs.CubeFormat.ND_ALIGN)
    np.testing.assert_array_equal(
        run(steps, A, B, np.ones((40, 32), F16), TILING, types), np.pad(AB, [(0, 0), (0, 12)])
    )


@effect_of(Matmul.Init, Matmul.SetOrgShape, Matmul.SetSingleShape)
def test_org_shape_gives_the_pitches():
    def steps(mm, c):
        mm.SetOrgShape(40, 20, 24, 24, 30)
        mm.SetSingleShape(7, 9, 11)
        mm.IterateAll(c)

    c = run(steps, A, B, np.zeros((7, 30), F32), tiling_of(16, 16, 16))
    np.testing.assert_array_equal(c, np.pad(product(A[:7, :11], B[:11, :9]), [(0, 0), (0, 21)]))


@pytest.mark.parametrize("mode, combine", [(1, np.add), (2, np.maximum), (3, np.minimum)])
def test_atomic_results(mode, combine):
    c = run(lambda mm, c: mm.IterateAll(c, mode), A, B, zeros() + 3, TILING)
    np.testing.assert_array_equal(c, combine(AB, 3))


@twins
def test_cores_that_split_k_must_add_atomically(fixed):
    def body(a, b, c):
        mm = rs.Matmul(in_gm(F16), in_gm(F16), in_gm(F32))
        mm.Init(replace(TILING, single_core_k=12))
        mm.SetTensorA(gm(a + 12 * rs.GetBlockIdx()))
        mm.SetTensorB(gm(b + 12 * 20 * rs.GetBlockIdx()))
        mm.IterateAll(gm(c), fixed)

    with fault_unless(fixed, "core-race", at="IterateAll"):
        launch(body, A, B, c := zeros(), blocks=2, core="cube")
        np.testing.assert_array_equal(c, AB)


def test_partial_sums_add_the_bias_once():
    def steps(mm, c, a, bias):
        mm.SetBias(bias)
        for turn in range(3):
            mm.SetTensorA(a)
            mm.Iterate(turn > 0)
        mm.GetTensorC(c)

    c = run(steps, A, B, zeros(), tiling_of(40, 20, 24, 48, is_bias=1), more=(A, np.ones(20, F32)))
    np.testing.assert_array_equal(c, 3 * AB + 1)


@effect_of(Matmul.SetQuantScalar, Matmul.SetQuantVector)
@both_chips
def test_quantised_results(arch):
    def scalar(mm, c):
        mm.SetQuantScalar(quantiser(0.5, 2))
        mm.IterateAll(c)

    def vector(mm, c, scales):
        mm.SetQuantVector(scales)
        by_tiles(mm, c)

    np.testing.assert_array_equal(
        run(scalar, A, B, np.zeros((40, 20), np.int8), TILING), (np.rint(AB / 2) + 2).clip(-128, 127)
    )
    scales, operands = 2.0 ** -np.arange(20), (A.astype(np.int8), B.astype(np.int8), np.zeros((40, 20), F16), TILING)
    c = run(vector, *operands, more=[np.array([quantiser(each) for each in scales], np.uint64)])
    np.testing.assert_array_equal(c, (AB * scales).astype(F16))
    with fault("bad-operand", says="SetQuantScalar"):
        run(all_at_once, *operands)


@twins
def test_a_result_in_the_kernels_own_l0c(fixed):
    def steps(mm, c):
        sums = rs.LocalTensor(F32, P.CO1, 0, 48 * 32)
        mm.Iterate(False, sums)
        if fixed:
            flag(rs.HardEvent.M_FIX)
        rs.Fixpipe(c, sums, (20, 40, 48, 20))

    types = in_gm(F16), in_gm(F16), rs.MatmulType(P.CO1, NZ, F32)
    with rs.config(arch=2201), fault_unless(fixed, "pipe-hazard", at="Fixpipe"):
        np.testing.assert_array_equal(run(steps, A, B, zeros(), tiling_of(40, 20, 24, 48), types), AB)


@twins
def test_an_operand_in_l1_must_have_arrived(fixed):
    def body(a, b, c):
        mm, l1 = rs.Matmul(rs.MatmulType(P.TSCM, NZ, F16), in_gm(F16), in_gm(F32)), rs.LocalTensor(F16, P.TSCM, 0, 1536)
        mm.Init(TILING)
        rs.DataCopy(l1, gm(a), 1536)
        if fixed:
            flag(rs.HardEvent.MTE2_MTE1)
        mm.SetTensorA(l1)
        mm.SetTensorB(gm(b))
        mm.IterateAll(gm(c))

    with fault_unless(fixed, "pipe-hazard", at="IterateAll"):
        on_cube(body, to_nz(A, 16), B, c := zeros())
        np.testing.assert_array_equal(c, AB)


@twins
def test_a_result_that_is_read_back_needs_a_flag(fixed):
    def steps(mm, c, between):
        mm.IterateAll(between)
        if fixed:
            flag(rs.HardEvent.FIX_MTE2)
        mm.SetTensorA(between)
        mm.IterateAll(c)

    a, c, between = whole_numbers(F32, 16, 16), *np.zeros((2, 16, 16), F32)
    with fault_unless(fixed, "pipe-hazard", at="IterateAll(c)"):
        np.testing.assert_array_equal(run(steps, a, a, c, tiling_of(16, 16, 16), more=[between]), a @ a @ a)


@effect_of(Matmul.End)
@twins
def test_objects_take_turns_through_end(fixed):
    def body(a, b, c):
        for turn in range(2):
            mm = rs.Matmul(in_gm(F16), in_gm(F16), in_gm(F32))
            mm.Init(TILING)
            mm.SetTensorA(gm(a))
            mm.SetTensorB(gm(b))
            mm.IterateAll(gm(c), turn)
            if fixed:
                mm.End()

    with fault_unless(fixed, "buffer-misuse", says="End"):
        on_cube(body, A, B, c := zeros())
        np.testing.assert_array_equal(c, 2 * AB)


@pytest.mark.parametrize(
    "steps, code, says",
    [
        (lambda mm, c: mm.GetTensorC(c), "bad-operand", "Iterate first"),
        (lambda mm, c: mm.SetBias(c), "bad-operand", "is_bias"),
        (lambda mm, c: mm.SetTensorA(c), "bad-operand", "declared as float16"),
        (lambda mm, c: mm.SetTensorB(c.ReinterpretCast(F16), True), "bad-operand", "is_trans"),
        (lambda mm, c: mm.SetTensorA(A), "bad-operand", "takes a tensor"),
        (lambda mm, c: mm.SetTail(-2), "bad-operand", "tail_m"),
        (lambda mm, c: mm.Iterate(True), "bad-operand", "one tile"),
        (lambda mm, c: mm.IterateAll(c, 4), "bad-operand", "en_atomic"),
        (lambda mm, c: mm.IterateAll(c[1]), "out-of-bounds", "writes"),
        (lambda mm, c: (mm.SetTail(2**31 - 1), mm.IterateAll(c)), "out-of-bounds", "writes"),
        (lambda mm, c: rs.Matmul(*[in_gm(F32)] * 3).SetTail(1), "bad-operand", "Init"),
        (lambda mm, c: rs.Matmul(in_gm(F16), in_gm(F32), in_gm(F32)).Init(TILING), "bad-operand", "multiply"),
        (lambda mm, c: rs.Matmul(in_gm(F16), in_gm(F16), in_gm(np.int32)).Init(TILING), "bad-operand", "int32"),
        (
            lambda mm, c: rs.Matmul(in_gm(F16), in_gm(F16), rs.MatmulType(P.VECIN, ND, F32)).Init(TILING),
            "bad-operand",
            "mix",
        ),
    ],
)
def test_faults(steps, code, says):
    with fault(code, says=says):
        run(steps, A, B, zeros(), TILING)


@effect_of(Matmul.SetBias, Matmul.DisableBias)
def test_a_bias_holds_until_it_is_disabled():
    def steps(mm, c, bias):
        mm.SetBias(bias)
        mm.IterateAll(c)
        mm.DisableBias()
        mm.IterateAll(c[AB.size])

    c = run(steps, A, B, np.zeros((2, 40, 20), F32), replace(TILING, is_bias=1), more=[np.ones(20, F32)])
    np.testing.assert_array_equal(c, [AB + 1, AB])


@effect_of(Matmul.SetHF32)
@pytest.mark.parametrize("mode, expected", [((False,), 1 + 2**-11), ((True, 0), 1), ((True, 1), 1 + 2**-10)])
def test_hf32_rounds_the_inputs(mode, expected):
    a, b, c = np.full((16, 1), 1 + 2**-11, F32), np.ones((1, 16), F32), np.zeros((16, 16), F32)
    assert (run(lambda mm, c: (mm.SetHF32(*mode), mm.IterateAll(c)), a, b, c, tiling_of(16, 16, 1)) == expected).all()


@pytest.mark.parametrize(
    "fields, code, says",
    [
        ({"base_m": 24}, "bad-operand", "base_m is 24, but must be a multiple of 16"),
        ({"base_k": 0}, "bad-operand", "base_k is 0"),
        ({"iterate_order": 2}, "bad-operand", "iterate_order"),
        ({"depth_a1": 3}, "bad-operand", "step_m * step_ka"),
        ({"base_m": 256, "base_k": 128, "db_l0a": 2}, "capacity", "131072 bytes of L0A"),
        ({"base_n": 256, "base_k": 256}, "capacity", "L0B"),
        ({"base_m": 256, "base_n": 256}, "capacity", "L0C"),
        ({"base_n": 512, "is_bias": 1}, "capacity", "BIAS"),
        ({"step_ka": 512, "depth_a1": 512}, "capacity", "L1"),
        ({"used_core_num": 25}, "capacity", "the chip has 24"),
    ],
)
def test_an_invalid_tiling_names_its_limit(fields, code, says):
    with rs.config(arch=2201), fault(code, at="Init", says=says):
        run(all_at_once, A, B, zeros(), replace(TILING, **fields))


@both_chips
@given(st.tuples(*[st.integers(1, 20000)] * 3), st.integers(1, 24), st.sampled_from([F16, F32, np.int8]), st.booleans())
def test_made_tilings_are_valid_and_cover_the_product(arch, shape, cores, T, flips):
    t = rs.make_matmul_tiling(*shape, T, cores, is_bias=True, is_trans_b=flips)
    assert t.used_core_num == -(-t.m // t.single_core_m) * -(-t.n // t.single_core_n) <= cores
    assert t.single_core_k == t.ka == t.kb == shape[2]
    assert t.single_core_m * t.single_core_n <= 1.5 * up(-(-t.m // cores), 32) * t.n
    on_cube(lambda: rs.Matmul(in_gm(T), in_gm(T, ND, flips), in_gm(sums_of(T)), None, rs.CFG_MDL).Init(t))


@effect_of(Tiler.__init__, Tiler.SetDim, Tiler.SetOrgShape, Tiler.SetShape, Tiler.SetSingleShape, Tiler.SetFixSplit)
@effect_of(Tiler.SetTraverse, Tiler.SetBufferSpace, Tiler.GetTiling, Tiler.GetCoreNum, Tiler.GetSingleShape)
@effect_of(Tiler.GetBaseM, Tiler.GetBaseN, Tiler.GetBaseK)
def test_the_tiling_class_obeys_its_setters():
    maker, t = rs.MultiCoreMatmulTiling(), rs.TCubeTiling()
    maker.SetDim(8)
    maker.SetOrgShape(512, 640, 300)
    maker.SetShape(512, 512, 256)
    maker.SetSingleShape(128, 256)
    maker.SetFixSplit(64)
    maker.SetTraverse(rs.MatrixTraverse.FIRSTN)
    maker.SetBufferSpace(-1, 32768)
    assert maker.GetTiling(t) == 0
    assert (t.n, t.ka, t.base_m, t.base_n, t.iterate_order, t.db_l0c) == (640, 300, 64, 128, 1, 1)
    assert (maker.GetCoreNum(), maker.GetSingleShape(), maker.GetBaseK()) == ((8, 4, 2), (128, 256, 256), t.base_k)
    assert (maker.GetBaseM(), maker.GetBaseN()) == (64, 128)
    maker.SetFixSplit(128, 128)
    with pytest.raises(rs.UsageError, match="L0C"):
        maker.GetTiling()


@effect_of(Tiler.SetAType, Tiler.SetBType, Tiler.SetCType, Tiler.SetBiasType, Tiler.SetDequantType)
@effect_of(Tiler.EnableMultiCoreSplitK)
def test_the_types_decide_the_tile_and_k_is_split_only_on_request():
    maker = rs.MultiCoreMatmulTiling()
    maker.SetShape(16, 16, 4096)
    maker.SetDim(4)
    maker.EnableBias(True)
    of_halves = maker.GetTiling()
    for setter, dtype in ((maker.SetAType, np.int8), (maker.SetBType, np.int8), (maker.SetCType, np.int32)):
        setter(P.GM, ND, dtype)
    with pytest.raises(rs.UsageError, match="bias"):
        maker.GetTiling()
    maker.SetBiasType(P.GM, ND, np.int32)
    of_bytes = maker.GetTiling()
    assert (of_bytes.base_k, of_bytes.used_core_num) == (2 * of_halves.base_k, 1)
    assert maker.SetDequantType(rs.DequantType.TENSOR) == 0 and maker.GetTiling() == of_bytes
    maker.EnableMultiCoreSplitK(True)
    assert (maker.GetTiling().single_core_k, maker.GetCoreNum()[0]) == (1024, 4)


@pytest.mark.parametrize(
    "arguments", [(0, 1, 1), (1, 1, 1.5), (1, 1, 1, float), (1, 1, 1, np.int16), (1, 1, 1, F16, 65)]
)
def test_the_host_gets_usage_errors(arguments):
    with pytest.raises(rs.UsageError):
        rs.make_matmul_tiling(*arguments)
