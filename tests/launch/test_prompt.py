"""`rs.core()`, and masks and registers as arguments."""

import numpy as np
import pytest

import regsim as rs
from regsim import reg, testing
from tests.isa.judging import effect_of, having
from tests.support import fault

F32 = np.float32


def ramp(count=64):
    return np.arange(count, dtype=F32)


def test_copies_queues_and_scalars_work_with_no_kernel():
    x, z = ramp(), np.zeros(64, F32)
    with rs.core():
        pipe, queue = rs.TPipe(), rs.TQue(rs.TPosition.VECIN, 1)
        pipe.InitBuffer(queue, 1, 256)
        tile, ones = queue.AllocTensor(F32), rs.LocalTensor.from_numpy(np.ones(64, F32))
        rs.DataCopy(tile, rs.GlobalTensor.from_numpy(x), 64)
        queue.EnQue(tile)
        rs.Add(ones, queue.DeQue(F32), ones, 64)
        rs.PipeBarrier(rs.PIPE_ALL)
        assert ones.GetValue(5) == ones.GetPhyAddr()[5] == 6
        rs.DataCopy(rs.GlobalTensor.from_numpy(z), ones, 64)
    np.testing.assert_array_equal(z, x + 1)


def test_register_instructions_in_a_row_are_one_function():
    with rs.core():
        data, a, b = rs.LocalTensor.from_numpy(ramp(128)), reg.RegTensor(F32), reg.RegTensor(F32)
        p, every = data.GetPhyAddr(), reg.CreateMask(F32)
        reg.LoadAlign(a, p)
        reg.StoreAlign(p + 64, a, every)
        rs.Adds(data, data, 1.0, 128)
        reg.LoadAlign(b, p + 64)
        testing.assert_close(b, ramp() + 1)
        reg.StoreAlign(p, a, every)
        reg.LoadAlign(b, p)
        with fault("missing-membar"):
            reg.StoreAlign(p + 64, b, every)


def test_the_end_of_the_block_is_checked():
    with fault("unflushed-store"), rs.core():
        p = rs.LocalTensor.from_numpy(ramp()).GetPhyAddr()
        reg.StoreUnAlign(p, reg.RegTensor.from_numpy(ramp()), reg.UnalignReg(), 3)
    with fault("sync-misuse"), rs.core():
        rs.SetFlag(rs.HardEvent.V_MTE3, 0)


def test_faults_are_those_of_a_kernel():
    with rs.core(auto_sync=False):
        data, x = rs.LocalTensor.from_numpy(ramp()), rs.GlobalTensor.from_numpy(ramp())
        with fault("out-of-bounds"):
            rs.Duplicate(data, 1.0, 65)
        rs.DataCopy(data, x, 64)
        with fault("pipe-hazard"):
            rs.Abs(data, data, 64)
    with fault("deadlock"), rs.core():
        rs.CrossCoreWaitFlag(0)


def test_a_tensor_outlives_its_core_only_to_be_looked_at():
    with rs.core():
        first = rs.LocalTensor.from_numpy(ramp(20)[::2])
    with rs.core():
        rs.LocalTensor.from_numpy(np.ones(10, F32))
        with fault("bad-operand", says="another core"):
            rs.Abs(first, first, 8)
    testing.assert_close(first, ramp(20)[::2])


def test_arrays_and_a_pipe_share_ub():
    with fault("capacity"), rs.core():
        rs.LocalTensor.from_numpy(np.zeros(200 * 1024, np.uint8))
        rs.TPipe().InitBuffer(rs.TBuf(), 100 * 1024)
    with fault("capacity"), rs.core():
        rs.LocalTensor.from_numpy(np.zeros(1 << 20, np.uint8))


def test_misuse_is_refused_in_words():
    with pytest.raises(rs.UsageError, match="rs.core"):
        rs.LocalTensor.from_numpy(ramp())
    with rs.core():
        for bad in ([1.0], np.zeros(3)):
            with pytest.raises(rs.UsageError):
                rs.LocalTensor.from_numpy(bad)
        with pytest.raises(rs.UsageError, match="on the host"), rs.core():
            pass


@rs.simd_vf
def add_where(x, term, mask):
    a = reg.RegTensor(F32)
    reg.LoadAlign(a, x)
    reg.Add(term, a, term, mask)
    reg.StoreAlign(x, term, mask)


def test_masks_and_registers_arrive_by_value(engine):
    term = reg.RegTensor.from_numpy(ramp())
    for lanes in (np.arange(64) % 3 == 0, np.arange(64) > 40):
        x = np.ones(64, F32)
        add_where(x, term, mask=reg.MaskReg.from_lanes(F32, lanes))
        testing.assert_close(x, 1 + ramp() * lanes)
    with rs.core():
        x = rs.LocalTensor.from_numpy(np.ones(64, F32))
        add_where(x.GetPhyAddr(), term, reg.CreateMask(F32))
    testing.assert_close(x, 1 + ramp())
    assert [len(each) for each in add_where._parameters.compiled.values()] in ([], [1])


def test_undefined_lanes_of_an_argument_stay_undefined(engine):
    with fault("uninitialized"):
        add_where(ramp(), reg.RegTensor.from_numpy(ramp(10)), reg.CreateMask(F32))


@effect_of(rs.asc_dump_reg, rs.asc_dump_ubuf, having(rs.asc_dump, reg.RegTensor))
def test_dumps_print_registers_and_memory(engine, capsys):
    @rs.simd_vf
    def dump(x):
        a = reg.RegTensor(np.int32)
        reg.LoadAlign(a, x)
        rs.asc_dump_reg(a, 7, 4)
        rs.asc_dump(a, 8, 1)
        rs.asc_dump_ubuf(x + 1, 9, 2)

    dump(np.array([5, 6, 7], np.int32))
    assert capsys.readouterr().out.splitlines() == [
        "asc_dump_reg: desc=7, data_type=int32, position=REG, dump_size=4",
        "[5,6,7,?]",
        "asc_dump: desc=8, data_type=int32, position=REG, dump_size=1",
        "[5]",
        "asc_dump_ubuf: desc=9, addr=0x4, data_type=int32, position=UB, dump_size=2",
        "[6,7]",
    ]


@effect_of(rs.asc_dump_gm, rs.asc_dump_l1buf, rs.asc_dump_cbuf, having(rs.asc_dump, rs.Pointer))
@pytest.mark.parametrize("engine", ["python"], indirect=True)  # These dumps are for kernel bodies alone.
def test_each_dump_takes_its_own_memory(engine, capsys):
    with rs.core():
        x = rs.GlobalTensor.from_numpy(ramp()).GetPhyAddr()
        rs.asc_dump_gm(x + 2, 0, 1)
        rs.asc_dump(x + 3, 0, 1)
        assert capsys.readouterr().out.splitlines()[1::2] == ["[2.000000]", "[3.000000]"]
        for dump in (rs.asc_dump_ubuf, rs.asc_dump_l1buf, rs.asc_dump_cbuf):
            with fault("bad-operand"):
                dump(x, 0, 1)
        with fault("out-of-bounds"):
            rs.asc_dump(x, 0, 65)
        with fault("bad-operand"):
            rs.asc_dump(reg.RegTensor(F32), 0, 65)
