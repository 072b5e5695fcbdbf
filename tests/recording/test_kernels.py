"""Stories through the instructions of kernel bodies, against the oracle."""

import numpy as np
import pytest

import regsim as rs
from tests.recording.oracle import agrees, numbers
from tests.support import gm, ub

F32, F16 = np.float32, np.float16
SIZE = 512


@rs.kernel
def on_tiles(body, x, z):
    """`body` makes a tile of zeros from a tile of the input."""
    source, target = ub(x.dtype, SIZE), ub(z.dtype, SIZE, 4096)
    rs.DataCopy(source, gm(x), SIZE)
    rs.Duplicate(target, 0, SIZE)
    rs.PipeBarrier(rs.PIPE_ALL)
    body(target, source, gm(x))
    rs.PipeBarrier(rs.PIPE_ALL)
    rs.DataCopy(gm(z), target, SIZE)


def offsets(count, step):
    result = ub(np.uint32, count, 16384)
    for k in range(count):
        result.SetValue(k, 4 * (k * step % 97))
    rs.PipeBarrier(rs.PIPE_ALL)
    return result


def selects(dst, src, x):
    bits = ub(np.uint8, 32, 16384)
    rs.Duplicate(bits.ReinterpretCast(np.uint16), 0x00F3, 16)
    rs.Select(dst, bits, src, src[128], rs.SELMODE.VSEL_TENSOR_TENSOR_MODE, 100)


def looped(dst, src, x):
    rs.SetLoopModePara(rs.LoopModeParams(2, 1, 512, 64, 0, 0), rs.DataCopyMVType.OUT_TO_UB)
    rs.DataCopyPad(dst, x, (2, 20, 12, 0), (True, 1, 0, 9))
    rs.ResetLoopModePara(rs.DataCopyMVType.OUT_TO_UB)


def by_scalars(dst, src, x):
    for row in range(3):
        first = src.GetValue(row)
        mean = (first + src.GetValue(row + 8)) / 2
        rs.Adds(dst[8 * row], src[64], mean, 8)
        rs.PipeBarrier(rs.PIPE_ALL)
        dst.SetValue(64 + row, F32(first))


def by_a_register(dst, src, x):
    rs.ReduceSum(dst[256], src, ub(F32, 64, 16384), 20)
    total = rs.GetAccVal(F32)
    rs.Adds(dst, src[64], total, 8)


def by_a_setting(dst, src, x):
    rs.SetPadValue(F32, src.GetValue(77))
    rs.DataCopyPad(dst, x, (1, 8, 0, 0), (False, 1, 5, 0))


def running_total(dst, src, x):
    total = 0.0
    for row in range(3):
        total += src.GetValue(row)
        src.GetValue(100)
        rs.Duplicate(dst[8 * row], total, 8)


def softmax(dst, src, x):
    rs.SoftMax(dst, src, rs.SoftMaxTiling(), rs.SoftMaxShapeInfo(4, 16, 4, 16))


