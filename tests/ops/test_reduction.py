import numpy as np
import pytest

from regsim.formats import F16, F32, S16, S32, U32, U64
from regsim.lanes.vector import Vec
from regsim.ops import reduction
from regsim.state.ctrl import DEFAULT_CTRL
from tests import oracle
from tests.ops.backends import SATURATING, as_tuple, check, type_id

NAMES = ["reduce_sum", "reduce_max", "reduce_min", "max_with_index", "min_with_index"]
TYPES = [F16, F32, S16, S32, U32, U64]


@pytest.mark.parametrize(("group", "ctrl"), [(2, SATURATING), (8, DEFAULT_CTRL), (64, DEFAULT_CTRL)])
@pytest.mark.parametrize("dtype", TYPES, ids=type_id)
def test_groups(dtype, group, ctrl):
    random = np.random.default_rng(0)
    ordinary = random.normal(0, 100, 256).astype(S32 if dtype.kind in "iu" else F32).astype(dtype)
    ties = [random.choice(values, 128) for values in (oracle.special_values(dtype), oracle.special_values(dtype)[:2])]
    x = np.concatenate([oracle.samples(dtype, 512), ordinary, *ties])

    def all_results(module, a):
        return tuple(each for name in NAMES for each in as_tuple(getattr(module, name)(a, ctrl, group)))

    check(lambda a: all_results(reduction, a), all_results(oracle, x), x, lanes=64)


def test_the_default_group_is_the_whole_vector():
    x = Vec.of([2.0**24, 1, 1, 1, -0.0, 2.0**24, 0, 0], F32)
    assert reduction.reduce_sum(x[:4], DEFAULT_CTRL).numpy().tolist() == [2**24 + 2]
    assert int(reduction.max_with_index(x, DEFAULT_CTRL)[1]) == 0
    assert int(reduction.min_with_index(x, DEFAULT_CTRL)[1]) == 4


@pytest.mark.parametrize("kind", ["sum", "max", "min"])
@pytest.mark.parametrize("dtype", TYPES, ids=type_id)
def test_identities_change_nothing(kind, dtype):
    x = oracle.special_values(dtype)
    pairs = np.stack([x, np.resize(getattr(reduction, f"{kind}_identity")(dtype).numpy(), x.size)], 1).ravel()
    np.testing.assert_array_equal(getattr(oracle, f"reduce_{kind}")(pairs, group=2), x)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("dtype", [F16, F32, S32], ids=type_id)
def test_an_undefined_lane_spoils_its_group(name, dtype):
    x = Vec.iota(S32, 8).astype(F32).astype(dtype).undefined_where(Vec.iota(S32, 8) == 6)
    for result in as_tuple(getattr(reduction, name)(x, DEFAULT_CTRL, 4)):
        assert result.undefined_lanes().numpy().tolist() == [False, True]
