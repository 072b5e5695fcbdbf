// The calls of the basic API whose C++ prototypes differ from Python's, mostly by a result in a reference.
#pragma once

namespace AscendC {
template <typename T, uint8_t dim, const auto& config = __regsim::unset, typename U>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const MultiCopyParams<U, dim>& params)
{
    __REGSIM_CALL("DataCopy", dst.__value, src.__value, params.__python(),
                  __regsim_keyword("dim", __regsim_unsigned(dim)), __regsim_keyword("config", config.__python()));
}

template <typename T> void DataCopy(const __regsim::Tensor<T>& dst, const __regsim::Tensor<T>& src,
                                    const SliceInfo dstSliceInfo[], const SliceInfo srcSliceInfo[],
                                    uint32_t dimValue = 1)
{
    __REGSIM_CALL("DataCopy", dst.__value, src.__value, __regsim::items<8>(dstSliceInfo, dimValue),
                  __regsim::items<8>(srcSliceInfo, dimValue), __regsim_unsigned(dimValue));
}

template <typename T, TPosition pos = TPosition::MAX> void SetPadValue(T paddingValue)
{
    __REGSIM_CALL("SetPadValue", __REGSIM_DTYPE(T), __regsim::of(paddingValue),
                  __regsim_keyword("pos", pos == TPosition::MAX ? nullptr : __REGSIM_POSITION(pos)));
}

constexpr GatherMaskMode defaultGatherMaskMode = GatherMaskMode::VERSION_V2;

#define __REGSIM_GATHER_MASK(pattern)                                                                                  \
    rsvdCnt = __regsim_to_integer(__REGSIM_CALL("GatherMask", dst.__value, src0.__value, pattern,                      \
                                                __regsim_bool(reduceMode), __regsim_unsigned(mask), params.__python(), \
                                                __regsim_keyword("mode", __REGSIM_ENUM("GatherMaskMode", mode))))

template <typename T, typename U, GatherMaskMode mode = defaultGatherMaskMode>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<U>& src1Pattern,
                bool reduceMode, uint32_t mask, const GatherMaskParams& params, uint64_t& rsvdCnt)
{
    __REGSIM_GATHER_MASK(src1Pattern.__value);
}

template <typename T, GatherMaskMode mode = defaultGatherMaskMode>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src0, int64_t src1Pattern, bool reduceMode,
                uint32_t mask, const GatherMaskParams& params, uint64_t& rsvdCnt)
{
    __REGSIM_GATHER_MASK(__regsim_signed(src1Pattern));
}
#undef __REGSIM_GATHER_MASK

template <typename T> void GetReduceRepeatMaxMinSpr(T& maxMinValue, T& maxMinIndex)
{
    __regsim_value result = __REGSIM_CALL("GetReduceRepeatMaxMinSpr", __REGSIM_DTYPE(T));
    maxMinValue = __regsim::to<T>(__regsim_item(result, 0));
    maxMinIndex = __regsim::to<T>(__regsim_item(result, 1));
}
template <typename T> void GetReduceRepeatMaxMinSpr(T& maxMinValue)
{
    T index;
    GetReduceRepeatMaxMinSpr(maxMinValue, index);
}
template <typename T, typename... Index> void GetReduceMaxMinCount(T& maxMinValue, Index&... maxMinIndex)
{
    GetReduceRepeatMaxMinSpr(maxMinValue, maxMinIndex...);
}

template <typename T>
void Concat(LocalTensor<T>& concat, const LocalTensor<T>& src, const LocalTensor<T>& tmp, int32_t repeatTime)
{
    __REGSIM_CALL("Concat", concat.__own(), src.__value, tmp.__value, __regsim_signed(repeatTime));
}

inline void GetMrgSortResult(uint16_t& count1, uint16_t& count2, uint16_t& count3, uint16_t& count4)
{
    __regsim_value counts = __REGSIM_CALL("GetMrgSortResult");
    count1 = __regsim_to_integer(__regsim_item(counts, 0));
    count2 = __regsim_to_integer(__regsim_item(counts, 1));
    count3 = __regsim_to_integer(__regsim_item(counts, 2));
    count4 = __regsim_to_integer(__regsim_item(counts, 3));
}

