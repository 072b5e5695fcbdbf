"""A core's native records, which Python and compiled code share: buffers, clocks and CTRL."""
