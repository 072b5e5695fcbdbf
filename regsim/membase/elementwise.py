"""What an element-wise instruction declares, and how a declaration is carried out."""

import inspect
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from regsim.arch import BLOCK, VECTOR_REG_WIDTH, Choice
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import BOOL, COMPLEX, F16, F32, PAIRS, S32, U8, DType, type_name, type_names, unsigned
from regsim.lanes.memory import load
from regsim.lanes.numbers import Number
from regsim.lanes.vector import Vec
from regsim.machine.core import Core
from regsim.machine.ctrl import Ctrl
from regsim.machine.unit import CORE
from regsim.membase.addressing import Lanes, Track, byte_mask
from regsim.membase.forms import (
    BINARY_FORMS,
    COUNT_ONLY,
    COUNTER,
    SCALAR_FORMS,
    UNARY_FORMS,
    Extent,
    Forms,
    active_lanes,
)
from regsim.membase.loops import PLANS, Operands, Plan, Source
from regsim.membase.operands import Types, require_supported, scalar_bytes, ub_tensor
from regsim.membase.overlap import Sharing
from regsim.ops.packing import pack_nibbles, unpack_nibbles

Function = TypeVar("Function", bound=Callable[..., Any])


class Kind(Choice):
    """How an operand reaches the lanes. The first four are tensors."""

    LANES = 0
    #: A tensor's first element, in every lane.
    ELEMENT = 1
    #: A bit for each lane, each repeat's after the last one's.
    BITS = 2
    #: A bit for each lane, the same bits in every repeat.
    FIXED_BITS = 3
    SCALAR = 4
    #: The loop's `Operands`, for a lane function that needs the repeat, the mask or other immediate bytes.
    LOOP = 5
    #: Booleans that say which lanes take part.
    ACTIVE = 6


class Operand(NamedTuple):
    role: str
    kind: Kind = Kind.LANES
    #: Whose strides it follows: those of dst, src or src0, or src1.
    slot: int = 0
    #: The types it may have, if not that of the first source.
    types: tuple[DType, ...] = ()


class Layout:
    """The operands of an instruction, destinations first, and the arguments that follow them."""

    def __init__(self, forms: Forms, *operands: Operand, outputs: int = 1) -> None:
        self.forms, self.operands, self.outputs = forms, operands, outputs
        self.tensors = [each for each in operands if each.kind not in (Kind.SCALAR, Kind.LOOP, Kind.ACTIVE)]


DST, SRC, SRC0, SRC1 = Operand("dst"), Operand("src", slot=1), Operand("src0", slot=1), Operand("src1", slot=2)
SCALAR, LOOP = Operand("the scalar", Kind.SCALAR), Operand("", Kind.LOOP)
ELEMENT = Operand("the scalar's tensor", Kind.ELEMENT)
UNARY, BINARY = Layout(UNARY_FORMS, DST, SRC), Layout(BINARY_FORMS, DST, SRC0, SRC1)
COUNTED_UNARY, COUNTED_BINARY = Layout(COUNT_ONLY, DST, SRC), Layout(COUNT_ONLY, DST, SRC0, SRC1)
WITH_SCALAR = Layout(SCALAR_FORMS, DST, SRC, SCALAR)


class Setting(NamedTuple):
    """What a lane function may depend on besides its operands."""

    ctrl: Ctrl
    arch: int
    target: DType
    option: Any


@dataclass(frozen=True, eq=False)
class Declaration:
    """An instruction: the vendor's mnemonic, and the source types that it takes on each arch."""

    name: str
    mnemonic: str
    types: Types


