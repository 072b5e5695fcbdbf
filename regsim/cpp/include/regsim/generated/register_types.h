// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
namespace AscendC::Reg {
enum class DataCopyMode { DATA_BLOCK_COPY = 0 };
enum class GatherMaskMode { NO_STORE_REG = 0, STORE_REG = 1 };
enum class HighLowPart { LOWEST = 0, HIGHEST = 1 };
enum class HistogramsBinType { BIN0 = 0, BIN1 = 1, BIN2 = 2, BIN3 = 3, BIN4 = 4, BIN5 = 5, BIN6 = 6, BIN7 = 7 };
enum class HistogramsType { FREQUENCY = 0, ACCUMULATE = 1 };
enum class IndexOrder { INCREASE_ORDER = 0, DECREASE_ORDER = 1 };
enum class LoadDist { DIST_NORM = 0, DIST_BRC_B8 = 1, DIST_BRC_B16 = 2, DIST_BRC_B32 = 3, DIST_US_B8 = 6, DIST_US_B16 = 7, DIST_DS_B8 = 8, DIST_DS_B16 = 9, DIST_BDINTLV = 10, DIST_DINTLV_B8 = 11, DIST_DINTLV_B16 = 12, DIST_UNPACK_B8 = 13, DIST_UNPACK_B16 = 14, DIST_BLK = 15, DIST_E2B_B16 = 16, DIST_E2B_B32 = 17, DIST_UNPACK_B32 = 18, DIST_DINTLV_B32 = 19, DIST_UNPACK4_B8 = 20, DIST_SPLT4CHN_B8 = 21, DIST_SPLT2CHN_B8 = 22, DIST_SPLT2CHN_B16 = 23 };
enum class MaskDist { DIST_NORM = 0, DIST_US = 1, DIST_DS = 2, DIST_PACK = 3 };
enum class MaskMergeMode { UNKNOWN = 0, MERGING = 1, ZEROING = 2 };
enum class MaskPattern { ALL = 0, VL1 = 1, VL2 = 2, VL3 = 3, VL4 = 4, VL8 = 5, VL16 = 6, VL32 = 7, VL64 = 8, VL128 = 9, M3 = 10, M4 = 11, H = 12, Q = 13, ALLF = 15 };
enum class MemType { VEC_STORE = 0, VEC_LOAD = 1, SCALAR_STORE = 2, SCALAR_LOAD = 3, VEC_ALL = 4, SCALAR_ALL = 5 };
enum class PairReduce { SUM = 0 };
enum class PostLiteral { POST_MODE_NORMAL = 0, POST_MODE_UPDATE = 1 };
enum class RegLayout { UNKNOWN = -1, ZERO = 0, ONE = 1, TWO = 2, THREE = 3 };
enum class SatMode { UNKNOWN = -1, NO_SAT = 0, SAT = 1 };
enum class StoreDist { DIST_NORM_B8 = 0, DIST_NORM_B16 = 1, DIST_NORM_B32 = 2, DIST_FIRST_ELEMENT_B8 = 3, DIST_FIRST_ELEMENT_B16 = 4, DIST_FIRST_ELEMENT_B32 = 5, DIST_PACK_B16 = 6, DIST_PACK_B32 = 7, DIST_INTLV_B8 = 8, DIST_INTLV_B16 = 9, DIST_PACK_B64 = 10, DIST_INTLV_B32 = 11, DIST_PACK4_B32 = 12, DIST_MRG4CHN_B8 = 13, DIST_MRG2CHN_B8 = 14, DIST_MRG2CHN_B16 = 15, DIST_NORM = 16 };
struct CastTrait {
    RegLayout layoutMode{RegLayout::UNKNOWN};
    SatMode satMode{SatMode::UNKNOWN};
    MaskMergeMode mrgMode{MaskMergeMode::UNKNOWN};
    RoundMode roundMode{RoundMode::UNKNOWN};
    __regsim_value __python() const { return __REGSIM_MAKE("reg.CastTrait", __REGSIM_ENUM("reg.RegLayout", layoutMode), __REGSIM_ENUM("reg.SatMode", satMode), __REGSIM_ENUM("reg.MaskMergeMode", mrgMode), __REGSIM_ENUM("RoundMode", roundMode)); }
};
struct DivSpecificMode {
    MaskMergeMode mrgMode{MaskMergeMode::ZEROING};
    bool precisionMode{false};
    DivAlgo algo{DivAlgo::INTRINSIC};
    __regsim_value __python() const { return __REGSIM_MAKE("reg.DivSpecificMode", __REGSIM_ENUM("reg.MaskMergeMode", mrgMode), __regsim_bool(precisionMode), __REGSIM_ENUM("DivAlgo", algo)); }
};
struct ExpSpecificMode {
    MaskMergeMode mrgMode{MaskMergeMode::ZEROING};
    ExpAlgo algo{ExpAlgo::INTRINSIC};
    __regsim_value __python() const { return __REGSIM_MAKE("reg.ExpSpecificMode", __REGSIM_ENUM("reg.MaskMergeMode", mrgMode), __REGSIM_ENUM("ExpAlgo", algo)); }
};
struct LnSpecificMode {
    MaskMergeMode mrgMode{MaskMergeMode::ZEROING};
    LnAlgo algo{LnAlgo::INTRINSIC};
    __regsim_value __python() const { return __REGSIM_MAKE("reg.LnSpecificMode", __REGSIM_ENUM("reg.MaskMergeMode", mrgMode), __REGSIM_ENUM("LnAlgo", algo)); }
};
struct Log10SpecificMode {
    MaskMergeMode mrgMode{MaskMergeMode::ZEROING};
    Log10Algo algo{Log10Algo::INTRINSIC};
    __regsim_value __python() const { return __REGSIM_MAKE("reg.Log10SpecificMode", __REGSIM_ENUM("reg.MaskMergeMode", mrgMode), __REGSIM_ENUM("reg.Log10Algo", algo)); }
};
struct Log2SpecificMode {
    MaskMergeMode mrgMode{MaskMergeMode::ZEROING};
    Log2Algo algo{Log2Algo::INTRINSIC};
    __regsim_value __python() const { return __REGSIM_MAKE("reg.Log2SpecificMode", __REGSIM_ENUM("reg.MaskMergeMode", mrgMode), __REGSIM_ENUM("reg.Log2Algo", algo)); }
};
struct LogSpecificMode {
    MaskMergeMode mrgMode{MaskMergeMode::ZEROING};
    LogAlgo algo{LogAlgo::INTRINSIC};
    __regsim_value __python() const { return __REGSIM_MAKE("reg.LogSpecificMode", __REGSIM_ENUM("reg.MaskMergeMode", mrgMode), __REGSIM_ENUM("reg.LogAlgo", algo)); }
};
struct SqrtSpecificMode {
    MaskMergeMode mrgMode{MaskMergeMode::ZEROING};
    bool precisionMode{false};
    SqrtAlgo algo{SqrtAlgo::INTRINSIC};
    __regsim_value __python() const { return __REGSIM_MAKE("reg.SqrtSpecificMode", __REGSIM_ENUM("reg.MaskMergeMode", mrgMode), __regsim_bool(precisionMode), __REGSIM_ENUM("SqrtAlgo", algo)); }
};
using AscendC::DivAlgo;
using AscendC::ExpAlgo;
using AscendC::LnAlgo;
using AscendC::Log10Algo;
using AscendC::Log2Algo;
using AscendC::LogAlgo;
using AscendC::ReduceType;
using AscendC::RoundMode;
using AscendC::SqrtAlgo;
}
