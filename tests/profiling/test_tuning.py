"""Each cause of lost time has a slow kernel and a quick twin. The profile must rank them, and name the line."""

import numpy as np
import pytest

import regsim as rs
from examples import tuning
from regsim import cpp, reg
from tests.profiling.samples import spin
from tests.support import F32, launch, twins, ub

pytestmark = pytest.mark.drafts
BLOCKS = reg.DataCopyMode.DATA_BLOCK_COPY


def profiled(run, *arguments, **options):
    with rs.profile(**options) as p:
        run(*arguments)
    assert sum(p.critical_path.values()) == pytest.approx(p.cycles)
    return p


def advised(p, kind):
    return [each.line.text for each in p.advice if each.kind == kind]


def test_the_stages_of_the_manual_are_current(request):
    page = (request.config.rootpath / "docs" / "profiling.md").read_text()
    first, *later = profiles = [tuning.profile(*stage) for stage in tuning.STAGES.values()]
    assert str(first).partition("\n\n172")[0] in page and all(f"| {p.cycles:,} |" in page for p in profiles)
    assert [[each.kind for each in p.advice] for p in profiles] == [
        ["idle-cores", "single-buffer", "small-copy"], ["idle-cores", "chain"], ["idle-cores"], [],
    ]  # fmt: skip
    assert "InitBuffer(tiles" in advised(first, "single-buffer")[0] and "MulAddDst" in advised(later[0], "chain")[0]
    assert (first.bound, later[-1].bound) == ("idle cores", "bandwidth")


def test_a_chain_gives_way_to_the_ports():
    one, many = (profiled(spin, np.ones(64, F32), 1000, chains) for chains in (1, 16))
    assert (one.bound, many.bound) == ("chain", "issue") and "Adds" in next(iter(one.critical_path)).text


@rs.simd_vf
def nested(x, outer, inner):
    a, mask = reg.RegTensor(F32), reg.CreateMask(F32)
    reg.Duplicate(a, 1.0)
    for row in range(outer):
        for k in range(inner):
            reg.StoreAlign(x + (row * inner + k) * 64, a, mask)


def test_the_longer_loop_belongs_inside(engine):
    short, long = (profiled(nested, np.ones(64 * 200, F32), *shape) for shape in ((100, 2), (2, 100)))
    assert short.cycles > 1.7 * long.cycles and short.counts == long.counts
    assert advised(short, "short-loop") == ["for k in range(inner):"] and not advised(long, "short-loop")


def test_a_pragma_removes_a_loop_but_not_a_chain(tmp_path, engine):
    (source := tmp_path / "sums.asc").write_text("""#include "kernel_operator.h"
        using namespace AscendC::Reg;
        __simd_vf__ void total(__ubuf__ float* x, uint16_t rows) {
            RegTensor<float> a, sum; MaskReg all = CreateMask<float>();
            Duplicate(sum, 0.0f);
        #if UNROLLED
        #pragma unroll 4
        #endif
            for (uint16_t row = 0; row < rows; ++row) { LoadAlign(a, x + 64 * row); Add(sum, sum, a, all); }
            StoreAlign(x, sum, all);
        }""")
    plain, unrolled = (
        profiled(cpp.load(source, define={"UNROLLED": k})["total"], np.ones(6400, F32), 100) for k in (0, 1)
    )
    assert unrolled.cycles == pytest.approx(plain.cycles, rel=0.03) and plain.bound == unrolled.bound == "chain"


@twins
def test_more_registers_than_the_chip_has(engine, fixed):
    @rs.simd_vf
    def wide(x, count):
        mask, rows = reg.CreateMask(F32), [reg.RegTensor(F32) for _ in count]
        for row in rows:
            reg.LoadAlign(row, x)
        for row in rows[1:]:
            reg.Add(rows[0], rows[0], row, mask)

    p = profiled(wide, np.ones(64, F32), (0,) * (32 if fixed else 40))
    assert advised(p, "spill") == ([] if fixed else ["reg.Add(rows[0], rows[0], row, mask)"])
    assert p.counts["RV_VLD"] == (32 if fixed else 40) and (p.cycles < 250) == fixed


