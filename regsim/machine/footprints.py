"""Tables of the accesses made to one array of GM, and the search in them for an unordered one.

A footprint is runs of `size` bytes, `pitch` apart, from `low` to `high`, with the record of `records` as
its stamp and the cores that made it. Reads, writes and atomic updates have a table each, so an access
looks only where it could clash. The bounds of a table, and of each chunk in it, cut the search short.
Columns of a matrix all have the same bounds, so a chunk with one pitch also has bounds within the row.
"""

from collections.abc import Callable
from typing import NamedTuple

from regsim.arch import CACHE_LINE, PIPE_S
from regsim.formats import S64
from regsim.lanes.control import Variable, leave, loop, loop_while, routine, when
from regsim.lanes.memory import Word, load, load_word, store_word
from regsim.lanes.vector import Vec, maximum, minimum, select
from regsim.machine import records as r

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
MOST_CLASHES = 64
#: Of unordered stores to the very same bytes, the first few stand for the rest.
_MOST_TWINS = 2

# The words of a table: a header, the bounds of its chunks, recent slots by hash, and a plane for each field.
COUNT, CAPACITY, LOWEST, HIGHEST, VACANT = range(5)
CHUNK_LOWS = 8
CHUNK_HIGHS = CHUNK_LOWS + MOST_FOOTPRINTS // CHUNK
#: The pitch of all of a chunk's footprints: 0 while it is empty, and `MIXED` unless they are strided alike.
CHUNK_PITCHES = CHUNK_HIGHS + MOST_FOOTPRINTS // CHUNK
MIXED = -1
#: Their runs start and end between these offsets from a multiple of the pitch.
CHUNK_LEFTS = CHUNK_PITCHES + MOST_FOOTPRINTS // CHUNK
CHUNK_RIGHTS = CHUNK_LEFTS + MOST_FOOTPRINTS // CHUNK
_HASHED = CHUNK_RIGHTS + MOST_FOOTPRINTS // CHUNK
_HASH_BITS = 8
PLANES = _HASHED + (1 << _HASH_BITS)
#: `CORES` holds the first `Role.number`, and the last shifted by `LAST_CORE_SHIFT`.
LOW, HIGH, SIZE, PITCH, STAMP, CORES = FIELDS = range(6)
LAST_CORE_SHIFT = 32
ONE_CORE = 1 + (1 << LAST_CORE_SHIFT)

# The words of an array's ledger, after the addresses of its three tables.
ORIGIN, CLASHES, LEDGER_WORDS = 3, 4, 5
# The words of what a pipe has heard: the first and last core, the core below which all count as finished
# (see `meetings.EARLIEST`), and a clock for each core from the first to the last.
FIRST_HEARD, LAST_HEARD, LONG_AGO, CLOCKS = range(4)
#: A clash is a copy of the footprint, its table, and the first byte that it shares with the access.
CLASH_WORDS = len(FIELDS) + 2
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


def _is_ordered(state: Vec, remote: Vec, core: Vec, pipe: Vec, stamp: Vec, cores: Vec) -> Vec:
    """`remote` is what the pipe has heard from other cores; see `CLOCKS`."""
    earlier, first, last = r.pipe_of(stamp), cores & (1 << LAST_CORE_SHIFT) - 1, cores >> LAST_CORE_SHIFT
    own = (first <= core) & (core <= last)
    heard = (first <= _get(remote, LAST_HEARD)) & (last >= _get(remote, FIRST_HEARD))
    entry = select(heard & (first == last), CLOCKS + (first - _get(remote, FIRST_HEARD)) * 8 + earlier, 0)
    told = select(heard, _get(remote, entry), 0)
    horizon = maximum(told, select(own, load_word(state + r.known(pipe, earlier)), 0))
    this_instruction = own & (stamp | r.IDENTITY == load_word(state + r.NOW))
    ordered = select(stamp & DIRTY != 0, own & (pipe == PIPE_S), stamp <= horizon) | this_instruction
    # A footprint merged from several cores has no time left, so any word from one of them excuses it.
    return select(first == last, ordered, own | heard) | (~own & (first < _get(remote, LONG_AGO)))


def _each_overlapping(lows: Vec, highs: Vec, count: Word, low: Vec, high: Vec, visit: Visit) -> None:
    """Visits the entries of two arrays of bounds that meet a range; those beyond `count` meet none."""
    with loop(0, count, 8) as first:
        meets = (load(_word(lows, first), S64, 8) < high) & (load(_word(highs, first), S64, 8) > low)
        with when(meets.any(), likely=False):
            with loop(first, first + 8) as index:
                with when((_get(lows, index) < high) & (_get(highs, index) > low)):
                    visit(index)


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
        chunks = (_get(table, COUNT) + CHUNK - 1) // CHUNK
        _each_overlapping(_word(table, CHUNK_LOWS), _word(table, CHUNK_HIGHS), chunks, low, high, in_chunk)


