"""What kernels outside the vendor's examples rely on."""

import numpy as np
import pytest

import regsim as rs
from tests.cpp.support import raises_at, unit_of

WHOLE_UB = """
#include "kernel_operator.h"
using namespace AscendC;
template <uint32_t BYTES, bool SELECTS> __global__ __aicore__ void fill(__gm__ float* x)
{
    TPipe pipe;
    TBuf<> all;
    pipe.InitBuffer(all, BYTES);  // all
    LocalTensor<float> last = all.Get<float>()[BYTES / 4 - 64];
    Duplicate(last, 3.0f, 64);
    auto bits = last.ReinterpretCast<uint8_t>();
    if constexpr (SELECTS) Select(last, bits, last, 1.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 64);
    x[0] = last.GetValue(63);
}
"""


def test_a_kernel_of_arch_2201_may_take_the_reserved_ub():
    with rs.config(arch=2201):
        unit_of(WHOLE_UB)["fill<196608, false>"][1](x := np.zeros(1, np.float32))
    assert x[0] == 3


@pytest.mark.parametrize("arch, arguments", [(2201, "196352, true"), (2201, "196640, false"), (3510, "254208, false")])
def test_but_not_what_something_else_uses(arch, arguments):
    with rs.config(arch=arch), raises_at("all", "capacity"):
        unit_of(WHOLE_UB)[f"fill<{arguments}>"][1](np.zeros(1, np.float32))


@pytest.mark.parametrize("own, expected", [("", 32), ("template <class T> T CeilAlign(T a, T b) { return 7; }", 7)])
def test_the_librarys_helpers_give_way_to_a_kernels_own(own, expected):
    source = f"""
#include "lib/matmul_intf.h"
#include "toolchain/slog.h"
using namespace AscendC;
{own}
__global__ __aicore__ void k(__gm__ int* x) {{ PRELOAD(2); x[0] = CeilAlign(x[0], 16); x[1] = CeilT(x[1], 16); }}
"""
    unit_of(source)["k"][1](x := np.full(2, 17, np.int32))
    assert x.tolist() == [expected, 2]


@pytest.mark.parametrize(
    "line, advice",
    [("AddTilingData t;", "cpp.operator"), ("int n = sizeof(DTYPE_X);", "define="), ('#include "log/log.h"', "opbase")],
)
def test_a_part_of_a_project_is_told_what_it_lacks(line, advice):
    with raises_at("lacks", match=advice):
        unit_of(f"{line}  // lacks\n__global__ __aicore__ void k() {{}}")["k"]
