"""Turns the emitted code of one thread into loops over the threads of a block."""
