"""Hypothesis is an extra, so it is imported only when a strategy is asked for."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from regsim.errors import UsageError
from regsim.formats import ELEMENT_TYPES, DType, TypeLike, c_type, find_element_type, type_names

if TYPE_CHECKING:
    import hypothesis

_OLDEST = 6, 124
_ADVICE = "the strategies of regsim.testing need Hypothesis: pip install 'hypothesis>={}.{}'".format(*_OLDEST)


class MissingHypothesis(UsageError, ImportError):
    """Also an ImportError, which is what code that probes for an extra catches."""


def strategies() -> Any:
    """The module `hypothesis.strategies`."""
    try:
        import hypothesis.strategies
    except ImportError as error:
        raise MissingHypothesis(_ADVICE) from error
    if hypothesis.__version_info__ < _OLDEST:
        raise MissingHypothesis(f"{_ADVICE}; this is {hypothesis.__version__}")
    return hypothesis.strategies


def settings(**changes: Any) -> hypothesis.settings:
    """Hypothesis's current settings without their time limits, which the first call's compilation would break.

    Use it as a decorator next to `@given`. Keywords, such as `max_examples`, go to `hypothesis.settings`.
    """
    strategies()
    import hypothesis

    suppressed = changes.pop("suppress_health_check", hypothesis.settings().suppress_health_check)
    untimed = {"deadline": None, "suppress_health_check": list({*suppressed, hypothesis.HealthCheck.too_slow})}
    return hypothesis.settings(**{**untimed, **changes})


def type_argument(strategy: str, given: TypeLike) -> DType:
    dtype = find_element_type(c_type(given) or given)
    if dtype is None:
        raise UsageError(f"{strategy} takes an element type, not {given!r}; use one of {type_names(ELEMENT_TYPES)}")
    return dtype


def size_argument(name: str, value: Any, least: int = 0, most: int = 1 << 31) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or not least <= value <= most:
        raise UsageError(f"{name} takes an integer from {least} to {most}, not {value!r}")
    return int(value)


def built(build: Callable[..., Any], *parts: Any) -> Any:
    """`st.builds`, except that a failing example shows the value itself, and not the call that made it."""
    return strategies().composite(lambda draw: build(*map(draw, parts)))()


def limits(most: int) -> Any:
    """A strategy for an upper limit that is nearly always drawn as `most` or more, but shrinks freely."""
    st = strategies()
    # The first choice shrinks without changing the second, which then has the whole range to shrink in.
    free, idle = st.integers(0, most + 1), st.integers(most, most + 1)
    return st.integers(0, 31).flatmap(lambda held: idle if held else free)
