"""Short vectors in memory, and the functions on pairs against the oracles of their components."""

import operator
import re
from functools import cache

import numpy as np
import pytest

import regsim as rs
from regsim import simt
from regsim.isa.describing import forms_of
from regsim.machine.simt.vectors import VECTOR_OF
from tests import oracle as o
from tests.isa.judging import oracle_for
from tests.oracle.numbers import values
from tests.simt.oracles import BF16, F16, F32, U16, U32, fused, narrow_oracles, rounded
from tests.simt.test_math import column, is_expected
from tests.support import fault, fault_unless, twins

pytestmark = pytest.mark.drafts
THREADS = 37
MODES = {"rn": "RINT", "rz": "TRUNC", "rd": "FLOOR", "ru": "CEIL", "rna": "ROUND", "ro": "ODD", "rh": "HYBRID"}
NAMED = {"float2": F32, "half2": F16, "bfloat162": BF16, "hif82": rs.hifloat8}


@rs.simt_vf
def apply_all(calls):
    t = simt.threadIdx.x
    for function, kind, operands, result_kind, out in calls:
        out.view(result_kind)[t] = function(*[each.view(kind)[t] for each in operands])


def run(calls):
    """Each call has a function, its operands' type, their arrays, and its result's type. Returns the results."""
    calls = [(*each, np.zeros(THREADS * rs.sizeof(each[3]), "u1")) for each in calls]
    with rs.config(checks=False), np.errstate(all="ignore"):
        apply_all[1, THREADS](tuple(calls))
    return [out.view(getattr(kind, "element", kind)) for *_, kind, out in calls]


@cache
def component_rules(dtype):
    """By name: the number of operands, the rule, and whether it is approximate."""
    smooth, exact = narrow_oracles(dtype)
    rules = {f"h2{name[1:]}": each for name, each in (smooth | exact).items() if name[0] == "h"}
    rules |= {f"__h{name}x2": exact[f"__h{name}"] for name in ("add", "sub", "mul", "div", "neg", "abs", "fma")}
    rules |= {f"__h{name}x2{end}": exact[f"__h{name}_nan"] for name in ("max", "min") for end in ("", "_nan")}
    rules["__hfmax2_relu"] = exact["__hfma_relu"]
    found = {name: (len(each.operands), each.rule, each.is_approximate) for name, each in rules.items()}
    return found | {"__isnanx2": (1, lambda x: float(x != x), False)}


@pytest.mark.parametrize("kind", [simt.half2, simt.bfloat16x2_t])
@oracle_for(*(getattr(simt, name) for name in component_rules(F16)))
@np.errstate(all="ignore")
def test_arithmetic(kind):
    rules, ordinary = component_rules(kind.element), np.linspace(0.3, 4, 2 * THREADS).astype(kind.element)
    calls = [
        (
            getattr(simt, name),
            kind,
            (ordinary,) if is_smooth else tuple(column(kind.element, k) for k in range(n)),
            kind,
        )
        for name, (n, _, is_smooth) in rules.items()
    ]
    for (function, _, operands, _), (_, rule, is_smooth), out in zip(calls, rules.values(), run(calls), strict=True):
        for k, given in enumerate(zip(*map(values, operands), strict=True)):
            assert is_expected(out[k : k + 1], rule(*given), out.dtype, is_smooth), (function, given)
        assert np.array(function(*(kind(*each[60:62]) for each in operands))).tobytes() == out[60:62].tobytes()


def relations():
    for word in ("eq", "ne", "lt", "le", "gt", "ge"):
        for end in ("", "u"):
            yield (
                word,
                end,
                [getattr(simt, name.format(word + end)) for name in ("__h{}x2", "__h{}x2_mask", "__hb{}x2")],
            )


@oracle_for(*(function for *_, functions in relations() for function in functions))
def test_comparisons():
    kind, x, y = simt.half2, column(F16, 0), np.where(np.arange(74) % 5, column(F16, 1), column(F16, 0))
    calls = [(f, kind, (x, y), to) for *_, fs in relations() for f, to in zip(fs, (kind, U32, U32), strict=True)]
    results = iter(run(calls))
    for word, end, functions in relations():
        holds = np.where(np.isnan(x) | np.isnan(y), bool(end), getattr(operator, word)(x, y))
        assert (next(results) == holds).all() and (next(results).view(U16) == 0xFFFF * holds).all()
        assert (next(results) == holds.reshape(-1, 2).all(1)).all()
        assert functions[1](*[simt.bfloat16x2_t(np.nan, np.nan)] * 2) == (0xFFFFFFFF if end else 0)


