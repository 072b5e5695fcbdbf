"""RegBase instructions, `AscendC::Reg`: operations on 256-byte vector registers."""

from regsim.reg import (
    addressing,
    arithmetic,
    barriers,
    casts,
    compare,
    elementary,
    filling,
    fused,
    indexed,
    legacy,
    loads,
    logic,
    masks,
    modes,
    rearranging,
    reductions,
    registers,
    stores,
    streams,
)
from regsim.reg.addressing import *
from regsim.reg.arithmetic import *
from regsim.reg.barriers import *
from regsim.reg.casts import *
from regsim.reg.compare import *
from regsim.reg.elementary import *
from regsim.reg.filling import *
from regsim.reg.fused import *
from regsim.reg.indexed import *
from regsim.reg.legacy import *
from regsim.reg.loads import *
from regsim.reg.logic import *
from regsim.reg.masks import *
from regsim.reg.modes import *
from regsim.reg.rearranging import *
from regsim.reg.reductions import *
from regsim.reg.registers import *
from regsim.reg.stores import *
from regsim.reg.streams import *
from regsim.scalar.special import GetSpr

__all__ = ["GetSpr"]
__all__ += addressing.__all__
__all__ += arithmetic.__all__
__all__ += barriers.__all__
__all__ += casts.__all__
__all__ += compare.__all__
__all__ += elementary.__all__
__all__ += filling.__all__
__all__ += fused.__all__
__all__ += indexed.__all__
__all__ += legacy.__all__
__all__ += loads.__all__
__all__ += logic.__all__
__all__ += masks.__all__
__all__ += modes.__all__
__all__ += rearranging.__all__
__all__ += reductions.__all__
__all__ += registers.__all__
__all__ += stores.__all__
__all__ += streams.__all__
