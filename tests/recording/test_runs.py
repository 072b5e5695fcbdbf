"""What a record answers, and what it refuses."""

import tracemalloc

import numpy as np
import pytest

import regsim as rs
from regsim import reg, simt, testing
from regsim.recording import walk
from tests.support import fault, gm, ub

F32 = np.float32


@rs.simd_vf
def double(x, z, n: rs.uint32_t):
    a = reg.RegTensor(F32)
    for i in range(rs.CeilDivision(n, 64)):
        mask, n = reg.UpdateMask(F32, n)
        reg.LoadAlign(a, x + 64 * i)
        reg.Add(a, a, a, mask)  # <i>doubled</i> &
        reg.StoreAlign(z + 64 * i, a, mask)


def ramp(count):
    return np.arange(count, dtype=F32)


def test_a_store_that_a_mask_held_back_is_named(engine):
    x, z = ramp(70), np.zeros((7, 10), F32)
    with rs.record() as run:
        double(x, z, 69)
    (step,) = (story := run.why(z, (-1, 9))).steps
    assert (step.name, step.lane, step.masked_off, step.value, step.core) == ("StoreAlign", 5, True, None, None)
    assert "z[6, 9] = 0.0 was never written" in str(story) and story.choices[0].name == "UpdateMask"
    assert story.inputs(z).tolist() == [69] and not story.inputs(x).size
    assert np.flatnonzero(~run.written(z)).tolist() == [69] and run.read(x).all() and not run.read(z).any()


def test_a_membase_mask_is_named_too():
    x = ramp(64)
    with rs.record() as run, rs.core():
        tile = rs.LocalTensor.from_numpy(x)
        rs.Adds(tile, tile, 1.0, 64)
        rs.Muls(tile, tile, 2.0, 10, 1, (1, 1, 8, 8))
    assert [(step.name, step.masked_off) for step in run.why(tile, 10).steps] == [("Muls", True), ("Adds", False)]
    assert [step.value for step in run.why(tile, 9).steps] == [20, 10] and run.why(tile, 9).inputs(x).tolist() == [9]


def test_a_register_at_the_prompt_outlives_other_calls():
    x = ramp(64)
    with rs.record() as run, rs.core():
        tile, a = rs.LocalTensor.from_numpy(x), reg.RegTensor(F32)
        reg.LoadAlign(a, tile.GetPhyAddr())
        rs.Duplicate(tile, 0.0, 64)
        reg.StoreAlign(tile.GetPhyAddr(), a, reg.CreateMask(F32))
    assert run.why(tile, 3).inputs(x).tolist() == [3]


def test_calls_are_joined_unless_the_host_has_changed_the_element():
    x, y, z = ramp(128), np.zeros(128, F32), np.zeros(64, F32)
    with rs.record() as run:
        for start in (0, 64):
            double(x[start:], y[start:], 64)
        y[66] = -1
        double(y[64:], z, 64)
    assert (run.why(z, 1).inputs(x).tolist(), len(run.why(z, 1).steps)) == ([65], 6)
    assert (run.why(z, 2).inputs(x).tolist(), run.why(z, 2).inputs(y).tolist()) == ([], [66])


def test_the_log_has_registers_and_masks(engine):
    with rs.record() as run:
        double(ramp(70), np.zeros(70, F32), 70)
    assert [entry.name for entry in run.log()] == ["UpdateMask", "LoadAlign", "Add", "StoreAlign"] * 2
    _, add = run.log(line=run.log()[2].lineno)
    assert add.mask.tolist() == [True] * 6 + [False] * 58
    assert add.registers["dst_reg"][:7].tolist() == [128, 130, 132, 134, 136, 138, 0]
    assert add.registers["src_reg0"].undefined.sum() == 58 and "?" in repr(add) and "(0.0)" in add._repr_html_()
    assert not run.log(core=1)


