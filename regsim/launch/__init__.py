"""Decorators, host arguments and dispatch."""

from regsim.launch.arrays import workspace
from regsim.launch.functions import asc_vf_call, simd_vf
from regsim.launch.kernels import kernel
from regsim.launch.prompt import core
from regsim.launch.threads import simt_vf

__all__ = ["asc_vf_call", "core", "kernel", "simd_vf", "simt_vf", "workspace"]
