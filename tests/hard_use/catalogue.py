"""Every public call, and a search for operands that it accepts."""

import enum
import inspect
import re
import traceback
import typing
from typing import NamedTuple

from regsim.isa import CUBE_CORE, Form
from regsim.isa.describing import forms_of, prototypes_of
from regsim.isa.operands import Operand
from tests.hard_use.examples import EXAMPLES, OBJECTS
from tests.hard_use.props import POSITIONS, SHARED, TYPES
from tests.hard_use.stage import Case

SPACES = {name: SHARED[name] for name in ("rs", "reg", "simt")}
PLACES = {"rs": "kernel", "reg": "simd", "simt": "simt"}
#: `workspace` takes as much of the host's memory as it is asked for; users do not make the others by their class.
NOT_CALLED = ("rs.workspace", "rs.Pointer", "rs.Profile")
_ADDED_METHODS = ("view", "numpy", "from_numpy", "from_lanes", "lanes")
CLASSES = {
    name: (f"{space}.{name}", value)
    for space, module in reversed(SPACES.items())
    for name in module.__all__
    if isinstance(value := getattr(module, name), type)
}
_KINDS = {"object": "Any", "generic": "Any", "View": "Tensor", "ShortVector": "Pair", "type": "dtype"}
_KNOWN = {"int", "float", "Any", "bool", "str", "dtype", "Tensor", "Pair", *CLASSES}
_TYPE_NAMES = {dtype: name for name, dtype in TYPES.items()}
_PAIRS = {"simt.hifloat8x2_t": "simt.__half22hif82_rna(simt.half2(1.5, 2))"}
_USUAL_TYPES = ["F32", "F16", "S32", "U32", "U16", "S16", "U8", "S8"]


class Target(NamedTuple):
    """One prototype, with its record if it is in the table. `owner` is the class, for a method."""

    name: str
    prototype: typing.Any
    form: Form | None
    owner: str | None = None


def _targets(name, function, owner=None):
    forms = forms_of(function)
    if forms and not isinstance(function, type):
        return [Target(name, form.function, form, owner) for form in forms]
    return [Target(name, each, None, owner) for each in ([function] if forms else prototypes_of(function))]


def _operands(function):
    """The same records as the table's, also for a struct or a function that is not in it."""
    has_constructor = isinstance(function, type) and inspect.isfunction(function.__init__)
    try:
        hints = typing.get_type_hints(function.__init__ if has_constructor else function, include_extras=True)
    except (NameError, TypeError):  # a name that is imported for type checkers alone, or a callable object
        hints = {}
    parameters = inspect.signature(function).parameters.values()
    named = (each for each in parameters if each.name != "self" and each.kind is not each.VAR_KEYWORD)
    return [Operand(each, hints.get(each.name, typing.Any)) for each in named]


def targets():
    seen = set()
    for space, module in SPACES.items():
        for short in module.__all__:
            name, value = f"{space}.{short}", getattr(module, short)
            if not callable(value) or typing.get_origin(value) or id(value) in seen:
                continue
            seen.add(id(value))
            if isinstance(value, type) and issubclass(value, enum.Enum | Exception):
                continue
            if name not in NOT_CALLED:
                yield from _targets(name, value)
            for method in dir(value) if isinstance(value, type) else ():
                member = getattr(value, method, None)
                if (method[0].isupper() or method in _ADDED_METHODS) and inspect.isroutine(member):
                    yield from _targets(f"{name}.{method}", member, name)


def _is_for_the_cube(target):
    return ".cube" in target.prototype.__module__ or target.form is not None and target.form.runs_on is CUBE_CORE


