"""The cube unit: the Matmul object, and the path from L1 through L0 and Mmad to Fixpipe beneath it."""

from regsim.cube.fill import Fill
from regsim.cube.fixpipe import Fixpipe
from regsim.cube.host_tiling import (
    DequantType,
    MatmulApiTiling,
    MatrixTraverse,
    MultiCoreMatmulTiling,
    make_matmul_tiling,
)
from regsim.cube.loads import InitConstValue, LoadData, LoadDataWithTranspose
from regsim.cube.matmul import Matmul
from regsim.cube.matmul_config import (
    CFG_MDL,
    CFG_NORM,
    BatchMode,
    GetMDLConfig,
    GetNormalConfig,
    IterateOrder,
    ScheduleType,
)
from regsim.cube.matmul_types import CubeFormat, MatmulType
from regsim.cube.mmad import Mmad, SetHF32Mode, SetHF32TransMode, SetMMColumnMajor, SetMMRowMajor
from regsim.cube.params import (
    CFG_COLUMN_MAJOR,
    CFG_NZ,
    CFG_ROW_MAJOR,
    CO2Layout,
    FixpipeConfig,
    FixpipeParamsArch3510,
    FixpipeParamsV220,
    HF32Mode,
    HF32TransMode,
    InitConstValueParams,
    LoadData2DParams,
    LoadData2DParamsV2,
    LoadData2dTransposeParams,
    MmadParams,
    Nz2DnParams,
    Nz2NdParams,
    QuantMode_t,
)
from regsim.cube.registration import REGIST_MATMUL_OBJ
from regsim.cube.tiling import TCubeTiling
from regsim.cube.unit_flags import SetFixPipeConfig

LoadData2dParams = LoadData2DParams
FixpipeParamsC310 = FixpipeParamsArch3510

__all__ = [
    "BatchMode",
    "CFG_COLUMN_MAJOR",
    "CFG_MDL",
    "CFG_NORM",
    "CFG_NZ",
    "CFG_ROW_MAJOR",
    "CO2Layout",
    "CubeFormat",
    "DequantType",
    "Fill",
    "Fixpipe",
    "FixpipeConfig",
    "FixpipeParamsArch3510",
    "FixpipeParamsC310",
    "FixpipeParamsV220",
    "GetMDLConfig",
    "GetNormalConfig",
    "HF32Mode",
    "HF32TransMode",
    "InitConstValue",
    "InitConstValueParams",
    "IterateOrder",
    "LoadData",
    "LoadData2DParams",
    "LoadData2DParamsV2",
    "LoadData2dParams",
    "LoadData2dTransposeParams",
    "LoadDataWithTranspose",
    "Matmul",
    "MatmulApiTiling",
    "MatmulType",
    "MatrixTraverse",
    "Mmad",
    "MmadParams",
    "MultiCoreMatmulTiling",
    "Nz2DnParams",
    "Nz2NdParams",
    "QuantMode_t",
    "REGIST_MATMUL_OBJ",
    "ScheduleType",
    "SetFixPipeConfig",
    "SetHF32Mode",
    "SetHF32TransMode",
    "SetMMColumnMajor",
    "SetMMRowMajor",
    "TCubeTiling",
    "make_matmul_tiling",
]
