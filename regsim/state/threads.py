"""The native state of a running thread block, and the records that its threads leave of their accesses."""

from ctypes import Structure, c_int32, c_int64
from types import SimpleNamespace

from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.vector import minimum

WARP = 32
MOST_THREADS = 2048
WORD = 8
#: A stopped thread's place in the program is a word for each enclosing call and loop, and then a zero.
DEEPEST = 39
#: The items of an array over the threads. The spare ones keep such arrays out of one set of the host's cache.
COLUMN = MOST_THREADS + 40

# A record is, from the top: a free bit, the block's number plus one, the block's time, the thread, flags, the site.
SITE_MASK = 511
#: Atomic or volatile.
SYNC = 512
ATOMIC = 1024
#: A plain read of this write is harmless: it is a compare-and-swap, repeats another thread's, or has been polled.
LENIENT = 2048
THREAD_SHIFT, TIME_SHIFT, BLOCK_SHIFT = 12, 23, 47
TICK = 1 << TIME_SHIFT
TIME_MASK = (1 << BLOCK_SHIFT) - TICK
THREAD_MASK = TICK - (1 << THREAD_SHIFT)
BLOCK_MASK = (1 << 63) - (1 << BLOCK_SHIFT)
TOP_BIT = -(1 << 63)

_Axes = c_int64 * 3
_PerLane = c_int64 * WARP
_PerWarp = c_int64 * (MOST_THREADS // WARP)
_PerThread = c_int64 * COLUMN


class BlockState(Structure):
    _fields_ = (
        ("threads", c_int64),
        ("coordinates", c_int64),  # the address of each thread's x, y and z
        ("next_block", c_int64),  # the address of the number of the launch's next block
        ("end_block", c_int64),
        ("published", c_int64),  # the address of a `Published` for each block, by its number plus one
        ("shared", c_int64),  # the address of shared memory, which each block of a launch from the host finds fresh
        ("shared_size", c_int64),
        ("pages", c_int64),  # the address of the table of shadow pages
        ("page_mask", c_int64),
        ("stock", c_int64),  # the address of the `Stock` that new pages come from
        ("block", c_int64),
        ("thread", c_int64),
        ("now", c_int64),  # the upper part of a record that is made now
        ("began", c_int64),
        ("barrier", c_int64),  # the block's records below this come before a barrier
        ("block_fence", c_int64),  # and those below this before a fence of any scope
        ("acquired", c_int64),  # whether the block has read a flag
        ("waited", c_int64),  # whether it has read a flag and tested the value
        ("polled", c_int64),  # whether it has polled GM since it last offered its turn
        ("fresh", c_int64),  # `SYNC` once it has invalidated its cache, which makes plain loads from GM volatile
        ("holds_report", c_int64),  # whether the use of an undefined element is to be reported after this sweep
        ("operand_mark", c_int64),  # the mark of the operands, while an operation runs that may fault on them
        ("progress", c_int64),  # whether memory or a waiting thread has changed since the block offered its turn
        ("counted_polls", c_int64),  # in how many passes threads have done nothing but count their polls
        ("spun", c_int64),  # whether a thread that may be waiting has yielded in this sweep
        ("spinning_sweeps", c_int64),  # in how many sweeps in a row one has
        ("barriers", c_int64),  # how many have been passed
        ("clock", c_int64),  # how often threads have read it
        ("current_warp", c_int64),
        ("active", c_int64),  # the lanes that take part in the warp function that is being served
        ("grid_dim", _Axes),
        ("block_dim", _Axes),
        ("block_idx", _Axes),
        # Sets of lanes: those that can run, those that have stopped in each way, and those that have returned.
        ("ready", _PerWarp),
        ("at_barrier", _PerWarp),
        ("at_warp_function", _PerWarp),
        ("at_volatile", _PerWarp),
        ("yielded", _PerWarp),
        ("returned", _PerWarp),
        # What each thread gives to a warp function, and a copy for the warp that is being served.
        ("served_values", _PerLane),
        ("served_kinds", _PerLane),
        ("served_marks", _PerLane),
        ("reduced", c_int64 * 3),  # the value, kind and mark of a reduction, which the first lane computes for all
        ("value", _PerThread),
        ("kind", _PerThread),
        ("mark", _PerThread),
        ("resume", c_int32 * COLUMN),  # where compiled code goes on
        ("barrier_site", c_int32 * COLUMN),
        ("converged", _PerThread),  # when it last took a step together with other lanes
        ("digest", _PerThread),  # of its variables when it last yielded
        ("polls", _PerThread),  # the sum of the addresses that it has polled in this turn
        ("earlier_polls", _PerThread),
        ("places", _PerThread * (DEEPEST + 1)),
    )


class Published(Structure):
    """What other blocks can know of a block. Its records below each field come before that event."""

    _fields_ = (
        ("fence", c_int64),
        ("signal", c_int64),  # a flag of the block's that a waiting thread has seen
    )


#: The offset of each field, for emitted code.
AT = SimpleNamespace(**{name: getattr(BlockState, name).offset for name, *_ in BlockState._fields_})


def position(line: int, column: int) -> int:
    """The upper half of a word of a place; a loop adds its count of passes."""
    return (min(line, (1 << 20) - 1) << 10 | min(column, 1023)) << 32


def add_to(address: Word, bits: Word) -> None:
    store_word(address, load_word(address) | bits)


def increase(address: Word, amount: Word) -> None:
    store_word(address, load_word(address) + amount)


def advance(state: Word) -> Word:
    """Moves the block's time on. It stops at its greatest value, from which on races are not judged."""
    now = load_word(state + AT.now)
    now = minimum(now + TICK, now | TIME_MASK)
    store_word(state + AT.now, now)
    return now
