"""What the host passes: numbers, arrays and structs."""

import ctypes

import numpy as np
import pytest

import regsim as rs
from tests.cpp.support import raises_at, unit_of

SOURCE = """
#include "kernel_tiling/kernel_tiling.h"
enum class Mode : uint8_t { A, B };
struct Base { int16_t first; };
struct Inner { half h; bool on; };
namespace ns { struct Tiling : Base { Mode mode; int32_t low : 5, high : 20; Inner inner[2]; uint64_t grid[2][2]; }; }
typedef struct { float a, b, c; } Floats;
struct Empty {};
struct Pointed { float* x; int n; };
struct Counted { int n; Counted(const Counted& other) : n(other.n) {} };
template <typename T> struct Box { T held; };
#pragma pack(push, 1)
struct Packed { uint8_t a; uint32_t b; };
#pragma pack(pop)

inline void Show(const ns::Tiling& t, double* out) {
    const double values[] = {(double)t.first, (double)t.mode, (double)t.low, (double)t.high, t.inner[1].h,
                             (double)t.inner[1].on, (double)t.grid[1][0]};
    for (int k = 0; k < 7; ++k) out[k] = values[k];
}
__global__ void by_value(ns::Tiling t, GM_ADDR out) { Show(t, (double*)out); t.first = 0; }
__global__ void in_gm(GM_ADDR t, GM_ADDR out) { ns::Tiling copy = *(ns::Tiling*)t; Show(copy, (double*)out); }
__global__ void small(Floats f, Empty, Pointed p, Counted c, Box<short> b, Packed k, float* out) {
    *out = f.a + f.c + p.x[p.n] + c.n + b.held + k.b;  // small
}
__global__ void numbers(int8_t a, uint64_t b, bool c, half d, double e, Mode f, float* out, void* spare) {
    *out = a + (b >> 63) + c + d + e + (int)f + (spare == nullptr);
}
__global__ void cube(TCubeTiling t, GM_ADDR same, int* out) { *out = t.M + ((TCubeTiling*)same)->singleCoreN; }
"""


@pytest.fixture
def unit():
    return unit_of(SOURCE)


@pytest.mark.parametrize("kernel", ["by_value", "in_gm"])
def test_a_struct_has_the_layout_of_cpp(unit, kernel):
    inner = [{}, unit.struct("Inner", h=1.5, on=True)]
    tiling = unit.struct("ns::Tiling", first=-2, mode=1, low=-16, high=70000, inner=inner, grid=[[], [2**40]])
    out = np.zeros(7, np.float64)
    unit[kernel][1](tiling, out.view(np.uint8))
    assert out.tolist() == [-2, 1, -16, 70000, 1.5, 1, 2**40]


def test_the_bytes_are_those_of_ctypes(unit):
    fields = [("a", ctypes.c_uint8), ("b", ctypes.c_uint32)]
    twin = type("Packed", (ctypes.Structure,), {"_pack_": 1, "_layout_": "ms", "_fields_": fields})
    assert bytes(unit.struct("Packed", a=3, b=0x01020304)) == bytes(twin(3, 0x01020304))


def test_every_way_that_a_small_struct_is_passed(unit):
    x, out = np.array([0, 100], np.float32), np.zeros(1, np.float32)
    fields = {"Floats": {"a": 1, "c": 2}, "Empty": {}, "Pointed": {"x": x, "n": 1}, "Counted": {"n": 10}}
    fields |= {"Box<short>": {"held": -20}, "Packed": {"b": 1000}}
    unit["small"][1](*(unit.struct(name, **given) for name, given in fields.items()), out)
    assert out[0] == 1093
    fields["Pointed"]["n"] = 2
    with raises_at("small", "out-of-bounds", "array p.x"):
        unit["small"][1](*(unit.struct(name, **given) for name, given in fields.items()), out)


NUMBERS = {"a": -128, "b": 2**64 - 1, "c": True, "d": 0.5, "e": 0.25, "f": 1, "spare": None}


def test_numbers_by_keyword(unit):
    out = np.zeros(1, np.float32)
    unit["numbers"][1](**NUMBERS | {"a": np.int64(5)}, out=out)
    assert out[0] == 9.75


@pytest.mark.parametrize(
    "name, value",
    [("a", 128), ("a", 1.0), ("b", -1), ("c", 2), ("d", 1e6), ("e", "1"), ("e", 10**400), ("spare", 0), ("spare", [])]
    + [("out", np.zeros(1, np.float16)), ("out", np.zeros((2, 2), np.float32).T), ("typo", 1)],
    ids=lambda value: str(value)[:10],
)
def test_a_wrong_argument_is_named(unit, name, value):
    with pytest.raises(rs.UsageError, match=rf"\b{name}\b"):
        unit["numbers"][1](**NUMBERS | {"out": np.zeros(1, np.float32), name: value})


@pytest.mark.parametrize(
    "fields, match",
    [
        ({"frist": 1}, "it has first, mode"),
        ({"low": 16}, "-16 to 15"),
        ({"inner": [{}] * 3}, "2 items"),
        ({"inner": [{"h": None}]}, r"inner\[0\].h"),
        ({"grid": 1}, "takes a list"),
    ],
)
def test_a_wrong_field_is_named(unit, fields, match):
    with pytest.raises(rs.UsageError, match=match):
        unit.struct("ns::Tiling", **fields)


def test_wrong_structs(unit):
    for name in ("Tilling", "Mode"):
        with pytest.raises(rs.UsageError, match=name):
            unit.struct(name)
    with pytest.raises(rs.UsageError, match="not a Inner"):
        unit["by_value"][1](unit.struct("Inner"), None)


def test_regsims_own_struct_passes_as_its_twin(unit):
    tiling, out = rs.TCubeTiling(m=32, single_core_n=5), np.zeros(1, np.int32)
    unit["cube"][1](tiling, tiling, out)
    assert out[0] == 37
