import numpy as np
import pytest

import regsim as rs
from regsim import reg
from tests.isa.judging import effect_of, oracle_for
from tests.support import F32, fault, fault_unless, flag, gm, launch, twins, ub

SYSTEM_PART = 16 << 20


@effect_of(
    rs.LocalTensor.SetSize,
    rs.LocalTensor.SetBufferLen,
    rs.LocalTensor.SetAddrWithOffset,
    rs.GlobalTensor.SetGlobalBuffer,
)
def test_sizes_follow_offsets_and_casts():
    def body(x):
        tile, sized = ub(F32, 20), rs.GlobalTensor(np.int16)
        assert [t.GetSize() for t in (tile, tile[8], tile[8:], tile[24])] == [20, 12, 12, 0]
        assert tile[8].ReinterpretCast(np.uint8).GetSize() == 48
        tile.SetSize(4)
        assert tile.GetLength() == 16
        tile.SetBufferLen(6)
        assert tile.GetSize() == 6
        sized.SetGlobalBuffer(x + 1, 6)
        assert (sized.GetSize(), sized[2].GetSize(), gm(x).GetSize(), gm(x)[3].GetSize()) == (6, 6, 0, 0)
        assert sized.GetPhyAddr(2).view(F32) - x == 2
        assert sized.numpy().tolist() == [1, 0, 2, 0, 3, 0] and gm(x)[6].numpy().tolist() == [6, 7]
        alias = rs.LocalTensor(np.uint32)
        alias.SetAddrWithOffset(tile, 2)
        tile.SetValue(2, 1.0)
        assert alias(0) == 0x3F800000

    launch(body, np.arange(8, dtype=np.int32))


