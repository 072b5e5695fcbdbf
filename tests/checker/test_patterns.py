"""Correct kernels raise no alarm, and each of their synchronisations is missed when it is taken out."""

import re
import runpy
from pathlib import Path

import pytest

import regsim as rs
from tests.checker import patterns

ROWS = Path(patterns.__file__).read_text().splitlines()
SYNCHRONISES = re.compile(
    r" +(flag|hand_over|rs\.(PipeBarrier|SyncAll|SetFlag|WaitFlag|Mutex\.\w+)|reg\.LocalMemBar)\("
)
#: Calls that come in pairs also go together, since half a pair is a fault of its own.
PAIRED = re.compile(r"rs\.(?:\w+Flag|Mutex\.\w+)\(([\w.]+)")


def find_removals():
    """For each kernel, the sets of rows to take out."""
    removals, pairs = {}, {}
    for number, row in enumerate(ROWS):
        if row.startswith("def "):
            name = row[4 : row.index("(")]
        elif SYNCHRONISES.match(row):
            removals.setdefault(name, []).append([number])
            if paired := PAIRED.search(row):
                pairs.setdefault((name, paired[1]), []).append(number)
    for (name, _), numbers in pairs.items():
        removals[name].append(numbers)
    return removals


REMOVALS = find_removals()


@pytest.mark.parametrize("name", REMOVALS)
def test_a_correct_kernel_raises_no_alarm(name, engine):
    getattr(patterns, name)()


@pytest.mark.parametrize("name", REMOVALS)
def test_it_gives_the_same_result_without_checks(name):
    with rs.config(checks=False):
        getattr(patterns, name)()


@pytest.mark.parametrize(
    "name, numbers",
    [pytest.param(name, each, id=f"{name}-{each[0] + 1}x{len(each)}") for name in REMOVALS for each in REMOVALS[name]],
)
@pytest.mark.sweep
def test_a_removal_is_reported_or_redundant(name, numbers, tmp_path, engine):
    path = tmp_path / "mutant.py"
    path.write_text("\n".join(re.sub(r"\S.*", "pass", row) if k in numbers else row for k, row in enumerate(ROWS)))
    mutant, first = runpy.run_path(str(path))[name], ROWS[numbers[0]]
    if "# redundant" in first:
        mutant()
        return
    with pytest.raises(rs.KernelError) as caught:
        mutant()
    if len(numbers) == 1 and PAIRED.search(first):
        assert caught.value.code in ("deadlock", "sync-misuse", "pipe-hazard")
    elif "SyncAll" in first:
        assert caught.value.code in ("core-race", "pipe-hazard", "uninitialized")
    else:
        assert caught.value.code == ("missing-membar" if "LocalMemBar" in first else "pipe-hazard"), str(caught.value)
