from regsim.machine.neighbour_writes import judged, track

__all__ = ["judged", "track"]
