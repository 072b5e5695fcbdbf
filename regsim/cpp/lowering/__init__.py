"""Turns IR into Python source, which runs as a kernel body or goes to the engines as any other function."""
