// The toolkit's log and its bounded forms of C's memory functions.
#pragma once

#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

// Errors go to standard error, or to this string if there is one: they tell why a tiling has refused a call.
inline std::string* __regsim_logged_errors = nullptr;

extern "C" {
__attribute__((weak)) int32_t CheckLogLevel(int32_t, int32_t level) { return level >= 3; }
__attribute__((weak)) void DlogRecord(int32_t, int32_t, const char* format, ...)
{
    char text[2048];
    va_list values;
    va_start(values, format);
    std::vsnprintf(text, sizeof text, format, values);
    va_end(values);
    if (__regsim_logged_errors) {
        __regsim_logged_errors->append(text).append("\n");
    } else {
        std::fprintf(stderr, "%s\n", text);
    }
}
}

// Each of these repeats an error that is also logged.
#define REPORT_INNER_ERR_MSG(...) ((void)0)
#define REPORT_PREDEFINED_ERR_MSG(...) ((void)0)
#define REG_FORMAT_ERROR_MSG(...) static_assert(true)

using errno_t = int;
#define EOK 0

inline errno_t memset_s(void* target, size_t capacity, int byte, size_t count)
{
    return !target ? 22 : count > capacity ? (std::memset(target, byte, capacity), 162) : (std::memset(target, byte, count), EOK);
}
inline errno_t memmove_s(void* target, size_t capacity, const void* source, size_t count)
{
    return !target || !source ? 22 : !capacity ? 34 : count > capacity ? 162 : (std::memmove(target, source, count), EOK);
}
inline errno_t memcpy_s(void* target, size_t capacity, const void* source, size_t count) { return memmove_s(target, capacity, source, count); }
inline errno_t strcpy_s(char* target, size_t capacity, const char* source) { return memmove_s(target, capacity, source, source ? std::strlen(source) + 1 : 0); }
inline errno_t strcat_s(char* target, size_t capacity, const char* source)
{
    const size_t length = strnlen(target, capacity);
    return strcpy_s(target + length, capacity - length, source);
}
template <typename... Values> int sprintf_s(char* target, size_t capacity, const char* format, Values... values)
{
    const int length = std::snprintf(target, capacity, format, values...);
    return size_t(length) < capacity ? length : -1;
}
template <typename... Values> int snprintf_s(char* target, size_t capacity, size_t count, const char* format, Values... values)
{
    return sprintf_s(target, count < capacity ? count + 1 : capacity, format, values...);
}
