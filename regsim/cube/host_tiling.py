"""The host's side of a Matmul: making a valid tiling from a shape and a number of cores."""

from dataclasses import fields
from itertools import product
from typing import Any, overload

from regsim.arch import CHIPS, Choice, Hardware, TPosition, round_up
from regsim.cube.layouts import FRACTAL_ROWS, c0_of
from regsim.cube.matmul_config import CFG_MDL
from regsim.cube.matmul_settings import Side, SideOrKept
from regsim.cube.matmul_types import CubeFormat, MatmulType, Signature, check_bias, check_signature
from regsim.cube.numerics import accumulator_type
from regsim.cube.tiling import TCubeTiling, check_limits, demands
from regsim.errors import UsageError, bad_operand
from regsim.formats import F16, F32, TypeLike, element_type
from regsim.isa import HOST, Out, instruction
from regsim.options import options
from regsim.scalar.platform import PlatformAscendC

__all__ = ["DequantType", "MatmulApiTiling", "MatrixTraverse", "MultiCoreMatmulTiling", "make_matmul_tiling"]

#: The manual's suggested tile, whose K is 128 bytes.
_BASE_M, _BASE_N, _BASE_K_BYTES = 128, 256, 128
_MOST_STEPS = 4
_FREE = -1


class MatrixTraverse(Choice):
    """The axis along which `Iterate` advances first."""

    NOSET = 0
    FIRSTM = 1
    FIRSTN = 2


class DequantType(Choice):
    """Whether C is scaled by one parameter, or by one for each column."""

    SCALAR = 0
    TENSOR = 1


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
    def SetShape(self, m: Side, n: Side, k: Side) -> int:
        """The product to be computed."""
        self._shape = m, n, k
        return 0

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

    def _share(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        """The split with the least work for a core, and among those the least to load."""
        unit = max(FRACTAL_ROWS, c0_of(self._types.a.dtype), c0_of(self._types.c.dtype))
        choices = []
        for axis, (size, single, base) in enumerate(zip(shape, self._single, self._base, strict=True)):
            counts = range(1, (self._cores if axis < 2 or self._splits_k else 1) + 1)
            shares = {min(size, round_up(_parts(size, count), unit if base == _FREE else base)) for count in counts}
            choices.append(sorted(shares) if single == _FREE else [min(single, size)])
        fitting = [each for each in product(*choices) if _cores_for(shape, each) <= self._cores]
        if not fitting:
            raise bad_operand(f"shares of {self._single} need more than {self._cores} cores", "raise SetDim")
        return min(fitting, key=lambda each: (each[0] * each[1] * each[2], (each[0] + each[1]) * each[2], -each[1]))

    def _fit_tiles(self, t: TCubeTiling, sizes: dict[Hardware, int]) -> None:
        """Shrinks the free sides of the tile until it fits, and then buffers as much as there is room for."""

        def overflowing() -> list[Hardware]:
            return [memory for memory, _, size in demands(t, self._types) if size > sizes[memory]]

        def try_setting(**values: int) -> None:
            before = {name: getattr(t, name) for name in values}
            for change in (values, before):
                for name, value in change.items():
                    setattr(t, name, value)
                if not overflowing():
                    return

        sides = {Hardware.L0A: "mk", Hardware.L0B: "nk", Hardware.L0C: "mn", Hardware.BIAS: "n", Hardware.L1: "mnk"}
        k_unit = max(FRACTAL_ROWS, c0_of(self._types.a.dtype))
        units = {"m": FRACTAL_ROWS, "n": max(FRACTAL_ROWS, c0_of(self._types.c.dtype)), "k": k_unit}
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
        chip, shape = (self._platform or PlatformAscendC())._chip, self._shape or self._org[:3]
        if not shape:
            raise bad_operand("GetTiling needs a shape", "call SetShape first")
        org, sums = self._org or (*shape, shape[2]), check_signature(chip, self._types)
        if self._is_bias:
            check_bias(chip, self._types, sums)
        if any(part > whole for part, whole in zip((*shape, shape[2]), org, strict=True)):
            raise bad_operand(f"the shape {shape} is larger than the original shape {org}")
        if self._cores > chip.vector_cores:
            raise bad_operand(f"{self._cores} cores are asked for, and arch {chip.arch} has {chip.vector_cores}")
        share = self._share(shape)
        tiling = TCubeTiling(_cores_for(shape, share), *org, *share)
        tiling.is_bias, tiling.iterate_order = int(self._is_bias), int(self._traverse is MatrixTraverse.FIRSTN)
        sizes = {memory: min(size, self._space.get(memory, size)) for memory, size in chip.sizes.items()}
        self._fit_tiles(tiling, sizes)
        check_limits(tiling, self._types, CFG_MDL, sizes, chip.vector_cores)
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

    @instruction(HOST)
    def GetSingleShape(self) -> tuple[int, int, int]:
        """One core's share in the last tiling made."""
        made = self._result()
        return made.single_core_m, made.single_core_n, made.single_core_k

    @instruction(HOST)
    def GetCoreNum(self) -> tuple[int, int, int]:
        """The cores that the last tiling uses: in all, along M and along N."""
        made, (m, n, _) = self._result(), self._shape or self._org[:3]
        return made.used_core_num, _parts(m, made.single_core_m), _parts(n, made.single_core_n)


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