def _search(ledger: Vec, state: Vec, remote: Vec, core: Vec, new: _Runs, who: Vec, kind: Vec) -> Vec:
    """Lists the unordered footprints that the access clashes with, and drops those that it supersedes."""
    found, twins, origin = Variable(0), Variable(0), _get(ledger, ORIGIN)
    by_line = who & DIRTY != 0
    lines = _one_run(*(origin + (at - origin & -CACHE_LINE) for at in (new.low, new.high + CACHE_LINE - 1)))
    with loop(0, 3) as other:
        table = _get(ledger, other)

        def judge(slot: Vec) -> None:
            fields = [load_word(_field(table, field, slot)) for field in FIELDS]
            old, stamp, cores = _Runs(*fields[:4]), fields[STAMP], fields[CORES]
            ordered = _is_ordered(state, remote, core, r.pipe_of(who), stamp, cores)
            alike = _are_alike(old, new)
            covered = alike | ((new.size == new.pitch) & (new.low <= old.low) & (old.high <= new.high))
            twin = ~ordered & alike & (kind == WRITES) & (other == WRITES)
            twins.set(twins.get() + twin.astype(S64))
            dropped = (ordered & covered & (kind == WRITES)) | (twin & (twins.get() > _MOST_TWINS))
            with when(dropped):
                for field in (LOW, HIGH):
                    store_word(_field(table, field, slot), 0)
                store_word(_word(table, VACANT), slot)
            with when(~dropped & ~ordered & (found.get() < MOST_CLASHES)):
                # Whole lines are written back, so two cores' scalar stores clash anywhere in one.
                wide = by_line & (other == WRITES) & (stamp & r.SCALAR != 0)
                shared = _first_shared(_either(wide, lines, new), old)
                with when(shared != 0):
                    for k, value in enumerate([*fields, other, shared]):
                        store_word(_word(_get(ledger, CLASHES), found.get() * CLASH_WORDS + k), value)
                    found.set(found.get() + 1)

        with when((other != kind) | (kind == WRITES)):
            _each_footprint(table, _either(by_line, lines, new), judge)
    return found.get()


def _note_columns(table: Vec, chunk: Vec, new: _Runs) -> None:
    pitch = _get(table, CHUNK_PITCHES + chunk)
    store_word(_word(table, CHUNK_PITCHES + chunk), MIXED)
    with when((new.size != new.pitch) & ((pitch == 0) | (pitch == new.pitch)), likely=False):
        left = new.low % new.pitch
        store_word(_word(table, CHUNK_PITCHES + chunk), new.pitch)
        store_word(_word(table, CHUNK_LEFTS + chunk), minimum(_get(table, CHUNK_LEFTS + chunk), left))
        store_word(_word(table, CHUNK_RIGHTS + chunk), maximum(_get(table, CHUNK_RIGHTS + chunk), left + new.size))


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
        leave(0)

    # A pipe's accesses since its last signal look alike to all others, so a stream of them is one footprint.
    with when(count > 0):
        low, high, size, pitch, before, owner = (load_word(_field(table, field, count - 1)) for field in FIELDS)
        since = load_word(state + r.RELEASED + r.pipe_of(who) * r.WORD)
        same = (owner == cores) & (before & r.IDENTITY == who) & (before > since)
        with when(same & (size == pitch) & (new.size == new.pitch) & (low <= new.low) & (new.low <= high)):
            end = maximum(high, new.high)
            enter_at(count - 1, [low, end, end - low, end - low, before, cores])
    # A repeat of an access takes its place: whatever is unordered with the earlier one is so with the later.
    key = (new.low + 31 * new.high + who + core) * 0x2545F4914F6CDD1D >> 64 - _HASH_BITS & (1 << _HASH_BITS) - 1
    repeated = _get(table, _HASHED + key)
    with when(repeated < count):
        *runs, before, owner = (load_word(_field(table, field, repeated)) for field in FIELDS)
        with when(_are_alike(_Runs(*runs), new) & (owner == cores) & (before & r.IDENTITY == who)):
            store_word(_field(table, STAMP, repeated), stamp)
            leave(0)
    store_word(_word(table, VACANT), -1)
    with when(slot.get() < 0):
        with when(count == _get(table, CAPACITY), likely=False):
            leave(NO_ROOM)
        slot.set(count)
        store_word(_word(table, COUNT), count + 1)
    store_word(_word(table, _HASHED + key), slot.get())
    enter_at(slot.get(), [*new, stamp, cores])


#: The steps that `enter` is to take.
JUDGE, RECORD = 1, 2


@routine
def enter(
    ledger: Vec,
    state: Vec,
    remote: Vec,
    core: Vec,
    start: Vec,
    size: Vec,
    rows: Vec,
    pitch: Vec,
    who: Vec,
    kind: Vec,
    steps: Vec,
) -> None:
    """Judges the current instruction's access and, unless that finds clashes, records it. Returns their number."""
    new = _runs(start, size, rows, pitch)
    with when((steps & JUDGE != 0) & (load_word(state + r.NOW) <= r.LAST_TIME)):
        found = _search(ledger, state, remote, core, new, who, kind)
        with when(found != 0, likely=False):
            leave(found)
    with when(steps & RECORD != 0):
        _record(_get(ledger, kind), state, core, new, who)


@routine
def write_back(ledger: Vec, state: Vec, core: Vec, low: Vec, high: Vec) -> None:
    """A core's cached stores between two addresses reach GM now."""
    table, now = _get(ledger, WRITES), load_word(state + r.NOW) - r.IDENTITY

    def stamp(slot: Vec) -> None:
        old = load_word(_field(table, STAMP, slot))
        with when((old & DIRTY != 0) & (load_word(_field(table, CORES, slot)) == core * ONE_CORE)):
            store_word(_field(table, STAMP, slot), now + (old & r.IDENTITY & ~DIRTY))

    _each_footprint(table, _one_run(low, high), stamp)
