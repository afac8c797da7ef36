"""Each value agrees with its oracle. `--quoted-fail-under=100` makes sure that no quoted value lacks one."""

import math
from types import SimpleNamespace as Record

import pytest

from harness import REPOSITORY
from quoted.oracles import ORACLES, TOLERANCE
from quoted.oracles.tools import read_birds


def slightly_wrong(oracle):
    """Yield copies of an oracle, each with one slip: in every field, and in the last item of a list."""
    if isinstance(oracle, Record | dict):
        fields = oracle if isinstance(oracle, dict) else vars(oracle)
        yield from ({key: wrong} for key, field in fields.items() for wrong in slightly_wrong(field))
    elif callable(oracle):  # of a live function's controls
        yield lambda **setting: next(slightly_wrong(oracle(**setting)))
    elif hasattr(oracle, "expected"):  # pytest.approx
        yield pytest.approx(oracle.expected * 1.00001 + 0.002, rel=oracle.rel, abs=oracle.abs)
    elif isinstance(oracle, str) or oracle is None:
        yield f"not {oracle}"
    elif hasattr(oracle, "__len__"):
        *first, last = oracle
        yield from ([*first, wrong] for wrong in slightly_wrong(last))
    else:
        yield float(oracle) * 1.00001 if 0 < abs(float(oracle)) < math.inf else 1e-30


@pytest.mark.parametrize("name", ORACLES)
def test_every_value_agrees_with_its_oracle_and_with_nothing_near_it(quoted, name):
    page, oracles = quoted(name, **TOLERANCE), ORACLES[name].oracles(read_birds(REPOSITORY))
    page.check(**oracles)
    for wrong in slightly_wrong(oracles):
        with pytest.raises(AssertionError, match="on the page, but"):
            page.check(**wrong)
