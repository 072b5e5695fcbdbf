// The constants and small macros of kernel_operator.h.
#pragma once

namespace AscendC {
constexpr int32_t MIX = 0, AIC = 1, AIV = 2;

constexpr uint16_t ONE_BLK_SIZE = 32;
constexpr int32_t DEFAULT_C0_SIZE = 32, DEFAULT_BLOCK_SIZE = 256, ONE_REPEAT_BYTE_SIZE = 256, ONE_BYTE_BIT_SIZE = 8;
constexpr int32_t DEFAULT_BLK_NUM = 8, DEFAULT_BLK_STRIDE = 1, MAX_REPEAT_TIMES = 255;
constexpr uint8_t DEFAULT_REPEAT_STRIDE = 8, HALF_DEFAULT_REPEAT_STRIDE = 4, ONE_FOURTH_DEFAULT_REPEAT_STRIDE = 2;
constexpr uint8_t DEFAULT_DATA_COPY_NBURST = 1, DEFAULT_DATA_COPY_STRIDE = 0;
constexpr uint8_t B8_BYTE_SIZE = 1, B16_BYTE_SIZE = 2, B32_BYTE_SIZE = 4, B64_BYTE_SIZE = 8;
constexpr uint8_t B16_DATA_NUM_PER_BLOCK = 16, B32_DATA_NUM_PER_BLOCK = 8;
constexpr int32_t B16_DATA_NUM_PER_REPEAT = 128, B32_DATA_NUM_PER_REPEAT = 64;
constexpr uint32_t ONE_BLK_HALF_NUM = 16, ONE_BLK_FLOAT_NUM = 8, ONE_REPEAT_HALF_SIZE = 128, ONE_REPEAT_FLOAT_SIZE = 64;
constexpr uint32_t HALF_REPEAT_SIZE = 128, FLOAT_REPEAT_SIZE = 64, BRCB_BROADCAST_NUMBER = 8, CACHE_LINE_SIZE = 64;
constexpr int32_t BLOCK_CUBE = 16, CUBE_MAX_SIZE = 256, BYTE_PER_FRACTAL = 512;
constexpr int32_t NCHW_CONV_ADDR_LIST_SIZE = 16, K_MAX_DIM = 8, PAD_SIZE = 4;
constexpr uint8_t MRG_SORT_ELEMENT_LEN = 4, VDEQ_TENSOR_SIZE = 16;
constexpr uint64_t FULL_MASK = ~0ul, MASK_PLACEHOLDER = 0;
constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {};
constexpr uint32_t F32_INF = 0x7F800000, F32_NEG_INF = 0xFF800000, F32_NAN = 0x7FC00000;

constexpr uint32_t TOTAL_L0A_SIZE = 64 << 10, TOTAL_L0B_SIZE = 64 << 10;
#if __NPU_ARCH__ == 2201
constexpr uint32_t TOTAL_UB_SIZE = 192 << 10, TOTAL_L1_SIZE = (512 << 10) - 128, TOTAL_L0C_SIZE = 128 << 10;
constexpr int32_t TOTAL_VEC_LOCAL_SIZE = 184 << 10;
#elif __NPU_ARCH__ == 3510
constexpr uint32_t TOTAL_UB_SIZE = 248 << 10, TOTAL_L1_SIZE = 512 << 10, TOTAL_L0C_SIZE = 256 << 10;
constexpr int32_t TOTAL_VEC_LOCAL_SIZE = 248 << 10;
constexpr uint32_t VECTOR_REG_WIDTH = 256, VECTOR_REG_WIDTH_2XVL = 512, ONE_BLOCK_SIZE = 32;
#else
constexpr uint32_t TOTAL_UB_SIZE = 248 << 10, TOTAL_L1_SIZE = 1024 << 10, TOTAL_L0C_SIZE = 128 << 10;
constexpr int32_t TOTAL_VEC_LOCAL_SIZE = 184 << 10;
constexpr uint32_t VECTOR_REG_WIDTH = 256;
#endif

using TEventID = int8_t;
using MutexID = uint8_t;
using TTagType = int32_t;
}  // namespace AscendC

#if __NPU_ARCH__ == 3002
constexpr int32_t g_coreType = AscendC::MIX;
#elif defined(__REGSIM_CUBE_CORE__)
constexpr int32_t g_coreType = AscendC::AIC;
#else
constexpr int32_t g_coreType = AscendC::AIV;
#endif
#define ASCEND_IS_AIC constexpr(g_coreType == AscendC::AIC)
#define ASCEND_IS_AIV constexpr(g_coreType == AscendC::AIV)
#define ASCEND_IS_NOT_AIC constexpr(g_coreType != AscendC::AIC)
#define ASCEND_IS_NOT_AIV constexpr(g_coreType != AscendC::AIV)

#ifndef likely
#define likely(condition) (!!(condition))
#endif
#ifndef unlikely
#define unlikely(condition) (!!(condition))
#endif
#ifndef K_MAX_SHAPE_DIM
#define K_MAX_SHAPE_DIM 8
#endif

// The graph engine's numbers for element types and formats, which sources compare ORIG_DTYPE_X and FORMAT_X with in
// #if. A source that has host code takes them from enums instead.
#if !defined(__REGSIM_HOST_TYPES__)
#define DT_FLOAT 0
#define DT_FLOAT16 1
#define DT_INT8 2
#define DT_INT32 3
#define DT_UINT8 4
#define DT_INT16 6
#define DT_UINT16 7
#define DT_UINT32 8
#define DT_INT64 9
#define DT_UINT64 10
#define DT_DOUBLE 11
#define DT_BOOL 12
#define DT_STRING 13
#define DT_COMPLEX64 16
#define DT_COMPLEX128 17
#define DT_QINT8 18
#define DT_QINT16 19
#define DT_QINT32 20
#define DT_QUINT8 21
#define DT_QUINT16 22
#define DT_BF16 27
#define DT_INT4 29
#define DT_UINT1 30
#define DT_COMPLEX32 33
#define DT_HIFLOAT8 34
#define DT_FLOAT8_E5M2 35
#define DT_FLOAT8_E4M3FN 36
#define DT_FLOAT8_E8M0 37
#define DT_FLOAT4_E2M1 40
#define DT_FLOAT4_E1M2 41
// Programs have enums of their own with this member.
#ifdef __REGSIM_OPERATOR__
#define DT_UNDEFINED 28
#endif
#define FORMAT_NCHW 0
#define FORMAT_NHWC 1
#define FORMAT_ND 2
#define FORMAT_NC1HWC0 3
#define FORMAT_FRACTAL_NZ 29
#endif
