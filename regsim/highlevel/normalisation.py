"""The normalisations and their gradients. All are computed in float32, and rounded once."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from regsim.arch import BLOCK
from regsim.buffers import DataFormat
from regsim.errors import bad_operand
from regsim.formats import F32, FLOATS, S32, int32_t, uint32_t
from regsim.highlevel.declaring import Omittable, Scratch, Size, checked, library, overloaded, told_by_scratch
from regsim.highlevel.matrices import Elements, Matrices, whole_blocks
from regsim.highlevel.norm_tilings import (
    BatchNormTiling,
    DeepNormTiling,
    GroupNormTiling,
    LayerNormGradBetaTiling,
    LayerNormGradTiling,
    LayerNormSeparateTiling,
    LayerNormTiling,
    RmsNormTiling,
    batch_scratch,
    norm_scratch,
    normalize_scratch,
    rms_scratch,
    welford_scratch,
)
from regsim.highlevel.row_scratch import ReducePattern
from regsim.isa import Braced, Dependence, ScalarValue, Within
from regsim.lanes.numbers import to_lane
from regsim.membase.arithmetic import REALS
from regsim.membase.operands import Dst, Src, field

__all__ = [
    "LNCFG_NORM", "NLCFG_NORM", "WFFINALIZE_DEFAULT_CFG", "WFUPDATE_DEFAULT_CFG", "BatchNorm", "DeepNorm", "GroupNorm",
    "LayerNorm", "LayerNormConfig", "LayerNormGrad", "LayerNormGradBeta", "LayerNormGradShapeInfo", "LayerNormPara",
    "Normalize", "NormalizeConfig", "NormalizePara", "RmsNorm", "WelfordFinalize", "WelfordFinalizeConfig",
    "WelfordFinalizePara", "WelfordUpdate", "WelfordUpdateConfig", "WelfordUpdateParam",
]  # fmt: skip


@dataclass
class LayerNormPara:
    """`a_length` rows of `r_length` elements, `r_length_with_padding` apart. It is also named `NormalizePara`."""

    a_length: Size = 0
    r_length: Size = 0
    r_length_with_padding: uint32_t = 0


@dataclass
class LayerNormConfig:
    """Leaves `beta` or `gamma` out. Without `is_output_rstd`, arch 3510 gives the variance."""

    is_no_beta: bool = False
    is_no_gamma: bool = False
    is_only_output: bool = False
    is_output_rstd: bool = True


@dataclass
class NormalizeConfig:
    """Leaves `beta` or `gamma` out. `a_length` is -1, or repeats that of the call."""

    reduce_pattern: ReducePattern = ReducePattern.AR
    a_length: int32_t = -1
    is_no_beta: bool = False
    is_no_gamma: bool = False
    is_only_output: bool = False


@dataclass
class LayerNormGradShapeInfo:
    """Only ND is taken."""

    data_format: DataFormat = DataFormat.ND


@dataclass
class WelfordUpdateParam:
    """The first `ab_compute_length` of `ab_length` elements are updated. `n_rec` is 1 over this update's number."""

    rn_length: Annotated[uint32_t, Within(1, 1)] = 1
    ab_length: Size = 0
    ab_compute_length: Size = 0
    n_rec: float = 0.0


@dataclass
class WelfordUpdateConfig:
    """With `is_inplace`, the elements that are not updated are copied to the results."""

    is_inplace: bool = False


@dataclass
class WelfordFinalizePara:
    """Each of `ab_length` means is of `rn_length` values; or the first of `head_count`, and the others of `tail_count`.

    `ab_rec` is 1 over `ab_length`, and `r_rec` 1 over the number of all values.
    """

    rn_length: uint32_t = 0
    ab_length: Size = 0
    head_count: uint32_t = 0
    head_count_length: uint32_t = 0
    tail_count: uint32_t = 0
    tail_count_length: uint32_t = 0
    ab_rec: float = 0.0
    r_rec: float = 0.0
    r_rec_with_correction: float = 0.0


