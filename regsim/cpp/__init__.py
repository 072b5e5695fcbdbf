"""Ascend C source."""
