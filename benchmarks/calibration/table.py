"""Prints the error of the cycle estimate against timings that Huawei has published.

    python benchmarks/calibration/table.py

The figures are Huawei's, from the samples that docs/profiling.md names. The kernels are ours.
"""

from collections.abc import Callable
from functools import cache, partial
from itertools import combinations
from statistics import median
from typing import NamedTuple

import kernels
import numpy as np
import rms_norm
import softmax
import vector_functions as vf

import regsim as rs
from regsim.arch import CHIPS

ONE, TWO, FOUR = (0,), (0, 1), (0, 1, 2, 3)


class Row(NamedTuple):
    """The rows of one `job` are variants, which the estimate should rank as they were measured."""

    job: str
    variant: str
    published: float
    estimate: Callable[[], float]
    fitted: bool = False


def vector_cycles(body):
    with rs.config(arch=3510, checks=False), rs.profile(max_events=0) as p:
        kernels.with_buffers[1](body)
    return p.busy["VECTOR"]


def addresses(tensors):
    return [each.GetPhyAddr() for each in tensors]


def once(function, *shape):
    pointers = 2 if function in (vf.row_maxima, vf.column_maxima) else 3
    return partial(vector_cycles, lambda *buffers: function(*addresses(buffers[:pointers]), *shape))


def for_17_rows(call):
    return partial(vector_cycles, lambda *buffers: [call(*addresses(buffers)) for _ in range(17)])


@cache
def microseconds(arch, tiles, launch, short=(4, 12)):
    """Times of the task and of each pipe for that many tiles a core, in line with those of two short runs."""
    runs = []
    for count in short:
        with rs.config(arch=arch, checks=False), rs.profile(max_events=0) as p:
            launch(count)
        runs.append({"task": p.microseconds} | {key: t / CHIPS[arch].clock_hz * 1e6 for key, t in p.busy.items()})
    beyond = (tiles - short[0]) / (short[1] - short[0])
    return {key: first + (runs[1][key] - first) * beyond for key, first in runs[0].items()}


def streamed(arch, cores, dtype, tile, compute, sources, buffers, short=(4, 12), size=8192 * 8192, bypass=False):
    def launch(tiles):
        arrays = [np.zeros(size, dtype) for _ in range(1 + sources)]
        kernels.stream[cores](tile, tiles, compute, buffers, bypass, *arrays)

    return lambda key: microseconds(arch, size / tile / cores, launch, short)[key]


def copied(arch, rows, count):
    cores = CHIPS[arch].vector_cores

    def launch(tiles):
        kernels.copy_in[cores](np.zeros(12288 * 12288, np.float16), tiles, rows, count)

    return lambda: microseconds(arch, 12288 * 12288 / (rows * count) / cores, launch)["MTE2"]


def normalised(cores, compute, reloads_gamma=False, buffers=1):
    def launch(rows):
        x, y = (np.zeros((4096, rms_norm.WIDTH), dtype) for dtype in (np.float16, np.int8))
        rms_norm.rows[cores](x, x[0].copy(), y, rows, compute, reloads_gamma, buffers)

    return lambda: microseconds(3510, 4096 / cores, launch)["task"]


