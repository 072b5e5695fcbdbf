"""What an instruction of a kernel body costs its pipe, judged from the bytes that it touches."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from regsim.arch import (
    BLOCK,
    PIPE_FIX,
    PIPE_M,
    PIPE_MTE2,
    PIPE_S,
    Chip,
    Hardware,
    pipe_t,
    round_up,
)
from regsim.cube.layouts import FRACTAL, FRACTAL_ROWS, RESULT_FRACTAL
from regsim.formats import F32, DType
from regsim.machine.observer import Product
from regsim.membase.loops import remembered
from regsim.profiling import costs
from regsim.profiling.costs import TIMINGS
from regsim.sites import Line, Site

GM, UB = Hardware.GM, Hardware.UB
_MATMUL_CALLS = ("Iterate", "IterateAll", "GetTensorC")


class Operand(NamedTuple):
    memory: Hardware
    #: 0 in GM, so that the copies of one line look alike.
    address: int
    dtype: DType
    size: int
    rows: int
    writes: bool
    #: Where its buffer was allocated.
    made: Site | None = None

    @property
    def blocks(self) -> int:
        """Its size with each row in whole blocks, the least that a pipe moves."""
        return round_up(self.size) * self.rows


class Work(NamedTuple):
    mnemonic: str
    #: Cycles for which it holds its pipe.
    cycles: int
    #: Cycles before that, which pass unseen when the pipe is still busy.
    lead: int = 0
    #: Cycles after that until its result is there; the pipe's next instruction does not wait for them.
    lag: int = 0
    #: More cycles for which it holds the pipe: to start and drain a vector function, and for bank conflicts.
    setup: int = 0
    conflicts: int = 0


def _scalar(operands: Sequence[Operand]) -> Work:
    first = operands[0]
    cycles = costs.SCALAR_GM_ACCESS if first.memory is GM else costs.ISSUE if first.writes else costs.SCALAR_UB_READ
    return Work("ST_XD_XN" if first.writes else "LD_XD_XN", cycles)


def _mmad(operands: Sequence[Operand], chip: Chip) -> Work:
    def fractals(memory: Hardware, size: int) -> int:
        return max((-(-each.size // size) * each.rows for each in operands if each.memory is memory), default=1)

    # Counted in fractals the operands are m k, k n and m n, and the cube takes a cycle for each of m k n.
    a, b, c = (
        fractals(Hardware.L0A, FRACTAL),
        fractals(Hardware.L0B, FRACTAL),
        fractals(Hardware.L0C, RESULT_FRACTAL),
    )
    return _cube_steps(round(math.sqrt(a * b * c)), operands[0].dtype, chip)


def _cube_steps(count: int, dtype: DType, chip: Chip) -> Work:
    return Work("MMAD", count * (TIMINGS[chip.arch].float32_mmad if dtype is F32 else 1), lag=costs.MMAD_LATENCY)


class Tiled(NamedTuple):
    """A Matmul object's product as a pipeline, in which each tile of C loads its own rows of A and columns of B."""

    tiles: int
    mmads: int
    #: The bytes that are loaded again, after the first time.
    reloaded: int
    loads: Work
    products: Work

    @classmethod
    def of(cls, product: Product, chip: Chip) -> Tiled:
        (m, n, k), width = product.shape, product.dtype.itemsize
        down, across, deep = (-(-size // side) for size, side in zip(product.shape, product.tile, strict=True))
        a, b = m * k * width, k * n * width
        loading = math.ceil(a * across / costs.L0A_BANDWIDTH + b * down / TIMINGS[chip.arch].l0b_bandwidth)
        steps = -(-m // FRACTAL_ROWS) * -(-n // FRACTAL_ROWS) * -(-k * width // BLOCK)
        return cls(
            down * across,
            down * across * deep,
            a * (across - 1) + b * (down - 1),
            Work("MOV_L1_TO_L0", loading * product.users),
            _cube_steps(steps * product.users, product.dtype, chip),
        )


def _copy(name: str, pipe: pipe_t, operands: Sequence[Operand], chip: Chip) -> Work:
    timing = TIMINGS[chip.arch]
    source = next((each for each in operands if not each.writes), operands[0]).memory
    target = next((each for each in operands if each.writes), operands[0]).memory
    if name in _MATMUL_CALLS and pipe is PIPE_MTE2 and target is GM:
        # The object names only the source of its loads.
        target = Hardware.L1
    if pipe is PIPE_FIX:
        mnemonic = "FIX_L0C_TO_DST"
    elif chip.arch == 3510 and {source, target} <= {GM, UB}:
        mnemonic = "MOV_SRC_TO_DST_ALIGNv2"
    else:
        mnemonic = f"MOV_{source.name}_TO_{target.name}".replace("GM", "OUT")
    outside = sum(each.blocks for each in operands if each.memory is GM)
    if outside:
        of_cube = pipe is PIPE_FIX or Hardware.L1 in (source, target)
        cycles = max(
            -(-outside // (costs.LOCAL_BYTES_PER_CYCLE if of_cube else timing.pipe_bandwidth)), timing.copy_interval
        )
        return Work(mnemonic, cycles, lag=timing.gm_latency)
    widths = {Hardware.L0A: costs.L0A_BANDWIDTH, Hardware.L0B: timing.l0b_bandwidth}
    size = sum(each.blocks for each in operands if each.memory is target)
    return Work(mnemonic, -(-size // widths.get(target, costs.LOCAL_BYTES_PER_CYCLE)), lag=costs.LOCAL_COPY_LATENCY)


@remembered
def work_of(name: str, pipe: pipe_t, operands: Sequence[Operand], chip: Chip) -> Work:
    if pipe is PIPE_S:
        return _scalar(operands)
    return _mmad(operands, chip) if pipe is PIPE_M else _copy(name, pipe, operands, chip)


@remembered
def ends_of_copy(operands: Sequence[Operand]) -> tuple[int, int, Line | None] | None:
    """Of a copy between GM and UB or L1: its bytes, its address in the core, and the line of that buffer."""
    outside, inside = ([each for each in operands if (each.memory is GM) is side] for side in (True, False))
    if not (outside and inside and inside[0].memory in (UB, Hardware.L1)):
        return None
    local = inside[0]
    return outside[0].size * outside[0].rows, local.address, None if local.made is None else local.made.line
