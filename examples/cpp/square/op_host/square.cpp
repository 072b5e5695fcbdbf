// The host half of y = x * x. Its tiling has a bug, which ../../square.py finds.
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"

namespace optiling {
BEGIN_TILING_DATA_DEF(SquareTiling)
TILING_DATA_FIELD_DEF(uint32_t, share);
TILING_DATA_FIELD_DEF(uint32_t, lastShare);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Square, SquareTiling)

static ge::graphStatus Split(gert::TilingContext* context)
{
    const uint32_t count = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
    const uint32_t perBlock = 32 / ge::GetSizeByDataType(context->GetInputDesc(0)->GetDataType());
    const uint32_t cores = count > 256 ? 8 : 1;
    const uint32_t share = ((count + cores - 1) / cores + perBlock - 1) / perBlock * perBlock;
    // The bug: once the share is rounded up, fewer cores may be enough. Count them again, as count / share rounded up.
    SquareTiling tiling;
    tiling.set_share(share);
    tiling.set_lastShare(count - (cores - 1) * share);
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
    context->SetBlockDim(cores);
    return ge::GRAPH_SUCCESS;
}
}  // namespace optiling

namespace ops {
struct Square : OpDef {
    explicit Square(const char* name) : OpDef(name)
    {
        Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT16}).FormatList({ge::FORMAT_ND});
        Output("y").ParamType(REQUIRED).Follow("x");
        AICore().SetTiling(optiling::Split).AddConfig("ascend910b").AddConfig("ascend950");
    }
};
OP_ADD(Square);
}  // namespace ops
