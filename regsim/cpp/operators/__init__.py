"""Operator projects: the host half's tiling runs natively, and then the kernel that it chooses runs in regsim."""
