"""Spoils a valid case in one to three places, so that it gets past the first checks."""

import ast
import enum
import re
from functools import lru_cache

from regsim.errors import CODES
from tests.hard_use.examples import SETTINGS
from tests.hard_use.props import CONTENTS, EVERY_CODE, SHARED, TENSORS, TYPES

_POWERS = (4, 5, 6, 7, 8, 11, 12, 13, 14, 15, 16, 18, 20, 21, 24, 31, 32, 40, 59, 61, 62, 63, 64)
INTEGERS = [str(sign * (2**power + step)) for power in _POWERS for sign, step in ((1, -1), (1, 0), (1, -32), (-1, 0))]
SMALL = [str(n) for n in (-1, 0, 0, 0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 33, 100, 255, 4095, 65535)]
FLOATS = ["0.5", "-0.0", "1e300", "-1e39", "5e-324", "float('nan')", "float('inf')", "float('-inf')"]
JUNK = [
    "None", "True", "'text'", "''", "'%s %d %*f %'", "b'ab'", "1j", "...", "object()", "print", "int", "{}", "{1: 2}",
    "()", "[]", "(1,)", "(None, None)", "[[1], [2]]", "(1,) * 4", "(-1,) * 7", "[2**64] * 8", "[0] * 99",
    "range(2**62)", "10**30", "-(10**400)", "np.int8(-128)", "np.uint8(255)", "np.uint64(2**64 - 1)", "np.int64(2**62)",
    "np.uint16(65535)", "np.float16(2)", "np.float64(2)", "np.longdouble(2)", "np.True_", "np.complex64(1)",
    "BF16.type(2)", "np.array(3)", "np.arange(4)", "np.zeros((2, 2))", "np.zeros(0)", "np.array(['a'])",
    "np.timedelta64(1)", "np.void(b'a')", "np.float64", "np.dtype('>f4')", "np.dtype(object)", "F32", "rs.LocalTensor",
    "rs.PIPE_ALL", "rs.TPosition.GM", "rs.DataCopyParams()", "rs.UnaryRepeatParams()", "rs.RoundMode.CAST_ODD",
    "ub(F32, 0)", "gm(F32, 0)", "unbound(F32, 0)", "ub(U8, 0).GetPhyAddr()", "gm(U8, 0).GetPhyAddr()",
]  # fmt: skip
_REGISTERS = ["m0", "m_none", "m_blank", "u_load", "u_store", "r0_U8", "pair0_S64", "pair1_C32", "blank_F32"]
#: Calls that only make an operand.
_LEAVES = "|".join([*TENSORS, "pipe", "queue", "pool", "buffer", "float", "range", r"np\.\w+", r"\w+\.type"])


@lru_cache(maxsize=4096)
def _operands(source):
    """Where each argument lies, at any depth: its line, its first column and its end."""
    found = []

    def walk(node):
        if isinstance(node, ast.Call) and re.fullmatch(_LEAVES, ast.unparse(node.func)):
            return
        inner = []
        if isinstance(node, ast.Call):
            inner = node.args[2:] if getattr(node.func, "id", "") == "changed" else node.args
            inner = [*inner, *(keyword.value for keyword in node.keywords)]
        elif isinstance(node, ast.List | ast.Tuple) and isinstance(node.ctx, ast.Load):
            inner = node.elts
        elif isinstance(node, ast.Subscript):
            inner = [node.slice]
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Attribute | ast.Subscript):
            inner = [node.value]
        found.extend((each.lineno - 1, each.col_offset, each.end_col_offset) for each in inner)
        for child in ast.iter_child_nodes(node):
            walk(child)

    walk(ast.parse(source))
    return found


def _integer(random):
    return random.choice(random.choice([INTEGERS, SMALL]))


def _tensor(random, found, keeps_type):
    name, dtype, slot, rest = found.groups()
    how = random.randrange(3 if keeps_type else 4)
    if how == 0 and "[" not in rest:
        rest = f"[{_integer(random)}]{rest}"
    elif how == 1:
        slot = random.randrange(3)
    elif how == 3:
        dtype = random.choice(list(TYPES))
    else:
        name = random.choice(TENSORS)
    return f"{name}({dtype}, {slot}){rest}"


def _alike(random, text, keeps_type):
    """Another operand of the same kind, or None."""
    if found := re.fullmatch(rf"({'|'.join(TENSORS)})\((\w+), (\d)\)(.*)", text):
        return _tensor(random, found, keeps_type)
    if re.fullmatch(r"-?\d+", text):
        return _integer(random)
    if re.fullmatch(r"\d+\.\d*", text):
        return random.choice(FLOATS)
    if keeps_type:
        return None
    if text in TYPES:
        return random.choice(list(TYPES))
    if text in ("True", "False"):
        return str(text == "False")
    if found := re.fullmatch(r"r\d_(\w+)", text):
        return random.choice(
            [f"r1_{found[1]}", f"blank_{found[1]}", f"pair1_{found[1]}", f"r1_{random.choice(list(TYPES))}"]
        )
    owner = text.rpartition(".")[0]
    if re.fullmatch(r"(rs|reg|simt)(\.\w+)+", owner) and isinstance(kind := eval(owner, SHARED), enum.EnumType):
        return f"{owner}.{random.choice(list(kind.__members__))}"
    return None


def _spoil(random, case, keeps_types):
    places, lines = _operands(case.source), case.source.splitlines()
    if not places:
        return case
    (row, start, end), (other_row, *other) = random.choice(places), random.choice(places)
    new = _alike(random, lines[row][start:end], keeps_types)
    if not keeps_types and (new is None or random.random() < 0.3):
        kinds = [JUNK, JUNK, JUNK, FLOATS, INTEGERS, *[_REGISTERS] * (case.place == "simd")]
        new = random.choice(random.choice([*kinds, *[[lines[other_row][slice(*other)]]] * (other_row == row)]))
    if new is not None:
        lines[row] = lines[row][:start] + new + lines[row][end:]
    return case._replace(source="\n".join(lines))


def mutant(random, case, keeps_types=False):
    """With `keeps_types`, only what compiled code takes at run time is changed."""
    for _ in range(random.choice([1, 1, 1, 2, 2, 3])):
        case = _spoil(random, case, keeps_types)
    case = case._replace(contents=random.choice(CONTENTS), blocks=random.choice([case.blocks] * 3 + [2]))
    if keeps_types:
        return case
    if random.random() < 0.1:
        case = case._replace(source=re.sub(r"\b(F32|F16)\b", random.choice(list(TYPES)), case.source))
    if len(lines := case.source.splitlines()) > 2 and case.place == "kernel" and random.random() < 0.3:
        lines.insert(random.randrange(len(lines) + 1), random.choice(lines) if random.random() < 0.5 else lines.pop())
        case = case._replace(source="\n".join(lines))
    if random.random() < 0.15 and case.place == "kernel":
        case = case._replace(source=f"{random.choice(SETTINGS)}\n{case.source}")
    if random.random() < 0.15:
        case = case._replace(arch=random.choice([3510, 2201]), core=random.choice(["vector", "cube", "mix"]))
    if random.random() < 0.04 and case.place == "kernel":
        case = case._replace(place="host" if "\n" in case.source else random.choice(["host", "simd"]))
    return with_any_checks(random, case)


def with_any_checks(random, case):
    ignore = random.choice([(), EVERY_CODE, EVERY_CODE, (random.choice(list(CODES)),)])
    return case._replace(checks=random.random() < 0.7, ignore=ignore, auto=random.random() < 0.8)
