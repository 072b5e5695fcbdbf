// The contexts that an operator's host functions are called with, and the builder that tests make one with.
#pragma once

#include "regsim/host/platform.h"
#include "regsim/operator/tensors.h"

namespace gert {
struct AnchorInstanceInfo {
    size_t __start, __count;
    size_t GetInstanceStart() const { return __start; }
    size_t GetInstanceNum() const { return __count; }
};

// The tensors that were given, in a row. Each parameter of the OpDef has none, one or several of them.
struct __Tensors {
    std::vector<Tensor*> given;
    std::vector<AnchorInstanceInfo> parameters;

    Tensor* at(size_t k) const { return k < given.size() ? given[k] : nullptr; }
    const AnchorInstanceInfo* parameter(size_t k) const { return k < parameters.size() ? &parameters[k] : nullptr; }
    Tensor* of(size_t k, size_t instance = 0) const
    {
        return parameter(k) && instance < parameters[k].__count ? at(parameters[k].__start + instance) : nullptr;
    }
    void count(const std::vector<uint32_t>& instances)
    {
        parameters.clear();
        for (size_t each : instances) {
            parameters.push_back({parameters.empty() ? 0 : parameters.back().__start + parameters.back().__count, each});
        }
    }
};

struct ComputeNodeInfo {
    std::string __type, __name;
    __Tensors __inputs, __outputs;
    RuntimeAttrs __attributes;

    const char* GetNodeType() const { return __type.c_str(); }
    const char* GetNodeName() const { return __name.c_str(); }
    size_t GetInputsNum() const { return __inputs.given.size(); }
    size_t GetOutputsNum() const { return __outputs.given.size(); }
    size_t GetIrInputsNum() const { return __inputs.parameters.size(); }
    size_t GetIrOutputsNum() const { return __outputs.parameters.size(); }
    const AnchorInstanceInfo* GetInputInstanceInfo(size_t k) const { return __inputs.parameter(k); }
    const AnchorInstanceInfo* GetOutputInstanceInfo(size_t k) const { return __outputs.parameter(k); }
    const CompileTimeTensorDesc* GetInputTdInfo(size_t k) const { return __inputs.at(k); }
    const CompileTimeTensorDesc* GetOutputTdInfo(size_t k) const { return __outputs.at(k); }
    const RuntimeAttrs* GetAttrs() const { return &__attributes; }
};

// Each way of naming an input comes with a getter for its tensor, its type and its shape.
#define __REGSIM_INPUT_GETTERS(Result, What, convert)                                                               \
    const Result* GetInput##What(size_t k) const { return convert(__inputs.at(k)); }                                \
    const Result* GetRequiredInput##What(size_t k) const { return convert(__inputs.of(k)); }                        \
    const Result* GetOptionalInput##What(size_t k) const { return convert(__inputs.of(k)); }                        \
    const Result* GetDynamicInput##What(size_t k, size_t instance) const { return convert(__inputs.of(k, instance)); }

struct ExtendedKernelContext : ComputeNodeInfo {
    const ComputeNodeInfo* GetComputeNodeInfo() const { return this; }
    size_t GetComputeNodeInputNum() const { return GetInputsNum(); }
    size_t GetComputeNodeOutputNum() const { return GetOutputsNum(); }
    const AnchorInstanceInfo* GetIrInputInstanceInfo(size_t k) const { return __inputs.parameter(k); }
    const AnchorInstanceInfo* GetIrOutputInstanceInfo(size_t k) const { return __outputs.parameter(k); }
    const CompileTimeTensorDesc* GetOutputDesc(size_t k) const { return __outputs.at(k); }
    __REGSIM_INPUT_GETTERS(Tensor, Tensor, )
    __REGSIM_INPUT_GETTERS(CompileTimeTensorDesc, Desc, )
};

struct TilingContext : ExtendedKernelContext {
    const void* __compile_info = nullptr;
    fe::PlatFormInfos* __platform = nullptr;
    TilingData* __data = nullptr;
    std::vector<size_t> __workspaces;
    uint64_t __key = 0;
    uint32_t __blocks = 0, __schedule = 0, __local_memory = 0;
    int32_t __deterministic = 0;
    bool __needs_atomic = false;

