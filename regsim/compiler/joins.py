"""Where paths meet: what is the same on all of them stays known, and the rest goes through stack slots.

A shape says which is which for one value. `including` grows a shape until a value fits it; `Slots`
then stores each path's value and loads the joined one. LLVM turns the slots into registers.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from regsim.codegen.emitter import Ref, emitter
from regsim.compiler.capture import Captured
from regsim.compiler.values import Closure, Either, Function, taken_apart
from regsim.errors import CompileError
from regsim.formats import BOOL, S64, DType, unsigned
from regsim.lanes import llvm_backend, provenance
from regsim.lanes.numbers import integers
from regsim.lanes.numbers.integers import Integer
from regsim.lanes.numbers.scalars import Origins, Scalar, is_marked, is_number, mark_of
from regsim.lanes.provenance import PendingRead, Provenance
from regsim.lanes.vector import Vec
from regsim.machine.unit import UNIT
from regsim.machine.vector.storage import Storage
from regsim.machine.vector.unit import VectorUnit
from regsim.reg.registers import Register
from regsim.state.records import NEVER

#: The registers that exist on only some of the paths, with their contents on one. They travel by value.
Fresh = dict[Storage, Any]
_LOWS = (0, -(1 << 31), integers.LOWEST)
_HIGHS = ((1 << 32) - 1, integers.INT64_MAX, integers.HIGHEST)


def same(a: Any, b: Any) -> bool:
    if a is b:
        return True
    if type(a) is not type(b):
        return False
    return repr(a) == repr(b) if is_number(a) else isinstance(a, str | np.dtype | range) and a == b


@dataclass(frozen=True, eq=False)
class Fixed:
    value: Any

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fixed) and same(self.value, other.value)


@dataclass(frozen=True)
class Whole:
    kind: type
    low: int
    high: int
    may_overflow: bool
    grown: bool = False
    marked: bool = False


@dataclass(frozen=True)
class Lanes:
    """A `Vec`, or with a `kind` a scalar that is held as one lane."""

    kind: type | None
    dtype: DType
    lanes: int
    undef: bool = False
    #: For each pending read, its number of words and of live lanes (0 for all); None without a provenance.
    pending: tuple[tuple[Any, int, int], ...] | None = None


@dataclass(frozen=True)
class Record:
    build: Callable[..., Any]
    parts: tuple[Shape, ...]


@dataclass(frozen=True)
class Choice:
    options: tuple[Shape, ...]


Shape = Fixed | Whole | Lanes | Record | Choice


def _taken_apart(value: Any, fresh: Fresh) -> tuple[Callable[..., Any], Any] | None:
    if isinstance(value, Storage):
        return (Storage, (fresh[value],)) if value in fresh else None
    return None if isinstance(value, Scalar | Captured) else taken_apart(value)


def _holds_fresh(value: Any, fresh: Fresh) -> bool:
    if not fresh:
        return False
    if isinstance(value, Either):
        return any(_holds_fresh(option, fresh) for option in value.options.values())
    apart = _taken_apart(value, fresh)
    return apart is not None and (apart[0] is Storage or any(_holds_fresh(part, fresh) for part in apart[1]))


def _pending_of(origin: Provenance | None) -> tuple[tuple[Any, int, int], ...] | None:
    if origin is None:
        return None
    return tuple((key, len(c.words), 0 if c.live is None else c.live.lanes) for key, c in origin.pending.items())


def _opened(value: Any, fresh: Fresh) -> Shape:
    """The shape of a value one level down: its parts are still fixed."""
    if isinstance(value, Either):
        shape: Shape = Choice(())
        for option in value.options.values():
            shape = including(shape, option, fresh, False)
        return shape
    if isinstance(value, Vec):
        return Lanes(None, value.dtype, value.lanes, value.undef is not None, _pending_of(value.provenance))
    if isinstance(value, Scalar) or is_number(value):
        kind, held = Scalar.of(value).kind, Scalar.of(value).held
        if isinstance(held, Integer):
            return Whole(kind, held.low, held.high, held.overflowed is not None, marked=is_marked(value))
        return Lanes(kind, held.dtype, 1, is_marked(value))
    apart = _taken_apart(value, fresh)
    return Fixed(value) if apart is None else Record(apart[0], tuple(shape_of(part, fresh) for part in apart[1]))


def shape_of(value: Any, fresh: Fresh) -> Shape:
    return _opened(value, fresh) if _holds_fresh(value, fresh) else Fixed(value)


def general(shape: Shape) -> Shape:
    """The same shape with no run-time value left fixed, as one path's values do not exist on the others."""
    if isinstance(shape, Fixed) and not (is_number(shape.value) or isinstance(shape.value, Register)):
        opened = _opened(shape.value, {})
        return opened if isinstance(opened, Fixed) else general(opened)
    return replace(shape, parts=tuple(map(general, shape.parts))) if isinstance(shape, Record) else shape


