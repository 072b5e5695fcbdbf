"""Run-time branches and loops: follows each path with its own variables, and joins the paths again."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from regsim.codegen.emitter import Block, Emitter
from regsim.compiler import joins, limits
from regsim.compiler.joins import Shape, Slots
from regsim.compiler.values import UNBOUND, Either, Frame
from regsim.errors import CompileError
from regsim.lanes.control import throw
from regsim.lanes.numbers.scalars import NeededAtCompileTime, Origins
from regsim.lanes.vector import Vec
from regsim.machine.unit import UNIT
from regsim.machine.vector.storage import Storage

_MOST_TRACES = 32
_RESULT = "<result>"


class PathEnded(Exception):
    """The path being followed has jumped away or faulted; nothing after this point runs on it."""


class Edge(NamedTuple):
    """A path that waits to be joined. Its block is still open, so that stores can be added to it."""

    block: Block
    variables: dict[str, Any]
    registers: dict[Storage, Any]


#: A condition, what it depends on, and what to do if it is the first that holds.
Case = tuple[Vec, Origins, Callable[[], Any]]


@dataclass
class Exits:
    breaks: list[Edge] = field(default_factory=list)
    continues: list[Edge] = field(default_factory=list)


class Flow:
    def __init__(self, out: Emitter, registers: list[Storage]) -> None:
        self.out = out
        #: The registers that exist on this path; the unit appends to it.
        self.registers = registers
        self.frame = Frame(None, None, {}, ())  # type: ignore[arg-type]
        self.loops: list[Exits] = []
        #: What each enclosing run-time branch or loop depends on.
        self._control: list[tuple[object, Origins]] = []
        self._waiting = 0
        self._own_lists: dict[int, tuple[list[Any], object]] = {}
        self._hints: dict[Hashable, dict[Any, Shape]] = {}
        self._steps = self._passes = 0

    def count_step(self) -> None:
        self._steps += 1
        if self._steps > limits.MOST_STEPS:
            raise limits.too_many_steps()
        if self.out.size > limits.MOST_OPERATIONS:
            raise limits.too_large()

    def counted(self, items: Iterable[Any], length: int = 0) -> Iterator[Any]:
        """The passes of an unrolled loop or a comprehension. If all `length` will run, it looks ahead."""
        start = self._passes
        for done, item in enumerate(items):
            # The passes of inner loops may vary, so only a clear excess is refused in advance.
            expected = (self._passes - start) * length // done if done > 1 else 0
            self._passes += 1
            if max(self._passes, expected // 2) > limits.MOST_PASSES_IN_ALL:
                raise limits.too_many_passes()
            yield item

    def edge(self, result: Any = None) -> Edge:
        variables = self.frame.variables | {_RESULT: result}
        return Edge(self.out.block, variables, {storage: storage.value for storage in self.registers})

    def jump(self, edges: list[Edge], result: Any = None) -> PathEnded:
        """Leaves this path in `edges`, for `arrive`."""
        edges.append(self.edge(result))
        self._waiting += 1
        return PathEnded()

    def arrive(self, jumped: list[Edge], others: Sequence[Edge] = (), live: Collection[str] | None = None) -> Any:
        self._waiting -= len(jumped)
        edges, jumped[:] = [*jumped, *others], []
        return self.join(edges, live)

    def _resume(self, edge: Edge) -> Any:
        self.out.block, self.frame.variables = edge.block, dict(edge.variables)
        self.registers[:] = edge.registers
        for storage, value in edge.registers.items():
            storage.held = value
        return self.frame.variables.pop(_RESULT)

    def follow(self, action: Callable[[], Any]) -> list[Edge]:
        """Follows the current path through `action`; gives its end, if it has one."""
        frame, loops, depth = self.frame, self.loops, len(self._control)
        try:
            return [self.edge(action())]
        except PathEnded:
            self.frame, self.loops = frame, loops
            return []
        finally:
            del self._control[depth:]

    def branch(self, condition: Vec, origins: Origins, then: Callable[[], Any], otherwise: Callable[[], Any]) -> Any:
        return self.first_of([(condition, origins, then)], otherwise)

    def first_of(self, cases: Iterable[Case], otherwise: Callable[[], Any], live: Collection[str] | None = None) -> Any:
        """Gives the result of whichever action runs. Only the variables in `live`, if given, are kept.

        Each case is asked for on the path where those before it have failed, so making it may emit code.
        """
        cases = iter(cases)
        first = next((case for case in cases if not case[0].is_constant or case[0]), None)
        if first is None or first[0].is_constant:
            return otherwise() if first is None else first[2]()
        edges: list[Edge] = []

        def walk() -> Any:
            for flag, depends_on, action in chain([first], cases):
                if not flag.is_constant:
                    self.count_step()
                    self._control.append((object(), depends_on))
                    start, (yes, no) = self.edge(), self.out.fork(flag.ref)
                    self._resume(start._replace(block=yes))
                    edges.extend(self.follow(action))
                    self._resume(start._replace(block=no))
                elif flag:
                    return action()
            return otherwise()

        last = self.follow(walk)
        return self.join([*edges, *last], live, first[1])

    def _if_reached(self, action: Callable[[], Any]) -> Any:
        """For an operation on a None that a test has usually ruled out: what Python raises waits for run time."""
        checkpoint = self.out.checkpoint()
        try:
            return action()
        except CompileError as error:
            if not isinstance(raised := error.__context__, TypeError | AttributeError):
                raise
            make_error = partial(type(raised), str(raised))
        self.out.rollback(checkpoint)
        throw(make_error)
        raise PathEnded

    def each(self, action: Callable[..., Any], *values: Any) -> Any:
        """`action(*values)`, with a branch for each thing that an `Either` among them can be."""
        k = next((k for k, value in enumerate(values) if isinstance(value, Either)), None)
        if k is None:
            return action(*values)
        either = values[k]
        *options, (_, last) = either.options.items()

        def instead(value: Any) -> Callable[[], Any]:
            run = partial(self.each, action, *values[:k], value, *values[k + 1 :])
            return partial(self._if_reached, run) if value is None else run

        cases = ((either.tag == tag, either.origins, instead(option)) for tag, option in options)
        return self.first_of(cases, instead(last))

    def _values(
        self, edge: Edge, names: Collection[str], common: Sequence[Storage]
    ) -> tuple[dict[Any, Any], joins.Fresh]:
        values: dict[Any, Any] = {name: edge.variables.get(name, UNBOUND) for name in names}
        values |= {k: edge.registers[storage] for k, storage in enumerate(common)}
        kept = set(common)
        return values, {storage: value for storage, value in edge.registers.items() if storage not in kept}

    def _enter(
        self, slots: Slots, found: dict[Any, Shape], edge: Edge, common: Sequence[Storage], target: Block
    ) -> None:
        values, fresh = self._values(edge, [key for key in found if isinstance(key, str)], common)
        self.out.block = edge.block
        slots.begin_path(fresh)
        for key, shape in found.items():
            slots.store((key,), shape, values[key])
        self.out.jump(target)

    def _leave(self, slots: Slots, found: dict[Any, Shape], common: Sequence[Storage], origins: Origins) -> Any:
        self.registers[:], self.frame.variables = common, {}
        for key, shape in found.items():
            value = slots.load((key,), shape, origins)
            if isinstance(key, int):
                common[key].held = value
            elif value is not UNBOUND:
                self.frame.variables[key] = value
        return self.frame.variables.pop(_RESULT, None)

    def _slots(self) -> Slots:
        # A list that was copied can no longer change: the copy would not follow.
        return Slots(lambda copied: self._own_lists.pop(id(copied), None))

    def join(self, edges: Sequence[Edge], live: Collection[str] | None = None, origins: Origins = None) -> Any:
        if not edges:
            raise PathEnded
        if len(edges) == 1:
            return self._resume(edges[0])
        common = [storage for storage in edges[0].registers if all(storage in edge.registers for edge in edges)]
        names = [
            name
            for name in dict.fromkeys(n for edge in edges for n in edge.variables)
            if live is None or name in live or name == _RESULT
        ]
        found: dict[Any, Shape] = {}
        for edge in edges:
            values, fresh = self._values(edge, names, common)
            found = {key: joins.including(found.get(key), value, fresh, False) for key, value in values.items()}
        slots, target = self._slots(), self.out.new_block()
        for edge in edges:
            self._enter(slots, found, edge, common, target)
        self.out.block = target
        return self._leave(slots, found, common, origins)

    def loop(self, key: Hashable, live: Collection[str], one_pass: Callable[[], list[Edge]]) -> None:
        """Traces `one_pass`, which gives the edges back to the head, until all that they carry fits its shapes."""
        entry, common, checkpoint = self.edge(), list(self.registers), self.out.checkpoint()
        names = sorted(name for name in live if name in self.frame.liveness.locals)
        # An inner loop is traced once for each pass of an outer one; what it learnt before saves passes.
        hints = self._hints.get(key, {})
        found = {
            name: joins.including(hints.get(name), value, {}, True)
            for name, value in self._values(entry, names, common)[0].items()
        }
        found |= {
            k: joins.Fixed(common[k].value)
            for k, shape in found.items()
            if isinstance(k, int) and isinstance(shape, joins.Choice)
        }
        waiting, returns, own_lists = self._waiting, len(self.frame.returns), dict(self._own_lists)
        passes, outer = self._passes, [(exits, len(exits.breaks), len(exits.continues)) for exits in self.loops]
        for _ in range(_MOST_TRACES):
            slots, head = self._slots(), self.out.new_block()
            self._enter(slots, found, entry, common, head)
            self.out.block = head
            self._leave(slots, found, common, frozenset([key]))
            self._control.append((object(), frozenset([key])))
            with UNIT.get().tracing_pass(head, common):
                back = one_pass()
            self._control.pop()
            grown = found
            for edge in back:
                values, fresh = self._values(edge, names, common)
                grown = {name: joins.including(grown[name], value, fresh, True) for name, value in values.items()}
            if grown == found:
                for edge in back:
                    self._enter(slots, found, edge, common, head)
                changing = {
                    name: joins.general(shape) for name, shape in found.items() if not isinstance(shape, joins.Fixed)
                }
                self._hints[key] = {name: shape for name, shape in changing.items() if joins.is_portable(shape)}
                return
            found, self._waiting, self._own_lists, self._passes = grown, waiting, dict(own_lists), passes
            self.out.rollback(checkpoint)
            del self.frame.returns[returns:]
            for exits, breaks, continues in outer:
                del exits.breaks[breaks:], exits.continues[continues:]
        raise NeededAtCompileTime(frozenset([key]), "the type of a variable that changes in each pass of this loop")

    def region(self) -> object:
        """Two places of a path have the same region only if both run or neither does, and equally often."""
        return self._control[-1][0] if self._control else None, self._waiting

    def own(self, items: list[Any]) -> list[Any]:
        self._own_lists[id(items)] = items, self.region()
        return items

    def require_own(self, items: object) -> None:
        """A list exists only at compile time, so it cannot change under a run-time condition."""
        known = self._own_lists.get(id(items))
        if known is None:
            raise CompileError("compiled code can change only a list that it has made itself, on the same path")
        if known[1] != self.region():
            origins = self._control[-1][1] if self._control else None
            raise NeededAtCompileTime(origins, "the condition or loop under which this list or iterator changes")
