"""A vector function in Ascend C, called straight from Python for every length up to three registers."""

from pathlib import Path

import numpy as np

from regsim import cpp


def first_wrong_length(**define):
    function = cpp.load(Path(__file__).with_suffix(".asc"), define=define)["SquaredDistance"]
    for n in range(1, 193):
        x, y = np.random.default_rng(n).integers(-9, 10, (2, n)).astype(np.float32)
        result = np.zeros(1, np.float32)
        function(x, y, result, n)
        if result[0] != ((x - y) ** 2).sum():
            return n
    return None


if __name__ == "__main__":
    assert first_wrong_length() is None
    assert first_wrong_length(FORGETFUL=1) == 65
    print("Every length is right. With -DFORGETFUL, the first wrong one is 65, where a partial pass zeroes the sums.")
