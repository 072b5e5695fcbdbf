"""Files, options, names, the cache, and the kind of core."""

import io
import pickle
import sys
import time

import numpy as np
import pytest

import regsim as rs
from regsim import cpp
from regsim.cpp.clang import driver, progress
from regsim.cpp.clang.rewriting import rewritten
from regsim.cpp.spelling import in_cpp
from tests.cpp.support import raises_at, unit_of


def value_of(unit, name="k"):
    x = np.zeros(1, np.int32)
    unit[name][1](x)
    return x[0]


def written(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


@pytest.fixture
def clang_runs(monkeypatch):
    runs, run = [], driver.run
    monkeypatch.setattr(driver, "run", lambda *arguments: runs.append(arguments) or run(*arguments))
    return runs


def test_the_cache_sees_every_header_that_clang_could_find(tmp_path, clang_runs):
    text = '#include "n.h"\n#if __has_include("more.h")\n#define N 9\n#endif\n__global__ void k(int* x) { *x = N; }'
    source, folders = written(tmp_path / "k.asc", text), [tmp_path / "first", tmp_path / "second"]
    folders[0].mkdir()
    for name, value in [("second/n.h", 1), ("second/n.h", 2), ("first/n.h", 3), ("n.h", 4), ("second/more.h", 9)]:
        written(tmp_path / name, f"#define N {value}\n")
        assert value_of(cpp.load(source, include=folders)) == value
        clang_runs.clear()
        assert value_of(cpp.load(source, include=folders)) == value
        assert not clang_runs


def test_files_as_people_save_them(tmp_path):
    text = "// 头\r\ninline int At(int* x, int k) { return x[k]; } // 读\r\n"
    header = written(tmp_path / "我的 'a\" b" / "头.h", text.encode("gbk"))
    text = '\ufeff#include "头.h"\r\n__global__ void 核(int* 数组) { *数组 = At(数组, 1); }\r\n'
    with pytest.raises(rs.KernelError, match="array 数组") as caught:
        value_of(cpp.load(written(header.with_name("k.cpp"), text)), "核")
    assert caught.value.line == (str(header), 2) and "return x[k];" in str(caught.value)


def test_several_files_are_linked(tmp_path):
    main = written(tmp_path / "a.cpp", "int Other(); extern int far; __global__ void k(int* x) { *x = Other() + far; }")
    other = written(tmp_path / "b.cpp", "int far = 2; int Other() { return VALUE; }")
    assert value_of(cpp.load(main, source=[other], define={"VALUE": 40})) == 42
    with pytest.raises(rs.CompileError, match="Other"):
        value_of(cpp.load(main))
    with pytest.raises(rs.CompileError, match="two of the files define Other"):
        cpp.load(main, source=[other, written(tmp_path / "c.cpp", "int Other() { return 0; }")], define={"VALUE": 1})[
            "k"
        ]


NAMES = """
constexpr int N = 2;
inline __attribute__((always_inline)) void Put(int* __restrict__ x, const int* __restrict__ y) { *x = *y + 1; }
namespace ops {
template <typename T, int N> __global__ void fill(T* x) {
    static_assert(N > 0, "N counts");  // asserted
#define PASSES 2
#pragma unroll PASSES
    for (int k = 0; k < PASSES; ++k) *x = N;
}
__global__ inline void plain(int* x) { const int zero = 0; Put(x, &zero); }
}
__global__ void twice(int* x) {}
__global__ void twice(float* x) {}
void host(int* x, void* stream) { ops::fill<int, 7><<<(2 >> 1), nullptr,
    stream>>>(x); ops::plain<<<1>>>(stream); }
template <int, int, int> int* Pick(void*);
template <typename... A> void forward(A... a) { ops::plain<<<1>>>(a...); ops::plain<<<1>>>(Pick<1, N, 3>(a...)); }
void more(void* p) { forward(p); }
"""


def test_names():
    unit = unit_of(NAMES)
    assert [value_of(unit, name) for name in ("ops::fill<int32_t, 1 + 2>", "ops::fill<int, 7>", "ops::plain")] == [
        3,
        7,
        1,
    ]
    with raises_at("asserted", match="N counts"):
        unit["ops::fill<int, 0>"]
    wrong = {
        "absent": "it has fill, plain, twice",
        "twice": "overloaded",
        "ops::fill": "as in ops::fill<int, 7>",
        "plain": "ops::plain",
        "x;\n#error<fill": "has no",
    }
    for name, reason in (*wrong.items(), ("fill<1>; int x = fill<1>", "has no|not a C")):
        with pytest.raises(rs.UsageError, match=reason):
            unit[name]


@pytest.mark.parametrize(
    "text, match",
    [
        ('#include "absent.h"  // here', "include="),
        ("template <int n> int deep = deep<n + 1>; int x = deep<0>;  // here", "depth of 1024"),
        ("\nint x = " + "(" * 5000 + "1" + ")" * 5000 + ";  // here", "nesting"),
    ],
    ids=["header", "templates", "brackets"],
)
def test_clangs_errors(text, match):
    with raises_at("here", match=match):
        unit_of(text)["k"]


def test_the_host_and_the_device_can_each_define_a_function():
    text = """
        int Align(int n) { return 1; }
        int host = Align(0);
        __aicore__ inline int Align(int n) { return 2; }
        template <typename T> __aicore__ inline
        T Ceil(T n) { return 30; }
        template <typename T> T Ceil(T n) { return 40; }
        __global__ void k(int* x) { *x = Align(0) + Ceil(0); }
    """
    assert value_of(unit_of(text)) == 32
    with raises_at("second", match="different names"):
        unit_of("void f(__gm__ int*) {}\nvoid f(__ubuf__ int*) {}  // second")["k"]


def test_a_unit_goes_to_another_process():
    unit = unit_of(NAMES)
    assert value_of(unit, "ops::plain") == value_of(pickle.loads(pickle.dumps(unit)), "ops::plain") == 1


def test_calls_that_multiply_are_not_all_inlined():
    levels = "".join(
        f"inline void F{k}(int* x) {{ if (*x < 5) {{ F{k - 1}(x); F{k - 1}(x); }} }}\n" for k in range(1, 19)
    )
    text = f"inline void F0(int* x) {{ ++*x; }}\n{levels}__global__ void k(int* x) {{ F18(x); }}\n"
    assert value_of(unit_of(text + "__simd_vf__ void v(int* x) { F18(x); }")) == 6
    with pytest.raises(rs.CompileError, match="LLVM instructions"):
        unit_of(text + "__simd_vf__ void v(int* x) { F18(x); }")["v"](np.zeros(1, np.int32))


@pytest.mark.parametrize(
    "options",
    [
        {"include": ["/no/such/folder"]},
        {"source": [3]},
        {"define": {"A B": 1}},
        {"define": {"A": "1\n#error"}},
        {"define": {"A": np.float16}},
        {"define": ["A"]},
        {"tiling_key": -1},
        {"core": "both"},
        {"auto_sync": 1},
    ],
    ids=str,
)
def test_wrong_options(options):
    with pytest.raises(rs.UsageError, match=next(iter(options))):
        cpp.load(__file__, **options)


def test_without_clang_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(driver, "find_spec", lambda name: None)
    monkeypatch.setattr(driver, "home", driver.home.__wrapped__)
    with pytest.raises(rs.UsageError, match="pip install ziglang=="):
        cpp.load(__file__)


def test_a_long_compilation_shows_on_a_terminal(monkeypatch):
    terminal = type("Terminal", (io.StringIO,), {"isatty": lambda self: True})()
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setattr(progress, "PATIENCE", 0)
    with progress.compiling("k\x1b.asc"):
        while not terminal.getvalue():
            time.sleep(0.001)
    assert "compiling k?.asc, 0 s" in terminal.getvalue() and terminal.getvalue().endswith("\r\x1b[K")


SHARED = '__attribute__((annotate("regsim.shared")))'


@pytest.mark.parametrize(
    "text, expected",
    [
        ("k<A<int>><<<f(a >> 1),\nb>>>(0,\n{x}); z", "k<A<int>>\n(0,\n{x}), __regsim_launch(f(a >> 1), b); z"),
        ("[aicore] inline [host, aicore] void", "  inline   void"),
        ("[aicore] __attribute__((x)) ::T f()", "  __attribute__((x)) ::T f()"),
        ("{ __ubuf__ T<a, b> t[2 * (N)];", f"{{ static {SHARED} T<a, b> t[2 * (N)];"),
        ("; alignas(32) static __ubuf__ int n;", f"; alignas(32) static {SHARED} int n;"),
        ("f(int a, __ubuf__ T t[], __ubuf__ T* p); __ubuf__ T* q[2];", "f(int a,  T t[],  T* p);  T* q[2];"),
        ("typedef __ubuf__ T A[2]; using B = __ubuf__ T;", "typedef  T A[2]; using B =  T;"),
        *(
            (text, text)
            for text in ('"a<<<1>>>(b) __ubuf__"', 'R"x(" [aicore] a)x"', "operator<<<T>(a)", "a[host] = 1")
        ),
    ],
)
def test_rewriting(text, expected):
    assert rewritten(text) == expected


@pytest.mark.parametrize(
    "python, spelled",
    [
        ("put PipeBarrier(PIPE_V) between them", "put PipeBarrier<PIPE_V>() between them"),
        ("add WaitFlag(HardEvent.V_S, 2)", "add WaitFlag<HardEvent::V_S>(2)"),
        ("call SyncAll(is_aiv_only=False)", "call SyncAll<false>()"),
        ("block_len of DataCopyParams is 0", "blockLen of DataCopyParams is 0"),
        (
            "Add does not take float16; array src_stride has int32",
            "Add does not take half; array src_stride has int32_t",
        ),
        ("put the call under `if rs.ASCEND_IS_AIC():`", "put the call under `if ASCEND_IS_AIC`"),
        ("at /my/float16/block_len.h:3, use rs.config", "at /my/float16/block_len.h:3, use rs.config"),
    ],
)
def test_reports_are_spelled_in_cpp(python, spelled):
    assert in_cpp(python) == in_cpp(spelled) == spelled


CORES = """
#include "kernel_operator.h"
using namespace AscendC;
inline void Mark(int* x) { x[16 * (g_coreType == AIC ? 2 : GetBlockIdx())] = 1; }
inline void Multiply(int* x) {
    if (x[1]) Mmad(LocalTensor<float>(), LocalTensor<half>(), LocalTensor<half>(), MmadParams());
}
inline void Fill(int* x) { if (x[1]) Duplicate(LocalTensor<float>(), 0.0f, 8); }
__global__ void bare(int* x) { Mark(x); }
__global__ __cube__ void cube(int* x) { Mark(x); }
__global__ __mix__(1, 2) void mix(int* x) { Mark(x); }
__global__ void by_macro(int* x) { KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2); Mark(x); }
__global__ void by_call(int* x) { Mark(x); if ASCEND_IS_AIC { Multiply(x + 48); } }
__global__ void by_calls(int* x) { Mark(x); if ASCEND_IS_AIC { Multiply(x + 48); } else { Fill(x + 48); } }
__global__ void by_copy(int* x) {
    Mark(x);
    if ASCEND_IS_AIC { Multiply(x + 48); }
    if ASCEND_IS_AIV { PipeBarrier<PIPE_MTE2>(); }
}
#ifdef __DAV_C220_CUBE__
__global__ void hidden(int* x) { Mark(x); }
#endif
__global__ __vector__ void polling(int* x, int setter) {
    GlobalTensor<int> flag;
    flag.SetGlobalBuffer(x);
    if (GetBlockIdx() == setter) flag.SetValue(0, 1);
    int seen = 0;
    do {
        DataCacheCleanAndInvalid<int, CacheLine::SINGLE_CACHE_LINE>(flag);
        seen = flag.GetValue(0);  // polling
    } while (seen == 0);
}
"""


@pytest.mark.parametrize(
    "name, marks",
    [("bare", [1, 0, 0]), *((name, [0, 0, 1]) for name in ("cube", "by_call", "hidden"))]
    + [(name, [1, 1, 1]) for name in ("mix", "by_macro", "by_calls", "by_copy")],
)
def test_the_kind_of_core(name, marks):
    x = np.zeros(64, np.int32)
    with rs.config(arch=2201):
        unit_of(CORES)[name][1](x)
    assert x[:48:16].tolist() == marks


def test_a_core_polls_for_a_later_one():
    with rs.config(arch=2201):
        unit_of(CORES)["polling"][2](np.zeros(16, np.int32), 1)
        with raises_at("polling", "deadlock"):
            unit_of(CORES)["polling"][2](np.zeros(16, np.int32), 2)
