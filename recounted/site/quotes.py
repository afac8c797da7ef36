"""The one record of a quoted value. It feeds `recounted numbers`, the report of changes and provenance."""

from dataclasses import dataclass
from typing import Any

from recounted.cache.digests import fingerprint
from recounted.template.printed import Printed


@dataclass(frozen=True)
class Quote:
    page: str
    language: str
    file: str
    line: int
    place: str  # "text", "math", "attribute" or "address"
    expression: str
    names: list[str]  # none for a given
    value: Any
    full: str  # its numbers unrounded, as the language writes them
    text: str  # as shown
    id: str  # of its entry in the list of numbers; empty for a given, and for text


def number_id(page: str, printed: Printed) -> str:
    """Made from the content, so that a page in a reader's cache can never lead to another number's entry."""
    if not (printed.names and printed.full) or printed.control:
        return ""
    return "n" + fingerprint([page, printed.expression, printed.names, printed.track or printed.full])[:10]
