"""Works out what is known before a function runs, and drops what nothing needs."""

import operator
from typing import Any

from regsim.cpp.ir.instrumenting import PIN, UNSET, WITNESS, Variable
from regsim.cpp.ir.module import Module
from regsim.cpp.ir.types import OBJECT, Kind, integer
from regsim.cpp.ir.values import Function, Steps, Value, accesses, origin, replacement, stays_inside
from regsim.cpp.lowering.names import is_public, named
from regsim.cpp.runtime import faults
from regsim.cpp.runtime.numbers import from_bits
from regsim.errors import Error, KernelError
from regsim.lanes.numbers.integers import division_error

MARKER = "__regsim_"
FLOAT_MARKERS = ("half", "bfloat16", "float", "double")
_CONVERSIONS = ("bool", "signed", "unsigned", *FLOAT_MARKERS)
_PURE_MARKERS = frozenset(
    MARKER + each
    for each in (
        *_CONVERSIONS, *(f"to_{each}" for each in ("integer", "pointer", "element", *FLOAT_MARKERS)),
        "name", "string", "pointer", "ub_pointer", "tuple", "keyword", "item", "attribute", "make", "declare",
    )
)  # fmt: skip
#: For each marker that takes a name, the operand that is that name.
_NAME_AT = {"name": 0, "keyword": 0, "unsupported": 0, "attribute": 1, "method": 1}
_NO_EFFECT = (PIN, "__cxa_atexit", "llvm.assume", "llvm.lifetime.", "llvm.invariant.", "llvm.var.annotation",
              "llvm.experimental.noalias", "llvm.stacksave", "llvm.stackrestore", "llvm.prefetch")  # fmt: skip
_SIGNED_ARITHMETIC = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}
_DROPPED = Value("nothing", OBJECT)


def known(value: Any) -> Value:
    return Value("known", OBJECT, detail=value)


def is_pure(value: Value) -> bool:
    """Whether it can be dropped if nothing uses it."""
    if value.op == "call":
        return value.detail in _PURE_MARKERS
    return value.op not in ("store", "load", "br", "ret", "unreachable", "refusal", "fault", "scope", "give")


def _fault_of(op: str, a: Value, b: Value) -> KernelError | None:
    """LLVM has folded such an operation, and left no trace of it."""
    bits = a.type.bits
    if b.op != "constant":
        return None
    if op.endswith(("div", "rem")) and b.detail == 0:
        return division_error()
    if op.endswith(("shl", "shr")) and b.detail >= bits:
        return faults.long_shift(b.detail, bits)
    if a.op != "constant":
        return None
    exact = _SIGNED_ARITHMETIC[op](a.signed, b.signed) if op in _SIGNED_ARITHMETIC else 0
    exact = -a.signed if op in ("sdiv", "srem") and b.signed == -1 else exact
    return None if -1 << bits - 1 <= exact < 1 << bits - 1 else faults.overflow(exact, bits)


def _refusing(value: Value, message: str) -> None:
    value.op, value.operands, value.detail = "refusal", [], message


