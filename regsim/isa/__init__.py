"""The table of instructions: one record for each form, and the one binder that matches calls to them."""

from regsim.isa.declaring import enter, form, instruction, like, union
from regsim.isa.operands import Braced, ElementType, InOut, Out, ScalarValue, Within, struct
from regsim.isa.shortcuts import with_shortcut
from regsim.isa.table import TABLE, Call, Dependence, Form, Instruction, RunsOn, instruction_of

KERNEL, VECTOR_CORE, CUBE_CORE, REGISTERS, THREAD, ANYWHERE, QUERY, HOST = RunsOn

__all__ = [
    "ANYWHERE",
    "CUBE_CORE",
    "HOST",
    "KERNEL",
    "QUERY",
    "REGISTERS",
    "TABLE",
    "THREAD",
    "VECTOR_CORE",
    "Braced",
    "Call",
    "Dependence",
    "ElementType",
    "Form",
    "InOut",
    "Instruction",
    "Out",
    "RunsOn",
    "ScalarValue",
    "Within",
    "enter",
    "form",
    "instruction",
    "instruction_of",
    "like",
    "struct",
    "union",
    "with_shortcut",
]
