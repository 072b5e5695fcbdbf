"""MemBase instructions: vector operations from UB to UB."""

from regsim.membase import (
    arithmetic,
    casts,
    compaction,
    comparison,
    elementary,
    filling,
    forms,
    fused,
    gathering,
    interpolation,
    limits,
    logic,
    masks,
    progressions,
    prototypes,
    quantization,
    reductions,
    scalar_forms,
    selection,
    sorting,
    totals,
    transposes,
)
from regsim.membase.arithmetic import *
from regsim.membase.casts import *
from regsim.membase.compaction import *
from regsim.membase.comparison import *
from regsim.membase.elementary import *
from regsim.membase.filling import *
from regsim.membase.forms import *
from regsim.membase.fused import *
from regsim.membase.gathering import *
from regsim.membase.interpolation import *
from regsim.membase.limits import *
from regsim.membase.logic import *
from regsim.membase.masks import *
from regsim.membase.progressions import *
from regsim.membase.prototypes import *
from regsim.membase.quantization import *
from regsim.membase.reductions import *
from regsim.membase.scalar_forms import *
from regsim.membase.selection import *
from regsim.membase.sorting import *
from regsim.membase.totals import *
from regsim.membase.transposes import *

__all__: list[str] = []
__all__ += arithmetic.__all__
__all__ += casts.__all__
__all__ += compaction.__all__
__all__ += comparison.__all__
__all__ += elementary.__all__
__all__ += filling.__all__
__all__ += forms.__all__
__all__ += fused.__all__
__all__ += gathering.__all__
__all__ += interpolation.__all__
__all__ += limits.__all__
__all__ += logic.__all__
__all__ += masks.__all__
__all__ += progressions.__all__
__all__ += prototypes.__all__
__all__ += quantization.__all__
__all__ += reductions.__all__
__all__ += scalar_forms.__all__
__all__ += selection.__all__
__all__ += sorting.__all__
__all__ += totals.__all__
__all__ += transposes.__all__
