"""What an output really depends on, found by changing inputs and running again."""

import numpy as np

import regsim as rs


def numbers(dtype, count, seed=0):
    """Small and positive, so that no change of one is lost in a sum or a product."""
    return np.random.default_rng(seed).integers(1, 4, count).astype(dtype)


def _output(call, inputs, output):
    result = output.copy()
    call(*(each.copy() for each in inputs), result)
    return result.view(np.uint8).reshape(output.size, -1)


def influences(call, inputs, output, which, chosen):
    """For each chosen output: the elements of one input whose change changes it. Groups that change nothing are
    passed over, and the others are halved.
    """
    before, found = _output(call, inputs, output)[chosen], [[] for _ in chosen]

    def search(low, high):
        changed = inputs[which].copy()
        changed.reshape(-1)[low:high] += (8 + np.arange(high - low) % 3).astype(changed.dtype)
        differs = (_output(call, [*inputs[:which], changed, *inputs[which + 1 :]], output)[chosen] != before).any(1)
        if high - low == 1:
            for k in np.flatnonzero(differs):
                found[k].append(low)
        elif differs.any():
            search(low, (low + high) // 2)
            search((low + high) // 2, high)

    search(0, inputs[which].size)
    return found


def agrees(call, inputs, output, chosen, exact=True):
    """`call(*inputs, output)` is recorded, and the inputs of each story are held to the oracle. Returns the stories."""
    given, result = [each.copy() for each in inputs], output.copy()
    with rs.record() as run:
        call(*given, result)
    assert (result.view(np.uint8).reshape(output.size, -1) == _output(call, inputs, output)).all()
    stories = [run.why(result, index) for index in chosen]
    # Only the record is under test, so the oracle runs at full speed.
    with rs.config(engine="jit"):
        truths = [influences(call, inputs, output, which, list(chosen)) for which in range(len(inputs))]
    assert any(each for truth in truths for each in truth)
    for array, truth in zip(given, truths, strict=True):
        for story, real in zip(stories, truth, strict=True):
            told = story.inputs(array).tolist()
            assert told == real if story.is_exact else set(told) >= set(real), f"{real}\n{story}"
            assert story._repr_html_()
    assert all(story.is_exact for story in stories) == exact, stories[0]
    return stories
