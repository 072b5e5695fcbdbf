"""Tilings that are part of a Matmul's template, and so are known when the kernel is compiled."""

from dataclasses import dataclass, field, fields, replace

from regsim.cube.matmul_config import CFG_NORM, MatmulConfig
from regsim.cube.matmul_types import MatmulType
from regsim.cube.tiling import Size, TCubeTiling
from regsim.errors import bad_operand
from regsim.isa import ANYWHERE, instruction, struct

__all__ = ["GetMatmulApiTiling", "MatmulApiStaticTiling"]

FREE = -1
_NAMES = tuple(each.name for each in fields(TCubeTiling))
_SHAPE = "m", "n", "ka", "kb", "single_core_m", "single_core_n", "single_core_k"
_TILE = "base_m", "base_n", "base_k"
_BUFFERING = "depth_a1", "depth_b1", "step_m", "step_n", "step_ka", "step_kb", "db_l0a", "db_l0b", "db_l0c"


@dataclass(slots=True, init=False)
class MatmulApiStaticTiling(TCubeTiling):
    """A template, `cfg`, with the fields of a `TCubeTiling`. One that is -1 is left to the tiling given to `Init`."""

    cfg: MatmulConfig = field(default_factory=lambda: replace(CFG_NORM))

    def __init__(self, *values: int, cfg: MatmulConfig = CFG_NORM, **named: int) -> None:
        TCubeTiling.__init__(self, *values, **dict.fromkeys(_NAMES[len(values) :], FREE) | named)
        self.cfg = replace(struct(cfg, MatmulConfig, "cfg"))


def with_template(tiling: TCubeTiling, cfg: MatmulConfig) -> MatmulApiStaticTiling:
    return MatmulApiStaticTiling(*(getattr(tiling, name) for name in _NAMES), cfg=cfg)


def constants_of(config: MatmulConfig) -> MatmulApiStaticTiling:
    tiling, tile = MatmulApiStaticTiling(cfg=config), (config.basic_m, config.basic_n, config.basic_k)
    m, n, k = config.single_core_m, config.single_core_n, config.single_core_k
    if all(tile):
        tiling = replace(tiling, **dict(zip(_TILE, tile, strict=True)), is_bias=int(config.enable_set_bias))  # type: ignore[arg-type]
    if m and n and k:
        tiling = replace(tiling, **dict(zip(_SHAPE, (m, n, k, k, m, n, k), strict=True)), iterate_order=0)  # type: ignore[arg-type]
    return tiling


@instruction(ANYWHERE, templates="a_type b_type c_type bias_type")
def GetMatmulApiTiling(
    a_type: MatmulType,
    b_type: MatmulType,
    c_type: MatmulType,
    bias_type: MatmulType,
    mm_cfg: MatmulConfig,
    l1_size: Size | None = None,
) -> MatmulApiStaticTiling:
    """A template for `Matmul` that fixes the tile of `mm_cfg` and, if that has one, a core's share too.

    With both, `Init` needs no tiling. The depths and steps, for which the vendor's call uses the types and
    `l1_size`, change no result here; they stay -1, and may be assigned.
    """
    return constants_of(mm_cfg)


def completed(constants: MatmulApiStaticTiling, given: TCubeTiling | None) -> TCubeTiling:
    """The constants, and for the rest the given tiling. Buffering that neither decides is the least."""
    fixed = {name: value for name in _NAMES if (value := getattr(constants, name)) != FREE}
    if given is None and (missing := [name for name in (*_SHAPE, *_TILE) if name not in fixed]):
        raise bad_operand(f"this Matmul needs a tiling, since its template does not fix {missing[0]}")
    tiling = replace(given or TCubeTiling(), **fixed)
    keeps_tile = given is not None and all(getattr(given, name) == getattr(tiling, name) for name in _TILE)
    if keeps_tile and fixed.keys().isdisjoint((*_SHAPE, *_BUFFERING)):
        return tiling
    tiling = replace(tiling, **{name: fixed.get(name, 1) for name in _BUFFERING})
    for depth, step, step_k in (("depth_a1", "step_m", "step_ka"), ("depth_b1", "step_n", "step_kb")):
        if depth not in fixed:
            setattr(tiling, depth, getattr(tiling, step) * getattr(tiling, step_k))
        elif step_k not in fixed:
            setattr(tiling, step_k, max(1, fixed[depth] // max(1, getattr(tiling, step))))
    return tiling
