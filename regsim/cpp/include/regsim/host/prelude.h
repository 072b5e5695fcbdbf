// Put in front of every source when its host code is compiled.
#pragma once
#pragma clang system_header

#include <type_traits>
#include <typeinfo>

// libstdc++ has structs with the names of these built-ins, and its precompiled text comes before regsim's headers.
#define __is_arithmetic(...) (__is_integral(__VA_ARGS__) || __is_floating_point(__VA_ARGS__))
#define __is_pointer(...) std::is_pointer<__VA_ARGS__>::value
#define __is_scalar(...) std::is_scalar<__VA_ARGS__>::value
#define __is_signed(...) std::is_signed<__VA_ARGS__>::value
#define __is_void(...) std::is_void<__VA_ARGS__>::value

#define __REGSIM_HOST__ 1
#define __NPU_HOST__ 1
#include "regsim/host/enter.h"
#include "regsim/prelude.h"
#include "regsim/host/leave.h"
#include "regsim/host/launches.h"

#undef __NPU_DEVICE__
#undef __CCE_IS_AICORE__
#undef __CCE_AICORE__
#undef __DAV_C310__
#undef __DAV_C220__
#undef __DAV_M300__
#undef __DAV_VEC__
#undef __DAV_C310_VEC__
#undef __DAV_C220_VEC__

// These stay in the text, and tell regsim which bodies to replace.
#define __global__ __global__
#define __aicore__ __aicore__
#define __simd_vf__ __simd_vf__
#define __simt_vf__ __simt_vf__
#define __simd_callee__ __simd_callee__
#define __simt_callee__ __simt_callee__
#define __host__ __host__
#define __host_aicore__ __host_aicore__

extern "C" void __regsim_only_on_device();

template <typename... Configuration> void __regsim_launch(Configuration... configuration) { __regsim::launch(configuration...); }

// regsim defines it at the end of the file.
namespace {
extern __regsim::Unit __regsim_unit;
__attribute__((constructor(102))) void __regsim_announce() { __regsim_add_unit(&__regsim_unit); }
}  // namespace

namespace __regsim {
// A call from Python. Each argument lies at one of `values`, and a reference is a pointer there.
template <typename T> decltype(auto) argument_at(void* value)
{
    if constexpr (std::is_reference_v<T>) {
        return static_cast<T>(**static_cast<std::remove_reference_t<T>**>(value));
    } else {
        return static_cast<T&&>(*static_cast<T*>(value));
    }
}

template <typename Result, typename... Parameters, size_t... k>
void apply(Result (*function)(Parameters...), void** values, void* result, Indices<size_t, k...>)
{
    if constexpr (std::is_void_v<Result>) {
        function(argument_at<Parameters>(values[k])...);
    } else if constexpr (std::is_reference_v<Result>) {
        auto&& found = function(argument_at<Parameters>(values[k])...);
        *static_cast<const volatile void**>(result) = __builtin_addressof(found);
    } else {
        *static_cast<Plain<Result>*>(result) = function(argument_at<Parameters>(values[k])...);
    }
}

// Returns whether it has thrown.
template <typename Result, typename... Parameters> bool enter(Result (*function)(Parameters...), void** values, void* result)
{
    try {
        __regsim::apply(function, values, result, UpTo<sizeof...(Parameters)>());
        return false;
    } catch (...) {
        return true;
    }
}
}  // namespace __regsim
