"""Decides which functions are compiled into their callers.

Nearly all are: an object that no call can see leaves memory, and its members become Python's local variables.
"""

from collections import Counter
from collections.abc import Sequence

from regsim.cpp.ir.module import Module
from regsim.errors import CompileError

#: Both count lines of Clang's IR, of which a call of an instruction takes a few hundred.
_LARGEST_REPEATED, MOST_LINES = 20_000, 3_000_000
DEVICE_FUNCTIONS = ("simd_vf", "simt_vf")


def _callees_first(calls: dict[str, Counter[str]], roots: Sequence[str]) -> tuple[list[str], set[str]]:
    """Also finds at least one function on each cycle."""
    order, recursive, seen = [], set(), set()
    path = {"": iter(roots)}
    while path:
        callee = next(next(reversed(path.values())), None)
        if callee is None:
            order.append(path.popitem()[0])
        elif callee in path:
            recursive.add(callee)
        elif callee not in seen:
            seen.add(callee)
            path[callee] = iter(calls[callee])
    return order[:-1], recursive


def kept_apart(module: Module, roots: Sequence[str], functions: Sequence[str], entry_is_compiled: bool) -> set[str]:
    """The roots, vector and SIMT functions, recursive ones, and large ones that a body calls at several places."""
    calls = {name: Counter(filter(module.functions.__contains__, module.references(name))) for name in functions}
    order, recursive = _callees_first(calls, [*roots, *functions])
    compiled = [name for name in functions if module.is_marked(name, *DEVICE_FUNCTIONS)]
    apart = {*roots, *recursive, *compiled}
    # A scope begins in a constructor, which Clang may wrap in a second one.
    with_scopes = {name for name in functions if "__regsim_scope_begin" in module.references(name)}
    with_scopes |= {name for name in functions if not with_scopes.isdisjoint(calls[name]) and not module.is_users(name)}
    with_scopes |= {name for name in functions if not with_scopes.isdisjoint(calls[name])}
    in_compiled_code = module.reached_from(
        [*compiled, *(roots if entry_is_compiled else ()), *(callee for name in with_scopes for callee in calls[name])]
    )
    call_counts, sizes = Counter(callee for each in calls.values() for callee in each.elements()), dict[str, int]()
    for name in order:
        inlined = (count * sizes[callee] for callee, count in calls[name].items() if callee not in apart)
        size = sizes[name] = module.functions[name].count("\n") + sum(inlined)
        if size > MOST_LINES:
            message = f"with its calls compiled in, this function has over {MOST_LINES:,} LLVM instructions"
            raise CompileError(message, line=module.line(name), fix="call helpers from loops instead of many times")
        if (
            size > _LARGEST_REPEATED
            and call_counts[name] > 1
            and name not in in_compiled_code
            and module.is_users(name)
        ):
            apart.add(name)
    return apart
