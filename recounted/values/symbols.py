"""How a language writes numbers."""

import re
from typing import Any, NamedTuple

# The same in every language.
MINUS, TIMES_TEN, RAISED_DIGITS = "−", " × 10", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"


class Symbols(NamedTuple):
    locale: str
    decimal: str
    group: str
    grouping: tuple[int, int]  # the size of the last group of digits, and of the others
    percent: str  # "#" stands for the number
    separator: str  # between the numbers of a list
    group_from: int = 5  # the fewest whole digits that are grouped


# For addresses, which programs read.
ASCII = Symbols("", ".", "", (3, 3), "#%", ",")


def symbols_of(locale: Any) -> Symbols:
    """Read the symbols from a Babel locale."""
    marks = locale.number_symbols["latn"]
    return Symbols(
        locale=str(locale),
        decimal=marks["decimal"],
        group=marks["group"],
        grouping=tuple(locale.decimal_formats[None].grouping),
        percent=re.sub("[#0,]+", "#", locale.percent_formats[None].pattern.split(";")[0]),
        separator="; " if marks["decimal"] == "," else ", ",
    )
