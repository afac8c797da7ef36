"""Values whose form is chosen but whose language is not: the same value reads one way in prose, another in a link."""

import datetime
import re
from dataclasses import dataclass, field, replace
from typing import Any

from recounted.base.faults import Mistake
from recounted.base.text import UNPRINTABLE
from recounted.template.printed import Printed
from recounted.values.formatting import exact, is_list, is_number
from recounted.values.plain import Foreign, Measure, NotData, is_missing, to_json
from recounted.values.styles import Shown, Styled
from recounted.values.symbols import ASCII, Symbols
from recounted.values.writing import as_styled, write

UNDECODED = re.compile("[\ud800-\udfff]")  # what Python makes of a file name's bytes that are not UTF-8
NO_VALUE = "–"  # in a table


@dataclass(frozen=True)
class Joined(Shown):
    """What `~` and `join` give."""

    parts: list[Any]


@dataclass(frozen=True)
class Prose(Shown):
    """What a macro gives."""

    steps: str


@dataclass(frozen=True)
class Listing(Shown):
    text: str  # a line that names the language, then the code


@dataclass(frozen=True)
class Cell:
    value: Any
    expression: str = ""  # that would quote it alone
    names: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Table(Shown):
    rows: list[list[Cell]]  # the headings first
    label_columns: int


@dataclass(frozen=True)
class Writer:
    """One language's way to write values."""

    symbols: Symbols
    words: dict[str, str]

    def printed(self, value: Any, expression: str, names: list[str]) -> Printed:
        if isinstance(value, Listing):
            return Printed("listing", text=value.text)
        if isinstance(value, Table):
            rows = [
                [self._cell(cell, place < value.label_columns) for place, cell in enumerate(row)] for row in value.rows
            ]
            return Printed("table", rows=rows)
        text, data = self.text(value), _unrounded(value)
        numbers = _without_errors(data)
        is_prose = isinstance(value, Joined) or "listed" in as_styled(value).filters
        is_numbers = is_list(numbers) and not is_prose and bool(numbers) and all(map(is_number, numbers))
        kind = "number" if is_number(numbers) else "numbers" if is_numbers else "text"
        return Printed(kind, expression, names, text, self.plain(value), self._in_full(data), to_json(numbers))

    def plain(self, value: Any) -> str:
        return FOR_PROGRAMS.text(value)

    def text(self, value: Any) -> str:
        if UNDECODED.search(text := self._write(value)):
            raise Mistake(f"{text[:60]!r} holds bytes that are not UTF-8; rename that file, or decode it in values.py")
        return UNPRINTABLE.sub("\ufffd", text)

    def _cell(self, cell: Cell, is_label: bool) -> Printed:
        role = "label" if is_label else "cell"
        if is_missing(as_styled(cell.value).value):
            return Printed("text", cell.expression, cell.names, NO_VALUE, in_table=role)
        try:
            return replace(self.printed(cell.value, cell.expression, cell.names), in_table=role)
        except Mistake as mistake:
            raise Mistake(f"in the cell {cell.expression or 'of a heading'}, {mistake}") from None

    def _write(self, value: Any) -> str:
        return write(value, self.symbols, self._write_other)

    def _write_other(self, value: Any) -> str:
        match value:
            case Joined():
                return "".join(map(self._write, value.parts))
            case Shown():
                raise Mistake("a macro, table, listing or control stands alone between its braces")
            case bool():
                return self.words[str(value).lower()]
            case Foreign():
                raise Mistake(f"it is {value.what}, not data; quote one of its attributes")
            case NotData():
                raise Mistake(f"it is {value.what}, not data; make a number, text or date of it in values.py")
        return write(value, self.symbols)

    def _in_full(self, data: Any) -> str:
        """Return the numbers in a value, unrounded; nothing if it holds none."""
        if is_list(data):
            items = [item for item in data if self._in_full(item)]
            return self._in_full(items[0]) if len(items) == 1 else self._write(_exactly(items))
        if is_number(data):
            return exact(data, self.symbols)
        return self._write(_exactly(data)) if isinstance(data, Measure | datetime.timedelta) else ""


FOR_PROGRAMS = Writer(ASCII, {"true": "true", "false": "false"})


def _unrounded(value: Any) -> Any:
    """Return the data behind a value."""
    match value:
        case Styled():
            return _unrounded(value.value)
        case Joined():
            return _unrounded(value.parts)
    return [_unrounded(item) for item in value] if is_list(value) else value


def _without_errors(data: Any) -> Any:
    return list(map(_without_errors, data)) if is_list(data) else data.value if isinstance(data, Measure) else data


def _exactly(data: Any) -> Any:
    if is_list(data):
        return list(map(_exactly, data))
    return Styled(data, {"exact": {}}) if is_number(data) or isinstance(data, Measure) else data
