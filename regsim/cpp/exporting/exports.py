"""`cpp.export`."""

import dataclasses
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np

import regsim as rs
from regsim.compiler import limits
from regsim.compiler.python.c_types import promoted
from regsim.cpp.exporting import numbers, spelling
from regsim.cpp.exporting.expressions import function_of, scalar_of
from regsim.cpp.exporting.functions import write
from regsim.cpp.exporting.instructions import object_type
from regsim.cpp.exporting.unit import Learnt, Unit
from regsim.cpp.exporting.values import (
    Address,
    Code,
    Effect,
    Known,
    Members,
    NotConstant,
    Object,
    Refusal,
    Value,
)
from regsim.cpp.exporting.variables import KERNEL, THREAD, VECTOR
from regsim.errors import CompileError, UsageError
from regsim.formats import S64, U8, find_element_type
from regsim.launch.arrays import Workspace
from regsim.launch.functions import VectorFunction
from regsim.launch.kernels import Kernel
from regsim.launch.threads import SimtFunction
from regsim.sites import Line

_PLACES = {Kernel: KERNEL, VectorFunction: VECTOR, SimtFunction: THREAD}
#: Each pass learns a type or a compile-time value. Most functions need three or four.
_MOST_PASSES = 200


def _struct(unit: Unit, value: Any, fields: dict[str, Any]) -> Code:
    """The user's own struct of numbers, such as a tiling."""
    members, rows = Members("", type(value)), []
    for name, each in fields.items():
        if numbers.is_number(Known(each)):
            dtype = S64 if type(each) is int else np.dtype("f4") if type(each) is float else np.dtype(type(each))
            type_ = numbers.as_code(Known(0.0)).type if type(each) is float else scalar_of(find_element_type(dtype))  # type: ignore[arg-type]
            field = name + "_" * (name in spelling.RESERVED)
            members.attributes[name] = Code("{}" + field, type_, effect=Effect.READS, is_lvalue=True)
            rows.append(f"    {spelling.c_type(type_)} {field};\n")
        else:
            members.attributes[name] = Known(each)
    wanted = "Tiling" if isinstance(value, SimpleNamespace) else type(value).__name__
    members.name = unit.define((wanted, *rows), wanted, "struct", f" {{\n{''.join(rows)}}}")
    return Code("", Object(type(value), members.name, members=members))


def _argument(unit: Unit, value: Any, space: str) -> Value:
    if isinstance(value, Workspace):
        return Code("", Address(space, U8))
    if isinstance(value, np.ndarray) or hasattr(value, "__dlpack__"):
        own = value.dtype if isinstance(value, np.ndarray) else np.from_dlpack(value).dtype
        if (dtype := find_element_type(own)) is None:
            raise UsageError(f"the chip has no arrays of {own}")
        return Code("", Address(space, dtype))
    if isinstance(value, rs.reg.RegTensor | rs.reg.MaskReg):
        return Code(
            "",
            object_type(rs.reg.RegTensor, value.dtype)
            if isinstance(value, rs.reg.RegTensor)
            else object_type(rs.reg.MaskReg),
        )
    if isinstance(value, rs.TCubeTiling):
        unit.headers["lib/matmul_intf.h"] = None
        return Code("", Object(rs.TCubeTiling, "TCubeTiling"))
    is_own = type(value).__module__.startswith("regsim.") or isinstance(value, type)
    if not is_own and (
        dataclasses.is_dataclass(value) or isinstance(value, SimpleNamespace) or hasattr(value, "_asdict")
    ):
        fields = (
            value._asdict()
            if hasattr(value, "_asdict")
            else vars(value)
            if hasattr(value, "__dict__")
            else dataclasses.asdict(value)
        )
        return _struct(unit, value, fields)
    return Known(promoted(value))


def _heading(function: Any, unit: Unit) -> Iterator[str]:
    yield f"{function.__name__}, exported from Python by regsim {rs.__version__}."
    for name, value in unit.constants.items():
        yield f"It is fixed for {name} = {getattr(value, '__name__', value)!s:.60}."
    options = function._options
    if not options.get("auto_sync", True):
        yield "It was written for --cce-auto-sync=off."
    if not options.get("auto_dcci", True):
        yield "It was written for --cce-no-dcache-flush."


def export(function: Any, /, *arguments: Any, **keywords: Any) -> str:
    """Ascend C for a kernel, a vector function or a SIMT function, with its helpers.

    The arguments give only types and compile-time values; nothing runs. Python that has no C++ is a `CompileError`.
    """
    if (place := _PLACES.get(type(function))) is None:
        raise UsageError(f"export takes a function under @rs.kernel, @rs.simd_vf or @rs.simt_vf, not {function!r:.60}")
    source, learnt = function_of(function.__wrapped__, device=function), Learnt()
    line = Line(source.filename, source.node.lineno)
    if function.__name__ in spelling.RESERVED or not function.__name__.isidentifier():
        raise CompileError(f"C++ cannot name a function {function.__name__}", line=line, fix="rename it")
    for _ in range(_MOST_PASSES):
        unit, space = Unit(learnt), "__ubuf__" if place == VECTOR else "__gm__"
        unit.names.add(function.__name__)
        try:
            given = [_argument(unit, each, space) for each in arguments]
            write(unit, source, place, given, {name: _argument(unit, each, space) for name, each in keywords.items()})
        except NotConstant as needed:
            learnt.fixed |= needed.origins
            continue
        except Refusal as refusal:
            raise UsageError(f"{function.__name__} cannot be exported for these arguments: {refusal.message}") from None
        except RecursionError:
            raise limits.too_deep() from None
        except CompileError:
            # It may be due to a type that this pass has only just learnt.
            if not unit.is_outdated:
                raise
        if not unit.is_outdated:
            if function._options.get("core") == "cube" and "lib/matmul_intf.h" in unit.headers:
                unit.macros.append("#define ASCENDC_CUBE_ONLY")
            return unit.text(_heading(function, unit))
    raise CompileError(f"the types of {function.__name__} do not settle", line=line, fix="annotate its variables")
