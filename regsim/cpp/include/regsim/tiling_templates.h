// The macros that list a template kernel's arguments.
#pragma once

#include "regsim/operator/numbers.h"

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2
#define ASCENDC_TPL_INPUT(k) (100000000 + (k))
#define ASCENDC_TPL_OUTPUT(k) (900000000 + (k))

#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7
#define ASCENDC_TPL_AICORE 8
#define ASCENDC_TPL_VECTORCORE 9
#define ASCENDC_TPL_MIX_AICORE 10
#define ASCENDC_TPL_MIX_VECTOR_CORE 11

#define __REGSIM_TYPE(name, number, bits) C_DT_##name = number,
#define __REGSIM_FORMAT(name, number) C_FORMAT_##name = number,
enum { __REGSIM_DATA_TYPES(__REGSIM_TYPE) __REGSIM_FORMATS(__REGSIM_FORMAT) };
#undef __REGSIM_TYPE
#undef __REGSIM_FORMAT

#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))

#ifndef __REGSIM_DEVICE__
#include "regsim/operator/tiling_keys.h"
#else
// The lists become strings, which regsim reads in the preprocessed text to turn a key back into arguments.
#define __REGSIM_AS_TEXT(...) static_assert(true, #__VA_ARGS__);
#define ASCENDC_TPL_ARGS_DECL(Operator, ...) __REGSIM_AS_TEXT(__regsim_declared __VA_ARGS__)
#define ASCENDC_TPL_SEL(...) __REGSIM_AS_TEXT(__regsim_selected __VA_ARGS__)
#define ASCENDC_TPL_ARGS_SEL(...) @CHOICE, __VA_ARGS__
#define ASCENDC_TPL_UINT_DECL(...) @UINT, __VA_ARGS__
#define ASCENDC_TPL_BOOL_DECL(...) @BOOL, __VA_ARGS__
#define ASCENDC_TPL_DTYPE_DECL(...) @BYTE, __VA_ARGS__
#define ASCENDC_TPL_FORMAT_DECL(...) @BYTE, __VA_ARGS__
#define ASCENDC_TPL_DATATYPE_DECL(...) @TYPE, __VA_ARGS__
#define ASCENDC_TPL_KERNEL_TYPE_DECL(...) @CORES, __VA_ARGS__
#define ASCENDC_TPL_UINT_SEL ASCENDC_TPL_UINT_DECL
#define ASCENDC_TPL_BOOL_SEL ASCENDC_TPL_BOOL_DECL
#define ASCENDC_TPL_DTYPE_SEL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_FORMAT_SEL ASCENDC_TPL_FORMAT_DECL
#define ASCENDC_TPL_DATATYPE_SEL ASCENDC_TPL_DATATYPE_DECL
#define ASCENDC_TPL_SHARED_KERNEL_TYPE_SEL ASCENDC_TPL_KERNEL_TYPE_DECL
#define ASCENDC_TPL_KERNEL_TYPE_SEL(...) @CORES, kernel_type, __VA_ARGS__
#define ASCENDC_TPL_TILING_STRUCT_SEL(...) @STRUCT, __VA_ARGS__
#define ASCENDC_TPL_DETERMINISTIC_SEL(...)
template <int number> struct TypeFromId { using type = void; };
#define __REGSIM_TYPE(name, Element) template <> struct TypeFromId<C_DT_##name> { using type = Element; };
__REGSIM_TYPE(FLOAT, float) __REGSIM_TYPE(FLOAT16, half) __REGSIM_TYPE(BF16, bfloat16_t) __REGSIM_TYPE(DOUBLE, double)
__REGSIM_TYPE(INT8, int8_t) __REGSIM_TYPE(INT16, int16_t) __REGSIM_TYPE(INT32, int32_t) __REGSIM_TYPE(INT64, int64_t)
__REGSIM_TYPE(UINT8, uint8_t) __REGSIM_TYPE(UINT16, uint16_t) __REGSIM_TYPE(UINT32, uint32_t)
__REGSIM_TYPE(UINT64, uint64_t) __REGSIM_TYPE(BOOL, bool)
#undef __REGSIM_TYPE
// Only host code packs a key.
unsigned long __regsim_tiling_key_on_the_host();
#define GET_TPL_TILING_KEY(...) __regsim_tiling_key_on_the_host()
#endif
