"""Tables of the accesses made to one array of GM, and the search in them for an unordered one.

A footprint is runs of `size` bytes, `pitch` apart, from `low` to `high`, with the record of `records` as
its stamp and the cores that made it. Reads, writes and atomic updates have a table each, so an access
looks only where it could conflict. The bounds of a table, and of each chunk in it, cut the search short.
Columns of a matrix all have the same bounds, so a chunk with one pitch also has bounds within the row.
Scattered accesses give every chunk wide bounds, so a large table also has an index from addresses to chunks.
"""

from collections.abc import Callable
from ctypes import Structure, c_int64, c_uint8, sizeof
from typing import Any, NamedTuple

from regsim.arch import CACHE_LINE, PIPE_S, PIPE_V
from regsim.formats import S64, U8
from regsim.lanes.control import Variable, leave, loop, loop_while, routine, when
from regsim.lanes.memory import Word, copy, load, load_word, store, store_word
from regsim.lanes.vector import Vec, maximum, minimum, select
from regsim.state import records as r
from regsim.state.remote_clocks import Heard

# A record of a GM access names no register, which leaves those bits for flags.
#: An atomic update.
ATOMIC = 1 << r.REGISTER_SHIFT
#: A scalar store that is still in the cache, which no flag or barrier orders before anything.
DIRTY = ATOMIC << 1
#: A store that has been carried out already, and is known to have changed its bytes.
CHANGED = DIRTY << 1

READS, UPDATES, WRITES = range(3)
CHUNK = 64
MOST_FOOTPRINTS = 8192
MOST_CONFLICTS = 64
#: Of unordered stores to the very same bytes, the first few stand for the rest.
_MOST_TWINS = 2

# The words of a table: a header, the bounds of its chunks, recent slots by hash, and a plane for each field.
COUNT, CAPACITY, LOWEST, HIGHEST, VACANT, GRAIN = range(6)
#: The index follows the planes, unless `GRAIN` is 0. Addresses shifted right by `GRAIN` hash to one of `CAPACITY / 2`
#: buckets, each a set of chunks. The set `WIDE` has the chunks with footprints that span more than two such grains.
WIDE, SET_WORDS = 6, MOST_FOOTPRINTS // CHUNK // 64
CHUNK_LOWS = 8
CHUNK_HIGHS = CHUNK_LOWS + MOST_FOOTPRINTS // CHUNK
#: The pitch of all of a chunk's footprints: 0 while it is empty, and `MIXED` unless they are strided alike.
CHUNK_PITCHES = CHUNK_HIGHS + MOST_FOOTPRINTS // CHUNK
MIXED = -1
#: Their runs start and end between these offsets from a multiple of the pitch.
CHUNK_LEFTS = CHUNK_PITCHES + MOST_FOOTPRINTS // CHUNK
CHUNK_RIGHTS = CHUNK_LEFTS + MOST_FOOTPRINTS // CHUNK
_HASHED = CHUNK_RIGHTS + MOST_FOOTPRINTS // CHUNK
_HASH_BITS, _SCATTER = 8, 0x2545F4914F6CDD1D
PLANES = _HASHED + (1 << _HASH_BITS)
#: `CORES` holds the first `Role.number`, and the last shifted by `LAST_CORE_SHIFT`.
LOW, HIGH, SIZE, PITCH, STAMP, CORES = FIELDS = range(6)
LAST_CORE_SHIFT = 32
ONE_CORE = 1 + (1 << LAST_CORE_SHIFT)

#: A flag is a small write. So many of the latest writes of up to so many bytes are logged for each array.
MOST_LOGGED, MOST_LOGGED_BYTES = 512, 256


class Header(Structure):
    """What the routines know of one array."""

    _fields_ = [
        # The addresses of its tables, by kind of access.
        ("tables", c_int64 * 3),
        ("origin", c_int64),
        # The address at which a search lists its conflicts.
        ("conflicts", c_int64),
        # The address of a ring of `LoggedWrite`, and the number of writes that it has been given.
        ("log", c_int64),
        ("logged", c_int64),
        ("has_scalar_stores", c_int64),
        # Bit `n % 64` sends each access of core n to Python. All are set if other arrays overlap this one.
        ("watched_cores", c_int64),
    ]


class LoggedWrite(Structure):
    """A small write, with what its pipe knew to be finished and the bytes that it replaced."""

    _fields_ = [
        ("low", c_int64),
        ("high", c_int64),
        ("stamp", c_int64),
        ("core", c_int64),
        ("heard_serial", c_int64),
        ("clock", c_int64 * 8),
        ("before", c_uint8 * MOST_LOGGED_BYTES),
    ]


