// OpDef, which lists an operator's tensors, attributes and chips.
#pragma once

#include <cmath>
#include <cstdio>
#include <deque>

#include "regsim/operator/registry.h"

namespace optiling {
using OP_CHECK_FUNC = ge::graphStatus (*)(const ge::Operator&, ge::AscendString&);
}

namespace ops {
enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class FollowType : uint32_t { ALL, DTYPE, FORMAT, SHAPE };
enum class DependScope : uint32_t { ALL, TILING };
enum class FormatCheckOption : uint32_t { DEFAULT, STRICT };
enum class ScalarType : uint32_t { UINT64, INT64, UINT32, INT32, UINT16, INT16, UINT8, INT8, FLOAT32, FLOAT16 };

struct ScalarVar {
    std::string __text = "0";
    ScalarVar() = default;
    template <typename T> ScalarVar(ScalarType, T value);
};
}  // namespace ops

// regsim reads a definition as JSON.
namespace __regsim_json {
inline std::string of(const std::string& text)
{
    std::string quoted = "\"";
    for (char each : text) {
        quoted += each == '"' || each == '\\' ? std::string{'\\', each} : std::string{each};
    }
    return quoted + '"';
}
inline std::string of(const char* text) { return of(std::string(text)); }
inline std::string of(bool value) { return value ? "true" : "false"; }
template <typename T, typename = decltype(T() * 2)> std::string of(T value)
{
    if constexpr (std::is_floating_point_v<T>) {
        char text[32];
        std::snprintf(text, sizeof text, "%.17e", double(value));
        return std::isnan(value) ? "NaN" : std::isinf(value) ? (value < 0 ? "-Infinity" : "Infinity") : text;
    } else {
        return std::to_string(value + 0);
    }
}
inline std::string of(const ops::ScalarVar& value) { return value.__text; }
template <typename T> std::string of(const std::vector<T>& values)
{
    std::string text;
    for (const T& each : values) {
        text += (text.empty() ? "" : ",") + of(each);
    }
    return "[" + text + "]";
}

// A later value for a key replaces an earlier one.
struct Object {
    std::string __fields;
    void __put(const std::string& key, const std::string& text) { __fields += (__fields.empty() ? "" : ",") + of(key) + ":" + text; }
    std::string __json() const { return "{" + __fields + "}"; }
};

// Its members keep their order, and their addresses.
template <typename Member> struct Members {
    std::deque<std::pair<std::string, Member>> all;
    Member& operator[](const std::string& name)
    {
        for (auto& each : all) {
            if (each.first == name) {
                return each.second;
            }
        }
        return all.emplace_back(name, Member()).second;
    }
    std::string __json() const
    {
        Object object;
        for (const auto& each : all) {
            object.__put(each.first, each.second.__json());
        }
        return object.__json();
    }
};
}  // namespace __regsim_json

#define __REGSIM_FIELD(key, value) { return __put(key, __regsim_json::of(value)), *this; }
// A setting that is for the vendor's build or for a graph, and changes nothing in one call with contiguous arrays.
#define __REGSIM_NO_EFFECT { return *this; }

