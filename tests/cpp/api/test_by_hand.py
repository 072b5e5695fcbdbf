"""The prototypes that are written by hand run for real. Together with the generated ones they reach the whole table."""

from pathlib import Path

import numpy as np
import pytest
from ml_dtypes import float8_e4m3fn

import regsim as rs
from regsim import cpp, isa, reg, simt
from regsim.cpp import sources
from regsim.cpp.headers import prototypes, threads
from regsim.isa.describing import forms_of
from tests.isa.judging import recording, without_shortcuts
from tests.support import F32, fault

HERE = Path(__file__).parent
COUNTING = np.arange(512, dtype=F32)
SELF_CHECKING = [
    "tensors_are_values", "elements_are_references", "tensor_operators", "tensors_placed_by_hand", "queues",
    "buffers_and_pools", "results_in_references", "arrays_as_operands", "scalars", "standard_library", "built_ins",
    "references_cast_to_another_type",
]  # fmt: skip
#: What C++ computes for itself, because it is constexpr or syntax there.
NOT_CALLED = {
    *(rs.AlignUp, rs.Async, rs.CeilDivision, rs.DivCeil, rs.GetDataBlockSizeInBytes, rs.GetUBSizeInBytes),
    *(rs.GetVecLen, rs.GetMDLConfig, rs.GetNormalConfig, rs.SoftMaxTilingFunc, rs.SoftMaxFlashV2TilingFunc),
    *(rs.GetBasicConfig, rs.GetIBShareNormConfig, rs.GetMatmulApiTiling, rs.GetMMConfig, rs.GetSpecialMDLConfig),
    *(rs.TensorDesc.GetDataObj, rs.TensorDesc.GetDataPtr, rs.TensorDesc.GetIndex, simt.clock),
    *(simt.GetWarpSize, simt.local, simt.shared, simt.volatile, vars(simt)["__mul_i32toi64"]),
}
#: Forms that differ from another only in how Python spells the call, each known by its operands.
PYTHON_SPELLINGS = {"Cast(value_in, dtype=, round_mode=)", "SetPadValue(padding_value, pos=)", "Ceil(a, b)"}


@pytest.fixture(scope="module")
def unit():
    return cpp.load(HERE / "by_hand.asc")


@pytest.fixture(scope="module")
def units():
    return cpp.load(HERE / "units.asc")


def run(unit, name, arch=3510, data=COUNTING):
    out = np.zeros(64, F32)
    with rs.config(arch=arch):
        unit[name][1](data, out)
    return out


@pytest.mark.parametrize("arch", [2201, 3510])
@pytest.mark.parametrize("name", SELF_CHECKING)
def test_kernels_that_check_themselves(unit, name, arch):
    run(unit, name, arch)


def test_a_list_of_arrays(unit):
    out = np.zeros(8, np.int64)
    unit["array_lists"][1]([COUNTING, COUNTING[10:16].reshape(2, 3)], out)
    assert out.tolist() == [2, 2, 1, 2, 3, 1, 12, 6]
    with fault("bad-operand", "ListTensorDesc arrays", "a list of arrays"):
        unit["array_lists"][1](COUNTING, out)


def test_printing_and_a_false_assertion(unit, capsys):
    with pytest.raises(AssertionError, match=r"`in\[1\] > 1` is false. it is 1"):
        run(unit, "prints")
    assert capsys.readouterr().out == f"plain\n-3 2.0 text\n{2**64 - 1}\n"


def test_a_count_that_would_wrap_in_the_call_is_reported(unit):
    run(unit, "wide_repeat_count", data=COUNTING - 1)
    with fault("bad-operand", "// too many repeats", "256"):
        run(unit, "wide_repeat_count")


def test_a_name_that_regsim_lacks_fails_at_its_line(unit):
    with pytest.raises(rs.CompileError, match="SoftmaxFlashV3") as caught:
        run(unit, "absent_name", data=COUNTING + 1)
    assert "// absent" in str(caught.value)


def test_kernels_take_names_of_the_c_library(unit):
    assert [run(unit, "floor", 2201)[0], run(unit, "floor")[0], run(unit, "abs")[0]] == [220, 310, 2]


def test_registers_are_values(units, engine):
    x, out = np.arange(80, dtype=np.int32), np.zeros((4, 64), np.int32)
    units["copies"](x, out)
    np.testing.assert_equal(out, [x[:64], 2 * x[:64], x[:64], x[1:65]])


def test_the_registers_of_a_pair(units, engine):
    words, (low, high) = np.arange(128, dtype=np.uint32), np.zeros((2, 64), np.uint32)
    units["halves"](words.view(np.uint64), low, high, 64)
    np.testing.assert_equal([low, high], [words[::2], words[1::2]])


def test_thread_functions(units, engine, capsys):
    units["threads"][1](COUNTING)
    units["memories"][1, 1](COUNTING)
    units["positive"][1](COUNTING + 1)
    with pytest.raises(AssertionError, match=r"in\[threadIdx.x\] > 0"):
        units["positive"][1](COUNTING[::-1] - 509)
    assert capsys.readouterr().out == "thread 2\n"


def matrices(dtype):
    return np.random.default_rng(0).integers(-4, 5, (2, 64, 64)).astype(dtype)


