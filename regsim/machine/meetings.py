from regsim.machine.joined_signals import JoinedSignal as Meeting

__all__ = ["Meeting"]
