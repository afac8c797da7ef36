"""Which quoted numbers differ from those of the last build."""

from collections.abc import Iterator
from typing import NamedTuple

from recounted.build.site import Site
from recounted.cache.memo import Cache
from recounted.cache.records import unpack

# For each source file: the blob of its quotes, and for each expression, its first line and the texts that it showed.
Shown = dict[str, tuple[int, list[str]]]
Ledger = dict[str, tuple[str, Shown]]


class Change(NamedTuple):
    file: str
    line: int
    expression: str
    old: str
    new: str


def compare(before: Ledger, site: Site, cache: Cache) -> tuple[list[Change], Ledger]:
    changes: list[Change] = []
    after: Ledger = {}
    for file, blob in site.quotes.items():
        old_blob, old = before.get(file, ("", {}))
        after[file] = (blob, old if blob == old_blob else _shown(blob, cache))
        if blob != old_blob:
            changes += _differences(file, old, after[file][1])
    return changes, after


def _shown(blob: str, cache: Cache) -> Shown:
    from recounted.site.quotes import Quote

    found: dict[str, tuple[int, dict[str, None]]] = {}
    for quote in unpack(list[Quote], cache.get(blob)):
        if quote.place != "address":
            found.setdefault(quote.expression, (quote.line, {}))[1][quote.text] = None
    return {expression: (line, list(texts)) for expression, (line, texts) in found.items()}


def _differences(file: str, old: Shown, new: Shown) -> Iterator[Change]:
    for expression, (line, texts) in new.items():
        was = old.get(expression, (0, texts))[1]
        if len(was) == len(texts):
            yield from (Change(file, line, expression, a, b) for a, b in zip(was, texts, strict=True) if a != b)
        else:  # a loop gained or lost rows
            yield Change(file, line, expression, " · ".join(was), " · ".join(texts))
