import os
import resource
import stat
import sys
from pathlib import Path

import pytest

from regsim.cli import main
from regsim.codegen import store

pytestmark = pytest.mark.usefixtures("empty_cache")
KEY, OTHER = store.key("one"), store.key("other")


def stored(key=KEY, data=b"code" * 100):
    store.put(key, data)
    return Path(next(path for path, _ in store.entries() if key in path))


def test_an_entry_is_made_once():
    assert store.kept(KEY, lambda: b"") == b""
    assert store.kept(KEY, lambda: pytest.fail("made again")) == b""
    assert store.get(OTHER) is None


def test_a_key_tells_where_its_parts_end():
    assert len({store.key("ab", "c"), store.key("a", "bc"), store.key("abc"), store.key("abc", "")}) == 4


@pytest.mark.parametrize("spoil", [lambda b: b"", lambda b: b[:-1], lambda b: b + b"\0", lambda b: b[:99] + b[98:-1]])
def test_a_damaged_entry_is_replaced(spoil):
    path = stored()
    path.write_bytes(spoil(path.read_bytes()))
    assert store.kept(KEY, lambda: b"new") == store.get(KEY) == b"new"


def test_an_entry_under_another_name_is_missing():
    stored(OTHER).replace(stored(KEY))
    assert store.get(KEY) is None


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo])
def test_something_else_in_the_place_of_an_entry(make):
    (path := stored()).unlink()
    make(path)
    assert store.kept(KEY, lambda: b"new") == b"new"


def test_all_that_it_makes_is_private(empty_cache):
    mask = os.umask(0)
    try:
        path = stored()
    finally:
        os.umask(mask)
    assert [stat.S_IMODE(each.stat().st_mode) for each in (empty_cache, path.parent, path)] == [0o700, 0o700, 0o600]


@pytest.mark.parametrize("mode", [0o770, 0o707])
def test_nothing_is_read_that_others_can_write(mode, capsys):
    (path := stored()).chmod(mode)
    assert store.get(KEY) is None
    assert stored() == path and store.get(KEY)
    path.parent.chmod(mode)
    store.put(OTHER, b"")
    assert store.get(KEY) is None and len(store.entries()) == 1
    assert main(["cache"]) == 0 and "is not used" in capsys.readouterr().out


def test_nothing_is_read_that_another_user_owns(monkeypatch):
    path = stored()
    monkeypatch.setattr(os, "geteuid", lambda: path.stat().st_uid + 1)
    assert store.get(KEY) is None


def test_a_write_that_fails_leaves_nothing():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, limits[1]))
    try:
        store.put(KEY, bytes(2 << 20))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not list(store.folder().iterdir())


def test_a_folder_that_cannot_be_made(empty_cache, capsys):
    empty_cache.write_text("a file")
    assert store.kept(KEY, lambda: b"new") == b"new"
    assert main(["cache", "clear"]) == 0 and "Entries: 0" in capsys.readouterr().out


def test_the_entries_used_longest_ago_make_room(monkeypatch):
    monkeypatch.setattr(store, "MOST_BYTES", 64 << 10)
    monkeypatch.setattr(store, "_BYTES_BETWEEN_TRIMS", 16 << 10)
    stored()
    for k in range(40):
        os.utime(stored(store.key(str(k)), bytes(5000)), (k, k))
        assert store.get(KEY)
        assert sum(path.stat().st_size for path in store.folder().iterdir()) <= store.MOST_BYTES
    assert store.get(store.key("39")) and not store.get(store.key("0"))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have other folders")
def test_the_default_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("REGSIM_CACHE_DIR")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", "")
    assert store.folder() == tmp_path / ".cache/regsim/compiled"
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "my caches"))
    assert store.folder() == tmp_path / "my caches/regsim/compiled"


def test_the_command_shows_and_clears_only_the_entries(empty_cache, capsys):
    others = [empty_cache / "notes.entry", stored().with_name("notes.txt")]
    for path in others:
        path.write_text("mine")
    assert main(["cache"]) == 0
    assert f"{store.folder()}\nEntries: 1\n" in capsys.readouterr().out
    assert main(["cache", "clear"]) == 0 and "Entries: 0" in capsys.readouterr().out
    assert store.get(KEY) is None and all(path.exists() for path in others)
