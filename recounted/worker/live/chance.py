"""Give a function the same randomness each time, so that its results differ only by its arguments."""

import inspect
import random
from collections.abc import Callable
from typing import Any

import numpy as np

from recounted.worker import seeds


class Chance:
    """The state of every generator that a function may draw from: the shared ones, and those in its script."""

    def __init__(self, function: Callable[..., Any]) -> None:
        in_reach: list[Any] = [*getattr(inspect.unwrap(function), "__globals__", {}).values(), np.random.mtrand._rand]
        pythons: list[Any] = [random, *seeds.sources(), *(each for each in in_reach if type(each) is random.Random)]
        self._pythons = [(each, each.getstate()) for each in pythons]
        self._numpys = [(each.bit_generator, each.bit_generator.state) for each in in_reach if _is_a(each, "Generator")]
        self._older_numpys = [(each, each.get_state(legacy=False)) for each in in_reach if _is_a(each, "RandomState")]

    def restore(self) -> None:
        for generator, state in self._pythons:
            generator.setstate(state)
        for bits, state in self._numpys:
            bits.state = state
        for older, state in self._older_numpys:
            older.set_state(state)
        seeds.seed_polars()


def _is_a(value: Any, name: str) -> bool:
    return type(value) is getattr(np.random, name)
