"""The members of a frame or a Series: by column, by label and by position, as pandas spells them."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from recounted.base.faults import Mistake
from recounted.values.formatting import is_list, is_number
from recounted.values.frames import Frame, Series, as_typed
from recounted.values.plain import NotData

SEARCHED = 10_000  # labels, for the nearest to one that is unknown
# What an analyst types from habit.
PANDAS_METHODS = ("mean", "median", "std", "var", "sum", "min", "max", "count", "round", "describe", "head", "T")


@dataclass(repr=False)
class Locator(NotData):
    """What `.loc` and `.iloc` give."""

    owner: Frame | Series
    by_label: bool
    what = "a way to pick rows, as in .loc['a'] or .iloc[0]"

    def pick(self, key: Any) -> Any:
        owner, rows = self.owner, _by_label if self.by_label else _by_position
        is_pair = isinstance(owner, Frame) and isinstance(key, tuple) and len(key) == 2
        if not is_pair or (self.by_label and _places(owner, key)):
            return rows(owner, key)
        assert isinstance(owner, Frame)
        columns = key[1] if self.by_label else _by_position(owner.columns, key[1])
        if isinstance(columns, slice):
            names = [as_typed(name) for name in owner.columns]
            first, last = (end if end is None else column_name(owner, end) for end in (columns.start, columns.stop))
            start, stop = (None if end is None else names.index(as_typed(end)) for end in (first, last))
            columns = owner.columns[start : stop if stop is None else stop + 1 : columns.step]
        return rows(_columns(owner, columns), key[0])


def frame_member(frame: Frame, key: Any) -> Any:
    """A column's name beats ours."""
    is_column = not isinstance(key, slice | list) and as_typed(key) in map(as_typed, frame.fields)
    if isinstance(key, slice) or (type(key) is int and -len(frame) <= key < len(frame)):
        if is_column:
            advice = f"write .iloc[{key}] for the row, or .loc[:, {key}] for the column"
            raise Mistake(f"{key} is both a row's position and a column's name; {advice}")
        return frame[key]
    if type(key) is int and not any(type(name) is int for name in frame.fields):
        return _by_position(frame, key)
    own = _shared_members(frame) | {
        "columns": frame.columns,
        "shape": (len(frame), len(frame.columns)),
        "size": len(frame) * len(frame.columns),
        "items": lambda: [(name, frame.column(name)) for name in frame.columns],
        "iterrows": lambda: zip(frame.labels, frame, strict=True),
    }
    if not is_column and isinstance(key, str):
        if key in own:
            return own[key]
        if _places(frame, key):
            raise Mistake(f"{key!r} is a row's label, and not a column; write .loc[{key!r}]")
    return _columns(frame, key)


def series_member(series: Series, key: Any) -> Any:
    """A label beats our names."""
    places = _places(series, key) if series.row_index else []
    is_position = type(key) is int and -len(series) <= key < len(series)
    if is_position and places != [key] and (places or (key >= 0 and _has_small_labels(series))):
        problem = "is both a position and a label" if places else "is a position, but could be taken for a label"
        raise Mistake(f"{key} {problem} of this Series; write .iloc[{key}] or .loc[{key}]")
    if isinstance(key, slice) or (not places and (is_position or (type(key) is int and not _has_numbers(series)))):
        return _by_position(series, key)
    own = _shared_members(series) | {
        "name": series.name,
        "shape": series.shape,
        "size": series.size,
        "ndim": 1,
        "values": series,
        "items": lambda: zip(series.labels, series, strict=True),
        "keys": lambda: series.labels,
    }
    return own[key] if not places and isinstance(key, str) and key in own else _by_label(series, key)


def has_label(owner: Frame | Series, label: Any) -> bool:
    return bool(owner.row_index and _places(owner, label))


def _shared_members(owner: Frame | Series) -> dict[str, Any]:
    return {"index": owner.labels, "loc": Locator(owner, True), "iloc": Locator(owner, False), "empty": not owner}


