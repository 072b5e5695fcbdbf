"""The words of a running block's native state, and the records that its threads leave of their accesses."""

from regsim.lanes.memory import Word, load_word, store_word

WARP = 32
MOST_THREADS = 2048
WORD = 8

# A record is, from the top: the block's number plus one, the block's time, the thread, two flags, the site.
SITE_MASK = 511
#: Atomic or volatile.
SYNC = 512
#: A plain read of it is harmless: the write of a compare-and-swap, or one that repeats another thread's.
#: In the place of a reader, it marks a store that is kept there.
LENIENT = 1024
THREAD_SHIFT, TIME_SHIFT, BLOCK_SHIFT = 11, 22, 47
TICK = 1 << TIME_SHIFT
TIME_MASK = (1 << BLOCK_SHIFT) - TICK
THREAD_MASK = TICK - (1 << THREAD_SHIFT)
BLOCK_MASK = (1 << 63) - (1 << BLOCK_SHIFT)

(
    THREADS,
    #: The addresses of: each thread's x, y and z; the launch's next block; each block's last fence.
    COORDINATES,
    NEXT_BLOCK,
    FENCES,
    BLOCKS,
    #: Shared memory, which each block of a launch from the host finds fresh.
    SHARED,
    SHARED_SIZE,
    #: The table of shadow pages.
    PAGES,
    PAGE_MASK,
    BLOCK,
    THREAD,
    #: The upper part of a record made now; the same with the running thread; when the block began.
    NOW,
    STAMP,
    BEGAN,
    #: The block's records below these come before a barrier, or before a fence of any scope.
    BARRIER,
    BLOCK_FENCE,
    #: Whether the block has read a flag; whether it has polled GM since it last offered its turn.
    ACQUIRED,
    POLLED,
    #: Whether a thread has read a flag in a loop that can wait, which may order the stores that follow.
    WAITED,
    #: `SYNC` once the block has invalidated its cache, which makes plain loads from GM as fresh as volatile ones.
    FRESH,
    #: Whether an undefined element has been read, which is reported unless it proves to be a race.
    DOUBT,
    #: Whether memory or a waiting thread has changed since the block offered its turn, and in how many turns
    #: a thread has only counted while it polled.
    PROGRESS,
    FIDGETS,
    #: Whether a thread has yielded in this sweep that may be waiting, and in how many sweeps one has.
    SPUN,
    SWEEPS,
    CURRENT_WARP,
    #: Whether any thread has stopped in this sweep, and the lanes that take part in a warp function.
    STOPPED,
    ACTIVE,
    _END,
) = range(0, 29 * WORD, WORD)

#: Three words each.
GRID_DIM, BLOCK_DIM, BLOCK_IDX = range(_END, _END + 9 * WORD, 3 * WORD)

_PER_WARP = MOST_THREADS // WARP * WORD
#: A word of lanes for each warp: those that can run, those stopped in each way, and those that have returned.
READY, AT_BARRIER, AT_WARP_FUNCTION, AT_STEP, YIELDED, RETURNED, _LANES_END = range(512, 512 + 7 * _PER_WARP, _PER_WARP)
#: What the lanes gave to the warp function being served: two words each.
SERVED_VALUES, SERVED_KINDS = _LANES_END, _LANES_END + WARP * WORD

_PER_THREAD = MOST_THREADS * WORD
#: A word for each thread: where it goes on, its barrier, what it gives to a warp function, when it last
#: met its warp, a digest of its variables when it last yielded, and the sum of the addresses that it has
#: polled in this turn and in the one before.
RESUME, BARRIER_SITE, VALUE, KIND, JOINED, DIGEST, POLLS, EARLIER_POLLS, PLACES = range(
    8192, 8192 + 9 * _PER_THREAD, _PER_THREAD
)
#: A stopped thread's place in the program is a word for each enclosing call and loop, and then a zero.
DEEPEST = 39
PLACE_SIZE = (DEEPEST + 1) * WORD
SIZE = PLACES + MOST_THREADS * PLACE_SIZE


def position(line: int, column: int) -> int:
    """The upper half of a word of a place; a loop adds its count of passes."""
    return (min(line, (1 << 20) - 1) << 10 | min(column, 1023)) << 32


def add_to(address: Word, bits: Word) -> None:
    store_word(address, load_word(address) | bits)


def increase(address: Word, amount: Word) -> None:
    store_word(address, load_word(address) + amount)