@rs.kernel
def copy_tiles(x, z, tiles):
    tile = ub(F32, 1024)
    for k in range(rs.GetBlockIdx() * tiles, (rs.GetBlockIdx() + 1) * tiles):
        rs.DataCopy(tile, gm(x)[1024 * k], 1024)
        rs.PipeBarrier(rs.PIPE_ALL)
        rs.DataCopy(gm(z)[1024 * k], tile, 1024)
        rs.PipeBarrier(rs.PIPE_ALL)


def test_a_run_that_ends_in_a_fault_is_recorded_until_then():
    x, z = ramp(3072), np.zeros(3072, F32)
    with fault("out-of-bounds"), rs.record() as run:
        copy_tiles[2](x, z, 2)
    assert run.why(z, 3000).inputs(x).tolist() == [3000]
    assert [entry.name for entry in run.log(core=1)] == ["DataCopy"] * 2


@rs.simt_vf
def spin(x, passes):
    for _ in range(passes):
        x[simt.threadIdx.x] += 1


BIG = np.zeros((2, 1 << 20), F32)
LONG_RUNS = {
    "copies": lambda: copy_tiles[1](*BIG, 1024),
    "registers": lambda: [double(BIG[0, :8192], BIG[1, :8192], 8192) for _ in range(100)],
    "threads": lambda: spin[1, 32](BIG[0, :32], 100_000),
}


@pytest.mark.parametrize("name", LONG_RUNS)
def test_memory_stays_within_the_limit(name):
    most = 1 << 20

    def run_too_long():
        with pytest.raises(rs.UsageError, match="max_bytes"), rs.record(max_bytes=most) as run:
            LONG_RUNS[name]()
        return run

    run_too_long()
    tracemalloc.start()
    try:
        run, (held, _) = run_too_long(), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert most / 2 < held < 1.2 * most and run.nbytes <= most
    with pytest.raises(rs.UsageError, match="max_bytes"):
        run.why(BIG, 0)
    LONG_RUNS[name]()


def test_a_long_story_keeps_its_newest_steps_and_all_its_inputs(monkeypatch):
    monkeypatch.setattr(walk, "MOST_STEPS", 10)
    x = ramp(32)
    with rs.record() as run:
        spin[1, 32](x, 300)
    story = run.why(x, 7)
    assert (len(story.steps), story.omitted, story.inputs(x).tolist()) == (10, 590, [7])
    assert len(str(story).splitlines()) < 25


def test_other_observers_see_the_same():
    x, z = ramp(70), np.zeros(70, F32)
    with rs.profile() as alone:
        double(x, z, 70)
        spin[1, 32](z, 1)
    with rs.profile() as beside, testing.coverage() as seen, rs.record() as run:
        double(x, z, 70)
        spin[1, 32](z, 1)
    assert beside.counts == alone.counts and not seen.unrun and run.why(z, 3).inputs(x).tolist() == [3]


def test_a_page_keeps_the_users_text_as_text(tmp_path):
    x, z = ramp(64), np.zeros(64, F32)
    with rs.record() as run:
        double(x, z, 64)
    run.why(z, 0).save(path := tmp_path / "a story.html")
    assert "&lt;i&gt;doubled&lt;/i&gt; &amp;" in (page := path.read_text(encoding="utf-8")) and "http" not in page
    with pytest.raises(AssertionError, match="There is no story"):
        testing.assert_close(z.copy(), 1, run=run)


def test_misuse_is_refused_in_words(tmp_path):
    x, z = ramp(64), np.zeros(64, F32)
    with rs.record() as run:
        double(x, z, 64)
        with pytest.raises(rs.UsageError, match="not inside another"), rs.record():
            pass
    calls = [lambda index=index: run.why(z, index) for index in (64, -65, 1.0, (1, 1), None, True)]
    calls += [lambda array=array: run.written(array) for array in (z.copy(), [1], z[::2])]
    calls += [lambda: run.log(line="x"), lambda: rs.record().why(z, 0), lambda: rs.record(max_bytes=-1), run.__enter__]
    for call in [*calls, lambda: run.why(z, 0).save(tmp_path / "a.txt"), lambda: run.why(z, 0).inputs(3)]:
        with pytest.raises(rs.UsageError):
            call()
