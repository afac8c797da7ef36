"""What `quoted("growth")` gives a test."""

import marshal
import pickle
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import pytest
lazy import numpy as np

from recounted.base.faults import Mistake, suggestion
from recounted.base.text import nfc
from recounted.template.printed import root_of
from recounted.testing.agreement import Comparison, Tolerance
from recounted.testing.live import compare_live
from recounted.testing.parts import Path
from recounted.testing.project import Project, Use
from recounted.values.decoding import Decoder
from recounted.values.live import Live
from recounted.values.plain import Handle

MOST_LINES = 8  # of differences, and of sentences, for one value


class Page:
    def __init__(self, project: Project, name: str, tolerance: Tolerance, credit: Callable[[Path], None]) -> None:
        __tracebackhide__ = True
        self._project, self._name, self._tolerance, self._credit = project, nfc(name), tolerance, credit
        if self._name not in project.pages:
            advice = suggestion(name, project.pages) or '; name its folder from content/, or "" for the front page'
            pytest.fail(f"there is no page {name!r}{advice}")
        decoder = _ForTests(project.built.runner.decoder.get_blob, project.built.runner.decoder.inspect)
        self.values: Any = _Attributes(lambda value: decoder.load(project.find(self._name, nfc(value))[1]))

    def __repr__(self) -> str:
        return f"quoted({self._name!r})"

    def check(self, /, **expected: Any) -> None:
        """Fail unless each of the page's values agrees with the one given, which was worked out by another route."""
        __tracebackhide__ = True
        problems = [] if expected else ["there is nothing to check; write check(name=value)"]
        compared: list[Path] = []
        for name, value in expected.items():
            try:
                compared += self._compare(nfc(name), value)
            except Mistake as mistake:
                problems.append(str(mistake))
        if problems:
            raise AssertionError("\n".join(problems))
        for path in compared:
            self._credit(path)

    def _compare(self, name: str, expected: Any) -> list[Path]:
        script, _ = self._project.find(self._name, name)
        comparison = Comparison(self._tolerance, lambda: {key for use in self._uses(name) for key in _keys(use.name)})
        actual = self._project.value(self._name, name)
        is_live = isinstance(actual, Live)
        compared = (partial(compare_live, comparison) if is_live else comparison.compare)(name, actual, expected)
        if comparison.differences:
            raise Mistake(_explain(comparison.differences, self._uses(name)))
        return [(script, name, *path) for path in compared]

    def _uses(self, name: str) -> list[Use]:
        """Return those of this page first, and then those of the others that share the value."""
        project = self._project
        named = (use for use in project.uses if root_of(use.name) == name)
        uses = (use for use in named if project.find(use.page, name) == project.find(self._name, name))
        return sorted(uses, key=lambda use: use.page != self._name)


def _explain(differences: list[tuple[str, str]], uses: list[Use]) -> str:
    wrong = {tuple(_keys(name)) for name, _ in differences}

    def is_concerned(use: Use) -> bool:
        """Of `fit.slope`, quotes of `fit` and of `fit.slope` are, but not those of `fit.intercept`."""
        return any(all(map(str.__eq__, keys, _keys(use.name), strict=False)) for keys in wrong)

    concerned = list(filter(is_concerned, uses)) or uses
    places = [f"  {use.file}:{use.line}: {text}" for use in concerned for text in use.sentences or [use.expression]]
    return "\n".join([*_first([" ".join(each) for each in differences]), *_first(list(dict.fromkeys(places)))])


def _keys(name: str) -> list[str]:
    """Return the fields in a name, without positions."""
    return [key for key in re.split(r"\.|\[.*?\]", name) if key and not key.isdigit()]


def _first(lines: list[str]) -> Iterator[str]:
    yield from lines[:MOST_LINES]
    if len(lines) > MOST_LINES:
        yield f"  … and {len(lines) - MOST_LINES} more"


class _Attributes:
    """A page's values, a step's, or an object's attributes: each is fetched when it is read."""

    def __init__(self, fetch: Callable[[str], Any]) -> None:
        self._fetch = fetch

    def __getattr__(self, name: str) -> Any:
        __tracebackhide__ = True
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self._fetch(name)
        except Mistake as mistake:
            raise AttributeError(str(mistake)) from None


def _live_attributes(live: Live) -> _Attributes:
    def fetch(name: str) -> Any:
        member = live.member(name)
        return (lambda **arguments: _live_attributes(member(**arguments))) if callable(member) else member

    return _Attributes(fetch)


@dataclass(frozen=True)
class _ForTests(Decoder):
    """Gives real arrays and frames, as a figure gets them."""

    def _array(self, code: str, shape: tuple[int, ...], items: Any) -> Any:
        return np.array(super()._array(code, shape, items), object if code == "O" else code)

    def _real(self, handle: Handle, view: Any) -> Any:
        pieces, _ = marshal.loads(self.get_blob(handle[-1]))
        return pickle.loads(b"".join(map(self.get_blob, pieces)))

    def _object(self, handle: Handle, what: str) -> Any:
        return _Attributes(super()._object(handle, what).member)

    def _live(self, controls: dict[str, Any], origin: str, columns: dict[str, str]) -> Any:
        return _live_attributes(super()._live(controls, origin, columns))

    def _step(self, name: str, blobs: dict[str, str]) -> Any:
        return _Attributes(super()._step(name, blobs).member)
