"""The forms of `DataCopy`."""

from collections.abc import Sequence
from typing import Annotated, Any, overload

from regsim.buffers.tensors import LocalTensor, Tensor
from regsim.dma.blocks import by_count, by_params
from regsim.dma.direct import by_count_directly
from regsim.dma.fractals import to_nd, to_nz
from regsim.dma.l0c import DataCopyCO12DstParams, copy_out_of_l0c
from regsim.dma.nddma import by_loops
from regsim.dma.neighbours import in_neighbour
from regsim.dma.params import (
    DataCopyParams,
    Dn2NzParams,
    Nd2NzParams,
    NdDmaConfig,
    NdDmaParams,
    Nz2NdParamsFull,
    SliceInfo,
)
from regsim.dma.routes import BLOCKS, COPIED, DN2NZ, ND2NZ, NDDMA, NZ2ND, SLICES, TO_VECTOR_CORE, Route, route_of
from regsim.dma.slices import by_slices
from regsim.errors import bad_operand
from regsim.formats import F32, S32, uint32_t
from regsim.isa import KERNEL, Braced, Dependence, Out, Within, form, instruction, struct, with_shortcut
from regsim.isa.running import not_a_cube
from regsim.machine.core import Core
from regsim.machine.unit import current_core

__all__ = ["DataCopy", "DataCopyL1ToUB"]

_MOVES = Dependence.PERMUTATION
_SubBlock = Annotated[int, Within(0, 1)]


def _may_be(value: object, fields: int) -> bool:
    """A tuple stands for the struct that has as many fields."""
    return not isinstance(value, tuple | list) or len(value) == fields


@overload
def DataCopy(dst: Out[Tensor], src: Tensor, count: uint32_t) -> None:
    core = current_core("DataCopy")
    if route := route_of(core, dst, src, BLOCKS):
        by_count(core, route, dst, src, count)


@overload
@form(when=lambda repeat_params: _may_be(repeat_params, 4))
def DataCopy(dst: Out[Tensor], src: Tensor, repeat_params: Braced[DataCopyParams]) -> None:
    core = current_core("DataCopy")
    if route := route_of(core, dst, src, BLOCKS):
        by_params(core, route, dst, src, struct(repeat_params, DataCopyParams, "repeat_params"))


@overload
@form(templates="T enable_small_c0", dependence=_MOVES, when=lambda intri_params: _may_be(intri_params, 8))
def DataCopy(
    dst: Out[Tensor], src: Tensor, intri_params: Braced[Nd2NzParams], *, enable_small_c0: bool = False
) -> None:
    core = current_core("DataCopy")
    if route := route_of(core, dst, src, ND2NZ):
        to_nz(core, route, dst, src, struct(intri_params, Nd2NzParams, "intri_params"), enable_small_c0)


@overload
@form(templates="T enable_small_c0", dependence=_MOVES, only_on=(3510,))
def DataCopy(dst: Out[Tensor], src: Tensor, intri_params: Dn2NzParams, *, enable_small_c0: bool = False) -> None:
    core = current_core("DataCopy")
    if route := route_of(core, dst, src, DN2NZ):
        to_nz(core, route, dst, src, intri_params, enable_small_c0)


@overload
@form(dependence=_MOVES, when=lambda intri_params: _may_be(intri_params, 7))
def DataCopy(dst: Out[Tensor], src: Tensor, intri_params: Braced[Nz2NdParamsFull]) -> None:
    core = current_core("DataCopy")
    if route := route_of(core, dst, src, NZ2ND):
        to_nd(core, route, dst, src, struct(intri_params, Nz2NdParamsFull, "intri_params"))


