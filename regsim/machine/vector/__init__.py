"""The vector unit, as a vector function sees it."""
