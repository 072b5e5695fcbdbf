// The macros with which a kernel reads its tiling, tests its tiling key and names its kind of core.
#pragma once

enum KernelMetaType : uint8_t {
    KERNEL_TYPE_AIV_ONLY,
    KERNEL_TYPE_AIC_ONLY,
    KERNEL_TYPE_MIX_AIV_1_0,
    KERNEL_TYPE_MIX_AIC_1_0,
    KERNEL_TYPE_MIX_AIC_1_1,
    KERNEL_TYPE_MIX_AIC_1_2,
    KERNEL_TYPE_AICORE,
    KERNEL_TYPE_VECTORCORE,
    KERNEL_TYPE_MIX_AICORE,
    KERNEL_TYPE_MIX_VECTOR_CORE,
    KERNEL_TYPE_MAX,
};

namespace __regsim {
// The types from KERNEL_TYPE_AICORE on are those of older chips, and leave the kind to be deduced.
template <KernelMetaType type, int rank> void task_type()
{
    if constexpr (type == KERNEL_TYPE_AIV_ONLY || type == KERNEL_TYPE_MIX_AIV_1_0) {
        __regsim_cores(0, 1, rank);
    } else if constexpr (type == KERNEL_TYPE_AIC_ONLY || type == KERNEL_TYPE_MIX_AIC_1_0) {
        __regsim_cores(1, 0, rank);
    } else if constexpr (type == KERNEL_TYPE_MIX_AIC_1_1 || type == KERNEL_TYPE_MIX_AIC_1_2) {
        __regsim_cores(1, type == KERNEL_TYPE_MIX_AIC_1_1 ? 1 : 2, rank);
    }
}

template <typename Struct> void read_tiling(Struct& tiling, const void* address)
{
    __builtin_memcpy(&tiling, address, sizeof(Struct));
}
}  // namespace __regsim

#ifdef __REGSIM_TILING_KEY__
#define TILING_KEY_VAR __REGSIM_TILING_KEY__
#else
// Its name is what Clang shows where the key must be a constant.
inline uint64_t __pass_tiling_key_to_regsim()
{
    __regsim_unsupported("this kernel tests its tiling key, so load it with tiling_key=");
    return 0;
}
#define TILING_KEY_VAR __pass_tiling_key_to_regsim()
#endif
#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))

#define KERNEL_TASK_TYPE_DEFAULT(type) __regsim::task_type<type, 1>();
#define KERNEL_TASK_TYPE(key, type)     \
    if (TILING_KEY_IS(key)) {           \
        __regsim::task_type<type, 2>(); \
    }

// A source whose host half defines the struct has no REGISTER_TILING_DEFAULT, so the loader names the struct.
#ifdef REGSIM_TILING_STRUCT
#define REGISTER_TILING_FOR_TILINGKEY(condition, ...)
#else
#define REGSIM_TILING_STRUCT __the_struct_of_REGISTER_TILING_DEFAULT
// Its condition is a string, which only `cpp.operator` evaluates.
#define REGISTER_TILING_FOR_TILINGKEY(condition, ...) using __regsim_tiling_by_key = int;
#endif
#define REGISTER_TILING_DEFAULT(...) using __the_struct_of_REGISTER_TILING_DEFAULT = __VA_ARGS__;
#define REGISTER_NONE_TILING
using __regsim_tiling_by_key = void;

#define GET_TILING_DATA_WITH_STRUCT(Struct, name, address) \
    Struct name;                                           \
    __regsim::read_tiling(name, address);
#define GET_TILING_DATA(name, address)                                                              \
    static_assert(__is_same(__regsim_tiling_by_key, void),                                          \
                  "after REGISTER_TILING_FOR_TILINGKEY, regsim needs GET_TILING_DATA_WITH_STRUCT"); \
    GET_TILING_DATA_WITH_STRUCT(REGSIM_TILING_STRUCT, name, address)
#define GET_TILING_DATA_MEMBER(Struct, member, name, address)   \
    GET_TILING_DATA_WITH_STRUCT(decltype(Struct::member), name, \
                                (const char*)(address) + __builtin_offsetof(Struct, member))
#define __tiling_data_ptr__
#define GET_TILING_DATA_PTR_WITH_STRUCT(Struct, name, address) Struct* name = (Struct*)(address);