@oracle_for(simt.__hcmadd)
def test_complex_multiply_add_and_operators():
    x, y, z = np.random.default_rng(1).normal(size=(3, 2 * THREADS)).astype(F16)
    pair = simt.half2
    product, mixed = run(
        [(simt.__hcmadd, pair, (x, y, z), pair), (lambda a, b: -(a + b) * a / (a - b), pair, (x, y), pair)]
    )
    o.assert_same_bits(mixed, -(x + y) * x / (x - y))
    for (a, b), (c, d), (e, f), found in zip(
        *(each.reshape(-1, 2).tolist() for each in (x, y, z, product)), strict=True
    ):
        real, imaginary = fused(-b, d, rounded(fused(a, c, e), F16)), fused(b, c, rounded(fused(a, d, f), F16))
        assert found == [rounded(real, F16), rounded(imaginary, F16)]


CONVERSIONS = [
    (getattr(simt, found[0]), NAMED[found[2]], MODES.get(found[3], "RINT"))
    for name in simt.__all__
    if (
        found := re.fullmatch(
            r"__(float2|half2|bfloat162|hif82|e\dm\dx2)2(float2|half2|bfloat162|hif82)(?:_(\w+?))?(_sat)?", name
        )
    )
]


@oracle_for(*(each[0] for each in CONVERSIONS))
def test_conversions():
    pair_of = {kind.element: kind for kind in VECTOR_OF.values() if kind.length == 2}
    calls = []
    for function, target, _ in CONVERSIONS:
        kind = VECTOR_OF[forms_of(function)[0].types[0]]
        x = column(kind.element, 0) if kind.element.itemsize > 1 else (np.arange(74, dtype="u1") * 7).view(kind.element)
        calls.append((function, kind, (x,), pair_of[target]))
    for (function, _, (x,), _), (_, target, mode), out in zip(calls, CONVERSIONS, run(calls), strict=True):
        assert out.tobytes() == o.convert(x, target, mode).tobytes(), function


def test_sat_conversions_clamp_when_ctrl_lets_them(engine):
    @rs.simt_vf
    def narrow(z):
        large = simt.float2(1e6, -1e6)
        z.view(simt.half2)[0], z.view(simt.half2)[1] = simt.__float22half2_rn_sat(large), simt.__float22half2_rn(large)
        z.view(U16)[4] = simt.__asc_cvt_float2_to_fp8x2(large, simt.__ASC_SATFINITE, simt.__ASC_E4M3)

    @rs.kernel
    def body(z):
        rs.SetCtrlSpr(60, 60, 0)
        rs.asc_vf_call(narrow, 1, z)

    body[1](z := np.zeros(5, F16))
    assert z[:4].tolist() == [65504, -65504, np.inf, -np.inf] and z.view(U16)[4] == 0xFE7E


#: With the pairs (1, 2) and (3, 4) as operands, or with the scalars 1 and 3.
MOVES = {
    "__low2{}": [1], "__high2{}": [2], "__low2{}2": [1, 1], "__high2{}2": [2, 2], "__lows2{}2": [1, 3],
    "__highs2{}2": [2, 4], "__halves2{}2": [1, 3], "__floats2{}2_rn": [1, 3], "__lowhigh2highlow": [2, 1],
    "__low2float": [1], "__high2float": [2],
}  # fmt: skip
MOVERS = [
    (name.format(word), each, dtype)
    for word, dtype in (("half", F16), ("bfloat16", BF16))
    for name, each in MOVES.items()
]
MOVERS += [("__float2bfloat162_rn", [1, 1], BF16), ("__bfloat162bfloat162", [1, 1], BF16)]


