"""The commonest copy, one faultless row between GM and UB, as a single native call.

It applies the rules of `Core.access`, but reports nothing itself: at any doubt it declines, and the
caller takes the general path.
"""

from regsim.arch import BLOCK, CACHE_LINE, PIPE_MTE2, PIPE_MTE3
from regsim.buffers.tensors import GlobalTensor, LocalTensor
from regsim.dma.atomics import ATOMIC_TYPE_BITS
from regsim.dma.loop_mode import LoopMode
from regsim.dma.routes import ON_EVERY_CHIP
from regsim.dma.rows import FIRST_ELEMENT, copy_rows, pad_rows
from regsim.formats import S64
from regsim.lanes.control import Variable, leave, loop, routine, when
from regsim.lanes.instances import Instance, integer, is_exactly, is_none
from regsim.lanes.memory import load, prefetch, store
from regsim.lanes.objects import Object, api, attribute, call, constant, item, release
from regsim.lanes.vector import Vec, select
from regsim.machine import footprints, ordering
from regsim.machine import records as r
from regsim.machine.core import Role
from regsim.machine.issue import Issuer
from regsim.machine.memories import NO_READING, Buffer, GlobalMemory, LocalMemory
from regsim.machine.pointer import View
from regsim.machine.races import NO_CLOCKS, GlobalHistory
from regsim.sites import Site

_WIDTHS = {dtype: dtype.itemsize for dtype in ON_EVERY_CHIP}
#: No row this long fits in UB, and shorter ones cannot overflow a word.
_TOO_LONG = 1 << 32
_PIECE, _LOOK_AHEAD = 256, 4096


