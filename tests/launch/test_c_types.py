"""Annotations and NumPy's narrow integers follow C++, in kernel bodies and on both engines."""

import dataclasses
import warnings

import numpy as np
import pytest

import regsim as rs
from regsim import reg

F16, F32 = np.float16, np.float32
SIDE = np.uint16(300)
TABLE = np.array([200, 100], np.uint8)


@dataclasses.dataclass
class Shape:
    sides: tuple


SHAPE = Shape((SIDE, np.int8(-100)))


@pytest.fixture(params=["kernel", "simd jit", "simd python", "simt jit", "simt python"])
def run(request):
    """Runs `function(out, x, ...)`, where `x` holds float16 values of 300, and returns `out`."""
    place, _, engine = request.param.partition(" ")

    def run(function, *more, dtype=F32):
        out, x = np.zeros(8, dtype), np.full(16, 300, F16)
        make = {"kernel": lambda f: rs.kernel(f)[1], "simd": rs.simd_vf, "simt": lambda f: rs.simt_vf(f)[1, 1]}[place]
        with rs.config(engine=engine or "jit"):
            make(function)(out, x, *more)
        return out.tolist()

    return run


def test_a_local_keeps_its_type_through_every_kind_of_assignment(run):
    def f(out, x):
        T = x.dtype
        total: float = 0
        half: T = 2049.0
        byte: rs.uint8_t = 250
        whole: int = x[0] / 8
        for i in range(7):
            total += x[i] * 200
            byte += 1
        out[0], out[1], out[2], out[3] = total, half, byte, whole
        byte, half = -1, 0.1
        out[4], out[5], out[6] = byte, half, (byte := 256)
        for byte in range(256, 259):
            out[7] += byte

    assert run(f) == [420000, 2048, 1, 37, 255, float(F16(0.1)), 0, 3]


def scaled(value, by: "float"):
    return value * by


class Base:
    def __times(self, value: np.float32):
        return value * value

    def square(self, value, scale: float | None = None):
        return self.__times(value) * (1 if scale is None else scale)


class Derived(Base):
    def square(self, value):
        extra: np.float16 = 2049
        return super().square(value) + extra


def test_helpers_and_methods_convert_their_arguments_but_not_for_the_host(run):
    def f(out, x, helper, scale: float):
        def nested(value: F32):
            return value * 300

        out[0], out[1], out[2], out[3] = scaled(x[0], 300), helper.square(x[0]), nested(x[0]), x[0] * scale

    assert run(f, Derived(), 300.0)[:4] == [90000, 92048, 90000, 90000]
    assert scaled(1, 0.1) == 0.1 and Derived().square(3) == 2058


def test_helpers_of_one_definition_keep_their_own_types(run):
    def rounding_to(T):
        def rounded(value: T):
            return value

        return rounded

    def f(out, x, rounded):
        out[0] = rounded(2049.0)

    assert [run(f, rounding_to(T))[0] for T in (F16, F32)] == [2048, 2049]


def test_a_helpers_argument_out_of_range_is_reported(run):
    def narrow(count: rs.uint8_t):
        return count

    def f(out, x, n):
        out[0] = narrow(n)

    assert run(f, 255)[0] == 255
    with pytest.raises(rs.KernelError, match="argument count of narrow is 256"):
        run(f, 256)


def test_annotations_that_ask_for_nothing_are_left_alone(run):
    def f(out, x):
        index: int = 1
        count: rs.uint16_t = 2
        pointer: np.float32 = out
        items: list[int] = [3 for _ in range(count)]
        unknown: NotImported = items[index]  # noqa: F821
        declared: float
        declared = unknown
        pointer[0] = declared

    assert run(f)[0] == 3


def area():
    return SIDE * SIDE


def test_narrow_integers_are_promoted_wherever_they_come_from(run):
    captured = np.int16(-300)

    def f(out, x, argument, nested):
        rows, columns = SHAPE.sides
        rows *= columns
        out[0], out[1], out[2], out[3] = area(), captured * captured, rows, TABLE[0] + TABLE[1]
        out[4], out[5] = -argument, nested["shape"].sides[0] << 8

    assert run(f, SIDE, {"shape": SHAPE}, dtype=np.int32)[:6] == [90000, 90000, -30000, 300, -300, 76800]


def warned_lines(function, *arguments):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for dtype in (F32, F16):
            function(np.zeros(128, dtype), *arguments)
    return [
        each.lineno - function.__wrapped__.__code__.co_firstlineno
        for each in caught
        if each.category is rs.DeviceWarning
    ]


def test_while_in_a_vector_function_warns_once_for_each_line(engine):
    def fill(x, n):
        while n:
            n -= 1
            x[n] = 1

    @rs.simd_vf
    def f(x, n):
        for _ in range(2):
            fill(x, n)
        while n > 1:
            n //= 2
        x[0] = n

    assert warned_lines(f, 3) == [-4, 4]


def test_while_does_not_warn_where_the_chips_compiler_never_meets_it(engine):
    def log2(n):
        bits = 0
        while n > 1:
            n, bits = n // 2, bits + 1
        return bits

    @rs.simd_vf
    def f(x, n):
        a: reg.RegTensor = reg.RegTensor(x.dtype)
        if x.dtype == np.int8:
            while n:
                reg.LoadAlign(a, x)
        x[0] = log2(64)

    @rs.simt_vf
    def threads(x):
        while x[0] < 2:
            x[0] += 1

    assert warned_lines(f, 3) == []
    with warnings.catch_warnings(action="error"):
        threads[1, 1](np.zeros(1, F32))


def test_break_which_the_jit_refuses_warns_on_the_python_engine():
    @rs.simd_vf
    def f(x):
        for _ in range(2):
            break

    with rs.config(engine="python"):
        assert warned_lines(f) == [3]


@pytest.mark.parametrize("way, expected", [(0, 2050), (1, 2049), (2, 2049.0001)])
def test_the_declaration_that_ran_gives_the_type(run, way, expected):
    def f(out, x, way):
        if way == 0:
            total: F16 = 0
        elif way == 1:
            total: F32 = 0
        else:
            total = 0
        for _ in range(way + 1):
            total = 2049.0001
        out[0] = (total - 2048) * 10000

    assert run(f, way)[0] == pytest.approx((expected - 2048) * 10000)