def multiply(unit, way):
    (a, b), bias, c = matrices(np.float16), COUNTING[:64], np.zeros((64, 64), F32)
    tiling = rs.make_matmul_tiling(64, 64, 64, is_bias=True)
    tiling.base_m = 32
    unit["product"][1](a, b, bias, c, rs.workspace(c.nbytes), tiling, way)
    np.testing.assert_equal(
        c.flat[: 1 if way == 3 else None], (a.astype(F32) @ b + bias).flat[: 1 if way == 3 else None]
    )


def quantise(unit, by_column):
    (a, b), c = matrices(np.int8), np.zeros((64, 64), np.float16)
    scales = np.where(np.arange(64) % 2 * by_column, F32(2), F32(0.5))
    tiling = rs.make_matmul_tiling(64, 64, 64, np.int8)
    unit["quantised"][1](a, b, scales.view(np.uint32).astype(np.uint64), c, tiling, by_column)
    np.testing.assert_equal(c, a.astype(F32) @ b * scales)


@pytest.fixture(scope="module")
def mixed():
    return cpp.load(HERE / "matmul.asc")


@pytest.mark.parametrize("arch", [2201, 3510])
def test_matmul(mixed, arch):
    with rs.config(arch=arch):
        for way in range(4):
            multiply(mixed, way)
        quantise(mixed, False)
        quantise(mixed, True)


def test_batches_and_a_tile_in_ub(mixed):
    a, b = (each.reshape(4, 32, 32) for each in matrices(np.float16))
    tiler, results = rs.MatmulApiTiling(), [np.zeros((4, 32, 32), F32) for _ in range(4)]
    tiler.SetShape(32, 32, 32)
    tiler.SetBatchInfoForNormal(4, 4, 32, 32, 32)
    mixed["batches"][1](a, b, results[0], tiling := tiler.GetTiling(), False)
    mixed["batches"][1](a, b, results[1], tiling, True)
    mixed["batch_on_the_cube"][1](a, b, results[2], tiling)
    mixed["tile_into_ub"][1](a, b, results[3], rs.workspace(4096), tiling)
    np.testing.assert_equal(results[:3], [a.astype(F32) @ b] * 3)
    np.testing.assert_equal(results[3][0], results[0][0])


def test_scales_sparsity_and_a_feature_map(mixed):
    (a, b), c = matrices(float8_e4m3fn), np.zeros((64, 64), F32)
    twos, tiling = np.full((64, 2), 128, np.uint8), rs.TCubeTiling(1, *[64] * 10)
    mixed["scaled_or_sparse"][1](a, b, twos, c, tiling)
    np.testing.assert_equal(c, 4 * a.astype(F32) @ b.astype(F32).T)
    with rs.config(arch=2201):
        (a, b), c, first_two = matrices(np.int8), np.zeros((64, 64), np.int32), np.zeros((64, 8), np.uint8)
        mixed["scaled_or_sparse"][1](a, b[:, :32].copy(), first_two, c, tiling)
        np.testing.assert_equal(c, a[:, np.arange(64) % 4 < 2].astype(int) @ b[:, :32].T)
        rows, c = np.float16(a[:16, :16]), np.zeros((16, 16), F32)
        mixed["shifted_rows"][1](rows, np.eye(16, dtype=np.float16), c)
        np.testing.assert_equal(c, [[7] * 16, *rows[:15]])


def test_matmul_on_cube_cores_alone():
    with rs.profile() as profile:
        multiply(cpp.load(HERE / "matmul.asc", define={"ASCENDC_CUBE_ONLY": 1}), 0)
    assert "vector" not in str(profile)


def forms_by_hand():
    """Methods, and the functions that the generator leaves out."""
    lists = (rs, "", prototypes.BY_HAND), (reg, "reg.", prototypes.BY_HAND), (simt, "", threads.BY_HAND)
    functions = {
        getattr(module, name) for module, prefix, names in lists for name in module.__all__ if prefix + name in names
    }
    for function, instruction in isa.TABLE.items():
        owner = function.__qualname__.partition(".")[0]
        is_method = owner != function.__qualname__ and not owner.endswith("Tiling")
        for form in instruction.forms:
            is_by_hand = is_method or function in functions or prototypes.is_by_hand(form)
            if is_by_hand and function not in NOT_CALLED and str(form) not in PYTHON_SPELLINGS:
                yield form


def test_every_form_that_is_written_by_hand_is_called():
    """The units are new, since some forms run when a kernel is lowered."""
    sources._module_of.cache_clear()
    unit, units, mixed = (cpp.load(HERE / name) for name in ("by_hand.asc", "units.asc", "matmul.asc"))
    with recording() as seen, without_shortcuts(), rs.config(engine="python"):
        for name in SELF_CHECKING:
            run(unit, name)
        run(unit, "results_in_references", 2201)
        with pytest.raises(AssertionError):
            run(unit, "prints")
        test_a_list_of_arrays(unit)
        test_the_registers_of_a_pair(units, "python")
        units["threads"][1](COUNTING)
        units["memories"][1, 1](COUNTING)
        test_matmul(mixed, 3510)
        test_batches_and_a_tile_in_ub(mixed)
        test_scales_sparsity_and_a_feature_map(mixed)
    wanted = set(forms_by_hand())
    assert len(wanted) > 90 and set(forms_of(rs.TPipe.InitBuffer)) <= wanted
    assert not (missed := wanted - seen.forms), "; ".join(sorted(map(str, missed)))
