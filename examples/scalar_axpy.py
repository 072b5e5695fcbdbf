"""z = alpha * x + y on the scalar unit, whose stores wait in a cache until something flushes it."""

import numpy as np

import regsim as rs


@rs.kernel(auto_dcci=False)
def axpy(x, y, z, alpha: np.float32, n: rs.uint32_t, flush):
    # Cores write back whole 64-byte lines, so each core's share is a whole number of them.
    share = rs.AlignUp(rs.Ceil(n, rs.GetBlockNum()), 64 // rs.sizeof(z.dtype))
    first = rs.GetBlockIdx() * share
    for i in range(first, min(first + share, n)):
        z[i] = alpha * x[i] + y[i]
    if flush:
        rs.dcci(z, rs.CacheLine.ENTIRE_DATA_CACHE, rs.DcciDst.CACHELINE_OUT)


def main():
    x, y = np.random.default_rng(0).uniform(-1, 1, (2, 100)).astype(np.float32)

    z = np.zeros_like(x)
    axpy[4](x, y, z, 0.5, x.size, flush=True)
    np.testing.assert_array_equal(z, np.float32(0.5) * x + y)
    print("With the flush, z is right.")

    z = np.zeros_like(x)
    with rs.config(checks=False):
        axpy[4](x, y, z, 0.5, x.size, flush=False)
    assert not z.any()
    print("Without it, z stays unwritten. The checker says why:\n")

    try:
        axpy[4](x, y, z, 0.5, x.size, flush=False)
    except rs.KernelError as error:
        assert error.code == "unflushed-store"
        print(error)
    else:
        raise AssertionError("the missing flush was not reported")


if __name__ == "__main__":
    main()
