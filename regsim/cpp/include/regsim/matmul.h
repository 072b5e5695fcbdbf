// The Matmul object.
#pragma once

#include "regsim/kernel.h"
#include "regsim/generated/matmul_types.h"
#include "regsim/matmul_config.h"
#include "regsim/matmul_types.h"

#define __REGSIM_MATMUL_TEMPLATE                                                                                \
    template <typename A_TYPE, typename B_TYPE, typename C_TYPE, typename BIAS_TYPE = C_TYPE,                   \
              const auto& MM_CFG = CFG_NORM, typename MM_CB = MatmulCallBackFunc<>,                             \
              template <const auto&, typename...> class MATMUL_POLICY = Impl::Detail::MatmulPolicy>

namespace AscendC {
// Kernels borrow these from the library. With the pack, a kernel's own function of the same name is preferred.
#define __REGSIM_ON_ONE_TYPE \
    template <typename T, typename U, typename... None, __regsim::If<__is_same(T, U) && !sizeof...(None)> = 0> constexpr T
__REGSIM_ON_ONE_TYPE CeilT(T a, U b, None...) { return (a + b - 1) / b; }
__REGSIM_ON_ONE_TYPE CeilAlignT(T a, U b, None...) { return AscendC::CeilT(a, b) * b; }
__REGSIM_ON_ONE_TYPE CeilAlign(T a, U b, None...) { return AscendC::CeilAlignT(a, b); }
template <typename... None> constexpr uint16_t CeilAlign(uint16_t a, uint16_t b, None...) { return AscendC::CeilAlignT(a, b); }

// The object as a cube core uses it.
__REGSIM_MATMUL_TEMPLATE class MatmulImpl {
protected:
    template <typename T> using Tensor = __regsim::Tensor<T>;
    using Result = typename C_TYPE::T;

    template <typename... Numbers> void __set(const char* method, Numbers... numbers) const
    {
        __regsim_method(__value, method, __regsim::of(numbers)...);
    }
    static __regsim_value __waits(bool sync) { return sync ? nullptr : __regsim_bool(false); }

public:
    __regsim_value __value =
        __REGSIM_CALL("Matmul", A_TYPE::__python(), B_TYPE::__python(), C_TYPE::__python(), BIAS_TYPE::__python(),
                      MM_CFG.__python(), __regsim_keyword("matmul_policy", MATMUL_POLICY<MM_CFG>::__python()));

    __regsim_value __python() const
    {
        if constexpr (!MM_CB::__has_none) {
            __regsim_unsupported("regsim does not emulate the callbacks of a Matmul (MatmulCallBackFunc)");
        }
        return __value;
    }
    void Init(const TCubeTiling* cubeTiling, TPipe* tpipe = nullptr) const
    {
        __regsim_cores(1, 0, 0);
        __regsim_method(__python(), "Init", cubeTiling ? cubeTiling->__python() : nullptr);
    }
    void SetSubBlockIdx(uint8_t subBlockIdx) const { __set("SetSubBlockIdx", subBlockIdx); }
    uint8_t GetSubBlockIdx() const { return __regsim_to_integer(__regsim_method(__value, "GetSubBlockIdx")); }
    void SetBatchNum(int32_t batchA, int32_t batchB) const { __set("SetBatchNum", batchA, batchB); }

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
    void SetTensorScaleA(const Tensor<fp8_e8m0_t>& gm, bool isTransposeScaleA = false) const
    {
        __regsim_method(__value, "SetTensorScaleA", gm.__value, __regsim_bool(isTransposeScaleA));
    }
    void SetTensorScaleB(const Tensor<fp8_e8m0_t>& gm, bool isTransposeScaleB = true) const
    {
        __regsim_method(__value, "SetTensorScaleB", gm.__value, __regsim_bool(isTransposeScaleB));
    }
    void SetSparseIndex(const GlobalTensor<uint8_t>& indexGlobal) const
    {
        __regsim_method(__value, "SetSparseIndex", indexGlobal.__value);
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
    template <bool sync = true>
    void IterateAll(const Tensor<Result>& gm, uint8_t enAtomic = 0, bool enSequentialWrite = false,
                    bool waitIterateAll = false, bool fakeMsg = false) const
    {
        __regsim_method(__value, "IterateAll", gm.__value, __regsim_unsigned(enAtomic),
                        __regsim_bool(enSequentialWrite), __regsim_bool(waitIterateAll), __regsim_bool(fakeMsg),
                        __regsim_keyword("sync", __waits(sync)));
    }
    void IterateBatch(const Tensor<Result>& gm, bool enPartialSum, uint8_t enAtomic, bool enSequentialWrite,
                      uint32_t matrixStrideA = 0, uint32_t matrixStrideB = 0, uint32_t matrixStrideC = 0) const
    {
        using __regsim::of;
        __regsim_method(__value, "IterateBatch", gm.__value, of(enPartialSum), of(enAtomic), of(enSequentialWrite),
                        of(matrixStrideA), of(matrixStrideB), of(matrixStrideC));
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
    void AsyncGetTensorC(const LocalTensor<Result>& c) const { __regsim_method(__value, "AsyncGetTensorC", c.__value); }
    void WaitGetTensorC() const { __set("WaitGetTensorC"); }
    void WaitIterateAll() const { __set("WaitIterateAll"); }
    void End() const { __set("End"); }

    __REGSIM_ABSENT(GetBatchC)
    __REGSIM_ABSENT(GetOffsetC)
    __REGSIM_ABSENT(SetAntiQuantScalar)
    __REGSIM_ABSENT(SetAntiQuantVector)
    __REGSIM_ABSENT(SetSelfDefineData)
    __REGSIM_ABSENT(SetUserDefInfo)
};

#ifdef ASCENDC_CUBE_ONLY
__REGSIM_MATMUL_TEMPLATE using Matmul = MatmulImpl<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG, MM_CB, MATMUL_POLICY>;
#else
// The object as a vector core uses it. Its batches have other prototypes.
__REGSIM_MATMUL_TEMPLATE class Matmul : public MatmulImpl<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG, MM_CB, MATMUL_POLICY> {
    using Result = typename C_TYPE::T;

public:
    template <bool sync = true, bool waitIterateBatch = false>
    void IterateBatch(const __regsim::Tensor<Result>& gm, uint32_t batchA, uint32_t batchB, bool enSequentialWrite,
                      uint32_t matrixStrideA = 0, uint32_t matrixStrideB = 0, uint32_t matrixStrideC = 0,
                      bool enPartialSum = false, uint8_t enAtomic = 0) const
    {
        using __regsim::of;
        __regsim_method(this->__value, "IterateBatch", gm.__value, of(batchA), of(batchB), of(enSequentialWrite),
                        of(matrixStrideA), of(matrixStrideB), of(matrixStrideC), of(enPartialSum), of(enAtomic),
                        __regsim_keyword("sync", of(sync)), __regsim_keyword("wait_iterate_batch", of(waitIterateBatch)));
    }
    template <bool sync = true, bool waitIterateBatch = false>
    void IterateNBatch(uint32_t batchLoop, uint32_t batchA, uint32_t batchB, bool enSequentialWrite,
                       uint32_t matrixStrideA = 0, uint32_t matrixStrideB = 0, uint32_t matrixStrideC = 0) const
    {
        using __regsim::of;
        __regsim_method(this->__value, "IterateNBatch", of(batchLoop), of(batchA), of(batchB), of(enSequentialWrite),
                        of(matrixStrideA), of(matrixStrideB), of(matrixStrideC), __regsim_keyword("sync", of(sync)),
                        __regsim_keyword("wait_iterate_batch", of(waitIterateBatch)));
    }
    template <bool sync = true>
    GlobalTensor<Result> GetBatchTensorC(uint32_t batchA, uint32_t batchB, bool enSequentialWrite = false) const
    {
        using __regsim::of;
        return GlobalTensor<Result>(
            __regsim_method(this->__value, "GetBatchTensorC", of(batchA), of(batchB), of(enSequentialWrite)));
    }
    template <bool sync = true> void GetBatchTensorC(const LocalTensor<Result>& c, uint32_t batchA, uint32_t batchB,
                                                     bool enSequentialWrite = false) const
    {
        using __regsim::of;
        __regsim_method(this->__value, "GetBatchTensorC", c.__value, of(batchA), of(batchB), of(enSequentialWrite));
    }
    void WaitIterateBatch() const { this->__set("WaitIterateBatch"); }
};
#endif
#undef __REGSIM_MATMUL_TEMPLATE
}  // namespace AscendC
namespace matmul = AscendC;

namespace __regsim {
#ifdef ASCENDC_CUBE_ONLY
constexpr bool is_cube_only = true;
#else
constexpr bool is_cube_only = false;
#endif

template <typename Object> __regsim_value registered(const Object& object) { return object.__python(); }
template <typename Tiling> __regsim_value registered(Tiling* tiling) { return tiling ? tiling->__python() : nullptr; }
inline __regsim_value registered(decltype(nullptr)) { return nullptr; }

template <typename... Objects>
void register_matmuls(AscendC::TPipe* pipe, const void* workspace, const Objects&... objects)
{
    __regsim_cores(1, is_cube_only ? 0 : 2, 0);
    __REGSIM_CALL("REGIST_MATMUL_OBJ", pipe->__python(), pointer(workspace), registered(objects)...,
                  __regsim_keyword("cube_only", __regsim_bool(is_cube_only)));
}
}  // namespace __regsim

#define REGIST_MATMUL_OBJ(...) __regsim::register_matmuls(__VA_ARGS__)
