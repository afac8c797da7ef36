"""What a page will need from scripts, told from its text before its tags run, so that those scripts can start."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from recounted.base.faults import Mistake
from recounted.cache.memo import Cache
from recounted.project.pages import Source
from recounted.site.listing import read_content
lazy from recounted.markup.scanner import Piece, Scanned, scan

NAME = re.compile(r""""[^"]*"|'[^']*'|[.|]\s*\w+|(\w+)""")  # not a text, a field or a filter
IMPORT = re.compile(r"""\{%[-+\s]*(?:from|import)\s*["']([^"']+)""")
BLOCK = re.compile(r"\{%[-+\s]*(end)?(?:if|for|macro|call)\b")


@dataclass(frozen=True)
class Needs:
    names: list[str]  # all that its tags and its macros' may look up
    figures: list[str]  # the addresses of the scripts that it shows whatever its values are


def needs_of(source: Source, cache: Cache) -> Needs:
    def find() -> Needs:
        page = scan_page(source)
        names = {name for tag in _all_tags(page, cache, set()) for name in NAME.findall(tag)}
        return Needs(sorted(names), [address for address in _sure_pictures(page.pieces) if address.endswith(".py")])

    return cache.memo(Needs, f"needs of {source.slot}", source.digest, find)


def scan_page(source: Source) -> Scanned:
    first_line = source.text.count("\n", 0, source.front.length) + 1
    return _scan(source.file, source.text[source.front.length :], first_line, tuple(source.front.texts.items()))


def scan_macros(cache: Cache, path: str) -> Scanned:
    return _scan(f"content/{path}", read_content(cache, path), 1, ())


@lru_cache(64)
def _scan(file: str, body: str, first_line: int, fields: tuple[tuple[str, tuple[int, str]], ...]) -> Scanned:
    return scan(file, body, first_line, dict(fields))


def _all_tags(file: Scanned, cache: Cache, imported: set[str]) -> Iterator[str]:
    for tag in file.tags:
        yield tag.text
        if (found := IMPORT.match(tag.text)) and found[1] not in imported:
            imported.add(found[1])
            with suppress(Mistake):  # it is reported, with its line, when the tags run
                yield from _all_tags(scan_macros(cache, found[1]), cache, imported)


def _sure_pictures(pieces: list[Piece]) -> Iterator[str]:
    depth, brackets, closed = 0, list[str](), ""
    for piece, following, last in zip(pieces, pieces[1:], pieces[2:], strict=False):
        if piece.kind == "tag" and (block := BLOCK.match(piece.text)):
            depth += -1 if block[1] else 1
        elif piece.kind == "text":
            for bracket in re.findall(r"!?\[|\]", piece.text):
                closed = brackets.pop() if bracket == "]" and brackets else ""
                brackets += [bracket] * (bracket != "]")
        elif (piece.kind, piece.text, last.kind) == ("open", "address", "close") and closed == "![" and not depth:
            yield following.text
