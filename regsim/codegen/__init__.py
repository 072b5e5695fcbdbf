"""Turns emitted LLVM text into machine code that Python can call."""
