"""MemBase instructions: vector operations from UB to UB."""

from regsim.exports import export_imported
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

export_imported(globals())
