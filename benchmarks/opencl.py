"""Runs an OpenCL kernel on PoCL or Oclgrind, held to one thread as regsim is."""

import ctypes
import ctypes.util
import os
from collections.abc import Callable
from ctypes import byref, c_int32, c_int64, c_size_t, c_uint64, c_void_p
from typing import Any

import numpy as np
import pytest

_ALL_DEVICES, _PLATFORM_NAME, _USE_HOST_MEMORY = 0xFFFFFFFF, 0x0902, 8
#: The library of each, and a word in the name of its platform.
RUNTIMES = {
    "pocl": (ctypes.util.find_library("OpenCL"), b"Portable"),
    "oclgrind": ("/usr/lib/oclgrind/liboclgrind-rt.so", b"Oclgrind"),
}
_SETTINGS = {
    "POCL_MAX_PTHREAD_COUNT": "1",
    "POCL_CPU_MAX_CU_COUNT": "1",
    "OCLGRIND_NUM_THREADS": "1",
    "OCLGRIND_DATA_RACES": "1",
}


class Runtime:
    """Skips the benchmark where the runtime is not installed."""

    def __init__(self, name: str) -> None:
        os.environ.update(_SETTINGS)
        path, word = RUNTIMES[name]
        try:
            self._library = ctypes.CDLL(path or "libOpenCL.so")
        except OSError:
            pytest.skip(f"{name} is not installed")
        platforms, self._device = (c_void_p * 16)(), c_void_p()
        self._library.clGetPlatformIDs(len(platforms), platforms, None)
        platform = next((c_void_p(each) for each in platforms if each and word in self._name_of(each)), None)
        if platform is None:
            pytest.skip(f"{name} is not installed")
        self._call("clGetDeviceIDs", platform, c_uint64(_ALL_DEVICES), 1, byref(self._device), None)
        self._context = self._create("clCreateContext", None, 1, byref(self._device), None, None)
        self._queue = self._create("clCreateCommandQueue", self._context, self._device, c_uint64(0))

    def _name_of(self, platform: int) -> bytes:
        name = ctypes.create_string_buffer(256)
        self._call("clGetPlatformInfo", c_void_p(platform), _PLATFORM_NAME, c_size_t(len(name)), name, None)
        return name.value

    def _call(self, name: str, *arguments: Any) -> None:
        if status := getattr(self._library, name)(*arguments):
            raise RuntimeError(f"{name} failed with {status}")

    def _create(self, name: str, *arguments: Any) -> c_void_p:
        function, status = getattr(self._library, name), c_int32()
        function.restype = c_void_p
        made = function(*arguments, byref(status))
        if status.value:
            raise RuntimeError(f"{name} failed with {status.value}")
        return c_void_p(made)

    def launch(self, source: str, name: str, blocks: int, threads: int, *arguments: Any) -> Callable[[], None]:
        """The call of a kernel on arrays and longs. It works on the arrays in place; the last is its output."""
        program = self._create(
            "clCreateProgramWithSource", self._context, 1, byref(ctypes.c_char_p(source.encode())), None
        )
        self._call("clBuildProgram", program, 0, None, b"", None, None)
        kernel = self._create("clCreateKernel", program, name.encode())
        for index, argument in enumerate(arguments):
            if isinstance(argument, np.ndarray):
                extent = c_size_t(argument.nbytes), argument.ctypes.data_as(c_void_p)
                value = output = self._create("clCreateBuffer", self._context, c_uint64(_USE_HOST_MEMORY), *extent)
            else:
                value = c_int64(argument)
            self._call("clSetKernelArg", kernel, index, c_size_t(ctypes.sizeof(value)), byref(value))
        sizes = byref(c_size_t(blocks * threads)), byref(c_size_t(threads))

        def call() -> None:
            self._call("clEnqueueNDRangeKernel", self._queue, kernel, 1, None, *sizes, 0, None, None)
            self._call("clEnqueueReadBuffer", self._queue, output, 1, c_size_t(0), *extent, 0, None, None)

        return call
