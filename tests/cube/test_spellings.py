"""The ways in which the vendor's examples spell their calls."""

import dataclasses

import numpy as np
import pytest

import regsim as rs
from tests.isa.judging import oracle_for
from tests.support import F32, fault, fault_unless, flag, gm, launch, twins, ub

P, F16 = rs.TPosition, np.float16


@oracle_for(rs.GetNormalConfig)
def test_a_matmul_by_the_manuals_lines():
    def body(a, bias, c, tiling):
        order = rs.BatchMode.BATCH_LESS_THAN_L1, True, rs.IterateOrder.UNDEF, rs.ScheduleType.INNER_PRODUCT
        types = (rs.MatmulType(P.GM, rs.CubeFormat.ND, dtype) for dtype in (F16, F16, F32, F32))
        mm, absent = rs.Matmul(*types, rs.GetNormalConfig(False, False, False, *order)), rs.GlobalTensor(F32)
        absent.SetGlobalBuffer(bias, 16)
        rs.REGIST_MATMUL_OBJ(rs.TPipe(), rs.GetSysWorkSpacePtr(), mm, tiling)
        assert absent[4].dtype == F32
        mm.SetOrgShape(16, 16, org_k=16)
        mm.SetTensorA(left_matrix=gm(a))
        mm.SetTensorB(right_matrix=gm(a))
        mm.IterateAll(gm(c))

    maker, c = rs.MultiCoreMatmulTiling(rs.PlatformAscendCManager.GetInstance()), np.zeros((16, 16), F32)
    maker.SetOrgShape(16, 16, org_k_in=16)
    launch(body, np.ones((16, 16), F16), None, c, maker.GetTiling(), core="cube")
    assert (c == 16).all()


def test_a_tiling_is_for_its_platform():
    with rs.config(arch=2201):
        maker = rs.MultiCoreMatmulTiling(rs.PlatformAscendC())
    maker.SetShape(1024, 1024, 16)
    maker.SetDim(64)
    with pytest.raises(rs.UsageError, match="arch 2201 has 48"):
        maker.GetTiling()


@pytest.mark.parametrize(("pointer", "name"), [(lambda: None, "null pointer"), (rs.GetSysWorkSpacePtr, "SetSysWork")])
def test_nothing_lies_behind_an_absent_array(pointer, name):
    def body():
        tensor = rs.GlobalTensor(F32)
        tensor.SetGlobalBuffer(pointer())
        rs.DataCopy(ub(F32, 8), tensor, 8)

    with fault("out-of-bounds", says=name):
        launch(body)


def test_one_parameter_under_two_names():
    with fault("bad-operand", says="twice"):
        launch(lambda: rs.Broadcast(dst=ub(F32, 8), dst_local=ub(F32, 8)))


def test_the_fields_of_every_struct_can_be_assigned():
    public = [getattr(module, name) for module in (rs, rs.reg) for name in module.__all__]
    frozen = [each for each in public if dataclasses.is_dataclass(each) and each.__dataclass_params__.frozen]
    assert frozen == [rs.MatmulType, rs.MatmulTypeWithScale, rs.SparseMatmulType]


def test_compiled_code_sees_an_assigned_field():
    trait = rs.reg.CastTrait(mrg_mode=rs.reg.MaskMergeMode.ZEROING, sat_mode=rs.reg.SatMode.SAT)

    @rs.simd_vf
    def convert(x, z):
        a, b, full = rs.reg.RegTensor(F32), rs.reg.RegTensor(np.int32), rs.reg.CreateMask(F32)
        rs.reg.LoadAlign(a, x)
        rs.reg.Cast(b, a, full, trait=trait)
        rs.reg.StoreAlign(z, b, full)

    z = np.zeros(64, np.int32)
    for trait.round_mode, expected in ((rs.RoundMode.CAST_FLOOR, 1), (rs.RoundMode.CAST_CEIL, 2)):
        convert(np.full(64, 1.5, F32), z)
        assert (z == expected).all()


def test_the_layout_of_fixpipe_parameters():
    params = rs.FixpipeParamsArch3510(rs.CO2Layout.COLUMN_MAJOR)
    assert params == rs.FixpipeParamsArch3510(params=rs.Nz2DnParams())


def test_loads_into_l0_land_in_order():
    def body(x):
        queue, in_l0 = rs.TSCM(P.GM), rs.LocalTensor(F16, P.A2, 0, 256)
        rs.TPipe().InitBuffer(queue, 1, 1024)
        rs.DataCopy(in_l1 := queue.AllocTensor(F16), gm(x), 512)
        flag(rs.HardEvent.MTE2_MTE1)
        for fractal in range(2):
            rs.LoadData(in_l0, in_l1, rs.LoadData2DParams(fractal, 1, 1))
        assert in_l0.numpy()[0] == 256

    launch(body, np.arange(512, dtype=F16), core="cube")


@twins
def test_ignoring_capacity_frees_the_reserved_part_of_ub(fixed):
    def body():
        rs.Duplicate(whole := ub(F32, 64 * 1024), 1.0, 64 * 1024)
        assert whole.GetValue(64 * 1024 - 1) == 1
        with fault("capacity", says="reserved part"):
            rs.SoftMax(whole, whole, rs.SoftMaxTiling(), rs.SoftMaxShapeInfo(1, 8, 1, 8))
        with fault("capacity"):
            ub(F32, 64 * 1024 + 8)

    with rs.config(ignore={"capacity"} if fixed else ()), fault_unless(fixed, "capacity"):
        launch(body)
