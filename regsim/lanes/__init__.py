"""The lane interface: every instruction is written over it once, and runs as NumPy or as LLVM vector code."""
