"""Which threads run next. Both engines ask these routines, so both run threads in one order.

A thread runs until it ends or stops. A sweep takes the warps in turn, and runs each until all its lanes
have ended, stand at a barrier or have yielded. Of the lanes at warp functions, those earliest in the
program are served first, so that divergent paths rejoin.
"""

from regsim.formats import BOOL, S32, S64, U32
from regsim.lanes import memory
from regsim.lanes.control import Variable, leave, loop, loop_while, routine, when
from regsim.lanes.memory import Word, load_word, store_word
from regsim.lanes.vector import POISON, Vec, minimum, select
from regsim.machine.simt.shared import SPAN
from regsim.state import threads as s
from regsim.state.threads import AT

#: What `next_lanes` returns instead of lanes.
OVER, DIVERGED, WAITING, REPORT_DUE = -1, -2, -3, -4
#: After this many sweeps in which threads yielded, other blocks may have a turn.
SWEEPS_PER_TURN = 4
#: The sets of lanes that a thread can wait in. Those at `STEPS` go on before the next warp runs.
STEPS = AT.at_warp_function, AT.at_volatile
STOPPED = AT.at_barrier, AT.yielded, *STEPS


def lowest(lanes: Vec) -> Vec:
    return lanes.view(BOOL).first_set()


def _warps(state: Vec) -> Vec:
    return load_word(state + AT.threads) + (s.WARP - 1) >> 5


def all_lanes(state: Vec, warp: Vec) -> Vec:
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
    ):
        store_word(state + word, 0)
    store_word(state + AT.progress, 1)
    with loop(0, _warps(state)) as warp:
        store_word(state + AT.ready + warp * s.WORD, all_lanes(state, warp))
        for lanes in (*STOPPED, AT.returned):
            store_word(state + lanes + warp * s.WORD, 0)
    for column, size in ((AT.resume, S32.itemsize), (AT.converged, s.WORD)):
        memory.fill(state + column, 0, load_word(state + AT.threads) * size)
    for plane in (0, SPAN):
        memory.fill(load_word(state + AT.shared) + plane, POISON, load_word(state + AT.shared_size))
    return Vec.word(1)


def _earliest(state: Vec, warp: Vec, lanes: Vec) -> Vec:
    """Those of the lanes whose place comes first, compared word by word."""
    found, row = Variable(lanes), Variable(state + AT.places + warp * (s.WARP * s.WORD))
    goes_on = Variable(Vec.of(True))
    with loop_while(goes_on.get):
        words, leading = memory.load(row.get(), S64, s.WARP), load_word(row.get() + lowest(found.get()) * s.WORD)
        others = found.get() & lanes_of(words != leading)
        with when(others != 0):
            earlier = found.get() & lanes_of(words < leading)
            found.set(select(earlier != 0, earlier, found.get() ^ others))
        with when(others == 0):
            row.set(row.get() + s.COLUMN * s.WORD)
            goes_on.set(leading != 0)
    return found.get()


def _serve(state: Vec, warp: Vec) -> None:
    """Returns from the routine with the lanes that may go on from a warp function or a volatile access."""
    words = state + warp * s.WORD
    calls, steps, yielded = (load_word(words + each) for each in (AT.at_warp_function, AT.at_volatile, AT.yielded))
    with when((calls | steps) != 0):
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
            before = memory.load(threads + AT.converged, S64, s.WARP)
            memory.store(threads + AT.converged, select(flags_of(served), s.advance(state), before))
            leave(warp << 32 | served)


def flags_of(lanes: Vec) -> Vec:
    """A word of lanes as 32 booleans."""
    return lanes.astype(U32) & Vec.of([1 << lane for lane in range(s.WARP)], U32) != 0


def lanes_of(flags: Vec) -> Vec:
    return Vec.word(flags.view(U32))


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
    site, wrong = Variable(Vec.of(-1, S32)), Variable(Vec.of(False))
    with loop(0, _warps(state)) as warp:
        lanes, returned = (load_word(state + each + warp * s.WORD) for each in (AT.ready, AT.returned))
        sites = state + AT.barrier_site + warp * (s.WARP * S32.itemsize)
        with when((site.get() < 0) & (lanes != 0)):
            site.set(memory.load(sites + lowest(lanes) * S32.itemsize, S32))
        elsewhere = lanes_of(memory.load(sites, S32, s.WARP) != site.get()) & lanes
        wrong.set(wrong.get() | (elsewhere != 0) | ((lanes | returned) != all_lanes(state, warp)))
    return wrong.get()


def pass_barrier(state: Word) -> None:
    store_word(state + AT.barrier, s.advance(state))
    s.increase(state + AT.barriers, 1)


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
        store_word(state + AT.current_warp, 0)
        yielded = _release(state, AT.yielded)
        with when(yielded):
            _count_sweep(state)
        with when(~yielded):
            with when(~_release(state, AT.at_barrier)):
                leave(OVER)
            with when(_diverged(state), likely=False):
                leave(DIVERGED)
            pass_barrier(state)
