"""Ordering between the pipes of a core, and between cores."""

from regsim.sync import barriers, cross_core, events, flags, mutex, turns
from regsim.sync.barriers import *
from regsim.sync.cross_core import *
from regsim.sync.events import *
from regsim.sync.flags import *
from regsim.sync.mutex import *
from regsim.sync.turns import *

__all__: list[str] = []
__all__ += barriers.__all__
__all__ += cross_core.__all__
__all__ += events.__all__
__all__ += flags.__all__
__all__ += mutex.__all__
__all__ += turns.__all__
