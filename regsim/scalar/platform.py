"""What tiling code on the host asks about the chip."""

from __future__ import annotations

from regsim.arch import CHIPS, SYSTEM_WORKSPACE, VECTOR_REG_WIDTH, Choice, Hardware
from regsim.errors import UsageError
from regsim.options import options

__all__ = ["CoreMemType", "NpuArch", "PlatformAscendC", "PlatformAscendCManager", "SocVersion"]


class CoreMemType(Choice):
    """The memories of a core."""

    L0_A = 0
    L0_B = 1
    L0_C = 2
    L1 = 3
    UB = 5
    FB = 7
    BT = 8


class NpuArch(Choice):
    """The architectures; each one's value is that of the `arch` option."""

    DAV_2201 = 2201
    DAV_3002 = 3002
    DAV_3510 = 3510


class SocVersion(Choice):
    """The product families."""

    ASCEND910B = 1
    ASCEND310B = 3
    ASCEND950 = 4
    ASCEND910_95 = 4


_MEMORY_OF = {
    CoreMemType.L0_A: Hardware.L0A,
    CoreMemType.L0_B: Hardware.L0B,
    CoreMemType.L0_C: Hardware.L0C,
    CoreMemType.L1: Hardware.L1,
    CoreMemType.UB: Hardware.UB,
    CoreMemType.FB: Hardware.FIXBUF,
    CoreMemType.BT: Hardware.BIAS,
}
_SOC_OF = {2201: SocVersion.ASCEND910B, 3002: SocVersion.ASCEND310B, 3510: SocVersion.ASCEND950}


class PlatformAscendC:
    """Core counts and memory sizes of the `arch` in force when it is made."""

    def __init__(self) -> None:
        self._chip = CHIPS[options().arch]

    def GetCoreNum(self) -> int:
        """The number of vector cores, as the vendor answers for chips with two kinds of core."""
        return self._chip.vector_cores

    def GetCoreNumAiv(self) -> int:
        """The number of vector cores: the most blocks of a vector launch that can wait for each other."""
        return self._chip.vector_cores

    def GetCoreNumAic(self) -> int:
        """The number of cube cores: the same for a cube or mix launch."""
        return self._chip.cube_cores

    def GetCoreMemSize(self, mem_type: CoreMemType) -> int:
        """The bytes of a memory that a kernel may allocate."""
        if not isinstance(mem_type, CoreMemType):
            raise UsageError(f"GetCoreMemSize takes a CoreMemType, not {mem_type!r}")
        return self._chip.usable(_MEMORY_OF[mem_type])

    def GetVecRegLen(self) -> int:
        """The bytes of a vector register; 0 on a chip that has none."""
        return VECTOR_REG_WIDTH if self._chip.has_regbase else 0

    def GetLibApiWorkSpaceSize(self) -> int:
        """The bytes of a workspace that the system keeps for itself, and that `GetUserWorkspace` skips."""
        return SYSTEM_WORKSPACE

    def GetCurNpuArch(self) -> NpuArch:
        """The chip's architecture."""
        return NpuArch(self._chip.arch)

    def GetSocVersion(self) -> SocVersion:
        """The chip's product family."""
        return _SOC_OF[self._chip.arch]


class PlatformAscendCManager:
    """The vendor's way to a platform from a program that launches kernels directly."""

    @staticmethod
    def GetInstance() -> PlatformAscendC:
        """The same as `PlatformAscendC()`."""
        return PlatformAscendC()
