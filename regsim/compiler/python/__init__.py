"""Reads a Python function: its source, its names, and what its text says about its loops and types."""
