"""Registers are objects with identity, through branches and loops as in plain Python."""

import numpy as np
import pytest

import regsim as rs
from regsim import reg
from tests.support import F32

UNROLL = 3


def loaded(pointer):
    register = reg.RegTensor(pointer.dtype)
    reg.LoadAlign(register, pointer)
    return register


def test_a_mask_from_the_previous_pass_is_not_the_current_one(engine):
    @rs.simd_vf
    def lagging(x, z, n):
        a, mask = loaded(x), reg.CreateMask(F32, reg.MaskPattern.VL1)
        for i in range(3):
            previous = mask
            mask, n = reg.UpdateMask(F32, n)
            reg.StoreAlign(z + 64 * i, a, previous)

    z = np.zeros((3, 64), F32)
    lagging(np.ones(64, F32), z, 70)
    assert z.sum(1).tolist() == [1, 64, 6]


@pytest.mark.parametrize("passes", [0, 1, 2, 5])
def test_swapped_registers_keep_their_identities(engine, passes):
    @rs.simd_vf
    def fibonacci(x, passes):
        a, b, full = loaded(x), loaded(x + 64), reg.CreateMask(F32)
        for _ in range(passes):
            reg.Add(a, a, b, full)
            a, b = b, a
        reg.LocalMemBar(reg.MemType.VEC_LOAD, reg.MemType.VEC_STORE)
        reg.StoreAlign(x, a, full)
        reg.StoreAlign(x + 64, b, full)

    x = np.ones((2, 64), F32)
    fibonacci(x, passes)
    assert x[:, 0].tolist() == [1, 1, 2, 3, 5, 8, 13][passes : passes + 2]


def test_a_list_of_registers_unrolls_the_loops_that_index_it(engine, monkeypatch):
    @rs.simd_vf
    def column_sums(x, z, rows):
        sums, full = [reg.RegTensor(F32) for _ in range(UNROLL)], reg.CreateMask(F32)
        for total in sums:
            reg.Duplicate(total, 0)
        for row in range(rows):
            for k in range(UNROLL):
                reg.Add(sums[k], sums[k], loaded(x + (row * UNROLL + k) * 64), full)
        k = 0
        while k < len(sums):
            reg.StoreAlign(z + 64 * k, sums[k], full)
            k += 1

    for width in (3, 2):
        monkeypatch.setitem(globals(), "UNROLL", width)
        x, z = np.arange(4 * width * 64, dtype=F32).reshape(4, -1), np.zeros(width * 64, F32)
        column_sums(x, z, 4)
        np.testing.assert_array_equal(z, x.sum(0))


@pytest.mark.parametrize("n", [0, 1, 2])
def test_a_helper_returns_one_of_several_registers(engine, n):
    def pick(given, x, n):
        if n == 0:
            return given
        if n == 1:
            return loaded(x + 64)
        return loaded(x + 128)

    @rs.simd_vf
    def double_choice(x, z, n):
        given, full = loaded(x), reg.CreateMask(F32)
        chosen = pick(given, x, n)
        reg.StoreAlign(z + 64, given, full)
        reg.Add(chosen, chosen, chosen, full)
        reg.StoreAlign(z, chosen, full)

    z = np.zeros((2, 64), F32)
    double_choice(np.repeat(F32([1, 10, 100]), 64), z, n)
    assert z[:, 0].tolist() == [2 * 10**n, 1]


def test_a_register_does_not_outlive_its_function():
    outside = reg.RegTensor.from_numpy(np.ones(64, F32))

    @rs.simd_vf
    def store(z):
        reg.StoreAlign(z, outside, reg.CreateMask(F32))

    with pytest.raises(rs.CompileError, match="registers last for one vector function"):
        store(np.zeros(64, F32))