#: A conflict is a copy of the footprint, its table, the first byte in common, and whether only a cache line is.
CONFLICT_WORDS = len(FIELDS) + 3
#: What `enter` returns when the access's table is full.
NO_ROOM = -1
Visit = Callable[[Vec], None]


def _word(base: Word, index: Word) -> Word:
    return base + index * r.WORD


def _get(base: Word, index: Word) -> Vec:
    return load_word(_word(base, index))


def _field(table: Vec, field: Word, slot: Word) -> Vec:
    return _word(table, PLANES + field * _get(table, CAPACITY) + slot)


class _Runs(NamedTuple):
    low: Vec
    high: Vec
    size: Vec
    pitch: Vec


def _runs(start: Vec, size: Vec, rows: Vec, pitch: Vec) -> _Runs:
    """With a pitch that is positive, and equal to the size only in a single run."""
    reach, step = (rows - 1) * pitch, maximum(pitch, 0 - pitch)
    low, high = start + minimum(reach, 0), start + maximum(reach, 0) + size
    solid = (rows == 1) | (step <= size)
    return _Runs(low, high, select(solid, high - low, size), select(solid, high - low, step))


def _one_run(low: Vec, high: Vec) -> _Runs:
    return _Runs(low, high, high - low, high - low)


def _either(condition: Vec, a: _Runs, b: _Runs) -> _Runs:
    return _Runs(*(select(condition, x, y) for x, y in zip(a, b, strict=True)))


def _are_alike(a: _Runs, b: _Runs) -> Vec:
    return (a.low == b.low) & (a.high == b.high) & (a.size == b.size) & (a.pitch == b.pitch)


def _first_ending_after(runs: _Runs, address: Vec) -> Vec:
    return runs.low + maximum(address - runs.low - runs.size + runs.pitch, 0) // runs.pitch * runs.pitch


def _first_shared(a: _Runs, b: _Runs) -> Vec:
    """The lowest address in both, or 0."""
    shared, start = Variable(0), Variable(_first_ending_after(a, b.low))
    with loop_while(lambda: (shared.get() == 0) & (start.get() < minimum(a.high, b.high))):
        other = _first_ending_after(b, start.get())
        shared.set(select(other < start.get() + a.size, maximum(other, start.get()), 0))
        # With equal pitches, a run that falls in a gap is followed only by others that do.
        start.set(select(a.pitch == b.pitch, a.high, _first_ending_after(a, other)))
    return shared.get()


def _is_ordered(state: Vec, heard: Vec, core: Vec, pipe: Vec, stamp: Vec, cores: Vec) -> Vec:
    earlier, first, last = r.pipe_of(stamp), cores & ((1 << LAST_CORE_SHIFT) - 1), cores >> LAST_CORE_SHIFT
    lowest, highest, earliest = (load_word(heard + each.offset) for each in (Heard.first, Heard.last, Heard.earliest))
    own = (first <= core) & (core <= last)
    is_heard = (first <= highest) & (last >= lowest)
    entry = select(is_heard & (first == last), sizeof(Heard) + (first - lowest) * r.CLOCK + earlier * r.WORD, 0)
    told = select(is_heard, load_word(heard + entry), 0)
    horizon = maximum(told, select(own, load_word(state + r.known(pipe, earlier)), 0))
    this_instruction = own & ((stamp | r.IDENTITY) == load_word(state + r.NOW))
    ordered = select((stamp & DIRTY) != 0, own & (pipe == PIPE_S), stamp <= horizon) | this_instruction
    # A footprint merged from several cores has no time left, so any word from one of them excuses it.
    return select(first == last, ordered, own | is_heard) | (~own & (first < earliest))


def _each_overlapping(lows: Vec, highs: Vec, count: Word, low: Vec, high: Vec, visit: Visit) -> None:
    """Visits the entries of two arrays of bounds that meet a range; those beyond `count` meet none."""
    with loop(0, count, 8) as first:
        meets = (load(_word(lows, first), S64, 8) < high) & (load(_word(highs, first), S64, 8) > low)
        with when(meets.any(), likely=False):
            with loop(first, first + 8) as index:
                with when((_get(lows, index) < high) & (_get(highs, index) > low)):
                    visit(index)


