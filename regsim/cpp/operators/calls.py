"""`operator`, and the object that it returns."""

import mmap
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from regsim.arch import MAX_BLOCKS, SYSTEM_WORKSPACE
from regsim.cpp.functions import Function, KernelOptions
from regsim.cpp.operators.definitions import Definition, Operand
from regsim.cpp.operators.kernels import DeviceHalf, type_macros
from regsim.cpp.operators.project import host_files, simplified
from regsim.cpp.operators.tilings import HostHalf, Tiling
from regsim.cpp.unit import PathLike, kernel_options, macros_of, paths_of
from regsim.errors import KernelError, UsageError
from regsim.formats import U8, U64
from regsim.lanes.numbers import describe
from regsim.lanes.vector import POISON
from regsim.launch.arrays import DevicePointer
from regsim.options import options

#: A kernel may copy a struct that is larger than the data, as long as it uses nothing beyond them.
_ROOM_FOR_TILING = 16 << 10
#: For an output whose shape is computed, the kernel writes the number of axes and then up to eight sizes.
_WORDS_OF_A_SHAPE = 9


class _Project(NamedTuple):
    folder: Path
    name: str | None
    include: Sequence[str]
    macros: Sequence[str]
    sources: Sequence[str]
    chosen: KernelOptions


class _OnChip:
    def __init__(self, project: _Project, arch: int) -> None:
        self._project, self._arch = project, arch
        include = [*project.include, str(project.folder / "op_host"), str(project.folder / "op_kernel")]
        files = dict.fromkeys(project.sources, project.include) | dict.fromkeys(
            host_files(project.folder, arch), include
        )
        self.host = HostHalf(files, project.macros)
        name = self._chosen_name(list(self.host.operators))
        self.definition = Definition(name, self.host.operators[name], arch)
        self._kernels: dict[tuple[tuple[str, ...], int], Function] = {}

    def _chosen_name(self, known: list[str]) -> str:
        folder, name = self._project.folder, self._project.name
        if not known:
            raise UsageError(f"{folder} defines no operator: no file of its host half has OP_ADD")
        if name is None and len(known) == 1:
            return known[0]
        if found := [each for each in known if simplified(each) == simplified(name or folder.name)]:
            return found[0]
        raise UsageError(f"{folder} has {', '.join(known)}{f', but no {name}' * bool(name)}; choose one with name=")

    def kernel(self, operands: Sequence[Operand], key: int) -> Function:
        project, macros = self._project, type_macros(operands)
        if (macros, key) not in self._kernels:
            include = [*project.include, str(project.folder / "op_kernel")]
            device = DeviceHalf(project.folder, self._arch, self.definition, self.host.records, include)
            self._kernels[macros, key] = device.kernel([*macros, *project.macros], key, project.chosen)
        return self._kernels[macros, key]


def _workspace(size: int) -> DevicePointer:
    """The system's part is left as the host's zero pages, which cost nothing until they are touched."""
    try:
        data, undef = np.frombuffer(mmap.mmap(-1, 2 * size + 1), U8, 2 * size).reshape(2, size)
    except (OSError, OverflowError):
        raise UsageError(f"the tiling asks for a workspace of {size} bytes, for which the host has no room") from None
    data[SYSTEM_WORKSPACE:] = undef[SYSTEM_WORKSPACE:] = POISON
    advice = (
        f"the kernel's part starts at byte {SYSTEM_WORKSPACE}, so ask for GetLibApiWorkSpaceSize() more than it uses"
    )
    return DevicePointer(data, undef, SYSTEM_WORKSPACE, "workspace", advice)


def _in_gm(given: bytes) -> DevicePointer:
    data, undef = np.full((2, len(given) + _ROOM_FOR_TILING), POISON, U8)
    data[: len(given)], undef[: len(given)] = np.frombuffer(given, U8), 0
    return DevicePointer(data, undef, 0, "tiling data")