EXACT = {
    "strides": lambda dst, src, x: rs.Add(dst, src, src[8], 20, 3, (2, 1, 0, 8, 3, 16)),
    "accumulator": lambda dst, src, x: rs.Add(dst, src, dst, 64, 4, (1, 1, 1, 0, 8, 0)),
    "axpy": lambda dst, src, x: (rs.Adds(dst, src[64], 1.0, 70), rs.Axpy(dst, src, 2.0, 40)),
    "select": selects,
    "blocks": lambda dst, src, x: rs.BlockReduceSum(dst, src, 2, 60, 1, 1, 8),
    "repeats": lambda dst, src, x: rs.WholeReduceSum(dst, src, 11, 7, 1, 2, 3),
    "whole": lambda dst, src, x: rs.ReduceSum(dst, src, ub(F32, 64, 16384), 70),
    "columns": lambda dst, src, x: rs.ReduceSum(dst, src, (3, 24), True, pattern=rs.Pattern.Reduce.RA),
    "gather": lambda dst, src, x: rs.Gather(dst, src, offsets(70, 5), 0, 70),
    "scatter": lambda dst, src, x: rs.Scatter(dst, src, offsets(70, 3), 0, 70),
    "compact": lambda dst, src, x: rs.GatherMask(dst, src, 4, False, 0, (1, 5, 8, 0)),
    "brcb": lambda dst, src, x: rs.Brcb(dst, src, 2, (1, 8)),
    "broadcast": lambda dst, src, x: rs.Broadcast(dst, src, (9, 8), (9, 1), dim=2, axis=1),
    "interleave": lambda dst, src, x: rs.Interleave(dst, dst[64], src, src[128], 64),
    "rows": lambda dst, src, x: rs.DataCopy(dst, x[3], rs.DataCopyParams(4, 2, 3, 1)),
    "padded": lambda dst, src, x: rs.DataCopyPad(dst, x[1], (5, 44, 8, 1), (True, 2, 1, 7)),
    "first element pads": lambda dst, src, x: rs.DataCopyPad(dst, x[1], (9, 12, 8, 0), rs.DataCopyPadExtParams()),
    "loops": looped,
    "to nz": lambda dst, src, x: rs.DataCopy(dst, x, rs.Nd2NzParams(1, 5, 12, 0, 20, 5, 1, 0)),
    "scalars": by_scalars,
    "sum register": by_a_register,
    "softmax": softmax,
}
CHOSEN = [0, 1, 2, 6, 9, 17, 19, 40, 65, 66]


@pytest.mark.parametrize("name", EXACT)
def test_each_kind_of_instruction(name):
    body = EXACT[name]
    agrees(lambda x, z: on_tiles[1](body, x, z), [numbers(F32, SIZE)], np.zeros(SIZE, F32), CHOSEN)


@pytest.mark.parametrize("arch", [2201, 3510])
def test_narrow_types(arch):
    def body(dst, src, x):
        halves, turned = ub(F16, 256, 8192), ub(F16, 256, 12288)
        rs.Cast(halves, src, rs.RoundMode.CAST_NONE, 256)
        rs.Transpose(turned, halves)
        rs.Cast(dst, turned, rs.RoundMode.CAST_NONE, 256)
        rs.Compares(dst[256].ReinterpretCast(np.uint8), src, 5.0, rs.CMPMODE.GT, 64)

    with rs.config(arch=arch):
        agrees(lambda x, z: on_tiles[1](body, x, z), [numbers(F32, SIZE)], np.zeros(SIZE, F32), [*CHOSEN, 257])


def sorts(dst, src, x):
    rs.Sort32(dst, src, offsets(64, 1), 2)


@pytest.mark.parametrize("body", [running_total, by_a_setting, sorts])
def test_a_superset_is_called_one(body):
    stories = agrees(lambda x, z: on_tiles[1](body, x, z), [numbers(F32, SIZE)], np.zeros(SIZE, F32), [0, 16], False)
    assert "SUPERSET" in str(stories[0])


def test_atomics_and_a_workspace_between_launches():
    @rs.kernel
    def add(x, total):
        tile = ub(F32, 8)
        rs.DataCopy(tile, gm(x.view(F32))[8 * rs.GetBlockIdx()], 8)
        rs.PipeBarrier(rs.PIPE_ALL)
        if rs.GetBlockNum() > 1:
            rs.SetAtomicAdd(F32)
        rs.DataCopy(gm(total.view(F32)), tile, 8)
        rs.DisableDmaAtomic()

    def call(first, x, z):
        scratch = rs.workspace(32)
        add[1](first, scratch)
        add[3](x, scratch)
        add[1](scratch, z)

    (story,) = agrees(call, [numbers(F32, 8), numbers(F32, 24)], np.zeros(8, F32), [5])
    assert [step.core for step in story.steps] == [0, 0, 2, 2, 1, 1, 0, 0, 0, 0]
