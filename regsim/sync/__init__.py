"""Ordering between the pipes of a core, and between cores."""

from regsim.exports import export_imported
from regsim.sync.barriers import *
from regsim.sync.cross_core import *
from regsim.sync.events import *
from regsim.sync.flags import *
from regsim.sync.mutex import *
from regsim.sync.turns import *

export_imported(globals())
