"""Writes a Python function as Ascend C. It follows the syntax tree with types in place of values, and runs nothing."""
