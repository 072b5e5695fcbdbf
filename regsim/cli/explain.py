"""`regsim explain`: a public name from the table and its docstring, or an error code."""

import difflib
import inspect
import re
import textwrap
from collections.abc import Iterator
from enum import Enum
from typing import Any

import regsim
from regsim import absent
from regsim.errors import CODES, Error, UsageError
from regsim.formats import F32
from regsim.isa.describing import facts_of, mnemonics_of, prototypes_of
from regsim.profiling.costs import register_cost

_WIDTH = 100
FIXES = {
    "out-of-bounds": "Check the count, the strides and the tail's mask against the size of the buffer. Counts are in "
    "elements, but InitBuffer and DataCopyPad take bytes, and most strides are in 32-byte blocks.",
    "misaligned": "Start UB operands on a multiple of 32 bytes, by padding rows with DataCopyPad; or use the unaligned "
    "loads and stores, LoadUnAlign and StoreUnAlign.",
    "bad-operand": "See which types and forms the instruction takes with `regsim explain NAME`. Convert with Cast, "
    "reinterpret with .view, and give a destination that overlaps a source a buffer of its own.",
    "capacity": "Use smaller tiles or fewer buffers, and release event ids when they are done with.",
    "uninitialized": "Write the buffer or register first, with Duplicate or a copy, or mask off the lanes that were "
    "never written. The report names the load that met them.",
    "truncated-copy": "Use DataCopyPad, which takes a length in bytes, or round the count up to whole blocks.",
    "buffer-misuse": "Follow AllocTensor, EnQue, DeQue, FreeTensor on one queue, and free a tensor after its last use.",
    "pipe-hazard": "Pass the tensor through a queue, or put SetFlag and WaitFlag for the two pipes between the "
    "accesses. Within one pipe use PipeBarrier.",
    "missing-membar": "Put reg.LocalMemBar between the two, such as (MemType.VEC_STORE, MemType.VEC_LOAD) between a "
    "store and the load that reads it back.",
    "core-race": "Give each core bytes of its own, and whole 64-byte lines for scalar stores; or order the cores with "
    "SyncAll or cross-core flags; or make all the accesses atomic.",
    "thread-race": "Put a barrier between the write and the other access, or use an atomic.",
    "unflushed-store": "End each stream of StoreUnAlign with StoreUnAlignPost, and flush scalar stores to GM with "
    "DataCacheCleanAndInvalid.",
    "sync-misuse": "Match each SetFlag with one WaitFlag before it is set again and before the kernel ends, and let "
    "every thread reach each barrier.",
    "deadlock": "Make sure that the SetFlag, EnQue or FreeTensor comes first, also in the first pass of a loop, and "
    "that every core reaches the same cross-core calls.",
}


def _public() -> dict[str, Any]:
    """Every public name as a user writes it after `rs.`, with the methods of classes."""
    names = {}
    for name in regsim.__all__:
        value = names[name] = getattr(regsim, name)
        if inspect.ismodule(value) and value.__name__ == f"regsim.{name}":
            names |= {f"{name}.{inner}": getattr(value, inner) for inner in value.__all__}
    for name, value in list(names.items()):
        if inspect.isclass(value) and not issubclass(value, Enum):
            names |= {f"{name}.{method}": getattr(value, method) for method in _methods(value)}
    return names


def _methods(kind: type) -> list[str]:
    """The vendor's methods start with a capital; of ours, those with a docstring are meant for users."""
    members = inspect.getmembers(kind, lambda each: inspect.isfunction(each) or inspect.ismethod(each))
    return [name for name, method in members if name[0].isupper() or name[0] != "_" and method.__doc__]


def _wrapped(text: str, indent: str = "  ") -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=indent, subsequent_indent=indent + "    " * (indent == ""))


def _prototype(name: str, function: Any) -> str:
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return name
    parameters = [each.replace(annotation=each.empty) for each in signature.parameters.values() if each.name != "self"]
    text = str(signature.replace(parameters=parameters, return_annotation=signature.empty))
    return _wrapped(name + re.sub(r"<(\w+\.\w+): [^>]*>", r"\1", text), "")


def _facts(value: Any) -> Iterator[str]:
    yield from facts_of(value)
    mnemonics = mnemonics_of(value)
    if mnemonics:
        yield f"In a profile: {', '.join(mnemonics)}"
    if mnemonics and mnemonics[0].startswith("RV_"):
        cost = register_cost(mnemonics[0], F32)
        issue = "single" if cost.single_issue else "dual"
        yield f"The estimate takes: {cost.latency} cycles on {cost.track}, {cost.interval} on a port, {issue} issue"
    if inspect.isclass(value) and issubclass(value, Enum):
        yield f"Members: {', '.join(value.__members__)}"
    elif inspect.isclass(value) and _methods(value):
        yield f"Methods: {', '.join(_methods(value))}"
    elif inspect.ismodule(value):
        yield f"Names: {', '.join(value.__all__)}"


def _describe(name: str, value: Any) -> str:
    if inspect.isroutine(value) or inspect.isclass(value) and not issubclass(value, Enum):
        rows = list(dict.fromkeys(_prototype(name, each) for each in prototypes_of(value)))
    elif inspect.isclass(value) or inspect.ismodule(value):
        rows = [name]
    else:
        return f"{name} = {value!r}"
    rows += [textwrap.indent(inspect.getdoc(value) or "", "  "), *map(_wrapped, _facts(value))]
    return "\n".join(filter(None, rows))


def _code(code: str) -> str:
    return "\n".join([code, _wrapped(f"{CODES[code][0].upper()}{CODES[code][1:]}."), _wrapped(f"Fix: {FIXES[code]}")])


def explain(name: str | None) -> str:
    """A bare name finds its namesakes in every family, and the vendor's C++ spelling works too."""
    if name is None:
        listed = "\n".join(f"  {code:<16}{meaning}" for code, meaning in CODES.items())
        return f"Give an instruction, such as reg.Add or DataCopy, or one of the error codes:\n{listed}"
    if (code := name.lower().replace("_", "-")) in CODES:
        return _code(code)
    wanted = re.sub(r"^(AscendC|regsim|rs)\.", "", name.replace("::", "."))
    wanted = re.sub(r"^(Reg|MicroAPI)\.", "reg.", wanted).replace("Simt.", "simt.")
    public = _public()
    for fold in (str, str.lower):
        found = [
            _describe(known, value)
            for known, value in public.items()
            if fold(f".{known}").endswith(fold(f".{wanted}")) or fold(wanted) in map(fold, mnemonics_of(value))
        ]
        if found:
            return "\n\n".join(found)
    if isinstance(absence := absent.missing("regsim", wanted[:100].rpartition(".")[2]), Error):
        return str(absence)
    near = difflib.get_close_matches(wanted[:100], [*CODES, *public, *{known.rpartition(".")[2] for known in public}])
    hint = f"; did you mean {' or '.join(dict.fromkeys(near))}?" if near else ""
    raise UsageError(f"{name!r} is neither an instruction nor an error code{hint}")