@dataclass
class WelfordFinalizeConfig:
    """With `is_correction`, arch 3510 scales the variance by `r_rec_with_correction`."""

    is_correction: bool = False


NormalizePara = LayerNormPara
LNCFG_NORM, NLCFG_NORM = LayerNormConfig(), NormalizeConfig()
WFUPDATE_DEFAULT_CFG, WFFINALIZE_DEFAULT_CFG = WelfordUpdateConfig(), WelfordFinalizeConfig()
_OF_ROWS: Any = {"mnemonic": "vmul", "dependence": Dependence.REDUCTION}
_WITH_BFLOAT = {2201: REALS, 3510: FLOATS}


def _number(value: Any, role: str) -> Any:
    return to_lane(value, F32, role).numpy()[0]


def _shape(call: Matrices, tiling: LayerNormTiling, x: Src) -> tuple[int, int, int]:
    """The rows, their stored length, and their true length."""
    call.require_blocks("h_length", tiling.h_length, x.dtype)
    true_length = field(call.core, tiling.original_h_length, tiling.h_length, "original_h_length")
    return tiling.b_length * tiling.s_length, tiling.h_length, true_length


def _moments(x: Any, count: int, axis: int = -1) -> tuple[Any, Any]:
    """The mean and the variance of the first `count` elements along an axis."""
    data, share = x[:, :count] if axis else x, np.float32(1 / count)
    mean = (data * share).sum(axis)
    return mean, (np.square(data - mean) * share).sum(axis)


def _rstd(variance: Any, epsilon: Any) -> Any:
    return 1 / np.sqrt(variance + _number(epsilon, "epsilon"))


def _write_statistics(call: Matrices, *named: tuple[str, Dst, Elements], dtype: Any) -> None:
    for role, tensor, values in named:
        call.write(role, tensor, values.reshape(1, -1), 0, dtype)


# fmt: off
@library(templates="T is_reuse_source", types=REALS, typed="input_x", **_OF_ROWS)
def _with_variance(output: Dst, output_mean: Dst, output_variance: Dst, input_x: Src, gamma: Src, beta: Src,
                   shared_tmp_buffer: Scratch, epsilon: ScalarValue, tiling: Braced[LayerNormTiling],
                   *, is_reuse_source: bool = False) -> None:
    t = checked(tiling)
    least = norm_scratch(t.b_length * t.s_length, t.h_length, input_x.dtype.itemsize, is_reuse_source)[1]
    with Matrices(shared_tmp_buffer, least, in_place=True) as call:
        (rows, columns, count), dtype = _shape(call, t, input_x), input_x.dtype
        x = call.read("input_x", input_x, rows, columns, 0)
        scale, shift = call.read("gamma", gamma, 1, columns, 0, dtype), call.read("beta", beta, 1, columns, 0, dtype)
        mean, variance = _moments(x, count)
        call.write("output", output, (x - mean) * _rstd(variance, epsilon) * scale + shift, 0, dtype)
        _write_statistics(call, ("output_mean", output_mean, mean), ("output_variance", output_variance, variance),
                          dtype=dtype)
        call.reuse(input_x, rows * columns, is_reuse_source)


def _padded_rows(call: Matrices, input_x: Src, para: LayerNormPara, config: Any) -> tuple[Any, int]:
    if config.is_only_output:
        raise bad_operand(f"{call.core.site.name} takes only is_only_output=False")
    pitch = para.r_length_with_padding or whole_blocks(para.r_length, input_x.dtype)
    call.require_blocks("r_length_with_padding", pitch, input_x.dtype)
    columns = field(call.core, para.r_length, pitch, "r_length")
    return call.read("input_x", input_x, para.a_length, columns, pitch), pitch


def _scaled(call: Matrices, normal: Any, gamma: Src, beta: Src, config: Any, dtype: Any) -> Any:
    columns = normal.values.shape[1]
    normal = normal if config.is_no_gamma else normal * call.read("gamma", gamma, 1, columns, 0, dtype, F32)
    return normal if config.is_no_beta else normal + call.read("beta", beta, 1, columns, 0, dtype, F32)


