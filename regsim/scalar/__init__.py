"""The scalar unit: conversions, integer helpers, special registers and the core's place in the launch."""

from regsim.ops.modes import CMPMODE, RoundMode
from regsim.scalar.arithmetic import CeilDivision, bit_cast, static_cast, trunc_div, trunc_mod
from regsim.scalar.special import (
    ClearSpr,
    GetCtrlSpr,
    GetSaturationFlag,
    GetSpr,
    ResetCtrlSpr,
    SaturationMode,
    SetCtrlSpr,
    SetSaturationFlag,
    SpecialPurposeReg,
)
from regsim.scalar.system import GetBlockIdx, GetBlockNum

__all__ = [
    "CMPMODE",
    "CeilDivision",
    "ClearSpr",
    "GetBlockIdx",
    "GetBlockNum",
    "GetCtrlSpr",
    "GetSaturationFlag",
    "GetSpr",
    "ResetCtrlSpr",
    "RoundMode",
    "SaturationMode",
    "SetCtrlSpr",
    "SetSaturationFlag",
    "SpecialPurposeReg",
    "bit_cast",
    "static_cast",
    "trunc_div",
    "trunc_mod",
]