def is_portable(shape: Shape) -> bool:
    """Whether a general shape still makes sense after the code that it came from is traced again."""
    if isinstance(shape, Record) and isinstance(getattr(shape.build, "__self__", None), Closure):
        return False
    if isinstance(shape, Record | Choice):
        return all(map(is_portable, shape.parts if isinstance(shape, Record) else shape.options))
    return not isinstance(shape, Fixed) or not isinstance(shape.value, Storage | Register | Function)


def _joined_whole(a: Whole, b: Whole, widen: bool) -> Whole:
    low, high, may_overflow = min(a.low, b.low), max(a.high, b.high), a.may_overflow or b.may_overflow
    if not widen or (low, high) == (a.low, a.high):
        return replace(a, low=low, high=high, may_overflow=may_overflow)
    if a.may_overflow and (a.low, a.high) == (integers.LOWEST, integers.HIGHEST):
        return a
    # A variable that outgrows its range twice is a running sum; nothing short of the widest will hold it.
    if a.grown or low < integers.LOWEST or high > integers.HIGHEST:
        if a.kind is not int:
            return Whole(a.kind, int(np.iinfo(a.kind).min), int(np.iinfo(a.kind).max), False, True)
        return Whole(a.kind, integers.LOWEST, integers.HIGHEST, True, True)
    if a.kind is int:
        low = next(bound for bound in _LOWS if bound <= low)
        high = next(bound for bound in _HIGHS if bound >= high)
    return Whole(a.kind, low, high, may_overflow, True)


def _joined_lanes(a: Lanes, b: Lanes, prefer_new: bool) -> Lanes:
    pending = None
    if a.pending is not None or b.pending is not None:
        mine, theirs = ({key: (words, live) for key, words, live in side.pending or ()} for side in (a, b))
        # A pending read that one path lacks has no live lane there.
        pending = tuple(
            (key, words, max(mine.get(key, (0, 1))[1], theirs.get(key, (0, 1))[1]))
            for key, (words, _) in (mine | theirs).items()
        )
    like = b if prefer_new else a
    return Lanes(a.kind, like.dtype, like.lanes, a.undef or b.undef, pending)


def _bits(shape: Lanes) -> int:
    return shape.lanes * (1 if shape.dtype == BOOL else 8 * shape.dtype.itemsize)


def _alike(shape: Shape, value: Any, fresh: Fresh, widen: bool) -> Shape | None:
    """The shape grown to hold a value of its own type; None if the value is of another."""
    constant = isinstance(shape, Fixed) and isinstance(shape.value, Vec) and shape.value.is_constant
    if isinstance(shape, Fixed):
        if same(shape.value, value):
            return shape
        shape = _opened(shape.value, {})
    other = _opened(value, fresh)
    if isinstance(shape, Whole) and isinstance(other, Whole) and shape.kind is other.kind:
        return replace(_joined_whole(shape, other, widen), marked=shape.marked or other.marked)
    # An instruction may hold a word as a plain int until it is computed.
    shape, other = (
        Lanes(None, S64, 1) if isinstance(one, Whole) and two == Lanes(None, S64, 1) else one
        for one, two in ((shape, other), (other, shape))
    )
    if (
        isinstance(shape, Lanes)
        and isinstance(other, Lanes)
        and (shape.kind, _bits(shape)) == (other.kind, _bits(other))
    ):
        return _joined_lanes(shape, other, constant)
    if isinstance(shape, Record) and isinstance(other, Record):
        apart = _taken_apart(value, fresh)
        if apart is not None and shape.build == other.build and len(shape.parts) == len(other.parts):
            parts = tuple(including(part, item, fresh, widen) for part, item in zip(shape.parts, apart[1], strict=True))
            # Instructions take an object whole, so only a container may leave the choice to its items.
            is_container = isinstance(value, tuple | list | dict | Closure)
            return replace(shape, parts=parts) if is_container or not any(map(_has_choice, parts)) else None
    return None