@library(templates="U T is_reuse_source config", types=_WITH_BFLOAT, typed="input_x", **_OF_ROWS)
def _with_rstd(output: Dst, output_mean: Dst, output_rstd: Dst, input_x: Src, gamma: Src, beta: Src, epsilon: float,
               shared_tmp_buffer: Scratch, para: Braced[LayerNormPara], tiling: Braced[LayerNormSeparateTiling],
               *, is_reuse_source: bool = False, config: Braced[LayerNormConfig] = LNCFG_NORM) -> None:
    shape, options = checked(para), checked(config)
    with Matrices(shared_tmp_buffer, normalize_scratch(shape.a_length, shape.r_length, 4)[1]) as call:
        if not options.is_output_rstd:
            call.core.chip.require(3510, "LayerNorm without is_output_rstd")
        x, pitch = _padded_rows(call, input_x, shape, options)
        mean, variance = _moments(x, shape.r_length)
        rstd = _rstd(variance, epsilon)
        result = _scaled(call, (x - mean) * rstd, gamma, beta, options, input_x.dtype)
        call.write("output", output, result, pitch, input_x.dtype)
        spread = rstd if options.is_output_rstd else variance
        _write_statistics(call, ("output_mean", output_mean, mean), ("output_rstd", output_rstd, spread), dtype=F32)


@overloaded(_with_variance, _with_rstd)
def LayerNorm() -> None:
    """`(x - mean) / sqrt(variance + epsilon) * gamma + beta` along each row.

    With a `LayerNormTiling` it also gives the mean and the variance. With a `LayerNormPara` it gives the mean and
    `1 / sqrt(variance + epsilon)`, as float32.
    """


@library(templates="U T is_reuse_source config", types=_WITH_BFLOAT, typed="input_x", **_OF_ROWS)
def Normalize(output: Dst, output_rstd: Dst, input_mean: Src, input_variance: Src, input_x: Src, gamma: Src, beta: Src,
              shared_tmp_buffer: Scratch, epsilon: float, para: Braced[LayerNormPara],
              *, is_reuse_source: bool = False, config: Braced[NormalizeConfig] = NLCFG_NORM) -> None:
    """The second half of `LayerNorm`, for rows whose mean and variance are known."""
    shape, options = checked(para), checked(config)
    if options.reduce_pattern is not ReducePattern.AR or options.a_length not in (-1, shape.a_length):
        raise bad_operand("the config of Normalize needs ReducePattern.AR, and an a_length of -1 or that of para")
    with Matrices(shared_tmp_buffer, normalize_scratch(shape.a_length, shape.r_length, 4)[1]) as call:
        x, pitch = _padded_rows(call, input_x, shape, options)
        mean = call.read("input_mean", input_mean, shape.a_length, 1, 0, F32)
        rstd = _rstd(call.read("input_variance", input_variance, shape.a_length, 1, 0, F32), epsilon)
        result = _scaled(call, (x - mean) * rstd, gamma, beta, options, input_x.dtype)
        call.write("output", output, result, pitch, input_x.dtype)
        call.write("output_rstd", output_rstd, rstd, 0, F32)


@library(templates="T is_basic_block", types=REALS, typed="src_local", **_OF_ROWS)
def RmsNorm(dst_local: Dst, src_local: Src, gamma_local: Src, shared_tmp_buffer: Scratch, epsilon: ScalarValue,
            tiling: Braced[RmsNormTiling], *, is_basic_block: bool = False) -> None:
    """`x / sqrt(mean(x ** 2) + epsilon) * gamma` along each row."""
    t, dtype = checked(tiling), src_local.dtype
    with Matrices(shared_tmp_buffer, rms_scratch(1, t.h_length, dtype.itemsize)[1], in_place=True) as call:
        rows, columns, count = _shape(call, t, src_local)
        call.require_basic_block(is_basic_block, rows, columns)
        x = call.read("src_local", src_local, rows, columns, 0)
        scale = call.read("gamma_local", gamma_local, 1, columns, 0, dtype)
        mean_square = np.square(x[:, :count]).sum() * np.float32(1 / count)
        call.write("dst_local", dst_local, x * _rstd(mean_square, epsilon) * scale, 0, dtype)


