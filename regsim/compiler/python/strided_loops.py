"""Finds the Python loops in which the threads of a block may walk through memory side by side."""

import ast

from regsim.program import LoopKind, Program
from regsim.state.threads import WARP


def mark_strided_loops(program: Program) -> None:
    for loop in program.loops:
        match loop.node.iter.args if loop.kind is LoopKind.COUNTED else ():
            case [_, _, ast.Constant(int(step))]:
                loop.strided = step >= WARP
            case [_, _, expression]:
                loop.strided = not isinstance(expression, ast.UnaryOp)
