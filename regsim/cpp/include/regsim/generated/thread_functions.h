// Written by `python -m regsim.cpp.headers`; do not edit.
#pragma once
inline float2 __bfloat1622float2(bfloat16x2_t x)
{ return __regsim::to<float2>(__REGSIM_CALL("simt.__bfloat1622float2", __regsim::of(x))); }
inline bfloat16x2_t __bfloat162bfloat162(bfloat16_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__bfloat162bfloat162", __regsim_bfloat16(x))); }
inline bfloat16_t __bfloat162bfloat16_rd(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__bfloat162bfloat16_rd", __regsim_bfloat16(x))); }
inline bfloat16_t __bfloat162bfloat16_rn(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__bfloat162bfloat16_rn", __regsim_bfloat16(x))); }
inline bfloat16_t __bfloat162bfloat16_rna(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__bfloat162bfloat16_rna", __regsim_bfloat16(x))); }
inline bfloat16_t __bfloat162bfloat16_ru(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__bfloat162bfloat16_ru", __regsim_bfloat16(x))); }
inline bfloat16_t __bfloat162bfloat16_rz(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__bfloat162bfloat16_rz", __regsim_bfloat16(x))); }
inline float __bfloat162float(bfloat16_t x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__bfloat162float", __regsim_bfloat16(x))); }
inline half __bfloat162half_rd(bfloat16_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__bfloat162half_rd", __regsim_bfloat16(x))); }
inline half __bfloat162half_rd_sat(bfloat16_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__bfloat162half_rd_sat", __regsim_bfloat16(x))); }
inline half __bfloat162half_rn(bfloat16_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__bfloat162half_rn", __regsim_bfloat16(x))); }
inline half __bfloat162half_rn_sat(bfloat16_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__bfloat162half_rn_sat", __regsim_bfloat16(x))); }
inline half __bfloat162half_rna(bfloat16_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__bfloat162half_rna", __regsim_bfloat16(x))); }
inline half __bfloat162half_rna_sat(bfloat16_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__bfloat162half_rna_sat", __regsim_bfloat16(x))); }
inline half __bfloat162half_ru(bfloat16_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__bfloat162half_ru", __regsim_bfloat16(x))); }
inline half __bfloat162half_ru_sat(bfloat16_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__bfloat162half_ru_sat", __regsim_bfloat16(x))); }
inline half __bfloat162half_rz(bfloat16_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__bfloat162half_rz", __regsim_bfloat16(x))); }
inline half __bfloat162half_rz_sat(bfloat16_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__bfloat162half_rz_sat", __regsim_bfloat16(x))); }
inline int32_t __bfloat162int_rd(bfloat16_t x)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__bfloat162int_rd", __regsim_bfloat16(x))); }
inline int32_t __bfloat162int_rn(bfloat16_t x)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__bfloat162int_rn", __regsim_bfloat16(x))); }
inline int32_t __bfloat162int_rna(bfloat16_t x)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__bfloat162int_rna", __regsim_bfloat16(x))); }
inline int32_t __bfloat162int_ru(bfloat16_t x)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__bfloat162int_ru", __regsim_bfloat16(x))); }
inline int32_t __bfloat162int_rz(bfloat16_t x)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__bfloat162int_rz", __regsim_bfloat16(x))); }
inline long long __bfloat162ll_rd(bfloat16_t x)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.__bfloat162ll_rd", __regsim_bfloat16(x))); }
inline long long __bfloat162ll_rn(bfloat16_t x)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.__bfloat162ll_rn", __regsim_bfloat16(x))); }
inline long long __bfloat162ll_rna(bfloat16_t x)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.__bfloat162ll_rna", __regsim_bfloat16(x))); }
inline long long __bfloat162ll_ru(bfloat16_t x)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.__bfloat162ll_ru", __regsim_bfloat16(x))); }
inline long long __bfloat162ll_rz(bfloat16_t x)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.__bfloat162ll_rz", __regsim_bfloat16(x))); }
inline uint32_t __bfloat162uint_rd(bfloat16_t x)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__bfloat162uint_rd", __regsim_bfloat16(x))); }
inline uint32_t __bfloat162uint_rn(bfloat16_t x)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__bfloat162uint_rn", __regsim_bfloat16(x))); }
inline uint32_t __bfloat162uint_rna(bfloat16_t x)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__bfloat162uint_rna", __regsim_bfloat16(x))); }
inline uint32_t __bfloat162uint_ru(bfloat16_t x)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__bfloat162uint_ru", __regsim_bfloat16(x))); }
inline uint32_t __bfloat162uint_rz(bfloat16_t x)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__bfloat162uint_rz", __regsim_bfloat16(x))); }
inline unsigned long long __bfloat162ull_rd(bfloat16_t x)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.__bfloat162ull_rd", __regsim_bfloat16(x))); }
inline unsigned long long __bfloat162ull_rn(bfloat16_t x)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.__bfloat162ull_rn", __regsim_bfloat16(x))); }
inline unsigned long long __bfloat162ull_rna(bfloat16_t x)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.__bfloat162ull_rna", __regsim_bfloat16(x))); }
inline unsigned long long __bfloat162ull_ru(bfloat16_t x)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.__bfloat162ull_ru", __regsim_bfloat16(x))); }
inline unsigned long long __bfloat162ull_rz(bfloat16_t x)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.__bfloat162ull_rz", __regsim_bfloat16(x))); }
inline uint32_t __byte_perm(uint32_t x, uint32_t y, uint32_t s)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__byte_perm", __regsim_unsigned(x), __regsim_unsigned(y), __regsim_unsigned(s))); }
inline float2 __e4m3x22float2(float8_e4m3x2_t x)
{ return __regsim::to<float2>(__REGSIM_CALL("simt.__e4m3x22float2", __regsim::of(x))); }
inline float2 __e5m2x22float2(float8_e5m2x2_t x)
{ return __regsim::to<float2>(__REGSIM_CALL("simt.__e5m2x22float2", __regsim::of(x))); }
inline float __fdividef(float x, float y)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__fdividef", __regsim_float(x), __regsim_float(y))); }
inline bfloat16x2_t __float22bfloat162_rd(float2 x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__float22bfloat162_rd", __regsim::of(x))); }
inline bfloat16x2_t __float22bfloat162_rd_sat(float2 x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__float22bfloat162_rd_sat", __regsim::of(x))); }
inline bfloat16x2_t __float22bfloat162_rn(float2 x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__float22bfloat162_rn", __regsim::of(x))); }
inline bfloat16x2_t __float22bfloat162_rn_sat(float2 x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__float22bfloat162_rn_sat", __regsim::of(x))); }
inline bfloat16x2_t __float22bfloat162_rna(float2 x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__float22bfloat162_rna", __regsim::of(x))); }
inline bfloat16x2_t __float22bfloat162_rna_sat(float2 x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__float22bfloat162_rna_sat", __regsim::of(x))); }
inline bfloat16x2_t __float22bfloat162_ru(float2 x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__float22bfloat162_ru", __regsim::of(x))); }
inline bfloat16x2_t __float22bfloat162_ru_sat(float2 x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__float22bfloat162_ru_sat", __regsim::of(x))); }
inline bfloat16x2_t __float22bfloat162_rz(float2 x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__float22bfloat162_rz", __regsim::of(x))); }
inline bfloat16x2_t __float22bfloat162_rz_sat(float2 x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__float22bfloat162_rz_sat", __regsim::of(x))); }
inline half2 __float22half2_rd(float2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__float22half2_rd", __regsim::of(x))); }
inline half2 __float22half2_rd_sat(float2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__float22half2_rd_sat", __regsim::of(x))); }
inline half2 __float22half2_rn(float2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__float22half2_rn", __regsim::of(x))); }
inline half2 __float22half2_rn_sat(float2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__float22half2_rn_sat", __regsim::of(x))); }
inline half2 __float22half2_rna(float2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__float22half2_rna", __regsim::of(x))); }
inline half2 __float22half2_rna_sat(float2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__float22half2_rna_sat", __regsim::of(x))); }
inline half2 __float22half2_ro(float2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__float22half2_ro", __regsim::of(x))); }
inline half2 __float22half2_ro_sat(float2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__float22half2_ro_sat", __regsim::of(x))); }
inline half2 __float22half2_ru(float2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__float22half2_ru", __regsim::of(x))); }
inline half2 __float22half2_ru_sat(float2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__float22half2_ru_sat", __regsim::of(x))); }
inline half2 __float22half2_rz(float2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__float22half2_rz", __regsim::of(x))); }
inline half2 __float22half2_rz_sat(float2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__float22half2_rz_sat", __regsim::of(x))); }
inline hifloat8x2_t __float22hif82_rh(float2 x)
{ return __regsim::to<hifloat8x2_t>(__REGSIM_CALL("simt.__float22hif82_rh", __regsim::of(x))); }
inline hifloat8x2_t __float22hif82_rh_sat(float2 x)
{ return __regsim::to<hifloat8x2_t>(__REGSIM_CALL("simt.__float22hif82_rh_sat", __regsim::of(x))); }
inline hifloat8x2_t __float22hif82_rna(float2 x)
{ return __regsim::to<hifloat8x2_t>(__REGSIM_CALL("simt.__float22hif82_rna", __regsim::of(x))); }
inline hifloat8x2_t __float22hif82_rna_sat(float2 x)
{ return __regsim::to<hifloat8x2_t>(__REGSIM_CALL("simt.__float22hif82_rna_sat", __regsim::of(x))); }
inline bfloat16_t __float2bfloat16(float x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__float2bfloat16", __regsim_float(x))); }
inline bfloat16x2_t __float2bfloat162_rn(float x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__float2bfloat162_rn", __regsim_float(x))); }
inline bfloat16_t __float2bfloat16_rd(float x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__float2bfloat16_rd", __regsim_float(x))); }
inline bfloat16_t __float2bfloat16_rd_sat(float x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__float2bfloat16_rd_sat", __regsim_float(x))); }
inline bfloat16_t __float2bfloat16_rn(float x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__float2bfloat16_rn", __regsim_float(x))); }
inline bfloat16_t __float2bfloat16_rn_sat(float x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__float2bfloat16_rn_sat", __regsim_float(x))); }
inline bfloat16_t __float2bfloat16_rna(float x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__float2bfloat16_rna", __regsim_float(x))); }
inline bfloat16_t __float2bfloat16_rna_sat(float x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__float2bfloat16_rna_sat", __regsim_float(x))); }
inline bfloat16_t __float2bfloat16_ru(float x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__float2bfloat16_ru", __regsim_float(x))); }
inline bfloat16_t __float2bfloat16_ru_sat(float x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__float2bfloat16_ru_sat", __regsim_float(x))); }
inline bfloat16_t __float2bfloat16_rz(float x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__float2bfloat16_rz", __regsim_float(x))); }
inline bfloat16_t __float2bfloat16_rz_sat(float x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__float2bfloat16_rz_sat", __regsim_float(x))); }
inline float __float2float_rd(float x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__float2float_rd", __regsim_float(x))); }
inline float __float2float_rn(float x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__float2float_rn", __regsim_float(x))); }
inline float __float2float_rna(float x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__float2float_rna", __regsim_float(x))); }
inline float __float2float_ru(float x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__float2float_ru", __regsim_float(x))); }
inline float __float2float_rz(float x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__float2float_rz", __regsim_float(x))); }
inline half __float2half(float x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__float2half", __regsim_float(x))); }
inline half __float2half_rd(float x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__float2half_rd", __regsim_float(x))); }
inline half __float2half_rd_sat(float x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__float2half_rd_sat", __regsim_float(x))); }
inline half __float2half_rn(float x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__float2half_rn", __regsim_float(x))); }
inline half __float2half_rn_sat(float x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__float2half_rn_sat", __regsim_float(x))); }
inline half __float2half_rna(float x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__float2half_rna", __regsim_float(x))); }
inline half __float2half_rna_sat(float x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__float2half_rna_sat", __regsim_float(x))); }
inline half __float2half_ro(float x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__float2half_ro", __regsim_float(x))); }
inline half __float2half_ro_sat(float x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__float2half_ro_sat", __regsim_float(x))); }
inline half __float2half_ru(float x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__float2half_ru", __regsim_float(x))); }
inline half __float2half_ru_sat(float x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__float2half_ru_sat", __regsim_float(x))); }
inline half __float2half_rz(float x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__float2half_rz", __regsim_float(x))); }
inline half __float2half_rz_sat(float x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__float2half_rz_sat", __regsim_float(x))); }
inline int32_t __float2int_rd(float x)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__float2int_rd", __regsim_float(x))); }
inline int32_t __float2int_rn(float x)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__float2int_rn", __regsim_float(x))); }
inline int32_t __float2int_rna(float x)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__float2int_rna", __regsim_float(x))); }
inline int32_t __float2int_ru(float x)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__float2int_ru", __regsim_float(x))); }
inline int32_t __float2int_rz(float x)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__float2int_rz", __regsim_float(x))); }
inline long long __float2ll_rd(float x)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.__float2ll_rd", __regsim_float(x))); }
inline long long __float2ll_rn(float x)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.__float2ll_rn", __regsim_float(x))); }
inline long long __float2ll_rna(float x)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.__float2ll_rna", __regsim_float(x))); }
inline long long __float2ll_ru(float x)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.__float2ll_ru", __regsim_float(x))); }
inline long long __float2ll_rz(float x)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.__float2ll_rz", __regsim_float(x))); }
inline uint32_t __float2uint_rd(float x)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__float2uint_rd", __regsim_float(x))); }
inline uint32_t __float2uint_rn(float x)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__float2uint_rn", __regsim_float(x))); }
inline uint32_t __float2uint_rna(float x)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__float2uint_rna", __regsim_float(x))); }
inline uint32_t __float2uint_ru(float x)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__float2uint_ru", __regsim_float(x))); }
inline uint32_t __float2uint_rz(float x)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__float2uint_rz", __regsim_float(x))); }
inline unsigned long long __float2ull_rd(float x)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.__float2ull_rd", __regsim_float(x))); }
inline unsigned long long __float2ull_rn(float x)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.__float2ull_rn", __regsim_float(x))); }
inline unsigned long long __float2ull_rna(float x)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.__float2ull_rna", __regsim_float(x))); }
inline unsigned long long __float2ull_ru(float x)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.__float2ull_ru", __regsim_float(x))); }
inline unsigned long long __float2ull_rz(float x)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.__float2ull_rz", __regsim_float(x))); }
inline int32_t __float_as_int(float x)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__float_as_int", __regsim_float(x))); }
inline uint32_t __float_as_uint(float x)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__float_as_uint", __regsim_float(x))); }
inline bfloat16x2_t __floats2bfloat162_rn(float x, float y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__floats2bfloat162_rn", __regsim_float(x), __regsim_float(y))); }
inline half2 __floats2half2_rn(float x, float y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__floats2half2_rn", __regsim_float(x), __regsim_float(y))); }
inline half __habs(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__habs", __regsim_half(x))); }
inline bfloat16_t __habs(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__habs", __regsim_bfloat16(x))); }
inline half2 __habsx2(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__habsx2", __regsim::of(x))); }
inline bfloat16x2_t __habsx2(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__habsx2", __regsim::of(x))); }
inline half __hadd(half x, half y)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__hadd", __regsim_half(x), __regsim_half(y))); }
inline bfloat16_t __hadd(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__hadd", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline int32_t __hadd(int32_t x, int32_t y)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__hadd", __regsim_signed(x), __regsim_signed(y))); }
inline half2 __haddx2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__haddx2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __haddx2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__haddx2", __regsim::of(x), __regsim::of(y))); }
inline float2 __half22float2(half2 x)
{ return __regsim::to<float2>(__REGSIM_CALL("simt.__half22float2", __regsim::of(x))); }
inline hifloat8x2_t __half22hif82_rh(half2 x)
{ return __regsim::to<hifloat8x2_t>(__REGSIM_CALL("simt.__half22hif82_rh", __regsim::of(x))); }
inline hifloat8x2_t __half22hif82_rh_sat(half2 x)
{ return __regsim::to<hifloat8x2_t>(__REGSIM_CALL("simt.__half22hif82_rh_sat", __regsim::of(x))); }
inline hifloat8x2_t __half22hif82_rna(half2 x)
{ return __regsim::to<hifloat8x2_t>(__REGSIM_CALL("simt.__half22hif82_rna", __regsim::of(x))); }
inline hifloat8x2_t __half22hif82_rna_sat(half2 x)
{ return __regsim::to<hifloat8x2_t>(__REGSIM_CALL("simt.__half22hif82_rna_sat", __regsim::of(x))); }
inline bfloat16_t __half2bfloat16_rd(half x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__half2bfloat16_rd", __regsim_half(x))); }
inline bfloat16_t __half2bfloat16_rn(half x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__half2bfloat16_rn", __regsim_half(x))); }
inline bfloat16_t __half2bfloat16_rna(half x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__half2bfloat16_rna", __regsim_half(x))); }
inline bfloat16_t __half2bfloat16_ru(half x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__half2bfloat16_ru", __regsim_half(x))); }
inline bfloat16_t __half2bfloat16_rz(half x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__half2bfloat16_rz", __regsim_half(x))); }
inline float __half2float(half x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__half2float", __regsim_half(x))); }
inline half __half2half_rd(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__half2half_rd", __regsim_half(x))); }
inline half __half2half_rn(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__half2half_rn", __regsim_half(x))); }
inline half __half2half_rna(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__half2half_rna", __regsim_half(x))); }
inline half __half2half_ru(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__half2half_ru", __regsim_half(x))); }
inline half __half2half_rz(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__half2half_rz", __regsim_half(x))); }
inline int32_t __half2int_rd(half x)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__half2int_rd", __regsim_half(x))); }
inline int32_t __half2int_rn(half x)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__half2int_rn", __regsim_half(x))); }
inline int32_t __half2int_rna(half x)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__half2int_rna", __regsim_half(x))); }
inline int32_t __half2int_ru(half x)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__half2int_ru", __regsim_half(x))); }
inline int32_t __half2int_rz(half x)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__half2int_rz", __regsim_half(x))); }
inline long long __half2ll_rd(half x)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.__half2ll_rd", __regsim_half(x))); }
inline long long __half2ll_rn(half x)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.__half2ll_rn", __regsim_half(x))); }
inline long long __half2ll_rna(half x)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.__half2ll_rna", __regsim_half(x))); }
inline long long __half2ll_ru(half x)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.__half2ll_ru", __regsim_half(x))); }
inline long long __half2ll_rz(half x)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.__half2ll_rz", __regsim_half(x))); }
inline uint32_t __half2uint_rd(half x)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__half2uint_rd", __regsim_half(x))); }
inline uint32_t __half2uint_rn(half x)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__half2uint_rn", __regsim_half(x))); }
inline uint32_t __half2uint_rna(half x)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__half2uint_rna", __regsim_half(x))); }
inline uint32_t __half2uint_ru(half x)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__half2uint_ru", __regsim_half(x))); }
inline uint32_t __half2uint_rz(half x)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__half2uint_rz", __regsim_half(x))); }
inline unsigned long long __half2ull_rd(half x)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.__half2ull_rd", __regsim_half(x))); }
inline unsigned long long __half2ull_rn(half x)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.__half2ull_rn", __regsim_half(x))); }
inline unsigned long long __half2ull_rna(half x)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.__half2ull_rna", __regsim_half(x))); }
inline unsigned long long __half2ull_ru(half x)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.__half2ull_ru", __regsim_half(x))); }
inline unsigned long long __half2ull_rz(half x)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.__half2ull_rz", __regsim_half(x))); }
inline bfloat16x2_t __halves2bfloat162(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__halves2bfloat162", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline half2 __halves2half2(half x, half y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__halves2half2", __regsim_half(x), __regsim_half(y))); }
inline bool __hbequx2(half2 x, half2 y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbequx2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbequx2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbequx2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbeqx2(half2 x, half2 y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbeqx2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbeqx2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbeqx2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbgeux2(half2 x, half2 y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbgeux2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbgeux2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbgeux2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbgex2(half2 x, half2 y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbgex2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbgex2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbgex2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbgtux2(half2 x, half2 y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbgtux2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbgtux2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbgtux2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbgtx2(half2 x, half2 y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbgtx2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbgtx2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbgtx2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbleux2(half2 x, half2 y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbleux2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbleux2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbleux2", __regsim::of(x), __regsim::of(y))); }
inline bool __hblex2(half2 x, half2 y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hblex2", __regsim::of(x), __regsim::of(y))); }
inline bool __hblex2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hblex2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbltux2(half2 x, half2 y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbltux2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbltux2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbltux2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbltx2(half2 x, half2 y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbltx2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbltx2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbltx2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbneux2(half2 x, half2 y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbneux2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbneux2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbneux2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbnex2(half2 x, half2 y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbnex2", __regsim::of(x), __regsim::of(y))); }
inline bool __hbnex2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hbnex2", __regsim::of(x), __regsim::of(y))); }
inline half2 __hcmadd(half2 x, half2 y, half2 z)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hcmadd", __regsim::of(x), __regsim::of(y), __regsim::of(z))); }
inline bfloat16x2_t __hcmadd(bfloat16x2_t x, bfloat16x2_t y, bfloat16x2_t z)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hcmadd", __regsim::of(x), __regsim::of(y), __regsim::of(z))); }
inline half __hdiv(half x, half y)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__hdiv", __regsim_half(x), __regsim_half(y))); }
inline bfloat16_t __hdiv(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__hdiv", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline half2 __hdivx2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hdivx2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hdivx2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hdivx2", __regsim::of(x), __regsim::of(y))); }
inline bool __heq(half x, half y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__heq", __regsim_half(x), __regsim_half(y))); }
inline bool __heq(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__heq", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline bool __hequ(half x, half y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hequ", __regsim_half(x), __regsim_half(y))); }
inline bool __hequ(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hequ", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline half2 __hequx2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hequx2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hequx2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hequx2", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hequx2_mask(half2 x, half2 y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hequx2_mask", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hequx2_mask(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hequx2_mask", __regsim::of(x), __regsim::of(y))); }
inline half2 __heqx2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__heqx2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __heqx2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__heqx2", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __heqx2_mask(half2 x, half2 y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__heqx2_mask", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __heqx2_mask(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__heqx2_mask", __regsim::of(x), __regsim::of(y))); }
inline half __hfma(half x, half y, half z)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__hfma", __regsim_half(x), __regsim_half(y), __regsim_half(z))); }
inline bfloat16_t __hfma(bfloat16_t x, bfloat16_t y, bfloat16_t z)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__hfma", __regsim_bfloat16(x), __regsim_bfloat16(y), __regsim_bfloat16(z))); }
inline half __hfma_relu(half x, half y, half z)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__hfma_relu", __regsim_half(x), __regsim_half(y), __regsim_half(z))); }
inline bfloat16_t __hfma_relu(bfloat16_t x, bfloat16_t y, bfloat16_t z)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__hfma_relu", __regsim_bfloat16(x), __regsim_bfloat16(y), __regsim_bfloat16(z))); }
inline half2 __hfmax2(half2 x, half2 y, half2 z)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hfmax2", __regsim::of(x), __regsim::of(y), __regsim::of(z))); }
inline bfloat16x2_t __hfmax2(bfloat16x2_t x, bfloat16x2_t y, bfloat16x2_t z)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hfmax2", __regsim::of(x), __regsim::of(y), __regsim::of(z))); }
inline half2 __hfmax2_relu(half2 x, half2 y, half2 z)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hfmax2_relu", __regsim::of(x), __regsim::of(y), __regsim::of(z))); }
inline bfloat16x2_t __hfmax2_relu(bfloat16x2_t x, bfloat16x2_t y, bfloat16x2_t z)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hfmax2_relu", __regsim::of(x), __regsim::of(y), __regsim::of(z))); }
inline bool __hge(half x, half y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hge", __regsim_half(x), __regsim_half(y))); }
inline bool __hge(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hge", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline bool __hgeu(half x, half y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hgeu", __regsim_half(x), __regsim_half(y))); }
inline bool __hgeu(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hgeu", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline half2 __hgeux2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hgeux2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hgeux2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hgeux2", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hgeux2_mask(half2 x, half2 y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hgeux2_mask", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hgeux2_mask(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hgeux2_mask", __regsim::of(x), __regsim::of(y))); }
inline half2 __hgex2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hgex2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hgex2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hgex2", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hgex2_mask(half2 x, half2 y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hgex2_mask", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hgex2_mask(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hgex2_mask", __regsim::of(x), __regsim::of(y))); }
inline bool __hgt(half x, half y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hgt", __regsim_half(x), __regsim_half(y))); }
inline bool __hgt(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hgt", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline bool __hgtu(half x, half y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hgtu", __regsim_half(x), __regsim_half(y))); }
inline bool __hgtu(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hgtu", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline half2 __hgtux2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hgtux2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hgtux2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hgtux2", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hgtux2_mask(half2 x, half2 y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hgtux2_mask", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hgtux2_mask(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hgtux2_mask", __regsim::of(x), __regsim::of(y))); }
inline half2 __hgtx2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hgtx2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hgtx2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hgtx2", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hgtx2_mask(half2 x, half2 y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hgtx2_mask", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hgtx2_mask(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hgtx2_mask", __regsim::of(x), __regsim::of(y))); }
inline float2 __hif822float2(hifloat8x2_t x)
{ return __regsim::to<float2>(__REGSIM_CALL("simt.__hif822float2", __regsim::of(x))); }
inline half2 __hif822half2(hifloat8x2_t x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hif822half2", __regsim::of(x))); }
inline bfloat16_t __high2bfloat16(bfloat16x2_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__high2bfloat16", __regsim::of(x))); }
inline bfloat16x2_t __high2bfloat162(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__high2bfloat162", __regsim::of(x))); }
inline float __high2float(half2 x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__high2float", __regsim::of(x))); }
inline float __high2float(bfloat16x2_t x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__high2float", __regsim::of(x))); }
inline half __high2half(half2 x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__high2half", __regsim::of(x))); }
inline half2 __high2half2(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__high2half2", __regsim::of(x))); }
inline bfloat16x2_t __highs2bfloat162(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__highs2bfloat162", __regsim::of(x), __regsim::of(y))); }
inline half2 __highs2half2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__highs2half2", __regsim::of(x), __regsim::of(y))); }
inline bool __hisinf(half x)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hisinf", __regsim_half(x))); }
inline bool __hisinf(bfloat16_t x)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hisinf", __regsim_bfloat16(x))); }
inline bool __hisnan(half x)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hisnan", __regsim_half(x))); }
inline bool __hisnan(bfloat16_t x)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hisnan", __regsim_bfloat16(x))); }
inline bool __hle(half x, half y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hle", __regsim_half(x), __regsim_half(y))); }
inline bool __hle(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hle", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline bool __hleu(half x, half y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hleu", __regsim_half(x), __regsim_half(y))); }
inline bool __hleu(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hleu", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline half2 __hleux2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hleux2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hleux2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hleux2", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hleux2_mask(half2 x, half2 y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hleux2_mask", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hleux2_mask(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hleux2_mask", __regsim::of(x), __regsim::of(y))); }
inline half2 __hlex2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hlex2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hlex2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hlex2", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hlex2_mask(half2 x, half2 y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hlex2_mask", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hlex2_mask(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hlex2_mask", __regsim::of(x), __regsim::of(y))); }
inline bool __hlt(half x, half y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hlt", __regsim_half(x), __regsim_half(y))); }
inline bool __hlt(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hlt", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline bool __hltu(half x, half y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hltu", __regsim_half(x), __regsim_half(y))); }
inline bool __hltu(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hltu", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline half2 __hltux2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hltux2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hltux2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hltux2", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hltux2_mask(half2 x, half2 y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hltux2_mask", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hltux2_mask(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hltux2_mask", __regsim::of(x), __regsim::of(y))); }
inline half2 __hltx2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hltx2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hltx2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hltx2", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hltx2_mask(half2 x, half2 y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hltx2_mask", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hltx2_mask(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hltx2_mask", __regsim::of(x), __regsim::of(y))); }
inline half __hmax(half x, half y)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__hmax", __regsim_half(x), __regsim_half(y))); }
inline bfloat16_t __hmax(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__hmax", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline half __hmax_nan(half x, half y)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__hmax_nan", __regsim_half(x), __regsim_half(y))); }
inline bfloat16_t __hmax_nan(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__hmax_nan", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline half2 __hmaxx2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hmaxx2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hmaxx2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hmaxx2", __regsim::of(x), __regsim::of(y))); }
inline half2 __hmaxx2_nan(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hmaxx2_nan", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hmaxx2_nan(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hmaxx2_nan", __regsim::of(x), __regsim::of(y))); }
inline half __hmin(half x, half y)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__hmin", __regsim_half(x), __regsim_half(y))); }
inline bfloat16_t __hmin(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__hmin", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline half __hmin_nan(half x, half y)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__hmin_nan", __regsim_half(x), __regsim_half(y))); }
inline bfloat16_t __hmin_nan(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__hmin_nan", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline half2 __hminx2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hminx2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hminx2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hminx2", __regsim::of(x), __regsim::of(y))); }
inline half2 __hminx2_nan(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hminx2_nan", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hminx2_nan(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hminx2_nan", __regsim::of(x), __regsim::of(y))); }
inline half __hmul(half x, half y)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__hmul", __regsim_half(x), __regsim_half(y))); }
inline bfloat16_t __hmul(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__hmul", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline half2 __hmulx2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hmulx2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hmulx2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hmulx2", __regsim::of(x), __regsim::of(y))); }
inline bool __hne(half x, half y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hne", __regsim_half(x), __regsim_half(y))); }
inline bool __hne(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hne", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline half __hneg(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__hneg", __regsim_half(x))); }
inline bfloat16_t __hneg(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__hneg", __regsim_bfloat16(x))); }
inline half2 __hnegx2(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hnegx2", __regsim::of(x))); }
inline bfloat16x2_t __hnegx2(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hnegx2", __regsim::of(x))); }
inline bool __hneu(half x, half y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hneu", __regsim_half(x), __regsim_half(y))); }
inline bool __hneu(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bool>(__REGSIM_CALL("simt.__hneu", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline half2 __hneux2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hneux2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hneux2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hneux2", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hneux2_mask(half2 x, half2 y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hneux2_mask", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hneux2_mask(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hneux2_mask", __regsim::of(x), __regsim::of(y))); }
inline half2 __hnex2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hnex2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hnex2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hnex2", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hnex2_mask(half2 x, half2 y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hnex2_mask", __regsim::of(x), __regsim::of(y))); }
inline uint32_t __hnex2_mask(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__hnex2_mask", __regsim::of(x), __regsim::of(y))); }
inline half __hsub(half x, half y)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__hsub", __regsim_half(x), __regsim_half(y))); }
inline bfloat16_t __hsub(bfloat16_t x, bfloat16_t y)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__hsub", __regsim_bfloat16(x), __regsim_bfloat16(y))); }
inline half2 __hsubx2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__hsubx2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16x2_t __hsubx2(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__hsubx2", __regsim::of(x), __regsim::of(y))); }
inline bfloat16_t __int2bfloat16_rd(int32_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__int2bfloat16_rd", __regsim_signed(x))); }
inline bfloat16_t __int2bfloat16_rn(int32_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__int2bfloat16_rn", __regsim_signed(x))); }
inline bfloat16_t __int2bfloat16_rna(int32_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__int2bfloat16_rna", __regsim_signed(x))); }
inline bfloat16_t __int2bfloat16_ru(int32_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__int2bfloat16_ru", __regsim_signed(x))); }
inline bfloat16_t __int2bfloat16_rz(int32_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__int2bfloat16_rz", __regsim_signed(x))); }
inline float __int2float_rd(int32_t x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__int2float_rd", __regsim_signed(x))); }
inline float __int2float_rn(int32_t x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__int2float_rn", __regsim_signed(x))); }
inline float __int2float_rna(int32_t x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__int2float_rna", __regsim_signed(x))); }
inline float __int2float_ru(int32_t x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__int2float_ru", __regsim_signed(x))); }
inline float __int2float_rz(int32_t x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__int2float_rz", __regsim_signed(x))); }
inline half __int2half_rd(int32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__int2half_rd", __regsim_signed(x))); }
inline half __int2half_rd_sat(int32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__int2half_rd_sat", __regsim_signed(x))); }
inline half __int2half_rn(int32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__int2half_rn", __regsim_signed(x))); }
inline half __int2half_rn_sat(int32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__int2half_rn_sat", __regsim_signed(x))); }
inline half __int2half_rna(int32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__int2half_rna", __regsim_signed(x))); }
inline half __int2half_rna_sat(int32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__int2half_rna_sat", __regsim_signed(x))); }
inline half __int2half_ru(int32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__int2half_ru", __regsim_signed(x))); }
inline half __int2half_ru_sat(int32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__int2half_ru_sat", __regsim_signed(x))); }
inline half __int2half_rz(int32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__int2half_rz", __regsim_signed(x))); }
inline half __int2half_rz_sat(int32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__int2half_rz_sat", __regsim_signed(x))); }
inline float __int_as_float(int32_t x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__int_as_float", __regsim_signed(x))); }
inline half2 __isnanx2(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__isnanx2", __regsim::of(x))); }
inline bfloat16x2_t __isnanx2(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__isnanx2", __regsim::of(x))); }
inline bfloat16_t __ll2bfloat16_rd(long long x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__ll2bfloat16_rd", __regsim_signed(x))); }
inline bfloat16_t __ll2bfloat16_rn(long long x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__ll2bfloat16_rn", __regsim_signed(x))); }
inline bfloat16_t __ll2bfloat16_rna(long long x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__ll2bfloat16_rna", __regsim_signed(x))); }
inline bfloat16_t __ll2bfloat16_ru(long long x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__ll2bfloat16_ru", __regsim_signed(x))); }
inline bfloat16_t __ll2bfloat16_rz(long long x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__ll2bfloat16_rz", __regsim_signed(x))); }
inline float __ll2float_rd(long long x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__ll2float_rd", __regsim_signed(x))); }
inline float __ll2float_rn(long long x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__ll2float_rn", __regsim_signed(x))); }
inline float __ll2float_rna(long long x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__ll2float_rna", __regsim_signed(x))); }
inline float __ll2float_ru(long long x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__ll2float_ru", __regsim_signed(x))); }
inline float __ll2float_rz(long long x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__ll2float_rz", __regsim_signed(x))); }
inline half __ll2half_rd(long long x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__ll2half_rd", __regsim_signed(x))); }
inline half __ll2half_rn(long long x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__ll2half_rn", __regsim_signed(x))); }
inline half __ll2half_rna(long long x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__ll2half_rna", __regsim_signed(x))); }
inline half __ll2half_ru(long long x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__ll2half_ru", __regsim_signed(x))); }
inline half __ll2half_rz(long long x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__ll2half_rz", __regsim_signed(x))); }
inline bfloat16_t __low2bfloat16(bfloat16x2_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__low2bfloat16", __regsim::of(x))); }
inline bfloat16x2_t __low2bfloat162(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__low2bfloat162", __regsim::of(x))); }
inline float __low2float(half2 x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__low2float", __regsim::of(x))); }
inline float __low2float(bfloat16x2_t x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__low2float", __regsim::of(x))); }
inline half __low2half(half2 x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__low2half", __regsim::of(x))); }
inline half2 __low2half2(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__low2half2", __regsim::of(x))); }
inline half2 __lowhigh2highlow(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__lowhigh2highlow", __regsim::of(x))); }
inline bfloat16x2_t __lowhigh2highlow(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__lowhigh2highlow", __regsim::of(x))); }
inline bfloat16x2_t __lows2bfloat162(bfloat16x2_t x, bfloat16x2_t y)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.__lows2bfloat162", __regsim::of(x), __regsim::of(y))); }
inline half2 __lows2half2(half2 x, half2 y)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.__lows2half2", __regsim::of(x), __regsim::of(y))); }
inline int32_t __mul24(int32_t x, int32_t y)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__mul24", __regsim_signed(x), __regsim_signed(y))); }
inline long long __mul64hi(long long x, long long y)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.__mul64hi", __regsim_signed(x), __regsim_signed(y))); }
inline int32_t __mulhi(int32_t x, int32_t y)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__mulhi", __regsim_signed(x), __regsim_signed(y))); }
inline int32_t __rhadd(int32_t x, int32_t y)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.__rhadd", __regsim_signed(x), __regsim_signed(y))); }
inline uint32_t __sad(int32_t x, int32_t y, int32_t z)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__sad", __regsim_signed(x), __regsim_signed(y), __regsim_signed(z))); }
inline float __saturatef(float x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__saturatef", __regsim_float(x))); }
inline uint32_t __uhadd(uint32_t x, uint32_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__uhadd", __regsim_unsigned(x), __regsim_unsigned(y))); }
inline bfloat16_t __uint2bfloat16_rd(uint32_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__uint2bfloat16_rd", __regsim_unsigned(x))); }
inline bfloat16_t __uint2bfloat16_rn(uint32_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__uint2bfloat16_rn", __regsim_unsigned(x))); }
inline bfloat16_t __uint2bfloat16_rna(uint32_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__uint2bfloat16_rna", __regsim_unsigned(x))); }
inline bfloat16_t __uint2bfloat16_ru(uint32_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__uint2bfloat16_ru", __regsim_unsigned(x))); }
inline bfloat16_t __uint2bfloat16_rz(uint32_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__uint2bfloat16_rz", __regsim_unsigned(x))); }
inline float __uint2float_rd(uint32_t x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__uint2float_rd", __regsim_unsigned(x))); }
inline float __uint2float_rn(uint32_t x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__uint2float_rn", __regsim_unsigned(x))); }
inline float __uint2float_rna(uint32_t x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__uint2float_rna", __regsim_unsigned(x))); }
inline float __uint2float_ru(uint32_t x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__uint2float_ru", __regsim_unsigned(x))); }
inline float __uint2float_rz(uint32_t x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__uint2float_rz", __regsim_unsigned(x))); }
inline half __uint2half_rd(uint32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__uint2half_rd", __regsim_unsigned(x))); }
inline half __uint2half_rd_sat(uint32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__uint2half_rd_sat", __regsim_unsigned(x))); }
inline half __uint2half_rn(uint32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__uint2half_rn", __regsim_unsigned(x))); }
inline half __uint2half_rn_sat(uint32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__uint2half_rn_sat", __regsim_unsigned(x))); }
inline half __uint2half_rna(uint32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__uint2half_rna", __regsim_unsigned(x))); }
inline half __uint2half_rna_sat(uint32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__uint2half_rna_sat", __regsim_unsigned(x))); }
inline half __uint2half_ru(uint32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__uint2half_ru", __regsim_unsigned(x))); }
inline half __uint2half_ru_sat(uint32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__uint2half_ru_sat", __regsim_unsigned(x))); }
inline half __uint2half_rz(uint32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__uint2half_rz", __regsim_unsigned(x))); }
inline half __uint2half_rz_sat(uint32_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__uint2half_rz_sat", __regsim_unsigned(x))); }
inline float __uint_as_float(uint32_t x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__uint_as_float", __regsim_unsigned(x))); }
inline bfloat16_t __ull2bfloat16_rd(unsigned long long x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__ull2bfloat16_rd", __regsim_unsigned(x))); }
inline bfloat16_t __ull2bfloat16_rn(unsigned long long x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__ull2bfloat16_rn", __regsim_unsigned(x))); }
inline bfloat16_t __ull2bfloat16_rna(unsigned long long x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__ull2bfloat16_rna", __regsim_unsigned(x))); }
inline bfloat16_t __ull2bfloat16_ru(unsigned long long x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__ull2bfloat16_ru", __regsim_unsigned(x))); }
inline bfloat16_t __ull2bfloat16_rz(unsigned long long x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__ull2bfloat16_rz", __regsim_unsigned(x))); }
inline float __ull2float_rd(unsigned long long x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__ull2float_rd", __regsim_unsigned(x))); }
inline float __ull2float_rn(unsigned long long x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__ull2float_rn", __regsim_unsigned(x))); }
inline float __ull2float_rna(unsigned long long x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__ull2float_rna", __regsim_unsigned(x))); }
inline float __ull2float_ru(unsigned long long x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__ull2float_ru", __regsim_unsigned(x))); }
inline float __ull2float_rz(unsigned long long x)
{ return __regsim::to<float>(__REGSIM_CALL("simt.__ull2float_rz", __regsim_unsigned(x))); }
inline half __ull2half_rd(unsigned long long x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__ull2half_rd", __regsim_unsigned(x))); }
inline half __ull2half_rn(unsigned long long x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__ull2half_rn", __regsim_unsigned(x))); }
inline half __ull2half_rna(unsigned long long x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__ull2half_rna", __regsim_unsigned(x))); }
inline half __ull2half_ru(unsigned long long x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__ull2half_ru", __regsim_unsigned(x))); }
inline half __ull2half_rz(unsigned long long x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__ull2half_rz", __regsim_unsigned(x))); }
inline uint32_t __umul24(uint32_t x, uint32_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__umul24", __regsim_unsigned(x), __regsim_unsigned(y))); }
inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.__umul64hi", __regsim_unsigned(x), __regsim_unsigned(y))); }
inline uint32_t __umulhi(uint32_t x, uint32_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__umulhi", __regsim_unsigned(x), __regsim_unsigned(y))); }
inline uint32_t __urhadd(uint32_t x, uint32_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__urhadd", __regsim_unsigned(x), __regsim_unsigned(y))); }
inline uint32_t __usad(uint32_t x, uint32_t y, uint32_t z)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.__usad", __regsim_unsigned(x), __regsim_unsigned(y), __regsim_unsigned(z))); }
inline bfloat16_t __ushort_as_bfloat16(uint16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.__ushort_as_bfloat16", __regsim_unsigned(x))); }
inline half __ushort_as_half(uint16_t x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.__ushort_as_half", __regsim_unsigned(x))); }
inline float acosf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.acosf", __regsim_float(x))); }
inline float acoshf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.acoshf", __regsim_float(x))); }
inline uint32_t asc_activemask()
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.asc_activemask")); }
inline int32_t asc_all(int32_t predicate)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.asc_all", __regsim_signed(predicate))); }
inline int32_t asc_any(int32_t predicate)
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.asc_any", __regsim_signed(predicate))); }
template <typename AddressT>
__regsim::Plain<AddressT> asc_atomic_add(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.asc_atomic_add", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> asc_atomic_and(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.asc_atomic_and", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> asc_atomic_cas(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> compare, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.asc_atomic_cas", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(compare), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> asc_atomic_dec(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.asc_atomic_dec", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> asc_atomic_exch(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.asc_atomic_exch", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> asc_atomic_inc(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.asc_atomic_inc", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> asc_atomic_max(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.asc_atomic_max", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> asc_atomic_min(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.asc_atomic_min", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> asc_atomic_or(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.asc_atomic_or", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> asc_atomic_sub(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.asc_atomic_sub", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
template <typename AddressT>
__regsim::Plain<AddressT> asc_atomic_xor(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.asc_atomic_xor", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val))); }
inline uint32_t asc_ballot(int32_t predicate)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.asc_ballot", __regsim_signed(predicate))); }
template <typename AddressT>
__regsim::Plain<AddressT> asc_ldca(AddressT* address)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.asc_ldca", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)))); }
template <typename AddressT>
__regsim::Plain<AddressT> asc_ldcg(AddressT* address)
{ return __regsim::to<__regsim::Plain<AddressT>>(__REGSIM_CALL("simt.asc_ldcg", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)))); }
inline void asc_nop()
{ __REGSIM_CALL("simt.asc_nop"); }
template <typename ValT>
ValT asc_reduce_add(ValT val)
{ return __regsim::to<ValT>(__REGSIM_CALL("simt.asc_reduce_add", __regsim::of(val))); }
template <typename ValT>
ValT asc_reduce_max(ValT val)
{ return __regsim::to<ValT>(__REGSIM_CALL("simt.asc_reduce_max", __regsim::of(val))); }
template <typename ValT>
ValT asc_reduce_min(ValT val)
{ return __regsim::to<ValT>(__REGSIM_CALL("simt.asc_reduce_min", __regsim::of(val))); }
template <typename VarT>
VarT asc_shfl(VarT var, int32_t srcLane, int32_t width = 32)
{ return __regsim::to<VarT>(__REGSIM_CALL("simt.asc_shfl", __regsim::of(var), __regsim_signed(srcLane), __regsim_signed(width))); }
template <typename VarT>
VarT asc_shfl_down(VarT var, int32_t delta, int32_t width = 32)
{ return __regsim::to<VarT>(__REGSIM_CALL("simt.asc_shfl_down", __regsim::of(var), __regsim_signed(delta), __regsim_signed(width))); }
template <typename VarT>
VarT asc_shfl_up(VarT var, int32_t delta, int32_t width = 32)
{ return __regsim::to<VarT>(__REGSIM_CALL("simt.asc_shfl_up", __regsim::of(var), __regsim_signed(delta), __regsim_signed(width))); }
template <typename VarT>
VarT asc_shfl_xor(VarT var, int32_t laneMask, int32_t width = 32)
{ return __regsim::to<VarT>(__REGSIM_CALL("simt.asc_shfl_xor", __regsim::of(var), __regsim_signed(laneMask), __regsim_signed(width))); }
template <typename AddressT>
void asc_stcg(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ __REGSIM_CALL("simt.asc_stcg", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val)); }
template <typename AddressT>
void asc_stwt(AddressT* address, __regsim::Same<__regsim::Plain<AddressT>> val)
{ __REGSIM_CALL("simt.asc_stwt", __regsim_pointer(address, __REGSIM_DTYPE(AddressT)), __regsim::of(val)); }
inline void asc_syncthreads()
{ __REGSIM_CALL("simt.asc_syncthreads"); }
inline void asc_threadfence()
{ __REGSIM_CALL("simt.asc_threadfence"); }
inline void asc_threadfence_block()
{ __REGSIM_CALL("simt.asc_threadfence_block"); }
inline float asinf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.asinf", __regsim_float(x))); }
inline float asinhf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.asinhf", __regsim_float(x))); }
inline float atan2f(float y, float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.atan2f", __regsim_float(y), __regsim_float(x))); }
inline float atanf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.atanf", __regsim_float(x))); }
inline float atanhf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.atanhf", __regsim_float(x))); }
inline float cbrtf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.cbrtf", __regsim_float(x))); }
inline float ceilf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.ceilf", __regsim_float(x))); }
inline float copysignf(float x, float y) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.copysignf", __regsim_float(x), __regsim_float(y))); }
inline float cosf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.cosf", __regsim_float(x))); }
inline float coshf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.coshf", __regsim_float(x))); }
inline float cospif(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.cospif", __regsim_float(x))); }
inline float cyl_bessel_i0f(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.cyl_bessel_i0f", __regsim_float(x))); }
inline float cyl_bessel_i1f(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.cyl_bessel_i1f", __regsim_float(x))); }
inline float erfcf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.erfcf", __regsim_float(x))); }
inline float erfcinvf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.erfcinvf", __regsim_float(x))); }
inline float erfcxf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.erfcxf", __regsim_float(x))); }
inline float erff(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.erff", __regsim_float(x))); }
inline float erfinvf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.erfinvf", __regsim_float(x))); }
inline float exp10f(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.exp10f", __regsim_float(x))); }
inline float exp2f(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.exp2f", __regsim_float(x))); }
inline float expf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.expf", __regsim_float(x))); }
inline float expm1f(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.expm1f", __regsim_float(x))); }
inline float fabsf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.fabsf", __regsim_float(x))); }
inline float fdimf(float x, float y) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.fdimf", __regsim_float(x), __regsim_float(y))); }
inline float fdividef(float x, float y) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.fdividef", __regsim_float(x), __regsim_float(y))); }
inline float floorf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.floorf", __regsim_float(x))); }
inline float fmaf(float x, float y, float z) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.fmaf", __regsim_float(x), __regsim_float(y), __regsim_float(z))); }
inline float fmaxf(float x, float y) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.fmaxf", __regsim_float(x), __regsim_float(y))); }
inline float fminf(float x, float y) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.fminf", __regsim_float(x), __regsim_float(y))); }
inline float fmodf(float x, float y) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.fmodf", __regsim_float(x), __regsim_float(y))); }
inline half2 h2ceil(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.h2ceil", __regsim::of(x))); }
inline bfloat16x2_t h2ceil(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.h2ceil", __regsim::of(x))); }
inline half2 h2cos(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.h2cos", __regsim::of(x))); }
inline bfloat16x2_t h2cos(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.h2cos", __regsim::of(x))); }
inline half2 h2exp(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.h2exp", __regsim::of(x))); }
inline bfloat16x2_t h2exp(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.h2exp", __regsim::of(x))); }
inline half2 h2exp10(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.h2exp10", __regsim::of(x))); }
inline bfloat16x2_t h2exp10(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.h2exp10", __regsim::of(x))); }
inline half2 h2exp2(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.h2exp2", __regsim::of(x))); }
inline bfloat16x2_t h2exp2(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.h2exp2", __regsim::of(x))); }
inline half2 h2floor(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.h2floor", __regsim::of(x))); }
inline bfloat16x2_t h2floor(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.h2floor", __regsim::of(x))); }
inline half2 h2log(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.h2log", __regsim::of(x))); }
inline bfloat16x2_t h2log(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.h2log", __regsim::of(x))); }
inline half2 h2log10(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.h2log10", __regsim::of(x))); }
inline bfloat16x2_t h2log10(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.h2log10", __regsim::of(x))); }
inline half2 h2log2(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.h2log2", __regsim::of(x))); }
inline bfloat16x2_t h2log2(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.h2log2", __regsim::of(x))); }
inline half2 h2rcp(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.h2rcp", __regsim::of(x))); }
inline bfloat16x2_t h2rcp(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.h2rcp", __regsim::of(x))); }
inline half2 h2rint(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.h2rint", __regsim::of(x))); }
inline bfloat16x2_t h2rint(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.h2rint", __regsim::of(x))); }
inline half2 h2rsqrt(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.h2rsqrt", __regsim::of(x))); }
inline bfloat16x2_t h2rsqrt(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.h2rsqrt", __regsim::of(x))); }
inline half2 h2sin(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.h2sin", __regsim::of(x))); }
inline bfloat16x2_t h2sin(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.h2sin", __regsim::of(x))); }
inline half2 h2sqrt(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.h2sqrt", __regsim::of(x))); }
inline bfloat16x2_t h2sqrt(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.h2sqrt", __regsim::of(x))); }
inline half2 h2tanh(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.h2tanh", __regsim::of(x))); }
inline bfloat16x2_t h2tanh(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.h2tanh", __regsim::of(x))); }
inline half2 h2trunc(half2 x)
{ return __regsim::to<half2>(__REGSIM_CALL("simt.h2trunc", __regsim::of(x))); }
inline bfloat16x2_t h2trunc(bfloat16x2_t x)
{ return __regsim::to<bfloat16x2_t>(__REGSIM_CALL("simt.h2trunc", __regsim::of(x))); }
inline half hceil(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.hceil", __regsim_half(x))); }
inline bfloat16_t hceil(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.hceil", __regsim_bfloat16(x))); }
inline half hcos(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.hcos", __regsim_half(x))); }
inline bfloat16_t hcos(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.hcos", __regsim_bfloat16(x))); }
inline half hexp(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.hexp", __regsim_half(x))); }
inline bfloat16_t hexp(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.hexp", __regsim_bfloat16(x))); }
inline half hexp10(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.hexp10", __regsim_half(x))); }
inline bfloat16_t hexp10(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.hexp10", __regsim_bfloat16(x))); }
inline half hexp2(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.hexp2", __regsim_half(x))); }
inline bfloat16_t hexp2(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.hexp2", __regsim_bfloat16(x))); }
inline half hfloor(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.hfloor", __regsim_half(x))); }
inline bfloat16_t hfloor(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.hfloor", __regsim_bfloat16(x))); }
inline half hlog(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.hlog", __regsim_half(x))); }
inline bfloat16_t hlog(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.hlog", __regsim_bfloat16(x))); }
inline half hlog10(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.hlog10", __regsim_half(x))); }
inline bfloat16_t hlog10(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.hlog10", __regsim_bfloat16(x))); }
inline half hlog2(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.hlog2", __regsim_half(x))); }
inline bfloat16_t hlog2(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.hlog2", __regsim_bfloat16(x))); }
inline half hrcp(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.hrcp", __regsim_half(x))); }
inline bfloat16_t hrcp(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.hrcp", __regsim_bfloat16(x))); }
inline half hrint(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.hrint", __regsim_half(x))); }
inline bfloat16_t hrint(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.hrint", __regsim_bfloat16(x))); }
inline half hrsqrt(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.hrsqrt", __regsim_half(x))); }
inline bfloat16_t hrsqrt(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.hrsqrt", __regsim_bfloat16(x))); }
inline half hsin(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.hsin", __regsim_half(x))); }
inline bfloat16_t hsin(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.hsin", __regsim_bfloat16(x))); }
inline half hsqrt(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.hsqrt", __regsim_half(x))); }
inline bfloat16_t hsqrt(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.hsqrt", __regsim_bfloat16(x))); }
inline half htanh(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.htanh", __regsim_half(x))); }
inline bfloat16_t htanh(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.htanh", __regsim_bfloat16(x))); }
inline half htrunc(half x)
{ return __regsim::to<half>(__REGSIM_CALL("simt.htrunc", __regsim_half(x))); }
inline bfloat16_t htrunc(bfloat16_t x)
{ return __regsim::to<bfloat16_t>(__REGSIM_CALL("simt.htrunc", __regsim_bfloat16(x))); }
inline float hypotf(float x, float y) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.hypotf", __regsim_float(x), __regsim_float(y))); }
inline int32_t ilogbf(float x) __REGSIM_PREFERRED
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.ilogbf", __regsim_float(x))); }
inline bool isfinite(float x) __REGSIM_PREFERRED
{ return __regsim::to<bool>(__REGSIM_CALL("simt.isfinite", __regsim_float(x))); }
inline bool isinf(float x) __REGSIM_PREFERRED
{ return __regsim::to<bool>(__REGSIM_CALL("simt.isinf", __regsim_float(x))); }
inline bool isnan(float x) __REGSIM_PREFERRED
{ return __regsim::to<bool>(__REGSIM_CALL("simt.isnan", __regsim_float(x))); }
inline float j0f(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.j0f", __regsim_float(x))); }
inline float j1f(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.j1f", __regsim_float(x))); }
inline float jnf(int32_t n, float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.jnf", __regsim_signed(n), __regsim_float(x))); }
inline long labs(long x) __REGSIM_PREFERRED
{ return __regsim::to<long>(__REGSIM_CALL("simt.labs", __regsim_signed(x))); }
inline int32_t laneid()
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.laneid")); }
inline int32_t lanemask_eq()
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.lanemask_eq")); }
inline int32_t lanemask_ge()
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.lanemask_ge")); }
inline int32_t lanemask_gt()
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.lanemask_gt")); }
inline int32_t lanemask_le()
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.lanemask_le")); }
inline int32_t lanemask_lt()
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.lanemask_lt")); }
inline float ldexpf(float x, int32_t exp) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.ldexpf", __regsim_float(x), __regsim_signed(exp))); }
inline float lgammaf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.lgammaf", __regsim_float(x))); }
inline long long llabs(long long x) __REGSIM_PREFERRED
{ return __regsim::to<long long>(__REGSIM_CALL("simt.llabs", __regsim_signed(x))); }
inline long long llmax(long long x, long long y)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.llmax", __regsim_signed(x), __regsim_signed(y))); }
inline long long llmin(long long x, long long y)
{ return __regsim::to<long long>(__REGSIM_CALL("simt.llmin", __regsim_signed(x), __regsim_signed(y))); }
inline long long llrintf(float x) __REGSIM_PREFERRED
{ return __regsim::to<long long>(__REGSIM_CALL("simt.llrintf", __regsim_float(x))); }
inline long long llroundf(float x) __REGSIM_PREFERRED
{ return __regsim::to<long long>(__REGSIM_CALL("simt.llroundf", __regsim_float(x))); }
inline float log10f(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.log10f", __regsim_float(x))); }
inline float log1pf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.log1pf", __regsim_float(x))); }
inline float log2f(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.log2f", __regsim_float(x))); }
inline float logbf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.logbf", __regsim_float(x))); }
inline float logf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.logf", __regsim_float(x))); }
inline long lrintf(float x) __REGSIM_PREFERRED
{ return __regsim::to<long>(__REGSIM_CALL("simt.lrintf", __regsim_float(x))); }
inline long lroundf(float x) __REGSIM_PREFERRED
{ return __regsim::to<long>(__REGSIM_CALL("simt.lroundf", __regsim_float(x))); }
inline float nearbyintf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.nearbyintf", __regsim_float(x))); }
inline float nextafterf(float x, float y) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.nextafterf", __regsim_float(x), __regsim_float(y))); }
inline float norm3df(float a, float b, float c) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.norm3df", __regsim_float(a), __regsim_float(b), __regsim_float(c))); }
inline float norm4df(float a, float b, float c, float d) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.norm4df", __regsim_float(a), __regsim_float(b), __regsim_float(c), __regsim_float(d))); }
inline float normcdff(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.normcdff", __regsim_float(x))); }
inline float normcdfinvf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.normcdfinvf", __regsim_float(x))); }
inline float powf(float x, float y) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.powf", __regsim_float(x), __regsim_float(y))); }
inline float rcbrtf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.rcbrtf", __regsim_float(x))); }
inline float remainderf(float x, float y) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.remainderf", __regsim_float(x), __regsim_float(y))); }
inline float rhypotf(float x, float y) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.rhypotf", __regsim_float(x), __regsim_float(y))); }
inline float rintf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.rintf", __regsim_float(x))); }
inline float rnorm3df(float a, float b, float c) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.rnorm3df", __regsim_float(a), __regsim_float(b), __regsim_float(c))); }
inline float rnorm4df(float a, float b, float c, float d) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.rnorm4df", __regsim_float(a), __regsim_float(b), __regsim_float(c), __regsim_float(d))); }
inline float roundf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.roundf", __regsim_float(x))); }
inline float rsqrtf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.rsqrtf", __regsim_float(x))); }
inline float scalblnf(float x, long n) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.scalblnf", __regsim_float(x), __regsim_signed(n))); }
inline float scalbnf(float x, int32_t n) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.scalbnf", __regsim_float(x), __regsim_signed(n))); }
inline int32_t signbit(float x) __REGSIM_PREFERRED
{ return __regsim::to<int32_t>(__REGSIM_CALL("simt.signbit", __regsim_float(x))); }
inline float sinf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.sinf", __regsim_float(x))); }
inline float sinhf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.sinhf", __regsim_float(x))); }
inline float sinpif(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.sinpif", __regsim_float(x))); }
inline float sqrtf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.sqrtf", __regsim_float(x))); }
inline float tanf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.tanf", __regsim_float(x))); }
inline float tanhf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.tanhf", __regsim_float(x))); }
inline float tanpif(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.tanpif", __regsim_float(x))); }
inline float tgammaf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.tgammaf", __regsim_float(x))); }
inline float truncf(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.truncf", __regsim_float(x))); }
inline unsigned long long ullmax(unsigned long long x, unsigned long long y)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.ullmax", __regsim_unsigned(x), __regsim_unsigned(y))); }
inline unsigned long long ullmin(unsigned long long x, unsigned long long y)
{ return __regsim::to<unsigned long long>(__REGSIM_CALL("simt.ullmin", __regsim_unsigned(x), __regsim_unsigned(y))); }
inline uint32_t umax(uint32_t x, uint32_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.umax", __regsim_unsigned(x), __regsim_unsigned(y))); }
inline uint32_t umin(uint32_t x, uint32_t y)
{ return __regsim::to<uint32_t>(__REGSIM_CALL("simt.umin", __regsim_unsigned(x), __regsim_unsigned(y))); }
inline float y0f(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.y0f", __regsim_float(x))); }
inline float y1f(float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.y1f", __regsim_float(x))); }
inline float ynf(int32_t n, float x) __REGSIM_PREFERRED
{ return __regsim::to<float>(__REGSIM_CALL("simt.ynf", __regsim_signed(n), __regsim_float(x))); }