@library(templates="T is_reuse_src is_basic_block", types=REALS, typed="src_local", **_OF_ROWS)
def DeepNorm(dst_local: Dst, mean_local: Dst, rstd_local: Dst, src_local: Src, gx_local: Src, beta_local: Src,
             gamma_local: Src, shared_tmp_buffer: Scratch, alpha: ScalarValue, epsilon: ScalarValue,
             tiling: Braced[DeepNormTiling], *, is_reuse_src: bool = False, is_basic_block: bool = False) -> None:
    """The `LayerNorm` of `alpha * src + gx`. In spite of its name, `rstd_local` gets the variance."""
    t, dtype = checked(tiling), src_local.dtype
    least = norm_scratch(t.b_length * t.s_length, t.h_length, dtype.itemsize, is_reuse_src)[1]
    with Matrices(shared_tmp_buffer, least, in_place=is_reuse_src) as call:
        rows, columns, count = _shape(call, t, src_local)
        call.require_basic_block(is_basic_block, rows, columns)
        x = call.read("src_local", src_local, rows, columns, 0) * _number(alpha, "alpha")
        x = x + call.read("gx_local", gx_local, rows, columns, 0, dtype)
        scale = call.read("gamma_local", gamma_local, 1, columns, 0, dtype)
        shift = call.read("beta_local", beta_local, 1, columns, 0, dtype)
        mean, variance = _moments(x, count)
        call.write("dst_local", dst_local, (x - mean) * _rstd(variance, epsilon) * scale + shift, 0, dtype)
        _write_statistics(call, ("mean_local", mean_local, mean), ("rstd_local", rstd_local, variance), dtype=dtype)
        call.reuse(src_local, rows * columns, is_reuse_src)


@library(templates="T is_reuse_source is_basic_block", types=REALS, typed="input_x", **_OF_ROWS)
def BatchNorm(output: Dst, output_mean: Dst, output_variance: Dst, input_x: Src, gamm: Src, beta: Src,
              shared_tmp_buffer: Scratch, epsilon: ScalarValue, tiling: Braced[BatchNormTiling],
              *, is_reuse_source: bool = False, is_basic_block: bool = False) -> None:
    """Normalises each feature over the samples. `gamm` and `beta` have an element for each sample."""
    t, dtype = checked(tiling), input_x.dtype
    samples, features = t.original_b_length, t.mean_var_size
    with Matrices(shared_tmp_buffer, batch_scratch(samples, features, dtype.itemsize)[1], in_place=True) as call:
        call.require_blocks("mean_var_size", features, dtype)
        call.require_basic_block(is_basic_block, samples, features)
        x = call.read("input_x", input_x, samples, features, 0)
        scale, shift = call.read("gamm", gamm, samples, 1, 0, dtype), call.read("beta", beta, samples, 1, 0, dtype)
        mean, variance = _moments(x, samples, 0)
        call.write("output", output, (x - mean) * _rstd(variance, epsilon) * scale + shift, 0, dtype)
        _write_statistics(call, ("output_mean", output_mean, mean), ("output_variance", output_variance, variance),
                          dtype=dtype)


