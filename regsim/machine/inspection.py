"""Memory and registers as a debugger shows them. Looking is no access: it is not checked, recorded or profiled."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any

import numpy as np

from regsim import pictures
from regsim.codegen.emitter import EMITTER
from regsim.errors import CompileError, KernelError
from regsim.formats import U64_MAX, unsigned
from regsim.lanes.numbers import in_range
from regsim.lanes.numpy_backend import Array
from regsim.machine.unit import UNIT

if TYPE_CHECKING:
    from regsim.machine.pointer import View

#: A longer table keeps its first rows, its last, and those around its first undefined element.
_MOST_ROWS = 32


class PartlyUndefined(np.ndarray[Any, Any]):
    """A copy of elements of which some are undefined. It holds their bits, and prints them as `?`."""

    #: True for each undefined element. An array that is computed from this one has None.
    undefined: Array | None = None

    def __getitem__(self, index: Any) -> Any:
        items = self.view(np.ndarray)[index]
        if self.undefined is None or isinstance(index, str) or not isinstance(items, np.ndarray):
            return items
        return marked(items, self.undefined[index])

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value)
        if self.undefined is not None and not isinstance(index, str):
            self.undefined[index] = False

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else array

    def __repr__(self) -> str:
        if self.undefined is None:
            return repr(self.view(np.ndarray))
        return "\n".join([f"{self.size} elements of {self.dtype}", *table(np.ravel(self), self.undefined.ravel())])

    __str__ = __repr__

    def reshape(self, *shape: Any, **options: Any) -> Any:
        values = self.view(np.ndarray).reshape(*shape, **options)
        return marked(values, None if self.undefined is None else self.undefined.reshape(*shape, **options))


def marked(values: Array, undefined: Array | None) -> Array:
    """The array itself if all its elements are defined."""
    if undefined is None or not undefined.any():
        return values
    result = values.view(PartlyUndefined)
    result.undefined = undefined
    return result


def cells(values: Array) -> list[str]:
    """The text of each element of a flat array."""
    undefined = getattr(values, "undefined", None)
    texts = [str(each) if values.dtype.names is None else "0x" + each.tobytes()[::-1].hex() for each in values]
    return texts if undefined is None else np.where(undefined, "?", texts).tolist()


def _rows(values: Array, undefined: Array | None) -> tuple[dict[int, list[str]], int]:
    """The cells of the rows to show, by their first element, and the length of a row."""
    step, values = 16 if values.itemsize == 1 else 8, marked(values, undefined)
    starts: Any = range(0, values.size, step)
    if len(starts) > _MOST_ROWS:
        first = 0 if undefined is None else int(undefined.argmax()) // step
        starts = sorted({*starts[:8], *starts[max(first - 1, 0) : first + 2], *starts[-2:]})
    return {start: cells(values[start : start + step]) for start in starts}, step


def picture(title: str, values: Array, undefined: Array | None) -> str:
    """`table` as HTML."""
    rows, step = _rows(values, undefined)
    states = {"?": pictures.UNDEFINED}
    drawn = {start: [pictures.Cell(text, states.get(text, "")) for text in row] for start, row in rows.items()}
    key = pictures.key(cell.state for row in drawn.values() for cell in row)
    return pictures.figure(title, pictures.lanes(dict(drawn), step), key)


def table(values: Array, undefined: Array | None) -> list[str]:
    """Numbered rows of elements, with `?` for the undefined ones and `...` for rows that repeat or are left out."""
    rows, step = _rows(values, undefined)
    width, lines = max((len(cell) for row in rows.values() for cell in row), default=0), []
    shown = [start for start, row in rows.items() if not rows.get(start - step) == row == rows.get(start + step)]
    for before, start in zip([-step, *shown], shown, strict=False):
        lines += ["      ..."] * (start - before > step)
        lines.append(f"  {start:3}: {' '.join(cell.rjust(width) for cell in rows[start])}")
    return lines


def _room(view: View) -> int:
    """How many elements lie between an address and the end of its buffer; negative if it is outside."""
    return (view.buffer.end - view.address) // view.dtype.itemsize if view.address >= view.buffer.start else -1


def _in_place(view: View, count: int) -> tuple[Array, Array | None]:
    """Elements that lie in their buffer, with no copy, and which of them are undefined."""
    memory, width = view.buffer.memory, view.dtype.itemsize

    def plane(offset: int) -> Array:
        return np.asarray((ctypes.c_uint8 * (count * width)).from_address(memory.base + view.address + offset))

    if memory.span == 0 or not UNIT.get().checks:
        return plane(0).view(view.dtype), None
    return plane(0).view(view.dtype), plane(memory.span).view(unsigned(width)) != 0


def elements(view: View, count: int | None, size: int | None = None) -> Array:
    """A copy of `count` elements. By default: all to the end of the buffer, but at most `size`."""
    if EMITTER.get() is not None:
        raise CompileError(
            "numpy() is for kernel bodies and the python engine",
            fix='print the pointer, or use rs.config(engine="python")',
        )
    buffer, room = view.buffer, _room(view)
    if count is None:
        count = max(room if size is None else min(size, room), 0)
    count = in_range(count, 0, U64_MAX, "the number of elements")
    if count > room:
        start = view.address - buffer.start
        message = f"{count} elements from byte {start} leave {buffer}, which has {buffer.end - buffer.start} bytes"
        raise KernelError("out-of-bounds", message)
    values, undefined = _in_place(view, count)
    return marked(values.copy(), undefined)


def _contents(view: View, size: int | None) -> tuple[str, Array, Array | None]:
    heading = f"{view.description[2:]}, byte {view.address - view.buffer.start} of {view.buffer}"
    count = _room(view) if size is None else min(size, _room(view))
    values, undefined = _in_place(view, count) if count > 0 else (np.empty(0, view.dtype), None)
    return heading, values, undefined


def show(view: View, size: int | None = None) -> str:
    """The `repr` of a pointer or tensor: where it points, and then the elements from there on, but at most `size`."""
    if EMITTER.get() is not None:
        return f"<{view.description[2:]}>"
    heading, values, undefined = _contents(view, size)
    return "\n".join([f"<{heading}>", *table(values, undefined)])


def draw(view: View, size: int | None = None) -> str:
    """`show` as HTML."""
    return picture(*_contents(view, size))
