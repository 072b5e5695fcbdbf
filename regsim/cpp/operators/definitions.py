"""An operator's `OpDef` on one chip, and the check of a call against it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from regsim.cpp.operators.numbers import ELEMENT_TYPES, FORMAT_ND, in_numpy
from regsim.errors import UsageError
from regsim.formats import F32, F64, LIMITS, S64, U64
from regsim.lanes.numbers import describe
from regsim.lanes.numpy_backend import Array
from regsim.launch.arrays import checked_array, is_array

#: The members of `ops::Option`.
_OPTIONAL, _REQUIRED, _DYNAMIC = 1, 2, 3
_CHIPS = {3510: ("ascend950", "ascend910_95"), 2201: ("ascend910b", "ascend910_93"), 3002: ("ascend310b",)}
_NUMBER_OF = {dtype: number for number, dtype in ELEMENT_TYPES.items()}
_MOST_AXES = 25


class Refusal(UsageError):
    """The operator does not take this call: its `OpDef` lacks the types or the chip, or its tiling says no."""


@dataclass
class Parameter:
    """An input or an output. The lists of all parameters go in step, and each place in them is one form."""

    name: str
    is_output: bool
    option: int = _REQUIRED
    types: Sequence[int] = ()
    formats: Sequence[int] = ()
    #: These go with every form.
    any_types: Sequence[int] = ()
    any_formats: Sequence[int] = ()
    follows: str = ""
    is_read_by_host: bool = False
    has_computed_shape: bool = False
    initial: Sequence[float] = ()

    def types_in(self, form: int) -> Sequence[int]:
        return self.any_types or self.types[form : form + 1] or self.types[:1]

    def format_in(self, form: int) -> int:
        choices = self.any_formats or self.formats[form : form + 1] or [FORMAT_ND]
        return FORMAT_ND if FORMAT_ND in choices else choices[0]


class Operand(NamedTuple):
    """What a call gives for a parameter: one array, none for an absent one, or a list's."""

    parameter: Parameter
    arrays: list[Array]
    type: int
    format: int
    form: int

    @property
    def argument(self) -> Any:
        """For the kernel. The chip has no float64, and can only move its bits."""
        arrays = [each.view(U64) if each.dtype == F64 else each for each in self.arrays]
        return (arrays or None) if self.parameter.option == _DYNAMIC else next(iter(arrays), None)


def _array(value: Any, name: str) -> Array:
    if not is_array(value):
        raise UsageError(f"{name} takes an array, not {describe(value)}")
    if isinstance(value, np.ndarray) and value.dtype == F64:
        array = checked_array(value.view(U64), name)[0].view(F64)
    else:
        array, dtype = checked_array(value, name)
        array = array.view(dtype)
    if array.ndim > _MOST_AXES:
        raise UsageError(f"array {name} has {array.ndim} axes; a shape holds at most {_MOST_AXES}")
    return array


def _arrays(parameter: Parameter, value: Any) -> list[Array]:
    if parameter.option != _DYNAMIC:
        return [] if value is None and parameter.option != _REQUIRED else [_array(value, parameter.name)]
    if not isinstance(value, list | tuple):
        raise UsageError(f"{parameter.name} is DYNAMIC, so it takes a list of arrays, not {describe(value)}")
    return [_array(each, f"{parameter.name}[{k}]") for k, each in enumerate(value)]


def _attribute(kind: str, value: Any, what: str) -> Any:
    """`kind` is the name of the method of `OpAttrDef`."""
    if kind.startswith("List"):
        if isinstance(value, list | tuple | range) or (isinstance(value, np.ndarray) and value.ndim):
            return [_attribute(kind.removeprefix("List"), each, f"an item of {what}") for each in value]
        wanted = "a list"
    elif kind == "String":
        if isinstance(value, str) and "\0" not in value:
            return value
        wanted = "a string"
    elif kind == "Bool":
        if isinstance(value, bool | np.bool_):
            return bool(value)
        wanted = "True or False"
    elif kind == "Int":
        if isinstance(value, int | np.integer) and LIMITS[S64][0] <= int(value) <= LIMITS[S64][1]:
            return int(value)
        wanted = "an int64"
    else:
        is_number = isinstance(value, int | float | np.integer | np.floating)
        if is_number and not float(np.finfo(F32).max) < abs(value) < np.inf:
            return float(value)
        wanted = "a float32"
    raise UsageError(f"{what} takes {wanted}, not {describe(value)}")


