"""What an element-wise instruction declares, and how its forms are carried out."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import takewhile
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar, cast

from regsim.arch import BLOCK, VECTOR_REG_WIDTH, Choice
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import BOOL, COMPLEX, F16, F32, PAIRS, S32, U8, DType, type_name, type_names, unsigned
from regsim.isa import TABLE, VECTOR_CORE, Form, instruction, like, struct, with_shortcut
from regsim.lanes.memory import load
from regsim.lanes.vector import Vec
from regsim.machine.core import Core
from regsim.membase import shortcut
from regsim.membase.addressing import Lanes, Track, byte_mask
from regsim.membase.forms import Extent, Repeating, active_lanes, is_extent
from regsim.membase.loops import Access, Operands, Plan, remembered
from regsim.membase.masks import COUNT, COUNTER, KEEP, RESET
from regsim.membase.operands import field, running_core, scalar_bytes
from regsim.membase.overlap import Sharing
from regsim.membase.prototypes import DEFAULT_BINARY_CONFIG, BinaryConfig, binary, unary, with_scalar
from regsim.ops.packing import pack_nibbles, unpack_nibbles
from regsim.state.ctrl import Ctrl

Prototype = TypeVar("Prototype", bound=Callable[..., Any])
Types = Mapping[int, tuple[DType, ...]]
#: For each arch and source type, the types of dst.
Targets = Mapping[int, Mapping[DType, tuple[DType, ...]]]

_dtype_of = attrgetter("dtype")
_THIRD_OPERAND: dict[Any, str] = {unary: "count", binary: "tensor", with_scalar: "scalar"}


class Kind(Choice):
    """How an operand reaches the lanes."""

    LANES = 0
    #: A tensor's first element, in every lane.
    ELEMENT = 1
    #: A bit for each lane, each repeat's after the last one's.
    BITS = 2
    SCALAR = 3


class Bits(NamedTuple):
    """In an annotation: a tensor with a bit for each lane, and the types that it may be given as."""

    types: tuple[DType, ...]


class Operand(NamedTuple):
    role: str
    kind: Kind
    #: Whose strides it follows: 0 for dst, 1 for src or src0, and 2 for src1.
    slot: int
    #: The types it may have, if not that of the sources.
    types: tuple[DType, ...] = ()


class Setting(NamedTuple):
    """What a lane function may depend on besides its operands."""

    ctrl: Ctrl
    arch: int
    target: DType
    option: Any


class Layout:
    """The operands of one form that reach the lanes, destinations first. `scalar` says which source is one."""

    def __init__(self, form: Form, facts: Elementwise, scalar: tuple[int, Kind] | None = None) -> None:
        self.form, self.facts = form, facts
        others = (each for each in form.operands if not is_extent(each.name))
        declared = list(takewhile(lambda each: each.classes[0] in (LocalTensor, int, float), others))
        self.outputs, self.operands, slot = sum(each.is_written for each in declared), [], 0
        for each in declared:
            marks = {type(mark): mark for mark in getattr(each.annotation, "__metadata__", ())}
            kind = marks.get(Kind, Kind.LANES if LocalTensor in each.classes else Kind.SCALAR)
            slot += not each.is_written and Bits not in marks
            kind = Kind.BITS if Bits in marks else scalar[1] if scalar and scalar[0] == slot else kind
            self.operands.append(Operand(each.name, kind, slot, marks[Bits].types if Bits in marks else ()))
        self._scalar = next((k for k, each in enumerate(self.operands) if each.kind is Kind.SCALAR), 0)
        self._reads_dst = declared[0].is_read
        self.operands += self.operands[:1] * self._reads_dst
        self.tensors = [each for each in self.operands if each.kind is not Kind.SCALAR]

    def run(self, core: Core, extent: Extent, *operands: Any, option: Hashable = None, immediate: bytes = b"") -> None:
        """`option` goes to the lane function's `Setting`. A scalar has the type of the last tensor."""
        if k := self._scalar:
            scalar, operands = operands[k], operands[:k] + operands[k + 1 :]
            immediate = scalar_bytes(core, scalar, operands[-1].dtype, self.operands[k].role)
        if self._reads_dst:
            operands += operands[:1]
        plan = _plan(self, extent, option, core.ctrl, core.chip, core.checks, *map(_dtype_of, operands))
        plan.run(core, operands, immediate, extent[0] is COUNTER)


