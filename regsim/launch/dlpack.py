"""CPU tensors of other libraries as NumPy arrays. NumPy's own importer lacks bfloat16 and fp8."""

import ctypes
import math
from typing import Any

import numpy as np

from regsim.errors import UsageError
from regsim.formats import BF16, BOOL, E4M3, E5M2, E8M0, U8, DType
from regsim.lanes.numpy_backend import Array

_CPU = 1
_READ_ONLY = 1
_KINDS = {0: "i", 1: "u", 2: "f", 5: "c"}
_NAMED = {4: BF16, 6: BOOL, 10: E4M3, 12: E5M2, 14: E8M0}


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
    return versioned.tensor, not versioned.flags & _READ_ONLY


def _dtype(tensor: _Tensor) -> DType:
    if tensor.lanes == 1 and tensor.code in _KINDS:
        return np.dtype(f"{_KINDS[tensor.code]}{tensor.bits // 8}")
    if tensor.lanes == 1 and tensor.code in _NAMED:
        return _NAMED[tensor.code]
    raise ValueError(f"its DLPack type code {tensor.code} is not an element type of the chip")


def to_numpy(source: Any, label: str) -> Array:
    """A flat array over the tensor's own memory."""
    try:
        if source.__dlpack_device__()[0] != _CPU:
            raise ValueError("it is not in CPU memory")
        try:
            capsule = source.__dlpack__(max_version=(1, 0), copy=False)
        except TypeError:
            capsule = source.__dlpack__()
        tensor, writable = _opened(capsule)
        dtype, shape = _dtype(tensor), tensor.shape[: tensor.ndim]
        size = math.prod(shape) * dtype.itemsize
        for axis in range(tensor.ndim if tensor.strides and size else 0):
            if shape[axis] > 1 and tensor.strides[axis] != math.prod(shape[axis + 1 :]):
                raise ValueError("it is not contiguous")
    except (BufferError, RuntimeError, TypeError, ValueError, AttributeError) as error:
        raise UsageError(f"{label} cannot be shared with the emulator: {error}") from None
    if not size:
        return np.empty(0, dtype)
    memory = (ctypes.c_uint8 * size).from_address(tensor.data + tensor.byte_offset)
    # The capsule is never marked as used, so it frees the tensor's handle when the array dies.
    memory.capsule = capsule  # type: ignore[attr-defined]
    array = np.frombuffer(memoryview(memory), U8).view(dtype)
    array.flags.writeable = writable
    return array
