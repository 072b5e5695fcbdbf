"""The SIMT headers that are written by hand: short vectors and cooperative groups."""

from pathlib import Path

import numpy as np
import pytest

from regsim import cpp

pytestmark = pytest.mark.drafts


@pytest.fixture(scope="module")
def unit():
    return cpp.load(Path(__file__).with_name("threads.asc"))


def test_pairs(unit, engine):
    x, y, total = np.arange(1, 9, dtype="f2").reshape(4, 2), np.zeros((4, 4), "f4"), np.zeros(2, "f2")
    unit["pairs"][1, 4](x, y, total)
    assert y.tolist() == [[1 - 2 * a, 1 - b, 1, 1] for a, b in x[[1, 0, 3, 2]].tolist()]
    assert total.tolist() == [32, 20]


def test_groups(unit, engine):
    unit["groups"][1, 24](out := np.zeros((24, 5), "i4"))
    rows = [[28 + 1064 * (t // 8), t + t % 8 * 100, 16 >> t // 16, t // 8 * 8 + 2 + t % 2] for t in range(24)]
    assert out[:, :4].tolist() == rows and (out[::4, 4] == 0b111101).all()
