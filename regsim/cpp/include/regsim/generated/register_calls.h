// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
namespace AscendC::Reg {
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Abs(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Abs", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void AbsSub(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.AbsSub", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void Add(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Add", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void Add(MaskReg& carry, RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Add", carry.__value, dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void AddC(MaskReg& carry, RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& carrySrc, const MaskReg& mask)
{ __REGSIM_CALL("reg.AddC", carry.__value, dstReg.__python(), srcReg0.__python(), srcReg1.__python(), carrySrc.__value, mask.__value); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void AddCarryOut(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.AddCarryOut", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void AddCarryOut(MaskReg& carry, RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.AddCarryOut", carry.__value, dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void AddCarryOuts(MaskReg& carry, RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& carrySrc, const MaskReg& mask)
{ __REGSIM_CALL("reg.AddCarryOuts", carry.__value, dstReg.__python(), srcReg0.__python(), srcReg1.__python(), carrySrc.__value, mask.__value); }
template <typename T = void, typename U = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Adds(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, __regsim::Same<SrcRegT> scalarValue, const MaskReg& mask)
{ __REGSIM_CALL("reg.Adds", dstReg.__python(), srcReg.__python(), __regsim::of(scalarValue), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void And(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.And", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
inline void And(MaskReg& dst, const MaskReg& src0, const MaskReg& src1, const MaskReg& mask)
{ __REGSIM_CALL("reg.And", dst.__value, src0.__value, src1.__value, mask.__value); }
template <typename T = void, IndexOrder order = IndexOrder::INCREASE_ORDER, typename U = void, typename S = void, typename DstRegT, const RegTrait& dstRegTrait>
void Arange(RegTensor<DstRegT, dstRegTrait>& dstReg, __regsim::Same<DstRegT> scalarValue)
{ __REGSIM_CALL("reg.Arange", dstReg.__python(), __regsim::of(scalarValue), __regsim_keyword("order", order == IndexOrder::INCREASE_ORDER ? nullptr : __REGSIM_ENUM("reg.IndexOrder", order))); }
template <typename T = void, typename U = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Axpy(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, __regsim::Same<SrcRegT> scalarValue, const MaskReg& mask)
{ __REGSIM_CALL("reg.Axpy", dstReg.__python(), srcReg.__python(), __regsim::of(scalarValue), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, const auto& trait = __regsim::unset, typename S = void, typename V = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Cast(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Cast", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("trait", trait.__python())); }
template <SpecialPurposeReg spr>
void ClearSpr()
{ __REGSIM_CALL("reg.ClearSpr", __REGSIM_ENUM("SpecialPurposeReg", spr)); }
template <typename T = void, CMPMODE mode = CMPMODE::EQ, typename U = void, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void Compare(MaskReg& dst, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Compare", dst.__value, srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == CMPMODE::EQ ? nullptr : __REGSIM_ENUM("CMPMODE", mode))); }
template <typename T = void, CMPMODE mode = CMPMODE::EQ, typename U = void, typename S = void, typename SrcRegT, const RegTrait& srcRegTrait>
void CompareScalar(MaskReg& dst, const RegTensor<SrcRegT, srcRegTrait>& srcReg, __regsim::Same<SrcRegT> scalarValue, const MaskReg& mask)
{ __REGSIM_CALL("reg.CompareScalar", dst.__value, srcReg.__python(), __regsim::of(scalarValue), mask.__value, __regsim_keyword("mode", mode == CMPMODE::EQ ? nullptr : __REGSIM_ENUM("CMPMODE", mode))); }
template <typename T = void, CMPMODE mode = CMPMODE::EQ, typename U = void, typename S = void, typename SrcRegT, const RegTrait& srcRegTrait>
void Compares(MaskReg& dst, const RegTensor<SrcRegT, srcRegTrait>& srcReg, __regsim::Same<SrcRegT> scalarValue, const MaskReg& mask)
{ __REGSIM_CALL("reg.Compares", dst.__value, srcReg.__python(), __regsim::of(scalarValue), mask.__value, __regsim_keyword("mode", mode == CMPMODE::EQ ? nullptr : __REGSIM_ENUM("CMPMODE", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::MERGING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Copy(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Copy", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::MERGING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Copy(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg)
{ __REGSIM_CALL("reg.Copy", dstReg.__python(), srcReg.__python()); }
inline void Copy(MaskReg& dst, const MaskReg& src, const MaskReg& mask)
{ __REGSIM_CALL("reg.Copy", dst.__value, src.__value, mask.__value); }
inline void Copy(MaskReg& dst, const MaskReg& src)
{ __REGSIM_CALL("reg.Copy", dst.__value, src.__value); }
template <typename Element>
AddrReg CreateAddrReg(int64_t index0, uint32_t stride0, int64_t index1 = 0, uint32_t stride1 = 0, int64_t index2 = 0, uint32_t stride2 = 0, int64_t index3 = 0, uint32_t stride3 = 0)
{ return AddrReg(__REGSIM_CALL("reg.CreateAddrReg", __REGSIM_DTYPE(Element), __regsim_signed(index0), __regsim_unsigned(stride0), __regsim_signed(index1), __regsim_unsigned(stride1), __regsim_signed(index2), __regsim_unsigned(stride2), __regsim_signed(index3), __regsim_unsigned(stride3))); }
template <typename Element, MaskPattern mode = MaskPattern::ALL, const RegTrait& regTrait = RegTraitNumOne>
MaskReg CreateMask()
{ return MaskReg(__REGSIM_CALL("reg.CreateMask", __REGSIM_DTYPE(Element), __REGSIM_ENUM("reg.MaskPattern", mode), regTrait.__python())); }
template <typename T = void, LoadDist dist = LoadDist::DIST_NORM, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcAddrT>
void DataCopy(RegTensor<DstRegT, dstRegTrait>& dstReg, SrcAddrT* srcAddr)
{ __REGSIM_CALL("reg.DataCopy", dstReg.__python(), __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_keyword("dist", dist == LoadDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.LoadDist", dist))); }
template <typename T = void, PostLiteral postMode, LoadDist dist = LoadDist::DIST_NORM, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcAddrT>
void DataCopy(RegTensor<DstRegT, dstRegTrait>& dstReg, SrcAddrT*& srcAddr, int32_t postUpdateStride)
{ srcAddr = (SrcAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.DataCopy", dstReg.__python(), __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_signed(postUpdateStride), __regsim_keyword("post_mode", __REGSIM_ENUM("reg.PostLiteral", postMode)), __regsim_keyword("dist", dist == LoadDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.LoadDist", dist)))); }
template <typename T = void, LoadDist dist = LoadDist::DIST_NORM, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcAddrT>
void DataCopy(RegTensor<DstRegT, dstRegTrait>& dstReg, SrcAddrT* srcAddr, const AddrReg& offset)
{ __REGSIM_CALL("reg.DataCopy", dstReg.__python(), __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), offset.__value, __regsim_keyword("dist", dist == LoadDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.LoadDist", dist))); }
template <typename T = void, LoadDist dist, typename U = void, typename DstReg0T, const RegTrait& dstReg0Trait, typename DstReg1T, const RegTrait& dstReg1Trait, typename SrcAddrT>
void DataCopy(RegTensor<DstReg0T, dstReg0Trait>& dstReg0, RegTensor<DstReg1T, dstReg1Trait>& dstReg1, SrcAddrT* srcAddr)
{ __REGSIM_CALL("reg.DataCopy", dstReg0.__python(), dstReg1.__python(), __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_keyword("dist", __REGSIM_ENUM("reg.LoadDist", dist))); }
template <typename T = void, PostLiteral postMode, LoadDist dist, typename U = void, typename DstReg0T, const RegTrait& dstReg0Trait, typename DstReg1T, const RegTrait& dstReg1Trait, typename SrcAddrT>
void DataCopy(RegTensor<DstReg0T, dstReg0Trait>& dstReg0, RegTensor<DstReg1T, dstReg1Trait>& dstReg1, SrcAddrT*& srcAddr, int32_t postUpdateStride)
{ srcAddr = (SrcAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.DataCopy", dstReg0.__python(), dstReg1.__python(), __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_signed(postUpdateStride), __regsim_keyword("post_mode", __REGSIM_ENUM("reg.PostLiteral", postMode)), __regsim_keyword("dist", __REGSIM_ENUM("reg.LoadDist", dist)))); }
template <typename T = void, LoadDist dist, typename U = void, typename DstReg0T, const RegTrait& dstReg0Trait, typename DstReg1T, const RegTrait& dstReg1Trait, typename SrcAddrT>
void DataCopy(RegTensor<DstReg0T, dstReg0Trait>& dstReg0, RegTensor<DstReg1T, dstReg1Trait>& dstReg1, SrcAddrT* srcAddr, const AddrReg& offset)
{ __REGSIM_CALL("reg.DataCopy", dstReg0.__python(), dstReg1.__python(), __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), offset.__value, __regsim_keyword("dist", __REGSIM_ENUM("reg.LoadDist", dist))); }
template <typename T = void, DataCopyMode dataMode, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcAddrT>
void DataCopy(RegTensor<DstRegT, dstRegTrait>& dstReg, SrcAddrT* srcAddr, int64_t dataBlockStride, const MaskReg& mask)
{ __REGSIM_CALL("reg.DataCopy", dstReg.__python(), __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_signed(dataBlockStride), mask.__value, __regsim_keyword("data_mode", __REGSIM_ENUM("reg.DataCopyMode", dataMode))); }
template <typename T = void, DataCopyMode dataMode, PostLiteral postMode, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcAddrT>
void DataCopy(RegTensor<DstRegT, dstRegTrait>& dstReg, SrcAddrT*& srcAddr, int64_t dataBlockStride, int64_t repeatStride, const MaskReg& mask)
{ srcAddr = (SrcAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.DataCopy", dstReg.__python(), __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_signed(dataBlockStride), __regsim_signed(repeatStride), mask.__value, __regsim_keyword("data_mode", __REGSIM_ENUM("reg.DataCopyMode", dataMode)), __regsim_keyword("post_mode", __REGSIM_ENUM("reg.PostLiteral", postMode)))); }
template <typename T = void, MaskDist dist = MaskDist::DIST_NORM, typename SrcAddrT>
void DataCopy(MaskReg& mask, SrcAddrT* srcAddr)
{ __REGSIM_CALL("reg.DataCopy", mask.__value, __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_keyword("dist", dist == MaskDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.MaskDist", dist))); }
template <typename T = void, PostLiteral postMode, MaskDist dist = MaskDist::DIST_NORM, typename SrcAddrT>
void DataCopy(MaskReg& mask, SrcAddrT*& srcAddr, int32_t offset)
{ srcAddr = (SrcAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.DataCopy", mask.__value, __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_signed(offset), __regsim_keyword("post_mode", __REGSIM_ENUM("reg.PostLiteral", postMode)), __regsim_keyword("dist", dist == MaskDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.MaskDist", dist)))); }
template <typename T = void, MaskDist dist = MaskDist::DIST_NORM, typename SrcAddrT>
void DataCopy(MaskReg& mask, SrcAddrT* srcAddr, const AddrReg& offset)
{ __REGSIM_CALL("reg.DataCopy", mask.__value, __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), offset.__value, __regsim_keyword("dist", dist == MaskDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.MaskDist", dist))); }
template <typename T = void, StoreDist dist = StoreDist::DIST_NORM, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void DataCopy(DstAddrT* dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.DataCopy", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python(), mask.__value, __regsim_keyword("dist", dist == StoreDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.StoreDist", dist))); }
template <typename T = void, PostLiteral postMode, StoreDist dist = StoreDist::DIST_NORM, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void DataCopy(DstAddrT*& dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, int32_t postUpdateStride, const MaskReg& mask)
{ dstAddr = (DstAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.DataCopy", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python(), __regsim_signed(postUpdateStride), mask.__value, __regsim_keyword("post_mode", __REGSIM_ENUM("reg.PostLiteral", postMode)), __regsim_keyword("dist", dist == StoreDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.StoreDist", dist)))); }
template <typename T = void, StoreDist dist = StoreDist::DIST_NORM, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void DataCopy(DstAddrT* dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const AddrReg& offset, const MaskReg& mask)
{ __REGSIM_CALL("reg.DataCopy", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python(), offset.__value, mask.__value, __regsim_keyword("dist", dist == StoreDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.StoreDist", dist))); }
template <typename T = void, StoreDist dist, typename U = void, typename DstAddrT, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void DataCopy(DstAddrT* dstAddr, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.DataCopy", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("dist", __REGSIM_ENUM("reg.StoreDist", dist))); }
template <typename T = void, StoreDist dist, typename U = void, typename DstAddrT, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void DataCopy(DstAddrT* dstAddr, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const AddrReg& offset, const MaskReg& mask)
{ __REGSIM_CALL("reg.DataCopy", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg0.__python(), srcReg1.__python(), offset.__value, mask.__value, __regsim_keyword("dist", __REGSIM_ENUM("reg.StoreDist", dist))); }
template <typename T = void, DataCopyMode dataMode, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void DataCopy(DstAddrT* dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, int64_t dataBlockStride, const MaskReg& mask)
{ __REGSIM_CALL("reg.DataCopy", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python(), __regsim_signed(dataBlockStride), mask.__value, __regsim_keyword("data_mode", __REGSIM_ENUM("reg.DataCopyMode", dataMode))); }
template <typename T = void, DataCopyMode dataMode, PostLiteral postMode, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void DataCopy(DstAddrT*& dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, int64_t dataBlockStride, int64_t repeatStride, const MaskReg& mask)
{ dstAddr = (DstAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.DataCopy", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python(), __regsim_signed(dataBlockStride), __regsim_signed(repeatStride), mask.__value, __regsim_keyword("data_mode", __REGSIM_ENUM("reg.DataCopyMode", dataMode)), __regsim_keyword("post_mode", __REGSIM_ENUM("reg.PostLiteral", postMode)))); }
template <typename T = void, MaskDist dist = MaskDist::DIST_NORM, typename DstAddrT>
void DataCopy(DstAddrT* dstAddr, const MaskReg& mask)
{ __REGSIM_CALL("reg.DataCopy", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), mask.__value, __regsim_keyword("dist", dist == MaskDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.MaskDist", dist))); }
template <typename T = void, PostLiteral postMode, MaskDist dist = MaskDist::DIST_NORM, typename DstAddrT>
void DataCopy(DstAddrT*& dstAddr, const MaskReg& mask, int32_t offset)
{ dstAddr = (DstAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.DataCopy", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), mask.__value, __regsim_signed(offset), __regsim_keyword("post_mode", __REGSIM_ENUM("reg.PostLiteral", postMode)), __regsim_keyword("dist", dist == MaskDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.MaskDist", dist)))); }
template <typename T = void, MaskDist dist = MaskDist::DIST_NORM, typename DstAddrT>
void DataCopy(DstAddrT* dstAddr, const MaskReg& mask, const AddrReg& offset)
{ __REGSIM_CALL("reg.DataCopy", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), mask.__value, offset.__value, __regsim_keyword("dist", dist == MaskDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.MaskDist", dist))); }
template <typename T0 = void, typename T1 = void, typename T2 = void, typename T3 = void, typename T4 = void, typename DstRegT, const RegTrait& dstRegTrait, typename BaseAddrT, typename IndexT, const RegTrait& indexTrait>
void DataCopyGather(RegTensor<DstRegT, dstRegTrait>& dstReg, BaseAddrT* baseAddr, const RegTensor<IndexT, indexTrait>& index, const MaskReg& mask)
{ __REGSIM_CALL("reg.DataCopyGather", dstReg.__python(), __regsim_ub_pointer(baseAddr, __REGSIM_DTYPE(BaseAddrT)), index.__python(), mask.__value); }
template <typename T = void, typename U = void, typename S = void, typename V = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait, typename IndexRegT, const RegTrait& indexRegTrait>
void DataCopyGather(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const RegTensor<IndexRegT, indexRegTrait>& indexReg)
{ __REGSIM_CALL("reg.DataCopyGather", dstReg.__python(), srcReg.__python(), indexReg.__python()); }
template <typename T = void, typename U = void, typename S = void, typename DstRegT, const RegTrait& dstRegTrait, typename BaseAddrT, typename IndexT, const RegTrait& indexTrait>
void DataCopyGatherB(RegTensor<DstRegT, dstRegTrait>& dstReg, BaseAddrT* baseAddr, const RegTensor<IndexT, indexTrait>& index, const MaskReg& mask)
{ __REGSIM_CALL("reg.DataCopyGatherB", dstReg.__python(), __regsim_ub_pointer(baseAddr, __REGSIM_DTYPE(BaseAddrT)), index.__python(), mask.__value); }
template <typename T = void, typename U = void, typename S = void, typename V = void, typename BaseAddrT, typename SrcRegT, const RegTrait& srcRegTrait, typename IndexT, const RegTrait& indexTrait>
void DataCopyScatter(BaseAddrT* baseAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const RegTensor<IndexT, indexTrait>& index, const MaskReg& mask)
{ __REGSIM_CALL("reg.DataCopyScatter", __regsim_ub_pointer(baseAddr, __REGSIM_DTYPE(BaseAddrT)), srcReg.__python(), index.__python(), mask.__value); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcAddrT>
void DataCopyUnAlign(RegTensor<DstRegT, dstRegTrait>& dstReg, UnalignReg& ureg, SrcAddrT* srcAddr)
{ __REGSIM_CALL("reg.DataCopyUnAlign", dstReg.__python(), ureg.__value, __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT))); }
template <typename T = void, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcAddrT>
void DataCopyUnAlign(RegTensor<DstRegT, dstRegTrait>& dstReg, UnalignReg& ureg, SrcAddrT*& srcAddr, uint32_t postUpdateStride)
{ srcAddr = (SrcAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.DataCopyUnAlign", dstReg.__python(), ureg.__value, __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_unsigned(postUpdateStride), __regsim_keyword("post_mode", postMode == PostLiteral::POST_MODE_UPDATE ? nullptr : __REGSIM_ENUM("reg.PostLiteral", postMode)))); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcAddrT>
void DataCopyUnAlign(RegTensor<DstRegT, dstRegTrait>& dstReg, UnalignReg& ureg, SrcAddrT* srcAddr, const AddrReg& areg, uint32_t inc)
{ __REGSIM_CALL("reg.DataCopyUnAlign", dstReg.__python(), ureg.__value, __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), areg.__value, __regsim_unsigned(inc)); }
template <typename T = void, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void DataCopyUnAlign(DstAddrT*& dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, UnalignReg& ureg, uint32_t postUpdateStride)
{ dstAddr = (DstAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.DataCopyUnAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python(), ureg.__value, __regsim_unsigned(postUpdateStride), __regsim_keyword("post_mode", postMode == PostLiteral::POST_MODE_UPDATE ? nullptr : __REGSIM_ENUM("reg.PostLiteral", postMode)))); }
template <typename T = void, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void DataCopyUnAlign(DstAddrT* dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, UnalignReg& ureg, AddrReg& areg)
{ __REGSIM_CALL("reg.DataCopyUnAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python(), ureg.__value, areg.__value, __regsim_keyword("post_mode", postMode == PostLiteral::POST_MODE_UPDATE ? nullptr : __REGSIM_ENUM("reg.PostLiteral", postMode))); }
template <typename T = void, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void DataCopyUnAlign(DstAddrT* dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, UnalignReg& ureg)
{ __REGSIM_CALL("reg.DataCopyUnAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python(), ureg.__value, __regsim_keyword("post_mode", postMode == PostLiteral::POST_MODE_UPDATE ? nullptr : __REGSIM_ENUM("reg.PostLiteral", postMode))); }
template <typename T = void, typename DstAddrT>
void DataCopyUnAlign(DstAddrT*& dstAddr, const MaskReg& mask, UnalignReg& ureg)
{ dstAddr = (DstAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.DataCopyUnAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), mask.__value, ureg.__value)); }
template <typename T = void, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, typename DstAddrT>
void DataCopyUnAlignPost(DstAddrT*& dstAddr, UnalignReg& ureg, int32_t postUpdateStride)
{ dstAddr = (DstAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.DataCopyUnAlignPost", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), ureg.__value, __regsim_signed(postUpdateStride), __regsim_keyword("post_mode", postMode == PostLiteral::POST_MODE_UPDATE ? nullptr : __REGSIM_ENUM("reg.PostLiteral", postMode)))); }
template <typename T = void, typename DstAddrT>
void DataCopyUnAlignPost(DstAddrT* dstAddr, UnalignReg& ureg, const AddrReg& areg)
{ __REGSIM_CALL("reg.DataCopyUnAlignPost", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), ureg.__value, areg.__value); }
template <typename T = void, typename DstAddrT>
void DataCopyUnAlignPost(DstAddrT* dstAddr, UnalignReg& ureg)
{ __REGSIM_CALL("reg.DataCopyUnAlignPost", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), ureg.__value); }
template <typename T = void, typename SrcAddrT>
void DataCopyUnAlignPre(UnalignReg& ureg, SrcAddrT* srcAddr)
{ __REGSIM_CALL("reg.DataCopyUnAlignPre", ureg.__value, __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT))); }
template <typename T = void, typename SrcAddrT>
void DataCopyUnAlignPre(UnalignReg& ureg, SrcAddrT* srcAddr, const AddrReg& areg)
{ __REGSIM_CALL("reg.DataCopyUnAlignPre", ureg.__value, __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), areg.__value); }
template <typename T = void, typename U = void, typename DstReg0T, const RegTrait& dstReg0Trait, typename DstReg1T, const RegTrait& dstReg1Trait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void DeInterleave(RegTensor<DstReg0T, dstReg0Trait>& dstReg0, RegTensor<DstReg1T, dstReg1Trait>& dstReg1, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1)
{ __REGSIM_CALL("reg.DeInterleave", dstReg0.__python(), dstReg1.__python(), srcReg0.__python(), srcReg1.__python()); }
template <typename Element>
void DeInterleave(MaskReg& dst0, MaskReg& dst1, const MaskReg& src0, const MaskReg& src1)
{ __REGSIM_CALL("reg.DeInterleave", dst0.__value, dst1.__value, src0.__value, src1.__value, __regsim_keyword("dtype", __REGSIM_DTYPE(Element))); }
template <typename T = void, auto mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void Div(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Div", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", __regsim::mode_of(mode))); }
template <typename T = void, typename U = void, typename S = void, typename DstRegT, const RegTrait& dstRegTrait>
void Duplicate(RegTensor<DstRegT, dstRegTrait>& dstReg, __regsim::Same<DstRegT> scalarValue)
{ __REGSIM_CALL("reg.Duplicate", dstReg.__python(), __regsim::of(scalarValue)); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename S = void, typename DstRegT, const RegTrait& dstRegTrait>
void Duplicate(RegTensor<DstRegT, dstRegTrait>& dstReg, __regsim::Same<DstRegT> scalarValue, const MaskReg& mask)
{ __REGSIM_CALL("reg.Duplicate", dstReg.__python(), __regsim::of(scalarValue), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, HighLowPart pos = HighLowPart::LOWEST, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Duplicate(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Duplicate", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("pos", pos == HighLowPart::LOWEST ? nullptr : __REGSIM_ENUM("reg.HighLowPart", pos)), __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, auto mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Exp(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Exp", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", __regsim::mode_of(mode))); }
template <typename T = void, typename U = void, RegLayout layout = RegLayout::ZERO, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S = void, typename V = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void ExpSub(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.ExpSub", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("layout", layout == RegLayout::ZERO ? nullptr : __REGSIM_ENUM("reg.RegLayout", layout)), __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void FusedAbsSub(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.FusedAbsSub", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, RegLayout layout = RegLayout::ZERO, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S = void, typename V = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void FusedExpSub(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.FusedExpSub", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("layout", layout == RegLayout::ZERO ? nullptr : __REGSIM_ENUM("reg.RegLayout", layout)), __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void FusedMulDstAdd(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.FusedMulDstAdd", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T0 = void, typename T1 = void, typename T2 = void, RegLayout layout = RegLayout::ZERO, typename T3 = void, typename T4 = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void FusedMulsCast(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, __regsim::Same<SrcRegT> scalarValue, const MaskReg& mask)
{ __REGSIM_CALL("reg.FusedMulsCast", dstReg.__python(), srcReg.__python(), __regsim::of(scalarValue), mask.__value, __regsim_keyword("layout", layout == RegLayout::ZERO ? nullptr : __REGSIM_ENUM("reg.RegLayout", layout))); }
template <typename T0 = void, typename T1 = void, typename T2 = void, typename T3 = void, typename T4 = void, typename DstRegT, const RegTrait& dstRegTrait, typename BaseAddrT, typename IndexT, const RegTrait& indexTrait>
void Gather(RegTensor<DstRegT, dstRegTrait>& dstReg, BaseAddrT* baseAddr, const RegTensor<IndexT, indexTrait>& index, const MaskReg& mask)
{ __REGSIM_CALL("reg.Gather", dstReg.__python(), __regsim_ub_pointer(baseAddr, __REGSIM_DTYPE(BaseAddrT)), index.__python(), mask.__value); }
template <typename T = void, typename U = void, typename S = void, typename V = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait, typename IndexRegT, const RegTrait& indexRegTrait>
void Gather(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const RegTensor<IndexRegT, indexRegTrait>& indexReg)
{ __REGSIM_CALL("reg.Gather", dstReg.__python(), srcReg.__python(), indexReg.__python()); }
template <typename T = void, typename U = void, typename S = void, typename DstRegT, const RegTrait& dstRegTrait, typename BaseAddrT, typename IndexT, const RegTrait& indexTrait>
void GatherB(RegTensor<DstRegT, dstRegTrait>& dstReg, BaseAddrT* baseAddr, const RegTensor<IndexT, indexTrait>& index, const MaskReg& mask)
{ __REGSIM_CALL("reg.GatherB", dstReg.__python(), __regsim_ub_pointer(baseAddr, __REGSIM_DTYPE(BaseAddrT)), index.__python(), mask.__value); }
template <typename T = void, GatherMaskMode store = GatherMaskMode::NO_STORE_REG, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void GatherMask(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.GatherMask", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("store", store == GatherMaskMode::NO_STORE_REG ? nullptr : __REGSIM_ENUM("reg.GatherMaskMode", store))); }
using AscendC::GetSpr;
template <typename T = void, typename U = void, HistogramsBinType mode, HistogramsType type, typename S = void, typename V = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Histograms(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Histograms", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", __REGSIM_ENUM("reg.HistogramsBinType", mode)), __regsim_keyword("type", __REGSIM_ENUM("reg.HistogramsType", type))); }
template <typename T = void, typename U = void, typename DstReg0T, const RegTrait& dstReg0Trait, typename DstReg1T, const RegTrait& dstReg1Trait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void Interleave(RegTensor<DstReg0T, dstReg0Trait>& dstReg0, RegTensor<DstReg1T, dstReg1Trait>& dstReg1, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1)
{ __REGSIM_CALL("reg.Interleave", dstReg0.__python(), dstReg1.__python(), srcReg0.__python(), srcReg1.__python()); }
template <typename Element>
void Interleave(MaskReg& dst0, MaskReg& dst1, const MaskReg& src0, const MaskReg& src1)
{ __REGSIM_CALL("reg.Interleave", dst0.__value, dst1.__value, src0.__value, src1.__value, __regsim_keyword("dtype", __REGSIM_DTYPE(Element))); }
template <typename T = void, typename U = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void LeakyRelu(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, __regsim::Same<SrcRegT> scalarValue, const MaskReg& mask)
{ __REGSIM_CALL("reg.LeakyRelu", dstReg.__python(), srcReg.__python(), __regsim::of(scalarValue), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, auto mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Ln(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Ln", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", __regsim::mode_of(mode))); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcAddrT>
void Load(RegTensor<DstRegT, dstRegTrait>& dstReg, SrcAddrT* srcAddr)
{ __REGSIM_CALL("reg.Load", dstReg.__python(), __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT))); }
template <typename T = void, LoadDist dist = LoadDist::DIST_NORM, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcAddrT>
void LoadAlign(RegTensor<DstRegT, dstRegTrait>& dstReg, SrcAddrT* srcAddr)
{ __REGSIM_CALL("reg.LoadAlign", dstReg.__python(), __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_keyword("dist", dist == LoadDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.LoadDist", dist))); }
template <typename T = void, PostLiteral postMode, LoadDist dist = LoadDist::DIST_NORM, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcAddrT>
void LoadAlign(RegTensor<DstRegT, dstRegTrait>& dstReg, SrcAddrT*& srcAddr, int32_t postUpdateStride)
{ srcAddr = (SrcAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.LoadAlign", dstReg.__python(), __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_signed(postUpdateStride), __regsim_keyword("post_mode", __REGSIM_ENUM("reg.PostLiteral", postMode)), __regsim_keyword("dist", dist == LoadDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.LoadDist", dist)))); }
template <typename T = void, LoadDist dist = LoadDist::DIST_NORM, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcAddrT>
void LoadAlign(RegTensor<DstRegT, dstRegTrait>& dstReg, SrcAddrT* srcAddr, const AddrReg& offset)
{ __REGSIM_CALL("reg.LoadAlign", dstReg.__python(), __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), offset.__value, __regsim_keyword("dist", dist == LoadDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.LoadDist", dist))); }
template <typename T = void, LoadDist dist, typename U = void, typename DstReg0T, const RegTrait& dstReg0Trait, typename DstReg1T, const RegTrait& dstReg1Trait, typename SrcAddrT>
void LoadAlign(RegTensor<DstReg0T, dstReg0Trait>& dstReg0, RegTensor<DstReg1T, dstReg1Trait>& dstReg1, SrcAddrT* srcAddr)
{ __REGSIM_CALL("reg.LoadAlign", dstReg0.__python(), dstReg1.__python(), __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_keyword("dist", __REGSIM_ENUM("reg.LoadDist", dist))); }
template <typename T = void, PostLiteral postMode, LoadDist dist, typename U = void, typename DstReg0T, const RegTrait& dstReg0Trait, typename DstReg1T, const RegTrait& dstReg1Trait, typename SrcAddrT>
void LoadAlign(RegTensor<DstReg0T, dstReg0Trait>& dstReg0, RegTensor<DstReg1T, dstReg1Trait>& dstReg1, SrcAddrT*& srcAddr, int32_t postUpdateStride)
{ srcAddr = (SrcAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.LoadAlign", dstReg0.__python(), dstReg1.__python(), __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_signed(postUpdateStride), __regsim_keyword("post_mode", __REGSIM_ENUM("reg.PostLiteral", postMode)), __regsim_keyword("dist", __REGSIM_ENUM("reg.LoadDist", dist)))); }
template <typename T = void, LoadDist dist, typename U = void, typename DstReg0T, const RegTrait& dstReg0Trait, typename DstReg1T, const RegTrait& dstReg1Trait, typename SrcAddrT>
void LoadAlign(RegTensor<DstReg0T, dstReg0Trait>& dstReg0, RegTensor<DstReg1T, dstReg1Trait>& dstReg1, SrcAddrT* srcAddr, const AddrReg& offset)
{ __REGSIM_CALL("reg.LoadAlign", dstReg0.__python(), dstReg1.__python(), __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), offset.__value, __regsim_keyword("dist", __REGSIM_ENUM("reg.LoadDist", dist))); }
template <typename T = void, DataCopyMode dataMode, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcAddrT>
void LoadAlign(RegTensor<DstRegT, dstRegTrait>& dstReg, SrcAddrT* srcAddr, int64_t dataBlockStride, const MaskReg& mask)
{ __REGSIM_CALL("reg.LoadAlign", dstReg.__python(), __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_signed(dataBlockStride), mask.__value, __regsim_keyword("data_mode", __REGSIM_ENUM("reg.DataCopyMode", dataMode))); }
template <typename T = void, DataCopyMode dataMode, PostLiteral postMode, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcAddrT>
void LoadAlign(RegTensor<DstRegT, dstRegTrait>& dstReg, SrcAddrT*& srcAddr, int64_t dataBlockStride, int64_t repeatStride, const MaskReg& mask)
{ srcAddr = (SrcAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.LoadAlign", dstReg.__python(), __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_signed(dataBlockStride), __regsim_signed(repeatStride), mask.__value, __regsim_keyword("data_mode", __REGSIM_ENUM("reg.DataCopyMode", dataMode)), __regsim_keyword("post_mode", __REGSIM_ENUM("reg.PostLiteral", postMode)))); }
template <typename T = void, MaskDist dist = MaskDist::DIST_NORM, typename SrcAddrT>
void LoadAlign(MaskReg& mask, SrcAddrT* srcAddr)
{ __REGSIM_CALL("reg.LoadAlign", mask.__value, __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_keyword("dist", dist == MaskDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.MaskDist", dist))); }
template <typename T = void, PostLiteral postMode, MaskDist dist = MaskDist::DIST_NORM, typename SrcAddrT>
void LoadAlign(MaskReg& mask, SrcAddrT*& srcAddr, int32_t offset)
{ srcAddr = (SrcAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.LoadAlign", mask.__value, __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_signed(offset), __regsim_keyword("post_mode", __REGSIM_ENUM("reg.PostLiteral", postMode)), __regsim_keyword("dist", dist == MaskDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.MaskDist", dist)))); }
template <typename T = void, MaskDist dist = MaskDist::DIST_NORM, typename SrcAddrT>
void LoadAlign(MaskReg& mask, SrcAddrT* srcAddr, const AddrReg& offset)
{ __REGSIM_CALL("reg.LoadAlign", mask.__value, __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), offset.__value, __regsim_keyword("dist", dist == MaskDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.MaskDist", dist))); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcAddrT>
void LoadUnAlign(RegTensor<DstRegT, dstRegTrait>& dstReg, UnalignReg& ureg, SrcAddrT* srcAddr)
{ __REGSIM_CALL("reg.LoadUnAlign", dstReg.__python(), ureg.__value, __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT))); }
template <typename T = void, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcAddrT>
void LoadUnAlign(RegTensor<DstRegT, dstRegTrait>& dstReg, UnalignReg& ureg, SrcAddrT*& srcAddr, uint32_t postUpdateStride)
{ srcAddr = (SrcAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.LoadUnAlign", dstReg.__python(), ureg.__value, __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), __regsim_unsigned(postUpdateStride), __regsim_keyword("post_mode", postMode == PostLiteral::POST_MODE_UPDATE ? nullptr : __REGSIM_ENUM("reg.PostLiteral", postMode)))); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcAddrT>
void LoadUnAlign(RegTensor<DstRegT, dstRegTrait>& dstReg, UnalignReg& ureg, SrcAddrT* srcAddr, const AddrReg& areg, uint32_t inc)
{ __REGSIM_CALL("reg.LoadUnAlign", dstReg.__python(), ureg.__value, __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), areg.__value, __regsim_unsigned(inc)); }
template <typename T = void, typename SrcAddrT>
void LoadUnAlignPre(UnalignReg& ureg, SrcAddrT* srcAddr)
{ __REGSIM_CALL("reg.LoadUnAlignPre", ureg.__value, __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT))); }
template <typename T = void, typename SrcAddrT>
void LoadUnAlignPre(UnalignReg& ureg, SrcAddrT* srcAddr, const AddrReg& areg)
{ __REGSIM_CALL("reg.LoadUnAlignPre", ureg.__value, __regsim_ub_pointer(srcAddr, __REGSIM_DTYPE(SrcAddrT)), areg.__value); }
template <MemType src, MemType dst>
void LocalMemBar()
{ __REGSIM_CALL("reg.LocalMemBar", __REGSIM_ENUM("reg.MemType", src), __REGSIM_ENUM("reg.MemType", dst)); }
template <typename T = void, auto mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Log(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Log", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", __regsim::mode_of(mode))); }
template <typename T = void, auto mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Log10(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Log10", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", __regsim::mode_of(mode))); }
template <typename T = void, auto mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Log2(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Log2", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", __regsim::mode_of(mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void MaskAnd(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.MaskAnd", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
inline void MaskAnd(MaskReg& dst, const MaskReg& src0, const MaskReg& src1, const MaskReg& mask)
{ __REGSIM_CALL("reg.MaskAnd", dst.__value, src0.__value, src1.__value, mask.__value); }
template <typename T = void, typename U = void, typename DstReg0T, const RegTrait& dstReg0Trait, typename DstReg1T, const RegTrait& dstReg1Trait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void MaskDeInterleave(RegTensor<DstReg0T, dstReg0Trait>& dstReg0, RegTensor<DstReg1T, dstReg1Trait>& dstReg1, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1)
{ __REGSIM_CALL("reg.MaskDeInterleave", dstReg0.__python(), dstReg1.__python(), srcReg0.__python(), srcReg1.__python()); }
template <typename Element>
void MaskDeInterleave(MaskReg& dst0, MaskReg& dst1, const MaskReg& src0, const MaskReg& src1)
{ __REGSIM_CALL("reg.MaskDeInterleave", dst0.__value, dst1.__value, src0.__value, src1.__value, __regsim_keyword("dtype", __REGSIM_DTYPE(Element))); }
template <typename T = void, int64_t offset, typename U = void, typename SrcRegT, const RegTrait& srcRegTrait>
void MaskGenWithRegTensor(MaskReg& dst, const RegTensor<SrcRegT, srcRegTrait>& srcReg)
{ __REGSIM_CALL("reg.MaskGenWithRegTensor", dst.__value, srcReg.__python(), __regsim_keyword("offset", __regsim_signed(offset))); }
template <typename T = void, typename U = void, typename DstReg0T, const RegTrait& dstReg0Trait, typename DstReg1T, const RegTrait& dstReg1Trait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void MaskInterleave(RegTensor<DstReg0T, dstReg0Trait>& dstReg0, RegTensor<DstReg1T, dstReg1Trait>& dstReg1, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1)
{ __REGSIM_CALL("reg.MaskInterleave", dstReg0.__python(), dstReg1.__python(), srcReg0.__python(), srcReg1.__python()); }
template <typename Element>
void MaskInterleave(MaskReg& dst0, MaskReg& dst1, const MaskReg& src0, const MaskReg& src1)
{ __REGSIM_CALL("reg.MaskInterleave", dst0.__value, dst1.__value, src0.__value, src1.__value, __regsim_keyword("dtype", __REGSIM_DTYPE(Element))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::MERGING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void MaskMov(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.MaskMov", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::MERGING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void MaskMov(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg)
{ __REGSIM_CALL("reg.MaskMov", dstReg.__python(), srcReg.__python()); }
inline void MaskMov(MaskReg& dst, const MaskReg& src, const MaskReg& mask)
{ __REGSIM_CALL("reg.MaskMov", dst.__value, src.__value, mask.__value); }
inline void MaskMov(MaskReg& dst, const MaskReg& src)
{ __REGSIM_CALL("reg.MaskMov", dst.__value, src.__value); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void MaskNot(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.MaskNot", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
inline void MaskNot(MaskReg& dst, const MaskReg& src, const MaskReg& mask)
{ __REGSIM_CALL("reg.MaskNot", dst.__value, src.__value, mask.__value); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void MaskOr(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.MaskOr", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
inline void MaskOr(MaskReg& dst, const MaskReg& src0, const MaskReg& src1, const MaskReg& mask)
{ __REGSIM_CALL("reg.MaskOr", dst.__value, src0.__value, src1.__value, mask.__value); }
template <typename T = void, typename U = void, HighLowPart part = HighLowPart::LOWEST, typename S = void, typename V = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void MaskPack(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg)
{ __REGSIM_CALL("reg.MaskPack", dstReg.__python(), srcReg.__python(), __regsim_keyword("part", part == HighLowPart::LOWEST ? nullptr : __REGSIM_ENUM("reg.HighLowPart", part))); }
template <HighLowPart part = HighLowPart::LOWEST>
void MaskPack(MaskReg& dst, const MaskReg& src)
{ __REGSIM_CALL("reg.MaskPack", dst.__value, src.__value, __regsim_keyword("part", part == HighLowPart::LOWEST ? nullptr : __REGSIM_ENUM("reg.HighLowPart", part))); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void MaskSel(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.MaskSel", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value); }
inline void MaskSel(MaskReg& dst, const MaskReg& src0, const MaskReg& src1, const MaskReg& mask)
{ __REGSIM_CALL("reg.MaskSel", dst.__value, src0.__value, src1.__value, mask.__value); }
template <typename T = void, typename U = void, HighLowPart part = HighLowPart::LOWEST, typename S = void, typename V = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void MaskUnPack(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg)
{ __REGSIM_CALL("reg.MaskUnPack", dstReg.__python(), srcReg.__python(), __regsim_keyword("part", part == HighLowPart::LOWEST ? nullptr : __REGSIM_ENUM("reg.HighLowPart", part))); }
template <HighLowPart part = HighLowPart::LOWEST>
void MaskUnPack(MaskReg& dst, const MaskReg& src)
{ __REGSIM_CALL("reg.MaskUnPack", dst.__value, src.__value, __regsim_keyword("part", part == HighLowPart::LOWEST ? nullptr : __REGSIM_ENUM("reg.HighLowPart", part))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void MaskXor(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.MaskXor", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
inline void MaskXor(MaskReg& dst, const MaskReg& src0, const MaskReg& src1, const MaskReg& mask)
{ __REGSIM_CALL("reg.MaskXor", dst.__value, src0.__value, src1.__value, mask.__value); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void Max(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Max", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Maxs(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, __regsim::Same<SrcRegT> scalarValue, const MaskReg& mask)
{ __REGSIM_CALL("reg.Maxs", dstReg.__python(), srcReg.__python(), __regsim::of(scalarValue), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void Min(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Min", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Mins(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, __regsim::Same<SrcRegT> scalarValue, const MaskReg& mask)
{ __REGSIM_CALL("reg.Mins", dstReg.__python(), srcReg.__python(), __regsim::of(scalarValue), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::MERGING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Move(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Move", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::MERGING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Move(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg)
{ __REGSIM_CALL("reg.Move", dstReg.__python(), srcReg.__python()); }
inline void Move(MaskReg& dst, const MaskReg& src, const MaskReg& mask)
{ __REGSIM_CALL("reg.Move", dst.__value, src.__value, mask.__value); }
inline void Move(MaskReg& dst, const MaskReg& src)
{ __REGSIM_CALL("reg.Move", dst.__value, src.__value); }
template <typename Element>
MaskReg MoveMask()
{ return MaskReg(__REGSIM_CALL("reg.MoveMask", __REGSIM_DTYPE(Element))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void Mul(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Mul", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void MulAddDst(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.MulAddDst", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void MulDstAdd(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.MulDstAdd", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void Mula(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Mula", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, typename DstReg0T, const RegTrait& dstReg0Trait, typename DstReg1T, const RegTrait& dstReg1Trait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void Mull(RegTensor<DstReg0T, dstReg0Trait>& dstReg0, RegTensor<DstReg1T, dstReg1Trait>& dstReg1, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Mull", dstReg0.__python(), dstReg1.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value); }
template <typename T = void, typename U = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Muls(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, __regsim::Same<SrcRegT> scalarValue, const MaskReg& mask)
{ __REGSIM_CALL("reg.Muls", dstReg.__python(), srcReg.__python(), __regsim::of(scalarValue), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T0 = void, typename T1 = void, typename T2 = void, RegLayout layout = RegLayout::ZERO, typename T3 = void, typename T4 = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void MulsCast(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, __regsim::Same<SrcRegT> scalarValue, const MaskReg& mask)
{ __REGSIM_CALL("reg.MulsCast", dstReg.__python(), srcReg.__python(), __regsim::of(scalarValue), mask.__value, __regsim_keyword("layout", layout == RegLayout::ZERO ? nullptr : __REGSIM_ENUM("reg.RegLayout", layout))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Neg(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Neg", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Not(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Not", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
inline void Not(MaskReg& dst, const MaskReg& src, const MaskReg& mask)
{ __REGSIM_CALL("reg.Not", dst.__value, src.__value, mask.__value); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void Or(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Or", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
inline void Or(MaskReg& dst, const MaskReg& src0, const MaskReg& src1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Or", dst.__value, src0.__value, src1.__value, mask.__value); }
template <typename T = void, typename U = void, HighLowPart part = HighLowPart::LOWEST, typename S = void, typename V = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Pack(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg)
{ __REGSIM_CALL("reg.Pack", dstReg.__python(), srcReg.__python(), __regsim_keyword("part", part == HighLowPart::LOWEST ? nullptr : __REGSIM_ENUM("reg.HighLowPart", part))); }
template <HighLowPart part = HighLowPart::LOWEST>
void Pack(MaskReg& dst, const MaskReg& src)
{ __REGSIM_CALL("reg.Pack", dst.__value, src.__value, __regsim_keyword("part", part == HighLowPart::LOWEST ? nullptr : __REGSIM_ENUM("reg.HighLowPart", part))); }
template <PairReduce type = PairReduce::SUM, typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void PairReduceElem(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.PairReduceElem", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("type", type == PairReduce::SUM ? nullptr : __REGSIM_ENUM("reg.PairReduce", type)), __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <PairReduce type = PairReduce::SUM, typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void PairReduceSum(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.PairReduceSum", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("type", type == PairReduce::SUM ? nullptr : __REGSIM_ENUM("reg.PairReduce", type)), __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait>
void PrefixSum(RegTensor<DstRegT, dstRegTrait>& dstReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.PrefixSum", dstReg.__python(), mask.__value); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void Prelu(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Prelu", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <ReduceType type = ReduceType::SUM, typename T = void, typename U = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S = void, typename V = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Reduce(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Reduce", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("type", type == ReduceType::SUM ? nullptr : __REGSIM_ENUM("ReduceType", type)), __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <ReduceType type = ReduceType::SUM, typename T = void, typename U = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S = void, typename V = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void ReduceDataBlock(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.ReduceDataBlock", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("type", type == ReduceType::SUM ? nullptr : __REGSIM_ENUM("ReduceType", type)), __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void ReduceMax(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.ReduceMax", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void ReduceMaxWithDataBlock(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.ReduceMaxWithDataBlock", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void ReduceMin(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.ReduceMin", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void ReduceMinWithDataBlock(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.ReduceMinWithDataBlock", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S = void, typename V = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void ReduceSum(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.ReduceSum", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void ReduceSumWithDataBlock(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.ReduceSumWithDataBlock", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Relu(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Relu", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, typename S = void, typename V = void, typename BaseAddrT, typename SrcRegT, const RegTrait& srcRegTrait, typename IndexT, const RegTrait& indexTrait>
void Scatter(BaseAddrT* baseAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const RegTensor<IndexT, indexTrait>& index, const MaskReg& mask)
{ __REGSIM_CALL("reg.Scatter", __regsim_ub_pointer(baseAddr, __REGSIM_DTYPE(BaseAddrT)), srcReg.__python(), index.__python(), mask.__value); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void Select(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Select", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value); }
inline void Select(MaskReg& dst, const MaskReg& src0, const MaskReg& src1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Select", dst.__value, src0.__value, src1.__value, mask.__value); }
template <typename T = void, typename U = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S = void, typename V = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void ShiftLeft(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.ShiftLeft", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void ShiftLefts(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, int64_t scalarValue, const MaskReg& mask)
{ __REGSIM_CALL("reg.ShiftLefts", dstReg.__python(), srcReg.__python(), __regsim_signed(scalarValue), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S = void, typename V = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void ShiftRight(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.ShiftRight", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void ShiftRights(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, int64_t scalarValue, const MaskReg& mask)
{ __REGSIM_CALL("reg.ShiftRights", dstReg.__python(), srcReg.__python(), __regsim_signed(scalarValue), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, auto mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Sqrt(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Sqrt", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("mode", __regsim::mode_of(mode))); }
template <typename T = void, GatherMaskMode store = GatherMaskMode::NO_STORE_REG, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Squeeze(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Squeeze", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("store", store == GatherMaskMode::NO_STORE_REG ? nullptr : __REGSIM_ENUM("reg.GatherMaskMode", store))); }
template <typename T = void, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void Store(DstAddrT* dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg)
{ __REGSIM_CALL("reg.Store", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python()); }
template <typename T = void, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void Store(DstAddrT* dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, uint32_t count)
{ __REGSIM_CALL("reg.Store", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python(), __regsim_unsigned(count)); }
template <typename T = void, StoreDist dist = StoreDist::DIST_NORM, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void StoreAlign(DstAddrT* dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.StoreAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python(), mask.__value, __regsim_keyword("dist", dist == StoreDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.StoreDist", dist))); }
template <typename T = void, PostLiteral postMode, StoreDist dist = StoreDist::DIST_NORM, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void StoreAlign(DstAddrT*& dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, int32_t postUpdateStride, const MaskReg& mask)
{ dstAddr = (DstAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.StoreAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python(), __regsim_signed(postUpdateStride), mask.__value, __regsim_keyword("post_mode", __REGSIM_ENUM("reg.PostLiteral", postMode)), __regsim_keyword("dist", dist == StoreDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.StoreDist", dist)))); }
template <typename T = void, StoreDist dist = StoreDist::DIST_NORM, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void StoreAlign(DstAddrT* dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const AddrReg& offset, const MaskReg& mask)
{ __REGSIM_CALL("reg.StoreAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python(), offset.__value, mask.__value, __regsim_keyword("dist", dist == StoreDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.StoreDist", dist))); }
template <typename T = void, StoreDist dist, typename U = void, typename DstAddrT, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void StoreAlign(DstAddrT* dstAddr, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.StoreAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("dist", __REGSIM_ENUM("reg.StoreDist", dist))); }
template <typename T = void, StoreDist dist, typename U = void, typename DstAddrT, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void StoreAlign(DstAddrT* dstAddr, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const AddrReg& offset, const MaskReg& mask)
{ __REGSIM_CALL("reg.StoreAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg0.__python(), srcReg1.__python(), offset.__value, mask.__value, __regsim_keyword("dist", __REGSIM_ENUM("reg.StoreDist", dist))); }
template <typename T = void, DataCopyMode dataMode, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void StoreAlign(DstAddrT* dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, int64_t dataBlockStride, const MaskReg& mask)
{ __REGSIM_CALL("reg.StoreAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python(), __regsim_signed(dataBlockStride), mask.__value, __regsim_keyword("data_mode", __REGSIM_ENUM("reg.DataCopyMode", dataMode))); }
template <typename T = void, DataCopyMode dataMode, PostLiteral postMode, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void StoreAlign(DstAddrT*& dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, int64_t dataBlockStride, int64_t repeatStride, const MaskReg& mask)
{ dstAddr = (DstAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.StoreAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python(), __regsim_signed(dataBlockStride), __regsim_signed(repeatStride), mask.__value, __regsim_keyword("data_mode", __REGSIM_ENUM("reg.DataCopyMode", dataMode)), __regsim_keyword("post_mode", __REGSIM_ENUM("reg.PostLiteral", postMode)))); }
template <typename T = void, MaskDist dist = MaskDist::DIST_NORM, typename DstAddrT>
void StoreAlign(DstAddrT* dstAddr, const MaskReg& mask)
{ __REGSIM_CALL("reg.StoreAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), mask.__value, __regsim_keyword("dist", dist == MaskDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.MaskDist", dist))); }
template <typename T = void, PostLiteral postMode, MaskDist dist = MaskDist::DIST_NORM, typename DstAddrT>
void StoreAlign(DstAddrT*& dstAddr, const MaskReg& mask, int32_t offset)
{ dstAddr = (DstAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.StoreAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), mask.__value, __regsim_signed(offset), __regsim_keyword("post_mode", __REGSIM_ENUM("reg.PostLiteral", postMode)), __regsim_keyword("dist", dist == MaskDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.MaskDist", dist)))); }
template <typename T = void, MaskDist dist = MaskDist::DIST_NORM, typename DstAddrT>
void StoreAlign(DstAddrT* dstAddr, const MaskReg& mask, const AddrReg& offset)
{ __REGSIM_CALL("reg.StoreAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), mask.__value, offset.__value, __regsim_keyword("dist", dist == MaskDist::DIST_NORM ? nullptr : __REGSIM_ENUM("reg.MaskDist", dist))); }
template <typename T = void, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void StoreUnAlign(DstAddrT*& dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, UnalignReg& ureg, uint32_t postUpdateStride)
{ dstAddr = (DstAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.StoreUnAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python(), ureg.__value, __regsim_unsigned(postUpdateStride), __regsim_keyword("post_mode", postMode == PostLiteral::POST_MODE_UPDATE ? nullptr : __REGSIM_ENUM("reg.PostLiteral", postMode)))); }
template <typename T = void, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void StoreUnAlign(DstAddrT* dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, UnalignReg& ureg, AddrReg& areg)
{ __REGSIM_CALL("reg.StoreUnAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python(), ureg.__value, areg.__value, __regsim_keyword("post_mode", postMode == PostLiteral::POST_MODE_UPDATE ? nullptr : __REGSIM_ENUM("reg.PostLiteral", postMode))); }
template <typename T = void, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, typename U = void, typename DstAddrT, typename SrcRegT, const RegTrait& srcRegTrait>
void StoreUnAlign(DstAddrT* dstAddr, const RegTensor<SrcRegT, srcRegTrait>& srcReg, UnalignReg& ureg)
{ __REGSIM_CALL("reg.StoreUnAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), srcReg.__python(), ureg.__value, __regsim_keyword("post_mode", postMode == PostLiteral::POST_MODE_UPDATE ? nullptr : __REGSIM_ENUM("reg.PostLiteral", postMode))); }
template <typename T = void, typename DstAddrT>
void StoreUnAlign(DstAddrT*& dstAddr, const MaskReg& mask, UnalignReg& ureg)
{ dstAddr = (DstAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.StoreUnAlign", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), mask.__value, ureg.__value)); }
template <typename T = void, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, typename DstAddrT>
void StoreUnAlignPost(DstAddrT*& dstAddr, UnalignReg& ureg, int32_t postUpdateStride)
{ dstAddr = (DstAddrT*)__regsim_to_pointer(__REGSIM_CALL("reg.StoreUnAlignPost", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), ureg.__value, __regsim_signed(postUpdateStride), __regsim_keyword("post_mode", postMode == PostLiteral::POST_MODE_UPDATE ? nullptr : __REGSIM_ENUM("reg.PostLiteral", postMode)))); }
template <typename T = void, typename DstAddrT>
void StoreUnAlignPost(DstAddrT* dstAddr, UnalignReg& ureg, const AddrReg& areg)
{ __REGSIM_CALL("reg.StoreUnAlignPost", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), ureg.__value, areg.__value); }
template <typename T = void, typename DstAddrT>
void StoreUnAlignPost(DstAddrT* dstAddr, UnalignReg& ureg)
{ __REGSIM_CALL("reg.StoreUnAlignPost", __regsim_ub_pointer(dstAddr, __REGSIM_DTYPE(DstAddrT)), ureg.__value); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void Sub(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Sub", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void Sub(MaskReg& carry, RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Sub", carry.__value, dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void SubC(MaskReg& carry, RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& carrySrc, const MaskReg& mask)
{ __REGSIM_CALL("reg.SubC", carry.__value, dstReg.__python(), srcReg0.__python(), srcReg1.__python(), carrySrc.__value, mask.__value); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void SubCarryOut(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.SubCarryOut", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void SubCarryOut(MaskReg& carry, RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.SubCarryOut", carry.__value, dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void SubCarryOuts(MaskReg& carry, RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& carrySrc, const MaskReg& mask)
{ __REGSIM_CALL("reg.SubCarryOuts", carry.__value, dstReg.__python(), srcReg0.__python(), srcReg1.__python(), carrySrc.__value, mask.__value); }
template <typename T = void, RoundMode roundMode = RoundMode::CAST_NONE, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void Truncate(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Truncate", dstReg.__python(), srcReg.__python(), mask.__value, __regsim_keyword("round_mode", roundMode == RoundMode::CAST_NONE ? nullptr : __REGSIM_ENUM("RoundMode", roundMode)), __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
template <typename T = void, typename U = void, HighLowPart part = HighLowPart::LOWEST, typename S = void, typename V = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcRegT, const RegTrait& srcRegTrait>
void UnPack(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcRegT, srcRegTrait>& srcReg)
{ __REGSIM_CALL("reg.UnPack", dstReg.__python(), srcReg.__python(), __regsim_keyword("part", part == HighLowPart::LOWEST ? nullptr : __REGSIM_ENUM("reg.HighLowPart", part))); }
template <HighLowPart part = HighLowPart::LOWEST>
void UnPack(MaskReg& dst, const MaskReg& src)
{ __REGSIM_CALL("reg.UnPack", dst.__value, src.__value, __regsim_keyword("part", part == HighLowPart::LOWEST ? nullptr : __REGSIM_ENUM("reg.HighLowPart", part))); }
template <typename T = void, typename U = void, typename DstRegT, const RegTrait& dstRegTrait>
void Unsqueeze(RegTensor<DstRegT, dstRegTrait>& dstReg, const MaskReg& mask)
{ __REGSIM_CALL("reg.Unsqueeze", dstReg.__python(), mask.__value); }
template <typename T = void, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U = void, typename DstRegT, const RegTrait& dstRegTrait, typename SrcReg0T, const RegTrait& srcReg0Trait, typename SrcReg1T, const RegTrait& srcReg1Trait>
void Xor(RegTensor<DstRegT, dstRegTrait>& dstReg, const RegTensor<SrcReg0T, srcReg0Trait>& srcReg0, const RegTensor<SrcReg1T, srcReg1Trait>& srcReg1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Xor", dstReg.__python(), srcReg0.__python(), srcReg1.__python(), mask.__value, __regsim_keyword("mode", mode == MaskMergeMode::ZEROING ? nullptr : __REGSIM_ENUM("reg.MaskMergeMode", mode))); }
inline void Xor(MaskReg& dst, const MaskReg& src0, const MaskReg& src1, const MaskReg& mask)
{ __REGSIM_CALL("reg.Xor", dst.__value, src0.__value, src1.__value, mask.__value); }
}
namespace AscendC::Reg {
template <typename T = void, typename U = void, typename InputT, const RegTrait& inputTrait>
void asc_dump(const RegTensor<InputT, inputTrait>& input, uint32_t desc, uint32_t dumpSize)
{ __REGSIM_CALL("asc_dump", input.__python(), __regsim_unsigned(desc), __regsim_unsigned(dumpSize)); }
}
using AscendC::Reg::asc_dump;
namespace AscendC::Reg {
template <typename T = void, typename U = void, typename InputT, const RegTrait& inputTrait>
void asc_dump_reg(const RegTensor<InputT, inputTrait>& input, uint32_t desc, uint32_t dumpSize)
{ __REGSIM_CALL("asc_dump_reg", input.__python(), __regsim_unsigned(desc), __regsim_unsigned(dumpSize)); }
}
using AscendC::Reg::asc_dump_reg;
