"""Reads LLVM IR and its debug information, and has LLVM inline and simplify it."""
