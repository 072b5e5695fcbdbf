"""One core's timeline as a picture."""

import math
import re
from collections.abc import Iterator, Sequence
from html import escape

from regsim.profiling import summary
from regsim.profiling.chrome import by_track
from regsim.profiling.log import PIPE_TRACKS, Event, Log

_WIDTH, _LEFT, _RIGHT, _TOP, _ROW, _BAR = 960, 84, 56, 58, 28, 20
_PLOT = _WIDTH - _LEFT - _RIGHT
_CHARACTER, _NARROWEST = 6.4, 3.0
_COLOURS = {
    "SCALAR": "#6b7280",
    "MTE2": "#2563eb",
    "MTE1": "#0e7490",
    "CUBE": "#b91c1c",
    "FIXP": "#a21caf",
    "VECTOR": "#15803d",
    "RVECLD": "#0f766e",
    "RVECEX": "#4d7c0f",
    "RVECST": "#a16207",
    "MTE3": "#c2410c",
}
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def _plain(text: str) -> str:
    return escape(_NOT_XML.sub("?", text))


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}"{style and " "}{style}>{_plain(text)}</text>'


def _bars(events: Sequence[Event], scale: float) -> Iterator[tuple[float, float, list[Event]]]:
    """Left edge, right edge and events. An event shows from where the one before ends; narrow neighbours merge."""
    left = right = 0.0
    group: list[Event] = []
    for event in events:
        start, end = max(event.start * scale, right), max((event.start + event.cycles) * scale, right)
        if group and (start - right >= 1 or end - start >= _NARROWEST and right - left >= _NARROWEST):
            yield left, right, group
            group = []
        left, right = left if group else start, end
        group.append(event)
    if group:
        yield left, right, group


def _row(track: str, events: Sequence[Event], scale: float, top: int) -> Iterator[str]:
    for left, right, group in _bars(events, scale):
        first, width = group[0], max(right - left - 0.8, 0.6)
        more = f" and {len(group) - 1:,} more" * (len(group) > 1)
        tip = f"{first.name}{more}, from cycle {first.start:,}\n{summary.place(first.line)}  {first.line.text}"
        box = f'x="{_LEFT + left:.1f}" y="{top}" width="{width:.1f}" height="{_BAR}" fill="{_COLOURS[track]}"'
        yield f'<rect {box} rx="1.5"><title>{_plain(tip)}</title></rect>'
        label = first.call or first.name
        if not more and len(label) * _CHARACTER + 4 <= width:
            style = 'fill="#fff" font-size="11" text-anchor="middle" pointer-events="none"'
            yield _text(_LEFT + left + width / 2, top + 14, label, style)


def _ticks(cycles: int) -> range:
    unit = 10 ** max(math.floor(math.log10(cycles / 8)), 0)
    return range(0, cycles + 1, next(unit * factor for factor in (1, 2, 5, 10) if unit * factor * 8 >= cycles))


def timeline(log: Log, cores: Sequence[str]) -> str:
    """Draws the busiest of these cores."""
    name = max(cores, key=lambda each: sum(log.cores[each].busy.values()), default=None)
    core = None if name is None else log.cores[name]
    tracks = by_track(core) if core else {}
    bottom, notes, cycles = _TOP + _ROW * len(tracks), log.caveats(), max(log.cycles, 1)
    height, scale, grey = bottom + 30 + 18 * len(notes), _PLOT / cycles, 'fill="#4b5563"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" viewBox="0 0 {_WIDTH} {height}"'
        ' font-family="system-ui, sans-serif" font-size="12" fill="#111827">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        _text(12, 24, summary.heading(log), 'font-size="14" font-weight="600"'),
    ]
    if core is not None:
        parts.append(_text(12, 43, f"Pipes of core {name}", grey))
        parts.append(_text(_WIDTH - 12, 43, "busy", f'{grey} text-anchor="end"'))
        parts.append(_text(12, bottom + 16, "cycle", grey))
        for tick in _ticks(cycles):
            parts.append(f'<path d="M{_LEFT + tick * scale:.1f} {_TOP - 6}V{bottom}" stroke="#e5e7eb"/>')
            parts.append(_text(_LEFT + tick * scale, bottom + 16, f"{tick:,}", f'{grey} text-anchor="middle"'))
        for row, (track, events) in enumerate(tracks.items()):
            top = _TOP + row * _ROW
            parts += [_text(12 if track in PIPE_TRACKS else 22, top + 14, track), *_row(track, events, scale, top)]
            parts.append(_text(_WIDTH - 12, top + 14, f"{core.busy.get(track, 0) / cycles:.0%}", 'text-anchor="end"'))
        if core.cut_at is not None:
            path = f"M{_LEFT + core.cut_at * scale:.1f} {_TOP - 6}V{bottom}"
            parts.append(f'<path d="{path}" stroke="#dc2626" stroke-dasharray="4 3"/>')
    parts += [_text(12, bottom + 38 + 18 * row, note, 'fill="#b91c1c"') for row, note in enumerate(notes)]
    return "\n".join([*parts, "</svg>\n"])
