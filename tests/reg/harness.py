"""Runs many calls of register instructions in one vector function, and compares every operand afterwards."""

import itertools
from typing import Any, NamedTuple

import numpy as np

import regsim as rs
from regsim import reg
from regsim.formats import C32, COMPLEX, type_name
from tests import oracle

ONE, TWO = reg.RegTraitNumOne, reg.RegTraitNumTwo
ZEROING, MERGING = reg.MaskMergeMode.ZEROING, reg.MaskMergeMode.MERGING
UPDATE = reg.PostLiteral.POST_MODE_UPDATE

#: A function from an element type to its cases, by the name of an instruction or by the mnemonic of one of its forms.
ORACLES = {}
_seeds = itertools.count()
_CASES_PER_FUNCTION = 4


class Mask(NamedTuple):
    """A mask operand: 256 booleans."""

    bits: np.ndarray

    def lanes(self, count):
        return self.bits[:: 256 // count]


class Memory(NamedTuple):
    """A pointer operand, to the first of these elements."""

    elements: np.ndarray


class Case(NamedTuple):
    """An array operand is a register. `results` has, by position, the operands that the call changes."""

    function: Any
    operands: tuple
    results: dict
    options: dict = {}
    ulp: int = 0


def oracle_for(*names):
    def register(cases):
        ORACLES.update(dict.fromkeys(names, cases))
        return cases

    return register


def reseed():
    global _seeds
    _seeds = itertools.count()


def generator():
    return np.random.default_rng(next(_seeds))


def lane_counts(dtype):
    """The lanes of one register, and of a pair if the type can make one."""
    lanes = 256 // dtype.itemsize
    return (lanes, 2 * lanes) if dtype.itemsize == 8 or dtype == C32 else (lanes,)


def noise(dtype, count):
    return np.frombuffer(generator().bytes(count * np.dtype(dtype).itemsize), dtype).copy()


def numbers(dtype, arity, count):
    """Arrays with combinations of special values; arbitrary bits for types that only move."""
    if dtype.kind in "iuf" or dtype in COMPLEX or dtype.name == "bfloat16":
        return oracle.operands(dtype, arity, count, next(_seeds))
    return [noise(dtype, count) for _ in range(arity)]


def any_mask(density=0.7):
    """Arbitrary bits, those between lanes included."""
    return Mask(generator().random(256) < density)


def mask_of(lanes):
    bits = np.zeros(256, bool)
    bits[:: 256 // len(lanes)] = lanes
    return Mask(bits)


def raw(a):
    return np.ascontiguousarray(a).view(f"u{a.dtype.itemsize}")


def where(active, value, otherwise=None):
    return np.where(active, raw(value), 0 if otherwise is None else raw(otherwise)).view(value.dtype)


def zero_padded(a, lanes):
    return np.concatenate([raw(a), np.zeros(lanes - a.size, raw(a).dtype)]).view(a.dtype)


def _bytes(operand):
    if isinstance(operand, Mask):
        return np.packbits(operand.bits, bitorder="little")
    array = operand.elements if isinstance(operand, Memory) else operand
    return raw(array).view(np.uint8) if isinstance(array, np.ndarray) else None


def _fetch(kind, dtype, at):
    if kind == "scalar":
        return dtype
    if kind == "memory":
        return at.view(dtype)
    operand = reg.MaskReg() if kind == "mask" else reg.RegTensor(dtype, TWO if kind == "pair" else ONE)
    reg.LoadAlign(operand, at if kind == "mask" else at.view(dtype))
    return operand


def _keep(kind, dtype, at, operand):
    if kind == "mask":
        reg.StoreAlign(at, operand)
    elif kind in ("single", "pair"):
        reg.StoreAlign(at.view(dtype), operand, reg.CreateMask(np.uint8))


def _plan(operand, offset):
    if isinstance(operand, Mask):
        return "mask", None, offset
    if isinstance(operand, Memory):
        return "memory", operand.elements.dtype, offset
    if isinstance(operand, np.ndarray):
        return "single" if operand.nbytes == 256 else "pair", operand.dtype, offset
    return "scalar", operand, offset


def _calling(case):
    def call(operands):
        case.function(*operands, **case.options)

    return call


def _execute(ub, steps):
    for call, plans, changed in steps:
        operands = [_fetch(kind, dtype, ub + offset) for kind, dtype, offset in plans]
        call(operands)
        for (kind, dtype, offset), operand, keep in zip(plans, operands, changed):  # noqa: B905
            if keep is not None:
                _keep(kind, dtype, ub + offset, operand)


def _describe(case):
    shown = [type_name(each.dtype) + f"[{each.size}]" for each in case.operands if isinstance(each, np.ndarray)]
    return f"{case.function.__name__} on {', '.join(shown)} with {case.options}"


def check(cases):
    # The time to compile grows faster than a function's length.
    for first in range(0, len(cases), _CASES_PER_FUNCTION):
        _check_together(cases[first : first + _CASES_PER_FUNCTION])


def _check_together(cases):
    chunks, steps, size = [], [], 0
    for case in cases:
        plans = []
        for operand in case.operands:
            plans.append(_plan(operand, size))
            if (data := _bytes(operand)) is not None:
                chunks.append(np.pad(data, (0, -data.size % 32)))
                size += chunks[-1].size
        steps.append(
            (_calling(case), tuple(plans), tuple(case.results.get(k) is not None or None for k in range(len(plans))))
        )
    ub = np.concatenate(chunks)
    rs.simd_vf(_execute)(ub, tuple(steps))
    for case, (_, plans, _) in zip(cases, steps, strict=True):
        for position, (operand, (kind, _, offset)) in enumerate(zip(case.operands, plans, strict=True)):
            if position in case.results or kind == "memory":
                expected = case.results.get(position, operand)
                expected = expected.elements if isinstance(expected, Memory) else expected
                expected = _bytes(expected) if kind == "mask" else expected
                actual = ub[offset : offset + expected.nbytes].view(expected.dtype)
                if case.ulp:
                    oracle.assert_within_ulp(actual, expected, ulp=case.ulp)
                else:
                    np.testing.assert_array_equal(
                        raw(actual), raw(expected), f"operand {position} of {_describe(case)}"
                    )
