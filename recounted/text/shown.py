"""Values whose form is chosen but whose language is not: the same value reads one way in prose, another in a link."""

from dataclasses import dataclass
from typing import Any

from recounted.base.faults import Mistake
from recounted.values import formatting
from recounted.values.plain import NotData
from recounted.values.symbols import Symbols


class Shown:
    pass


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


def write(value: Any, symbols: Symbols, words: dict[str, str]) -> str:
    match value:
        case Styled():
            try:
                return formatting.show(value.value, symbols, value.style, *value.arguments, **value.named)
            except TypeError:
                example = {"currency": '"USD"', "date": '"yMMMM"', "exact": "", "number": ""}.get(value.style, "2")
                raise Mistake(f"{value.style} is written as {value.style}({example})") from None
        case Joined():
            return "".join(write(part, symbols, words) for part in value.parts)
        case bool():
            return words[str(value).lower()]
        case NotData():
            raise Mistake(f"it is {value.what}, not data; make a number, text or date of it in values.py")
    if formatting.is_list(value):
        return formatting.join(value, symbols, lambda item: write(item, symbols, words))
    return formatting.show(value, symbols)


def unrounded(value: Any) -> Any:
    """Return the data behind a value."""
    match value:
        case Styled():
            return value.value
        case Joined():
            return unrounded(value.parts)
    return [unrounded(item) for item in value] if formatting.is_list(value) else value