def _has_numbers(series: Series) -> bool:
    return bool(series.row_index and series) and is_number(series.labels[0])


def _has_small_labels(series: Series) -> bool:
    """In the counts of a die's faces, counts[2] must not be the third item just because no 2 was thrown."""
    return _has_numbers(series) and any(type(label) is int and 0 <= label <= len(series) for label in series.labels)


def _columns(frame: Frame, key: Any) -> Any:
    if is_list(key) and not isinstance(key, tuple):
        return frame.select([column_name(frame, name) for name in key])
    return frame.column(column_name(frame, key))


def column_name(frame: Frame, key: Any) -> Any:
    names = {as_typed(name): name for name in frame.fields}
    if as_typed(key) not in names:
        raise unknown("column", key, list(names))
    return names[as_typed(key)]


def _by_position(owner: Any, key: Any) -> Any:
    if isinstance(key, slice):
        return owner[key] if isinstance(owner, list) else owner.take(range(len(owner))[key])
    if type(key) is not int:
        raise Mistake(f"a position is a whole number, not {key!r}; for a label, write .loc[…]")
    if not -len(owner) <= key < len(owner):
        raise Mistake(f"there is no item {key} among {len(owner)}; the first is 0")
    return owner[key]


def _by_label(owner: Frame | Series, key: Any) -> Any:
    """As in pandas, a slice includes its end, and a label that repeats gives all its rows."""
    if isinstance(key, slice):
        start = None if key.start is None else _found(owner, key.start)[0]
        stop = None if key.stop is None else _found(owner, key.stop)[-1] + 1
        if key.step is not None:
            raise Mistake("a slice of labels takes no step; write .iloc[…], or slice it in values.py")
        return owner.take(range(len(owner))[start:stop])
    if is_list(key) and not isinstance(key, tuple):
        return owner.take([place for label in key for place in _found(owner, label)])
    places, given = _found(owner, key), len(key) if isinstance(key, tuple) else 1
    if owner.row_index and given < len(owner.row_index.names):
        return owner.take(places, without_levels=given)
    return owner[places[0]] if len(places) == 1 else owner.take(places)


def _found(owner: Frame | Series, label: Any) -> list[int]:
    if places := _places(owner, label):
        return places
    labels = [as_typed(each) for each in owner.labels[:SEARCHED]]
    is_outer = bool(owner.row_index and len(owner.row_index.names) > 1) and not isinstance(label, tuple)
    raise unknown("label", label, list(dict.fromkeys(each[0] for each in labels)) if is_outer else labels)


def _places(owner: Frame | Series, label: Any) -> list[int]:
    """Return the rows with this label, or whose label of several levels begins with it."""
    label, index = as_typed(label), owner.row_index
    parts = label if isinstance(label, tuple) else (label,)
    if any(isinstance(part, slice) or (is_list(part) and not isinstance(part, tuple)) for part in parts):
        return []
    if not index:
        return [owner.labels.index(label)] if type(label) is int and label in owner.labels else []
    if len(parts) < len(index.names):
        return sorted(place for each, own in index.places.items() if each[: len(parts)] == parts for place in own)
    return index.places.get(label, [])


def unknown(what: str, key: Any, known: Sequence[Any]) -> Mistake:
    """Return the fault for a column or a label that is not there, with the nearest that is."""
    by_text = {str(each): each for each in known}
    if is_number(key) and all(map(is_number, known)):
        nearest = sorted(known, key=lambda each: abs(float(each) - float(key)))
    else:
        nearest = [by_text[text] for text in get_close_matches(str(key), by_text)]
    if isinstance(key, str) and key in PANDAS_METHODS:
        advice = "a page has none of pandas's methods, so compute this in values.py"
    elif nearest:
        advice = f"did you mean {nearest[0]!r}?"
    else:
        advice = f"the {what}s are {', '.join(map(repr, known[:8]))}" + ", …" * (len(known) > 8)
    return Mistake(f"there is no {what} {key!r}; {advice}")
