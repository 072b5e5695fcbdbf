"""The special registers: CTRL, which chooses how results saturate, and AR, which counts compacted bytes."""

from regsim.arch import PIPE_S, PIPE_V, Choice
from regsim.errors import bad_operand
from regsim.lanes.numbers import describe, in_range
from regsim.machine import records
from regsim.machine.core import Core
from regsim.machine.ctrl import DEFAULT_CTRL, Ctrl
from regsim.machine.host_ctrl import HOST_CTRL
from regsim.machine.unit import HOST, UNIT, lacks_regbase

_WRITABLE_BITS = {3510: (6, 7, 8, 9, 10, 45, 48, 50, 53, 59, 60), 2201: (48,)}
_AR, _AR_CLEARED = records.AR // records.WORD, records.AR_CLEARED // records.WORD


class SpecialPurposeReg(Choice):
    """The special registers that `GetSpr` and `ClearSpr` reach."""

    AR = 74


class SaturationMode(Choice):
    """`FLOAT` governs 16-bit float results, and `CAST` conversions to integers."""

    FLOAT = 0
    CAST = 1


#: The CTRL bit that turns each kind of saturation off.
_UNSATURATED_BIT = {SaturationMode.FLOAT: 48, SaturationMode.CAST: 59}


def _issue(name: str) -> Core | None:
    """The core whose CTRL is meant; None for the host's."""
    unit = UNIT.get()
    return None if unit is HOST else unit.issue(name)


def _read(core: Core | None) -> Ctrl:
    return HOST_CTRL.get() if core is None else core.ctrl


def _write(core: Core | None, field: int, bits: int) -> None:
    ctrl = Ctrl(_read(core) & ~field | bits & field)
    if core is None:
        HOST_CTRL.set(ctrl)
    else:
        core.ctrl = ctrl


def _field(name: str, start_bit: int, end_bit: int) -> tuple[int, int]:
    """The first bit of a field, and its mask."""
    start = in_range(start_bit, 0, 63, f"{name}'s start_bit")
    end = in_range(end_bit, start, 63, f"{name}'s end_bit")
    return start, (2 << end) - (1 << start)


def _writable_field(name: str, start_bit: int, end_bit: int) -> tuple[int, int]:
    start, field = _field(name, start_bit, end_bit)
    arch = UNIT.get().chip.arch
    if field & ~sum(1 << bit for bit in _WRITABLE_BITS[arch]):
        allowed = ", ".join(map(str, _WRITABLE_BITS[arch]))
        raise bad_operand(f"{name} is given bits {start_bit} to {end_bit}, but arch {arch} can change only {allowed}")
    return start, field


def SetCtrlSpr(start_bit: int, end_bit: int, value: int) -> None:
    """Writes bits `start_bit` to `end_bit` of CTRL, both included, until the block ends.

    On the host it sets the calling thread's value, for register instructions and vector functions called there.
    """
    core = _issue("SetCtrlSpr")
    start, field = _writable_field("SetCtrlSpr", start_bit, end_bit)
    _write(core, field, in_range(value, 0, field >> start, "SetCtrlSpr's value") << start)


def GetCtrlSpr(start_bit: int, end_bit: int) -> int:
    """Bits `start_bit` to `end_bit` of CTRL, both included."""
    core = _issue("GetCtrlSpr")
    start, field = _field("GetCtrlSpr", start_bit, end_bit)
    return (_read(core) & field) >> start


def ResetCtrlSpr(start_bit: int, end_bit: int) -> None:
    """Gives bits `start_bit` to `end_bit` of CTRL the values that they have when a kernel starts."""
    core = _issue("ResetCtrlSpr")
    _write(core, _writable_field("ResetCtrlSpr", start_bit, end_bit)[1], DEFAULT_CTRL)


def _unsaturated_bit(name: str, mode: SaturationMode) -> int:
    if not isinstance(mode, SaturationMode):
        raise bad_operand(f"{name} takes a SaturationMode, not {describe(mode)}")
    if UNIT.get().chip.has_regbase:
        raise bad_operand(f"{name} exists only on arch 2201", "use SetCtrlSpr or GetCtrlSpr, on bit 48 or 59")
    return 1 << _UNSATURATED_BIT[mode]


def SetSaturationFlag(mode: SaturationMode, enable_sat: bool) -> None:
    """Turns one kind of saturation on or off. Only on arch 2201."""
    core = _issue("SetSaturationFlag")
    bit = _unsaturated_bit("SetSaturationFlag", mode)
    _write(core, bit, 0 if in_range(enable_sat, 0, 1, "enable_sat") else bit)


def GetSaturationFlag(mode: SaturationMode) -> bool:
    """Whether one kind of saturation is on. Only on arch 2201."""
    core = _issue("GetSaturationFlag")
    return not _read(core) & _unsaturated_bit("GetSaturationFlag", mode)


def _core_with(name: str, spr: SpecialPurposeReg) -> Core:
    core = UNIT.get().issue(name)
    if spr is not SpecialPurposeReg.AR:
        raise bad_operand(f"{name} takes SpecialPurposeReg.AR, not {describe(spr)}")
    if not core.chip.has_regbase:
        raise lacks_regbase(core.chip, name)
    return core


def GetSpr(spr: SpecialPurposeReg) -> int:
    """AR: the bytes that `reg.Squeeze` has stored since it was cleared. Waits for the vector pipe."""
    core = _core_with("GetSpr", spr)
    core.wait(PIPE_S, core.signal(PIPE_V))
    return core.words[_AR]


def ClearSpr(spr: SpecialPurposeReg) -> None:
    """Sets AR to 0 from a kernel body; a vector function uses `reg.ClearSpr`."""
    words = _core_with("ClearSpr", spr).words
    words[_AR], words[_AR_CLEARED] = 0, 1
