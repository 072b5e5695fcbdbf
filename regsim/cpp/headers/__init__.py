"""Writes the C++ headers that follow from the table of instructions. Run `python -m regsim.cpp.headers`."""

from collections.abc import Iterable
from pathlib import Path

from regsim.cpp.headers import absent, host, paths, prototypes, threads, types

INCLUDE = Path(__file__).parent.parent / "include"
_HEADING = "// Written by `python -m regsim.cpp.headers`; do not edit.\n#pragma once\n"


def _text(lines: Iterable[str]) -> str:
    return _HEADING + "".join(f"{line}\n" for line in lines)


def _forwarding(target: str) -> str:
    return _text(f'#include "{each}"' for each in ("regsim/host/enter.h", target, "regsim/host/leave.h"))


def generate() -> dict[str, str]:
    """The text of each generated header, by its path below `INCLUDE`."""
    parts = {
        "builtin_types": types.declarations("builtin"),
        "shared_types": types.declarations("shared"),
        "host_calls": host.declarations(),
        "kernel_types": types.declarations("kernel"),
        "register_types": types.declarations("register"),
        "matmul_types": types.declarations("matmul"),
        "kernel_calls": prototypes.kernel_calls(),
        "register_calls": prototypes.register_calls(),
        "thread_calls": threads.namespace_calls(),
        "thread_functions": threads.global_calls(),
        "absent": absent.declarations(),
    }
    own = {f"regsim/generated/{name}.h": _text(lines) for name, lines in parts.items()}
    refused = {path: _text([f"#error regsim does not emulate {what}"]) for path, what in paths.REFUSED.items()}
    return own | refused | {path: _forwarding(target) for path, target in paths.FORWARDED.items()}
