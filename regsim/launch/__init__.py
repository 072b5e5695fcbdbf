"""Decorators, host arguments and dispatch."""

from regsim.launch.arrays import workspace
from regsim.launch.functions import asc_vf_call, simd_vf
from regsim.launch.kernels import kernel

__all__ = ["asc_vf_call", "kernel", "simd_vf", "workspace"]
