"""Lane functions that the instruction families share."""
