"""Which threads run next. Both engines ask these routines, so both run threads in one order.

A thread runs until it ends or stops. A sweep takes the warps in turn, and runs each until all its lanes
have ended, stand at a barrier or have yielded. Of the lanes at warp functions, those earliest in the
program are served first, so that divergent paths rejoin.
"""

from regsim.formats import S64, U32
from regsim.lanes import memory
from regsim.lanes.control import Variable, leave, loop, loop_while, routine, when
from regsim.lanes.memory import load_word, store_word
from regsim.lanes.vector import POISON, Vec, minimum, select
from regsim.machine.simt.shared import SPAN
from regsim.state import threads as s
from regsim.state.threads import AT

#: What `next_lanes` returns instead of lanes.
OVER, DIVERGED, WAITING, REPORT_DUE = -1, -2, -3, -4
#: After this many sweeps in which threads yielded, other blocks may have a turn.
SWEEPS_PER_TURN = 4


def lowest(lanes: Vec) -> Vec:
    return ((lanes & -lanes) - 1).popcount()


def _warps(state: Vec) -> Vec:
    return load_word(state + AT.threads) + (s.WARP - 1) >> 5


def _all_lanes(state: Vec, warp: Vec) -> Vec:
    return (1 << minimum(load_word(state + AT.threads) - warp * s.WARP, s.WARP)) - 1


@routine
def begin_block(state: Vec) -> Vec:
    """Takes the launch's next block; 0 if none is left."""
    counter = load_word(state + AT.next_block)
    block = load_word(counter)
    with when(block >= load_word(state + AT.end_block)):
        leave(0)
    store_word(counter, block + 1)
    store_word(state + AT.block, block)
    rest = block
    for axis in range(0, 3 * s.WORD, s.WORD):
        extent = load_word(state + AT.grid_dim + axis)
        store_word(state + AT.block_idx + axis, rest % extent)
        rest = rest // extent
    for word in (AT.now, AT.began, AT.barrier, AT.block_fence):
        store_word(state + word, block + 1 << s.BLOCK_SHIFT)
    for word in (
        AT.acquired,
        AT.waited,
        AT.fresh,
        AT.holds_report,
        AT.counted_polls,
        AT.spun,
        AT.spinning_sweeps,
        AT.current_warp,
        AT.stopped,
    ):
        store_word(state + word, 0)
    store_word(state + AT.progress, 1)
    with loop(0, _warps(state)) as warp:
        store_word(state + AT.ready + warp * s.WORD, _all_lanes(state, warp))
        for lanes in (AT.at_barrier, AT.at_warp_function, AT.at_volatile, AT.yielded, AT.returned):
            store_word(state + lanes + warp * s.WORD, 0)
    for words in (AT.resume, AT.joined):
        memory.fill(state + words, 0, load_word(state + AT.threads) * s.WORD)
    for plane in (0, SPAN):
        memory.fill(load_word(state + AT.shared) + plane, POISON, load_word(state + AT.shared_size))
    return Vec.word(1)


def _order(a: Vec, b: Vec) -> Vec:
    """Negative, zero or positive, as one place is before, at or after another."""
    at = Variable(0)
    with loop_while(lambda: (load_word(a + at.get()) == load_word(b + at.get())) & (load_word(a + at.get()) != 0)):
        at.set(at.get() + s.WORD)
    return load_word(a + at.get()) - load_word(b + at.get())


def _earliest(state: Vec, warp: Vec, lanes: Vec) -> Vec:
    def place(among: Vec) -> Vec:
        return state + AT.places + (warp * s.WARP + lowest(among)) * s.PLACE_SIZE

    found, left = Variable(lanes & -lanes), Variable(lanes & lanes - 1)
    with loop_while(lambda: left.get() != 0):
        order, lane = _order(place(left.get()), place(found.get())), left.get() & -left.get()
        found.set(select(order < 0, lane, select(order == 0, found.get() | lane, found.get())))
        left.set(left.get() ^ lane)
    return found.get()


