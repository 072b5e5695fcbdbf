"""What each math function should give, written on Python's own numbers. `ORACLES` has them by name."""

import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import ml_dtypes
import mpmath as mp
import numpy as np

from regsim import simt
from tests.oracle.numbers import encode_float, from_bits, round_whole, values

F32, F16, BF16 = map(np.dtype, (np.float32, np.float16, ml_dtypes.bfloat16))
S32, U32, S64, U64, U16 = map(np.dtype, (np.int32, np.uint32, np.int64, np.uint64, np.uint16))
TINY = 2.0**-126


class Oracle(NamedTuple):
    operands: tuple[np.dtype, ...]
    results: tuple[np.dtype, ...]
    #: Gives the exact value, which the test rounds to nearest, or whose low bits it keeps.
    rule: Callable
    #: Whether the result may be off by one ulp, or be a zero of either sign.
    is_approximate: bool = False


def flushed(x):
    return math.copysign(0, x) if abs(x) < TINY else x


def rounded(x, dtype, mode="RINT"):
    return values(from_bits([encode_float(x, dtype, mode)], dtype))[0]


def whole(mode):
    return lambda x: round_whole(x, mode) if math.isfinite(x) else x


def saturated(x, dtype, mode):
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    return 0 if x != x else min(max(whole(mode)(x), low), high)


def precise(function):
    """By mpmath, at finite points. Special operands have tests of their own."""

    def rule(*operands):
        with mp.workdps(60):
            try:
                exact = function(*map(mp.mpf, operands))
            except (ValueError, ZeroDivisionError):
                return math.nan
        return float(exact) if isinstance(exact, mp.mpf | int) else math.nan

    return rule


def ieee(function):
    return lambda *operands: float(function(*map(np.float64, operands)))


def beside_one(function):
    return lambda x: 0 if np.float32(1 + x) == 1 else function(x)


def norm(*sides):
    if math.inf in map(abs, sides):
        return math.inf
    return math.nan if 0 < max(map(abs, sides)) < TINY else math.hypot(*map(flushed, sides))


def hypot(x, y):
    return norm(x, y) if x and y else abs(x + y)


def inverse(function):
    return lambda *sides: flushed(ieee(np.divide)(1, flushed(rounded(function(*sides), F32))))


def atan2(y, x):
    if not x or not y or not math.isfinite(x) or not math.isfinite(y):
        return math.atan2(y, x)
    slope = flushed(ieee(np.divide)(flushed(y), flushed(x)))
    return math.atan(slope) + (math.copysign(math.pi, y) if x < 0 else 0)


def remquo(x, y):
    if x != x or y != y or math.isinf(x) or not y:
        return math.nan, 0
    ratio = Fraction(x) / Fraction(y) if math.isfinite(y) else Fraction(0)
    if ratio.denominator == 1 and ratio.numerator.bit_count() == 1 and abs(y) >= TINY:
        return 0.0, 0
    return math.remainder(x, y), abs(round(ratio)) % 8 * (-1 if ratio < 0 else 1)


def scaled(x, n):
    return ieee(np.multiply)(x, 2.0 ** min(max(n, -500), 500))


def scalbn(x, n):
    return flushed(scaled(flushed(x), n)) if n < 0 else scaled(x, 500 if n > 254 else n)


def logb(x):
    return max(math.frexp(x)[1] - 1, -127) if x and math.isfinite(x) else abs(x) or -math.inf


def extreme(pick, skips_nan):
    def rule(x, y):
        if x != x or y != y:
            return (y if x != x else x) if skips_nan else math.nan
        return pick(x, y, key=lambda each: (each, math.copysign(1, each)))

    return rule


def fused(x, y, z):
    exact = Fraction(x) * Fraction(y) + Fraction(z) if all(map(math.isfinite, (x, y, z))) else 0
    return exact or x * y + z


