"""Makes the host's half of preprocessed Ascend C: a kernel only notes its arguments, and other device code is gone."""

import re
from typing import NamedTuple

from regsim.cpp.clang.rewriting import LITERAL, rewritten, without_attributes

#: regsim/host/prelude.h leaves these words in the text.
_MARKS = r"\b__(?:global|aicore|simd_vf|simt_vf|simd_callee|simt_callee|host|host_aicore)__\b"
_NEXT_MARK = re.compile(rf"^#.*?$|{LITERAL}|(?P<mark>{_MARKS}|\[\s*aicore\s*\](?=\s*\w))", re.DOTALL | re.MULTILINE)
_TOKEN = re.compile(rf"^#.*?$|{LITERAL}|::|[(){{}};:]", re.DOTALL | re.MULTILINE)
_LINE_BREAKS = re.compile(r"\n(?:# \d.*)?")
#: The host may call these, or need their bodies to know a constant or a type.
_ON_BOTH = re.compile(r"\b(?:constexpr|auto|__host__|__host_aicore__)\b|\[[\w\s,]*\bhost\b")
_NESTED = re.compile(r"<[^<>]*>|\{[^{}]*\}|\[[^][]*\]")
_QUALIFIERS = re.compile(r"\b(?:const|volatile|struct|class|enum|typename|__restrict(?:__)?)\b|\w*\s*::")
_TYPE_WORDS = {"bool", "char", "short", "int", "long", "float", "double", "unsigned", "signed"}


class HostText(NamedTuple):
    text: str
    #: The bare names of the functions that it defines for the device.
    device_functions: list[str]


def _end_of_braces(text: str, start: int) -> int:
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if depth == 0:
            return token.end()
    return len(text)


def _start_of_body(text: str, start: int) -> int | None:
    """Of the function whose declaration goes on at `start`, if it has a body."""
    depth, has_parameters, has_initialisers = 0, False, False
    while token := _TOKEN.search(text, start):
        word, start = token[0], token.end()
        depth += (word == "(") - (word == ")")
        has_parameters |= word == ")"
        if depth < 0 or (depth == 0 and word in (";", "}")):
            return None
        has_initialisers |= depth == 0 and word == ":"
        if depth == 0 and word == "{":
            if not has_initialisers or not re.search(r"[\w>]\s*$", text[token.start() - 80 : token.start()]):
                return token.start() if has_parameters else None
            start = _end_of_braces(text, token.start())
    return None


def _name_of(parameter: str) -> str:
    """As an argument. One with no name is of no use to the kernel."""
    declared = parameter.partition("=")[0]
    words = re.findall(r"\w+", _QUALIFIERS.sub(" ", declared))
    if len(words) < 2 or words[-1] in _TYPE_WORDS:
        return "nullptr"
    return words[-1] + "..." * ("..." in declared)


def _flattened(text: str, groups: re.Pattern[str]) -> str:
    while (shorter := groups.sub(" ", text)) != text:
        text = shorter
    return text


def _stub(parameters: str) -> str:
    """The name of a local type holds the kernel's mangled name."""
    listed = _flattened(re.sub(r"\(\s*[*&]\s*(\w+)\s*\)", r" \1", parameters), re.compile(r"\([^()]*\)"))
    names = [_name_of(each) for each in _flattened(listed, _NESTED).split(",") if each.strip() not in ("", "void")]
    return f"struct __here {{}}; __regsim::call({', '.join(['&__regsim_unit', 'typeid(__here).name()', *names])});"


def host_text(text: str) -> HostText:
    pieces, functions, done, start = list[str](), list[str](), 0, 0
    while found := _NEXT_MARK.search(text, start):
        start = found.end()
        if not found["mark"] or (body := _start_of_body(text, start)) is None:
            continue
        before = re.split(r"[;{}]", text[max(found.start() - 1000, done) : found.start()])[-1]
        head = without_attributes(before + text[found.start() : body])
        name = re.search(r"(\w*)\s*(?:<[^()]*>\s*)?\(", head[len(without_attributes(before)) :])
        is_kernel = "__global__" in head
        functions.append(name[1] if name and (is_kernel or not _ON_BOTH.search(head)) else "")
        if not name or (not is_kernel and _ON_BOTH.search(head)):
            continue
        parameters = head[len(without_attributes(before)) + name.end() : head.rindex(")")]
        start = _end_of_braces(text, body)
        pieces += (
            text[done:body],
            "{ ",
            _stub(parameters) if is_kernel else "__regsim_only_on_device(); __builtin_trap();",
        )
        pieces += *_LINE_BREAKS.findall(text, body, start), " }"
        done = start
    unmarked = _NEXT_MARK.sub(lambda each: " " if each["mark"] else each[0], "".join([*pieces, text[done:]]))
    return HostText(rewritten(unmarked), functions)
