"""The shape of a math or activation call: one source, an optional scratch tensor and an optional count."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any, overload

from regsim.formats import DType, uint32_t
from regsim.highlevel.calls import TMP, Steps, by_name
from regsim.isa import VECTOR_CORE, Form, like
from regsim.lanes.vector import Vec
from regsim.machine.core import Core
from regsim.membase.elementwise import Elementwise, Prototype, Types
from regsim.membase.operands import Count, Dst, Src, alike


# fmt: off
@overload
def unary(dst_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Dst, cal_count: uint32_t,
           *, is_reuse_source: bool = False) -> None: ...
@overload
def unary(dst_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Dst, *, is_reuse_source: bool = False) -> None: ...
@overload
def unary(dst_tensor: Dst, src_tensor: Src, cal_count: uint32_t, *, is_reuse_source: bool = False) -> None: ...
@overload
def unary(dst_tensor: Dst, src_tensor: Src, *, is_reuse_source: bool = False) -> None: ...
def unary(*operands: Any, **options: Any) -> None: ...
# fmt: on


def _one_step(dst: Dst, src: Src, count: Count) -> None: ...


def lanewise(
    prototype: Prototype, mnemonic: str, types: Collection[DType] | Types, lanes: Callable[..., Vec]
) -> Callable[[Callable[..., Any]], Prototype]:
    """Declares a call that is one MemBase step. `lanes` takes a `Setting` and the lanes of the source.

    The mnemonic is that of its slowest instruction. The manual reserves `is_reuse_source`, which changes nothing.
    """
    work = Elementwise(lanes=lanes)

    def runs(form: Form) -> Callable[..., None]:
        compute = work(replace(form, function=_one_step))

        def body(core: Core, form: Form, given: dict[str, Any]) -> None:
            step, dst, src = Steps(core), given["dst_tensor"], given["src_tensor"]
            alike(core, dst_tensor=dst, src_tensor=src)
            count = given["cal_count"] if "cal_count" in given else src.GetSize()
            step.barrier()
            step.claim("src_tensor", src, count, False)
            step.claim("dst_tensor", dst, count, True)
            if dst.address != src.address:
                step.require_apart("dst_tensor")
            step.spoil(given.get(TMP), core.chip.arch == 2201)
            compute(dst, src, count)
            step.barrier()

        return by_name(body)(form)

    return like(
        prototype, VECTOR_CORE, mnemonic=mnemonic, templates="T is_reuse_source", types=types, typed="src_tensor",
        runs=runs,
    )  # fmt: skip
