#include "kernel_operator.h"

extern "C" __global__ __aicore__ void echo(GM_ADDR bias, GM_ADDR parts, GM_ADDR length, GM_ADDR out, GM_ADDR workspace, GM_ADDR tiling)
{
    GET_TILING_DATA(plan, tiling);
    auto* told = (__gm__ float*)out;
    *(__gm__ float*)workspace = plan.cores;  // workspace
    told[0] = *(__gm__ float*)AscendC::GetUserWorkspace(workspace);
    told[1] = plan.inner.flag, told[2] = plan.inner.value, told[3] = plan.length, told[4] = plan.corner;
    told[5] = plan.axes[0], told[6] = plan.axes[1], told[7] = plan.axes[2];
    told[8] = AscendC::ListTensorDesc(parts).GetDataPtr<DTYPE_PARTS>(plan.parts - 1)[0];
    if (TILING_KEY_IS(1)) {
        told[9] = bias == nullptr;
    } else if (TILING_KEY_IS(2)) {
        told[9] = *(__gm__ DTYPE_BIAS*)bias;
    }
}
