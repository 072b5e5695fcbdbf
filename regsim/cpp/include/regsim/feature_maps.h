// The parts of the 3D LoadData that are not generated, because they hold an array or deduce a type from a scalar.
#pragma once

namespace AscendC {
template <typename T> struct LoadData3DParamsV2 {
    uint8_t padList[4] = {};
    uint16_t l1H = 0, l1W = 0, channelSize = 0, kExtension = 0, mExtension = 0, kStartPt = 0, mStartPt = 0;
    uint8_t strideW = 1, strideH = 1, filterW = 1, filterH = 1, dilationFilterW = 1, dilationFilterH = 1;
    bool enTranspose = false, enSmallK = false;
    T padValue{};
    bool filterSizeW = false, filterSizeH = false, fMatrixCtrl = false;

    LoadData3DParamsV2() = default;
    LoadData3DParamsV2(const uint8_t pads[4], uint16_t height, uint16_t width, uint16_t channels, uint16_t k,
                       uint16_t m, uint16_t kStart, uint16_t mStart, uint8_t strideW, uint8_t strideH, uint8_t filterW,
                       uint8_t filterH, uint8_t dilationW, uint8_t dilationH, bool transposes, bool smallK, T padding,
                       bool wider = false, bool higher = false, bool right = false)
        : padList{pads[0], pads[1], pads[2], pads[3]}, l1H(height), l1W(width), channelSize(channels), kExtension(k),
          mExtension(m), kStartPt(kStart), mStartPt(mStart), strideW(strideW), strideH(strideH), filterW(filterW),
          filterH(filterH), dilationFilterW(dilationW), dilationFilterH(dilationH), enTranspose(transposes),
          enSmallK(smallK), padValue(padding), filterSizeW(wider), filterSizeH(higher), fMatrixCtrl(right) {}

    __regsim_value __python() const
    {
        using __regsim::of;
        return __REGSIM_MAKE("LoadData3DParamsV2", __regsim::items<4>(padList), of(l1H), of(l1W), of(channelSize),
                             of(kExtension), of(mExtension), of(kStartPt), of(mStartPt), of(strideW), of(strideH),
                             of(filterW), of(filterH), of(dilationFilterW), of(dilationFilterH), of(enTranspose),
                             of(enSmallK), of(padValue), of(filterSizeW), of(filterSizeH), of(fMatrixCtrl));
    }
};

inline void SetFmatrix(uint16_t l1H, uint16_t l1W, const uint8_t padList[4], FmatrixMode fmatrixMode)
{
    __REGSIM_CALL("SetFmatrix", __regsim_unsigned(l1H), __regsim_unsigned(l1W), __regsim::items<4>(padList),
                  __REGSIM_ENUM("FmatrixMode", fmatrixMode));
}

template <typename T> void SetLoadDataPaddingValue(T padValue)
{
    __REGSIM_CALL("SetLoadDataPaddingValue", __REGSIM_DTYPE(T), __regsim::of(padValue));
}
}  // namespace AscendC
