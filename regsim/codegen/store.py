"""Bytes kept on disk between runs. Whatever goes wrong here, an entry is merely missing.

Entries hold code that will run, so they are read only from a folder and a file that no other user can write.
"""

import hashlib
import os
import stat
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

MOST_BYTES = 256 << 20
#: A process measures the folder at its first write, and again after it has written so many bytes.
_BYTES_BETWEEN_TRIMS = MOST_BYTES // 32
_DISK_BLOCK = 4096
_SUFFIX = ".entry"
_CHECKSUM_SIZE = hashlib.sha256().digest_size

_bytes_until_trim: dict[Path, int] = {}


def key(*parts: str | bytes) -> str:
    """Names an entry by everything that its bytes depend on."""
    digest = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        digest.update(b"%d:%b" % (len(data), data))
    return digest.hexdigest()


def _users_caches() -> Path:
    chosen = os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME", "")
    return Path(chosen if os.path.isabs(chosen) else "~/Library/Caches" if sys.platform == "darwin" else "~/.cache")


def folder() -> Path:
    """A folder of our own inside the chosen one, which may hold other files and be open to others."""
    return Path(os.environ.get("REGSIM_CACHE_DIR") or _users_caches() / "regsim", "compiled").expanduser()


def is_private(status: os.stat_result) -> bool:
    return os.name != "posix" or (status.st_uid == os.geteuid() and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH))


def _checksum(key: str, data: bytes) -> bytes:
    return hashlib.sha256(key.encode() + data).digest()


def get(key: str) -> bytes | None:
    with suppress(OSError, RuntimeError):
        path = folder() / (key + _SUFFIX)
        if not is_private(path.parent.stat()) or not path.is_file():
            return None
        with path.open("rb") as file:
            status = os.fstat(file.fileno())
            if not is_private(status) or status.st_size > MOST_BYTES:
                return None
            checksum, data = file.read(_CHECKSUM_SIZE), file.read()
        if checksum == _checksum(key, data):
            with suppress(OSError):
                os.utime(path)
            return data
    return None


def put(key: str, data: bytes) -> None:
    with suppress(OSError, RuntimeError):
        place = folder()
        place.parent.mkdir(0o700, parents=True, exist_ok=True)
        place.mkdir(0o700, exist_ok=True)
        if not is_private(place.stat()) or len(data) > MOST_BYTES // 4:
            return
        _make_room(place, len(data))
        # A draft that a killed process leaves has the suffix too, so it is dropped like any unused entry.
        descriptor, draft = tempfile.mkstemp(_SUFFIX, dir=place)
        try:
            with open(descriptor, "wb") as file:
                file.write(_checksum(key, data) + data)
            os.replace(draft, place / (key + _SUFFIX))
        finally:
            Path(draft).unlink(missing_ok=True)


def kept(key: str, make: Callable[[], bytes]) -> bytes:
    """The entry, which is made and stored if it is missing."""
    data = get(key)
    if data is None:
        put(key, data := make())
    return data


def entries() -> list[tuple[str, int]]:
    """The path and the size on disk of each entry, the most recently used first."""
    found = []
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder()) as listing:
        for each in listing:
            with suppress(FileNotFoundError):
                if each.name.endswith(_SUFFIX) and stat.S_ISREG((status := each.stat()).st_mode):
                    found.append((status.st_mtime_ns, each.path, _on_disk(status.st_size)))
    return [(path, size) for _, path, size in sorted(found, reverse=True)]


def trim(most_bytes: int) -> None:
    """Removes the entries that were used longest ago."""
    for path, size in entries():
        most_bytes -= size
        if most_bytes < 0:
            Path(path).unlink(missing_ok=True)


def _on_disk(size: int) -> int:
    return (size // _DISK_BLOCK + 1) * _DISK_BLOCK


def _make_room(place: Path, size: int) -> None:
    size = _on_disk(_CHECKSUM_SIZE + size)
    left = _bytes_until_trim.get(place, 0) - size
    if left < 0:
        trim(MOST_BYTES - _BYTES_BETWEEN_TRIMS - size)
        left = _BYTES_BETWEEN_TRIMS
    _bytes_until_trim[place] = left
