"""Has LLVM inline an entry point's calls, move its variables out of memory, and fold its constants.

No other pass runs: they would move or merge what has to happen at its own line.
"""

import json
import re
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from regsim.codegen import store
from regsim.cpp.clang import driver
from regsim.cpp.ir import graph
from regsim.cpp.ir.inlining import kept_apart
from regsim.cpp.ir.instrumenting import PIN, Instrumenter, Variable
from regsim.cpp.ir.module import Module
from regsim.cpp.ir.reader import LABEL, read_function
from regsim.cpp.ir.syntax import NAME
from regsim.cpp.ir.values import Function, Value, accesses, origin, stays_inside
from regsim.locks import holding_back_ctrl_c, new_lock
from regsim.sites import Line

_PROMOTE = ("sroa", "sccp")
_INLINE = (*_PROMOTE, "always_inliner", *_PROMOTE, "always_inliner", "global_dead_code_eliminate", *_PROMOTE)
_FINISH = (*_PROMOTE, "lower_switch", "dead_code_elimination")
_LINKAGE = re.compile(
    r"^define (?:(?:linkonce(?:_odr)?|weak(?:_odr)?|available_externally|internal|dso_local|hidden|protected) )*"
)
_AFTER_PARAMETERS = re.compile(r"\)(?: unnamed_addr)?( #\d+)?(?: section \"[^\"]*\")?(?: comdat(?:\([^)]*\))?)?(?: align \d+)?(?: personality ptr \S+)?(?: ![\w.]+ !\d+)* \{$")  # fmt: skip # noqa: E501
_UNWANTED = re.compile(rf", comdat(?:\(\${NAME}\))?|,? !dbg !\d+|\b(?:noinline|alwaysinline|optnone) ")
_METADATA = """
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "-", directory: ""), emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DISubroutineType(types: !{})
"""
_FIRST_SCOPE, _FIRST_LOOP = 3, 1 << 30
_using_llvm = new_lock()


def linked(bitcodes: Sequence[bytes]) -> str:
    """Raises RuntimeError if two files define one name."""
    with _using_llvm, holding_back_ctrl_c():
        context = llvm.create_context()
        first, *others = (llvm.parse_bitcode(each, context) for each in bitcodes)
        for other in others:
            first.link_in(other)
        return str(first)


@cache
def _rules() -> str:
    """Stands for all that decides the result, apart from the module."""
    sources = (each.read_bytes() for each in sorted(Path(__file__).parent.glob("*.py")))
    return store.key(str(llvm.llvm_version_info), str(driver.INCLUDE), driver.identity(), *sources)


def _run(passes: Sequence[str], text: str) -> str:
    with _using_llvm, holding_back_ctrl_c():
        llvm.initialize_native_target()
        machine = llvm.Target.from_default_triple().create_target_machine()
        builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options())
        module, manager = llvm.parse_assembly(text, llvm.create_context()), llvm.create_new_module_pass_manager()
        for name in passes:
            getattr(manager, f"add_{name}_pass")()
        manager.run(module, builder)
        return str(module)


def _roots_of(pointer: Value) -> Iterator[Value]:
    return (each for each in graph.inputs([pointer], ("offset", "phi")) if each.op == "alloca")


def _indexing_registers(function: Function) -> set[Value]:
    """What the addresses of registers in arrays are computed from. The chip's compiler unrolls those loops too."""
    stores = (each for each in function.instructions if each.op == "store")
    arrays = {
        root for each in stores if each.operands[0].calls("__regsim_declare") for root in _roots_of(each.operands[1])
    }
    pointers = (access.pointer for each in function.instructions for access in accesses(each)) if arrays else ()
    return set(graph.inputs(each for each in pointers if not arrays.isdisjoint(_roots_of(each))))