def bucket_of(grain: Any, capacity: Any) -> Any:
    """For a word or an array of them."""
    return (grain * _SCATTER >> 40) & ((capacity >> 1) - 1)


def _buckets(table: Vec, runs: _Runs) -> tuple[Vec, list[Vec]]:
    """Whether the index serves for these runs, and if so the addresses of their two sets."""
    shift, capacity = _get(table, GRAIN), _get(table, CAPACITY)
    first, last, index = runs.low >> shift, (runs.high - 1) >> shift, _field(table, len(FIELDS), 0)
    return (shift != 0) & (last - first <= 1), [_word(index, bucket_of(k, capacity) * SET_WORDS) for k in (first, last)]


def _may_share_columns(table: Vec, chunk: Vec, runs: _Runs) -> Vec:
    pitch, may = _get(table, CHUNK_PITCHES + chunk), Variable(Vec.word(1))
    with when((pitch > 0) & ((runs.pitch == pitch) | (runs.size == runs.pitch))):
        left, right = (_get(table, bounds + chunk) for bounds in (CHUNK_LEFTS, CHUNK_RIGHTS))
        offset = (runs.low - left) % pitch
        may.set(((offset < right - left) | (offset + runs.size > pitch)).astype(S64))
    return may.get() != 0


def _each_footprint(table: Vec, runs: _Runs, visit: Visit) -> None:
    """Visits at least those that share a byte with the runs."""
    low, high = runs.low, runs.high

    def in_chunk(chunk: Vec) -> None:
        first = chunk * CHUNK
        lows, highs = _field(table, LOW, first), _field(table, HIGH, first)
        count = select(_may_share_columns(table, chunk, runs), minimum(_get(table, COUNT) - first, CHUNK), 0)
        _each_overlapping(lows, highs, count, low, high, lambda k: visit(first + k))

    with when((_get(table, LOWEST) < high) & (_get(table, HIGHEST) > low)):
        chunks, (is_narrow, buckets) = (_get(table, COUNT) + CHUNK - 1) // CHUNK, _buckets(table, runs)
        sets = [_word(table, WIDE), *(select(is_narrow, each, _word(table, WIDE)) for each in buckets)]
        with loop(0, chunks, 8) as first:
            wide, one, other = (load(each + (first >> 3), U8).astype(S64) for each in sets)
            chosen = select(is_narrow, wide | one | other, 0xFF)

            def if_chosen(k: Vec) -> None:
                with when(((chosen >> k) & 1) != 0):
                    in_chunk(first + k)

            with when(chosen != 0):
                _each_overlapping(
                    _word(table, CHUNK_LOWS + first), _word(table, CHUNK_HIGHS + first), 8, low, high, if_chosen
                )


def _whole_lines(runs: _Runs, origin: Vec) -> _Runs:
    """The cache lines from the first byte to the last."""
    return _one_run(*(origin + ((at - origin) & -CACHE_LINE) for at in (runs.low, runs.high + CACHE_LINE - 1)))


def _lines_of_stores(runs: _Runs, origin: Vec) -> _Runs:
    """The cache lines of scalar stores. Merged stores whose lines have no one pitch keep their own bytes."""
    hull, first = _whole_lines(runs, origin), _whole_lines(_one_run(runs.low, runs.low + runs.size), origin)
    spaced = _either(runs.pitch % CACHE_LINE == 0, _Runs(hull.low, hull.high, first.size, runs.pitch), runs)
    return _either(runs.pitch - runs.size < CACHE_LINE, hull, spaced)


