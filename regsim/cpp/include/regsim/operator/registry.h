// IMPL_OP_OPTILING and its kin, which bind host functions to an operator's name.
#pragma once

#include <map>

#include "regsim/operator/contexts.h"

#define __REGSIM_JOINED_(a, b) a##b
#define __REGSIM_JOINED(a, b) __REGSIM_JOINED_(a, b)
#define __REGSIM_FRESH_NAME __REGSIM_JOINED(__regsim_registered_, __COUNTER__)

namespace gert {
enum TilingPlacement { TILING_ON_HOST, TILING_ON_AICPU };

struct OpImplKernelRegistry {
    using TilingKernelFunc = ge::graphStatus (*)(TilingContext*);
    using TilingParseFunc = ge::graphStatus (*)(TilingParseContext*);
    using InferShapeKernelFunc = ge::graphStatus (*)(InferShapeContext*);
    using InferDataTypeKernelFunc = ge::graphStatus (*)(InferDataTypeContext*);
    struct OpImplFunctionsV2 {
        TilingKernelFunc tiling = nullptr;
        TilingParseFunc tiling_parse = nullptr;
        void* (*compile_info_creator)() = nullptr;
        InferShapeKernelFunc infer_shape = nullptr;
        InferDataTypeKernelFunc infer_datatype = nullptr;
        // One bit for each input whose elements the host may read.
        uint64_t inputs_dependency = 0;
    };
};

inline std::map<std::string, OpImplKernelRegistry::OpImplFunctionsV2>& __implementations()
{
    static auto* all = new std::map<std::string, OpImplKernelRegistry::OpImplFunctionsV2>;
    return *all;
}

class OpImplRegisterV2 : OpImplKernelRegistry {
    using Self = OpImplRegisterV2;

public:
    explicit OpImplRegisterV2(const char* type) : functions_(&__implementations()[type]) {}
    Self& Tiling(TilingKernelFunc function, size_t = 0) { return functions_->tiling = function, *this; }
    template <typename CompileInfo> Self& TilingParse(TilingParseFunc function)
    {
        functions_->compile_info_creator = []() -> void* { return new CompileInfo(); };
        return functions_->tiling_parse = function, *this;
    }
    Self& InferShape(InferShapeKernelFunc function) { return functions_->infer_shape = function, *this; }
    Self& InferDataType(InferDataTypeKernelFunc function) { return functions_->infer_datatype = function, *this; }
    Self& InputsDataDependency(std::initializer_list<int32_t> inputs)
    {
        for (int32_t each : inputs) {
            functions_->inputs_dependency |= uint64_t(1) << each % 64;
        }
        return *this;
    }
    Self& TilingInputsDataDependency(std::initializer_list<int32_t> inputs, std::initializer_list<TilingPlacement> = {})
    {
        return InputsDataDependency(inputs);
    }
    // These serve a graph, and the choice among binaries that were built ahead.
    Self& InferShapeRange(ge::graphStatus (*)(InferShapeRangeContext*)) { return *this; }
    Self& OutputShapeDependOnCompute(std::initializer_list<int32_t>) { return *this; }
    template <typename... Default> Self& PrivateAttr(const char*, const Default&...) { return *this; }
    Self& GenSimplifiedKey(ge::graphStatus (*)(TilingContext*, char*)) { return *this; }

private:
    OpImplFunctionsV2* functions_;
};

// Tests look an operator up here. All that is linked into the program is in it, so there is no library to add.
struct OppSoDesc {
    OppSoDesc(const std::vector<ge::AscendString>&, const ge::AscendString&) {}
};

struct OpImplSpaceRegistryV2 {
    ge::graphStatus AddSoToRegistry(const OppSoDesc&) { return ge::GRAPH_SUCCESS; }
    const OpImplKernelRegistry::OpImplFunctionsV2* GetOpImpl(const char* type) const
    {
        const auto found = __implementations().find(type);
        return found == __implementations().end() ? nullptr : &found->second;
    }
};

struct DefaultOpImplSpaceRegistryV2 {
    static DefaultOpImplSpaceRegistryV2& GetInstance() { static DefaultOpImplSpaceRegistryV2 only; return only; }
    std::shared_ptr<OpImplSpaceRegistryV2> GetSpaceRegistry() const { return std::make_shared<OpImplSpaceRegistryV2>(); }
    ge::graphStatus SetSpaceRegistry(const std::shared_ptr<OpImplSpaceRegistryV2>&) { return ge::GRAPH_SUCCESS; }
};
}  // namespace gert

#define IMPL_OP(type) static gert::OpImplRegisterV2 __REGSIM_FRESH_NAME = gert::OpImplRegisterV2(#type)
#define IMPL_OP_OPTILING(type) IMPL_OP(type)
#define IMPL_OP_INFERSHAPE(type) IMPL_OP(type)
#define DEVICE_IMPL_OP_OPTILING(type) IMPL_OP(type)