namespace ops {
template <typename T> ScalarVar::ScalarVar(ScalarType, T value) : __text(__regsim_json::of(value)) {}

class OpParamDef : public __regsim_json::Object {
    using Self = OpParamDef;

public:
    Self& ParamType(Option option) __REGSIM_FIELD("option", option)
    Self& DataType(std::vector<ge::DataType> types) __REGSIM_FIELD("types", types)
    Self& DataTypeList(std::vector<ge::DataType> types) __REGSIM_FIELD("any_types", types)
    Self& Format(std::vector<ge::Format> formats) __REGSIM_FIELD("formats", formats)
    Self& FormatList(std::vector<ge::Format> formats) __REGSIM_FIELD("any_formats", formats)
    Self& ValueDepend(Option option, DependScope = DependScope::ALL) __REGSIM_FIELD("is_read_by_host", option != IGNORE)
    Self& OutputShapeDependOnCompute() __REGSIM_FIELD("has_computed_shape", true)
    Self& InitValue(uint64_t value) __REGSIM_FIELD("initial", std::vector<uint64_t>{value})
    Self& InitValue(const ScalarVar& value) __REGSIM_FIELD("initial", std::vector<ScalarVar>{value})
    Self& InitValue(const std::vector<ScalarVar>& values) __REGSIM_FIELD("initial", values)
    Self& Follow(const char* name, FollowType what = FollowType::ALL)
    {
        if (what == FollowType::ALL || what == FollowType::DTYPE) {
            __put("follows", __regsim_json::of(name));
        }
        return *this;
    }
    Self& UnknownShapeFormat(std::vector<ge::Format>) __REGSIM_NO_EFFECT
    Self& DataTypeForBinQuery(std::vector<ge::DataType>) __REGSIM_NO_EFFECT
    Self& FormatForBinQuery(std::vector<ge::Format>) __REGSIM_NO_EFFECT
    Self& AutoContiguous() __REGSIM_NO_EFFECT
    Self& IgnoreContiguous() __REGSIM_NO_EFFECT
    Self& Scalar() __REGSIM_NO_EFFECT
    Self& ScalarList() __REGSIM_NO_EFFECT
    Self& To(ge::DataType) __REGSIM_NO_EFFECT
    Self& To(const char*) __REGSIM_NO_EFFECT
    Self& Version(uint32_t) __REGSIM_NO_EFFECT
    Self& Comment(const char*) __REGSIM_NO_EFFECT
};

class OpAttrDef : public __regsim_json::Object {
    using Self = OpAttrDef;

public:
    Self& AttrType(Option option) __REGSIM_FIELD("option", option)
#define __REGSIM_KIND(Kind, ...)                   \
    Self& Kind() __REGSIM_FIELD("kind", #Kind)     \
    Self& Kind(__VA_ARGS__ value) { return Kind().__put("default", __regsim_json::of(value)), *this; }
    __REGSIM_KIND(Bool, bool)
    __REGSIM_KIND(Int, int64_t)
    __REGSIM_KIND(Float, float)
    __REGSIM_KIND(String, const char*)
    __REGSIM_KIND(ListBool, std::vector<bool>)
    __REGSIM_KIND(ListInt, std::vector<int64_t>)
    __REGSIM_KIND(ListFloat, std::vector<float>)
    __REGSIM_KIND(ListListInt, std::vector<std::vector<int64_t>>)
#undef __REGSIM_KIND
    Self& Version(uint32_t) __REGSIM_NO_EFFECT
    Self& Comment(const char*) __REGSIM_NO_EFFECT
};

struct __Parameters : __regsim_json::Object {
    __regsim_json::Members<OpParamDef> __inputs, __outputs;
    OpParamDef& Input(const char* name) { return __inputs[name]; }
    OpParamDef& Output(const char* name) { return __outputs[name]; }
    std::string __json(Object more = {}) const
    {
        more.__put("inputs", __inputs.__json());
        more.__put("outputs", __outputs.__json());
        more.__put("settings", Object::__json());
        return more.__json();
    }
};

class OpAICoreConfig : public __Parameters {
    using Self = OpAICoreConfig;

public:
    OpAICoreConfig(const char* = nullptr) {}
    Self& ExtendCfgInfo(const char* key, const char* value) __REGSIM_FIELD(key, value)
    Self& DynamicCompileStaticFlag(bool) __REGSIM_NO_EFFECT
    Self& DynamicFormatFlag(bool) __REGSIM_NO_EFFECT
    Self& DynamicRankSupportFlag(bool) __REGSIM_NO_EFFECT
    Self& DynamicShapeSupportFlag(bool) __REGSIM_NO_EFFECT
    Self& NeedCheckSupportFlag(bool) __REGSIM_NO_EFFECT
    Self& PrecisionReduceFlag(bool) __REGSIM_NO_EFFECT
};

class OpAICoreDef {
    using Self = OpAICoreDef;

public:
    std::string __type;
    __regsim_json::Members<OpAICoreConfig> __chips;
    bool __runs_when_empty = false;

    Self& SetTiling(gert::OpImplKernelRegistry::TilingKernelFunc function) { return gert::OpImplRegisterV2(__type.c_str()).Tiling(function), *this; }
    Self& AddConfig(const char* chip, const OpAICoreConfig& config = {}) { return __chips[chip] = config, *this; }
    Self& LaunchWithZeroEleOutputTensors(bool launches) { return __runs_when_empty = launches, *this; }
    Self& SetCheckSupport(optiling::OP_CHECK_FUNC) __REGSIM_NO_EFFECT
    Self& SetOpSelectFormat(optiling::OP_CHECK_FUNC) __REGSIM_NO_EFFECT
    Self& SetOpSupportInfo(optiling::OP_CHECK_FUNC) __REGSIM_NO_EFFECT
    Self& SetOpSpecInfo(optiling::OP_CHECK_FUNC) __REGSIM_NO_EFFECT
};

class OpDef : public __Parameters {
    using Self = OpDef;

public:
    explicit OpDef(const char* type) { core_.__type = type; }
    OpAttrDef& Attr(const char* name) { return attributes_[name]; }
    OpAICoreDef& AICore() { return core_; }
    Self& SetInferShape(gert::OpImplKernelRegistry::InferShapeKernelFunc) __REGSIM_NO_EFFECT
    Self& SetInferDataType(gert::OpImplKernelRegistry::InferDataTypeKernelFunc) __REGSIM_NO_EFFECT
    Self& SetInferShapeRange(ge::graphStatus (*)(gert::InferShapeRangeContext*)) __REGSIM_NO_EFFECT
    Self& FormatMatchMode(FormatCheckOption) __REGSIM_NO_EFFECT
    Self& EnableFallBack() __REGSIM_NO_EFFECT
    template <typename... Text> Self& Comment(Text...) __REGSIM_NO_EFFECT

    std::string __json() const
    {
        Object more;
        more.__put("attributes", attributes_.__json());
        more.__put("chips", core_.__chips.__json());
        more.__put("runs_when_empty", __regsim_json::of(core_.__runs_when_empty));
        return __Parameters::__json(more);
    }

private:
    __regsim_json::Members<OpAttrDef> attributes_;
    OpAICoreDef core_;
};

// A definition is made when regsim asks, since it may use constants of other files.
struct __Registered {
    std::map<std::string, OpDef (*)()> definitions;
    std::map<std::pair<std::string, std::string>, OpAICoreConfig (*)()> configs;
    static __Registered& all() { static auto* only = new __Registered; return *only; }
};
}  // namespace ops

#undef __REGSIM_FIELD
#undef __REGSIM_NO_EFFECT
#define OP_ADD(Type, ...) \
    static auto __REGSIM_FRESH_NAME = ::ops::__Registered::all().definitions[#Type] = []() -> ::ops::OpDef { return Type(#Type); }
#define REGISTER_OP_AICORE_CONFIG(Type, chip, function) \
    static auto __REGSIM_FRESH_NAME = ::ops::__Registered::all().configs[{#Type, #chip}] = function
