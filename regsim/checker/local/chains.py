"""Looks for a chain of barriers and register dependencies between two accesses of a vector function.

The links are a barrier, a store computed from a load, and two accesses through one register. Only the
latest times are kept for each register and barrier, so where an earlier one might matter it is assumed
to be there: the search can find a chain that does not exist, but it overlooks none.
"""

from regsim.state import records as r

_REGISTERS = range(r.REGISTER_MASK + 1)


def joined(words: memoryview, old: int, old_reads: bool, new: int, reads: bool, first: int, last: int) -> bool:
    """The arguments are those of `ordering.touch`, with the record `old` that it doubts."""
    search = _Search(words)
    if old > new:
        # The load `new` is judged only now, after a store that came later.
        search.reach_store(r.register_of(old), old | r.IDENTITY)
        return search.has_reached(new, True)
    register, time = r.register_of(new), new | r.IDENTITY
    search.cross_barriers(r.kind_of(new, reads), time)
    search.reach_register(register, time - 1)
    if not reads:
        search.reach_loads(first, last)
    return search.has_reached(old, old_reads)


class _Search:
    """Goes back in time, and keeps how much of each kind of access and of each register is known to be over."""

    def __init__(self, words: memoryview) -> None:
        self._loaded, self._stored, self._fed_first, self._fed_last, self._fenced, self._before, self._fenced_at = (
            words[table // r.WORD :]
            for table in (r.LOADED, r.STORED, r.FED_FIRST, r.FED_LAST, r.FENCED, r.FENCED_BEFORE, r.FENCED_AT)
        )
        self._start = words[r.FUNCTION_START // r.WORD]
        self._kinds = [self._start] * 4
        self._registers = [self._start] * len(_REGISTERS)
        self._loads: set[tuple[int, int]] = set()

    def has_reached(self, record: int, reads: bool) -> bool:
        register = r.register_of(record)
        return (
            record <= self._kinds[r.kind_of(record, reads)]
            or (register != 0 and record <= self._registers[register])
            or (reads and any(first <= (record | r.IDENTITY) <= last for first, last in self._loads))
        )

    def cross_barriers(self, kind: int, time: int) -> None:
        """Reaches what the barriers put before an access of this kind at this time."""
        row = self._fenced if time > self._fenced_at[kind] else self._before
        for earlier in range(4):
            horizon = min(row[4 * kind + earlier], time)
            if horizon > self._kinds[earlier]:
                self._kinds[earlier] = horizon
                is_load, is_scalar = earlier & 1, earlier >= r.SCALAR_STORE
                for register in (r.SCALAR_REGISTER,) if is_scalar else _REGISTERS[:-1]:
                    self.reach_register(register, min(horizon, (self._loaded if is_load else self._stored)[register]))

    def reach_loads(self, first: int, last: int) -> None:
        if first <= last and (first, last) not in self._loads:
            self._loads.add((first, last))
            for register in _REGISTERS:
                if self._loaded[register] >= first:
                    self.reach_register(register, min(last, self._loaded[register]))

    def reach_store(self, register: int, time: int) -> None:
        self.cross_barriers(_store_kind(register), time)
        self.reach_register(register, time)

    def reach_register(self, register: int, time: int) -> None:
        """Reaches the register's accesses up to this time."""
        if time <= self._registers[register]:
            return
        self._registers[register] = time
        loaded, stored = min(time, self._loaded[register]), min(time, self._stored[register])
        if loaded > self._start:
            self.cross_barriers(_store_kind(register) + 1, loaded)
        if stored > self._start:
            self.cross_barriers(_store_kind(register), stored)
            self.reach_loads(self._fed_first[register], min(stored, self._fed_last[register]))


def _store_kind(register: int) -> int:
    return r.SCALAR_STORE if register == r.SCALAR_REGISTER else r.VEC_STORE
