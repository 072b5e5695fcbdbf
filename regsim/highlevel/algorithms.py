"""The template arguments with which the library's math calls choose an algorithm."""

from dataclasses import dataclass
from typing import Annotated

from regsim.arch import Choice
from regsim.formats import uint32_t
from regsim.isa import Within

__all__ = [
    "DEFAULT_CLAMP_CONFIG", "DEFAULT_FMA_CONFIG", "DEFAULT_FMOD_CONFIG", "DEFAULT_RINT_CONFIG", "DEFAULT_SINCOS_CONFIG",
    "DEFAULT_TANH_CONFIG", "FMOD_ITERATION_NUM_MAX", "AtanAlgo", "AtanConfig", "ClampConfig", "CosAlgo", "CosConfig",
    "ErfAlgo", "ErfConfig", "FmaConfig", "FmodAlgo", "FmodConfig", "PowerAlgo", "PowerConfig", "RintConfig", "SinAlgo",
    "SinConfig", "SinCosConfig", "TanhAlgo", "TanhConfig", "defaultAtanConfig", "defaultCosConfig", "defaultErfConfig",
    "defaultPowerConfig", "defaultSinConfig",
]  # fmt: skip

FMOD_ITERATION_NUM_MAX = 11


@dataclass
class RintConfig:
    """The `config` of the calls that reserve this one option, under the name of each, such as `ClampConfig`."""

    is_reuse_source: bool = False


class PowerAlgo(Choice):
    """Both give the same result here. bfloat16 needs DOUBLE_FLOAT_TECH."""

    INTRINSIC = 0
    DOUBLE_FLOAT_TECH = 1


class FmodAlgo(Choice):
    """NORMAL rounds the quotient; ITERATION_COMPENSATION is exact, and takes only float32."""

    NORMAL = 0
    ITERATION_COMPENSATION = 1


@dataclass
class PowerConfig:
    """The `config` of `Power`."""

    algo: PowerAlgo = PowerAlgo.INTRINSIC


@dataclass
class FmodConfig:
    """The `config` of `Fmod`. The operands' exponents may differ by 24 for each iteration."""

    algo: FmodAlgo = FmodAlgo.NORMAL
    iteration_num: Annotated[uint32_t, Within(1, FMOD_ITERATION_NUM_MAX)] = FMOD_ITERATION_NUM_MAX


ClampConfig = FmaConfig = SinCosConfig = RintConfig
DEFAULT_RINT_CONFIG = DEFAULT_CLAMP_CONFIG = DEFAULT_FMA_CONFIG = DEFAULT_SINCOS_CONFIG = RintConfig()
defaultPowerConfig, DEFAULT_FMOD_CONFIG = PowerConfig(), FmodConfig()


class SinAlgo(Choice):
    """Only RADIAN_REDUCTION takes operands beyond 65504. It is also named `CosAlgo`."""

    POLYNOMIAL_APPROXIMATION = 0
    RADIAN_REDUCTION = 1


class TanhAlgo(Choice):
    """INTRINSIC is (e^2x - 1) / (e^2x + 1), which loses digits near 0."""

    INTRINSIC = 0
    SUBSECTION_COMPENSATION = 1


class AtanAlgo(Choice):
    """Both give the same result here."""

    TAYLOR_EXPANSION = 0
    POLYNOMIAL_APPROXIMATION = 1


class ErfAlgo(Choice):
    """Both give the same result here."""

    PADE_APPROXIMATION = 0
    SUBSECTION_POLYNOMIAL_APPROXIMATION = 1


@dataclass
class SinConfig:
    """The `config` of `Sin`, and under the name `CosConfig` of `Cos`."""

    algo: SinAlgo = SinAlgo.POLYNOMIAL_APPROXIMATION


@dataclass
class TanhConfig:
    """The `config` of `Tanh`."""

    algo: TanhAlgo = TanhAlgo.INTRINSIC


@dataclass
class AtanConfig:
    """The `config` of `Atan`."""

    algo: AtanAlgo = AtanAlgo.TAYLOR_EXPANSION


@dataclass
class ErfConfig:
    """The `config` of `Erf`."""

    algo: ErfAlgo = ErfAlgo.PADE_APPROXIMATION


CosAlgo, CosConfig = SinAlgo, SinConfig
defaultSinConfig, defaultCosConfig, DEFAULT_TANH_CONFIG = SinConfig(), SinConfig(), TanhConfig()
defaultAtanConfig, defaultErfConfig = AtanConfig(), ErfConfig()
