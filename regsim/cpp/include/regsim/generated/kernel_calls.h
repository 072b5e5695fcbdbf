// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
namespace AscendC {
template <typename T = void, typename DstT, typename SrcT>
void Abs(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int32_t count)
{ __REGSIM_CALL("Abs", dst.__value, src.__value, __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void Abs(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Abs", dst.__value, src.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename DstT, typename Src0T, typename Src1T>
void AbsSub(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("AbsSub", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Acos(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Acos", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Acos(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Acos", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Acos(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Acos", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Acos(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Acos", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Acosh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Acosh", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Acosh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Acosh", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Acosh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Acosh", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Acosh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Acosh", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, typename DstT, typename Src0T, typename Src1T>
void Add(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("Add", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void Add(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Add", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename U = void, typename DstT, typename Src0T, typename Src1T>
void AddDeqRelu(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("AddDeqRelu", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, typename U = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void AddDeqRelu(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("AddDeqRelu", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename DstT, typename Src0T, typename Src1T>
void AddRelu(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("AddRelu", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void AddRelu(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("AddRelu", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename U = void, typename DstT, typename Src0T, typename Src1T>
void AddReluCast(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("AddReluCast", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, typename U = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void AddReluCast(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("AddReluCast", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void Adds(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Same<SrcT> scalarValue, int32_t count)
{ __REGSIM_CALL("Adds", dst.__value, src.__value, __regsim::of(scalarValue), __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void Adds(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Same<SrcT> scalarValue, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Adds", dst.__value, src.__value, __regsim::of(scalarValue), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename U = void, typename S = void, typename V = void, typename DstT>
void Adds(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, int32_t count)
{ __REGSIM_CALL("Adds", dst.__value, src0.__value, src1.__value, __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename U = void, typename S = void, typename V = void, typename DstT>
void Adds(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Adds", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T1 = void, typename T2 = void, bool isDataFormatNz = false, int64_t stepSizeMode = 0, typename SoftMaxResT, typename MaxTensorT>
bool AdjustSoftMaxRes(const LocalTensor<SoftMaxResT>& softMaxRes, const LocalTensor<MaxTensorT>& maxTensor, uint32_t fromBits, __regsim::Same<MaxTensorT> to, const SoftMaxShapeInfo& softmaxShapeInfo)
{ return __regsim::to<bool>(__REGSIM_CALL("AdjustSoftMaxRes", softMaxRes.__value, maxTensor.__value, __regsim_unsigned(fromBits), __regsim::of(to), softmaxShapeInfo.__python(), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz)), __regsim_keyword("step_size_mode", stepSizeMode == 0 ? nullptr : __regsim_signed(stepSizeMode)))); }
inline uint8_t AllocMutexID()
{ return __regsim::to<uint8_t>(__REGSIM_CALL("AllocMutexID")); }
template <typename T = void, typename DstT, typename Src0T, typename Src1T>
void And(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("And", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void And(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("And", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename U = void, typename S = void, typename V = void, typename DstT>
void Ands(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, int32_t count)
{ __REGSIM_CALL("Ands", dst.__value, src0.__value, src1.__value, __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename U = void, typename S = void, typename V = void, typename DstT>
void Ands(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Ands", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <const auto& config, typename DstT = void, typename SrcT = void, typename DstTensorT, typename SrcTensorT>
void AntiQuantize(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, __regsim::Side scale, __regsim::Side offset, const LocalTensor<uint8_t>& sharedTmpBuffer, const QuantizeParams& params)
{ __REGSIM_CALL("AntiQuantize", dstTensor.__value, srcTensor.__value, scale.__value, offset.__value, sharedTmpBuffer.__value, params.__python(), __regsim_keyword("config", config.__python())); }
template <const auto& config, typename DstT = void, typename SrcT = void, typename DstTensorT, typename SrcTensorT>
void AntiQuantize(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, __regsim::Side scale, __regsim::Side offset, const QuantizeParams& params)
{ __REGSIM_CALL("AntiQuantize", dstTensor.__value, srcTensor.__value, scale.__value, offset.__value, params.__python(), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename DstT>
void Arange(const LocalTensor<DstT>& dst, __regsim::Same<DstT> firstValue, __regsim::Same<DstT> diffValue, int32_t count)
{ __REGSIM_CALL("Arange", dst.__value, __regsim::of(firstValue), __regsim::of(diffValue), __regsim_signed(count)); }
template <typename T = void, typename DstT>
void ArithProgression(const LocalTensor<DstT>& dst, __regsim::Same<DstT> firstValue, __regsim::Same<DstT> diffValue, int32_t count)
{ __REGSIM_CALL("ArithProgression", dst.__value, __regsim::of(firstValue), __regsim::of(diffValue), __regsim_signed(count)); }
template <typename InputDataType = void, typename OutputDataType = void, bool isTranspose, typename DstT, typename SrcT>
void AscendAntiQuant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Side offset, __regsim::Side scale, const LocalTensor<uint8_t>& sharedTmpBuffer, int64_t k) __REGSIM_PREFERRED
{ __REGSIM_CALL("AscendAntiQuant", dst.__value, src.__value, offset.__value, scale.__value, sharedTmpBuffer.__value, __regsim_signed(k), __regsim_keyword("is_transpose", __regsim_bool(isTranspose))); }
template <typename InputDataType = void, typename OutputDataType = void, bool isTranspose, typename DstT, typename SrcT>
void AscendAntiQuant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Side offset, __regsim::Side scale, const LocalTensor<uint8_t>& sharedTmpBuffer, int64_t k, const AntiQuantShapeInfo& shapeInfo) __REGSIM_PREFERRED
{ __REGSIM_CALL("AscendAntiQuant", dst.__value, src.__value, offset.__value, scale.__value, sharedTmpBuffer.__value, __regsim_signed(k), shapeInfo.__python(), __regsim_keyword("is_transpose", __regsim_bool(isTranspose))); }
template <typename InputDataType = void, typename OutputDataType = void, bool isTranspose, typename DstT, typename SrcT>
void AscendAntiQuant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Side scale, const LocalTensor<uint8_t>& sharedTmpBuffer, int64_t k) __REGSIM_PREFERRED
{ __REGSIM_CALL("AscendAntiQuant", dst.__value, src.__value, scale.__value, sharedTmpBuffer.__value, __regsim_signed(k), __regsim_keyword("is_transpose", __regsim_bool(isTranspose))); }
template <typename InputDataType = void, typename OutputDataType = void, bool isTranspose, typename DstT, typename SrcT>
void AscendAntiQuant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Side scale, const LocalTensor<uint8_t>& sharedTmpBuffer, int64_t k, const AntiQuantShapeInfo& shapeInfo) __REGSIM_PREFERRED
{ __REGSIM_CALL("AscendAntiQuant", dst.__value, src.__value, scale.__value, sharedTmpBuffer.__value, __regsim_signed(k), shapeInfo.__python(), __regsim_keyword("is_transpose", __regsim_bool(isTranspose))); }
template <typename InputDataType = void, typename OutputDataType = void, bool isTranspose, typename DstT, typename SrcT>
void AscendAntiQuant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Side offset, __regsim::Side scale, int64_t k)
{ __REGSIM_CALL("AscendAntiQuant", dst.__value, src.__value, offset.__value, scale.__value, __regsim_signed(k), __regsim_keyword("is_transpose", __regsim_bool(isTranspose))); }
template <typename InputDataType = void, typename OutputDataType = void, bool isTranspose, typename DstT, typename SrcT>
void AscendAntiQuant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Side offset, __regsim::Side scale, int64_t k, const AntiQuantShapeInfo& shapeInfo)
{ __REGSIM_CALL("AscendAntiQuant", dst.__value, src.__value, offset.__value, scale.__value, __regsim_signed(k), shapeInfo.__python(), __regsim_keyword("is_transpose", __regsim_bool(isTranspose))); }
template <typename InputDataType = void, typename OutputDataType = void, bool isTranspose, typename DstT, typename SrcT>
void AscendAntiQuant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Side scale, int64_t k)
{ __REGSIM_CALL("AscendAntiQuant", dst.__value, src.__value, scale.__value, __regsim_signed(k), __regsim_keyword("is_transpose", __regsim_bool(isTranspose))); }
template <typename InputDataType = void, typename OutputDataType = void, bool isTranspose, typename DstT, typename SrcT>
void AscendAntiQuant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Side scale, int64_t k, const AntiQuantShapeInfo& shapeInfo)
{ __REGSIM_CALL("AscendAntiQuant", dst.__value, src.__value, scale.__value, __regsim_signed(k), shapeInfo.__python(), __regsim_keyword("is_transpose", __regsim_bool(isTranspose))); }
template <typename dstT = void, typename scaleT = void, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW, typename DstTensorT, typename SrcTensorT>
void AscendDequant(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, __regsim::Side deqScale, const LocalTensor<uint8_t>& sharedTmpBuffer, const DequantParams& params)
{ __REGSIM_CALL("AscendDequant", dstTensor.__value, srcTensor.__value, deqScale.__value, sharedTmpBuffer.__value, params.__python(), __regsim_keyword("mode", mode == DeQuantMode::DEQUANT_WITH_SINGLE_ROW ? nullptr : __REGSIM_ENUM("DeQuantMode", mode))); }
template <typename dstT = void, typename scaleT = void, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW, typename DstTensorT, typename SrcTensorT>
void AscendDequant(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, __regsim::Side deqScale, const DequantParams& params)
{ __REGSIM_CALL("AscendDequant", dstTensor.__value, srcTensor.__value, deqScale.__value, params.__python(), __regsim_keyword("mode", mode == DeQuantMode::DEQUANT_WITH_SINGLE_ROW ? nullptr : __REGSIM_ENUM("DeQuantMode", mode))); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void AscendQuant(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, float scale, float offset, uint32_t calCount) __REGSIM_PREFERRED
{ __REGSIM_CALL("AscendQuant", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_float(scale), __regsim_float(offset), __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void AscendQuant(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, float scale, float offset) __REGSIM_PREFERRED
{ __REGSIM_CALL("AscendQuant", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_float(scale), __regsim_float(offset), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT, typename ScaleTensorT>
void AscendQuant(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, const LocalTensor<ScaleTensorT>& scaleTensor, __regsim::Same<ScaleTensorT> offset, uint32_t scaleCount, uint32_t calCount) __REGSIM_PREFERRED
{ __REGSIM_CALL("AscendQuant", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, scaleTensor.__value, __regsim::of(offset), __regsim_unsigned(scaleCount), __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT, typename ScaleTensorT>
void AscendQuant(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, const LocalTensor<ScaleTensorT>& scaleTensor, __regsim::Same<ScaleTensorT> offset) __REGSIM_PREFERRED
{ __REGSIM_CALL("AscendQuant", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, scaleTensor.__value, __regsim::of(offset), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT, typename ScaleTensorT, typename OffsetTensorT>
void AscendQuant(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, const LocalTensor<ScaleTensorT>& scaleTensor, const LocalTensor<OffsetTensorT>& offsetTensor, uint32_t scaleCount, uint32_t offsetCount, uint32_t calCount) __REGSIM_PREFERRED
{ __REGSIM_CALL("AscendQuant", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, scaleTensor.__value, offsetTensor.__value, __regsim_unsigned(scaleCount), __regsim_unsigned(offsetCount), __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT, typename ScaleTensorT, typename OffsetTensorT>
void AscendQuant(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, const LocalTensor<ScaleTensorT>& scaleTensor, const LocalTensor<OffsetTensorT>& offsetTensor) __REGSIM_PREFERRED
{ __REGSIM_CALL("AscendQuant", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, scaleTensor.__value, offsetTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void AscendQuant(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, float scale, float offset, uint32_t calCount)
{ __REGSIM_CALL("AscendQuant", dstTensor.__value, srcTensor.__value, __regsim_float(scale), __regsim_float(offset), __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void AscendQuant(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, float scale, float offset)
{ __REGSIM_CALL("AscendQuant", dstTensor.__value, srcTensor.__value, __regsim_float(scale), __regsim_float(offset), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT, typename ScaleTensorT>
void AscendQuant(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<ScaleTensorT>& scaleTensor, __regsim::Same<ScaleTensorT> offset, uint32_t scaleCount, uint32_t calCount)
{ __REGSIM_CALL("AscendQuant", dstTensor.__value, srcTensor.__value, scaleTensor.__value, __regsim::of(offset), __regsim_unsigned(scaleCount), __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT, typename ScaleTensorT>
void AscendQuant(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<ScaleTensorT>& scaleTensor, __regsim::Same<ScaleTensorT> offset)
{ __REGSIM_CALL("AscendQuant", dstTensor.__value, srcTensor.__value, scaleTensor.__value, __regsim::of(offset), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT, typename ScaleTensorT, typename OffsetTensorT>
void AscendQuant(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<ScaleTensorT>& scaleTensor, const LocalTensor<OffsetTensorT>& offsetTensor, uint32_t scaleCount, uint32_t offsetCount, uint32_t calCount)
{ __REGSIM_CALL("AscendQuant", dstTensor.__value, srcTensor.__value, scaleTensor.__value, offsetTensor.__value, __regsim_unsigned(scaleCount), __regsim_unsigned(offsetCount), __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT, typename ScaleTensorT, typename OffsetTensorT>
void AscendQuant(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<ScaleTensorT>& scaleTensor, const LocalTensor<OffsetTensorT>& offsetTensor)
{ __REGSIM_CALL("AscendQuant", dstTensor.__value, srcTensor.__value, scaleTensor.__value, offsetTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Asin(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Asin", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Asin(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Asin", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Asin(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Asin", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Asin(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Asin", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Asinh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Asinh", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Asinh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Asinh", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Asinh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Asinh", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Asinh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Asinh", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Atan(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Atan", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Atan(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Atan", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Atan(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Atan", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Atan(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Atan", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Atanh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Atanh", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Atanh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Atanh", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Atanh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Atanh", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Atanh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Atanh", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, typename AddressT>
__regsim::Plain<AddressT> AtomicAdd(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> value)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("AtomicAdd", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(value))); }
template <typename T = void, typename AddressT>
__regsim::Plain<AddressT> AtomicCas(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> value1, __regsim::Same<__regsim::Plain<AddressT>> value2)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("AtomicCas", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(value1), __regsim::of(value2))); }
template <typename T = void, typename AddressT>
__regsim::Plain<AddressT> AtomicExch(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> value)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("AtomicExch", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(value))); }
template <typename T = void, typename AddressT>
__regsim::Plain<AddressT> AtomicMax(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> value)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("AtomicMax", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(value))); }
template <typename T = void, typename AddressT>
__regsim::Plain<AddressT> AtomicMin(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> value)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("AtomicMin", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(value))); }
template <typename T = void, typename U = void, typename DstT, typename SrcT>
void Axpy(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Same<SrcT> scalarValue, int32_t count)
{ __REGSIM_CALL("Axpy", dst.__value, src.__value, __regsim::of(scalarValue), __regsim_signed(count)); }
template <typename T = void, typename U = void, bool isSetMask = true, typename DstT, typename SrcT>
void Axpy(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Same<SrcT> scalarValue, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Axpy", dst.__value, src.__value, __regsim::of(scalarValue), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename U = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Axpy(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, __regsim::Same<SrcTensorT> scalarValue, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Axpy", dstTensor.__value, srcTensor.__value, __regsim::of(scalarValue), sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false, typename OutputT, typename OutputMeanT, typename OutputVarianceT, typename InputXT, typename GammT, typename BetaT>
void BatchNorm(const LocalTensor<OutputT>& output, const LocalTensor<OutputMeanT>& outputMean, const LocalTensor<OutputVarianceT>& outputVariance, const LocalTensor<InputXT>& inputX, const LocalTensor<GammT>& gamm, const LocalTensor<BetaT>& beta, const LocalTensor<uint8_t>& sharedTmpBuffer, __regsim::Same<BetaT> epsilon, const BatchNormTiling& tiling)
{ __REGSIM_CALL("BatchNorm", output.__value, outputMean.__value, outputVariance.__value, inputX.__value, gamm.__value, beta.__value, sharedTmpBuffer.__value, __regsim::of(epsilon), tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock))); }
template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false, typename OutputT, typename OutputMeanT, typename OutputVarianceT, typename InputXT, typename GammT, typename BetaT>
void BatchNorm(const LocalTensor<OutputT>& output, const LocalTensor<OutputMeanT>& outputMean, const LocalTensor<OutputVarianceT>& outputVariance, const LocalTensor<InputXT>& inputX, const LocalTensor<GammT>& gamm, const LocalTensor<BetaT>& beta, __regsim::Same<BetaT> epsilon, const BatchNormTiling& tiling)
{ __REGSIM_CALL("BatchNorm", output.__value, outputMean.__value, outputVariance.__value, inputX.__value, gamm.__value, beta.__value, __regsim::of(epsilon), tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock))); }
template <typename T = void, typename DstT, typename Src0T, typename Src0OffsetT, typename Src1T, typename SharedTmpBufferT>
void BilinearInterpolation(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src0OffsetT>& src0Offset, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t hRepeat, bool repeatMode, int64_t dstBlkStride, int64_t vROffset, int64_t vRepeat, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer)
{ __REGSIM_CALL("BilinearInterpolation", dst.__value, src0.__value, src0Offset.__value, src1.__value, mask.__value, __regsim_signed(hRepeat), __regsim_bool(repeatMode), __regsim_signed(dstBlkStride), __regsim_signed(vROffset), __regsim_signed(vRepeat), sharedTmpBuffer.__value); }
template <const auto& config = __regsim::unset, typename T = void, typename DstT, typename Src0T, typename Src1T>
void BitwiseAnd(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, uint32_t count)
{ __REGSIM_CALL("BitwiseAnd", dst.__value, src0.__value, src1.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <const auto& config = __regsim::unset, typename T = void, typename DstT, typename SrcT>
void BitwiseNot(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, uint32_t count)
{ __REGSIM_CALL("BitwiseNot", dst.__value, src.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <const auto& config = __regsim::unset, typename T = void, typename DstT, typename Src0T, typename Src1T>
void BitwiseOr(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, uint32_t count)
{ __REGSIM_CALL("BitwiseOr", dst.__value, src0.__value, src1.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <const auto& config = __regsim::unset, typename T = void, typename DstT, typename Src0T, typename Src1T>
void BitwiseXor(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, uint32_t count)
{ __REGSIM_CALL("BitwiseXor", dst.__value, src0.__value, src1.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void BlockReduceMax(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int64_t repeatTime, __regsim::Mask mask, int64_t dstRepStride, int64_t srcBlkStride, int64_t srcRepStride)
{ __REGSIM_CALL("BlockReduceMax", dst.__value, src.__value, __regsim_signed(repeatTime), mask.__value, __regsim_signed(dstRepStride), __regsim_signed(srcBlkStride), __regsim_signed(srcRepStride), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void BlockReduceMin(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int64_t repeatTime, __regsim::Mask mask, int64_t dstRepStride, int64_t srcBlkStride, int64_t srcRepStride)
{ __REGSIM_CALL("BlockReduceMin", dst.__value, src.__value, __regsim_signed(repeatTime), mask.__value, __regsim_signed(dstRepStride), __regsim_signed(srcBlkStride), __regsim_signed(srcRepStride), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void BlockReduceSum(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int64_t repeatTime, __regsim::Mask mask, int64_t dstRepStride, int64_t srcBlkStride, int64_t srcRepStride)
{ __REGSIM_CALL("BlockReduceSum", dst.__value, src.__value, __regsim_signed(repeatTime), mask.__value, __regsim_signed(dstRepStride), __regsim_signed(srcBlkStride), __regsim_signed(srcRepStride), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename DstT, typename SrcT>
void Brcb(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int64_t repeatTime, const BrcbRepeatParams& repeatParams)
{ __REGSIM_CALL("Brcb", dst.__value, src.__value, __regsim_signed(repeatTime), repeatParams.__python()); }
template <typename T = void, int64_t dim = -1, int64_t axis = -1, bool isReuseSource = false, typename DstLocalT, typename SrcLocalT>
void BroadCast(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, const uint32_t* dstShape, const uint32_t* srcShape)
{ __REGSIM_CALL("BroadCast", dstLocal.__value, srcLocal.__value, __regsim::items<dim>(dstShape), __regsim::items<dim>(srcShape), __regsim_keyword("dim", dim == -1 ? nullptr : __regsim_signed(dim)), __regsim_keyword("axis", axis == -1 ? nullptr : __regsim_signed(axis)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, int64_t dim = -1, int64_t axis = -1, bool isReuseSource = false, typename DstLocalT, typename SrcLocalT, typename SharedTmpBufferT>
void BroadCast(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, const uint32_t* dstShape, const uint32_t* srcShape, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer)
{ __REGSIM_CALL("BroadCast", dstLocal.__value, srcLocal.__value, __regsim::items<dim>(dstShape), __regsim::items<dim>(srcShape), sharedTmpBuffer.__value, __regsim_keyword("dim", dim == -1 ? nullptr : __regsim_signed(dim)), __regsim_keyword("axis", axis == -1 ? nullptr : __regsim_signed(axis)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, int64_t dim = -1, int64_t axis = -1, bool isReuseSource = false, typename DstLocalT, typename SrcLocalT>
void Broadcast(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, const uint32_t* dstShape, const uint32_t* srcShape)
{ __REGSIM_CALL("Broadcast", dstLocal.__value, srcLocal.__value, __regsim::items<dim>(dstShape), __regsim::items<dim>(srcShape), __regsim_keyword("dim", dim == -1 ? nullptr : __regsim_signed(dim)), __regsim_keyword("axis", axis == -1 ? nullptr : __regsim_signed(axis)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, int64_t dim = -1, int64_t axis = -1, bool isReuseSource = false, typename DstLocalT, typename SrcLocalT, typename SharedTmpBufferT>
void Broadcast(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, const uint32_t* dstShape, const uint32_t* srcShape, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer)
{ __REGSIM_CALL("Broadcast", dstLocal.__value, srcLocal.__value, __regsim::items<dim>(dstShape), __regsim::items<dim>(srcShape), sharedTmpBuffer.__value, __regsim_keyword("dim", dim == -1 ? nullptr : __regsim_signed(dim)), __regsim_keyword("axis", axis == -1 ? nullptr : __regsim_signed(axis)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, typename U = void, typename DstT, typename SrcT>
void Cast(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, RoundMode roundMode, int32_t count)
{ __REGSIM_CALL("Cast", dst.__value, src.__value, __REGSIM_ENUM("RoundMode", roundMode), __regsim_signed(count)); }
template <typename T = void, typename U = void, bool isSetMask = true, typename DstT, typename SrcT>
void Cast(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, RoundMode roundMode, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Cast", dst.__value, src.__value, __REGSIM_ENUM("RoundMode", roundMode), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename U = void, bool isVecDeq = true, bool halfBlock = true, typename DstT, typename SrcT>
void CastDeq(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int32_t count)
{ __REGSIM_CALL("CastDeq", dst.__value, src.__value, __regsim_signed(count), __regsim_keyword("is_vec_deq", isVecDeq == true ? nullptr : __regsim_bool(isVecDeq)), __regsim_keyword("half_block", halfBlock == true ? nullptr : __regsim_bool(halfBlock))); }
template <typename T = void, typename U = void, bool isSetMask = true, bool isVecDeq = true, bool halfBlock = true, typename DstT, typename SrcT>
void CastDeq(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("CastDeq", dst.__value, src.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("is_vec_deq", isVecDeq == true ? nullptr : __regsim_bool(isVecDeq)), __regsim_keyword("half_block", halfBlock == true ? nullptr : __regsim_bool(halfBlock))); }
template <typename T = void, typename U = void, bool isVecDeq = true, bool halfBlock = true, typename DstT, typename SrcT>
void CastDequant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int32_t count)
{ __REGSIM_CALL("CastDequant", dst.__value, src.__value, __regsim_signed(count), __regsim_keyword("is_vec_deq", isVecDeq == true ? nullptr : __regsim_bool(isVecDeq)), __regsim_keyword("half_block", halfBlock == true ? nullptr : __regsim_bool(halfBlock))); }
template <typename T = void, typename U = void, bool isSetMask = true, bool isVecDeq = true, bool halfBlock = true, typename DstT, typename SrcT>
void CastDequant(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("CastDequant", dst.__value, src.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("is_vec_deq", isVecDeq == true ? nullptr : __regsim_bool(isVecDeq)), __regsim_keyword("half_block", halfBlock == true ? nullptr : __regsim_bool(halfBlock))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Ceil(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Ceil", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Ceil(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Ceil", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <const auto& config = __regsim::unset, typename T = void, typename U = void, typename S = void, typename DstT, typename SrcT>
void Clamp(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Side min, __regsim::Side max, uint32_t count)
{ __REGSIM_CALL("Clamp", dst.__value, src.__value, min.__value, max.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void ClampMax(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, __regsim::Same<SrcTensorT> scalar, uint32_t calCount)
{ __REGSIM_CALL("ClampMax", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim::of(scalar), __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void ClampMax(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, __regsim::Same<SrcTensorT> scalar, uint32_t calCount)
{ __REGSIM_CALL("ClampMax", dstTensor.__value, srcTensor.__value, __regsim::of(scalar), __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void ClampMin(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, __regsim::Same<SrcTensorT> scalar, uint32_t calCount)
{ __REGSIM_CALL("ClampMin", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim::of(scalar), __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void ClampMin(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, __regsim::Same<SrcTensorT> scalar, uint32_t calCount)
{ __REGSIM_CALL("ClampMin", dstTensor.__value, srcTensor.__value, __regsim::of(scalar), __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <SpecialPurposeReg spr>
void ClearSpr()
{ __REGSIM_CALL("ClearSpr", __REGSIM_ENUM("SpecialPurposeReg", spr)); }
template <typename T = void, typename U = void, typename DstT, typename Src0T, typename Src1T>
void Compare(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, CMPMODE cmpMode, int32_t count)
{ __REGSIM_CALL("Compare", dst.__value, src0.__value, src1.__value, __REGSIM_ENUM("CMPMODE", cmpMode), __regsim_signed(count)); }
template <typename T = void, typename U = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void Compare(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, CMPMODE cmpMode, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Compare", dst.__value, src0.__value, src1.__value, __REGSIM_ENUM("CMPMODE", cmpMode), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename Src0T, typename Src1T>
void Compare(const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, CMPMODE cmpMode, __regsim::Mask mask, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Compare", src0.__value, src1.__value, __REGSIM_ENUM("CMPMODE", cmpMode), mask.__value, repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename U = void, typename DstT, typename Src0T>
void CompareScalar(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, __regsim::Same<Src0T> src1Scalar, CMPMODE cmpMode, int32_t count)
{ __REGSIM_CALL("CompareScalar", dst.__value, src0.__value, __regsim::of(src1Scalar), __REGSIM_ENUM("CMPMODE", cmpMode), __regsim_signed(count)); }
template <typename T = void, typename U = void, bool isSetMask = true, typename DstT, typename Src0T>
void CompareScalar(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, __regsim::Same<Src0T> src1Scalar, CMPMODE cmpMode, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("CompareScalar", dst.__value, src0.__value, __regsim::of(src1Scalar), __REGSIM_ENUM("CMPMODE", cmpMode), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T0 = void, typename T1 = void, bool isSetMask = true, const auto& config = __regsim::unset, typename T2 = void, typename T3 = void, typename T4 = void, typename DstT>
void CompareScalar(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, CMPMODE cmpMode, int32_t count)
{ __REGSIM_CALL("CompareScalar", dst.__value, src0.__value, src1.__value, __REGSIM_ENUM("CMPMODE", cmpMode), __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T0 = void, typename T1 = void, bool isSetMask = true, const auto& config = __regsim::unset, typename T2 = void, typename T3 = void, typename T4 = void, typename DstT>
void CompareScalar(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, CMPMODE cmpMode, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("CompareScalar", dst.__value, src0.__value, src1.__value, __REGSIM_ENUM("CMPMODE", cmpMode), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename U = void, typename DstT, typename Src0T>
void Compares(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, __regsim::Same<Src0T> src1Scalar, CMPMODE cmpMode, int32_t count)
{ __REGSIM_CALL("Compares", dst.__value, src0.__value, __regsim::of(src1Scalar), __REGSIM_ENUM("CMPMODE", cmpMode), __regsim_signed(count)); }
template <typename T = void, typename U = void, bool isSetMask = true, typename DstT, typename Src0T>
void Compares(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, __regsim::Same<Src0T> src1Scalar, CMPMODE cmpMode, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Compares", dst.__value, src0.__value, __regsim::of(src1Scalar), __REGSIM_ENUM("CMPMODE", cmpMode), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T0 = void, typename T1 = void, bool isSetMask = true, const auto& config = __regsim::unset, typename T2 = void, typename T3 = void, typename T4 = void, typename DstT>
void Compares(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, CMPMODE cmpMode, int32_t count)
{ __REGSIM_CALL("Compares", dst.__value, src0.__value, src1.__value, __REGSIM_ENUM("CMPMODE", cmpMode), __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T0 = void, typename T1 = void, bool isSetMask = true, const auto& config = __regsim::unset, typename T2 = void, typename T3 = void, typename T4 = void, typename DstT>
void Compares(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, CMPMODE cmpMode, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Compares", dst.__value, src0.__value, src1.__value, __REGSIM_ENUM("CMPMODE", cmpMode), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename DstT, typename SrcT>
void ConfusionTranspose(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src)
{ __REGSIM_CALL("ConfusionTranspose", dst.__value, src.__value); }
template <typename T = void, typename DstT, typename SrcT, typename SharedTmpBufferT>
void ConfusionTranspose(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, const TransposeParamsExt& transposeParams)
{ __REGSIM_CALL("ConfusionTranspose", dst.__value, src.__value, sharedTmpBuffer.__value, transposeParams.__python()); }
template <typename T = void, typename DstT, typename SrcT>
void ConfusionTranspose(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<uint8_t>& sharedTmpBuffer, TransposeType transposeType, const ConfusionTransposeTiling& tiling)
{ __REGSIM_CALL("ConfusionTranspose", dst.__value, src.__value, sharedTmpBuffer.__value, __REGSIM_ENUM("TransposeType", transposeType), tiling.__python()); }
template <typename T = void, typename DstT, typename SrcT>
void ConfusionTranspose(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, TransposeType transposeType, const ConfusionTransposeTiling& tiling)
{ __REGSIM_CALL("ConfusionTranspose", dst.__value, src.__value, __REGSIM_ENUM("TransposeType", transposeType), tiling.__python()); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void Copy(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int32_t count)
{ __REGSIM_CALL("Copy", dst.__value, src.__value, __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void Copy(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Mask mask, int64_t repeatTime, const CopyRepeatParams& repeatParams)
{ __REGSIM_CALL("Copy", dst.__value, src.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Cos(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Cos", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Cos(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Cos", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Cos(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Cos", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Cos(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Cos", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Cosh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Cosh", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Cosh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Cosh", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Cosh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Cosh", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Cosh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Cosh", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
inline int64_t CountBitsCntSameAsSignBit(uint64_t valueIn)
{ return __regsim::to<int64_t>(__REGSIM_CALL("CountBitsCntSameAsSignBit", __regsim_unsigned(valueIn))); }
inline int64_t CountLeadingZero(uint64_t valueIn)
{ return __regsim::to<int64_t>(__REGSIM_CALL("CountLeadingZero", __regsim_unsigned(valueIn))); }
template <typename T = void, typename DstT>
void CreateVecIndex(const LocalTensor<DstT>& dst, __regsim::Same<DstT> firstValue, int32_t count)
{ __REGSIM_CALL("CreateVecIndex", dst.__value, __regsim::of(firstValue), __regsim_signed(count)); }
template <typename T = void, typename DstT>
void CreateVecIndex(const LocalTensor<DstT>& dst, __regsim::Same<DstT> firstValue, __regsim::Mask mask, int64_t repeatTime, int64_t dstBlkStride, int64_t dstRepStride)
{ __REGSIM_CALL("CreateVecIndex", dst.__value, __regsim::of(firstValue), mask.__value, __regsim_signed(repeatTime), __regsim_signed(dstBlkStride), __regsim_signed(dstRepStride)); }
template <int64_t modeId, pipe_t pipe>
void CrossCoreSetFlag(int64_t flagId)
{ __REGSIM_CALL("CrossCoreSetFlag", __regsim_signed(modeId), __REGSIM_ENUM("pipe_t", pipe), __regsim_signed(flagId)); }
template <int64_t modeId = 0, pipe_t pipe = pipe_t::PIPE_S>
void CrossCoreWaitFlag(int64_t flagId)
{ __REGSIM_CALL("CrossCoreWaitFlag", __regsim_signed(flagId), __regsim_keyword("mode_id", modeId == 0 ? nullptr : __regsim_signed(modeId)), __regsim_keyword("pipe", pipe == pipe_t::PIPE_S ? nullptr : __REGSIM_ENUM("pipe_t", pipe))); }
template <typename T = void, const auto& config = __regsim::unset, typename DstTensorT, typename LastRowTensorT, typename SrcTensorT>
void CumSum(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<LastRowTensorT>& lastRowTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, const CumSumInfo& cumSumInfo)
{ __REGSIM_CALL("CumSum", dstTensor.__value, lastRowTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, cumSumInfo.__python(), __regsim_keyword("config", config.__python())); }
template <typename T = void, const auto& config = __regsim::unset, typename DstTensorT, typename LastRowTensorT, typename SrcTensorT>
void CumSum(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<LastRowTensorT>& lastRowTensor, const LocalTensor<SrcTensorT>& srcTensor, const CumSumInfo& cumSumInfo)
{ __REGSIM_CALL("CumSum", dstTensor.__value, lastRowTensor.__value, srcTensor.__value, cumSumInfo.__python(), __regsim_keyword("config", config.__python())); }
template <typename T = void, CacheLine entireType, DcciDst dcciDst = DcciDst::CACHELINE_OUT, typename DstT>
void DataCacheCleanAndInvalid(const __regsim::Tensor<DstT>& dst)
{ __REGSIM_CALL("DataCacheCleanAndInvalid", dst.__value, __regsim_keyword("entire_type", __REGSIM_ENUM("CacheLine", entireType)), __regsim_keyword("dcci_dst", dcciDst == DcciDst::CACHELINE_OUT ? nullptr : __REGSIM_ENUM("DcciDst", dcciDst))); }
template <typename T = void, typename SrcT>
void DataCachePreload(const __regsim::Tensor<SrcT>& src, int64_t cacheOffset)
{ __REGSIM_CALL("DataCachePreload", src.__value, __regsim_signed(cacheOffset)); }
template <typename T = void, typename DstT, typename SrcT>
void DataCopy(const __regsim::Tensor<DstT>& dst, const __regsim::Tensor<SrcT>& src, uint32_t count)
{ __REGSIM_CALL("DataCopy", dst.__value, src.__value, __regsim_unsigned(count)); }
template <typename T = void, typename DstT, typename SrcT>
void DataCopy(const __regsim::Tensor<DstT>& dst, const __regsim::Tensor<SrcT>& src, const DataCopyParams& repeatParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("DataCopy", dst.__value, src.__value, repeatParams.__python()); }
template <typename T = void, bool enableSmallC0 = false, typename DstT, typename SrcT>
void DataCopy(const __regsim::Tensor<DstT>& dst, const __regsim::Tensor<SrcT>& src, const Nd2NzParams& intriParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("DataCopy", dst.__value, src.__value, intriParams.__python(), __regsim_keyword("enable_small_c0", enableSmallC0 == false ? nullptr : __regsim_bool(enableSmallC0))); }
template <typename T = void, bool enableSmallC0 = false, typename DstT, typename SrcT>
void DataCopy(const __regsim::Tensor<DstT>& dst, const __regsim::Tensor<SrcT>& src, const Dn2NzParams& intriParams)
{ __REGSIM_CALL("DataCopy", dst.__value, src.__value, intriParams.__python(), __regsim_keyword("enable_small_c0", enableSmallC0 == false ? nullptr : __regsim_bool(enableSmallC0))); }
template <typename T = void, typename DstT, typename SrcT>
void DataCopy(const __regsim::Tensor<DstT>& dst, const __regsim::Tensor<SrcT>& src, const Nz2NdParamsFull& intriParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("DataCopy", dst.__value, src.__value, intriParams.__python()); }
template <typename T = void, typename U = void, typename DstT, typename SrcT>
void DataCopy(const __regsim::Tensor<DstT>& dst, const LocalTensor<SrcT>& src, const DataCopyCO12DstParams& intriParams)
{ __REGSIM_CALL("DataCopy", dst.__value, src.__value, intriParams.__python()); }
template <typename T = void, int64_t subBlockId = 0, typename DstT, typename SrcT>
void DataCopyL1ToUB(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, uint32_t count)
{ __REGSIM_CALL("DataCopyL1ToUB", dst.__value, src.__value, __regsim_unsigned(count), __regsim_keyword("sub_block_id", subBlockId == 0 ? nullptr : __regsim_signed(subBlockId))); }
template <typename T = void, int64_t subBlockId = 0, typename DstT, typename SrcT>
void DataCopyL1ToUB(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const DataCopyParams& repeatParams)
{ __REGSIM_CALL("DataCopyL1ToUB", dst.__value, src.__value, repeatParams.__python(), __regsim_keyword("sub_block_id", subBlockId == 0 ? nullptr : __regsim_signed(subBlockId))); }
template <typename T = void, PaddingMode mode = PaddingMode::Normal, typename DstT, typename SrcT, typename PadParamsT = SrcT>
void DataCopyPad(const LocalTensor<DstT>& dst, const GlobalTensor<SrcT>& src, const DataCopyExtParams& dataCopyParams, const DataCopyPadExtParams<PadParamsT>& padParams)
{ __REGSIM_CALL("DataCopyPad", dst.__value, src.__value, dataCopyParams.__python(), padParams.__python(), __regsim_keyword("mode", mode == PaddingMode::Normal ? nullptr : __REGSIM_ENUM("PaddingMode", mode))); }
template <typename T = void, PaddingMode mode = PaddingMode::Normal, typename DstT, typename SrcT>
void DataCopyPad(const LocalTensor<DstT>& dst, const GlobalTensor<SrcT>& src, const DataCopyParams& dataCopyParams, const DataCopyPadParams& padParams)
{ __REGSIM_CALL("DataCopyPad", dst.__value, src.__value, dataCopyParams.__python(), padParams.__python(), __regsim_keyword("mode", mode == PaddingMode::Normal ? nullptr : __REGSIM_ENUM("PaddingMode", mode))); }
template <typename T = void, PaddingMode mode = PaddingMode::Normal, typename DstT, typename SrcT>
void DataCopyPad(const GlobalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const DataCopyExtParams& dataCopyParams)
{ __REGSIM_CALL("DataCopyPad", dst.__value, src.__value, dataCopyParams.__python(), __regsim_keyword("mode", mode == PaddingMode::Normal ? nullptr : __REGSIM_ENUM("PaddingMode", mode))); }
template <typename T = void, PaddingMode mode = PaddingMode::Normal, typename DstT, typename SrcT>
void DataCopyPad(const GlobalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const DataCopyParams& dataCopyParams)
{ __REGSIM_CALL("DataCopyPad", dst.__value, src.__value, dataCopyParams.__python(), __regsim_keyword("mode", mode == PaddingMode::Normal ? nullptr : __REGSIM_ENUM("PaddingMode", mode))); }
template <typename T = void, typename DstT, typename SrcT>
void DataCopyPad(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const DataCopyExtParams& dataCopyParams, const Nd2NzParams& nd2nzParams)
{ __REGSIM_CALL("DataCopyPad", dst.__value, src.__value, dataCopyParams.__python(), nd2nzParams.__python()); }
template <typename T = void, typename DstT, typename SrcT>
void DataCopyPad(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const DataCopyParams& dataCopyParams, const Nd2NzParams& nd2nzParams)
{ __REGSIM_CALL("DataCopyPad", dst.__value, src.__value, dataCopyParams.__python(), nd2nzParams.__python()); }
template <MemDsbT arg0>
void DataSyncBarrier()
{ __REGSIM_CALL("DataSyncBarrier", __REGSIM_ENUM("MemDsbT", arg0)); }
template <typename T = void, typename Dst0T, typename Dst1T, typename Src0T, typename Src1T>
void DeInterleave(const LocalTensor<Dst0T>& dst0, const LocalTensor<Dst1T>& dst1, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("DeInterleave", dst0.__value, dst1.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, typename Dst0T, typename Dst1T, typename SrcT>
void DeInterleave(const LocalTensor<Dst0T>& dst0, const LocalTensor<Dst1T>& dst1, const LocalTensor<SrcT>& src, int32_t srcCount)
{ __REGSIM_CALL("DeInterleave", dst0.__value, dst1.__value, src.__value, __regsim_signed(srcCount)); }
template <typename T = void, bool isReuseSrc = false, bool isBasicBlock = false, typename DstLocalT, typename MeanLocalT, typename RstdLocalT, typename SrcLocalT, typename GxLocalT, typename BetaLocalT, typename GammaLocalT>
void DeepNorm(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<MeanLocalT>& meanLocal, const LocalTensor<RstdLocalT>& rstdLocal, const LocalTensor<SrcLocalT>& srcLocal, const LocalTensor<GxLocalT>& gxLocal, const LocalTensor<BetaLocalT>& betaLocal, const LocalTensor<GammaLocalT>& gammaLocal, const LocalTensor<uint8_t>& sharedTmpBuffer, __regsim::Same<GammaLocalT> alpha, __regsim::Same<GammaLocalT> epsilon, const DeepNormTiling& tiling)
{ __REGSIM_CALL("DeepNorm", dstLocal.__value, meanLocal.__value, rstdLocal.__value, srcLocal.__value, gxLocal.__value, betaLocal.__value, gammaLocal.__value, sharedTmpBuffer.__value, __regsim::of(alpha), __regsim::of(epsilon), tiling.__python(), __regsim_keyword("is_reuse_src", isReuseSrc == false ? nullptr : __regsim_bool(isReuseSrc)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock))); }
template <typename T = void, bool isReuseSrc = false, bool isBasicBlock = false, typename DstLocalT, typename MeanLocalT, typename RstdLocalT, typename SrcLocalT, typename GxLocalT, typename BetaLocalT, typename GammaLocalT>
void DeepNorm(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<MeanLocalT>& meanLocal, const LocalTensor<RstdLocalT>& rstdLocal, const LocalTensor<SrcLocalT>& srcLocal, const LocalTensor<GxLocalT>& gxLocal, const LocalTensor<BetaLocalT>& betaLocal, const LocalTensor<GammaLocalT>& gammaLocal, __regsim::Same<GammaLocalT> alpha, __regsim::Same<GammaLocalT> epsilon, const DeepNormTiling& tiling)
{ __REGSIM_CALL("DeepNorm", dstLocal.__value, meanLocal.__value, rstdLocal.__value, srcLocal.__value, gxLocal.__value, betaLocal.__value, gammaLocal.__value, __regsim::of(alpha), __regsim::of(epsilon), tiling.__python(), __regsim_keyword("is_reuse_src", isReuseSrc == false ? nullptr : __regsim_bool(isReuseSrc)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock))); }
template <const auto& config, typename DstT = void, typename SrcT = void, typename DstTensorT, typename SrcTensorT>
void Dequantize(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, __regsim::Side scale, __regsim::Side offset, const LocalTensor<uint8_t>& sharedTmpBuffer, const QuantizeParams& params)
{ __REGSIM_CALL("Dequantize", dstTensor.__value, srcTensor.__value, scale.__value, offset.__value, sharedTmpBuffer.__value, params.__python(), __regsim_keyword("config", config.__python())); }
template <const auto& config, typename DstT = void, typename SrcT = void, typename DstTensorT, typename SrcTensorT>
void Dequantize(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, __regsim::Side scale, __regsim::Side offset, const QuantizeParams& params)
{ __REGSIM_CALL("Dequantize", dstTensor.__value, srcTensor.__value, scale.__value, offset.__value, params.__python(), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Digamma(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Digamma", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Digamma(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Digamma", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
inline void DisableDmaAtomic()
{ __REGSIM_CALL("DisableDmaAtomic"); }
template <typename T = void, const auto& config = __regsim::unset, typename DstT, typename Src0T, typename Src1T>
void Div(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("Div", dst.__value, src0.__value, src1.__value, __regsim_signed(count), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename DstT, typename Src0T, typename Src1T>
void Div(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Div", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename U = void, typename S = void, typename V = void, typename DstT>
void Divs(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, int32_t count)
{ __REGSIM_CALL("Divs", dst.__value, src0.__value, src1.__value, __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename U = void, typename S = void, typename V = void, typename DstT>
void Divs(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Divs", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isInitBitMode = false, int64_t dropOutMode = 0, typename DstLocalT, typename SrcLocalT, typename MaskLocalT>
void DropOut(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, const LocalTensor<MaskLocalT>& maskLocal, const LocalTensor<uint8_t>& sharedTmpBuffer, float keepProb, const DropOutShapeInfo& info)
{ __REGSIM_CALL("DropOut", dstLocal.__value, srcLocal.__value, maskLocal.__value, sharedTmpBuffer.__value, __regsim_float(keepProb), info.__python(), __regsim_keyword("is_init_bit_mode", isInitBitMode == false ? nullptr : __regsim_bool(isInitBitMode)), __regsim_keyword("drop_out_mode", dropOutMode == 0 ? nullptr : __regsim_signed(dropOutMode))); }
template <typename T = void, bool isInitBitMode = false, int64_t dropOutMode = 0, typename DstLocalT, typename SrcLocalT, typename MaskLocalT>
void DropOut(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, const LocalTensor<MaskLocalT>& maskLocal, float keepProb, const DropOutShapeInfo& info)
{ __REGSIM_CALL("DropOut", dstLocal.__value, srcLocal.__value, maskLocal.__value, __regsim_float(keepProb), info.__python(), __regsim_keyword("is_init_bit_mode", isInitBitMode == false ? nullptr : __regsim_bool(isInitBitMode)), __regsim_keyword("drop_out_mode", dropOutMode == 0 ? nullptr : __regsim_signed(dropOutMode))); }
template <typename T = void, typename TensorT>
void DumpAccChkPoint(const __regsim::Tensor<TensorT>& tensor, uint32_t index, uint32_t countOff, uint32_t dumpSize)
{ __REGSIM_CALL("DumpAccChkPoint", tensor.__value, __regsim_unsigned(index), __regsim_unsigned(countOff), __regsim_unsigned(dumpSize)); }
template <typename T = void, typename TensorT>
void DumpTensor(const __regsim::Tensor<TensorT>& tensor, uint32_t desc, uint32_t dumpSize)
{ __REGSIM_CALL("DumpTensor", tensor.__value, __regsim_unsigned(desc), __regsim_unsigned(dumpSize)); }
template <typename T = void, typename TensorT>
void DumpTensor(const __regsim::Tensor<TensorT>& tensor, uint32_t desc, uint32_t dumpSize, const ShapeInfo& shapeInfo)
{ __REGSIM_CALL("DumpTensor", tensor.__value, __regsim_unsigned(desc), __regsim_unsigned(dumpSize), shapeInfo.__python()); }
template <typename T = void, typename DstT>
void Duplicate(const LocalTensor<DstT>& dst, __regsim::Same<DstT> scalarValue, int32_t count)
{ __REGSIM_CALL("Duplicate", dst.__value, __regsim::of(scalarValue), __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT>
void Duplicate(const LocalTensor<DstT>& dst, __regsim::Same<DstT> scalarValue, __regsim::Mask mask, int64_t repeatTime, int64_t dstBlockStride, int64_t dstRepeatStride)
{ __REGSIM_CALL("Duplicate", dst.__value, __regsim::of(scalarValue), mask.__value, __regsim_signed(repeatTime), __regsim_signed(dstBlockStride), __regsim_signed(dstRepeatStride), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename DstT, typename SrcT>
void Duplicate(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int32_t count)
{ __REGSIM_CALL("Duplicate", dst.__value, src.__value, __regsim_signed(count)); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Erf(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Erf", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Erf(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Erf", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Erf(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Erf", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Erf(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Erf", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Erfc(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Erfc", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Erfc(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Erfc", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Erfc(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Erfc", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Erfc(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Erfc", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, const auto& config = __regsim::unset, typename DstT, typename SrcT>
void Exp(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int32_t count)
{ __REGSIM_CALL("Exp", dst.__value, src.__value, __regsim_signed(count), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename DstT, typename SrcT>
void Exp(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Exp", dst.__value, src.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, int64_t taylorExpandLevel, bool isReuseSource = false, typename DstLocalT, typename SrcLocalT>
void Exp(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Exp", dstLocal.__value, srcLocal.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("taylor_expand_level", __regsim_signed(taylorExpandLevel)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, int64_t taylorExpandLevel, bool isReuseSource = false, typename DstLocalT, typename SrcLocalT>
void Exp(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, uint32_t calCount)
{ __REGSIM_CALL("Exp", dstLocal.__value, srcLocal.__value, __regsim_unsigned(calCount), __regsim_keyword("taylor_expand_level", __regsim_signed(taylorExpandLevel)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, typename U = void, typename DstT, typename Src0T, typename Src1T>
void ExpSub(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("ExpSub", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, typename DstValueT, typename DstIndexT, typename SortedT>
void Extract(const LocalTensor<DstValueT>& dstValue, const LocalTensor<DstIndexT>& dstIndex, const LocalTensor<SortedT>& sorted, int64_t repeatTime)
{ __REGSIM_CALL("Extract", dstValue.__value, dstIndex.__value, sorted.__value, __regsim_signed(repeatTime)); }
template <typename T = void, bool highPrecision = false, bool highPerformance = false, typename DstLocalT, typename SrcLocalT>
void FasterGelu(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t dataSize)
{ __REGSIM_CALL("FasterGelu", dstLocal.__value, srcLocal.__value, sharedTmpBuffer.__value, __regsim_unsigned(dataSize), __regsim_keyword("high_precision", highPrecision == false ? nullptr : __regsim_bool(highPrecision)), __regsim_keyword("high_performance", highPerformance == false ? nullptr : __regsim_bool(highPerformance))); }
template <typename T = void, bool highPrecision = false, bool highPerformance = false, typename DstLocalT, typename SrcLocalT>
void FasterGelu(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, uint32_t dataSize)
{ __REGSIM_CALL("FasterGelu", dstLocal.__value, srcLocal.__value, __regsim_unsigned(dataSize), __regsim_keyword("high_precision", highPrecision == false ? nullptr : __regsim_bool(highPrecision)), __regsim_keyword("high_performance", highPerformance == false ? nullptr : __regsim_bool(highPerformance))); }
template <typename T = void, bool highPrecision = false, bool highPerformance = false, typename DstLocalT, typename SrcLocalT>
void FasterGeluV2(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t dataSize)
{ __REGSIM_CALL("FasterGeluV2", dstLocal.__value, srcLocal.__value, sharedTmpBuffer.__value, __regsim_unsigned(dataSize), __regsim_keyword("high_precision", highPrecision == false ? nullptr : __regsim_bool(highPrecision)), __regsim_keyword("high_performance", highPerformance == false ? nullptr : __regsim_bool(highPerformance))); }
template <typename T = void, bool highPrecision = false, bool highPerformance = false, typename DstLocalT, typename SrcLocalT>
void FasterGeluV2(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, uint32_t dataSize)
{ __REGSIM_CALL("FasterGeluV2", dstLocal.__value, srcLocal.__value, __regsim_unsigned(dataSize), __regsim_keyword("high_precision", highPrecision == false ? nullptr : __regsim_bool(highPrecision)), __regsim_keyword("high_performance", highPerformance == false ? nullptr : __regsim_bool(highPerformance))); }
template <typename T = void, typename DstT, typename InitConstValueParamsT = DstT>
void Fill(const LocalTensor<DstT>& dst, const InitConstValueParams<InitConstValueParamsT>& initConstValueParams)
{ __REGSIM_CALL("Fill", dst.__value, initConstValueParams.__python()); }
template <typename T = void, typename GmWorkspaceAddrT>
void Fill(const GlobalTensor<GmWorkspaceAddrT>& gmWorkspaceAddr, uint64_t size, __regsim::Same<GmWorkspaceAddrT> value)
{ __REGSIM_CALL("Fill", gmWorkspaceAddr.__value, __regsim_unsigned(size), __regsim::of(value)); }
template <typename T = void, typename U = void, const auto& config = __regsim::unset, typename DstT, typename SrcT>
void Fixpipe(const __regsim::Tensor<DstT>& dst, const LocalTensor<SrcT>& src, const FixpipeParamsV220& intriParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("Fixpipe", dst.__value, src.__value, intriParams.__python(), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename U = void, const auto& config = __regsim::unset, typename DstT, typename SrcT, CO2Layout IntriParamsT>
void Fixpipe(const __regsim::Tensor<DstT>& dst, const LocalTensor<SrcT>& src, const FixpipeParamsArch3510<IntriParamsT>& intriParams)
{ __REGSIM_CALL("Fixpipe", dst.__value, src.__value, intriParams.__python(), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename U = void, const auto& config = __regsim::unset, typename S = void, typename DstT, typename SrcT, typename CbufWorkspaceT>
void Fixpipe(const __regsim::Tensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<CbufWorkspaceT>& cbufWorkspace, const FixpipeParamsV220& intriParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("Fixpipe", dst.__value, src.__value, cbufWorkspace.__value, intriParams.__python(), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename U = void, const auto& config = __regsim::unset, typename DstT, typename SrcT, typename CbufWorkspaceT, CO2Layout IntriParamsT>
void Fixpipe(const __regsim::Tensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<CbufWorkspaceT>& cbufWorkspace, const FixpipeParamsArch3510<IntriParamsT>& intriParams)
{ __REGSIM_CALL("Fixpipe", dst.__value, src.__value, cbufWorkspace.__value, intriParams.__python(), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Floor(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Floor", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Floor(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Floor", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <const auto& config = __regsim::unset, typename T = void, typename DstT, typename Src0T, typename Src1T, typename Src2T>
void Fma(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, const LocalTensor<Src2T>& src2, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t count)
{ __REGSIM_CALL("Fma", dst.__value, src0.__value, src1.__value, src2.__value, sharedTmpBuffer.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <const auto& config = __regsim::unset, typename T = void, typename DstT, typename Src0T, typename Src1T, typename Src2T>
void Fma(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, const LocalTensor<Src2T>& src2, uint32_t count)
{ __REGSIM_CALL("Fma", dst.__value, src0.__value, src1.__value, src2.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename Src0TensorT, typename Src1TensorT>
void Fmod(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<Src0TensorT>& src0Tensor, const LocalTensor<Src1TensorT>& src1Tensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Fmod", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename Src0TensorT, typename Src1TensorT>
void Fmod(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<Src0TensorT>& src0Tensor, const LocalTensor<Src1TensorT>& src1Tensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Fmod", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename Src0TensorT, typename Src1TensorT>
void Fmod(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<Src0TensorT>& src0Tensor, const LocalTensor<Src1TensorT>& src1Tensor, uint32_t calCount)
{ __REGSIM_CALL("Fmod", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename Src0TensorT, typename Src1TensorT>
void Fmod(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<Src0TensorT>& src0Tensor, const LocalTensor<Src1TensorT>& src1Tensor)
{ __REGSIM_CALL("Fmod", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Frac(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Frac", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Frac(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Frac", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Frac(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Frac", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Frac(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Frac", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, typename DstT, typename Src0T, typename Src1T>
void FusedAbsSub(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("FusedAbsSub", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, typename U = void, typename DstT, typename Src0T, typename Src1T>
void FusedExpSub(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("FusedExpSub", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, typename DstT, typename Src0T, typename Src1T>
void FusedMulAdd(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("FusedMulAdd", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void FusedMulAdd(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("FusedMulAdd", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename DstT, typename Src0T, typename Src1T>
void FusedMulAddRelu(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("FusedMulAddRelu", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void FusedMulAddRelu(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("FusedMulAddRelu", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T0 = void, typename T1 = void, const auto& config = __regsim::unset, typename T2 = void, typename T3 = void, typename T4 = void, typename DstT>
void FusedMulsCast(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, int32_t count)
{ __REGSIM_CALL("FusedMulsCast", dst.__value, src0.__value, src1.__value, __regsim_signed(count), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename DstT, typename SrcT, typename SrcOffsetT>
void Gather(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<SrcOffsetT>& srcOffset, uint32_t srcBaseAddr, int32_t count)
{ __REGSIM_CALL("Gather", dst.__value, src.__value, srcOffset.__value, __regsim_unsigned(srcBaseAddr), __regsim_signed(count)); }
template <typename T = void, typename DstT, typename SrcT, typename SrcOffsetT>
void Gather(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<SrcOffsetT>& srcOffset, uint32_t srcBaseAddr, __regsim::Mask mask, int64_t repeatTime, int64_t dstRepStride)
{ __REGSIM_CALL("Gather", dst.__value, src.__value, srcOffset.__value, __regsim_unsigned(srcBaseAddr), mask.__value, __regsim_signed(repeatTime), __regsim_signed(dstRepStride)); }
template <typename T = void, typename DstT, typename SrcT, typename OffsetT>
void Gatherb(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<OffsetT>& offset, int64_t repeatTime, const GatherRepeatParams& repeatParams)
{ __REGSIM_CALL("Gatherb", dst.__value, src.__value, offset.__value, __regsim_signed(repeatTime), repeatParams.__python()); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensor0T, typename SrcTensor1T>
void GeGLU(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensor0T>& srcTensor0, const LocalTensor<SrcTensor1T>& srcTensor1, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("GeGLU", dstTensor.__value, srcTensor0.__value, srcTensor1.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensor0T, typename SrcTensor1T>
void GeGLU(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensor0T>& srcTensor0, const LocalTensor<SrcTensor1T>& srcTensor1, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("GeGLU", dstTensor.__value, srcTensor0.__value, srcTensor1.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensor0T, typename SrcTensor1T>
void GeGLU(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensor0T>& srcTensor0, const LocalTensor<SrcTensor1T>& srcTensor1, uint32_t calCount)
{ __REGSIM_CALL("GeGLU", dstTensor.__value, srcTensor0.__value, srcTensor1.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensor0T, typename SrcTensor1T>
void GeGLU(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensor0T>& srcTensor0, const LocalTensor<SrcTensor1T>& srcTensor1)
{ __REGSIM_CALL("GeGLU", dstTensor.__value, srcTensor0.__value, srcTensor1.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool highPrecision = false, bool highPerformance = false, typename DstLocalT, typename SrcLocalT>
void Gelu(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t dataSize)
{ __REGSIM_CALL("Gelu", dstLocal.__value, srcLocal.__value, sharedTmpBuffer.__value, __regsim_unsigned(dataSize), __regsim_keyword("high_precision", highPrecision == false ? nullptr : __regsim_bool(highPrecision)), __regsim_keyword("high_performance", highPerformance == false ? nullptr : __regsim_bool(highPerformance))); }
template <typename T = void, bool highPrecision = false, bool highPerformance = false, typename DstLocalT, typename SrcLocalT>
void Gelu(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, uint32_t dataSize)
{ __REGSIM_CALL("Gelu", dstLocal.__value, srcLocal.__value, __regsim_unsigned(dataSize), __regsim_keyword("high_precision", highPrecision == false ? nullptr : __regsim_bool(highPrecision)), __regsim_keyword("high_performance", highPerformance == false ? nullptr : __regsim_bool(highPerformance))); }
template <typename Element>
Element GetAccVal()
{ return __regsim::to<Element>(__REGSIM_CALL("GetAccVal", __REGSIM_DTYPE(Element))); }
template <int64_t countValue>
int64_t GetBitCount(uint64_t valueIn)
{ return __regsim::to<int64_t>(__REGSIM_CALL("GetBitCount", __regsim_signed(countValue), __regsim_unsigned(valueIn))); }
inline int64_t GetBlockIdx()
{ return __regsim::to<int64_t>(__REGSIM_CALL("GetBlockIdx")); }
inline int64_t GetBlockNum()
{ return __regsim::to<int64_t>(__REGSIM_CALL("GetBlockNum")); }
template <typename T = void, typename DstT>
void GetCmpMask(const LocalTensor<DstT>& dst)
{ __REGSIM_CALL("GetCmpMask", dst.__value); }
template <int64_t startBit, int64_t endBit>
int64_t GetCtrlSpr()
{ return __regsim::to<int64_t>(__REGSIM_CALL("GetCtrlSpr", __regsim_signed(startBit), __regsim_signed(endBit))); }
inline int64_t GetICachePreloadStatus()
{ return __regsim::to<int64_t>(__REGSIM_CALL("GetICachePreloadStatus")); }
inline int64_t GetProgramCounter()
{ return __regsim::to<int64_t>(__REGSIM_CALL("GetProgramCounter")); }
template <typename Element>
Element GetReduceRepeatSumSpr()
{ return __regsim::to<Element>(__REGSIM_CALL("GetReduceRepeatSumSpr", __REGSIM_DTYPE(Element))); }
inline uint32_t GetRuntimeUBSize()
{ return __regsim::to<uint32_t>(__REGSIM_CALL("GetRuntimeUBSize")); }
template <int64_t countValue>
int64_t GetSFFValue(uint64_t valueIn)
{ return __regsim::to<int64_t>(__REGSIM_CALL("GetSFFValue", __regsim_signed(countValue), __regsim_unsigned(valueIn))); }
template <SaturationMode mode>
bool GetSaturationFlag()
{ return __regsim::to<bool>(__REGSIM_CALL("GetSaturationFlag", __REGSIM_ENUM("SaturationMode", mode))); }
inline OverrideStrategy GetSaturationStrategy()
{ return __regsim::to<OverrideStrategy>(__REGSIM_CALL("GetSaturationStrategy")); }
inline uint64_t GetShapeSize(const ShapeInfo& shapeInfo)
{ return __regsim::to<uint64_t>(__REGSIM_CALL("GetShapeSize", shapeInfo.__python())); }
template <typename Element>
uint32_t GetSortLen(uint32_t elemCount)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("GetSortLen", __REGSIM_DTYPE(Element), __regsim_unsigned(elemCount))); }
template <typename Element>
uint32_t GetSortOffset(uint32_t elemOffset)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("GetSortOffset", __REGSIM_DTYPE(Element), __regsim_unsigned(elemOffset))); }
template <SpecialPurposeReg spr>
int64_t GetSpr()
{ return __regsim::to<int64_t>(__REGSIM_CALL("GetSpr", __REGSIM_ENUM("SpecialPurposeReg", spr))); }
inline int64_t GetSubBlockIdx()
{ return __regsim::to<int64_t>(__REGSIM_CALL("GetSubBlockIdx")); }
inline int64_t GetSubBlockNum()
{ return __regsim::to<int64_t>(__REGSIM_CALL("GetSubBlockNum")); }
inline uint8_t* GetSysWorkSpacePtr()
{ return __regsim::to<uint8_t*>(__REGSIM_CALL("GetSysWorkSpacePtr")); }
inline int64_t GetSystemCycle()
{ return __regsim::to<int64_t>(__REGSIM_CALL("GetSystemCycle")); }
inline int64_t GetTaskRatio()
{ return __regsim::to<int64_t>(__REGSIM_CALL("GetTaskRatio")); }
inline int64_t GetTaskRation()
{ return __regsim::to<int64_t>(__REGSIM_CALL("GetTaskRation")); }
inline uint8_t* GetUserWorkspace(const void* workspace)
{ return __regsim::to<uint8_t*>(__REGSIM_CALL("GetUserWorkspace", __regsim_pointer(workspace, __REGSIM_DTYPE(uint8_t)))); }
template <typename T = void, bool isReuseSource = false, typename OutputT, typename OutputMeanT, typename OutputVarianceT, typename InputXT, typename GammaT, typename BetaT>
void GroupNorm(const LocalTensor<OutputT>& output, const LocalTensor<OutputMeanT>& outputMean, const LocalTensor<OutputVarianceT>& outputVariance, const LocalTensor<InputXT>& inputX, const LocalTensor<GammaT>& gamma, const LocalTensor<BetaT>& beta, const LocalTensor<uint8_t>& sharedTmpBuffer, __regsim::Same<BetaT> epsilon, const GroupNormTiling& tiling)
{ __REGSIM_CALL("GroupNorm", output.__value, outputMean.__value, outputVariance.__value, inputX.__value, gamma.__value, beta.__value, sharedTmpBuffer.__value, __regsim::of(epsilon), tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename OutputT, typename OutputMeanT, typename OutputVarianceT, typename InputXT, typename GammaT, typename BetaT>
void GroupNorm(const LocalTensor<OutputT>& output, const LocalTensor<OutputMeanT>& outputMean, const LocalTensor<OutputVarianceT>& outputVariance, const LocalTensor<InputXT>& inputX, const LocalTensor<GammaT>& gamma, const LocalTensor<BetaT>& beta, __regsim::Same<BetaT> epsilon, const GroupNormTiling& tiling)
{ __REGSIM_CALL("GroupNorm", output.__value, outputMean.__value, outputVariance.__value, inputX.__value, gamma.__value, beta.__value, __regsim::of(epsilon), tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename Src0TensorT, typename Src1TensorT>
void Hypot(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<Src0TensorT>& src0Tensor, const LocalTensor<Src1TensorT>& src1Tensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Hypot", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename Src0TensorT, typename Src1TensorT>
void Hypot(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<Src0TensorT>& src0Tensor, const LocalTensor<Src1TensorT>& src1Tensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Hypot", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename Src0TensorT, typename Src1TensorT>
void Hypot(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<Src0TensorT>& src0Tensor, const LocalTensor<Src1TensorT>& src1Tensor, uint32_t calCount)
{ __REGSIM_CALL("Hypot", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename Src0TensorT, typename Src1TensorT>
void Hypot(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<Src0TensorT>& src0Tensor, const LocalTensor<Src1TensorT>& src1Tensor)
{ __REGSIM_CALL("Hypot", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <bool isAIVOnly = true, typename GmWorkspaceT, typename UBWorkspaceT>
void IBSet(const __regsim::Tensor<GmWorkspaceT>& gmWorkspace, const __regsim::Tensor<UBWorkspaceT>& ubWorkspace, int64_t blockIdx, int64_t eventId)
{ __REGSIM_CALL("IBSet", gmWorkspace.__value, ubWorkspace.__value, __regsim_signed(blockIdx), __regsim_signed(eventId), __regsim_keyword("is_aiv_only", isAIVOnly == true ? nullptr : __regsim_bool(isAIVOnly))); }
template <bool isAIVOnly = true, typename GmWorkspaceT, typename UBWorkspaceT>
void IBWait(const __regsim::Tensor<GmWorkspaceT>& gmWorkspace, const __regsim::Tensor<UBWorkspaceT>& ubWorkspace, int64_t blockIdx, int64_t eventId)
{ __REGSIM_CALL("IBWait", gmWorkspace.__value, ubWorkspace.__value, __regsim_signed(blockIdx), __regsim_signed(eventId), __regsim_keyword("is_aiv_only", isAIVOnly == true ? nullptr : __regsim_bool(isAIVOnly))); }
inline void ICachePreLoad(int64_t preFetchLen)
{ __REGSIM_CALL("ICachePreLoad", __regsim_signed(preFetchLen)); }
template <typename T = void, typename DstT, typename InitConstValueParamsT = DstT>
void InitConstValue(const LocalTensor<DstT>& dst, const InitConstValueParams<InitConstValueParamsT>& initConstValueParams)
{ __REGSIM_CALL("InitConstValue", dst.__value, initConstValueParams.__python()); }
template <typename GmWorkspaceT, typename UBWorkspaceT>
void InitDetermineComputeWorkspace(const __regsim::Tensor<GmWorkspaceT>& gmWorkspace, const __regsim::Tensor<UBWorkspaceT>& ubWorkspace)
{ __REGSIM_CALL("InitDetermineComputeWorkspace", gmWorkspace.__value, ubWorkspace.__value); }
template <typename T = void, typename GmWorkspaceAddrT>
void InitGlobalMemory(const GlobalTensor<GmWorkspaceAddrT>& gmWorkspaceAddr, uint64_t size, __regsim::Same<GmWorkspaceAddrT> value)
{ __REGSIM_CALL("InitGlobalMemory", gmWorkspaceAddr.__value, __regsim_unsigned(size), __regsim::of(value)); }
template <typename T = void, typename GmWorkspaceAddrT>
void InitOutput(const GlobalTensor<GmWorkspaceAddrT>& gmWorkspaceAddr, uint64_t size, __regsim::Same<GmWorkspaceAddrT> value = 0)
{ __REGSIM_CALL("InitOutput", gmWorkspaceAddr.__value, __regsim_unsigned(size), __regsim::of(value)); }
inline void InitSocState()
{ __REGSIM_CALL("InitSocState"); }
template <typename T = void, typename Dst0T, typename Dst1T, typename Src0T, typename Src1T>
void Interleave(const LocalTensor<Dst0T>& dst0, const LocalTensor<Dst1T>& dst1, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("Interleave", dst0.__value, dst1.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, typename U = void, typename DstT, typename SrcT>
void IsFinite(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, uint32_t calCount)
{ __REGSIM_CALL("IsFinite", dst.__value, src.__value, __regsim_unsigned(calCount)); }
template <const auto& config = __regsim::unset, typename T = void, typename U = void, typename DstT, typename SrcT>
void IsInf(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t count)
{ __REGSIM_CALL("IsInf", dst.__value, src.__value, sharedTmpBuffer.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <const auto& config = __regsim::unset, typename T = void, typename U = void, typename DstT, typename SrcT>
void IsInf(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, uint32_t count)
{ __REGSIM_CALL("IsInf", dst.__value, src.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <const auto& config = __regsim::unset, typename T = void, typename U = void, typename DstT, typename SrcT>
void IsNan(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t count)
{ __REGSIM_CALL("IsNan", dst.__value, src.__value, sharedTmpBuffer.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <const auto& config = __regsim::unset, typename T = void, typename U = void, typename DstT, typename SrcT>
void IsNan(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, uint32_t count)
{ __REGSIM_CALL("IsNan", dst.__value, src.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, typename OutputT, typename OutputMeanT, typename OutputVarianceT, typename InputXT, typename GammaT, typename BetaT>
void LayerNorm(const LocalTensor<OutputT>& output, const LocalTensor<OutputMeanT>& outputMean, const LocalTensor<OutputVarianceT>& outputVariance, const LocalTensor<InputXT>& inputX, const LocalTensor<GammaT>& gamma, const LocalTensor<BetaT>& beta, const LocalTensor<uint8_t>& sharedTmpBuffer, __regsim::Same<BetaT> epsilon, const LayerNormTiling& tiling)
{ __REGSIM_CALL("LayerNorm", output.__value, outputMean.__value, outputVariance.__value, inputX.__value, gamma.__value, beta.__value, sharedTmpBuffer.__value, __regsim::of(epsilon), tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename OutputT, typename OutputMeanT, typename OutputVarianceT, typename InputXT, typename GammaT, typename BetaT>
void LayerNorm(const LocalTensor<OutputT>& output, const LocalTensor<OutputMeanT>& outputMean, const LocalTensor<OutputVarianceT>& outputVariance, const LocalTensor<InputXT>& inputX, const LocalTensor<GammaT>& gamma, const LocalTensor<BetaT>& beta, __regsim::Same<BetaT> epsilon, const LayerNormTiling& tiling)
{ __REGSIM_CALL("LayerNorm", output.__value, outputMean.__value, outputVariance.__value, inputX.__value, gamma.__value, beta.__value, __regsim::of(epsilon), tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename U = void, typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename OutputT, typename OutputMeanT, typename OutputRstdT, typename InputXT, typename GammaT, typename BetaT>
void LayerNorm(const LocalTensor<OutputT>& output, const LocalTensor<OutputMeanT>& outputMean, const LocalTensor<OutputRstdT>& outputRstd, const LocalTensor<InputXT>& inputX, const LocalTensor<GammaT>& gamma, const LocalTensor<BetaT>& beta, float epsilon, const LocalTensor<uint8_t>& sharedTmpBuffer, const LayerNormPara& para, const LayerNormSeparateTiling& tiling)
{ __REGSIM_CALL("LayerNorm", output.__value, outputMean.__value, outputRstd.__value, inputX.__value, gamma.__value, beta.__value, __regsim_float(epsilon), sharedTmpBuffer.__value, para.__python(), tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename U = void, typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename OutputT, typename OutputMeanT, typename OutputRstdT, typename InputXT, typename GammaT, typename BetaT>
void LayerNorm(const LocalTensor<OutputT>& output, const LocalTensor<OutputMeanT>& outputMean, const LocalTensor<OutputRstdT>& outputRstd, const LocalTensor<InputXT>& inputX, const LocalTensor<GammaT>& gamma, const LocalTensor<BetaT>& beta, float epsilon, const LayerNormPara& para, const LayerNormSeparateTiling& tiling)
{ __REGSIM_CALL("LayerNorm", output.__value, outputMean.__value, outputRstd.__value, inputX.__value, gamma.__value, beta.__value, __regsim_float(epsilon), para.__python(), tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, typename OutputPdXT, typename ResForGammaT, typename InputDyT, typename InputXT, typename InputVarianceT, typename InputMeanT, typename InputGammaT>
void LayerNormGrad(const LocalTensor<OutputPdXT>& outputPdX, const LocalTensor<ResForGammaT>& resForGamma, const LocalTensor<InputDyT>& inputDy, const LocalTensor<InputXT>& inputX, const LocalTensor<InputVarianceT>& inputVariance, const LocalTensor<InputMeanT>& inputMean, const LocalTensor<InputGammaT>& inputGamma, const LocalTensor<uint8_t>& sharedTmpBuffer, __regsim::Same<InputGammaT> epsilon, const LayerNormGradTiling& tiling)
{ __REGSIM_CALL("LayerNormGrad", outputPdX.__value, resForGamma.__value, inputDy.__value, inputX.__value, inputVariance.__value, inputMean.__value, inputGamma.__value, sharedTmpBuffer.__value, __regsim::of(epsilon), tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename OutputPdXT, typename ResForGammaT, typename InputDyT, typename InputXT, typename InputVarianceT, typename InputMeanT, typename InputGammaT>
void LayerNormGrad(const LocalTensor<OutputPdXT>& outputPdX, const LocalTensor<ResForGammaT>& resForGamma, const LocalTensor<InputDyT>& inputDy, const LocalTensor<InputXT>& inputX, const LocalTensor<InputVarianceT>& inputVariance, const LocalTensor<InputMeanT>& inputMean, const LocalTensor<InputGammaT>& inputGamma, const LocalTensor<uint8_t>& sharedTmpBuffer, __regsim::Same<InputGammaT> epsilon, const LayerNormGradTiling& tiling, const LayerNormGradShapeInfo& shapeInfo)
{ __REGSIM_CALL("LayerNormGrad", outputPdX.__value, resForGamma.__value, inputDy.__value, inputX.__value, inputVariance.__value, inputMean.__value, inputGamma.__value, sharedTmpBuffer.__value, __regsim::of(epsilon), tiling.__python(), shapeInfo.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename OutputPdXT, typename ResForGammaT, typename InputDyT, typename InputXT, typename InputVarianceT, typename InputMeanT, typename InputGammaT>
void LayerNormGrad(const LocalTensor<OutputPdXT>& outputPdX, const LocalTensor<ResForGammaT>& resForGamma, const LocalTensor<InputDyT>& inputDy, const LocalTensor<InputXT>& inputX, const LocalTensor<InputVarianceT>& inputVariance, const LocalTensor<InputMeanT>& inputMean, const LocalTensor<InputGammaT>& inputGamma, __regsim::Same<InputGammaT> epsilon, const LayerNormGradTiling& tiling)
{ __REGSIM_CALL("LayerNormGrad", outputPdX.__value, resForGamma.__value, inputDy.__value, inputX.__value, inputVariance.__value, inputMean.__value, inputGamma.__value, __regsim::of(epsilon), tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename OutputPdXT, typename ResForGammaT, typename InputDyT, typename InputXT, typename InputVarianceT, typename InputMeanT, typename InputGammaT>
void LayerNormGrad(const LocalTensor<OutputPdXT>& outputPdX, const LocalTensor<ResForGammaT>& resForGamma, const LocalTensor<InputDyT>& inputDy, const LocalTensor<InputXT>& inputX, const LocalTensor<InputVarianceT>& inputVariance, const LocalTensor<InputMeanT>& inputMean, const LocalTensor<InputGammaT>& inputGamma, __regsim::Same<InputGammaT> epsilon, const LayerNormGradTiling& tiling, const LayerNormGradShapeInfo& shapeInfo)
{ __REGSIM_CALL("LayerNormGrad", outputPdX.__value, resForGamma.__value, inputDy.__value, inputX.__value, inputVariance.__value, inputMean.__value, inputGamma.__value, __regsim::of(epsilon), tiling.__python(), shapeInfo.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename OutputPdGammaT, typename OutputPdBetaT, typename ResForGammaT, typename InputDyT>
void LayerNormGradBeta(const LocalTensor<OutputPdGammaT>& outputPdGamma, const LocalTensor<OutputPdBetaT>& outputPdBeta, const LocalTensor<ResForGammaT>& resForGamma, const LocalTensor<InputDyT>& inputDy, const LocalTensor<uint8_t>& sharedTmpBuffer, const LayerNormGradBetaTiling& tiling)
{ __REGSIM_CALL("LayerNormGradBeta", outputPdGamma.__value, outputPdBeta.__value, resForGamma.__value, inputDy.__value, sharedTmpBuffer.__value, tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename OutputPdGammaT, typename OutputPdBetaT, typename ResForGammaT, typename InputDyT>
void LayerNormGradBeta(const LocalTensor<OutputPdGammaT>& outputPdGamma, const LocalTensor<OutputPdBetaT>& outputPdBeta, const LocalTensor<ResForGammaT>& resForGamma, const LocalTensor<InputDyT>& inputDy, const LayerNormGradBetaTiling& tiling)
{ __REGSIM_CALL("LayerNormGradBeta", outputPdGamma.__value, outputPdBeta.__value, resForGamma.__value, inputDy.__value, tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void LeakyRelu(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Same<SrcT> scalarValue, int32_t count)
{ __REGSIM_CALL("LeakyRelu", dst.__value, src.__value, __regsim::of(scalarValue), __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void LeakyRelu(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Same<SrcT> scalarValue, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("LeakyRelu", dst.__value, src.__value, __regsim::of(scalarValue), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Lgamma(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Lgamma", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Lgamma(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Lgamma", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, const auto& config = __regsim::unset, typename DstT, typename SrcT>
void Ln(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int32_t count)
{ __REGSIM_CALL("Ln", dst.__value, src.__value, __regsim_signed(count), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename DstT, typename SrcT>
void Ln(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Ln", dst.__value, src.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename DstT, typename SrcT>
void LoadData(const LocalTensor<DstT>& dst, const __regsim::Tensor<SrcT>& src, const LoadData2DParams& loadDataParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("LoadData", dst.__value, src.__value, loadDataParams.__python()); }
template <typename T = void, typename DstT, typename SrcT>
void LoadData(const LocalTensor<DstT>& dst, const __regsim::Tensor<SrcT>& src, const LoadData2DParamsV2& loadDataParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("LoadData", dst.__value, src.__value, loadDataParams.__python()); }
template <typename T = void, typename U = void, typename DstT, typename SrcT, typename SrcMxT>
void LoadData(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<SrcMxT>& srcMx, const LoadData2DParamsV2& loadDataParams, const LoadData2DMxParams& loadMxDataParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("LoadData", dst.__value, src.__value, srcMx.__value, loadDataParams.__python(), loadMxDataParams.__python()); }
template <typename T = void, const auto& defaultConfig = __regsim::unset, typename U = void, typename DstT, typename SrcT, typename LoadDataParamsT = SrcT>
void LoadData(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LoadData3DParamsV2<LoadDataParamsT>& loadDataParams)
{ __REGSIM_CALL("LoadData", dst.__value, src.__value, loadDataParams.__python(), __regsim_keyword("default_config", defaultConfig.__python())); }
template <typename T = void, typename DstT, typename SrcT>
void LoadData(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LoadData3DParamsV2Pro& loadDataParams)
{ __REGSIM_CALL("LoadData", dst.__value, src.__value, loadDataParams.__python()); }
template <typename T = void, typename U = void, typename DstT, typename SrcT, typename IdxT>
void LoadDataWithSparse(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<IdxT>& idx, const LoadData2DParams& loadDataParam)
{ __REGSIM_CALL("LoadDataWithSparse", dst.__value, src.__value, idx.__value, loadDataParam.__python()); }
template <typename T = void, const auto& defaultConfig = __regsim::unset, typename U = void, typename DstT, typename SrcT, typename LoadDataParamsT = SrcT>
void LoadDataWithStride(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LoadData3DParamsV2<LoadDataParamsT>& loadDataParams)
{ __REGSIM_CALL("LoadDataWithStride", dst.__value, src.__value, loadDataParams.__python(), __regsim_keyword("default_config", defaultConfig.__python())); }
template <typename T = void, typename DstT, typename SrcT>
void LoadDataWithTranspose(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LoadData2dTransposeParams& loadDataParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("LoadDataWithTranspose", dst.__value, src.__value, loadDataParams.__python()); }
template <typename T = void, typename DstT, typename SrcT>
void LoadDataWithTranspose(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LoadData2dTransposeParamsV2& loadDataParams)
{ __REGSIM_CALL("LoadDataWithTranspose", dst.__value, src.__value, loadDataParams.__python()); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Log(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Log", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Log(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Log", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Log10(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Log10", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Log10(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Log10", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Log2(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Log2", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Log2(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Log2", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Log2(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Log2", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Log2(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Log2", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, bool isDataFormatNz = false, typename DstT, typename SumT, typename MaxT, typename SrcT>
void LogSoftMax(const LocalTensor<DstT>& dst, const LocalTensor<SumT>& sum, const LocalTensor<MaxT>& max, const LocalTensor<SrcT>& src, const LocalTensor<uint8_t>& sharedTmpBuffer, const LogSoftMaxTiling& tiling)
{ __REGSIM_CALL("LogSoftMax", dst.__value, sum.__value, max.__value, src.__value, sharedTmpBuffer.__value, tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz))); }
template <typename T = void, bool isReuseSource = false, bool isDataFormatNz = false, typename DstT, typename SumT, typename MaxT, typename SrcT>
void LogSoftMax(const LocalTensor<DstT>& dst, const LocalTensor<SumT>& sum, const LocalTensor<MaxT>& max, const LocalTensor<SrcT>& src, const LocalTensor<uint8_t>& sharedTmpBuffer, const LogSoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo)
{ __REGSIM_CALL("LogSoftMax", dst.__value, sum.__value, max.__value, src.__value, sharedTmpBuffer.__value, tiling.__python(), softmaxShapeInfo.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz))); }
template <const auto& config = __regsim::unset, typename T = void, typename U = void, typename DstT, typename Src0T, typename Src1T>
void LogicalAnd(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, uint32_t count)
{ __REGSIM_CALL("LogicalAnd", dst.__value, src0.__value, src1.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <const auto& config = __regsim::unset, typename T = void, typename U = void, typename S = void, typename DstT>
void LogicalAnds(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, uint32_t count)
{ __REGSIM_CALL("LogicalAnds", dst.__value, src0.__value, src1.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <const auto& config = __regsim::unset, typename T = void, typename U = void, typename DstT, typename SrcT>
void LogicalNot(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, uint32_t count)
{ __REGSIM_CALL("LogicalNot", dst.__value, src.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <const auto& config = __regsim::unset, typename T = void, typename U = void, typename DstT, typename Src0T, typename Src1T>
void LogicalOr(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, uint32_t count)
{ __REGSIM_CALL("LogicalOr", dst.__value, src0.__value, src1.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <const auto& config = __regsim::unset, typename T = void, typename U = void, typename S = void, typename DstT>
void LogicalOrs(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, uint32_t count)
{ __REGSIM_CALL("LogicalOrs", dst.__value, src0.__value, src1.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <const auto& config = __regsim::unset, typename T = void, typename U = void, typename DstT, typename Src0T, typename Src1T>
void LogicalXor(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, uint32_t count)
{ __REGSIM_CALL("LogicalXor", dst.__value, src0.__value, src1.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <pipe_t pipe>
void MarkStamp(int64_t index)
{ __REGSIM_CALL("MarkStamp", __REGSIM_ENUM("pipe_t", pipe), __regsim_signed(index)); }
template <typename T = void, typename DstT, typename Src0T, typename Src1T>
void Max(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("Max", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void Max(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Max", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void Maxs(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Same<SrcT> scalarValue, int32_t count)
{ __REGSIM_CALL("Maxs", dst.__value, src.__value, __regsim::of(scalarValue), __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void Maxs(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Same<SrcT> scalarValue, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Maxs", dst.__value, src.__value, __regsim::of(scalarValue), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename U = void, typename S = void, typename V = void, typename DstT>
void Maxs(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, int32_t count)
{ __REGSIM_CALL("Maxs", dst.__value, src0.__value, src1.__value, __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename U = void, typename S = void, typename V = void, typename DstT>
void Maxs(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Maxs", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename accType = void, bool isReuseSource = false, bool isBasicBlock = false, int64_t reduceDim = -1, typename DstTensorT, typename SrcTensorT>
void Mean(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, const SumParams& meanParams)
{ __REGSIM_CALL("Mean", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, meanParams.__python(), __regsim_keyword("acc_type", __is_same(accType, void) ? nullptr : __REGSIM_DTYPE(accType)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("reduce_dim", reduceDim == -1 ? nullptr : __regsim_signed(reduceDim))); }
template <typename T = void, typename accType = void, bool isReuseSource = false, bool isBasicBlock = false, int64_t reduceDim = -1, typename DstTensorT, typename SrcTensorT>
void Mean(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const SumParams& meanParams)
{ __REGSIM_CALL("Mean", dstTensor.__value, srcTensor.__value, meanParams.__python(), __regsim_keyword("acc_type", __is_same(accType, void) ? nullptr : __REGSIM_DTYPE(accType)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("reduce_dim", reduceDim == -1 ? nullptr : __regsim_signed(reduceDim))); }
inline void MetricsProfStart()
{ __REGSIM_CALL("MetricsProfStart"); }
inline void MetricsProfStop()
{ __REGSIM_CALL("MetricsProfStop"); }
template <typename T = void, typename DstT, typename Src0T, typename Src1T>
void Min(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("Min", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void Min(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Min", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void Mins(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Same<SrcT> scalarValue, int32_t count)
{ __REGSIM_CALL("Mins", dst.__value, src.__value, __regsim::of(scalarValue), __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void Mins(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Same<SrcT> scalarValue, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Mins", dst.__value, src.__value, __regsim::of(scalarValue), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename U = void, typename S = void, typename V = void, typename DstT>
void Mins(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, int32_t count)
{ __REGSIM_CALL("Mins", dst.__value, src0.__value, src1.__value, __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename U = void, typename S = void, typename V = void, typename DstT>
void Mins(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Mins", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename U = void, typename S = void, typename DstT, typename FmT, typename FilterT>
void Mmad(const LocalTensor<DstT>& dst, const LocalTensor<FmT>& fm, const LocalTensor<FilterT>& filter, const MmadParams& mmadParams)
{ __REGSIM_CALL("Mmad", dst.__value, fm.__value, filter.__value, mmadParams.__python()); }
template <typename T = void, typename U = void, typename S = void, typename V = void, typename DstT, typename FmT, typename FilterT, typename BiasT>
void Mmad(const LocalTensor<DstT>& dst, const LocalTensor<FmT>& fm, const LocalTensor<FilterT>& filter, const LocalTensor<BiasT>& bias, const MmadParams& mmadParams)
{ __REGSIM_CALL("Mmad", dst.__value, fm.__value, filter.__value, bias.__value, mmadParams.__python()); }
template <typename T = void, typename U = void, typename S = void, typename DstT, typename FmT, typename FilterT>
void MmadMx(const LocalTensor<DstT>& dst, const LocalTensor<FmT>& fm, const LocalTensor<FilterT>& filter, const MmadParams& mmadParams)
{ __REGSIM_CALL("MmadMx", dst.__value, fm.__value, filter.__value, mmadParams.__python()); }
template <typename T = void, typename U = void, typename S = void, typename V = void, typename DstT, typename FmT, typename FilterT, typename BiasT>
void MmadMx(const LocalTensor<DstT>& dst, const LocalTensor<FmT>& fm, const LocalTensor<FilterT>& filter, const LocalTensor<BiasT>& bias, const MmadParams& mmadParams)
{ __REGSIM_CALL("MmadMx", dst.__value, fm.__value, filter.__value, bias.__value, mmadParams.__python()); }
template <typename T = void, typename U = void, typename DstT, typename FmT, typename FilterT>
void MmadWithSparse(const LocalTensor<DstT>& dst, const LocalTensor<FmT>& fm, const LocalTensor<FilterT>& filter, const MmadParams& mmadParams)
{ __REGSIM_CALL("MmadWithSparse", dst.__value, fm.__value, filter.__value, mmadParams.__python()); }
template <typename T = void, typename DstT, typename SrcT>
void MrgSort(const LocalTensor<DstT>& dst, const MrgSortSrcList<SrcT>& src, const MrgSort4Info& params)
{ __REGSIM_CALL("MrgSort", dst.__value, src.__python(), params.__python()); }
template <typename T = void, typename DstT, typename Src0T, typename Src1T>
void Mul(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("Mul", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void Mul(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Mul", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename U = void, typename DstT, typename Src0T, typename Src1T>
void MulAddDst(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("MulAddDst", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, typename U = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void MulAddDst(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("MulAddDst", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename DstT, typename Src0T, typename Src1T>
void MulAddRelu(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("MulAddRelu", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void MulAddRelu(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("MulAddRelu", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename U = void, typename DstT, typename Src0T, typename Src1T>
void MulCast(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("MulCast", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, typename U = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void MulCast(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("MulCast", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename Dst0T, typename Dst1T, typename Src0T, typename Src1T>
void Mull(const LocalTensor<Dst0T>& dst0, const LocalTensor<Dst1T>& dst1, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("Mull", dst0.__value, dst1.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void Muls(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Same<SrcT> scalarValue, int32_t count)
{ __REGSIM_CALL("Muls", dst.__value, src.__value, __regsim::of(scalarValue), __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void Muls(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Same<SrcT> scalarValue, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Muls", dst.__value, src.__value, __regsim::of(scalarValue), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename U = void, typename S = void, typename V = void, typename DstT>
void Muls(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, int32_t count)
{ __REGSIM_CALL("Muls", dst.__value, src0.__value, src1.__value, __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename U = void, typename S = void, typename V = void, typename DstT>
void Muls(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Muls", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T0 = void, typename T1 = void, const auto& config = __regsim::unset, typename T2 = void, typename T3 = void, typename T4 = void, typename DstT>
void MulsCast(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, int32_t count)
{ __REGSIM_CALL("MulsCast", dst.__value, src0.__value, src1.__value, __regsim_signed(count), __regsim_keyword("config", config.__python())); }
inline void NdDmaDci()
{ __REGSIM_CALL("NdDmaDci"); }
template <typename T = void, typename DstT, typename SrcT>
void Neg(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int32_t count)
{ __REGSIM_CALL("Neg", dst.__value, src.__value, __regsim_signed(count)); }
template <int64_t count = 1>
void Nop()
{ __REGSIM_CALL("Nop", __regsim_signed(count)); }
template <typename U = void, typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename OutputT, typename OutputRstdT, typename InputMeanT, typename InputVarianceT, typename InputXT, typename GammaT, typename BetaT>
void Normalize(const LocalTensor<OutputT>& output, const LocalTensor<OutputRstdT>& outputRstd, const LocalTensor<InputMeanT>& inputMean, const LocalTensor<InputVarianceT>& inputVariance, const LocalTensor<InputXT>& inputX, const LocalTensor<GammaT>& gamma, const LocalTensor<BetaT>& beta, const LocalTensor<uint8_t>& sharedTmpBuffer, float epsilon, const LayerNormPara& para)
{ __REGSIM_CALL("Normalize", output.__value, outputRstd.__value, inputMean.__value, inputVariance.__value, inputX.__value, gamma.__value, beta.__value, sharedTmpBuffer.__value, __regsim_float(epsilon), para.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename U = void, typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename OutputT, typename OutputRstdT, typename InputMeanT, typename InputVarianceT, typename InputXT, typename GammaT, typename BetaT>
void Normalize(const LocalTensor<OutputT>& output, const LocalTensor<OutputRstdT>& outputRstd, const LocalTensor<InputMeanT>& inputMean, const LocalTensor<InputVarianceT>& inputVariance, const LocalTensor<InputXT>& inputX, const LocalTensor<GammaT>& gamma, const LocalTensor<BetaT>& beta, float epsilon, const LayerNormPara& para)
{ __REGSIM_CALL("Normalize", output.__value, outputRstd.__value, inputMean.__value, inputVariance.__value, inputX.__value, gamma.__value, beta.__value, __regsim_float(epsilon), para.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename DstT, typename SrcT>
void Not(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int32_t count)
{ __REGSIM_CALL("Not", dst.__value, src.__value, __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void Not(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Not", dst.__value, src.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename GmWorkspaceT, typename UBWorkspaceT>
void NotifyNextBlock(const __regsim::Tensor<GmWorkspaceT>& gmWorkspace, const __regsim::Tensor<UBWorkspaceT>& ubWorkspace)
{ __REGSIM_CALL("NotifyNextBlock", gmWorkspace.__value, ubWorkspace.__value); }
template <typename T = void, typename DstT, typename Src0T, typename Src1T>
void Or(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("Or", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void Or(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Or", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename U = void, typename S = void, typename V = void, typename DstT>
void Ors(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, int32_t count)
{ __REGSIM_CALL("Ors", dst.__value, src0.__value, src1.__value, __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename U = void, typename S = void, typename V = void, typename DstT>
void Ors(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Ors", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename DstTensorT, typename SrcTensorT>
void Pad(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const PadParams& padParams, const LocalTensor<uint8_t>& sharedTmpBuffer, const PadTiling& tiling)
{ __REGSIM_CALL("Pad", dstTensor.__value, srcTensor.__value, padParams.__python(), sharedTmpBuffer.__value, tiling.__python()); }
template <typename T = void, typename DstTensorT, typename SrcTensorT>
void Pad(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const PadParams& padParams, const PadTiling& tiling)
{ __REGSIM_CALL("Pad", dstTensor.__value, srcTensor.__value, padParams.__python(), tiling.__python()); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void PairReduceSum(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int64_t repeatTime, __regsim::Mask mask, int64_t dstRepStride, int64_t srcBlkStride, int64_t srcRepStride)
{ __REGSIM_CALL("PairReduceSum", dst.__value, src.__value, __regsim_signed(repeatTime), mask.__value, __regsim_signed(dstRepStride), __regsim_signed(srcBlkStride), __regsim_signed(srcRepStride), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <int64_t rounds = 7, typename T = void, typename DstLocalT>
void PhiloxRandom(const LocalTensor<DstLocalT>& dstLocal, const __regsim::Words<2>& philoxKey, const __regsim::Words<4>& philoxCounter, int64_t count)
{ __REGSIM_CALL("PhiloxRandom", dstLocal.__value, __regsim::items<2>(philoxKey), __regsim::items<4>(philoxCounter), __regsim_signed(count), __regsim_keyword("rounds", rounds == 7 ? nullptr : __regsim_signed(rounds))); }
template <int64_t rounds = 7, typename T = void, typename DstLocalT>
void PhiloxRandom(const LocalTensor<DstLocalT>& dstLocal, const __regsim::Words<2>& philoxKey, const __regsim::Words<4>& philoxCounter, const PhiloxRandomParams& params)
{ __REGSIM_CALL("PhiloxRandom", dstLocal.__value, __regsim::items<2>(philoxKey), __regsim::items<4>(philoxCounter), params.__python(), __regsim_keyword("rounds", rounds == 7 ? nullptr : __regsim_signed(rounds))); }
template <pipe_t pipe>
void PipeBarrier()
{ __REGSIM_CALL("PipeBarrier", __REGSIM_ENUM("pipe_t", pipe)); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT>
void Power(const LocalTensor<DstTensorT>& dstTensor, __regsim::Side src0Tensor, __regsim::Side src1Tensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Power", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT>
void Power(const LocalTensor<DstTensorT>& dstTensor, __regsim::Side src0Tensor, __regsim::Side src1Tensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Power", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT>
void Power(const LocalTensor<DstTensorT>& dstTensor, __regsim::Side src0Tensor, __regsim::Side src1Tensor, uint32_t calCount)
{ __REGSIM_CALL("Power", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT>
void Power(const LocalTensor<DstTensorT>& dstTensor, __regsim::Side src0Tensor, __regsim::Side src1Tensor)
{ __REGSIM_CALL("Power", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename DstT, typename Src0T, typename Src1T>
void Prelu(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("Prelu", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
inline void PrintTimeStamp(uint32_t descId)
{ __REGSIM_CALL("PrintTimeStamp", __regsim_unsigned(descId)); }
template <const auto& config, typename DstT = void, typename SrcT = void, typename DstTensorT, typename SrcTensorT>
void Quantize(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, __regsim::Side scale, __regsim::Side offset, const QuantizeParams& params)
{ __REGSIM_CALL("Quantize", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, scale.__value, offset.__value, params.__python(), __regsim_keyword("config", config.__python())); }
template <const auto& config, typename DstT = void, typename SrcT = void, typename DstTensorT, typename SrcTensorT>
void Quantize(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, __regsim::Side scale, __regsim::Side offset, const QuantizeParams& params)
{ __REGSIM_CALL("Quantize", dstTensor.__value, srcTensor.__value, scale.__value, offset.__value, params.__python(), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensor0T, typename SrcTensor1T>
void ReGlu(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensor0T>& srcTensor0, const LocalTensor<SrcTensor1T>& srcTensor1, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("ReGlu", dstTensor.__value, srcTensor0.__value, srcTensor1.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensor0T, typename SrcTensor1T>
void ReGlu(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensor0T>& srcTensor0, const LocalTensor<SrcTensor1T>& srcTensor1, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("ReGlu", dstTensor.__value, srcTensor0.__value, srcTensor1.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensor0T, typename SrcTensor1T>
void ReGlu(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensor0T>& srcTensor0, const LocalTensor<SrcTensor1T>& srcTensor1, uint32_t calCount)
{ __REGSIM_CALL("ReGlu", dstTensor.__value, srcTensor0.__value, srcTensor1.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensor0T, typename SrcTensor1T>
void ReGlu(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensor0T>& srcTensor0, const LocalTensor<SrcTensor1T>& srcTensor1)
{ __REGSIM_CALL("ReGlu", dstTensor.__value, srcTensor0.__value, srcTensor1.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, typename AddrT>
__regsim::Plain<AddrT> ReadGmByPassDCache(AddrT* addr)
{ return __regsim::to<__regsim::Plain<AddrT>>(__REGSIM_CALL("ReadGmByPassDCache", __regsim_pointer(addr, __REGSIM_DTYPE(AddrT)))); }
template <typename T = void, const auto& config = __regsim::unset, typename DstT, typename SrcT>
void Reciprocal(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int32_t count)
{ __REGSIM_CALL("Reciprocal", dst.__value, src.__value, __regsim_signed(count), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename DstT, typename SrcT>
void Reciprocal(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Reciprocal", dst.__value, src.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename pattern, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void ReduceAll(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const uint32_t* srcShape, bool srcInnerPad)
{ __REGSIM_CALL("ReduceAll", dstTensor.__value, srcTensor.__value, __regsim::items<2>(srcShape), __regsim_bool(srcInnerPad), __regsim_keyword("pattern", __REGSIM_ENUM("Pattern.Reduce", pattern::value)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, typename pattern, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT, typename SharedTmpBufferT>
void ReduceAll(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, const uint32_t* srcShape, bool srcInnerPad)
{ __REGSIM_CALL("ReduceAll", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim::items<2>(srcShape), __regsim_bool(srcInnerPad), __regsim_keyword("pattern", __REGSIM_ENUM("Pattern.Reduce", pattern::value)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, typename pattern, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void ReduceAny(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const uint32_t* srcShape, bool srcInnerPad)
{ __REGSIM_CALL("ReduceAny", dstTensor.__value, srcTensor.__value, __regsim::items<2>(srcShape), __regsim_bool(srcInnerPad), __regsim_keyword("pattern", __REGSIM_ENUM("Pattern.Reduce", pattern::value)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, typename pattern, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT, typename SharedTmpBufferT>
void ReduceAny(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, const uint32_t* srcShape, bool srcInnerPad)
{ __REGSIM_CALL("ReduceAny", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim::items<2>(srcShape), __regsim_bool(srcInnerPad), __regsim_keyword("pattern", __REGSIM_ENUM("Pattern.Reduce", pattern::value)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <ReduceType reduceType, typename T = void, typename U = void, bool isSetMask = true, typename DstT, typename SrcT>
void ReduceDataBlock(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Mask mask, int64_t repeatTime, int64_t dstRepStride, int64_t srcBlkStride, int64_t srcRepStride)
{ __REGSIM_CALL("ReduceDataBlock", dst.__value, src.__value, mask.__value, __regsim_signed(repeatTime), __regsim_signed(dstRepStride), __regsim_signed(srcBlkStride), __regsim_signed(srcRepStride), __regsim_keyword("reduce_type", __REGSIM_ENUM("ReduceType", reduceType)), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename DstT, typename SrcT, typename SharedTmpBufferT>
void ReduceMax(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, int32_t count, bool calIndex = false)
{ __REGSIM_CALL("ReduceMax", dst.__value, src.__value, sharedTmpBuffer.__value, __regsim_signed(count), __regsim_bool(calIndex)); }
template <typename T = void, typename DstT, typename SrcT, typename SharedTmpBufferT>
void ReduceMax(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, __regsim::Mask mask, int32_t repeatTime, int64_t srcRepStride, bool calIndex = false)
{ __REGSIM_CALL("ReduceMax", dst.__value, src.__value, sharedTmpBuffer.__value, mask.__value, __regsim_signed(repeatTime), __regsim_signed(srcRepStride), __regsim_bool(calIndex)); }
template <typename T = void, typename pattern, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void ReduceMax(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const uint32_t* srcShape, bool srcInnerPad)
{ __REGSIM_CALL("ReduceMax", dstTensor.__value, srcTensor.__value, __regsim::items<2>(srcShape), __regsim_bool(srcInnerPad), __regsim_keyword("pattern", __REGSIM_ENUM("Pattern.Reduce", pattern::value)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, typename pattern, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT, typename SharedTmpBufferT>
void ReduceMax(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, const uint32_t* srcShape, bool srcInnerPad)
{ __REGSIM_CALL("ReduceMax", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim::items<2>(srcShape), __regsim_bool(srcInnerPad), __regsim_keyword("pattern", __REGSIM_ENUM("Pattern.Reduce", pattern::value)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, typename pattern, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void ReduceMean(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const uint32_t* srcShape, bool srcInnerPad)
{ __REGSIM_CALL("ReduceMean", dstTensor.__value, srcTensor.__value, __regsim::items<2>(srcShape), __regsim_bool(srcInnerPad), __regsim_keyword("pattern", __REGSIM_ENUM("Pattern.Reduce", pattern::value)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, typename pattern, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT, typename SharedTmpBufferT>
void ReduceMean(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, const uint32_t* srcShape, bool srcInnerPad)
{ __REGSIM_CALL("ReduceMean", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim::items<2>(srcShape), __regsim_bool(srcInnerPad), __regsim_keyword("pattern", __REGSIM_ENUM("Pattern.Reduce", pattern::value)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, typename DstT, typename SrcT, typename SharedTmpBufferT>
void ReduceMin(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, int32_t count, bool calIndex = false)
{ __REGSIM_CALL("ReduceMin", dst.__value, src.__value, sharedTmpBuffer.__value, __regsim_signed(count), __regsim_bool(calIndex)); }
template <typename T = void, typename DstT, typename SrcT, typename SharedTmpBufferT>
void ReduceMin(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, __regsim::Mask mask, int32_t repeatTime, int64_t srcRepStride, bool calIndex = false)
{ __REGSIM_CALL("ReduceMin", dst.__value, src.__value, sharedTmpBuffer.__value, mask.__value, __regsim_signed(repeatTime), __regsim_signed(srcRepStride), __regsim_bool(calIndex)); }
template <typename T = void, typename pattern, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void ReduceMin(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const uint32_t* srcShape, bool srcInnerPad)
{ __REGSIM_CALL("ReduceMin", dstTensor.__value, srcTensor.__value, __regsim::items<2>(srcShape), __regsim_bool(srcInnerPad), __regsim_keyword("pattern", __REGSIM_ENUM("Pattern.Reduce", pattern::value)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, typename pattern, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT, typename SharedTmpBufferT>
void ReduceMin(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, const uint32_t* srcShape, bool srcInnerPad)
{ __REGSIM_CALL("ReduceMin", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim::items<2>(srcShape), __regsim_bool(srcInnerPad), __regsim_keyword("pattern", __REGSIM_ENUM("Pattern.Reduce", pattern::value)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <ReduceType reduceType = ReduceType::SUM, typename T = void, typename U = void, bool isSetMask = true, typename DstT, typename SrcT>
void ReducePairElem(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Mask mask, int64_t repeatTime, int64_t dstRepStride, int64_t srcBlkStride, int64_t srcRepStride)
{ __REGSIM_CALL("ReducePairElem", dst.__value, src.__value, mask.__value, __regsim_signed(repeatTime), __regsim_signed(dstRepStride), __regsim_signed(srcBlkStride), __regsim_signed(srcRepStride), __regsim_keyword("reduce_type", reduceType == ReduceType::SUM ? nullptr : __REGSIM_ENUM("ReduceType", reduceType)), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename pattern, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void ReduceProd(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const uint32_t* srcShape, bool srcInnerPad)
{ __REGSIM_CALL("ReduceProd", dstTensor.__value, srcTensor.__value, __regsim::items<2>(srcShape), __regsim_bool(srcInnerPad), __regsim_keyword("pattern", __REGSIM_ENUM("Pattern.Reduce", pattern::value)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, typename pattern, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT, typename SharedTmpBufferT>
void ReduceProd(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, const uint32_t* srcShape, bool srcInnerPad)
{ __REGSIM_CALL("ReduceProd", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim::items<2>(srcShape), __regsim_bool(srcInnerPad), __regsim_keyword("pattern", __REGSIM_ENUM("Pattern.Reduce", pattern::value)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <ReduceType reduceType, typename T = void, typename U = void, bool isSetMask = true, typename DstT, typename SrcT>
void ReduceRepeat(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Mask mask, int64_t repeatTime, int64_t dstRepStride, int64_t srcBlkStride, int64_t srcRepStride, ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX)
{ __REGSIM_CALL("ReduceRepeat", dst.__value, src.__value, mask.__value, __regsim_signed(repeatTime), __regsim_signed(dstRepStride), __regsim_signed(srcBlkStride), __regsim_signed(srcRepStride), __REGSIM_ENUM("ReduceOrder", order), __regsim_keyword("reduce_type", __REGSIM_ENUM("ReduceType", reduceType)), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT, typename SharedTmpBufferT>
void ReduceSum(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, int32_t count)
{ __REGSIM_CALL("ReduceSum", dst.__value, src.__value, sharedTmpBuffer.__value, __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename DstT, typename SrcT, typename SharedTmpBufferT>
void ReduceSum(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, __regsim::Mask mask, int32_t repeatTime, int64_t srcRepStride)
{ __REGSIM_CALL("ReduceSum", dst.__value, src.__value, sharedTmpBuffer.__value, mask.__value, __regsim_signed(repeatTime), __regsim_signed(srcRepStride)); }
template <typename T = void, typename pattern, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void ReduceSum(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const uint32_t* srcShape, bool srcInnerPad)
{ __REGSIM_CALL("ReduceSum", dstTensor.__value, srcTensor.__value, __regsim::items<2>(srcShape), __regsim_bool(srcInnerPad), __regsim_keyword("pattern", __REGSIM_ENUM("Pattern.Reduce", pattern::value)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, typename pattern, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT, typename SharedTmpBufferT>
void ReduceSum(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, const uint32_t* srcShape, bool srcInnerPad)
{ __REGSIM_CALL("ReduceSum", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim::items<2>(srcShape), __regsim_bool(srcInnerPad), __regsim_keyword("pattern", __REGSIM_ENUM("Pattern.Reduce", pattern::value)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename Src0TensorT, typename Src1TensorT>
void ReduceXorSum(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<Src0TensorT>& src0Tensor, const LocalTensor<Src1TensorT>& src1Tensor, const LocalTensor<uint8_t>& sharedTmpBuffer, int64_t calCount)
{ __REGSIM_CALL("ReduceXorSum", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, sharedTmpBuffer.__value, __regsim_signed(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename Src0TensorT, typename Src1TensorT>
void ReduceXorSum(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<Src0TensorT>& src0Tensor, const LocalTensor<Src1TensorT>& src1Tensor, int64_t calCount)
{ __REGSIM_CALL("ReduceXorSum", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, __regsim_signed(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
inline void ReleaseMutexID(int64_t id)
{ __REGSIM_CALL("ReleaseMutexID", __regsim_signed(id)); }
template <typename T = void, typename DstT, typename SrcT>
void Relu(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int32_t count)
{ __REGSIM_CALL("Relu", dst.__value, src.__value, __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void Relu(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Relu", dst.__value, src.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void RepeatReduceSum(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int64_t repeatTime, __regsim::Mask mask, int64_t dstBlkStride, int64_t srcBlkStride, int64_t dstRepStride, int64_t srcRepStride)
{ __REGSIM_CALL("RepeatReduceSum", dst.__value, src.__value, __regsim_signed(repeatTime), mask.__value, __regsim_signed(dstBlkStride), __regsim_signed(srcBlkStride), __regsim_signed(dstRepStride), __regsim_signed(srcRepStride), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <int64_t startBit, int64_t endBit>
void ResetCtrlSpr()
{ __REGSIM_CALL("ResetCtrlSpr", __regsim_signed(startBit), __regsim_signed(endBit)); }
inline void ResetLoopModePara(DataCopyMVType type)
{ __REGSIM_CALL("ResetLoopModePara", __REGSIM_ENUM("DataCopyMVType", type)); }
inline void ResetMask()
{ __REGSIM_CALL("ResetMask"); }
template <const auto& config = __regsim::unset, typename T = void, typename DstT, typename SrcT>
void Rint(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t count)
{ __REGSIM_CALL("Rint", dst.__value, src.__value, sharedTmpBuffer.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <const auto& config = __regsim::unset, typename T = void, typename DstT, typename SrcT>
void Rint(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, uint32_t count)
{ __REGSIM_CALL("Rint", dst.__value, src.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isBasicBlock = false, typename DstLocalT, typename SrcLocalT, typename GammaLocalT>
void RmsNorm(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, const LocalTensor<GammaLocalT>& gammaLocal, const LocalTensor<uint8_t>& sharedTmpBuffer, __regsim::Same<GammaLocalT> epsilon, const RmsNormTiling& tiling)
{ __REGSIM_CALL("RmsNorm", dstLocal.__value, srcLocal.__value, gammaLocal.__value, sharedTmpBuffer.__value, __regsim::of(epsilon), tiling.__python(), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock))); }
template <typename T = void, bool isBasicBlock = false, typename DstLocalT, typename SrcLocalT, typename GammaLocalT>
void RmsNorm(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, const LocalTensor<GammaLocalT>& gammaLocal, __regsim::Same<GammaLocalT> epsilon, const RmsNormTiling& tiling)
{ __REGSIM_CALL("RmsNorm", dstLocal.__value, srcLocal.__value, gammaLocal.__value, __regsim::of(epsilon), tiling.__python(), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Round(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Round", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Round(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Round", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, const auto& config = __regsim::unset, typename DstT, typename SrcT>
void Rsqrt(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int32_t count)
{ __REGSIM_CALL("Rsqrt", dst.__value, src.__value, __regsim_signed(count), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename DstT, typename SrcT>
void Rsqrt(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Rsqrt", dst.__value, src.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename Element, RoundMode roundMode>
Element ScalarCast(float valueIn)
{ return __regsim::to<Element>(__REGSIM_CALL("ScalarCast", __REGSIM_DTYPE(Element), __REGSIM_ENUM("RoundMode", roundMode), __regsim_float(valueIn))); }
inline int64_t ScalarCountLeadingZero(uint64_t valueIn)
{ return __regsim::to<int64_t>(__REGSIM_CALL("ScalarCountLeadingZero", __regsim_unsigned(valueIn))); }
template <int64_t countValue>
int64_t ScalarGetCountOfValue(uint64_t valueIn)
{ return __regsim::to<int64_t>(__REGSIM_CALL("ScalarGetCountOfValue", __regsim_signed(countValue), __regsim_unsigned(valueIn))); }
template <int64_t countValue>
int64_t ScalarGetSFFValue(uint64_t valueIn)
{ return __regsim::to<int64_t>(__REGSIM_CALL("ScalarGetSFFValue", __regsim_signed(countValue), __regsim_unsigned(valueIn))); }
template <typename T = void, typename DstT, typename SrcT, typename DstOffsetT>
void Scatter(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<DstOffsetT>& dstOffset, uint32_t dstBaseAddr, int32_t count)
{ __REGSIM_CALL("Scatter", dst.__value, src.__value, dstOffset.__value, __regsim_unsigned(dstBaseAddr), __regsim_signed(count)); }
template <typename T = void, typename DstT, typename SrcT, typename DstOffsetT>
void Scatter(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<DstOffsetT>& dstOffset, uint32_t dstBaseAddr, __regsim::Mask mask, int64_t repeatTime, int64_t srcRepStride)
{ __REGSIM_CALL("Scatter", dst.__value, src.__value, dstOffset.__value, __regsim_unsigned(dstBaseAddr), mask.__value, __regsim_signed(repeatTime), __regsim_signed(srcRepStride)); }
template <typename T = void, typename U = void, typename DstT, typename SelMaskT, typename Src0T, typename Src1T>
void Select(const LocalTensor<DstT>& dst, const LocalTensor<SelMaskT>& selMask, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, SELMODE selMode, int32_t count)
{ __REGSIM_CALL("Select", dst.__value, selMask.__value, src0.__value, src1.__value, __REGSIM_ENUM("SELMODE", selMode), __regsim_signed(count)); }
template <typename T = void, typename U = void, bool isSetMask = true, typename DstT, typename SelMaskT, typename Src0T, typename Src1T>
void Select(const LocalTensor<DstT>& dst, const LocalTensor<SelMaskT>& selMask, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, SELMODE selMode, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("Select", dst.__value, selMask.__value, src0.__value, src1.__value, __REGSIM_ENUM("SELMODE", selMode), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename U = void, typename DstT, typename SelMaskT, typename Src0T>
void Select(const LocalTensor<DstT>& dst, const LocalTensor<SelMaskT>& selMask, const LocalTensor<Src0T>& src0, __regsim::Same<Src0T> src1, SELMODE selMode, int32_t count)
{ __REGSIM_CALL("Select", dst.__value, selMask.__value, src0.__value, __regsim::of(src1), __REGSIM_ENUM("SELMODE", selMode), __regsim_signed(count)); }
template <typename T = void, typename U = void, bool isSetMask = true, typename DstT, typename SelMaskT, typename Src0T>
void Select(const LocalTensor<DstT>& dst, const LocalTensor<SelMaskT>& selMask, const LocalTensor<Src0T>& src0, __regsim::Same<Src0T> src1, SELMODE selMode, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("Select", dst.__value, selMask.__value, src0.__value, __regsim::of(src1), __REGSIM_ENUM("SELMODE", selMode), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T0 = void, typename T1 = void, const auto& config = __regsim::unset, typename T2 = void, typename T3 = void, typename T4 = void, typename DstT, typename SelMaskT>
void Select(const LocalTensor<DstT>& dst, const LocalTensor<SelMaskT>& selMask, __regsim::Side src0, __regsim::Side src1, SELMODE selMode, int32_t count)
{ __REGSIM_CALL("Select", dst.__value, selMask.__value, src0.__value, src1.__value, __REGSIM_ENUM("SELMODE", selMode), __regsim_signed(count), __regsim_keyword("config", config.__python())); }
template <typename T0 = void, typename T1 = void, bool isSetMask = true, const auto& config = __regsim::unset, typename T2 = void, typename T3 = void, typename T4 = void, typename DstT, typename SelMaskT>
void Select(const LocalTensor<DstT>& dst, const LocalTensor<SelMaskT>& selMask, __regsim::Side src0, __regsim::Side src1, SELMODE selMode, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("Select", dst.__value, selMask.__value, src0.__value, src1.__value, __REGSIM_ENUM("SELMODE", selMode), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename U = void, typename DstT, typename SelMaskT, typename Src0T>
void Select(const LocalTensor<DstT>& dst, const LocalTensor<SelMaskT>& selMask, const LocalTensor<Src0T>& src0, int64_t repeatTime, const BinaryRepeatParams& repeatParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("Select", dst.__value, selMask.__value, src0.__value, __regsim_signed(repeatTime), repeatParams.__python()); }
template <typename T = void, SELMODE selMode, typename DstT, typename Src0T, typename Src1T>
void Select(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int64_t repeatTime, const BinaryRepeatParams& repeatParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("Select", dst.__value, src0.__value, src1.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("sel_mode", __REGSIM_ENUM("SELMODE", selMode))); }
template <typename T = void, typename U = void, bool isReuseMask = true, typename DstT, typename Src0T, typename MaskT>
void Select(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, __regsim::Same<Src0T> src1, const LocalTensor<MaskT>& mask, const LocalTensor<uint8_t>& sharedTmpBuffer, const DropOutShapeInfo& info)
{ __REGSIM_CALL("Select", dst.__value, src0.__value, __regsim::of(src1), mask.__value, sharedTmpBuffer.__value, info.__python(), __regsim_keyword("is_reuse_mask", isReuseMask == true ? nullptr : __regsim_bool(isReuseMask))); }
template <typename T = void, typename U = void, bool isReuseMask = true, typename DstT, typename Src1T, typename MaskT>
void Select(const LocalTensor<DstT>& dst, __regsim::Same<DstT> src0, const LocalTensor<Src1T>& src1, const LocalTensor<MaskT>& mask, const LocalTensor<uint8_t>& sharedTmpBuffer, const DropOutShapeInfo& info)
{ __REGSIM_CALL("Select", dst.__value, __regsim::of(src0), src1.__value, mask.__value, sharedTmpBuffer.__value, info.__python(), __regsim_keyword("is_reuse_mask", isReuseMask == true ? nullptr : __regsim_bool(isReuseMask))); }
template <typename T = void, typename U = void, typename DstT, typename SelMaskT, typename Src0T, typename Src1T>
void SelectWithBytesMask(const LocalTensor<DstT>& dst, const LocalTensor<SelMaskT>& selMask, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, SELMODE selMode, int32_t count)
{ __REGSIM_CALL("SelectWithBytesMask", dst.__value, selMask.__value, src0.__value, src1.__value, __REGSIM_ENUM("SELMODE", selMode), __regsim_signed(count)); }
template <typename T = void, typename U = void, bool isSetMask = true, typename DstT, typename SelMaskT, typename Src0T, typename Src1T>
void SelectWithBytesMask(const LocalTensor<DstT>& dst, const LocalTensor<SelMaskT>& selMask, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, SELMODE selMode, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("SelectWithBytesMask", dst.__value, selMask.__value, src0.__value, src1.__value, __REGSIM_ENUM("SELMODE", selMode), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename U = void, typename DstT, typename SelMaskT, typename Src0T>
void SelectWithBytesMask(const LocalTensor<DstT>& dst, const LocalTensor<SelMaskT>& selMask, const LocalTensor<Src0T>& src0, __regsim::Same<Src0T> src1, SELMODE selMode, int32_t count)
{ __REGSIM_CALL("SelectWithBytesMask", dst.__value, selMask.__value, src0.__value, __regsim::of(src1), __REGSIM_ENUM("SELMODE", selMode), __regsim_signed(count)); }
template <typename T = void, typename U = void, bool isSetMask = true, typename DstT, typename SelMaskT, typename Src0T>
void SelectWithBytesMask(const LocalTensor<DstT>& dst, const LocalTensor<SelMaskT>& selMask, const LocalTensor<Src0T>& src0, __regsim::Same<Src0T> src1, SELMODE selMode, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("SelectWithBytesMask", dst.__value, selMask.__value, src0.__value, __regsim::of(src1), __REGSIM_ENUM("SELMODE", selMode), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T0 = void, typename T1 = void, const auto& config = __regsim::unset, typename T2 = void, typename T3 = void, typename T4 = void, typename DstT, typename SelMaskT>
void SelectWithBytesMask(const LocalTensor<DstT>& dst, const LocalTensor<SelMaskT>& selMask, __regsim::Side src0, __regsim::Side src1, SELMODE selMode, int32_t count)
{ __REGSIM_CALL("SelectWithBytesMask", dst.__value, selMask.__value, src0.__value, src1.__value, __REGSIM_ENUM("SELMODE", selMode), __regsim_signed(count), __regsim_keyword("config", config.__python())); }
template <typename T0 = void, typename T1 = void, bool isSetMask = true, const auto& config = __regsim::unset, typename T2 = void, typename T3 = void, typename T4 = void, typename DstT, typename SelMaskT>
void SelectWithBytesMask(const LocalTensor<DstT>& dst, const LocalTensor<SelMaskT>& selMask, __regsim::Side src0, __regsim::Side src1, SELMODE selMode, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("SelectWithBytesMask", dst.__value, selMask.__value, src0.__value, src1.__value, __REGSIM_ENUM("SELMODE", selMode), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename U = void, typename DstT, typename SelMaskT, typename Src0T>
void SelectWithBytesMask(const LocalTensor<DstT>& dst, const LocalTensor<SelMaskT>& selMask, const LocalTensor<Src0T>& src0, int64_t repeatTime, const BinaryRepeatParams& repeatParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("SelectWithBytesMask", dst.__value, selMask.__value, src0.__value, __regsim_signed(repeatTime), repeatParams.__python()); }
template <typename T = void, SELMODE selMode, typename DstT, typename Src0T, typename Src1T>
void SelectWithBytesMask(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int64_t repeatTime, const BinaryRepeatParams& repeatParams) __REGSIM_PREFERRED
{ __REGSIM_CALL("SelectWithBytesMask", dst.__value, src0.__value, src1.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("sel_mode", __REGSIM_ENUM("SELMODE", selMode))); }
template <typename T = void, typename U = void, bool isReuseMask = true, typename DstT, typename Src0T, typename MaskT>
void SelectWithBytesMask(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, __regsim::Same<Src0T> src1, const LocalTensor<MaskT>& mask, const LocalTensor<uint8_t>& sharedTmpBuffer, const DropOutShapeInfo& info)
{ __REGSIM_CALL("SelectWithBytesMask", dst.__value, src0.__value, __regsim::of(src1), mask.__value, sharedTmpBuffer.__value, info.__python(), __regsim_keyword("is_reuse_mask", isReuseMask == true ? nullptr : __regsim_bool(isReuseMask))); }
template <typename T = void, typename U = void, bool isReuseMask = true, typename DstT, typename Src1T, typename MaskT>
void SelectWithBytesMask(const LocalTensor<DstT>& dst, __regsim::Same<DstT> src0, const LocalTensor<Src1T>& src1, const LocalTensor<MaskT>& mask, const LocalTensor<uint8_t>& sharedTmpBuffer, const DropOutShapeInfo& info)
{ __REGSIM_CALL("SelectWithBytesMask", dst.__value, __regsim::of(src0), src1.__value, mask.__value, sharedTmpBuffer.__value, info.__python(), __regsim_keyword("is_reuse_mask", isReuseMask == true ? nullptr : __regsim_bool(isReuseMask))); }
template <typename Element>
void SetAtomicAdd()
{ __REGSIM_CALL("SetAtomicAdd", __REGSIM_DTYPE(Element)); }
template <typename Element>
void SetAtomicMax()
{ __REGSIM_CALL("SetAtomicMax", __REGSIM_DTYPE(Element)); }
template <typename Element>
void SetAtomicMin()
{ __REGSIM_CALL("SetAtomicMin", __REGSIM_DTYPE(Element)); }
inline void SetAtomicNone()
{ __REGSIM_CALL("SetAtomicNone"); }
template <typename Element>
void SetAtomicType()
{ __REGSIM_CALL("SetAtomicType", __REGSIM_DTYPE(Element)); }
template <typename T = void, typename SrcT>
void SetCmpMask(const LocalTensor<SrcT>& src)
{ __REGSIM_CALL("SetCmpMask", src.__value); }
template <int64_t startBit, int64_t endBit>
void SetCtrlSpr(int64_t value)
{ __REGSIM_CALL("SetCtrlSpr", __regsim_signed(startBit), __regsim_signed(endBit), __regsim_signed(value)); }
inline void SetDeqScale(float scale)
{ __REGSIM_CALL("SetDeqScale", __regsim_float(scale)); }
inline void SetDeqScale(float scale, int64_t offset, bool signMode)
{ __REGSIM_CALL("SetDeqScale", __regsim_float(scale), __regsim_signed(offset), __regsim_bool(signMode)); }
template <typename T = void, typename VdeqT>
void SetDeqScale(const LocalTensor<VdeqT>& vdeq, const VdeqInfo& vdeqInfo)
{ __REGSIM_CALL("SetDeqScale", vdeq.__value, vdeqInfo.__python()); }
template <typename T = void, bool setRelu = false, typename PreDataT>
void SetFixPipeConfig(const LocalTensor<PreDataT>& preData, bool isUnitFlag = false)
{ __REGSIM_CALL("SetFixPipeConfig", preData.__value, __regsim_bool(isUnitFlag), __regsim_keyword("set_relu", setRelu == false ? nullptr : __regsim_bool(setRelu))); }
template <typename T = void, typename ReluPreT, typename QuantPreT>
void SetFixPipeConfig(const LocalTensor<ReluPreT>& reluPre, const LocalTensor<QuantPreT>& quantPre, bool isUnitFlag = false)
{ __REGSIM_CALL("SetFixPipeConfig", reluPre.__value, quantPre.__value, __regsim_bool(isUnitFlag)); }
inline void SetFixpipeNz2ndFlag(int64_t ndNum, int64_t srcNdStride, uint32_t dstNdStride)
{ __REGSIM_CALL("SetFixpipeNz2ndFlag", __regsim_signed(ndNum), __regsim_signed(srcNdStride), __regsim_unsigned(dstNdStride)); }
inline void SetFixpipePreQuantFlag(uint64_t config)
{ __REGSIM_CALL("SetFixpipePreQuantFlag", __regsim_unsigned(config)); }
template <HardEvent event>
void SetFlag(int64_t eventId)
{ __REGSIM_CALL("SetFlag", __REGSIM_ENUM("HardEvent", event), __regsim_signed(eventId)); }
inline void SetHF32Mode(HF32Mode mode)
{ __REGSIM_CALL("SetHF32Mode", __REGSIM_ENUM("HF32Mode", mode)); }
inline void SetHF32Mode(bool hf32Mode)
{ __REGSIM_CALL("SetHF32Mode", __regsim_bool(hf32Mode)); }
inline void SetHF32TransMode(HF32TransMode mode)
{ __REGSIM_CALL("SetHF32TransMode", __REGSIM_ENUM("HF32TransMode", mode)); }
inline void SetHF32TransMode(bool hf32TransMode)
{ __REGSIM_CALL("SetHF32TransMode", __regsim_bool(hf32TransMode)); }
inline void SetLoadDataBoundary(uint32_t boundaryValue)
{ __REGSIM_CALL("SetLoadDataBoundary", __regsim_unsigned(boundaryValue)); }
inline void SetLoadDataRepeat(const LoadDataRepeatParam& repeatParams)
{ __REGSIM_CALL("SetLoadDataRepeat", repeatParams.__python()); }
inline void SetLoadDataRepeatWithStride(const LoadDataRepeatParamWithStride& repeatParams)
{ __REGSIM_CALL("SetLoadDataRepeatWithStride", repeatParams.__python()); }
inline void SetLoopModePara(const LoopModeParams& loopParams, DataCopyMVType type)
{ __REGSIM_CALL("SetLoopModePara", loopParams.__python(), __REGSIM_ENUM("DataCopyMVType", type)); }
inline void SetMMColumnMajor()
{ __REGSIM_CALL("SetMMColumnMajor"); }
inline void SetMMLayoutTransform(bool mmLayoutMode)
{ __REGSIM_CALL("SetMMLayoutTransform", __regsim_bool(mmLayoutMode)); }
inline void SetMMRowMajor()
{ __REGSIM_CALL("SetMMRowMajor"); }
inline void SetMaskCount()
{ __REGSIM_CALL("SetMaskCount"); }
inline void SetMaskNorm()
{ __REGSIM_CALL("SetMaskNorm"); }
template <pipe_t aivPipe = pipe_t::PIPE_MTE3, pipe_t aicPipe = pipe_t::PIPE_FIX, bool force = false>
void SetNextTaskStart()
{ __REGSIM_CALL("SetNextTaskStart", __REGSIM_ENUM("pipe_t", aivPipe), __REGSIM_ENUM("pipe_t", aicPipe), __regsim_bool(force)); }
template <SaturationMode mode>
void SetSaturationFlag(bool enableSat)
{ __REGSIM_CALL("SetSaturationFlag", __REGSIM_ENUM("SaturationMode", mode), __regsim_bool(enableSat)); }
template <OverrideStrategy strategy>
void SetSaturationStrategy()
{ __REGSIM_CALL("SetSaturationStrategy", __REGSIM_ENUM("OverrideStrategy", strategy)); }
template <AtomicDtype type, AtomicOp op>
void SetStoreAtomicConfig()
{ __REGSIM_CALL("SetStoreAtomicConfig", __REGSIM_ENUM("AtomicDtype", type), __REGSIM_ENUM("AtomicOp", op)); }
inline void SetSysWorkspace(const void* workspace)
{ __REGSIM_CALL("SetSysWorkspace", __regsim_pointer(workspace, __REGSIM_DTYPE(uint8_t))); }
inline void SetSysWorkspaceForce(const void* workspace)
{ __REGSIM_CALL("SetSysWorkspaceForce", __regsim_pointer(workspace, __REGSIM_DTYPE(uint8_t))); }
template <typename Element, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(uint64_t maskHigh, uint64_t maskLow)
{ __REGSIM_CALL("SetVectorMask", __REGSIM_DTYPE(Element), __regsim_unsigned(maskHigh), __regsim_unsigned(maskLow), __regsim_keyword("mode", mode == MaskMode::NORMAL ? nullptr : __REGSIM_ENUM("MaskMode", mode))); }
template <typename Element, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(int32_t len)
{ __REGSIM_CALL("SetVectorMask", __REGSIM_DTYPE(Element), __regsim_signed(len), __regsim_keyword("mode", mode == MaskMode::NORMAL ? nullptr : __REGSIM_ENUM("MaskMode", mode))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void ShiftLeft(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int64_t scalarValue, int32_t count)
{ __REGSIM_CALL("ShiftLeft", dst.__value, src.__value, __regsim_signed(scalarValue), __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void ShiftLeft(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int64_t scalarValue, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("ShiftLeft", dst.__value, src.__value, __regsim_signed(scalarValue), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename U = void, typename DstT, typename Src0T, typename Src1T>
void ShiftLeft(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("ShiftLeft", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void ShiftRight(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int64_t scalarValue, int32_t count)
{ __REGSIM_CALL("ShiftRight", dst.__value, src.__value, __regsim_signed(scalarValue), __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void ShiftRight(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int64_t scalarValue, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams, bool roundEn = false)
{ __REGSIM_CALL("ShiftRight", dst.__value, src.__value, __regsim_signed(scalarValue), mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_bool(roundEn), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename U = void, typename DstT, typename Src0T, typename Src1T>
void ShiftRight(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("ShiftRight", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Sigmoid(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Sigmoid", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Sigmoid(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Sigmoid", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Sigmoid(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Sigmoid", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Sigmoid(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Sigmoid", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Sign(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Sign", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Sign(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Sign", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Sign(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Sign", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Sign(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Sign", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstLocalT, typename SrcLocalT>
void Silu(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, uint32_t dataSize)
{ __REGSIM_CALL("Silu", dstLocal.__value, srcLocal.__value, __regsim_unsigned(dataSize), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNz = false, const auto& config = __regsim::unset, typename DstTensorT, typename InSumTensorT, typename InMaxTensorT, typename SrcTensorT>
void SimpleSoftMax(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<InSumTensorT>& inSumTensor, const LocalTensor<InMaxTensorT>& inMaxTensor, const LocalTensor<SrcTensorT>& srcTensor, const SoftMaxTiling& tiling)
{ __REGSIM_CALL("SimpleSoftMax", dstTensor.__value, inSumTensor.__value, inMaxTensor.__value, srcTensor.__value, tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNz = false, const auto& config = __regsim::unset, typename DstTensorT, typename InSumTensorT, typename InMaxTensorT, typename SrcTensorT>
void SimpleSoftMax(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<InSumTensorT>& inSumTensor, const LocalTensor<InMaxTensorT>& inMaxTensor, const LocalTensor<SrcTensorT>& srcTensor, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo)
{ __REGSIM_CALL("SimpleSoftMax", dstTensor.__value, inSumTensor.__value, inMaxTensor.__value, srcTensor.__value, tiling.__python(), softmaxShapeInfo.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNz = false, const auto& config = __regsim::unset, typename DstTensorT, typename InSumTensorT, typename InMaxTensorT, typename SrcTensorT, typename SharedTmpBufferT>
void SimpleSoftMax(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<InSumTensorT>& inSumTensor, const LocalTensor<InMaxTensorT>& inMaxTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, const SoftMaxTiling& tiling)
{ __REGSIM_CALL("SimpleSoftMax", dstTensor.__value, inSumTensor.__value, inMaxTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNz = false, const auto& config = __regsim::unset, typename DstTensorT, typename InSumTensorT, typename InMaxTensorT, typename SrcTensorT, typename SharedTmpBufferT>
void SimpleSoftMax(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<InSumTensorT>& inSumTensor, const LocalTensor<InMaxTensorT>& inMaxTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo)
{ __REGSIM_CALL("SimpleSoftMax", dstTensor.__value, inSumTensor.__value, inMaxTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, tiling.__python(), softmaxShapeInfo.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Sin(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Sin", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Sin(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Sin", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Sin(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Sin", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Sin(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Sin", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <const auto& config = __regsim::unset, typename T = void, typename Dst0T, typename Dst1T, typename SrcT>
void SinCos(const LocalTensor<Dst0T>& dst0, const LocalTensor<Dst1T>& dst1, const LocalTensor<SrcT>& src, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t count)
{ __REGSIM_CALL("SinCos", dst0.__value, dst1.__value, src.__value, sharedTmpBuffer.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <const auto& config = __regsim::unset, typename T = void, typename Dst0T, typename Dst1T, typename SrcT>
void SinCos(const LocalTensor<Dst0T>& dst0, const LocalTensor<Dst1T>& dst1, const LocalTensor<SrcT>& src, uint32_t count)
{ __REGSIM_CALL("SinCos", dst0.__value, dst1.__value, src.__value, __regsim_unsigned(count), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Sinh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Sinh", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Sinh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Sinh", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Sinh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Sinh", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Sinh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Sinh", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void SoftMax(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const SoftMaxTiling& tiling)
{ __REGSIM_CALL("SoftMax", dstTensor.__value, srcTensor.__value, tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void SoftMax(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo)
{ __REGSIM_CALL("SoftMax", dstTensor.__value, srcTensor.__value, tiling.__python(), softmaxShapeInfo.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT, typename SharedTmpBufferT>
void SoftMax(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, const SoftMaxTiling& tiling)
{ __REGSIM_CALL("SoftMax", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT, typename SharedTmpBufferT>
void SoftMax(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo)
{ __REGSIM_CALL("SoftMax", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, tiling.__python(), softmaxShapeInfo.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNz = false, const auto& config = __regsim::unset, typename DstTensorT, typename SumTensorT, typename MaxTensorT, typename SrcTensorT>
void SoftMax(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SumTensorT>& sumTensor, const LocalTensor<MaxTensorT>& maxTensor, const LocalTensor<SrcTensorT>& srcTensor, const SoftMaxTiling& tiling)
{ __REGSIM_CALL("SoftMax", dstTensor.__value, sumTensor.__value, maxTensor.__value, srcTensor.__value, tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNz = false, const auto& config = __regsim::unset, typename DstTensorT, typename SumTensorT, typename MaxTensorT, typename SrcTensorT>
void SoftMax(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SumTensorT>& sumTensor, const LocalTensor<MaxTensorT>& maxTensor, const LocalTensor<SrcTensorT>& srcTensor, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo)
{ __REGSIM_CALL("SoftMax", dstTensor.__value, sumTensor.__value, maxTensor.__value, srcTensor.__value, tiling.__python(), softmaxShapeInfo.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNz = false, const auto& config = __regsim::unset, typename DstTensorT, typename SumTensorT, typename MaxTensorT, typename SrcTensorT, typename SharedTmpBufferT>
void SoftMax(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SumTensorT>& sumTensor, const LocalTensor<MaxTensorT>& maxTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, const SoftMaxTiling& tiling)
{ __REGSIM_CALL("SoftMax", dstTensor.__value, sumTensor.__value, maxTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, tiling.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNz = false, const auto& config = __regsim::unset, typename DstTensorT, typename SumTensorT, typename MaxTensorT, typename SrcTensorT, typename SharedTmpBufferT>
void SoftMax(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SumTensorT>& sumTensor, const LocalTensor<MaxTensorT>& maxTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo)
{ __REGSIM_CALL("SoftMax", dstTensor.__value, sumTensor.__value, maxTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, tiling.__python(), softmaxShapeInfo.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNz = false, const auto& config = __regsim::unset, typename DstTensorT, typename ExpSumTensorT, typename MaxTensorT, typename SrcTensorT, typename ExpMaxTensorT, typename InExpSumTensorT, typename InMaxTensorT>
void SoftmaxFlashV2(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<ExpSumTensorT>& expSumTensor, const LocalTensor<MaxTensorT>& maxTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<ExpMaxTensorT>& expMaxTensor, const LocalTensor<InExpSumTensorT>& inExpSumTensor, const LocalTensor<InMaxTensorT>& inMaxTensor, const SoftMaxTiling& tiling)
{ __REGSIM_CALL("SoftmaxFlashV2", dstTensor.__value, expSumTensor.__value, maxTensor.__value, srcTensor.__value, expMaxTensor.__value, inExpSumTensor.__value, inMaxTensor.__value, tiling.__python(), __regsim_keyword("is_update", isUpdate == false ? nullptr : __regsim_bool(isUpdate)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNz = false, const auto& config = __regsim::unset, typename DstTensorT, typename ExpSumTensorT, typename MaxTensorT, typename SrcTensorT, typename ExpMaxTensorT, typename InExpSumTensorT, typename InMaxTensorT>
void SoftmaxFlashV2(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<ExpSumTensorT>& expSumTensor, const LocalTensor<MaxTensorT>& maxTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<ExpMaxTensorT>& expMaxTensor, const LocalTensor<InExpSumTensorT>& inExpSumTensor, const LocalTensor<InMaxTensorT>& inMaxTensor, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo)
{ __REGSIM_CALL("SoftmaxFlashV2", dstTensor.__value, expSumTensor.__value, maxTensor.__value, srcTensor.__value, expMaxTensor.__value, inExpSumTensor.__value, inMaxTensor.__value, tiling.__python(), softmaxShapeInfo.__python(), __regsim_keyword("is_update", isUpdate == false ? nullptr : __regsim_bool(isUpdate)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNz = false, const auto& config = __regsim::unset, typename DstTensorT, typename ExpSumTensorT, typename MaxTensorT, typename SrcTensorT, typename ExpMaxTensorT, typename InExpSumTensorT, typename InMaxTensorT>
void SoftmaxFlashV2(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<ExpSumTensorT>& expSumTensor, const LocalTensor<MaxTensorT>& maxTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<ExpMaxTensorT>& expMaxTensor, const LocalTensor<InExpSumTensorT>& inExpSumTensor, const LocalTensor<InMaxTensorT>& inMaxTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, const SoftMaxTiling& tiling)
{ __REGSIM_CALL("SoftmaxFlashV2", dstTensor.__value, expSumTensor.__value, maxTensor.__value, srcTensor.__value, expMaxTensor.__value, inExpSumTensor.__value, inMaxTensor.__value, sharedTmpBuffer.__value, tiling.__python(), __regsim_keyword("is_update", isUpdate == false ? nullptr : __regsim_bool(isUpdate)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNz = false, const auto& config = __regsim::unset, typename DstTensorT, typename ExpSumTensorT, typename MaxTensorT, typename SrcTensorT, typename ExpMaxTensorT, typename InExpSumTensorT, typename InMaxTensorT>
void SoftmaxFlashV2(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<ExpSumTensorT>& expSumTensor, const LocalTensor<MaxTensorT>& maxTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<ExpMaxTensorT>& expMaxTensor, const LocalTensor<InExpSumTensorT>& inExpSumTensor, const LocalTensor<InMaxTensorT>& inMaxTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo)
{ __REGSIM_CALL("SoftmaxFlashV2", dstTensor.__value, expSumTensor.__value, maxTensor.__value, srcTensor.__value, expMaxTensor.__value, inExpSumTensor.__value, inMaxTensor.__value, sharedTmpBuffer.__value, tiling.__python(), softmaxShapeInfo.__python(), __regsim_keyword("is_update", isUpdate == false ? nullptr : __regsim_bool(isUpdate)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNz = false, const auto& config = __regsim::unset, typename DstTensorT, typename OutReduceMaxT, typename ExpSumTensorT, typename MaxTensorT, typename SrcTensorT, typename ExpMaxTensorT, typename InExpSumTensorT, typename InMaxTensorT>
void SoftmaxFlashV2(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<OutReduceMaxT>& outReduceMax, const LocalTensor<ExpSumTensorT>& expSumTensor, const LocalTensor<MaxTensorT>& maxTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<ExpMaxTensorT>& expMaxTensor, const LocalTensor<InExpSumTensorT>& inExpSumTensor, const LocalTensor<InMaxTensorT>& inMaxTensor, const SoftMaxTiling& tiling)
{ __REGSIM_CALL("SoftmaxFlashV2", dstTensor.__value, outReduceMax.__value, expSumTensor.__value, maxTensor.__value, srcTensor.__value, expMaxTensor.__value, inExpSumTensor.__value, inMaxTensor.__value, tiling.__python(), __regsim_keyword("is_update", isUpdate == false ? nullptr : __regsim_bool(isUpdate)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNz = false, const auto& config = __regsim::unset, typename DstTensorT, typename OutReduceMaxT, typename ExpSumTensorT, typename MaxTensorT, typename SrcTensorT, typename ExpMaxTensorT, typename InExpSumTensorT, typename InMaxTensorT>
void SoftmaxFlashV2(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<OutReduceMaxT>& outReduceMax, const LocalTensor<ExpSumTensorT>& expSumTensor, const LocalTensor<MaxTensorT>& maxTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<ExpMaxTensorT>& expMaxTensor, const LocalTensor<InExpSumTensorT>& inExpSumTensor, const LocalTensor<InMaxTensorT>& inMaxTensor, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo)
{ __REGSIM_CALL("SoftmaxFlashV2", dstTensor.__value, outReduceMax.__value, expSumTensor.__value, maxTensor.__value, srcTensor.__value, expMaxTensor.__value, inExpSumTensor.__value, inMaxTensor.__value, tiling.__python(), softmaxShapeInfo.__python(), __regsim_keyword("is_update", isUpdate == false ? nullptr : __regsim_bool(isUpdate)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNz = false, const auto& config = __regsim::unset, typename DstTensorT, typename OutReduceMaxT, typename ExpSumTensorT, typename MaxTensorT, typename SrcTensorT, typename ExpMaxTensorT, typename InExpSumTensorT, typename InMaxTensorT, typename SharedTmpBufferT>
void SoftmaxFlashV2(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<OutReduceMaxT>& outReduceMax, const LocalTensor<ExpSumTensorT>& expSumTensor, const LocalTensor<MaxTensorT>& maxTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<ExpMaxTensorT>& expMaxTensor, const LocalTensor<InExpSumTensorT>& inExpSumTensor, const LocalTensor<InMaxTensorT>& inMaxTensor, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, const SoftMaxTiling& tiling)
{ __REGSIM_CALL("SoftmaxFlashV2", dstTensor.__value, outReduceMax.__value, expSumTensor.__value, maxTensor.__value, srcTensor.__value, expMaxTensor.__value, inExpSumTensor.__value, inMaxTensor.__value, sharedTmpBuffer.__value, tiling.__python(), __regsim_keyword("is_update", isUpdate == false ? nullptr : __regsim_bool(isUpdate)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNz = false, const auto& config = __regsim::unset, typename DstTensorT, typename OutReduceMaxT, typename ExpSumTensorT, typename MaxTensorT, typename SrcTensorT, typename ExpMaxTensorT, typename InExpSumTensorT, typename InMaxTensorT, typename SharedTmpBufferT>
void SoftmaxFlashV2(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<OutReduceMaxT>& outReduceMax, const LocalTensor<ExpSumTensorT>& expSumTensor, const LocalTensor<MaxTensorT>& maxTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<ExpMaxTensorT>& expMaxTensor, const LocalTensor<InExpSumTensorT>& inExpSumTensor, const LocalTensor<InMaxTensorT>& inMaxTensor, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo)
{ __REGSIM_CALL("SoftmaxFlashV2", dstTensor.__value, outReduceMax.__value, expSumTensor.__value, maxTensor.__value, srcTensor.__value, expMaxTensor.__value, inExpSumTensor.__value, inMaxTensor.__value, sharedTmpBuffer.__value, tiling.__python(), softmaxShapeInfo.__python(), __regsim_keyword("is_update", isUpdate == false ? nullptr : __regsim_bool(isUpdate)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, bool isDataFormatNz = false, typename DstTensorT, typename GradTensorT, typename SrcTensorT>
void SoftmaxGrad(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<GradTensorT>& gradTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, const SoftMaxTiling& tiling, bool isFront = false)
{ __REGSIM_CALL("SoftmaxGrad", dstTensor.__value, gradTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, tiling.__python(), __regsim_bool(isFront), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz))); }
template <typename T = void, bool isReuseSource = false, bool isDataFormatNz = false, typename DstTensorT, typename GradTensorT, typename SrcTensorT>
void SoftmaxGrad(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<GradTensorT>& gradTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, const SoftMaxTiling& tiling, bool isFront, const SoftMaxShapeInfo& softmaxShapeInfo)
{ __REGSIM_CALL("SoftmaxGrad", dstTensor.__value, gradTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, tiling.__python(), __regsim_bool(isFront), softmaxShapeInfo.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz))); }
template <typename T = void, bool isReuseSource = false, bool isDataFormatNz = false, typename DstTensorT, typename GradTensorT, typename SrcTensorT>
void SoftmaxGrad(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<GradTensorT>& gradTensor, const LocalTensor<SrcTensorT>& srcTensor, const SoftMaxTiling& tiling, bool isFront = false)
{ __REGSIM_CALL("SoftmaxGrad", dstTensor.__value, gradTensor.__value, srcTensor.__value, tiling.__python(), __regsim_bool(isFront), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz))); }
template <typename T = void, bool isReuseSource = false, bool isDataFormatNz = false, typename DstTensorT, typename GradTensorT, typename SrcTensorT>
void SoftmaxGrad(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<GradTensorT>& gradTensor, const LocalTensor<SrcTensorT>& srcTensor, const SoftMaxTiling& tiling, bool isFront, const SoftMaxShapeInfo& softmaxShapeInfo)
{ __REGSIM_CALL("SoftmaxGrad", dstTensor.__value, gradTensor.__value, srcTensor.__value, tiling.__python(), __regsim_bool(isFront), softmaxShapeInfo.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz))); }
template <typename T = void, bool isBasicBlock = false, bool isDataFormatNz = false, typename DstTensorT, typename GradTensorT, typename SrcTensorT>
void SoftmaxGradFront(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<GradTensorT>& gradTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, const SoftMaxTiling& tiling)
{ __REGSIM_CALL("SoftmaxGradFront", dstTensor.__value, gradTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, tiling.__python(), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz))); }
template <typename T = void, bool isBasicBlock = false, bool isDataFormatNz = false, typename DstTensorT, typename GradTensorT, typename SrcTensorT>
void SoftmaxGradFront(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<GradTensorT>& gradTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo)
{ __REGSIM_CALL("SoftmaxGradFront", dstTensor.__value, gradTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, tiling.__python(), softmaxShapeInfo.__python(), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz))); }
template <typename T = void, bool isBasicBlock = false, bool isDataFormatNz = false, typename DstTensorT, typename GradTensorT, typename SrcTensorT>
void SoftmaxGradFront(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<GradTensorT>& gradTensor, const LocalTensor<SrcTensorT>& srcTensor, const SoftMaxTiling& tiling)
{ __REGSIM_CALL("SoftmaxGradFront", dstTensor.__value, gradTensor.__value, srcTensor.__value, tiling.__python(), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz))); }
template <typename T = void, bool isBasicBlock = false, bool isDataFormatNz = false, typename DstTensorT, typename GradTensorT, typename SrcTensorT>
void SoftmaxGradFront(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<GradTensorT>& gradTensor, const LocalTensor<SrcTensorT>& srcTensor, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo)
{ __REGSIM_CALL("SoftmaxGradFront", dstTensor.__value, gradTensor.__value, srcTensor.__value, tiling.__python(), softmaxShapeInfo.__python(), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock)), __regsim_keyword("is_data_format_nz", isDataFormatNz == false ? nullptr : __regsim_bool(isDataFormatNz))); }
template <typename T = void, bool isFullSort, typename DstT, typename ConcatT, typename IndexT, typename TmpT>
void Sort(const LocalTensor<DstT>& dst, const LocalTensor<ConcatT>& concat, const LocalTensor<IndexT>& index, const LocalTensor<TmpT>& tmp, int64_t repeatTime)
{ __REGSIM_CALL("Sort", dst.__value, concat.__value, index.__value, tmp.__value, __regsim_signed(repeatTime), __regsim_keyword("is_full_sort", __regsim_bool(isFullSort))); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Sort(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Sort", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Sort(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Sort", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename DstIndexTensorT, typename SrcTensorT>
void Sort(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<DstIndexTensorT>& dstIndexTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Sort", dstTensor.__value, dstIndexTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename DstIndexTensorT, typename SrcTensorT>
void Sort(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<DstIndexTensorT>& dstIndexTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Sort", dstTensor.__value, dstIndexTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename U = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename DstIndexTensorT, typename SrcTensorT, typename SrcIndexTensorT>
void Sort(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<DstIndexTensorT>& dstIndexTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<SrcIndexTensorT>& srcIndexTensor, uint32_t calCount)
{ __REGSIM_CALL("Sort", dstTensor.__value, dstIndexTensor.__value, srcTensor.__value, srcIndexTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename U = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename DstIndexTensorT, typename SrcTensorT, typename SrcIndexTensorT, typename SharedTmpBufferT>
void Sort(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<DstIndexTensorT>& dstIndexTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<SrcIndexTensorT>& srcIndexTensor, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Sort", dstTensor.__value, dstIndexTensor.__value, srcTensor.__value, srcIndexTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename DstT, typename Src0T, typename Src1T>
void Sort32(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int64_t repeatTime)
{ __REGSIM_CALL("Sort32", dst.__value, src0.__value, src1.__value, __regsim_signed(repeatTime)); }
template <typename T = void, const auto& config = __regsim::unset, typename DstT, typename SrcT>
void Sqrt(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int32_t count)
{ __REGSIM_CALL("Sqrt", dst.__value, src.__value, __regsim_signed(count), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename DstT, typename SrcT>
void Sqrt(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Sqrt", dst.__value, src.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename DstT, typename Src0T, typename Src1T>
void Sub(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("Sub", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void Sub(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Sub", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename DstT, typename Src0T, typename Src1T>
void SubRelu(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("SubRelu", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void SubRelu(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("SubRelu", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename U = void, typename DstT, typename Src0T, typename Src1T>
void SubReluCast(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, int32_t count)
{ __REGSIM_CALL("SubReluCast", dst.__value, src0.__value, src1.__value, __regsim_signed(count)); }
template <typename T = void, typename U = void, bool isSetMask = true, typename DstT, typename Src0T, typename Src1T>
void SubReluCast(const LocalTensor<DstT>& dst, const LocalTensor<Src0T>& src0, const LocalTensor<Src1T>& src1, __regsim::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams)
{ __REGSIM_CALL("SubReluCast", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename U = void, typename S = void, typename V = void, typename DstT>
void Subs(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, int32_t count)
{ __REGSIM_CALL("Subs", dst.__value, src0.__value, src1.__value, __regsim_signed(count), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isSetMask = true, const auto& config = __regsim::unset, typename U = void, typename S = void, typename V = void, typename DstT>
void Subs(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, __regsim::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams)
{ __REGSIM_CALL("Subs", dst.__value, src0.__value, src1.__value, mask.__value, __regsim_signed(repeatTime), repeatParams.__python(), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask)), __regsim_keyword("config", config.__python())); }
template <typename T = void, int64_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false, typename DstTensorT, typename SrcTensorT>
void Sum(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, const SumParams& sumParams)
{ __REGSIM_CALL("Sum", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, sumParams.__python(), __regsim_keyword("reduce_dim", reduceDim == -1 ? nullptr : __regsim_signed(reduceDim)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock))); }
template <typename T = void, int64_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false, typename DstTensorT, typename SrcTensorT>
void Sum(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const SumParams& sumParams)
{ __REGSIM_CALL("Sum", dstTensor.__value, srcTensor.__value, sumParams.__python(), __regsim_keyword("reduce_dim", reduceDim == -1 ? nullptr : __regsim_signed(reduceDim)), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("is_basic_block", isBasicBlock == false ? nullptr : __regsim_bool(isBasicBlock))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensor0T, typename SrcTensor1T>
void SwiGLU(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensor0T>& srcTensor0, const LocalTensor<SrcTensor1T>& srcTensor1, float scalarValue, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("SwiGLU", dstTensor.__value, srcTensor0.__value, srcTensor1.__value, __regsim_float(scalarValue), sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensor0T, typename SrcTensor1T>
void SwiGLU(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensor0T>& srcTensor0, const LocalTensor<SrcTensor1T>& srcTensor1, float scalarValue, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("SwiGLU", dstTensor.__value, srcTensor0.__value, srcTensor1.__value, __regsim_float(scalarValue), sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensor0T, typename SrcTensor1T>
void SwiGLU(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensor0T>& srcTensor0, const LocalTensor<SrcTensor1T>& srcTensor1, float scalarValue, uint32_t calCount)
{ __REGSIM_CALL("SwiGLU", dstTensor.__value, srcTensor0.__value, srcTensor1.__value, __regsim_float(scalarValue), __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensor0T, typename SrcTensor1T>
void SwiGLU(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensor0T>& srcTensor0, const LocalTensor<SrcTensor1T>& srcTensor1, float scalarValue)
{ __REGSIM_CALL("SwiGLU", dstTensor.__value, srcTensor0.__value, srcTensor1.__value, __regsim_float(scalarValue), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstLocalT, typename SrcLocalT>
void Swish(const LocalTensor<DstLocalT>& dstLocal, const LocalTensor<SrcLocalT>& srcLocal, uint32_t dataSize, __regsim::Same<SrcLocalT> scalarValue)
{ __REGSIM_CALL("Swish", dstLocal.__value, srcLocal.__value, __regsim_unsigned(dataSize), __regsim::of(scalarValue), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <bool isAIVOnly = true, const auto& config = __regsim::unset>
void SyncAll()
{ __REGSIM_CALL("SyncAll", __regsim_keyword("is_aiv_only", isAIVOnly == true ? nullptr : __regsim_bool(isAIVOnly)), __regsim_keyword("config", config.__python())); }
template <bool isAIVOnly = true, typename GmWorkspaceT, typename UBWorkspaceT>
void SyncAll(const __regsim::Tensor<GmWorkspaceT>& gmWorkspace, const __regsim::Tensor<UBWorkspaceT>& ubWorkspace, int64_t usedCores = 0)
{ __REGSIM_CALL("SyncAll", gmWorkspace.__value, ubWorkspace.__value, __regsim_signed(usedCores), __regsim_keyword("is_aiv_only", isAIVOnly == true ? nullptr : __regsim_bool(isAIVOnly))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Tan(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Tan", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Tan(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Tan", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Tan(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Tan", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Tan(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Tan", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Tanh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Tanh", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Tanh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Tanh", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Tanh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Tanh", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename DstTensorT, typename SrcTensorT>
void Tanh(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Tanh", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isInitIndex = false, bool isHasfinish = false, bool isReuseSrc = false, TopKMode topkMode = TopKMode::TOPK_NORMAL, const auto& config = __regsim::unset, typename DstValueLocalT, typename DstIndexLocalT, typename SrcLocalT, typename SrcIndexLocalT, typename FinishLocalT>
void TopK(const LocalTensor<DstValueLocalT>& dstValueLocal, const LocalTensor<DstIndexLocalT>& dstIndexLocal, const LocalTensor<SrcLocalT>& srcLocal, const LocalTensor<SrcIndexLocalT>& srcIndexLocal, const LocalTensor<FinishLocalT>& finishLocal, const LocalTensor<uint8_t>& sharedTmpBuffer, int32_t k, const TopkTiling& tilling, const TopKInfo& topKInfo, bool isLargest = true)
{ __REGSIM_CALL("TopK", dstValueLocal.__value, dstIndexLocal.__value, srcLocal.__value, srcIndexLocal.__value, finishLocal.__value, sharedTmpBuffer.__value, __regsim_signed(k), tilling.__python(), topKInfo.__python(), __regsim_bool(isLargest), __regsim_keyword("is_init_index", isInitIndex == false ? nullptr : __regsim_bool(isInitIndex)), __regsim_keyword("is_hasfinish", isHasfinish == false ? nullptr : __regsim_bool(isHasfinish)), __regsim_keyword("is_reuse_src", isReuseSrc == false ? nullptr : __regsim_bool(isReuseSrc)), __regsim_keyword("topk_mode", topkMode == TopKMode::TOPK_NORMAL ? nullptr : __REGSIM_ENUM("TopKMode", topkMode)), __regsim_keyword("config", config.__python())); }
template <typename T = void, bool isInitIndex = false, bool isHasfinish = false, bool isReuseSrc = false, TopKMode topkMode = TopKMode::TOPK_NORMAL, const auto& config = __regsim::unset, typename DstValueLocalT, typename DstIndexLocalT, typename SrcLocalT, typename SrcIndexLocalT, typename FinishLocalT>
void TopK(const LocalTensor<DstValueLocalT>& dstValueLocal, const LocalTensor<DstIndexLocalT>& dstIndexLocal, const LocalTensor<SrcLocalT>& srcLocal, const LocalTensor<SrcIndexLocalT>& srcIndexLocal, const LocalTensor<FinishLocalT>& finishLocal, int32_t k, const TopkTiling& tilling, const TopKInfo& topKInfo, bool isLargest = true)
{ __REGSIM_CALL("TopK", dstValueLocal.__value, dstIndexLocal.__value, srcLocal.__value, srcIndexLocal.__value, finishLocal.__value, __regsim_signed(k), tilling.__python(), topKInfo.__python(), __regsim_bool(isLargest), __regsim_keyword("is_init_index", isInitIndex == false ? nullptr : __regsim_bool(isInitIndex)), __regsim_keyword("is_hasfinish", isHasfinish == false ? nullptr : __regsim_bool(isHasfinish)), __regsim_keyword("is_reuse_src", isReuseSrc == false ? nullptr : __regsim_bool(isReuseSrc)), __regsim_keyword("topk_mode", topkMode == TopKMode::TOPK_NORMAL ? nullptr : __REGSIM_ENUM("TopKMode", topkMode)), __regsim_keyword("config", config.__python())); }
template <typename Element, typename DstT, typename SrcT>
void TransDataTo5HD(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const TransDataTo5HDParams& nchwconvParams)
{ __REGSIM_CALL("TransDataTo5HD", dst.__value, src.__value, nchwconvParams.__python(), __regsim_keyword("dtype", __REGSIM_DTYPE(Element))); }
template <typename T = void, typename DstT, typename SrcT>
void Transpose(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src)
{ __REGSIM_CALL("Transpose", dst.__value, src.__value); }
template <typename T = void, typename DstT, typename SrcT, typename SharedTmpBufferT>
void Transpose(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<SharedTmpBufferT>& sharedTmpBuffer, const TransposeParamsExt& transposeParams)
{ __REGSIM_CALL("Transpose", dst.__value, src.__value, sharedTmpBuffer.__value, transposeParams.__python()); }
template <typename T = void, typename DstT, typename SrcT>
void Transpose(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const LocalTensor<uint8_t>& sharedTmpBuffer, TransposeType transposeType, const ConfusionTransposeTiling& tiling)
{ __REGSIM_CALL("Transpose", dst.__value, src.__value, sharedTmpBuffer.__value, __REGSIM_ENUM("TransposeType", transposeType), tiling.__python()); }
template <typename T = void, typename DstT, typename SrcT>
void Transpose(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, TransposeType transposeType, const ConfusionTransposeTiling& tiling)
{ __REGSIM_CALL("Transpose", dst.__value, src.__value, __REGSIM_ENUM("TransposeType", transposeType), tiling.__python()); }
inline void Trap()
{ __REGSIM_CALL("Trap"); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Trunc(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Trunc", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Trunc(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Trunc", dstTensor.__value, srcTensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Trunc(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, uint32_t calCount)
{ __REGSIM_CALL("Trunc", dstTensor.__value, srcTensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename SrcTensorT>
void Trunc(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor)
{ __REGSIM_CALL("Trunc", dstTensor.__value, srcTensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, RoundMode roundMode, typename DstT, typename SrcT>
void Truncate(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, int32_t count)
{ __REGSIM_CALL("Truncate", dst.__value, src.__value, __regsim_signed(count), __regsim_keyword("round_mode", __REGSIM_ENUM("RoundMode", roundMode))); }
template <typename T = void, typename DstTensorT, typename SrcTensorT>
void UnPad(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const UnPadParams& unPadParams, const LocalTensor<uint8_t>& sharedTmpBuffer, const UnPadTiling& tiling)
{ __REGSIM_CALL("UnPad", dstTensor.__value, srcTensor.__value, unPadParams.__python(), sharedTmpBuffer.__value, tiling.__python()); }
template <typename T = void, typename DstTensorT, typename SrcTensorT>
void UnPad(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<SrcTensorT>& srcTensor, const UnPadParams& unPadParams, const UnPadTiling& tiling)
{ __REGSIM_CALL("UnPad", dstTensor.__value, srcTensor.__value, unPadParams.__python(), tiling.__python()); }
template <HardEvent event>
void WaitFlag(int64_t eventId)
{ __REGSIM_CALL("WaitFlag", __REGSIM_ENUM("HardEvent", event), __regsim_signed(eventId)); }
template <typename GmWorkspaceT, typename UBWorkspaceT>
void WaitPreBlock(const __regsim::Tensor<GmWorkspaceT>& gmWorkspace, const __regsim::Tensor<UBWorkspaceT>& ubWorkspace)
{ __REGSIM_CALL("WaitPreBlock", gmWorkspace.__value, ubWorkspace.__value); }
template <bool force = false>
void WaitPreTaskEnd()
{ __REGSIM_CALL("WaitPreTaskEnd", __regsim_bool(force)); }
template <bool isReuseSource = false, const auto& config = __regsim::unset, typename OutputMeanT, typename OutputVarianceT, typename InputMeanT, typename InputVarianceT, typename CountsT>
void WelfordFinalize(const LocalTensor<OutputMeanT>& outputMean, const LocalTensor<OutputVarianceT>& outputVariance, const LocalTensor<InputMeanT>& inputMean, const LocalTensor<InputVarianceT>& inputVariance, const LocalTensor<CountsT>& counts, const LocalTensor<uint8_t>& sharedTmpBuffer, const WelfordFinalizePara& para) __REGSIM_PREFERRED
{ __REGSIM_CALL("WelfordFinalize", outputMean.__value, outputVariance.__value, inputMean.__value, inputVariance.__value, counts.__value, sharedTmpBuffer.__value, para.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <bool isReuseSource = false, const auto& config = __regsim::unset, typename OutputMeanT, typename OutputVarianceT, typename InputMeanT, typename InputVarianceT>
void WelfordFinalize(const LocalTensor<OutputMeanT>& outputMean, const LocalTensor<OutputVarianceT>& outputVariance, const LocalTensor<InputMeanT>& inputMean, const LocalTensor<InputVarianceT>& inputVariance, const LocalTensor<uint8_t>& sharedTmpBuffer, const WelfordFinalizePara& para) __REGSIM_PREFERRED
{ __REGSIM_CALL("WelfordFinalize", outputMean.__value, outputVariance.__value, inputMean.__value, inputVariance.__value, sharedTmpBuffer.__value, para.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <bool isReuseSource = false, const auto& config = __regsim::unset, typename OutputMeanT, typename OutputVarianceT, typename InputMeanT, typename InputVarianceT, typename CountsT>
void WelfordFinalize(const LocalTensor<OutputMeanT>& outputMean, const LocalTensor<OutputVarianceT>& outputVariance, const LocalTensor<InputMeanT>& inputMean, const LocalTensor<InputVarianceT>& inputVariance, const LocalTensor<CountsT>& counts, const WelfordFinalizePara& para)
{ __REGSIM_CALL("WelfordFinalize", outputMean.__value, outputVariance.__value, inputMean.__value, inputVariance.__value, counts.__value, para.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <bool isReuseSource = false, const auto& config = __regsim::unset, typename OutputMeanT, typename OutputVarianceT, typename InputMeanT, typename InputVarianceT>
void WelfordFinalize(const LocalTensor<OutputMeanT>& outputMean, const LocalTensor<OutputVarianceT>& outputVariance, const LocalTensor<InputMeanT>& inputMean, const LocalTensor<InputVarianceT>& inputVariance, const WelfordFinalizePara& para)
{ __REGSIM_CALL("WelfordFinalize", outputMean.__value, outputVariance.__value, inputMean.__value, inputVariance.__value, para.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename U = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename OutputMeanT, typename OutputVarianceT, typename InputMeanT, typename InputVarianceT, typename InputXT>
void WelfordUpdate(const LocalTensor<OutputMeanT>& outputMean, const LocalTensor<OutputVarianceT>& outputVariance, const LocalTensor<InputMeanT>& inputMean, const LocalTensor<InputVarianceT>& inputVariance, const LocalTensor<InputXT>& inputX, const LocalTensor<uint8_t>& sharedTmpBuffer, const WelfordUpdateParam& para)
{ __REGSIM_CALL("WelfordUpdate", outputMean.__value, outputVariance.__value, inputMean.__value, inputVariance.__value, inputX.__value, sharedTmpBuffer.__value, para.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename U = void, bool isReuseSource = false, const auto& config = __regsim::unset, typename OutputMeanT, typename OutputVarianceT, typename InputMeanT, typename InputVarianceT, typename InputXT>
void WelfordUpdate(const LocalTensor<OutputMeanT>& outputMean, const LocalTensor<OutputVarianceT>& outputVariance, const LocalTensor<InputMeanT>& inputMean, const LocalTensor<InputVarianceT>& inputVariance, const LocalTensor<InputXT>& inputX, const WelfordUpdateParam& para)
{ __REGSIM_CALL("WelfordUpdate", outputMean.__value, outputVariance.__value, inputMean.__value, inputVariance.__value, inputX.__value, para.__python(), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource)), __regsim_keyword("config", config.__python())); }
template <typename T = void, typename U = void, typename S = void, typename V = void, typename DstT, typename ConditionT>
void Where(const LocalTensor<DstT>& dst, __regsim::Side src0, __regsim::Side src1, const LocalTensor<ConditionT>& condition, uint32_t count)
{ __REGSIM_CALL("Where", dst.__value, src0.__value, src1.__value, condition.__value, __regsim_unsigned(count)); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void WholeReduceMax(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Mask mask, int64_t repeatTime, int64_t dstRepStride, int64_t srcBlkStride, int64_t srcRepStride, ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX)
{ __REGSIM_CALL("WholeReduceMax", dst.__value, src.__value, mask.__value, __regsim_signed(repeatTime), __regsim_signed(dstRepStride), __regsim_signed(srcBlkStride), __regsim_signed(srcRepStride), __REGSIM_ENUM("ReduceOrder", order), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void WholeReduceMin(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Mask mask, int64_t repeatTime, int64_t dstRepStride, int64_t srcBlkStride, int64_t srcRepStride, ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX)
{ __REGSIM_CALL("WholeReduceMin", dst.__value, src.__value, mask.__value, __regsim_signed(repeatTime), __regsim_signed(dstRepStride), __regsim_signed(srcBlkStride), __regsim_signed(srcRepStride), __REGSIM_ENUM("ReduceOrder", order), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, bool isSetMask = true, typename DstT, typename SrcT>
void WholeReduceSum(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, __regsim::Mask mask, int64_t repeatTime, int64_t dstRepStride, int64_t srcBlkStride, int64_t srcRepStride)
{ __REGSIM_CALL("WholeReduceSum", dst.__value, src.__value, mask.__value, __regsim_signed(repeatTime), __regsim_signed(dstRepStride), __regsim_signed(srcBlkStride), __regsim_signed(srcRepStride), __regsim_keyword("is_set_mask", isSetMask == true ? nullptr : __regsim_bool(isSetMask))); }
template <typename T = void, typename AddrT>
void WriteGmByPassDCache(AddrT* addr, __regsim::Same<__regsim::Plain<AddrT>> value)
{ __REGSIM_CALL("WriteGmByPassDCache", __regsim_pointer(addr, __REGSIM_DTYPE(AddrT)), __regsim::of(value)); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename Src0TensorT, typename Src1TensorT>
void Xor(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<Src0TensorT>& src0Tensor, const LocalTensor<Src1TensorT>& src1Tensor, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount)
{ __REGSIM_CALL("Xor", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, sharedTmpBuffer.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename Src0TensorT, typename Src1TensorT>
void Xor(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<Src0TensorT>& src0Tensor, const LocalTensor<Src1TensorT>& src1Tensor, const LocalTensor<uint8_t>& sharedTmpBuffer)
{ __REGSIM_CALL("Xor", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, sharedTmpBuffer.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename Src0TensorT, typename Src1TensorT>
void Xor(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<Src0TensorT>& src0Tensor, const LocalTensor<Src1TensorT>& src1Tensor, uint32_t calCount)
{ __REGSIM_CALL("Xor", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, __regsim_unsigned(calCount), __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
template <typename T = void, bool isReuseSource = false, typename DstTensorT, typename Src0TensorT, typename Src1TensorT>
void Xor(const LocalTensor<DstTensorT>& dstTensor, const LocalTensor<Src0TensorT>& src0Tensor, const LocalTensor<Src1TensorT>& src1Tensor)
{ __REGSIM_CALL("Xor", dstTensor.__value, src0Tensor.__value, src1Tensor.__value, __regsim_keyword("is_reuse_source", isReuseSource == false ? nullptr : __regsim_bool(isReuseSource))); }
}
namespace AscendC {
template <typename T = void, typename InputT>
void asc_dump(InputT* input, uint32_t desc, uint32_t dumpSize)
{ __REGSIM_CALL("asc_dump", __regsim_pointer(input, __REGSIM_DTYPE(InputT)), __regsim_unsigned(desc), __regsim_unsigned(dumpSize)); }
}
using AscendC::asc_dump;
namespace AscendC {
template <typename T = void, typename InputT>
void asc_dump_cbuf(InputT* input, uint32_t desc, uint32_t dumpSize)
{ __REGSIM_CALL("asc_dump_cbuf", __regsim_pointer(input, __REGSIM_DTYPE(InputT)), __regsim_unsigned(desc), __regsim_unsigned(dumpSize)); }
}
using AscendC::asc_dump_cbuf;
namespace AscendC {
template <typename T = void, typename InputT>
void asc_dump_gm(InputT* input, uint32_t desc, uint32_t dumpSize)
{ __REGSIM_CALL("asc_dump_gm", __regsim_pointer(input, __REGSIM_DTYPE(InputT)), __regsim_unsigned(desc), __regsim_unsigned(dumpSize)); }
}
using AscendC::asc_dump_gm;
namespace AscendC {
template <typename T = void, typename InputT>
void asc_dump_l1buf(InputT* input, uint32_t desc, uint32_t dumpSize)
{ __REGSIM_CALL("asc_dump_l1buf", __regsim_pointer(input, __REGSIM_DTYPE(InputT)), __regsim_unsigned(desc), __regsim_unsigned(dumpSize)); }
}
using AscendC::asc_dump_l1buf;
namespace AscendC {
template <typename T = void, typename InputT>
void asc_dump_ubuf(InputT* input, uint32_t desc, uint32_t dumpSize)
{ __REGSIM_CALL("asc_dump_ubuf", __regsim_pointer(input, __REGSIM_DTYPE(InputT)), __regsim_unsigned(desc), __regsim_unsigned(dumpSize)); }
}
using AscendC::asc_dump_ubuf;
