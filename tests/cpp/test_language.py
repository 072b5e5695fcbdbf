"""C++ in a kernel body, and the faults of C++ itself wherever it runs."""

import _thread
import threading

import numpy as np
import pytest

import regsim as rs
from tests.cpp.support import raises_at, unit_of

FAULTS = """
struct Pair { int a, b; };
struct Flags { unsigned low : 4, high : 4; };
inline void overflow(int* x) { x[1] = x[0] * 0x20000000; }  // overflow
inline void folded_overflow(int* x) { int big = 0x7FFFFFFF; x[1] = big + 1; }  // folded_overflow
inline void lowest_by_minus_one(int* x) { x[1] = (x[1] - 0x7FFFFFFF - 1) / (x[1] - 1); }  // lowest_by_minus_one
inline void lowest_remainder(int* x) { x[1] = (x[1] - 0x7FFFFFFF - 1) % (x[1] - 1); }  // lowest_remainder
inline void by_zero(int* x) { x[1] = 7u % x[1]; }  // by_zero
inline void folded_zero(int* x) { int none = 0; x[1] = x[0] / none; }  // folded_zero
inline void literal_zero(int* x) { x[1] = 1 / 0; }  // literal_zero
inline void long_shift(int* x) { x[1] = 1 << (x[0] * 5); }  // long_shift
inline void folded_shift(int* x) { int by = 32; x[1] = x[0] >> by; }  // folded_shift
inline int Sign(int n) { if (n < 0) return -1; }  // no_return
inline void no_return(int* x) { x[1] = Sign(x[0]); }
inline void overrun(int* x) { int t[4] = {}; t[x[0]] = 1; x[1] = t[x[1]]; }  // overrun
inline void underrun(int* x) { int t[4] = {}; x[1] = t[-x[0]]; }  // underrun
inline void fixed_overrun(int* x) { int t[4] = {}; int* p = t; p[4] = 1; x[1] = t[0]; }  // fixed_overrun
struct Ring { int ids[7], next; };
inline void member_overrun(int* x) { Ring r = {}; r.ids[x[0]] = 1; x[1] = r.next; }  // member_overrun
constexpr int TABLE[3] = {1, 2, 3};
inline void table_overrun(int* x) { x[1] = TABLE[x[0]]; }  // table_overrun
inline void null(int* x) { int* p = x[1] ? x : nullptr; *p = 1; }  // null
inline void invented(int* x) { x[1] = *(int*)(uint64_t)(x[0] * 4096); }  // invented
inline void moved_far(int* x) { x[1] = *(int*)((uint64_t)x ^ (uint64_t)x[0] << 50); }  // moved_far
inline void huge_copy(int* x) { int t[4]; __builtin_memcpy(t, x, ~0ull >> x[0]); x[1] = t[x[1]]; }  // huge_copy
inline void unset(int* x) { int n; if (x[1]) n = 64; x[1] = n + 1; }  // unset
inline void unset_member(int* x) { Pair p; p.a = 1; Pair q = p; x[1] = q.b; }  // unset_member
inline void unset_bits(int* x) { Flags f; f.low = 1; x[1] = f.high; }  // unset_bits
inline void unset_element(int* x) { int t[8]; t[x[1]] = 1; x[1] = t[x[0]]; }  // unset_element
inline void unset_branch(int* x) { bool done; while (!done) done = x[0]; }  // unset_branch
inline void constant(int* x) { const_cast<int*>(TABLE)[x[1]] = 1; }  // constant

// What was never set may be copied and computed with, as long as that is dropped.
inline Pair Through(Pair p) { return p; }
inline void harmless(int* x) {
    int n; if (x[1]) n = 64;
    const int twice = 2 * n;
    Pair p; p.a = x[0];
    Flags f; f.low = x[0];
    Pair rows[2]; rows[x[1]].a = 30;
    x[1] = (x[1] ? twice : 0) + Through(p).a + f.low + Through(rows[x[1]]).a;
}
"""
CODES = {
    "bad-operand": "overflow folded_overflow lowest_by_minus_one lowest_remainder by_zero folded_zero literal_zero "
    "long_shift folded_shift no_return constant",
    "out-of-bounds": "overrun underrun fixed_overrun member_overrun table_overrun null invented moved_far huge_copy",
    "uninitialized": "unset unset_member unset_bits unset_element unset_branch",
}
CASES = {name: code for code, names in CODES.items() for name in names.split()}
PLACES = "body", "vector", "thread"
#: One compilation has them all.
FAULTS += "".join(
    f"{mark} void {place}_{name}(int* x) {{ {name}(x); }}\n"
    for name in (*CASES, "harmless")
    for place, mark in zip(PLACES, ("__global__ __vector__", "__simd_vf__", "__simt_vf__"), strict=True)
)


def run(place, name):
    function, x = unit_of(FAULTS)[f"{place}_{name}"], np.array([7, 0], np.int32)
    (function if place == "vector" else function[1] if place == "body" else function[1, 1])(x)
    return x[1]


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("place", PLACES)
def test_a_fault_names_its_line(place, name):
    with rs.config(engine="python"), raises_at(name, CASES[name]):
        run(place, name)


@pytest.mark.drafts
@pytest.mark.parametrize("name", ["overflow", "long_shift", "table_overrun", "invented", "unset", "unset_element"])
@pytest.mark.parametrize("place", PLACES[1:])
def test_compiled_code_faults_too(place, name):
    with raises_at(name, CASES[name]):
        run(place, name)


@pytest.mark.drafts
@pytest.mark.parametrize("place", PLACES)
def test_what_was_never_set_can_be_copied(engine, place):
    assert run(place, "harmless") == 44


