// What describes a Matmul's operands, and its policies.
#pragma once

namespace AscendC {
template <TPosition POSITION, CubeFormat FORMAT, typename TYPE, bool ISTRANS = false,
          LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false, TPosition SRCPOS = TPosition::GM>
struct MatmulType {
    using T = TYPE;
    static constexpr TPosition pos = POSITION, srcPos = SRCPOS;
    static constexpr CubeFormat format = FORMAT;
    static constexpr LayoutMode layout = LAYOUT;
    static constexpr bool isTrans = ISTRANS, ibShare = IBSHARE;

    static __regsim_value __python()
    {
        return __REGSIM_MAKE("MatmulType", __REGSIM_POSITION(pos), __REGSIM_ENUM("CubeFormat", format),
                             __REGSIM_DTYPE(T), __regsim_bool(isTrans), __REGSIM_ENUM("LayoutMode", layout),
                             __regsim_bool(ibShare), __REGSIM_POSITION(srcPos));
    }
};

template <TPosition POSITION, TPosition SCALE_POSITION, CubeFormat FORMAT, typename TYPE, bool ISTRANS = false,
          TPosition SRCPOS = TPosition::GM, CubeFormat SCALE_FORMAT = FORMAT, bool SCALE_ISTRANS = ISTRANS,
          TPosition SCALE_SRCPOS = SRCPOS>
struct MatmulTypeWithScale : MatmulType<POSITION, FORMAT, TYPE, ISTRANS, LayoutMode::NONE, false, SRCPOS> {
    static constexpr TPosition scalePosition = SCALE_POSITION, srcScalePos = SCALE_SRCPOS;
    static constexpr CubeFormat scaleFormat = SCALE_FORMAT;
    static constexpr bool isScaleTrans = SCALE_ISTRANS;

    static __regsim_value __python()
    {
        return __REGSIM_MAKE("MatmulTypeWithScale", __REGSIM_POSITION(POSITION), __REGSIM_POSITION(scalePosition),
                             __REGSIM_ENUM("CubeFormat", FORMAT), __REGSIM_DTYPE(TYPE), __regsim_bool(ISTRANS),
                             __REGSIM_POSITION(SRCPOS), __REGSIM_ENUM("CubeFormat", scaleFormat),
                             __regsim_bool(isScaleTrans), __REGSIM_POSITION(srcScalePos));
    }
};

template <TPosition POSITION, TPosition INDEX_POSITION, CubeFormat FORMAT, typename TYPE, bool ISTRANS = false,
          LayoutMode LAYOUT = LayoutMode::NONE, bool IBSHARE = false>
struct SparseMatmulType : MatmulType<POSITION, FORMAT, TYPE, ISTRANS, LAYOUT, IBSHARE> {
    static constexpr TPosition indexPosition = INDEX_POSITION;

    static __regsim_value __python()
    {
        return __REGSIM_MAKE("SparseMatmulType", __REGSIM_POSITION(POSITION), __REGSIM_POSITION(indexPosition),
                             __REGSIM_ENUM("CubeFormat", FORMAT), __REGSIM_DTYPE(TYPE), __regsim_bool(ISTRANS),
                             __REGSIM_ENUM("LayoutMode", LAYOUT), __regsim_bool(IBSHARE));
    }
};

// The type in which the cube adds up products of T.
template <typename T> struct GetMmDstType {
    using Type = std::conditional_t<__is_same(T, int8_t) || __is_same(T, int4b_t), int32_t, float>;
};

template <auto DataCopyOut = nullptr, auto CopyA1 = nullptr, auto CopyB1 = nullptr> struct MatmulCallBackFunc {
    static constexpr bool __has_none = DataCopyOut == nullptr && CopyA1 == nullptr && CopyB1 == nullptr;
};

namespace Impl {
constexpr int32_t QUEUE_DEPTH = 1;
}

namespace Impl::Detail {
#define __REGSIM_POLICY(name)                                            \
    template <const auto& MM_CFG, typename...> struct name {             \
        static __regsim_value __python() { return __regsim_name(#name); } \
    };
__REGSIM_POLICY(MatmulPolicy)
__REGSIM_POLICY(TrianUpperMatmulPolicy)
__REGSIM_POLICY(TrianLowerMatmulPolicy)
__REGSIM_POLICY(NBuffer33MatmulPolicy)
__REGSIM_POLICY(MatmulWithScalePolicy)
__REGSIM_POLICY(SplitMMatmulPolicy)
__REGSIM_POLICY(SplitNMatmulPolicy)
#undef __REGSIM_POLICY
}  // namespace Impl::Detail
}  // namespace AscendC
