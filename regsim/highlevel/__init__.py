"""The vendor's high-level vector calls, made of MemBase instructions."""

from regsim.highlevel import (
    filling,
    reductions,
    softmax,
    softmax_shapes,
    sorting,
)
from regsim.highlevel.filling import *
from regsim.highlevel.reductions import *
from regsim.highlevel.softmax import *
from regsim.highlevel.softmax_shapes import *
from regsim.highlevel.sorting import *

__all__: list[str] = []
__all__ += filling.__all__
__all__ += reductions.__all__
__all__ += softmax.__all__
__all__ += softmax_shapes.__all__
__all__ += sorting.__all__
