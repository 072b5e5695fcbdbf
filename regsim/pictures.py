"""Lanes and memory as HTML, for notebooks and saved pages.

Colours are translucent and text takes the page's own colour, so one picture serves light and dark pages. Every
state also has a sign or a pattern. All text that is passed in is escaped here.
"""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

#: The states of a cell.
PLAIN, ACTIVE, INACTIVE, UNDEFINED, CHOSEN = "", "on", "off", "undefined", "chosen"
_KEYS = {
    ACTIVE: ("■", "active"),
    INACTIVE: ("·", "inactive"),
    UNDEFINED: ("?", "undefined"),
    CHOSEN: ("□", "in this story"),
}
STYLE = """<style>
.regsim{font:13px/1.4 ui-monospace,Menlo,Consolas,monospace;margin:.5em 0;overflow-x:auto}
.regsim table{border-collapse:separate;border-spacing:2px;margin:0;table-layout:auto;font-size:inherit}
.regsim table tbody tr,.regsim table tbody tr:nth-child(n){background:none}
.regsim td,.regsim th{padding:1px 6px;text-align:right;white-space:pre;border:0}
.regsim th{font-weight:400;opacity:.7}
.regsim td,.regsim i{background:#8882;border:1px solid transparent;border-radius:2px}
.regsim i{font-style:normal;padding:0 6px}
.regsim .on{background:#2f81f755}
.regsim .off{background:linear-gradient(135deg,#0000 44%,#8887 44% 56%,#0000 56%) 0 0/7px 7px}
.regsim .undefined{background:#e8a00033;border:1px dashed currentColor}
.regsim .chosen{font-weight:700;outline:2px solid currentColor;outline-offset:-2px}
.regsim .dense td{padding:0 2px;min-width:1ch;text-align:center}
.regsim .words td,.regsim .words th{text-align:left;background:none}
.regsim svg{display:block;max-width:100%;height:auto}
</style>"""


class Cell(NamedTuple):
    text: str
    #: One state, or several with spaces between them.
    state: str = PLAIN


#: A label, and the cells after it. A row with no cells stands for rows that are left out.
Row = tuple[str, Sequence[Cell]]


def figure(title: str, *parts: str) -> str:
    """A whole picture. `parts` are HTML from this module."""
    return f'{STYLE}<div class="regsim"><b>{escape(title)}</b>{"".join(parts)}</div>'


def caption(text: str) -> str:
    return f"<div>{escape(text)}</div>"


def grid(rows: Iterable[Row], heads: Sequence[str] = (), kind: str = "") -> str:
    lines = [f"<tr><th></th>{''.join(f'<th>{escape(head)}</th>' for head in heads)}</tr>"] if heads else []
    for label, cells in rows:
        drawn = (f'<td class="{state}">{escape(text)}</td>' for text, state in cells)
        lines.append(f"<tr><th>{escape(label) if cells else '⋮'}</th>{''.join(drawn)}</tr>")
    return f'<table class="{kind}">{"".join(lines)}</table>'


def key(states: Iterable[str]) -> str:
    """Explains those of the states that have a sign."""
    used = {each for state in states for each in state.split()}
    items = (f'<i class="{state}">{sign}</i> {word}' for state, (sign, word) in _KEYS.items() if state in used)
    return f"<div>{' &nbsp; '.join(items)}</div>"


def lanes(rows: dict[int, Sequence[Cell]], step: int, kind: str = "") -> str:
    """Rows of `step` cells, by the number of their first lane."""
    drawn: list[Row] = []
    for before, start in zip([-step, *rows], rows, strict=False):
        drawn += [*[("", ())] * (start - before > step), (str(start), rows[start])]
    width = max(map(len, rows.values()), default=0)
    return grid(drawn, () if kind else [f"+{k}" for k in range(width)], kind)


def flags(active: Sequence[bool], undefined: Sequence[bool]) -> str:
    """The lanes of a mask, with its key."""
    states = [UNDEFINED if lost else ACTIVE if on else INACTIVE for on, lost in zip(active, undefined, strict=True)]
    cells = [Cell(_KEYS[state][0], state) for state in states]
    return lanes({start: cells[start : start + 32] for start in range(0, len(cells), 32)}, 32, "dense") + key(states)


class Region(NamedTuple):
    name: str
    start: int
    end: int
    #: The line that made it.
    source: str


def memory_map(name: str, size: int, regions: Sequence[Region]) -> str:
    """A bar for the whole memory, one for the part in use, and a list. The numbers in the bars refer to the list."""
    reach = max((each.end for each in regions if 2 * each.start < size), default=0) or size
    shapes = []
    for top, total in enumerate((size, reach) if 2 * reach < size else (size,)):
        y, label = 18 + 52 * top, f"the first {total:,} bytes" if top else f"{name}, {total:,} bytes"
        shapes.append(f'<text x="0" y="{y - 5}">{escape(label)}</text>')
        shapes.append(f'<rect x="1" y="{y}" width="720" height="28" fill="none" stroke="currentColor"/>')
        for number, (_, start, end, _) in enumerate(regions, 1):
            if end > total:
                continue
            x, width = 1 + 720 * start / total, 720 * (end - start) / total
            place = f'x="{x:.1f}" y="{y}" width="{max(width, 1):.1f}" height="28"'
            shapes.append(f'<rect {place} fill="#2f81f7" fill-opacity=".35" stroke="currentColor" stroke-width=".5"/>')
            if width > 10 * len(str(number)):
                shapes.append(f'<text x="{x + width / 2:.1f}" y="{y + 19}" text-anchor="middle">{number}</text>')
    frame = f'width="722" height="{y + 32}" viewBox="0 0 722 {y + 32}" fill="currentColor"'
    rows = [
        (str(number), [Cell(what), Cell(f"{start:,}"), Cell(f"{end - start:,}"), Cell(source)])
        for number, (what, start, end, source) in enumerate(regions, 1)
    ]
    bars = f'<svg {frame} role="img" aria-label="a map of {escape(name)}">{"".join(shapes)}</svg>'
    return bars + grid(rows, ("buffer", "address", "bytes", "made at"), "words")
