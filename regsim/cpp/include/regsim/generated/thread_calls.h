// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
namespace AscendC::Simt {
template <typename XT>
XT Abs(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Abs", __regsim::of(x))); }
template <typename XT>
XT Acos(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Acos", __regsim::of(x))); }
template <typename XT>
XT Acosh(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Acosh", __regsim::of(x))); }
template <typename XT>
XT Asin(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Asin", __regsim::of(x))); }
template <typename XT>
XT Asinh(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Asinh", __regsim::of(x))); }
template <typename XT>
XT Atan(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Atan", __regsim::of(x))); }
template <typename YT>
YT Atan2(YT y, __regsim::Same<YT> x)
{ return __regsim::to<YT>(__REGSIM_CALL("simt.Atan2", __regsim::of(y), __regsim::of(x))); }
template <typename XT>
XT Atanh(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Atanh", __regsim::of(x))); }
template <typename AddressT>
__regsim::Plain<AddressT> AtomicAdd(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.AtomicAdd", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> AtomicAnd(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.AtomicAnd", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> AtomicCas(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> compare, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.AtomicCas", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(compare), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> AtomicDec(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.AtomicDec", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> AtomicExch(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.AtomicExch", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> AtomicInc(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.AtomicInc", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> AtomicMax(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.AtomicMax", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> AtomicMin(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.AtomicMin", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> AtomicOr(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.AtomicOr", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> AtomicSub(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.AtomicSub", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> AtomicXor(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.AtomicXor", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
inline uint32_t BytePerm(uint32_t x, uint32_t y, uint32_t s)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.BytePerm", __regsim_unsigned(x), __regsim_unsigned(y), __regsim_unsigned(s))); }
template <typename XT>
XT Cbrt(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Cbrt", __regsim::of(x))); }
template <typename XT>
XT Ceil(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Ceil", __regsim::of(x))); }
template <typename XT>
XT CopySign(XT x, __regsim::Same<XT> y)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.CopySign", __regsim::of(x), __regsim::of(y))); }
template <typename XT>
XT Cos(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Cos", __regsim::of(x))); }
template <typename XT>
XT Cosh(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Cosh", __regsim::of(x))); }
template <typename XT>
XT Cospi(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Cospi", __regsim::of(x))); }
template <typename XT>
XT Erf(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Erf", __regsim::of(x))); }
template <typename XT>
XT Erfc(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Erfc", __regsim::of(x))); }
template <typename XT>
XT Erfcinv(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Erfcinv", __regsim::of(x))); }
template <typename XT>
XT Erfcx(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Erfcx", __regsim::of(x))); }
template <typename XT>
XT Erfinv(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Erfinv", __regsim::of(x))); }
template <typename XT>
XT Exp(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Exp", __regsim::of(x))); }
template <typename XT>
XT Exp10(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Exp10", __regsim::of(x))); }
template <typename XT>
XT Exp2(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Exp2", __regsim::of(x))); }
template <typename XT>
XT Expm1(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Expm1", __regsim::of(x))); }
template <typename XT>
XT Fdim(XT x, __regsim::Same<XT> y)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Fdim", __regsim::of(x), __regsim::of(y))); }
template <typename XT>
XT Floor(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Floor", __regsim::of(x))); }
template <typename XT>
XT Fma(XT x, __regsim::Same<XT> y, __regsim::Same<XT> z)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Fma", __regsim::of(x), __regsim::of(y), __regsim::of(z))); }
inline uint32_t GetBlockIdx()
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.GetBlockIdx")); }
inline uint32_t GetBlockNum()
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.GetBlockNum")); }
template <int64_t dim = 0>
uint32_t GetThreadIdx()
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.GetThreadIdx", __regsim_signed(dim))); }
template <int64_t dim = 0>
uint32_t GetThreadNum()
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.GetThreadNum", __regsim_signed(dim))); }
template <typename XT>
XT Hypot(XT x, __regsim::Same<XT> y)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Hypot", __regsim::of(x), __regsim::of(y))); }
template <typename XT>
int32_t Ilogb(XT x)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.Ilogb", __regsim::of(x))); }
template <typename XT>
bool IsFinite(XT x)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.IsFinite", __regsim::of(x))); }
template <typename XT>
bool IsInf(XT x)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.IsInf", __regsim::of(x))); }
template <typename XT>
bool IsNan(XT x)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.IsNan", __regsim::of(x))); }
template <typename XT>
XT Ldexp(XT x, int32_t exp)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Ldexp", __regsim::of(x), __regsim_signed(exp))); }
template <typename XT>
XT Lgamma(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Lgamma", __regsim::of(x))); }
template <typename XT>
XT Log(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Log", __regsim::of(x))); }
template <typename XT>
XT Log10(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Log10", __regsim::of(x))); }
template <typename XT>
XT Log1p(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Log1p", __regsim::of(x))); }
template <typename XT>
XT Log2(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Log2", __regsim::of(x))); }
template <typename XT>
XT Logb(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Logb", __regsim::of(x))); }
template <typename XT>
XT Max(XT x, __regsim::Same<XT> y)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Max", __regsim::of(x), __regsim::of(y))); }
template <typename XT>
XT Min(XT x, __regsim::Same<XT> y)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Min", __regsim::of(x), __regsim::of(y))); }
template <typename XT>
XT Mod(XT x, __regsim::Same<XT> y)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Mod", __regsim::of(x), __regsim::of(y))); }
template <typename XT>
XT NearbyInt(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.NearbyInt", __regsim::of(x))); }
template <typename XT>
XT NextAfter(XT x, __regsim::Same<XT> y)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.NextAfter", __regsim::of(x), __regsim::of(y))); }
template <typename AT>
AT Norm3d(AT a, __regsim::Same<AT> b, __regsim::Same<AT> c)
{ return __regsim::to<AT>(__REGSIM_CALL("simt.Norm3d", __regsim::of(a), __regsim::of(b), __regsim::of(c))); }
template <typename AT>
AT Norm4d(AT a, __regsim::Same<AT> b, __regsim::Same<AT> c, __regsim::Same<AT> d)
{ return __regsim::to<AT>(__REGSIM_CALL("simt.Norm4d", __regsim::of(a), __regsim::of(b), __regsim::of(c), __regsim::of(d))); }
template <typename XT>
XT Normcdf(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Normcdf", __regsim::of(x))); }
template <typename XT>
XT Pow(XT x, __regsim::Same<XT> y)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Pow", __regsim::of(x), __regsim::of(y))); }
template <typename XT>
XT Rcbrt(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Rcbrt", __regsim::of(x))); }
template <typename XT>
XT Remainder(XT x, __regsim::Same<XT> y)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Remainder", __regsim::of(x), __regsim::of(y))); }
template <typename XT>
XT Rhypot(XT x, __regsim::Same<XT> y)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Rhypot", __regsim::of(x), __regsim::of(y))); }
template <typename XT>
XT Rint(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Rint", __regsim::of(x))); }
template <typename AT>
AT Rnorm3d(AT a, __regsim::Same<AT> b, __regsim::Same<AT> c)
{ return __regsim::to<AT>(__REGSIM_CALL("simt.Rnorm3d", __regsim::of(a), __regsim::of(b), __regsim::of(c))); }
template <typename AT>
AT Rnorm4d(AT a, __regsim::Same<AT> b, __regsim::Same<AT> c, __regsim::Same<AT> d)
{ return __regsim::to<AT>(__REGSIM_CALL("simt.Rnorm4d", __regsim::of(a), __regsim::of(b), __regsim::of(c), __regsim::of(d))); }
template <typename XT>
XT Round(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Round", __regsim::of(x))); }
template <typename XT>
XT Rsqrt(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Rsqrt", __regsim::of(x))); }
template <typename XT>
XT ScaLbn(XT x, int32_t n)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.ScaLbn", __regsim::of(x), __regsim_signed(n))); }
template <typename XT>
XT Sin(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Sin", __regsim::of(x))); }
template <typename XT>
XT Sinh(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Sinh", __regsim::of(x))); }
template <typename XT>
XT Sinpi(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Sinpi", __regsim::of(x))); }
template <typename XT>
XT Sqrt(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Sqrt", __regsim::of(x))); }
template <typename XT>
XT Tan(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Tan", __regsim::of(x))); }
template <typename XT>
XT Tanh(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Tanh", __regsim::of(x))); }
template <typename XT>
XT Tanpi(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Tanpi", __regsim::of(x))); }
template <typename XT>
XT Tgamma(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Tgamma", __regsim::of(x))); }
inline void ThreadBarrier()
{ __REGSIM_CALL("simt.ThreadBarrier"); }
inline void ThreadFence()
{ __REGSIM_CALL("simt.ThreadFence"); }
template <typename XT>
XT Trunc(XT x)
{ return __regsim::to<XT>(__REGSIM_CALL("simt.Trunc", __regsim::of(x))); }
inline uint32_t WarpActiveMask()
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.WarpActiveMask")); }
inline int32_t WarpAllSync(int32_t predicate)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.WarpAllSync", __regsim_signed(predicate))); }
inline int32_t WarpAnySync(int32_t predicate)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.WarpAnySync", __regsim_signed(predicate))); }
inline uint32_t WarpBallotSync(int32_t predicate)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.WarpBallotSync", __regsim_signed(predicate))); }
template <typename ValT>
ValT WarpReduceAddSync(ValT val)
{ return __regsim::to<ValT>(__REGSIM_CALL("simt.WarpReduceAddSync", __regsim::of(val))); }
template <typename ValT>
ValT WarpReduceMaxSync(ValT val)
{ return __regsim::to<ValT>(__REGSIM_CALL("simt.WarpReduceMaxSync", __regsim::of(val))); }
template <typename ValT>
ValT WarpReduceMinSync(ValT val)
{ return __regsim::to<ValT>(__REGSIM_CALL("simt.WarpReduceMinSync", __regsim::of(val))); }
template <typename VarT>
VarT WarpShflDownSync(VarT var, int32_t delta, int32_t width = 32)
{ return __regsim::to<VarT>(__REGSIM_CALL("simt.WarpShflDownSync", __regsim::of(var), __regsim_signed(delta), __regsim_signed(width))); }
template <typename VarT>
VarT WarpShflSync(VarT var, int32_t srcLane, int32_t width = 32)
{ return __regsim::to<VarT>(__REGSIM_CALL("simt.WarpShflSync", __regsim::of(var), __regsim_signed(srcLane), __regsim_signed(width))); }
template <typename VarT>
VarT WarpShflUpSync(VarT var, int32_t delta, int32_t width = 32)
{ return __regsim::to<VarT>(__REGSIM_CALL("simt.WarpShflUpSync", __regsim::of(var), __regsim_signed(delta), __regsim_signed(width))); }
template <typename VarT>
VarT WarpShflXorSync(VarT var, int32_t laneMask, int32_t width = 32)
{ return __regsim::to<VarT>(__REGSIM_CALL("simt.WarpShflXorSync", __regsim::of(var), __regsim_signed(laneMask), __regsim_signed(width))); }
}