def test_a_vector_function_indexes_captured_tensors(engine):
    def body(x, z):
        src, dst = ub(np.uint32, 192), ub(F32, 192, 1024)
        rs.DataCopy(src, gm(x.view(np.uint32)), 192)
        flag(rs.HardEvent.MTE2_V)

        @rs.simd_vf
        def reverse_rows():
            a, full = reg.RegTensor(F32), reg.CreateMask(F32)
            for i in range(src.GetSize() // 64):
                row = src[64 * i].ReinterpretCast(F32)
                reg.LoadAlign(a, row.GetPhyAddr())
                reg.StoreAlign(dst.GetPhyAddr(row.GetSize() - 64), a, full)

        reverse_rows()
        flag(rs.HardEvent.V_MTE3)
        rs.DataCopy(gm(z), dst, 192)

    x, z = np.arange(192, dtype=F32).reshape(3, 64), np.zeros((3, 64), F32)
    launch(body, x, z)
    np.testing.assert_array_equal(z, x[::-1])


@pytest.mark.parametrize(
    "action, code",
    [
        (lambda x: rs.GlobalTensor(F32).GetValue(0), "bad-operand"),
        (lambda x: rs.DataCopy(rs.LocalTensor(F32), gm(x), 8), "bad-operand"),
        (lambda x: rs.GlobalTensor(F32).SetGlobalBuffer(ub(F32, 8).GetPhyAddr()), "bad-operand"),
        (lambda x: ub(F32, 8).__setitem__(0, 1.0), "bad-operand"),
        (lambda x: ub(F32, 8)[1:3], "bad-operand"),
        (lambda x: ub(F32, 8).GetValue(1.0), "bad-operand"),
        (lambda x: ub(F32, 8).GetShapeInfo(), "bad-operand"),
        (lambda x: rs.LocalTensor(F32, rs.TPosition.GM, 0, 8), "bad-operand"),
        (lambda x: rs.LocalTensor(F32, rs.TPosition.A1, 0, 8).GetValue(0), "bad-operand"),
        (lambda x: ub(F32, 8, 1 << 20), "capacity"),
        (lambda x: gm(x).numpy(9), "out-of-bounds"),
        (lambda x: gm(x)[-1].numpy(), "out-of-bounds"),
        (lambda x: rs.InitGlobalMemory(gm(x), 9, 0), "out-of-bounds"),
        (lambda x: rs.ListTensorDesc([x]).GetDataPtr(F32, 1), "bad-operand"),
        (lambda x: rs.GetSysWorkSpacePtr()[0], "out-of-bounds"),
    ],
)
def test_bad_uses(action, code):
    with fault(code):
        launch(action, np.ones(8, F32))


@oracle_for(rs.GetShapeSize)
def test_shapes_printing_and_files(tmp_path, capsys):
    def body(x):
        tile = ub(np.int64, 6)
        rs.DataCopy(tile, gm(x), 8)
        tile.SetShapeInfo(rs.ShapeInfo(2, [2, 3, 9], rs.DataFormat.NZ))
        shape = tile.GetShapeInfo()
        assert (shape.shape, shape.data_format, rs.GetShapeSize(shape)) == ([2, 3], rs.DataFormat.NZ, 6)
        tile.Print()
        assert (tile.ToFile(tmp_path / "tile.bin"), tile.ToFile(tmp_path / "absent" / "tile.bin")) == (0, -1)

    launch(body, np.arange(8))
    assert capsys.readouterr().out == "0000: 0 1 2 3\n0004: 4 5\n"
    assert np.fromfile(tmp_path / "tile.bin", np.int64).tolist() == list(range(6))


@effect_of(rs.ListTensorDesc.GetSize, rs.ListTensorDesc.GetDataPtr)
@twins
def test_a_workspace_is_undefined_until_filled(fixed):
    def body(workspace, outputs):
        scratch = gm(rs.GetUserWorkspace(workspace).view(F32))
        assert rs.GetSysWorkSpacePtr() == workspace
        rs.Fill(scratch[1], 3 if fixed else 2, 2.5)
        rs.PipeBarrier(rs.PIPE_ALL)
        arrays = rs.ListTensorDesc(outputs)
        for k in range(arrays.GetSize()):
            rs.InitGlobalMemory(gm(arrays.GetDataPtr(F32, k)), k + 1, scratch.GetValue(3))

    outputs = [np.zeros(3, F32), np.zeros(3, F32)]
    with fault_unless(fixed, "uninitialized", at="GetValue"):
        launch(body, rs.workspace(SYSTEM_PART + 64), outputs)
        assert [each.tolist() for each in outputs] == [[2.5, 0, 0], [2.5, 2.5, 0]]


@oracle_for(rs.GetUserWorkspace)
@twins
def test_the_users_workspace_follows_the_systems(fixed):
    def body(workspace):
        user = rs.GetUserWorkspace(workspace)
        assert user - workspace == SYSTEM_PART == rs.PlatformAscendC().GetLibApiWorkSpaceSize()
        assert rs.GetUserWorkspace(user) == user
        rs.Fill(gm(user.view(F32)), 16, 0.0)

    with fault_unless(fixed, "out-of-bounds", at="Fill"):
        launch(body, rs.workspace(SYSTEM_PART * fixed + 64))


@effect_of(rs.SetSysWorkspace, rs.SetSysWorkspaceForce, rs.GetSysWorkSpacePtr)
def test_only_force_replaces_the_systems_workspace():
    def body(first, second):
        rs.SetSysWorkspace(first)
        rs.SetSysWorkspace(second)
        assert rs.GetSysWorkSpacePtr() == first
        rs.SetSysWorkspaceForce(second)
        assert rs.GetSysWorkSpacePtr() == second

    launch(body, rs.workspace(32), rs.workspace(32))


@oracle_for(rs.InitOutput)
def test_the_oldest_fill_writes_zeros_by_default():
    launch(lambda z: (rs.InitOutput(gm(z), 2), rs.InitOutput(gm(z)[3], 1, 5)), z := np.ones(5, F32))
    assert z.tolist() == [0, 0, 1, 5, 1]


@pytest.mark.parametrize("fill", [rs.Fill, rs.InitOutput])
@pytest.mark.parametrize(
    "then, event",
    [("same value", None), ("other value", rs.HardEvent.MTE3_V), ("copy in", rs.HardEvent.MTE3_MTE2)],
)
@twins
def test_a_fill_passes_through_unallocated_ub(fill, then, event, fixed):
    def body(x, z):
        pipe, spare = rs.TPipe(), rs.TBuf()
        fill(gm(z), 8, 1.0)
        if fixed and event:
            flag(event)
        if then == "copy in":
            pipe.InitBuffer(spare, 32)
            rs.DataCopy(spare.Get(F32), gm(x), 8)
        else:
            fill(gm(z)[8], 8, 1.0 if then == "same value" else 2.0)

    with fault_unless(fixed or not event, "pipe-hazard"):
        launch(body, np.zeros(8, F32), np.zeros(16, F32))


@pytest.mark.parametrize("fp4", [rs.fp4x2_e2m1_t, rs.fp4x2_e1m2_t])
def test_fp4_tensors_count_single_values(fp4):
    def body(x, z):
        allocator, source = rs.LocalMemAllocator(), rs.GlobalTensor(fp4)
        tile, other = allocator.Alloc(fp4, 128), allocator.Alloc(fp4, 128)
        assert (tile.GetSize(), tile.GetLength(), tile[64].GetSize(), allocator.GetCurAddr()) == (128, 64, 64, 128)
        source.SetGlobalBuffer(x, 256)
        assert source.ReinterpretCast(np.uint8).GetSize() == 128 and source.GetPhyAddr(6) - x == 3
        assert [source.GetValue(k).tobytes()[0] for k in (36, 37)] == [2, 1]
        rs.DataCopy(tile, source[128], 128)
        rs.PipeBarrier(rs.PIPE_ALL)
        rs.DataCopy(other, tile, 64)  # within a core, the count is in pairs
        other.SetValue(65, source.GetValue(30))
        rs.PipeBarrier(rs.PIPE_ALL)
        rs.DataCopy(gm(z), other[64], 64)

    z = np.zeros(64, np.uint8)
    launch(body, np.arange(128, dtype=np.uint8).view(fp4), z.view(fp4))
    assert z.tolist() == [0xF0, *range(97, 128), *[0] * 32]


def test_subclasses_of_tensors_work_everywhere(engine):
    class Input(rs.GlobalTensor):
        def __init__(self, pointer):
            super().__init__(pointer.dtype)
            self.SetGlobalBuffer(pointer)

    class Tile(rs.LocalTensor):
        def row(self, number):
            return self.GetPhyAddr(number * self.width)

    @rs.simd_vf
    def double_second_row(tile):
        a, full = reg.RegTensor(F32), reg.CreateMask(F32)
        reg.LoadAlign(a, tile.row(1))
        reg.Add(a, a, a, full)
        reg.StoreAlign(tile.row(1), a, full)

    def body(x):
        queue, tile = rs.TQue(rs.TPosition.VECIN, 0), Tile(F32)
        rs.TPipe().InitBuffer(queue, 1, 512)
        queue.AllocTensor(tile)
        tile.width = 64
        rs.DataCopy(tile, Input(x), 128)
        queue.EnQue(tile)
        queue.DeQue(tile)
        double_second_row(tile)
        rs.Adds(tile, tile, 1, 128)
        flag(rs.HardEvent.V_MTE3)
        rs.DataCopyPad(Input(x), tile, rs.DataCopyExtParams(1, 512, 0, 0, 0))
        queue.FreeTensor(tile)
        assert type(tile) is Tile

    x = np.ones(128, F32)
    launch(body, x)
    assert x.tolist() == [2] * 64 + [3] * 64
