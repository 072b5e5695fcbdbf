"""The faults of C++ itself. In compiled code they are raised only if the program gets there."""

from typing import Any, NoReturn

from regsim.cpp.ir.instrumenting import Variable
from regsim.errors import CompileError, KernelError, bad_operand
from regsim.lanes.control import expect, require
from regsim.options import report


def refuse(message: str) -> NoReturn:
    raise CompileError(message)


def fail(message: str, fix: str = "") -> NoReturn:
    raise bad_operand(message, fix)


def overflow(value: Any, bits: int) -> KernelError:
    fix = "convert an operand to int64_t first" if bits < 64 else "use uint64_t where wrapping is meant"
    return bad_operand(f"signed overflow: {value} does not fit int{bits}_t", fix)


def long_shift(count: int, bits: int) -> KernelError:
    shown = count - (count >> bits - 1 << bits)
    return bad_operand(f"a {bits}-bit integer is shifted by {shown}", f"shift by 0 to {bits - 1}, or use a wider type")


def report_unset(variable: Variable | None) -> None:
    if variable is None:
        raise bad_operand("C++ gives this no value: it divides by zero, shifts too far or reads outside a variable")
    notes = [("it is declared here", variable.line)] if variable.line.lineno else []
    message = f"this uses {variable.name}, or a part of it, before it has been given a value"
    report("uninitialized", message, notes=notes, fix="initialise it where it is declared")


def require_set(undefined_bits: Any, variable: Variable | None) -> None:
    expect(undefined_bits == 0, report_unset, variable)


def no_target(word: int, verb: str) -> KernelError:
    what = "a null pointer" if word == 0 else f"the pointer {word % (1 << 64):#x}, which points to nothing"
    fix = "take pointers from the kernel's arguments or from tensors; a local variable ends with its function"
    return KernelError("out-of-bounds", f"this {verb} {what}", fix=fix)


def overrun(variable: Variable, length: int, offset: Any, size: int, verb: str) -> KernelError:
    where = f"bytes {offset} to {offset + size - 1}" if isinstance(offset, int) else "far outside the bytes"
    notes = [("it is declared here", variable.line)] if variable.line.lineno else []
    message = f"this {verb} {where} of {variable.name}, which has {length} bytes"
    return KernelError("out-of-bounds", message, notes=notes, fix="check the index")


def _wrong_index(index: int, length: int, variable: Variable) -> KernelError:
    message = f"this uses element {index} of an array in {variable.name}, which has {length} elements"
    return KernelError("out-of-bounds", message, fix="check the index")


def require_index(index: Any, length: int, variable: Variable) -> None:
    require((index >= 0) & (index < length), _wrong_index, index, length, variable)


def writes_a_constant(variable: Variable) -> KernelError:
    return bad_operand(f"this writes to {variable.name}, which is a constant")


def not_for_instructions(variable: Variable) -> KernelError:
    return bad_operand(f"an instruction needs a pointer into GM or a buffer, not to {variable.name}")
