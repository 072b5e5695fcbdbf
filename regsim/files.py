"""Every file that regsim writes replaces the old one whole, or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from regsim.errors import UsageError


@contextmanager
def _draft_of(path: str | os.PathLike[str]) -> Iterator[tuple[Path, Path]]:
    """The file that the path leads to, and an empty one beside it, which is removed at the end."""
    try:
        target = Path(os.path.realpath(path))
        with suppress(FileNotFoundError):
            target.stat()
            if not target.is_file() or not os.access(target, os.W_OK):
                raise ValueError("it is read-only" if target.is_file() else "it is not a regular file")
        draft = target.with_name(f".regsim-{secrets.token_hex(8)}")
        draft.touch(exist_ok=False)
        try:
            yield target, draft
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot save {os.fspath(path)!r}: {getattr(error, 'strerror', error)}") from error


def require_writable(path: str | os.PathLike[str]) -> None:
    with _draft_of(path):
        pass


def write_whole(path: str | os.PathLike[str], text: str) -> None:
    with _draft_of(path) as (target, draft):
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
