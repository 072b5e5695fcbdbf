"""Data movement."""

from regsim.dma import atomics, copies, loop_mode, nddma, padded, params
from regsim.dma.atomics import *
from regsim.dma.copies import *
from regsim.dma.loop_mode import *
from regsim.dma.nddma import *
from regsim.dma.padded import *
from regsim.dma.params import *

__all__: list[str] = []
__all__ += atomics.__all__
__all__ += copies.__all__
__all__ += loop_mode.__all__
__all__ += nddma.__all__
__all__ += padded.__all__
__all__ += params.__all__