WIDE, TALL = (17, 653, 656), (78, 250, 256)
SIMULATOR = [
    Row("add a column, 17 x 653", "a function a row", 1247, for_17_rows(lambda x, y, z: vf.add_number(x, z, 653, 1.0))),
    Row("add a column, 17 x 653", "broadcast load", 356, once(vf.add_column, *WIDE), True),
    Row(
        "add a row, 17 x 653",
        "a function a row",
        839,
        for_17_rows(lambda x, y, z: vf.add_row_by_rows(x, y, z, 1, 653, 656)),
        True,
    ),
    Row("add a row, 17 x 653", "columns outside", 275, once(vf.add_row_by_columns, *WIDE), True),
    Row("add a row, 17 x 653", "rows outside", 442, once(vf.add_row_by_rows, *WIDE), True),
    Row("axpy, 19,500", "plain", 625, once(vf.axpy, 19500, ONE), True),
    Row("axpy, 19,500", "four at once", 646, once(vf.axpy, 19500, FOUR)),
    Row("axpy, 19,500", "unrolled by pragma", 640, once(vf.axpy, 19500, ONE)),
    Row("row maxima, 78 x 250", "plain", 699, once(vf.row_maxima, *TALL, ONE), True),
    Row("row maxima, 78 x 250", "four at once", 592, once(vf.row_maxima, *TALL, FOUR), True),
    Row("row maxima, 78 x 250", "unrolled by pragma", 699, once(vf.row_maxima, *TALL, ONE)),
    Row("column maxima, 78 x 250", "plain", 510, once(vf.column_maxima, *TALL, ONE), True),
    Row("column maxima, 78 x 250", "four at once", 358, once(vf.column_maxima, *TALL, FOUR), True),
    Row("column maxima, 78 x 250", "unrolled by pragma", 524, once(vf.column_maxima, *TALL, ONE)),
    Row(
        "softmax, 128 x 128",
        "MemBase",
        44113,
        partial(vector_cycles, lambda *all: softmax.by_calls(*all, 128, 128)),
        True,
    ),
    Row("softmax, 128 x 128", "a loop a step", 31894, once(softmax.unfused, 128, 128)),
    Row("softmax, 128 x 128", "fused loops", 3413, once(softmax.fused, 128, 128, ONE, True)),
    Row("softmax, 128 x 128", "two rows at once", 2197, once(softmax.fused, 128, 128, TWO, True)),
    Row("softmax, 128 x 128", "no tail mask", 3424, once(softmax.fused, 128, 128, ONE, False)),
    Row("softmax, 128 x 128", "two rows, no tail mask", 1785, once(softmax.fused, 128, 128, TWO, False)),
]
SIMULATED_KERNELS = [
    Row("RMS norm", "MemBase, one core", 7693, normalised(1, rms_norm.by_calls, reloads_gamma=True)),
    Row("RMS norm", "weights loaded once", 6790, normalised(1, rms_norm.by_calls)),
    Row("RMS norm", "all cores", 113.6, normalised(64, rms_norm.by_calls), True),
    Row("RMS norm", "RegBase", 84.1, normalised(64, rms_norm.by_registers), True),
    Row("RMS norm", "double buffer", 54.3, normalised(64, rms_norm.by_registers, buffers=2), True),
]


def add_rows(arch, large, task, vector):
    cores, rows = CHIPS[arch].vector_cores, []
    add = partial(streamed, arch, dtype=np.float16, compute=rs.Add, sources=2)
    variants = {
        "scalar, one core": add(1, tile=4096, buffers=1, compute=kernels.scalar_add, short=(1, 2)),
        "one core": add(1, tile=4096, buffers=1),
        "all cores": add(cores, tile=4096, buffers=1),
        "large tiles": add(cores, tile=large[0], buffers=1),
        "double buffer": add(cores, tile=large[1], buffers=2),
    }
    for (variant, times), published in zip(variants.items(), task, strict=True):
        fitted = variant != "large tiles"
        rows.append(Row(f"add on {arch}, task", variant, published, partial(times, "task"), fitted))
    for (variant, times), published in zip(list(variants.items())[1:], vector, strict=False):
        rows.append(Row(f"add on {arch}, vector pipe", variant, published, partial(times, "VECTOR"), arch == 2201))
    return rows


def task_and_vector_rows(job, variant, times, task, vector, fitted=""):
    return [
        Row(f"{job}, task", variant, task, partial(times, "task"), "task" in fitted),
        Row(f"{job}, vector pipe", variant, vector, partial(times, "VECTOR"), "vector" in fitted),
    ]


def gelu_rows(variant, compute, *published):
    return task_and_vector_rows(
        "GELU on 3510", variant, streamed(3510, 64, np.float32, 8192, compute, 1, 2), *published
    )


