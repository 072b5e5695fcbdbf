// Namespace AscendC::Simt, with the calls that are not generated.
#pragma once

#include "regsim/thread_bits.h"
#include "regsim/generated/thread_calls.h"

namespace AscendC::Simt {
using Dim3 = ::dim3;
using AscendC::PRINTF, AscendC::printf, AscendC::RoundMode, Reg::SatMode;

template <auto function, typename... Arguments> void VF_CALL(Dim3 threads, Arguments&&... arguments)
{
    __regsim_threads(threads.x, threads.y, threads.z);
    function(static_cast<Arguments&&>(arguments)...);
}

constexpr int32_t GetWarpSize() { return warpSize; }

template <typename T> T Brev(T x) { return __brev(x); }
template <typename T> int32_t Clz(T x) { return __regsim::on_bits("simt.__clz", x); }
template <typename T> int32_t Ffs(T x) { return __ffs(x); }
template <typename T> int32_t Popc(T x) { return __regsim::on_bits("simt.__popc", x); }

template <typename T> T MulHi(T x, T y)
{
    return __regsim_to_integer(
        __REGSIM_CALL("simt.MulHi", __regsim::of(x), __regsim::of(y), __regsim_keyword("dtype", __REGSIM_DTYPE(T))));
}
template <typename T> T UintDiv(T dividend, __regsim::Same<T> magic, __regsim::Same<T> shift)
{
    using __regsim::of;
    return __regsim_to_integer(__REGSIM_CALL("simt.UintDiv", of(dividend), of(magic), of(shift),
                                             __regsim_keyword("dtype", __REGSIM_DTYPE(T))));
}
template <typename T, typename U, RoundMode roundMode, SatMode satMode = SatMode::NO_SAT> T Cast(U x)
{
    return __regsim::to<T>(__REGSIM_CALL("simt.Cast", __REGSIM_DTYPE(T), __REGSIM_ENUM("RoundMode", roundMode),
                                         __regsim::of(x),
                                         __regsim_keyword("sat_mode", __REGSIM_ENUM("reg.SatMode", satMode))));
}

template <typename T, typename U> T Frexp(T x, U& exp)
{
    return __regsim::split<T>(__REGSIM_CALL("simt.Frexp", __regsim::of(x)), exp);
}
template <typename T, typename U> T RemQuo(T x, T y, U* quo)
{
    return __regsim::split<T>(__REGSIM_CALL("simt.RemQuo", __regsim::of(x), __regsim::of(y)), *quo);
}
template <typename T> void Sincos(T x, T& s, T& c)
{
    s = __regsim::split<T>(__REGSIM_CALL("simt.Sincos", __regsim::of(x)), c);
}
template <typename T> void Sincospi(T x, T& s, T& c)
{
    s = __regsim::split<T>(__REGSIM_CALL("simt.Sincospi", __regsim::of(x)), c);
}
template <typename T, typename U> U Norm(T n, U* a)
{
    return __regsim::to<U>(__REGSIM_CALL("simt.Norm", __regsim::of(n), __regsim::pointer(a)));
}
template <typename T, typename U> U Rnorm(T n, U* a)
{
    return __regsim::to<U>(__REGSIM_CALL("simt.Rnorm", __regsim::of(n), __regsim::pointer(a)));
}
}  // namespace AscendC::Simt
