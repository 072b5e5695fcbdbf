"""Times the pipes of each core, in the order that the kernel's own flags, queues and barriers give them."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Sequence
from operator import add, attrgetter
from typing import Any

from regsim.arch import PIPE_FIX, PIPE_M, PIPE_MTE1, PIPE_S, PIPE_V, PIPES, pipe_t
from regsim.errors import UsageError
from regsim.machine.auto_sync import SYNCED_WITH_SCALAR
from regsim.machine.core import Core
from regsim.machine.observer import CoreObserver, Product
from regsim.machine.pointer import View
from regsim.machine.scheduler import Launch
from regsim.profiling import costs
from regsim.profiling.bandwidth import Share, Traffic
from regsim.profiling.critical_path import BANDWIDTH, CONFLICT, LATENCY, START, Moment
from regsim.profiling.in_flight import InFlight, Touch, touch_of
from regsim.profiling.log import PIPE_TRACKS, SCALAR, VECTOR, Log
from regsim.profiling.membase_model import Pass, Repeats, vector_work
from regsim.profiling.recorder import Recorder, recorder_of_thread
from regsim.profiling.vector_model import Schedules
from regsim.profiling.work import GM, Operand, Tiled, Work, ends_of_copy, work_of
from regsim.sites import Line, Site
from regsim.state.signals import SIGNALS, WAITS

_SCALAR_MNEMONICS = {"SetFlag": "SET_FLAG", "WaitFlag": "WAIT_FLAG", "PipeBarrier": "BAR"}
#: A plain int is the quickest index.
_S = int(PIPE_S)
_TRACK, _ADDRESS, _new = attrgetter("track"), attrgetter("address"), tuple.__new__
_FUNCTION = Work("VF", 0, lead=costs.FUNCTION_START, setup=costs.FUNCTION_GAP)


class LaunchTimer:
    """Gives each block the first core that is free. A launch starts when the one before has ended."""

    def __init__(self, launch: Launch, log: Log, schedules: Schedules, fuses: bool) -> None:
        if launch.chip.arch not in costs.TIMINGS:
            raise UsageError(f"no timings of arch {launch.chip.arch} are published, so it cannot be profiled")
        self.launch, self.log, self.schedules, self.fuses = launch, log, schedules, fuses
        blocks = min(launch.blocks, launch.resident_blocks)
        counts = {"cube": blocks, "vector": 2 * blocks} if launch.kind == "mix" else {launch.kind: blocks}
        self.free = {kind: [(log.latest, index) for index in range(count)] for kind, count in counts.items()}
        self.running: set[CoreTimer] = set()
        self._is_cold = True
        # The three cores of a mix block are taken to use GM in turn.
        self.traffic = Traffic(launch.chip, launch.blocks, blocks)
        log.launches += 1
        log.chips.add(launch.chip.name)
        log.microseconds += costs.LAUNCH_TIME + costs.BLOCK_TIME * (launch.blocks - 1)

    def warm_up(self) -> None:
        self.log.microseconds, self._is_cold = self.log.microseconds + costs.COLD_TIME * self._is_cold, False

    def reach(self, start: Moment, end: Moment) -> None:
        """A block has run between these moments."""
        log, launch = self.log, self.launch
        further = max(end - log.cycles, 0)
        log.microseconds += further / launch.chip.clock_hz * 1e6
        log.latest = max(log.latest, end)
        if launch.is_kernel:
            log.kernel_cycles += further
            log.core_cycles += (end - start) / launch.resident_blocks / (3 if launch.kind == "mix" else 1)

    def close(self) -> None:
        """Ends the blocks that a fault has cut short."""
        self.log.unfinished += bool(self.running)
        for timer in list(self.running):
            timer.finish()


class CoreTimer(CoreObserver):
    """Its marks are moments."""

    functions: Recorder
    watches_ordering, times_ordering = False, True

    def __init__(self, core: Core, launch: LaunchTimer) -> None:
        self.functions = recorder_of_thread()
        self._launch, self._log, self._chip, self._kind = launch, launch.log, core.chip, core.role.kind
        free = launch.free.setdefault(self._kind, [])
        start, self._index = heapq.heappop(free) if free else (launch.log.latest, core.role.index)
        self._core = launch.log.cores[f"{'AIC' if self._kind == 'cube' else 'AIV'}{self._index}"]
        launch.running.add(self)
        #: For each pipe: when its waits are over, when it takes another instruction, and when all have ended.
        self._open, self._free, self._done = ([start] * len(PIPES) for _ in range(3))
        self._share = Share(launch.traffic, start)
        self._start, self._site = start, core.site
        self._is_pending = False
        self._pipe = PIPE_S
        self._operands: list[Operand] = []
        #: How the operands of a MemBase call walk through UB, and the calls before it that it may be fused with.
        self._repeats: Repeats | None = None
        self._fused: Pass | None = None
        #: The address in the core of the latest copy to or from GM at each line.
        self._copied: dict[Line, int] = {}
        self._function_start: float | None = None
        #: The start and the end of the latest instruction on a pipe other than the scalar unit.
        self._latest: tuple[Moment, Moment] = start, start
        #: After a Matmul's product in this call: in how many tiles C goes out, and from when FIX may begin.
        self._output: tuple[int, Moment] | None = None
        self._syncs_automatically = core.auto_sync
        #: By the address of a mutex or a queue's buffer: when each pipe last signalled there.
        self._points: dict[int, dict[int, Moment]] = defaultdict(dict)
        self._touches: list[Touch] = []
        self._in_flight = InFlight()

    def issue(self, site: Site) -> None:
        if self._operands or self._is_pending:
            self._settle()
        self._site, self._is_pending, self._output = site, True, None

    def begin_function(self, kind: str) -> None:
        self._function_start = None
        self.functions.begin(self._run_piece)

    def repeats(self, operands: list[Any], views: Sequence[View], outputs: int) -> None:
        if self._repeats is None:
            self._repeats = Repeats(tuple(map(_TRACK, operands)), tuple(map(_ADDRESS, views)), outputs)

    def access(self, pipe: pipe_t, view: View, size: int, rows: int, pitch: int, writes: bool) -> None:
        if pipe is not self._pipe and self._operands:
            self._settle()
        self._pipe, buffer = pipe, view.buffer
        is_in_gm = (memory := buffer.hardware) is GM
        operand = _new(Operand, (memory, 0 if is_in_gm else view.address, view.dtype, size, rows, writes, buffer.made))
        self._operands.append(operand)
        if is_in_gm and pipe is not PIPE_S:
            self._share.move(buffer.memory, operand.blocks, writes)
        if self._syncs_automatically:
            self._synchronise(pipe, touch_of(view, size, rows, pitch, writes))

    def _synchronise(self, pipe: pipe_t, touch: Touch) -> None:
        """Where the scalar unit needs bytes that another pipe is busy with, the vendor's compiler inserts a flag.

        Between two vector instructions it inserts a barrier.
        """
        if (
            pipe is PIPE_V
            and not self._chip.orders_vector_pipe
            and pipe in self._in_flight.clashing_pipes(touch, self._now)
        ):
            self.wait(pipe, self._done[pipe])
        if pipe in SYNCED_WITH_SCALAR:
            self._touches.append(touch)
        elif pipe is PIPE_S and self._site.name in ("GetValue", "SetValue"):
            for other in self._in_flight.clashing_pipes(touch, self._now):
                self.wait(PIPE_S, self._done[other])

    def product(self, product: Product) -> None:
        tiled = Tiled.of(product, self._chip)
        if self._operands and self._operands[0].memory is GM:
            self._operands.append(self._operands[0]._replace(size=tiled.reloaded, rows=1))
            self._share.reload(tiled.reloaded)
        self._latest = self._now, self._now
        self._settle()
        for pipe, work in ((PIPE_MTE1, tiled.loads), (PIPE_M, tiled.products)):
            self._follow(pipe, work, tiled.mmads, self._open[pipe])
        self._log.counts[tiled.products.mnemonic] += tiled.mmads - 1
        self._log.has_matmul, self._output = True, (tiled.tiles, self._open[PIPE_FIX])

    def _follow(self, pipe: pipe_t, work: Work, parts: int, ready: Moment) -> None:
        """Runs one stage of a pipeline, each of whose parts waits for that of the latest instruction."""
        (first, last), line = self._latest, self._site.line
        own = line, PIPE_TRACKS[pipe]
        start = max(self._free[pipe], ready, first.then(first + (last - first) // parts, (line, LATENCY)))
        over = max(start.then(start + work.cycles, own), last.then(last + work.cycles // parts, own))
        over = over.then(self._share.reserve(start), (self._site.line, BANDWIDTH))
        self._occupy(pipe, work, over - work.cycles, over)
        self._latest = start, over.then(over + work.lag, (self._site.line, LATENCY))

    def cache_hint(self, view: View, writes: bool, is_cached: bool) -> None:
        self._launch.traffic.hint(view.buffer.memory, writes, is_cached)

    def signal(self, pipe: pipe_t) -> Moment:
        if pipe is self._pipe and self._operands:
            self._settle()
        done, opens = self._done, self._open
        return max(done[pipe], opens[pipe], done[_S], opens[_S])

    def wait(self, pipe: pipe_t, mark: Any) -> None:
        if mark is not None and mark > self._open[pipe]:
            self._open[pipe] = mark

    def hand_over(self, site: Site, point: int, pipe: int, steps: int) -> None:
        if self._operands or self._is_pending:
            self._settle()
        self._site, self._output = site, None
        self.pass_point(point, pipe, steps)
        self._run_scalar(site.name)

    def pass_point(self, point: int, pipe: int, steps: int) -> None:
        marks, opens = self._points[point], self._open
        if steps & WAITS:
            for source, mark in marks.items():
                if source != pipe and mark > opens[pipe]:
                    opens[pipe] = mark
        if steps & SIGNALS:
            marks[pipe] = self.signal(PIPES[pipe])

    def drain(self) -> None:
        self._settle()
        self._open[PIPE_S] = max(*self._done, *self._open)

    def function_returned(self, kind: str) -> None:
        if kind == "simd":
            self._run_piece()
        else:
            self._log.untimed.add(self._site.name)
            self._start_function()
        start, self._function_start = self._function_start or 0, None
        self._record(VECTOR, "VF" if kind == "simd" else "VF_SIMT", start, self._done[PIPE_V])

    def finish(self) -> None:
        self.drain()
        self.functions.begin(None)
        self._launch.running.discard(self)
        self._launch.reach(self._start, self._now)
        heapq.heappush(self._launch.free[self._kind], (self._now, self._index))

    @property
    def _now(self) -> Moment:
        """How far the scalar unit has got."""
        done, opens = self._done[_S], self._open[_S]
        return done if done >= opens else opens

    def _record(self, track: str, mnemonic: str, start: float, end: float) -> None:
        self._log.counts[mnemonic] += 1
        self._log.add(self._core, track, mnemonic, int(start), int(end - start), self._site)

    def _spend(self, pipe: pipe_t, start: float, end: Moment) -> None:
        """Charges the pipe and the source line for the cycles that no earlier instruction covers."""
        done = self._done[pipe]
        cycles = end - (start if start > done else done)
        if cycles > 0:
            self._core.busy[PIPE_TRACKS[pipe]] += cycles
            self._log.lines[self._site.line] += cycles
            self._done[pipe] = end

    def _run_scalar(self, mnemonic: str | None, cycles: int = costs.ISSUE) -> None:
        """Without a mnemonic it only hands an instruction to another pipe, which is where that is counted."""
        start, line, self._is_pending = self._now, self._site.line, False
        self._done[_S] = start.then(start + cycles, (line, SCALAR))
        self._core.busy[SCALAR] += cycles
        self._log.lines[line] += cycles
        if mnemonic is not None:
            self._fused = None
            self._log.add(self._core, SCALAR, mnemonic, int(start), cycles, self._site)
            self._log.counts[mnemonic] += 1

    def _settle(self) -> None:
        """Times the current instruction, now that its operands are known."""
        if self._operands:
            operands, repeats, self._operands, self._repeats = tuple(self._operands), self._repeats, [], None
            if self._pipe is PIPE_V:
                work, fused = vector_work(self._site.name, operands, repeats, self._chip, self._fused)
                self._fused = fused if self._launch.fuses else None
            else:
                work, self._fused = work_of(self._site.name, self._pipe, operands, self._chip), None
                if ends := ends_of_copy(operands):
                    self._note_copy(*ends)
            if self._pipe is PIPE_S:
                self._run_scalar(work.mnemonic, work.cycles)
            else:
                self._run_scalar(None)
                if self._pipe is PIPE_FIX and self._output is not None:
                    self._follow(PIPE_FIX, work, *self._output)
                else:
                    self._occupy(self._pipe, work, *self._place(self._pipe, work))
                self._in_flight.add(self._pipe, self._done[self._pipe], self._touches)
                self._touches = []
        elif self._is_pending:
            self._run_scalar(_SCALAR_MNEMONICS.get(self._site.name, self._site.name))

    def _note_copy(self, size: int, address: int, made: Line | None) -> None:
        self._launch.warm_up()
        line = self._site.line
        tally, before = self._log.copies[line, made], self._copied.get(line)
        tally[:] = map(add, tally, (1, size, before is not None, before == address))
        self._copied[line] = address

    def _occupy(self, pipe: pipe_t, work: Work, start: float, over: Moment) -> None:
        line = self._site.line
        end = over.then(over + work.lag, (line, START if pipe is PIPE_V else LATENCY))
        self._free[pipe], self._latest = over, (start if isinstance(start, Moment) else over, end)
        self._spend(pipe, start, end)
        self._record(PIPE_TRACKS[pipe], work.mnemonic, start, end)
        if work.conflicts:
            self._log.troubles[line, CONFLICT] += work.conflicts

    def _place(self, pipe: pipe_t, work: Work) -> tuple[Moment, Moment]:
        """When the work would start, and when it would leave the pipe free."""
        line, ready = self._site.line, max(self._now, self._open[pipe])
        # Without an interlock, the kernel's own barriers are what keeps vector instructions apart.
        interlocked = pipe is PIPE_V and self._chip.orders_vector_pipe
        start = over = max(ready, self._done[pipe] if interlocked else self._free[pipe])
        if work.lead or work.setup:
            over = max(start, ready.then(ready + work.lead, (line, START)))
            over = over.then(over + work.setup, (line, START))
        if (through := self._share.reserve(start)) > over + work.cycles:
            return start, over.then(through, (line, BANDWIDTH))
        over = over.then(over + work.cycles, (line, PIPE_TRACKS[pipe]))
        return start, over.then(over + work.conflicts, (line, CONFLICT))

    def _start_function(self) -> None:
        if self._function_start is None:
            self._run_scalar("PUSH_PB")
            self._function_start, over = self._place(PIPE_V, _FUNCTION)
            self._spend(PIPE_V, self._function_start, over)

    def _run_piece(self) -> None:
        """Times the register instructions that have been recorded so far."""
        self._start_function()
        log, operations = self._log, self.functions.operations
        schedule = self._launch.schedules.of(self.functions.take(), operations)
        log.add_function(self._core, int(self._done[PIPE_V]), schedule, operations)
        self._done[PIPE_V] = self._done[PIPE_V].then(self._done[PIPE_V] + schedule.cycles, schedule.blame)
        self._core.busy[VECTOR] += schedule.cycles
        for totals, parts in (
            (log.counts, schedule.counts),
            (self._core.busy, schedule.busy),
            (log.lines, schedule.lines),
            (log.troubles, schedule.troubles),
        ):
            for key, part in parts.items():
                totals[key] += part  # type: ignore[index, assignment]
