"""`Sort`, with `Concat` before it and `Extract` after it."""

from dataclasses import dataclass
from typing import Any, overload

import numpy as np

from regsim.arch import PIPE_V, Choice
from regsim.buffers.tensors import LocalTensor
from regsim.dma import DataCopy
from regsim.errors import bad_operand
from regsim.formats import (
    F64,
    FLOATS,
    INTEGERS,
    S32,
    S64,
    U8,
    U32,
    U64,
    element_type,
    require_type,
    uint8_t,
    uint32_t,
    unsigned,
)
from regsim.highlevel.calls import TMP, Steps, by_name
from regsim.isa import KERNEL, QUERY, VECTOR_CORE, Braced, Dependence, Form, form, instruction, struct
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.membase import MrgSort, Sort32, masks
from regsim.membase.arithmetic import REALS
from regsim.membase.operands import Dst, Src, alike, flag, member, require_in_ub, running_core
from regsim.membase.planes import planes

__all__ = ["DEFAULT_SORT_CONFIG", "Concat", "Extract", "GetSortLen", "GetSortOffset", "Sort", "SortConfig", "SortType"]

#: The bytes of a (score, index) record, the records of one repeat, and the lists of one merge.
_RECORD, _GROUP, _LISTS = 8, 32, 4


class SortType(Choice):
    """The algorithms of `Sort` by count. Both are stable; MERGE_SORT takes fewer types and counts."""

    RADIX_SORT = 0
    MERGE_SORT = 1


@dataclass(slots=True)
class SortConfig:
    """The `config` of `Sort` by count. Only `GetSortMaxMinTmpSize` reads the last two fields."""

    type: SortType = SortType.RADIX_SORT
    is_descend: bool = False
    has_src_index: bool = False
    has_dst_index: bool = False


DEFAULT_SORT_CONFIG = SortConfig()
_KEYS = {SortType.RADIX_SORT: (*INTEGERS, *FLOATS), SortType.MERGE_SORT: REALS}
_INDICES = {SortType.RADIX_SORT: (U32, S32, U64, S64), SortType.MERGE_SORT: (U32,)}


def _elements(name: str, dtype: Any, records: int) -> int:
    require_type(name, element_type(dtype), REALS)
    return records * _RECORD // element_type(dtype).itemsize


@instruction(QUERY, templates="dtype", types=REALS)
def GetSortLen(dtype: Any, elem_count: uint32_t) -> int:
    """The elements of `dtype` that so many sorted records take."""
    return _elements("GetSortLen", dtype, elem_count)


@instruction(QUERY, templates="dtype", types=REALS)
def GetSortOffset(dtype: Any, elem_offset: uint32_t) -> int:
    """Where a sorted record starts, in elements of `dtype`."""
    return _elements("GetSortOffset", dtype, elem_offset)


@instruction(KERNEL, templates="T", types=REALS, typed="src")
def Concat(concat: Dst, src: Src, tmp: Src, repeat_time: uint8_t) -> LocalTensor:
    """Prepares scores for `Sort`. These chips sort them as they are, so `concat` is pointed at `src`, and returned."""
    require_type("Concat's concat", concat.dtype, (alike(running_core(), src=src),))
    concat._point_at(src)
    return concat


def _merge_all(step: Steps, dst: LocalTensor, tmp: LocalTensor, total: int) -> None:
    """Merges runs of 32 records four at a time, back and forth between `dst` and `tmp`."""
    scale, run, source, target = _RECORD // dst.dtype.itemsize, _GROUP, dst, tmp
    while run < total:
        for first in range(0, total, _LISTS * run):
            starts = range(first, min(total, first + _LISTS * run), run)
            lengths = [min(run, total - start) for start in starts]
            if len(starts) == 1:
                step(DataCopy, target[first * scale], source[first * scale], lengths[0] * scale)
            else:
                info = lengths + [0] * (_LISTS - len(starts)), False, (1 << len(starts)) - 1, 1
                step(MrgSort, target[first * scale], [source[start * scale] for start in starts], info)
        run, source, target = run * _LISTS, target, source
    if source is not dst:
        step(DataCopy, dst, source, total * scale)