template <typename T, bool isExhaustedSuspension = false>
void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& sortList, const uint16_t elementCountList[4],
             uint32_t sortedNum[4], uint16_t validBit, int32_t repeatTime)
{
    __regsim_value counts = __REGSIM_CALL("cpp.api.values.new_list", __regsim_signed(4));
    __REGSIM_CALL("MrgSort", dst.__value, sortList.__python(), __regsim::items<4>(elementCountList), counts,
                  __regsim_unsigned(validBit), __regsim_signed(repeatTime),
                  __regsim_keyword("is_exhausted_suspension", __regsim_bool(isExhaustedSuspension)));
    for (int list = 0; isExhaustedSuspension && list < 4; ++list) {
        sortedNum[list] = __regsim_to_integer(__REGSIM_CALL("cpp.api.tensors.extent", counts, __regsim_signed(list)));
    }
}

template <typename T> void TransDataTo5HD(const LocalTensor<T> (&dstList)[16], const LocalTensor<T> (&srcList)[16],
                                          const TransDataTo5HDParams& params)
{
    __REGSIM_CALL("TransDataTo5HD", __regsim::items<16>(dstList), __regsim::items<16>(srcList), params.__python());
}

template <typename T, size_t... k> __regsim_value __addresses(const uint64_t* list, __regsim::Indices<size_t, k...>)
{
    return __regsim_tuple(0, __regsim_ub_pointer((void*)list[k], __REGSIM_DTYPE(T))...);
}

template <typename T>
void TransDataTo5HD(const uint64_t dstList[16], const uint64_t srcList[16], const TransDataTo5HDParams& params)
{
    __REGSIM_CALL("TransDataTo5HD", __addresses<T>(dstList, __regsim::UpTo<16>()),
                  __addresses<T>(srcList, __regsim::UpTo<16>()), params.__python(),
                  __regsim_keyword("dtype", __REGSIM_DTYPE(T)));
}

// The template's shapes only repeat the arguments, so that the vendor's compiler can fold them.
template <typename T, int constRank = -1, auto... constShapes>
void GetBroadcastTilingInfo(uint32_t rank, const uint32_t* dstShape, const uint32_t* srcShape, bool srcInnerPad,
                            BroadcastTiling& tiling)
{
    tiling.__rank = rank;
    tiling.__value =
        __REGSIM_CALL("GetBroadcastTilingInfo", __regsim_unsigned(rank), __regsim::items<9>(dstShape, rank),
                      __regsim::items<9>(srcShape, rank), __regsim_bool(srcInnerPad));
}

template <typename T, int constRank = -1, auto... constShapes>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t* dstShape, const uint32_t* srcShape,
               const BroadcastTiling* tiling)
{
    __REGSIM_CALL("Broadcast", dst.__value, src.__value, __regsim::items<9>(dstShape, tiling->__rank),
                  __regsim::items<9>(srcShape, tiling->__rank), tiling->__value);
}

// Only the shape of a softmax's tiling changes its result.
constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(const SoftMaxShapeInfo& shapeInfo, uint32_t dataTypeSize1,
                                                 uint32_t dataTypeSize2, uint32_t localWorkSpaceSize,
                                                 bool isUpdate = false, bool isBasicBlock = false,
                                                 bool isDataFormatNZ = false, bool isFlashOutputBrc = false)
{
    return {shapeInfo.srcM, shapeInfo.srcK, shapeInfo.srcM * shapeInfo.srcK};
}

// The library's inner spelling of SetVectorMask, which sources copy.
struct AscendCUtils {
    template <typename T, bool isSetMask = true, typename... Mask> static void SetMask(Mask... mask)
    {
        if constexpr (isSetMask) {
            SetVectorMask<T>(mask...);
        }
    }
    static void ResetMask() { AscendC::ResetMask(); }
    static void SetOverflow(uint64_t ctrlValue) { SetCtrlSpr<48, 48>(ctrlValue == 1); }
};

// Older spellings of the flags between cores, which need no memory here.
template <pipe_t pipe, uint8_t modeId = 2> void NotifyEvent(uint16_t flagId) { CrossCoreSetFlag<modeId, pipe>(flagId); }
inline void WaitEvent(uint16_t flagId) { wait_flag_dev(flagId); }
inline void SetSyncBaseAddr(uint64_t) {}
// It only keeps the vendor's compiler from reordering.
inline void Barrier() {}

template <EngineType engine, auto function, typename... Arguments> void Async(Arguments... arguments)
{
    if constexpr ((int32_t)engine == g_coreType) {
        function(arguments...);
    }
}
}  // namespace AscendC

using AscendC::GetSysWorkSpacePtr;
