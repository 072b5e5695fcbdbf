"""`regsim export`."""

import ast
import os
import runpy
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import numpy as np

from regsim.cli.run import say
from regsim.errors import Error, UsageError
from regsim.files import require_writable, write_whole
from regsim.formats import ELEMENT_TYPES, type_name
from regsim.launch.parameters import Decorated

SPELLINGS = "an array as float32[], a number as 64 or uint32:64, True, None, a type as float16, or NAME=one of these"
_TYPES = {type_name(each): each for each in ELEMENT_TYPES}


def _argument(word: str) -> Any:
    name, _, number = word.partition(":")
    try:
        if word.removesuffix("[]") in _TYPES:
            return np.zeros(0, _TYPES[word[:-2]]) if word.endswith("[]") else _TYPES[word]
        return _TYPES[name].type(ast.literal_eval(number)) if name in _TYPES else ast.literal_eval(word)
    except (SyntaxError, ValueError, TypeError, OverflowError, MemoryError, RecursionError):
        raise UsageError(f"cannot read the argument {word!r:.60}; write {SPELLINGS}") from None


def _functions(script: str) -> dict[str, Any]:
    """The script is imported, so its `if __name__ == "__main__":` does not run."""
    if not os.path.isfile(script):
        raise UsageError(f"cannot read the script {script!r}")
    sys.path.insert(0, os.path.dirname(os.path.realpath(script)))
    try:
        names = runpy.run_path(script)
    except Error:
        raise
    except Exception as error:
        raise UsageError(f"importing {script} fails with {type(error).__name__}: {error}") from None
    return {name: each for name, each in names.items() if isinstance(each, Decorated)}


def export(script: str, name: str, words: Sequence[str], output: str | None) -> None:
    if output is not None:
        if os.path.realpath(output) == os.path.realpath(script):
            raise UsageError(f"-o would overwrite {script}; give the C++ a file of its own")
        require_writable(output)
    parts = [
        word.partition("=") if word.partition("=")[0].isidentifier() and "=" in word else ("", "", word)
        for word in words
    ]
    arguments, keywords = (
        [_argument(x) for key, _, x in parts if not key],
        {key: _argument(x) for key, _, x in parts if key},
    )
    if name not in (functions := _functions(script)):
        raise UsageError(f"{script} has no kernel or function {name}; it has {', '.join(functions) or 'none'}")
    text = import_module("regsim.cpp").export(functions[name], *arguments, **keywords)
    if output is None:
        say(text.rstrip())
    else:
        write_whole(output, text)
