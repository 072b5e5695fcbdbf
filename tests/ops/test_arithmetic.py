import numpy as np
import pytest

from regsim.formats import BF16, C32, C64, COMPLEX, F16, F32, FLOATS, INTEGERS, S16, S32, S64, SIGNED, U8, U32
from regsim.lanes.vector import Vec
from regsim.ops import arithmetic, logic
from regsim.ops.modes import CMPMODE
from regsim.state.ctrl import DEFAULT_CTRL
from tests import oracle
from tests.ops.backends import SATURATING, check, type_id

REAL = (*INTEGERS, *FLOATS)
OPERATIONS = {
    **dict.fromkeys(["add", "sub", "mul", "div"], (2, (*REAL, *COMPLEX))),
    **dict.fromkeys(["maximum", "minimum"], (2, REAL)),
    **dict.fromkeys(["neg", "relu"], (1, (*SIGNED, *FLOATS))),
    "absolute": (1, (*SIGNED, *FLOATS, *COMPLEX)),
    "abs_sub": (2, (F16, F32, S64)),
    "leaky_relu": (2, (F16, F32)),
    "fused_mul_add": (3, REAL),
    "mul_then_add": (3, (F16, F32)),
    **dict.fromkeys(["reciprocal", "rsqrt"], (1, (F16, F32))),
}
CASES = [(name, dtype) for name, (_, dtypes) in OPERATIONS.items() for dtype in dtypes]


def check_operation(name, arrays, *options, module=arithmetic, lanes=16):
    expected = getattr(oracle, name)(*arrays, *options)
    check(lambda *vectors: getattr(module, name)(*vectors, *options), expected, *arrays, lanes=lanes)


@pytest.mark.parametrize(("name", "dtype"), CASES, ids=type_id)
@pytest.mark.sweep
def test_operation(name, dtype):
    arrays = oracle.operands(dtype, OPERATIONS[name][0], 128 if dtype in COMPLEX else 1024)
    check_operation(name, arrays, DEFAULT_CTRL)
    if dtype in (F16, C32, U8, S32, U32, S64, BF16):
        check_operation(name, arrays, SATURATING, lanes=1)


@pytest.mark.parametrize("dtype", [F16, F32, C64], ids=type_id)
def test_division_can_keep_subnormals(dtype):
    check_operation("div", oracle.operands(dtype, 2, 128 if dtype == C64 else 1024), DEFAULT_CTRL, False)


@pytest.mark.parametrize("name", ["add", "mul", "div", "maximum"])
@pytest.mark.parametrize("dtype", [F16, F32, S32], ids=type_id)
def test_one_lane_is_broadcast_on_either_side(name, dtype):
    many, one = oracle.samples(dtype, 64), np.array([3], dtype)
    check_operation(name, (many, one), DEFAULT_CTRL)
    check_operation(name, (one, many), DEFAULT_CTRL)


@pytest.mark.parametrize("name", ["fused_mul_add", "mul_then_add"])
def test_half_products_accumulate_in_float(name):
    check_operation(name, (*oracle.operands(F16, 2, 512), oracle.samples(F32, 512)), DEFAULT_CTRL)


@pytest.mark.parametrize(("dtype", "bits", "tiny"), [(F16, 10, 2.0**-24), (BF16, 7, 2.0**-120), (F32, 23, 2.0**-120)])
def test_a_tiny_addend_breaks_the_tie_of_a_fused_product(dtype, bits, tiny):
    a = (1024 * (1 + np.arange(1, 32, 2) * 2.0**-bits)).astype(dtype)
    b = np.full(16, 1.5, dtype)
    above, below = (np.full(16, sign * tiny, dtype) for sign in (1, -1))
    assert (oracle.fused_mul_add(a, b, above) > oracle.fused_mul_add(a, b, below)).all()
    for c in (above, below):
        check_operation("fused_mul_add", (a, b, c), DEFAULT_CTRL)


@pytest.mark.parametrize("dtype", [S32, U32], ids=type_id)
def test_carries_and_full_products(dtype):
    a, b = oracle.operands(dtype, 2, 512)
    check_operation("mull", (a, b))
    for name in ("add_carry", "sub_carry"):
        check_operation(name, (a, b))
        for carry in (np.arange(512) % 2 == 0, np.arange(512) % 2 == 1):
            check_operation(name, (a, b, carry))


@pytest.mark.parametrize("name", ["shift_left", "shift_right", "shift_right_rounding"])
@pytest.mark.parametrize("dtype", INTEGERS, ids=type_id)
def test_shifts_by_any_count(name, dtype):
    counts = np.resize(np.array([*range(-2, 67), 256, 257, -32768], S16), 1024)
    check_operation(name, (oracle.samples(dtype, 1024), counts), module=logic)


@pytest.mark.parametrize("dtype", [U8, S32, *FLOATS], ids=type_id)
def test_comparisons(dtype):
    a, b = oracle.operands(dtype, 2, 1024)
    forms = [*((mode, True) for mode in CMPMODE), (CMPMODE.NE, False)]
    expected = tuple(oracle.compare(a, b, *form) for form in forms)
    check(lambda x, y: tuple(logic.compare(x, y, *form) for form in forms), expected, a, b)


def test_logic_works_on_the_bits_of_any_type():
    a, b = oracle.operands(F32, 2, 64)
    x, y = a.view(U32), b.view(U32)
    check(
        lambda p, q: (logic.bit_and(p, q), logic.bit_or(p, q), logic.bit_xor(p, q), logic.bit_not(p)),
        tuple(each.view(F32) for each in (x & y, x | y, x ^ y, ~x)),
        a,
        b,
    )


def test_undefined_bits_follow_shifts_and_masks():
    a = Vec.of([0, 0], U32).tracked(Vec.of([0xFF00, 0], U32))
    assert logic.shift_right(a, Vec.full(8, S16)).undef.numpy().tolist() == [0xFF, 0]
    assert logic.shift_left(a, Vec.full(32, S16)).undef is None
    assert logic.bit_and(a, Vec.full(0xFF, U32)).undef is None


@pytest.mark.parametrize(("name", "dtype"), CASES, ids=type_id)
def test_an_undefined_lane_spoils_only_its_own_result(name, dtype):
    a = Vec.zeros(dtype, 4).undefined_where(Vec.of([False, True, False, False]))
    result = getattr(arithmetic, name)(a, *[Vec.zeros(dtype, 4)] * (OPERATIONS[name][0] - 1), DEFAULT_CTRL)
    assert result.undefined_lanes().numpy().tolist() == [False, True, False, False]
