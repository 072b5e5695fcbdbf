"""Compiles an emitted function with Numba's LLVM, or finds its code on disk, and makes it callable from Python."""

import ctypes
import os
import platform
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from regsim.codegen import store, wide_booleans
from regsim.codegen.emitter import FAILED, Emitter
from regsim.locks import holding_back_ctrl_c, new_lock

#: After so many loop passes in all, which take a draft a few milliseconds, it is replaced. With 0 there are no drafts.
HOT_PASSES = 1 << 14

_METH_FASTCALL = 0x80
_NAME = b"compiled"
_new_builtin = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_char_p, ctypes.py_object, ctypes.c_void_p)(
    ("PyCFunction_NewEx", ctypes.pythonapi)
)
_generating = new_lock()
#: These files choose the passes and the code model, so their text is part of each key.
_PIPELINE = Path(__file__).read_bytes() + Path(wide_booleans.__file__).read_bytes()

# Compiled code keeps the GIL, so it calls back into Python, and raises, through the C API.
_SUPPORT = f"""
@format = private constant [3 x i8] c"LL\\00"
define private i64 @host(i64 %index, i64 %arguments) noinline cold {{
  %handler = load ptr, ptr @handler
  %result = call ptr (ptr, ptr, ...) @PyObject_CallFunction(ptr %handler, ptr @format, i64 %index, i64 %arguments)
  call void @Py_DecRef(ptr %result)
  %raised = icmp eq ptr %result, null
  %status = select i1 %raised, i64 {FAILED}, i64 0
  ret i64 %status
}}
define private i64 @poll() noinline cold {{
  %pause = load ptr, ptr @pause
  %result = call ptr @PyObject_CallNoArgs(ptr %pause)
  call void @Py_DecRef(ptr %result)
  %raised = icmp eq ptr %result, null
  %status = select i1 %raised, i64 {FAILED}, i64 0
  ret i64 %status
}}
declare ptr @PyObject_CallFunction(ptr, ptr, ...)
declare void @Py_DecRef(ptr)
declare ptr @PyObject_CallNoArgs(ptr)
declare i32 @PyErr_BadArgument()
declare ptr @PyErr_Occurred()
declare i64 @PyLong_AsUnsignedLongLongMask(ptr)
declare i64 @PyLong_AsLongLongAndOverflow(ptr, ptr)
declare i64 @PyBytes_AsString(ptr)
declare ptr @PyLong_FromLongLong(i64)
"""


def _pause() -> None:
    """On entering a function Python handles signals, and hands the GIL to a thread that has asked for it.

    Dropping the GIL and taking it again would restart that thread's wait each time, and starve it.
    """


class _MethodDef(ctypes.Structure):
    _fields_ = [("name", ctypes.c_char_p), ("call", ctypes.c_void_p), ("flags", ctypes.c_int), ("doc", ctypes.c_char_p)]


class Compiled(NamedTuple):
    #: Takes Python ints, of which it keeps the low 64 bits, and `bytes` where it was told to.
    call: Callable[..., Any]
    address: int


class _Target(NamedTuple):
    triple: str
    cpu: str
    features: str
    #: Stands for all that object code depends on, apart from its text.
    key: str


@cache
def _target() -> _Target:
    """This computer's CPU, unless NUMBA_CPU_NAME or NUMBA_CPU_FEATURES names another, as they do for Numba."""
    # Loading LLVM waits for the first compilation. Numba itself takes ten times as long to import, and is not needed.
    import llvmlite
    from llvmlite import binding

    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    triple, cpu = binding.get_process_triple(), os.environ.get("NUMBA_CPU_NAME", binding.get_host_cpu_name())
    features = os.environ.get("NUMBA_CPU_FEATURES", "" if cpu.lower() == "generic" else None)
    if features is None:
        found = binding.get_host_cpu_features()
        if os.environ.get("NUMBA_ENABLE_AVX") == "0":
            found.update({name: False for name in found if name.startswith("avx")})
        features = found.flatten()
    versions = f"{llvmlite.__version__} {binding.llvm_version_info}"
    return _Target(triple, cpu, features, store.key(triple, cpu, features, versions, _PIPELINE))


