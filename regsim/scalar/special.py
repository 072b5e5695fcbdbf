"""The special registers: CTRL, which chooses how results saturate, and AR, which counts compacted bytes."""

from typing import Annotated

from regsim.arch import PIPE_S, PIPE_V, SPLIT_ARCHES, Choice
from regsim.errors import bad_operand
from regsim.isa import ANYWHERE, KERNEL, Within, instruction
from regsim.lanes.numbers import in_range
from regsim.machine.core import Core
from regsim.machine.unit import HOST, UNIT
from regsim.options import report
from regsim.state import records
from regsim.state.ctrl import Ctrl
from regsim.state.host_ctrl import HOST_CTRL
from regsim.state.running import running_core

__all__ = [
    "ClearSpr",
    "GetCtrlSpr",
    "GetSaturationFlag",
    "GetSaturationStrategy",
    "GetSpr",
    "OverrideStrategy",
    "ResetCtrlSpr",
    "SaturationMode",
    "SetCtrlSpr",
    "SetSaturationFlag",
    "SetSaturationStrategy",
    "SpecialPurposeReg",
]

#: The fields that a call may change. It may take a part of one, but not span two.
_WRITABLE = {3510: ((6, 10), (45, 45), (48, 48), (50, 50), (53, 53), (59, 59), (60, 60)), 2201: ((48, 48),)}
#: What the vendor's header resets to. It differs from the value at a kernel's start in bit 48.
_RESET_CTRL = 1 << 60
_STRATEGY_BIT = 60
_AR, _AR_CLEARED = records.AR // records.WORD, records.AR_CLEARED // records.WORD
_BitNumber = Annotated[int, Within(0, 63)]


class SpecialPurposeReg(Choice):
    """The special registers that `GetSpr` and `ClearSpr` reach."""

    AR = 74


class SaturationMode(Choice):
    """What saturates: 16-bit floats, NaN in a cast to an 8-bit float, integer arithmetic, or casts to integers."""

    FLOAT = 0
    FLOAT8 = 1
    INT = 2
    CAST = 3


class OverrideStrategy(Choice):
    """Whether a cast saturates by its own `SatMode`, or by the flags of `SetSaturationFlag`."""

    USE_API = 0
    USE_GLOBAL = 1


#: The CTRL bit of each kind of saturation, and the value that turns it on.
_SATURATION = {
    SaturationMode.FLOAT: (48, 0),
    SaturationMode.FLOAT8: (50, 0),
    SaturationMode.INT: (53, 1),
    SaturationMode.CAST: (59, 0),
}


def _issue(name: str) -> Core | None:
    """The core whose CTRL is meant; None for the host's."""
    unit = UNIT.get()
    return None if unit is HOST else unit.issue(name)


def _read(core: Core | None, start: int, end: int) -> int:
    return ((HOST_CTRL.get() if core is None else core.ctrl) & ((2 << end) - 1)) >> start


def _write(core: Core | None, start: int, end: int, value: int) -> None:
    field = (2 << end) - (1 << start)
    ctrl = Ctrl((_read(core, 0, 63) & ~field) | ((value << start) & field))
    if core is None:
        HOST_CTRL.set(ctrl)
    else:
        core.ctrl = ctrl


def _require_field(name: str, start: int, end: int, writes: bool) -> None:
    arch = UNIT.get().chip.arch
    in_range(end, start, 63, f"end_bit of {name}")
    if (writes or arch == 2201) and not any(low <= start and end <= high for low, high in _WRITABLE[arch]):
        allowed = ", ".join(str(low) if low == high else f"{low} to {high}" for low, high in _WRITABLE[arch])
        raise bad_operand(f"{name} is given bits {start} to {end}, but arch {arch} takes only one of: {allowed}")


