"""An independent model of the chip's arithmetic, one lane at a time, in Python ints, fractions and mpmath.

    from tests import oracle
    a, b = oracle.operands(np.float16, 2, 128)
    oracle.assert_same_bits(result, oracle.add(a, b))

Functions take and return one-dimensional NumPy arrays; an array of one element is broadcast. `ctrl` is
the CTRL register as an int, by default as at kernel entry. A mode is an enum member or its name. A lane of
a 4-bit type is a byte with one element in its low bits (`unpack_nibbles`, `pack_nibbles`). `exp`, `ln`,
`log2` and `log10` round correctly, so compare them with `assert_within_ulp`.

Of regsim, only the names of the element types are imported.
"""

from tests.oracle.arithmetic import *
from tests.oracle.casts import *
from tests.oracle.checks import *
from tests.oracle.reductions import *