class Guess:
    """A call written from a signature. Its choices are remembered, so that a few at a time can be made again."""

    def __init__(self, target, arch, random, choices=()):
        self.target, self.arch, self.random, self.choices = target, arch, random, dict(choices)
        self.slots, self.is_first = 0, not choices
        self.declared = target.form.types_on(arch) if target.form else ()
        if target.owner is None:
            self.source = self.call(target.name, target.prototype, "")
        else:
            owner = OBJECTS.get(target.owner) or self.call(target.owner, CLASSES[target.owner.split(".")[1]][1], "self")
            self.source = self.call(f"({owner}).{target.name.split('.')[-1]}", target.prototype, "")

    def pick(self, path, options):
        if self.choices.get(path) not in options:
            self.choices[path] = self.random.choice(options)
        return self.choices[path]

    def dtype(self, path):
        declared = [_TYPE_NAMES[each] for each in self.declared if each in _TYPE_NAMES]
        common = self.pick("types", declared or _USUAL_TYPES)
        if self.is_first:
            self.choices[f"{path} type"] = "U8" if path.endswith("tmp_buffer") else "common"
        own = self.pick(f"{path} type", ["common"] * 4 + _USUAL_TYPES + ["U64", "C32", "C64"])
        return common if own == "common" else own

    def tensor(self, path, memories):
        self.slots += 1
        return f"{self.pick(f'{path} memory', memories)}({self.dtype(path)}, {self.slots % 8})"

    def pair(self):
        declared = [each.names[0] for each in self.declared if each not in _TYPE_NAMES]
        return f"simt.{self.pick('pairs', [each for each in declared if each[-1] in '2t'] or ['half2', 'float2'])}"

    def pointer(self, path):
        plain = self.tensor(path, ["ub"] + ["gm"] * (self.target.name[:3] != "reg")) + ".GetPhyAddr()"
        takes_vectors = any(each not in _TYPE_NAMES for each in self.declared)
        return f"{plain}.view({self.pair()})" if takes_vectors and self.pick("vectors", [False, True]) else plain

    def value(self, kind, path):
        local = list(POSITIONS) if _is_for_the_cube(self.target) else ["ub"]
        self.slots += kind in ("RegTensor", "MaskReg")
        simple = {
            "int": lambda: self.pick(path, ["1", "1", "2", "8", "16", "32", "64", "64", "0"]),
            "float": lambda: self.pick(path, ["1.5", "2.0"]),
            "Any": lambda: self.pick(path, ["1", "2", "2", "1.5", *(f"{t}.type(2)" for t in ("F32", "F16", "BF16"))]),
            "dtype": lambda: self.dtype(path),
            "bool": lambda: self.pick(path, ["False", "True"]),
            "Pair": lambda: _PAIRS.get(pair := self.pair(), f"{pair}(1.5, 2)"),
            "str": lambda: "'text'",
            "None": lambda: "None",
            "LocalTensor": lambda: self.tensor(path, local),
            "GlobalTensor": lambda: self.tensor(path, ["gm"]),
            "Tensor": lambda: self.tensor(path, ["gm", *local]),
            "Pointer": lambda: self.pointer(path),
            "RegTensor": lambda: f"r{self.slots % 8}_{self.dtype(path)}",
            "MaskReg": lambda: f"m{self.slots % 8}",
        }
        if kind in simple:
            return simple[kind]()
        name, value = CLASSES[kind]
        if issubclass(value, enum.Enum):
            return f"{name}.{self.pick(path, list(value.__members__))}"
        return OBJECTS.get(name) or self.call(name, value, path)

    def operand(self, operand, path):
        kinds = [kind for each in operand.classes if (kind := _KINDS.get(each.__name__, each.__name__)) in _KNOWN]
        kinds = [kind for kind in kinds if kind != "bool" or operand.classes[0] is bool]
        if operand.name in ("dtype", "data_type"):
            kinds = ["dtype"]
        if operand.is_variadic:
            return ", ".join(self.value("Any", f"{path} {k}") for k in range(self.pick(path, [1, 2, 3, 4])))
        if operand.classes[0] is tuple:
            kind = next((word for word in re.findall(r"\w+", str(operand.annotation)) if word in _KNOWN), "int")
            return f"[{', '.join(self.value(kind, f'{path} {k}') for k in range(self.pick(path, [1, 2, 4, 5, 16])))}]"
        return self.value(self.pick(f"{path} kind", ["bool"] if kinds[:1] == ["bool"] else kinds or ["Any"]), path)

    def call(self, name, function, path):
        parts, by_name = [], False
        for each in _operands(function):
            where = f"{path} {each.name}"
            is_wanted = each.is_required or (type(each.default) is int and each.default == 0)
            if not is_wanted and self.pick(f"{where} given", [False, True]) is False:
                by_name = True
            elif not (by_name and each.is_variadic):
                operand = self.operand(each, where)
                parts.append(f"{each.name}={operand}" if by_name or each.is_keyword_only else operand)
        return f"{name}({', '.join(parts)})"


def _progress(error):
    """The later the line that refuses a call, the more of its operands were right."""
    frames = traceback.walk_tb(error.__traceback__)
    return [line for frame, line in frames if frame.f_globals.get("__name__", "").startswith("regsim")]


def search(target, arch, random, run, tries):
    """A case in which the target gives a result, or None. `run` gives the errors of a case."""
    place = PLACES[target.name.split(".")[0]]
    core = "cube" if _is_for_the_cube(target) else "vector"
    best, kept, message = [], {}, ""
    for attempt in range(tries):
        if attempt % 40 == 39:
            best, kept = [], {}
        words = {*re.findall(r"\w+", message), *["type"] * bool(re.search(r"(int|float)\d", message))}
        named = [path for path in kept if words.intersection(path.split())]
        again = [random.choice(paths) for paths in (named, list(kept)) if paths and random.random() < 0.7]
        guess = Guess(target, arch, random, {path: kept[path] for path in kept if path not in again})
        case = Case(guess.source, place, arch, core, ignore=("unflushed-store", "sync-misuse"))
        errors = run(case)
        if not errors:
            return case
        if _progress(errors[0]) >= best:
            best, kept, message = _progress(errors[0]), guess.choices, str(errors[0]).splitlines()[0]
    return None


def examples_of(target):
    """The examples that mention a function or method, by the name it is declared with or by this one."""
    names = {target.name.split(".")[-1], target.form.name.split(".")[-1] if target.form else target.name}
    pattern = rf"\.({'|'.join(names)})\b"
    return [case for case in EXAMPLES if re.search(pattern, case.source)]
