import os

import pytest

import regsim as rs
from regsim.files import require_writable, write_whole


def test_a_link_and_the_permissions_survive(tmp_path):
    target, link = tmp_path / "trace.json", tmp_path / "latest.json"
    target.write_text("old")
    target.chmod(0o600)
    link.symlink_to(target)
    write_whole(link, "新")
    assert link.is_symlink() and target.read_text("utf-8") == "新" and target.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, failure):
    def fail(descriptor):
        raise failure

    (tmp_path / "trace.json").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(rs.UsageError if isinstance(failure, OSError) else KeyboardInterrupt):
        write_whole(tmp_path / "trace.json", "new")
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("trace.json", "old")]


@pytest.mark.parametrize("name, cause", [(".", "not a regular file"), ("a/b", "No such file"), ("a\0", "null")])
def test_a_path_that_cannot_be_written_is_refused_with_its_cause(tmp_path, name, cause):
    with pytest.raises(rs.UsageError, match=cause):
        require_writable(tmp_path / name)
    require_writable(tmp_path / "fine.json")
    assert not list(tmp_path.iterdir())
