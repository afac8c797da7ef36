"""What is wrong with a project, as values that are gathered and printed in one place."""

from collections.abc import Iterable
from typing import NamedTuple
lazy import difflib


class Fault(NamedTuple):
    file: str  # from the project's root
    line: int  # 0 when the fault is the whole file's
    message: str
    is_error: bool = True

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {'' if self.is_error else 'warning: '}{self.message}"


class Refusal(Exception):
    """Faults that leave nothing further to try."""

    def __init__(self, *faults: Fault, aftermath: str = "Nothing was changed.") -> None:
        self.faults, self.aftermath = list(faults), aftermath


class Mistake(Exception):
    """An author's mistake, raised where the cause is known and caught where the place is."""


def has_error(faults: Iterable[Fault]) -> bool:
    return any(fault.is_error for fault in faults)


def suggestion(name: str, known: Iterable[str]) -> str:
    """Return the end of a message that offers the closest known name, if one is close."""
    close = difflib.get_close_matches(name, list(known), n=1)
    return f"; did you mean {close[0]!r}?" if close else ""
