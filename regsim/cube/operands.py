"""What every cube instruction asks of its core and of its tensors."""

from regsim.arch import Hardware
from regsim.buffers.tensors import Tensor
from regsim.errors import bad_operand
from regsim.lanes.numbers import describe
from regsim.machine.core import Core
from regsim.machine.memories import wrong_memory


def on_cube(core: Core) -> Core:
    if core.role.kind != "cube":
        fix = 'launch with @rs.kernel(core="cube") or core="mix"'
        if core.launch.kind == "mix":
            fix = "put the call under `if rs.ASCEND_IS_AIC():`"
        raise bad_operand(f"{core.site.name} runs on a cube core, and this is a vector core", fix)
    return core


def tensor_in(core: Core, value: object, role: str, *memories: Hardware) -> Tensor:
    if not isinstance(value, Tensor):
        raise bad_operand(f"{core.site.name} takes a tensor as {role}, not {describe(value)}")
    if value.buffer.hardware not in memories:
        raise wrong_memory(core.site.name, role, value.buffer.hardware, *memories)
    return value


def require_arch(core: Core, arch: int, what: str) -> None:
    if core.chip.arch != arch:
        raise bad_operand(f"{what} exists on arch {arch} only, and this is arch {core.chip.arch}")
