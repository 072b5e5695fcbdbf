"""`Sort32` and `MrgSort`, which work on 8-byte records: a score at byte 0 and a uint32 index at byte 4."""

from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import field as default
from typing import Any

import numpy as np

from regsim.arch import PIPE_S, PIPE_V
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import F64, U8_MAX, U32, U64, U64_MAX, DType, unsigned
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.machine.unit import UNIT
from regsim.membase import overlap
from regsim.membase.addressing import Track
from regsim.membase.arithmetic import REALS
from regsim.membase.elementwise import Declaration, declared
from regsim.membase.operands import alike, field, flag, sequence, structure, ub_tensor
from regsim.membase.overlap import Sharing
from regsim.membase.planes import planes
from regsim.options import report

_RECORD, _GROUP, _LISTS = 8, 32, 4
_LISTS_OF_VALID_BIT = {3: 2, 7: 3, 15: 4}
_SORT32 = Declaration("Sort32", "vbitsort", {2201: REALS, 3510: REALS})
_MRG_SORT = Declaration("MrgSort", "vmrgsort4", _SORT32.types)


@dataclass
class MrgSortSrcList:
    """The lists that `MrgSort` merges; those that `valid_bit` leaves out need not be set."""

    src1: LocalTensor | None = None
    src2: LocalTensor | None = None
    src3: LocalTensor | None = None
    src4: LocalTensor | None = None


@dataclass
class MrgSort4Info:
    """The lengths of the four lists in records, and which are merged: `valid_bit` is 3, 7 or 15."""

    element_lengths: list[int] = default(default_factory=lambda: [0] * _LISTS)
    if_exhausted_suspension: bool = False
    valid_bit: int = 0
    repeat_times: int = 1


class _Consumed:
    def __init__(self, core: Core) -> None:
        #: None while it is undefined.
        self.counts: list[int] | None = None


def _ranks(scores: Array, dtype: DType) -> Array:
    """Numbers that ascend as the scores descend. NaN comes first, and the two zeros tie."""
    with np.errstate(invalid="ignore"):
        values = scores.astype(unsigned(dtype.itemsize)).view(dtype).astype(F64)
    return np.where(np.isnan(values), -np.inf, -np.clip(values, -1e300, 1e300))


@declared(_SORT32)
def Sort32(dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, repeat_time: int) -> None:
    """Sorts each 32 scores of `src0`, with their indices in `src1`, into descending records. Ties keep their order."""
    core = UNIT.get().issue("Sort32")
    dtype, repeats = alike(core, _SORT32.types, dst=dst, src0=src0), field(core, repeat_time, U8_MAX, "repeat_time")
    ub_tensor(core, src1, "src1", U32)
    if not repeats:
        return
    written, columns = Track.whole(repeats, _GROUP * _RECORD, _GROUP * _RECORD), []
    written.access(core, dst, True)
    for role, src in (("src0", src0), ("src1", src1)):
        size = src.dtype.itemsize
        read = Track.whole(repeats, _GROUP * size, _GROUP * size)
        read.access(core, src, False)
        overlap.require(core, dst, written, src, read, Sharing.NO_CARRY, role)
        columns.append(np.array(planes(core, src, read.size, unsigned(size)), U64).reshape(2, repeats, _GROUP))
    scores, indices = columns
    order = _ranks(scores[0], dtype).argsort(kind="stable")
    records = np.take_along_axis(scores | indices << np.uint64(32), order[None], 2)
    records[1, scores[1].any(1)] = U64_MAX
    data, undef = planes(core, dst, written.size, U64)
    data[:], undef[:] = records.reshape(2, -1)


