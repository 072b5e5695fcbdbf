"""The threads of a SIMT block: their state, their schedule, and their checked path to memory."""
