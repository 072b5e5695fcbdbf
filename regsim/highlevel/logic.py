"""Bitwise and logical operations, tests of floats, and `Where`."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from regsim.formats import BOOL, FLOATS, INTEGERS, S16, U16, int8_t, uint32_t
from regsim.highlevel.algorithms import RintConfig
from regsim.highlevel.declaring import Holds, Scratch
from regsim.highlevel.lanewise import binary, in_float32, lanewise
from regsim.isa import Within
from regsim.lanes.vector import select
from regsim.membase.arithmetic import REALS
from regsim.membase.operands import Dst, Src
from regsim.membase.prototypes import Side

__all__ = [
    "DEFAULT_BITWISE_AND_CONFIG", "DEFAULT_BITWISE_NOT_CONFIG", "DEFAULT_BITWISE_OR_CONFIG",
    "DEFAULT_BITWISE_XOR_CONFIG", "DEFAULT_IS_INF_CONFIG", "DEFAULT_IS_NAN_CONFIG", "DEFAULT_LOGICAL_ANDS_CONFIG",
    "DEFAULT_LOGICAL_AND_CONFIG", "DEFAULT_LOGICAL_NOT_CONFIG", "DEFAULT_LOGICAL_ORS_CONFIG",
    "DEFAULT_LOGICAL_OR_CONFIG", "DEFAULT_LOGICAL_XOR_CONFIG", "BitwiseAnd", "BitwiseAndConfig", "BitwiseNot",
    "BitwiseNotConfig", "BitwiseOr", "BitwiseOrConfig", "BitwiseXor", "BitwiseXorConfig", "IsFinite", "IsInf",
    "IsInfConfig", "IsNan", "IsNanConfig", "LogicalAnd", "LogicalAndConfig", "LogicalAnds", "LogicalAndsConfig",
    "LogicalNot", "LogicalNotConfig", "LogicalOr", "LogicalOrConfig", "LogicalOrs", "LogicalOrsConfig", "LogicalXor",
    "LogicalXorConfig", "Where", "Xor",
]  # fmt: skip


@dataclass
class LogicalAndsConfig:
    """Also named `LogicalOrsConfig`. Of two tensors, the one at `scalar_index` stands for its first element."""

    is_reuse_source: bool = False
    scalar_index: Annotated[int8_t, Within(0, 1)] = 1


BitwiseAndConfig = BitwiseOrConfig = BitwiseXorConfig = BitwiseNotConfig = IsInfConfig = IsNanConfig = RintConfig
LogicalAndConfig = LogicalOrConfig = LogicalXorConfig = LogicalNotConfig = RintConfig
LogicalOrsConfig = LogicalAndsConfig
DEFAULT_BITWISE_AND_CONFIG = DEFAULT_BITWISE_OR_CONFIG = DEFAULT_BITWISE_XOR_CONFIG = RintConfig()
DEFAULT_LOGICAL_AND_CONFIG = DEFAULT_LOGICAL_OR_CONFIG = DEFAULT_LOGICAL_XOR_CONFIG = RintConfig()
DEFAULT_BITWISE_NOT_CONFIG = DEFAULT_LOGICAL_NOT_CONFIG = DEFAULT_IS_INF_CONFIG = DEFAULT_IS_NAN_CONFIG = RintConfig()
DEFAULT_LOGICAL_ANDS_CONFIG = DEFAULT_LOGICAL_ORS_CONFIG = LogicalAndsConfig()

_Truths = Annotated[Dst, Holds((BOOL,))]
_Verdicts = Annotated[Dst, Holds((BOOL, None))]
_WHOLE, _ANY = {3510: INTEGERS}, {3510: (BOOL, *INTEGERS, *FLOATS)}


def _one(dst: Dst, src: Src, count: uint32_t) -> None: ...
def _two(dst: Dst, src0: Src, src1: Src, count: uint32_t) -> None: ...
def _one_truth(dst: _Truths, src: Src, count: uint32_t) -> None: ...
def _two_truths(dst: _Truths, src0: Src, src1: Src, count: uint32_t) -> None: ...
def _with_scalar(dst: _Truths, src0: Side, src1: Side, count: uint32_t) -> None: ...
def _test(dst: _Verdicts, src: Src, shared_tmp_buffer: Scratch, count: uint32_t) -> None: ...
def _plain_test(dst: _Verdicts, src: Src, cal_count: uint32_t) -> None: ...
def _choice(dst: Dst, src0: Side, src1: Side, condition: Annotated[Src, Holds((BOOL,))], count: uint32_t) -> None: ...


@lanewise(binary, "vor", (S16, U16), lambda a, b: a ^ b)
def Xor() -> None:
    """The exclusive or of the bits."""


@lanewise(_two, "vand", _WHOLE, lambda a, b: a & b, RintConfig, "config T")
def BitwiseAnd() -> None:
    """`src0 & src1`."""


@lanewise(_two, "vor", _WHOLE, lambda a, b: a | b, RintConfig, "config T")
def BitwiseOr() -> None:
    """`src0 | src1`."""


@lanewise(_two, "vor", _WHOLE, lambda a, b: a ^ b, RintConfig, "config T")
def BitwiseXor() -> None:
    """`src0 ^ src1`."""


@lanewise(_one, "vnot", _WHOLE, lambda a: ~a, RintConfig, "config T")
def BitwiseNot() -> None:
    """`~src`."""


def _of_truths(operation: Callable[..., Any]) -> Any:
    return lambda *lanes: operation(*map(in_float32(lambda x: x != 0), lanes))


_AND, _OR = _of_truths(operator.and_), _of_truths(operator.or_)


@lanewise(_two_truths, "vcmp", _ANY, _AND, RintConfig, "config T U")
def LogicalAnd() -> None:
    """Whether neither source is zero, as bools."""


@lanewise(_two_truths, "vcmp", _ANY, _OR, RintConfig, "config T U")
def LogicalOr() -> None:
    """Whether either source is not zero."""


@lanewise(_two_truths, "vcmp", _ANY, _of_truths(operator.xor), RintConfig, "config T U")
def LogicalXor() -> None:
    """Whether exactly one source is zero."""


@lanewise(_one_truth, "vcmp", _ANY, _of_truths(operator.invert), RintConfig, "config T U")
def LogicalNot() -> None:
    """Whether the source is zero."""


@lanewise(_with_scalar, "vcmp", _ANY, _AND, LogicalAndsConfig, "config T U S")
def LogicalAnds() -> None:
    """`LogicalAnd` with a number, or with the first element of a tensor."""


@lanewise(_with_scalar, "vcmp", _ANY, _OR, LogicalAndsConfig, "config T U S")
def LogicalOrs() -> None:
    """`LogicalOr` with a number, or with the first element of a tensor."""


@lanewise(_test, "vcmp", {3510: REALS}, in_float32(lambda x: x != x), RintConfig, "config T U")
def IsNan() -> None:
    """Whether each element is NaN: as bools, or as 1 and 0 in the source's type."""


@lanewise(_test, "vcmp", {3510: REALS}, in_float32(lambda x: abs(x) == math.inf), RintConfig, "config T U")
def IsInf() -> None:
    """Likewise, whether it is infinite."""


@lanewise(_plain_test, "vcmp", {3510: FLOATS}, in_float32(lambda x: abs(x) < math.inf), templates="T U")
def IsFinite() -> None:
    """Likewise, whether it is neither infinite nor NaN."""


@lanewise(_choice, "vsel", _ANY, lambda a, b, chosen: select(chosen != 0, a.bits, b.bits), templates="T U S V")
def Where() -> None:
    """`src0` where the condition holds, and `src1` elsewhere. Each is a tensor or a number."""
