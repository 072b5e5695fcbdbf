"""Compiles an emitted function with Numba's code generator, and makes it callable from Python."""

import ctypes
import itertools
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, NamedTuple

from regsim.lanes.emitter import FAILED, Emitter
from regsim.locks import holding_back_ctrl_c, new_lock

RESULT = -1
_METH_FASTCALL = 0x80
_serial = itertools.count()
_generating = new_lock()

# Compiled code keeps the GIL, so it calls back into Python, and raises, through the C API.
_SUPPORT = """
@format = private constant [3 x i8] c"LL\\00"
define private i64 @host(i64 %index, i64 %arguments) noinline cold {{
  %result = call ptr (ptr, ptr, ...) @PyObject_CallFunction(
      ptr inttoptr (i64 {handler} to ptr), ptr @format, i64 %index, i64 %arguments)
  call void @Py_DecRef(ptr %result)
  %raised = icmp eq ptr %result, null
  %status = select i1 %raised, i64 {failed}, i64 0
  ret i64 %status
}}
define private i64 @poll() noinline cold {{
  %result = call ptr @PyObject_CallNoArgs(ptr inttoptr (i64 {pause} to ptr))
  call void @Py_DecRef(ptr %result)
  %raised = icmp eq ptr %result, null
  %status = select i1 %raised, i64 {failed}, i64 0
  ret i64 %status
}}
declare ptr @PyObject_CallFunction(ptr, ptr, ...)
declare void @Py_DecRef(ptr)
declare ptr @PyObject_CallNoArgs(ptr)
declare i32 @PyErr_BadArgument()
declare ptr @PyErr_Occurred()
declare i64 @PyLong_AsUnsignedLongLongMask(ptr)
declare i64 @PyBytes_AsString(ptr)
declare i64 @PyLong_FromLongLong(i64)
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


@cache
def _codegen() -> Any:
    # Importing Numba takes longer than all of regsim, so it waits for the first compilation.
    from llvmlite import binding
    from numba.core import codegen

    def few_passes() -> Any:
        """An eighth of the time of the usual ones, most of which gain nothing on a long loop body."""
        passes = binding.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        return passes

    class Library(codegen.JITCodeLibrary):
        """Numba optimises three times, to vectorise loops and prune reference counts; once is enough here."""

        def _optimize_functions(self, module: Any) -> None:
            module.data_layout = str(self.codegen.target_data)

        def _optimize_final_module(self) -> None:
            tuning = binding.create_pipeline_tuning_options(speed_level=2)
            tuning.loop_unrolling = tuning.loop_vectorization = tuning.slp_vectorization = False
            builder = binding.create_pass_builder(self.codegen._tm, tuning)
            passes = few_passes() if self.is_large else builder.getModulePassManager()
            passes.run(self._final_module, builder)

    class Codegen(codegen.JITCPUCodegen):
        _library_class = Library

    return Codegen("regsim")


@cache
def cpu_features() -> frozenset[str]:
    """The target's architecture and features, which follow NUMBA_CPU_NAME and NUMBA_CPU_FEATURES."""
    with _generating, holding_back_ctrl_c():
        triple, _, features = _codegen().magic_tuple()
    return frozenset([triple.split("-")[0], *(name[1:] for name in features.split(",") if name.startswith("+"))])


def _wrapper(name: str, count: int, blobs: Collection[int], objects: Collection[int]) -> str:
    """A built-in function: ten times cheaper to call than ctypes, with no dispatch on types."""
    rows = [f"define ptr @{name}.py(ptr %self, ptr %objects, i64 %count) {{", f"%fits = icmp eq i64 %count, {count}"]
    rows += ["br i1 %fits, label %unpack, label %miscounted", "miscounted:", "call i32 @PyErr_BadArgument()"]
    rows += ["br label %failed", "unpack:"]
    for k in range(count):
        convert = "PyBytes_AsString" if k in blobs else "PyLong_AsUnsignedLongLongMask"
        rows += [f"%at{k} = getelementptr ptr, ptr %objects, i64 {k}", f"%object{k} = load ptr, ptr %at{k}"]
        unpacked = f"ptrtoint ptr %object{k} to i64" if k in objects else f"call i64 @{convert}(ptr %object{k})"
        rows.append(f"%word{k} = {unpacked}")
    rows += ["%error = call ptr @PyErr_Occurred()", "%clean = icmp eq ptr %error, null"]
    rows += ["br i1 %clean, label %run, label %failed", "run:"]
    rows.append(f"%result = call i64 @{name}({', '.join(f'i64 %word{k}' for k in range(count))})")
    rows += [f"%raised = icmp eq i64 %result, {FAILED}", "br i1 %raised, label %failed, label %done", "done:"]
    boxed = "add i64 %result, 0" if RESULT in objects else "call i64 @PyLong_FromLongLong(i64 %result)"
    rows += [f"%boxed = {boxed}", "%object = inttoptr i64 %boxed to ptr", "ret ptr %object"]
    rows += ["failed:", "ret ptr null", "}"]
    return "\n".join(rows)


def _generate(text: str, name: str, is_large: bool) -> tuple[Any, int, int]:
    """The library that holds the machine code, and the addresses of the function and of its wrapper."""
    from llvmlite import binding
    from numba.core.compiler_lock import global_compiler_lock

    with global_compiler_lock:
        library = _codegen().create_library(name)
        library.is_large = is_large
        module = binding.parse_assembly(text)
        module.triple = binding.get_process_triple()
        module.verify()
        library.add_llvm_module(module)
        library.finalize()
        return library, library.get_pointer_to_function(name), library.get_pointer_to_function(f"{name}.py")


def compile_function(
    function: Emitter, label: str, blobs: Collection[int] = (), objects: Collection[int] = ()
) -> Compiled:
    """The code receives the parameters in `blobs` as the address of a `bytes`' contents, and those in `objects`,
    which may include `RESULT`, as the address of an object."""
    callbacks = function.callbacks

    def handler(index: int, arguments: int) -> None:
        callbacks[index](arguments)

    name = f"regsim.{''.join(c for c in label if c.isascii() and c.isalnum())}.{next(_serial)}"
    support = _SUPPORT.format(handler=id(handler), pause=id(_pause), failed=FAILED)
    declarations = [text for symbol, text in function.declarations.items() if f"@{symbol}(" not in support]
    text = "\n".join(
        [function.text(name), _wrapper(name, len(function.parameters), blobs, objects), support, *declarations]
    )
    with _generating, holding_back_ctrl_c():
        library, address, entry = _generate(text, name, function.is_large)
    method = _MethodDef(b"compiled", entry, _METH_FASTCALL, None)
    new_builtin = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p)(
        ("PyCFunction_NewEx", ctypes.pythonapi)
    )
    # The built-in's `self` keeps alive all that the machine code points to.
    return Compiled(new_builtin(ctypes.addressof(method), (method, handler, library, function.kept), None), address)
