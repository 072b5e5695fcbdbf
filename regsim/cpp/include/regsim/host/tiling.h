// The host's tiling of a Matmul. These are declarations, so that host code beside a kernel compiles.
#pragma once

// Host code counts on these.
#include <iostream>
#include <string>
#include <vector>

#include "regsim/host/platform.h"
#include "regsim/tiling_structs.h"

// Host code names these as members of an enum, where device code has macros.
#define __REGSIM_HOST_TYPES__
#undef DT_FLOAT
#undef DT_FLOAT16
#undef DT_INT8
#undef DT_INT32
#undef DT_UINT8
#undef DT_BF16
#undef DT_INT4

namespace matmul_tiling {
enum class TPosition { GM, A1, A2, B1, B2, C1, C2, CO1, CO2, VECIN, VECOUT, VECCALC, LCM = VECCALC, SPM, TSCM };
enum class CubeFormat { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR, ROW_MAJOR = ND, COLUMN_MAJOR = 8 };
enum class DataType {
    DT_FLOAT = 0,
    DT_FLOAT16 = 1,
    DT_INT8 = 2,
    DT_INT32 = 3,
    DT_UINT8 = 4,
    DT_BF16 = 27,
    DT_INT4 = 29,
    DT_BFLOAT16 = 33,
};
enum class MatrixTraverse { NOSET, FIRSTM, FIRSTN };
enum class DequantType { SCALAR, TENSOR };

class MatmulApiTiling {
public:
    MatmulApiTiling();
    explicit MatmulApiTiling(const platform_ascendc::PlatformAscendC& platform);
    int32_t SetAType(TPosition pos, CubeFormat type, DataType dataType, bool isTrans = false);
    int32_t SetBType(TPosition pos, CubeFormat type, DataType dataType, bool isTrans = false);
    int32_t SetCType(TPosition pos, CubeFormat type, DataType dataType);
    int32_t SetBiasType(TPosition pos, CubeFormat type, DataType dataType);
    int32_t SetShape(int32_t m, int32_t n, int32_t k);
    int32_t SetOrgShape(int32_t orgM, int32_t orgN, int32_t orgK);
    int32_t SetOrgShape(int32_t orgM, int32_t orgN, int32_t orgKa, int32_t orgKb);
    int32_t SetBias(bool isBias = false);
    int32_t EnableBias(bool isBias = false);
    int32_t SetFixSplit(int32_t baseM = -1, int32_t baseN = -1, int32_t baseK = -1);
    int32_t SetBufferSpace(int32_t l1Size = -1, int32_t l0CSize = -1, int32_t ubSize = -1, int32_t btSize = -1);
    int32_t SetTraverse(MatrixTraverse traverse);
    int32_t SetDequantType(DequantType dequantType);
    int32_t GetBaseM() const;
    int32_t GetBaseN() const;
    int32_t GetBaseK() const;
    int64_t GetTiling(TCubeTiling& tiling);
};

class MultiCoreMatmulTiling : public MatmulApiTiling {
public:
    using MatmulApiTiling::MatmulApiTiling;
    int32_t SetDim(int32_t dim);
    int32_t SetSingleShape(int32_t singleM = -1, int32_t singleN = -1, int32_t singleK = -1);
    int32_t GetSingleShape(int32_t& shapeM, int32_t& shapeN, int32_t& shapeK);
    int32_t GetCoreNum(int32_t& dim, int32_t& mDim, int32_t& nDim);
    void EnableMultiCoreSplitK(bool flag);
};
}  // namespace matmul_tiling