def next_bits(x, y):
    step = ((x < y) - (x > y)) * (1 if x > 0 else -1)
    return values(from_bits([(encode_float(x, F32) + step) % 2**32], F32))[0]


def byte_perm(x, y, s):
    both = (y << 32 | x).to_bytes(8, "little")
    return int.from_bytes(bytes(both[s >> 4 * k & 7] for k in range(4)), "little")


def low_24(x, signed):
    return (x + (signed << 23)) % 2**24 - (signed << 23)


SMOOTH = {
    "expf": mp.exp, "exp2f": lambda x: 2**x, "exp10f": lambda x: 10**x, "expm1f": beside_one(mp.expm1),
    "logf": mp.log, "log2f": lambda x: mp.log(x, 2), "log10f": mp.log10, "log1pf": beside_one(mp.log1p),
    "sqrtf": mp.sqrt, "rsqrtf": lambda x: 1 / mp.sqrt(x),
    "cbrtf": lambda x: mp.sign(x) * mp.cbrt(abs(x)), "rcbrtf": lambda x: mp.sign(x) / mp.cbrt(abs(x)),
    "sinf": mp.sin, "cosf": mp.cos, "tanf": mp.tan,
    "sinpif": mp.sinpi, "cospif": mp.cospi, "tanpif": lambda x: mp.sinpi(x) / mp.cospi(x),
    "asinf": mp.asin, "acosf": mp.acos, "atanf": mp.atan, "sinhf": mp.sinh, "coshf": mp.cosh,
    "tanhf": beside_one(mp.tanh), "asinhf": mp.asinh, "acoshf": mp.acosh, "atanhf": mp.atanh,
    "erff": mp.erf, "erfcf": mp.erfc, "erfinvf": mp.erfinv, "normcdff": mp.ncdf,
    "erfcxf": lambda x: mp.erfc(x) * mp.exp(x * x), "erfcinvf": lambda x: mp.erfinv(1 - x),
    "normcdfinvf": lambda x: mp.sqrt(2) * mp.erfinv(2 * x - 1),
    "lgammaf": lambda x: mp.log(abs(mp.gamma(x))), "tgammaf": mp.gamma,
    "j0f": mp.j0, "j1f": mp.j1, "y0f": lambda x: mp.bessely(0, x), "y1f": lambda x: mp.bessely(1, x),
    "cyl_bessel_i0f": lambda x: mp.besseli(0, x), "cyl_bessel_i1f": lambda x: mp.besseli(1, x),
}  # fmt: skip
#: These are given only ordinary operands.
AT_ORDINARY_POINTS = {name: Oracle((F32,), (F32,), precise(rule), True) for name, rule in SMOOTH.items()} | {
    "sincosf": Oracle((F32,), (F32, F32), lambda x: (math.sin(x), math.cos(x)), True),
    "sincospif": Oracle((F32,), (F32, F32), lambda x: (precise(mp.sinpi)(x), precise(mp.cospi)(x)), True),
}
ORACLES = {
    "powf": Oracle((F32,) * 2, (F32,), lambda x, y: flushed(ieee(np.power)(flushed(x), flushed(y))), True),
    "atan2f": Oracle((F32,) * 2, (F32,), atan2, True),
    "fmaf": Oracle((F32,) * 3, (F32,), fused),
    "remquof": Oracle((F32,) * 2, (F32, S32), remquo),
    "modff": Oracle((F32,), (F32, F32), lambda x: (math.modf(x)[0], whole("TRUNC")(x))),
    "frexpf": Oracle((F32,), (F32, S32), math.frexp),
    "ldexpf": Oracle((F32, S32), (F32,), scaled),
    "scalbnf": Oracle((F32, S32), (F32,), scalbn),
    "ilogbf": Oracle((F32,), (S32,), lambda x: saturated(-math.inf if x != x else logb(x), S32, "RINT")),
    "lrintf": Oracle((F32,), (S64,), lambda x: saturated(x, S64, "RINT")),
    "lroundf": Oracle((F32,), (S64,), lambda x: saturated(x, S64, "ROUND")),
    "signbit": Oracle((F32,), (S32,), lambda x: math.copysign(1, x) < 0),
    "__mul_i32toi64": Oracle((U32,) * 2, (U64,), operator.mul),
}
for name, count, rule in (("hypotf", 2, hypot), ("norm3df", 3, norm), ("norm4df", 4, norm)):
    ORACLES[name], ORACLES[f"r{name}"] = (Oracle((F32,) * count, (F32,), each, True) for each in (rule, inverse(rule)))
