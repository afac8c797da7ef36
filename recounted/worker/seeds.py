"""Make randomness repeat, without ever making draws equal that plain Python keeps apart.

Each generator that the author leaves unseeded takes its seed from one stream, which starts from the script's path.
"""

import random
import secrets
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any
from weakref import WeakSet

import numpy as np
from numpy.random import bit_generator

from recounted.worker.watch.hooks import callers

_stream: random.Random | None = None  # None where nothing is to repeat
_polars_seed = 0  # apart from the stream, so that when polars is imported changes no other seed
_given: set[int] = set()  # the seeds that NumPy has had from it
_unseeded: WeakSet[random.Random] = WeakSet()


def install() -> None:
    usual = random.Random.seed

    def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
        # The standard library makes generators too, for the names of temporary files.
        if a is None and _stream and _is_the_authors():
            a = _stream.getrandbits(128)
            _unseeded.add(generator)
        else:
            _unseeded.discard(generator)
        usual(generator, a, version)

    random.Random.seed = seed  # type: ignore[method-assign, assignment]
    bit_generator.randbits = _entropy  # type: ignore[attr-defined]
    sys.meta_path.insert(0, _AfterPolars())


def _is_the_authors() -> bool:
    return all(whose == "author" or frame.f_globals.get("__name__") == "random" for whose, frame in callers())


def _entropy(bits: int) -> int:
    if not _stream:
        return secrets.randbits(bits)
    _given.add(seed := _stream.getrandbits(bits))
    return seed


def start(name: str) -> None:
    global _stream, _polars_seed
    _stream = random.Random(name)
    _polars_seed = _stream.getrandbits(63)
    random.seed(_stream.getrandbits(128))
    np.random.set_bit_generator(np.random.MT19937())  # type: ignore[attr-defined, unused-ignore]
    seed_polars()


def sources() -> list[random.Random]:
    """Return the generators from which new ones take their seeds."""
    return [_stream] if _stream else []


def unseeded_names(names: dict[str, Any]) -> list[str]:
    """Return which of a script's globals are generators whose seed was ours."""
    return [name for name, value in list(names.items()) if _is_unseeded(value)]


def _is_unseeded(value: Any) -> bool:
    if isinstance(value, np.random.Generator | np.random.RandomState):
        entropy = getattr(value._bit_generator.seed_seq, "entropy", None)  # type: ignore[union-attr, unused-ignore]
        return isinstance(entropy, int) and entropy in _given
    return isinstance(value, random.Random) and value in _unseeded


def part_ways(generators: Sequence[Any]) -> None:
    """In a child process: stop repeating, and give these copies of the parent's generators streams of their own."""
    global _stream
    _stream = None
    shared = np.random.mtrand._rand
    for generator in [*generators, *[shared] * _is_unseeded(shared)]:
        if isinstance(generator, random.Random):
            generator.seed()
        else:
            generator._bit_generator.state = type(generator._bit_generator)().state
    seed_polars()


def seed_polars() -> None:
    if polars := sys.modules.get("polars"):
        polars.set_random_seed(_polars_seed if _stream else secrets.randbits(63))


class _AfterPolars:
    """Seeds polars as soon as it is imported."""

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name != "polars" or not (spec := PathFinder.find_spec(name)) or not spec.loader:
            return None
        run = spec.loader.exec_module
        spec.loader.exec_module = lambda module: run(module) or seed_polars()  # type: ignore[method-assign, func-returns-value]
        return spec