def _order(keys: Array, descends: bool) -> Array:
    """A stable order in which NaN is the greatest value, and the two zeros tie."""
    with np.errstate(invalid="ignore"):
        values = keys if keys.dtype.kind in "iu" else keys.astype(F64)
    return len(keys) - 1 - values[::-1].argsort(kind="stable")[::-1] if descends else values.argsort(kind="stable")


def _sort_counted(core: Core, form: Form, given: dict[str, Any]) -> None:
    config = struct(given["config"], SortConfig, "config of Sort")
    step, kind = Steps(core), member(core, config.type, SortType, "config.type")
    dst, src, count = given["dst_tensor"], given["src_tensor"], given["cal_count"]
    require_type(f"Sort by {kind.name}", alike(core, dst_tensor=dst, src_tensor=src), _KEYS[kind])
    descends, merges = flag(core, config.is_descend, "config.is_descend"), kind is SortType.MERGE_SORT
    if merges and count % _GROUP:
        raise bad_operand(f"MERGE_SORT takes a multiple of {_GROUP} elements, not {count}")
    indices = {role: tensor for role, tensor in given.items() if role.endswith("index_tensor")}
    if indices:
        require_type("the index of Sort", alike(core, **indices), _INDICES[kind] if len(indices) == 2 else (U32,))
    tensors = {"dst_tensor": dst, "src_tensor": src, **indices}
    # A merge sort makes its records in dst.
    room = {role: count * each.dtype.itemsize for role, each in tensors.items()}
    room["dst_tensor"] = count * (_RECORD if merges else dst.dtype.itemsize)
    for role, tensor in tensors.items():
        step.claim(role, tensor, room[role] // tensor.dtype.itemsize, role.startswith("dst"))
        step.require_apart(role)
    step.spoil(given.get(TMP))
    held = {}
    for role, tensor in tensors.items():
        core.access(PIPE_V, tensor, room[role], role.startswith("dst"))
        held[role] = planes(core, tensor, count * tensor.dtype.itemsize, unsigned(tensor.dtype.itemsize))
    planes(core, dst, room["dst_tensor"])[1].fill(0xFF)
    keys, unsure = held["src_tensor"]
    order = _order(keys.view(src.dtype), descends)
    for role in [each for each in held if each.startswith("dst")]:
        (data, undef), source = held[role], held.get(role.replace("dst", "src"))
        data[:], undef[:] = (order, 0) if source is None else (source[0][order], source[1][order])
        if unsure.any():
            undef.view(U8).fill(0xFF)
    # An ascending merge sort negates its source in place, whatever the option says.
    if given["is_reuse_source"] or (merges and not descends):
        unsure.view(U8).fill(0xFF)


def _is_scratch(dst_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Dst) -> bool:
    """Keys of uint8 look like a scratch tensor, but then the operand before them, an index, has another type."""
    return shared_tmp_buffer.dtype is U8 and src_tensor.dtype is dst_tensor.dtype


_Config = Braced[SortConfig]
_BY_COUNT: Any = {
    "templates": "T is_reuse_source config",
    "types": {3510: _KEYS[SortType.RADIX_SORT]},
    "typed": "src_tensor",
    "runs": by_name(_sort_counted),
}
_by_count, _with_scratch = form(**_BY_COUNT), form(when=_is_scratch, **_BY_COUNT)
_with_indices = form(**_BY_COUNT | {"templates": "T U is_reuse_source config"})


# fmt: off
@overload
def Sort(dst: Dst, concat: Src, index: Src, tmp: Dst, repeat_time: uint8_t, *, is_full_sort: bool) -> None:
    core = running_core()
    step, dtype = Steps(core), alike(core, dst=dst, concat=concat, tmp=tmp)
    require_in_ub(core, "index", index, U32)
    total, scale = repeat_time * _GROUP, _RECORD // dtype.itemsize
    step.claim("concat", concat, total, False)
    step.claim("index", index, total, False)
    step.claim("dst", dst, total * scale, True)
    step.claim("tmp", tmp, total * scale * is_full_sort, True)
    step.require_apart("tmp", "dst")
    Sort32(dst, concat, index, repeat_time)
    if is_full_sort and total:
        _merge_all(step, dst, tmp, total)
        # The library ends with the records in both tensors, and with a barrier.
        step(DataCopy, tmp, dst, total * scale)
        step.barrier()
@overload
@_by_count
def Sort(dst_tensor: Dst, src_tensor: Src, cal_count: uint32_t,
         *, is_reuse_source: bool = False, config: _Config = DEFAULT_SORT_CONFIG) -> None: ...
@overload
@_with_scratch
def Sort(dst_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Dst, cal_count: uint32_t,
         *, is_reuse_source: bool = False, config: _Config = DEFAULT_SORT_CONFIG) -> None: ...
@overload
@_by_count
def Sort(dst_tensor: Dst, dst_index_tensor: Dst, src_tensor: Src, cal_count: uint32_t,
         *, is_reuse_source: bool = False, config: _Config = DEFAULT_SORT_CONFIG) -> None: ...
@overload
@_with_scratch
def Sort(dst_tensor: Dst, dst_index_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Dst, cal_count: uint32_t,
         *, is_reuse_source: bool = False, config: _Config = DEFAULT_SORT_CONFIG) -> None: ...
@overload
@_with_indices
def Sort(dst_tensor: Dst, dst_index_tensor: Dst, src_tensor: Src, src_index_tensor: Src, cal_count: uint32_t,
         *, is_reuse_source: bool = False, config: _Config = DEFAULT_SORT_CONFIG) -> None: ...
@overload
@_with_indices
def Sort(dst_tensor: Dst, dst_index_tensor: Dst, src_tensor: Src, src_index_tensor: Src, shared_tmp_buffer: Dst,
         cal_count: uint32_t, *, is_reuse_source: bool = False, config: _Config = DEFAULT_SORT_CONFIG) -> None: ...
@instruction(VECTOR_CORE, mnemonic="vbitsort", templates="T is_full_sort", types=REALS, typed="dst",
             dependence=Dependence.PERMUTATION)
def Sort(*operands: Any, **options: Any) -> None:
    """A stable sort.

    With `is_full_sort` it makes descending (score, index) records of `32 * repeat_time` scores: all in one run, or
    if that is False in runs of 32. The forms with `cal_count` sort plain values, ascending unless `config` says
    otherwise. For MERGE_SORT `dst_tensor` needs 8 bytes for each value.
    """
# fmt: on


@instruction(
    VECTOR_CORE, mnemonic="vreducev2", templates="T", types=REALS, typed="sorted", dependence=Dependence.PERMUTATION
)
def Extract(dst_value: Dst, dst_index: Dst, sorted: Src, repeat_time: uint8_t) -> None:
    """Splits `32 * repeat_time` sorted records into their scores and their uint32 indices."""
    core, total = running_core(), repeat_time * _GROUP
    step, width = Steps(core), alike(core, dst_value=dst_value, sorted=sorted).itemsize
    require_in_ub(core, "dst_index", dst_index, U32)
    step.claim("sorted", sorted, total * _RECORD // width, False)
    step.claim("dst_value", dst_value, total, True)
    step.claim("dst_index", dst_index, total, True)
    step.require_apart("dst_value", "dst_index")
    if core.chip.arch == 2201:
        # The library takes the scores and then the indices, with two calls of GatherMask.
        step.require_apart("dst_value", "sorted")
        masks.set_normal_mode(core)
        masks.write_register(core, 0)
    core.access(PIPE_V, sorted, total * _RECORD, False)
    records = np.array(planes(core, sorted, total * _RECORD)).reshape(2, total, _RECORD)
    for tensor, part in ((dst_value, records[:, :, :width]), (dst_index, records[:, :, 4:])):
        core.access(PIPE_V, tensor, part[0].size, True)
        data, undef = planes(core, tensor, part[0].size)
        data[:], undef[:] = part.reshape(2, part[0].size)
