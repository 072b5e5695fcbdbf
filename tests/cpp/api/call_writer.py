"""Writes a call of a form in C++, as its manual page would spell it, with the operands that Python should receive.

No two operands of a call are alike, and no option has its default, so a swap or a loss shows.
"""

import dataclasses
import inspect
import re
from collections.abc import Sequence
from enum import Enum
from typing import Any, get_type_hints

import numpy as np

import regsim as rs
from regsim import isa, reg
from regsim.isa.operands import Operand
from regsim.machine.pointer import View

TYPES = {"float": "f4", "half": "f2", "int32_t": "i4", "int16_t": "i2", "uint16_t": "u2", "uint32_t": "u4"}
_REGISTERS = [(f"r{k}", np.dtype(code)) for k, code in enumerate(TYPES.values())]
_MASKS = {"VL1": 1, "VL2": 2, "VL3": 3, "VL4": 4, "VL8": 8, "VL16": 16}
#: What the calls use. `gm` is a pointer to floats.
TENSORS = """
    LocalTensor<float> local(TPosition::VECCALC, 0, 4096);
    GlobalTensor<float> global;
    global.SetGlobalBuffer(gm);
    __ubuf__ float* ub = (__ubuf__ float*)local.GetPhyAddr();
    uint64_t words[2] = {5, 6};
    uint32_t shapes[] = {10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29};
"""
REGISTERS = "".join(f"RegTensor<{name}> r{k};\n" for k, name in enumerate(TYPES))
REGISTERS += "".join(f"MaskReg m{k} = CreateMask<uint8_t, MaskPattern::{name}>();\n" for k, name in enumerate(_MASKS))
REGISTERS += "AddrReg step = CreateAddrReg<float>(1, 8);\nUnalignReg stream;\n"


def plain(value):
    """An operand as something that `==` compares."""
    if isinstance(value, View):
        return type(value).__name__, value.dtype, value.address - value.buffer.start
    if isinstance(value, reg.RegTensor):
        return value.dtype
    if isinstance(value, reg.MaskReg):
        return "mask", int(value.lanes(np.uint8).sum())
    if isinstance(value, reg.AddrReg | reg.UnalignReg):
        return type(value).__name__
    if isinstance(value, rs.ShapeInfo):
        return tuple(value.shape)
    if dataclasses.is_dataclass(value):
        return {each.name: plain(getattr(value, each.name)) for each in dataclasses.fields(value)}
    return tuple(map(plain, value)) if isinstance(value, tuple | list) else value


def _camel(name):
    return re.sub("_(.)", lambda found: found[1].upper(), name).replace("ToUb", "ToUB")


def _scope(kind):
    """Some names are in both namespaces."""
    return (
        f"{'AscendC' if hasattr(rs, kind.__name__) and getattr(rs, kind.__name__) is kind else 'Reg'}::{kind.__name__}"
    )


def _number(kind, default, k, span=(0, 100)):
    if kind is bool:
        value = default is not True
        return str(value).lower(), value
    if isinstance(kind, type) and issubclass(kind, Enum):
        member = next((each for each in reversed(kind) if each is not default), default)
        if "." in kind.__qualname__:
            return f"{kind.__qualname__.replace('.', '::')}::{member.name}", member
        return f"{_scope(kind)}::{member.name}", member
    low = span[0] if span[1] < 0 else max(span[0], 0)
    value = low + (k + 2) % (min(span[1], low + 100) - low + 1)
    return str(value), value


_IRREGULAR_STRUCTS = {
    rs.ShapeInfo: ("ShapeInfo(2, shapes)", (10, 11)),
    rs.MrgSortSrcList: (
        "MrgSortSrcList<float>(local[8], local[16], local[24], local[32])",
        {f"src{k}": ("LocalTensor", np.dtype("f4"), 32 * k) for k in (1, 2, 3, 4)},
    ),
    rs.MrgSort4Info: (
        "MrgSort4Info((const uint16_t[]){1, 2, 3, 4}, true, 15, 2)",
        plain(rs.MrgSort4Info([1, 2, 3, 4], True, 15, 2)),
    ),
    rs.VdeqInfo: (
        "VdeqInfo((const float[16]){1.5f}, (const int16_t[16]){-2}, (const bool[16]){true})",
        plain(rs.VdeqInfo([1.5] + [0] * 15, [-2] + [0] * 15, [True] + [False] * 15)),
    ),
}


