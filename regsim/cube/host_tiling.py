"""The host's side of a Matmul: making a valid tiling from a shape and a number of cores."""

from dataclasses import astuple, dataclass, fields, replace
from itertools import product
from math import lcm
from typing import Annotated, Any, overload

from regsim.arch import CHIPS, Choice, Hardware, TPosition, round_up
from regsim.cube.layouts import FRACTAL_ROWS, c0_of
from regsim.cube.matmul_config import CFG_MDL, ScheduleType
from regsim.cube.matmul_settings import Side, SideOrKept
from regsim.cube.matmul_types import (
    CubeFormat,
    MatmulType,
    MatmulTypeWithScale,
    Signature,
    SparseMatmulType,
    check_bias,
    check_signature,
)
from regsim.cube.numerics import FP4, MX_PAIR, accumulator_type
from regsim.cube.tiling import TCubeTiling, check_limits, demands
from regsim.errors import UsageError, bad_operand
from regsim.formats import F16, F32, PAIRS, TypeLike, element_type, int32_t
from regsim.isa import HOST, Out, Within, instruction
from regsim.options import options
from regsim.scalar.platform import PlatformAscendC

__all__ = [
    "BatchMatmulTiling",
    "DequantType",
    "MatmulApiTiling",
    "MatmulConfigParams",
    "MatrixMadType",
    "MatrixTraverse",
    "MultiCoreMatmulTiling",
    "make_matmul_tiling",
]

#: The manual's suggested tile, whose K is 128 bytes.
_BASE_M, _BASE_N, _BASE_K_BYTES = 128, 256, 128
_MOST_STEPS = 4
_FREE = -1


class MatrixTraverse(Choice):
    """The axis along which `Iterate` advances first."""

    NOSET = 0
    FIRSTM = 1
    FIRSTN = 2


class MatrixMadType(Choice):
    """The kind of product. MXMODE has MX scales."""

    NORMAL = 0
    HF32 = 1
    MXMODE = 2


class DequantType(Choice):
    """Whether C is scaled by one parameter, or by one for each column."""

    SCALAR = 0
    TENSOR = 1


@dataclass(slots=True)
class MatmulConfigParams:
    """The operands of `SetMatmulConfigParams`. `mm_config_type` is 0 for Norm and 1 for MDL."""

    mm_config_type: int32_t = 1
    enable_l1_cache_ub: bool = False
    schedule_type: ScheduleType = ScheduleType.INNER_PRODUCT
    traverse: MatrixTraverse = MatrixTraverse.NOSET
    en_vec_nd2nz: bool = False


def _free_or_given(**sizes: int) -> tuple[int, ...]:
    for name, size in sizes.items():
        if not size:
            raise bad_operand(f"{name} is 0", "give a positive size, or -1 to leave it free")
    return tuple(sizes.values())


