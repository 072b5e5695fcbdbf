// The Matmul object.
#pragma once

#include "regsim/kernel.h"
#include "regsim/generated/matmul_types.h"
#include "regsim/matmul_config.h"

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
        if constexpr (layout != LayoutMode::NONE || ibShare) {
            __regsim_unsupported("regsim does not emulate a MatmulType with a LayoutMode or with IBSHARE");
        }
        return __REGSIM_MAKE("MatmulType", __REGSIM_POSITION(pos), __REGSIM_ENUM("CubeFormat", format),
                             __REGSIM_DTYPE(T), __regsim_bool(isTrans),
                             __regsim_keyword("src_pos", __REGSIM_POSITION(srcPos)));
    }
};

// The object as a cube core uses it.
template <typename A_TYPE, typename B_TYPE, typename C_TYPE, typename BIAS_TYPE = C_TYPE, const auto& MM_CFG = CFG_NORM>
class MatmulImpl {
    template <typename T> using Tensor = __regsim::Tensor<T>;
    using Result = typename C_TYPE::T;

    template <typename... Numbers> void __set(const char* method, Numbers... numbers) const
    {
        __regsim_method(__value, method, __regsim::of(numbers)...);
    }
    static __regsim_value __waits(bool sync) { return sync ? nullptr : __regsim_bool(false); }

public:
    __regsim_value __value = __REGSIM_CALL("Matmul", A_TYPE::__python(), B_TYPE::__python(), C_TYPE::__python(),
                                           BIAS_TYPE::__python(), MM_CFG.__python());

    void Init(const TCubeTiling* cubeTiling, TPipe* tpipe = nullptr) const
    {
        __regsim_cores(1, 0, 0);
        __regsim_method(__value, "Init", cubeTiling->__python());
    }
    // It tells the objects of two vector cores apart, and here each has its own.
    void SetSubBlockIdx(uint8_t) const {}

    void SetOrgShape(int orgM, int orgN, int orgK) const { __set("SetOrgShape", orgM, orgN, orgK); }
    void SetOrgShape(int orgM, int orgN, int orgKa, int orgKb, int orgKc = 0) const
    {
        __set("SetOrgShape", orgM, orgN, orgKa, orgKb, orgKc);
    }
    void SetSingleShape(int singleM, int singleN, int singleK) const
    {
        __set("SetSingleShape", singleM, singleN, singleK);
    }
    void SetTail(int tailM = -1, int tailN = -1, int tailK = -1) const { __set("SetTail", tailM, tailN, tailK); }
    void SetHF32(bool enableHF32 = false, int32_t transMode = 0) const { __set("SetHF32", enableHF32, transMode); }
    void SetQuantScalar(uint64_t quantScalar) const { __set("SetQuantScalar", quantScalar); }
    void DisableBias() const { __set("DisableBias"); }
    void ClearBias() const { __set("ClearBias"); }

    void SetTensorA(const Tensor<typename A_TYPE::T>& gm, bool isTransposeA = false) const
    {
        __regsim_method(__value, "SetTensorA", gm.__value, __regsim_bool(isTransposeA));
    }
    void SetTensorB(const Tensor<typename B_TYPE::T>& gm, bool isTransposeB = false) const
    {
        __regsim_method(__value, "SetTensorB", gm.__value, __regsim_bool(isTransposeB));
    }
    void SetBias(const Tensor<typename BIAS_TYPE::T>& biasGlobal) const
    {
        __regsim_method(__value, "SetBias", biasGlobal.__value);
    }
    void SetQuantVector(const Tensor<uint64_t>& quantTensor) const
    {
        __regsim_method(__value, "SetQuantVector", quantTensor.__value);
    }
    void SetLocalWorkspace(const LocalTensor<uint8_t>& tmpBuffer) const
    {
        __regsim_method(__value, "SetLocalWorkspace", tmpBuffer.__value);
    }
    template <typename T> void SetWorkspace(const GlobalTensor<T>& addr) const
    {
        __regsim_method(__value, "SetWorkspace", addr.__value);
    }
    template <typename T> void SetWorkspace(const T* addr, int size) const
    {
        __regsim_method(__value, "SetWorkspace", __regsim::pointer(addr), __regsim_signed(size));
    }

