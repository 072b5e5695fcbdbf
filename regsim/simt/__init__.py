"""What the threads of a `@simt_vf` function can call."""

import typing as _typing

from regsim import absent as _absent
from regsim.simt import (
    atomics,
    builtins,
    conversions,
    float_basics,
    half_math,
    integer_math,
    legacy,
    math_functions,
    memory,
    warps,
)
from regsim.simt.atomics import *
from regsim.simt.builtins import *
from regsim.simt.conversions import *
from regsim.simt.float_basics import *
from regsim.simt.half_math import *
from regsim.simt.integer_math import *
from regsim.simt.legacy import *
from regsim.simt.math_functions import *
from regsim.simt.memory import *
from regsim.simt.warps import *

__all__: list[str] = []
__all__ += atomics.__all__
__all__ += builtins.__all__
__all__ += conversions.__all__
__all__ += float_basics.__all__
__all__ += half_math.__all__
__all__ += integer_math.__all__
__all__ += legacy.__all__
__all__ += math_functions.__all__
__all__ += memory.__all__
__all__ += warps.__all__

if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Inside a class, Python turns `simt.__clz` into `simt._Class__clz`.
        written = name[name.index("__") :] if name.startswith("_") and "__" in name else name
        if written in __all__:
            return globals()[written]
        # Left out of `__all__`, so that `import *` does not look like a replacement of Python's own.
        if written in ("max", "min"):
            return max if written == "max" else min
        raise _absent.missing(f"module {__name__!r}", written)