def _parts(size: int, part: int) -> int:
    return -(-size // part)


class MatmulApiTiling:
    """Makes the tiling of one core, for a platform or the configured arch.

    Setters return 0, and mistakes raise `UsageError`.
    """

    @instruction(HOST)
    def __init__(self, ascendc_platform: PlatformAscendC | None = None) -> None:
        """Without a platform, the tiling is for the configured arch."""
        self._platform = ascendc_platform
        half, single = (MatmulType(TPosition.GM, CubeFormat.ND, dtype) for dtype in (F16, F32))
        self._types = Signature(half, half, single, single)
        self._shape: tuple[int, ...] = ()
        self._org: tuple[int, ...] = ()
        self._single: tuple[int, ...] = (_FREE,) * 3
        self._base: tuple[int, ...] = (_FREE,) * 3
        self._space: dict[Hardware, int] = {}
        self._cores, self._splits_k, self._is_bias, self._traverse = 1, False, False, MatrixTraverse.NOSET
        self._made: TCubeTiling | None = None
        self._mad_type, self._is_sparse = MatrixMadType.NORMAL, False
        self._scales = {side: (TPosition.GM, CubeFormat.ND, side == "b") for side in "ab"}
        #: The fields of the tiling that describe a batch.
        self._batch: dict[str, int] = {}
        #: The multiples that a share's sides must be; and the greatest, then the least sides of a share.
        self._align: tuple[int, ...] = (_FREE,) * 3
        self._range: tuple[int, ...] = (_FREE,) * 6

    def _set_type(self, name: str, pos: TPosition, form: CubeFormat, dtype: TypeLike, is_trans: bool = False) -> int:
        self._types = self._types._replace(**{name: MatmulType(pos, form, dtype, is_trans)})
        return 0

    @instruction(HOST)
    def SetAType(self, pos: TPosition, type: CubeFormat, data_type: TypeLike, is_trans: bool = False) -> int:
        """Describes A; at first it is ND float16 in GM."""
        return self._set_type("a", pos, type, data_type, is_trans)

    @instruction(HOST)
    def SetBType(self, pos: TPosition, type: CubeFormat, data_type: TypeLike, is_trans: bool = False) -> int:
        """Describes B; at first it is ND float16 in GM."""
        return self._set_type("b", pos, type, data_type, is_trans)

    @instruction(HOST)
    def SetCType(self, pos: TPosition, type: CubeFormat, data_type: TypeLike) -> int:
        """Describes C; at first it is ND float32 in GM."""
        return self._set_type("c", pos, type, data_type)

    @instruction(HOST)
    def SetBiasType(self, pos: TPosition, type: CubeFormat, data_type: TypeLike) -> int:
        """Describes the bias; at first it is ND float32 in GM."""
        return self._set_type("bias", pos, type, data_type)

    @instruction(HOST)
    def SetShape(self, m: SideOrKept, n: SideOrKept, k: SideOrKept) -> int:
        """The product to be computed; -1 is the original size."""
        self._shape = _free_or_given(m=m, n=n, k=k)
        return 0

    @instruction(HOST)
    def SetScaleAType(self, scale_pos: TPosition, scale_type: CubeFormat, is_scale_trans: bool = False) -> int:
        """Describes A's MX scales; at first they are ND in GM."""
        self._scales["a"] = scale_pos, scale_type, is_scale_trans
        return 0

    @instruction(HOST)
    def SetScaleBType(self, scale_pos: TPosition, scale_type: CubeFormat, is_scale_trans: bool = True) -> int:
        """Describes B's MX scales; at first they are ND in GM."""
        self._scales["b"] = scale_pos, scale_type, is_scale_trans
        return 0

    @instruction(HOST)
    def SetMadType(self, mad_type: MatrixMadType) -> int:
        """MXMODE makes `base_k` a multiple of 64. Every tiling of float32 made here suits HF32."""
        self._mad_type = mad_type
        return 0

    @instruction(HOST)
    def SetSparse(self, is_sparse_in: bool = False) -> int:
        """Whether B is sparse, and so takes half the room."""
        self._is_sparse = is_sparse_in
        return 0

    def _set_axes(self, side: str, *sizes: int) -> int:
        names = ("b", "s1", "n", "g", "s2") if side == "c" else "bsngd"
        self._batch |= {f"{side}_layout_info_{name}": size for name, size in zip(names, sizes, strict=True)}
        return 0

    @instruction(HOST)
    def SetALayout(self, b: Side, s: Side, n: Side, g: Side, d: Side) -> int:
        """The axes of a batch of A: batches, sequence length, heads, groups and head size."""
        return self._set_axes("a", b, s, n, g, d)

    @instruction(HOST)
    def SetBLayout(self, b: Side, s: Side, n: Side, g: Side, d: Side) -> int:
        """The axes of a batch of B."""
        return self._set_axes("b", b, s, n, g, d)

    @instruction(HOST)
    def SetCLayout(self, b: Side, s: Side, n: Side, g: Side, d: Side) -> int:
        """The axes of a batch of C. With a `g` of 1 the products along G are added to C."""
        return self._set_axes("c", b, s, n, g, d)

    @instruction(HOST)
    def SetBatchNum(self, batch: Side) -> int:
        """The most products of one `IterateBatch`."""
        self._batch["batch_num"] = batch
        return 0

    @instruction(HOST)
    def SetBatchInfoForNormal(self, batch_a: Side, batch_b: Side, m: Side, n: Side, k: Side) -> int:
        """The axes of all three operands, and the size of the batch, for `LayoutMode.NORMAL`."""
        self._set_axes("a", batch_a, m, 1, 1, k)
        self._set_axes("b", batch_b, n, 1, 1, k)
        self._set_axes("c", max(batch_a, batch_b), m, 1, 1, n)
        return self.SetBatchNum(max(batch_a, batch_b))

    @instruction(HOST)
    def SetSplitRange(
        self,
        max_base_m: SideOrKept = -1,
        max_base_n: SideOrKept = -1,
        max_base_k: SideOrKept = -1,
        min_base_m: SideOrKept = -1,
        min_base_n: SideOrKept = -1,
        min_base_k: SideOrKept = -1,
    ) -> int:
        """The manual keeps this call for later use, so it changes no tiling."""
        return 0

    @instruction(HOST)
    def SetDoubleBuffer(
        self, a: bool, b: bool, c: bool, bias: bool, trans_nd2nz: bool = True, trans_nz2nd: bool = True
    ) -> int:
        """The manual keeps this call for later use, so it changes no tiling."""
        return 0

    @overload
    def SetMatmulConfigParams(
        self,
        mm_config_type_in: Annotated[int, Within(0, 1)] = 1,
        enable_l1_cache_ub_in: bool = False,
        schedule_type_in: ScheduleType = ScheduleType.INNER_PRODUCT,
        traverse_in: MatrixTraverse = MatrixTraverse.NOSET,
        en_vec_nd2nz_in: bool = False,
    ) -> None:
        if traverse_in is not MatrixTraverse.NOSET:
            self._traverse = traverse_in

    @overload
    def SetMatmulConfigParams(self, config_params: MatmulConfigParams) -> None:
        self.SetMatmulConfigParams(*astuple(config_params))

    @instruction(HOST)
    def SetMatmulConfigParams(self, *operands: Any, **named: Any) -> None:
        """Describes the kernel's template. Every tiling made here suits them all, so only the traverse changes it."""

    @instruction(HOST, aliases={"org_k_in": "org_ka_in"})
    def SetOrgShape(self, org_m_in: Side, org_n_in: Side, org_ka_in: Side, org_kb_in: Side | None = None) -> int:
        """The whole matrices, if the product takes only part of them."""
        self._org = org_m_in, org_n_in, org_ka_in, org_kb_in or org_ka_in
        return 0

    @instruction(HOST)
    def EnableBias(self, is_bias_in: bool = False) -> int:
        """Whether the kernel will call `SetBias`."""
        self._is_bias = is_bias_in
        return 0

    SetBias = EnableBias

    @instruction(HOST)
    def SetFixSplit(self, base_m_in: SideOrKept = -1, base_n_in: SideOrKept = -1, base_k_in: SideOrKept = -1) -> int:
        """Fixes the sides of the tile; -1 leaves one free."""
        self._base = _free_or_given(base_m_in=base_m_in, base_n_in=base_n_in, base_k_in=base_k_in)
        return 0

    @instruction(HOST)
    def SetTraverse(self, traverse: MatrixTraverse) -> int:
        """Chooses `iterate_order`."""
        self._traverse = traverse
        return 0

    @instruction(HOST)
    def SetDequantType(self, dequant_type: DequantType) -> int:
        """Says whether the kernel will call `SetQuantScalar` or `SetQuantVector`. Every tiling made here suits both."""
        return 0

    @instruction(HOST)
    def SetBufferSpace(
        self, l1_size: SideOrKept = -1, l0c_size: SideOrKept = -1, ub_size: SideOrKept = -1, bt_size: SideOrKept = -1
    ) -> int:
        """The bytes that the Matmul may use; -1 is the whole memory. The emulated object needs none of UB."""
        given = _free_or_given(l1_size=l1_size, l0c_size=l0c_size, bt_size=bt_size)
        memories = Hardware.L1, Hardware.L0C, Hardware.BIAS
        self._space = {memory: size for memory, size in zip(memories, given, strict=True) if size != _FREE}
        return 0

    def _signature(self) -> Signature:
        a, b, _, _ = types = self._types
        if self._is_sparse:
            return types._replace(b=SparseMatmulType(b.pos, TPosition.GM, b.format, b.dtype, b.is_trans))
        if self._mad_type is MatrixMadType.MXMODE or a.dtype in FP4:
            a, b = (
                MatmulTypeWithScale(each.pos, pos, each.format, each.dtype, each.is_trans, each.src_pos, form, flips)
                for each, (pos, form, flips) in zip((a, b), self._scales.values(), strict=True)
            )
        return types._replace(a=a, b=b)

    def _k_unit(self) -> int:
        a = self._signature().a
        return MX_PAIR if a.scale or a.dtype in PAIRS or self._is_sparse else max(FRACTAL_ROWS, c0_of(a.dtype))

    def _product(self) -> tuple[int, ...]:
        given = self._shape or (_FREE,) * 3
        if _FREE in given and not self._org:
            raise bad_operand("GetTiling needs a shape", "call SetShape first, and with -1 also SetOrgShape")
        return tuple(self._org[axis] if size == _FREE else size for axis, size in enumerate(given))

    def _share(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        """The split with the least work for a core, then the least to load.

        Many kernels have no code for tails, so a split without them may take half as long again. A tie splits M, or N
        after `SetFixSplit`, which is what the vendor's examples count on.
        """
        unit, choices = max(self._k_unit(), c0_of(self._types.c.dtype)), []
        # An operand that the kernel has loaded into L1 is there whole.
        may_split = *(each.memory is not Hardware.L1 for each in self._types[:2]), self._splits_k
        for axis, (size, single, base) in enumerate(zip(shape, self._single, self._base, strict=True)):
            counts = range(1, (self._cores if may_split[axis] else 1) + 1)
            step, (most, least) = lcm(unit if base == _FREE else base, max(self._align[axis], 1)), self._range[axis::3]
            shares = {min(size, round_up(max(_parts(size, count), least), step)) for count in counts}
            allowed = sorted(each for each in shares if most == _FREE or each <= most)
            choices.append(allowed or [most] if single == _FREE else [min(single, size)])
        fitting = [each for each in product(*choices) if _cores_for(shape, each) <= self._cores]
        if not fitting:
            raise bad_operand(f"shares of {self._single} need more than {self._cores} cores", "raise SetDim")
        tile = [usual if base == _FREE else base for base, usual in zip(self._base, (_BASE_M, _BASE_N), strict=False)]

        def cost(share: tuple[int, ...]) -> tuple[float, int, int]:
            (m, n, k), has_tail = share, any(size % part for size, part in zip(shape, share, strict=True))
            loads = (m * _parts(n, tile[1]) + n * _parts(m, tile[0])) * k
            return m * n * k * (1.5 if has_tail else 1), loads, m if self._base[1] == _FREE else n

        return min(fitting, key=cost)

    def _fit_tiles(self, t: TCubeTiling, sizes: dict[Hardware, int]) -> None:
        """Shrinks the free sides of the tile until it fits, and then buffers as much as there is room for."""
        types = self._signature()

        def overflowing() -> list[Hardware]:
            return [memory for memory, _, size in demands(t, types) if size > sizes[memory]]

        def try_setting(**values: int) -> None:
            before = {name: getattr(t, name) for name in values}
            for change in (values, before):
                for name, value in change.items():
                    setattr(t, name, value)
                if not overflowing():
                    return

        sides = {Hardware.L0A: "mk", Hardware.L0B: "nk", Hardware.L0C: "mn", Hardware.BIAS: "n", Hardware.L1: "mnk"}
        units = {"m": FRACTAL_ROWS, "n": max(FRACTAL_ROWS, c0_of(self._types.c.dtype)), "k": self._k_unit()}
        wanted = _BASE_M, _BASE_N, _BASE_K_BYTES // self._types.a.dtype.itemsize
        for axis, most, fixed in zip("mnk", wanted, self._base, strict=True):
            free = min(most, round_up(getattr(t, f"single_core_{axis}"), units[axis]))
            setattr(t, f"base_{axis}", free if fixed == _FREE else fixed)
        while over := overflowing():
            axes = [axis for axis in sides[over[0]] if self._base["mnk".index(axis)] == _FREE]
            size, axis = max(((getattr(t, f"base_{axis}") - units[axis], axis) for axis in axes), default=(0, ""))
            if size <= 0:
                return
            setattr(t, f"base_{axis}", size)
        for steps in range(1, min(_MOST_STEPS, _parts(t.single_core_k, t.base_k)) + 1):
            try_setting(step_ka=steps, step_kb=steps, depth_a1=2 * steps, depth_b1=2 * steps)
        for name in ("db_l0a", "db_l0b", "db_l0c"):
            try_setting(**{name: 2})

    def _make(self) -> TCubeTiling:
        chip, shape, types = (self._platform or PlatformAscendC())._chip, self._product(), self._signature()
        org, sums = self._org or (*shape, shape[2]), check_signature(chip, types)
        if self._is_bias:
            check_bias(chip, self._types, sums)
        if any(part > whole for part, whole in zip((*shape, shape[2]), org, strict=True)):
            raise bad_operand(f"the shape {shape} is larger than the original shape {org}")
        if self._cores > chip.vector_cores:
            raise bad_operand(f"{self._cores} cores are asked for, and arch {chip.arch} has {chip.vector_cores}")
        share = self._share(shape)
        tiling = replace(TCubeTiling(_cores_for(shape, share), *org, *share), **self._batch)
        tiling.is_bias, tiling.iterate_order = int(self._is_bias), int(self._traverse is MatrixTraverse.FIRSTN)
        sizes = {memory: min(size, self._space.get(memory, size)) for memory, size in chip.sizes.items()}
        self._fit_tiles(tiling, sizes)
        check_limits(tiling, types, CFG_MDL, sizes, chip.vector_cores)
        return tiling

    @overload
    def GetTiling(self) -> TCubeTiling:
        self._made = self._make()
        return self._made

    @overload
    def GetTiling(self, tiling: Out[TCubeTiling]) -> int:
        self._made = self._make()
        for field in fields(self._made):
            setattr(tiling, field.name, getattr(self._made, field.name))
        return 0

    @instruction(HOST)
    def GetTiling(self, *operands: Any, **named: Any) -> Any:
        """Returns a new tiling; or fills the one given and returns 0, as the vendor's does."""

    def _result(self) -> TCubeTiling:
        if self._made is None:
            raise UsageError("there is no tiling yet; call GetTiling first")
        return self._made

    @instruction(HOST)
    def GetBaseM(self) -> int:
        """`base_m` of the last tiling made."""
        return self._result().base_m

    @instruction(HOST)
    def GetBaseN(self) -> int:
        """`base_n` of the last tiling made."""
        return self._result().base_n

    @instruction(HOST)
    def GetBaseK(self) -> int:
        """`base_k` of the last tiling made."""
        return self._result().base_k


def _cores_for(shape: tuple[int, ...], share: tuple[int, ...]) -> int:
    return _parts(shape[0], share[0]) * _parts(shape[1], share[1]) * _parts(shape[2], share[2])


class MultiCoreMatmulTiling(MatmulApiTiling):
    """Also splits M and N between cores. The kernel finds its share from its block index."""

    @instruction(HOST)
    def SetDim(self, dim: Side) -> int:
        """The most cores to use: cube cores, or for a mix kernel vector cores. At first it is 1."""
        self._cores = dim
        return 0

    @instruction(HOST)
    def SetSingleShape(
        self, single_m_in: SideOrKept = -1, single_n_in: SideOrKept = -1, single_k_in: SideOrKept = -1
    ) -> int:
        """Fixes the sides of one core's share; -1 leaves one free."""
        self._single = _free_or_given(single_m_in=single_m_in, single_n_in=single_n_in, single_k_in=single_k_in)
        return 0

    @instruction(HOST)
    def EnableMultiCoreSplitK(self, flag: bool) -> int:
        """Lets K be split too; the kernel then adds its part to C atomically."""
        self._splits_k = flag
        return 0

    SetSplitK = EnableMultiCoreSplitK

    @instruction(HOST)
    def SetSingleRange(
        self,
        max_m: SideOrKept = -1,
        max_n: SideOrKept = -1,
        max_k: SideOrKept = -1,
        min_m: SideOrKept = -1,
        min_n: SideOrKept = -1,
        min_k: SideOrKept = -1,
    ) -> int:
        """Bounds the sides of one core's share; -1 leaves a bound out."""
        self._range = *_free_or_given(max_m=max_m, max_n=max_n, max_k=max_k), min_m, min_n, min_k
        return 0

    @instruction(HOST)
    def SetAlignSplit(self, align_m: SideOrKept, align_n: SideOrKept, align_k: SideOrKept) -> int:
        """Makes each side of a share a multiple of these, unless it is the whole side; -1 or 0 leaves one free."""
        self._align = align_m, align_n, align_k
        return 0

    @instruction(HOST)
    def EnableL1BankConflictOptimise(self) -> bool:
        """Whether the kernel may use `enable_l1_bank_conflict_optimise`. No tiling made here is planned for it."""
        return False

    @instruction(HOST)
    def GetSingleShape(self) -> tuple[int, int, int]:
        """One core's share in the last tiling made."""
        made = self._result()
        return made.single_core_m, made.single_core_n, made.single_core_k

    @instruction(HOST)
    def GetCoreNum(self) -> tuple[int, int, int]:
        """The cores that the last tiling uses: in all, along M and along N."""
        made, (m, n, _) = self._result(), self._product()
        return made.used_core_num, _parts(m, made.single_core_m), _parts(n, made.single_core_n)


class BatchMatmulTiling(MatmulApiTiling):
    """Makes the tiling of one core's batches."""

    @instruction(HOST)
    def GetCoreNum(self) -> tuple[int, int, int, int, int]:
        """The cores that the last tiling uses: in all, along M and N, and along the batches of each. All are 1."""
        return (self._result().used_core_num,) * 5


@instruction(HOST)
def make_matmul_tiling(
    m: Side,
    n: Side,
    k: Side,
    dtype: TypeLike = F16,
    cores: Side = 1,
    *,
    is_bias: bool = False,
    is_trans_a: bool = False,
    is_trans_b: bool = False,
) -> TCubeTiling:
    """A valid tiling of an `m` by `k` matrix times a `k` by `n` one of `dtype`, over at most `cores` cores."""
    sums = accumulator_type("Matmul", CHIPS[options().arch], element_type(dtype), element_type(dtype))
    maker, place = MultiCoreMatmulTiling(), (TPosition.GM, CubeFormat.ND)
    maker.SetAType(*place, dtype, is_trans_a)
    maker.SetBType(*place, dtype, is_trans_b)
    maker.SetCType(*place, sums)
    maker.SetBiasType(*place, sums)
    maker.SetShape(m, n, k)
    maker.SetDim(cores)
    maker.EnableBias(is_bias)
    return maker.GetTiling()