    static const StorageShape* __shape(const Tensor* tensor) { return tensor ? &tensor->GetShape() : nullptr; }
    __REGSIM_INPUT_GETTERS(StorageShape, Shape, __shape)
    const StorageShape* GetOutputShape(size_t k) const { return __shape(__outputs.at(k)); }
    // Every array is contiguous.
    bool InputIsView(size_t) const { return false; }
    bool OutputIsView(size_t) const { return false; }
    bool DynamicInputIsView(size_t, size_t) const { return false; }
    const Stride* GetInputStride(size_t) const { return nullptr; }
    const Stride* GetOutputStride(size_t) const { return nullptr; }
    const Stride* GetDynamicInputStride(size_t, size_t) const { return nullptr; }

    fe::PlatFormInfos* GetPlatformInfo() const { return __platform; }
    const void* GetCompileInfo() const { return __compile_info; }
    template <typename T> const T* GetCompileInfo() const { return static_cast<const T*>(__compile_info); }
    int32_t GetDeterministic() const { return __deterministic; }
    int32_t GetDeterministicLevel() const { return __deterministic; }

    TilingData* GetRawTilingData() const { return __data; }
    template <typename T> T* GetTilingData()
    {
        return sizeof(T) > __data->GetCapacity() ? nullptr : (__data->SetDataSize(sizeof(T)), static_cast<T*>(__data->GetData()));
    }
    size_t GetWorkspaceNum() const { return __workspaces.size(); }
    size_t* GetWorkspaceSizes(size_t count)
    {
        __workspaces.reserve(16);  // so that a pointer from an earlier call stays good
        return count > 16 ? nullptr : (__workspaces.resize(count), __workspaces.data());
    }

#define __REGSIM_SETTING(Name, member)                                                     \
    ge::graphStatus Set##Name(decltype(member) value) { return member = value, ge::GRAPH_SUCCESS; } \
    decltype(member) Get##Name() const { return member; }
    __REGSIM_SETTING(TilingKey, __key)
    __REGSIM_SETTING(BlockDim, __blocks)
    __REGSIM_SETTING(SimdNumBlocks, __blocks)
    __REGSIM_SETTING(ScheduleMode, __schedule)
    __REGSIM_SETTING(LocalMemorySize, __local_memory)
    __REGSIM_SETTING(DynUBufSize, __local_memory)
    __REGSIM_SETTING(NeedAtomic, __needs_atomic)
#undef __REGSIM_SETTING
    bool NeedAtomic() const { return __needs_atomic; }
};

struct TilingParseContext : ExtendedKernelContext {
    void* __compile_info = nullptr;
    fe::PlatFormInfos* __platform = nullptr;