@library(templates="T is_reuse_source", types=REALS, typed="input_x", **_OF_ROWS)
def GroupNorm(output: Dst, output_mean: Dst, output_variance: Dst, input_x: Src, gamma: Src, beta: Src,
              shared_tmp_buffer: Scratch, epsilon: ScalarValue, tiling: Braced[GroupNormTiling],
              *, is_reuse_source: bool = False) -> None:
    """Normalises each group of channels of each sample. `gamma` and `beta` have an element for each channel."""
    t, dtype = checked(tiling), input_x.dtype
    if t.c % t.g:
        raise bad_operand(f"GroupNorm cannot divide {t.c} channels into {t.g} groups")
    pitch, members = whole_blocks(t.hw, dtype), t.c // t.g
    least = norm_scratch(t.n * t.g, members * pitch, dtype.itemsize, is_reuse_source)[1]
    with Matrices(shared_tmp_buffer, least, in_place=True) as call:
        x = call.read("input_x", input_x, t.n * t.c, pitch, 0)
        scale, shift = call.read("gamma", gamma, t.c, 1, 0, dtype), call.read("beta", beta, t.c, 1, 0, dtype)
        mean, variance = _moments(x[:, : t.hw].reshape(t.n * t.g, -1), members * t.hw)
        normal = ((x.reshape(t.n * t.g, -1) - mean) * _rstd(variance, epsilon)).reshape(t.n, t.c, pitch)
        call.write("output", output, (normal * scale + shift).reshape(-1, pitch), 0, dtype)
        _write_statistics(call, ("output_mean", output_mean, mean), ("output_variance", output_variance, variance),
                          dtype=dtype)
        call.reuse(input_x, t.n * t.c * pitch, is_reuse_source)


@library(templates="T is_reuse_source", types=REALS, typed="input_x", **_OF_ROWS)
def LayerNormGrad(output_pd_x: Dst, res_for_gamma: Dst, input_dy: Src, input_x: Src, input_variance: Src,
                  input_mean: Src, input_gamma: Src, shared_tmp_buffer: Scratch, epsilon: ScalarValue,
                  tiling: Braced[LayerNormGradTiling], shape_info: Braced[LayerNormGradShapeInfo] | None = None,
                  *, is_reuse_source: bool = False) -> None:
    """The gradient of `LayerNorm` for its input, and the normalised input for `LayerNormGradBeta`."""
    if checked(shape_info).data_format is not DataFormat.ND:
        raise bad_operand("LayerNormGrad takes only DataFormat.ND")
    with Matrices(shared_tmp_buffer, BLOCK, in_place=True) as call:
        (rows, columns, count), dtype = _shape(call, checked(tiling), input_x), input_x.dtype
        pulled = call.read("input_dy", input_dy, rows, columns, 0, dtype)
        pulled = pulled * call.read("input_gamma", input_gamma, 1, columns, 0, dtype)
        x = call.read("input_x", input_x, rows, columns, 0)
        centred = x - call.read("input_mean", input_mean, rows, 1, 0, dtype)
        rstd = _rstd(call.read("input_variance", input_variance, rows, 1, 0, dtype), epsilon)
        share = np.float32(1 / count)
        of_variance = (pulled * centred)[:, :count].sum() * rstd**3 * -0.5
        of_mean = -pulled[:, :count].sum() * rstd - of_variance * share * 2 * centred[:, :count].sum()
        gradient = pulled * rstd + (of_variance * 2 * centred + of_mean) * share
        call.write("output_pd_x", output_pd_x, gradient, 0, dtype)
        call.write("res_for_gamma", res_for_gamma, centred * rstd, 0, dtype)
        call.reuse(input_x, rows * columns, is_reuse_source)


@library(templates="T is_reuse_source", types=REALS, typed="input_dy", **_OF_ROWS)
def LayerNormGradBeta(output_pd_gamma: Dst, output_pd_beta: Dst, res_for_gamma: Src, input_dy: Src,
                      shared_tmp_buffer: Scratch, tiling: Braced[LayerNormGradBetaTiling],
                      *, is_reuse_source: bool = False) -> None:
    """The gradients of `LayerNorm` for `gamma` and `beta`."""
    with Matrices(shared_tmp_buffer, BLOCK, in_place=True) as call:
        (rows, columns, _), dtype = _shape(call, checked(tiling), input_dy), input_dy.dtype
        dy = call.read("input_dy", input_dy, rows, columns, 0)
        normal = call.read("res_for_gamma", res_for_gamma, rows, columns, 0, dtype)
        call.write("output_pd_gamma", output_pd_gamma, (dy * normal).sum(0), 0, dtype)
        call.write("output_pd_beta", output_pd_beta, dy.sum(0), 0, dtype)
        call.reuse(input_dy, rows * columns, is_reuse_source)


