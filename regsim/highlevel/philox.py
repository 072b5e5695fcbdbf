"""`PhiloxRandom`: the generator Philox 4x32 of Salmon, Moraes, Dror and Shaw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from regsim.errors import bad_operand
from regsim.formats import F32, S32, U32, U32_MAX, U64, uint16_t, uint32_t
from regsim.highlevel.declaring import Length, Size, checked, library, overloaded
from regsim.highlevel.matrices import Elements, Matrices
from regsim.isa import Braced
from regsim.lanes.numpy_backend import Array
from regsim.membase.operands import Dst, field, sequence

__all__ = ["PhiloxRandom", "PhiloxRandomParams"]

_MULTIPLIERS, _KEY_STEPS = (0xD2511F53, 0xCD9E8D57), (0x9E3779B9, 0xBB67AE85)
#: The numbers that one value of the counter gives.
_WORDS = 4
_Key = Annotated[Sequence[int], Length(2)]
_Counter = Annotated[Sequence[int], Length(_WORDS)]


@dataclass
class PhiloxRandomParams:
    """The first `column` of every `stride` numbers, `row` times."""

    stride: uint32_t = 0
    row: Size = 0
    column: Size = 0


def _random_words(key: list[int], counter: list[int], steps: Array, rounds: int) -> Array:
    words = []
    for word in counter:
        words.append((steps := steps + U64.type(word)) & U32_MAX)
        steps = steps >> 32
    for k in range(rounds):
        first, second = words[0] * _MULTIPLIERS[0], words[2] * _MULTIPLIERS[1]
        keys = [(word + k * step) & U32_MAX for word, step in zip(key, _KEY_STEPS, strict=True)]
        words = [second >> 32 ^ words[1] ^ keys[0], second & U32_MAX, first >> 32 ^ words[3] ^ keys[1], first & U32_MAX]
    return np.stack(words, -1).astype(U32)


def _fill(dst: Dst, key: object, counter: object, shape: PhiloxRandomParams, rounds: int) -> None:
    if rounds not in (7, 10):
        raise bad_operand(f"PhiloxRandom takes 7 or 10 rounds, not {rounds}")
    with Matrices() as call:
        core, count = call.core, field(call.core, shape.row * shape.column, call.core.ub.size, "the count")
        keys = [field(core, each, U32_MAX, "philox_key") for each in sequence(core, key, "philox_key", 2)]
        start = [field(core, each, U32_MAX, "philox_counter") for each in sequence(core, counter, "philox_counter", 4)]
        steps = np.arange(shape.row)[:, None] * (shape.stride // _WORDS) + np.arange(-(-shape.column // _WORDS))
        bits = _random_words(keys, start, steps.astype(U64), rounds).reshape(1, -1)[:, :count]
        # The low 23 bits are the fraction of a float from 1 to 2.
        values = (bits & 0x7FFFFF | 0x3F800000).view(F32) - 1 if dst.dtype is F32 else bits.view(dst.dtype)
        if count:
            call.write("dst_local", dst, Elements(values), 0)


_FACTS: Any = {"templates": "rounds T", "mnemonic": "vmul", "types": {3510: (U32, S32, F32)}, "typed": "dst_local"}


@library(**_FACTS)
def _in_a_row(dst_local: Dst, philox_key: _Key, philox_counter: _Counter, count: uint16_t, *, rounds: int = 7) -> None:
    _fill(dst_local, philox_key, philox_counter, PhiloxRandomParams(0, 1, count), rounds)


@library(**_FACTS)
def _strided(
    dst_local: Dst, philox_key: _Key, philox_counter: _Counter, params: Braced[PhiloxRandomParams], *, rounds: int = 7
) -> None:
    shape = checked(params)
    if shape.stride % _WORDS or shape.column % _WORDS or shape.stride < shape.column:
        raise bad_operand(
            "PhiloxRandom needs a stride and a column that are multiples of 4, and no column beyond the stride"
        )
    _fill(dst_local, philox_key, philox_counter, shape, rounds)


@overloaded(_in_a_row, _strided)
def PhiloxRandom() -> None:
    """Uniform integers, or floats from 0 up to 1. The 128-bit counter, lowest word first, advances every 4 numbers."""
