"""Python's operations that C++ lacks. Each is exported like a user's helper, where it is first needed."""

from regsim.scalar import trunc_div, trunc_mod


def FloorDiv(a: int, b: int) -> int:
    """Rounds down, as Python's // does."""
    return trunc_div(a, b) - (trunc_mod(a, b) != 0 and (a < 0) != (b < 0))


def FloorMod(a: int, b: int) -> int:
    """Has the sign of b, as Python's % does."""
    rest = trunc_mod(a, b)
    return rest + b if rest != 0 and (rest < 0) != (b < 0) else rest


def CeilDiv(a: int, b: int) -> int:
    """Rounds up, and gives 0 where b is 0."""
    return 0 if b == 0 else trunc_div(a, b) + (trunc_mod(a, b) != 0 and (a < 0) == (b < 0))
