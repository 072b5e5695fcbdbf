"""Reports of undefined bytes, with where they are likely to come from."""

from regsim.errors import KernelError
from regsim.machine import origins
from regsim.machine import records as r
from regsim.machine.memories import Buffer, first_undefined
from regsim.machine.unit import current_core
from regsim.options import is_reported
from regsim.sites import Line, Site, numbered


def last_writer(buffer: Buffer, address: int) -> Site | None:
    """The last instruction of the running block that wrote to a local address."""
    record = origins.writer_of(current_core("an access"), buffer.memory, address)
    return numbered(record & r.SITE_MASK) if record else None


def report_undefined(name: str, buffer: Buffer, address: int, end: int, use: str, line: Line | None = None) -> None:
    """`address` is the first undefined byte before `end`; `use` says what the bytes become."""
    if not is_reported("uninitialized"):
        return
    memory = buffer.memory
    rest = memory.undef[address - memory.origin : end - memory.origin]
    length = int((rest == 0).argmax()) or rest.size
    start = address - buffer.start
    message = f"{name} makes {use} of bytes {start}-{start + length - 1} of {buffer}, which are undefined"
    notes, fix = origins.trace(current_core(name), buffer, address, address + length)
    raise KernelError("uninitialized", message, line=line, notes=notes, fix=fix)


def require_defined(name: str, buffer: Buffer, address: int, size: int, use: str, line: Line | None = None) -> None:
    """Reports any undefined bit in a range that has passed its bounds check."""
    memory = buffer.memory
    if memory.span:
        offset = first_undefined.native(memory.base + memory.span + address, size)
        if offset >= 0:
            report_undefined(name, buffer, address + offset, address + size, use, line)


def require_defined_result(buffer: Buffer) -> None:
    """A host array that was placed in UB must hold nothing undefined when the function returns."""
    memory = buffer.memory
    offset = first_undefined.native(memory.base + memory.span + buffer.start, buffer.end - buffer.start)
    if offset >= 0:
        writer = last_writer(buffer, buffer.start + offset) or numbered(0)
        report_undefined(writer.name, buffer, buffer.start + offset, buffer.end, "a result", writer.line)
