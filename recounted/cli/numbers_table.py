"""`recounted numbers`: every quoted value, as a table or as JSON."""

import json

from recounted.site.quotes import Quote

COLUMNS = ("page", "language", "line", "expression", "value", "text")
WIDEST = 44  # a longer cell pushes its own row along, rather than every row


def as_json(quotes: list[Quote]) -> str:
    rows = ({key: value for key, value in vars(quote).items() if key != "full"} for quote in quotes)
    return "[" + ",".join(f"\n{json.dumps(row, ensure_ascii=False)}" for row in rows) + "\n]"


def as_table(quotes: list[Quote]) -> str:
    rows = [COLUMNS] + [
        (q.page or ".", q.language, str(q.line), q.expression, json.dumps(q.value, ensure_ascii=False), q.text)
        for q in quotes
    ]
    widths = [min(WIDEST, max(map(len, column))) for column in zip(*rows, strict=True)]
    lines = ("  ".join(cell.replace("\n", " ").ljust(w) for cell, w in zip(row, widths, strict=True)) for row in rows)
    return "\n".join(line.rstrip() for line in lines)
