"""Every public call, and a search for operands that it accepts."""

import enum
import inspect
import re
import traceback
import typing
from typing import NamedTuple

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
_TYPE_NAMES = {dtype: name for name, dtype in TYPES.items()}
_USUAL_TYPES = ["F32", "F16", "S32", "U32", "U16", "S16", "U8", "S8"]


class Target(NamedTuple):
    """One prototype. `owner` is the class, for a method."""

    name: str
    prototype: typing.Any
    function: typing.Any
    owner: str | None = None


def _prototypes(function):
    overloads = typing.get_overloads(function) if inspect.isfunction(function) else []
    return getattr(function, "forms", None) or overloads or [function]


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
                yield from (Target(name, each, value) for each in _prototypes(value))
            for method in dir(value) if isinstance(value, type) else ():
                member = getattr(value, method, None)
                if (method[0].isupper() or method in _ADDED_METHODS) and inspect.isroutine(member):
                    yield from (Target(f"{name}.{method}", each, member, name) for each in _prototypes(member))


class Guess:
    """A call written from a signature. Its choices are remembered, so that a few at a time can be made again."""

    def __init__(self, target, arch, random, choices=()):
        self.target, self.arch, self.random, self.choices = target, arch, random, dict(choices)
        self.slots, self.is_first = 0, not choices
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
        declaration = getattr(self.target.function, "declaration", None)
        declared = [_TYPE_NAMES[each] for each in getattr(declaration, "types", {}).get(self.arch, ())]
        common = self.pick("types", declared or _USUAL_TYPES)
        if self.is_first:
            self.choices[f"{path} type"] = "common"
        own = self.pick(f"{path} type", ["common"] * 4 + _USUAL_TYPES + ["U64", "C32", "C64"])
        return common if own == "common" else own

    def tensor(self, path, memories):
        self.slots += 1
        return f"{self.pick(f'{path} memory', memories)}({self.dtype(path)}, {self.slots % 8})"

    def value(self, kind, path):
        is_cube = ".cube" in self.target.function.__module__
        local = list(POSITIONS) if is_cube else ["ub"]
        self.slots += kind in ("RegTensor", "MaskReg")
        simple = {
            "int": lambda: self.pick(path, ["1", "1", "2", "8", "16", "32", "64", "64", "0"]),
            "float": lambda: self.pick(path, ["1.5", "2.0"]),
            "Any": lambda: self.pick(path, ["1", "2", "2", "1.5", *(f"{t}.type(2)" for t in ("F32", "F16", "BF16"))]),
            "dtype": lambda: self.dtype(path),
            "bool": lambda: self.pick(path, ["False", "True"]),
            "str": lambda: "'text'",
            "None": lambda: "None",
            "LocalTensor": lambda: self.tensor(path, local),
            "GlobalTensor": lambda: self.tensor(path, ["gm"]),
            "Tensor": lambda: self.tensor(path, ["gm", *local]),
            "Pointer": lambda: self.tensor(path, ["ub"] + ["gm"] * (self.target.name[:3] != "reg")) + ".GetPhyAddr()",
            "RegTensor": lambda: f"r{self.slots % 8}_{self.dtype(path)}",
            "MaskReg": lambda: f"m{self.slots % 8}",
        }
        if kind in simple:
            return simple[kind]()
        name, value = CLASSES[kind]
        if issubclass(value, enum.Enum):
            return f"{name}.{self.pick(path, list(value.__members__))}"
        return OBJECTS.get(name) or self.call(name, value, path)

    def operand(self, parameter, path):
        text = re.sub(r"\b(View)\b", "Tensor", re.sub(r"\b(Number|Int)\b", "Any", str(parameter.annotation)))
        words = re.findall(r"\w+", text)
        known = ("int", "float", "Any", "bool", "str", "Tensor", *CLASSES)
        kinds = [word for word in words if word in known] or ["Any"]
        if parameter.name in ("dtype", "data_type") or "TypeLike" in words:
            kinds = ["dtype"]
        if parameter.kind is parameter.VAR_POSITIONAL:
            return self.form(kinds, path)
        if listed := re.fullmatch(r"[\w.]*(?:Sequence|list)\[(.*)\]", text):
            kind = next((word for word in re.findall(r"\w+", listed[1]) if word in known), "int")
            return f"[{', '.join(self.value(kind, f'{path} {k}') for k in range(self.pick(path, [1, 2, 4, 5, 16])))}]"
        return self.value(self.pick(f"{path} kind", kinds), path)

    def form(self, kinds, path):
        """A count, or a mask and a repeat count with strides."""
        if self.target.name.startswith("simt"):
            return ", ".join(self.value("Any", f"{path} {k}") for k in range(self.pick(path, [1, 2, 3, 4])))
        structs = [kind for kind in kinds if kind.endswith("Params")]
        lead = [self.value(kind, f"{path} {kind}") for kind in kinds if kind == "SELMODE"]
        if self.pick(f"{path} form", ["count", "mask"]) == "count":
            return ", ".join([*lead, self.pick(f"{path} count", ["64", "128", "256", "100"])])
        last = self.pick(f"{path} arguments", structs or ["8", "1, 8", "1, 1, 8"])
        last = self.call(*CLASSES[last], path) if structs else last
        return ", ".join([*lead, self.pick(f"{path} mask", ["32", "64", "[85, 0]"]), "2", last])

    def call(self, name, function, path):
        parts, by_name = [], False
        for each in inspect.signature(function).parameters.values():
            where = f"{path} {each.name}"
            if each.name == "self" or each.kind is each.VAR_KEYWORD:
                if each.name == "options" and self.pick("is_set_mask", range(4)) == 0:
                    parts.append("is_set_mask=False")
                continue
            is_wanted = each.default is each.empty or (type(each.default) is int and each.default == 0)
            if not is_wanted and self.pick(f"{where} given", [False, True]) is False:
                by_name = True
                continue
            if by_name and each.kind is each.VAR_POSITIONAL:
                continue
            operand = self.operand(each, where)
            parts.append(f"{each.name}={operand}" if by_name or each.kind is each.KEYWORD_ONLY else operand)
        return f"{name}({', '.join(parts)})"


def _progress(error):
    """The later the line that refuses a call, the more of its operands were right."""
    frames = traceback.walk_tb(error.__traceback__)
    return [line for frame, line in frames if frame.f_globals.get("__name__", "").startswith("regsim")]


def search(target, arch, random, run, tries):
    """A case in which the target gives a result, or None. `run` gives the errors of a case."""
    place = PLACES[target.name.split(".")[0]]
    core = "cube" if ".cube" in target.function.__module__ else "vector"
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


def examples_of(name):
    """The examples that call a function or method."""
    space, *_, last = name.split(".")
    pattern = re.escape(f".{last}(" if name.count(".") == 2 else f"{name}(")
    return [case for case in EXAMPLES if re.search(pattern, case.source)]
