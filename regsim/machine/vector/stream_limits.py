"""Warns of a vector function that needs more unaligned registers at once than the chip has.

The vendor's compiler reuses a register whose stream has ended, but cannot spill one. So a register counts from one
access to the next in the same stream. Compiled code pays nothing: the count is kept while it is traced.
"""

from dataclasses import dataclass

from regsim.errors import warn

_MOST_AT_ONCE = 4
#: The accesses that are remembered. A stream that rests for longer than this does not count meanwhile.
_HISTORY = 256


@dataclass(slots=True)
class _Access:
    #: The identity of the register, or None if its stream ends here.
    stream: int | None
    #: The streams that are known to be open during this access, its own included.
    open_streams: int = 1


class OpenStreams:
    """The streams of one direction in one vector function."""

    def __init__(self, kind: str, whole_stream: str) -> None:
        self._kind, self._whole_stream = kind, whole_stream
        self._accesses: list[_Access] = []
        self._has_warned = False

    def access(self, register: object, *, starts: bool = False, ends: bool = False) -> None:
        accesses, stream = self._accesses, id(register)
        previous = next((k for k in reversed(range(len(accesses))) if accesses[k].stream == stream), None)
        if previous is not None:
            accesses[previous].stream = None
            for access in () if starts else accesses[previous + 1 :]:
                access.open_streams += 1
                if access.open_streams > _MOST_AT_ONCE:
                    self._warn()
        accesses.append(_Access(None if ends else stream))
        del accesses[:-_HISTORY]

    def whole_stream(self) -> None:
        """`Load` or `Store`, which uses a register of its own."""
        self.access(None, starts=True, ends=True)

    def _warn(self) -> None:
        if not self._has_warned:
            self._has_warned = True
            warn(
                f"the vendor's compiler refuses a vector function with more than {_MOST_AT_ONCE} {self._kind} in use "
                f"at once, and {self._whole_stream} uses one too; end a stream before the next, or split the function"
            )


def load_streams() -> OpenStreams:
    return OpenStreams("UnalignRegForLoad", "Load")


def store_streams() -> OpenStreams:
    return OpenStreams("UnalignRegForStore", "Store")
