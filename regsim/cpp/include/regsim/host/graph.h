// The graph engine's element types, formats and shapes, as tiling code names them.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <vector>

// Host code names these as members of an enum, where device code has macros.
#define __REGSIM_HOST_TYPES__
#undef DT_FLOAT
#undef DT_FLOAT16
#undef DT_INT8
#undef DT_INT32
#undef DT_UINT8
#undef DT_INT16
#undef DT_UINT16
#undef DT_UINT32
#undef DT_INT64
#undef DT_UINT64
#undef DT_DOUBLE
#undef DT_BOOL
#undef DT_COMPLEX64
#undef DT_BF16
#undef DT_UNDEFINED
#undef DT_INT4
#undef DT_COMPLEX32
#undef DT_HIFLOAT8
#undef DT_FLOAT8_E5M2
#undef DT_FLOAT8_E4M3FN
#undef DT_FLOAT8_E8M0
#undef DT_FLOAT4_E2M1
#undef DT_FLOAT4_E1M2
#undef FORMAT_NCHW
#undef FORMAT_NHWC
#undef FORMAT_ND
#undef FORMAT_NC1HWC0
#undef FORMAT_FRACTAL_NZ

#define __REGSIM_DATA_TYPES                                                                                           \
    DT_FLOAT, DT_FLOAT16, DT_INT8, DT_INT32, DT_UINT8, DT_INT16 = 6, DT_UINT16, DT_UINT32, DT_INT64, DT_UINT64,       \
    DT_DOUBLE, DT_BOOL, DT_COMPLEX64 = 16, DT_BF16 = 27, DT_UNDEFINED, DT_INT4, DT_HIFLOAT8 = 34, DT_FLOAT8_E5M2,     \
    DT_FLOAT8_E4M3FN, DT_FLOAT8_E8M0, DT_FLOAT4_E2M1 = 40, DT_FLOAT4_E1M2

namespace ge {
enum DataType { __REGSIM_DATA_TYPES, DT_COMPLEX32 = 33 };
enum Format { FORMAT_NCHW, FORMAT_NHWC, FORMAT_ND, FORMAT_NC1HWC0, FORMAT_FRACTAL_NZ = 29 };

class Shape {
public:
    Shape() = default;
    explicit Shape(const std::vector<int64_t>& dims) : dims(dims) {}
    size_t GetDimNum() const { return dims.size(); }
    int64_t GetDim(size_t axis) const { return axis < dims.size() ? dims[axis] : 0; }
    std::vector<int64_t> GetDims() const { return dims; }
    int64_t GetShapeSize() const
    {
        int64_t size = !dims.empty();
        for (int64_t each : dims) size *= each;
        return size;
    }

private:
    std::vector<int64_t> dims;
};
}  // namespace ge

namespace AscendC {
using TensorDataType = ge::DataType;
using TensorShape = ge::Shape;
}  // namespace AscendC
