"""A DataFrame and a Series as a page sees them, whichever library made them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from recounted.values.plain import Array


@dataclass(frozen=True)
class Index:
    """The labels of rows, where they are not just 0, 1, 2…"""

    labels: Array  # tuples, where there are several levels
    names: list[Any]  # one for each level; None for a level that has no name

    @cached_property
    def places(self) -> dict[Any, list[int]]:
        """The positions of each label, which may repeat."""
        places: dict[Any, list[int]] = {}
        for place, label in enumerate(self.labels):
            places.setdefault(label, []).append(place)
        return places


class Series(Array):
    def __init__(self, items: Array, index: Index | None, name: Any) -> None:
        vars(self).update(vars(items))
        self.row_index, self.name, self.labels = index, name, index.labels if index else ()


class Row(dict[Any, Any]):
    label: Any


class Frame(Sequence[Row]):
    """A list of records, whose columns are loaded when first read."""

    def __init__(
        self, columns: Mapping[Any, Callable[[], Array]], length: int, index: Index | None, levels: int
    ) -> None:
        self.row_index, self.labels = index, index.labels if index else ()
        self.fields = list(columns)  # of a row: the index's named levels, then the columns
        self.columns = self.fields[levels:]
        self._length, self._load = length, {name: cache(load) for name, load in columns.items()}

    def column(self, name: Any) -> Series:
        return Series(self._load[name](), self.row_index, name)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Row]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, position: Any) -> Any:
        if isinstance(position, slice):
            return [self[place] for place in range(len(self))[position]]
        row = Row({name: load()[position] for name, load in self._load.items()})
        row.label = (self.labels or range(len(self)))[position]
        return row

    def __repr__(self) -> str:
        return f"<a frame of {len(self)} rows, with the columns {self.columns}>"