@dataclass(frozen=True, eq=False)
class Elementwise(Declaration):
    #: Takes a `Setting` and then the lanes of each source.
    function: Callable[..., Any]
    layout: Layout
    #: For each arch and source type, the types of dst; by default it has the source's.
    targets: Mapping[int, Mapping[DType, tuple[DType, ...]]] | None = None
    #: Whether it only moves bits, so that all types of one size share their code.
    moves_bits: bool = False
    #: Whether src1 may be the running total of the repeats.
    accumulates: bool = False

    def run(
        self,
        core: Core,
        tensors: Sequence[Any],
        form: Sequence[Any],
        options: Any,
        option: Hashable = None,
        immediate: bytes = b"",
        layout: Layout | None = None,
    ) -> None:
        """`form` and `options` are the call's trailing arguments; `option` goes to the lane function's `Setting`."""
        if core.role.kind == "cube":
            return _skip(core)
        layout, ub = layout or self.layout, core.ub
        extent = layout.forms.read(core, form, options)
        key = [self, layout, option, core.ctrl, core.chip, core.checks, extent]
        for tensor in tensors:
            if type(tensor) is not LocalTensor or tensor.buffer.memory is not ub:
                for each, operand in zip(tensors, layout.tensors, strict=True):
                    ub_tensor(core, each, operand.role)
            key.append(tensor.dtype)
        known = tuple(key)
        plan = PLANS.get(known) or PLANS.keep(known, self._plan(core, layout, tensors, extent, option))
        plan.run(core, tensors, immediate, extent[0] is COUNTER)

    def run_with_scalar(
        self, core: Core, tensors: Sequence[Any], scalar: Number, form: Sequence[Any], options: Any, option: Any = None
    ) -> None:
        """The scalar has the type of the second tensor."""
        dtype = ub_tensor(core, tensors[1], "src").dtype
        self.run(core, tensors, form, options, option, scalar_bytes(core, scalar, dtype, "scalar_value"))

    def _source_type(self, core: Core, layout: Layout, tensors: Sequence[LocalTensor], extent: Extent) -> DType:
        pairs = list(zip(layout.tensors, tensors, strict=True))
        sources = [tensor for operand, tensor in pairs[layout.outputs :] if not operand.types]
        source, arch = (sources or tensors)[0].dtype, core.chip.arch
        require_supported(core, source, self.types)
        for operand, tensor in pairs:
            if operand.role == "dst" and self.targets is not None:
                if tensor.dtype not in (allowed := self.targets[arch][source]):
                    message = f"{core.site.name} on arch {arch} turns {type_name(source)} into {type_names(allowed)}"
                    raise bad_operand(f"{message}, not into {type_name(tensor.dtype)}")
            else:
                ub_tensor(core, tensor, operand.role, *(operand.types or (source,)))
        if extent[3] and not self.has_masked_forms(source, tensors[0].dtype):
            raise bad_operand(f"{core.site.name} takes {type_name(source)} in its count form only")
        return source

    def has_masked_forms(self, source: DType, target: DType) -> bool:
        return source.itemsize in (2, 4) and source not in COMPLEX

    def lanes(self, core: Core, extent: Extent, width: int, dtypes: Sequence[DType], option: Any) -> Lanes:
        return active_lanes(core, extent, width)

    def track(self, operand: Operand, dtype: DType, lanes: Lanes, width: int, extent: Extent, option: Any) -> Track:
        strides = extent[3]
        if operand.kind is Kind.LANES:
            blocks = (strides[operand.slot], strides[operand.slot + len(strides) // 2]) if strides else None
            return Track.of(lanes, width, 4 if dtype in PAIRS else 8 * dtype.itemsize, blocks)
        if operand.kind is Kind.ELEMENT:
            return Track.whole(lanes.repeats, dtype.itemsize, 0, align=dtype.itemsize)
        if operand.role == "dst":
            return Track.whole(lanes.repeats, width // 8, width // 8)
        mask, last = byte_mask(lanes.bits, width, 1), byte_mask(lanes.last, width, 1)
        return Track(lanes.repeats, mask, last, width // 8 if operand.kind is Kind.BITS else 0, BLOCK)

    def sharing(self, operand: Operand, dtype: DType, written: Track, read: Track) -> Sharing:
        if operand.role == "dst":
            return Sharing.FREE
        if operand.kind is Kind.ELEMENT:
            return Sharing.NONE
        stands_still = 0 in (written.repeat_stride, read.repeat_stride)
        if self.accumulates and operand is SRC1 and stands_still and dtype in (F16, S32, F32):
            return Sharing.FREE
        return Sharing.IN_PLACE if len(written.mask) == len(read.mask) else Sharing.NO_CARRY

    def _plan(self, core: Core, layout: Layout, tensors: Sequence[LocalTensor], extent: Extent, option: Any) -> Plan:
        source = self._source_type(core, layout, tensors, extent)
        dtypes = [tensor.dtype for tensor in tensors]
        if self.moves_bits:
            source, *dtypes = (unsigned(dtype.itemsize) for dtype in (source, *dtypes))
        pairs = list(zip(layout.tensors, dtypes, strict=True))
        width = VECTOR_REG_WIDTH // max(dtype.itemsize for operand, dtype in pairs if operand.kind is Kind.LANES)
        lanes = self.lanes(core, extent, width, dtypes, option)
        tracks = [self.track(operand, dtype, lanes, width, extent, option) for operand, dtype in pairs]
        sources = [
            Source(operand.role, track, self.sharing(operand, dtype, tracks[0], track))
            for (operand, dtype), track in zip(pairs[layout.outputs :], tracks[layout.outputs :], strict=True)
        ]
        setting = Setting(core.ctrl, core.chip.arch, dtypes[0], option)
        code = _Code(self.function, layout, tuple(dtypes), source, width, setting)
        return Plan(core, _one_repeat, code, tracks[: layout.outputs], sources)


class _Code(NamedTuple):
    function: Callable[..., Any]
    layout: Layout
    dtypes: tuple[DType, ...]
    scalar_type: DType
    width: int
    setting: Setting


def _one_repeat(operands: Operands, code: _Code) -> Sequence[Vec]:
    values: list[Any] = []
    k = code.layout.outputs
    for operand in code.layout.operands[k:]:
        if operand.kind is Kind.LOOP:
            values.append(operands)
        elif operand.kind is Kind.ACTIVE:
            masked = [each.kind for each in code.layout.tensors].index(Kind.LANES)
            values.append(operands.active(masked, code.dtypes[masked].itemsize))
        elif operand.kind is Kind.SCALAR:
            values.append(load(operands.immediate, code.scalar_type).broadcast(code.width))
        else:
            if operand.kind in (Kind.BITS, Kind.FIXED_BITS):
                value = operands.read(k, U8).view(BOOL)
            else:
                value = operands.read(k, code.dtypes[k])
            values.append(unpack_nibbles(value) if value.dtype in PAIRS else value.broadcast(code.width))
            k += 1
    results = code.function(code.setting, *values)
    results = results if isinstance(results, tuple) else (results,)
    return [pack_nibbles(each) if each.dtype in PAIRS else each for each in results]


def _skip(core: Core) -> None:
    """In a mixed kernel the vendor's library leaves vector instructions out of the cube cores' code."""
    if core.launch.kind != "mix":
        raise bad_operand("a cube core has no vector unit", 'use @rs.kernel(core="vector") or core="mix"')


def on_vector_cores(function: Function) -> Function:
    """Marks an instruction that cube cores skip. `Elementwise.run` sees to that itself."""
    skipped = 0 if function.__annotations__["return"] is int else None

    @wraps(function)
    def issue(*arguments: Any, **options: Any) -> Any:
        core = CORE.get()
        if core is None or core.role.kind != "cube":
            return function(*arguments, **options)
        _skip(core)
        return skipped

    return issue  # type: ignore[return-value]


def declared(declaration: Declaration, forms: Forms | None = None) -> Callable[[Function], Function]:
    """Attaches a declaration to its public function, whose docstring then names the call forms."""

    def attach(function: Function) -> Function:
        function.declaration = declaration  # type: ignore[attr-defined]
        taken = forms or (declaration.layout.forms if isinstance(declaration, Elementwise) else None)
        if taken is not None and "form" in function.__annotations__ and function.__doc__:
            function.__doc__ = f"{inspect.cleandoc(function.__doc__)}\n\nThe operands are followed by {taken}."
        return function if isinstance(declaration, Elementwise) else on_vector_cores(function)

    return attach


def obeying_ctrl(function: Callable[..., Vec]) -> Callable[..., Vec]:
    """A shared lane function that takes CTRL after its operands."""
    return lambda setting, *lanes: function(*lanes, setting.ctrl)


def plain(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda setting, *lanes: function(*lanes)


def sources_of(targets: Mapping[int, Mapping[DType, Any]]) -> Types:
    return {arch: tuple(pairs) for arch, pairs in targets.items()}
