"""What a `Matmul` object is told before it computes: types, tiling, shapes and operands."""

from __future__ import annotations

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
from regsim.cube.operands import tensor_in
from regsim.cube.quantisation import scalar_parameter
from regsim.cube.tiling import TCubeTiling, check_limits, validated
from regsim.dma.params import truth
from regsim.errors import bad_operand
from regsim.formats import BF16, F16, INT32_MAX, U64, require_type, type_name
from regsim.keywords import also_named
from regsim.lanes.numbers import describe, in_range
from regsim.machine.core import Core, Role
from regsim.machine.pointer import Pointer, View
from regsim.machine.unit import UNIT

GM, UB, L1 = Hardware.GM, Hardware.UB, Hardware.L1
#: The places of A, B, C and the bias in a `Signature`.
LEFT, RIGHT, RESULT, BIAS = range(4)


class MatmulSettings:
    def __init__(
        self,
        a_type: MatmulType,
        b_type: MatmulType,
        c_type: MatmulType,
        bias_type: MatmulType | None = None,
        mm_cfg: MatmulConfig = CFG_NORM,
    ) -> None:
        self._types = Signature(a_type, b_type, c_type, c_type if bias_type is None else bias_type)
        for name, kind in zip(Signature._fields, self._types, strict=True):
            if not isinstance(kind, MatmulType):
                raise bad_operand(f"Matmul takes a MatmulType as {name}_type, not {describe(kind)}")
        if not isinstance(mm_cfg, MatmulConfig):
            raise bad_operand(f"mm_cfg is CFG_NORM or CFG_MDL, not {describe(mm_cfg)}")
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

    def _issue(self, name: str) -> Core:
        core = UNIT.get().issue(name)
        if self._role is not core.role:
            raise bad_operand(
                f"{name} is called on a Matmul that has no tiling", "call Init or REGIST_MATMUL_OBJ first"
            )
        return core

    def Init(self, cube_tiling: TCubeTiling, tpipe: TPipe | None = None) -> None:
        """Sets or replaces the tiling, which must fit the chip."""
        core = UNIT.get().issue("Init")
        if core.launch.kind == "vector":
            raise bad_operand("a Matmul needs a cube core", 'launch with @rs.kernel(core="cube") or core="mix"')
        if not isinstance(tpipe, TPipe | None):
            raise bad_operand(f"tpipe is a TPipe, not {describe(tpipe)}")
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

    @also_named(org_k="org_ka")
    def SetOrgShape(self, org_m: int, org_n: int, org_ka: int, org_kb: int | None = None, org_kc: int = 0) -> None:
        """The shapes of the whole matrices, which give their row pitches. `org_kc` is C's width if not `org_n`."""
        self._issue("SetOrgShape")
        sizes = {"org_m": org_m, "org_n": org_n, "org_ka": org_ka, "org_kb": org_ka if org_kb is None else org_kb}
        m, n, ka, kb = (in_range(size, 1, INT32_MAX, name) for name, size in sizes.items())
        self._org = m, n, ka, kb, in_range(org_kc, 0, INT32_MAX, "org_kc")
        self._restart()

    def _set_share(self, **sizes: int) -> None:
        given = (in_range(size, -1, INT32_MAX, name) for name, size in sizes.items())
        m, n, k = (old if new == -1 else new for old, new in zip(self._share, given, strict=True))
        self._share = m, n, k
        self._restart()

    def SetTail(self, tail_m: int = -1, tail_n: int = -1, tail_k: int = -1) -> None:
        """Replaces the sizes of this core's share; -1 keeps one."""
        self._issue("SetTail")
        self._set_share(tail_m=tail_m, tail_n=tail_n, tail_k=tail_k)

    def SetSingleShape(self, single_m: int, single_n: int, single_k: int) -> None:
        """The newer name of `SetTail`."""
        self._issue("SetSingleShape")
        self._set_share(single_m=single_m, single_n=single_n, single_k=single_k)

    def _layout(self, core: Core, which: int, transposed: bool) -> Layout:
        (m, n, k), (org_m, org_n, ka, kb, _) = (max(size, 1) for size in self._share), self._org
        share, org = {LEFT: ((m, k), (org_m, ka)), RIGHT: ((k, n), (kb, org_n)), BIAS: ((1, n), (1, n))}[which]
        return input_layout(core, self._types[which], transposed, share, org)

    def _tensor(self, core: Core, value: object, which: int, *memories: Hardware) -> Tensor:
        name = ("A", "B", "C", "the bias")[which]
        tensor, wanted = tensor_in(core, value, name, *memories), self._types[which].dtype
        if tensor.dtype is not wanted:
            raise bad_operand(
                f"{name} is declared as {type_name(wanted)}, but the tensor holds {type_name(tensor.dtype)}"
            )
        if tensor.buffer.hardware is UB and core.role.kind == "cube":
            fix = "call REGIST_MATMUL_OBJ, or put the call under `if rs.ASCEND_IS_AIV():`"
            raise bad_operand(f"{name} is in UB, which a cube core lacks", fix)
        return tensor

    def _set(self, core: Core, which: int, value: object, transposed: bool) -> None:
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

    @also_named(left_matrix="gm")
    def SetTensorA(self, gm: Tensor, is_transpose_a: bool = False) -> None:
        """Sets the first element of this core's share of A; transposed, A is stored as K by M."""
        self._set(self._issue("SetTensorA"), LEFT, gm, truth(is_transpose_a, "is_transpose_a"))

    @also_named(right_matrix="gm")
    def SetTensorB(self, gm: Tensor, is_transpose_b: bool = False) -> None:
        """Sets the first element of this core's share of B; transposed, B is stored as N by K."""
        self._set(self._issue("SetTensorB"), RIGHT, gm, truth(is_transpose_b, "is_transpose_b"))

    @also_named(input_bias="bias_global")
    def SetBias(self, bias_global: Tensor) -> None:
        """Sets the row that is added to each row of C. The tiling's `is_bias` must be 1."""
        core = self._issue("SetBias")
        if not self._tiling.is_bias:
            raise bad_operand("SetBias needs a tiling whose is_bias is 1")
        self._set(core, BIAS, bias_global, self._types.bias.is_trans)

    def DisableBias(self) -> None:
        """Leaves the bias out of later products, until the next `SetBias`."""
        self._issue("DisableBias")
        self._operands.pop(BIAS, None)

    ClearBias = DisableBias

    def SetQuantScalar(self, quant_scalar: int) -> None:
        """Scales all of C by one 64-bit quantisation parameter."""
        self._issue("SetQuantScalar")
        self._quantisation = scalar_parameter(quant_scalar, "quant_scalar")

    def SetQuantVector(self, quant_tensor: Tensor) -> None:
        """Scales each column of C by its own uint64 quantisation parameter."""
        self._quantisation = tensor_in(self._issue("SetQuantVector"), quant_tensor, "quant_tensor", GM, L1)
        require_type("SetQuantVector", quant_tensor.dtype, (U64,))

    def SetHF32(self, enable_hf32: bool = False, trans_mode: int = 0) -> None:
        """Rounds float32 inputs to HF32: ties go to even, or with a `trans_mode` of 1 away from zero."""
        self._issue("SetHF32")
        self._hf32 = HF32_ON * truth(enable_hf32, "enable_hf32") | HF32_TIES_AWAY * truth(trans_mode, "trans_mode")

    def SetWorkspace(self, addr: GlobalTensor | Pointer, size: int | None = None) -> None:
        """Gives an asynchronous `Iterate` the GM in which its tiles wait for `GetTensorC`."""
        self._issue("SetWorkspace")
        if not isinstance(addr, View) or addr.buffer.hardware is not GM:
            raise bad_operand(f"SetWorkspace takes a GlobalTensor or a GM pointer, not {describe(addr)}")
        if size is not None:
            in_range(size, 0, INT32_MAX, "size")
        self._workspace = View(addr.buffer, addr.address, self._types.c.dtype)

    def SetLocalWorkspace(self, tmp_buffer: LocalTensor) -> None:
        """Lends the object scratch in UB. The emulated one needs none, and leaves it as it is."""
        tensor_in(self._issue("SetLocalWorkspace"), tmp_buffer, "tmp_buffer", UB)