@twins
def test_more_masks_than_the_chip_has(engine, fixed):
    @rs.simd_vf
    def masked(x, count):
        a, masks = reg.RegTensor(F32), [reg.UpdateMask(F32, k + 1)[0] for k in count]
        reg.LoadAlign(a, x)
        for mask in masks:
            reg.Abs(a, a, mask)

    assert bool(advised(profiled(masked, np.ones(64, F32), tuple(range(8 if fixed else 9))), "spill")) != fixed


@rs.simd_vf
def scatter_blocks(x, stride):
    a, mask = reg.RegTensor(F32), reg.CreateMask(F32)
    reg.Duplicate(a, 1.0)
    for row in range(200):
        reg.StoreAlign(x + row // 25 * 8, a, stride, mask, data_mode=BLOCKS)


@pytest.mark.parametrize("stride, beats", [(9, 1), (10, 2), (12, 4), (8, 8), (144, 8)])
@pytest.mark.sweep
def test_blocks_in_one_bank_group_are_stored_in_turn(engine, stride, beats):
    with rs.config(checks=False):
        p = profiled(scatter_blocks, np.ones(16384, F32), stride)
    assert p.busy["RVECST"] == 200 * beats and bool(advised(p, "bank-conflict")) == (beats > 1)


@pytest.mark.parametrize(
    "addresses, block_stride, beats",
    [
        ((0x20000, 0, 0x10100), 1, 1), ((0x10000, 0, 0x4000), 1, 2), ((0x14100, 0, 0x10000), 1, 2),
        ((0x4000, 0, 0x10100), 1, 1), ((0x4020, 0, 0x10100), 1, 2), ((0x20000, 0x100, 0x10000), 16, 8),
    ],
)  # fmt: skip
def test_the_bank_conflicts_that_the_manual_lists_for_atlas_a2(addresses, block_stride, beats):
    def body():
        tensors = (ub(F32, 4096 * (1 + (k == 1)), at) for k, at in enumerate(addresses))
        rs.Add(*tensors, 64, 32, (1, block_stride, 1, 8, 8 * (block_stride == 1), 8))

    with rs.config(arch=2201, checks=False):
        p = profiled(launch, body)
    assert p.busy["VECTOR"] - 22 == pytest.approx(32 * beats, abs=17 * (beats > 2))
    assert bool(advised(p, "bank-conflict")) == (beats > 1)


@pytest.mark.parametrize("barrier", [False, True])
def test_the_compiler_may_fuse_membase_calls(barrier):
    def body():
        x = ub(F32, 4096)
        rs.Duplicate(x, 1.0, 4096)
        for _ in range(6):
            if barrier:
                rs.PipeBarrier(rs.PIPE_V)
            rs.Muls(x, x, 2.0, 4096)

    apart, fused = (profiled(launch, body, vf_fusion=each).cycles for each in (False, True))
    assert fused == apart if barrier else fused < 0.6 * apart


@rs.simd_vf
def column_maxima(x, rows, ways):
    value, mask, bests = reg.RegTensor(F32), reg.CreateMask(F32), [reg.RegTensor(F32) for _ in ways]
    for column in range(4):
        for best in bests:
            reg.Duplicate(best, 0.0)
        for row in range(0, rows, len(ways)):
            for way in ways:
                reg.LoadAlign(value, x + (row + way) * 256 + column * 64)
                reg.Max(bests[way], bests[way], value, mask)
        reg.StoreAlign(x + column * 64, bests[0], mask)


@pytest.mark.parametrize("ways, published", [((0,), 510), ((0, 1, 2), 358)])
def test_two_figures_of_the_vendors_simulator(ways, published):
    """From the README of simd_vf_story in cann-samples: the maxima of 78 rows, with one accumulator or several."""
    assert profiled(column_maxima, np.ones(78 * 256, F32), 78, ways).busy["VECTOR"] == pytest.approx(
        published, rel=0.15
    )
