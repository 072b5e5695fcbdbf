"""Exports a function, loads the text again, and runs both on copies of the same arguments."""

import inspect
import re

import numpy as np

import regsim as rs
from regsim import cpp


def _by_name(function, arguments, keywords):
    """As the C++ names its parameters: the items of a tuple are numbered."""
    bound = inspect.signature(function.__wrapped__).bind(*arguments, **keywords).arguments
    items = {f"{name}{k}": x for name, each in bound.items() if type(each) is tuple for k, x in enumerate(each)}
    return bound | items


def loaded(folder, function, *arguments, **keywords):
    """The C++ twin, the text, and a function that picks the twin's arguments out of the Python ones."""
    text, path = cpp.export(function, *arguments, **keywords), folder / f"{len(list(folder.iterdir()))}.asc"
    path.write_text(text, encoding="utf-8")
    names = re.findall(
        r"(\w+?)_?(?:, |$)",
        re.findall(rf"void {function.__name__}\((.*?)\)\n{{", text, re.DOTALL)[-1].replace(",\n", ", "),
    )
    options = {name: value for name, value in function._options.items() if name.startswith("auto")}

    def pick(*arguments, **keywords):
        named = _by_name(function, arguments, keywords)
        return [named[name] for name in names]

    return cpp.load(path, **options)[function.__name__], text, pick


def copied(arguments):
    return [each.copy() if type(each) is np.ndarray else each for each in arguments]


def bits(arguments):
    return [each.tobytes() for each in arguments if type(each) is np.ndarray]


def same_results(folder, function, *arguments, launch=None, **keywords):
    """Returns the text."""
    twin, text, pick = loaded(folder, function, *arguments, **keywords)
    mine, theirs = copied(arguments), copied(arguments)
    (function if launch is None else function[launch])(*mine, **keywords)
    try:
        (twin if launch is None else twin[launch])(*pick(*theirs, **keywords))
    except rs.Error as error:
        raise AssertionError(text) from error
    assert bits(mine) == bits(theirs) != bits(arguments), text
    return text
