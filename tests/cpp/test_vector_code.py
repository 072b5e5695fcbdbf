"""Vector scopes, vector functions and SIMT functions, and what reaches them from a kernel body."""

import numpy as np
import pytest

import regsim as rs
from tests.cpp.support import raises_at, unit_of

pytestmark = pytest.mark.drafts

VECTORS = """
#include "kernel_operator.h"
using namespace AscendC;

// Rows of 64 floats. `tiles` is indexed at run time, so the whole object stays in memory.
struct Op {
    TPipe pipe;
    TBuf<> buffers[2];
    LocalTensor<float> tiles[2], result;
    __ubuf__ float* next;
    float gains[3] = {1, 10, 100};
    uint32_t left = 150;
    GlobalTensor<float> gm;

    void Begin(__gm__ float* x) {
        gm.SetGlobalBuffer(x);
        for (int k = 0; k < 2; ++k) {
            pipe.InitBuffer(buffers[k], 768);
            tiles[k] = buffers[k].Get<float>();
            DataCopy(tiles[k], gm, 192);
        }
        result = tiles[1];
        next = (__ubuf__ float*)result.GetPhyAddr();
        PipeBarrier<PIPE_ALL>();
    }
    void End() { PipeBarrier<PIPE_ALL>(); DataCopy(gm, result, 192); }
};

__global__ __vector__ void members(__gm__ float* x) {
    Op op; op.Begin(x);
    __VEC_SCOPE__ {
        Reg::RegTensor<float> row;
        for (uint16_t k = 0; k < 3; ++k) {
            Reg::MaskReg live = Reg::UpdateMask<float>(op.left);
            Reg::LoadAlign(row, (__ubuf__ float*)op.tiles[0][64 * k].GetPhyAddr());
            Reg::Muls(row, row, op.gains[k], live);
            Reg::StoreAlign(op.next + 64 * k, row, live);
        }
    }
    op.result.SetValue(191, op.left);
    op.End();
}

__global__ __vector__ void moving_member(__gm__ float* x) {
    Op op; op.Begin(x);
    for (int k = 0; k < 3; ++k) {
        __VEC_SCOPE__ {
            Reg::RegTensor<float> row;
            Reg::MaskReg all = Reg::CreateMask<float>();
            Reg::Duplicate(row, op.gains[k]);
            Reg::StoreAlign<float, Reg::PostLiteral::POST_MODE_UPDATE>(op.next, row, 64, all);
        }
    }
    op.End();
}

__global__ __vector__ void results(__gm__ float* x) {
    Op op; op.Begin(x);
    __ubuf__ float* to = op.next;
    uint32_t left = 100;
    Reg::RegTensor<float> rows[2];
    Reg::MaskReg live;
    while (left > 0) {
        __VEC_SCOPE__ {
            live = Reg::UpdateMask<float>(left);
            for (int k = 0; k < 2; ++k) Reg::Duplicate(rows[k], left + k + 0.5f);
            Reg::Add(rows[0], rows[0], rows[1], live);
            Reg::StoreAlign<float, Reg::PostLiteral::POST_MODE_UPDATE>(to, rows[0], 64, live);
        }
    }
    op.End();
}

struct Rows { __ubuf__ float* from[2]; __ubuf__ float* to; float gain; };
__simd_vf__ inline void Pick(const Rows& rows, int which) {
    Reg::RegTensor<float> row;
    Reg::MaskReg all = Reg::CreateMask<float>();
    Reg::LoadAlign(row, rows.from[which]);  // pick
    Reg::Muls(row, row, rows.gain, all);
    Reg::StoreAlign(rows.to, row, all);
}
__global__ __vector__ void picking(__gm__ float* x, int which) {
    Op op; op.Begin(x);
    auto* source = (__ubuf__ float*)op.tiles[0].GetPhyAddr();
    asc_vf_call<Pick>(Rows{{source + 64, source + 128}, op.next, 2}, which);
    op.End();
}

struct Gain { float factor; int64_t unused[3]; __ubuf__ float* x; };
__simd_vf__ inline void Scale(Gain gain) {
    Reg::RegTensor<float> row;
    Reg::MaskReg all = Reg::CreateMask<float>();
    Reg::LoadAlign(row, gain.x);
    Reg::Muls(row, row, gain.factor, all);
    Reg::StoreAlign(gain.x, row, all);
}

__simd_vf__ inline void RunTimeRegister(__ubuf__ float* x, int k) {
    Reg::RegTensor<float> rows[2];  // chosen
    Reg::LoadAlign(rows[k], x);
}

__global__ __vector__ void mask_from_outside(__gm__ float* x) {
    Reg::MaskReg all = Reg::CreateMask<float>();
    __VEC_SCOPE__ {  // outside
        Reg::RegTensor<float> row;
        Reg::Duplicate(row, 1.0f, all);
    }
}

__global__ __vector__ void many_tensors(__gm__ float* x, int passes) {
    TPipe pipe;
    TQue<TPosition::VECIN, 1> queue;
    pipe.InitBuffer(queue, 2, 32);
    LocalTensor<float> tiles[2];
    __ubuf__ float* first = nullptr;
    for (int k = 0; k < passes; ++k) {
        tiles[k > 0] = queue.AllocTensor<float>();
        auto* p = (__ubuf__ float*)tiles[k > 0].GetPhyAddr();
        if (k == 0) { first = p; *p = 5; } else { queue.FreeTensor(tiles[1]); }
    }
    x[0] = *first + tiles[0].GetValue(0);
    queue.FreeTensor(tiles[0]);
    if (passes == 2) x[0] = *first;  // freed
}

__global__ __vector__ void array_in_ub(__gm__ float* x) {
    __ubuf__ float row[64];
    for (int k = 0; k < 64; ++k) row[k] = k;
    PipeBarrier<PIPE_ALL>();
    asc_vf_call<Scale>(Gain{3, {}, row});
    PipeBarrier<PIPE_ALL>();
    x[0] = row[5];
}
"""
RAMP = np.arange(192, dtype=np.float32)


