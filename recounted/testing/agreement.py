"""Compare a page's value with a test's. Nothing is broadcast or converted, so a wrong shape or kind differs."""

import math
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace
from typing import Any

import pytest

from recounted.base.faults import Mistake, suggestion
from recounted.testing.parts import Path, fields_of, is_list, labels_of, parts_of
from recounted.values.decoding import decode
from recounted.values.encoding import encode
from recounted.values.frames import Frame, Series, as_typed
from recounted.values.plain import Array, Foreign, Measure, NotData, is_missing

APPROXIMATELY = type(pytest.approx(0)).__mro__[-2]  # what every pytest.approx is
WHOLE: list[Path] = [()]


@dataclass(frozen=True)
class Tolerance:
    rel: float
    abs: float


class Comparison:
    """Gathers `differences`. `quoted_fields` are those to read from a test's object that stands for one of the page."""

    def __init__(self, tolerance: Tolerance, quoted_fields: Callable[[], Collection[str]]) -> None:
        self._is_close = partial(math.isclose, rel_tol=tolerance.rel, abs_tol=tolerance.abs)
        self._quoted_fields = quoted_fields
        self.differences: list[tuple[str, str]] = []  # a name such as "rows[2].mass", and what is wrong with it

    def compare(self, name: str, actual: Any, expected: Any) -> list[Path]:
        """Return the parts of `actual` that were compared."""
        try:
            return self._compare(name, actual, expected)
        except Mistake as mistake:
            self.differences.append((name, str(mistake)))
            return []

    def _compare(self, name: str, actual: Any, expected: Any) -> list[Path]:
        if type(actual) is NotData:
            raise Mistake(f"is {actual.what}, which is not data")
        if isinstance(expected, APPROXIMATELY):
            _require((list(actual) if is_list(actual) else actual) == expected, actual, expected)
            return WHOLE
        if isinstance(actual, Frame):
            return self._frame(name, actual, _plain(expected))
        if is_list(actual) and (is_list(items := _plain(expected))):
            return self._items(name, actual, items)
        if isinstance(actual, Foreign) or fields_of(actual) is not None:
            return self._record(name, actual, self._fields(actual, expected))
        _require(self._agree(actual, expected := _plain(expected)), actual, expected)
        return WHOLE

    def _agree(self, actual: Any, expected: Any) -> bool:
        if isinstance(actual, Measure) and isinstance(expected, Measure):
            return all(map(self._agree, vars(actual).values(), vars(expected).values(), strict=True))
        if is_list(actual) or is_list(expected) or isinstance(expected, Frame):
            return False
        if is_missing(actual) or is_missing(expected):
            return is_missing(actual) and is_missing(expected)
        if hasattr(actual, "__float__") and hasattr(expected, "__float__"):
            with suppress(OverflowError, TypeError):  # beyond any float; or complex, or a symbol
                return self._is_close(actual, expected)
        return type(expected) is type(actual) and bool(actual == expected)

    def _items(self, name: str, actual: Any, expected: Any) -> list[Path]:
        if len(actual) != len(expected):
            raise Mistake(f"has {len(actual)} items on the page, but {len(expected)} in the test")
        _compare_labels(actual, expected)
        if isinstance(actual, Array) and isinstance(expected, Array):
            with suppress(OverflowError, TypeError):  # the quick way is only for numbers
                if all(map(self._is_close, actual, expected, strict=True)):
                    return WHOLE
        keys = getattr(actual, "_fields", None) or labels_of(actual) or range(len(actual))
        compared = [self.compare(f"{name}[{key!r}]", *pair) for key, *pair in zip(keys, actual, expected, strict=True)]
        if all(paths == WHOLE for paths in compared) and not hasattr(actual, "_fields"):
            return WHOLE
        return [(str(key), *path) for key, paths in zip(keys, compared, strict=True) for path in paths]

    def _frame(self, name: str, actual: Frame, expected: Any) -> list[Path]:
        if isinstance(expected, Frame | list | tuple) and len(actual) != len(expected):
            raise Mistake(f"has {len(actual)} rows on the page, but {len(expected)} in the test")
        if isinstance(expected, list | tuple):
            rows = [self._fields(actual, row) for row in expected]
            columns = dict.fromkeys(key for row in rows for key in row)
            if any(len(row) < len(columns) for row in rows):
                raise Mistake("is a frame, so each of the test's rows needs the same fields")
            return self._record(name, actual, {key: [row[key] for row in rows] for key in columns}) if rows else WHOLE
        _compare_labels(actual, expected)
        return self._record(name, actual, self._fields(actual, expected))

    def _record(self, name: str, actual: Any, expected: Mapping[Any, Any]) -> list[Path]:
        fields, compared = fields_of(actual), list[Path]()
        if not expected and fields != {}:
            raise Mistake("is given no field to check")
        for key, item in expected.items():
            if fields is not None and key not in fields:
                raise Mistake(f"has no {key!r}{suggestion(str(key), map(str, fields))}")
            try:
                part = actual.member(str(key)) if fields is None else fields[key]
            except Mistake as mistake:
                raise Mistake(f"cannot be checked: {mistake}") from None
            compared += [(str(key), *path) for path in self.compare(f"{name}.{key}", part, item)]
        return compared or WHOLE

    def _fields(self, actual: Any, expected: Any) -> Mapping[Any, Any]:
        """Return what a test's value says of a record. An object may have other attributes too."""
        if isinstance(expected, Mapping):
            return {as_typed(decode(encode(key))): item for key, item in expected.items()}
        if isinstance(expected, SimpleNamespace):
            return vars(expected)
        if isinstance(plain := _plain(expected), Frame | Series):
            return fields_of(plain) or {}
        names = self._quoted_fields() if isinstance(actual, Foreign) else parts_of(actual)
        shared = {name: getattr(expected, name) for name in names if hasattr(expected, name)}
        shared = {name: item for name, item in shared.items() if not callable(item)}
        if not shared or hasattr(expected, "__float__"):
            raise Mistake(f"has fields, but the test gives {_shown(expected)}; name them in a dict")
        return shared


def _plain(value: Any) -> Any:
    """Return a library's arrays, frames and scalars in the forms that a page sees. Containers are left to `compare`."""
    if value is None or type(value) in (bool, int, float, list, tuple, dict) or isinstance(value, Frame | Series):
        return value
    if getattr(value, "dtype", None) == "O" and type(value).__name__ == "ndarray":
        return value.tolist()  # encoding would lose numbers that it does not know, such as mpmath's
    plain = decode(encode(value))
    return value if isinstance(plain, NotData) else plain


def _compare_labels(actual: Any, expected: Any) -> None:
    """A test that gives no labels goes by position."""
    if (own := labels_of(actual)) and (labels := labels_of(expected)) and own != labels:
        raise Mistake(f"has the labels {_shown(own)} on the page, but {_shown(labels)} in the test")


def _require(agrees: bool, actual: Any, expected: Any) -> None:
    if not agrees:
        raise Mistake(f"is {_shown(actual)} on the page, but {_shown(expected)} in the test")


def _shown(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= 100 else text[:100] + "…"
