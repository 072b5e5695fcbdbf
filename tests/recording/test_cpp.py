"""Records, coverage and masks as arguments, for C++ functions."""

import numpy as np
import pytest

import regsim as rs
from regsim import testing
from tests.cpp.support import unit_of
from tests.recording.oracle import agrees, numbers

F32 = np.float32
SOURCE = """
#include "kernel_operator.h"
#include "simt_api/asc_simt.h"
using namespace AscendC;

__simd_vf__ void Total(__ubuf__ float* x, __ubuf__ float* z, uint32_t n, bool negates) {
    Reg::RegTensor<float> value, sum;
    Reg::Duplicate(sum, 0.0f);
    uint16_t passes = (n + 63) / 64;
    for (uint16_t i = 0; i < passes; ++i) {
        Reg::MaskReg mask = Reg::UpdateMask<float>(n);  // tail
        Reg::LoadAlign(value, x + 64 * i);
        if (negates) {
            Reg::Neg(value, value, mask);  // negation
        }
        Reg::Add(sum, sum, value, mask);  // wipes
    }
    Reg::MaskReg all = Reg::CreateMask<float>();
    Reg::Reduce<Reg::ReduceType::SUM>(sum, sum, all);
    Reg::MaskReg first = Reg::CreateMask<float, Reg::MaskPattern::VL1>();
    Reg::StoreAlign(z, sum, first);
}

__simd_vf__ void Fill(__ubuf__ float* z, Reg::RegTensor<float> value, Reg::MaskReg mask) {
    asc_dump_reg<float>(value, 3, 2);
    Reg::StoreAlign(z, value, mask);
}

struct Scaler {
    float factor;
    __aicore__ void Apply(LocalTensor<float>& tile) {
        Muls(tile, tile[64], factor, 8);
        Adds(tile[8], tile[64], 2.0f, 8);
    }
};

__global__ __vector__ void scale(__gm__ float* x, __gm__ float* z, bool clears) {
    GlobalTensor<float> in, out;
    in.SetGlobalBuffer(x);
    out.SetGlobalBuffer(z);
    LocalTensor<float> tile(TPosition::VECCALC, 0, 128);
    DataCopy(tile, in, 128);
    PipeBarrier<PIPE_ALL>();
    Scaler scaler{x[100] + tile.GetValue(101)};
    scaler.Apply(tile);
    if (clears) {
        Duplicate(tile, 0.0f, 16);  // clearing
    }
    PipeBarrier<PIPE_ALL>();
    DataCopy(out, tile, 16);
}

__simt_vf__ void mix(__gm__ float* x, __gm__ float* z) {
    float own[2];
    for (int k = 0; k < 2; ++k) own[k] = x[threadIdx.x + 32 * k];
    int whole = (int)x[64 + threadIdx.x];
    z[threadIdx.x] = own[threadIdx.x % 2] + (float)(whole * 3);
}
"""


@pytest.fixture(scope="module")
def unit():
    return unit_of(SOURCE)


def comments(lines):
    return [line.text.partition("// ")[2] for line in lines]


def test_a_vector_function(unit, engine):
    call = lambda x, z: unit["Total"](x, z, 70, False)  # noqa: E731
    (story,) = agrees(call, [numbers(F32, 70)], np.zeros(1, F32), [0])
    assert comments(step.line for step in story.steps if step.masked_off) == ["wipes"] and "k.asc" in str(story)


def test_a_kernel_with_scalars(unit):
    call = lambda x, z: unit["scale"][1](x, z, False)  # noqa: E731
    agrees(call, [numbers(F32, 128)], np.zeros(16, F32), [9])
    with rs.record() as run:
        call(x := numbers(F32, 128), z := np.zeros(16, F32))
    assert run.why(z, 1).inputs(x).tolist() == [65, 100, 101]


def test_threads(unit, engine):
    agrees(unit["mix"][1, 32], [numbers(F32, 96)], np.zeros(32, F32), [2, 7])


def test_coverage(unit, engine):
    with testing.coverage() as seen:
        unit["Total"](numbers(F32, 64), np.zeros(1, F32), 64, False)
        unit["scale"][1](numbers(F32, 128), np.zeros(16, F32), False)
    assert comments(seen.unrun) == ["negation", "clearing"] and comments(seen.never_partial) == ["tail"]


def test_masks_and_registers_as_arguments(unit, engine, capsys):
    z, mask = np.zeros(64, F32), testing.Mask(F32, np.arange(64) % 5 == 0)
    unit["Fill"](z, rs.reg.RegTensor.from_numpy(np.ones(64, F32)), mask)
    testing.assert_close(z, np.where(mask, 1, 0))
    assert "[1.000000,1.000000]" in capsys.readouterr().out
    with pytest.raises(rs.UsageError):
        unit["Fill"](z, mask, mask)


def test_a_vector_function_in_a_core(unit):
    with rs.core():
        x, z = (rs.LocalTensor.from_numpy(np.ones(count, F32)) for count in (64, 1))
        unit["Total"](x.GetPhyAddr(), z.GetPhyAddr(), 64, False)
    testing.assert_close(z, 64)