def _search(header: Vec, state: Vec, heard: Vec, core: Vec, new: _Runs, who: Vec, kind: Vec) -> Vec:
    """Lists the unordered footprints that the access conflicts with, and drops those that it supersedes."""
    found, twins, origin = Variable(0), Variable(0), load_word(header + Header.origin.offset)
    is_store, lines = (who & DIRTY) != 0, _whole_lines(new, origin)
    meets_stores = (kind != READS) & (load_word(header + Header.has_scalar_stores.offset) != 0)
    with loop(0, 3) as other:
        table = _get(header + Header.tables.offset, other)
        # The scalar cache writes whole lines back, so its store conflicts with a write anywhere in the line.
        by_line = (is_store & (other != READS)) | (meets_stores & (other == WRITES))

        def judge(slot: Vec) -> None:
            fields = [load_word(_field(table, field, slot)) for field in FIELDS]
            old, stamp, cores = _Runs(*fields[:4]), fields[STAMP], fields[CORES]
            ordered = _is_ordered(state, heard, core, r.pipe_of(who), stamp, cores)
            alike, was_store = _are_alike(old, new), (other == WRITES) & ((stamp & r.SCALAR) != 0)
            covered = alike | ((new.size == new.pitch) & (new.low <= old.low) & (old.high <= new.high))
            twin = ~ordered & alike & (kind == WRITES) & (other == WRITES)
            twins.set(twins.get() + twin.astype(S64))
            superseded = (ordered & covered & (kind == WRITES)) | (twin & (twins.get() > _MOST_TWINS))
            dropped = superseded & (is_store | ~was_store)
            with when(dropped):
                for field in (LOW, HIGH):
                    store_word(_field(table, field, slot), 0)
                store_word(_word(table, VACANT), slot)
            with when(~dropped & ~ordered & (found.get() < MOST_CONFLICTS)):
                shared = Variable(_first_shared(new, old))
                beside = (shared.get() == 0) & by_line & (is_store | was_store)
                with when(beside):
                    stores = _lines_of_stores(_either(is_store, new, old), origin)
                    shared.set(_first_shared(stores, _either(is_store, old, new)))
                with when(shared.get() != 0):
                    listed = _word(load_word(header + Header.conflicts.offset), found.get() * CONFLICT_WORDS)
                    for k, value in enumerate([*fields, other, shared.get(), beside.astype(S64)]):
                        store_word(_word(listed, k), value)
                    found.set(found.get() + 1)

        with when((other != kind) | (kind == WRITES)):
            _each_footprint(table, _either(by_line, lines, new), judge)
    return found.get()


def _log(header: Vec, state: Vec, heard: Vec, core: Vec, low: Vec, size: Vec, who: Vec) -> None:
    """The write has not been carried out yet."""
    ring, count = (load_word(header + field.offset) for field in (Header.log, Header.logged))
    with when(ring != 0):
        entry, now = ring + (count & (MOST_LOGGED - 1)) * sizeof(LoggedWrite), load_word(state + r.NOW)
        values = low, low + size, now - r.IDENTITY + who, core, load_word(heard + Heard.serial.offset)
        for name, value in zip(("low", "high", "stamp", "core", "heard_serial"), values, strict=True):
            store_word(entry + getattr(LoggedWrite, name).offset, value)
        # The scalar unit issues the write, so its own earlier work is over as well.
        clock = select(Vec.iota(S64, 8) == int(PIPE_S), now, load(state + r.known(r.pipe_of(who), 0), S64, 8))
        store(entry + LoggedWrite.clock.offset, clock)
        copy(entry + LoggedWrite.before.offset, low, size)
        store_word(header + Header.logged.offset, count + 1)


def _note_columns(table: Vec, chunk: Vec, new: _Runs) -> None:
    pitch = _get(table, CHUNK_PITCHES + chunk)
    store_word(_word(table, CHUNK_PITCHES + chunk), MIXED)
    with when((new.size != new.pitch) & ((pitch == 0) | (pitch == new.pitch)), likely=False):
        left = new.low % new.pitch
        store_word(_word(table, CHUNK_PITCHES + chunk), new.pitch)
        store_word(_word(table, CHUNK_LEFTS + chunk), minimum(_get(table, CHUNK_LEFTS + chunk), left))
        store_word(_word(table, CHUNK_RIGHTS + chunk), maximum(_get(table, CHUNK_RIGHTS + chunk), left + new.size))


def _note_in_index(table: Vec, chunk: Vec, runs: _Runs) -> None:
    is_narrow, buckets = _buckets(table, runs)
    for bucket in buckets:
        at = _word(select(is_narrow, bucket, _word(table, WIDE)), chunk >> 6)
        store_word(at, load_word(at) | (1 << (chunk & 63)))


