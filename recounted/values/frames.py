"""A DataFrame and a Series as a page sees them, whichever library made them."""

import datetime
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

from recounted.values.plain import Array, Period, array_of


@dataclass(frozen=True)
class Index:
    """The labels of rows, where they are not just 0, 1, 2…"""

    labels: Array  # tuples, where there are several levels
    names: list[Any]  # one for each level; None for a level that has no name

    @cached_property
    def places(self) -> dict[Any, list[int]]:
        """The positions of each label as it is typed. A label may repeat."""
        places: dict[Any, list[int]] = {}
        for place, label in enumerate(self.labels):
            places.setdefault(as_typed(label), []).append(place)
        return places


def as_typed(label: Any) -> Any:
    """A page has no way to type a date or a period but as text: "2026-03-01", "2026Q1"."""
    match label:
        case tuple():
            return tuple(map(as_typed, label))
        case datetime.date():
            return str(label).removesuffix(" 00:00:00")
        case Period():
            return label.text
    return label


class Series(Array):
    def __init__(self, items: Array, index: Index | None, name: Any, labels: Sequence[Any] | None = None) -> None:
        vars(self).update(vars(items))
        self.row_index, self.name = index, name
        self.labels: Sequence[Any] = labels or (index.labels if index else range(len(self)))

    def take(self, places: Sequence[int], without_levels: int = 0) -> Series:
        index = _part(self, places, without_levels)
        return Series(array_of([self[place] for place in places]), index, self.name, _labels_at(self, places, index))


def series_of(items: dict[Any, Any], name: Any = None) -> Series:
    return Series(array_of(list(items.values())), Index(array_of(list(items)), [None]), name)


class Row(dict[Any, Any]):
    frame: Frame
    position: int

    @property
    def label(self) -> Any:
        return self.frame.labels[self.position]

    def as_series(self) -> Series:
        return series_of({name: self[name] for name in self.frame.columns}, self.label)


class Frame(Sequence[Row]):
    """A list of records, whose columns are loaded when first read."""

    def __init__(
        self, columns: Mapping[Any, Callable[[], Array]], labels: Sequence[Any], index: Index | None, levels: int
    ) -> None:
        self.labels, self.row_index = labels, index
        self.fields = list(columns)  # of a row: the index's named levels, then the columns
        self.columns = self.fields[levels:]
        self._levels, self._load = levels, {name: cache(load) for name, load in columns.items()}

    def column(self, name: Any) -> Series:
        return Series(self._load[name](), self.row_index, name, self.labels)

    def take(self, places: Sequence[int], without_levels: int = 0) -> Frame:
        def part(name: Any) -> Array:
            return self.column(name).take(places)

        columns = {name: partial(part, name) for name in self.fields}
        index = _part(self, places, without_levels)
        return Frame(columns, _labels_at(self, places, index), index, self._levels)

    def select(self, names: Sequence[Any]) -> Frame:
        levels = [name for name in self.fields[: self._levels] if name not in names]
        return Frame({name: self._load[name] for name in (*levels, *names)}, self.labels, self.row_index, len(levels))

    def __len__(self) -> int:
        return len(self.labels)

    def __iter__(self) -> Iterator[Row]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, position: Any) -> Any:
        if isinstance(position, slice):
            return self.take(range(len(self))[position])
        row = Row({name: load()[position] for name, load in self._load.items()})
        row.frame, row.position = self, range(len(self))[position]
        return row

    def __repr__(self) -> str:
        return f"<a frame of {len(self)} rows, with the columns {self.columns}>"


def _labels_at(whole: Series | Frame, places: Sequence[int], index: Index | None) -> Sequence[Any]:
    """Without an index, a row is known by its position in the whole."""
    return index.labels if index else [whole.labels[place] for place in places]


def _part(whole: Series | Frame, places: Sequence[int], without_levels: int) -> Index | None:
    if not whole.row_index:
        return None
    labels, names = [whole.labels[place] for place in places], whole.row_index.names[without_levels:]
    if without_levels:
        labels = [label[without_levels:] if len(names) > 1 else label[-1] for label in labels]
    return Index(array_of(labels), names)
