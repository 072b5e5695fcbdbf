import numpy as np
import pytest

import regsim as rs
from regsim import isa
from regsim.machine.observer import CoreObserver, observing
from tests.support import flag, launch, ub


class Diary(CoreObserver):
    def __init__(self):
        self.entries = []

    def before(self, call):
        self.entries.append(("before", call.form.name, call.values))

    def after(self, call, result):
        self.entries.append(("after", call.form.name, result))

    def signal(self, pipe):
        return self

    def wait(self, pipe, mark):
        self.entries.append(("wait", mark is self))


@pytest.fixture
def Twice():
    @isa.instruction(isa.KERNEL)
    def Twice(value: int) -> int:
        return 2 * value

    yield Twice
    del isa.TABLE[Twice]


def test_each_observer_of_the_list_sees_an_instruction_before_and_after(Twice):
    first, second = Diary(), Diary()
    with observing("first", lambda core: first), observing("second", lambda core: second):
        launch(lambda: Twice(4))
    launch(lambda: Twice(5))
    assert first.entries == second.entries == [("before", "Twice", (4,)), ("after", "Twice", 8)]


def test_another_observer_changes_nothing_in_a_profile():
    def body():
        rs.Duplicate(ub(np.float32, 512), 1.0, 512)
        flag(rs.HardEvent.V_MTE3)

    diary = Diary()
    with rs.profile() as alone:
        launch(body)
    with observing("diary", lambda core: diary), rs.profile() as beside:
        launch(body)
    assert (beside.cycles, beside.counts) == (alone.cycles, alone.counts)
    assert [entry for entry in diary.entries if entry[0] == "wait"] == [("wait", True)]
