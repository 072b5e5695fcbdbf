"""Which bytes of its sources each byte of a register instruction's result is made from.

The table's `dependence` settles the lanewise ones. Where addresses, indices or a mask decide, the rule is here. Any
other shuffle, distribution or reduction is probed.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from regsim.arch import BLOCK, CHIPS, VECTOR_REG_WIDTH
from regsim.formats import S64, U8, U32_MAX, element_type
from regsim.isa import Dependence
from regsim.lanes.numpy_backend import Array
from regsim.lanes.vector import Vec
from regsim.machine.core import Core
from regsim.machine.memories import Buffer
from regsim.machine.pointer import Pointer
from regsim.machine.unit import UNIT
from regsim.machine.vector.unit import VectorUnit
from regsim.recording.probing import Sources, on_spare_core, run_form
from regsim.recording.register_tape import AR_WORD, Operation, Record, Register
from regsim.recording.walk import KEPT, KEPT_MEMORY, ZEROED, as_choice, either, merge
from regsim.reg.modes import MERGING, PostLiteral
from regsim.reg.registers import AddrReg, MaskReg, RegTensor, RegTrait

#: Stands for UB among the names of operands.
UB = "UB"
#: No contiguous load or store reaches further.
REACH = 2 * VECTOR_REG_WIDTH
_BYTES = np.arange(REACH)
#: The instructions whose `mask` is their data.
_MASK_IS_DATA = "RV_PST", "RV_PSTU", "RV_VUSQZ"
_SELECTS = "RV_VSEL", "RV_PSEL"


class Flow(NamedTuple):
    """What one record needs, given what is wanted of its results."""

    #: Flags for the bytes of operands before it ran. Those of `UB` go with the addresses of `Reach`.
    needs: dict[str, Array]
    #: The bytes of each result that its mask zeroed or kept, and which of the two.
    off: dict[str, Array] = {}
    effect: str = ""


class Reach(NamedTuple):
    """The UB addresses that a load or store could touch, and those that its mask lets it."""

    addresses: Array
    active: Array
    #: For each address: the byte of the register, and the lane of the mask and of the index. None if it is probed.
    bytes: Array | None = None
    lanes: Array | None = None


def gate_of(record: Record) -> Array | None:
    """The 256 bits of the mask that governs the instruction, if one does."""
    operation = record.operation
    has_gate = "mask" in operation.sources and operation.form and operation.form.mnemonic not in _MASK_IS_DATA
    return np.asarray(record.lanes("mask")) if has_gate else None


def data_of(operation: Operation) -> tuple[str, Register]:
    """The register that a load fills, or that a store takes."""
    assert operation.pointer is not None
    return next(iter((operation.sources if operation.pointer[2] else operation.results).items()))


def address_of(record: Record) -> int:
    return record.word("address") + record.word("AddrReg")


def _contiguous(record: Record, register: Register, gate: Array | None) -> Reach:
    operation, address, size = record.operation, address_of(record), register.size
    words, width = operation.words, register.width
    if operation.name == "StoreUnAlign":
        if register.dtype is None:
            bits = _BYTES[: VECTOR_REG_WIDTH : operation.pointer[1].itemsize]  # type: ignore[index]
            return Reach(address + _BYTES[: bits.size] // 8, bits >= 0, bits)
        if "post_update_stride" in words:
            size = record.word("post_update_stride") * width
        elif "AddrReg" not in words:
            size, address = record.squeezed, address + record.word(AR_WORD) - record.squeezed
    elif operation.name == "Store":
        size = record.word("count", VECTOR_REG_WIDTH // width) * width
    offsets = _BYTES[:size].copy()
    if size > VECTOR_REG_WIDTH and operation.name == "LoadUnAlign":
        offsets[VECTOR_REG_WIDTH:] -= max(VECTOR_REG_WIDTH - record.word("post_update_stride") * width, 0)
    lanes = _BYTES[:size] // width
    return Reach(address + offsets, lanes >= 0 if gate is None else gate[lanes * width], _BYTES[:size], lanes)


def _by_blocks(record: Record, register: Register, gate: Array, stores: bool) -> Reach:
    address, every = address_of(record), _BYTES[:VECTOR_REG_WIDTH]
    if record.operation.options.get("post_mode") is PostLiteral.POST_MODE_NORMAL:
        address += record.word("repeat_stride") * BLOCK
    lanes = every // register.width
    active = gate[lanes * register.width]
    active = active if stores else active.reshape(-1, BLOCK).any(1).repeat(BLOCK)
    return Reach(
        address + every // BLOCK * BLOCK * record.word("data_block_stride") + every % BLOCK, active, every, lanes
    )


def _by_index(record: Record, register: Register, gate: Array, width: int) -> Reach:
    index = np.asarray(record.lanes("index")).astype(S64) & U32_MAX
    if record.operation.name == "GatherB":
        lanes, byte = np.divmod(_BYTES[:VECTOR_REG_WIDTH], BLOCK)
        return Reach(address_of(record) + index[lanes] + byte, gate[4 * lanes], _BYTES[:VECTOR_REG_WIDTH], lanes)
    # Elements of one byte have lanes of two.
    step = max(width, 2)
    count = register.size // step
    lanes, byte = np.divmod(_BYTES[: count * width], width)
    active = gate[lanes * (VECTOR_REG_WIDTH // count)]
    return Reach(address_of(record) + index[lanes] * width + byte, active, lanes * step + byte, lanes)


def reach_of(record: Record) -> Reach | None:
    """None for an instruction that moves nothing between UB and a register."""
    operation = record.operation
    if operation.pointer is None or not (operation.sources or operation.results):
        return None
    (_, dtype, stores), (_, register), gate = operation.pointer, data_of(operation), gate_of(record)
    if gate is not None and "index" in operation.sources:
        return _by_index(record, register, gate, dtype.itemsize)
    if gate is not None and "data_block_stride" in operation.words:
        return _by_blocks(record, register, gate, stores)
    dist = operation.options.get("dist")
    if dist is None or (dist.name == "DIST_NORM" and register.dtype is not None and register.size == VECTOR_REG_WIDTH):
        return _contiguous(record, register, gate)
    probed = _probed(record)
    touched = np.flatnonzero(probed.touched)
    return Reach(address_of(record) + touched, probed.enabled(UB, gate)[touched] if stores else touched >= 0)


class _Probed(NamedTuple):
    #: By result and source. Units are bytes where UB is one of the operands, and otherwise lanes.
    sources: dict[tuple[str, str], Sources]
    #: The bytes from its address on that it reads or writes.
    touched: Array

    def enabled(self, result: str, gate: Array | None) -> Array:
        bits = next(each for (name, _), each in self.sources.items() if name == result)
        if gate is None:
            return np.ones(bits.ones.size, bool)
        bits = self.sources[result, "mask"]
        return ~bits.exist | bits.are_several | gate[bits.ones]


def _probed(record: Record) -> _Probed:
    operation = record.operation
    words = {name: record.word(name) for name in operation.words if name not in ("address", "end", "AddrReg")}
    if "post_update_stride" in words:
        # Only a short stride matters, to the halves of a pair.
        words["post_update_stride"] = min(words["post_update_stride"] & U32_MAX, VECTOR_REG_WIDTH)
    return _probe(operation, tuple(words.items()))


def _unit_of(operation: Operation, register: Register) -> int:
    return register.width if operation.pointer is None else 1


@lru_cache(maxsize=256)
def _probe(operation: Operation, words: tuple[tuple[str, int], ...]) -> _Probed:
    stores = operation.pointer is not None and operation.pointer[2]
    counts = {name: each.size // _unit_of(operation, each) for name, each in operation.sources.items()}
    counts |= {UB: REACH} if operation.pointer is not None and not stores else {}
    sizes = {name: each.size // _unit_of(operation, each) for name, each in operation.results.items()}
    sizes |= {UB: REACH} if stores else {}
    ends = np.cumsum([0, *sizes.values()])

    def probe(core: Core) -> _Probed:
        def spoiled(source: str, chosen: Array) -> Array:
            return _run_with_undefined(core, operation, dict(words), source, chosen)

        sources = {}
        for source, count in counts.items():
            _, zeros, ones = Sources.probe(count, lambda chosen, source=source: spoiled(source, chosen))  # type: ignore[misc]
            for result, start, end in zip(sizes, ends, ends[1:], strict=False):
                sources[result, source] = Sources(count, zeros[start:end], ones[start:end])
        if stores:
            return _Probed(sources, ~spoiled(UB, np.ones(REACH, bool)))
        reads = [each.behind(np.ones(each.ones.size, U8)) for (_, source), each in sources.items() if source == UB]
        return _Probed(sources, np.any(reads, 0))

    return on_spare_core(CHIPS[3510], "vector", probe)


def _run_with_undefined(core: Core, operation: Operation, words: dict[str, int], source: str, chosen: Array) -> Array:
    """Which units of the results are undefined after a run with full masks."""
    assert operation.form is not None
    UNIT.set(VectorUnit(core.state, core.chip, True, core.ctrl))
    core.ub.undef[:REACH] = chosen if source == UB else 0
    values: dict[str, Any] = operation.options | words
    for name, register in (operation.results | operation.sources).items():
        if register.dtype is None:
            values[name] = made = MaskReg()
        else:
            values[name] = made = RegTensor(register.dtype, RegTrait(register.size // VECTOR_REG_WIDTH))  # type: ignore[assignment]
        flags = chosen.repeat(_unit_of(operation, register)) if name == source else np.zeros(register.size, bool)
        bits = Vec.full(1, U8, register.size).tracked(Vec.of(flags * np.uint8(1 if register.dtype is None else 0xFF)))
        made.storage.value = bits.view(made.storage.value.dtype)
    if operation.pointer is not None:
        name, dtype, _ = operation.pointer
        values[name] = Pointer(Buffer(core.ub, 0, core.ub.size, "UB"), 0, dtype)
    for operand in operation.form.operands:
        if AddrReg in operand.classes:
            values[operand.name] = offset = AddrReg()
            offset.storage.value = 0
    run_form(operation.form, [values.get(operand.name, 1) for operand in operation.form.operands])
    found = [core.ub.undef[:REACH] != 0] if operation.pointer is not None and operation.pointer[2] else []
    for name, register in operation.results.items():
        undef = values[name].storage.value.undef
        flags = np.zeros(register.size, U8) if undef is None else undef.view(U8).raw
        found.append(flags.reshape(-1, _unit_of(operation, register)).any(1))
    return np.concatenate(found)


def _by_probing(record: Record, wanted: dict[str, Array]) -> Flow:
    operation, gate, probed = record.operation, gate_of(record), _probed(record)
    assert operation.form is not None
    reduces, merges = operation.form.dependence is Dependence.REDUCTION, operation.options.get("mode") is MERGING
    needs: dict[str, Any] = {}
    off = {}
    for result, flags in wanted.items():
        unit = 1 if result == UB else _unit_of(operation, operation.results[result])
        if result == UB:
            flags, given = np.zeros(REACH, U8), flags
            flags[probed.touched] = given
        flags = either(flags.reshape(-1, unit))
        enabled = probed.enabled(result, None if reduces else gate)
        off[result] = ~enabled[probed.touched] if result == UB else ~enabled.repeat(unit)
        if merges:
            needs[result] = needs.get(result, 0) | (flags * ~enabled).repeat(unit)
        for (name, source), sources in probed.sources.items():
            if name != result:
                continue
            is_gate = source == "mask" and gate is not None
            found = sources.behind(as_choice(flags) if is_gate else flags * enabled)
            if reduces and gate is not None and source == "src_reg":
                found = found * gate[:: VECTOR_REG_WIDTH // found.size]
            found = (
                found[probed.touched] if source == UB else found.repeat(operation.sources[source].size // found.size)
            )
            needs[source] = needs.get(source, 0) | found
    return Flow(needs, off, KEPT_MEMORY if UB in wanted else KEPT if merges else ZEROED)


def _spread(register: Register, flags: Array) -> Array:
    """Flags for lanes, as flags for bytes. A lane obeys the first of its bits in a mask."""
    if register.dtype is not None:
        return flags.repeat(register.size // flags.size)
    spread = np.zeros(register.size, U8)
    spread[:: register.size // flags.size] = flags
    return spread


def _gathered(register: Register, flags: Array, lanes: int) -> Array:
    if register.dtype is None:
        return flags[:: register.size // lanes]
    return either(flags.reshape(-1, register.width))[:lanes]


def lane_count(operation: Operation) -> int:
    """The lanes by which its masks are read."""
    typed = (each for each in (*operation.sources.values(), *operation.results.values()) if each.dtype is not None)
    dtype = operation.options.get("dtype")
    return next((each.lanes for each in typed), VECTOR_REG_WIDTH // (element_type(dtype).itemsize if dtype else 1))


def _lanewise(record: Record, wanted: dict[str, Array]) -> Flow:
    operation, gate = record.operation, gate_of(record)
    assert operation.form is not None
    mnemonic, results = operation.form.mnemonic, operation.results
    lanes = lane_count(operation) if operation.sources else next(iter(results.values())).lanes
    flags = either(np.array([_gathered(results[name], each, lanes) for name, each in wanted.items()]), 0)
    active = np.ones(lanes, bool) if gate is None else gate[:: VECTOR_REG_WIDTH // lanes]
    by_lane = dict.fromkeys(operation.sources, flags * active)
    if gate is not None:
        by_lane["mask"] = as_choice(flags)
    if mnemonic in _SELECTS:
        by_lane[list(by_lane)[1]] = flags * ~active
        return Flow({name: _spread(operation.sources[name], each) for name, each in by_lane.items()})
    keeps = operation.options.get("mode") is MERGING
    if keeps:
        by_lane["dst_reg"] = flags * ~active
    elif mnemonic == "RV_VABS" and results["dst_reg"].dtype is S64:
        by_lane["src_reg"], keeps = flags, True
    needs = {name: _spread((results | operation.sources)[name], each) for name, each in by_lane.items()}
    off = {
        name: np.resize((~active).repeat(each.width if each.dtype else each.size // lanes), each.size)
        for name, each in results.items()
    }
    return Flow(needs, off, KEPT if keeps else ZEROED)


def _within_register(record: Record, flags: Array) -> Flow:
    """`Squeeze`, `Unsqueeze`, and `Gather` from a register."""
    operation, (result,) = record.operation, record.operation.results.values()
    flags, needs, off = _gathered(result, flags, result.lanes), np.zeros(result.lanes, U8), {}
    if operation.name == "Gather":
        merge(needs, np.asarray(record.lanes("index_reg")).astype(S64) % result.lanes, flags)
        by_lane = {"src_reg": needs, "index_reg": as_choice(flags)}
    elif operation.name == "Unsqueeze":
        by_lane = {"mask": np.append(np.bitwise_or.accumulate(flags[::-1])[-2::-1], np.uint8(0))}
    else:
        kept = np.flatnonzero(np.asarray(record.lanes("mask"))[:: result.width])
        needs[kept] = flags[: kept.size]
        last = result.lanes if flags[kept.size :].any() else np.flatnonzero(needs)[-1]
        by_lane = {"src_reg": needs, "mask": as_choice(_BYTES[: result.lanes] <= last)}
        off = {"dst_reg": _BYTES[: result.size] >= kept.size * result.width}
    return Flow({name: _spread(operation.sources[name], each) for name, each in by_lane.items()}, off, ZEROED)


def _by_address(record: Record, reach: Reach, wanted: dict[str, Array]) -> Flow:
    assert reach.bytes is not None
    operation, (name, register) = record.operation, data_of(record.operation)
    if UB in wanted:
        flags, needs, off = wanted[UB], {name: np.zeros(register.size, U8)}, {UB: ~reach.active}
        merge(needs[name], reach.bytes, flags * reach.active)
    else:
        flags, off = wanted[name][reach.bytes], {name: np.zeros(register.size, bool)}
        needs, off[name][reach.bytes] = {UB: flags * reach.active}, ~reach.active
    for chooser in ("mask", "index") if reach.lanes is not None else ():
        if (source := operation.sources.get(chooser)) is not None:
            lanes = VECTOR_REG_WIDTH // 4 if operation.name == "GatherB" else int(reach.lanes[-1]) + 1  # type: ignore[index]
            by_lane = np.zeros(lanes if chooser == "mask" else source.lanes, U8)
            merge(by_lane, reach.lanes, as_choice(flags if chooser == "mask" else flags * reach.active))  # type: ignore[arg-type]
            needs[chooser] = _spread(source, by_lane)
    return Flow(needs, off, KEPT_MEMORY if UB in wanted else ZEROED)


def flow_of(record: Record, reach: Reach | None, wanted: dict[str, Array]) -> Flow:
    """`wanted` has flags for the bytes of some of its results."""
    operation = record.operation
    assert operation.form is not None
    if reach is not None and reach.bytes is not None:
        return _by_address(record, reach, wanted)
    if operation.form.dependence is Dependence.LANEWISE:
        return _lanewise(record, wanted)
    if operation.name in ("Gather", "Squeeze", "Unsqueeze"):
        return _within_register(record, wanted["dst_reg"])
    return _by_probing(record, wanted)
