"""Compiles vector functions."""

from typing import Any

from regsim.errors import CompileError


def run_compiled(*arguments: Any) -> None:
    raise CompileError("the jit engine takes no function yet", fix='use rs.config(engine="python")')
