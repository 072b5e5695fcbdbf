"""The words of a core's native state, and the records that shadow memory keeps of accesses.

Every access takes a time from the core's counter. A record is that time with the access's identity in
its low bits. A horizon is a time with those bits all set, so `record > horizon` asks "is it later?".
"""

from ctypes import Structure, sizeof
from typing import Any

from regsim.arch import MUTEX_IDS, PIPE_FIX, PIPE_M, PIPE_MTE3, PIPE_V, pipe_t
from regsim.lanes.structures import word
from regsim.sites import SITE_BITS

SITE_MASK = (1 << SITE_BITS) - 1
PIPE_SHIFT, PIPE_MASK = SITE_BITS, 7
REGISTER_SHIFT, REGISTER_MASK = PIPE_SHIFT + 3, 63
#: The scalar accesses of a vector function run in order, as if they all used this register.
SCALAR_REGISTER = REGISTER_MASK
#: Only some of the block's bytes were touched; the byte mask beside the record says which.
PARTIAL = 1 << REGISTER_SHIFT + 6
#: A `p[i]` inside a vector function.
SCALAR = PARTIAL << 1
#: Through a raw pointer, which automatic synchronisation does not see.
RAW = SCALAR << 1
TICK = RAW << 1
IDENTITY = TICK - 1
NEVER = (1 << 63) - 1
#: A core that has made this many accesses in one launch is no longer judged.
LAST_TIME = NEVER - (1 << 56)

WORD = 8
CLOCK = 8 * WORD

#: A horizon for each pipe.
Clock = word * 8


class SyncPoint(Structure):
    """What a flag or a mutex passes from one pipe to the next."""

    _fields_ = [("clock", Clock), ("last_pipe", word), ("is_locked", word)]


class EventIds(Structure):
    """A bit for each id of one event: held by a queue, taken by `AllocEventID`, and raised by `SetFlag`."""

    _fields_ = [("queued", word), ("allocated", word), ("raised", word)]


class CoreState(Structure):
    """What compiled code knows of a core. Each clock starts a cache line."""

    _fields_ = [
        ("now", word),
        # The time at which the running vector function began; NEVER outside one.
        ("function_start", word),
        # The first scalar load of the running vector function.
        ("scalar_first", word),
        # An earlier record whose clash with the access being judged has been dealt with.
        ("excused", word),
        # The address of UB.
        ("ub", word),
        # The time at which the running block began.
        ("block_start", word),
        # The address of the table of buffers, and how many of its entries this block has used.
        ("buffers", word),
        ("buffer_count", word),
        # known[p][q]: pipe q's accesses up to this horizon are over before pipe p's next one starts.
        ("known", Clock * 8),
        # released[p]: when pipe p last signalled. Its accesses since then look alike to every other pipe.
        ("released", Clock),
        # fenced[later][earlier]: the same as `known`, between the four kinds of access in a vector function.
        ("fenced", word * 4 * 4),
        # The clock that a pipe has just released.
        ("signal", Clock),
        # For each pipe, its last access to a local memory outside a vector function.
        ("last_access", Clock),
        # One bit for each byte of an access, passed to the out-of-line checks: touched, and changed.
        ("touched_bits", word * 16),
        ("changed_bits", word * 16),
        # The access being judged: its address, size, rows and pitch. With no rows, `touched_bits` names its bytes.
        ("access", word * 4),
        # For each kind of access, when a barrier last held it back, and its row of `fenced` until then.
        ("fenced_at", word * 4),
        ("fenced_before", word * 4 * 4),
        # For each register: its last load, its last store, and the first and last load that its stores came from.
        *((name, word * 64) for name in ("loaded", "stored", "fed_first", "fed_last")),
        # Room for `clues`: what may later explain an undefined or left-over value.
        ("clues", word * 1024),
        # The number of the site of the instruction being issued.
        ("site", word),
        # The block's `Role.number`, whether it runs on a vector core, and whether checks are on.
        ("number", word),
        ("is_vector_core", word),
        ("checks", word),
        # The mode and the two words of the vector mask.
        ("mask_mode", word),
        ("mask_low", word),
        ("mask_high", word),
        # Every block starts with the fields from here on at 0.
        ("ar", word),
        # Whether this block has cleared AR, which otherwise holds what an earlier kernel left.
        ("ar_cleared", word),
        # A bit for each mutex id that is taken.
        ("mutex_ids", word),
        ("mutexes", SyncPoint * MUTEX_IDS),
        # By the value of a `HardEvent`.
        ("events", EventIds * 35),
    ]


