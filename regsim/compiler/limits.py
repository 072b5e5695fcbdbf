"""The sizes beyond which a function is refused, since compiling it would take too long or overflow the stack."""

from regsim.errors import CompileError

MOST_PASSES_OF_A_LOOP = 1024
MOST_PASSES_IN_ALL = 4096
MOST_NESTED_HELPERS = 24
MOST_NESTED_LEVELS = 200
MOST_STEPS = 50_000
MOST_OPERATIONS = 1_000_000

_USE_PYTHON = 'or use rs.config(engine="python")'


def too_many_items() -> CompileError:
    message = f"this has to be unrolled, and has more than {MOST_PASSES_OF_A_LOOP:,} passes or items"
    return CompileError(message, fix=f"loop over a range whose counter indexes only memory, {_USE_PYTHON}")


def too_many_passes() -> CompileError:
    message = (
        f"the unrolled loops and comprehensions of this function have more than {MOST_PASSES_IN_ALL:,} passes in all"
    )
    return CompileError(message, fix=f"let only the innermost counter choose registers, {_USE_PYTHON}")


def too_many_helpers(is_recursive: bool) -> CompileError:
    message = f"helpers are compiled into their callers, so their calls can nest only {MOST_NESTED_HELPERS} deep"
    fix = "write the recursion as a loop" if is_recursive else "merge some of them"
    return CompileError(message, fix=f"{fix}, {_USE_PYTHON}")


def too_deep() -> CompileError:
    message = (
        f"statements, expressions and calls nest too deeply here: the limit is {MOST_NESTED_LEVELS} levels, "
        "or fewer where sys.getrecursionlimit() comes first"
    )
    return CompileError(message, fix=f"name some of the inner results, {_USE_PYTHON}")


def too_many_steps() -> CompileError:
    message = f"compiling this takes more than {MOST_STEPS:,} steps, each a statement, a call or a branch"
    return CompileError(
        message, fix=f"nest fewer loops, or call helpers from loops instead of many times, {_USE_PYTHON}"
    )


def too_large() -> CompileError:
    message = f"with its loops unrolled and its helpers compiled in, this has over {MOST_OPERATIONS:,} LLVM operations"
    return CompileError(message, fix=f"unroll less, or split the function, {_USE_PYTHON}")
