"""Pools whose buffers the kernel places, and the SPM buffer."""

import numpy as np
import pytest

import regsim as rs
from tests.support import F32, fault, fault_unless, gm, launch, twins, ub

VECIN, VECOUT = rs.TPosition.VECIN, rs.TPosition.VECOUT
every_arch = pytest.mark.parametrize("arch", [2201, 3002, 3510])


class Spaced(rs.CustomBufPool):
    """Leaves a gap after each buffer."""

    def __init__(self, gap, handles=4):
        super().__init__(rs.TPosition.VECCALC, handles)
        self.gap = gap

    def InitBuffer(self, store, num, size):
        store.InitStartBufHandle(self.GetBufHandle(self.GetCurBufSize()), num, size)
        for k in range(num):
            store.InitBufHandle(self, k, self.GetBufHandle(self.GetCurBufSize()), self.GetCurAddr(), size)
            self.SetCurAddr(self.GetCurAddr() + size + self.gap)
            self.SetCurBufSize(self.GetCurBufSize() + 1)


@every_arch
def test_queues_of_a_custom_pool_order_their_pipes(arch):
    def body(x, z):
        pipe, pool, inputs, outputs, scratch = rs.TPipe(), Spaced(64), rs.TQue(VECIN, 2), rs.TQue(VECOUT, 1), rs.TBuf()
        pipe.InitBuffer(rs.TBuf(), 1024)
        pipe.InitBufPool(pool, 4096)
        for store, num in ((inputs, 2), (outputs, 1), (scratch, 1)):
            pool.InitBuffer(store, num, 256)
        assert scratch.Get(F32).address == 1024 + 3 * 320
        for at in range(0, 256, 64):
            rs.DataCopy(a := inputs.AllocTensor(F32), gm(x)[at], 64)
            inputs.EnQue(a)
            rs.Adds(c := outputs.AllocTensor(F32), inputs.DeQue(F32), 1, 64)
            inputs.FreeTensor(a)
            outputs.EnQue(c)
            rs.DataCopy(gm(z)[at], outputs.DeQue(F32), 64)
            outputs.FreeTensor(c)
        pool.Reset()
        assert pool.GetCurBufSize() == 0

    x, z = np.arange(256, dtype=F32), np.zeros(256, F32)
    with rs.config(arch=arch):
        launch(body, x, z)
    assert (z == x + 1).all()


@twins
@pytest.mark.parametrize("code, gap, handles", [("misaligned", 8, 2), ("capacity", 1 << 20, 2), ("capacity", 0, 1)])
def test_a_buffer_must_fit(code, gap, handles, fixed):
    def body():
        pipe, pool = rs.TPipe(), Spaced(0, 2) if fixed else Spaced(gap, handles)
        pipe.InitBufPool(pool, 512)
        pool.InitBuffer(rs.TQue(VECIN, 2), 2, 256)

    with fault_unless(fixed, code, "InitBufHandle"):
        launch(body)


@every_arch
def test_the_spm_buffer_brings_its_own_flags(arch):
    def body(space, z):
        pipe, tile = rs.TPipe(), ub(F32, 16)
        with fault("bad-operand", says="before InitSpmBuffer"):
            pipe.ReadSpmBuffer(tile, 16)
        pipe.InitSpmBuffer(gm(space), 128)
        rs.Duplicate(tile, 3, 16)
        pipe.WriteSpmBuffer(tile, 16, 8)
        rs.Duplicate(tile, 4, 16)
        pipe.ReadSpmBuffer(tile, rs.DataCopyParams(1, 1), 16)
        rs.DataCopy(gm(z), tile, 16)

    space, z = np.zeros(32, F32), np.zeros(16, F32)
    with rs.config(arch=arch):
        launch(body, space, z, auto_sync=False)
    assert space.tolist() == [0] * 8 + [3] * 16 + [0] * 8 and z.tolist() == [3] * 8 + [4] * 8