def _move_piece(target: Vec, source: Vec, in_gm: Vec) -> None:
    # The host's own prefetcher stops at each page. Looking a page ahead hides the shadow's cost behind DRAM's.
    for line in range(0, _PIECE, CACHE_LINE):
        prefetch(in_gm + _LOOK_AHEAD + line)
    store(target, load(source, S64, _PIECE // 8))


def _is_clear(shadow: Vec) -> Vec:
    return ~(load(shadow, S64, _PIECE // 8) != 0).any()


def _require(condition: Vec) -> None:
    with when(~condition, likely=False):
        leave(0)


def _copy_in(in_ub: Vec, span: Vec, in_gm: Vec, gm_span: Vec, size: Vec, total: Vec, width: Vec) -> None:
    streamed = select(gm_span == 0, size & -_PIECE, 0)
    with loop(0, streamed, _PIECE) as at:
        _move_piece(in_ub + at, in_gm + at, in_gm + at)
        # A buffer that is filled again is defined already, and looking costs less than writing.
        with when(~_is_clear(in_ub + span + at), likely=False):
            store(in_ub + span + at, Vec.zeros(S64, _PIECE // 8))
    with when(streamed != size):
        copy_rows(in_ub + streamed, in_gm + streamed, size - streamed, 1, 0, 0, span, gm_span)
    with when(total != size):
        pad_rows(in_ub, 1, 0, 0, size, total, width, FIRST_ELEMENT, 0, span)


def _copy_out(in_ub: Vec, span: Vec, in_gm: Vec, gm_span: Vec, size: Vec) -> None:
    """A span of 0 turns the check of undefined bits off."""
    streamed = select(gm_span == 0, size & -_PIECE, 0)
    with loop(0, streamed, _PIECE) as at:
        with when(span != 0):
            _require(_is_clear(in_ub + span + at))
        _move_piece(in_gm + at, in_ub + at, in_gm + at)
    with when(streamed != size):
        _require(copy_rows(in_gm + streamed, in_ub + streamed, size - streamed, 1, 0, 0, gm_span, span) == 0)


def _place(tensor: Vec) -> tuple[Instance, Vec]:
    """A tensor's buffer and address."""
    view = Instance(View, tensor)
    _require(is_exactly(view["buffer"], Buffer) & is_exactly(view["address"], int))
    return Instance(Buffer, view["buffer"]), view.integer("address")


def _holds(buffer: Instance, address: Vec, size: Vec) -> Vec:
    return (address >= buffer.integer("start")) & (address <= buffer.integer("end") - size)


def _enter_in_gm(core: Instance, memory: Instance, in_gm: Vec, size: Vec, who: Vec, kind: Vec) -> None:
    ledger = api("PyDict_GetItem", attribute(memory["history"], "ledgers"), memory.address)
    _require(ledger != 0)
    _require(api("PyObject_IsTrue", attribute(ledger, "aliases"), returns="i32") == 0)
    clocks, remote = Variable(NO_CLOCKS), item(core["remote"], r.pipe_of(who), list)
    with when(~is_none(remote)):
        address = call(GlobalHistory.clocks, memory["history"], remote)
        clocks.set(integer(address))
        release(address)
    tables, number = integer(attribute(ledger, "address")), Instance(Role, core["role"]).integer("number")
    state, steps = core.integer("state"), footprints.JUDGE | footprints.RECORD
    _require(footprints.enter(tables, state, clocks.get(), number, in_gm, size, 1, 0, who, kind, steps) == 0)


@routine
def copy_directly(unit: Object, dst: Object, src: Object, given: Object, in_elements: Vec) -> Vec:
    """Copies so many elements that make whole blocks, or so many bytes as `DataCopyPad` does with no padding.

    `given` is an int. Returns 1 once the row is copied, and 0 if it declines.
    """
    core, inwards = Instance(Issuer, unit), is_exactly(dst, LocalTensor)
    local, far = select(inwards, dst, src), select(inwards, src, dst)
    _require(is_exactly(local, LocalTensor) & is_exactly(far, GlobalTensor) & is_none(core["observer"]))
    _require(Instance(Role, core["role"])["kind"] == constant("vector"))
    _require(api("PyDict_GetItem", core["parts"], constant(LoopMode)) == 0)
    _require(inwards | (core.integer("ctrl") & ATOMIC_TYPE_BITS == 0))

    (buffer, address), (array, in_gm), dtype = _place(local), _place(far), Instance(View, local)["dtype"]
    _require((buffer["memory"] == core["ub"]) & is_exactly(array["memory"], GlobalMemory))
    _require((dtype != 0) & (dtype == Instance(View, far)["dtype"]))
    known_width, length = api("PyDict_GetItem", constant(_WIDTHS), dtype), integer(given)
    _require((known_width != 0) & (length > 0) & (length < _TOO_LONG))
    ub, memory, width = Instance(LocalMemory, core["ub"]), Instance(GlobalMemory, array["memory"]), integer(known_width)
    size = select(in_elements != 0, length * width, length)
    total = size + BLOCK - 1 & -BLOCK
    _require(size & select(in_elements != 0, BLOCK, width) - 1 == 0)
    _require((address & BLOCK - 1 == 0) & (in_gm - memory.integer("origin") & width - 1 == 0))
    _require(_holds(buffer, address, total) & _holds(array, in_gm, size) & (buffer.integer("forbids") == 0))
    _require(array.integer("forbids") & select(inwards, NO_READING, Vec.word(-1)) == 0)

    base, span, gm_span = ub.integer("base"), ub.integer("span"), memory.integer("span")
    checks = core["checks"] == constant(True)
    with when(checks):
        pipe = select(inwards, int(PIPE_MTE2), Vec.word(PIPE_MTE3))
        who = integer(item(core["site"], Site._fields.index("number"))) | pipe << r.PIPE_SHIFT
        _enter_in_gm(core, memory, in_gm, size, who, select(inwards, footprints.READS, Vec.word(footprints.WRITES)))
        slot = select(inwards, r.WRITER, Vec.word(r.READER_SLOT[PIPE_MTE3]))
        ordering.track(core.integer("state"), base, span, address, select(inwards, total, size), 1, 0, who, slot)
    with when(inwards):
        _copy_in(base + address, span, in_gm, gm_span, size, total, width)
    with when(~inwards):
        _copy_out(base + address, select(checks, span, 0), in_gm, gm_span, size)
    return Vec.word(1)
