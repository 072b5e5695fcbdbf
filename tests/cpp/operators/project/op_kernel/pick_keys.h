#include "ascendc/host_api/tiling/template_argument.h"

#define WIDEST 40u

struct PickTiling {
    int32_t width;
};

ASCENDC_TPL_ARGS_DECL(PickV2,
    ASCENDC_TPL_DATATYPE_DECL(T, ASCENDC_TPL_INPUT(0)),
    ASCENDC_TPL_UINT_DECL(width, ASCENDC_TPL_4_BW, ASCENDC_TPL_UI_MIX, 2, 2, 4, 7, 8, WIDEST),
    ASCENDC_TPL_BOOL_DECL(isWide, 0, 1),
);

ASCENDC_TPL_SEL(
    ASCENDC_TPL_ARGS_SEL(
        ASCENDC_TPL_KERNEL_TYPE_SEL(ASCENDC_TPL_AIV_ONLY),
        ASCENDC_TPL_DATATYPE_SEL(T, C_DT_FLOAT, C_DT_INT8),
        ASCENDC_TPL_UINT_SEL(width, ASCENDC_TPL_UI_LIST, 3, 8, WIDEST),
        ASCENDC_TPL_BOOL_SEL(isWide, false, true),
        ASCENDC_TPL_TILING_STRUCT_SEL(PickTiling)
    ),
);
