"""The threads of a SIMT block: their schedule, and their checked path to memory."""
