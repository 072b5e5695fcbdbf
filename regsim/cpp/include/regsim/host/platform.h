// What host code asks about the chip. The answers are for the chip that it runs on, whatever name it gives.
#pragma once

#include <stdint.h>

#include "regsim/host/requests.h"

enum class NpuArch : uint32_t { DAV_1001 = 1001, DAV_2002 = 2002, DAV_2201 = 2201, DAV_3002 = 3002, DAV_3510 = 3510 };

namespace fe {
class PlatFormInfos;
}

namespace platform_ascendc {
enum class CoreMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT };
enum class SocVersion { ASCEND910, ASCEND910B, ASCEND310P, ASCEND310B, ASCEND950, ASCEND910_95 = ASCEND950, ASCEND910_93 = 11 };

class PlatformAscendC {
public:
    explicit PlatformAscendC(fe::PlatFormInfos*) {}
    uint32_t GetCoreNum() const { return ask("GetCoreNum"); }
    uint32_t GetCoreNumAic() const { return ask("GetCoreNumAic"); }
    uint32_t GetCoreNumAiv() const { return ask("GetCoreNumAiv"); }
    uint32_t GetVecRegLen() const { return ask("GetVecRegLen"); }
    uint32_t GetLibApiWorkSpaceSize() const { return ask("GetLibApiWorkSpaceSize"); }
    void GetCoreMemSize(const CoreMemType& memType, uint64_t& size) const { size = ask("GetCoreMemSize", (long)memType); }
    NpuArch GetCurNpuArch() const { return (NpuArch)ask("GetCurNpuArch"); }
    SocVersion GetSocVersion() const { return (SocVersion)ask("GetSocVersion"); }

    // The blocks of a launch in which each cube core comes with its share of the vector cores.
    uint32_t CalcTschNumBlocks(uint32_t sliceNum, uint32_t aicCoreNum, uint32_t aivCoreNum) const
    {
        const uint32_t share = aicCoreNum && aivCoreNum >= aicCoreNum ? aivCoreNum / aicCoreNum : 1;
        return (sliceNum + share - 1) / share;
    }
    uint32_t CalcTschBlockDim(uint32_t sliceNum, uint32_t aicCoreNum, uint32_t aivCoreNum) const
    {
        return CalcTschNumBlocks(sliceNum, aicCoreNum, aivCoreNum);
    }

private:
    static long ask(const char* name, long argument = 0)
    {
        return __regsim_request("platform", (long)name, __builtin_strlen(name), argument);
    }
};

class PlatformAscendCManager {
public:
    static PlatformAscendC* GetInstance(const char* = nullptr)
    {
        static PlatformAscendC platform(nullptr);
        return &platform;
    }
};
}  // namespace platform_ascendc
