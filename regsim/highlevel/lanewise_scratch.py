"""The host's helpers that give the scratch of the lanewise calls. Each returns its results in the vendor's order."""

from collections.abc import Callable, Sequence
from math import prod
from typing import Annotated, Any, NamedTuple, TypeVar, overload

from regsim.arch import BLOCK, VECTOR_REG_WIDTH, round_up
from regsim.errors import bad_operand
from regsim.formats import U32_MAX, uint32_t
from regsim.highlevel.algorithms import SinAlgo, SinConfig
from regsim.isa import HOST, Within, instruction, like
from regsim.lanes.numbers import in_range
from regsim.options import options
from regsim.scalar.platform import PlatformAscendC

Function = TypeVar("Function", bound=Callable[..., Any])
TypeSize = Annotated[int, Within(1, 8)]
#: The most and the least bytes; or the tensors that are alive at once, and the bytes beyond them.
Pair = tuple[int, int]
REPEAT = VECTOR_REG_WIDTH


def sizes_of(shape: Sequence[int], *ranks: int) -> list[int]:
    if not len(shape) or (ranks and len(shape) not in ranks):
        raise bad_operand(f"the shape has {len(shape)} axes, but needs {' or '.join(map(str, ranks)) or 'some'}")
    return [in_range(size, 1, U32_MAX, "a size in the shape") for size in shape]


def on_3510() -> bool:
    return options().arch == 3510


def named(name: str, function: Function) -> Function:
    """Enters a host helper that a factory has made."""
    function.__name__ = function.__qualname__ = name
    return instruction(HOST)(function)


class Multiples(NamedTuple):
    """A scratch in multiples of the source: for 16-bit types, for float32, and for float32 with `is_reuse_source`."""

    narrow: int
    wide: int
    reusing: int = 0
    #: The least bytes of a 16-bit source that a step takes.
    narrow_step: int = REPEAT

    def of(self, type_size: int, reuses: bool = False) -> int:
        return self.narrow if type_size != 4 else (reuses and self.reusing) or self.wide

    def bounds(self, size: int, type_size: int, reuses: bool) -> Pair:
        multiple, step = self.of(type_size, reuses), REPEAT if type_size == 4 else self.narrow_step
        return multiple * max(size, step), multiple * step

    def least_for(self, size: int, type_size: int, reuses: bool) -> int:
        """A source of less than a repeat needs less than the helper's minimum."""
        return min(self.bounds(size, type_size, reuses)[1], self.of(type_size, reuses) * size)


