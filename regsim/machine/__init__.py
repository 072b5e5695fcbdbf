"""Cores and their scheduler, memories, pointers, and the checked path to memory."""
