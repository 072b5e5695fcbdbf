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
#define __REGSIM_ACCESSORS(type, name)            \
    void set_##name(type value) { name = value; } \
    type get_##name() const { return name; }

#define BEGIN_TILING_DATA_DEF(name) \
    struct name {                   \
        __REGSIM_TILING_METHODS
#define TILING_DATA_FIELD_DEF(type, name) \
    type name{};                          \
    __REGSIM_ACCESSORS(type, name)
#define TILING_DATA_FIELD_DEF_ARR(type, count, name)                           \
    type name[count]{};                                                        \
    void set_##name(const type* values) { memmove(name, values, sizeof name); } \
    type* get_##name() { return name; }
#define TILING_DATA_FIELD_DEF_STRUCT(type, name) alignas(8) type name{};
#define END_TILING_DATA_DEF }

#ifndef REGISTER_TILING_DATA_CLASS
#define REGISTER_TILING_DATA_CLASS(op, name)
#endif