for name, rule in {"isnan": math.isnan, "isinf": math.isinf, "isfinite": math.isfinite}.items():
    ORACLES[name] = Oracle((F32,), (S32,), rule)
for name, rule in {
    "floorf": whole("FLOOR"), "ceilf": whole("CEIL"), "truncf": whole("TRUNC"), "rintf": whole("RINT"),
    "roundf": whole("ROUND"), "fabsf": abs, "logbf": logb, "__saturatef": lambda x: min(x, 1) if x > 0 else 0,
}.items():  # fmt: skip
    ORACLES[name] = Oracle((F32,), (F32,), rule)
for name, rule in {
    "fmodf": ieee(np.fmod), "fdimf": lambda x, y: 0 if x <= y else x - y, "remainderf": lambda x, y: remquo(x, y)[0],
    "fdividef": lambda x, y: flushed(rounded(ieee(np.divide)(flushed(x), flushed(y)), F32)),
    "fmaxf": extreme(max, True), "fminf": extreme(min, True),
    "copysignf": lambda x, y: abs(x) if y >= 0 else -abs(x), "CopySign": lambda x, y: abs(x) if y > 0 else -abs(x),
    "nextafterf": lambda x, y: x if x == y else float(np.nextafter(np.float32(x), np.float32(y))),
    "NextAfter": next_bits,
}.items():  # fmt: skip
    ORACLES[name] = Oracle((F32,) * 2, (F32,), rule)

