"""The cube unit: the Matmul object, and the path from L1 through L0 and Mmad to Fixpipe beneath it."""

from regsim.cube import (
    fixpipe,
    host_tiling,
    loads,
    matmul,
    matmul_config,
    matmul_types,
    mmad,
    params,
    registration,
    tiling,
    unit_flags,
)
from regsim.cube.fixpipe import *
from regsim.cube.host_tiling import *
from regsim.cube.loads import *
from regsim.cube.matmul import *
from regsim.cube.matmul_config import *
from regsim.cube.matmul_types import *
from regsim.cube.mmad import *
from regsim.cube.params import *
from regsim.cube.registration import *
from regsim.cube.tiling import *
from regsim.cube.unit_flags import *

__all__: list[str] = []
__all__ += fixpipe.__all__
__all__ += host_tiling.__all__
__all__ += loads.__all__
__all__ += matmul.__all__
__all__ += matmul_config.__all__
__all__ += matmul_types.__all__
__all__ += mmad.__all__
__all__ += params.__all__
__all__ += registration.__all__
__all__ += tiling.__all__
__all__ += unit_flags.__all__