def after(name, *arguments):
    x = RAMP.copy()
    unit_of(VECTORS)[name][1](x, *arguments)
    return x


def test_a_scope_reads_and_writes_the_members_of_an_object_in_memory(engine):
    expected = np.where(RAMP < 150, RAMP * np.repeat([1, 10, 100], 64), RAMP)
    assert after("members").tolist() == [*expected[:-1], 0]


def test_a_scope_moves_a_pointer_in_memory(engine):
    assert (after("moving_member") == np.repeat([1, 10, 100], 64)).all()


def test_a_scope_hands_values_back_and_has_arrays_of_registers(engine):
    assert after("results").tolist() == [74] * 64 + [2] * 36 + [*RAMP[100:]]


def test_a_vector_function_picks_a_pointer_from_a_struct(engine):
    for which in (0, 1):
        assert (after("picking", which)[:64] == 2 * RAMP[64 + 64 * which :][:64]).all()
    with raises_at("pick", "out-of-bounds"):
        after("picking", 4)


def test_the_host_passes_a_struct_with_a_pointer(engine):
    unit, x = unit_of(VECTORS), RAMP[:64].copy()
    unit["Scale"](unit.struct("Gain", factor=3, x=x))
    assert (x == 3 * RAMP[:64]).all()


def test_a_register_cannot_be_chosen_at_run_time(engine):
    with pytest.raises(rs.CompileError, match="chosen at compile time"):
        unit_of(VECTORS)["RunTimeRegister"](RAMP[:64].copy(), 1)


def test_a_scope_cannot_read_a_mask_that_was_set_outside():
    with raises_at("outside", match="last for one vector function"):
        after("mask_from_outside")


def test_tensors_in_memory_outlive_a_collection():
    assert after("many_tensors", 5000)[0] == 10
    with raises_at("freed", "buffer-misuse"):
        after("many_tensors", 2)


def test_a_kernel_declares_an_array_in_ub():
    assert after("array_in_ub")[0] == 15


