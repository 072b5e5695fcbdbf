"""What the threads of a `@simt_vf` function can call."""

import typing as _typing

from regsim import absent as _absent
from regsim.exports import export_imported
from regsim.simt.atomics import *
from regsim.simt.bessel import *
from regsim.simt.builtins import *
from regsim.simt.conversions import *
from regsim.simt.float_basics import *
from regsim.simt.groups import *
from regsim.simt.half_math import *
from regsim.simt.integer_math import *
from regsim.simt.legacy import *
from regsim.simt.math_functions import *
from regsim.simt.memory import *
from regsim.simt.pair_conversions import *
from regsim.simt.pair_math import *
from regsim.simt.vectors import *
from regsim.simt.warps import *

export_imported(globals())

if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Inside a class, Python turns `simt.__clz` into `simt._Class__clz`.
        written = name[name.index("__") :] if name.startswith("_") and "__" in name else name
        if written in globals()["__all__"]:
            return globals()[written]
        # Left out of `__all__`, so that `import *` does not look like a replacement of Python's own.
        if written in ("max", "min"):
            return max if written == "max" else min
        raise _absent.missing(f"module {__name__!r}", written)
