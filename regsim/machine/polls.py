"""Tells a poll of a flag in GM, which races with its writer by design, from a read that is a race.

A read that conflicts with another core's write is a *suspect*, and its report is held back. It is a poll if its
core is seen to spin on it: the core reads the same bytes again from the same place, and stops doing so once they
have changed. If the writer happened to run first, the reader is shown the old bytes until it reads them again.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from regsim.arch import PIPE_MTE2, PIPE_S
from regsim.checker.gm import conflicts, polled_flags
from regsim.checker.gm.conflicts import Footprint
from regsim.checker.gm.footprints import ONE_CORE, READS, UPDATES, WRITES
from regsim.errors import KernelError
from regsim.lanes.numpy_backend import Array
from regsim.machine.scalar_cache import ScalarCache
from regsim.options import goes_past, is_ignored, is_reported
from regsim.program import call_stack
from regsim.state import records as r

if TYPE_CHECKING:
    from regsim.machine.core import Core
    from regsim.machine.memories import GlobalMemory
    from regsim.machine.scheduler import Launch

#: A loop that looks as if it counts, or that does other work in GM, is shown the old bytes for so many more passes.
#: One that ends after exactly that many is taken for a poll, so this is no round number.
_DOUBTFUL_PASSES = 37
#: A suspect is judged when its core has issued so many instructions without reading it again.
_MOST_INSTRUCTIONS = 10_000
_MOST_SUSPECTS = 256
#: A table with a flag for each core fits in this.
_MOST_POLLED_BYTES = 8192
_MOST_FLAG_BYTES = 1 << 16


def may_be_waiting() -> bool:
    """Whether the kernel is in a loop whose end may depend on memory, or in a function whose loops are unknown."""
    return any(
        program.tree is None or any(lineno in loop.waiting_lines for loop in program.loops)
        for program, lineno in call_stack()
    )


def _calls_within_wait() -> tuple[Hashable, ...]:
    """The active calls, from the innermost out to the first that is in a waiting loop."""
    calls = []
    for program, lineno in call_stack():
        calls.append((program, lineno))
        if any(lineno in loop.waiting_lines for loop in program.loops):
            break
    return tuple(calls)


def _may_poll(access: Footprint) -> bool:
    """A scalar read or atomic, or a copy from GM."""
    return (access.pipe, access.kind) in ((PIPE_S, READS), (PIPE_S, UPDATES), (PIPE_MTE2, READS))


@dataclass(eq=False)
class _Suspect:
    race: KernelError
    memory: GlobalMemory
    read: Footprint
    deadline: int
    #: Whether the reader found the conflict, and not a writer that ran while the reader paused.
    found_by_reader: bool
    #: The core's count of work at the last read, and what `_Suspects._freshness` was then, by place.
    work: int
    freshness: dict[Hashable, int] = field(default_factory=dict)
    #: For one that a writer found: the fetch of the line that the paused reader had cached, if any.
    stale_fetch: int | None = None
    repeats: int = 0
    shows_old_bytes: bool = True
    #: The calls through which a waiting loop has read it.
    waits: set[tuple[Hashable, ...]] = field(default_factory=set)
    #: The sites that have read it from within a waiting loop of their own function.
    sites: set[int] = field(default_factory=set)
    #: The place whose last read of it brought news.
    news_at: Hashable = None

    def overlaps(self, access: Footprint) -> bool:
        return bool(self.read.low < access.high and access.low < self.read.high) and (
            self.read.size == self.read.pitch or bool(access.holds(self.read.addresses()).any())
        )


class Polls:
    """What a launch has found out about its flags."""

    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        #: The addresses of the bytes that a core has spun on.
        self._flags: set[int] = set()
        #: The reads that have been seen to spin: as `_calls_within_wait`, and by array and site.
        self._waits: set[Hashable] = set()
        self._sites: set[tuple[GlobalMemory, int]] = set()
        #: For each core that has paused in a spin: the addresses that it has been reading again and again.
        self.spinning: dict[int, Collection[int]] = {}
        self._suspects: dict[int, _Suspects] = {}

    def without_polls(
        self, core: Core, memory: GlobalMemory, new: Footprint, found: list[Footprint]
    ) -> list[Footprint]:
        """Follows an access. Returns its conflicts, less those in which one side polls or may be polling."""
        writes = [old for old in found if old.cores != new.cores and old.kind != READS and not old.is_beside]
        is_small_copy = new.row_count * new.size <= _MOST_POLLED_BYTES and core.site.name.startswith("DataCopy")
        writes = writes if _may_poll(new) and (new.pipe is PIPE_S or is_small_copy) else []
        if writes or core.role.number in self._suspects:
            core.part(_Suspects).follow(memory, new, writes)
        found = [old for old in found if old not in writes]
        return [old for old in found if old.cores == new.cores or not self._is_part_of_poll(core, memory, old, new)]

    def _is_part_of_poll(self, core: Core, memory: GlobalMemory, old: Footprint, new: Footprint) -> bool:
        if old.kind != READS and self._has_seen_flag(core, new, old):
            return True
        if new.kind == READS or old.is_beside or not _may_poll(old):
            return False
        if self.was_poll(memory, old):
            return True
        number = old.cores // ONE_CORE
        if number in self._suspects and self._suspects[number].at(old.shared):
            return True
        if number not in self.spinning or not is_reported("core-race"):
            return False
        race = conflicts.error(core, memory, old, new, old.shared)
        if not is_ignored(race):
            size = min(old.run_end(old.shared), new.run_end(old.shared)) - old.shared
            read = old._replace(low=old.shared, high=old.shared + size, size=size, pitch=size)
            self._launch.running[number].part(_Suspects).add_while_paused(race, memory, read, self.spinning[number])
        return not is_ignored(race)

    def _has_seen_flag(self, core: Core, new: Footprint, write: Footprint) -> bool:
        """A write that a poll has found is over, for the flag and for any bytes that came with it."""
        addresses = range(write.low, min(write.high, write.low + _MOST_POLLED_BYTES))
        return polled_flags.has_seen(core.remote[new.pipe], write) and not self._flags.isdisjoint(addresses)

    def was_poll(self, memory: GlobalMemory, read: Footprint) -> bool:
        return (read.kind == READS and read.shared in self._flags) or (memory, read.stamp & r.SITE_MASK) in self._sites

    def is_poll(self, core: Core, read: Footprint, writes: list[Footprint]) -> bool:
        """Whether the current instruction is known to poll, or reads what a poll has found."""
        is_flag = (each.shared in self._flags or self._has_seen_flag(core, read, each) for each in writes)
        if read.kind == READS and all(is_flag):
            return True
        return _calls_within_wait() in self._waits

    def is_known(self, suspect: _Suspect) -> bool:
        """Whether its line has been seen to spin elsewhere, or since it was found."""
        was_poll = not suspect.found_by_reader and self.was_poll(suspect.memory, suspect.read)
        return was_poll or not self._waits.isdisjoint(suspect.waits)

    def confirm(self, suspect: _Suspect) -> None:
        if len(self._flags) < _MOST_FLAG_BYTES:
            self._flags.update(suspect.read.addresses().ravel().tolist())
        self._waits |= suspect.waits
        self._sites.update((suspect.memory, site) for site in suspect.sites)

    def keep(self, number: int, suspects: _Suspects | None) -> None:
        """The accesses of a core are followed for as long as it has suspects."""
        if suspects is None:
            del self._suspects[number]
        else:
            self._suspects[number] = suspects
        self._launch.history.watch(set(self._suspects))

    def interrupt(self, error: BaseException) -> None:
        """The launch has failed. A race that was held back came first, and its old bytes may be the cause."""
        for suspects in self._suspects.values():
            suspects.restore()
        if isinstance(error, Exception) and getattr(error, "code", None) != "pipe-hazard":
            races = [race for suspects in self._suspects.values() for race in suspects.races()]
            if races and error not in races:
                raise races[0] from None


class _Suspects:
    """The suspects of one block. *Work* is an access to GM other than a read that its line has made before."""

    #: The race of the last read that was shown old bytes.
    last_shown: KernelError

    def __init__(self, core: Core) -> None:
        self._core, self._polls = core, core.launch.part(Polls)
        self._suspects: list[_Suspect] = []
        self._work = 0
        #: The suspects that have been read again since the last work.
        self._spun_on: set[_Suspect] = set()
        #: What has been read since the last news. None once any of it is read twice: the news did not end the loop.
        self._since_news: set[Hashable] | None = None
        #: Bytes of GM that show their old values to the current instruction, and their true values.
        self._replaced: list[tuple[Array, Array]] = []

    def at(self, address: int) -> bool:
        return any(suspect.read.holds(address) for suspect in self._suspects)

    def races(self) -> list[KernelError]:
        return [each.race for each in self._suspects if each.found_by_reader and not self._has_stopped_at_news(each)]

    def add_while_paused(self, race: KernelError, memory: GlobalMemory, read: Footprint, spin: Collection[int]) -> None:
        suspect = self._add(race, memory, read, found_by_reader=False)
        self._since_news = None
        if read.stamp & r.SCALAR and self._core.part(ScalarCache).holds(memory, read.low):
            suspect.stale_fetch = self._freshness(memory, read)
        if any(map(read.holds, spin)):
            suspect.repeats = 1
            self._spun_on.add(suspect)

    def _add(self, race: KernelError, memory: GlobalMemory, read: Footprint, found_by_reader: bool) -> _Suspect:
        if not self._suspects:
            self._polls.keep(self._core.role.number, self)
            self._core.unsettled.append(self._judge_overdue)
        self._suspects.append(_Suspect(race, memory, read, self._deadline(), found_by_reader, self._work))
        return self._suspects[-1]

    def _deadline(self) -> int:
        return self._core.words[r.NOW] + _MOST_INSTRUCTIONS * r.TICK

    def follow(self, memory: GlobalMemory, new: Footprint, writes: list[Footprint]) -> None:
        """`writes` are the other cores' writes that conflict with `new`, if that may be a poll."""
        core, history = self._core, memory.history.of(memory)
        if not (
            _may_poll(new) and history.has_touched(core.role.number, new.kind, core.site.number, new.low, new.high)
        ):
            self._note_work(new)
        if not _may_poll(new):
            return
        suspects = [each for each in self._suspects if each.overlaps(new)]
        is_known = bool(writes) and self._polls.is_poll(core, new, writes)
        if writes and not is_known and not any(each.read.holds(writes[-1].shared) for each in suspects):
            if race := self._race(memory, new, writes):
                suspects.append(self._add(race, memory, new, found_by_reader=True))
            elif not may_be_waiting():
                return
        place = tuple(call_stack()), core.site.number, new.low
        for suspect in suspects:
            self._note_read(suspect, new, place)
        if writes and not is_known and (shown := [each for each in suspects if each.shows_old_bytes]):
            self.last_shown = shown[-1].race
            self._show(new.contents(memory), polled_flags.earlier_contents(core, memory, new, writes), new)
            has_news = False
        elif any(each.stale_fetch == self._freshness(memory, new) for each in suspects):
            has_news = False
        else:
            has_news = bool(writes) and polled_flags.acquire(core, memory, new, writes)
        for suspect in suspects:
            if has_news or suspect.news_at == place:
                suspect.news_at = place if has_news else None
        if has_news:
            self._since_news = {place}
        elif self._since_news is not None:
            self._since_news = None if place in self._since_news else {*self._since_news, place}

    def _race(self, memory: GlobalMemory, new: Footprint, writes: list[Footprint]) -> KernelError | None:
        if not is_reported("core-race"):
            return None
        races = (conflicts.error(self._core, memory, old, new, old.shared) for old in reversed(writes))
        return next((race for race in races if not is_ignored(race)), None)

    def _freshness(self, memory: GlobalMemory, read: Footprint) -> int:
        """A number that differs between two reads only if the second can give the scalar unit a new value."""
        cache = self._core.part(ScalarCache)
        if read.pipe is not PIPE_S:
            return cache.reads
        return cache.serial_of(memory, read.low) if read.stamp & r.SCALAR else self._core.words[r.NOW]

    def _note_read(self, suspect: _Suspect, read: Footprint, place: Hashable) -> None:
        is_waiting, is_idle = may_be_waiting(), suspect.work == self._work
        freshness = self._freshness(suspect.memory, read)
        if is_waiting:
            suspect.waits.add(calls := _calls_within_wait())
            if len(calls) == 1:
                suspect.sites.add(self._core.site.number)
        if suspect.freshness.get(place, freshness if suspect.found_by_reader else suspect.stale_fetch) != freshness:
            suspect.repeats += 1
            if is_waiting and is_idle:
                self._spun_on.add(suspect)
            if (is_waiting and is_idle) or suspect.repeats > _DOUBTFUL_PASSES:
                suspect.shows_old_bytes = False
        suspect.freshness[place], suspect.work, suspect.deadline = freshness, self._work, self._deadline()

    def _show(self, contents: Array, earlier: Array, read: Footprint) -> None:
        if read.pipe is PIPE_S:
            self._core.part(ScalarCache).old_value = earlier.tobytes()
        elif contents.flags.writeable:
            self._replaced.append((contents, contents.copy()))
            self._core.unsettled.insert(0, self.restore)
            contents[:] = earlier

    def restore(self) -> None:
        while self._replaced:
            contents, values = self._replaced.pop()
            contents[:] = values

    def _has_stopped_at_news(self, suspect: _Suspect) -> bool:
        by_its_pass = suspect in self._spun_on and self._since_news is not None
        return suspect.repeats > 0 and (suspect.news_at is not None or by_its_pass)

    def _note_work(self, access: Footprint) -> None:
        writes = access.kind == WRITES
        for suspect in list(self._suspects):
            has_ended = suspect in self._spun_on or (writes and suspect.overlaps(access))
            if has_ended and self._has_stopped_at_news(suspect):
                self._confirm(suspect)
            elif writes and suspect.found_by_reader and not (suspect.waits or suspect.repeats):
                self._judge(suspect)
        self._work += 1
        self._spun_on.clear()
        self._since_news = None

    def _confirm(self, suspect: _Suspect) -> None:
        self._polls.confirm(suspect)
        self._drop(suspect)

    def _drop(self, suspect: _Suspect) -> None:
        self._suspects.remove(suspect)
        if not self._suspects:
            self._polls.keep(self._core.role.number, None)

    def _judge(self, suspect: _Suspect) -> None:
        if self._polls.is_known(suspect) or self._has_stopped_at_news(suspect):
            self._confirm(suspect)
        elif goes_past(suspect.race):
            self._drop(suspect)
        else:
            raise suspect.race

    def _judge_overdue(self) -> None:
        while self._suspects and (
            self._suspects[0].deadline < self._core.words[r.NOW] or len(self._suspects) > _MOST_SUSPECTS
        ):
            self._judge(self._suspects[0])
        if self._suspects and self._judge_overdue not in self._core.unsettled:
            self._core.unsettled.append(self._judge_overdue)

    def confirm_spin(self) -> bool:
        """The core is certain to spin for ever on what it has read. Returns whether some of that was old bytes."""
        was_misled = any(each.shows_old_bytes and each.repeats for each in self._suspects)
        for suspect in [each for each in self._suspects if each.repeats]:
            self._confirm(suspect)
        # A spin on a line that stays cached is left to end as a deadlock, whose report says so.
        for suspect in [each for each in self._suspects if each.found_by_reader or not each.freshness]:
            self._judge(suspect)
        return was_misled

    def finish(self) -> None:
        for suspect in sorted(self._suspects, key=self._has_stopped_at_news, reverse=True):
            self._judge(suspect)


def confirm_spin(core: Core) -> bool:
    return _Suspects in core.parts and core.part(_Suspects).confirm_spin()


def report_held_race(core: Core) -> None:
    """The core is about to act on old bytes in a way that no poll does."""
    raise core.part(_Suspects).last_shown
