"""Each function that an example launches is exported, loaded again and compared bit for bit."""

import runpy
from pathlib import Path

import pytest

import regsim as rs
from regsim.launch.functions import VectorFunction
from regsim.launch.kernels import Kernel
from regsim.launch.threads import SimtFunction
from regsim.machine.unit import HOST, UNIT
from tests.cpp.exporting.round_trips import bits, copied, same_results

EXAMPLES = sorted(Path(__file__).parents[3].glob("examples/*.py"))
pytestmark = pytest.mark.drafts


class Enough(BaseException):
    """Ends an example at its first launch that has a result."""


def first_launch(path, monkeypatch):
    def noting(run, function, launch):
        def call(*arguments, **keywords):
            before, result = copied(arguments), run(*arguments, **keywords)
            if UNIT.get() is HOST and bits(before) != bits(arguments):
                raise Enough(function, launch, before, keywords)
            return result

        return call

    with monkeypatch.context() as patch, pytest.raises(Enough) as caught:
        for kind in Kernel, SimtFunction:
            patch.setattr(kind, "__getitem__", lambda self, at, real=kind.__getitem__: noting(real(self, at), self, at))
        real = VectorFunction.__call__
        patch.setattr(VectorFunction, "__call__", lambda self, *x, **y: noting(real.__get__(self), self, None)(*x, **y))
        runpy.run_path(str(path), run_name="__main__")
    return caught.value.args


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_example(path, monkeypatch, tmp_path):
    with rs.config(arch=3510):
        function, launch, arguments, keywords = first_launch(path, monkeypatch)
        text = same_results(tmp_path, function, *arguments, launch=launch, **keywords)
    assert "regsim" not in text.partition("\n")[2]