class Definition:
    """`described` is the JSON of regsim/operator/definition.h."""

    def __init__(self, name: str, described: Mapping[str, Any], arch: int) -> None:
        chips = {chip.lower(): config for chip, config in described["chips"].items()}
        config = next((chips[chip] for prefix in _CHIPS[arch] for chip in chips if chip.startswith(prefix)), None)
        if config is None:
            archs = [str(each) for each, prefixes in _CHIPS.items() if any(chip.startswith(prefixes) for chip in chips)]
            fix = f"; run it with arch {' or '.join(archs)}" * bool(archs)
            raise Refusal(f"{name} is not for arch {arch}: its OpDef lists {', '.join(chips) or 'no chip'}{fix}")
        self.name, self.settings, self.attributes = name, config["settings"], described["attributes"]
        self.runs_when_empty = described["runs_when_empty"]
        self.parameters = [
            Parameter(each, side == "outputs", **(fields | config[side].get(each, {})))
            for side in ("inputs", "outputs")
            for each, fields in described[side].items()
        ]
        self.forms = range(max((len(each.types) for each in self.parameters), default=0) or 1)

    def __str__(self) -> str:
        keywords = [
            name + f"={each['default']!r}" if "default" in each else name for name, each in self.attributes.items()
        ]
        return (
            f"{self.name}({', '.join([*(each.name for each in self.parameters), *['*'] * bool(keywords), *keywords])})"
        )

    def _types(self, form: int, given: Sequence[list[Array]]) -> list[int] | None:
        """The type of each parameter, if the arrays fit this form."""
        chosen: list[int] = []
        for parameter, arrays in zip(self.parameters, given, strict=True):
            followed = [
                type for each, type in zip(self.parameters, chosen, strict=False) if each.name == parameter.follows
            ]
            allowed, found = followed[:1] or parameter.types_in(form), {_NUMBER_OF[each.dtype] for each in arrays}
            if len(found) > 1 or not found.issubset(allowed or found):
                return None
            chosen.append(next(iter(found or allowed), 0))
        return chosen

    def _listed_forms(self) -> Iterator[str]:
        for form in self.forms:
            kinds = (
                " or ".join(map(in_numpy, each.types_in(form))) or f"as {each.follows}" for each in self.parameters
            )
            yield f"({', '.join(kinds)})"

    def operands(self, arguments: Sequence[Any]) -> list[Operand]:
        """A form in which every format is ND is preferred, since an array says nothing of its format."""
        if len(arguments) != len(self.parameters):
            raise UsageError(f"{self} is given {len(arguments)} arguments by position; pass None for an absent one")
        given = list(map(_arrays, self.parameters, arguments))
        for form in sorted(self.forms, key=lambda k: sum(each.format_in(k) != FORMAT_ND for each in self.parameters)):
            if (types := self._types(form, given)) is not None:
                rows = zip(self.parameters, given, types, strict=True)
                return [Operand(each, arrays, type, each.format_in(form), form) for each, arrays, type in rows]
        found = (" and ".join(dict.fromkeys(in_numpy(_NUMBER_OF[a.dtype]) for a in each)) or "None" for each in given)
        takes = ", ".join(dict.fromkeys(self._listed_forms()))
        raise Refusal(f"{self} is given ({', '.join(found)}); it takes {takes}")

    def values(self, keywords: Mapping[str, Any]) -> list[tuple[str, Any]]:
        """The kind and the value of each attribute."""
        if unknown := keywords.keys() - self.attributes.keys():
            raise UsageError(f"{self} has no attribute {min(unknown)}")
        found = []
        for name, each in self.attributes.items():
            kind = each.get("kind", "Int")
            if name in keywords:
                found.append((kind, _attribute(kind, keywords[name], f"attribute {name} of {self.name}")))
            elif "default" in each or each.get("option") == _OPTIONAL:
                found.append((kind, each.get("default", [] if "List" in kind else "" if kind == "String" else 0)))
            else:
                raise UsageError(f"{self} needs its attribute {name}")
        return found
