"""What a compiled function takes from its arguments, globals and closures.

Each thing is reached by a path, a Python expression over the function `f` and its arguments `a`. Numbers
and pointers become hidden parameters; everything else becomes a guard. From these comes one generated
Python function, which checks the guards and calls the machine code.
"""

from __future__ import annotations

import builtins
import copy
import ctypes
import dataclasses
import struct
import weakref
from collections.abc import Callable, Hashable, Iterator
from enum import Enum
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from regsim.arch import Hardware
from regsim.codegen.emitter import EMITTER, Emitter
from regsim.compiler.python.c_types import NARROW_INTEGERS, parameter_types
from regsim.compiler.python.rewriting import tree_to_compile
from regsim.compiler.python.scopes import mangled
from regsim.compiler.python.special_methods import is_generated_constructor, users_methods
from regsim.compiler.values import Function, Method, Opaque
from regsim.errors import CompileError
from regsim.formats import F64, S64, U64, element_type
from regsim.lanes import memory
from regsim.lanes.numbers import integers
from regsim.lanes.numbers.integers import Integer
from regsim.lanes.numbers.scalars import NeededAtCompileTime, Scalar
from regsim.lanes.vector import Vec
from regsim.machine.memories import Buffer
from regsim.machine.pointer import Pointer
from regsim.machine.vector.storage import Storage
from regsim.sites import is_own

ADDRESSES = (0, memory.HIGHEST_ADDRESS)
#: Code is compiled for the first range that holds an integer, since narrow ranges need fewer checks.
_RANGES = ((-(1 << 31), (1 << 31) - 1), ADDRESSES, (integers.LOWEST, integers.INT64_MAX), (0, integers.HIGHEST))
_NATURAL = (0, (1 << 31) - 1)
_BY_IDENTITY = (type(None), bool, np.bool_, type, Enum, ModuleType, np.ufunc, type(Ellipsis))
_BY_EQUALITY = (str, bytes, complex, np.dtype, range, frozenset, BuiltinFunctionType)
_MOST_ITEMS = 256
_ITEMS = {"__getitem__", "__len__"}


class Unreadable(Exception):
    """Reading a path failed. Nothing may be compiled from that, as no guard could tell when it is mended."""


def is_regsim(value: object) -> bool:
    module = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    return isinstance(module, str) and module.partition(".")[0] == "regsim"


def _category(value: object) -> str:
    if isinstance(value, _BY_IDENTITY) or (isinstance(value, FunctionType) and is_own(value.__code__)):
        return "identity"
    if isinstance(value, int | float | str | tuple) and getattr(value, "__dict__", None):
        return "identity" if not isinstance(value, tuple) else "object"
    if isinstance(value, _BY_EQUALITY) or getattr(value, "__origin__", None) is int:
        return "equality"
    if isinstance(value, int | float | np.generic):
        return "number"
    if isinstance(value, FunctionType | MethodType):
        return "function"
    if isinstance(value, Buffer | Storage) or hasattr(type(value), "__export__"):
        return "machine"
    if is_regsim(type(value)) and (dataclasses.is_dataclass(value) or isinstance(value, tuple)):
        return "equality"
    return "tuple" if isinstance(value, tuple) and len(value) <= _MOST_ITEMS else "object"


@dataclasses.dataclass(eq=False)
class TracedBuffer:
    """A `Buffer` in compiled code. `handle` is its id, which a callback turns back into the buffer."""

    hardware: Hardware
    start: Any
    end: Any
    forbids: Any
    handle: Any
    #: What a SIMT function needs to know of it besides.
    reach: Any = None

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return _buffer, (self.hardware, self.start, self.end, self.forbids, self.handle, self.reach)


def _buffer(*fields: Any) -> Any:
    # The generated caller holds every captured buffer for as long as the machine code runs.
    return TracedBuffer(*fields) if EMITTER.get() is not None else ctypes.cast(fields[4], ctypes.py_object).value


