#include "pick_keys.h"

template <typename T, int width, bool isWide>
__global__ __aicore__ void pick_v2(GM_ADDR x, __gm__ int32_t* y, __gm__ uint64_t* shape, GM_ADDR workspace, GM_ADDR tiling)
{
    GET_TILING_DATA(plan, tiling);
    y[0] = sizeof(T), y[1] = width, y[2] = isWide, y[3] = plan.width, y[4] = ORIG_DTYPE_X == DT_INT8;
    shape[0] = 2, shape[1] = 1, shape[2] = 5;
}
