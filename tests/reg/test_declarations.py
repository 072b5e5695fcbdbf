"""Every declared instruction, on every declared type, against its oracle."""

import os

import numpy as np
import pytest

import regsim as rs
from regsim import reg
from regsim.reg.declarations import DECLARATIONS
from tests.reg import cast_oracles, harness, lane_oracles, memory_oracles  # noqa: F401
from tests.reg.harness import ORACLES
from tests.support import flag, gm, launch, ub

#: Its input is set in a kernel's body, so it has a test of its own below.
SEPARATE = {"MoveMask"}
#: The first of the instructions that share an oracle stands for them all.
LEADERS = list({cases: name for name, cases in reversed(ORACLES.items())}.values())


def cases_of(name):
    harness.reseed()
    by_type = [list(ORACLES[name](dtype)) for dtype in DECLARATIONS[name].types[3510] or (None,)]
    assert all(by_type), f"a type of {name} has no case"
    return [case for cases in by_type for case in cases]


def test_every_declaration_has_an_oracle():
    assert set(DECLARATIONS) == set(ORACLES) | SEPARATE
    for name, cases in ORACLES.items():
        leader = next(each for each in LEADERS if ORACLES[each] is cases)
        assert DECLARATIONS[name].types == DECLARATIONS[leader].types


def test_every_declaration_is_public_and_documented():
    for name, declaration in DECLARATIONS.items():
        function = getattr(reg, name)
        assert name in reg.__all__ and function.declaration is declaration and function.__doc__
        assert declaration.mnemonic.startswith("RV_") and not declaration.types[2201]


@pytest.mark.parametrize("name", LEADERS)
def test_against_the_oracle(name, engine):
    cases = cases_of(name)
    if engine == "jit" and not os.environ.get("COMPILE_EVERY_CASE"):
        # Both engines run one definition, and compiling a case takes fifty times as long as interpreting it.
        chosen = np.random.default_rng(0).permutation(len(cases))[: max(4, len(cases) // 4)]
        cases = [cases[k] for k in chosen]
    # Tracking would double that time, and test_tracking.py has it on both engines.
    with rs.config(checks=engine == "python"):
        harness.check(cases)


def test_mask_operations(engine):
    harness.check(list(lane_oracles.mask_operations()))


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
def test_move_mask_repeats_the_bits_of_set_vector_mask(dtype, engine):
    words, result = np.array([0x0123456789ABCDEF, 0xF0E1D2C3B4A59687], np.uint64), np.zeros(32, np.uint8)

    @rs.simd_vf
    def save(target):
        reg.StoreAlign(target, reg.MoveMask(dtype))

    def body(out):
        local = ub(np.uint8, 32)
        rs.SetVectorMask(np.float16, int(words[1]), int(words[0]))
        save(local.GetPhyAddr())
        flag(rs.HardEvent.V_MTE3)
        rs.DataCopy(gm(out), local, 32)

    launch(body, result)
    bits = np.unpackbits(words.view(np.uint8), bitorder="little").repeat(np.dtype(dtype).itemsize)
    np.testing.assert_array_equal(np.unpackbits(result, bitorder="little"), bits[:256])