for name, (dtype, count, rule) in {
    "__clz": (U32, 1, lambda x: 32 - x.bit_length()), "__popc": (U64, 1, int.bit_count),
    "__ffs": (S64, 1, lambda x: (x & -x).bit_length()), "__brev": (U32, 1, lambda x: int(f"{x:032b}"[::-1], 2)),
    "__byte_perm": (U32, 3, byte_perm),
    "__mulhi": (S32, 2, lambda x, y: x * y >> 32), "__umulhi": (U32, 2, lambda x, y: x * y >> 32),
    "__mul64hi": (S64, 2, lambda x, y: x * y >> 64), "__umul64hi": (U64, 2, lambda x, y: x * y >> 64),
    "MulHi": (U32, 2, lambda x, y: x * y >> 32), "llabs": (S64, 1, abs), "Abs": (S32, 1, abs),
    "__mul24": (S32, 2, lambda x, y: low_24(x, 1) * low_24(y, 1)),
    "__umul24": (U32, 2, lambda x, y: low_24(x, 0) * low_24(y, 0)),
    "__sad": (S32, 3, lambda x, y, z: abs(x - y) + z), "__usad": (U32, 3, lambda x, y, z: abs(x - y) + z),
    "__rhadd": (S32, 2, lambda x, y: (x + y + 1) // 2), "__uhadd": (U32, 2, lambda x, y: (x + y) // 2),
    "__urhadd": (U32, 2, lambda x, y: (x + y + 1) // 2), "umax": (U32, 2, max), "umin": (U32, 2, min),
    "llmax": (S64, 2, max), "llmin": (S64, 2, min), "ullmax": (U64, 2, max), "ullmin": (U64, 2, min),
    "Max": (S64, 2, max), "Min": (S32, 2, min),
}.items():  # fmt: skip
    ORACLES[name] = Oracle((dtype,) * count, (dtype,), rule)

C_TYPES = {"float": F32, "half": F16, "bfloat16": BF16, "int": S32, "uint": U32, "ll": S64, "ull": U64, "ushort": U16}
MODES = {"_rn": "RINT", "_rz": "TRUNC", "_rd": "FLOOR", "_ru": "CEIL", "_rna": "ROUND", "_ro": "ODD", None: "RINT"}


def conversion(source, target, mode):
    def rule(x):
        if target.kind in "iu":
            return saturated(x, target, mode)
        if source.itemsize == 8 and target.itemsize == 2:
            x = rounded(x, F32, "RINT" if (source, target) == (U64, BF16) else mode)
        return whole(mode)(x) if source == target else rounded(x, target, mode)

    return Oracle((source,), (target,), rule)


def same_bits(source, target):
    return Oracle(
        (source,),
        (target,),
        lambda x: values(from_bits([encode_float(x, source) if source == F32 else x % 2**32], target))[0],
    )


for name in simt.__all__:
    types = "|".join(C_TYPES)
    if found := re.fullmatch(f"__({types})2({types})(_r[a-z]+)?(_sat)?", name):
        ORACLES[name] = conversion(C_TYPES[found[1]], C_TYPES[found[2]], MODES[found[3]])
    elif found := re.fullmatch(f"__({types})_as_({types})", name):
        ORACLES[name] = same_bits(C_TYPES[found[1]], C_TYPES[found[2]])


def narrow_oracles(dtype):
    """The functions of float16 and bfloat16: those for ordinary operands, and those for any."""
    flush = flushed if dtype == BF16 else float

    def divide(x, y):
        return flush(rounded(ieee(np.divide)(flush(x), flush(y)), dtype))

    def relation(test, with_nan):
        return Oracle((dtype,) * 2, (S32,), lambda x, y: with_nan if x != x or y != y else test(x, y))

    names = "exp", "exp2", "exp10", "log", "log2", "log10", "sin", "cos", "tanh", "sqrt", "rsqrt"
    smooth = {f"h{name}": Oracle((dtype,), (dtype,), precise(SMOOTH[f"{name}f"]), True) for name in names}
    exact = {
        "hfloor": (1, whole("FLOOR")), "hceil": (1, whole("CEIL")), "hrint": (1, whole("RINT")),
        "htrunc": (1, whole("TRUNC")), "hrcp": (1, lambda x: divide(1, x)), "__hneg": (1, operator.neg),
        "__habs": (1, abs), "__hadd": (2, operator.add), "__hsub": (2, operator.sub), "__hmul": (2, operator.mul),
        "__hdiv": (2, divide), "__hmax": (2, extreme(max, True)), "__hmin": (2, extreme(min, True)),
        "__hmax_nan": (2, extreme(max, False)), "__hmin_nan": (2, extreme(min, False)), "__hfma": (3, fused),
        "__hfma_relu": (3, lambda *operands: extreme(max, False)(rounded(fused(*operands), dtype), 0)),
    }  # fmt: skip
    others = {name: Oracle((dtype,) * count, (dtype,), rule) for name, (count, rule) in exact.items()}
    for name in ("eq", "ne", "lt", "le", "gt", "ge"):
        others[f"__h{name}"] = relation(getattr(operator, name), name == "ne" and dtype == F16)
        others[f"__h{name}u"] = relation(getattr(operator, name), True)
    return smooth, others


OLDER_SPELLINGS = {"Mod": "fmodf", "NearbyInt": "rintf", "IsNan": "isnan", "IsInf": "isinf", "IsFinite": "isfinite"}
for name in simt.__all__:
    for table in (ORACLES, AT_ORDINARY_POINTS):
        if name[0].isupper() and (newer := OLDER_SPELLINGS.get(name, f"{name.lower()}f")) in table:
            table.setdefault(name, table[newer])
