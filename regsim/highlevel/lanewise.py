"""The calls that compute each element from the same element of their sources, as one compiled loop."""

import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, NamedTuple, cast

from regsim.arch import BLOCK, Chip, round_up
from regsim.buffers.tensors import LocalTensor
from regsim.errors import bad_operand
from regsim.formats import BOOL, F32, F64, FLOATS, U8, DType, type_name, type_names, uint32_t
from regsim.highlevel.calls import TMP, Steps
from regsim.highlevel.declaring import CountOrAll, Forms, Holds, Parameters, Scratch, expanded, mark_of, struct_checker
from regsim.highlevel.lanewise_scratch import MULTIPLES
from regsim.isa import Braced, Form, enter
from regsim.isa.operands import Operand
from regsim.lanes import floats, vector
from regsim.lanes.memory import load
from regsim.lanes.vector import Vec, select
from regsim.machine.core import Core
from regsim.membase import masks
from regsim.membase.addressing import Track, first_lanes
from regsim.membase.loops import Access, Operands, Plan, remembered
from regsim.membase.operands import Dst, Src, running_core, scalar_bytes
from regsim.membase.overlap import Sharing
from regsim.ops.special import rounded
from regsim.state.ctrl import Ctrl

#: The lanes of one pass through the loop. More would only take longer to compile.
_WIDTH = 32
#: The bytes that each scalar has among those that travel with the call.
_SCALAR = 8


# fmt: off
def unary(dst_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Scratch, cal_count: CountOrAll,
          *, is_reuse_source: bool = False) -> None: ...
def counted(dst_tensor: Dst, src_tensor: Src, shared_tmp_buffer: Scratch, cal_count: uint32_t,
            *, is_reuse_source: bool = False) -> None: ...
def binary(dst_tensor: Dst, src0_tensor: Src, src1_tensor: Src, shared_tmp_buffer: Scratch, cal_count: CountOrAll,
           *, is_reuse_source: bool = False) -> None: ...
# fmt: on


def _widened(dtype: DType, function: Callable[..., Any]) -> Callable[..., Any]:
    def widened(*lanes: Vec, **options: Any) -> Any:
        return function(*(floats.widen(x).astype(dtype) if x.dtype in FLOATS else x for x in lanes), **options)

    return wraps(function)(vector.lanewise(widened))


#: For a lane function that computes in a wider type. Its result is rounded once, to the type of dst.
in_float32, in_float64 = partial(_widened, F32), partial(_widened, F64)


@dataclass(frozen=True, eq=False)
class Lanewise:
    """The `runs` of a lanewise call."""

    #: Takes the lanes of each source and scalar. As keywords it gets what it names among `ctrl`, `arch`, the call's
    #: options and the fields of its config.
    lanes: Callable[..., Any]
    #: The types whose results Atlas A2 and A3 build up in dst, which then cannot be a source.
    apart: Collection[DType] = ()
    #: Whether the library of those chips has barriers around its steps.
    barriers: bool = True
    #: The scratch on arch 3510, in bytes, from the count and the options.
    scratch_3510: Callable[[int, Mapping[str, Any]], int] = lambda count, options: 0

    def __call__(self, form: Form) -> Callable[..., None]:
        return _Runner(self, form).run


class _Code(NamedTuple):
    """All that a compiled loop depends on."""

    lanes: Callable[..., Any]
    targets: tuple[DType, ...]
    #: The type of each source, and whether it is a scalar.
    sources: tuple[tuple[DType, bool], ...]
    keywords: tuple[tuple[str, Any], ...]
    ctrl: Ctrl


def _delivered(result: Vec, dtype: DType, ctrl: Ctrl) -> Vec:
    if result.dtype == BOOL:
        return select(result, Vec.full(1, U8 if dtype == BOOL else dtype, result.lanes), 0)
    return rounded(result.astype(F32), dtype, ctrl) if result.dtype in (F32, F64) and dtype in FLOATS else result


