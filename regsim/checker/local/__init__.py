"""The order of accesses to a core's local memories, between pipes and inside a vector function."""