class Captured(Opaque):
    """An object from outside. Whatever is asked of it is asked again, by its path, at each call."""

    def __init__(self, capture: Capture, path: str, value: Any) -> None:
        self.capture, self.path, self.value = capture, path, value
        self.description = f"a {type(value).__name__}"

    def ask(self, template: str, *others: Any, fixed: bool = False) -> Any:
        return self.capture.read(template.format(self.path, *map(self.capture.path_of, others)), fixed)

    def __getitem__(self, key: Any) -> Any:
        return self.ask("{}[{}]", key)

    def __len__(self) -> int:
        return self.ask("len({})", fixed=True)

    def __iter__(self) -> Iterator[Any]:
        if isinstance(self.value, Iterator):
            raise CompileError("compiled code cannot use up an iterator from outside")
        items = self.capture.read(f"list({self.path})")
        return (items[k] for k in range(len(items)))

    def __contains__(self, item: Any) -> bool:
        return self.ask("{1} in {0}", item)

    def __bool__(self) -> bool:
        return self.ask("bool({})")

    def __eq__(self, other: object) -> Any:
        return self.ask("({} == {})", other)

    def __ne__(self, other: object) -> Any:
        return self.ask("({} != {})", other)

    __hash__ = Opaque.__hash__

    def __export__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return _outside, (self.capture.identity(self), _Identity(self))


@dataclasses.dataclass(frozen=True, eq=False)
class _Identity:
    captured: Captured


def _outside(address: Any, identity: _Identity) -> Any:
    return identity.captured if EMITTER.get() is not None else ctypes.cast(address, ctypes.py_object).value