@cache
def _machine() -> Any:
    """LLVM's target machine. All functions share it, since it is slow to set up and large."""
    from llvmlite import binding

    triple, cpu, features, _ = _target()
    return binding.Target.from_triple(triple).create_target_machine(
        cpu=cpu,
        features=features,
        opt=3,
        reloc="static" if triple.startswith("x86") else "default",
        codemodel="jitdefault",
        jit=True,
    )


@cache
def cpu_features() -> frozenset[str]:
    """The target's architecture and features."""
    with _generating, holding_back_ctrl_c():
        triple, _, features, _ = _target()
    return frozenset([triple.split("-")[0], *(name[1:] for name in features.split(",") if name.startswith("+"))])


def cpu_description() -> str:
    """For a reader of timings: the host's model, and what the code is compiled for."""
    with _generating, holding_back_ctrl_c():
        target = _target()
    model = platform.processor() or platform.machine()
    with suppress(OSError):
        found = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
        model = found[1] if found else model
    names = {"avx512f": "AVX-512", "avx2": "AVX2", "neon": "NEON"}
    widest = next((f" with {name}" for feature, name in names.items() if feature in cpu_features()), "")
    return f"{model} (code for {target.cpu}{widest})"


def _wrapper(name: str, is_replaced: bool, count: int, blobs: Collection[int], bounded: Collection[int]) -> str:
    """A built-in function: ten times cheaper to call than ctypes, with no dispatch on types."""
    rows = [f"define ptr @{name}.py(ptr %self, ptr %objects, i64 %count) {{", f"%fits = icmp eq i64 %count, {count}"]
    rows += ["br i1 %fits, label %unpack, label %miscounted", "miscounted:", "call i32 @PyErr_BadArgument()"]
    rows += ["br label %failed", "unpack:", "%overflow = alloca i32"]
    for k in range(count):
        convert = "PyBytes_AsString" if k in blobs else "PyLong_AsUnsignedLongLongMask"
        rows += [f"%at{k} = getelementptr ptr, ptr %objects, i64 {k}", f"%object{k} = load ptr, ptr %at{k}"]
        call = f"PyLong_AsLongLongAndOverflow(ptr %object{k}, ptr %overflow)" if k in bounded else None
        rows.append(f"%word{k} = call i64 @{call or f'{convert}(ptr %object{k})'}")
    rows += ["%error = call ptr @PyErr_Occurred()", "%clean = icmp eq ptr %error, null"]
    rows += ["br i1 %clean, label %run, label %failed", "run:"]
    rows.append("%body = load ptr, ptr @body" if is_replaced else f"%body = bitcast ptr @{name} to ptr")
    rows.append(f"%result = call i64 %body({', '.join(f'i64 %word{k}' for k in range(count))})")
    rows += [f"%raised = icmp eq i64 %result, {FAILED}", "br i1 %raised, label %failed, label %done", "done:"]
    rows += ["%boxed = call ptr @PyLong_FromLongLong(i64 %result)", "ret ptr %boxed"]
    rows += ["failed:", "ret ptr null", "}"]
    return "\n".join(rows)


def _optimise(module: Any, is_quick: bool) -> None:
    """The code is vectorised already. A draft or a large function gets only the few passes that gain most."""
    from llvmlite import binding

    tuning = binding.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.slp_vectorization = False
    builder = binding.create_pass_builder(_machine(), tuning)
    passes = binding.create_new_module_pass_manager() if is_quick else builder.getModulePassManager()
    if is_quick:
        passes.add_global_dead_code_eliminate_pass()
        passes.add_simplify_cfg_pass()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
    passes.run(module, builder)
    # llvmlite 0.45 to 0.50 never free a pass manager, which holds 65 KB by now, and have no public way to do so.
    with suppress(AttributeError):
        binding.newpassmanagers.NewPassManager._dispose(passes)
        passes.detach()


