"""`cpp.operator`, on a project whose kernels write down what they are given."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import regsim as rs
from regsim import cpp
from regsim.cpp.operators import tilings
from tests.cpp.support import raises_at

PROJECT = Path(__file__).parent / "project"
ONE, LENGTH = np.ones(1, np.float32), np.array([77], np.int32)


@pytest.fixture(scope="module")
def echo():
    return cpp.operator(PROJECT, name="Echo")


@pytest.fixture(scope="module")
def pick():
    return cpp.operator(PROJECT, name="pick_v2")


def told(echo, bias=None, parts=(ONE,), value=0.5, **attributes):
    result = np.zeros(11, np.float32)
    echo(bias, parts, LENGTH, result, value=value, **attributes)
    return result.tolist()


def test_defaults_an_absent_input_and_an_initial_value(echo):
    assert told(echo) == [rs.PlatformAscendC().GetCoreNumAiv(), 1, 0.5, 77, 3, 4, 5, 0, 1, 1, -1]


def test_attributes_an_optional_input_and_a_list(echo):
    parts = [np.full(2, k, np.int16) for k in (6, 7, 8)]
    result = told(echo, np.array([9], np.int16), parts, -3, flag=False, axes=(1, 2, -3), grid=[[], [12]])
    assert result[1:10] == [0, -3, 77, 12, 1, 2, -3, 8, 9]


def test_the_tiling_alone(echo):
    tiling = echo.tiling(ONE, [ONE], LENGTH, ONE, value=1)
    assert tiling[:3] == (2, 1, (16 << 20) + 4) and np.frombuffer(tiling.data, np.int64)[2:5].tolist() == [4, 5, 0]


def test_the_workspace_needs_room_for_the_system(echo):
    with raises_at("workspace", "out-of-bounds", "GetLibApiWorkSpaceSize"):
        told(echo, mode="forgets the system")


def test_a_key_with_no_kernel(echo):
    with pytest.warns(rs.DeviceWarning, match="key 3, which no TILING_KEY_IS"):
        told(echo, mode="odd key")


def test_an_empty_output_runs_nothing(echo):
    assert echo(None, [ONE], LENGTH, ONE[:0], value=0, mode="crash") is None


@pytest.mark.parametrize(
    "changes, kind, text",
    [
        ({"mode": "refuse"}, cpp.Refusal, r'tiling of Echo refuses.*parts \(1,\).*\n.*Echo is "unhappy"'),
        ({"bias": np.ones(1, np.int16)}, cpp.Refusal, r"given \(int16, float32, .*takes \(float32, float32, int32"),
        ({"parts": [ONE, np.ones(1, np.int16)]}, cpp.Refusal, "float32 and int16"),
        ({"mode": "crash"}, rs.UsageError, "(?s)tiling of Echo.*crashed.*no such input"),
        ({"mode": "exit"}, rs.UsageError, "status 7"),
        ({"mode": "hang"}, rs.UsageError, "not returned after 1 seconds"),
        ({"mode": "no blocks"}, rs.UsageError, "SetBlockDim 0"),
        ({"parts": ONE}, rs.UsageError, "list of arrays"),
        ({"bias": 3}, rs.UsageError, "bias takes an array"),
        ({"axes": [1.5]}, rs.UsageError, "item of attribute axes"),
        ({"value": 1e39}, rs.UsageError, "float32"),
        ({"flag": 1}, rs.UsageError, "True or False"),
        ({"axis": 1}, rs.UsageError, r"axes=\[4, 5\].* no attribute axis"),
    ],
)
def test_a_bad_call_is_explained_and_the_next_one_works(echo, changes, kind, text, monkeypatch):
    if changes == {"mode": "hang"}:
        monkeypatch.setattr(tilings, "LONGEST_TILING", 1)
    with pytest.raises(rs.UsageError, match=text) as caught:
        told(echo, **changes)
    monkeypatch.undo()
    assert caught.type is kind and told(echo)[3] == 77


def test_missing_arguments(echo):
    with pytest.raises(rs.UsageError, match=r"Echo\(bias, parts, length, told, \*, mode=.* is given 1"):
        echo(ONE)
    with pytest.raises(rs.UsageError, match="needs its attribute value"):
        echo(None, [ONE], LENGTH, ONE)


@pytest.mark.parametrize("dtype, width", [(np.float32, 3), (np.int8, 8), (np.int8, 40)])
def test_a_key_becomes_template_arguments(pick, dtype, width):
    y = np.zeros(5, np.int32)
    assert pick(np.zeros(width, dtype), y) == [(1, 5)]
    assert y.tolist() == [np.dtype(dtype).itemsize, width, width > 4, width, dtype is np.int8]


def test_a_key_has_the_vendors_bits(pick):
    """Eight bits for the type, four for the place of 8 in 2, 3, 4, 7, 8, 40, and one for the flag."""
    assert pick.tiling(np.zeros(8, np.int8), LENGTH).key == 2 | 4 << 8 | 1 << 12


@pytest.mark.parametrize("width, text", [(4, "width = 4.*no ASCENDC_TPL_ARGS_SEL"), (5, "stands for no arguments")])
def test_template_arguments_that_are_not_listed(pick, width, text):
    with pytest.raises(rs.UsageError, match=text):
        pickle.loads(pickle.dumps(pick))(np.zeros(width, np.float32), np.zeros(5, np.int32))


def test_choosing_among_operators_and_chips(tmp_path):
    with pytest.raises(rs.UsageError, match="has Echo, PickV2; choose one with name="):
        cpp.operator(PROJECT)(ONE)
    with pytest.raises(rs.UsageError, match="no operator project"):
        cpp.operator(tmp_path)(ONE)
    with rs.config(arch=2201), pytest.raises(rs.CompileError, match="for another chip"):
        cpp.operator(PROJECT, name="Echo")(ONE)


def test_a_flat_project_with_a_struct_for_each_key(tmp_path):
    folder = tmp_path / "a project"
    folder.mkdir()
    (folder / "host.cpp").write_text("""
        #include "register/op_def_registry.h"
        struct Tag : ops::OpDef {
            Tag(const char* name) : OpDef(name) {
                Output("y").DataType({ge::DT_INT64});
                Attr("key").Int();
                AICore().AddConfig("ascend950").SetTiling([](gert::TilingContext* context) {
                    context->GetRawTilingData()->Append(int64_t(0x100000005));
                    context->SetTilingKey(*context->GetAttrs()->GetInt(0));
                    return context->SetBlockDim(1);
                });
            }
        };
        OP_ADD(Tag);""")
    (folder / "kernel.cpp").write_text("""
        struct Narrow { int32_t value; };
        struct Wide { int64_t value; };
        __global__ __aicore__ void tag(__gm__ int64_t* y, GM_ADDR workspace, GM_ADDR tiling) {
            REGISTER_TILING_DEFAULT(Narrow);
            REGISTER_TILING_FOR_TILINGKEY("TILING_KEY_VAR >= 10", Wide);
            GET_TILING_DATA(plan, tiling);
            *y = plan.value;
        }""")
    tag, y = cpp.operator(folder), np.zeros(2, np.int64)
    tag(y, key=1), tag(y[1:], key=10)
    assert y.tolist() == [5, 0x100000005]
    with rs.config(arch=2201), pytest.raises(cpp.Refusal, match="lists ascend950; run it with arch 3510"):
        tag(y, key=1)