def _one_pass(operands: Operands, code: _Code) -> Sequence[Vec]:
    tensors, scalars, lanes = len(code.targets), 0, []
    for dtype, is_scalar in code.sources:
        stored = U8 if dtype == BOOL else dtype
        value = load(operands.immediate + _SCALAR * scalars, stored) if is_scalar else operands.read(tensors, stored)
        tensors, scalars = tensors + (not is_scalar), scalars + is_scalar
        lanes.append(value.broadcast(_WIDTH))
    results = code.lanes(*lanes, **dict(code.keywords))
    pairs = zip(results if isinstance(results, tuple) else (results,), code.targets, strict=True)
    return [_delivered(result, dtype, code.ctrl) for result, dtype in pairs]


class _Ready(NamedTuple):
    """A call with all settled but its addresses and scalars."""

    plan: Plan
    #: Where the plan's tensors are among the operands, and the scalars with their types.
    tensors: list[int]
    scalars: list[tuple[int, DType]]
    scratch: int
    spoils_source: bool


class _Runner:
    def __init__(self, facts: Lanewise, form: Form) -> None:
        self._facts, self._form, operands = facts, form, form.operands
        place = {each.name: k for k, each in enumerate(operands)}
        self._tmp = place.get(TMP)
        self._count = next((place[name] for name in ("cal_count", "count", "data_size") if name in place), None)
        self._options = [(k, struct_checker(form, each)) for k, each in enumerate(operands) if each.is_keyword_only]
        self._data = [k for k in range(len(operands) - len(self._options)) if k not in (self._tmp, self._count)]
        self._defaults = tuple(operands[k].default for k, _ in self._options)

    def _holds(self, operand: Operand, source: DType | None = None) -> tuple[DType | None, ...]:
        allowed = (mark_of(operand, Holds) or Holds((None,))).types
        return tuple(dict.fromkeys(source if each is None else each for each in allowed))

    def _named_options(self, given: tuple[Any, ...], chip: Chip) -> dict[str, Any]:
        options = {}
        for (k, check), value in zip(self._options, given, strict=True):
            if check is None:
                options[self._form.operands[k].name] = value
                continue
            config = check(value)
            if config != check(None):
                chip.require(3510, f"config of {self._form.name}")
            options |= vars(config)
        return options

    @remembered
    def _ready(self, count: int, given: Any, ctrl: Ctrl, chip: Chip, checks: bool, *dtypes: DType | None) -> _Ready:
        """A scalar has None for its type."""
        form, facts, options = self._form, self._facts, self._named_options(given, chip)
        data = [(k, form.operands[k], dtype) for k, dtype in zip(self._data, dtypes, strict=True)]
        alike = [(each.is_written, dtype) for _, each, dtype in data if dtype and self._holds(each) == (None,)]
        if all(dtype is None for _, each, dtype in data if each.is_read):
            raise bad_operand(f"{form.name} needs a tensor among its sources, but all are numbers")
        source = min(alike, key=lambda each: each[0])[1]
        form.require_type(chip, source)
        for _, each, dtype in data:
            if dtype is not None and dtype not in (allowed := self._holds(each, source)):
                message = f"{form.name} needs {each.name} to hold {type_names(filter(None, allowed))}"
                raise bad_operand(f"{message}, not {type_name(dtype)}")
        lanes, is_native = first_lanes(count, _WIDTH), not chip.has_regbase
        # Of two tensors, one may stand for its first element.
        element = 1 + options["scalar_index"] if "scalar_index" in options and None not in dtypes else None

        def access(k: int, operand: Operand, dtype: DType) -> Access:
            if k == element:
                return Access(operand.name, Track.whole(lanes.repeats, dtype.itemsize, 0, align=dtype.itemsize))
            sharing = Sharing.IN_PLACE if dtype.itemsize == dtypes[0].itemsize else Sharing.NO_CARRY  # type: ignore
            sharing = Sharing.NONE if is_native and source in facts.apart else sharing
            track = Track.of(lanes, _WIDTH, 8 * dtype.itemsize)
            return Access(operand.name, track, Sharing.FREE if operand.is_written else sharing)

        written = [(k, each, dtype) for k, each, dtype in data if each.is_written and dtype]
        read = [(k, each, dtype) for k, each, dtype in data if each.is_read and dtype]
        sources = [(k, dtype or (F32 if each.annotation is float else source), not dtype) for k, each, dtype in data
                   if each.is_read]  # fmt: skip
        wanted, known = inspect.signature(facts.lanes).parameters, {"ctrl": ctrl, "arch": chip.arch, **options}
        keywords = tuple(each for each in known.items() if each[0] in wanted)
        code = _Code(facts.lanes, tuple(each[2] for each in written), tuple(x[1:] for x in sources), keywords, ctrl)
        plan = Plan(running_core(), _one_pass, code, [access(*x) for x in written], [access(*x) for x in read])
        scratch, multiples, reuses = facts.scratch_3510(count, options), MULTIPLES.get(form.name), False
        if is_native and options.get("taylor_expand_level") != 0:
            reuses = bool(multiples and multiples.reusing and source is F32 and options.get("is_reuse_source"))
            scratch = (
                multiples.least_for(round_up(count * source.itemsize), source.itemsize, reuses) if multiples else 0
            )
        scalars = [(k, dtype) for k, dtype, is_scalar in sources if is_scalar]
        return _Ready(plan, [each[0] for each in written + read], scalars, scratch if count else 0, reuses)

    def _hashable_options(self, values: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(
            values[k] if check is None or values[k] is None else tuple(vars(check(values[k])).values())
            for k, check in self._options
        )

    def run(self, *values: Any) -> None:
        core, dtypes = running_core(), []
        for k in self._data:
            dtypes.append(values[k].dtype if isinstance(values[k], LocalTensor) else None)
        if self._count is None:
            count = next((values[k] for k in self._data[1:] if isinstance(values[k], LocalTensor)), values[0]).GetSize()
        else:
            count = values[self._count]
        options = values[len(values) - len(self._options) :]
        if options != self._defaults:
            options = self._hashable_options(values)
        # Too large a count is out of bounds whatever it is, and must not take long to plan.
        ready = self._ready(min(count, core.ub.size + BLOCK), options, core.ctrl, core.chip, core.checks, *dtypes)
        tensors, immediate = [values[k] for k in ready.tensors], b""
        for k, dtype in ready.scalars:
            scalar = scalar_bytes(core, values[k], U8 if dtype is BOOL else dtype, self._form.operands[k].name)
            immediate += scalar.ljust(_SCALAR, b"\0")
        if core.chip.has_regbase and self._tmp is None and len(tensors) < 3:
            ready.plan.run(core, tensors, immediate)
        else:
            self._run_with_library_rules(core, ready, values, count, immediate)

    def _run_with_library_rules(
        self, core: Core, ready: _Ready, values: Sequence[Any], count: int, immediate: bytes
    ) -> None:
        step, operands, tensors = Steps(core), self._form.operands, [values[k] for k in ready.tensors]
        if self._facts.barriers:
            step.barrier()
        has_two_results = operands[1].is_written
        if has_two_results or (self._tmp is not None and ready.scratch):
            for k in ready.tensors:
                step.claim(operands[k].name, values[k], count, operands[k].is_written)
        if has_two_results:
            step.require_apart(operands[0].name, operands[1].name)
        if self._tmp is not None:
            step.use_scratch(values[self._tmp], ready.scratch)
        ready.plan.run(core, tensors, immediate)
        if ready.spoils_source and tensors[1].address != tensors[0].address:
            step.leave_undefined(tensors[1], count * F32.itemsize)
        if not core.chip.has_regbase:
            masks.reset(core)
        if self._facts.barriers:
            step.barrier()


def lanewise(
    prototype: Callable[Parameters, None],
    mnemonic: str,
    types: Collection[DType] | Mapping[int, Collection[DType]],
    lanes: Callable[..., Any],
    config: Any = None,
    templates: str = "T is_reuse_source config",
    aliases: Mapping[str, str] | None = None,
    **facts: Any,
) -> Callable[[Callable[..., Any]], Forms[Parameters, None]]:
    """Declares a call with the forms of `prototype`, and a keyword for its `config` struct if it has one.

    The mnemonic is that of its slowest instruction. `facts` are the other fields of `Lanewise`.
    """
    keyword, braced = inspect.Parameter.KEYWORD_ONLY, cast(Any, Braced)
    extra = config and inspect.Parameter("config", keyword, default=None, annotation=braced[config] | None)
    known = {"mnemonic": mnemonic, "types": types, "templates": templates, "aliases": aliases or {}}
    work = Lanewise(lanes, **facts)
    return lambda function: enter(function, expanded(function.__name__, prototype, extra, runs=work, **known))
