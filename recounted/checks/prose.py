"""The warnings about one page's prose. A block marked {.literal} may hold typed numbers and other tools' syntax."""

from collections.abc import Container, Iterator

from recounted.base.faults import Fault
from recounted.checks.claims import hidden_claims
from recounted.checks.other_syntax import other_syntax
from recounted.checks.typed_numbers import TypedNumbers
from recounted.markup.page import Setting
from recounted.markup.render import Rendered

ADVICE = 'quote it from values.py; or write a given as {{ 0.5 }}, and a name as {{ "3.11" }}'


def check_prose(page: Rendered, setting: Setting, names: Container[str], units: list[str]) -> Iterator[Fault]:
    """`names` are those of the page's values, and `units` the language's words that make a short number a result."""
    typed_numbers = TypedNumbers(page.spans, setting.symbols.decimal, units)
    found = list(hidden_claims(page.passages, page.spans))
    for line, text in (row for passage in page.passages if not passage.is_literal for row in passage.lines):
        found += [(at, f"the number {number} is typed; {ADVICE}") for at, number in typed_numbers.find(text, line)]
        found += [(line, message) for message in other_syntax(text, page.spans, names)]
    return (Fault(setting.file, line, message, is_error=False) for line, message in found)
