"""Writes docs/reference/ and tests/public_api.txt from the public names: `python docs/generate_reference.py`."""

import dataclasses
import enum
import inspect
import re
import types
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

import regsim as rs
from regsim import cpp, reg, simt, testing
from regsim.formats import c_type, type_name, type_names
from regsim.isa.describing import facts_of, prototypes_of
from regsim.reg.casts import CASTS

ROOT = Path(__file__).resolve().parent.parent
NAMESPACES = {"rs": rs, "reg": reg, "simt": simt, "testing": testing, "cpp": cpp}
#: Each page's title, and the packages whose names it lists.
PAGES = {
    "basics": ("Launching, options, errors and types", ("launch", "profiling", "recording", "")),
    "regbase": ("RegBase: `regsim.reg`", ("reg",)),
    "membase": ("MemBase vector instructions", ("membase", "ops")),
    "data-movement": ("Data movement", ("dma",)),
    "buffers": ("Tensors, queues and buffers", ("buffers",)),
    "synchronisation": ("Synchronisation", ("sync",)),
    "scalar": ("The scalar unit", ("scalar",)),
    "simt": ("SIMT: `regsim.simt`", ("simt",)),
    "cube": ("The cube unit", ("cube",)),
    "library": ("High-level calls", ("highlevel",)),
    "testing": ("Property testing: `regsim.testing`", ("testing",)),
    "cpp": ("Ascend C source: `regsim.cpp`", ("cpp",)),
}
PAGE_OF = {package: page for page, (_, packages) in PAGES.items() for package in packages}
NOTICE = "<!-- Written by docs/generate_reference.py from the table of instructions and the docstrings. -->"


def shown(value: Any) -> str:
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, np.dtype):
        return type_name(value)
    if isinstance(value, type | types.FunctionType):
        return value.__name__
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        fields = (shown(getattr(value, each.name)) for each in dataclasses.fields(value))
        return f"{type(value).__name__}({', '.join(fields)})"
    return re.sub(r"<.*>", "...", repr(value))


def signatures(name: str, function: Any) -> list[str]:
    """One line for each prototype, without annotations."""
    found = []
    for form in prototypes_of(function):
        parts, starred = [], False
        for each in inspect.signature(form).parameters.values():
            if each.name in ("self", "cls") or each.name.startswith("_"):
                continue
            if each.kind is each.KEYWORD_ONLY and not starred:
                parts.append("*")
            starred |= each.kind in (each.VAR_POSITIONAL, each.KEYWORD_ONLY)
            stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
            default = "" if each.default is each.empty else f"={shown(each.default)}"
            parts.append(stars + each.name + default)
        found.append(f"{name}({', '.join(parts)})")
    return list(dict.fromkeys(found))


def own_docstring(value: Any) -> str:
    text = inspect.cleandoc(value.__doc__ or "")
    # Dataclasses and named tuples without a docstring are given their signature as one.
    return "" if text.startswith(f"{getattr(value, '__name__', '')}(") else text


def methods(kind: type) -> Iterator[tuple[str, Any]]:
    """The vendor's methods, which start with a capital, and the few that regsim adds."""
    added = ("view", "numpy", "from_numpy", "from_lanes", "lanes", "save", "struct")
    for name in sorted(dir(kind)):
        member = getattr(kind, name, None)
        if (name[0].isupper() or name in added) and (inspect.isfunction(member) or inspect.ismethod(member)):
            yield name, member


def prototypes(name: str, value: Any) -> list[str]:
    """All that a program can rely on under one name."""
    if isinstance(value, type) and issubclass(value, enum.Enum):
        return [f"{name}.{member}" for member in value.__members__]
    if isinstance(value, type):
        made_by_users = not issubclass(value, Exception | rs.Pointer)
        own = signatures(name, value) if made_by_users else [name]
        return own + [line for method, member in methods(value) for line in signatures(f"{name}.{method}", member)]
    return signatures(name, value) if inspect.isfunction(value) else [name]


def cast_table() -> str:
    rows = ["| From | To | `round_mode` |", "|---|---|---|"]
    for (source, modes), pairs in groupby(CASTS, lambda pair: (pair[0], CASTS[pair])):
        names = ", ".join(each.name.removeprefix("CAST_") for each in modes) or "unused"
        rows.append(f"| {type_name(source)} | {type_names(tuple(target for _, target in pairs))} | {names} |")
    return "\n".join(rows)


