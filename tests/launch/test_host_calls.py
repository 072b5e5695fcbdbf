"""Vector functions called from the host, on arrays."""

import ctypes

import numpy as np
import pytest
from ml_dtypes import bfloat16

import regsim as rs
from regsim import reg
from tests.support import F32, fault, launch, ub

pytestmark = pytest.mark.usefixtures("engine")


@rs.simd_vf
def add(x, y, z, count: rs.uint32_t, *, skip=0):
    T = x.dtype
    lanes, a, b = 256 // rs.sizeof(T), reg.RegTensor(T), reg.RegTensor(T)
    for i in range(rs.CeilDivision(count, lanes)):
        mask, count = reg.UpdateMask(T, count)
        reg.LoadAlign(a, x + i * lanes)
        reg.LoadAlign(b, y + i * lanes)
        reg.Add(a, a, b, mask)
        reg.StoreAlign(z + skip + i * lanes, a, mask)


def test_arrays_of_any_shape_are_updated_in_place():
    x, z = np.arange(100, dtype=F32).reshape(5, 4, 5), np.full((2, 60), -1, F32)
    add(x, y=x, z=z, count=np.int64(100), skip=8)
    assert z.ravel().tolist() == [-1] * 8 + list(range(0, 200, 2)) + [-1] * 12


def test_arrays_that_share_memory_share_their_place():
    @rs.simd_vf
    def write_then_read(whole, part, out):
        part[0] = 7
        out[0] = whole[3]

    x, out = np.zeros(8, np.int32), np.zeros(1, np.int32)
    write_then_read(x, x[3:], out)
    assert (x.tolist(), out[0]) == ([0, 0, 0, 7, 0, 0, 0, 0], 7)


def test_empty_arrays_and_arrays_that_fill_ub():
    add(*np.zeros((3, 0), F32), 0)
    x = np.ones(248 * 256, F32)
    add(x, x, x, x.size)
    assert (x == 2).all()
    with fault("capacity", says="array y has"):
        add(x, np.ones(8, F32), x, 8)


def test_nothing_is_left_from_an_earlier_call():
    x = np.ones(128, F32)
    for checks in (True, False):
        with rs.config(checks=checks):
            add(x, x, x.copy(), 128)
        with fault("uninitialized", at="StoreAlign"):
            add(x[:8], x[:8], np.zeros(64, F32), 9)


@pytest.mark.parametrize("checks", [True, False])
def test_a_fault_leaves_the_arrays_as_they_were(checks):
    memory, x = np.zeros(256, F32), np.ones(128, F32)
    with rs.config(checks=checks, ignore={"out-of-bounds"}), fault("out-of-bounds", at="StoreAlign"):
        add(x, x, memory[64:164], 101)
    assert not memory.any()


def test_a_read_only_array_can_be_read_but_not_written():
    x, z = np.frombuffer(np.ones(64, F32).tobytes(), F32), np.zeros(64, F32)
    add(x, x, z, 64)
    assert (z == 2).all()
    with pytest.raises(rs.UsageError, match="array z, which is read-only"):
        add(z, z, x, 1)


@pytest.mark.parametrize(
    "bad, says",
    [
        ([1.0] * 64, "is a list"),
        (np.ones((8, 8), F32).T, "not C-contiguous"),
        ((np.ones(64, F32),), "tuple of arrays"),
        (np.ones(64), "float64"),
        (np.ones(64, ">f4"), "byte-swapped"),
        (np.ones(64, object), "object"),
        (np.ma.ones(64, F32), "masked"),
    ],
)
def test_wrong_arrays_are_named(bad, says):
    with pytest.raises(rs.UsageError, match=says):
        add(bad, np.ones(64, F32), np.ones(64, F32), 64)


def test_wrong_calls_are_named():
    x = np.ones(64, F32)
    with pytest.raises(rs.UsageError, match="missing a required argument"):
        add(x, x, x)
    for count in (-1, 2**32, 1.0):
        with fault("bad-operand", at="add(x, x, x, count)", says="argument count"):
            add(x, x, x, count)
    with pytest.raises(rs.UsageError, match="GetPhyAddr"):
        launch(lambda: add(x, x, x, 64))
    with fault("bad-operand", at="LoadAlign", says="not in GM"):
        launch(lambda p: add(p, p, ub(F32, 64).GetPhyAddr(), 64), x)
    with fault("bad-operand", says="returns a value"):
        rs.simd_vf(lambda p: p[0])(x)


def test_a_float_annotation_converts_as_c_does():
    @rs.simd_vf
    def store(out, narrow: np.float16, text: "rs.uint8_t" = 255):
        out[0] = narrow + text

    out = np.zeros(1, F32)
    store(out, 2049.0, 0)
    assert out[0] == 2048
    with fault("bad-operand"):
        store(out, 0.0, 256)


class Exporter:
    """Offers an array through DLPack alone, as another library's tensor would."""

    def __init__(self, array, device=1):
        self.array, self.device = array, device

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.device, 0


def test_dlpack_tensors_are_shared_not_copied():
    x, z = np.ones((2, 32), np.int16), np.zeros(64, np.int16)
    add(Exporter(x), Exporter(x), Exporter(z), 64)
    assert (z == 2).all()
    for bad, says in ((Exporter(x.T), "not C-contiguous"), (Exporter(x, device=2), "not in CPU memory")):
        with pytest.raises(rs.UsageError, match=says):
            add(bad, x, z, 64)


def test_torch_tensors():
    torch = pytest.importorskip("torch")
    x, z = torch.arange(100).to(torch.bfloat16), torch.zeros(100, dtype=torch.bfloat16)
    add(x, x.view(torch.int16).numpy().view(bfloat16), z, 100)
    assert torch.equal(z, x + x)
    with pytest.raises(rs.UsageError, match="detach"):
        add(torch.ones(8, requires_grad=True), x, z, 8)
    with pytest.raises(rs.UsageError, match="resolve_neg"):
        add(torch.ones(1, dtype=torch.complex64).conj().imag, x, z, 1)
    weights = torch.rand(3, 5, requires_grad=True)
    rs.testing.assert_close(weights.T, weights.detach().numpy().T)


def test_a_dlpack_tensor_keeps_its_shape_and_strides_in_a_comparison():
    x = np.arange(12, dtype=np.int16).reshape(3, 4)[::-1, 1:]
    rs.testing.assert_close(Exporter(x), x.copy())
    with pytest.raises(AssertionError):
        rs.testing.assert_close(Exporter(x), x[::-1])


@pytest.mark.parametrize("major", [0, 2])
def test_dlpack_of_another_major_version_is_refused_before_its_fields_are_read(major):
    # Every field after the version is garbage, so following any pointer in it would crash.
    fields, name = ctypes.create_string_buffer(np.uint32([major, 0]).tobytes() + b"\x11" * 120), b"dltensor_versioned"
    new_capsule = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)

    class Tensor:
        def __dlpack_device__(self):
            return 1, 0

        def __dlpack__(self, **_):
            return new_capsule(("PyCapsule_New", ctypes.pythonapi))(ctypes.addressof(fields), name, None)

    with pytest.raises(rs.UsageError, match=f"DLPack {major}.0"):
        rs.simd_vf(lambda x: None)(Tensor())
