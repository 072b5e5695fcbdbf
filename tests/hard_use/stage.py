"""Runs one case between guards. Anything but a result or an `rs.Error` is a `Breach`."""

import ast
import contextlib
import io
import linecache
import re
import traceback
import warnings
from functools import lru_cache
from typing import NamedTuple

import numpy as np

import regsim as rs
from regsim.lanes.vector import POISON
from regsim.machine.unit import CORE
from regsim.state import records
from tests.hard_use.props import EVERY_CODE, SHARED, SIZE, TENSORS, Props, bytes_of

GUARD = 0xA5


class Breach(AssertionError):
    pass


class Case(NamedTuple):
    source: str
    #: Where the source runs: "kernel", "host", "simd" or "simt".
    place: str = "kernel"
    arch: int = 3510
    core: str = "vector"
    blocks: int = 1
    engine: str = "python"
    checks: bool = True
    ignore: tuple = ()
    contents: str = "zeros"
    auto: bool = True

    def __str__(self):
        chosen = (
            f"{name}={value!r}" for name, value in self._asdict().items() if value != self._field_defaults.get(name)
        )
        return f"Case({', '.join(chosen)})".replace(repr(EVERY_CODE), "EVERY_CODE")


#: Names that a vector or SIMT function declares by using them, such as `r0_F32`.
_DECLARED = {
    r"r(\d)_([A-Z]\w+)": r"loaded(\2, ub(U8, \1).GetPhyAddr())",
    r"pair(\d)_([A-Z]\w+)": r"loaded(\2, ub(U8, \1).GetPhyAddr(), reg.RegTraitNumTwo)",
    r"blank_([A-Z]\w+)": r"reg.RegTensor(\1)",
    r"m\d": "reg.CreateMask(U8)",
    r"m_none": "reg.CreateMask(U8, reg.MaskPattern.ALLF)",
    r"m_blank": "reg.MaskReg()",
    r"u_load": "reg.UnalignRegForLoad()",
    r"u_store": "reg.UnalignRegForStore()",
}


def _declarations(source):
    for name in sorted(set(re.findall(r"\w+", source))):
        for pattern, value in _DECLARED.items():
            if found := re.fullmatch(pattern, name):
                yield f"{name} = {found.expand(value)}"


class _Hoist(ast.NodeTransformer):
    """Turns numbers and pointers into run-time arguments, so that one compilation serves many cases."""

    def __init__(self):
        self.arguments = []

    def visit(self, node):
        if isinstance(node, ast.Call | ast.BinOp | ast.UnaryOp | ast.Constant | ast.Subscript):
            text = ast.unparse(node)
            if isinstance(getattr(node, "ctx", None), ast.Store):
                return self.generic_visit(node)
            is_operand = text.partition("(")[0] in TENSORS and not re.search(r"\b(simt|reg|[rm]\d\w*)\b|\]$", text)
            if is_operand or re.fullmatch(r"[-+*\d ().e]*\d\)?|float\('.*'\)", text):
                self.arguments.append(text)
                return ast.Name(f"a{len(self.arguments) - 1}")
        return self.generic_visit(node)


@lru_cache(maxsize=256)
def _function(text, place):
    filename = f"<case {hash(text):x}>"
    linecache.cache[filename] = (len(text), None, text.splitlines(keepends=True), filename)
    names = dict(SHARED)
    exec(compile(text, filename, "exec"), names)
    return (rs.simd_vf if place == "simd" else rs.simt_vf)(names["case"])


def _as_function(case):
    """The device function, and the source of its arguments."""
    hoist = _Hoist()
    body = ast.unparse(hoist.visit(ast.parse("\n".join([*_declarations(case.source), case.source]))))
    parameters = ", ".join(f"a{k}" for k in range(len(hoist.arguments)))
    text = f"def case({parameters}):\n" + "".join(f"    {line}\n" for line in body.splitlines())
    threads = ["simt.dim3(40)"] * (case.place == "simt")
    return _function(text, case.place), ", ".join(threads + hoist.arguments)


def _is_wrong_python(error):
    """Such as a method call on a number, or too many arguments."""
    *_, (last, _) = traceback.walk_tb(error.__traceback__)
    miscounted = isinstance(error, TypeError) and re.match(r"\S+\(\) (takes|missing) .*argument", str(error))
    return last.f_code.co_filename.startswith("<case") or miscounted