@dataclass(frozen=True, eq=False, kw_only=True)
class Elementwise(Repeating):
    """The `runs` of an element-wise instruction. A subclass changes the steps of its plan."""

    #: Takes a `Setting` and then the lanes of each source.
    lanes: Callable[..., Any]
    #: Takes the form's `Layout`, the core, the extent and the other operands.
    body: Callable[..., Any] = Layout.run
    #: By default dst has the type of the sources.
    targets: Targets | None = None
    #: Whether it only moves bits, so that all types of one size share their code.
    moves_bits: bool = False
    #: Whether src1 may be the running total of the repeats.
    accumulates: bool = False
    #: Whether `lanes` also takes the loop's `Operands`, for the mask or the immediate bytes.
    sees_loop: bool = False

    def work(self, form: Form) -> Callable[..., Any]:
        if BinaryConfig not in form.operands[-1].classes:
            return partial(self.body, Layout(form, self))
        at, kinds = [each.name for each in form.operands].index("src0"), (Kind.SCALAR, Kind.ELEMENT)
        layouts = {(slot, kind): Layout(form, self, (slot, kind)) for slot in (1, 2) for kind in kinds}

        def on_either_side(core: Core, extent: Extent, *operands: Any) -> None:
            left, right = (isinstance(each, LocalTensor) for each in operands[at : at + 2])
            if not (left or right):
                raise bad_operand(f"{form.name} needs a tensor as src0 or src1, but both are numbers")
            index = 1
            if operands[-1] is not DEFAULT_BINARY_CONFIG:
                config = struct(operands[-1], BinaryConfig, f"config of {form.name}")
                index = field(core, config.scalar_tensor_index, 1, "scalar_tensor_index")
            scalar = (1 + index, Kind.ELEMENT) if left and right else (1 + left, Kind.SCALAR)
            self.body(layouts[scalar], core, extent, *operands[:-1])

        return on_either_side

    def require_types(self, layout: Layout, core: Core, dtypes: Sequence[DType], extent: Extent) -> DType:
        """Returns the type of the sources."""
        pairs, name, arch = list(zip(layout.tensors, dtypes, strict=True)), layout.form.name, core.chip.arch
        source = next((dtype for operand, dtype in pairs[layout.outputs :] if not operand.types), dtypes[0])
        layout.form.require_type(core.chip, source)
        for operand, dtype in pairs:
            if operand.role == "dst" and self.targets is not None:
                if dtype not in (allowed := self.targets[arch][source]):
                    message = f"{name} on arch {arch} turns {type_name(source)} into {type_names(allowed)}"
                    raise bad_operand(f"{message}, not into {type_name(dtype)}")
            elif dtype not in (allowed := operand.types or (source,)):
                raise bad_operand(f"{name} needs {operand.role} to hold {type_names(allowed)}, not {type_name(dtype)}")
        if extent[3] and not self.has_masked_forms(source, arch):
            raise bad_operand(f"{name} takes {type_name(source)} in its count form only")
        return source

    def has_masked_forms(self, source: DType, arch: int) -> bool:
        return source.itemsize in (2, 4) and source not in COMPLEX

    def lane_type(self, dtype: DType, arch: int) -> DType:
        return unsigned(dtype.itemsize) if self.moves_bits else dtype

    def active(self, core: Core, extent: Extent, width: int, dtypes: Sequence[DType], option: Any) -> Lanes:
        return active_lanes(core, extent, width)

    def track(self, operand: Operand, dtype: DType, lanes: Lanes, width: int, extent: Extent, option: Any) -> Track:
        if operand.kind is Kind.LANES:
            half = len(extent[3]) // 2
            blocks = extent[3][min(operand.slot, half - 1) :: half] if half else None
            return Track.of(lanes, width, 4 if dtype in PAIRS else 8 * dtype.itemsize, blocks)
        if operand.kind is Kind.ELEMENT:
            return Track.whole(lanes.repeats, dtype.itemsize, 0, align=dtype.itemsize)
        if operand.role == "dst":
            return Track.whole(lanes.repeats, width // 8, width // 8)
        return Track(lanes.repeats, byte_mask(lanes.bits, width, 1), byte_mask(lanes.last, width, 1), width // 8, BLOCK)

    def sharing(self, operand: Operand, dtype: DType, written: Track, read: Track) -> Sharing:
        if operand.role == "dst":
            return Sharing.FREE
        if operand.kind is Kind.ELEMENT:
            return Sharing.NONE
        stands_still = 0 in (written.repeat_stride, read.repeat_stride)
        if self.accumulates and operand.role == "src1" and stands_still and dtype in (F16, S32, F32):
            return Sharing.FREE
        return Sharing.IN_PLACE if len(written.mask) == len(read.mask) else Sharing.NO_CARRY


class _Code(NamedTuple):
    """All that the compiled loop depends on. The forms of an instruction share it."""

    facts: Elementwise
    kinds: tuple[Kind, ...]
    outputs: int
    dtypes: tuple[DType, ...]
    scalar_type: DType
    width: int
    setting: Setting


@remembered
def _plan(layout: Layout, extent: Extent, option: Any, ctrl: Ctrl, chip: Any, checks: bool, *given: DType) -> Plan:
    core, facts, outputs = running_core(), layout.facts, layout.outputs
    source = facts.require_types(layout, core, given, extent)
    source, *dtypes = (facts.lane_type(dtype, chip.arch) for dtype in (source, *given))
    pairs = list(zip(layout.tensors, dtypes, strict=True))
    width = VECTOR_REG_WIDTH // max(dtype.itemsize for operand, dtype in pairs if operand.kind is Kind.LANES)
    lanes = facts.active(core, extent, width, dtypes, option)
    tracks = [facts.track(operand, dtype, lanes, width, extent, option) for operand, dtype in pairs]
    accesses = [
        Access(operand.role, track, facts.sharing(operand, dtype, tracks[0], track))
        for (operand, dtype), track in zip(pairs, tracks, strict=True)
    ]
    kinds, setting = tuple(each.kind for each in layout.operands), Setting(ctrl, chip.arch, dtypes[0], option)
    code = _Code(facts, kinds, outputs, tuple(dtypes), source, width, setting)
    return Plan(core, _one_repeat, code, accesses[:outputs], accesses[outputs:])


def _count_form(form: Form) -> shortcut.Prepare:
    layout = cache(lambda: Layout(form, cast(Elementwise, form.runs)))

    def prepare(count: int, dtype: DType, ctrl: Ctrl, chip: Any, checks: bool) -> tuple[Plan, bool] | None:
        effect, dtypes = layout().facts.masks[chip.arch].count, [dtype] * len(layout().tensors)
        if chip.arch not in form.arches or effect not in (KEEP, RESET):
            return None
        return _plan(layout(), (COUNT, count, 1, ()), None, ctrl, chip, checks, *dtypes), effect is RESET

    return prepare


def _one_repeat(operands: Operands, code: _Code) -> Sequence[Vec]:
    values: list[Any] = []
    k = code.outputs
    for kind in code.kinds[k:]:
        if kind is Kind.SCALAR:
            values.append(load(operands.immediate, code.scalar_type).broadcast(code.width))
        else:
            value = operands.read(k, U8).view(BOOL) if kind is Kind.BITS else operands.read(k, code.dtypes[k])
            values.append(unpack_nibbles(value) if value.dtype in PAIRS else value.broadcast(code.width))
            k += 1
    results = code.facts.lanes(code.setting, *values, *[operands] * code.facts.sees_loop)
    results = results if isinstance(results, tuple) else (results,)
    return [pack_nibbles(each) if each.dtype in PAIRS else each for each in results]


def _facts(
    mnemonic: str,
    types: Types | Targets,
    lanes: Callable[..., Any],
    templates: str = "T is_set_mask",
    runs: type[Elementwise] = Elementwise,
    **facts: Any,
) -> Any:
    """The facts of an element-wise instruction, for the table. `facts` are the other fields of `Elementwise`."""
    sources = {arch: tuple(each) for arch, each in types.items()}
    targets: Any = types if isinstance(types[3510], Mapping) else None
    work = runs(lanes=lanes, targets=targets, **facts)
    return {"mnemonic": mnemonic, "templates": templates, "types": sources, "runs": work}


def elementwise(prototype: Prototype, /, *facts: Any, **more: Any) -> Callable[[Callable[..., Any]], Prototype]:
    """Declares an instruction with the forms of `prototype`, and the arguments of `_facts`."""
    declare = like(prototype, VECTOR_CORE, **(given := _facts(*facts, **more)))
    if prototype not in _THIRD_OPERAND or given["runs"].body is not Layout.run:
        return declare

    def declare_with_shortcut(function: Callable[..., Any]) -> Prototype:
        prepare = _count_form(TABLE[binder := declare(function)].forms[0])
        return with_shortcut(partial(shortcut.by_count, _THIRD_OPERAND[prototype], prepare))(binder)

    return declare_with_shortcut


def own_elementwise(*facts: Any, **more: Any) -> Callable[[Prototype], Prototype]:
    """The same for an instruction with forms of its own."""
    return instruction(VECTOR_CORE, **_facts(*facts, **more))


def obeying_ctrl(function: Callable[..., Vec]) -> Callable[..., Vec]:
    """A shared lane function that takes CTRL after its operands."""
    return lambda setting, *lanes: function(*lanes, setting.ctrl)


def plain(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda setting, *lanes: function(*lanes)


def with_option(layout: Layout, core: Core, extent: Extent, *operands: Any) -> None:
    """A `body` that hands the last operand to the lane function."""
    layout.run(core, extent, *operands[:-1], option=operands[-1])