def _has_choice(shape: Shape) -> bool:
    return isinstance(shape, Choice) or (isinstance(shape, Record) and any(map(_has_choice, shape.parts)))


def including(shape: Shape | None, value: Any, fresh: Fresh, widen: bool) -> Shape:
    """`widen` rounds integer ranges outwards, so that a loop's shapes settle in a few passes."""
    if shape is None:
        return shape_of(value, fresh)
    if isinstance(shape, Fixed) and same(shape.value, value):
        return shape
    if isinstance(shape, Fixed) and isinstance(shape.value, Either):
        shape = _opened(shape.value, {})
    if isinstance(value, Either):
        shape = general(shape)
        for option in value.options.values():
            shape = general(including(shape, option, fresh, widen))
        return shape
    if not isinstance(shape, Choice):
        return _alike(shape, value, fresh, widen) or Choice((general(shape), general(shape_of(value, fresh))))
    for k, option in enumerate(shape.options):
        if (grown := _alike(option, value, fresh, widen)) is not None:
            return Choice((*shape.options[:k], general(grown), *shape.options[k + 1 :]))
    return Choice((*shape.options, general(shape_of(value, fresh))))


def _tell_unit(value: Any, source: Any, target: Any) -> None:
    """Reports and profiles follow a register's dependencies through the slot that it crosses a join in."""
    if isinstance(value, Storage) and isinstance(unit := UNIT.get(), VectorUnit):
        unit.carry(source, target)