def _initialise(operands: Sequence[Operand]) -> None:
    for parameter, arrays, _, _, form in operands:
        for array in arrays if parameter.is_output and parameter.initial else ():
            if not array.flags.writeable:
                raise UsageError(f"the output {parameter.name} is read-only")
            array[...] = np.asarray(parameter.initial[min(form, len(parameter.initial) - 1)]).astype(array.dtype)


class Operator:
    """An operator project. It is compiled for a chip, and for types and a tiling key, when those are first needed."""

    def __init__(self, project: _Project) -> None:
        self._project = project
        self._chips: dict[int, _OnChip] = {}

    def _on_chip(self) -> _OnChip:
        arch = options().arch
        if arch not in self._chips:
            self._chips[arch] = _OnChip(self._project, arch)
        return self._chips[arch]

    def tiling(self, /, *arrays: Any, **attributes: Any) -> Tiling:
        """Runs only the tiling function, with the arguments of a call."""
        chip = self._on_chip()
        return chip.host.tiling(
            chip.definition.name, chip.definition.operands(arrays), chip.definition.values(attributes)
        )

    def __call__(self, /, *arrays: Any, **attributes: Any) -> list[tuple[int, ...]] | None:
        """Inputs and then outputs. Returns the shapes of the outputs that are `OutputShapeDependOnCompute`, if any."""
        chip = self._on_chip()
        name, operands, values = (
            chip.definition.name,
            chip.definition.operands(arrays),
            chip.definition.values(attributes),
        )
        outputs = [array for each in operands if each.parameter.is_output for array in each.arrays]
        shapes = np.zeros((sum(each.parameter.has_computed_shape for each in operands), _WORDS_OF_A_SHAPE), U64)
        if outputs and not any(each.size for each in outputs) and not (chip.definition.runs_when_empty or shapes.size):
            return None
        tiling = chip.host.tiling(name, operands, values)
        if not 1 <= tiling.blocks <= MAX_BLOCKS:
            raise UsageError(f"the tiling of {name} gives SetBlockDim {tiling.blocks}; a launch has 1 to {MAX_BLOCKS}")
        kernel = chip.kernel(operands, tiling.key)
        arguments = [*(each.argument for each in operands), *[shapes] * bool(shapes.size)]
        arguments += _workspace(tiling.workspace), _in_gm(tiling.data)
        bound = kernel.bound(arguments)
        _initialise(operands)
        try:
            kernel.launch(tiling.blocks, bound, {}, workspace=kernel.parameters[-2].name)
        except KernelError as error:
            sizes = f"{tiling.blocks} blocks and {tiling.workspace} bytes of workspace"
            error.add_note(f"note: the tiling gave key {tiling.key}, {sizes}")
            raise
        # The bits above the number of axes say how wide the words are.
        return [tuple(row[1 : 1 + (row[0] & 0xFF)]) for row in shapes.tolist()] or None

    def __reduce__(self) -> tuple[Any, ...]:
        return Operator, (self._project,)

    def __repr__(self) -> str:
        return f"<operator {self._project.name or self._project.folder}>"


def operator(
    folder: PathLike,
    *,
    name: str | None = None,
    include: Iterable[PathLike] = (),
    define: Mapping[str, str | float | None] | None = None,
    source: Iterable[PathLike] = (),
    core: str | None = None,
    auto_sync: bool = True,
    auto_dcci: bool = True,
) -> Operator:
    """Takes a folder with `op_host` and `op_kernel` as it is. A call runs its tiling function, and then its kernel.

    `name` picks one of several operators, and `source` names further files of the host half. The other options are
    those of `load`.
    """
    if not isinstance(name, str | None):
        raise UsageError(f"name is that of an operator, not {describe(name)}")
    [found], folders = paths_of([folder], "operator", is_folder=True), paths_of(include, "include", is_folder=True)
    sources, chosen = paths_of(source, "source", is_folder=False), kernel_options(core, auto_sync, auto_dcci)
    return Operator(_Project(Path(found), name, folders, macros_of(define), sources, chosen))
