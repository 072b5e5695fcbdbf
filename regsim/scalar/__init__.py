"""The scalar unit: conversions, integer helpers and the core's place in the launch."""

from regsim.scalar.arithmetic import CeilDivision, bit_cast, static_cast, trunc_div, trunc_mod
from regsim.scalar.system import GetBlockIdx, GetBlockNum

__all__ = ["CeilDivision", "GetBlockIdx", "GetBlockNum", "bit_cast", "static_cast", "trunc_div", "trunc_mod"]
