// The tilings of the library's calls. Hosts copy them byte for byte, so they have all the vendor's fields, in order.
#pragma once

#include <stdint.h>

// The system's compiler reads this file too, in a project's plain C++.
#ifndef __REGSIM_MAKE
typedef void* __regsim_value;
#define __REGSIM_MAKE(...) nullptr
#endif

namespace AscendC::tiling {
struct TCubeTiling {
    int32_t usedCoreNum, M, N, Ka, Kb, singleCoreM, singleCoreN, singleCoreK, baseM, baseN, baseK;
    int32_t depthA1, depthB1, stepM, stepN, isBias, transLength, iterateOrder;
    int32_t shareMode, shareL1Size, shareL0CSize, shareUbSize, batchM, batchN, singleBatchM, singleBatchN;
    int32_t stepKa, stepKb, depthAL1CacheUB, depthBL1CacheUB, dbL0A, dbL0B, dbL0C;
    int32_t ALayoutInfoB, ALayoutInfoS, ALayoutInfoN, ALayoutInfoG, ALayoutInfoD;
    int32_t BLayoutInfoB, BLayoutInfoS, BLayoutInfoN, BLayoutInfoG, BLayoutInfoD;
    int32_t CLayoutInfoB, CLayoutInfoS1, CLayoutInfoN, CLayoutInfoG, CLayoutInfoS2, BatchNum, mxTypePara;

    __regsim_value __python() const
    {
        return __make(usedCoreNum, M, N, Ka, Kb, singleCoreM, singleCoreN, singleCoreK, baseM, baseN, baseK, depthA1,
                      depthB1, stepM, stepN, stepKa, stepKb, isBias, transLength, iterateOrder, dbL0A, dbL0B, dbL0C,
                      ALayoutInfoB, ALayoutInfoS, ALayoutInfoN, ALayoutInfoG, ALayoutInfoD, BLayoutInfoB, BLayoutInfoS,
                      BLayoutInfoN, BLayoutInfoG, BLayoutInfoD, CLayoutInfoB, CLayoutInfoS1, CLayoutInfoN, CLayoutInfoG,
                      CLayoutInfoS2, BatchNum, mxTypePara);
    }
    template <typename... Fields> static __regsim_value __make(Fields... fields)
    {
        return __REGSIM_MAKE("TCubeTiling", __regsim_signed(fields)...);
    }
};

struct SoftMaxTiling {
    uint32_t srcM = 0, srcK = 0, srcSize = 0, outMaxM = 0, outMaxK = 0, outMaxSize = 0, splitM = 0, splitK = 0;
    uint32_t splitSize = 0, reduceM = 0, reduceK = 0, reduceSize = 0, rangeM = 0, tailM = 0, tailSplitSize = 0;
    uint32_t tailReduceSize = 0;

    __regsim_value __python() const
    {
        return __REGSIM_MAKE("SoftMaxTiling", __regsim_unsigned(srcM), __regsim_unsigned(srcK));
    }
};
}  // namespace AscendC::tiling

using AscendC::tiling::SoftMaxTiling, AscendC::tiling::TCubeTiling;
namespace AscendC {
using tiling::SoftMaxTiling, tiling::TCubeTiling;
}

#include "regsim/library_tilings.h"