@overload
@form(templates="T dim config", dependence=_MOVES, only_on=(3510,), when=lambda params: _may_be(params, 2))
def DataCopy(
    dst: Out[Tensor],
    src: Tensor,
    params: Braced[NdDmaParams],
    *,
    dim: int | None = None,
    config: Braced[NdDmaConfig] = (),
) -> None:
    core = current_core("DataCopy")
    if route := route_of(core, dst, src, NDDMA):
        loops, options = struct(params, NdDmaParams, "params"), struct(config, NdDmaConfig, "config")
        by_loops(core, route, dst, src, loops, dim, options)


@overload
@form(dependence=_MOVES)
def DataCopy(
    dst: Out[Tensor],
    src: Tensor,
    dst_slice_info: Sequence[Braced[SliceInfo]],
    src_slice_info: Sequence[Braced[SliceInfo]],
    dim_value: Annotated[int, Within(1, 8)] = 1,
) -> None:
    core = current_core("DataCopy")
    if route := route_of(core, dst, src, SLICES):
        by_slices(core, route, dst, src, dst_slice_info, src_slice_info, dim_value)


@overload
@form(templates="T U", types=(F32, S32), dependence=_MOVES, only_on=(2201, 3510))
def DataCopy(dst: Out[Tensor], src: LocalTensor, intri_params: DataCopyCO12DstParams) -> None:
    core = current_core("DataCopy")
    if core.role.kind != "cube":
        raise not_a_cube(core)
    copy_out_of_l0c(intri_params, core, dst, src)


@with_shortcut(by_count_directly)
@instruction(KERNEL, templates="T", types=COPIED, typed="src")
def DataCopy(*operands: Any, **options: Any) -> None:
    """Copies between GM, UB, L1 and the cube's tables. After `dst` and `src` comes one of:

    - `count`: so many elements, which must make whole 32-byte blocks;
    - `repeat_params`, a `DataCopyParams`: rows of blocks, with gaps;
    - `intri_params`, an `Nd2NzParams` or (3510) `Dn2NzParams`, with `enable_small_c0=False`: matrices to NZ;
    - `intri_params`, an `Nz2NdParamsFull`: NZ in UB to matrices in GM;
    - `intri_params`, a `DataCopyCO12DstParams`: a result from L0C to GM or L1, as `Fixpipe` moves it;
    - `params`, an `NdDmaParams` (3510), with `config=NdDmaConfig()`: up to five loops from GM to UB;
    - `dst_slice_info, src_slice_info, dim_value=1`: lists of `SliceInfo`, innermost dimension first.

    For fp4, a `count` to or from GM is in single values. Every other length and stride counts pairs.
    """


def _to_vector_core(core: Core, dst: Tensor, src: Tensor) -> Route | None:
    route = route_of(core, dst, src, TO_VECTOR_CORE)
    if core.launch.kind != "mix":
        raise bad_operand("DataCopyL1ToUB joins cube and vector cores", 'use @rs.kernel(core="mix")')
    return route


@overload
def DataCopyL1ToUB(dst: Out[LocalTensor], src: LocalTensor, count: uint32_t, *, sub_block_id: _SubBlock = 0) -> None:
    core = current_core("DataCopyL1ToUB")
    if route := _to_vector_core(core, dst, src):
        by_count(core, route, in_neighbour(core, dst, sub_block_id), src, count)


@overload
def DataCopyL1ToUB(
    dst: Out[LocalTensor], src: LocalTensor, repeat_params: Braced[DataCopyParams], *, sub_block_id: _SubBlock = 0
) -> None:
    core, params = current_core("DataCopyL1ToUB"), struct(repeat_params, DataCopyParams, "repeat_params")
    if route := _to_vector_core(core, dst, src):
        by_params(core, route, in_neighbour(core, dst, sub_block_id), src, params)


@instruction(KERNEL, templates="T sub_block_id", types={3510: COPIED[3510]}, typed="src")
def DataCopyL1ToUB(*operands: Any, **options: Any) -> None:
    """Copies from a cube core's L1 to the UB of its vector core `sub_block_id`, on MTE1. For mix kernels.

    The third argument is a `count` or `repeat_params`, as for `DataCopy`. Vector cores skip the call.
    """
