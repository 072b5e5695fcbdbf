"""Finds where a vector function has more values alive than the chip has registers."""

from collections.abc import Mapping, Sequence
from typing import Any

from regsim.profiling.recorder import CARRY, Operation

#: The registers for vectors, and for masks.
REGISTERS = 32, 8


def _may_spill(used: Mapping[int, Operation]) -> bool:
    masks = {register for each in used.values() for register in each.masks}
    vectors = {register for each in used.values() if each.cost is not CARRY for register in each.writes} - masks
    return len(vectors) > REGISTERS[0] or len(masks) > REGISTERS[1]


def with_reloads(numbers: Sequence[int], used: Mapping[int, Operation]) -> Sequence[int]:
    """Puts `~number` before an instruction for each operand that has been swapped out.

    As the best compiler would, it swaps out the value that is needed latest.
    """
    if not _may_spill(used):
        return numbers
    # A value is whether it is a mask, and the positions at which it is read.
    held: dict[int, tuple[bool, list[int]] | None] = {}
    steps: list[tuple[Any, ...]] = []
    for number in numbers:
        operation = used[number]
        if operation.cost is CARRY:
            held[operation.writes[0]] = held.get(operation.reads[0])
            continue
        read = {id(value): value for register in operation.reads if (value := held.get(register))}
        for _, uses in read.values():
            uses.append(len(steps))
        made: list[tuple[bool, list[int]]] = [(register in operation.masks, []) for register in operation.writes]
        held.update(zip(operation.writes, made, strict=True))
        steps.append((read.values(), made))
    resident: tuple[dict[int, list[int]], ...] = {}, {}
    result, upcoming = [], iter(steps)
    for number in numbers:
        if used[number].cost is not CARRY:
            values, made = next(upcoming)
            for is_mask, uses in values:
                result += [~number] * (resident[is_mask].pop(id(uses), None) is None)
                uses.pop()
            for _, uses in made:
                uses.reverse()
            for is_mask, uses in (*values, *made):
                if uses:
                    (pool := resident[is_mask])[id(uses)] = uses
                    if len(pool) > REGISTERS[is_mask]:
                        del pool[max(pool, key=lambda key, pool=pool: pool[key][-1])]  # type: ignore[misc]
        result.append(number)
    return result
