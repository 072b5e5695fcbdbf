"""Judges what the machine does, and reports faults. Each part keeps a history of its own."""
