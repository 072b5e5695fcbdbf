"""Branches, loops, out-of-line routines and calls back into Python.

`run_if`, `call_host`, `require` and calling a routine work on both engines. `when`, `loop` and
`Variable` only emit code, so they belong inside a routine or the compiler.
"""

from __future__ import annotations

import ctypes
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NewType

import numpy as np

from regsim.codegen.emitter import EMITTER, Ref, emitter, emitting
from regsim.codegen.jit import Compiled, compile_function
from regsim.formats import BOOL, S64, U8
from regsim.lanes import memory
from regsim.lanes.memory import Word
from regsim.lanes.numpy_backend import storage
from regsim.lanes.vector import Vec
from regsim.sites import PINNED_LINE

#: A routine's parameter that Python passes as `bytes`; the routine receives their address.
Blob = NewType("Blob", Vec)
#: One for a number that the user chose. Any other keeps its low 64 bits, but this becomes -1 if it is no int64.
Bounded = NewType("Bounded", Vec)


def as_flag(condition: Any) -> Vec:
    """One boolean lane from a bool, a one-lane `Vec` or a run-time scalar."""
    if isinstance(condition, Vec):
        return condition
    return condition.truth() if hasattr(condition, "truth") else Vec.full(bool(condition), BOOL)


@contextmanager
def when(condition: Any, likely: bool | None = None) -> Iterator[None]:
    out = emitter()
    out.block, following = out.fork(as_flag(condition).ref, likely)
    yield
    out.jump(following)
    out.block = following


def run_if(
    condition: Any,
    then: Callable[[], object],
    otherwise: Callable[[], object] | None = None,
    likely: bool | None = None,
) -> None:
    flag = None if isinstance(condition, bool) else as_flag(condition)
    if flag is None or flag.is_constant:
        chosen = then if (condition if flag is None else flag) else otherwise
        if chosen is not None:
            chosen()
        return
    out = emitter()
    sides, following = out.fork(flag.ref, likely), out.new_block()
    for out.block, side in zip(sides, (then, otherwise), strict=True):
        if side is not None:
            side()
        out.jump(following)
    out.block = following


class Variable:
    """Bare bits that change across branches and loop iterations."""

    def __init__(self, initial: Vec | int) -> None:
        first = initial if isinstance(initial, Vec) else Vec.word(initial)
        self._like, self._slot = first, emitter().slot(first.ref.type)
        self.set(first)

    def get(self) -> Vec:
        return Vec(emitter().load(self._like.ref.type, self._slot), self._like.dtype, self._like.lanes)

    def set(self, value: Vec | int) -> None:
        lanes = value if isinstance(value, Vec) else Vec.full(value, self._like.dtype, self._like.lanes)
        emitter().store(self._slot, lanes.ref)


@contextmanager
def loop_while(condition: Callable[[], Any]) -> Iterator[None]:
    out = emitter()
    head = out.new_block()
    out.jump(head)
    out.block = head
    out.block, following = out.fork(as_flag(condition()).ref)
    yield
    out.jump(head)
    out.block = following


@contextmanager
def loop(start: Word, stop: Word, step: Word = 1) -> Iterator[Vec]:
    """`for index in range(start, stop, step)`, with a positive step."""
    counter = Variable(start)
    with loop_while(lambda: counter.get() < stop):
        index = counter.get()
        yield index
        counter.set(index + step)


def leave(result: Word = 0) -> None:
    """Returns from the emitted function."""
    out = emitter()
    out.line(f"ret {Vec.word(result).ref}")
    out.block = out.new_block()


class Routine:
    """A function of words, written over the lane interface and compiled at its first use.

    Calling it from emitted code emits a call; calling it from Python runs it. Python code on a hot
    path calls `native`, which is the built-in function itself.
    """

    __slots__ = ("native", "_compiled", "_body", "__dict__")
    native: Callable[..., Any]
    _compiled: Compiled

    def __init__(self, body: Callable[..., Word | None]) -> None:
        self._body = body
        self.__doc__ = body.__doc__
        self.__class__ = _Uncompiled

    def _compile(self) -> Compiled:
        parameters = inspect.signature(self._body).parameters.values()
        blobs = [k for k, parameter in enumerate(parameters) if parameter.annotation in (Blob, "Blob")]
        bounded = [k for k, parameter in enumerate(parameters) if parameter.annotation in (Bounded, "Bounded")]
        line = PINNED_LINE.set(None)
        try:
            with emitting() as out:
                result = self._body(*(Vec(out.parameter(), S64, 1) for _ in parameters))
                leave(0 if result is None else result)
        finally:
            PINNED_LINE.reset(line)
        return compile_function(out, self._body.__name__, blobs, bounded)

    def __call__(self, *words: Word) -> Word:
        out = EMITTER.get()
        if out is None:
            return self.native(*(int(word) if isinstance(word, Vec) else word for word in words))
        out.kept.append(self._compiled)
        arguments = ", ".join(str(Vec.word(word).ref) for word in words)
        result = out.value("i64", f"call i64 {out.linked(self._compiled.address, 'routine', 'ptr').name}({arguments})")
        out.fail_on_status(result)
        return Vec(result, S64, 1)


