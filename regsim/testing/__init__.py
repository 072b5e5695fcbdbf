"""Property testing: Hypothesis strategies for lengths, arrays and masks, and a comparison that speaks of lanes."""

from regsim.testing.comparison import assert_close
from regsim.testing.covering import Coverage, coverage
from regsim.testing.hypothesis_extra import settings
from regsim.testing.masking import Mask, Repeats, masks, repeats
from regsim.testing.rates import throughput
from regsim.testing.sizes import lengths
from regsim.testing.values import arrays

__all__ = ["Coverage", "Mask", "Repeats", "arrays", "assert_close", "coverage", "lengths", "masks", "repeats"]
__all__ += ["settings", "throughput"]
