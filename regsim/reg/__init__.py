"""RegBase instructions, `AscendC::Reg`: operations on 256-byte vector registers."""

from regsim.exports import export_imported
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

export_imported(globals())
