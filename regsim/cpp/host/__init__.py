"""Host code. It is compiled natively, and asks regsim for device memory, launches and tilings."""
