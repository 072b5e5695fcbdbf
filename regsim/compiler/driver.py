"""Compiles a function for the kinds of values that it is called with, and finds that code again."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from regsim.codegen.emitter import Emitter, emitting
from regsim.codegen.jit import compile_function
from regsim.compiler.capture import Capture, Unreadable
from regsim.compiler.python.device_warnings import warning_once
from regsim.errors import CompileError, Error
from regsim.lanes.numbers.scalars import NeededAtCompileTime
from regsim.sites import PINNED_LINE, Line, current_line, users_line

#: Takes the roots; runs the code and returns True, or returns False if the code is not for these values.
Variant = Callable[..., bool]
#: Emits the whole function, given what has to be fixed at compile time.
Trace = Callable[[Emitter, Capture, set[Hashable]], object]

_MANY_VARIANTS, _MOST_VARIANTS = 32, 256


def run(variants: list[Variant], roots: tuple[Any, ...], compile_new: Callable[[int], Variant]) -> None:
    """Runs the variant that fits, after compiling it if there is none. The latest used is tried first."""
    for k, variant in enumerate(tuple(variants)):
        if variant(*roots):
            if k:
                variants[:] = [variant, *(each for each in variants if each is not variant)]
            return
    variant = compile_new(len(variants))
    variants[:] = [variant, *variants[: _MOST_VARIANTS - 1]]
    if not variant(*roots):
        code = roots[0].__code__
        message = f"something that {code.co_name} reads from outside gives a different object each time it is read"
        raise CompileError(
            message, line=users_line(code.co_filename, code.co_firstlineno), fix="pass it as an argument"
        )


def compile_variant(roots: dict[str, Any], trace: Trace, earlier: int) -> Variant:
    """`roots` names the function, `f`, and whatever else the paths of captured values start from.

    `earlier` is how many variants there are already.
    """
    code = roots["f"].__code__
    fixed: set[Hashable] = set()
    constants: dict[str, Any] = {}
    specialised: tuple[str, Line] | None = None
    token = PINNED_LINE.set(users_line(code.co_filename, code.co_firstlineno))
    try:
        while True:
            try:
                with emitting() as out, np.errstate(all="ignore"), warning_once(code, "jit"):
                    capture = Capture(out, roots, fixed, constants)
                    trace(out, capture, fixed)
                break
            except NeededAtCompileTime as needed:
                if needed.origins is None or needed.origins <= fixed:
                    message = f"{needed.use} must be known at compile time, but depends on what the function computes"
                    raise CompileError(message, fix=needed.fix) from None
                # Unrolling a loop may be enough; fixing a number costs a compilation for each of its values.
                new = needed.origins - fixed
                loops = {each for each in new if not isinstance(each, str)}
                fixed |= loops or new
                if not loops:
                    specialised = needed.use, current_line()
        machine_code = _machine_code(out, code.co_name, capture)
    except Unreadable as failed:
        cause = failed.__cause__
        raise (cause if isinstance(cause, Error) else CompileError(f"{type(cause).__name__}: {cause}")) from None
    except (Error, Warning) as error:
        raise error.with_traceback(None) from _cause(error.__cause__)
    except Exception as error:
        fix = 'write it more plainly, or use rs.config(engine="python")'
        raise CompileError(
            f"this cannot be compiled ({type(error).__name__}: {str(error)[:200]})", fix=fix
        ) from _cause(error)
    finally:
        PINNED_LINE.reset(token)
    if specialised and earlier == _MANY_VARIANTS:
        use, line = specialised
        advice = f"{code.co_name} is compiled again for each value of {use}; if it can be, compute that in the caller"
        warnings.warn_explicit(advice, UserWarning, line.filename, line.lineno)
    return capture.caller(machine_code)


def _machine_code(out: Emitter, name: str, capture: Capture) -> Callable[..., Any]:
    try:
        return compile_function(out, name, capture.blobs).call
    except RuntimeError as error:
        message = "LLVM refused the code that regsim made of this function, which is a bug in regsim"
        raise CompileError(message, fix='use rs.config(engine="python")') from _cause(error)


def _cause(error: BaseException | None) -> BaseException | None:
    """The compiler's own traceback is of use only to its maintainers, who ask for it with `python -X dev`."""
    return error if sys.flags.dev_mode else None
