"""Cores and their scheduler, memories, pointers, special registers and shadow state."""