THREADS = """
#include "simt_api/asc_simt.h"

__global__ void reversed(int* x, int count) {
    extern __ubuf__ int row[];
    if (threadIdx.x >= count) return;
    row[threadIdx.x] = x[threadIdx.x];
    asc_syncthreads();
    x[threadIdx.x] = row[count - 1 - threadIdx.x];
}
__global__ void diverging(int* x) {
    if (threadIdx.x < 3) {
        asc_syncthreads();  // diverging
    }
}
__global__ void warp_sums(int* x) {
    int sum = x[threadIdx.x];
    for (int step = 16; step > 0; step /= 2) sum += asc_shfl_down(sum, step);
    if (threadIdx.x % 32 == 0) x[threadIdx.x] = sum;
}
__global__ void waiting(volatile int* x, int setter) {
    if (threadIdx.x == setter) x[0] = 1;
    if (threadIdx.x == 0) {
        while (x[0] == 0) {}  // waiting
    }
}
struct Inputs { const float* rows[3]; float* out; };
__global__ void concatenate(Inputs inputs) {
    inputs.out[threadIdx.x] = inputs.rows[threadIdx.x / 4][threadIdx.x % 4];  // concatenate
}
__global__ void through_gm(const Inputs* inputs) { inputs->out[threadIdx.x] = inputs->rows[threadIdx.x][1]; }
__global__ __launch_bounds__(8) void bounded(int* in) { in[threadIdx.x] = 1; }  // bounded
int Factorial(int n) { return n ? n * Factorial(n - 1) : 1; }
__global__ void recursive(int* x) { x[threadIdx.x] = Factorial(x[0]); }  // recursive
"""


def test_dynamic_shared_memory_and_an_early_return(engine):
    x = np.arange(40, dtype=np.int32)
    unit_of(THREADS)["reversed"][1, 64, 160](x, 40)
    assert x.tolist() == list(range(39, -1, -1))


def test_a_barrier_that_some_threads_skip(engine):
    with raises_at("diverging", "sync-misuse"):
        unit_of(THREADS)["diverging"][1, 8](None)


def test_a_warp_stays_together_in_a_loop(engine):
    x = np.arange(64, dtype=np.int32)
    unit_of(THREADS)["warp_sums"][1, 64](x)
    assert x[::32].tolist() == [sum(range(32)), sum(range(32, 64))]


def test_a_thread_waits_for_another(engine):
    unit_of(THREADS)["waiting"][1, 64](np.zeros(1, np.int32), 63)
    with raises_at("waiting", "deadlock"):
        unit_of(THREADS)["waiting"][1, 64](np.zeros(1, np.int32), 64)


def test_threads_follow_pointers_in_a_struct(engine):
    unit, rows, out = unit_of(THREADS), [RAMP[k : k + 4].copy() for k in (0, 10, 20)], np.zeros(12, np.float32)
    unit["concatenate"][1, 12](unit.struct("Inputs", rows=rows, out=out))
    assert (out == np.concatenate(rows)).all()
    unit["through_gm"][1, 3](unit.struct("Inputs", rows=rows, out=out))
    assert out[:3].tolist() == [1, 11, 21]
    with raises_at("concatenate", "out-of-bounds", "null pointer"):
        unit["concatenate"][1, 12](unit.struct("Inputs", rows=rows[:2], out=out))


def test_launch_bounds_and_names():
    with pytest.raises(rs.KernelError, match="launch bounds of bounded, 8"):
        unit_of(THREADS)["bounded"][1, 9](np.zeros(9, np.int32))
    with rs.config(engine="python"), raises_at("bounded", "out-of-bounds", "of array in,"):
        unit_of(THREADS)["bounded"][1, 8](np.zeros(7, np.int32))
    with pytest.raises(rs.UsageError, match=r"\[grid, block\]"):
        unit_of(THREADS)["bounded"][1](np.zeros(9, np.int32))


def test_a_thread_cannot_recurse(engine):
    with raises_at("recursive", match="Factorial is recursive"):
        unit_of(THREADS)["recursive"][1, 1](np.ones(1, np.int32))
