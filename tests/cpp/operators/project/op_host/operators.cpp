// Two operators. Their kernels write down what they are given, so that a test can compare it with the call.
#include "register/op_def_registry.h"
#include "register/op_impl_registry.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"
#include "base/err_msg.h"
#include "../op_kernel/pick_keys.h"

#include <unistd.h>

namespace optiling {
constexpr int MOST = 3;

BEGIN_TILING_DATA_DEF(Inner)
TILING_DATA_FIELD_DEF(uint8_t, flag);
TILING_DATA_FIELD_DEF(float, value);
END_TILING_DATA_DEF;

BEGIN_TILING_DATA_DEF(EchoTiling)
TILING_DATA_FIELD_DEF(int16_t, parts);
TILING_DATA_FIELD_DEF_STRUCT(Inner, inner);
TILING_DATA_FIELD_DEF_ARR(int64_t, MOST, axes);
TILING_DATA_FIELD_DEF(int32_t, length);
TILING_DATA_FIELD_DEF(int32_t, cores);
TILING_DATA_FIELD_DEF(int32_t, corner);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Echo, EchoTiling)

struct Chip {
    int32_t cores;
};

static ge::graphStatus ReadChip(gert::TilingParseContext* context)
{
    context->GetCompiledInfo<Chip>()->cores = platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAiv();
    return ge::GRAPH_SUCCESS;
}

static ge::graphStatus PlanEcho(gert::TilingContext* context)
{
    const gert::RuntimeAttrs* attributes = context->GetAttrs();
    const std::string mode = attributes->GetStr(0);
    if (mode == "refuse") {
        DlogRecord(0, 3, "%s is \"unhappy\"", context->GetNodeName());
        return ge::GRAPH_FAILED;
    }
    while (mode == "hang") {
        pause();
    }
    if (mode == "exit") {
        _exit(7);
    }
    if (mode == "crash") {
        return context->GetInputShape(99)->GetStorageShape().GetDimNum();  // no such input
    }
    EchoTiling tiling;
    tiling.set_parts(context->GetIrInputInstanceInfo(1)->GetInstanceNum());
    tiling.inner.set_flag(*attributes->GetBool(1));
    tiling.inner.set_value(*attributes->GetFloat(2));
    std::copy_n(attributes->GetListInt(3)->GetData(), attributes->GetListInt(3)->GetSize(), tiling.get_axes());
    tiling.set_corner(static_cast<const int64_t*>(attributes->GetListListInt(4)->Get(1)->GetData())[0]);
    tiling.set_length(context->GetRequiredInputTensor(2)->GetData<int32_t>()[0]);
    tiling.set_cores(context->GetCompileInfo<Chip>()->cores);
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
    context->SetTilingKey(mode == "odd key" ? 3 : context->GetOptionalInputDesc(0) ? 2 : 1);
    context->SetBlockDim(mode != "no blocks");
    const size_t system = platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetLibApiWorkSpaceSize();
    context->GetWorkspaceSizes(1)[0] = (mode == "forgets the system" ? 0 : system) + 4;
    return ge::GRAPH_SUCCESS;
}

static ge::graphStatus PlanPick(gert::TilingContext* context)
{
    const int64_t width = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
    context->GetTilingData<PickTiling>()->width = width;
    ASCENDC_TPL_SEL_PARAM(context, context->GetInputDesc(0)->GetDataType(), width, width > 4);
    return context->SetBlockDim(1);
}

IMPL_OP_OPTILING(Echo).Tiling(PlanEcho).TilingParse<Chip>(ReadChip).TilingInputsDataDependency({2});
IMPL_OP_OPTILING(PickV2).Tiling(PlanPick);
}  // namespace optiling

namespace ops {
struct Echo : OpDef {
    explicit Echo(const char* name) : OpDef(name)
    {
        Input("bias").ParamType(OPTIONAL).DataType({ge::DT_FLOAT, ge::DT_INT16});
        Input("parts").ParamType(DYNAMIC).DataType({ge::DT_FLOAT, ge::DT_INT16});
        Input("length").DataTypeList({ge::DT_INT32});
        Output("told").DataType({ge::DT_FLOAT, ge::DT_FLOAT}).InitValue({ScalarType::FLOAT32, -1.0f});
        Attr("mode").AttrType(OPTIONAL).String("plain \"and\" \\simple");
        Attr("flag").AttrType(OPTIONAL).Bool(true);
        Attr("value").Float();
        Attr("axes").AttrType(OPTIONAL).ListInt({4, 5});
        Attr("grid").AttrType(OPTIONAL).ListListInt({{1, 2}, {3}});
        AICore().AddConfig("ascend950");
    }
};
OP_ADD(Echo);

struct PickV2 : OpDef {
    explicit PickV2(const char* name) : OpDef(name)
    {
        Input("x").DataType({ge::DT_FLOAT});
        Output("y").DataType({ge::DT_INT32}).OutputShapeDependOnCompute();
        OpAICoreConfig config;
        config.Input("x").DataType({ge::DT_FLOAT, ge::DT_INT8});
        AICore().AddConfig("ascend950", config.ExtendCfgInfo("opFile.value", "pick_apt"));
    }
};
OP_ADD(PickV2);
}  // namespace ops