@oracle_for(*(getattr(simt, each[0]) for each in MOVERS), simt.__asc_cvt_float2_to_fp8x2)
def test_building_and_taking_apart():
    calls = []
    for name, expected, dtype in MOVERS:
        form, pair = forms_of(getattr(simt, name))[0], simt.half2 if dtype == F16 else simt.bfloat16x2_t
        kind, parts = (pair, [(1, 2), (3, 4)]) if form.types[0] in VECTOR_OF else (form.types[0], [1, 3])
        operands = tuple(np.resize(np.array(each, getattr(kind, "element", kind)), 74) for each in parts)
        calls.append((getattr(simt, name), kind, operands[: len(form.operands)], pair if len(expected) == 2 else F32))
    x = np.linspace(-9, 9, 74, dtype=F32)
    to_fp8 = lambda x: simt.__asc_cvt_float2_to_fp8x2(x, simt.__ASC_NOSAT, simt.__ASC_E5M2)  # noqa: E731
    *results, packed = run([*calls, (to_fp8, simt.float2, (x,), U16)])
    assert [out[: len(each[1])].tolist() for out, each in zip(results, MOVERS, strict=True)] == [e[1] for e in MOVERS]
    assert packed.tobytes() == x.astype(simt.float8_e5m2x2_t.element).tobytes()


def test_vectors_in_memory(engine):
    @rs.simt_vf
    def rotate(x, z):
        t, stage = simt.threadIdx.x, simt.shared(simt.float3, 4)
        v = simt.asc_ldcg(x.view(simt.float4) + t)
        stage[t] = simt.make_float3(v.y, v.z, v.w + v.x)
        simt.asc_syncthreads()
        a, b, c = stage[3 - t]
        z.view(simt.int3)[t] = simt.int3(a, b, c)

    x, z = np.arange(16, dtype=F32).reshape(4, 4), np.full((4, 4), -1, np.int32)
    rotate[1, 4](x, z)
    assert z.tolist() == [[b, c, a + d, -1] for a, b, c, d in x[::-1].tolist()]


@twins
@pytest.mark.parametrize("code, start, index", [("misaligned", 2, 0), ("out-of-bounds", 0, 2)])
def test_a_vector_is_checked_as_a_whole(code, start, index, fixed, engine):
    @rs.simt_vf
    def first(x, start, index):
        x[0] = (x + start).view(simt.float4)[index].x

    with fault_unless(fixed, code, "float4"):
        first[1, 1](np.zeros(10, F32), *((4, 0) if fixed else (start, index)))


@twins
def test_an_undefined_component_spoils_only_its_own_place(fixed, engine):
    @rs.simt_vf
    def square(z, fixed):
        cells = simt.local(F16, 2)
        cells[0] = 3
        pair = simt.make_half2(cells[0], cells[1])
        cells.view(simt.half2)[0] = simt.__hmulx2(pair, pair) + cells.view(simt.half2)[0]
        z[0] = cells[0] if fixed else cells[1]

    with fault_unless(fixed, "uninitialized"):
        square[1, 1](z := np.zeros(1, F16), fixed)
        assert z[0] == 12


def test_atomics_and_shuffles_on_pairs(engine):
    @rs.simt_vf
    def combine(z):
        t, cells = simt.threadIdx.x, z.view(simt.half2)
        mine = simt.half2(t, -2 * t)
        simt.asc_atomic_add(cells, mine)
        simt.asc_atomic_max(cells + 1, mine)
        if t == 0:
            simt.asc_atomic_cas(cells + 2, simt.half2(0, 1), simt.half2(7, 7))
            cells[3] = simt.asc_atomic_exch(cells + 4, simt.half2(5, 6))
        cells[5 + t] = simt.asc_shfl_xor(mine, 1)

    combine[1, 4](z := np.array([0, 0, 1, 1, 0, 2, 0, 0, 8, 9] + [0] * 8, F16))
    assert z.tolist() == [6, -12, 3, 1, 0, 2, 8, 9, 5, 6, 1, -2, 0, 0, 3, -6, 2, -4]


@pytest.mark.parametrize(
    "call",
    [
        lambda: simt.__haddx2(simt.half2(1, 2), simt.bfloat16x2_t(1, 2)),
        lambda: simt.h2exp(simt.float2(1, 2)),
        lambda: simt.__low2half(simt.bfloat16x2_t(1, 2)),
        lambda: simt.float2(1, 2) + simt.float2(1, 2),
        lambda: simt.half2(1, 2) * 2,
        lambda: simt.int3(1, 2),
    ],
)
def test_wrong_operands(call):
    with fault("bad-operand"):
        call()
