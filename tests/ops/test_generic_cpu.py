import os
import subprocess
import sys
from pathlib import Path

import pytest

#: What leans on instructions that a baseline CPU lacks: half floats, fused multiply-add, rounding, leading zeros.
CHOSEN = [
    "test_operation and (fused_mul_add or div) and (float or int32)",
    "test_error_against_float64 and (exp or ln)",
    "test_truncate and float32",
    "test_pair_in_every_mode and (float32-int32 or float32-float16 or int64-float32)",
]


@pytest.mark.slow
def test_a_cpu_without_extensions_gives_the_same_bits():
    folder = Path(__file__).parent
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", str(folder), "-k", " or ".join(CHOSEN)]
    environment = {**os.environ, "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    done = subprocess.run(command, env=environment, cwd=folder.parents[1], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