class Writer:
    """`choice` picks among the kinds that an operand takes, so that two writers cover both."""

    def __init__(self, name, form, choice=0):
        self._form, self._choice, self._setup = form, choice, []
        self._counts = {reg.RegTensor: iter(_REGISTERS), reg.MaskReg: enumerate(_MASKS.values())}
        spelled = {each.name: self._operand(each, k) for k, each in enumerate(form.operands)}
        given = form.template_parameters
        last = max((k for k, each in enumerate(given) if each in spelled), default=-1)
        templates = ", ".join(spelled[each][0] if each in spelled else "float" for each in given[: last + 1])
        arguments = ", ".join(text for each, (text, _) in spelled.items() if each not in given)
        call = f"{name}{f'<{templates}>' * bool(templates)}({arguments})"
        self.call, self.setup = call, " ".join(self._setup)
        self.operands = tuple(value for _, value in spelled.values())

    def _struct(self, kind, name, is_constant):
        if kind in _IRREGULAR_STRUCTS:
            return _IRREGULAR_STRUCTS[kind]
        hints, defaults = get_type_hints(kind), inspect.signature(kind).parameters
        numbers = {
            each: hint for each, hint in hints.items() if each in defaults and each not in ("params", "pad_list")
        }
        fields = {each: _number(hint, defaults[each].default, k) for k, (each, hint) in enumerate(numbers.items())}
        if "sub_block_id" in fields:
            fields["sub_block_id"] = "1", 1
        c_type = _scope(kind) + ("<float>" if Any in hints.values() else "<>" * ("params" in hints))
        sets = "".join(f"s.{_camel(each)} = {text}; " for each, (text, _) in fields.items())
        self._setup.append(f"{'static constexpr ' * is_constant}auto {name} = [] {{ {c_type} s; {sets}return s; }}();")
        return name, plain(kind(**{each: value for each, (_, value) in fields.items()}))

    def _operand(self, operand: Operand, k):
        classes, name, f32 = operand.classes, operand.name, np.dtype("f4")
        structs = [each for each in classes if dataclasses.is_dataclass(each) or each is rs.ShapeInfo]
        if name in ("dtype", "acc_type"):
            return "half", np.dtype("f2")
        if classes[0] is reg.RegTrait:
            return "RegTraitNumTwo", reg.RegTraitNumTwo
        if structs and classes[0] is reg.MaskMergeMode and self._choice:
            text, value = self._struct(structs[0], name, True)
            return f"&{text}", value
        if structs and classes[0] is not reg.MaskMergeMode:
            own = [each for each in structs if each.__name__ == f"{self._form.name}Config"] or structs
            return self._struct(own[self._choice % len(own)], f"{name}_", operand.is_keyword_only)
        if classes[0] is rs.LocalTensor and float in classes and name == "src0":
            return "1.5f", 1.5
        if name == "shared_tmp_buffer":
            return f"local[{8 * k}].ReinterpretCast<uint8_t>()", ("LocalTensor", np.dtype("u1"), 32 * k)
        if name == "workspace":
            return "(GM_ADDR)gm", ("Pointer", np.dtype("u1"), 0)
        if classes[0] is rs.Pointer:
            memory = "ub" if self._form.runs_on is isa.REGISTERS else "gm"
            self._setup.append(f"int32_t* {name} = (int32_t*){memory} + {8 * k};")
            return name, ("Pointer", np.dtype("i4"), 32 * k)
        if issubclass(classes[0], View):
            is_local = classes[0] is rs.LocalTensor or (classes[0] is not rs.GlobalTensor and k % 2 == self._choice)
            kind = "Local" if is_local else "Global"
            return f"{kind.lower()}[{8 * k}]", (f"{kind}Tensor", f32, 32 * k)
        if classes[0] is reg.RegTensor:
            return next(self._counts[reg.RegTensor])
        if classes[0] is reg.MaskReg:
            place, lanes = next(self._counts[reg.MaskReg])
            return f"m{place}", ("mask", lanes)
        if classes[0] in (reg.AddrReg, reg.UnalignReg):
            return "step" if classes[0] is reg.AddrReg else "stream", classes[0].__name__
        if name == "mask" and tuple in classes and self._choice:
            return "words", (5, 6)
        if name.startswith("philox"):
            words = tuple(range(k, k + (2 if name.endswith("key") else 4)))
            return f"{{{str(words)[1:-1]}}}", words
        if Sequence.__name__ in str(operand.annotation) and name != "mask":
            return f"shapes + {k}", (10 + k, 11 + k)
        if name == "dim" and operand.default is None:
            return "2", 2
        return _number(classes[0], operand.default, k, operand.range or (0, 100))
