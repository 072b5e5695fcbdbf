"""Stories through register instructions, against the oracle."""

import numpy as np
import pytest

import regsim as rs
from regsim import reg
from tests.recording.oracle import agrees, numbers

F32, F16, U32, U16, U8 = np.float32, np.float16, np.uint32, np.uint16, np.uint8
L, S = reg.LoadDist, reg.StoreDist
MERGING, UPDATE = reg.MaskMergeMode.MERGING, reg.PostLiteral.POST_MODE_UPDATE
BLOCKS = reg.DataCopyMode.DATA_BLOCK_COPY
ODD = reg.CastTrait(reg.RegLayout.ONE, reg.SatMode.NO_SAT, reg.MaskMergeMode.ZEROING, reg.RoundMode.CAST_RINT)
pytestmark = pytest.mark.drafts


def backwards():
    index = reg.RegTensor(np.int32)
    reg.Arange(index, 0, order=reg.IndexOrder.DECREASE_ORDER)
    return index.view(U32)


def lanewise(x, a, b, c, some, every):
    reg.Mul(c, a, b, some)
    reg.Add(c, a, a, reg.CreateMask(F32, reg.MaskPattern.VL8), mode=MERGING)
    reg.Select(c, c, b, reg.CreateMask(F32, reg.MaskPattern.H))


def accumulate(x, a, b, c, some, every):
    reg.Move(c, a)
    reg.Move(c, b, reg.CreateMask(F32, reg.MaskPattern.Q))
    reg.MulAddDst(c, a, a, some)


def shuffles(x, a, b, c, some, every):
    reg.Interleave(b, c, a, b)
    reg.Gather(c, c, backwards())


def casts(x, a, b, c, some, every):
    half = reg.RegTensor(F16)
    reg.Cast(half, a, some, trait=ODD)
    reg.Duplicate(b, b, every)
    reg.Cast(c, half, reg.CreateMask(F16), trait=ODD)
    reg.Add(c, c, b, every)


def reductions(x, a, b, c, some, every):
    reg.ReduceDataBlock(a, a, some)
    reg.PairReduceElem(b, b, every)
    reg.Add(c, a, b, every)


def squeeze(x, a, b, c, some, every):
    reg.Squeeze(c, a, some)


def distributions(x, a, b, c, some, every):
    reg.LoadAlign(a, b, x, dist=L.DIST_DINTLV_B32)
    reg.LoadAlign(c, x + 8, dist=L.DIST_E2B_B32)
    reg.Add(c, c, b, every)


def scattered_loads(x, a, b, c, some, every):
    reg.Gather(a, x + 3, backwards(), some)
    reg.LoadAlign(b, x, 2, reg.CreateMask(F32, reg.MaskPattern.VL32), data_mode=BLOCKS)
    reg.Load(c, x + 5)
    reg.Add(c, c, b, every)
    reg.Add(c, c, a, every)


def streamed_load(x, a, b, c, some, every):
    stream = reg.UnalignReg()
    reg.LoadUnAlignPre(stream, x + 3)
    p = reg.LoadUnAlign(c, stream, x + 3, 7)
    reg.LoadUnAlign(c, stream, p)


@rs.simd_vf
def compute(body, x, z):
    a, b, c = reg.RegTensor(F32), reg.RegTensor(F32), reg.RegTensor(F32)
    every = reg.CreateMask(F32)
    reg.LoadAlign(a, x)
    reg.LoadAlign(b, x, reg.CreateAddrReg(F32, 1, 64))
    body(x, a, b, c, reg.CreateMask(F32, reg.MaskPattern.M3), every)
    reg.StoreAlign(z, c, every)


@pytest.mark.parametrize(
    "body", [lanewise, accumulate, shuffles, casts, reductions, squeeze, distributions, scattered_loads, streamed_load]
)
@pytest.mark.sweep
def test_each_kind_of_instruction(body, engine):
    agrees(lambda x, z: compute(body, x, z), [numbers(F32, 128)], np.zeros(64, F32), [0, 1, 6, 9, 30, 31, 39, 63])


