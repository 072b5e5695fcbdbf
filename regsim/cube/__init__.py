"""The cube unit: the Matmul object, and the path from L1 through L0 and Mmad to Fixpipe beneath it."""

from regsim.cube.constant_tiling import *
from regsim.cube.feature_maps import *
from regsim.cube.fixpipe import *
from regsim.cube.host_tiling import *
from regsim.cube.l0c_copies import *
from regsim.cube.loads import *
from regsim.cube.matmul import *
from regsim.cube.matmul_config import *
from regsim.cube.matmul_types import *
from regsim.cube.mmad import *
from regsim.cube.params import *
from regsim.cube.registration import *
from regsim.cube.tiling import *
from regsim.exports import export_imported

export_imported(globals())
