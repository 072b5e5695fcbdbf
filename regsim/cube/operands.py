"""Where the tensors of a cube instruction may lie."""

from regsim.arch import Hardware
from regsim.machine.core import Core
from regsim.machine.memories import wrong_memory
from regsim.machine.pointer import View


def require_in(core: Core, tensor: View, role: str, *memories: Hardware) -> None:
    if tensor.buffer.hardware not in memories:
        raise wrong_memory(core.site.name, role, tensor.buffer.hardware, *memories)