class Slots:
    """The stack slots of one meeting of paths. A slot is named by the way down to it."""

    def __init__(self, copied_list: Callable[[list[Any]], object]) -> None:
        self._slots: dict[tuple[Any, ...], Ref] = {}
        self._copied_list = copied_list
        self._moved: set[Storage] = set()
        self._fresh: Fresh = {}

    def begin_path(self, fresh: Fresh) -> None:
        self._fresh, self._moved = fresh, set()

    def _slot(self, name: tuple[Any, ...], type: str) -> Ref:
        if name not in self._slots:
            self._slots[name] = emitter().slot(type)
        return self._slots[name]

    def _put(self, name: tuple[Any, ...], value: Ref) -> None:
        emitter().store(self._slot(name, value.type), value)

    def _get(self, name: tuple[Any, ...], dtype: DType, lanes: int = 1) -> Vec:
        type = llvm_backend.type_of(dtype, lanes)
        return Vec(emitter().load(type, self._slot(name, type)), dtype, lanes)

    def store(self, name: tuple[Any, ...], shape: Shape, value: Any) -> None:
        if isinstance(shape, Fixed):
            return
        if isinstance(value, Either):
            out, following = emitter(), emitter().new_block()
            for tag, option in value.options.items():
                out.block, other = out.fork((value.tag == tag).ref)
                self.store(name, shape, option)
                out.jump(following)
                out.block = other
            out.jump(following)
            out.block = following
        elif isinstance(shape, Choice):
            k = next(k for k, each in enumerate(shape.options) if _alike(each, value, self._fresh, False) is not None)
            self._put((*name, "tag"), Vec.word(k).ref)
            self.store((*name, k), shape.options[k], value)
        elif isinstance(shape, Whole):
            self._store_whole(name, shape, Scalar.of(value).held)
            if shape.marked:
                self._put((*name, "mark"), mark_of(value).ref)
        elif isinstance(shape, Lanes) and shape.kind is not None:
            self._put(name, Scalar.of(value).held.view(shape.dtype).ref)
            if shape.undef:
                self._put((*name, "mark"), mark_of(value).ref)
        elif isinstance(shape, Lanes):
            self._store_lanes(name, shape, value)
        else:
            self._note_copy(value)
            _tell_unit(value, value, (self, name))
            for k, item in enumerate(_taken_apart(value, self._fresh)[1]):  # type: ignore[index]
                self.store((*name, k), shape.parts[k], item)

    def _note_copy(self, value: Any) -> None:
        if isinstance(value, list):
            self._copied_list(value)
        elif isinstance(value, Storage):
            if value in self._moved:
                message = "a register made in this branch or loop is used afterwards under two names"
                raise CompileError(message, fix="make it before the branch or loop, or copy it with reg.Move")
            self._moved.add(value)

    def _store_whole(self, name: tuple[Any, ...], shape: Whole, value: Integer) -> None:
        if value.low < shape.low or value.high > shape.high:
            value = value.folded()
        self._put(name, value.widened(integers.type_for(shape.low, shape.high)))
        if shape.may_overflow:
            self._put((*name, "overflowed"), (Vec.of(False) if value.overflowed is None else value.overflowed).ref)

    def _store_lanes(self, name: tuple[Any, ...], shape: Lanes, value: Any) -> None:
        if not isinstance(value, Vec):
            value = Scalar.of(value).integer.word
        value = value.view(shape.dtype)
        self._put(name, value.ref)
        if shape.undef:
            defined = Vec.zeros(BOOL if shape.dtype == BOOL else unsigned(shape.dtype.itemsize), shape.lanes)
            self._put((*name, "undef"), (defined if value.undef is None else value.undef).ref)
        if shape.pending is None:
            return
        origin = value.provenance or Provenance({}, NEVER, 0)
        self._put((*name, "first"), Vec.word(origin.first).ref)
        self._put((*name, "last"), Vec.word(origin.last).ref)
        for k, (key, words, lanes) in enumerate(shape.pending):
            read = origin.pending.get(key) or PendingRead((0,) * words, Vec.of(False), 0)
            for index, word in enumerate(read.words):
                self._put((*name, k, index), Vec.word(word).ref)
            if lanes:
                live = Vec.of(True) if read.live is None else read.live
                self._put((*name, k, "live"), live.repeat(lanes // live.lanes).ref)

    def load(self, name: tuple[Any, ...], shape: Shape, origins: Origins) -> Any:
        if isinstance(shape, Fixed):
            return shape.value
        if isinstance(shape, Record):
            built = shape.build(*(self.load((*name, k), part, origins) for k, part in enumerate(shape.parts)))
            _tell_unit(built, (self, name), built)
            return built
        if isinstance(shape, Choice):
            options = {k: self.load((*name, k), option, origins) for k, option in enumerate(shape.options)}
            return Either(self._get((*name, "tag"), S64), options, origins)
        if isinstance(shape, Whole):
            type = integers.type_for(shape.low, shape.high)
            flag = self._get((*name, "overflowed"), BOOL) if shape.may_overflow else None
            whole = Integer(emitter().load(type, self._slot(name, type)), shape.low, shape.high, flag)
            return Scalar(shape.kind, whole, origins, self._get((*name, "mark"), S64) if shape.marked else None)
        value = self._get(name, shape.dtype, shape.lanes)
        if shape.kind is not None:
            return Scalar(shape.kind, value, origins, self._get((*name, "mark"), S64) if shape.undef else None)
        if shape.undef:
            value.undef = self._get(
                (*name, "undef"), BOOL if shape.dtype == BOOL else unsigned(shape.dtype.itemsize), shape.lanes
            )
        if shape.pending is not None:
            pending = {
                key: PendingRead(
                    tuple(self._get((*name, k, index), S64) for index in range(words)),
                    self._get((*name, k, "live"), BOOL, lanes) if lanes else None,
                    provenance.new_serial(),
                )
                for k, (key, words, lanes) in enumerate(shape.pending)
            }
            value.provenance = Provenance(pending, self._get((*name, "first"), S64), self._get((*name, "last"), S64))
        return value
