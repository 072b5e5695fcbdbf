"""A line takes its shortcut from its second call on, so these make each call well before they spoil it."""

from contextlib import nullcontext

import numpy as np
import pytest

import regsim as rs
from regsim.machine.observer import CoreObserver, observing
from tests.support import F32, fault, fault_unless, flag, gm, launch, twins, ub

CALLS = {
    "unary": lambda dst, src, count: rs.Abs(dst, src, count),
    "binary": lambda dst, src, count: rs.Add(dst, src, src, count),
    "scalar": lambda dst, src, count: rs.Muls(dst, src, 3, count),
}
EXPECTED = {"unary": np.abs, "binary": lambda x: x + x, "scalar": lambda x: 3 * x}
SPOILED = {
    "past the end": (lambda dst, src: (dst[8], src, 256), "out-of-bounds"),
    "before the start": (lambda dst, src: (dst, src[-8], 64), "out-of-bounds"),
    "wraps in 64 bits": (lambda dst, src: (dst, src[1 << 62], 64), "out-of-bounds"),
    "end wraps": (lambda dst, src: (dst[(1 << 61) - 8], src, 64), "out-of-bounds"),
    "misaligned": (lambda dst, src: (dst[1], src, 64), "misaligned"),
    "shifted overlap": (lambda dst, src: (src[8], src, 128), "bad-operand"),
    "other type": (lambda dst, src: (dst.ReinterpretCast(np.int32), src, 64), "bad-operand"),
    "negative count": (lambda dst, src: (dst, src, -1), "bad-operand"),
}


@pytest.mark.parametrize("arch", [2201, 3510])
@pytest.mark.parametrize("is_observed", [False, True])
@pytest.mark.parametrize("name", CALLS)
def test_repeated_count_forms_compute_each_tile(name, is_observed, arch):
    def body(x, z):
        a, b = ub(F32, 128), ub(F32, 128, 512)
        for start, count, dst in ((0, 128, b), (128, 128, b), (256, 128, a), (384, 72, b)):
            rs.DataCopy(a, gm(x)[start], count)
            flag(rs.HardEvent.MTE2_V)
            CALLS[name](dst, a, count)
            flag(rs.HardEvent.V_MTE3)
            rs.DataCopy(gm(z)[start], dst, count)
            rs.PipeBarrier(rs.PIPE_ALL)

    x, z = np.arange(-200, 256, dtype=F32), np.zeros(456, F32)
    with rs.config(arch=arch), observing("test", lambda core: CoreObserver()) if is_observed else nullcontext():
        launch(body, x, z)
    np.testing.assert_array_equal(z, EXPECTED[name](x))


@pytest.mark.parametrize("how", SPOILED)
@pytest.mark.parametrize("name", CALLS)
def test_a_repeated_count_form_reports_its_faults(name, how):
    spoil, code = SPOILED[how]

    def body():
        dst, src = ub(F32, 256), ub(F32, 256, 1024)
        for operands in ((dst, src, 64), (dst, src, 64), spoil(dst, src)):
            CALLS[name](*operands)

    with fault(code, at=f'"{name}"'):
        launch(body)


@pytest.mark.parametrize("offsets", [(1 << 62, 0), (0, 1 << 62), (0, 1 << 61), ((1 << 61) - 8, 0), (0, -8)])
def test_a_repeated_copy_reports_an_offset_that_would_wrap(offsets):
    def body(x):
        for local, far in ((0, 0), (0, 0), offsets):
            rs.DataCopy(ub(F32, 64)[local], gm(x)[far], 64)
            rs.PipeBarrier(rs.PIPE_ALL)

    with fault("out-of-bounds", at="DataCopy"):
        launch(body, np.ones(64, F32))


@pytest.mark.parametrize("tiles", [1, 2, 256, 512])
def test_a_tensor_stays_freed_however_often_its_buffer_is_used_again(tiles):
    def body():
        que = rs.TQue(rs.TPosition.VECOUT, 1)
        rs.TPipe().InitBuffer(que, 1, 256)
        for tile in range(3 + tiles):
            tensor = que.AllocTensor(F32)
            if tile == 2:
                kept = tensor[8]
            rs.Duplicate(kept if tile == 2 + tiles else tensor, 1, 8)
            que.FreeTensor(tensor)
            del tensor

    with fault("buffer-misuse", at="Duplicate", says="after FreeTensor"):
        launch(body)


@twins
@pytest.mark.parametrize("block", [0, 8, 39, 40, 100, 255])
@pytest.mark.parametrize("writes", [False, True])
def test_one_unordered_block_is_found_in_a_long_operand(writes, block, fixed):
    def body(x):
        long, other = ub(F32, 2048), ub(F32, 2048, 8192)
        for is_last in (False, True):
            rs.Duplicate(long, 2, 2048)
            rs.PipeBarrier(rs.PIPE_ALL)
            rs.DataCopy(*((gm(x), long[8 * block]) if writes else (long[8 * block], gm(x))), 8)
            if fixed or not is_last:
                flag(rs.HardEvent.MTE3_V if writes else rs.HardEvent.MTE2_V)
            rs.Abs(*((long, other) if writes else (other, long)), 2048)

    with fault_unless(fixed, "pipe-hazard", at="rs.Abs"):
        launch(body, np.ones(8, F32))


def test_a_repeated_set_flag_reports_its_own_line():
    def body():
        for waits in (True, True, False, False):
            rs.SetFlag(rs.HardEvent.V_MTE3, 1)
            if waits:
                rs.WaitFlag(rs.HardEvent.V_MTE3, 1)

    with fault("sync-misuse", at="SetFlag", says="set twice"):
        launch(body)
