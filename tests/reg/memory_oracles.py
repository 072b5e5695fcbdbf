"""What each load and store must move, element by element, as the manual describes it."""

import re

import numpy as np

import regsim as rs
from regsim import reg
from regsim.formats import U8, U16, U32, U64
from tests.reg.harness import (
    UPDATE,
    Case,
    Mask,
    Memory,
    any_mask,
    generator,
    lane_counts,
    noise,
    oracle_for,
    raw,
    where,
    zero_padded,
)

BLOCKS = reg.DataCopyMode.DATA_BLOCK_COPY
NORMAL = reg.PostLiteral.POST_MODE_NORMAL


def _documented(distributions):
    """All but the default, and those that only the vendor's enumerations name."""
    return [dist for dist in distributions if not re.search("NORM$|BDINTLV|CHN", dist.name)]


def _element(dist):
    return np.dtype(f"u{int(dist.name.rpartition('_B')[2]) // 8}")


def _loaded(dist, memory):
    """The bytes of the register."""
    if dist.name == "DIST_BLK":
        return np.tile(memory[:32], 8)
    x, kind = memory.view(_element(dist)), dist.name.split("_")[1]
    lanes = range(256 // x.itemsize)
    rules = {
        "BRC": lambda k: x[0],
        "US": lambda k: x[k // 2],
        "DS": lambda k: x[2 * k],
        "UNPACK": lambda k: 0 if k % 2 else x[k // 2],
        "UNPACK4": lambda k: 0 if k % 4 else x[k // 4],
        "E2B": lambda k: x[k * x.itemsize // 32],
    }
    return np.array([rules[kind](k) for k in lanes], x.dtype).view(U8)


def _after_a_step(function, pointer_position, step_position, step):
    """Runs a post-updating form, and then again at the pointer that it returned."""

    def twice(*operands, **options):
        before, after = operands[:pointer_position], operands[pointer_position + 1 :]
        early, late = after[: step_position - pointer_position - 1], after[step_position - pointer_position - 1 :]
        pointer = function(*before, operands[pointer_position], *early, step, *late, post_mode=UPDATE, **options)
        function(*before, pointer, *after, **options)

    return twice


def _at_addr_reg(function, position, dtype):
    """Runs the form with an offset of 96 bytes in an AddrReg."""

    def run(*operands, **options):
        offset = reg.CreateAddrReg(dtype, 1, 32 // dtype.itemsize, 2, 32 // dtype.itemsize)
        function(*operands[:position], offset, *operands[position:], **options)

    return run


def _bits(memory):
    return np.unpackbits(memory.view(U8), bitorder="little").astype(bool)


def _block_loads(memory):
    dtype, mask = memory.dtype, any_mask(0.04 * memory.itemsize)
    old, active = noise(dtype, 256 // dtype.itemsize), mask.lanes(256 // dtype.itemsize).reshape(8, -1).any(1)

    def blocks(first, stride):
        return (memory.view(U8).reshape(-1, 32)[first + stride * np.arange(8)] * active[:, None]).ravel().view(dtype)

    options = {"data_mode": BLOCKS}
    for stride in (0, 3):
        yield Case(reg.LoadAlign, (old, Memory(memory), stride, mask), {0: blocks(0, stride)}, options)
    yield Case(reg.LoadAlign, (old, Memory(memory), 2, 5, mask), {0: blocks(5, 2)}, options | {"post_mode": NORMAL})
    yield Case(_after_a_step(reg.LoadAlign, 1, 3, 5), (old, Memory(memory), 2, mask), {0: blocks(5, 2)}, options)


@oracle_for("LoadAlign", "CreateAddrReg")
def aligned_loads(dtype):
    x, step = noise(dtype, 1024 // dtype.itemsize), 96 // dtype.itemsize
    for lanes in lane_counts(dtype):
        old = noise(dtype, lanes)
        yield Case(_after_a_step(reg.LoadAlign, 1, 2, step), (old, Memory(x)), {0: x[step:][:lanes]})
    lanes = 256 // dtype.itemsize
    old = noise(dtype, lanes)
    yield Case(_at_addr_reg(reg.LoadAlign, 2, dtype), (old, Memory(x)), {0: x[step:][:lanes]})
    if dtype in (U8, U16, U32):
        yield from _block_loads(x)
    if dtype not in (U16, U64):
        return
    for dist in _documented(reg.LoadDist):
        if "DINTLV" not in dist.name:
            yield Case(reg.LoadAlign, (old, Memory(x)), {0: _loaded(dist, x.view(U8)).view(dtype)}, {"dist": dist})
            continue
        forms = (
            (reg.LoadAlign, 0),
            (_after_a_step(reg.LoadAlign, 2, 3, step), step),
            (_at_addr_reg(reg.LoadAlign, 3, dtype), step),
        )
        for function, first in forms:
            pairs = x[first:][: 2 * lanes].view(_element(dist)).reshape(-1, 2)
            yield Case(
                function, (old, old, Memory(x)), {k: pairs[:, k].copy().view(dtype) for k in (0, 1)}, {"dist": dist}
            )
    for dist, bits in (("NORM", _bits(x)), ("US", _bits(x).repeat(2)), ("DS", _bits(x)[0::2])):
        yield Case(
            reg.LoadAlign, (any_mask(), Memory(x)), {0: Mask(bits[:256])}, {"dist": reg.MaskDist["DIST_" + dist]}
        )
    for function in (_after_a_step(reg.LoadAlign, 1, 2, 96), _at_addr_reg(reg.LoadAlign, 2, dtype)):
        yield Case(function, (any_mask(), Memory(x)), {0: Mask(_bits(x[step:])[:256])})


def _written(memory, *writes):
    """The memory after each (byte offset, elements, active) in turn."""
    result = memory.copy()
    for offset, value, active in writes:
        target = result.view(U8)[offset:][: value.nbytes].view(raw(value).dtype)
        target[...] = np.where(active, raw(value), target)
    return Memory(result)


def _block_stores(memory, a, mask):
    def blocks(first, stride):
        rows = zip(a.reshape(8, -1), mask.lanes(a.size).reshape(8, -1), strict=True)
        return [(32 * (first + stride * k), *row) for k, row in enumerate(rows)]

    options, target = {"data_mode": BLOCKS}, Memory(memory)
    yield Case(reg.StoreAlign, (target, a, 3, mask), {0: _written(memory, *blocks(0, 3))}, options)
    yield Case(
        reg.StoreAlign, (target, a, 2, 5, mask), {0: _written(memory, *blocks(5, 2))}, options | {"post_mode": NORMAL}
    )
    twice = _written(memory, *blocks(0, 2), *blocks(5, 2))
    yield Case(_after_a_step(reg.StoreAlign, 0, 3, 5), (target, a, 2, mask), {0: twice}, options)


def _wide_distributions(x, mask):
    """A 64-bit element is two words, and both obey the same four bits of the mask."""
    for lanes in (32, 64):
        a = noise(U64, lanes)
        bits = (mask.bits if lanes == 64 else mask.bits[0::2]).reshape(-1, 4).repeat(2, 0).reshape(-1, 256)
        for name, narrow in (("PACK_B64", U32), ("PACK_B16", U8), ("NORM_B32", U32), ("FIRST_ELEMENT_B32", U32)):
            dist, writes = reg.StoreDist["DIST_" + name], []
            for k, half in enumerate(a.view(_element(dist)).reshape(len(bits), -1)):
                active = bits[k, :: half.itemsize]
                writes.append((256 * k, half[:1], True) if "FIRST" in name else (256 * k, half.astype(narrow), active))
            yield Case(reg.StoreAlign, (Memory(x), a, mask), {0: _written(x, *writes)}, {"dist": dist})


@oracle_for("StoreAlign")
def aligned_stores(dtype):
    x, mask = noise(dtype, 1024 // dtype.itemsize), any_mask()
    for lanes in lane_counts(dtype)[::-1]:
        a = noise(dtype, lanes)
        for step in (96, 288):
            # The halves of a pair are two stores, which share the stride.
            halves = zip((0, min(step, 256)), *(each.reshape(a.nbytes // 256, -1) for each in (a, mask.lanes(lanes))))  # noqa: B905
            twice = _written(x, *halves, (step, a, mask.lanes(lanes)))
            yield Case(_after_a_step(reg.StoreAlign, 0, 2, step // dtype.itemsize), (Memory(x), a, mask), {0: twice})
    yield Case(
        _at_addr_reg(reg.StoreAlign, 2, dtype), (Memory(x), a, mask), {0: _written(x, (96, a, mask.lanes(lanes)))}
    )
    if dtype in (U8, U16, U32):
        yield from _block_stores(x, a, mask)
    if dtype == U64:
        yield from _wide_distributions(x, mask)
    if dtype != U16:
        return
    for dist in _documented(reg.StoreDist):
        wide, kind, options = a.view(_element(dist)), dist.name.split("_")[1], {"dist": dist}
        if kind == "INTLV":
            b = noise(dtype, lanes)
            woven = np.stack([wide, b.view(wide.dtype)], 1).ravel()
            for function, offset in ((reg.StoreAlign, 0), (_at_addr_reg(reg.StoreAlign, 3, dtype), 96)):
                yield Case(function, (Memory(x), a, b, mask), {0: _written(x, (offset, woven, True))}, options)
        elif kind == "FIRST":
            yield Case(reg.StoreAlign, (Memory(x), a, any_mask(0)), {0: _written(x, (0, wide[:1], True))}, options)
        else:
            narrow = wide.astype(f"u{wide.itemsize // {'NORM': 1, 'PACK': 2, 'PACK4': 4}[kind]}")
            yield Case(
                reg.StoreAlign, (Memory(x), a, mask), {0: _written(x, (0, narrow, mask.lanes(wide.size)))}, options
            )
    whole, even = (np.packbits(bits, bitorder="little") for bits in (mask.bits, mask.bits[0::2]))
    yield Case(reg.StoreAlign, (Memory(x), mask), {0: _written(x, (0, even, True))}, {"dist": reg.MaskDist.DIST_PACK})
    yield Case(
        _after_a_step(reg.StoreAlign, 0, 2, 96),
        (Memory(x), mask),
        {0: _written(x, (0, whole, True), (96, whole, True))},
    )
    yield Case(_at_addr_reg(reg.StoreAlign, 2, dtype), (Memory(x), mask), {0: _written(x, (96, whole, True))})


def _read_stream(first, second, x):
    source = reg.UnalignRegForLoad()
    reg.LoadUnAlignPre(source, x + 3)
    x = reg.LoadUnAlign(first, source, x + 3, 18)
    reg.LoadUnAlign(second, source, x, 300)


def _read_plainly(first, second, third, x):
    source, offset = reg.UnalignReg(), reg.CreateAddrReg(x.dtype, 1, 5)
    reg.LoadUnAlignPre(source, x, offset)
    reg.LoadUnAlign(first, source, x, offset, 0)
    reg.LoadUnAlign(second, source, x + 5 + 256 // rs.sizeof(x.dtype))
    reg.Load(third, x + 1)


@oracle_for("LoadUnAlignPre", "LoadUnAlign", "Load")
def unaligned_loads(dtype):
    x = noise(dtype, 1024 // dtype.itemsize)
    for lanes in lane_counts(dtype)[::-1]:
        old = noise(dtype, lanes)
        # The halves of a pair are two loads, which share the stride.
        first = x[3:][:lanes] if old.nbytes == 256 else np.concatenate([x[k:][: lanes // 2] for k in (3, 21)])
        yield Case(_read_stream, (old, old, Memory(x)), {0: first, 1: x[21:][:lanes]})
    yield Case(
        _read_plainly, (old, old, old, Memory(x)), {0: x[5:][:lanes], 1: x[5 + lanes :][:lanes], 2: x[1:][:lanes]}
    )


def _write_stream(y, a, lanes):
    sink, y = reg.UnalignRegForStore(), y + 1
    for k in range(4):
        y = reg.StoreUnAlign(y, a, sink, lanes if k == 2 else k)
    reg.StoreUnAlignPost(y, sink, 0)


def _write_by_addr_reg(y, a, lanes):
    sink, offset = reg.UnalignRegForStore(), reg.AddrReg()
    for k in range(2):
        offset = reg.CreateAddrReg(y.dtype, k, lanes)
        reg.StoreUnAlign(y + 3, a, sink, offset)
    reg.StoreUnAlignPost(y + 3, sink, offset)


def _write_masks(y, mask, skip):
    sink, y = reg.UnalignRegForStore(), y + skip
    for _ in range(4):
        y = reg.StoreUnAlign(y, mask, sink)
    reg.StoreUnAlignPost(y - 2, sink, 2, post_mode=NORMAL)


def _write_simply(y, a):
    reg.Store(y + 1, a, 7)
    reg.Store(y + 9, a)


@oracle_for("ClearSpr", "StoreUnAlign", "StoreUnAlignPost", "Store")
def unaligned_stores(dtype):
    x, size = noise(dtype, 1024 // dtype.itemsize), dtype.itemsize
    for lanes in lane_counts(dtype)[::-1]:
        a = noise(dtype, lanes)
        yield Case(
            _write_stream, (Memory(x), a, lanes), {0: _written(x, (size, np.concatenate([a[:1], a, a[:3]]), True))}
        )
        yield Case(
            _write_simply, (Memory(x), a), {0: _written(x, (size, a[:7], True), (9 * size, a[: 256 // size], True))}
        )
    if dtype.kind == "u":
        yield Case(_write_by_addr_reg, (Memory(x), a, lanes), {0: _written(x, (3 * size, np.tile(a, 2), True))})
    if dtype == U16:
        yield from compaction()
    if dtype in (U16, U32):
        mask = any_mask()
        packed = np.packbits(mask.lanes(lanes), bitorder="little")
        yield Case(
            _write_masks,
            (Memory(x), mask, packed.size // size),
            {0: _written(x, (packed.size, np.tile(packed, 4), True))},
        )


def _compact_twice(y, a, mask):
    sink, kept = reg.UnalignRegForStore(), reg.RegTensor(np.uint16)
    for start in (1, 300):
        reg.ClearSpr(rs.SpecialPurposeReg.AR)
        for _ in range(2):
            reg.Squeeze(kept, a, mask, store=reg.GatherMaskMode.STORE_REG)
            reg.StoreUnAlign(y + start, kept, sink)
        reg.StoreUnAlignPost(y + start, sink)


def compaction():
    x, a, mask = noise(U16, 600), noise(U16, 128), any_mask()
    kept = np.tile(a[mask.lanes(128)], 2)
    yield Case(_compact_twice, (Memory(x), a, mask), {0: _written(x, (2, kept, True), (600, kept, True))})


def _store_then_reload(y, a, b):
    reg.StoreAlign(y, a, reg.CreateMask(np.uint8))
    reg.LocalMemBar(reg.MemType.VEC_STORE, reg.MemType.VEC_LOAD)
    reg.LoadAlign(b, y)


@oracle_for("LocalMemBar")
def barrier(_):
    x, a = noise(U8, 256), noise(U8, 256)
    yield Case(_store_then_reload, (Memory(x), a, x), {0: Memory(a), 2: a})


def _indexings(dtype):
    """(lanes, index register, mask) for each form. Inactive lanes point far outside UB."""
    width = max(2, dtype.itemsize)
    for lanes in lane_counts(dtype) if dtype.itemsize > 1 else (128,):
        for index_type in {2: (U16,), 4: (U32,), 8: (U32, U64)}[width]:
            if lanes * index_type.itemsize <= 256 or index_type == U64:
                mask, count = any_mask(), max(lanes, 256 // index_type.itemsize)
                places = generator().permutation(300)[:lanes].astype(index_type)
                places += index_type.type(2**32 if index_type == U64 else 0)  # only the low word counts
                yield lanes, zero_padded(np.where(mask.lanes(lanes), places, np.iinfo(index_type).max), count), mask


@oracle_for("Gather")
def gathers(dtype):
    x = noise(dtype, 300)
    wide = np.dtype(f"i{max(2, dtype.itemsize)}") if dtype != np.float32 else dtype
    for lanes, index, mask in _indexings(dtype):
        expected = raw(x)[index[:lanes].astype(U32) % 300].astype(f"u{wide.itemsize}").view(wide)
        yield Case(reg.Gather, (noise(wide, lanes), Memory(x), index, mask), {0: where(mask.lanes(lanes), expected)})
    if dtype.itemsize < 8:
        a, index = noise(dtype, 256 // dtype.itemsize), noise(f"u{dtype.itemsize}", 256 // dtype.itemsize)
        yield Case(reg.Gather, (a, a, index), {0: a[index.astype(int) % a.size]})


@oracle_for("GatherB")
def block_gathers(dtype):
    x, mask, index = noise(dtype, 1024 // dtype.itemsize), any_mask(), noise(U32, 64)
    active, blocks = mask.lanes(64)[:8], generator().integers(0, 32, 8)
    index[:8][active] = 32 * blocks[active]
    expected = (x.view(U8).reshape(-1, 32)[blocks] * active[:, None]).ravel().view(dtype)
    yield Case(reg.GatherB, (noise(dtype, expected.size), Memory(x), index, mask), {0: expected})


@oracle_for("Scatter")
def scatters(dtype):
    for lanes, index, mask in _indexings(dtype):
        x, a = noise(dtype, 300), noise(dtype, max(lanes, 256 // dtype.itemsize))
        expected, active = x.copy(), mask.lanes(lanes)
        expected[index[:lanes][active].astype(U32)] = a[:: a.size // lanes][active]
        yield Case(reg.Scatter, (Memory(x), a, index, mask), {0: Memory(expected)})
