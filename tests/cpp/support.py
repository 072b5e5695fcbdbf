"""Sources written inside the tests."""

import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

import regsim as rs
from regsim import cpp

_FOLDER = tempfile.TemporaryDirectory(prefix="regsim-cpp-")


@cache
def unit_of(text, **define):
    path = Path(tempfile.mkdtemp(dir=_FOLDER.name), "k.asc")
    path.write_text(text)
    return cpp.load(path, define=define)


@contextmanager
def raises_at(comment, code=None, match=None):
    """A fault with this code, or with none a `CompileError`, at the line that has the comment."""
    with pytest.raises(rs.CompileError if code is None else rs.KernelError, match=match) as caught:
        yield caught
    assert getattr(caught.value, "code", None) == code, caught.value
    assert f"// {comment}" in caught.value.line.text, caught.value
