"""The words of a core's native state, and the records that shadow memory keeps of accesses.

Every access takes a time from the core's counter. A record is that time with the access's identity in
its low bits. A horizon is a time with those bits all set, so `record > horizon` asks "is it later?".
"""

from typing import Any

from regsim.arch import PIPE_FIX, PIPE_M, PIPE_MTE3, PIPE_V, pipe_t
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

# Byte offsets in the state.
NOW = 0
#: The time at which the running vector function began; NEVER outside one.
FUNCTION_START = NOW + WORD
#: The first scalar load of the running vector function.
SCALAR_FIRST = FUNCTION_START + WORD
#: An earlier record whose clash with the access being judged has been dealt with.
EXCUSED = SCALAR_FIRST + WORD
#: The address of UB.
UB = EXCUSED + WORD
#: The time at which the running block began.
BLOCK_START = UB + WORD
#: KNOWN[p][q]: pipe q's accesses up to this horizon are over before pipe p's next one starts.
KNOWN = CLOCK
#: RELEASED[p]: when pipe p last signalled. Its accesses since then look alike to every other pipe.
RELEASED = KNOWN + 8 * CLOCK
#: FENCED[later][earlier]: the same as KNOWN, between the four kinds of access in a vector function.
FENCED = RELEASED + CLOCK
#: Special registers that compiled code reads: AR, and the mode and two words of the vector mask.
AR = FENCED + 16 * WORD
MASK_MODE, MASK_LOW, MASK_HIGH = AR + WORD, AR + 2 * WORD, AR + 3 * WORD
#: Whether this block has cleared AR, which otherwise holds what an earlier kernel left.
AR_CLEARED = AR + 4 * WORD
#: The clock that a pipe has just released.
SIGNAL = AR + CLOCK
#: One bit for each byte of an access, passed to the out-of-line checks: touched, and changed.
TOUCHED_BITS = SIGNAL + CLOCK
CHANGED_BITS = TOUCHED_BITS + 128
#: The access being judged: its address, size, rows and pitch. With no rows, `TOUCHED_BITS` names its bytes.
ACCESS = CHANGED_BITS + 128
#: For each kind of access, when a barrier last held it back, and its row of FENCED until then.
FENCED_AT = ACCESS + 4 * WORD
FENCED_BEFORE = FENCED_AT + 4 * WORD
#: For each register: its last load, its last store, and the first and last load that its stores came from.
LOADED, STORED, FED_FIRST, FED_LAST = (FENCED_BEFORE + (16 + 64 * k) * WORD for k in range(4))
#: For each pipe, its last access to a local memory outside a vector function.
LAST_ACCESS = FED_LAST + 64 * WORD
#: Room for `clues`: what may later explain an undefined or left-over value.
CLUES = LAST_ACCESS + CLOCK
STATE_SIZE = CLUES + 8192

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