class _Folder:
    """A rule returns what replaces an instruction, or None. It may also change the instruction in place."""

    def __init__(self, function: Function, module: Module, variables: list[Variable]) -> None:
        self._module, self._variables, self._users = module, variables, function.users()

    def fold(self, value: Value) -> Value | None:
        value.operands = [
            known(None) if each.op == "constant" and each.type is OBJECT else each for each in value.operands
        ]
        rule = getattr(self, f"_{value.op}", None)
        return rule and rule(value)

    def _phi(self, value: Value) -> Value | None:
        return value.operands[0] if len(value.operands) == 1 else None

    def _freeze(self, value: Value) -> Value:
        return value.operands[0]

    def _offset(self, value: Value) -> Value | None:
        return value.operands[0] if value.detail == Steps(0) else None

    def _extractvalue(self, value: Value) -> Value | None:
        whole = value.operands[0]
        while whole.op == "insertvalue" and whole.detail[0] != value.detail[0]:
            whole = whole.operands[0]
        return whole.operands[1] if whole.op == "insertvalue" and whole.detail == value.detail else None

    def _inttoptr(self, value: Value) -> Value | None:
        """A pointer that has only passed through an integer keeps its buffer."""
        word = value.operands[0]
        if word.op == "ptrtoint" and word.type.bits == 64 and word.operands[0].type is value.type:
            return word.operands[0]
        if word.op in ("load", "unset") and self._users.get(word) == [value] and word.type.bits == 64:
            word.type = value.type
            return word
        for k, part in enumerate(word.operands if word.op in ("add", "sub") and word.type.bits == 64 else ()):
            is_pointer = part.op == "ptrtoint" and part.operands[0].type.kind is value.type.kind is Kind.POINTER
            if is_pointer and (k == 0 or word.op == "add"):
                value.op, value.operands = "offset", [part.operands[0], word.operands[1 - k]]
                value.detail = Steps(0, (1 if word.op == "add" else -1,))
                break
        return None

    def _sub(self, value: Value) -> None:
        if all(each.op == "ptrtoint" and each.operands[0].type.kind is Kind.POINTER for each in value.operands):
            value.op, value.operands = "distance", [each.operands[0] for each in value.operands]

    def _variable_behind(self, pointer: Value) -> Variable | None:
        root = origin(pointer)[0]
        is_unset = root.op == "global" and root.detail.startswith(UNSET)
        return self._variables[int(root.detail.removeprefix(UNSET))] if is_unset else None

    def _load(self, value: Value) -> None:
        if variable := self._variable_behind(value.operands[0]):
            value.op, value.operands, value.detail = "unset", [], variable

    def _call(self, value: Value) -> Value | None:
        name, operands = value.detail or "", value.operands
        if name.startswith(_NO_EFFECT):
            return _DROPPED if value not in self._users else Value("constant", value.type, detail=0)
        if name.startswith("llvm.expect"):
            return operands[0]
        if name.startswith(WITNESS):
            if (fault := _fault_of(name.removeprefix(WITNESS), *operands)) is None:
                return _DROPPED
            value.op, value.operands, value.detail = "fault", [], (fault.message, fault.fix)
        elif name == "memcpy" and (variable := self._variable_behind(operands[1])):
            value.detail, operands[1] = "memset", Value("unset", integer(8), detail=variable)
        elif name.startswith(MARKER):
            return self._marker(value, name.removeprefix(MARKER))
        return None

    def _marker(self, value: Value, marker: str) -> Value | None:
        operands = value.operands
        if marker in _NAME_AT:
            text = self._module.string(operands[_NAME_AT[marker]])
            if text is None or marker == "unsupported" or (marker != "name" and not is_public(text)):
                return _refusing(value, text or "regsim's headers are given a name that is no constant")  # type: ignore[func-returns-value]
            operands[_NAME_AT[marker]] = known(text)
        if marker == "name":
            try:
                return known(named(text))
            except LookupError:
                return _refusing(value, f"regsim does not support {str(text).rpartition('.')[2]}")  # type: ignore[func-returns-value]
        if marker == "string" and (text := self._module.string(operands[0])) is not None:
            return known(text)
        if marker in _CONVERSIONS and (number := operands[0]).op == "constant":
            if marker in FLOAT_MARKERS:
                return known(from_bits(number.detail, number.type.dtype))
            return known(
                bool(number.detail) if marker == "bool" else number.signed if marker == "signed" else number.detail
            )
        if marker == "keyword" and operands[1].op == "known" and operands[1].detail is None:
            return _DROPPED
        value.operands = operands = [each for each in operands if each is not _DROPPED]
        if marker == "tuple" and all(each.op == "known" for each in operands[1:]):
            return known(tuple(each.detail for each in operands[1:]))
        return self._made(operands) if marker == "make" else None

    @staticmethod
    def _made(operands: list[Value]) -> Value | None:
        """A call that faults is left to do so at its line, if that is reached."""
        keywords = [each.operands for each in operands if each.calls(f"{MARKER}keyword")]
        positional = [each for each in operands if not each.calls(f"{MARKER}keyword")]
        if any(each.op != "known" for each in (*positional, *(given for _, given in keywords))):
            return None
        function, *arguments = (each.detail for each in positional)
        try:
            return known(function(*arguments, **{name.detail: given.detail for name, given in keywords}))
        except (Error, ValueError):
            return None


def fold(function: Function, module: Module, variables: list[Variable]) -> None:
    folder, new = _Folder(function, module, variables), dict[Value, Value]()
    for value in function.instructions:
        value.operands = [replacement(each, new) for each in value.operands]
        if (folded := folder.fold(value)) is not None:
            new[value] = folded
    function.replace(new)
    prune(function)


def prune(function: Function) -> None:
    """Drops pure instructions that nothing uses, and the variables that are only written."""
    writes: dict[Value, list[Value]] = {}
    waiting, needed = [], set[Value]()
    for value in function.instructions:
        touched = accesses(value)
        if touched and all(map(stays_inside, touched)):
            writes.setdefault(origin(touched[0].pointer)[0] if touched[0].writes else value, []).append(value)
        elif not is_pure(value):
            waiting.append(value)
    while waiting:
        if (value := waiting.pop()) not in needed:
            needed.add(value)
            waiting += (*value.operands, *writes.get(value, ()))
    for block in function.blocks:
        block.instructions = [each for each in block.instructions if each in needed]