def entry(names: list[str], value: Any) -> str:
    name, *aliases = names
    rows = [f"## {name}"]
    if isinstance(value, type) and issubclass(value, enum.Enum):
        rows += [
            own_docstring(value) if "__doc__" in vars(value) else "",
            ", ".join(f"`{each}`" for each in value.__members__),
        ]
    else:
        own = [line for line in prototypes(name, value) if line.startswith(f"{name}(")]
        rows += ["<br>\n".join(f"`{line}`" for line in own), own_docstring(value), " ".join(facts_of(value))]
    if isinstance(value, type):
        listed = [
            f"- {', '.join(f'`{line}`' for line in signatures(method, member))}: "
            + " ".join(own_docstring(member).split())
            for method, member in methods(value)
        ]
        rows.append("\n".join(line.removesuffix(": ") for line in listed))
    rows.append(cast_table() if value is reg.Cast else "")
    rows.append(f"Also named {', '.join(f'`{alias}`' for alias in aliases)}." if aliases else "")
    return "\n\n".join(row for row in rows if row)


def page_of(prefix: str, name: str) -> str:
    if prefix != "rs":
        return PAGE_OF[prefix]
    exporters = [package for package in PAGE_OF if name in getattr(vars(rs).get(package), "__all__", ())]
    return PAGE_OF[next((package for package in reversed(exporters) if package not in NAMESPACES), "")]


def is_brief(names: list[str], value: Any) -> bool:
    """Whether a row of a table says it all."""
    is_plain = inspect.isfunction(value) and not any(facts_of(value)) and len(signatures(names[0], value)) == 1
    return is_plain and "\n" not in own_docstring(value)


def table(entries: list[tuple[list[str], Any]]) -> list[str]:
    rows = []
    for (name, *aliases), value in entries:
        also = f" Also named {', '.join(f'`{alias}`' for alias in aliases)}." if aliases else ""
        cells = f"`{signatures(name, value)[0]}`", own_docstring(value) + also
        rows.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    return ["## Simple functions", "\n".join(["| Function | What it does |", "|---|---|", *rows])] if rows else []


def reference() -> dict[str, str]:
    entries: dict[str, dict[int, tuple[list[str], Any]]] = {page: {} for page in PAGES}
    constants: dict[str, list[str]] = {page: [] for page in PAGES}
    for prefix, namespace in NAMESPACES.items():
        for name in sorted(namespace.__all__):
            value, page = getattr(namespace, name), page_of(prefix, name)
            if not (inspect.isfunction(value) or inspect.isclass(value)) or c_type(value):
                constants[page].append(name)
                continue
            names = entries[page].setdefault(id(value), ([], value))[0]
            names.insert(0 if name == value.__name__ else len(names), name)
    files = {}
    for page, (title, _) in PAGES.items():
        listed = (
            [f"Constants and other names: {', '.join(f'`{name}`' for name in constants[page])}."]
            if constants[page]
            else []
        )
        ordered = sorted(entries[page].values(), key=lambda each: each[0][0].lower())
        body = [entry(*each) for each in ordered if not is_brief(*each)]
        body += table([each for each in ordered if is_brief(*each)])
        files[f"{page}.md"] = "\n\n".join([NOTICE, f"# {title}", *listed, *body]) + "\n"
    links = "\n".join(f"- [{title}]({page}.md)" for page, (title, _) in PAGES.items())
    files["index.md"] = f"{NOTICE}\n\n# Reference\n\n{links}\n\n`regsim explain NAME` prints one entry in a terminal.\n"
    return files


def public_api() -> list[str]:
    return sorted(
        line
        for prefix, namespace in NAMESPACES.items()
        for name in namespace.__all__
        for line in prototypes(f"{prefix}.{name}", getattr(namespace, name))
    )


def generated() -> dict[Path, str]:
    files = {ROOT / "docs" / "reference" / name: text for name, text in reference().items()}
    return files | {ROOT / "tests" / "public_api.txt": "\n".join(public_api()) + "\n"}


if __name__ == "__main__":
    for path, text in generated().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
