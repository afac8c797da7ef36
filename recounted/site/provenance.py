"""The list of a site's numbers: each with its expression, its full value and the statements that bind its names."""

import re
from typing import Any

from recounted.cache.digests import fingerprint
from recounted.scripts.runner import Statement, Values
from recounted.site.quotes import Quote
from recounted.template.printed import root_of


def section(page: dict[str, Any], quotes: list[Quote], values: Values) -> dict[str, Any]:
    numbers: dict[str, dict[str, Any]] = {}
    statements: dict[tuple[str, int, str], dict[str, Any]] = {}
    for quote in quotes:
        if not quote.id or quote.id in numbers or quote.place == "address":
            continue
        own = dict.fromkeys(statement for name in quote.names for statement in _statements(name, values))
        for file, line, code in own:
            identity = "s" + fingerprint([page["name"], file, line, code])[:10]
            statements.setdefault((file, line, code), {"id": identity, "file": file, "line": line, "code": code})
        numbers[quote.id] = {
            "id": quote.id,
            "text": quote.text,
            "expression": _explained(quote),
            "value": quote.full,
            "statements": [statements[statement] for statement in own],
        }
    in_order = [statements[statement] for statement in sorted(statements)]
    return {"page": page, "numbers": list(numbers.values()), "statements": in_order}


def _explained(quote: Quote) -> str:
    """A name from a loop, a `set` or a macro means nothing to a reader, so say which value it came from."""
    typed = re.findall(r"\w+", quote.expression)
    unnamed = [name.replace("[]", "[…]") for name in quote.names if root_of(name) not in typed]
    return f"{quote.expression}  # {', '.join(unnamed)}" if unnamed else quote.expression


def _statements(name: str, values: Values) -> list[Statement]:
    """A step's results have statements of their own, as "bootstrap.low"."""
    parts = re.split(r"[.\[]", name)
    return values.statements.get(".".join(parts[:2])) or values.statements[parts[0]]
