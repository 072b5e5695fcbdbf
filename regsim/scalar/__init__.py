"""The scalar unit: conversions, integer helpers, special registers, its cache, and the core's place in the launch."""

from regsim.ops.modes import CMPMODE, RoundMode
from regsim.scalar import (
    arithmetic,
    atomics,
    cache,
    constants,
    conversions,
    hints,
    integers,
    platform,
    printing,
    special,
    system,
)
from regsim.scalar.arithmetic import *
from regsim.scalar.atomics import *
from regsim.scalar.cache import *
from regsim.scalar.constants import *
from regsim.scalar.conversions import *
from regsim.scalar.hints import *
from regsim.scalar.integers import *
from regsim.scalar.platform import *
from regsim.scalar.printing import *
from regsim.scalar.special import *
from regsim.scalar.system import *

__all__ = ["CMPMODE", "RoundMode"]
__all__ += arithmetic.__all__
__all__ += atomics.__all__
__all__ += cache.__all__
__all__ += constants.__all__
__all__ += conversions.__all__
__all__ += hints.__all__
__all__ += integers.__all__
__all__ += platform.__all__
__all__ += printing.__all__
__all__ += special.__all__
__all__ += system.__all__
