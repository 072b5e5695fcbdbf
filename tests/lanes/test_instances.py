"""Routines that handle Python objects keep their reference counts right, and trust no field that a user can set."""

import gc
import sys

import numpy as np
import pytest

import regsim as rs
from examples.kernel_add import add_custom
from regsim.lanes.control import routine
from regsim.lanes.instances import Instance, is_exactly, is_unshared
from regsim.lanes.objects import Object
from regsim.lanes.vector import Vec

F32 = np.float32


class Pair:
    __slots__ = ("first", "second")


@routine
def swapped(pair: Object) -> Object:
    old = Instance(Pair, pair)
    return Instance.new(Pair, first=old["second"], second=old["first"])


@routine
def replace_first(pair: Object, value: Object) -> Vec:
    instance = Instance(Pair, pair)
    was_unshared = is_unshared(instance["first"])
    instance["first"] = value
    return was_unshared


@routine
def holds_a_list(pair: Object) -> Vec:
    return is_exactly(Instance(Pair, pair)["first"], list)


def test_fields_are_read_written_and_counted():
    pair, a, b = Pair(), [], {}
    assert not holds_a_list.native(pair)
    pair.first, pair.second = a, b
    before = sys.getrefcount(a), sys.getrefcount(b)
    other = swapped.native(pair)
    assert other.first is b and other.second is a and holds_a_list.native(pair)
    del other
    assert not replace_first.native(pair, [1])
    assert replace_first.native(pair, a)
    assert (sys.getrefcount(a), sys.getrefcount(b)) == before


@pytest.mark.parametrize("checks", [True, False])
def test_tiles_leak_no_objects(checks):
    x, y, z = np.ones((3, 1 << 15), F32)

    def blocks_after_launch():
        with rs.config(checks=checks):
            add_custom[1](x, y, z, x.size, 8)
        gc.collect()
        return sys.getallocatedblocks()

    before = blocks_after_launch()
    assert blocks_after_launch() - before < 400  # of 4,096 tiles


@pytest.mark.parametrize("address", [1 << 70, -(1 << 70), -32, np.int64(1 << 40)])
@pytest.mark.parametrize("side", [0, 1])
def test_a_copy_distrusts_addresses(side, address):
    @rs.kernel
    def copy(x):
        tensors = rs.LocalTensor(F32, rs.TPosition.VECIN, 0, 8), rs.GlobalTensor(F32)
        tensors[1].SetGlobalBuffer(x)
        rs.DataCopy(*tensors, 8)
        tensors[side].address = address
        rs.DataCopy(*tensors, 8)

    with pytest.raises(rs.KernelError):
        copy[1](np.ones(8, F32))


def test_a_queue_that_skipped_its_constructor_is_refused():
    class Careless(rs.TQue):
        def __init__(self):
            pass

    with pytest.raises(TypeError, match="initialised"):
        Careless().AllocTensor(F32)
