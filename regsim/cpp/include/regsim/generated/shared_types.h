// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
namespace AscendC {
enum class SinAlgo { POLYNOMIAL_APPROXIMATION = 0, RADIAN_REDUCTION = 1 };
enum class ReducePattern { AR = 0, RA = 1 };
enum class SortType { RADIX_SORT = 0, MERGE_SORT = 1 };
enum class TopKAlgo { RADIX_SELECT = 0, MERGE_SORT = 1 };
enum class TopKMode { TOPK_NORMAL = 0, TOPK_NSMALL = 1 };
enum class TopKOrder { UNSET = 0, LARGEST = 1, SMALLEST = 2 };
struct SinConfig {
    SinAlgo algo{SinAlgo::POLYNOMIAL_APPROXIMATION};
    __regsim_value __python() const { return __REGSIM_MAKE("SinConfig", __REGSIM_ENUM("SinAlgo", algo)); }
};
struct SortConfig {
    SortType type{SortType::RADIX_SORT};
    bool isDescend{false};
    bool hasSrcIndex{false};
    bool hasDstIndex{false};
    __regsim_value __python() const { return __REGSIM_MAKE("SortConfig", __REGSIM_ENUM("SortType", type), __regsim_bool(isDescend), __regsim_bool(hasSrcIndex), __regsim_bool(hasDstIndex)); }
};
struct TopKConfig {
    TopKAlgo algo{TopKAlgo::MERGE_SORT};
    TopKOrder order{TopKOrder::UNSET};
    bool sorted{true};
    __regsim_value __python() const { return __REGSIM_MAKE("TopKConfig", __REGSIM_ENUM("TopKAlgo", algo), __REGSIM_ENUM("TopKOrder", order), __regsim_bool(sorted)); }
};
}
