"""Runs one copy between memories whose contents the test chooses."""

import numpy as np

import regsim as rs
from tests.support import gm, launch, ub

U8 = np.uint8
#: What a destination holds before the copy.
OLD = 0xEE


def ramp(size):
    """Bytes with no short period, none of them `OLD`."""
    return (np.arange(size) * 7 % 233).astype(U8)


def in_place(place, dtype, size, address=0):
    position = {
        "UB": rs.TPosition.VECCALC,
        "L1": rs.TPosition.A1,
        "BIAS": rs.TPosition.C2,
        "FIXBUF": rs.TPosition.C2PIPE2GM,
    }[place]
    return rs.LocalTensor(U8, position, address, size).ReinterpretCast(dtype)


def run(copy, dtype, source, size, path="GM>UB", old=None):
    """Calls `copy(dst, src)`; returns the destination's bytes, and which of them are undefined."""
    origin, target = path.split(">")
    result = np.full(size, OLD, U8) if old is None else old.view(U8).copy()
    undefined = np.zeros(size, bool)

    def placed(place, pointer, data, address):
        if place == "GM":
            return gm(pointer.view(dtype))
        tensor = in_place(place, dtype, -(-data.size // 32) * 32, address)
        tensor.buffer.memory.data[address:][: data.size] = data
        tensor.buffer.memory.undef[address:][: data.size] = 0
        return tensor

    def body(x, z):
        src, dst = placed(origin, x, source.view(U8), 65536), placed(target, z, result, 0)
        copy(dst, src)
        if target != "GM":
            result[:], undefined[:] = dst.buffer.memory.data[:size], dst.buffer.memory.undef[:size]

    launch(body, source.view(U8), result)
    return result, undefined


def expected(size, source, pairs, run_size=1):
    """A destination after each (to, of) pair has moved `run_size` bytes."""
    result = np.full(size, OLD, U8)
    for to, of in pairs:
        result[to : to + run_size] = source[of : of + run_size]
    return result


def same(outcome, wanted):
    result, undefined = outcome
    assert not undefined.any()
    np.testing.assert_array_equal(result, wanted.reshape(-1).view(U8))


def on_tensors(copy, dtype=np.float32, size=1024):
    """Calls `copy(local, tensor_in_gm)` with both defined."""

    def body(x):
        local = ub(dtype, size // rs.sizeof(dtype))
        rs.DataCopy(local, gm(x), size // rs.sizeof(dtype))
        rs.PipeBarrier(rs.PIPE_ALL)
        copy(local, gm(x))

    launch(body, np.zeros(size, U8).view(dtype))
