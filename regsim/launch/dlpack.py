"""CPU tensors of other libraries as NumPy arrays. NumPy's own importer lacks bfloat16 and fp8."""

import ctypes
from types import SimpleNamespace
from typing import Any

import numpy as np

from regsim.errors import UsageError
from regsim.formats import BF16, BOOL, C32, E4M3, E5M2, E8M0, DType, fp4x2_e2m1_t
from regsim.lanes.numpy_backend import Array

_MAJOR_VERSION = 1
_CPU = 1
_READ_ONLY = 1
_KINDS = {0: "i", 1: "u", 2: "f", 5: "c"}
#: By type code, bits and lanes.
_NAMED = {
    (4, 16, 1): BF16,
    (5, 32, 1): C32,
    (6, 8, 1): BOOL,
    (10, 8, 1): E4M3,
    (12, 8, 1): E5M2,
    (14, 8, 1): E8M0,
    (17, 4, 2): fp4x2_e2m1_t,
}


class _Tensor(ctypes.Structure):
    _fields_ = [
        ("data", ctypes.c_size_t),
        ("device", ctypes.c_int32 * 2),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    ]


class _Versioned(ctypes.Structure):
    _fields_ = [
        ("version", ctypes.c_uint32 * 2),
        ("context_and_deleter", ctypes.c_void_p * 2),
        ("flags", ctypes.c_uint64),
        ("tensor", _Tensor),
    ]


def _opened(capsule: object) -> tuple[_Tensor, bool]:
    name = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(("PyCapsule_GetName", ctypes.pythonapi))(capsule)
    contents = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    address = contents(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, name)
    if name == b"dltensor":
        return _Tensor.from_address(address), True
    if name != b"dltensor_versioned":
        raise ValueError("its __dlpack__ did not return a fresh DLPack capsule")
    versioned = _Versioned.from_address(address)
    major, minor = versioned.version
    # Another major version may lay out every later field differently.
    if major != _MAJOR_VERSION:
        raise ValueError(f"it uses DLPack {major}.{minor}, and regsim reads version {_MAJOR_VERSION} only")
    return versioned.tensor, not versioned.flags & _READ_ONLY


def _dtype(tensor: _Tensor) -> DType:
    if (key := (tensor.code, tensor.bits, tensor.lanes)) in _NAMED:
        return _NAMED[key]
    if tensor.lanes == 1 and tensor.code in _KINDS:
        return np.dtype(f"{_KINDS[tensor.code]}{tensor.bits // 8}")
    raise ValueError(f"its DLPack type code {tensor.code} is not an element type of the chip")


def _capsule(source: Any) -> object:
    if source.__dlpack_device__()[0] != _CPU:
        raise ValueError("it is not in CPU memory")
    # PyTorch exports the memory of such a tensor as it is, without the sign.
    if hasattr(source, "is_neg") and source.is_neg():
        raise ValueError("its negation is pending, use tensor.resolve_neg()")
    try:
        return source.__dlpack__(max_version=(_MAJOR_VERSION, 0), copy=False)
    except TypeError:
        return source.__dlpack__()


def to_numpy(source: Any, label: str) -> Array:
    """An array over the tensor's own memory."""
    try:
        capsule = _capsule(source)
        tensor, writable = _opened(capsule)
        dtype, shape = _dtype(tensor), tuple(tensor.shape[: tensor.ndim])
        if 0 in shape:
            return np.empty(shape, dtype)
        if not tensor.data:
            raise ValueError("it has no memory")
    except (BufferError, RuntimeError, TypeError, ValueError, AttributeError) as error:
        raise UsageError(f"{label} cannot be shared with the emulator: {error}") from None
    interface = {
        "data": (tensor.data + tensor.byte_offset, not writable),
        "shape": shape,
        "strides": tuple(step * dtype.itemsize for step in tensor.strides[: tensor.ndim]) if tensor.strides else None,
        "typestr": f"V{dtype.itemsize}",
    }
    # The capsule is never marked as used, so it frees the tensor's handle when the array dies.
    return np.asarray(SimpleNamespace(__array_interface__=interface, capsule=capsule)).view(dtype)
