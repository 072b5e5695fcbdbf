import threading

import numpy as np
import pytest

import regsim as rs
from regsim.options import options
from tests.support import fault, gm, launch, ub


@pytest.fixture(autouse=True)
def own_environment(monkeypatch):
    for name in ("ARCH", "ENGINE", "CHECKS", "IGNORE"):
        monkeypatch.setenv(f"REGSIM_{name}", "")


def test_a_variable_counts_whenever_it_is_set(monkeypatch):
    assert options().arch == 3510
    monkeypatch.setenv("REGSIM_ARCH", "2201")
    assert options().arch == 2201


def test_set_config_sets_the_defaults_of_every_thread():
    seen = []
    with rs.config(engine="python"):
        rs.set_config(arch=2201, engine="jit", checks=False, ignore={"deadlock", "capacity"})
        thread = threading.Thread(target=lambda: seen.append(options()))
        thread.start()
        thread.join()
        assert options() == (2201, "python", False, {"deadlock", "capacity"})
    assert seen == [options()] == [(2201, "jit", False, {"deadlock", "capacity"})]
    rs.set_config(ignore=())
    assert options() == (2201, "jit", False, frozenset())


def test_set_config_changes_nothing_if_it_is_refused():
    with pytest.raises(rs.UsageError, match="engine is"):
        rs.set_config(arch=2201, engine="fast")
    with pytest.raises(rs.UsageError, match="for the host"):
        launch(lambda: rs.set_config(arch=2201))
    assert options().arch == 3510


def test_config_without_with_says_so_in_a_notebook_too():
    with pytest.warns(UserWarning, match="set_config"):
        assert "without `with`" in repr(rs.config(arch=2201))


def test_a_comment_ignores_its_codes_on_its_line_alone():
    def copy_short(z, case):
        rs.Duplicate(tile := ub(np.float32, 16), 1.0, 16)
        rs.PipeBarrier(rs.PIPE_ALL)
        if case == "ignored":
            rs.DataCopy(gm(z), tile, 12)  # the tail is padding; regsim: ignore[capacity, truncated-copy]
        elif case == "other code":
            rs.DataCopy(gm(z), tile, 12)  # regsim: ignore[capacity]
        elif case == "in a string":
            rs.DataCopy(gm(z), tile, "# regsim: ignore[truncated-copy]".count("") - 21)
        else:
            rs.DataCopy(gm(z), tile, 12)  # regsim: ignore[truncated]

    z = np.zeros(16, np.float32)
    launch(copy_short, z, "ignored")
    assert z.sum() == 8
    for case in ("other code", "in a string"):
        with fault("truncated-copy"):
            launch(copy_short, z, case)
    with pytest.raises(rs.UsageError, match="'truncated' is not a code"):
        launch(copy_short, z, "misspelt")
