"""Rewrites optimised IR so that no vector of booleans wider than a host's register passes from block to block.

LLVM carries such a vector as one scalar for each lane, which is slow to compile and slow to run. Here it travels as
bytes. The optimiser would undo that, so this comes after it.
"""

import re
from itertools import accumulate

_NAME = r"%[\w.]+"
_TYPED = re.compile(rf"<(\d+) x i1> ({_NAME})(?:, ({_NAME}))?")
_PHI = re.compile(rf"  ({_NAME}) = phi <(\d+) x i1> ")
_INCOMING = re.compile(rf"(?<=\[ )({_NAME})")
_DEFINED = re.compile(rf"  ({_NAME}) = ")


def has_wide_booleans(text: str, most_lanes: int) -> bool:
    return any(int(lanes) > most_lanes for lanes in set(re.findall(r"<(\d+) x i1>", text)))


def as_bytes(text: str, most_lanes: int) -> str:
    """`text` is a module as LLVM prints it."""
    return "\ndefine ".join(_in_function(each.split("\n"), most_lanes) for each in text.split("\ndefine "))


def _in_function(lines: list[str], most_lanes: int) -> str:
    #: For each line, the line of its block's label; and for each value, the line that makes it.
    blocks = list(accumulate((0 if line.startswith(" ") else k for k, line in enumerate(lines)), max))
    places = {defined[1]: k for k, line in enumerate(lines) if (defined := _DEFINED.match(line))}
    users = [k for k, line in enumerate(lines) if " x i1>" in line]
    phis = {phi[1]: phi[2] for k in users if (phi := _PHI.match(lines[k])) and int(phi[2]) > most_lanes}
    typed = (found for k in users for found in _TYPED.findall(lines[k]) if int(found[0]) > most_lanes)
    wide = {name: lanes for lanes, *names in typed for name in names if name} | phis
    result, widened = list(lines), {}

    def bytes_of(name: str, lanes: str) -> str:
        if name not in phis:
            widened[name] = lanes
        return f"%bytes.{name[1:]}"

    for k in users:
        if (phi := _PHI.match(lines[k])) and phi[1] in phis:
            pieces = _INCOMING.split(lines[k][phi.end() :].replace("i1 true", "i8 -1").replace("i1 false", "i8 0"))
            pieces[1::2] = [bytes_of(name, phi[2]) for name in pieces[1::2]]
            result[k] = f"{bytes_of(phi[1], phi[2])} = phi <{phi[2]} x i8> {''.join(pieces).replace('i1 ', 'i8 ')}"
            continue
        pieces, tests = re.split(f"({_NAME})", lines[k]), []
        for j, name in enumerate(pieces):
            # LLVM itself repeats a comparison in each block that uses it.
            if name in phis or (
                name in wide and blocks[places[name]] != blocks[k] and "cmp " not in lines[places[name]]
            ):
                pieces[j] = f"%lanes.{k}.{j}"
                tests.append(
                    f"{pieces[j]} = icmp slt <{wide[name]} x i8> {bytes_of(name, wide[name])}, zeroinitializer"
                )
        result[k] = "\n".join([*tests, "".join(pieces)])
    for name, lanes in widened.items():
        result[places[name]] += f"\n%bytes.{name[1:]} = sext <{lanes} x i1> {name} to <{lanes} x i8>"
    return "\n".join(result)
