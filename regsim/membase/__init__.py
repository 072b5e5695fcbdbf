"""MemBase instructions: vector operations from UB to UB."""

from regsim.membase.arithmetic import Add

__all__ = ["Add"]
