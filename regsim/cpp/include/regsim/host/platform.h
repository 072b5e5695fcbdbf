// What host code asks about the chip. These are declarations, so that host code beside a kernel compiles.
#pragma once

#include <stdint.h>

enum class NpuArch { DAV_2201 = 2201, DAV_3002 = 3002, DAV_3510 = 3510 };

namespace platform_ascendc {
enum class CoreMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM };
enum class SocVersion { ASCEND910, ASCEND910B, ASCEND310P, ASCEND310B, ASCEND950, ASCEND910_95 = ASCEND950 };

class PlatformAscendC {
public:
    uint32_t GetCoreNum() const;
    uint32_t GetCoreNumAic() const;
    uint32_t GetCoreNumAiv() const;
    uint32_t GetVecRegLen() const;
    uint32_t GetLibApiWorkSpaceSize() const;
    uint32_t CalcTschBlockDim(uint32_t sliceNum, uint32_t aicCoreNum, uint32_t aivCoreNum) const;
    void GetCoreMemSize(const CoreMemType& memType, uint64_t& size) const;
    NpuArch GetCurNpuArch() const;
    SocVersion GetSocVersion() const;
};

class PlatformAscendCManager {
public:
    static PlatformAscendC* GetInstance(const char* socVersion = nullptr);
};
}  // namespace platform_ascendc
