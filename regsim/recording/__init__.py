"""Records of runs, and the story of one element: which instructions, lanes and masks made it."""

from regsim.recording.logs import Entry
from regsim.recording.runs import Run, record
from regsim.recording.stories import Story
from regsim.recording.walk import Step

__all__ = ["record"]
