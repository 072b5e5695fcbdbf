"""Reads whose verdict waits until it is known which lanes of an accumulator are kept.

When a later pass of a load joins an accumulator, the earlier pass is no longer followed lane by lane. Only those of
its blocks that an unordered write has touched are listed here, so a correct loop nearly always lists none.
"""

from typing import NamedTuple

from regsim.arch import PIPE_V
from regsim.checker.local import ordering
from regsim.checker.undefined import overruns
from regsim.formats import S64
from regsim.lanes import memory
from regsim.lanes.control import loop, routine, when
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.vector import Vec, minimum
from regsim.state import records as r
from regsim.state.scratch import scratch


class DeferredRead(NamedTuple):
    record: Vec
    #: The latest barrier between stores and loads when the load was issued.
    fence: Vec
    bounds: Vec
    block: Vec
    #: One bit for each byte of the block that was read.
    touched: Vec
    #: Where the block's first byte would lie in the loaded vector.
    position: Vec


_MOST_READS, _READ_SIZE = 128, len(DeferredRead._fields) * r.WORD


def new_list() -> Word:
    """The address of a count, which is followed by the latest reads."""
    reads = scratch(r.WORD + _MOST_READS * _READ_SIZE)
    store_word(reads, 0)
    return reads


def defer_if_doubtful(state: Vec, span: Vec, reads: Vec, read: DeferredRead) -> None:
    """In a routine: lists a read, unless the block's writers are clearly over before it."""
    base, start = load_word(state + r.UB), load_word(state + r.FUNCTION_START)

    def is_doubtful(slot: int) -> Vec:
        writer = load_word(r.record_address(base, span, slot, read.block))
        is_unfenced = (writer > start) & ((writer > read.fence) | ((writer & r.SCALAR) != 0))
        return is_unfenced | (writer > load_word(state + r.known(PIPE_V, r.pipe_of(writer))))

    with when((read.touched != 0) & (is_doubtful(r.WRITER) | is_doubtful(r.EARLIER_WRITER)), likely=False):
        count = load_word(reads)
        store_word(reads, count + 1)
        for k, word in enumerate(read):
            store_word(reads + r.WORD + (count & _MOST_READS - 1) * _READ_SIZE + k * r.WORD, word)


def touched_bits(state: Vec, position: Vec) -> Vec:
    """The 32 bits of `TOUCHED_BITS` from one on. Those before the first are zeros."""
    return memory.load(state + r.TOUCHED_BITS + r.WORD + (position >> 3), S64) >> (position & 7) & ordering.WHOLE_BLOCK


@routine
def judge(state: Vec, span: Vec, reads: Vec, who: Vec, first: Vec, last: Vec) -> None:
    """Judges the listed reads of one load from time `first` to `last`, in the bytes that `TOUCHED_BITS` names."""
    with loop(0, minimum(load_word(reads), _MOST_READS)) as k:
        at = reads + r.WORD + k * _READ_SIZE
        read = DeferredRead(*(load_word(at + field) for field in range(0, _READ_SIZE, r.WORD)))
        time = read.record | r.IDENTITY
        with when(((read.record & r.IDENTITY) == who) & (time >= first) & (time <= last)):
            used = read.touched & touched_bits(state, read.position)
            used = overruns.used_inside(state, read.block, used, read.bounds, read.record)
            with when(used != 0):
                access = read.block, used, used, read.record, r.COMPUTE_READER, read.fence, 0
                ordering.touch(state, load_word(state + r.UB), span, *access)