def _perform(lines, names, errors):
    """A line that is refused does not end the case: what it leaves behind must be safe to go on with."""
    for line in lines:
        try:
            exec(compile(line, "<case>", "exec"), names)
        except Exception as error:
            if not isinstance(error, rs.Error) and not _is_wrong_python(error):
                raise
            errors.append(error)


@lru_cache
def _stale_tensors(arch):
    kept = []

    def keep(array):
        far = rs.GlobalTensor(np.uint8)
        far.SetGlobalBuffer(array)
        kept.extend([*(rs.LocalTensor(np.uint8, rs.TPosition[at], 0, SIZE) for at in ("VECCALC", "A1")), far])

    rs.kernel(keep)[1](np.zeros(SIZE, np.uint8))
    return kept


def _overrun(memory):
    """What is wrong with the bytes around a local memory, and with those that it believes to be fresh."""
    planes, span, size, first = memory._planes, memory.span, memory.size, records.MARGIN
    gaps = [planes[:first], planes[first + size : first + span], planes[first + span + size : 2 * span]]
    if any((gap != POISON).any() for gap in gaps):
        return "the margins"
    for address, length in ((records.record_address, size // 4), (records.byte_mask_address, size // 8)):
        step = address(0, span, 1, 0) - address(0, span, 0, 0)
        # A register that straddles an end of the memory may be recorded whole.
        if planes[address(first, span, 0, 0) :][: 4 * step].reshape(4, step)[:, length + 160 : -160].any():
            return "the gaps between the records"
    if memory.extent < size and memory.undef[max(memory.extent, 0) :].min() != POISON:
        return "bytes that the next launch will find defined"
    return None


def _run(case):
    """The errors, and the bytes of the arrays afterwards."""
    arena = np.full((9, SIZE), GUARD, np.uint8)
    arena[1::2] = bytes_of(case.contents)
    plain, read_only = list(arena[1:7:2]), arena[7]
    read_only.flags.writeable = False
    errors, memories, others, extra, lines = [], set(), [], {}, case.source.splitlines()

    def body(plain, read_only, empty, workspace):
        arrays = {"plain": plain, "read_only": read_only, "empty": empty, "workspace": workspace, "stale": stale}
        props, core = Props(arrays, case.contents, list(others)), CORE.get()
        others.append(props)
        try:
            _perform(lines, SHARED | props.names() | extra, errors)
        finally:
            memories.update(core.memories.values())

    options = rs.config(arch=case.arch, engine=case.engine, checks=case.checks, ignore=case.ignore)
    try:
        with options, contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            stale = _stale_tensors(case.arch)
            if case.place in ("simd", "simt"):
                extra["function"], arguments = _as_function(case)
                lines = [f"rs.asc_vf_call(function, {arguments})"]
            if case.place == "host":
                on_host = {name: lambda dtype, slot: stale[slot % 3].ReinterpretCast(dtype) for name in TENSORS}
                _perform(lines, SHARED | on_host | {"pipe": rs.TPipe}, errors)
            else:
                kernel = rs.kernel(body, core=case.core, auto_sync=case.auto, auto_dcci=case.auto)
                kernel[case.blocks](plain, read_only, arena[0, 64:64], rs.workspace(SIZE))
    except rs.Error as error:
        errors.append(error)
    except Exception as error:
        raise Breach(f"{case} raised {type(error).__name__}") from error
    for error in errors:
        if isinstance(error, rs.CompileError) and str(error).startswith("this cannot be compiled"):
            raise Breach(f"{case} broke the compiler") from error
    if (arena[::2] != GUARD).any() or (read_only != bytes_of(case.contents)).any():
        raise Breach(f"{case} changed bytes outside its writable arrays")
    for memory in memories:
        if where := _overrun(memory):
            raise Breach(f"{case} changed {where} of {memory.hardware.name}")
    return errors, arena.tobytes()


def _codes(errors):
    return [getattr(error, "code", None) for error in errors]


def run(case):
    """The errors that the case's lines met; none if each gave a result. Compiled code must agree with Python."""
    errors, arrays = _run(case)
    if case.engine == "jit" and None not in _codes(errors):
        expected, expected_arrays = _run(case._replace(engine="python"))
        if None not in _codes(expected) and _codes(errors) != _codes(expected):
            raise Breach(f"{case} gives {_codes(errors)}, but {_codes(expected)} as plain Python")
        if not errors and not expected and arrays != expected_arrays:
            raise Breach(f"{case} gives other bytes as plain Python")
    return errors