def _serve(state: Vec, warp: Vec) -> None:
    """Returns from the routine with the lanes that may go on from a warp function or a volatile access."""
    words = state + warp * s.WORD
    calls, steps, yielded = (load_word(words + each) for each in (AT.at_warp_function, AT.at_volatile, AT.yielded))
    with when(calls | steps != 0):
        # A lane that yielded may be waiting for another's volatile store, so now and then that goes first.
        overtakes = (load_word(state + AT.spinning_sweeps) % SWEEPS_PER_TURN == 1) & (yielded != 0) & (steps != 0)
        served = _earliest(state, warp, select(overtakes, steps, calls | steps | yielded)) & ~yielded
        with when(served != 0):
            store_word(words + AT.at_warp_function, calls & ~served)
            store_word(words + AT.at_volatile, steps & ~served)
            store_word(state + AT.active, served)
            threads = state + warp * (s.WARP * s.WORD)
            for given, kept in ((AT.value, AT.served_values), (AT.kind, AT.served_kinds), (AT.mark, AT.served_marks)):
                memory.store(state + kept, memory.load(threads + given, S64, s.WARP))
            before = memory.load(threads + AT.joined, S64, s.WARP)
            memory.store(threads + AT.joined, select(flags_of(served), s.advance(state), before))
            leave(warp << 32 | served)


def flags_of(lanes: Vec) -> Vec:
    """A word of lanes as 32 booleans."""
    return lanes.astype(U32) & Vec.of([1 << lane for lane in range(s.WARP)], U32) != 0


def _release(state: Vec, stopped: int) -> Vec:
    """Lets the lanes that stopped in one way run again; true if there are any."""
    found = Variable(0)
    with loop(0, _warps(state) * s.WORD, s.WORD) as offset:
        lanes = load_word(state + stopped + offset)
        store_word(state + AT.ready + offset, lanes)
        store_word(state + stopped + offset, 0)
        found.set(found.get() | lanes)
    return found.get() != 0


def _diverged(state: Vec) -> Vec:
    """Whether a thread that has not returned is missing from the barrier, or stands at another."""
    site, wrong = Variable(-1), Variable(Vec.of(False))
    with loop(0, _warps(state)) as warp:
        lanes, returned = (load_word(state + each + warp * s.WORD) for each in (AT.ready, AT.returned))
        sites = state + AT.barrier_site + warp * (s.WARP * s.WORD)
        with when((site.get() < 0) & (lanes != 0)):
            site.set(load_word(sites + lowest(lanes) * s.WORD))
        elsewhere = (memory.load(sites, S64, s.WARP) != site.get()) & flags_of(lanes)
        wrong.set(wrong.get() | elsewhere.any() | (lanes | returned != _all_lanes(state, warp)))
    return wrong.get()


def _count_sweep(state: Vec) -> None:
    """Returns from the routine if it is time to offer the block's turn."""
    sweeps = (load_word(state + AT.spinning_sweeps) + 1) * load_word(state + AT.spun)
    store_word(state + AT.spinning_sweeps, sweeps)
    store_word(state + AT.spun, 0)
    with when((sweeps != 0) & (sweeps % SWEEPS_PER_TURN == 0)):
        with when((load_word(state + AT.polled) != 0) | (load_word(state + AT.progress) == 0)):
            leave(WAITING)
        store_word(state + AT.progress, 0)


@routine
def next_lanes(state: Vec) -> None:
    """The number of a warp in the upper half of a word, and the lanes of it that run next in the lower."""
    with loop_while(lambda: True):
        with loop(load_word(state + AT.current_warp), _warps(state)) as warp:
            store_word(state + AT.current_warp, warp)
            ready = load_word(state + AT.ready + warp * s.WORD)
            with when(ready != 0):
                store_word(state + AT.ready + warp * s.WORD, 0)
                leave(warp << 32 | ready)
            _serve(state, warp)
        with when(load_word(state + AT.holds_report) != 0, likely=False):
            leave(REPORT_DUE)
        with when(load_word(state + AT.stopped) == 0):
            leave(OVER)
        store_word(state + AT.current_warp, 0)
        yielded = _release(state, AT.yielded)
        with when(yielded):
            _count_sweep(state)
        with when(~yielded):
            with when(~_release(state, AT.at_barrier)):
                leave(OVER)
            with when(_diverged(state), likely=False):
                leave(DIVERGED)
            store_word(state + AT.barrier, s.advance(state))
            store_word(state + AT.stopped, 0)
