"""Launching kernels, and the options around a launch."""

import os
import subprocess
import sys
import threading

import numpy as np
import pytest

import regsim as rs
from regsim.options import options
from tests.support import F32, fault, flag, gm, launch, ub


@rs.kernel
def copy_rows(x, z, width: rs.uint16_t = 8):
    row = ub(x.dtype, width)
    rs.DataCopy(row, gm(x)[width * rs.GetBlockIdx()], width)
    flag(rs.HardEvent.MTE2_MTE3)
    rs.DataCopy(gm(z)[width * rs.GetBlockIdx()], row, width)


def test_blocks_run_in_order_and_get_other_arguments_as_they_are():
    seen, token = [], object()
    rs.kernel(lambda log, thing: log.append((rs.GetBlockIdx(), rs.GetBlockNum(), thing)))[3](seen, thing=token)
    assert seen == [(k, 3, token) for k in range(3)]


def test_a_list_of_arrays_arrives_as_pointers():
    parts = [np.zeros(16, F32), np.zeros(16, np.int8)]

    def body(tensors):
        for k, pointer in enumerate(tensors):
            pointer[1] = k + 1

    launch(body, parts)
    assert [part[1] for part in parts] == [1, 2]


def test_a_kernel_can_be_a_method():
    class Operator:
        value = 3

        @rs.kernel
        def run(self, z):
            z[0] = self.value

    z = np.zeros(1, F32)
    Operator().run[1](z)
    assert z[0] == 3


@pytest.mark.parametrize("blocks", [0, -1, 65536, 1.0, True, (2, 2), None])
def test_wrong_numbers_of_blocks(blocks):
    with pytest.raises(rs.UsageError, match="number of blocks"):
        copy_rows[blocks]


def test_wrong_launches():
    x = np.ones(8, F32)
    for wrong, says in [
        (lambda: copy_rows(x, x), r"copy_rows\[blocks\]"),
        (lambda: rs.kernel(core="scalar")(print), "plain Python function"),
        (lambda: rs.kernel(core="scalar")(lambda: None), "core is"),
        (lambda: rs.kernel(lambda: (yield)), "generator"),
        (lambda: launch(lambda: copy_rows[1](x, x)), "only the host"),
        (lambda: rs.GetBlockIdx(), "needs a core"),
        (lambda: rs.workspace(-1), "size in bytes"),
        (lambda: copy_rows[1](x, np.broadcast_to(x, 8)), "read-only"),
    ]:
        with pytest.raises(rs.UsageError, match=says):
            wrong()
    with fault("bad-operand", says="argument width"):
        copy_rows[1](x, x, 65536)


def test_the_users_exception_passes_through_and_leaves_the_emulator_usable():
    def body():
        if rs.GetBlockIdx() == 2:
            raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        launch(body, blocks=4)
    x, z = np.arange(16, dtype=F32), np.zeros(16, F32)
    copy_rows[2](x, z)
    assert (z == x).all()


@pytest.mark.parametrize(
    "wrong",
    [{"arch": 910}, {"arch": "3510"}, {"engine": "c"}, {"checks": 0}, {"ignore": "deadlock"}, {"ignore": {"race"}}],
)
def test_wrong_options(wrong):
    with pytest.raises(rs.UsageError, match=next(iter(wrong))), rs.config(**wrong):
        pass


def test_options_nest_and_belong_to_one_thread():
    elsewhere = []
    with rs.config(arch=2201), rs.config(ignore={"deadlock"}):
        thread = threading.Thread(target=lambda: elsewhere.append(options()))
        thread.start()
        thread.join()
        assert (options().arch, options().ignore) == (2201, {"deadlock"})
    assert elsewhere == [options()]


def test_the_chip_cannot_change_under_a_kernel():
    with pytest.raises(rs.UsageError, match="inside a kernel"):
        launch(lambda: rs.config(arch=2201).__enter__())


@pytest.mark.parametrize(
    "variables, expected",
    [
        (
            {"REGSIM_ARCH": "2201", "REGSIM_ENGINE": "python", "REGSIM_CHECKS": "off", "REGSIM_IGNORE": "deadlock,"},
            "(2201, 'python', False, frozenset({'deadlock'}))",
        ),
        ({"REGSIM_CHECKS": "perhaps"}, "UsageError: REGSIM_CHECKS is True or False, not 'perhaps'"),
    ],
)
def test_the_environment_sets_the_defaults(variables, expected):
    code = "from regsim.options import options; print(tuple(options()))"
    result = subprocess.run([sys.executable, "-c", code], env=os.environ | variables, capture_output=True, text=True)
    assert expected in result.stdout + result.stderr
