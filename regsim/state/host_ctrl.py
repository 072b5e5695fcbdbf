"""The host's stand-in for CTRL, which governs register instructions and vector functions called from the host."""

from contextvars import ContextVar

from regsim.state.ctrl import DEFAULT_CTRL, Ctrl

#: Each thread has its own value. Kernels do not see it: their cores start from `DEFAULT_CTRL`.
HOST_CTRL: ContextVar[Ctrl] = ContextVar("host_ctrl", default=DEFAULT_CTRL)
