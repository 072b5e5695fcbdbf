"""The warning for a tail that a queue's buffer keeps from an earlier tile, and the kernels that must not get it."""

import warnings

import numpy as np
import pytest

import regsim as rs
from regsim import reg
from tests.support import F32, gm, launch

TILE = 192


@rs.simd_vf
def fill(y, count, value):
    reg.Duplicate(a := reg.RegTensor(F32), value)
    for i in range(rs.CeilDivision(count, 64)):
        reg.StoreAlign(y + 64 * i, a, reg.UpdateMask(F32, count - 64 * i)[0])


WRITERS = {
    "function": lambda tile, count, value: fill(tile.GetPhyAddr(), count, value),
    "tensor call": lambda tile, count, value: rs.Duplicate(tile, value, count),
}


def exactly(dst, tile, count):
    rs.DataCopyPad(dst, tile, rs.DataCopyExtParams(1, 4 * count))


def in_two_rows(dst, tile, count):
    rs.DataCopy(dst, tile, rs.DataCopyParams(2, count // 16, 0, 0))


def warnings_of(write, counts, copy=exactly, buffers=1, target=None):
    """Calls `write(tile, k)` and copies out `counts[k]` elements for each tile k."""

    def body(z):
        queue = rs.TQue(rs.TPosition.VECOUT, 1)
        rs.TPipe().InitBuffer(queue, buffers, 4 * TILE)
        for k, count in enumerate(counts):
            write(tile := queue.AllocTensor(F32), k)
            queue.EnQue(tile)
            copy(gm(z.view(F32))[TILE * k], tile := queue.DeQue(F32), count)
            queue.FreeTensor(tile)

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        launch(body, target or np.zeros(TILE * len(counts), F32))
    return [str(each.message) for each in caught if each.category is rs.DeviceWarning]


def last_tile(writer, written, copied, buffers=1, **options):
    def write(tile, k):
        WRITERS[writer](tile, written if k == buffers else TILE, k + 1.0)

    return warnings_of(write, [TILE] * buffers + [copied], buffers=buffers, **options)


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("buffers", [1, 2])
@pytest.mark.parametrize("written, copied", [(64, 67), (128, 160), (69, 70), (64, TILE)])
def test_a_tail_that_was_not_written(engine, writer, buffers, written, copied):
    (warning,) = last_tile(writer, written, copied, buffers)
    assert f"bytes {4 * written}-{4 * copied - 1} of buffer 0" in warning
    assert not last_tile(writer, copied, copied, buffers)


@pytest.mark.parametrize("writer", WRITERS)
def test_a_tile_of_which_nothing_is_written(engine, writer):
    assert last_tile(writer, 0, 9)


def test_a_copy_of_several_rows():
    assert last_tile("tensor call", 64, 96, copy=in_two_rows)
    assert not last_tile("tensor call", 96, 96, copy=in_two_rows)


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("written, copied", [(67, 72), (67, 80), (67, 128), (67, TILE)])
def test_a_copy_may_be_rounded_up(writer, written, copied):
    assert not last_tile(writer, written, copied, copy=rs.DataCopy)


@pytest.mark.parametrize("rewritten", [0, 64])
def test_a_buffer_may_be_filled_once(engine, rewritten):
    def write(tile, k):
        if k == 0:
            fill(tile.GetPhyAddr(), TILE, 0.0)
        fill(tile.GetPhyAddr(), rewritten, k + 1.0)

    assert not warnings_of(write, [TILE, TILE, 100])


def test_only_an_output_with_checks_on_is_looked_at():
    assert not last_tile("tensor call", 64, 67, target=rs.workspace(8 * TILE))
    with rs.config(checks=False):
        assert not last_tile("tensor call", 64, 67)
