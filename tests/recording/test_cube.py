"""Stories through the cube, against the oracle."""

import numpy as np
import pytest

import regsim as rs
from examples.matmul_basic_path import matmul
from examples.matmul_bias import linear
from tests.recording.oracle import agrees, numbers
from tests.support import gm

F16, F32 = np.float16, np.float32


@pytest.mark.parametrize("arch", [2201, 3510])
def test_the_basic_path(arch):
    m, n, k = 18, 20, 19
    with rs.config(arch=arch):
        inputs = [numbers(F16, m * k), numbers(F16, k * n)]
        (story,) = agrees(
            lambda a, b, c: matmul[1](a, b, c, m, n, k, arch), inputs, np.zeros(m * n, F32), [17 * n + 18]
        )
    assert [step.name for step in story.steps[:2]] == ["Fixpipe", "Mmad"]


def test_sums_that_are_carried_from_one_mmad_to_the_next():
    a, b, c = numbers(F16, (2, 150)), numbers(F16, (150, 16)), np.zeros((2, 16), F32)
    with rs.record() as run:
        matmul[1](a, b, c, 2, 16, 150, 3510)
    story = run.why(c, (1, 3))
    assert story.inputs(a).tolist() == [*range(150, 300)] and story.inputs(b).tolist() == [*range(3, 2400, 16)]


def test_a_matmul_object_with_a_bias():
    m, n, k = 20, 24, 5
    tiling = rs.make_matmul_tiling(m, n, k, F16, cores=2, is_bias=True, is_trans_b=True)
    inputs = [numbers(F16, m * k), numbers(F16, n * k), numbers(F32, n)]
    agrees(
        lambda *arrays: linear[tiling.used_core_num](*arrays, tiling), inputs, np.zeros(m * n, F32), [7, 19 * n + 20]
    )


def test_tiles_and_partial_sums():
    @rs.kernel(core="cube")
    def twice(a, b, c, tiling):
        mm = rs.Matmul(*(rs.MatmulType(rs.TPosition.GM, rs.CubeFormat.ND, p.dtype) for p in (a, b, c)))
        mm.Init(tiling, rs.TPipe())
        for part in range(2):
            mm.SetTensorA(gm(a + 48 * part))
            mm.SetTensorB(gm(b))
            mm.Iterate(part == 1)
        mm.GetTensorC(gm(c))
        mm.End()

    tiling = rs.make_matmul_tiling(16, 16, 3, F16, cores=1)
    inputs = [numbers(F16, 96), numbers(F16, 48)]
    (story,) = agrees(lambda *arrays: twice[1](*arrays, tiling), inputs, np.zeros(256, F32), [37])
    assert [step.name for step in story.steps] == ["GetTensorC", "Iterate", "Iterate"]
