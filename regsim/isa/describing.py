"""What the reference and `regsim explain` say of a public function, from the table."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any, get_overloads

from regsim.arch import CHIPS
from regsim.formats import type_names
from regsim.isa.table import TABLE, Form, RunsOn


def forms_of(value: object) -> tuple[Form, ...]:
    """Empty for what is no instruction. A class has the forms of its constructor."""
    function = vars(value).get("__init__") if isinstance(value, type) else value
    return TABLE[function].forms if inspect.isfunction(function) and function in TABLE else ()


def prototypes_of(value: Callable[..., Any]) -> list[Callable[..., Any]]:
    """A function with each signature that it has."""
    overloads = get_overloads(value) if inspect.isfunction(value) else ()
    return [form.function for form in forms_of(value)] or list(overloads) or [value]


def mnemonics_of(value: object) -> list[str]:
    names = (name for form in forms_of(value) for name in (form.mnemonic, *form.variants.values()))
    return list(dict.fromkeys(name.upper() for name in names if name))


def facts_of(value: object) -> Iterator[str]:
    """Sentences on its chips, types and modes."""
    forms = forms_of(value)
    by_arch = {arch: dict.fromkeys(dtype for form in forms for dtype in form.types_on(arch)) for arch in CHIPS}
    yield from (f"Types on {arch}: {type_names(dtypes)}." for arch, dtypes in by_arch.items() if dtypes)
    arches = {arch for form in forms for arch in form.arches}
    is_obvious = not forms or any(by_arch.values()) or forms[0].runs_on in (RunsOn.REGISTERS, RunsOn.THREAD)
    if len(arches) < len(CHIPS) and not is_obvious:
        yield f"Only on {' and '.join(map(str, arches))}."
    yield from dict.fromkeys(note for form in forms for note in getattr(form.runs, "notes", ()))
