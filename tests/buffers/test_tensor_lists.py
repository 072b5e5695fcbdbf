"""Lists of arrays as kernel arguments, with their shapes."""

import numpy as np
import pytest

import regsim as rs
from tests.isa.judging import effect_of, oracle_for
from tests.support import fault, launch

ARRAYS = [np.arange(24, dtype=np.int32).reshape(2, 3, 4), np.full(5, 9, np.int32), np.ones((0, 7), np.int32)]


@oracle_for(rs.ListTensorDesc.Init, rs.ListTensorDesc.GetDesc, rs.TensorDesc, rs.TensorDesc.GetDataObj)
@effect_of(rs.TensorDesc.GetDim, rs.TensorDesc.GetShape, rs.TensorDesc.GetIndex, rs.TensorDesc.GetDataPtr)
def test_a_descriptor_has_the_shape_of_its_array():
    def body(arrays):
        inputs, desc, store = rs.ListTensorDesc(arrays, shape_size=3), rs.TensorDesc(np.int32), [0] * 8
        desc.SetShapeAddr(store)
        for index, array in enumerate(ARRAYS):
            inputs.GetDesc(desc, index)
            assert tuple(map(desc.GetShape, range(desc.GetDim()))) == array.shape == tuple(store[: array.ndim])
            assert (desc.GetIndex(), desc.GetDataPtr()) == (index, arrays[index])
            np.testing.assert_array_equal(desc.GetDataObj().numpy(), array.ravel())

    launch(body, ARRAYS)


@pytest.mark.parametrize(
    ("call", "code", "says"),
    [
        (lambda inputs, desc: desc.GetDim(), "bad-operand", "empty TensorDesc"),
        (lambda inputs, desc: inputs.GetDesc(desc, 3), "bad-operand", "index is 3"),
        (lambda inputs, desc: (inputs.GetDesc(desc, 1), desc.GetShape(1)), "bad-operand", "offset is 1"),
        (lambda inputs, desc: (desc.SetShapeAddr([0, 0]), inputs.GetDesc(desc, 0)), "out-of-bounds", "3 extents"),
        (lambda inputs, desc: inputs.Init([], shape_size=2), "bad-operand", "has 0 arrays"),
    ],
)
def test_misuse(call, code, says):
    with fault(code, says=says):
        launch(lambda arrays: call(rs.ListTensorDesc(arrays), rs.TensorDesc(np.int32)), ARRAYS)
