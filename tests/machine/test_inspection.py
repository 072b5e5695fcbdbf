"""Memory as a debugger sees it, through pointers and tensors."""

import numpy as np
import pytest

import regsim as rs
from regsim import simt
from tests.support import F32, fault, gm, launch, ub

S32 = np.int32


def test_looking_is_no_access_and_shows_what_is_undefined():
    seen = []

    def body(x):
        tile = ub(S32, 16)
        rs.DataCopy(tile, gm(x), 8)
        seen.extend([tile.GetPhyAddr(6).numpy(4), repr(tile), repr(tile.GetPhyAddr(6)), (x + 6).numpy()])

    launch(body, np.arange(8, dtype=S32) - 8)
    assert seen[0].tolist() == [-2, -1, -1, -1] and str(seen[0]).split()[-4:] == ["-2", "-1", "?", "?"]
    assert [text.count("?") for text in seen[1:3]] == [8, 8] and "?" not in str(seen[0][:2])
    assert type(seen[3]) is np.ndarray and seen[3].tolist() == [-2, -1]


@pytest.mark.parametrize("dtype", [np.int8, np.float16, np.complex64, rs.complex32, rs.hifloat8, rs.int4x2_t])
def test_every_width_is_shown(dtype):
    def body():
        tile = ub(dtype, 32 // rs.sizeof(dtype))
        assert repr(tile).count("?") == tile.GetSize() and tile.GetPhyAddr().numpy(0).size == 0

    launch(body)


def test_a_long_buffer_shows_its_first_undefined_element():
    def body():
        rs.CreateVecIndex(tile := ub(S32, 8192), 0, 5003)
        assert "5001 5002    ?" in repr(tile) and repr(tile).count("\n") < 20

    launch(body)


def test_a_workspace_starts_undefined_but_only_with_checks():
    def body(scratch, expected):
        assert repr(scratch.view(F32)).count("?") == expected

    launch(body, rs.workspace(32), 8)
    with rs.config(checks=False):
        launch(body, rs.workspace(32), 0)


@pytest.mark.parametrize("offset, count", [(0, 9), (8, 1), (-1, 1), (1 << 70, 1)])
def test_nothing_outside_the_buffer_is_shown(offset, count):
    def body(x):
        assert offset == 0 or "\n" not in repr(x + offset)
        (x + offset).numpy(count)

    with fault("out-of-bounds"):
        launch(body, np.zeros(8, F32))


def test_functions_can_print_a_pointer(engine, capsys):
    @rs.simd_vf
    def vector(x):
        print(x + 1)

    @rs.simt_vf
    def threads():
        table = simt.shared(S32, 3)
        table[1] = 7
        print(table)

    vector(np.arange(3, dtype=S32))
    threads[1, 1]()
    assert capsys.readouterr().out.splitlines()[1::2] == ["    0: 1 2", "    0: ? 7 ?"]


def test_numpy_in_a_function_needs_the_python_engine():
    seen = []

    @rs.simt_vf
    def threads(x):
        seen.append(x.numpy(2).tolist())

    @rs.simd_vf
    def vector(x):
        x.numpy(2)

    with rs.config(engine="python"):
        threads[1, 1](np.arange(4, dtype=S32))
    assert seen == [[0, 1]]
    with pytest.raises(rs.CompileError, match="python engine"):
        vector(np.zeros(8, F32))
