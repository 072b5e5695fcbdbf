"""`Fill`, which takes its form from its destination."""

from collections.abc import Sequence
from typing import Any, overload

from regsim.buffers import global_memory
from regsim.buffers.tensors import GlobalTensor, LocalTensor
from regsim.cube.loads import fill_blocks
from regsim.cube.params import InitConstValueParams
from regsim.errors import bad_operand
from regsim.lanes.numbers import Number
from regsim.machine.unit import UNIT


@overload
def Fill(dst: LocalTensor, init_const_value_params: InitConstValueParams | Sequence[Any]) -> None: ...
@overload
def Fill(gm_workspace_addr: GlobalTensor, size: int, value: Number) -> None: ...
def Fill(*operands: Any, **named: Any) -> None:
    """Fills blocks of L1 (on arch 2201 also L0A or L0B) as `InitConstValueParams` say, or `size` elements of GM."""
    given = len(operands) + len(named)
    names = ("dst", "init_const_value_params") if given == 2 else ("gm_workspace_addr", "size", "value")
    if given != len(names) or set(named) != set(names[len(operands) :]):
        raise bad_operand("Fill takes (dst, init_const_value_params) or (gm_workspace_addr, size, value)")
    operands += tuple(named[name] for name in names[len(operands) :])
    if given == 2:
        fill_blocks(UNIT.get().issue("Fill"), *operands)
    else:
        global_memory.Fill(*operands)
