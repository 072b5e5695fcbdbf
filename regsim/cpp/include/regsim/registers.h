// The registers of namespace AscendC::Reg. Copying one copies its lanes, but a mask takes over a temporary.
#pragma once

#include "regsim/generated/register_types.h"

namespace AscendC::Reg {
struct DefaultType {};

struct RegTrait {
    int REG_NUM = 1;
    __regsim_value __python() const { return __REGSIM_ENUM("reg.RegTrait", REG_NUM); }
    constexpr bool operator==(const RegTrait& other) const { return REG_NUM == other.REG_NUM; }
};
inline constexpr RegTrait RegTraitNumOne = {1}, RegTraitNumTwo = {2};
inline constexpr CastTrait castTrait;

template <typename T, const RegTrait& regTrait = RegTraitNumOne> struct RegTensor {
    using ActualT = T;
    using RegType = RegTensor<T>;
    static constexpr RegTrait trait = regTrait;
    static constexpr int REG_NUM = regTrait.REG_NUM;
    // Sources cast an item to a RegTensor. The first is the whole pair, which seen as a narrower type is its first
    // register.
    struct {
        __regsim_value __value;
    } reg[REG_NUM];

    RegTensor()
    {
        reg[0].__value = __regsim_declare(__regsim_name("reg.RegTensor"), __REGSIM_DTYPE(T), regTrait.__python());
        if constexpr (REG_NUM == 2) {
            reg[1].__value = __REGSIM_MAKE("cpp.api.registers.second_of", reg[0].__value);
        }
    }
    RegTensor(const RegTensor& other) : RegTensor() { *this = other; }
    RegTensor& operator=(const RegTensor& other)
    {
        __REGSIM_CALL("reg.Move", __python(), other.__python());
        return *this;
    }

    // A reference may have been cast from a register of another type.
    __regsim_value __python() const { return __regsim_method(reg[0].__value, "view", __REGSIM_DTYPE(T)); }
};

#define __REGSIM_REGISTER(Name, copy)                                      \
    struct Name {                                                          \
        __regsim_value __value;                                            \
        Name() : __value(__regsim_declare(__regsim_name("reg." #Name))) {} \
        explicit Name(__regsim_value value) : __value(value) {}            \
        Name(const Name& other) : Name() { *this = other; }                \
        Name(Name&&) = default;                                            \
        Name& operator=(Name&&) = default;                                 \
        Name& operator=(const Name& other)                                 \
        {                                                                  \
            __REGSIM_CALL(copy, __value, other.__value);                   \
            return *this;                                                  \
        }                                                                  \
    };
__REGSIM_REGISTER(MaskReg, "reg.Move")
__REGSIM_REGISTER(AddrReg, "cpp.api.registers.assign")
__REGSIM_REGISTER(UnalignReg, "cpp.api.registers.assign")
#undef __REGSIM_REGISTER
using UnalignRegForLoad = UnalignReg;
using UnalignRegForStore = UnalignReg;

template <typename T, const RegTrait& regTrait = RegTraitNumOne> MaskReg UpdateMask(uint32_t& scalarValue)
{
    __regsim_value result = __REGSIM_CALL("reg.UpdateMask", __REGSIM_DTYPE(T), __regsim_unsigned(scalarValue),
                                          __regsim_keyword("reg_trait", regTrait.__python()));
    scalarValue = __regsim_to_integer(__regsim_item(result, 1));
    return MaskReg(__regsim_item(result, 0));
}
}  // namespace AscendC::Reg

namespace __regsim {
// A template argument that is a MaskMergeMode, or points to a struct that has one.
inline __regsim_value mode_of(AscendC::Reg::MaskMergeMode mode) { return __REGSIM_ENUM("reg.MaskMergeMode", mode); }
template <typename Mode> __regsim_value mode_of(const Mode* mode) { return mode->__python(); }
}  // namespace __regsim

#include "regsim/generated/register_calls.h"

namespace AscendC {
namespace MicroAPI = Reg;
// Two traits of the vendor's library that its examples use.
inline constexpr Reg::CastTrait layoutZMrgZ = {Reg::RegLayout::ZERO, Reg::SatMode::UNKNOWN,
                                               Reg::MaskMergeMode::ZEROING};
inline constexpr Reg::CastTrait LayoutZMrgZRndRSatNS = {Reg::RegLayout::ZERO, Reg::SatMode::NO_SAT,
                                                        Reg::MaskMergeMode::ZEROING, RoundMode::CAST_RINT};

using ::asc_vf_call;
template <auto function, typename... Arguments> void VF_CALL(Arguments&&... arguments)
{
    function(static_cast<Arguments&&>(arguments)...);
}
}  // namespace AscendC

// The compiler's names for the same registers.
using vector_bool = AscendC::Reg::MaskReg;
using vector_align = AscendC::Reg::UnalignReg;
using vector_address = AscendC::Reg::AddrReg;
using vector_s8 = AscendC::Reg::RegTensor<int8_t>;
using vector_u8 = AscendC::Reg::RegTensor<uint8_t>;
using vector_s16 = AscendC::Reg::RegTensor<int16_t>;
using vector_u16 = AscendC::Reg::RegTensor<uint16_t>;
using vector_s32 = AscendC::Reg::RegTensor<int32_t>;
using vector_u32 = AscendC::Reg::RegTensor<uint32_t>;
using vector_f16 = AscendC::Reg::RegTensor<half>;
using vector_bf16 = AscendC::Reg::RegTensor<bfloat16_t>;
using vector_f32 = AscendC::Reg::RegTensor<float>;
