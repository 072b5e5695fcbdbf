"""Instruction counts, cycle estimates and pipeline traces."""

from regsim.profiling.profiles import Profile, profile

__all__ = ["Profile", "profile"]
