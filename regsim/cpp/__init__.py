"""Runs Ascend C source as it is. Clang compiles it against regsim's headers, and its IR is lowered to Python."""

from regsim.cpp.clang.driver import INCLUDE
from regsim.cpp.exporting.exports import export
from regsim.cpp.operators.calls import Operator, operator
from regsim.cpp.operators.definitions import Refusal
from regsim.cpp.structs import Struct
from regsim.cpp.unit import Unit, load

__all__ = ["INCLUDE", "Operator", "Refusal", "Struct", "Unit", "export", "load", "operator"]
