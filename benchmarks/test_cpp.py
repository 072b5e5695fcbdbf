"""C++ beside the Python that it is exported from, and the time from a command to its result."""

from pathlib import Path

import pytest

from benchmarks.test_start import in_new_process
from benchmarks.test_vector_add import COUNT, measure, operands
from examples.kernel_add import add_custom
from examples.vector_add import add_tile
from regsim import cpp

PROGRAM = Path(__file__).parent.parent / "examples/cpp/twice.asc"
languages = pytest.mark.parametrize("language", ["python", "cpp"])


def in_language(language, folder, function, *arguments):
    if language == "python":
        return function
    (path := folder / "exported.asc").write_text(cpp.export(function, *arguments))
    return cpp.load(path)[function.__name__]


@languages
def test_vector_function(benchmark, language, tmp_path):
    arrays = operands(COUNT)
    add = in_language(language, tmp_path, add_tile, *arrays, COUNT)
    measure(benchmark, "a vector function in each language", lambda: add(*arrays, COUNT), arrays)


@languages
def test_kernel(benchmark, language, tmp_path):
    arrays = operands(1 << 21)
    add = in_language(language, tmp_path, add_custom, *arrays, 1 << 18, 1024)
    measure(benchmark, "a kernel in each language", lambda: add[8](*arrays, 1 << 18, 1024), arrays)


@pytest.mark.parametrize("caches", ["abcd", "aaaa"], ids=["first", "second"])
def test_run_of_a_program(benchmark, caches, tmp_path):
    assert in_new_process(benchmark, [tmp_path / each for each in caches], "-m", "regsim", "run", PROGRAM) == "42\n"
