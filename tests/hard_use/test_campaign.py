"""Spoilt calls end in a result or an `rs.Error`: never another exception, a crash, a hang or a stray byte.

Each run spoils a seeded share of the calls, and fails for one of them that no case reaches: give that an example.
`HARD_USE_ROUNDS=3 pytest tests/hard_use` spoils them all, with three seeds, at about a quarter of an hour a round.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import regsim as rs
from tests.hard_use.examples import EXAMPLES
from tests.hard_use.stage import Breach, Case, run

ROUNDS = int(os.environ.get("HARD_USE_ROUNDS", "0"))
SHARES = {
    "kernel": ["--match", r"^(?!.*\b(reg|simt)\.)", "--every", "37", "--mutants", "20"],
    "vector": ["--match", r"\breg\.", "--every", "41", "--mutants", "8"],
    "threads": ["--match", r"\bsimt\.", "--every", "173", "--mutants", "8"],
}
RUNS = {f"seed {seed}": ["--seed", str(seed)] for seed in range(ROUNDS)} or SHARES


@pytest.mark.parametrize("name", RUNS)
def test_spoilt_calls(name, tmp_path):
    journal = tmp_path / "journal"
    command = [sys.executable, "-m", "tests.hard_use.campaign", "--journal", journal, *RUNS[name]]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, f"{journal.read_text().strip()}\n{done.stderr}"
    *rows, totals = map(json.loads, done.stdout.splitlines())
    assert [row for row in rows if "breach" in row or "unreached" in row] == []
    assert totals["cases"] / 20 < totals["results"] < totals["cases"]


@pytest.mark.parametrize(
    "source, says",
    [
        ("np.lib.stride_tricks.as_strided(gm(U8, 0).buffer.memory.data, (8193,))[-1] = 0", "outside its writable"),
        ("np.linalg.inv(np.zeros((2, 2)))", "raised LinAlgError"),
    ],
)
def test_a_breach_is_noticed(source, says):
    with pytest.raises(Breach, match=says):
        run(Case(source))


@pytest.mark.parametrize(
    "source",
    [
        "rs.GetSoftMaxMinTmpSize(np.array(3), 1, False)",
        "rs.GetTopKMaxMinTmpSize(8, 1, 1, 0, 0, rs.TopKMode.TOPK_NSMALL, 0, S8, rs.TopKConfig(sorted=gm(F32, 0)))",
        "rs.ShapeInfo(1, np.array(3))",
        "rs.MatmulApiStaticTiling(cfg=3)",
        "rs.SoftMax(ub(F32, 0), ub(F32, 1), rs.SoftMaxTiling(), (2, np.zeros((2, 2)), 2, 64))",
        "rs.CustomBufPool(rs.TPosition.A1, 4).GetCurAddr()",
    ],
)
def test_an_odd_operand_is_refused(source):
    assert [isinstance(error, rs.Error) for error in run(Case(source))] == [True]


def test_the_examples_are_valid():
    """Spoiling one that is refused already would reach little."""
    assert [(case.source, errors[0]) for case in EXAMPLES if (errors := run(case))] == []
