"""Values whose form is chosen but whose language is not: the same value reads one way in prose, another in a link."""

import datetime
import re
from dataclasses import dataclass
from typing import Any

from recounted.base.faults import Mistake
from recounted.base.text import UNPRINTABLE
from recounted.template.printed import Printed
from recounted.values.formatting import is_list, is_number, join, show
from recounted.values.plain import Foreign, Measure, NotData, to_json
from recounted.values.symbols import ASCII, Symbols

UNDECODED = re.compile("[\ud800-\udfff]")  # what Python makes of a file name's bytes that are not UTF-8
EXAMPLES = {"currency": '"USD"', "date": '"yMMMM"', "exact": "", "number": ""}


class Shown:
    """Nothing more can be computed from one of these."""


@dataclass(frozen=True)
class Styled(Shown):
    """What `x | fixed(2)` gives."""

    value: Any
    style: str
    arguments: tuple[Any, ...]
    named: dict[str, Any]

    def each(self) -> list["Styled"]:
        return [Styled(item, self.style, self.arguments, self.named) for item in self.value]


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
class Writer:
    """One language's way to write values."""

    symbols: Symbols
    words: dict[str, str]

    def printed(self, value: Any, expression: str, names: list[str]) -> Printed:
        if isinstance(value, Listing):
            return Printed("listing", text=value.text)
        text, data = self.text(value), _unrounded(value)
        is_numbers = is_list(data) and not isinstance(value, Joined) and bool(data) and all(map(is_number, data))
        kind = "number" if is_number(data) else "numbers" if is_numbers else "text"
        return Printed(kind, expression, names, text, self.plain(value), self._in_full(data), to_json(data))

    def plain(self, value: Any) -> str:
        return FOR_PROGRAMS.text(value)

    def text(self, value: Any) -> str:
        if UNDECODED.search(text := self._write(value)):
            raise Mistake(f"{text[:60]!r} holds bytes that are not UTF-8; rename that file, or decode it in values.py")
        return UNPRINTABLE.sub("\ufffd", text)

    def _write(self, value: Any) -> str:
        match value:
            case Styled():
                try:
                    return show(value.value, self.symbols, value.style, *value.arguments, **value.named)
                except TypeError:
                    raise Mistake(
                        f"{value.style} is written as {value.style}({EXAMPLES.get(value.style, 2)})"
                    ) from None
            case Joined():
                return "".join(map(self._write, value.parts))
            case Shown():
                raise Mistake("a macro or a listing stands alone between its braces")
            case bool():
                return self.words[str(value).lower()]
            case Foreign():
                raise Mistake(f"it is {value.what}, not data; quote one of its attributes")
            case NotData():
                raise Mistake(f"it is {value.what}, not data; make a number, text or date of it in values.py")
        return join(value, self.symbols, self._write) if is_list(value) else show(value, self.symbols)

    def _in_full(self, data: Any) -> str:
        """Return the numbers in a value, unrounded; nothing if it holds none."""
        if is_list(data):
            items = [item for item in data if self._in_full(item)]
            return self._in_full(items[0]) if len(items) == 1 else join(items, self.symbols, self._in_full)
        if isinstance(data, datetime.timedelta):
            return show(data, self.symbols)
        return show(data, self.symbols, "exact") if is_number(data) or isinstance(data, Measure) else ""


FOR_PROGRAMS = Writer(ASCII, {"true": "true", "false": "false"})


def _unrounded(value: Any) -> Any:
    """Return the data behind a value."""
    match value:
        case Styled():
            return value.value
        case Joined():
            return _unrounded(value.parts)
    return [_unrounded(item) for item in value] if is_list(value) else value
