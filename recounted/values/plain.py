"""The forms in which a page sees an author's results, beside Python's own numbers, text, dates, lists and dicts."""

import datetime
import math
import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from numbers import Rational
from types import SimpleNamespace
from typing import Any

PACKED = "?bBhHiIlLqQefd"  # the type codes that NumPy and struct share

Handle = tuple[str, str, str]  # of a pickled object: the script that made it, its page, and its blob


class Record(SimpleNamespace):
    """A dataclass's fields and properties, or a step's results."""


class NotData:
    """Stands for a function, a module or any other object that cannot be quoted."""

    def __init__(self, what: str) -> None:
        self.what = what

    def __repr__(self) -> str:
        return f"<{self.what}, which is not data>"


class Foreign(NotData):
    """An object, such as a fitted model, or a step. It is not data, but its public attributes may be."""

    def __init__(self, what: str, member: Callable[[str], Any]) -> None:
        super().__init__(what)
        self.member = member  # fetches one when it is asked for, or raises a Mistake


@dataclass(frozen=True)
class Measure:
    """A number with an uncertainty, a unit, or both."""

    value: Any
    error: Any  # or None
    unit: str  # its symbol, or nothing


@dataclass(frozen=True, order=True)
class Bin:
    """A pandas Interval, such as `cut` gives."""

    left: Any
    right: Any
    closed: str  # "left", "right", "both" or "neither"

    def enclose(self, ends: str) -> str:
        return {"left": "[{})", "right": "({}]", "both": "[{}]", "neither": "({})"}[self.closed].format(ends)


@dataclass(frozen=True, order=True)
class Period:
    """A pandas Period, such as a month or a quarter."""

    start: datetime.datetime
    frequency: str  # as pandas names it: "Y-DEC", "Q-DEC", "M", "W-SUN", "D", "h"…
    text: str  # as pandas writes it: "2026Q1"

    @property
    def follows_calendar(self) -> bool:
        """A week or a fiscal year may begin in one year and be named for the next."""
        return "-" not in self.frequency or self.frequency.endswith("-DEC")


class Array(Sequence[Any]):
    """A NumPy array. Items are unpacked on demand, as most of a large one is never quoted."""

    def __init__(self, code: str, shape: tuple[int, ...], items: Any, start: int = 0) -> None:
        self.shape, self.size, self.ndim = shape, math.prod(shape), len(shape)
        self._code, self._items, self._start = code, items, start

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        code: Any = self._code
        if self.ndim > 1 or code in "ef":
            return map(self.__getitem__, range(len(self)))
        items: Sequence[Any] = memoryview(self._items).cast(code) if code in PACKED else self._items
        return iter(items[self._start : self._start + len(self)])

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, tuple):
            picked, rest = self[index[0]], index[1:]
            if rest and isinstance(index[0], slice):
                return [row[rest] for row in picked]
            return picked[rest] if rest else picked
        if isinstance(index, slice):
            return [self[row] for row in range(len(self))[index]]
        position = self._start + range(len(self))[index] * math.prod(self.shape[1:])
        if self.ndim > 1:
            return Array(self._code, self.shape[1:], self._items, position)
        if self._code not in PACKED:
            return self._items[position]
        (item,) = struct.unpack_from(self._code, self._items, position * struct.calcsize(self._code))
        return _shortest(item, self._code) if self._code in "ef" else item

    def __repr__(self) -> str:
        return repr(list(self))


def array_of(items: Sequence[Any]) -> Array:
    return Array("O", (len(items),), items)


def is_missing(value: Any) -> bool:
    """pandas's NA and NaT have become None."""
    value = value.value if isinstance(value, Measure) else value
    return value is None or (isinstance(value, float | Decimal) and value != value)


def _shortest(value: float, code: str) -> float:
    """Return the shortest decimal that means the same narrow float: float32(0.1) is 0.1."""
    for digits in range(1, 10):
        candidate = float(f"{value:.{digits}g}")
        try:
            if struct.pack(code, candidate) == struct.pack(code, value):
                return candidate
        except OverflowError:
            continue
    return value


def to_json(value: Any) -> Any:
    """Return decoded data in JSON's types. Raises TypeError for what is not data."""
    match value:
        case None | bool() | int() | float() | str():
            return value
        case Decimal() | Rational():
            return float(value)
        case datetime.date():
            return value.isoformat()
        case datetime.timedelta():
            return value.total_seconds()
        case Period():
            return value.text
        case Bin():
            return value.enclose(f"{value.left}, {value.right}")
        case Record() | Measure():
            return to_json(vars(value))
        case dict():
            return {str(key): to_json(item) for key, item in value.items()}
        case Sequence():
            return [to_json(item) for item in value]
    raise TypeError(f"{value!r} cannot be written as JSON")
