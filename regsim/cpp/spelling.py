"""Spells a report about a C++ line as C++ does. The checks write their messages once, in Python's names."""

import dataclasses
import re
from functools import cache

import regsim
from regsim.cpp.headers.names import camel
from regsim.isa import TABLE, Form

_PHRASES = {
    r"decorate the function with @rs\.(\w+)": r"declare the function __\1__",
    r"under @rs\.(sim[dt]_vf)": r"that is __\1__",
    r'(?:use|launch with) @rs\.kernel\(core="(\w+)"\) or core="mix"': r"declare the kernel __\1__ or __mix__(1, 2)",
    r"`if rs\.(ASCEND_IS_AI[CV])\(\):`": r"`if \1`",
    r"\blaunch_bounds up to (\d+)": r"__launch_bounds__ up to \1",
    r"\b(?<!\.)rs\.(?!config|workspace|core)": "",
    r"\breg\.(?=[A-Z])": "Reg::",
    r"\bsimt\.(?=\w)": "",
    r"(?<![\w/.])([A-Z][A-Za-z]+)\.(?=[A-Z][A-Z0-9_]*\b)": r"\1::",
    r"\bTrue\b": "true",
    r"\bFalse\b": "false",
}
TYPES = {
    "float32": "float", "float16": "half", "bfloat16": "bfloat16_t", "float8_e4m3fn": "fp8_e4m3fn_t",
    "float8_e5m2": "fp8_e5m2_t", "float8_e8m0fnu": "fp8_e8m0_t", "hifloat8": "hifloat8_t",
    **{f"{sign}int{bits}": f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)},
}  # fmt: skip
#: What follows one of these words is the user's own name.
_WORD = re.compile(r"(?<!array )(?<!workspace )(?<!uses )(?<![\w./\\-])(?:np\.|ml_dtypes\.)?([a-z][a-z0-9_]*)\b")
_CALL = re.compile(r"\b([A-Z]\w+)\(([^()]+)\)")


@cache
def _forms() -> dict[str, Form]:
    """A function comes before a method of the same name."""
    forms = (each.forms[0] for each in TABLE.values())
    return {form.name: form for form in sorted(forms, key=lambda form: "." not in form.function.__qualname__)}


@cache
def _names() -> dict[str, str]:
    """Of types, operands and the fields of structs."""
    structs = (getattr(regsim, name) for name in regsim.__all__)
    names = {field.name for each in structs if dataclasses.is_dataclass(each) for field in dataclasses.fields(each)}
    names |= {operand.name for each in TABLE.values() for form in each.forms for operand in form.operands}
    return {name: camel(name) for name in names if "_" in name} | TYPES


def _with_template_arguments(call: re.Match[str]) -> str:
    if (form := _forms().get(call[1])) is None:
        return call[0]
    names, groups = (each.name for each in form.operands if each.name != "self"), ([], [])  # type: ignore[var-annotated]
    for argument in call[2].split(", "):
        keyword, _, value = argument.rpartition("=")
        is_template = (keyword or next(names, "")) in form.template_parameters or value == "T"
        groups[is_template].append(value if is_template else argument)
    return f"{call[1]}<{', '.join(groups[1])}>({', '.join(groups[0])})" if groups[1] else call[0]


def in_cpp(text: str) -> str:
    """Spelling a text twice changes nothing more."""
    text = _CALL.sub(_with_template_arguments, text)
    for pattern, new in _PHRASES.items():
        text = re.sub(pattern, new, text)
    return _WORD.sub(lambda found: _names().get(found[1], found[0]), text)
