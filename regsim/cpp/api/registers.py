"""Registers, which C++ copies by value."""

from regsim.reg import RegTensor
from regsim.reg.registers import AddrReg, UnalignReg


def second_of(pair: RegTensor) -> RegTensor:
    return pair.reg[1]


def assign(target: AddrReg | UnalignReg, source: AddrReg | UnalignReg) -> None:
    """For the registers that `Move` does not take."""
    for mine, theirs in zip(target.__export__()[1], source.__export__()[1], strict=True):
        mine.value = theirs.value