    const char* GetCompiledJson() const { return "{}"; }
    template <typename T> T* GetCompiledInfo() const { return static_cast<T*>(__compile_info); }
    fe::PlatFormInfos* GetPlatformInfo() const { return __platform; }
};

// The caller passes the outputs, so the functions that infer them only have to compile.
struct InferShapeContext : ExtendedKernelContext {
    static Shape* __shape(Tensor* tensor) { return tensor ? &tensor->MutableOriginShape() : nullptr; }
    __REGSIM_INPUT_GETTERS(Shape, Shape, __shape)
    Shape* GetOutputShape(size_t k) { return __shape(__outputs.at(k)); }
};

struct InferDataTypeContext : ExtendedKernelContext {
    static ge::DataType __type_of(const Tensor* tensor) { return tensor ? tensor->GetDataType() : ge::DT_UNDEFINED; }
    ge::DataType GetInputDataType(size_t k) const { return __type_of(__inputs.at(k)); }
    ge::DataType GetRequiredInputDataType(size_t k) const { return __type_of(__inputs.of(k)); }
    ge::DataType GetOptionalInputDataType(size_t k) const { return __type_of(__inputs.of(k)); }
    ge::DataType GetDynamicInputDataType(size_t k, size_t instance) const { return __type_of(__inputs.of(k, instance)); }
    ge::DataType GetOutputDataType(size_t k) const { return __type_of(__outputs.at(k)); }
    ge::graphStatus SetOutputDataType(size_t k, ge::DataType type)
    {
        return __outputs.at(k) ? (__outputs.at(k)->SetDataType(type), ge::GRAPH_SUCCESS) : ge::GRAPH_FAILED;
    }
};

template <typename T> class Range {
public:
    Range(T* low = nullptr, T* high = nullptr) : low_(low), high_(high) {}
    T* GetMin() const { return low_; }
    T* GetMax() const { return high_; }
    void SetMin(T* low) { low_ = low; }
    void SetMax(T* high) { high_ = high; }

private:
    T *low_, *high_;
};

// A range is for shapes that are not known yet, which an array never has.
struct InferShapeRangeContext : ExtendedKernelContext {
    const Range<Shape>* GetInputShapeRange(size_t) const { return nullptr; }
    const Range<Tensor>* GetInputTensorRange(size_t) const { return nullptr; }
    Range<Shape>* GetOutputShapeRange(size_t) { return nullptr; }
};
#undef __REGSIM_INPUT_GETTERS

template <typename Context> struct ContextHolder {
    std::shared_ptr<Context> __context;
    std::shared_ptr<uint8_t[]> __data;
    Context* GetContext() { return __context.get(); }
};

class OpTilingContextBuilder {
    using Self = OpTilingContextBuilder;

public:
    Self& OpType(const ge::AscendString& type) { return made_.__type = type.GetString(), *this; }
    Self& OpName(const ge::AscendString& name) { return made_.__name = name.GetString(), *this; }
    Self& IONum(size_t inputs, size_t outputs) { return IOInstanceNum(std::vector<uint32_t>(inputs, 1), std::vector<uint32_t>(outputs, 1)); }
    Self& IOInstanceNum(const std::vector<uint32_t>& inputs, const std::vector<uint32_t>& outputs)
    {
        return made_.__inputs.count(inputs), made_.__outputs.count(outputs), *this;
    }
    Self& InputTensors(const std::vector<Tensor*>& tensors) { return made_.__inputs.given = tensors, *this; }
    Self& OutputTensors(const std::vector<Tensor*>& tensors) { return made_.__outputs.given = tensors, *this; }
    Self& CompileInfo(const void* info) { return made_.__compile_info = info, *this; }
    Self& PlatformInfo(const void* info) { return made_.__platform = static_cast<fe::PlatFormInfos*>(const_cast<void*>(info)), *this; }
    Self& Deterministic(int32_t level) { return made_.__deterministic = level, *this; }
    Self& TilingData(const gert::TilingData* data) { return made_.__data = const_cast<gert::TilingData*>(data), *this; }
    Self& TilingDataSize(size_t capacity)
    {
        data_ = gert::TilingData::CreateCap(capacity);
        return TilingData(reinterpret_cast<gert::TilingData*>(data_.get()));
    }
    Self& Workspace(const ContinuousVector*) { return *this; }  // the context has its own list

    Self& AppendAttr(bool value) { return Add(Kept(&value, 1)->GetData()); }
    Self& AppendAttr(int64_t value) { return Add(Kept(&value, 1)->GetData()); }
    Self& AppendAttr(float value) { return Add(Kept(&value, 1)->GetData()); }
    Self& AppendAttr(const ge::AscendString& text) { return Add(Kept(text.GetString(), text.GetLength())->GetData()); }
    Self& AppendAttr(const std::vector<int64_t>& values) { return Add(Kept(values.data(), values.size())); }
    Self& AppendAttr(const std::vector<float>& values) { return Add(Kept(values.data(), values.size())); }
    Self& AppendAttr(const std::vector<bool>& values) { return Add(Kept(std::vector<uint8_t>(values.begin(), values.end()).data(), values.size())); }
    Self& AppendAttr(const std::vector<ge::AscendString>& texts)
    {
        std::string joined;
        for (const auto& each : texts) {
            joined.append(each.GetString(), each.GetLength() + 1);
        }
        auto* list = const_cast<ContinuousVector*>(Kept(joined.data(), joined.size()));
        return list->SetSize(texts.size()), Add(list);
    }
    Self& AppendAttr(const std::vector<std::vector<int64_t>>& lists)
    {
        std::vector<const ContinuousVector*> rows;
        for (const auto& each : lists) {
            rows.push_back(Kept(each.data(), each.size()));
        }
        return Add(Kept(rows.data(), rows.size()));
    }

    ContextHolder<TilingContext> Build() { return {std::make_shared<TilingContext>(made_), data_}; }

private:
    template <typename T> const ContinuousVector* Kept(const T* values, size_t count) { return made_.__attributes.__kept(values, count); }
    Self& Add(const void* value) { return made_.__attributes.__add(value), *this; }

    TilingContext made_;
    std::shared_ptr<uint8_t[]> data_;
};
}  // namespace gert
