"""`DataCopy`, which takes its form from its third argument."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any, overload

import numpy as np

from regsim.buffers.tensors import Tensor
from regsim.dma.blocks import by_count, by_params
from regsim.dma.direct import by_count_directly
from regsim.dma.fractals import to_nd, to_nz
from regsim.dma.nddma import by_loops
from regsim.dma.params import (
    DataCopyExtParams,
    DataCopyParams,
    Dn2NzParams,
    Nd2NzParams,
    NdDmaConfig,
    NdDmaParams,
    Nz2NdParamsFull,
    SliceInfo,
)
from regsim.dma.slices import by_slices
from regsim.errors import bad_operand
from regsim.isa import with_shortcut
from regsim.lanes.numbers import describe
from regsim.machine.core import Core
from regsim.machine.unit import UNIT

#: By the type of the third argument. Each takes the core, and then the arguments of `DataCopy`.
FORMS: dict[type, Callable[..., None]] = {
    int: by_count,
    DataCopyParams: by_params,
    Nd2NzParams: to_nz,
    Dn2NzParams: to_nz,
    Nz2NdParamsFull: to_nd,
    NdDmaParams: by_loops,
}
#: The struct that a tuple of so many fields stands for.
_BRACED = {2: NdDmaParams, 4: DataCopyParams, 7: Nz2NdParamsFull, 8: Nd2NzParams}
_THIRD_NAMES = ("count", "repeat_params", "intri_params", "params", "dst_slice_info")
Slices = Sequence[SliceInfo | tuple[int, ...]]


@overload
def DataCopy(dst: Tensor, src: Tensor, count: int) -> None: ...
@overload
def DataCopy(dst: Tensor, src: Tensor, repeat_params: DataCopyParams | tuple[Any, ...]) -> None: ...
@overload
def DataCopy(
    dst: Tensor, src: Tensor, intri_params: Nd2NzParams | Dn2NzParams, *, enable_small_c0: bool = False
) -> None: ...
@overload
def DataCopy(dst: Tensor, src: Tensor, intri_params: Nz2NdParamsFull) -> None: ...
@overload
def DataCopy(dst: Tensor, src: Tensor, params: NdDmaParams, *, dim: int = ..., config: NdDmaConfig = ...) -> None: ...
@overload
def DataCopy(dst: Tensor, src: Tensor, dst_slice_info: Slices, src_slice_info: Slices, dim_value: int = 1) -> None: ...
@with_shortcut(by_count_directly)
def DataCopy(dst: Tensor, src: Tensor, count: Any = None, *more: Any, **named: Any) -> None:  # type: ignore[misc]
    """Copies between GM, UB, L1 and the cube's tables. After `dst` and `src` comes one of:

    - `count`: so many elements, which must make whole 32-byte blocks;
    - `repeat_params`, a `DataCopyParams`: rows of blocks, with gaps;
    - `intri_params`, an `Nd2NzParams` or (3510) `Dn2NzParams`, with `enable_small_c0=False`: matrices to NZ;
    - `intri_params`, an `Nz2NdParamsFull`: NZ in UB to matrices in GM;
    - `params`, an `NdDmaParams` (3510), with `config=NdDmaConfig()`: up to five loops from GM to UB;
    - `dst_slice_info, src_slice_info, dim_value=1`: lists of `SliceInfo`, innermost dimension first.
    """
    core = UNIT.get().issue("DataCopy")
    if more or named or type(count) not in FORMS:
        _dispatch(core, dst, src, count, more, named)
    else:
        FORMS[type(count)](core, dst, src, count)


def _form(third: Any) -> tuple[Callable[..., None], Any]:
    if isinstance(third, int | np.integer):
        return by_count, third
    if isinstance(third, tuple | list) and third:
        if isinstance(third[0], SliceInfo) or all(isinstance(each, tuple | list) for each in third):
            return by_slices, third
        if len(third) in _BRACED:
            third = _BRACED[len(third)](*third)
    for kind, form in FORMS.items():
        if isinstance(third, kind):
            return form, third
    structs = ", ".join(kind.__name__ for kind in FORMS if kind is not int)
    message = f"DataCopy takes a count, a list of SliceInfo, or one of {structs}, not {describe(third)}"
    raise bad_operand(
        message, "DataCopyExtParams goes with DataCopyPad" if isinstance(third, DataCopyExtParams) else ""
    )


def _dispatch(core: Core, dst: Tensor, src: Tensor, third: Any, more: tuple[Any, ...], named: dict[str, Any]) -> None:
    if third is None:
        third = next((named.pop(name) for name in _THIRD_NAMES if name in named), None)
    form, third = _form(third)
    try:
        form(core, dst, src, third, *more, **named)
    except TypeError:
        try:
            inspect.signature(form).bind(core, dst, src, third, *more, **named)
        except TypeError as mismatch:
            raise bad_operand(f"DataCopy with {describe(third)}: {mismatch}") from None
        raise
