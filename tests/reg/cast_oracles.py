"""The manual's table of casts, and where each puts its lanes."""

import itertools

import numpy as np

import regsim as rs
from regsim import formats, reg
from tests import oracle
from tests.reg.harness import ZEROING, Case, any_mask, generator, noise, oracle_for, raw, where

_NAMES = {"S4": "S4X2", "E2M1": "E2M1X2", "E1M2": "E1M2X2"}
ROUNDINGS = ("RINT", "ROUND", "FLOOR", "CEIL", "TRUNC")
_TABLE = {
    ("UNKNOWN",): "S4>S16,F16,BF16 S8>S16,S32,F16 U8>U16,U32,F16 S16>S32,U32,F32 U16>U32 S32>S64 F16>F32 BF16>F32 "
    "HIF8>F16,F32 E4M3>F32 E5M2>F32 E2M1>BF16 E1M2>BF16 E8M0>BF16 BF16>E8M0 "
    "S16>S4,U8 U16>U8 S32>U8,S16,U16 U32>U8,S16,U16 S64>S32",
    ROUNDINGS: "S16>F16 S32>F32 S64>F32 F16>S32,BF16 BF16>E2M1,E1M2 F16>S4,S8,U8,S16 BF16>S32,F16 F32>S16,S32,S64,BF16",
    (*ROUNDINGS, "ODD"): "F32>F16",
    ("RINT",): "F32>E4M3,E5M2",
    ("ROUND", "HYBRID"): "F16>HIF8 F32>HIF8",
}


def _type(name):
    return getattr(formats, _NAMES.get(name, name))


#: The names of the rounding modes of each (source, target).
PAIRS = {
    (_type(entry.split(">")[0]), _type(target)): modes
    for modes, entries in _TABLE.items()
    for entry in entries.split()
    for target in entry.split(">")[1].split(",")
}


def trait(layout, mode, sat_mode=reg.SatMode.SAT):
    round_mode = rs.RoundMode[mode if mode == "UNKNOWN" else "CAST_" + mode]
    return reg.CastTrait(reg.RegLayout(layout), sat_mode, ZEROING, round_mode)


def clamps_by_default(target):
    """At kernel entry CTRL decides, and only casts to integers saturate."""
    return target.kind in "iu" or target == formats.S4X2


def with_e8m0_nan(converted):
    """The vendor's routine for e8m0 makes a NaN of its own."""
    return np.where(raw(converted) == 0x7FFF, 0x7FC0, raw(converted)).astype("u2").view(converted.dtype)


def _case(source, target, source_lanes, target_lanes, layout, mode):
    a, mask, old = oracle.samples(source, source_lanes, layout), any_mask(), noise(target, target_lanes)
    active, expected = mask.lanes(source_lanes), np.zeros(target_lanes, target)

    def convert(lanes):
        return oracle.convert(lanes, target, mode, clamps_by_default(target))

    if source in formats.PAIRS:
        expected = where(active[layout::4].repeat(2), convert(oracle.unpack_nibbles(a[layout::4])))
    elif target in formats.PAIRS:
        expected[layout::4] = where(active[0::2], oracle.pack_nibbles(convert(a)))
    elif source_lanes >= target_lanes:
        chosen = slice(layout, None, source_lanes // target_lanes)
        expected = where(active[chosen], convert(a[chosen]))
    else:
        raw(expected)[layout :: target_lanes // source_lanes] = raw(where(active, convert(a)))
    results = {0: expected}
    if source == formats.E8M0:
        results = {
            0: where(mask.lanes(128), with_e8m0_nan(expected)),
            1: where(active[chosen], raw(a)[chosen].astype("u2")),
        }
    elif target == formats.E8M0:
        results[1] = raw(expected)[layout::2].astype("u2")
    return Case(reg.Cast, (old, a, mask), results, {"trait": trait(layout, mode)})


@oracle_for("Cast")
def casts(source):
    for target, modes in ((second, modes) for (first, second), modes in PAIRS.items() if first == source):
        widths = sorted((source.itemsize, target.itemsize))
        layouts = range(4 if {source, target} & set(formats.PAIRS) else widths[1] // widths[0])
        # Narrow sources meet every mode in the test of all their values.
        modes = modes if source.itemsize > 2 else generator().permutation(modes)[: len(layouts)].tolist()
        for _, layout, mode in zip(
            range(max(len(layouts), len(modes))), itertools.cycle(layouts), itertools.cycle(modes)
        ):
            yield _case(source, target, 256 // source.itemsize, 256 // target.itemsize, layout, mode)
        if widths[1] == 8:
            yield _case(source, target, 64, 64, 0, modes[0])
