"""Turns preprocessed Ascend C into C++. Macros and comments are gone by then. Every line keeps its number."""

import re
from collections.abc import Iterator

#: These are matched only so that nothing inside them is.
LITERAL = r"""R"(?P<fence>[^\s()\\]{0,16})\(.*?\)(?P=fence)"|"(?:\\.|[^"\\\n])*"|(?<![0-9a-fA-F])'(?:\\.|[^'\\\n])*'"""
_FOREIGN = re.compile(
    # The test of the first character saves most of the time.
    r"""(?=["'<\[#R_or])(?:"""
    rf"{LITERAL}|\boperator\s*<<|(?P<launch><<<)|(?P<place>\[\s*(?:aicore|host)(?:\s*,\s*(?:aicore|host))?\s*\])"
    r"|(?P<ubuf>\b__ubuf__\b)|(?P<returns>\breturn[ \t]*;)"
    # The preprocessor leaves the macros in these as they are.
    r"|(?P<hint>#pragma (?:unroll|nounroll|clang loop|GCC unroll)[^\n]*))",
    re.DOTALL,
)
_BRACKETS = re.compile(rf"{LITERAL}|[()]|>>>(?=\s*\()", re.DOTALL)
_PUNCTUATION = re.compile(rf"{LITERAL}|->|[][(){{}}<>,]", re.DOTALL)
_LINE_MARKER = re.compile(r"^#.*$", re.MULTILINE)
_ATTRIBUTE = re.compile(r"\b(?:__attribute__|alignas)\s*\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*\)")
_TEMPLATE_ARGUMENTS = re.compile(r"<[^;{}]*>")
_VARIABLE = re.compile(r"[\w:\s]*\w\s*(?:\[|;|,\s*\w+\s*[,;\[])")
_SPECIFIERS = re.compile(r"[\w:\s]*")
_LONGEST_DECLARATION = 1000
_SHARED = '__attribute__((annotate("regsim.shared")))'
_RETURN = "{ if (!__builtin_is_constant_evaluated()) __regsim_returns(); return; }"


def _closing(text: str, start: int, wanted: str) -> int:
    """Where the next `)` or `>>>` outside all parentheses ends, or -1."""
    depth = 0
    for match in _BRACKETS.finditer(text, start):
        if depth == 0 and match[0] in (wanted, ")"):
            return match.end() if match[0] == wanted else -1
        depth += (match[0] == "(") - (match[0] == ")")
    return -1


def _converted(arguments: str) -> Iterator[str]:
    """Braces, numbers and names that stand between `<` and `>` have to stay as they are."""
    depth = angles = start = 0
    for match in _PUNCTUATION.finditer(arguments + ","):
        token = match[0]
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        angles += (token == "<") - (token == ">" and angles > 0) if depth == 0 else 0
        if token == "," and depth == 0 and (angles == 0 or match.start() == len(arguments)):
            argument, start = arguments[start : match.start()], match.end()
            value = argument.rstrip().removesuffix("...")
            is_value = angles == 0 and re.match(r"\s*(?!__null\b)[A-Za-z_(*&:]", _LINE_MARKER.sub("", value))
            yield f"__regsim_argument({value}){argument[len(value) :]}" if is_value and "#" not in value else argument


def _launch(text: str, start: int) -> tuple[str, int] | None:
    """The call comes first, since only a parser could tell where the kernel's name begins."""
    middle = _closing(text, start, ">>>")
    end = -1 if middle < 0 else _closing(text, text.index("(", middle) + 1, ")")
    if end < 0:
        return None
    configuration = text[start : middle - len(">>>")]
    line_breaks = "".join(re.findall(r"\n(?:#.*)?", configuration))
    on_one_line = _LINE_MARKER.sub("", configuration).replace("\n", " ")
    gap, _, arguments = text[middle : end - 1].partition("(")
    return line_breaks + rewritten(f"{gap}({','.join(_converted(arguments))}), __regsim_launch({on_one_line})"), end


def without_attributes(text: str) -> str:
    return _ATTRIBUTE.sub(" ", _LINE_MARKER.sub("", text))


def _ubuf(text: str, start: int, end: int) -> str:
    """On a variable it means memory in UB. On a pointer it means nothing, as each pointer knows its memory."""
    after = without_attributes(text[end : end + _LONGEST_DECLARATION]).partition(";")[0] + ";"
    if not _VARIABLE.match(after) and not _VARIABLE.match(_TEMPLATE_ARGUMENTS.sub(" ", after)):
        return ""
    before = re.split(r"[;{}]", without_attributes(text[max(start - _LONGEST_DECLARATION, 0) : start]))[-1]
    words = set(re.findall(r"\w+", before + after.partition("[")[0]))
    if not _SPECIFIERS.fullmatch(before) or "typedef" in words:
        return ""
    return _SHARED if words & {"static", "extern"} else f"static {_SHARED}"


def _is_subscript(text: str, start: int) -> bool:
    """Whether `[host]` or `[aicore]` is an index or a capture of a variable with that name."""
    return bool(re.match(r"\[\s*\w+\s*\]\s*(?!::|~\w)[^\w\s]", text[start : start + 100]))


def rewritten(text: str) -> str:
    pieces, done, start = list[str](), 0, 0
    while match := _FOREIGN.search(text, start):
        new, start = None, match.end()
        if match["launch"]:
            new, start = _launch(text, start) or (None, start)
        elif match["ubuf"]:
            new = _ubuf(text, *match.span())
        elif match["hint"]:
            new = ""
        elif match["returns"]:
            new = _RETURN
        elif match["place"] and not _is_subscript(text, match.start()):
            new = " " + "\n" * match[0].count("\n")
        if new is not None:
            pieces += text[done : match.start()], new
            done = start
    return "".join([*pieces, text[done:]])
