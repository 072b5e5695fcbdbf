"""The two calls by which a `CustomBufPool` gives memory to a queue or a `TBuf`."""

from typing import Any

from regsim.errors import bad_operand
from regsim.formats import U8_MAX, U32_MAX
from regsim.lanes.numbers import describe, in_range


class TakesHandles:
    __slots__ = ()
    _regsim_most_buffers = U8_MAX
    #: The first handle, and the address and size of each buffer that has been placed.
    _regsim_handles: tuple[int, list[tuple[int, ...]]] | None = None

    def InitStartBufHandle(self, start_bufhandle: int, num: int, len: int) -> None:
        """For a `CustomBufPool`: announces `num` buffers, whose handles start at this one."""
        in_range(len, 1, U32_MAX, "len of InitStartBufHandle")
        count = in_range(num, 1, self._regsim_most_buffers, "num of InitStartBufHandle")
        vars(self)["_regsim_handles"] = in_range(start_bufhandle, 0, U8_MAX, "a buffer's handle"), [()] * count

    def InitBufHandle(self, buf_pool: Any, index: int, bufhandle: int, cur_pool_addr: int, len: int) -> None:
        """For a `CustomBufPool`: puts buffer number `index` at this address."""
        if not hasattr(buf_pool, "_place"):
            raise bad_operand(f"InitBufHandle takes a CustomBufPool, not {describe(buf_pool)}")
        in_range(bufhandle, 0, U8_MAX, "a buffer's handle")
        buf_pool._place(self, index, cur_pool_addr, len)
