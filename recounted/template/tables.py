"""`table(data)`: a frame, a Series or a list of records as rows of quoted values."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from recounted.base import limits
from recounted.base.faults import Mistake
from recounted.template.labelled import column_name, unknown
from recounted.template.operations import member
from recounted.template.shown import Cell, Joined, Table
from recounted.values.formatting import is_list
from recounted.values.frames import Frame, Row, Series, as_typed, series_of
from recounted.values.plain import Measure, Record, is_missing
from recounted.values.styles import OF_LISTS, Filters, Styled
from recounted.values.writing import as_styled, grouped_alike, is_date, is_numeric

USAGE = 'write table(data), or table(data, columns=["a", "b"], headings=["A", "B"])'
Locate = Callable[[int, Any], tuple[str, str] | None]  # from a row and a column: the end of a name, and of code


@dataclass(frozen=True)
class _Grid:
    """Any data that a table can show."""

    rows: Sequence[Any]
    columns: dict[Any, Sequence[Any]]
    labels: Sequence[Any] = ()  # none if they are 0, 1, 2…
    levels: Sequence[Any] = ()  # the name of each level of the labels


def table(sources: Mapping[Any, list[str]], values: Mapping[str, Any], /, *arguments: Any, **named: Any) -> Table:
    """`sources` has the names that each argument rests on, by its position or keyword."""
    given = dict(zip(("data", "columns", "headings"), arguments, strict=False)) | named
    is_wrong = len(given) < len(arguments) + len(named) or given.keys() - {"data", "columns", "headings"}
    lists = [given[key] for key in ("columns", "headings") if given.get(key) is not None]
    if is_wrong or "data" not in given or not all(map(is_list, lists)):
        raise Mistake(USAGE)
    whole = as_styled(given["data"])
    grid = _grid(whole.value, given.get("columns"))
    for name in whole.filters.keys() & OF_LISTS:
        if not any(is_list(item) for items in grid.columns.values() for item in items):
            raise Mistake(f"{name} is for a list, and no cell holds one; write this table with a loop")
    roots = {root: _as_series(_resolve(root, values)) for root in sources.get(0, sources.get("data", []))}
    columns = [*_label_columns(grid, whole.filters, roots), *_data_columns(grid, whole.filters, roots)]
    headings = _headings(grid, given.get("headings"), sources.get(2, sources.get("headings", [])))
    return Table([headings, *map(list, zip(*columns, strict=True))], len(grid.levels))


def _grid(data: Any, wanted: Sequence[Any] | None) -> _Grid:
    data = _as_series(data)
    if not is_list(data):
        raise Mistake("table needs a frame, a Series or a list of records")
    if len(data) > limits.TABLE_CELLS:
        _check_size(len(data), 1)
    if isinstance(data, list) and data and all(isinstance(row, Row) and row.frame is data[0].frame for row in data):
        data = data[0].frame.take([row.position for row in data])  # as `sort` and `selectattr` leave a frame
    index = data.row_index if isinstance(data, Frame | Series) else None
    labels, levels = (index.labels, index.names) if index else ((), ())
    if isinstance(data, Frame):
        names = data.columns if wanted is None else [column_name(data, name) for name in wanted]
        names = [name for name in names if name in data.columns]  # a level of the labels is shown anyway
        _check_size(len(data), len(names) + len(levels))
        return _Grid(data, {name: data.column(name) for name in names}, labels, levels)
    if isinstance(data, Series):
        if wanted is not None and list(wanted) != [data.name]:
            raise Mistake("a Series has one column, so table takes no columns=; to name it, write headings=")
        return _Grid(data, {data.name: data}, labels, levels)
    records = list(map(_fields, data))
    known = list(dict.fromkeys(name for record in records for name in record))
    for name in wanted or ():
        if records and name not in known:
            raise unknown("column", name, known)
    names = known if wanted is None else list(wanted)
    _check_size(len(records), len(names))
    return _Grid(data, {name: [record.get(name) for record in records] for name in names})


def _as_series(data: Any) -> Any:
    """One row, or a dict of single values such as a Counter, is shown as a column."""
    if isinstance(data, Row):
        return data.as_series()
    is_flat = isinstance(data, dict) and not any(is_list(item) or isinstance(item, dict) for item in data.values())
    return series_of(data) if is_flat else data


def _fields(record: Any) -> dict[Any, Any]:
    if isinstance(record, dict | Record):
        return record if isinstance(record, dict) else vars(record)
    if not is_list(record):
        raise Mistake(f"each row of a table is a record, such as a dict, and not {record!r}")
    return dict(zip(getattr(record, "_fields", range(len(record))), record, strict=True))


def _check_size(rows: int, columns: int) -> None:
    if columns > limits.COLUMNS or rows * columns > limits.TABLE_CELLS:
        raise Mistake(
            f"a table of {rows:,} rows is past the limit of {limits.TABLE_CELLS:,} cells in {limits.COLUMNS} columns; "
            "show a part, as in table(data[:20], columns=[…]), or link to a file"
        )
    if not columns:
        raise Mistake("this table has no columns; test for an empty list with {% if … %}, and say it in words")


def _headings(grid: _Grid, given: Sequence[Any] | None, names: list[str]) -> list[Cell]:
    """The headings of the labels may be left out."""
    own = [*grid.levels, *grid.columns]
    if given is not None and len(given) not in (len(own), len(grid.columns)):
        shown = ", ".join("the labels" if name is None else repr(name) for name in own[:10])
        raise Mistake(f"there are {len(given)} headings for {len(own)} columns: {shown}")
    kept = [Cell(_heading(name)) for name in own[: len(own) - len(given or ())]]
    return kept + [Cell(text, f"headings[{place}]" if names else "", names) for place, text in enumerate(given or ())]


def _heading(name: Any) -> Any:
    if not isinstance(name, tuple):
        return "" if is_missing(name) else name
    return Joined([part for level in name if level != "" for part in (" ", _heading(level))][1:])


def _label_columns(grid: _Grid, filters: Filters, roots: dict[str, Any]) -> Iterator[list[Cell]]:
    """Of the filters, only `date` is for labels too."""
    dates = {name: given for name, given in filters.items() if name == "date"}
    for level, name in enumerate(grid.levels):
        names = [root + _labels_name(data, name) for root, data in roots.items()]
        labels = [label[level] for label in grid.labels] if len(grid.levels) > 1 else grid.labels
        yield [Cell(value, names[0] if names else "", names) for value in _styled(labels, dates)]


def _labels_name(data: Any, level: Any) -> str:
    if isinstance(data, Frame) and level in data.fields:
        return f".{level}"
    return ".index" if isinstance(data, Frame | Series) else ""


def _data_columns(grid: _Grid, filters: Filters, roots: dict[str, Any]) -> Iterator[list[Cell]]:
    locators = {root: _locator(grid, data) for root, data in roots.items()}
    for name, items in grid.columns.items():
        cells = []
        for row, value in enumerate(_styled(items, filters)):
            found = {root: locate(row, name) for root, locate in locators.items()}
            code = next((root + place[1] for root, place in found.items() if place), f"table[{row}][{name!r}]")
            cells.append(Cell(value, code, [root + (place[0] if place else "") for root, place in found.items()]))
        yield cells


def _styled(items: Sequence[Any], filters: Filters) -> list[Styled]:
    """Give each cell the filters that are for its kind."""
    dates = {name: given for name, given in filters.items() if name == "date"}
    of_lists = {name: given for name, given in filters.items() if name != "date"}
    numbers = {name: given for name, given in of_lists.items() if name not in OF_LISTS}
    cells = []
    for own in map(as_styled, items):
        value = own.value
        if isinstance(value, Measure) and is_missing(value.error):  # as for a group of one
            own = replace(own, value=replace(value, error=None))
        given = numbers if is_numeric(value) else dates if is_date(value) else of_lists if is_list(value) else {}
        cells.append(as_styled(Styled(own, given)))
    return grouped_alike(cells)


def _resolve(root: str, values: Mapping[str, Any]) -> Any:
    """Return the value with a name such as "fit.params"; nothing where the name does not tell, as in a loop."""
    first, *parts = root.split(".")
    with suppress(Mistake, LookupError, TypeError):
        return reduce(member, (int(part) if part.isdigit() else part for part in parts), values[first])
    return None


def _locator(grid: _Grid, source: Any) -> Locate:
    """Return a way to find a cell in a value that the table rests on, however its rows were picked or sorted."""
    rows = grid.rows

    def by_label(row: int, column: Any) -> tuple[str, str] | None:
        assert isinstance(rows, Frame | Series)
        label, column = as_typed(rows.labels[row]), as_typed(column)
        path = ".".join(map(str, label)) if isinstance(label, tuple) else label
        if isinstance(source, Series):
            return f".{path}", f".loc[{label!r}]"
        return (f".{column}.{path}", f".loc[{label!r}, {column!r}]") if column in names else None

    def by_identity(row: int, column: Any) -> tuple[str, str] | None:
        place = places.get(id(rows[row]))
        return None if place is None else (f".{place}.{column}", f"[{place}][{column!r}]")

    if isinstance(rows, Frame | Series) and isinstance(source, Frame | Series):
        names = set(map(as_typed, source.fields)) if isinstance(source, Frame) else set()
        return by_label
    if source is rows:
        return lambda row, column: (f".{row}.{column}", f"[{row}][{column!r}]")
    places = {id(record): place for place, record in enumerate(source)} if isinstance(source, list | tuple) else {}
    return by_identity