def _record(table: Vec, state: Vec, core: Vec, new: _Runs, who: Vec) -> None:
    count, slot = _get(table, COUNT), Variable(_get(table, VACANT))
    stamp, cores = load_word(state + r.NOW) - r.IDENTITY + who, core * ONE_CORE

    def enter_at(index: Vec, values: list[Vec]) -> None:
        for field, value in zip(FIELDS, values, strict=True):
            store_word(_field(table, field, index), value)
        for at in (LOWEST, CHUNK_LOWS + index // CHUNK):
            store_word(_word(table, at), minimum(_get(table, at), new.low))
        for at in (HIGHEST, CHUNK_HIGHS + index // CHUNK):
            store_word(_word(table, at), maximum(_get(table, at), new.high))
        _note_columns(table, index // CHUNK, new)
        _note_in_index(table, index // CHUNK, _Runs(*values[:4]))
        leave(0)

    # A pipe's accesses since its last signal look alike to all others, so a stream of them is one footprint.
    with when(count > 0):
        low, high, size, pitch, before, owner = (load_word(_field(table, field, count - 1)) for field in FIELDS)
        since = load_word(state + r.RELEASED + r.pipe_of(who) * r.WORD)
        same = (owner == cores) & ((before & r.IDENTITY) == who) & (before > since)
        with when(same & (size == pitch) & (new.size == new.pitch) & (low <= new.low) & (new.low <= high)):
            end = maximum(high, new.high)
            enter_at(count - 1, [low, end, end - low, end - low, before, cores])
    # A repeat of an access takes its place: whatever is unordered with the earlier one is so with the later.
    key = ((new.low + 31 * new.high + who + core) * _SCATTER >> (64 - _HASH_BITS)) & ((1 << _HASH_BITS) - 1)
    repeated = _get(table, _HASHED + key)
    with when(repeated < count):
        *runs, before, owner = (load_word(_field(table, field, repeated)) for field in FIELDS)
        with when(_are_alike(_Runs(*runs), new) & (owner == cores) & ((before & r.IDENTITY) == who)):
            store_word(_field(table, STAMP, repeated), stamp)
            leave(0)
    store_word(_word(table, VACANT), -1)
    with when(slot.get() < 0):
        slot.set(count)
        store_word(_word(table, COUNT), count + 1)
    store_word(_word(table, _HASHED + key), slot.get())
    enter_at(slot.get(), [*new, stamp, cores])


#: The steps that `enter` is to take.
JUDGE, RECORD = 1, 2


@routine
def enter(
    header: Vec,
    state: Vec,
    heard: Vec,
    core: Vec,
    start: Vec,
    size: Vec,
    rows: Vec,
    pitch: Vec,
    who: Vec,
    kind: Vec,
    steps: Vec,
) -> None:
    """Judges the current instruction's access and, unless that finds conflicts, records it. Returns their number.

    With both steps, any result but 0 and `NO_ROOM` says only that the access must be entered step by step.
    """
    new, watched = _runs(start, size, rows, pitch), load_word(header + Header.watched_cores.offset)
    with when((steps == (JUDGE | RECORD)) & (((watched >> (core & 63)) & 1) != 0), likely=False):
        leave(1)
    with when(((steps & JUDGE) != 0) & (load_word(state + r.NOW) <= r.LAST_TIME)):
        found = _search(header, state, heard, core, new, who, kind)
        with when(found != 0, likely=False):
            leave(found)
    with when((steps & RECORD) != 0):
        table = _get(header + Header.tables.offset, kind)
        with when((_get(table, COUNT) == _get(table, CAPACITY)) & (_get(table, VACANT) < 0), likely=False):
            leave(NO_ROOM)
        with when((kind != READS) & (new.high - new.low <= MOST_LOGGED_BYTES) & (new.size == new.pitch), likely=False):
            is_store = (who & DIRTY) != 0
            with when(is_store):
                store_word(header + Header.has_scalar_stores.offset, 1)
            # A scalar store is logged when it leaves the cache. Threads have already written when they are tracked.
            with when(~is_store & (r.pipe_of(who) != int(PIPE_V))):
                _log(header, state, heard, core, new.low, new.size, who)
        _record(table, state, core, new, who)


@routine
def log_write_back(header: Vec, state: Vec, heard: Vec, core: Vec, low: Vec, size: Vec) -> None:
    _log(header, state, heard, core, low, size, Vec.word(PIPE_S << r.PIPE_SHIFT))


@routine
def write_back(header: Vec, state: Vec, core: Vec, low: Vec, high: Vec) -> None:
    """A core's cached stores between two addresses reach GM now."""
    table, now = _get(header + Header.tables.offset, WRITES), load_word(state + r.NOW) - r.IDENTITY

    def stamp(slot: Vec) -> None:
        old = load_word(_field(table, STAMP, slot))
        with when(((old & DIRTY) != 0) & (load_word(_field(table, CORES, slot)) == core * ONE_CORE)):
            store_word(_field(table, STAMP, slot), now + (old & r.IDENTITY & ~DIRTY))

    _each_footprint(table, _one_run(low, high), stamp)
