"""Runs Ascend C source as it is. Clang compiles it against regsim's headers, and its IR is lowered to Python."""

from regsim.cpp.clang.driver import INCLUDE
from regsim.cpp.structs import Struct
from regsim.cpp.unit import Unit, load

__all__ = ["INCLUDE", "Struct", "Unit", "load"]
