"""Arguments that hold other values. Arrays in them become pointers, and each core has its own copy of a struct."""

from __future__ import annotations

import copy
import sys
import sysconfig
from collections.abc import Callable
from enum import Enum
from functools import lru_cache, partial
from types import MemberDescriptorType, MethodType, SimpleNamespace
from typing import Any, NoReturn

import numpy as np

from regsim.compiler.python.c_types import NARROW_INTEGERS
from regsim.errors import UsageError
from regsim.formats import S32, find_element_type
from regsim.launch.arrays import lives_in_gm
from regsim.machine.pointer import Pointer

#: These hold nothing to look at or to copy.
PLAIN = frozenset({int, float, bool, str, bytes, type(None), Pointer, np.float32, np.float16, np.int32, np.int64})
MOST_NESTED = 64
_LIBRARIES = tuple({sysconfig.get_path(each) for each in ("stdlib", "purelib", "platlib")})
#: A class may declare regsim's tensors, queues and the like on the host, as C++ declares members.
_MEMBER_PACKAGES = ("regsim.buffers", "regsim.cube", "regsim.dma", "regsim.highlevel", "regsim.membase", "regsim.sync")


@lru_cache(maxsize=1024)
def is_users(module: str | None, package: str) -> bool:
    """Whether a module is part of the program: it is no installed library, or is in the kernel's own package."""
    top = str(module).partition(".")[0]
    if top == "regsim":
        return False
    if top in ("__main__", package.partition(".")[0]):
        return True
    path = getattr(sys.modules.get(top), "__file__", None)
    return top not in sys.stdlib_module_names if path is None else not path.startswith(_LIBRARIES)


def is_struct(kind: type, package: str) -> bool:
    """Whether objects of this class are plain data. One that needs a destructor is a resource of the host."""
    if issubclass(kind, type | Enum | int | float | str | bytes | list | dict | BaseException) or hasattr(
        kind, "__del__"
    ):
        return False
    return (
        kind is SimpleNamespace
        or hasattr(kind, "__dataclass_fields__")
        or hasattr(kind, "_make")
        or kind.__module__.startswith(_MEMBER_PACKAGES)
        or is_users(kind.__module__, package)
    )


@lru_cache(maxsize=256)
def _slots(kind: type) -> dict[str, Any]:
    members = (each for base in kind.__mro__ if "__slots__" in vars(base) for each in vars(base).values())
    return {each.__name__: each for each in members if isinstance(each, MemberDescriptorType)}


def fields_of(struct: Any) -> dict[str, Any]:
    """Read with none of the class's own code, which may compute or refuse."""
    kind: type = type(struct)
    fields = dict(object.__getattribute__(struct, "__dict__")) if kind.__dictoffset__ else {}
    for name, slot in _slots(kind).items():
        try:
            fields[name] = slot.__get__(struct)
        except AttributeError:
            continue
    return fields


def _members(value: Any) -> dict[Any, Any]:
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    if isinstance(value, dict):
        return dict(value)
    return {"__self__": value.__self__} if type(value) is MethodType else fields_of(value)


def _step(value: Any, key: Any) -> str:
    """How a member is spelled, for a message."""
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return f".{value._fields[key]}"
    return f"[{key!r}]" if isinstance(value, list | tuple | dict) else f".{key}"


def _rebuilt(value: Any, convert: Callable[[Any, Any], Any], copies: dict[int, Any]) -> Any:
    """A copy whose members have gone through `convert(member, key)`. `copies` lets members refer back to it."""
    kind: Any = type(value)
    members = _members(value)
    new: Any
    if isinstance(value, list | dict):
        new = copies[id(value)] = copy.copy(value)
    elif not isinstance(value, tuple | MethodType):
        try:
            new = copies[id(value)] = object.__new__(kind)
        except TypeError:  # it derives from a built-in type
            new = copies[id(value)] = copy.copy(value)
    changed = {key: convert(each, key) for key, each in members.items() if type(each) not in PLAIN}
    is_same = all(each is members[key] for key, each in changed.items())
    members.update(changed)
    if isinstance(value, tuple):
        new = value if is_same else tuple.__new__(kind, members.values())
    elif kind is MethodType:
        new = value if is_same else MethodType(value.__func__, members["__self__"])
    elif isinstance(value, list | dict):
        for key, each in changed.items():
            new[key] = each
    elif is_same and getattr(getattr(kind, "__dataclass_params__", None), "frozen", False):
        new = value
    else:
        for name, slot in _slots(kind).items():
            if name in members:
                slot.__set__(new, members.pop(name))
        if members:
            object.__getattribute__(new, "__dict__").update(members)
    copies[id(value)] = new
    return new


class _Unusable:
    """Stands for an array that cannot reach the device. An object may hold one that only the host uses."""

    def __init__(self, problem: str) -> None:
        self._problem = problem

    def _refuse(self, *_: Any) -> NoReturn:
        raise UsageError(self._problem)

    __getitem__ = __setitem__ = __len__ = __iter__ = __add__ = __radd__ = __sub__ = __array__ = _refuse

    def __getattr__(self, name: str) -> Any:
        if name == "description":
            return f"unusable: {self._problem}"
        if name.startswith("_"):
            raise AttributeError(name)
        self._refuse()


