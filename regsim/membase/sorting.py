"""`Sort32` and `MrgSort`, which work on 8-byte records: a score at byte 0 and a uint32 index at byte 4."""

from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import field as default
from typing import Any, overload

import numpy as np

from regsim.arch import EVERY_ARCH, PIPE_S, PIPE_V
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand, warn
from regsim.formats import F64, U8_MAX, U32, U64, U64_MAX, DType, uint8_t, unsigned
from regsim.isa import KERNEL, VECTOR_CORE, Braced, Dependence, Out, form, instruction, struct
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.membase import overlap
from regsim.membase.addressing import Track
from regsim.membase.arithmetic import REALS
from regsim.membase.operands import Dst, Src, alike, field, flag, member, require_in_ub, running_core, sequence
from regsim.membase.overlap import Sharing
from regsim.membase.planes import planes
from regsim.options import report

__all__ = ["GetMrgSortResult", "MrgSort", "MrgSort4Info", "MrgSortSrcList", "Sort32"]

_RECORD, _GROUP, _LISTS = 8, 32, 4
_LISTS_OF_VALID_BIT = {3: 2, 7: 3, 15: 4}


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
        self.was_suspended = False


def _ranks(scores: Array, dtype: DType) -> Array:
    """Numbers that ascend as the scores descend. NaN comes first, and the two zeros tie."""
    with np.errstate(invalid="ignore"):
        values = scores.astype(unsigned(dtype.itemsize)).view(dtype).astype(F64)
    return np.where(np.isnan(values), -np.inf, -np.clip(values, -1e300, 1e300))


@instruction(
    VECTOR_CORE,
    mnemonic="vbitsort",
    templates="T",
    types=REALS,
    typed="dst",
    dependence=Dependence.PERMUTATION,
    only_on=EVERY_ARCH,
)
def Sort32(dst: Dst, src0: Src, src1: Src, repeat_time: uint8_t) -> None:
    """Sorts each 32 scores of `src0`, with their indices in `src1`, into descending records. Ties keep their order."""
    core = running_core()
    dtype, repeats = alike(core, dst=dst, src0=src0), repeat_time
    require_in_ub(core, "src1", src1, U32)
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
    core.part(_Consumed).was_suspended = suspends
    core.part(_Consumed).counts = None if suspends and core.checks and unsure.any() else counts
    records = np.take_along_axis(records, order[None], 2)
    records[1, unsure] = U64_MAX
    return records.reshape(2, -1)


def _merge(core: Core, dst: Dst, src: Any, info: MrgSort4Info) -> None:
    given = struct(src, MrgSortSrcList, "src of MrgSort")
    count = _LISTS_OF_VALID_BIT.get(field(core, info.valid_bit, 15, "valid_bit"))
    if count is None:
        raise bad_operand(f"MrgSort's valid_bit is {info.valid_bit}, but must be 3, 7 or 15")
    named = {f"src{k}": member(core, getattr(given, f"src{k}"), LocalTensor, f"src{k}") for k in range(1, count + 1)}
    alike(core, dst=dst, **named)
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


@overload
def MrgSort(dst: Dst, src: Braced[MrgSortSrcList] | list[Src], params: Braced[MrgSort4Info]) -> None:
    _merge(running_core(), dst, src, struct(params, MrgSort4Info, "params of MrgSort"))


@overload
@form(templates="T is_exhausted_suspension")
def MrgSort(dst: Dst, sort_list: Braced[MrgSortSrcList] | list[Src], element_count_list: Sequence[int],
            sorted_num: Out[list[int] | Array], valid_bit: int, repeat_time: uint8_t,
            *, is_exhausted_suspension: bool = False) -> None:  # fmt: skip
    core = running_core()
    lengths = sequence(core, element_count_list, "element_count_list", _LISTS)
    sequence(core, sorted_num, "sorted_num", _LISTS)
    _merge(core, dst, sort_list, MrgSort4Info(lengths, is_exhausted_suspension, valid_bit, repeat_time))
    if is_exhausted_suspension:
        sorted_num[:] = _consumed(core)


@instruction(
    VECTOR_CORE,
    mnemonic="vmrgsort4",
    templates="T",
    types=REALS,
    typed="dst",
    dependence=Dependence.PERMUTATION,
    only_on=EVERY_ARCH,
)
def MrgSort(*operands: Any, **options: Any) -> None:
    """Merges two to four descending lists of records. Of equal scores, that of the earlier list comes first.

    With suspension it stops as soon as a list is used up; `GetMrgSortResult`, or the list `sorted_num`, then has the
    records taken from each. Several repeats need four equally long lists that follow one another, and no suspension.
    """


@instruction(KERNEL, only_on=EVERY_ARCH)
def GetMrgSortResult() -> tuple[int, int, int, int]:
    """How many records the last `MrgSort`, which must have had suspension on, took from each of its four lists."""
    return _consumed(running_core())


def _consumed(core: Core) -> tuple[int, int, int, int]:
    if core.role.kind == "cube":
        return 0, 0, 0, 0
    if core.auto_sync:
        core.wait(PIPE_S, core.signal(PIPE_V))
    if (counts := core.part(_Consumed).counts) is None:
        message = f"{core.site.name} reads counts that are undefined"
        report("uninitialized", message, fix="call MrgSort first, on written lists")
    elif not core.part(_Consumed).was_suspended:
        warn("GetMrgSortResult is defined only after a MrgSort with if_exhausted_suspension=True")
    first, second, third, fourth = counts or [0] * _LISTS
    return first, second, third, fourth
