"""`Sort`, with `Concat` before it and `Extract` after it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from regsim.arch import PIPE_V, VECTOR_REG_WIDTH, Choice
from regsim.buffers.tensors import LocalTensor, tensor_operand
from regsim.dma import DataCopy
from regsim.errors import bad_operand
from regsim.formats import (
    BF16,
    F16,
    F32,
    F64,
    INTEGERS,
    S32,
    S64,
    U8,
    U8_MAX,
    U32,
    U32_MAX,
    U64,
    TypeLike,
    element_type,
    require_type,
    unsigned,
)
from regsim.highlevel.calls import TMP, Steps, bind
from regsim.lanes.numbers import in_range
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.machine.unit import UNIT, query
from regsim.membase import GatherMask, MrgSort, Sort32
from regsim.membase.elementwise import on_vector_cores
from regsim.membase.operands import alike, field, flag, member, structure, ub_tensor
from regsim.membase.planes import planes

#: The bytes of a (score, index) record, the records of one repeat, and the lists of one merge.
_RECORD, _GROUP, _LISTS = 8, 32, 4
_SCORES = dict.fromkeys((2201, 3510), (F16, F32))
#: The patterns of GatherMask that pick the first element of every two, the second, and the first of every four.
_EVEN, _ODD, _FOURTH = 1, 2, 3


class SortType(Choice):
    """The algorithms of `Sort` by count. Both are stable; MERGE_SORT takes fewer types and counts."""

    RADIX_SORT = 0
    MERGE_SORT = 1


@dataclass(slots=True)
class SortConfig:
    """The `config` of `Sort` by count."""

    type: SortType = SortType.RADIX_SORT
    is_descend: bool = False


DEFAULT_SORT_CONFIG = SortConfig()
_KEYS = {SortType.RADIX_SORT: (*INTEGERS, F16, BF16, F32), SortType.MERGE_SORT: (F16, F32)}
_INDICES = {SortType.RADIX_SORT: (U32, S32, U64, S64), SortType.MERGE_SORT: (U32,)}
_TENSORS = (
    "dst_tensor dst_index_tensor src_tensor",
    "dst_tensor src_tensor",
    "dst_tensor dst_index_tensor src_tensor src_index_tensor",
)
_COUNTED_FORMS = [f"{tensors} {middle}cal_count" for middle in (f"{TMP} ", "") for tensors in _TENSORS]
_RECORD_NAMES = "dst", "concat", "index", "tmp", "repeat_time"


def _elements(name: str, dtype: TypeLike, records: object) -> int:
    require_type(name, element_type(dtype), (F16, F32))
    return int(in_range(records, 0, U32_MAX, f"{name}'s count")) * _RECORD // element_type(dtype).itemsize


@query
def GetSortLen(dtype: TypeLike, elem_count: int) -> int:
    """The elements of `dtype` that so many sorted records take."""
    return _elements("GetSortLen", dtype, elem_count)


@query
def GetSortOffset(dtype: TypeLike, elem_offset: int) -> int:
    """Where a sorted record starts, in elements of `dtype`."""
    return _elements("GetSortOffset", dtype, elem_offset)


def Concat(concat: LocalTensor, src: LocalTensor, tmp: LocalTensor, repeat_time: int) -> LocalTensor:
    """Prepares scores for `Sort`. These chips sort them as they are, so `concat` is pointed at `src`, and returned."""
    core = UNIT.get().issue("Concat")
    dtype = alike(core, _SCORES, src=src)
    field(core, repeat_time, U8_MAX, "repeat_time")
    tensor_operand(tmp, LocalTensor, "Concat", "tmp")
    require_type("Concat's concat", tensor_operand(concat, LocalTensor, "Concat", "concat").dtype, (dtype,))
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


def _sort_records(
    core: Core, is_full_sort: object, dst: Any, concat: Any, index: Any, tmp: Any, repeat_time: Any
) -> None:
    step, dtype = Steps(core), alike(core, _SCORES, dst=dst, concat=concat)
    repeats, scale = field(core, repeat_time, U8_MAX, "repeat_time"), _RECORD // dtype.itemsize
    merges, total = flag(core, is_full_sort, "is_full_sort") and repeats > 1, repeats * _GROUP
    step.claim("concat", concat, total, False)
    step.claim("index", ub_tensor(core, index, "index", U32), total, False)
    step.claim("dst", dst, total * scale, True)
    step.claim("tmp", ub_tensor(core, tmp, "tmp", dtype), total * scale * merges, True)
    step.require_apart("tmp", "dst")
    with step:
        Sort32(dst, concat, index, repeats)
        if merges:
            _merge_all(step, dst, tmp, total)


def _order(keys: Array, descends: bool) -> Array:
    """A stable order in which NaN is the greatest value, and the two zeros tie."""
    with np.errstate(invalid="ignore"):
        values = keys if keys.dtype.kind in "iu" else keys.astype(F64)
    return len(keys) - 1 - values[::-1].argsort(kind="stable")[::-1] if descends else values.argsort(kind="stable")


def _sort_counted(core: Core, given: dict[str, Any], config: SortConfig, reuses: bool) -> None:
    step, kind = Steps(core), member(core, config.type, SortType, "config.type")
    dst, src, count = given["dst_tensor"], given["src_tensor"], field(core, given["cal_count"], U32_MAX, "cal_count")
    alike(core, {3510: _KEYS[kind]}, dst_tensor=dst, src_tensor=src)
    if kind is SortType.MERGE_SORT and count % _GROUP:
        raise bad_operand(f"MERGE_SORT takes a multiple of {_GROUP} elements, not {count}")
    indices = {role: tensor for role, tensor in given.items() if role.endswith("index_tensor")}
    if indices:
        alike(core, {3510: _INDICES[kind] if len(indices) == 2 else (U32,)}, **indices)
    tensors = {"dst_tensor": dst, "src_tensor": src, **indices}
    for role, tensor in tensors.items():
        step.claim(role, tensor, count, role.startswith("dst"))
        step.require_apart(role)
    step.spoil(given.get(TMP))
    held = {}
    for role, tensor in tensors.items():
        core.access(PIPE_V, tensor, count * tensor.dtype.itemsize, role.startswith("dst"))
        held[role] = planes(core, tensor, count * tensor.dtype.itemsize, unsigned(tensor.dtype.itemsize))
    keys, unsure = held["src_tensor"]
    order = _order(keys.view(src.dtype), flag(core, config.is_descend, "config.is_descend"))
    for role in [each for each in held if each.startswith("dst")]:
        (data, undef), source = held[role], held.get(role.replace("dst", "src"))
        data[:], undef[:] = (order, 0) if source is None else (source[0][order], source[1][order])
        if unsure.any():
            undef.view(U8).fill(0xFF)
    if reuses:
        unsure.view(U8).fill(0xFF)


@on_vector_cores
def Sort(
    *operands: Any,
    is_full_sort: bool | None = None,
    is_reuse_source: bool = False,
    config: SortConfig = DEFAULT_SORT_CONFIG,
    **named: Any,
) -> None:
    """A stable sort, in one of two families of forms.

    - `Sort(dst, concat, index, tmp, repeat_time, is_full_sort=...)` makes descending (score, index) records of
      `32 * repeat_time` scores: all in one run, or without `is_full_sort` in runs of 32.
    - On arch 3510, `Sort(dst_tensor, [dst_index_tensor,] src_tensor, [src_index_tensor,] [shared_tmp_buffer,]
      cal_count)` sorts plain values, ascending unless `config` says otherwise.
    """
    core = UNIT.get().issue("Sort")
    reuses, config = flag(core, is_reuse_source, "is_reuse_source"), structure(core, config, SortConfig, "config")
    if is_full_sort is None:
        _sort_counted(
            core, bind("Sort without is_full_sort", _counted_forms(operands), operands, named), config, reuses
        )
        return
    given = dict(zip(_RECORD_NAMES, operands, strict=False)) | named
    if (
        set(given) != set(_RECORD_NAMES)
        or len(operands) + len(named) != len(given)
        or reuses
        or config != DEFAULT_SORT_CONFIG
    ):
        raise bad_operand(f"Sort with is_full_sort takes ({', '.join(_RECORD_NAMES)}), and no other option")
    _sort_records(core, is_full_sort, **given)


def _counted_forms(operands: tuple[Any, ...]) -> list[str]:
    """Keys of uint8 look like a scratch tensor, but then the second operand, an index, does not."""
    first, second = (getattr(each, "dtype", None) for each in (*operands, None, None)[:2])
    return _COUNTED_FORMS if second is None or first is second else [form for form in _COUNTED_FORMS if "index" in form]


@on_vector_cores
def Extract(dst_value: LocalTensor, dst_index: LocalTensor, sorted: LocalTensor, repeat_time: int) -> None:
    """Splits `32 * repeat_time` sorted records into their scores and their uint32 indices."""
    core = UNIT.get().issue("Extract")
    step, dtype = Steps(core), alike(core, _SCORES, dst_value=dst_value, sorted=sorted)
    repeats = field(core, repeat_time, U8_MAX, "repeat_time")
    step.claim("sorted", sorted, repeats * VECTOR_REG_WIDTH // dtype.itemsize, False)
    step.claim("dst_value", dst_value, repeats * _GROUP, True)
    step.claim("dst_index", ub_tensor(core, dst_index, "dst_index", U32), repeats * _GROUP, True)
    with step:
        GatherMask(dst_value, sorted, _FOURTH if dtype is F16 else _EVEN, False, 0, (1, repeats, 8, 0))
        step(GatherMask, dst_index, sorted.ReinterpretCast(U32), _ODD, False, 0, (1, repeats, 8, 0))