#: For Atlas A2 and A3, by the name of the call.
MULTIPLES = {
    **dict.fromkeys(("Acos", "Asin", "Cosh"), Multiples(6, 2)),
    **dict.fromkeys(("Acosh", "Ceil", "Trunc"), Multiples(2, 1)),
    **dict.fromkeys(("Atanh", "Sinh", "Tanh"), Multiples(4, 1)),
    **dict.fromkeys(("Asinh", "Sign", "Gelu", "FasterGelu", "FasterGeluV2"), Multiples(3, 3)),
    **dict.fromkeys(("Sin", "Cos"), Multiples(8, 3, 2)),
    **dict.fromkeys(("Axpy", "Frac", "GeGLU"), Multiples(4, 0)),
    **dict.fromkeys(("Sigmoid", "Xor"), Multiples(1, 1)),
    **dict.fromkeys(("Hypot", "Log", "Log10", "Silu", "Swish"), Multiples(0, 0)),
    "Atan": Multiples(12, 5), "Digamma": Multiples(16, 7, 6), "Erf": Multiples(8, 3), "Erfc": Multiples(16, 7),
    "Exp": Multiples(8, 3, 2, REPEAT // 2), "Floor": Multiples(2, 0), "Fmod": Multiples(8, 1),
    "Lgamma": Multiples(26, 8, 7), "Log2": Multiples(2, 0, 0, REPEAT // 2), "Power": Multiples(14, 4, 0, REPEAT // 2),
    "ReGlu": Multiples(6, 1), "Round": Multiples(1, 0), "SwiGLU": Multiples(6, 0), "Tan": Multiples(10, 4),
}  # fmt: skip


def _bounds(call: str, shape: Sequence[int], type_size: int, reuses: bool = False) -> Pair:
    count = prod(sizes_of(shape))
    if call == "Lgamma" and on_3510():
        return 4 * count, 4 * count
    if call == "Digamma" and on_3510():
        return (Multiples(4, 0).bounds(count * type_size, type_size, False)[0],) * 2
    return MULTIPLES[call].bounds(count * type_size, type_size, reuses)


def _sizes(call: str, suffix: str = "MaxMinTmpSize") -> Callable[[Sequence[int], int, bool], Pair]:
    def sizes(src_shape: Sequence[int], type_size: TypeSize, is_reuse_source: bool) -> Pair:
        """The most bytes of scratch that its call can use, and the least that it needs."""
        return _bounds(call, src_shape, type_size, is_reuse_source)

    return named(f"Get{call}{suffix}", sizes)


def _factor(call: str) -> Callable[[int], Pair]:
    def factor(type_size: TypeSize) -> Pair:
        """The scratch of its call in multiples of the source, and the bytes beyond that."""
        return MULTIPLES[call].of(type_size), 0

    return named(f"Get{call}TmpBufferFactorSize", factor)


def _helpers(call: str) -> tuple[Callable[[Sequence[int], int, bool], Pair], Callable[[int], Pair]]:
    return _sizes(call), _factor(call)


def _for_platform(call: str) -> tuple[Callable[..., Pair], Callable[..., Pair]]:
    """Of these calls only `Round` needs scratch, on Atlas A2 and A3."""

    def multiples(platform: PlatformAscendC) -> Multiples:
        return MULTIPLES[call] if call in MULTIPLES and platform._chip.arch == 2201 else Multiples(0, 0)

    def sizes(
        ascendc_platform: PlatformAscendC, src_shape: Sequence[int], type_size: TypeSize, is_reuse_source: bool
    ) -> Pair:
        """The most bytes of scratch that its call can use, and the least that it needs."""
        return multiples(ascendc_platform).bounds(prod(sizes_of(src_shape)) * type_size, type_size, False)

    def factor(ascendc_platform: PlatformAscendC, type_size: TypeSize) -> Pair:
        """The scratch of its call in multiples of the source, and the bytes beyond that."""
        return multiples(ascendc_platform).of(type_size), 0

    return named(f"Get{call}MaxMinTmpSize", sizes), named(f"Get{call}TmpBufferFactorSize", factor)


GetAcosMaxMinTmpSize, GetAcosTmpBufferFactorSize = _helpers("Acos")
GetAcoshMaxMinTmpSize, GetAcoshTmpBufferFactorSize = _helpers("Acosh")
GetAsinMaxMinTmpSize, GetAsinTmpBufferFactorSize = _helpers("Asin")
GetAsinhMaxMinTmpSize, GetAsinhTmpBufferFactorSize = _helpers("Asinh")
GetAtanMaxMinTmpSize, GetAtanTmpBufferFactorSize = _helpers("Atan")
GetAtanhMaxMinTmpSize, GetAtanhTmpBufferFactorSize = _helpers("Atanh")
GetAxpyMaxMinTmpSize, GetAxpyTmpBufferFactorSize = _helpers("Axpy")
GetCeilMaxMinTmpSize, GetCeilTmpBufferFactorSize = _helpers("Ceil")
GetCoshMaxMinTmpSize, GetCoshTmpBufferFactorSize = _helpers("Cosh")
GetDigammaMaxMinTmpSize, GetDigammaTmpBufferFactorSize = _helpers("Digamma")
GetErfMaxMinTmpSize, GetErfTmpBufferFactorSize = _helpers("Erf")
GetErfcMaxMinTmpSize, GetErfcTmpBufferFactorSize = _helpers("Erfc")
GetExpMaxMinTmpSize, GetExpTmpBufferFactorSize = _helpers("Exp")
GetFloorMaxMinTmpSize, GetFloorTmpBufferFactorSize = _helpers("Floor")
GetFmodMaxMinTmpSize, GetFmodTmpBufferFactorSize = _helpers("Fmod")
GetFracMaxMinTmpSize, GetFracTmpBufferFactorSize = _helpers("Frac")
GetGeGLUMaxMinTmpSize, GetGeGLUTmpBufferFactorSize = _helpers("GeGLU")
GetHypotMaxMinTmpSize, GetHypotTmpBufferFactorSize = _helpers("Hypot")
GetLgammaMaxMinTmpSize, GetLgammaTmpBufferFactorSize = _helpers("Lgamma")
GetLogMaxMinTmpSize, GetLogTmpBufferFactorSize = _helpers("Log")
GetLog2MaxMinTmpSize, GetLog2TmpBufferFactorSize = _helpers("Log2")
GetLog10MaxMinTmpSize, GetLog10TmpBufferFactorSize = _helpers("Log10")
GetSignMaxMinTmpSize, GetSignTmpBufferFactorSize = _helpers("Sign")
GetSinhMaxMinTmpSize, GetSinhTmpBufferFactorSize = _helpers("Sinh")
GetTanMaxMinTmpSize, GetTanTmpBufferFactorSize = _helpers("Tan")
GetTanhMaxMinTmpSize, GetTanhTmpBufferFactorSize = _helpers("Tanh")
GetTruncMaxMinTmpSize, GetTruncTmpBufferFactorSize = _helpers("Trunc")
GetXorMaxMinTmpSize, GetXorTmpBufferFactorSize = _helpers("Xor")
GetBitwiseAndMaxMinTmpSize, GetBitwiseAndTmpBufferFactorSize = _for_platform("BitwiseAnd")
GetBitwiseNotMaxMinTmpSize, GetBitwiseNotTmpBufferFactorSize = _for_platform("BitwiseNot")
GetBitwiseOrMaxMinTmpSize, GetBitwiseOrTmpBufferFactorSize = _for_platform("BitwiseOr")
GetBitwiseXorMaxMinTmpSize, GetBitwiseXorTmpBufferFactorSize = _for_platform("BitwiseXor")
GetFmaMaxMinTmpSize, GetFmaTmpBufferFactorSize = _for_platform("Fma")
GetIsInfMaxMinTmpSize, GetIsInfTmpBufferFactorSize = _for_platform("IsInf")
GetIsNanMaxMinTmpSize, GetIsNanTmpBufferFactorSize = _for_platform("IsNan")
GetLogicalAndMaxMinTmpSize, GetLogicalAndTmpBufferFactorSize = _for_platform("LogicalAnd")
GetLogicalAndsMaxMinTmpSize, GetLogicalAndsTmpBufferFactorSize = _for_platform("LogicalAnds")
GetLogicalNotMaxMinTmpSize, GetLogicalNotTmpBufferFactorSize = _for_platform("LogicalNot")
GetLogicalOrMaxMinTmpSize, GetLogicalOrTmpBufferFactorSize = _for_platform("LogicalOr")
GetLogicalOrsMaxMinTmpSize, GetLogicalOrsTmpBufferFactorSize = _for_platform("LogicalOrs")
GetLogicalXorMaxMinTmpSize, GetLogicalXorTmpBufferFactorSize = _for_platform("LogicalXor")
GetRintMaxMinTmpSize, GetRintTmpBufferFactorSize = _for_platform("Rint")
GetRoundMaxMinTmpSize, GetRoundTmpBufferFactorSize = _for_platform("Round")
GetWhereMaxMinTmpSize, GetWhereTmpBufferFactorSize = _for_platform("Where")
GetReGluMaxMinTmpSize, GetSigmoidMaxMinTmpSize = _sizes("ReGlu"), _sizes("Sigmoid")
GetSiluTmpSize, GetSwishTmpSize = _sizes("Silu", "TmpSize"), _sizes("Swish", "TmpSize")
GetSwiGLUTmpBufferFactorSize = _factor("SwiGLU")


def _to_reduce_angles(shape: Sequence[int]) -> Pair:
    return (8 * round_up(prod(sizes_of(shape))) + BLOCK,) * 2


def _factor_to_reduce_angles(type_size: int) -> Pair:
    return (2, BLOCK) if type_size == 4 else (4, 0)


@overload
def _sine_sizes(src_shape: Sequence[int], type_size: TypeSize, is_reuse_source: bool) -> Pair:
    return _bounds("Sin", src_shape, type_size, is_reuse_source)


@overload
def _sine_sizes(config: SinConfig, src_shape: Sequence[int], type_size: TypeSize, is_reuse_source: bool) -> Pair:
    return _to_reduce_angles(src_shape) if config.algo is SinAlgo.RADIAN_REDUCTION else (0, 0)


def _sine_sizes(*operands: Any, **options: Any) -> Any: ...


@overload
def _sine_factor(type_size: TypeSize) -> Pair:
    return MULTIPLES["Sin"].of(type_size), 0


@overload
def _sine_factor(config: SinConfig, type_size: TypeSize) -> Pair:
    return _factor_to_reduce_angles(type_size) if config.algo is SinAlgo.RADIAN_REDUCTION else (0, 0)


def _sine_factor(*operands: Any, **options: Any) -> Any: ...


@like(_sine_sizes, HOST)
def GetSinMaxMinTmpSize() -> None:
    """The most and the least bytes of scratch for `Sin` or `Cos`. A `config` is for arch 3510."""


@like(_sine_factor, HOST)
def GetSinTmpBufferFactorSize() -> None:
    """Their scratch in multiples of the source, and the bytes beyond that."""


GetCosMaxMinTmpSize, GetCosTmpBufferFactorSize = GetSinMaxMinTmpSize, GetSinTmpBufferFactorSize


@instruction(HOST)
def GetSinCosMaxMinTmpSize(
    ascendc_platform: PlatformAscendC, src_shape: Sequence[int], type_size: TypeSize, is_reuse_source: bool
) -> Pair:
    """The most and the least bytes of scratch for `SinCos`."""
    return _to_reduce_angles(src_shape)


@instruction(HOST)
def GetSinCosTmpBufferFactorSize(ascendc_platform: PlatformAscendC, type_size: TypeSize) -> Pair:
    """Its scratch in multiples of the source, and the bytes beyond that."""
    return _factor_to_reduce_angles(type_size)


@instruction(HOST)
def GetSwiGLUMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize, is_reuse_source: bool = False) -> Pair:
    """The most and the least bytes of scratch for `SwiGLU`."""
    return _bounds("SwiGLU", src_shape, type_size)


@instruction(HOST)
def GetClampMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize, is_reuse_source: bool) -> Pair:
    """The most and the least bytes of scratch for `ClampMax` and `ClampMin`."""
    return max(prod(sizes_of(src_shape)), REPEAT // type_size), REPEAT // type_size


@instruction(HOST)
def GetClampTmpBufferFactorSize(type_size: TypeSize) -> Pair:
    """Their scratch in multiples of the source, and the bytes beyond that."""
    return 1, 0


@instruction(HOST)
def GetGeluMaxMinTmpSize(src_shape: Sequence[int], type_size: TypeSize) -> Pair:
    """The most and the least bytes of scratch for the three kinds of `Gelu`."""
    return _bounds("Gelu", src_shape, 4)


@instruction(HOST)
def GetGeluMaxTmpSize(src_shape: Sequence[int], type_size: TypeSize) -> uint32_t:
    """The first result of `GetGeluMaxMinTmpSize`."""
    return _bounds("Gelu", src_shape, 4)[0]


@instruction(HOST)
def GetGeluMinTmpSize(src_shape: Sequence[int], type_size: TypeSize) -> uint32_t:
    """The second result of `GetGeluMaxMinTmpSize`."""
    return _bounds("Gelu", src_shape, 4)[1]


@instruction(HOST)
def GetPowerTmpBufferFactorSize(
    base_is_tensor: bool, exp_is_tensor: bool, type_is_int: bool, type_size: TypeSize
) -> Pair:
    """The scratch of `Power` in multiples of the source, and the bytes beyond that."""
    if on_3510():
        return 0 if type_is_int else 12 // type_size, 0
    has_scalar = not (base_is_tensor and exp_is_tensor)
    if type_is_int:
        return 6 + has_scalar, 0
    return MULTIPLES["Power"].of(type_size) + (has_scalar and type_size == 4), REPEAT


@instruction(HOST)
def GetPowerMaxMinTmpSize(
    src_shape1: Sequence[int], src_shape2: Sequence[int], type_is_int: bool, type_size: TypeSize, is_reuse_source: bool
) -> Pair:
    """The most and the least bytes of scratch for `Power`. A scalar has the shape `[1]`."""
    base, exponent = sizes_of(src_shape1), sizes_of(src_shape2)
    multiple, extra = GetPowerTmpBufferFactorSize(base != [1], exponent != [1], type_is_int, type_size)
    size = prod(exponent if base == [1] else base) * type_size
    most, least = Multiples(multiple, multiple, 0, REPEAT // 2).bounds(size, type_size, False)
    return (multiple * size,) * 2 if on_3510() else (most + extra, least + extra)


globals()["__all__"] = [name for name in globals() if name.startswith("Get")]
