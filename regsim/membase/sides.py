"""Instructions whose scalar may stand on either side, as a number or as the first element of a tensor."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.lanes.numbers import Number
from regsim.machine.core import Core
from regsim.membase.elementwise import DST, ELEMENT, SCALAR, SRC, Elementwise, Layout, Operand
from regsim.membase.forms import SCALAR_FORMS, Forms, Unary
from regsim.membase.operands import field, scalar_bytes, spelled, structure, ub_tensor

#: A tensor, or the scalar beside it.
Side = LocalTensor | Number


@dataclass
class BinaryConfig:
    """Which of two tensors gives its first element as the scalar: 0 for the left one, 1 for the right.

    A number may stand on either side without it.
    """

    scalar_tensor_index: int = 1


DEFAULT_BINARY_CONFIG = BinaryConfig()


class Numbered(Unary, total=False):
    """The names that the sources have in the prototypes of arch 3510."""

    src0: Side
    src1: Side


class Sided(Numbered, total=False):
    config: BinaryConfig


class Configured(Unary, total=False):
    config: BinaryConfig


class Sides:
    """The four layouts of one such instruction."""

    def __init__(self, forms: Forms, *leading: Operand, right: Operand = SRC, trailing: Sequence[Operand] = ()) -> None:
        self.usual, self._first, self._element, self._first_element = (
            Layout(forms, *leading, *pair, *trailing)
            for pair in ((SRC, SCALAR), (SCALAR, right), (SRC, ELEMENT), (ELEMENT, right))
        )

    def sort(self, core: Core, left: Any, right: Any, config: Any) -> tuple[Layout, tuple[Any, ...], bytes]:
        """The layout, the tensors among the two operands, and the bytes of the number if one is."""
        if config is not DEFAULT_BINARY_CONFIG:
            config = structure(core, config, BinaryConfig, "config")
            field(core, config.scalar_tensor_index, 1, "scalar_tensor_index")
        if not isinstance(right, LocalTensor):
            dtype = left.dtype if type(left) is LocalTensor else ub_tensor(core, left, "src").dtype
            return self.usual, (left,), scalar_bytes(core, right, dtype, "scalar")
        if core.chip.arch == 2201:
            raise bad_operand(
                f"on arch 2201 {core.site.name} takes a tensor and then a number",
                "read the number with GetValue, or use arch=3510",
            )
        if not isinstance(left, LocalTensor):
            return self._first, (right,), scalar_bytes(core, left, right.dtype, "scalar")
        return self._element if config.scalar_tensor_index else self._first_element, (left, right), b""

    def run(
        self, instruction: Elementwise, core: Core, dst: Any, left: Any, right: Any, form: Any, options: Any
    ) -> None:
        """`options` may hold the sources, and the `config` that says which tensor is the scalar."""
        config = DEFAULT_BINARY_CONFIG
        if options:
            config = options.pop("config", config)
            left, right = spelled(left, options, "src0"), spelled(right, options, "src1")
        layout, tensors, immediate = self.sort(core, left, right, config)
        instruction.run(core, (dst, *tensors), form, options, None, immediate, layout)


SIDES = Sides(SCALAR_FORMS, DST)