class Simplified:
    """An entry point, the constructors of the variables that it uses, and all that they call."""

    def __init__(self, source: Module, entry: str, entry_is_compiled: bool) -> None:
        self._source = source
        key = store.key("simplified", _rules(), source.text, entry, str(entry_is_compiled))
        kept = store.kept(key, lambda: zlib.compress(json.dumps(self._simplify(entry, entry_is_compiled)).encode(), 1))
        text, self.constructors, lines, variables = json.loads(zlib.decompress(kept))
        self.variables = [Variable(name, Line(*line)) for name, line in variables]
        self._take(Module(text), [Line(*each) for each in lines])

    def _take(self, module: Module, numbered_lines: list[Line]) -> None:
        self.module, self._numbered_lines, self._lines = module, numbered_lines, dict[str, Line | None]()

    def _simplify(self, entry: str, entry_is_compiled: bool) -> tuple[Any, ...]:
        source, constructors = self._source, list[str]()
        reached, instrumenter = source.reached_from([entry]), Instrumenter(source)
        while (needed := list(source.constructors(reached))) != constructors:
            constructors, reached = needed, source.reached_from([entry, *needed])
        functions = [name for name in reached if name in source.functions]
        apart = kept_apart(source, [entry, *constructors], functions, entry_is_compiled)
        text = _run((*_INLINE, *_FINISH), self._extract(list(reached), apart, instrumenter))
        if f"  call void @{PIN}(" in text:
            self._take(Module(text), instrumenter.lines)
            text = _run((*_PROMOTE, "loop_unroll", *_PROMOTE, *_FINISH), self._unpinned())
        return text, constructors, instrumenter.lines, instrumenter.variables

    def _extract(self, reached: list[str], apart: set[str], instrumenter: Instrumenter) -> str:
        source, rows = self._source, list[str]()
        for scope, name in enumerate(filter(source.functions.__contains__, reached), _FIRST_SCOPE):
            header, body = instrumenter.body(name, scope)
            linkage, inlining = ("", "noinline") if name in apart else ("internal ", "alwaysinline")
            header = _AFTER_PARAMETERS.sub(rf") {inlining}\1 !dbg !{scope} {{", header)
            rows += _LINKAGE.sub(f"define {linkage}", header), *body
            rows.append(f"!{scope} = distinct !DISubprogram(type: !2, unit: !0, spFlags: DISPFlagDefinition)")
        others = {name: source.globals.get(name) or source.declarations.get(name, "") for name in reached}
        for text in (*(others | instrumenter.declarations).values(), *source.attribute_groups):
            head, quote, tail = text.rpartition('"') if text.startswith("@") else ("", "", text)
            rows.append(head + quote + _UNWANTED.sub("", tail))
        types = (f"{name} = type {text}" for name, text in source.type_texts.items())
        return "\n".join([source.layout, *types, *rows, _METADATA])

    def _unpinned(self) -> str:
        """The text with the arrays set free that no constant offset leaves, and with the loops to unroll marked."""
        text, loops = self.module.text, list[str]()
        for name, old in self.module.functions.items():
            function = self.function(name)
            reads_and_writes = (access for each in function.instructions for access in accesses(each))
            overrun = {origin(each.pointer)[0].name for each in reads_and_writes if stays_inside(each) is False}
            indices, hints = _indexing_registers(function), dict[str, int]()
            for header, inside in graph.loops(function).items():
                hint, number = "disable" if indices.isdisjoint(header.phis) else "full", _FIRST_LOOP + len(loops)
                loops.append(f'!{number} = distinct !{{!{number}, !{{!"llvm.loop.unroll.{hint}"}}}}')
                hints |= {block.name: number for block in inside if header in block.successors}
            text = text.replace(old, "\n".join(_edited(old, overrun, hints)))
        return "\n".join([text, *loops])

    def _line(self, location: str) -> Line | None:
        if location not in self._lines:
            node, calls = self.module.debug.node(location), []
            while node:
                calls += [self._numbered_lines[index]] if (index := int(node["line"])) else []
                node = self.module.debug.node(node.get("inlinedAt"))
            self._lines[location] = calls[0].called_from(tuple(calls[1:])) if calls else None
        return self._lines[location]

    def function(self, name: str) -> Function:
        """Read anew, so the caller may change it."""
        return read_function(
            name, self.module.functions[name], self.module.named_type, self._source.line(name), self._line
        )


def _edited(text: str, pinned: set[str], hints: dict[str, int]) -> Iterator[str]:
    block = ""
    for row in text.split("\n"):
        if label := LABEL.match(row):
            block = label[1]
        pin = re.match(rf"  call void @{PIN}\(ptr (%{NAME})\)", row)
        if not pin or pin[1] in pinned:
            yield f"{row}, !llvm.loop !{hints[block]}" if row.startswith("  br ") and block in hints else row
