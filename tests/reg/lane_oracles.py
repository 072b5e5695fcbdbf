"""What each instruction on registers and masks must give, lane by lane, as the manual describes it."""

import operator

import numpy as np

import regsim as rs
from regsim import reg
from regsim.formats import BF16, C32, COMPLEX, F16, F32, S16, S32, S64, U16
from tests import oracle
from tests.reg.harness import (
    MERGING,
    ONE,
    TWO,
    Case,
    Mask,
    any_mask,
    generator,
    lane_counts,
    mask_of,
    noise,
    numbers,
    oracle_for,
    raw,
    where,
    zero_padded,
)


def _bitwise(function):
    return lambda *operands: function(*map(raw, operands)).view(operands[0].dtype)


#: The operands after the destination (register, scalar), and the lanes from the old destination and those.
ELEMENTWISE = {
    "Add": ("rr", lambda d, a, b: oracle.add(a, b)),
    "Adds": ("rs", lambda d, a, b: oracle.add(a, b)),
    "Sub": ("rr", lambda d, a, b: oracle.sub(a, b)),
    "Mul": ("rr", lambda d, a, b: oracle.mul(a, b)),
    "Muls": ("rs", lambda d, a, b: oracle.mul(a, b)),
    "Div": ("rr", lambda d, a, b: oracle.div(a, b)),
    "Max": ("rr", lambda d, a, b: oracle.maximum(a, b)),
    "Maxs": ("rs", lambda d, a, b: oracle.maximum(a, b)),
    "Min": ("rr", lambda d, a, b: oracle.minimum(a, b)),
    "Mins": ("rs", lambda d, a, b: oracle.minimum(a, b)),
    "Abs": ("r", lambda d, a: oracle.absolute(a)),
    "Neg": ("r", lambda d, a: oracle.neg(a)),
    "Relu": ("r", lambda d, a: oracle.relu(a)),
    "LeakyRelu": ("rs", lambda d, a, b: oracle.leaky_relu(a, b)),
    "Prelu": ("rr", lambda d, a, b: oracle.leaky_relu(a, b)),
    "Sqrt": ("r", lambda d, a: oracle.sqrt(a)),
    "Exp": ("r", lambda d, a: oracle.exp(a)),
    "Ln": ("r", lambda d, a: oracle.ln(a)),
    "Log": ("r", lambda d, a: oracle.ln(a)),
    "Log2": ("r", lambda d, a: oracle.log2(a, flush=a.dtype == F32)),
    "Log10": ("r", lambda d, a: oracle.log10(a, flush=a.dtype == F32)),
    "And": ("rr", lambda d, a, b: _bitwise(operator.and_)(a, b)),
    "Or": ("rr", lambda d, a, b: _bitwise(operator.or_)(a, b)),
    "Xor": ("rr", lambda d, a, b: _bitwise(operator.xor)(a, b)),
    "Not": ("r", lambda d, a: _bitwise(operator.invert)(a)),
    "MulAddDst": ("rr", lambda d, a, b: oracle.fused_mul_add(a, b, d)),
    "MulDstAdd": ("rr", lambda d, a, b: oracle.fused_mul_add(d, a, b)),
    "Axpy": ("rs", lambda d, a, b: oracle.fused_mul_add(a, b, d)),
    "AbsSub": ("rr", lambda d, a, b: oracle.abs_sub(a, b)),
}
APPROXIMATE = {"Exp", "Ln", "Log", "Log2", "Log10"}
MERGES = {"Add", "Max", "Min"}


def scalar_of(dtype):
    """A Python number, and the same as one lane."""
    value = 1.5 - 2j if dtype in COMPLEX else 3 if dtype.kind == "u" else -3 if dtype.kind == "i" else -0.375
    lane = (
        np.array([value.real, value.imag], f"f{dtype.itemsize // 2}").view(dtype)
        if dtype in COMPLEX
        else np.array([value], dtype)
    )
    return value, lane


def _inactive_lanes(name, a, *others):
    """None where they are cleared. Two routines in the vendor's headers leave something else."""
    if name == "Div" and a.dtype in COMPLEX:
        return oracle.div_by_imaginary(a, *others)
    return a if (name, a.dtype) == ("Abs", S64) else None


