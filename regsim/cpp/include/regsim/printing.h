// printf and assertions.
#pragma once

namespace __regsim {
template <typename T> __regsim_value printed(T value)
{
    if constexpr (__is_convertible(T, const char*)) {
        return __regsim_string(value);
    } else if constexpr (__regsim::is_pointer<T>) {
        // Any pointer can be printed. Its low bits are its place in a memory or an array.
        return of((unsigned)(unsigned long)value);
    } else if constexpr (is_number<T>) {
        return of(value);
    } else {
        __regsim_unsupported("printf takes numbers, strings and pointers");
        return nullptr;
    }
}

template <typename... Values> void fail(const char* condition, Values... message)
{
    __REGSIM_CALL("cpp.api.values.fail_assertion", __regsim_string(condition), printed(message)...);
}
}  // namespace __regsim

#ifdef __REGSIM_HOST__
#include <assert.h>
#include <stdio.h>
#else
template <typename... Values> int printf(const char* format, Values... values)
{
    __REGSIM_CALL("printf", __regsim_string(format), __regsim::printed(values)...);
    return 0;
}
inline int printf(const char* text) __REGSIM_PREFERRED { return printf<>(text); }
#endif

namespace AscendC {
using ::printf;
template <typename... Values> void PRINTF(const char* format, Values... values) { ::printf(format, values...); }
}  // namespace AscendC

// What the macro of <assert.h> calls.
inline void __assert_fail(const char* condition, const char*, unsigned, const char*) __REGSIM_PREFERRED
{
    __regsim::fail(condition);
}

#define ascendc_assert(condition, ...) ((condition) ? (void)0 : __regsim::fail(#condition __VA_OPT__(, ) __VA_ARGS__))
#ifndef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ascendc_assert(__VA_ARGS__)
#endif
#endif

// These act only in the vendor's CPU debug mode.
#ifndef ASSERT
#define ASSERT(...)
#endif
#define ASCENDC_ASSERT(...)
#define ASCENDC_DEBUG_ASSERT(...)
#define KERNEL_LOG(...)