BODIES = """
struct Shape { virtual int Sides() const = 0; };
struct Square : Shape { int Sides() const override { return 4; } };
struct Star : Shape { int points; Star(int n) : points(n) {} int Sides() const override { return 2 * points; } };
inline int Twice(int n) { return 2 * n; }
inline int Negated(int n) { return -n; }
int (*const STEPS[2])(int) = {Twice, Negated};
__global__ void indirect(int* x) {
    Square square; Star star(x[0]);
    const Shape* shape = x[1] ? (Shape*)&square : &star;
    x[1] = STEPS[x[0] & 1](shape->Sides());
}

int Start() { return 40; }
int HostOnly();
int counter = Start(), ignored = HostOnly();
inline int Next() { static int calls = 1; return ++counter + calls++; }
__global__ void globals(int* x) { Next(); x[16 * get_block_idx()] = Next(); }

int Sum(int n) { return n ? n + Sum(n - 1) : 0; }  // deep
__global__ void recursive(int* x) { x[1] = Sum(x[0]); }
int* Dangling(int n) { int t[2] = {n, n}; return n ? Dangling(n - 1) : t; }
__global__ void dangling(int* x) { x[1] = *Dangling(x[0]); }  // dangling
__global__ void large(int* x) {
    char room[1 << 21];  // large
    room[x[0]] = 1; x[1] = room[x[0]];
}
__global__ void wrong_pointer(int* x) { x[1] = ((int (*)(float, int))STEPS[x[1]])(1, 2); }  // wrong_pointer
__global__ void no_function(int* x) { ((void (*)())x)(); }  // no_function
__global__ void endless(int* x) { for (unsigned k = x[0]; k != 0; k |= 1) {} }
__global__ void lacking(int* x) { x[1] = x[0] ? HostOnly() : 5; }  // lacking
__global__ void assembly(int* x) { asm volatile("nop"); }  // assembly
__global__ void heap(int* x) { *x = *new int(3); }  // heap
__global__ void open_array(int* x) {
    int t[x[0]];  // open_array
    t[0] = 1; x[1] = t[x[1]];
}
__global__ void saturating(float* x, int* y) { float big = 1e20f; y[0] = big; y[1] = (uint8_t)x[0]; y[2] = x[1]; }
__global__ void halves(half* x) { x[2] = x[0] * x[1] + (half)2049; x[3] = (float)(bfloat16_t)257.0f; }
__global__ void dropped(int* x) {
    __ubuf__ int row[8];
    const int next = row[0] + 1;  // dropped
    x[0] = x[1] ? next : 3;
}
__global__ void ignoring(int* x) {
    int n; if (x[1]) n = 1;
    x[0] = n;  // regsim: ignore[uninitialized]
}
#define TEN(step) step step step step step step step step step step
__global__ void early_exits(int* x) { int n = x[0]; TEN(TEN(if (++x[1] == n) return; if (n < 0) return;)) }
#define LOOP for (int k = 0; k < x[0]; ++k)
__global__ void nested(int* x) { TEN(LOOP LOOP) LOOP ++x[1]; }
"""


def body(name, *given, blocks=1):
    x = np.array(given, np.int32)
    unit_of(BODIES)[name][blocks](x)
    return x.tolist()


def test_virtual_calls_and_pointers_to_functions():
    assert (body("indirect", 5, 0)[1], body("indirect", 6, 1)[1]) == (-10, 8)


def test_each_core_has_its_own_globals_and_constructs_only_those_it_uses():
    assert body("globals", *[0] * 32, blocks=2)[::16] == [44, 44]


def test_recursion_has_a_limit():
    assert body("recursive", 150, 0)[1] == 150 * 151 // 2
    with raises_at("deep", "capacity", "200 deep"):
        body("recursive", 300, 0)


@pytest.mark.parametrize(
    "name, code",
    [
        ("dangling", "out-of-bounds"),
        ("large", "capacity"),
        ("wrong_pointer", "bad-operand"),
        ("no_function", "out-of-bounds"),
        *((name, None) for name in ("lacking", "assembly", "heap", "open_array")),
    ],
)
def test_wild_and_unsupported_code(name, code):
    with raises_at(name, code):
        body(name, 2, 0)


def test_an_unsupported_call_matters_only_if_it_is_reached():
    assert body("lacking", 0, 0) == [0, 5]


def test_ctrl_c_ends_an_endless_loop(ctrl_c):
    body("endless", 0)
    timer = threading.Timer(0.05, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        body("endless", 1)


def test_floats_convert_as_on_the_chip():
    y, x = np.zeros(3, np.int32), np.array([0.1, 3, 0, 0], np.float16)
    unit_of(BODIES)["saturating"][1](np.array([-3, np.nan], np.float32), y)
    unit_of(BODIES)["halves"][1](x)
    assert y.tolist() == [2**31 - 1, 0, 0] and x[2:].tolist() == [2048, 256]


def test_an_undefined_element_is_reported_only_if_it_is_used():
    assert body("dropped", 0, 0) == [3, 0]
    with raises_at("dropped", "uninitialized"):
        body("dropped", 0, 1)


def test_a_comment_silences_a_fault():
    body("ignoring", 1, 0)


def test_nesting_beyond_what_python_takes():
    assert body("early_exits", 77, 0)[1] == 77 and body("nested", 1, 0)[1] == 1


def test_any_pointer_can_be_printed(capsys):
    source = """#include "kernel_operator.h"
    __global__ __aicore__ void k(__gm__ float* x) { AscendC::printf("%p %p %p", x + 4, (void*)0x12ff, (void*)0); }"""
    unit_of(source)["k"][1](np.zeros(8, np.float32))
    assert capsys.readouterr().out == "0x10 0x12ff 0x0"