def _object_code(text: str, is_quick: bool) -> bytes:
    from llvmlite import binding

    # A context never frees a type or a constant, so each function has its own.
    with binding.create_context() as context, binding.parse_assembly(text, context) as module:
        module.triple, module.data_layout = _target().triple, str(_machine().target_data)
        module.verify()
        _optimise(module, is_quick)
        lanes = 64 if "+avx512bw" in _target().features else 32 if "+avx" in _target().features else 16
        if not wide_booleans.has_wide_booleans(text, lanes):
            return _machine().emit_object(module)
        with binding.parse_assembly(wide_booleans.as_bytes(str(module), lanes), context) as rewritten:
            return _machine().emit_object(rewritten)


def _load(object_code: bytes) -> Any:
    """An engine for this code alone, which frees the code when it is dropped."""
    from llvmlite import binding

    machine = binding.Target.from_triple(_target().triple).create_target_machine(jit=True)
    # An engine starts from a module, for which it would generate code too.
    empty = binding.parse_assembly("")
    engine = binding.create_mcjit_compiler(empty, machine)
    engine.remove_module(empty)
    engine.add_object_file(binding.ObjectFileRef.from_data(object_code))
    engine.finalize_object()
    return engine


def _linked(text: str, is_quick: bool, words: dict[str, list[int]]) -> Any:
    """An engine with the code of a module, whose globals hold these words."""
    arrays = [f"@{symbol} = global [{len(values)} x i64] zeroinitializer" for symbol, values in words.items()]
    text = "\n".join([text, *arrays])
    key = store.key(_target().key, str(is_quick), text)
    engine = _load(store.kept(key, lambda: _object_code(text, is_quick)))
    for symbol, values in words.items():
        _global(engine, symbol, len(values))[:] = values
    return engine


def _global(engine: Any, symbol: str, length: int = 1) -> Any:
    return (ctypes.c_int64 * length).from_address(engine.get_global_value_address(symbol))


class _Replacement:
    """Takes the polls of a draft. The first one compiles the final code, which runs from the next call on."""

    #: The global through which the draft is called.
    body: Any

    def __init__(self, name: str, make: Callable[[], Any]) -> None:
        self._name, self._engine = name, None
        self._make: Callable[[], Any] | None = make

    def __call__(self) -> None:
        with _generating, holding_back_ctrl_c():
            if self._make is not None:
                self._engine, self._make = (engine := self._make()), None
                self.body[0] = engine.get_function_address(self._name)


def compile_function(
    function: Emitter, label: str, blobs: Collection[int] = (), bounded: Collection[int] = ()
) -> Compiled:
    """The code receives the parameters in `blobs` as the address of a `bytes`' contents.

    Of those in `bounded` it receives -1 in place of a number that is no int64.
    """
    callbacks = function.callbacks

    def handler(index: int, arguments: int) -> None:
        callbacks[index](arguments)

    name, draft = f"regsim.{''.join(c for c in label if c.isascii() and c.isalnum())}", HOT_PASSES and function.draft
    declarations = [text for symbol, text in function.declarations.items() if f"@{symbol}(" not in _SUPPORT]
    wrapper = _wrapper(name, bool(draft), len(function.parameters), blobs, bounded)
    words = {"handler": [id(handler)], "pause": [id(_pause)], "links": [value for _, value in function.links] or [0]}

    def module(body: str, *more: str) -> str:
        return "\n".join([f"define i64 @{name}{body}", *more, _SUPPORT, *declarations])

    with _generating, holding_back_ctrl_c():
        replacement = None
        if draft:
            replacement = _Replacement(name, partial(_linked, module(function.text()), function.is_large, words))
            own = {"pause": [id(replacement)], "countdown": [HOT_PASSES], "body": [0]}
            engine = _linked(module(draft, wrapper), True, words | own)
            replacement.body = _global(engine, "body")
            replacement.body[0] = engine.get_function_address(name)
        else:
            engine = _linked(module(function.text(), wrapper), function.is_large, words)
        address, entry = engine.get_function_address(name), engine.get_function_address(f"{name}.py")
    # As bytes, since the cycle collector could empty a structure while the built-in still points to it.
    method = bytes(_MethodDef(_NAME, entry, _METH_FASTCALL, None))
    # The built-in's `self` keeps alive all that the machine code points to.
    return Compiled(_new_builtin(method, (method, handler, replacement, engine, function.kept), None), address)
