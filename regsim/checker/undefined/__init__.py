"""Undefined and stale values, and the mistakes that let them in."""