def _promoted_record(record: np.void) -> Any:
    """An element of a structured array is a view of that array, so this also makes it a copy."""

    def widened(dtype: Any) -> Any:
        if dtype.names:
            return np.dtype([(name, widened(dtype[name])) for name in dtype.names])
        if dtype.shape:
            return np.dtype((widened(dtype.base), dtype.shape))
        return S32 if dtype.type in NARROW_INTEGERS else dtype

    return np.array(record).astype((type(record), widened(record.dtype)))[()]


class Arguments:
    """Brings the arguments of one launch over from the host.

    A list or a dict that holds no struct and no array stays the host's own, so that a test can collect results in it.
    In a struct it is a member like any other.
    """

    def __init__(self, function: Any, to_pointer: Callable[[Any, str], Any]) -> None:
        self._package, self._to_pointer = function.__module__ or "", to_pointer
        self._admitted: dict[int, Any] = {}
        #: The ids of the copies made here, which are copied again for each core.
        self._own: set[int] = set()
        #: The copies of lists and dicts that are in no struct, with their names.
        self._loose: list[tuple[str, Any]] = []
        self.has_arrays = False

    def admit(self, value: Any, name: str) -> Any:
        """An array that is an argument of its own, or in a list of arrays, is refused at once if it is unfit."""
        if lives_in_gm(value):
            return self._to_pointer(value, name)
        if type(value) in (list, tuple) and value and all(map(lives_in_gm, value)):
            self.has_arrays = True
            return type(value)(self._to_pointer(item, f"{name}[{k}]") for k, item in enumerate(value))
        return self._admit(value, name, False, 0)

    def _holds_device_data(self, container: Any) -> bool:
        waiting, seen = [container], set()
        while waiting:
            value = waiting.pop()
            if lives_in_gm(value) or is_struct(type(value), self._package):
                return True
            if isinstance(value, list | tuple | dict) and id(value) not in seen:
                seen.add(id(value))
                items = value.values() if isinstance(value, dict) else value
                waiting += (each for each in items if type(each) not in PLAIN)
        return False

    def _admit(self, value: Any, name: str, in_struct: bool, depth: int) -> Any:
        kind = type(value)
        if kind in NARROW_INTEGERS:
            return int(value)
        if id(value) in self._admitted:
            return self._admitted[id(value)]
        if lives_in_gm(value):
            self.has_arrays = True
            try:
                new = self._to_pointer(value, name)
            except UsageError as error:
                new = _Unusable(str(error))
            return self._admitted.setdefault(id(value), new)
        is_record = isinstance(value, np.void) and value.dtype.names and find_element_type(value.dtype) is None
        is_loose = not in_struct and isinstance(value, list | dict)
        holds_fields = is_struct(kind, self._package)
        if is_record or (in_struct and kind in (set, bytearray)):
            new = _promoted_record(value) if is_record else value.copy()
        elif is_loose and not self._holds_device_data(value):
            return value
        elif holds_fields or isinstance(value, list | tuple | dict | MethodType):
            if depth == MOST_NESTED:
                raise UsageError(f"argument {name[:40]}... is nested more than {MOST_NESTED} deep")

            def member(each: Any, key: Any) -> Any:
                return self._admit(each, name + _step(value, key), in_struct or holds_fields, depth + 1)

            new = _rebuilt(value, member, self._admitted)
        else:
            return value
        if new is not value:
            self._own.add(id(new))
        if is_loose:
            self._loose.append((name, new))
        return self._admitted.setdefault(id(value), new)

    def run_on_copies(self, body: Callable[[list[Any]], Any], values: list[Any]) -> None:
        """Runs the body of one core."""
        if not self._own:
            body(values)
            return
        copies: dict[int, Any] = {}
        body([self._copy(copies, each) for each in values])
        for name, each in self._loose:
            if len(copies.get(id(each), ())) > len(each):
                raise UsageError(
                    f"argument {name} holds a struct or an array, so each core has its own copy of it "
                    "and what the kernel has added would be lost; collect results in an empty list or dict"
                )

    def _copy(self, copies: dict[int, Any], value: Any, key: Any = None) -> Any:
        if id(value) in copies:
            return copies[id(value)]
        if isinstance(value, np.void | set | bytearray) and id(value) in self._own:
            return copies.setdefault(id(value), copy.deepcopy(value) if isinstance(value, np.void) else value.copy())
        return _rebuilt(value, partial(self._copy, copies), copies) if id(value) in self._own else value


def with_arrays_as(to_pointer: Callable[[Any, str], Any], value: Any, name: str, function: Any) -> Any:
    """An argument that the host gives a vector or SIMT function. It is copied only if it holds an array."""
    given = Arguments(function, to_pointer)
    admitted = given.admit(value, name)
    return admitted if given.has_arrays else value
