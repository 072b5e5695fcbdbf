"""An operator's kernel in Ascend C, run as it is on both chips, with a length that leaves a ragged tail."""

from pathlib import Path

import numpy as np

import regsim as rs
from regsim import cpp

if __name__ == "__main__":
    unit = cpp.load(Path(__file__).with_suffix(".asc"), define={"DTYPE_X": "half"})
    x = np.random.default_rng(0).uniform(-8, 8, 10_007).astype(np.float16)
    tiling = unit.struct("LeakyReluTiling", total=x.size, tile=512, slope=0.25)
    for arch in (2201, 3510):
        y = np.zeros_like(x)
        with rs.config(arch=arch):
            unit["leaky_relu"][4](x, y, None, tiling)
        assert y.tobytes() == np.where(x < 0, x * np.float16(0.25), x).tobytes()
        print(f"{y.size:,} values match NumPy bit for bit on arch {arch}.")
