"""The scalar unit: conversions, integer helpers, special registers, its cache, and the core's place in the launch."""

from regsim.exports import export_imported
from regsim.ops.modes import CMPMODE, RoundMode
from regsim.scalar.arithmetic import *
from regsim.scalar.atomics import *
from regsim.scalar.cache import *
from regsim.scalar.constants import *
from regsim.scalar.conversions import *
from regsim.scalar.counters import *
from regsim.scalar.hints import *
from regsim.scalar.integers import *
from regsim.scalar.platform import *
from regsim.scalar.printing import *
from regsim.scalar.special import *
from regsim.scalar.system import *

export_imported(globals())
