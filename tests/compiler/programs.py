"""Functions made from text, and their outcome on each engine."""

import contextlib
import io
import itertools
import linecache
import math
import textwrap

import numpy as np
from ml_dtypes import bfloat16

import regsim as rs
from regsim import reg

_serial = itertools.count()


def define(source, name="f", **names):
    """Runs source text as a notebook would: with no file, but known to linecache."""
    source, filename = textwrap.dedent(source), f"<cell-{next(_serial)}>"
    linecache.cache[filename] = len(source), None, source.splitlines(True), filename
    namespace = {"np": np, "rs": rs, "reg": reg, "math": math, "bfloat16": bfloat16, "F32": np.float32, **names}
    exec(compile(source, filename, "exec"), namespace)
    return namespace[name]


def outcome(function, engine, *arguments):
    """The bytes of the arrays afterwards, or the kind and line of the fault."""
    copies = [each.copy() if isinstance(each, np.ndarray) else each for each in arguments]
    try:
        with rs.config(engine=engine):
            function(*copies)
    except rs.KernelError as error:
        return error.code, error.lineno, str(error).splitlines()[0]
    except (AssertionError, UnboundLocalError, IndexError) as error:
        return (type(error).__name__,)
    return [_bits(each) for each in copies if isinstance(each, np.ndarray)]


def printed_outcome(function, engine, n):
    """For a function of an array of ints and an int: its outcome, and what it has printed."""
    with contextlib.redirect_stdout(io.StringIO()) as printed, rs.config(checks=False):
        return outcome(function, engine, np.array([3, -7, 0, 12, 5, -1, 8, 9]), n), printed.getvalue()


def _bits(array):
    # The sign and payload of a NaN made by scalar arithmetic are the host's choice.
    if array.dtype.kind not in "iub":
        array = np.where(array != array, array.dtype.type("nan"), array)
    return array.view(f"u{array.itemsize}").tolist()
