// The device half of y = x * x. Each core takes its share in one tile.
#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void square(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling)
{
    GET_TILING_DATA(plan, tiling);
    const uint32_t count = GetBlockIdx() + 1 < GetBlockNum() ? plan.share : plan.lastShare;
    const DataCopyExtParams row{1, uint32_t(count * sizeof(DTYPE_X)), 0, 0, 0};
    GlobalTensor<DTYPE_X> in, out;
    in.SetGlobalBuffer((__gm__ DTYPE_X*)x + GetBlockIdx() * plan.share);
    out.SetGlobalBuffer((__gm__ DTYPE_Y*)y + GetBlockIdx() * plan.share);
    LocalTensor<DTYPE_X> tile(TPosition::VECCALC, 0, plan.share);
    DataCopyPad(tile, in, row, {false, 0, 0, 0});
    PipeBarrier<PIPE_ALL>();
    Mul(tile, tile, tile, count);
    PipeBarrier<PIPE_ALL>();
    DataCopyPad(out, tile, row);
}
