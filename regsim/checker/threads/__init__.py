"""The order of accesses by SIMT threads, and their undefined scalars."""
