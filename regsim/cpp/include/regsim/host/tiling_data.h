// The macros with which host code defines the struct of a tiling. It has the layout that the kernel reads.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// The size counts whole words of 8 bytes, and so does the place of a struct among the fields.
#define __REGSIM_TILING_METHODS                                                          \
    size_t GetDataSize() const { return (sizeof *this + 7) & ~size_t(7); }               \
    void SaveToBuffer(void* buffer, size_t capacity) const                               \
    {                                                                                    \
        memcpy(buffer, this, capacity < sizeof *this ? capacity : sizeof *this);         \
        if (capacity >= GetDataSize()) memset((char*)buffer + sizeof *this, 0, GetDataSize() - sizeof *this); \
    }
#define __REGSIM_ACCESSORS(type, name)                  \
    void set_##name(type __given) { name = __given; } \
    type get_##name() const { return name; }

#ifdef __REGSIM_RECORDS_TILINGS__
namespace __regsim {
// `cpp.operator` declares the kernel's structs from these. The count is -1 for a struct, and 0 for a number.
// A record with no owner gives the struct that is registered under its name.
struct TilingRecord {
    static inline const TilingRecord* latest = nullptr;
    const char *owner, *type, *name;
    long count;
    const TilingRecord* earlier = latest;
    bool is_listed = (latest = this);
};

// The kernel does not see the host's aliases and enums.
template <typename T> constexpr const char* number_type()
{
    constexpr const char* integers[] = {"uint8_t", "int8_t", "uint16_t", "int16_t", "uint32_t", "int32_t", "uint64_t", "int64_t"};
    return __is_same(T, bool) ? "bool" : __is_same(T, float) ? "float" : __is_same(T, double) ? "double"
         : integers[2 * __builtin_ctz(sizeof(T)) + __is_signed(T)];
}
}  // namespace __regsim
#define __REGSIM_RECORD(variable, owner, type, name, count) static inline ::__regsim::TilingRecord variable{owner, type, #name, count};
#else
#define __REGSIM_RECORD(...)
#endif

#define BEGIN_TILING_DATA_DEF(name)                  \
    struct name {                                    \
        static constexpr const char* __name() { return #name; } \
        __REGSIM_TILING_METHODS
#define TILING_DATA_FIELD_DEF(type, name) \
    type name{};                          \
    __REGSIM_ACCESSORS(type, name)        \
    __REGSIM_RECORD(__record_##name, __name(), ::__regsim::number_type<type>(), name, 0)
#define TILING_DATA_FIELD_DEF_ARR(type, count, name)                             \
    type name[count]{};                                                          \
    void set_##name(const type* __given) { memmove(name, __given, sizeof name); } \
    type* get_##name() const { return const_cast<type*>(name); }                 \
    __REGSIM_RECORD(__record_##name, __name(), ::__regsim::number_type<type>(), name, long(count))
#define TILING_DATA_FIELD_DEF_STRUCT(type, name) \
    alignas(8) type name{};                      \
    __REGSIM_RECORD(__record_##name, __name(), #type, name, -1)
#define END_TILING_DATA_DEF };
#define REGISTER_TILING_DATA_CLASS(op, name) __REGSIM_RECORD(__registered_##op##name, "", #name, op, 0)
