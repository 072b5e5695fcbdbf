"""The rules on how a destination may share bytes with a source."""

from collections.abc import Iterable

import numpy as np

from regsim.arch import Choice
from regsim.errors import bad_operand
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core
from regsim.machine.pointer import View
from regsim.membase.addressing import Track
from regsim.options import goes_past, is_ignored_by_name


class Sharing(Choice):
    #: Any way at all: the source is the destination's old value, or an accumulator that the hardware forwards.
    FREE = 0
    #: No repeat reads what an earlier one wrote. For operands of different shapes, which cannot coincide.
    NO_CARRY = 1
    #: That, and within a repeat each lane reads the very bytes it writes, or bytes that no lane writes.
    IN_PLACE = 2
    NONE = 3


def refuse(core: Core, problem: str) -> None:
    """Ignoring `bad-operand` lets the instruction run, one repeat after another."""
    error = bad_operand(f"{core.site.name}: {problem}", "give the destination a buffer of its own")
    if not is_ignored_by_name(error) and not goes_past(error):
        raise error


def require_apart(core: Core, role: str, start: int, size: int, others: Iterable[tuple[str, int, int]]) -> None:
    """`others` has the role, address and size of each operand that must not touch these bytes."""
    for other, address, length in others:
        if max(start, address) < min(start + size, address + length):
            refuse(core, f"{role} overlaps {other} at UB byte {max(start, address)}, and the two must be disjoint")


def may_coincide(written: Track, read: Track, sharing: Sharing) -> bool:
    """Whether the two are plainly harmless where they start at one address."""
    alike = all(getattr(written, each) == getattr(read, each) for each in ("mask", "block_stride", "repeat_stride"))
    return bool(alike and written.size and written.repeat_stride >= len(written.mask) and sharing is not Sharing.NONE)


def clash(written: Track, read: Track, distance: int, sharing: Sharing, role: str) -> str | None:
    """What is wrong with a source that starts `distance` bytes after the destination, if anything."""
    if distance == 0 and may_coincide(written, read, sharing):
        return None
    # Operands that stand still show all there is to see in three repeats.
    repeats = written.repeats if written.repeat_stride or read.repeat_stride else min(written.repeats, 3)
    (targets, writes), (sources, reads) = written.grid(1, repeats), read.grid(1, repeats)
    sources = sources + distance
    reads &= (sources >= written.low) & (sources < written.high)
    writer, reader = np.nonzero(writes)[0], np.nonzero(reads)[0]
    first_writer = np.full(written.high, repeats)
    first_writer[targets[writes][::-1]] = writer[::-1]
    earlier = first_writer[sources[reads]]
    if sharing is Sharing.NONE:
        return f"dst overlaps {role}, and the two must be disjoint" if (earlier < repeats).any() else None
    if (carried := earlier < reader).any():
        at = carried.argmax()
        return _carry(role, reader[at], earlier[at])
    if sharing is Sharing.IN_PLACE and (shifted := (earlier == reader) & (sources != targets)[reads]).any():
        return f"dst overlaps part of {role} in repeat {reader[shifted.argmax()]}; they must coincide or be disjoint"
    return None


def require(core: Core, dst: View, written: Track, src: View, read: Track, sharing: Sharing, role: str) -> None:
    distance = src.address - dst.address
    near = written.pieces and written.low - read.high < distance < written.high - read.low
    if near and (problem := clash(written, read, distance, sharing, role)):
        refuse(core, problem)


def require_no_carry(core: Core, targets: Array, writers: Array, sources: Array, readers: Array) -> None:
    """Elements of one size are written and read at these addresses, by these repeats, which ascend."""
    if targets.min() <= sources.max() and sources.min() <= targets.max():
        first_writer = np.full(core.ub.size, readers[-1], np.int32)
        first_writer[targets[::-1]] = writers[::-1]
        if (carried := first_writer[sources] < readers).any():
            at = carried.argmax()
            refuse(core, _carry("src", readers[at], first_writer[sources[at]]))


def _carry(role: str, reader: int, writer: int) -> str:
    return f"dst overlaps {role}, so that repeat {reader} reads what repeat {writer} wrote"
