// The compiler's own functions and variables, which need no #include.
#pragma once

template <typename T> constexpr T convert_from_bytes(const uint8_t* bytes)
{
    struct {
        uint8_t items[sizeof(T)];
    } copy{};
    for (size_t k = 0; k < sizeof(T); ++k) {
        copy.items[k] = bytes[k];
    }
    return __builtin_bit_cast(T, copy);
}

enum event_t { EVENT_ID0, EVENT_ID1, EVENT_ID2, EVENT_ID3, EVENT_ID4, EVENT_ID5, EVENT_ID6, EVENT_ID7 };
enum cache_line_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };
enum mem_dsb_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };

// The vendor's GetBlockIdx counts vector cores, and this counts blocks.
inline int64_t get_block_idx()
{
    return __regsim_to_integer(__REGSIM_CALL("GetBlockIdx")) / __regsim_to_integer(__REGSIM_CALL("GetTaskRatio"));
}
inline int64_t get_block_num() { return __regsim_to_integer(__REGSIM_CALL("GetBlockNum")); }
inline int64_t get_subblockid() { return __regsim_to_integer(__REGSIM_CALL("GetSubBlockIdx")); }
inline int64_t get_subblockdim() { return __regsim_to_integer(__REGSIM_CALL("GetSubBlockNum")); }
// Variables and not macros, because sources give these names to their own variables too.
#ifndef __REGSIM_HOST__
inline const int64_t block_idx = get_block_idx();
inline const int64_t block_num = get_block_num();
#endif

namespace __regsim {
inline __regsim_value event(pipe_t source, pipe_t target)
{
    return __REGSIM_MAKE("cpp.api.values.event_between", __REGSIM_ENUM("pipe_t", source),
                         __REGSIM_ENUM("pipe_t", target));
}
}  // namespace __regsim

inline void pipe_barrier(pipe_t pipe) { __REGSIM_CALL("PipeBarrier", __REGSIM_ENUM("pipe_t", pipe)); }
inline void set_flag(pipe_t source, pipe_t target, int64_t id)
{
    __REGSIM_CALL("SetFlag", __regsim::event(source, target), __regsim_signed(id));
}
inline void wait_flag(pipe_t source, pipe_t target, int64_t id)
{
    __REGSIM_CALL("WaitFlag", __regsim::event(source, target), __regsim_signed(id));
}

// Bits 4 and 5 of the message are the mode, and bits 8 to 11 the flag.
inline void ffts_cross_core_sync(pipe_t pipe, uint64_t message)
{
    __REGSIM_CALL("CrossCoreSetFlag", __regsim_unsigned((message >> 4) & 3), __REGSIM_ENUM("pipe_t", pipe),
                  __regsim_unsigned((message >> 8) & 15));
}
inline void wait_flag_dev(int64_t id) { __REGSIM_CALL("CrossCoreWaitFlag", __regsim_signed(id)); }
// The flags between cores need no memory here.
inline void set_ffts_base_addr(uint64_t) {}

inline void set_vector_mask(uint64_t high, uint64_t low)
{
    __REGSIM_CALL("SetVectorMask", __regsim_name("formats.F16"), __regsim_unsigned(high), __regsim_unsigned(low));
}
inline void set_mask_norm() { __REGSIM_CALL("SetMaskNorm"); }
inline void set_mask_count() { __REGSIM_CALL("SetMaskCount"); }
inline void set_atomic_none() { __REGSIM_CALL("SetAtomicNone"); }

inline void dcci(const volatile void* address, uint64_t entire, uint64_t target = CACHELINE_OUT)
{
    __REGSIM_CALL("dcci", __regsim_pointer(address, __regsim_name("formats.U8")), __regsim_unsigned(entire),
                  __regsim_unsigned(target));
}
#define __builtin_cce_dcci dcci
inline void dsb(mem_dsb_t memory) { __REGSIM_CALL("DataSyncBarrier", __regsim_signed(memory)); }
// A hint for the instruction cache, which has no effect on results.
#define PRELOAD(length) ((void)(length))
inline void trap() { __REGSIM_CALL("Trap"); }