class Capture:
    """`fixed` holds the paths of numbers that are needed at compile time; `constants` outlives a restart."""

    def __init__(self, out: Emitter, roots: dict[str, Any], fixed: set[Hashable], constants: dict[str, Any]) -> None:
        self._out, self._roots, self._fixed, self._constants = out, roots, fixed, constants
        constants.update(_category=_category, _double=struct.Struct("d").pack)
        self._lines: list[str] = []
        self._arguments: list[str] = []
        self.blobs: list[int] = []
        self._variables: dict[str, str] = {}
        self._known: dict[tuple[str, bool], Any] = {}
        #: Gives a buffer's `reach`, from its variable in the caller, the buffer itself and its handle.
        self.reach_of: Callable[[str, Buffer, Scalar], Any] = lambda name, buffer, handle: None
        #: Whether to compile apart for integers that are not negative, which are quicker to divide by.
        self.prefers_natural_numbers = False
        #: The user's methods of the values that the compiler holds as they are.
        self.methods: set[CodeType] = set()

    def constant(self, value: Any) -> str:
        for name, known in self._constants.items():
            if known is value or (type(known) is type(value) and type(value) in (str, int, range) and known == value):
                return name
        self._constants[f"k{len(self._constants)}"] = value
        return f"k{len(self._constants) - 1}"

    def path_of(self, value: Any) -> str:
        """A path for a value that is known before the machine code starts."""
        if isinstance(value, Captured):
            return value.path
        if isinstance(value, Function) and value.outside is not None:
            return str(value.outside.path)
        if isinstance(value, Scalar):
            raise NeededAtCompileTime(value.origins, "this argument or index")
        if type(value) is tuple:
            return f"({''.join(f'{self.path_of(item)}, ' for item in value)})"
        if isinstance(value, slice):
            return f"slice{self.path_of((value.start, value.stop, value.step))}"
        if isinstance(value, Function | Opaque) or _category(value) not in ("identity", "equality", "number"):
            raise CompileError("an object from outside can be given only values that are known at compile time")
        return repr(value) if type(value) in (int, str) else self.constant(value)

    def _evaluate(self, path: str) -> tuple[str, Any]:
        try:
            value = eval(path, self._constants, self._roots)
        except Exception as error:
            raise Unreadable from error
        if path not in self._variables:
            # Start from the longest path that has been read already.
            stem = max(
                (known for known in self._variables if path.startswith((f"{known}.", f"{known}["))), key=len, default=""
            )
            self._lines.append(f"v{len(self._variables)} = {self._variables.get(stem, '')}{path[len(stem) :]}")
            self._variables[path] = f"v{len(self._variables)}"
        return self._variables[path], value

    def guard(self, condition: str) -> None:
        self._lines.append(f"if not ({condition}): return False")

    def define(self, name: str, expression: str) -> None:
        """A variable of the caller, which hidden parameters may name before it is defined."""
        self._lines.append(f"{name} = {expression}")

    def word(self, expression: str, blob: bool = False) -> Vec:
        """A hidden parameter; a blob is passed as `bytes` and arrives as their address."""
        if blob:
            self.blobs.append(len(self._arguments))
        self._arguments.append(expression)
        return Vec(self._out.parameter(), S64, 1)

    def integer(self, expression: str, low: int, high: int, path: str | None = None, kind: type = int) -> Scalar:
        word = self.word(expression)
        with self._out.at_entry():
            if low == 0 and high < integers.INT64_MAX:
                # Shows LLVM the range, so that it can narrow 128-bit arithmetic.
                word &= (1 << high.bit_length()) - 1
            value = Integer.of_lane(word.view(U64) if high > integers.INT64_MAX else word).assuming(low, high)
        return Scalar(kind, value, None if path is None else frozenset([path]))

    def identity(self, captured: Captured) -> Scalar:
        if (key := (f"id({captured.path})", False)) not in self._known:
            self._known[key] = self.integer(f"id({self._variables[captured.path]})", *ADDRESSES)
        return self._known[key]

    def read(self, path: str, fixed: bool = False) -> Any:
        key = path, fixed or path in self._fixed
        if key not in self._known:
            name, value = self._evaluate(path)
            category = _category(value)
            if category == "number" and key[1]:
                category = "equality"
            if category not in ("object", "function", "machine"):
                for kind in (type(value), value) if isinstance(value, type) else (type(value),):
                    self.methods.update(method.__code__ for method in users_methods(kind).values())
            self._known[key] = getattr(self, f"_read_{category}")(path, name, value)
        return self._known[key]

    def _read_identity(self, path: str, name: str, value: Any) -> Any:
        self.guard(f"{name} is {self.constant(value)}")
        return value

    def _read_equality(self, path: str, name: str, value: Any) -> Any:
        if isinstance(value, BuiltinFunctionType) and not isinstance(value.__self__, ModuleType | type | None):
            return self._read_object(path, name, value)
        if dataclasses.is_dataclass(value) and not value.__dataclass_params__.frozen:  # type: ignore[union-attr]
            value = copy.deepcopy(value)
        known = self.constant(value)
        if users_methods(type(value)):
            # Its own `==` and `repr` may leave something out.
            base = next(each for each in type(value).__mro__ if not users_methods(each))
            shown = f"{self.constant(base.__repr__)}({name}) == {base.__repr__(value)!r}"  # type: ignore[call-arg]
            self.guard(f"type({name}) is type({known}) and {shown} and not getattr({name}, '__dict__', None)")
            return value
        # Text tells -0.0 from 0.0, and makes NaN equal itself.
        equal = (
            f"repr({name}) == {repr(value)!r}"
            if isinstance(value, float | complex | np.generic)
            else f"{name} == {known}"
        )
        self.guard(f"{name} is {known} or type({name}) is type({known}) and {equal}")
        return int(value) if type(value) in NARROW_INTEGERS else value

    def _read_number(self, path: str, name: str, value: Any) -> Any:
        kind = type(value)
        if users_methods(kind):
            return self._read_equality(path, name, value)
        if isinstance(value, int | np.integer):
            ranges = (_NATURAL, *_RANGES) if self.prefers_natural_numbers else _RANGES
            bounds = next((each for each in ranges if each[0] <= int(value) <= each[1]), None)
            if bounds is None or not (kind is int or isinstance(value, np.integer)):
                return self._read_equality(path, name, value)
            # Python compares integers below 2**30 fastest, and every range holds those.
            is_inside = f"0 <= {name} < {(1 << 30) - 1} or {bounds[0]} <= {name} <= {bounds[1]}"
            self.guard(f"type({name}) is {self.constant(kind)} and ({is_inside})")
            return self.integer(name, *bounds, path, int if kind in NARROW_INTEGERS else kind)
        dtype = F64 if isinstance(value, float) else element_type(value.dtype)
        same_record = f" and {name}.dtype == {self.constant(dtype)}" if kind is np.void else ""
        self.guard(f"type({name}) is {self.constant(kind)}{same_record}")
        address = self.word(f"_double({name})" if dtype is F64 else f"{name}.tobytes()", blob=True)
        with self._out.at_entry():
            return Scalar(
                kind if isinstance(value, np.generic) else float, memory.load(address, dtype), frozenset([path])
            )

    def _read_tuple(self, path: str, name: str, value: Any) -> Any:
        if type(value) is not tuple and (not hasattr(value, "_make") or users_methods(type(value)).keys() & _ITEMS):
            return self._read_object(path, name, value)
        self.guard(f"type({name}) is {self.constant(type(value))} and len({name}) == {len(value)}")
        items = [self.read(f"{path}[{k}]") for k in range(len(value))]
        if hasattr(value, "__dict__"):
            self.guard(f"not {name}.__dict__")
        return tuple.__new__(type(value), items)

    def _read_object(self, path: str, name: str, value: Any) -> Any:
        # Not its type alone: a class defined in a kernel body is a new one on every core.
        self.guard(f"type({name}) is {self.constant(type(value))} or _category({name}) == 'object'")
        return Captured(self, path, value)

    def _read_machine(self, path: str, name: str, value: Any) -> Any:
        if isinstance(value, Storage):
            message = "a register from outside cannot be used: registers last for one vector function"
            raise CompileError(message, fix="declare it inside the function")
        self.guard(f"type({name}) is {self.constant(type(value))}")
        if isinstance(value, Buffer):
            return self._read_buffer(path, name, value)
        if type(value) is Pointer:
            return Pointer(*(self.read(f"{path}.{field}") for field in ("buffer", "address", "dtype")))
        build, _ = self._evaluate(f"{path}.__export__()")[1]
        return build(*self.read(f"{path}.__export__()[1]"))

    def _read_buffer(self, path: str, name: str, value: Buffer) -> TracedBuffer:
        self.guard(f"{name}.hardware is {self.constant(value.hardware)}")
        fields = (f"{name}.start", f"{name}.end", f"{name}.forbids", f"id({name})")
        start, end, forbids, handle = (self.integer(field, *ADDRESSES) for field in fields)
        return TracedBuffer(value.hardware, start, end, forbids, handle, self.reach_of(name, value, handle))

    def _read_function(self, path: str, name: str, value: Any) -> Any:
        if isinstance(value, MethodType):
            self.guard(f"type({name}) is {self.constant(MethodType)}")
            return Method(self.read(f"{path}.__func__"), self.read(f"{path}.__self__"))
        code = value.__code__
        # Machine code is freed with the code object that it was made of, so it must not keep that alive.
        self.guard(f"type({name}) is {self.constant(FunctionType)}")
        self.guard(f"{name}.__code__ is {self.constant(weakref.ref(code))}()")

        def outer(wanted: str) -> Any:
            if wanted in code.co_freevars:
                return self.read(f"{path}.__closure__[{code.co_freevars.index(wanted)}].cell_contents")
            if wanted in value.__globals__:
                return self.read(f"{path}.__globals__[{wanted!r}]")
            if not hasattr(builtins, wanted):
                raise CompileError(f"name {wanted!r} is not defined")
            self.read(f"({wanted!r} in {path}.__globals__)")
            return getattr(builtins, wanted)

        def default(wanted: str) -> Any:
            from_end = code.co_varnames.index(wanted) - code.co_argcount
            if 0 < -from_end <= len(value.__defaults__ or ()):
                return self.read(f"{path}.__defaults__[{from_end}]")
            if wanted not in (value.__kwdefaults__ or {}):
                raise KeyError(wanted)
            return self.read(f"{path}.__kwdefaults__[{wanted!r}]")

        if _is_library(value) or is_generated_constructor(value):
            return self._read_identity(path, name, value)
        node = mangled(tree_to_compile(value, is_entry=path == "f"), code.co_qualname)
        if hasattr(node, "original") and "<locals>" in code.co_qualname:
            # Functions of one `def` can differ in the types of their parameters.
            self.guard(f"{self.constant(parameter_types)}({name}) == {self.constant(parameter_types(value))}")
        return Function(node, code.co_filename, code.co_qualname, outer, default, Captured(self, path, value))

    def caller(self, machine_code: Callable[..., int]) -> Callable[..., bool]:
        """The function of the roots that runs the machine code and returns True, or False if a guard fails."""
        rows = [f"def call({', '.join(self._roots)}):", "  try:", *(f"    {line}" for line in self._lines)]
        rows += [f"    arguments = {''.join(f'{each}, ' for each in self._arguments)}"]
        rows += ["  except Exception: return False", "  machine_code(*arguments)", "  return True"]
        namespace: dict[str, Any] = self._constants | {"machine_code": machine_code, "__name__": __name__}
        exec(compile("\n".join(rows), __file__ + ":caller", "exec"), namespace)
        return namespace.pop("call")


def _is_library(function: FunctionType) -> bool:
    return (function.__module__ or "").partition(".")[0] in ("numpy", "ml_dtypes")