def _elementwise_cases(name):
    (shape, model), function = ELEMENTWISE[name], getattr(reg, name)

    def cases(dtype):
        for lanes in lane_counts(dtype):
            old, *sources = numbers(dtype, 1, lanes) + numbers(dtype, len(shape), lanes)
            given, mask = list(sources), any_mask()
            if shape[-1] == "s":
                given[-1], sources[-1] = scalar_of(dtype)
            value, active = model(old, *sources), mask.lanes(lanes)
            if value.dtype != dtype:
                old = noise(value.dtype, 256 // value.dtype.itemsize)
            operands = (old, *given, mask)
            expected = zero_padded(where(active, value, _inactive_lanes(name, *sources)), old.size)
            yield Case(function, operands, {0: expected}, {}, int(name in APPROXIMATE))
            if name in MERGES:
                yield Case(function, operands, {0: where(active, value, old)}, {"mode": MERGING})

    cases.__name__ = name
    return cases


for _name in ELEMENTWISE:
    oracle_for(_name)(_elementwise_cases(_name))


@oracle_for("AddC", "SubC", "RV_VADDC", "RV_VSUBC")
def carries(dtype):
    (a, b), old, mask, carry_in = numbers(dtype, 2, 64), noise(dtype, 64), any_mask(), any_mask()
    for plain, chained, model in ((reg.Add, reg.AddC, oracle.add_carry), (reg.Sub, reg.SubC, oracle.sub_carry)):
        for function, extra in ((plain, ()), (chained, (carry_in,))):
            value, carried = model(a, b, *(each.lanes(64) for each in extra))
            results = {0: mask_of(carried & mask.lanes(64)), 1: where(mask.lanes(64), value)}
            yield Case(function, (any_mask(), old, a, b, *extra, mask), results)


@oracle_for("Mull")
def wide_products(dtype):
    (a, b), mask = numbers(dtype, 2, 64), any_mask()
    results = {k: where(mask.lanes(64), half) for k, half in enumerate(oracle.mull(a, b))}
    yield Case(reg.Mull, (noise(dtype, 64), noise(dtype, 64), a, b, mask), results)


def _shifted_left(a, counts):
    return where(counts < 0, oracle.shift_right(a, abs(counts)), oracle.shift_left(a, abs(counts)))


@oracle_for("ShiftLeft", "ShiftLefts", "ShiftRight", "ShiftRights")
def shifts(dtype):
    for lanes in lane_counts(dtype):
        (a,), mask, width = numbers(dtype, 1, lanes), any_mask(), 8 * dtype.itemsize
        counts = generator().integers(-width - 4, width + 4, lanes).astype(f"i{dtype.itemsize}")
        # A 64-bit count is its low word, and a pair also takes those words alone.
        given = counts if width < 64 else counts.astype(S32) if lanes == 64 else counts + 2**32
        for name, model in (("ShiftLeft", _shifted_left), ("ShiftRight", lambda a, n: _shifted_left(a, -n))):
            yield Case(getattr(reg, name), (a, a, given, mask), {0: where(mask.lanes(lanes), model(a, counts))})
            for count in (3, -2, 256):
                expected = where(mask.lanes(lanes), model(a, np.array([count], S16)))
                yield Case(getattr(reg, name + "s"), (a, a, count, mask), {0: expected})


@oracle_for("ExpSub")
def exponentials_of_differences(dtype):
    lanes = 256 // dtype.itemsize
    (a, b), mask = numbers(dtype, 2, lanes), any_mask()
    for part in range(lanes // 64):
        chosen = slice(part, None, lanes // 64)
        value = oracle.exp(oracle.sub(a[chosen].astype(F32), b[chosen].astype(F32)))
        results = {0: where(mask.lanes(lanes)[chosen], value)}
        yield Case(reg.ExpSub, (noise(F32, 64), a, b, mask), results, {"layout": reg.RegLayout(part)}, 1)


@oracle_for("MulsCast")
def scaled_casts(dtype):
    (a,), mask, (scalar, lane) = numbers(dtype, 1, 64), any_mask(), scalar_of(dtype)
    for part in (0, 1):
        expected = np.zeros(128, F16)
        expected[part::2] = where(mask.lanes(64), oracle.muls_cast(a, lane))
        yield Case(reg.MulsCast, (noise(F16, 128), a, scalar, mask), {0: expected}, {"layout": reg.RegLayout(part)})


@oracle_for("Compare", "Compares")
def comparisons(dtype):
    modes = list(rs.CMPMODE)
    for lanes in lane_counts(dtype):
        (a, b), mask, (scalar, lane) = numbers(dtype, 2, lanes), any_mask(), scalar_of(dtype)
        a[-8:] = lane
        for mode in modes if lanes == 64 else generator().choice(modes, 2, replace=False):
            for function, given, other in ((reg.Compare, b, b), (reg.Compares, scalar, lane)):
                expected = mask_of(oracle.compare(a, other, mode) & mask.lanes(lanes))
                yield Case(function, (any_mask(), a, given, mask), {0: expected}, {"mode": mode})


@oracle_for("Select", "Move")
def choices(dtype):
    for lanes in lane_counts(dtype):
        (old, a, b), mask = (noise(dtype, lanes) for _ in range(3)), any_mask()
        if (dtype, lanes) != (C32, 128):
            yield Case(reg.Select, (old, a, b, mask), {0: where(mask.lanes(lanes), a, b)})
        if dtype.kind in "biu" or dtype in (F16, BF16, F32):
            yield Case(reg.Move, (old, a, mask), {0: where(mask.lanes(lanes), a, old)})
        yield Case(reg.Move, (old, a), {0: a})


@oracle_for("Duplicate")
def fills(dtype):
    for lanes in lane_counts(dtype):
        old, a, mask = noise(dtype, lanes), noise(dtype, lanes), any_mask()
        yield Case(reg.Duplicate, (old, a, mask), {0: where(mask.lanes(lanes), a[[0] * lanes])})
        if dtype.itemsize > 1 or dtype.kind in "iu":
            scalar, lane = scalar_of(dtype)
            yield Case(reg.Duplicate, (old, scalar), {0: lane.repeat(lanes)})
            merged = where(mask.lanes(lanes), lane.repeat(lanes), old)
            if dtype not in COMPLEX:
                yield Case(reg.Duplicate, (old, scalar, mask), {0: merged}, {"mode": MERGING})


@oracle_for("Arange")
def ramps(dtype):
    start = np.iinfo(dtype).max - 9 if dtype.kind == "i" else 2040.0 if dtype == F16 else 0.1
    for lanes in lane_counts(dtype):
        expected = oracle.add(np.array([start], dtype), np.arange(lanes).astype(dtype))
        yield Case(reg.Arange, (noise(dtype, lanes), start), {0: expected})
        if lanes > 32:
            order = {"order": reg.IndexOrder.DECREASE_ORDER}
            yield Case(reg.Arange, (noise(dtype, lanes), start), {0: expected[::-1]}, order)


@oracle_for("Truncate")
def whole_numbers(dtype):
    lanes = 256 // dtype.itemsize
    (a,), mask = numbers(dtype, 1, lanes), any_mask()
    for name in ("NONE", "RINT", "ROUND", "FLOOR", "CEIL", "TRUNC"):
        expected = where(mask.lanes(lanes), oracle.truncate(a, name))
        yield Case(reg.Truncate, (a, a, mask), {0: expected}, {"round_mode": rs.RoundMode["CAST_" + name]})


def _terms(a, active, kind):
    """The lanes of a reduction, with its identity in the inactive ones."""
    low, high = (np.iinfo(a.dtype).min, np.iinfo(a.dtype).max) if a.dtype.kind in "iu" else (-np.inf, np.inf)
    terms = where(active, a, np.full(a.size, {"SUM": 0, "MAX": low, "MIN": high}[kind], a.dtype))
    return terms.astype(f"{a.dtype.kind}4") if kind == "SUM" and a.dtype in (S16, U16) else terms


def _reduction_inputs(dtype, lanes):
    ordinary = generator().normal(40, 12, lanes).astype(dtype)
    return (ordinary, any_mask()), (numbers(dtype, 1, lanes)[0], any_mask(0.1)), (ordinary, any_mask(0))


def _in_both_spellings(suffix, kind, operands, expected):
    function = reg.ReduceDataBlock if suffix else reg.Reduce
    yield Case(function, operands, {0: expected}, {"type": kind})
    if operands[1].dtype == F16:
        yield Case(getattr(reg, f"Reduce{kind.name.title()}{suffix}"), operands, {0: expected})


@oracle_for("Reduce", "ReduceSum", "ReduceMax", "ReduceMin")
def reductions(dtype):
    for lanes in lane_counts(dtype):
        for a, mask in _reduction_inputs(dtype, lanes)[: 1 if dtype.kind == "u" else 3]:
            for kind in reg.ReduceType:
                terms = _terms(a, mask.lanes(lanes), kind.name)
                if kind.name == "SUM":
                    result = where(mask.bits[0] or dtype.itemsize < 8, oracle.reduce_sum(terms))
                else:
                    best, index = getattr(oracle, f"{kind.name.lower()}_with_index")(terms)
                    result = np.concatenate([raw(best), index]).view(dtype)
                count = a.nbytes // result.itemsize
                yield from _in_both_spellings(
                    "", kind, (noise(result.dtype, count), a, mask), zero_padded(result, count)
                )


@oracle_for("ReduceDataBlock", "ReduceSumWithDataBlock", "ReduceMaxWithDataBlock", "ReduceMinWithDataBlock")
def block_reductions(dtype):
    lanes = 256 // dtype.itemsize
    for a, mask in _reduction_inputs(dtype, lanes)[:2]:
        for kind in reg.ReduceType:
            result = getattr(oracle, f"reduce_{kind.name.lower()}")(
                _terms(a, mask.lanes(lanes), kind.name), group=lanes // 8
            )
            count = 256 // result.itemsize
            operands = noise(result.dtype, count), a, mask
            yield from _in_both_spellings("WithDataBlock", kind, operands, zero_padded(result, count))


@oracle_for("PairReduceElem")
def pair_sums(dtype):
    lanes = 256 // dtype.itemsize
    (a,), mask = numbers(dtype, 1, lanes), any_mask()
    terms = where(mask.lanes(lanes), a)
    yield Case(reg.PairReduceElem, (a, a, mask), {0: zero_padded(oracle.add(terms[0::2], terms[1::2]), lanes)})


@oracle_for("Histograms")
def histograms(dtype):
    a, old, mask = noise(dtype, 256), noise(U16, 128), any_mask()
    for bins in list(reg.HistogramsBinType)[:2]:
        for kind, counted in zip(reg.HistogramsType, (operator.eq, operator.le), strict=True):
            counts = np.array([counted(a[mask.bits], 128 * bins.value + k).sum() for k in range(128)], U16)
            yield Case(reg.Histograms, (old, a, mask), {0: old + counts}, {"mode": bins, "type": kind})


@oracle_for("Interleave", "DeInterleave")
def interleavings(dtype):
    lanes = 64 if dtype.itemsize == 8 else 256 // dtype.itemsize
    a, b = noise(dtype, lanes), noise(dtype, lanes)
    woven = np.stack([a, b], 1).reshape(2, lanes)
    yield Case(reg.Interleave, (a, a, a, b), dict(enumerate(woven)))
    yield Case(reg.DeInterleave, (a, a, *woven), {0: a, 1: b})
    if dtype.kind == "u" and dtype.itemsize < 8:
        p, q = any_mask(), any_mask()
        halves = [Mask(each) for each in np.stack([m.bits.reshape(lanes, -1) for m in (p, q)], 1).reshape(2, 256)]
        yield Case(reg.Interleave, (p, p, p, q), dict(enumerate(halves)), {"dtype": dtype})
        yield Case(reg.DeInterleave, (p, p, *halves), {0: p, 1: q}, {"dtype": dtype})


@oracle_for("Pack")
def packs(dtype):
    narrow = np.dtype(f"u{dtype.itemsize // 2}")
    count = 256 // narrow.itemsize
    for lanes in lane_counts(dtype):
        a = noise(dtype, lanes)
        for part in list(reg.HighLowPart)[: count // lanes]:
            expected = np.roll(zero_padded(a.view(narrow)[0::2], count), part.value * lanes)
            yield Case(reg.Pack, (noise(narrow, count), a), {0: expected}, {"part": part})


@oracle_for("UnPack")
def unpacks(dtype):
    wide, a = np.dtype(f"{dtype.kind}{2 * dtype.itemsize}"), noise(dtype, 256 // dtype.itemsize)
    for lanes in lane_counts(wide):
        for part, half in zip(reg.HighLowPart, a.reshape(-1, lanes), strict=False):
            yield Case(reg.UnPack, (noise(wide, lanes), a), {0: half.astype(wide)}, {"part": part})


@oracle_for("Squeeze")
def compactions(dtype):
    lanes = 256 // dtype.itemsize
    for density in (0.02, 0.5, 1) if dtype.kind == "u" else (0.7,):
        a, mask = noise(dtype, lanes), any_mask(density)
        yield Case(reg.Squeeze, (a, a, mask), {0: zero_padded(a[mask.lanes(lanes)], lanes)})


@oracle_for("Unsqueeze")
def prefix_counts(dtype):
    lanes, mask = 256 // dtype.itemsize, any_mask()
    expected = np.array([mask.lanes(lanes)[:k].sum() for k in range(lanes)]).astype(dtype)
    yield Case(reg.Unsqueeze, (noise(dtype, lanes), mask), {0: expected})


def _create(mask, dtype, pattern, trait):
    reg.Move(mask, reg.CreateMask(dtype, pattern, trait))


def _update_twice(first, second, dtype, count, trait):
    mask, count = reg.UpdateMask(dtype, count, reg_trait=trait)
    reg.Move(first, mask)
    reg.Move(second, reg.UpdateMask(dtype, count, reg_trait=trait)[0])


@oracle_for("CreateMask", "UpdateMask")
def made_masks(dtype):
    for lanes, trait in zip(lane_counts(dtype), (ONE, TWO), strict=False):
        k = np.arange(lanes)
        patterns = {
            "ALL": k >= 0,
            "ALLF": k < 0,
            "M3": k % 3 == 0,
            "M4": k % 4 == 0,
            "H": 2 * k < lanes,
            "Q": 4 * k < lanes,
        }
        patterns |= {f"VL{n}": k < n for n in (1, 2, 3, 4, 8, 16, 32, 64, 128)}
        for pattern in reg.MaskPattern if dtype.kind == "u" else (reg.MaskPattern.M3,):
            yield Case(_create, (any_mask(), dtype, pattern, trait), {0: mask_of(patterns[pattern.name])})
        yield Case(
            _update_twice, (any_mask(), any_mask(), dtype, lanes + 5, trait), {0: mask_of(k >= 0), 1: mask_of(k < 5)}
        )


@oracle_for("MaskGenWithRegTensor")
def masks_from_registers(dtype):
    a = noise(dtype, 256 // dtype.itemsize)
    pieces = np.unpackbits(a.view(np.uint8), bitorder="little").astype(bool).reshape(-1, a.size)
    for offset in (1, len(pieces) - 1):
        yield Case(
            reg.MaskGenWithRegTensor,
            (any_mask(), a),
            {0: Mask(pieces[offset].repeat(dtype.itemsize))},
            {"offset": offset},
        )


@oracle_for("RV_PAND", "RV_POR", "RV_PXOR", "RV_PNOT", "RV_PMOV", "RV_PSEL", "RV_PPACK", "RV_PUNPACK")
def mask_operations(_):
    old, a, b, mask = (any_mask(0.5) for _ in range(4))
    for function, model in ((reg.And, operator.and_), (reg.Or, operator.or_), (reg.Xor, operator.xor)):
        yield Case(function, (old, a, b, mask), {0: Mask(model(a.bits, b.bits) & mask.bits)})
    yield Case(reg.Not, (old, a, mask), {0: Mask(~a.bits & mask.bits)})
    yield Case(reg.Move, (old, a, mask), {0: Mask(a.bits & mask.bits)})
    yield Case(reg.Move, (old, a), {0: a})
    yield Case(reg.Select, (old, a, b, mask), {0: Mask(np.where(mask.bits, a.bits, b.bits))})
    for part in reg.HighLowPart:
        yield Case(
            reg.Pack, (old, a), {0: Mask(np.roll(zero_padded(a.bits[0::2], 256), 128 * part.value))}, {"part": part}
        )
        yield Case(reg.UnPack, (old, a), {0: mask_of(a.bits.reshape(2, 128)[part.value])}, {"part": part})
