"""`DataCopy` out of L0C, with the settings that it takes from registers."""

import numpy as np
import pytest

import regsim as rs
from tests.cube.rigs import P, both_chips, in_l1, product, quantiser, sync, whole_numbers, with_sums
from tests.isa.judging import effect_of, having, oracle_for
from tests.support import fault_unless, gm, twins

F16, S8, Mode = np.float16, np.int8, rs.QuantMode_t
A, B = whole_numbers(S8, 20, 32) // 32, whole_numbers(S8, 32, 32, seed=1) // 32
pytestmark = both_chips


def copied(arch, mode, prepare, *arguments):
    def then(sums, c, *arguments):
        rs.SetFixpipeNz2ndFlag(1, 1, 1)
        prepare(*arguments)
        rs.DataCopy(gm(c), sums, rs.DataCopyCO12DstParams(32, 20, 32, 32, mode, 1, False, True))

    with_sums(A, B, arch, then, c := np.zeros((20, 32), F16), *arguments)
    return c


@oracle_for(having(rs.DataCopy, rs.DataCopyCO12DstParams))
@effect_of(rs.SetFixpipeNz2ndFlag, rs.SetFixpipePreQuantFlag)
@twins
def test_one_scale_and_relu(arch, fixed):
    with fault_unless(fixed, "bad-operand", says="call SetFixpipePreQuantFlag"):
        c = copied(arch, Mode.DEQF16, lambda: fixed and rs.SetFixpipePreQuantFlag(quantiser(0.25, signed=False)))
        np.testing.assert_array_equal(c, np.maximum(product(A, B), 0) / 4)


@pytest.mark.parametrize(
    "tensors",
    [
        pytest.param(k + 1, marks=effect_of(having(rs.SetFixPipeConfig, name)))
        for k, name in enumerate(("pre_data", "quant_pre"))
    ],
)
def test_a_scale_for_each_column(arch, tensors):
    def prepare(parameters):
        table = rs.LocalTensor(np.uint64, P.C2PIPE2GM, 0, 32)
        rs.DataCopy(table, in_l1(parameters, 32), rs.DataCopyParams(1, 2))
        sync()
        rs.SetFixPipeConfig(*[table] * tensors)

    scales = 2.0 ** -(np.arange(32) % 3)
    c = copied(arch, Mode.VDEQF16, prepare, np.uint64([quantiser(each, signed=False) for each in scales]))
    np.testing.assert_array_equal(c, np.maximum(product(A, B), 0) * scales)
