"""The commonest call, an element-wise count form on tensors of one type, as a look-up and one compiled loop.

See `isa.with_shortcut`. The loop checks its operands, and at any doubt it declines.
"""

from collections.abc import Callable
from functools import lru_cache
from sys import _getframe
from typing import Any

import numpy as np

from regsim.buffers.tensors import LocalTensor
from regsim.errors import KernelError
from regsim.formats import INT32_MAX
from regsim.isa.shortcuts import NOTHING, UNUSUAL, given
from regsim.machine.issue import LATEST_SITES, site_of
from regsim.machine.unit import UNIT
from regsim.membase import masks
from regsim.membase.loops import Plan
from regsim.membase.operands import scalar_bytes

#: Takes the count, the type, CTRL, the chip and `checks`. Returns the plan and whether it resets the mask, or None.
Prepare = Callable[..., tuple[Plan, bool] | None]
_unit: Callable[[], Any] = UNIT.get


def by_count(third_operand: str, prepare: Prepare, binder: Callable[..., Any]) -> Callable[..., Any]:
    """`third_operand` is "count", "tensor" or "scalar". After either of the last two comes the count."""
    name, is_binary, takes_scalar = binder.__name__, third_operand == "tensor", third_operand == "scalar"
    sites = LATEST_SITES[name]

    @lru_cache(maxsize=256)
    def ready(count: int, *setting: Any) -> Any:
        try:
            prepared = prepare(count, *setting) if 0 < count <= INT32_MAX else None
        except KernelError:
            return None
        if prepared is None or not prepared[0].rules:
            return None
        plan, resets_mask = prepared
        return plan.repeats, plan.packed, plan.rules, resets_mask

    def call(
        dst: Any = NOTHING,
        src: Any = NOTHING,
        third: Any = NOTHING,
        fourth: Any = NOTHING,
        /,
        *more: Any,
        **keywords: Any,
    ) -> Any:
        if is_binary:
            other, count = third, fourth
        elif takes_scalar:
            other, count = src, fourth if type(third) in (float, int) or isinstance(third, np.number) else None
        else:
            other, count = src, third if fourth is NOTHING else None
        if type(count) is int and type(dst) is type(src) is type(other) is LocalTensor and not (more or keywords):
            try:
                core, frame, dtype = _unit(), _getframe(1), dst.dtype
                x, y, z = dst.buffer, src.buffer, other.buffer
                code, number, site = sites[frame.f_lasti]
                is_usual = core.buffers is x.table is y.table is z.table and core.role.kind == "vector"
            except (*UNUSUAL, KernelError):
                is_usual = False
            if (
                is_usual
                and core.observer is None
                and not core.unsettled
                and dtype is src.dtype is other.dtype
                and (found := ready(count, dtype, core.ctrl, core.chip, core.checks))
            ):
                if code is not frame.f_code:
                    site = site_of(name, frame)
                    number = site.number
                core.site, (repeats, plan, rules, resets_mask) = site, found
                immediate = scalar_bytes(core, third, dtype, "scalar_value") if takes_scalar else b""
                if not repeats(
                    core.state, plan, rules, immediate, number,
                    x.handle, y.handle, z.handle, 0, dst.address, src.address, other.address, 0,
                ):  # fmt: skip
                    if resets_mask:
                        masks.reset(core)
                    return None
        return binder(*given(dst, src, third, fourth), *more, **keywords)

    return call