inline uint64_t sbitset0(uint64_t bits, int64_t place) { return bits & ~(1ul << place); }
inline uint64_t sbitset1(uint64_t bits, int64_t place) { return bits | (1ul << place); }
inline int64_t clz(uint64_t bits)
{
    return __regsim_to_integer(__REGSIM_CALL("CountLeadingZero", __regsim_unsigned(bits)));
}
inline int64_t bcnt1(uint64_t bits) { return __builtin_popcountl(bits); }
inline int64_t bcnt0(uint64_t bits) { return __builtin_popcountl(~bits); }

// The empty pack makes these lose against a source's own templates, and against those of namespace std.
template <typename A, typename B, typename... None, __regsim::If<__regsim::is_number<A> && __regsim::is_number<B>> = 0>
constexpr auto min(A a, B b, None...)
{
    static_assert(sizeof...(None) == 0, "min takes two numbers");
    // A NaN is skipped.
    return (b < a || a != a) ? b : a;
}
template <typename A, typename B, typename... None, __regsim::If<__regsim::is_number<A> && __regsim::is_number<B>> = 0>
constexpr auto max(A a, B b, None...)
{
    static_assert(sizeof...(None) == 0, "max takes two numbers");
    return (a < b || a != a) ? b : a;
}
inline float sqrt(float x) __REGSIM_PREFERRED { return __builtin_elementwise_sqrt(x); }
inline float abs(float x) __REGSIM_PREFERRED { return __builtin_elementwise_abs(x); }
inline int32_t abs(int32_t x) __REGSIM_PREFERRED { return x < 0 ? -x : x; }
inline int64_t abs(int64_t x) __REGSIM_PREFERRED { return x < 0 ? -x : x; }

#if __NPU_ARCH__ == 3510
struct dim3 {
    uint32_t x, y, z;
    constexpr dim3(uint32_t x = 1, uint32_t y = 1, uint32_t z = 1) : x(x), y(y), z(z) {}
};
namespace cce {
using ::dim3;
}

namespace __regsim {
struct Scope {
    Scope() { __regsim_scope_begin(); }
    ~Scope() { __regsim_scope_end(); }
};
}  // namespace __regsim
#define __VEC_SCOPE__                            \
    if (__regsim::Scope __regsim_scope; false) { \
    } else

#define __REGSIM_AXIS(name, axis)                                                                             \
    uint32_t __##axis() const { return __regsim_to_integer(__regsim_attribute(__regsim_name(name), #axis)); } \
    __declspec(property(get = __##axis)) uint32_t axis;
#define __REGSIM_AXES(name)                         \
    inline constexpr struct __regsim_##name {       \
        __REGSIM_AXIS("simt." #name, x)             \
        __REGSIM_AXIS("simt." #name, y)             \
        __REGSIM_AXIS("simt." #name, z)             \
        operator dim3() const { return {x, y, z}; } \
    } name;
__REGSIM_AXES(threadIdx)
__REGSIM_AXES(blockIdx)
__REGSIM_AXES(blockDim)
__REGSIM_AXES(gridDim)
#undef __REGSIM_AXES
#undef __REGSIM_AXIS
inline constexpr int32_t warpSize = 32;

template <auto function, typename... Arguments>
auto asc_vf_call(Arguments&&... arguments) -> decltype(function(static_cast<Arguments&&>(arguments)...))
{
    function(static_cast<Arguments&&>(arguments)...);
}

template <auto function, typename... Arguments> void asc_vf_call(dim3 threads, Arguments&&... arguments)
{
    __regsim_threads(threads.x, threads.y, threads.z);
    function(static_cast<Arguments&&>(arguments)...);
}
#endif
