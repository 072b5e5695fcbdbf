// The graph engine's element types, formats and status codes, which an operator's host half is written in.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "regsim/operator/numbers.h"

// Host code names these as members of an enum, where device code has macros.
#define __REGSIM_HOST_TYPES__
#include "regsim/operator/no_macros.h"

namespace ge {
using char_t = char;
using float32_t = float;
using float64_t = double;
using graphStatus = uint32_t;
using Status = uint32_t;
constexpr graphStatus GRAPH_SUCCESS = 0, GRAPH_FAILED = 0xFFFFFFFF, GRAPH_PARAM_INVALID = 50331649;
constexpr graphStatus SUCCESS = GRAPH_SUCCESS, FAILED = GRAPH_FAILED, GRAPH_NULL_PTR = 50331649;
constexpr int64_t UNKNOWN_DIM = -1, UNKNOWN_DIM_NUM = -2;
// The size of a type that is no whole number of bytes is given as this, plus its bits.
constexpr int32_t kDataTypeSizeBitOffset = 1000;

#define __REGSIM_DATA_TYPE(name, number, bits) DT_##name = number,
enum DataType { __REGSIM_DATA_TYPES(__REGSIM_DATA_TYPE) DT_MAX };
#define __REGSIM_MEMBER(name, number) FORMAT_##name = number,
enum Format { __REGSIM_FORMATS(__REGSIM_MEMBER) FORMAT_END, FORMAT_MAX = 0xff };
#undef __REGSIM_MEMBER

inline int GetSizeByDataType(DataType type)
{
#define __REGSIM_CASE(name, number, bits) case number: return bits == 0 ? -1 : bits % 8 ? kDataTypeSizeBitOffset + bits : bits / 8;
    switch (type) { __REGSIM_DATA_TYPES(__REGSIM_CASE) default: return -1; }
#undef __REGSIM_CASE
}

inline int64_t GetSizeInBytes(int64_t count, DataType type)
{
    const int size = GetSizeByDataType(type);
    if (size < 0 || count < 0) {
        return -1;
    }
    return size > kDataTypeSizeBitOffset ? (count * (size - kDataTypeSizeBitOffset) + 7) / 8 : count * size;
}

inline int32_t GetPrimaryFormat(int32_t format) { return format & 0xff; }

inline const char* GetFormatName(Format format)
{
#define __REGSIM_CASE(name, number) case number: return #name;
    switch (GetPrimaryFormat(format)) { __REGSIM_FORMATS(__REGSIM_CASE) default: return "UNKNOWN"; }
#undef __REGSIM_CASE
}

template <typename A, typename B, typename R> bool MulOverflow(A a, B b, R& result) { return __builtin_mul_overflow(a, b, &result); }
template <typename A, typename B, typename R> bool AddOverflow(A a, B b, R& result) { return __builtin_add_overflow(a, b, &result); }

class AscendString {
public:
    AscendString(const char* text = "") : text_(text ? text : "") {}
    const char* GetString() const { return text_.c_str(); }
    size_t GetLength() const { return text_.size(); }
    bool operator==(const AscendString& other) const { return text_ == other.text_; }
    bool operator!=(const AscendString& other) const { return text_ != other.text_; }
    bool operator<(const AscendString& other) const { return text_ < other.text_; }

private:
    std::string text_;
};

struct TypeUtils {
    static std::string DataTypeToSerialString(DataType type)
    {
#define __REGSIM_CASE(name, number, bits) case number: return number == DT_BF16 ? "DT_BFLOAT16" : "DT_" #name;
        switch (type) { __REGSIM_DATA_TYPES(__REGSIM_CASE) default: return "UNDEFINED"; }
#undef __REGSIM_CASE
    }
    static std::string FormatToSerialString(Format format) { return GetFormatName(format); }
    static AscendString DataTypeToAscendString(DataType type) { return DataTypeToSerialString(type).c_str(); }
    static AscendString FormatToAscendString(Format format) { return GetFormatName(format); }
    static bool GetDataTypeLength(DataType type, uint32_t& length)
    {
        const int size = GetSizeByDataType(type);
        length = size > 0 ? size : length;
        return size > 0;
    }
};

class Shape {
public:
    Shape() = default;
    explicit Shape(const std::vector<int64_t>& dims) : dims_(dims) {}
    size_t GetDimNum() const { return dims_.size(); }
    int64_t GetDim(size_t axis) const { return axis < dims_.size() ? dims_[axis] : 0; }
    graphStatus SetDim(size_t axis, int64_t size) { return axis < dims_.size() ? (dims_[axis] = size, GRAPH_SUCCESS) : GRAPH_FAILED; }
    std::vector<int64_t> GetDims() const { return dims_; }
    int64_t GetShapeSize() const
    {
        int64_t size = !dims_.empty();
        for (int64_t each : dims_) {
            size *= each;
        }
        return size;
    }

private:
    std::vector<int64_t> dims_;
};

class Operator;
}  // namespace ge

namespace AscendC {
using TensorDataType = ge::DataType;
using TensorShape = ge::Shape;
}  // namespace AscendC
