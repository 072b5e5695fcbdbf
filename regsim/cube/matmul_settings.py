"""What a `Matmul` object is told before it computes: types, tiling, shapes and operands."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from regsim.arch import Chip, Hardware, round_up
from regsim.buffers import TPipe
from regsim.buffers.tensors import GlobalTensor, LocalTensor, Tensor
from regsim.cube.constant_tiling import MatmulApiStaticTiling, completed, constants_of
from regsim.cube.layouts import FRACTAL_ROWS, Layout
from regsim.cube.matmul_config import CFG_NORM, MatmulConfig, Policy, checked
from regsim.cube.matmul_operands import (
    Operand,
    copy_out_of_ub,
    input_layout,
    scale_layout,
)
from regsim.cube.matmul_teams import Team
from regsim.cube.matmul_types import (
    CubeFormat,
    LayoutMode,
    MatmulType,
    Signature,
    check_bias,
    check_signature,
)
from regsim.cube.numerics import HF32_ON, HF32_TIES_AWAY, Matrix
from regsim.cube.operands import require_in
from regsim.cube.quantisation import scalar_parameter
from regsim.cube.tiling import Size, TCubeTiling, check_limits, validated
from regsim.errors import bad_operand
from regsim.formats import BF16, F16, F32, INT32_MAX, U16, U64, type_name
from regsim.isa import (
    ANYWHERE,
    KERNEL,
    Within,
    instruction,
)
from regsim.lanes.numbers import describe
from regsim.machine.core import Core, Role
from regsim.machine.pointer import Pointer, View
from regsim.machine.unit import current_core

GM, UB, L1 = Hardware.GM, Hardware.UB, Hardware.L1
#: The places of A, B, C and the bias in a `Signature`, and the numbers of the operands that go with A and B.
LEFT, RIGHT, RESULT, BIAS, LEFT_SCALE, RIGHT_SCALE, INDEX = range(7)
_NAMES = "A", "B", "C", "the bias", "scaleA", "scaleB", "the sparse index"
SPLITTING = Policy.SplitMMatmulPolicy, Policy.SplitNMatmulPolicy
#: The bytes in a row of a fractal of sparse indices.
_INDEX_ROW = 8
#: The side of a matrix; and one that may be -1, which leaves it as it is.
Side = Annotated[int, Within(1, INT32_MAX)]
SideOrKept = Annotated[int, Within(-1, INT32_MAX)]


def _check_template(chip: Chip, types: Signature, config: MatmulConfig, policy: Policy) -> None:
    a, b, c, _ = types
    if config.enable_relu:
        chip.require(3510, "enable_relu")
    if config.is_enable_channel_split and (c.format, c.dtype, c.memory) != (CubeFormat.NZ, F32, GM):
        raise bad_operand("is_enable_channel_split needs a C of float32, as NZ, in GM")
    if a.layout is not LayoutMode.NONE and (config.do_multi_data_load or config.do_special_mdl):
        raise bad_operand("a Matmul with a LayoutMode needs the Norm template")
    if b.index and not config.do_multi_data_load:
        raise bad_operand("a sparse Matmul needs the MDL template")
    if config.is_partial_output and (b.index or a.scale):
        raise bad_operand("is_partial_output with a sparse B or MX scales is not emulated")
    if (policy is Policy.MatmulWithScalePolicy) != bool(a.scale):
        raise bad_operand("MatmulWithScalePolicy goes with MatmulTypeWithScale, which needs it")
    if policy is Policy.NBuffer33MatmulPolicy and not (config.do_multi_data_load and a.memory is b.memory is GM):
        raise bad_operand("NBuffer33MatmulPolicy needs the MDL template, and A and B in GM")
    if policy in SPLITTING:
        chip.require(3510, policy.name)
        if not (a.ib_share and b.ib_share and c.memory is UB):
            raise bad_operand(f"{policy.name} needs ib_share in the types of A and B, and a C in UB")


class MatmulSettings:
    @instruction(ANYWHERE, templates="a_type b_type c_type bias_type mm_cfg matmul_policy")
    def __init__(
        self,
        a_type: MatmulType,
        b_type: MatmulType,
        c_type: MatmulType,
        bias_type: MatmulType | None = None,
        mm_cfg: MatmulConfig | MatmulApiStaticTiling = CFG_NORM,
        *,
        matmul_policy: Policy = Policy.MatmulPolicy,
    ) -> None:
        """The vendor's template arguments. Without a `bias_type`, the bias is described as C is."""
        self._types = Signature(a_type, b_type, c_type, c_type if bias_type is None else bias_type)
        kinds = *self._types, a_type.scale, b_type.scale, b_type.index
        self._kinds = {which: kind for which, kind in enumerate(kinds) if kind is not None}
        self._constants = mm_cfg if isinstance(mm_cfg, MatmulApiStaticTiling) else None
        self._config = checked(mm_cfg.cfg if isinstance(mm_cfg, MatmulApiStaticTiling) else mm_cfg)
        self._is_basic = self._config.do_basic_block or self._config.do_special_basic_block
        if self._is_basic and self._constants is None:
            self._constants = constants_of(self._config)
        self._policy, self._sub_block = matmul_policy, 0
        self._team: Team | None = None
        self._role: Role | None = None
        self._operands: dict[int, Operand] = {}
        self._quantisation: Matrix | View | None = None
        self._workspace: View | None = None
        self._hf32 = 0
        self._restart()

    def _restart(self) -> None:
        """A setting has changed, so the next tile is the first."""
        raise NotImplementedError

    def _core(self) -> Core:
        """The running core, which must be the one that gave the object its tiling."""
        core = current_core("Matmul")
        name = core.site.name
        if self._role is not core.role:
            raise bad_operand(
                f"{name} is called on a Matmul that has no tiling", "call Init or REGIST_MATMUL_OBJ first"
            )
        return core

    def _require_enabled(self, core: Core, option: str, bit: int = 1) -> None:
        """The cube core's side of a vector core's call is compiled only if the config asks for it."""
        if not getattr(self._config, option) & bit and (core.role.kind == "vector" or option == "enable_set_bias"):
            raise bad_operand(f"{core.site.name} is left out of this Matmul by the {option} of its config")

    @instruction(KERNEL)
    def Init(self, cube_tiling: TCubeTiling | None, tpipe: TPipe | None = None) -> None:
        """Sets or replaces the tiling, which must fit the chip. A template from `GetMatmulApiTiling` may need none."""
        core = current_core("Init")
        if core.launch.kind == "vector":
            raise bad_operand("a Matmul needs a cube core", 'launch with @rs.kernel(core="cube") or core="mix"')
        if self._constants is not None or cube_tiling is None:
            cube_tiling = completed(self._constants or MatmulApiStaticTiling(), cube_tiling)
        chip, tiling, (a, b, _, _) = core.chip, validated(cube_tiling), self._types
        self._sums = check_signature(chip, self._types)
        _check_template(chip, self._types, self._config, self._policy)
        # A constant tiling only says that there may be a bias.
        if tiling.is_bias and self._constants is None:
            check_bias(chip, self._types, self._sums)
        if core.launch.kind == "cube" and any(kind.memory is UB for kind in self._types[: 3 + tiling.is_bias]):
            fix = 'launch with core="mix", and call the Matmul from the vector cores'
            raise bad_operand("this Matmul has an operand in UB, which a cube core lacks", fix)
        cores = chip.cube_cores if core.launch.kind == "cube" else chip.vector_cores
        check_limits(
            replace(tiling, is_bias=0) if self._constants else tiling, self._types, self._config, chip.sizes, cores
        )
        self._role, self._tiling, self._sub_block = core.role, tiling, core.role.sub_index
        is_joint = a.ib_share and b.ib_share and core.role.kind == "vector" and self._policy not in SPLITTING
        if core.launch.kind == "mix" and (is_joint or self._config.enable_mix_dual_master):
            self._team = Team(core, self._config.enable_mix_dual_master)
        self._share = tiling.single_core_m, tiling.single_core_n, tiling.single_core_k
        self._org = tiling.m, tiling.n, tiling.ka, tiling.kb, 0
        self._restart()

    @instruction(KERNEL, aliases={"org_k": "org_ka"})
    def SetOrgShape(self, org_m: Side, org_n: Side, org_ka: Side, org_kb: Side | None = None, org_kc: Size = 0) -> None:
        """The shapes of the whole matrices, which give their row pitches. `org_kc` is C's width if not `org_n`."""
        self._require_enabled(self._core(), "enable_set_org_shape")
        self._org = org_m, org_n, org_ka, org_kb or org_ka, org_kc
        self._restart()

    def _set_share(self, *given: int) -> None:
        self._require_enabled(self._core(), "enable_set_tail")
        m, n, k = (old if new == -1 else new for old, new in zip(self._share, given, strict=True))
        self._share = m, n, k
        self._restart()

    @instruction(KERNEL)
    def SetTail(self, tail_m: SideOrKept = -1, tail_n: SideOrKept = -1, tail_k: SideOrKept = -1) -> None:
        """Replaces the sizes of this core's share; -1 keeps one."""
        self._set_share(tail_m, tail_n, tail_k)

    @instruction(KERNEL)
    def SetSingleShape(self, single_m: SideOrKept, single_n: SideOrKept, single_k: SideOrKept) -> None:
        """The newer name of `SetTail`."""
        self._set_share(single_m, single_n, single_k)

    def _layout(self, core: Core, which: int, transposed: bool) -> Layout:
        (m, n, k), (org_m, org_n, ka, kb, _) = (max(size, 1) for size in self._share), self._org
        kind = self._kinds[which]
        if which in (LEFT_SCALE, RIGHT_SCALE):
            share, org = ((m, k), (org_m, ka)) if which == LEFT_SCALE else ((n, k), (org_n, kb))
            return scale_layout(core, kind, transposed == (which == LEFT_SCALE), share, org)
        if which == INDEX:
            return Layout.nz(n, -(-k // 8), _INDEX_ROW, round_up(org_n, FRACTAL_ROWS))
        if which == RIGHT and kind.index:
            k, kb = -(-k // 4) * 2, kb // 2
        share, org = {LEFT: ((m, k), (org_m, ka)), RIGHT: ((k, n), (kb, org_n)), BIAS: ((1, n), (1, n))}[which]
        return input_layout(core, kind, transposed, share, org)

    def _tensor(self, core: Core, tensor: Tensor, which: int, *memories: Hardware) -> Tensor:
        name = _NAMES[which]
        require_in(core, tensor, name, *memories)
        wanted = self._kinds[which].dtype
        if tensor.dtype is not wanted:
            raise bad_operand(
                f"{name} is declared as {type_name(wanted)}, but the tensor holds {type_name(tensor.dtype)}"
            )
        if tensor.buffer.hardware is UB and core.role.kind == "cube":
            fix = "call REGIST_MATMUL_OBJ, or put the call under `if rs.ASCEND_IS_AIV():`"
            raise bad_operand(f"{name} is in UB, which a cube core lacks", fix)
        return tensor

    def _set(self, core: Core, which: int, value: Tensor, transposed: bool) -> None:
        if (kind := self._kinds.get(which)) is None:
            needed = "a SparseMatmulType for B" if which == INDEX else "a MatmulTypeWithScale for A and B"
            raise bad_operand(f"{core.site.name} needs {needed}")
        is_scale = which in (LEFT_SCALE, RIGHT_SCALE)
        tensor = self._tensor(core, value, which, kind.memory)
        if transposed != kind.is_trans and (transposed or not (is_scale or kind.dtype in (F16, BF16))):
            message = f"{core.site.name} has is_transpose={transposed}, but its MatmulType has is_trans={kind.is_trans}"
            raise bad_operand(
                message, "make them agree; only float16 and bfloat16 may leave a declared transpose unused"
            )
        view = View(tensor.buffer, tensor.address, U16 if is_scale else tensor.dtype)
        if kind.memory is UB and core.chip.arch == 2201:
            self._operands[which] = Operand(
                copy_out_of_ub(core, view, self._layout(core, which, transposed)), transposed, True
            )
        else:
            self._operands[which] = Operand(view, transposed)
        self._restart()

    @instruction(KERNEL, aliases={"left_matrix": "gm"})
    def SetTensorA(self, gm: Tensor, is_transpose_a: bool = False) -> None:
        """Sets the first element of this core's share of A; transposed, A is stored as K by M."""
        self._set(self._core(), LEFT, gm, is_transpose_a)

    @instruction(KERNEL, aliases={"right_matrix": "gm"})
    def SetTensorB(self, gm: Tensor, is_transpose_b: bool = False) -> None:
        """Sets the first element of this core's share of B; transposed, B is stored as N by K."""
        self._set(self._core(), RIGHT, gm, is_transpose_b)

    @instruction(KERNEL, aliases={"left_matrix": "gm"}, only_on=(3510,))
    def SetTensorScaleA(self, gm: Tensor, is_transpose_scale_a: bool = False) -> None:
        """Sets A's MX scales: M by K/32, or transposed K/64 by M by 2. K/32 is rounded up to an even number."""
        self._set(self._core(), LEFT_SCALE, gm, is_transpose_scale_a)

    @instruction(KERNEL, aliases={"right_matrix": "gm"}, only_on=(3510,))
    def SetTensorScaleB(self, gm: Tensor, is_transpose_scale_b: bool = True) -> None:
        """Sets B's MX scales: K/64 by N by 2, or transposed N by K/32."""
        self._set(self._core(), RIGHT_SCALE, gm, is_transpose_scale_b)

    @instruction(KERNEL, only_on=(2201,))
    def SetSparseIndex(self, index_global: GlobalTensor) -> None:
        """Sets the 2-bit indices of a sparse B: N by K/8 bytes, as NZ with fractals of 16 by 8."""
        self._set(self._core(), INDEX, index_global, False)

    @instruction(KERNEL)
    def SetSubBlockIdx(self, sub_block_idx: Annotated[int, Within(0, 1)]) -> None:
        """Sets what `GetSubBlockIdx` returns. Here each vector core has an object of its own, so it does no more."""
        self._sub_block = sub_block_idx

    @instruction(KERNEL)
    def GetSubBlockIdx(self) -> int:
        """Which of its block's vector cores the object serves."""
        return self._sub_block

    @instruction(KERNEL, aliases={"input_bias": "bias_global"})
    def SetBias(self, bias_global: Tensor) -> None:
        """Sets the row that is added to each row of C. The tiling's `is_bias` must be 1."""
        core = self._core()
        self._require_enabled(core, "enable_set_bias")
        if not self._tiling.is_bias:
            raise bad_operand("SetBias needs a tiling whose is_bias is 1")
        check_bias(core.chip, self._types, self._sums)
        self._set(core, BIAS, bias_global, self._types.bias.is_trans)

    @instruction(KERNEL)
    def DisableBias(self) -> None:
        """Leaves the bias out of later products, until the next `SetBias`."""
        self._core()
        self._operands.pop(BIAS, None)

    ClearBias = DisableBias

    @instruction(KERNEL)
    def SetQuantScalar(self, quant_scalar: int) -> None:
        """Scales all of C by one 64-bit quantisation parameter."""
        self._require_enabled(self._core(), "enable_quant_vector")
        self._quantisation = scalar_parameter(quant_scalar, "quant_scalar")

    @instruction(KERNEL, types=(U64,), typed="quant_tensor")
    def SetQuantVector(self, quant_tensor: Tensor) -> None:
        """Scales each column of C by its own uint64 quantisation parameter."""
        self._require_enabled(self._core(), "enable_quant_vector")
        require_in(self._core(), quant_tensor, "quant_tensor", GM, L1)
        self._quantisation = quant_tensor

    @instruction(KERNEL)
    def SetHF32(self, enable_hf32: bool = False, trans_mode: Annotated[int, Within(0, 1)] = 0) -> None:
        """Rounds float32 inputs to HF32: ties go to even, or with a `trans_mode` of 1 away from zero."""
        self._core()
        self._hf32 = HF32_ON * enable_hf32 | HF32_TIES_AWAY * trans_mode

    @instruction(KERNEL, templates="T")
    def SetWorkspace(self, addr: GlobalTensor | Pointer, size: Size | None = None) -> None:
        """Gives an asynchronous `Iterate` the GM in which its tiles wait for `GetTensorC`."""
        self._core()
        if addr.buffer.hardware is not GM:
            raise bad_operand(f"SetWorkspace takes a GlobalTensor or a GM pointer, not {describe(addr)}")
        self._workspace = View(addr.buffer, addr.address, self._types.c.dtype)

    @instruction(KERNEL)
    def SetLocalWorkspace(self, tmp_buffer: LocalTensor) -> None:
        """Lends the object scratch in UB. The emulated one needs none, and leaves it as it is."""
        require_in(self._core(), tmp_buffer, "tmp_buffer", UB)