def small_gelu_rows(variant, compute, *published):
    times = streamed(3510, 1, np.float32, 8192, compute, 1, 2, size=409600)
    return task_and_vector_rows("GELU on one core", variant, times, *published)


def softmax_rows(variant, method, rows, *published):
    times = streamed(3510, 32, np.float32, 4096, softmax.of_long_rows(method, rows, 2048), 1, 2, (3, 4), 256 * 2048)
    return task_and_vector_rows("softmax on 3510", variant, times, *published, "vector")


def copy_rows(arch, *published):
    tiles = [(1, 64), (64, 64), (64, 1024)]
    return [
        Row(
            f"copy in on {arch}, MTE2",
            f"tiles of {rows} x {count}",
            time,
            copied(arch, rows, count),
            rows * count != 4096,
        )
        for (rows, count), time in zip(tiles, published, strict=True)
    ]


HARDWARE = [
    # The vendor's double buffers take more of UB than a TPipe may on 2201, so ours are a little smaller there.
    *add_rows(2201, (16384, 15616), (1239689.1, 6909.6, 306.58, 268.5, 264.02), (761.65, 15.885, 12.845)),
    *add_rows(3510, (21760, 21120), (1228475.435, 8924.021, 310.489, 251.684, 247.665), (943.362, 15.465, 11.121)),
    *gelu_rows("MemBase", kernels.gelu_by_calls, 351.525, 147.895),
    *gelu_rows("RegBase", kernels.gelu_by_registers, 348.868, 66.277, "vector"),
    *small_gelu_rows("MemBase", kernels.gelu_with_barriers, 69.2, 67.4),
    *small_gelu_rows("RegBase", kernels.gelu_by_registers, 25.3, 23.7),
    *softmax_rows("MemBase", softmax.through_scalars, ONE, 10.637, 3.286),
    *softmax_rows("three functions", softmax.in_three_functions, ONE, 8.584, 2.823),
    *softmax_rows("two rows at once", softmax.in_three_functions, TWO, 7.747, 1.673),
    *softmax_rows("one function", softmax.in_one_function, TWO, 7.284, 1.483),
    *copy_rows(2201, 548.161, 220.772, 202.657),
    *copy_rows(3510, 881.13, 205.99, 185.66),
]


def error(row, estimate):
    return estimate / row.published - 1


def ranked_pairs(results):
    """For variants measured more than 10% apart: the two, and whether the estimate puts them in the same order."""
    return [
        (a, b, (a.published - b.published) * (x - y) > 0)
        for (a, x), (b, y) in combinations(results, 2)
        if a.job == b.job and max(a.published, b.published) > 1.1 * min(a.published, b.published)
    ]


def table(rows, unit):
    results = [(row, row.estimate()) for row in rows]
    lines = [f"| Job | Variant | Published, {unit} | Estimate | Error | Fitted |", "|---|---|--:|--:|--:|---|"]
    for row, estimate in sorted(results, key=lambda result: result[0].job.lower()):
        figures = " | ".join(
            f"{value:,.{int(row.published < 400 and unit == 'us')}f}" for value in (row.published, estimate)
        )
        lines.append(
            f"| {row.job} | {row.variant} | {figures} | {round(100 * error(row, estimate)):+}% | {'yes' * row.fitted} |"
        )
    errors = [(abs(error(row, estimate)), row.fitted) for row, estimate in results]
    unfitted, pairs = [size for size, fitted in errors if not fitted], ranked_pairs(results)
    summary = f"Median error {median(size for size, _ in errors):.0%}; {median(unfitted):.0%} on the {len(unfitted)} "
    summary += f"rows not fitted. {sum(agrees for *_, agrees in pairs)} of the {len(pairs)} pairs of variants measured "
    return "\n".join([*lines, "", summary + "more than 10% apart are ranked alike."])


def tables():
    return table(SIMULATOR, "cycles"), table(SIMULATED_KERNELS, "us"), table(HARDWARE, "us")


if __name__ == "__main__":
    print(*tables(), sep="\n\n")