# The byte offsets of the fields.
NOW = CoreState.now.offset
FUNCTION_START = CoreState.function_start.offset
SCALAR_FIRST = CoreState.scalar_first.offset
EXCUSED = CoreState.excused.offset
UB = CoreState.ub.offset
BLOCK_START = CoreState.block_start.offset
KNOWN = CoreState.known.offset
RELEASED = CoreState.released.offset
FENCED = CoreState.fenced.offset
LAST_ACCESS = CoreState.last_access.offset
TOUCHED_BITS = CoreState.touched_bits.offset
CHANGED_BITS = CoreState.changed_bits.offset
ACCESS = CoreState.access.offset
FENCED_AT = CoreState.fenced_at.offset
FENCED_BEFORE = CoreState.fenced_before.offset
LOADED = CoreState.loaded.offset
STORED = CoreState.stored.offset
FED_FIRST = CoreState.fed_first.offset
FED_LAST = CoreState.fed_last.offset
SITE = CoreState.site.offset
CLUES = CoreState.clues.offset
AR = CoreState.ar.offset
AR_CLEARED = CoreState.ar_cleared.offset
MASK_MODE = CoreState.mask_mode.offset
MASK_LOW = CoreState.mask_low.offset
MASK_HIGH = CoreState.mask_high.offset
STATE_SIZE = sizeof(CoreState)

VEC_STORE, VEC_LOAD, SCALAR_STORE, SCALAR_LOAD = range(4)

#: Each block has a record of its last writer, and of its last reader in each of three groups of pipes.
#: Where the last writer took only part of the block, one earlier writer of the rest is kept as well.
WRITER, OTHER_READER, COMPUTE_READER, OUTPUT_READER, EARLIER_WRITER = range(5)
SLOTS = 5
WRITER_SLOTS = WRITER, EARLIER_WRITER
READER_SLOT = dict.fromkeys(pipe_t, OTHER_READER) | {
    PIPE_V: COMPUTE_READER,
    PIPE_M: COMPUTE_READER,
    PIPE_MTE3: OUTPUT_READER,
    PIPE_FIX: OUTPUT_READER,
}


def known(later: Any, earlier: Any) -> Any:
    return KNOWN + later * CLOCK + earlier * WORD


def fenced(later: Any, earlier: Any) -> Any:
    return FENCED + (later * 4 + earlier) * WORD


def kind_of(record: Any, reads: Any) -> Any:
    """One of the four kinds of access in a vector function; `reads` is 0 or 1."""
    return (record & SCALAR) // SCALAR * SCALAR_STORE + reads


def pipe_of(record: Any) -> Any:
    return record >> PIPE_SHIFT & PIPE_MASK


def register_of(record: Any) -> Any:
    return record >> REGISTER_SHIFT & REGISTER_MASK


# A local memory is one allocation of planes, `span` bytes apart: its bytes; their undefined bits; then
# for each 32-byte block its records; then their byte masks.
#: Room around the bytes of each plane, so that a whole register can be moved at either end.
MARGIN = 1024


def span_of(size: int) -> int:
    # The odd cache lines keep a byte and its shadow out of the same cache set.
    return size + 2 * MARGIN + 1280


def record_address(base: Any, span: Any, slot: Any, block: Any) -> Any:
    return base + 2 * span + slot * (span >> 2) + block * WORD


def byte_mask_address(base: Any, span: Any, slot: Any, block: Any) -> Any:
    return base + 2 * span + (2 * SLOTS + slot) * (span >> 3) + block * 4


def allocation_size(span: int) -> int:
    return MARGIN + 2 * span + 3 * SLOTS * span // 8
