"""The start of every instruction of a kernel body: finds the user's line, and moves the core's time on."""

from __future__ import annotations

from collections import defaultdict
from types import CodeType, FrameType
from typing import Any

from regsim.checker.undefined import clues
from regsim.lanes.control import routine
from regsim.lanes.structures import Fields
from regsim.lanes.vector import Vec
from regsim.sites import Site, is_own, site_at, users_line
from regsim.state.records import TICK, CoreState

_MOST_PLACES = 1 << 16
#: By instruction and `f_lasti`: the user's code that last called it from that offset, and the site with its number.
#: Looking here first is twice as fast as `site_of`.
LATEST_SITES: defaultdict[str, dict[int, tuple[CodeType, int, Site]]] = defaultdict(dict)
#: By instruction, id of the code and offset: the same, with no site for regsim's own code.
_places: dict[tuple[str, int, int], tuple[CodeType, int, Any]] = {}


def site_of(name: str, frame: FrameType) -> Site:
    """The site of the innermost frame of the user's, from this one outwards."""
    while True:
        code, offset = frame.f_code, frame.f_lasti
        place: Any = _places.get(key := (name, id(code), offset))
        if place is None:
            if len(_places) >= _MOST_PLACES:
                _places.clear()
            if is_own(code) and frame.f_back is not None:
                place = _places[key] = code, 0, None
            else:
                site = site_at(name, users_line(code.co_filename, frame.f_lineno))
                place = _places[key] = code, site.number, site
        if place[2] is not None:
            LATEST_SITES[name][offset] = place
            return place[2]
        frame = frame.f_back  # type: ignore[assignment]


@routine
def begin_instruction(state: Vec, site: Vec) -> None:
    core = Fields(CoreState, state)
    core.now, core.site = core.now + TICK, site
    clues.note_issue(state, site)
