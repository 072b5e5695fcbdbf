"""Every code has a faulty kernel and a clean twin, and every report can be pickled."""

import pickle
import tracemalloc

import numpy as np
import pytest

import regsim as rs
from regsim import reg, simt
from regsim.errors import CODES
from tests.support import F32, fault, flag, gm, launch, ub

Event = rs.HardEvent


@rs.simd_vf
def move(dst, src, count):
    a = reg.RegTensor(src.dtype)
    reg.LoadAlign(a, src)
    reg.StoreAlign(dst, a, reg.UpdateMask(src.dtype, count)[0])


def ones(count=64, address=0):
    tensor = ub(F32, count, address)
    rs.Duplicate(tensor, 1.0, count)
    return tensor


def out_of_bounds(z, fixed):
    move(ub(F32, 8, 512).GetPhyAddr(), ones().GetPhyAddr(), 8 if fixed else 9)


def misaligned(z, fixed):
    move(ub(F32, 64, 512).GetPhyAddr(), ones().GetPhyAddr(8 if fixed else 4), 8)


def bad_operand(z, fixed):
    move(ub(F32, 64, 512).GetPhyAddr(), ones().GetPhyAddr() if fixed else z, 8)


def capacity(z, fixed):
    rs.TPipe().InitBuffer(rs.TBuf(rs.TPosition.VECCALC), 1 << (17 if fixed else 18))


def uninitialized(z, fixed):
    dst = ub(F32, 8, 512)
    move(dst.GetPhyAddr(), ones().GetPhyAddr(), 8 if fixed else 7)
    flag(Event.V_MTE3)
    rs.DataCopy(gm(z), dst, 8)


def truncated_copy(z, fixed):
    rs.DataCopy(ub(F32, 16), gm(z), 16 if fixed else 15)


def buffer_misuse(z, fixed):
    queue = rs.TQue(rs.TPosition.VECOUT, 1)
    rs.TPipe().InitBuffer(queue, 1, 256)
    tile = queue.AllocTensor(F32)
    if not fixed:
        queue.FreeTensor(tile)
    move(tile.GetPhyAddr(), ones(64, 512).GetPhyAddr(), 8)


def pipe_hazard(z, fixed):
    src = ub(F32, 64)
    rs.DataCopy(src, gm(z), 64)
    flag(Event.MTE2_V if fixed else Event.MTE2_MTE3)
    move(ub(F32, 64, 512).GetPhyAddr(), src.GetPhyAddr(), 64)


def missing_membar(z, fixed):
    @rs.simd_vf
    def store_and_reload(x):
        a, b, full = reg.RegTensor(F32), reg.RegTensor(F32), reg.CreateMask(F32)
        reg.Duplicate(a, 2.0)
        reg.StoreAlign(x, a, full)
        reg.LocalMemBar(reg.MemType.VEC_STORE, reg.MemType.VEC_LOAD if fixed else reg.MemType.VEC_STORE)
        reg.LoadAlign(b, x)
        reg.StoreAlign(x + 64, b, full)

    store_and_reload(ub(F32, 128).GetPhyAddr())


def core_race(z, fixed):
    z[rs.GetBlockIdx() * (16 if fixed else 1)] = 1.0


def thread_race(z, fixed):
    @rs.simt_vf
    def mark(out):
        out[simt.threadIdx.x if fixed else 0] = simt.threadIdx.x

    rs.asc_vf_call(mark, simt.dim3(32), z)


def unflushed_store(z, fixed):
    @rs.simd_vf
    def stream(dst):
        a, tail = reg.RegTensor(F32), reg.UnalignRegForStore()
        reg.Duplicate(a, 2.0)
        dst = reg.StoreUnAlign(dst, a, tail, 11)
        if fixed:
            reg.StoreUnAlignPost(dst, tail, 0)

    stream(ub(F32, 64).GetPhyAddr())


def sync_misuse(z, fixed):
    rs.SetFlag(Event.V_MTE3, 0)
    if fixed:
        rs.WaitFlag(Event.V_MTE3, 0)


def deadlock(z, fixed):
    rs.SetFlag(Event.V_MTE3, 0)
    rs.WaitFlag(Event.V_MTE3, 0 if fixed else 1)


def run(code, fixed):
    launch(globals()[code.replace("-", "_")], np.zeros(64, F32), fixed, blocks=2 if code == "core-race" else 1)


@pytest.mark.parametrize("code", CODES)
def test_a_faulty_kernel_and_its_clean_twin(code, engine):
    with fault(code) as caught:
        run(code, False)
    run(code, True)
    error, copy = caught.value, pickle.loads(pickle.dumps(caught.value))
    assert error.filename == __file__
    assert (type(copy), str(copy), copy.code) == (rs.KernelError, str(error), code)
    assert (copy.filename, copy.lineno, copy.core) == (error.filename, error.lineno, error.core)


@pytest.mark.parametrize("code", sorted(CODES.keys() - {"bad-operand", "capacity", "deadlock"}))
def test_ignore_silences_its_own_code_only(code):
    with rs.config(ignore={code}):
        run(code, False)
    with rs.config(ignore=CODES.keys() - {code}), fault(code):
        run(code, False)


def test_a_compile_error_can_be_pickled():
    @rs.simd_vf
    def outside_the_language(x):
        try:
            x[0] = 1.0
        finally:
            x[1] = 1.0

    with pytest.raises(rs.CompileError) as caught:
        outside_the_language(np.zeros(8, F32))
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), copy.lineno) == (rs.CompileError, str(caught.value), caught.value.lineno)


def test_memory_does_not_grow_with_the_instructions_run():
    used = []

    def body(z):
        queue = rs.TQue(rs.TPosition.VECIN, 1)
        rs.TPipe().InitBuffer(queue, 2, 256)
        for _ in range(2):
            for _ in range(1500):
                tile = queue.AllocTensor(F32)
                rs.DataCopy(tile, gm(z), 64)
                queue.EnQue(tile)
                move(ub(F32, 64, 1024).GetPhyAddr(), queue.DeQue(F32).GetPhyAddr(), 61)
                queue.FreeTensor(tile)
            used.append(tracemalloc.get_traced_memory()[0])

    run("pipe-hazard", True)
    tracemalloc.start()
    try:
        launch(body, np.zeros(64, F32))
    finally:
        tracemalloc.stop()
    # One word for each instruction would be 84,000 bytes.
    assert used[1] - used[0] < 20_000
