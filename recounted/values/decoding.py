"""Undo `encoding`."""

import datetime
import marshal
from collections import namedtuple
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from typing import Any

from recounted.base.faults import Mistake, suggestion
from recounted.values.frames import Frame, Index, Series
from recounted.values.live import Control, Grid, Live, Results
from recounted.values.plain import PACKED, Array, Bin, Foreign, Handle, Measure, NotData, Period, Record


def to_bytes(encoded: Any) -> bytes:
    return marshal.dumps(encoded, 2)  # later versions mark shared objects, so equal values could give unequal bytes


@dataclass(frozen=True)
class Decoder:
    """Gives values as a page sees them."""

    get_blob: Callable[[str], bytes]
    # Has a worker read an attribute of a pickled object, or with no name the object itself. Returns a blob.
    inspect: Callable[[Handle, str], str]

    def load(self, blob: str) -> Any:
        return self.decode(marshal.loads(self.get_blob(blob)))

    def decode(self, data: Any) -> Any:
        match data:
            case list():
                return list(map(self.decode, data))
            case tuple((tag, *parts)):
                return getattr(self, f"_{tag}")(*parts)
        return data

    def _array(self, code: str, shape: tuple[int, ...], items: Any) -> Any:
        return Array(code, shape, items if code in PACKED else self.decode(items))

    def _series(self, items: Any, index: Any, name: Any) -> Any:
        return Series(self.decode(items), self._index(index), self.decode(name))

    def _frame(self, columns: list[Any], length: int, index: Any, levels: int) -> Any:
        loaders = {self._key(name): partial(self.decode, column) for name, column in columns}
        if len(loaders) < len(columns):
            return NotData("a frame in which two columns have one name")
        found = self._index(index)
        return Frame(loaders, found.labels if found else range(length), found, levels)

    def _index(self, index: Any) -> Index | None:
        return index and Index(*map(self.decode, index))

    def _real(self, handle: Handle, view: Any) -> Any:
        return self.decode(view)

    def _later(self, handle: Handle) -> Any:
        return self.load(self.inspect(handle, ""))

    def _object(self, handle: Handle, what: str) -> Any:
        return Foreign(what, cache(lambda name: self.load(self.inspect(handle, name))))

    def _step(self, name: str, blobs: dict[str, str]) -> Any:
        def member(key: str) -> Any:
            if key not in blobs:
                raise Mistake(f"the step {name} has no {key!r}{suggestion(key, blobs)}")
            return self.load(blobs[key])

        return Foreign("a step", cache(member))

    def _live(self, controls: dict[str, Any], origin: str, columns: dict[str, str]) -> Any:
        grid = Grid({key: Control(*parts) for key, parts in controls.items()})
        column = cache(lambda field: marshal.loads(self.get_blob(columns[field])))
        return Live(Results(grid, origin, list(columns), column, self.decode), grid.opening)

    def _blob(self, name: str) -> Any:
        return self.load(name)

    def _tuple(self, items: list[Any]) -> Any:
        return tuple(self.decode(items))

    def _dict(self, pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
        return {self._key(key): self.decode(item) for key, item in pairs}

    def _key(self, data: Any) -> Any:
        return _hashable(self.decode(data))

    def _record(self, pairs: list[tuple[Any, Any]]) -> Any:
        return Record(**self._dict(pairs))

    def _row(self, pairs: list[tuple[Any, Any]], properties: list[tuple[Any, Any]]) -> Any:
        fields = self._dict(pairs)
        return type("Row", (namedtuple("Row", fields, rename=True),), self._dict(properties))(*fields.values())

    def _period(self, start: str, frequency: str, text: str) -> Any:
        return Period(datetime.datetime.fromisoformat(start), frequency, text)

    def _bin(self, left: Any, right: Any, closed: str) -> Any:
        return Bin(self.decode(left), self.decode(right), closed)

    def _measure(self, value: Any, error: Any, unit: str) -> Any:
        return Measure(self.decode(value), self.decode(error), unit)

    _decimal, _fraction, _duration, _other = Decimal, Fraction, datetime.timedelta, NotData
    _date, _datetime = datetime.date.fromisoformat, datetime.datetime.fromisoformat


def decode(data: Any) -> Any:
    """Decode what was encoded without a shelf."""
    return Decoder(_unreachable, _unreachable).decode(data)


def _unreachable(*_: Any) -> Any:
    raise AssertionError("nothing was shelved")


def _hashable(key: Any) -> Any:
    return tuple(map(_hashable, key)) if isinstance(key, list) else repr(key) if isinstance(key, Record) else key
