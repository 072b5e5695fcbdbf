"""The prototypes that many instructions share, and how the regular ones run. None is an instruction itself."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from regsim.isa import Form, InOut, Out, ScalarValue, form
from regsim.lanes.vector import Vec
from regsim.machine.unit import UNIT
from regsim.reg.modes import ZEROING, MaskMergeMode
from regsim.reg.operands import lanes_from, write_masked
from regsim.reg.registers import MaskReg, RegTensor


@form(templates="T mode U", typed="dst_reg")
def unary(dst_reg: Out[RegTensor], src_reg: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING) -> None: ...


@form(templates="T mode U", typed="dst_reg")
def binary(
    dst_reg: Out[RegTensor], src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None: ...


@form(templates="T mode U", typed="dst_reg")
def accumulating(
    dst_reg: InOut[RegTensor], src_reg0: RegTensor, src_reg1: RegTensor, mask: MaskReg, *, mode: MaskMergeMode = ZEROING
) -> None: ...


@form(templates="T U mode S", typed="dst_reg")
def with_scalar(
    dst_reg: Out[RegTensor],
    src_reg: RegTensor,
    scalar_value: ScalarValue,
    mask: MaskReg,
    *,
    mode: MaskMergeMode = ZEROING,
) -> None: ...


@dataclass(frozen=True)
class Lanewise:
    """Runs a regular instruction: one type throughout, its lane function, then the mask."""

    #: The result, from the sources, then the destination if that is read too, and then CTRL.
    function: Callable[..., Vec]
    merges: bool = False

    @property
    def notes(self) -> list[str]:
        return ["Takes `MaskMergeMode.MERGING`."] * self.merges

    def __call__(self, form: Form) -> Callable[..., None]:
        name, accumulates = form.name, form.operands[0].is_read

        def run(dst: RegTensor, *operands: Any) -> None:
            *sources, mask, mode = operands
            lanes = lanes_from(name, dst, [*sources, dst] if accumulates else sources)
            write_masked(name, dst, self.function(*lanes, UNIT.get().ctrl), mask, mode, self.merges)

        return run
