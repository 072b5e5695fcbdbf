"""Arguments that hold other values, and what a launch leaves behind."""

import dataclasses
import gc
import weakref
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import pytest

import regsim as rs
from regsim import simt
from regsim.codegen import jit
from regsim.compiler import driver
from tests.compiler.programs import define

I32 = np.int32


@dataclasses.dataclass(slots=True)
class Inner:
    count: int
    sizes: list


class Holder(NamedTuple):
    item: object


@dataclasses.dataclass(frozen=True)
class Frozen:
    item: object


class Plain:
    def __init__(self, item):
        self.item, self.me = item, self


HOLDERS = {
    "named tuple": (Holder, lambda held: held.item),
    "frozen": (Frozen, lambda held: held.item),
    "plain": (Plain, lambda held: held.me.item),
    "namespace": (lambda item: SimpleNamespace(item=item), lambda held: held.item),
    "dict": (lambda item: {"a": (None, item)}, lambda held: held["a"][1]),
}


@pytest.mark.parametrize("holder", HOLDERS)
def test_each_core_changes_its_own_struct_and_a_list_collects_from_all(holder):
    wrap, unwrap = HOLDERS[holder]

    @rs.kernel
    def body(held, params, seen):
        inner = unwrap(held)
        inner.count += rs.GetBlockIdx()
        inner.sizes[0] *= 300
        params.block_len += 1
        rs.SyncAll()
        seen.append((inner.count, inner.sizes[0], params.block_len))

    inner, params, seen = Inner(10, [np.uint16(300)]), rs.DataCopyParams(1, 4), []
    body[3](wrap(inner), params, seen)
    assert sorted(seen) == [(10, 90000, 5), (11, 90000, 5), (12, 90000, 5)]
    assert inner == Inner(10, [300]) and params.block_len == 4


def test_a_record_of_a_structured_array_is_a_struct():
    @rs.kernel
    def body(tiling, seen):
        tiling["rows"] += 1
        seen.append(tiling["rows"] * tiling["rows"])

    table, seen = np.array([(299,)], [("rows", np.uint16)]), []
    body[2](table[0], seen)
    assert seen == [90000, 90000] and table["rows"] == 299


def test_members_that_the_host_declares_belong_to_each_core():
    class Fill:
        def __init__(self, out):
            self.out, self.expected = out, np.zeros(3)
            self.tensor, self.queue = rs.GlobalTensor(I32), rs.TQue(rs.TPosition.VECOUT, 1)

        @rs.kernel
        def run(self):
            self.tensor.SetGlobalBuffer(self.out + 16 * rs.GetBlockIdx())
            rs.TPipe().InitBuffer(self.queue, 1, 64)
            rs.SyncAll()
            tile = self.queue.AllocTensor(I32)
            rs.Duplicate(tile, rs.GetBlockIdx() + 1, 16)
            self.queue.EnQue(tile)
            rs.DataCopy(self.tensor, self.queue.DeQue(I32), 16)

        @rs.kernel
        def misuse(self):
            self.expected[0]

    fill = Fill(np.zeros(32, I32))
    fill.run[2]()
    assert fill.out.tolist() == [1] * 16 + [2] * 16
    with pytest.raises(rs.UsageError, match=r"self\.expected is float64"):
        fill.misuse[1]()


@pytest.mark.parametrize("holder", HOLDERS)
def test_an_array_in_another_argument_is_checked(holder, engine):
    wrap, unwrap = HOLDERS[holder]

    def store(held, index):
        unwrap(held)[index] = 7

    for launch in (rs.kernel(store)[1], rs.simt_vf(store)[1, 1]) if holder != "named tuple" else (rs.kernel(store)[1],):
        launch(wrap(out := np.zeros(4, I32)), 3)
        assert out[3] == 7
        with pytest.raises(rs.KernelError, match="out-of-bounds"):
            launch(wrap(out), -1)
    with pytest.raises(rs.Error):
        rs.simd_vf(store)(wrap(out), 0)


def test_results_are_not_lost_in_a_list_that_each_core_copies():
    with pytest.raises(rs.UsageError, match="would be lost"):
        rs.kernel(lambda seen: seen.append(1))[1]([Plain(1)])


def test_nesting_has_a_limit():
    held = None
    for _ in range(1000):
        held = Holder(held)
    with pytest.raises(rs.UsageError, match="nested more than 64"):
        rs.kernel(lambda held: None)[1](held)


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("fails", [False, True])
@pytest.mark.parametrize("kind", ["kernel", "simd", "simt", "simt in a kernel", "simd in a kernel", "struct"])
def test_a_launch_lets_go_of_its_arrays(kind, fails, engine, no_collector):
    def store(out, index):
        out[index] = 1

    def threads_in_kernel(out, index):
        rs.SyncAll()
        rs.asc_vf_call(rs.simt_vf(store), simt.dim3(1), out + 16 * rs.GetBlockIdx(), index)

    def vector_in_kernel(held, index):
        tensor, tile = rs.GlobalTensor(I32), rs.LocalTensor(I32, rs.TPosition.VECCALC, 0, 32)
        tensor.SetGlobalBuffer(held)
        rs.DataCopy(tile, tensor, 32)
        rs.PipeBarrier(rs.PIPE_ALL)
        rs.simd_vf(lambda: store(tile.GetPhyAddr(), index + tensor.GetSize() * 0))()

    call = {
        "kernel": rs.kernel(store)[1],
        "simd": rs.simd_vf(store),
        "simt": rs.simt_vf(store)[1, 1],
        "simt in a kernel": rs.kernel(threads_in_kernel)[2],
        "simd in a kernel": rs.kernel(vector_in_kernel)[1],
        "struct": lambda out, index: rs.kernel(lambda held: store(held.item, index))[1](Frozen(out)),
    }[kind]
    out, failed = np.zeros(32, I32), False
    alive = weakref.ref(out)
    try:
        call(out, 99 if fails else 0)
    except rs.KernelError:
        failed = True
    del out
    assert failed == fails and alive() is None


@pytest.mark.parametrize("decorator, launch", [("simd_vf", lambda f: f), ("simt_vf", lambda f: f[1, 1])])
@pytest.mark.slow
def test_machine_code_is_freed_with_its_function(decorator, launch, monkeypatch):
    function = define(f"@rs.{decorator}\ndef f(x, s):\n    x[0] = len(s)\n")
    launch(function)(np.zeros(1, I32), "")
    engines, load = weakref.WeakSet(), jit._load
    monkeypatch.setattr(jit, "_load", lambda code: (engine := load(code), engines.add(engine))[0])
    monkeypatch.setattr(driver, "_MOST_VARIANTS", 2)
    for text in "abc":
        launch(function)(np.zeros(1, I32), text)
    gc.collect()
    assert len(engines) == 2
    del function
    gc.collect(), gc.collect()
    assert not engines