def _merged(core: Core, lists: Sequence[LocalTensor], lengths: Sequence[int], repeats: int, suspends: bool) -> Array:
    """The records of each repeat in merged order, and their undefined bits. Notes what each list has given."""
    dtype, total = lists[0].dtype, sum(lengths)
    if repeats > 1:
        records = np.array(planes(core, lists[0], repeats * total * _RECORD, U64)).reshape(2, repeats, total)
    else:
        parts = [planes(core, each, length * _RECORD, U64) for each, length in zip(lists, lengths, strict=True)]
        records = np.concatenate(parts, 1)[:, None]
    ends = np.cumsum(lengths)
    # A merge looks at the heads only, so a record that is out of order follows the one that held it back.
    heads = [np.maximum.accumulate(each, 1) for each in np.split(_ranks(records[0], dtype), ends[:-1], 1)]
    order = np.concatenate(heads, 1).argsort(kind="stable")
    if suspends:
        order = order[:, : 0 if 0 in lengths else np.isin(order[0], ends - 1).argmax() + 1]
    unsure = records[1].astype(unsigned(dtype.itemsize)).any(1)
    counts = np.bincount(np.searchsorted(ends, order[-1], "right"), minlength=_LISTS).tolist()
    core.part(_Consumed).counts = None if suspends and core.checks and unsure.any() else counts
    records = np.take_along_axis(records, order[None], 2)
    records[1, unsure] = U64_MAX
    return records.reshape(2, -1)


@declared(_MRG_SORT)
def MrgSort(
    dst: LocalTensor, src: MrgSortSrcList | Sequence[LocalTensor], params: MrgSort4Info | Sequence[Any]
) -> None:
    """Merges two to four descending lists of records. Of equal scores, that of the earlier list comes first.

    With `if_exhausted_suspension` it stops as soon as a list is used up; see `GetMrgSortResult`. Several repeats
    need four equally long lists that follow one another, and no suspension.
    """
    core = UNIT.get().issue("MrgSort")
    given, info = structure(core, src, MrgSortSrcList, "src"), structure(core, params, MrgSort4Info, "params")
    count = _LISTS_OF_VALID_BIT.get(field(core, info.valid_bit, 15, "valid_bit"))
    if count is None:
        raise bad_operand(f"MrgSort's valid_bit is {info.valid_bit}, but must be 3, 7 or 15")
    named = {f"src{k}": getattr(given, f"src{k}") for k in range(1, count + 1)}
    alike(core, _MRG_SORT.types, dst=dst, **named)
    lengths = sequence(core, info.element_lengths, "element_lengths", _LISTS)[:count]
    lengths, lists = [field(core, each, 4095, "element length") for each in lengths], list(named.values())
    repeats = field(core, info.repeat_times, U8_MAX, "repeat_times")
    suspends = flag(core, info.if_exhausted_suspension, "if_exhausted_suspension")
    adjacent = all(each.address == lists[0].address + k * lengths[0] * _RECORD for k, each in enumerate(lists))
    if repeats > 1 and (suspends or count != _LISTS or len(set(lengths)) > 1 or not adjacent):
        raise bad_operand(
            "MrgSort repeats only over four equally long lists that follow one another, with no suspension"
        )
    if not repeats:
        return
    sizes = [length * _RECORD for length in lengths] if repeats == 1 else [repeats * sum(lengths) * _RECORD]
    extents = [(role, each.address, size) for (role, each), size in zip(named.items(), sizes, strict=False)]
    for each, size in zip(lists, sizes, strict=False):
        core.access(PIPE_V, each, size, False, align=_RECORD)
    records = _merged(core, lists, lengths, repeats, suspends)
    core.access(PIPE_V, dst, size := records.shape[1] * _RECORD, True)
    overlap.require_apart(core, "dst", dst.address, size, extents)
    data, undef = planes(core, dst, size, U64)
    data[:], undef[:] = records


def GetMrgSortResult() -> tuple[int, int, int, int]:
    """How many records the last `MrgSort` took from each of its four lists."""
    core = UNIT.get().issue("GetMrgSortResult")
    if core.auto_sync:
        core.wait(PIPE_S, core.signal(PIPE_V))
    if (counts := core.part(_Consumed).counts) is None:
        report(
            "uninitialized",
            "GetMrgSortResult reads counts that are undefined",
            fix="call MrgSort first, on written lists",
        )
    first, second, third, fourth = counts or [0] * _LISTS
    return first, second, third, fourth
