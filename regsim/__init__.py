"""regsim: an emulator of the Ascend C programming model."""
