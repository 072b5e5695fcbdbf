// What host code asks about the chip. The answers are for the chip that it runs on, whatever name it gives.
#pragma once

#include <stdint.h>
#include <stdlib.h>

#include "regsim/host/requests.h"

enum class NpuArch : uint32_t {
    DAV_1001 = 1001, DAV_2002 = 2002, DAV_2201 = 2201, DAV_3002 = 3002, DAV_3003 = 3003, DAV_3102 = 3102,
    DAV_3113 = 3113, DAV_3510 = 3510, DAV_5102 = 5102, DAV_RESV = 0xFFFF,
};

namespace __regsim {
inline long ask_platform(const char* name, long argument = 0)
{
    return __regsim_request("platform", (long)name, __builtin_strlen(name), argument);
}
}  // namespace __regsim

namespace fe {
enum class LocalMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM };

// A test may set the number of cores and the size of UB. What it leaves unset is the chip's.
class PlatFormInfos {
public:
    uint64_t __cores = 0, __ub_size = 0;

    bool Init() { return true; }
    void SetCoreNumByCoreType(const char*) {}
    template <typename Label, typename Map> void SetPlatformRes(const Label&, Map& values)
    {
        for (const auto& [name, value] : values) {
            if (name == "ai_core_cnt" || name == "ub_size") {
                (name == "ub_size" ? __ub_size : __cores) = strtoull(value.c_str(), nullptr, 10);
            }
        }
    }
    uint32_t GetCoreNum() const { return __cores ? __cores : __regsim::ask_platform("GetCoreNum"); }
    void GetLocalMemSize(LocalMemType type, uint64_t& size) const
    {
        size = type == LocalMemType::UB && __ub_size ? __ub_size : __regsim::ask_platform("GetCoreMemSize", (long)type);
    }
};

struct PlatformInfo {};
}  // namespace fe

namespace platform_ascendc {
enum class CoreMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT };
enum class SocVersion {
    ASCEND910, ASCEND910B, ASCEND310P, ASCEND310B, ASCEND950, ASCEND910_55, ASCEND910_95 = ASCEND950, ASCEND910_93 = 11,
    MC62 = 17, KIRINX90 = 19, KIRIN9030, RESERVED_VERSION = 99999,
};

class PlatformAscendC {
public:
    explicit PlatformAscendC(fe::PlatFormInfos* given) : infos(given ? *given : fe::PlatFormInfos()) {}
    uint32_t GetCoreNum() const { return infos.GetCoreNum(); }
    uint32_t GetCoreNumAic() const { return infos.__cores ? infos.__cores : ask("GetCoreNumAic"); }
    uint32_t GetCoreNumAiv() const { return infos.__cores ? infos.__cores : ask("GetCoreNumAiv"); }
    uint32_t GetVecRegLen() const { return ask("GetVecRegLen"); }
    uint32_t GetLibApiWorkSpaceSize() const { return ask("GetLibApiWorkSpaceSize"); }
    void GetCoreMemSize(const CoreMemType& memType, uint64_t& size) const { infos.GetLocalMemSize(fe::LocalMemType(memType), size); }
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
    static long ask(const char* name) { return __regsim::ask_platform(name); }

    fe::PlatFormInfos infos;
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