class _Uncompiled(Routine):
    """A routine has this class until its first use, since `__getattr__` would slow every later one."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name not in ("native", "_compiled"):
            raise AttributeError(name)
        # Another thread may have compiled it meanwhile, and that code must stay alive.
        self._compiled = vars(self).setdefault("first", self._compile())
        self.native, self.__class__ = self._compiled.call, Routine  # type: ignore[assignment]
        return getattr(self, name)


routine = Routine

Rebuild = Callable[[int], Any]


class Parcel:
    """Values of emitted code on their way to Python.

    An object takes part through `__export__`, which returns a function and the values that the
    function rebuilds it from. Whatever else is known at compile time travels as it is.
    """

    def __init__(self) -> None:
        self.size = 0
        self.contents: list[tuple[int, Vec]] = []

    def add(self, value: Any) -> Rebuild:
        if isinstance(value, Vec):
            return self._add_lanes(value)
        if hasattr(type(value), "__export__"):
            build, parts = value.__export__()
        elif type(value) in (tuple, list):
            build, parts = (lambda *items: type(value)(items)), value
        elif isinstance(value, tuple) and hasattr(value, "_make"):
            build, parts = type(value), value
        else:
            return lambda address: value
        rebuilders = [self.add(part) for part in parts]
        return lambda address: build(*(rebuild(address) for rebuild in rebuilders))

    def _add_lanes(self, value: Vec) -> Rebuild:
        if value.is_constant:
            known = _for_python(value)
            return lambda address: known
        stored = value.plain.astype(U8) if value.dtype == BOOL else value.plain
        offset, dtype, lanes, size = self.size, value.dtype, value.lanes, stored.size
        self.contents.append((offset, stored))
        self.size += -(-size // 8) * 8
        return lambda address: _for_python(
            Vec(np.frombuffer(ctypes.string_at(address + offset, size), storage(dtype)), dtype, lanes)
        )


def _for_python(value: Any) -> Any:
    if not isinstance(value, Vec):
        return value
    return value.raw[0].item() if value.lanes == 1 and value.dtype.kind in "iub" else value.numpy()


def call_host(function: Callable[..., object], *values: Any) -> None:
    """Calls a Python function, which may raise, with the values as they are at run time.

    One integer or boolean lane arrives as an int or a bool, any other `Vec` as an array.
    """
    out = EMITTER.get()
    if out is None:
        function(*map(_for_python, values))
        return
    parcel, line = Parcel(), PINNED_LINE.get()
    rebuild = parcel.add(values)

    def callback(address: int) -> None:
        token = PINNED_LINE.set(line or PINNED_LINE.get())
        try:
            function(*rebuild(address))
        finally:
            PINNED_LINE.reset(token)

    address = memory.stack_bytes(parcel.size) if parcel.size else Vec.word(0)
    for offset, lanes in parcel.contents:
        memory.store(address + offset, lanes)
    out.callbacks.append(callback)
    index = Ref("i64", str(len(out.callbacks) - 1))
    out.fail_on_status(out.value("i64", f"call i64 @host({index}, {address.ref})"))


def throw(make_error: Callable[..., BaseException], *values: Any) -> None:
    """Raises `make_error(*values)` when the code gets here."""

    def raise_it(*known: Any) -> None:
        raise make_error(*known)

    call_host(raise_it, *values)
    emitter().fail()


def require(condition: Any, make_error: Callable[..., BaseException], *values: Any) -> None:
    """Raises `make_error(*values)` unless the condition holds."""
    if condition is not True:
        run_if(condition, lambda: None, lambda: throw(make_error, *values), likely=True)


def expect(condition: Any, complain: Callable[..., object], *values: Any) -> None:
    """Calls `complain(*values)` unless the condition holds; if that returns, the code goes on."""
    if condition is not True:
        run_if(condition, lambda: None, lambda: call_host(complain, *values), likely=True)
