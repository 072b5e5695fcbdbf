"""Finds how an instruction moves elements by running it again, with some of its sources undefined.

Every instruction carries undefined bits from its sources to its results, so no second description of a shuffle, a
distribution or a layout is needed. One pair of runs for each bit of a source's index tells every result apart.
"""

from __future__ import annotations

import contextvars
import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from regsim.arch import Chip
from regsim.errors import CODES
from regsim.formats import S64, U8
from regsim.isa import Form
from regsim.lanes.numpy_backend import Array
from regsim.machine.core import Core, Role, return_core, take_core
from regsim.machine.scheduler import Launch
from regsim.machine.unit import CORE, UNIT
from regsim.options import config
from regsim.recording.walk import merge

Result = TypeVar("Result")


class Sources(NamedTuple):
    """For each result: the bits that are 0 in the index of one of its sources, and those that are 1 in one.

    That names a single source, or an aligned group such as a block, exactly. Of any other set it names more.
    """

    count_of_sources: int
    zeros: Array
    ones: Array

    @staticmethod
    def probe(count: int, spoiled: Callable[[Array], Array]) -> Sources:
        """`spoiled` takes the sources to make undefined, and returns the results that are."""
        index, always = np.arange(count), spoiled(np.zeros(count, bool))
        zeros, ones = np.zeros((2, always.size), S64)
        for bit in range(max(count - 1, 1).bit_length()):
            for value, found in enumerate((zeros, ones)):
                found[spoiled((index >> bit & 1) == value) & ~always] |= 1 << bit
        return Sources(count, zeros, ones)

    @property
    def exist(self) -> Array:
        return (self.zeros | self.ones) != 0

    @property
    def are_several(self) -> Array:
        return (self.zeros & self.ones) != 0

    def behind(self, flags: Array) -> Array:
        """The flags of the sources, from those of the results."""
        found, chosen, several = np.zeros(self.count_of_sources, U8), (flags != 0) & self.exist, self.are_several
        merge(found, self.ones[chosen & ~several], flags[chosen & ~several])
        if (chosen := chosen & several).any():
            index = np.arange(self.count_of_sources)
            groups = zip(*(each[chosen].tolist() for each in (self.zeros, self.ones, flags)), strict=True)
            for zeros, ones, flag in set(groups):
                found[(index & ~(zeros & ones)) == (ones & ~zeros)] |= flag
        return found


def run_form(form: Form, values: Sequence[Any]) -> Any:
    """Runs the body of an instruction whose operands have passed the binder once."""
    if form.runs is not None:
        return form.runs(form)(*values)
    pairs = list(zip(form.operands, values, strict=True))
    keywords = {each.name: value for each, value in pairs if each.is_keyword_only}
    return form.function(*(value for each, value in pairs if not each.is_keyword_only), **keywords)


def on_spare_core(chip: Chip, kind: str, work: Callable[[Core], Result]) -> Result:
    """Runs `work` where nothing observes it and no fault is reported, whatever is running now."""

    def run() -> Result:
        with config(arch=chip.arch, checks=True, ignore=CODES), warnings.catch_warnings(), np.errstate(all="ignore"):
            warnings.simplefilter("ignore")
            core, launch = take_core(chip), Launch(chip, True, kind=kind)
            try:
                core.begin(launch, Role(kind=kind))
                CORE.set(core)
                UNIT.set(core)
                return work(core)
            finally:
                for memory in core.memories.values():
                    memory.extent = memory.size
                return_core(core)

    return contextvars.Context().run(run)