@library(templates="T U is_reuse_source config", types=_WITH_BFLOAT, typed="input_x", **_OF_ROWS)
def WelfordUpdate(output_mean: Dst, output_variance: Dst, input_mean: Src, input_variance: Src, input_x: Src,
                  shared_tmp_buffer: Scratch, para: Braced[WelfordUpdateParam], *, is_reuse_source: bool = False,
                  config: Braced[WelfordUpdateConfig] = WFUPDATE_DEFAULT_CFG) -> None:
    """Takes one more value into each running mean, and into each sum of squared distances from it."""
    p = checked(para)
    with Matrices(shared_tmp_buffer, welford_scratch(input_x.dtype.itemsize, is_reuse_source), in_place=True) as call:
        call.require_blocks("ab_length", p.ab_length, input_x.dtype)
        count = field(call.core, p.ab_compute_length, p.ab_length, "ab_compute_length")
        kept = p.ab_length if checked(config).is_inplace else count
        x = call.read("input_x", input_x, 1, count, 0)
        mean = call.read("input_mean", input_mean, 1, kept, 0, F32)
        squares = call.read("input_variance", input_variance, 1, kept, 0, F32)
        distance = x - mean[:, :count]
        step = distance * p.n_rec
        growth = distance * (x - (mean[:, :count] + step))
        call.write("output_mean", output_mean, mean + step.padded(0, kept - count, 0), 0, F32)
        call.write("output_variance", output_variance, squares + growth.padded(0, kept - count, 0), 0, F32)
        call.reuse(input_x, count, is_reuse_source)


def _counts(para: WelfordFinalizePara) -> Any:
    """How many values each mean is of, or None if all are of `rn_length`."""
    if not (para.tail_count and para.tail_count_length):
        return None
    if para.head_count_length + para.tail_count_length != para.ab_length:
        raise bad_operand("WelfordFinalize needs head_count_length and tail_count_length to add up to ab_length")
    return np.repeat([para.head_count, para.tail_count], [para.head_count_length, para.tail_count_length]).astype(F32)


@told_by_scratch
@library(templates="is_reuse_source config", types=(F32,), typed="input_mean", **_OF_ROWS)
def WelfordFinalize(output_mean: Dst, output_variance: Dst, input_mean: Src, input_variance: Src,
                    counts: Annotated[Src, Omittable()], shared_tmp_buffer: Scratch, para: Braced[WelfordFinalizePara],
                    *, is_reuse_source: bool = False,
                    config: Braced[WelfordFinalizeConfig] = WFFINALIZE_DEFAULT_CFG) -> None:
    """Joins the results of `WelfordUpdate` into one mean and one variance. Arch 2201 fills their blocks with zeros."""
    p, corrects = checked(para), checked(config).is_correction
    with Matrices(shared_tmp_buffer, BLOCK, in_place=True) as call:
        if corrects:
            call.core.chip.require(3510, "is_correction")
        call.require_blocks("ab_length", p.ab_length, F32)
        means = call.read("input_mean", input_mean, 1, p.ab_length, 0)
        squares = call.read("input_variance", input_variance, 1, p.ab_length, 0, F32)
        weights = _counts(p) if counts is None else call.read("counts", counts, 1, p.ab_length, 0, S32)
        mean = means.sum() * p.ab_rec if weights is None else (means * weights).sum() * p.r_rec
        spread = squares + np.square(means - mean) * (np.float32(p.rn_length) if weights is None else weights)
        variance = spread.sum() * (p.r_rec_with_correction if corrects else p.r_rec)
        zeros = 0 if call.core.chip.has_regbase else BLOCK // F32.itemsize - 1
        call.write("output_mean", output_mean, mean.padded(0, zeros, 0), 0, F32)
        call.write("output_variance", output_variance, variance.padded(0, zeros, 0), 0, F32)
# fmt: on
