"""The paths by which sources include the vendor's headers, and the header of ours that stands for each."""

_PATHS = {
    "regsim/kernel.h": """
        kernel_operator.h kernel_operator_intf.h kernel_basic_intf.h kernel_vec_intf.h kernel_cube_intf.h
        kernel_common.h kernel_tensor.h kernel_tpipe.h kernel_type.h kernel_utils.h kernel_log.h kernel_event.h
        kernel_macros.h kernel_operator_list_tensor_intf.h basic_api/kernel_basic_intf.h basic_api/kernel_vec_intf.h
        basic_api/kernel_operator_block_sync_intf.h basic_api/kernel_operator_list_tensor_intf.h
        basic_api/reg_compute/kernel_reg_compute_utils.h adv_api/activation/softmax.h adv_api/reduce/reduce.h
        adv_api/reduce/sum.h adv_api/utils/init_global_memory.h utils/debug/asc_dump.h adv_api/pad/broadcast.h
        adv_api/math/log.h adv_api/math/sin.h adv_api/math/cos.h lib/pad/kernel_operator_pad_intf.h
        ascendc/basic_api/interface/kernel_operator_list_tensor_intf.h kernel_operator_mm_intf.h
        kernel_operator_fixpipe_intf.h adv_api/math/exp.h adv_api/math/power.h adv_api/math/axpy.h
        adv_api/math/atan.h adv_api/math/erf.h adv_api/math/erfc.h adv_api/math/fmod.h adv_api/math/asin.h
        adv_api/math/asinh.h adv_api/math/cumsum.h adv_api/math/sign.h lib/math/cos.h lib/math/fma.h lib/math/sin.h
        lib/math/trunc.h
    """,
    "regsim/matmul.h": """
        lib/matmul_intf.h lib/matmul/matmul.h lib/matrix/matmul/matmul.h lib/matrix/matmul/tiling.h
        adv_api/matmul/matmul.h
    """,
    "regsim/tiling_structs.h": "kernel_tiling/kernel_tiling.h",
    "regsim/tiling_templates.h": """
        ascendc/host_api/tiling/template_argument.h tiling/template_argument.h graph/c_types.h
    """,
    "regsim/printing.h": "utils/debug/asc_printf.h utils/debug/asc_assert.h",
    "regsim/traits.h": "utils/std/algorithm.h utils/std/type_traits.h utils/std/utility.h std/algorithm.h",
    "regsim/tuple.h": "utils/std/tuple.h",
    "regsim/thread_functions.h": """
        simt_api/asc_simt.h simt_api/asc_fp16.h simt_api/asc_bf16.h simt_api/common_functions.h
        simt_api/math_functions.h simt_api/math_constants.h simt_api/device_functions.h simt_api/vector_functions.h
        simt_api/device_atomic_functions.h simt_api/device_sync_functions.h simt_api/device_warp_functions.h
        simt_api/asc_fp8.h simt_api/device_types.h utils/debug/asc_time.h
    """,
    "regsim/thread_groups.h": "simt_api/cooperative_groups.h",
    "regsim/host/cpu_debug.h": "tikicpulib.h cpu_debug_launch.h",
    "regsim/operator/all.h": """
        register/tilingdata_base.h register/op_def_registry.h register/op_def.h register/op_config_registry.h
        register/op_impl_registry.h register/op_impl_kernel_registry.h register/device_op_impl_registry.h
        exe_graph/runtime/tiling_context.h exe_graph/runtime/tiling_parse_context.h exe_graph/runtime/shape.h
        exe_graph/runtime/storage_shape.h exe_graph/runtime/storage_format.h exe_graph/runtime/tensor.h
        exe_graph/runtime/infer_shape_context.h exe_graph/runtime/infer_datatype_context.h
        exe_graph/runtime/runtime_attrs.h runtime/continuous_vector.h graph/operator.h op_tiling_context_builder.h
        base/context_builder/op_tiling_context_builder.h base/registry/op_impl_space_registry_v2.h
        exe_graph/runtime/infer_shape_range_context.h
    """,
    "regsim/operator/support.h": "securec.h base/err_msg.h",
    "regsim/operator/log.h": "toolchain/slog.h toolchain/log_types.h base/alog_pub.h base/dlog_pub.h base/log_types.h",
    "regsim/host/graph.h": """
        graph/types.h graph/tensor.h graph/ge_error_codes.h graph/utils/type_utils.h utils/extern_math_util.h
    """,
    "regsim/host/acl.h": "acl/acl.h acl/acl_base.h acl/acl_rt.h",
    "regsim/host/platform.h": """
        tiling/platform/platform_ascendc.h platform/platform_ascendc.h platform/platform_info.h
        platform/platform_infos_def.h platform/soc_spec.h
    """,
    "regsim/host/tiling.h": """
        tiling/tiling_api.h tiling/math/power_tiling.h tiling/math/log_tiling.h tiling/broadcast/broadcast_tiling.h
        tiling/sort/sort_tiling_intf.h lib/math/sin_tiling.h lib/math/cos_tiling.h
    """,
}
FORWARDED = {path: target for target, paths in _PATHS.items() for path in paths.split()}
#: Whole interfaces that regsim lacks.
REFUSED = {"c_api/asc_simd.h": "the asc_* C API", "tensor_api/tensor.h": "the Tensor API of namespace Te"}
