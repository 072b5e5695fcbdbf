"""Ordering between the pipes of a core, and between cores."""

from regsim.sync.barriers import IBSet, IBWait, SyncAll, SyncAllConfig
from regsim.sync.cross_core import CrossCoreSetFlag, CrossCoreWaitFlag
from regsim.sync.flags import (
    EVENT_ID0,
    EVENT_ID1,
    EVENT_ID2,
    EVENT_ID3,
    EVENT_ID4,
    EVENT_ID5,
    EVENT_ID6,
    EVENT_ID7,
    HardEvent,
    PipeBarrier,
    SetFlag,
    TQueSync,
    WaitFlag,
)
from regsim.sync.mutex import AllocMutexID, Mutex, ReleaseMutexID
from regsim.sync.turns import InitDetermineComputeWorkspace, NotifyNextBlock, WaitPreBlock

__all__ = [
    "EVENT_ID0",
    "EVENT_ID1",
    "EVENT_ID2",
    "EVENT_ID3",
    "EVENT_ID4",
    "EVENT_ID5",
    "EVENT_ID6",
    "EVENT_ID7",
    "AllocMutexID",
    "CrossCoreSetFlag",
    "CrossCoreWaitFlag",
    "HardEvent",
    "IBSet",
    "IBWait",
    "InitDetermineComputeWorkspace",
    "Mutex",
    "NotifyNextBlock",
    "PipeBarrier",
    "ReleaseMutexID",
    "SetFlag",
    "SyncAll",
    "SyncAllConfig",
    "TQueSync",
    "WaitFlag",
    "WaitPreBlock",
]