    template <bool sync = true> bool Iterate(bool enPartialSum = false) const
    {
        return __regsim_to_integer(
            __regsim_method(__value, "Iterate", __regsim_bool(enPartialSum), __regsim_keyword("sync", __waits(sync))));
    }
    template <bool sync = true, typename T> bool Iterate(bool enPartialSum, const LocalTensor<T>& localCmatrix) const
    {
        return __regsim_to_integer(__regsim_method(__value, "Iterate", __regsim_bool(enPartialSum),
                                                   localCmatrix.__value, __regsim_keyword("sync", __waits(sync))));
    }
    template <bool sync = true> void IterateAll(const Tensor<Result>& gm, uint8_t enAtomic = 0,
                                                bool enSequentialWrite = false, bool waitIterateAll = false) const
    {
        __regsim_method(__value, "IterateAll", gm.__value, __regsim_unsigned(enAtomic),
                        __regsim_bool(enSequentialWrite), __regsim_bool(waitIterateAll),
                        __regsim_keyword("sync", __waits(sync)));
    }
    template <bool sync = true>
    void GetTensorC(const Tensor<Result>& gm, uint8_t enAtomic = 0, bool enSequentialWrite = false) const
    {
        __regsim_method(__value, "GetTensorC", gm.__value, __regsim_unsigned(enAtomic),
                        __regsim_bool(enSequentialWrite), __regsim_keyword("sync", __waits(sync)));
    }
    template <bool sync = true>
    GlobalTensor<Result> GetTensorC(uint8_t enAtomic = 0, bool enSequentialWrite = false) const
    {
        return GlobalTensor<Result>(__regsim_method(__value, "GetTensorC", __regsim_unsigned(enAtomic),
                                                    __regsim_bool(enSequentialWrite),
                                                    __regsim_keyword("sync", __waits(sync))));
    }
    void WaitIterateAll() const { __set("WaitIterateAll"); }
    void End() const { __set("End"); }

    __REGSIM_ABSENT(IterateBatch)
    __REGSIM_ABSENT(IterateNBatch)
    __REGSIM_ABSENT(GetBatchTensorC)
    __REGSIM_ABSENT(WaitIterateBatch)
    __REGSIM_ABSENT(AsyncGetTensorC)
    __REGSIM_ABSENT(WaitGetTensorC)
    __REGSIM_ABSENT(SetBatchNum)
    __REGSIM_ABSENT(SetAntiQuantScalar)
    __REGSIM_ABSENT(SetAntiQuantVector)
    __REGSIM_ABSENT(SetSelfDefineData)
    __REGSIM_ABSENT(SetUserDefInfo)
    __REGSIM_ABSENT(SetSparseIndex)
    __REGSIM_ABSENT(SetTensorScaleA)
    __REGSIM_ABSENT(SetTensorScaleB)
};

template <typename A_TYPE, typename B_TYPE, typename C_TYPE, typename BIAS_TYPE = C_TYPE, const auto& MM_CFG = CFG_NORM>
using Matmul = MatmulImpl<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG>;
}  // namespace AscendC
namespace matmul = AscendC;

namespace __regsim {
#ifdef ASCENDC_CUBE_ONLY
constexpr bool is_cube_only = true;
#else
constexpr bool is_cube_only = false;
#endif

template <typename Object> __regsim_value registered(const Object& object) { return object.__value; }
inline __regsim_value registered(const TCubeTiling* tiling) { return tiling->__python(); }
inline __regsim_value registered(TCubeTiling* tiling) { return tiling->__python(); }

template <typename... Objects>
void register_matmuls(AscendC::TPipe* pipe, const void* workspace, const Objects&... objects)
{
    __regsim_cores(1, is_cube_only ? 0 : 2, 0);
    __REGSIM_CALL("REGIST_MATMUL_OBJ", pipe->__python(), pointer(workspace), registered(objects)...,
                  __regsim_keyword("cube_only", __regsim_bool(is_cube_only)));
}
}  // namespace __regsim

#define REGIST_MATMUL_OBJ(...) __regsim::register_matmuls(__VA_ARGS__)
