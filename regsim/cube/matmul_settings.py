"""What a `Matmul` object is told before it computes: types, tiling, shapes and operands."""

from __future__ import annotations

from typing import Annotated

from regsim.arch import Hardware
from regsim.buffers import TPipe
from regsim.buffers.tensors import GlobalTensor, LocalTensor, Tensor
from regsim.cube.layouts import Layout
from regsim.cube.matmul_config import CFG_NORM, MatmulConfig
from regsim.cube.matmul_operands import (
    Operand,
    copy_out_of_ub,
    input_layout,
)
from regsim.cube.matmul_types import (
    MatmulType,
    Signature,
    check_bias,
    check_signature,
)
from regsim.cube.numerics import HF32_ON, HF32_TIES_AWAY, Matrix
from regsim.cube.operands import require_in
from regsim.cube.quantisation import scalar_parameter
from regsim.cube.tiling import TCubeTiling, check_limits, validated
from regsim.errors import bad_operand
from regsim.formats import BF16, F16, INT32_MAX, U64, type_name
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
#: The places of A, B, C and the bias in a `Signature`.
LEFT, RIGHT, RESULT, BIAS = range(4)
#: The side of a matrix; and one that may be -1, which leaves it as it is.
Side = Annotated[int, Within(1, INT32_MAX)]
SideOrKept = Annotated[int, Within(-1, INT32_MAX)]
_Size = Annotated[int, Within(0, INT32_MAX)]


class MatmulSettings:
    @instruction(ANYWHERE, templates="a_type b_type c_type bias_type mm_cfg")
    def __init__(
        self,
        a_type: MatmulType,
        b_type: MatmulType,
        c_type: MatmulType,
        bias_type: MatmulType | None = None,
        mm_cfg: MatmulConfig = CFG_NORM,
    ) -> None:
        """The vendor's template arguments. Without a `bias_type`, the bias is described as C is."""
        self._types = Signature(a_type, b_type, c_type, c_type if bias_type is None else bias_type)
        self._config = mm_cfg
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

    @instruction(KERNEL)
    def Init(self, cube_tiling: TCubeTiling, tpipe: TPipe | None = None) -> None:
        """Sets or replaces the tiling, which must fit the chip."""
        core = current_core("Init")
        if core.launch.kind == "vector":
            raise bad_operand("a Matmul needs a cube core", 'launch with @rs.kernel(core="cube") or core="mix"')
        chip, tiling = core.chip, validated(cube_tiling)
        self._sums = check_signature(chip, self._types)
        if tiling.is_bias:
            check_bias(chip, self._types, self._sums)
        if core.launch.kind == "cube" and any(kind.memory is UB for kind in self._types[: 3 + tiling.is_bias]):
            fix = 'launch with core="mix", and call the Matmul from the vector cores'
            raise bad_operand("this Matmul has an operand in UB, which a cube core lacks", fix)
        cores = chip.cube_cores if core.launch.kind == "cube" else chip.vector_cores
        check_limits(tiling, self._types, self._config, chip.sizes, cores)
        self._role, self._tiling = core.role, tiling
        self._share = tiling.single_core_m, tiling.single_core_n, tiling.single_core_k
        self._org = tiling.m, tiling.n, tiling.ka, tiling.kb, 0
        self._restart()

    @instruction(KERNEL, aliases={"org_k": "org_ka"})
    def SetOrgShape(
        self, org_m: Side, org_n: Side, org_ka: Side, org_kb: Side | None = None, org_kc: _Size = 0
    ) -> None:
        """The shapes of the whole matrices, which give their row pitches. `org_kc` is C's width if not `org_n`."""
        self._core()
        self._org = org_m, org_n, org_ka, org_kb or org_ka, org_kc
        self._restart()

    def _set_share(self, *given: int) -> None:
        self._core()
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
        share, org = {LEFT: ((m, k), (org_m, ka)), RIGHT: ((k, n), (kb, org_n)), BIAS: ((1, n), (1, n))}[which]
        return input_layout(core, self._types[which], transposed, share, org)

    def _tensor(self, core: Core, tensor: Tensor, which: int, *memories: Hardware) -> Tensor:
        name = ("A", "B", "C", "the bias")[which]
        require_in(core, tensor, name, *memories)
        wanted = self._types[which].dtype
        if tensor.dtype is not wanted:
            raise bad_operand(
                f"{name} is declared as {type_name(wanted)}, but the tensor holds {type_name(tensor.dtype)}"
            )
        if tensor.buffer.hardware is UB and core.role.kind == "cube":
            fix = "call REGIST_MATMUL_OBJ, or put the call under `if rs.ASCEND_IS_AIV():`"
            raise bad_operand(f"{name} is in UB, which a cube core lacks", fix)
        return tensor

    def _set(self, core: Core, which: int, value: Tensor, transposed: bool) -> None:
        kind = self._types[which]
        tensor = self._tensor(core, value, which, kind.memory)
        if transposed != kind.is_trans and (transposed or kind.dtype not in (F16, BF16)):
            message = f"{core.site.name} has is_transpose={transposed}, but its MatmulType has is_trans={kind.is_trans}"
            raise bad_operand(
                message, "make them agree; only float16 and bfloat16 may leave a declared transpose unused"
            )
        view = View(tensor.buffer, tensor.address, tensor.dtype)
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

    @instruction(KERNEL, aliases={"input_bias": "bias_global"})
    def SetBias(self, bias_global: Tensor) -> None:
        """Sets the row that is added to each row of C. The tiling's `is_bias` must be 1."""
        core = self._core()
        if not self._tiling.is_bias:
            raise bad_operand("SetBias needs a tiling whose is_bias is 1")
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
        self._core()
        self._quantisation = scalar_parameter(quant_scalar, "quant_scalar")

    @instruction(KERNEL, types=(U64,), typed="quant_tensor")
    def SetQuantVector(self, quant_tensor: Tensor) -> None:
        """Scales each column of C by its own uint64 quantisation parameter."""
        require_in(self._core(), quant_tensor, "quant_tensor", GM, L1)
        self._quantisation = quant_tensor

    @instruction(KERNEL)
    def SetHF32(self, enable_hf32: bool = False, trans_mode: Annotated[int, Within(0, 1)] = 0) -> None:
        """Rounds float32 inputs to HF32: ties go to even, or with a `trans_mode` of 1 away from zero."""
        self._core()
        self._hf32 = HF32_ON * enable_hf32 | HF32_TIES_AWAY * trans_mode

    @instruction(KERNEL, templates="T")
    def SetWorkspace(self, addr: GlobalTensor | Pointer, size: _Size | None = None) -> None:
        """Gives an asynchronous `Iterate` the GM in which its tiles wait for `GetTensorC`."""
        self._core()
        if addr.buffer.hardware is not GM:
            raise bad_operand(f"SetWorkspace takes a GlobalTensor or a GM pointer, not {describe(addr)}")
        self._workspace = View(addr.buffer, addr.address, self._types.c.dtype)

    @instruction(KERNEL)
    def SetLocalWorkspace(self, tmp_buffer: LocalTensor) -> None:
        """Lends the object scratch in UB. The emulated one needs none, and leaves it as it is."""
        require_in(self._core(), tmp_buffer, "tmp_buffer", UB)