def two_registers(z, a, b, some):
    reg.StoreAlign(z, a, b, some, dist=S.DIST_INTLV_B32)


def packed(z, a, b, some):
    reg.StoreAlign(z.view(U16), a.view(U16), some, dist=S.DIST_PACK_B32)
    reg.StoreAlign(z + 39, b, some, dist=S.DIST_FIRST_ELEMENT_B32)


def scattered_stores(z, a, b, some):
    reg.Scatter(z, a, backwards(), some)
    reg.StoreAlign(z + 64, b, 2, reg.CreateMask(U32, reg.MaskPattern.VL32), data_mode=BLOCKS)


def streamed_store(z, a, b, some):
    stream = reg.UnalignReg()
    p = reg.StoreUnAlign(z + 1, a, stream, 9)
    p = reg.StoreUnAlign(p, b, stream, 30)
    reg.StoreUnAlignPost(p, stream, 0)
    reg.Store(z + 81, a, 3)


def compaction(z, a, b, some):
    stream, kept = reg.UnalignReg(), reg.RegTensor(U32)
    for source in (a, b):
        reg.Squeeze(kept, source, some, store=reg.GatherMaskMode.STORE_REG)
        reg.StoreUnAlign(z, kept, stream)
    reg.StoreUnAlignPost(z, stream)


def mask_as_data(z, a, b, some):
    large = reg.MaskReg()
    reg.Compares(large, a, 5, reg.CreateMask(U32), mode=rs.CMPMODE.GT)
    reg.StoreAlign(z, large)


@rs.simd_vf
def store(body, x, z):
    a, b = reg.RegTensor(U32), reg.RegTensor(U32)
    reg.LoadAlign(a, x)
    reg.LoadAlign(b, x + 64)
    body(z, a, b, reg.CreateMask(U32, reg.MaskPattern.M3))


@pytest.mark.parametrize("body", [two_registers, packed, scattered_stores, streamed_store, compaction, mask_as_data])
@pytest.mark.sweep
def test_each_kind_of_store(body):
    agrees(lambda x, z: store(body, x, z), [numbers(U32, 128)], np.zeros(128, U32), [0, 1, 3, 10, 23, 39, 43, 72, 83])


@rs.simd_vf
def swapping_sums(x, z, passes):
    a, b, held = reg.RegTensor(F32), reg.RegTensor(F32), reg.RegTensor(F32)
    reg.Duplicate(a, 0.0)
    reg.Duplicate(b, 0.0)
    for i in range(passes):
        reg.LoadAlign(held, x + 64 * i)
        if i % 3:
            reg.Add(held, held, a, reg.CreateMask(F32))
        reg.Move(a, b)
        reg.Move(b, held)
    reg.StoreAlign(z, b, reg.CreateMask(F32))


def test_registers_are_followed_round_loops_and_through_branches(engine):
    agrees(lambda x, z: swapping_sums(x, z, 8), [numbers(F32, 512)], np.zeros(64, F32), [5])


def test_the_halves_of_a_pair():
    @rs.simd_vf
    def high_words(x, z):
        pair = reg.RegTensor(np.int64, reg.RegTraitNumTwo)
        reg.LoadAlign(pair, x.view(np.int64))
        reg.StoreAlign(z, pair.reg[1], reg.CreateMask(U32))

    agrees(high_words, [numbers(U32, 128)], np.zeros(64, U32), [0, 40])


def test_a_scalar_read_in_a_function_gives_a_superset(engine):
    @rs.simd_vf
    def scale(x, z):
        a, every = reg.RegTensor(F32), reg.CreateMask(F32)
        reg.LoadAlign(a, x)
        z[70] = x[3] + x[4]
        reg.Muls(a, a, x[9], every)
        reg.StoreAlign(z, a, every)

    (story, _) = agrees(scale, [numbers(F32, 64)], np.zeros(72, F32), [2, 70], exact=False)
    assert "SUPERSET" in str(story) and "This is a superset" in str(story)