@instruction(ANYWHERE, templates="start_bit end_bit", only_on=SPLIT_ARCHES)
def SetCtrlSpr(start_bit: _BitNumber, end_bit: _BitNumber, value: int) -> None:
    """Writes bits `start_bit` to `end_bit` of CTRL, both included, until the block ends.

    On the host it sets the calling thread's value, for register instructions and vector functions called there.
    """
    core = _issue("SetCtrlSpr")
    _require_field("SetCtrlSpr", start_bit, end_bit, writes=True)
    _write(core, start_bit, end_bit, in_range(value, 0, (2 << (end_bit - start_bit)) - 1, "value of SetCtrlSpr"))


@instruction(ANYWHERE, templates="start_bit end_bit", only_on=SPLIT_ARCHES)
def GetCtrlSpr(start_bit: _BitNumber, end_bit: _BitNumber) -> int:
    """Bits `start_bit` to `end_bit` of CTRL, both included. Arch 2201 gives only bit 48."""
    core = _issue("GetCtrlSpr")
    _require_field("GetCtrlSpr", start_bit, end_bit, writes=False)
    return _read(core, start_bit, end_bit)


@instruction(ANYWHERE, templates="start_bit end_bit", only_on=(3510,))
def ResetCtrlSpr(start_bit: _BitNumber, end_bit: _BitNumber) -> None:
    """Sets bit 60 of CTRL, or clears other bits. So it turns saturation on by bit 48, which a kernel starts without."""
    core = _issue("ResetCtrlSpr")
    _require_field("ResetCtrlSpr", start_bit, end_bit, writes=True)
    _write(core, start_bit, end_bit, _RESET_CTRL >> start_bit)


def _saturation(name: str, mode: SaturationMode) -> tuple[int, int]:
    if mode is SaturationMode.FLOAT8:
        UNIT.get().chip.require(3510, f"{name} for SaturationMode.FLOAT8")
    return _SATURATION[mode]


@instruction(ANYWHERE, templates="mode", only_on=SPLIT_ARCHES)
def SetSaturationFlag(mode: SaturationMode, enable_sat: bool) -> None:
    """Turns one kind of saturation on or off."""
    core, (bit, on) = _issue("SetSaturationFlag"), _saturation("SetSaturationFlag", mode)
    _write(core, bit, bit, on if enable_sat else 1 - on)


@instruction(ANYWHERE, templates="mode", only_on=SPLIT_ARCHES)
def GetSaturationFlag(mode: SaturationMode) -> bool:
    """Whether one kind of saturation is on."""
    core, (bit, on) = _issue("GetSaturationFlag"), _saturation("GetSaturationFlag", mode)
    return _read(core, bit, bit) == on


@instruction(ANYWHERE, templates="strategy", only_on=(3510,))
def SetSaturationStrategy(strategy: OverrideStrategy) -> None:
    """Writes bit 60 of CTRL."""
    _write(_issue("SetSaturationStrategy"), _STRATEGY_BIT, _STRATEGY_BIT, strategy.value)


@instruction(ANYWHERE, only_on=(3510,))
def GetSaturationStrategy() -> OverrideStrategy:
    """Reads bit 60 of CTRL."""
    return OverrideStrategy(_read(_issue("GetSaturationStrategy"), _STRATEGY_BIT, _STRATEGY_BIT))


@instruction(KERNEL, templates="spr", only_on=(3510,))
def GetSpr(spr: SpecialPurposeReg) -> int:
    """AR: the bytes that `reg.Squeeze` has stored since it was cleared. Waits for the vector pipe."""
    core = running_core()
    if not core.words[_AR_CLEARED]:
        fix = "call ClearSpr(SpecialPurposeReg.AR) before the first Squeeze"
        report("uninitialized", "GetSpr reads AR, which this kernel has not cleared", fix=fix)
    core.wait(PIPE_S, core.signal(PIPE_V))
    return core.words[_AR]


@instruction(KERNEL, templates="spr", only_on=(3510,))
def ClearSpr(spr: SpecialPurposeReg) -> None:
    """Sets AR to 0 from a kernel body; a vector function uses `reg.ClearSpr`."""
    words = running_core().words
    words[_AR], words[_AR_CLEARED] = 0, 1
