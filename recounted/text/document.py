"""A page in one language, written but not yet linked or laid out; and how to get it from the cache."""

from typing import NamedTuple

from recounted.base.faults import Fault
from recounted.cache.memo import Cache
from recounted.project.pages import Source
from recounted.project.settings import Settings
from recounted.scripts.runner import Values
from recounted.text.pieces import scan
from recounted.text.sheet import Link
from recounted.text.syntax import depth_change, statement_word


class Heading(NamedTuple):
    level: int
    id: str
    html: str


class Document(NamedTuple):
    title: str
    title_html: str
    description: str
    description_html: str
    html: str  # a blob, with a hole for each link
    links: list[Link]
    anchors: list[str]
    headings: list[Heading]
    has_math: bool
    quotes: str  # a blob of the list of them
    mentions: dict[str, tuple[str, int]]  # what each translation should have too: how to name it, and its line
    faults: list[Fault]


def expected_scripts(source: Source, cache: Cache) -> list[str]:
    """Return the addresses of the figures that a page shows whatever its values are, so that they can start at once."""

    def find() -> list[str]:
        pieces = scan(source.text, source.front, source.file).pieces
        found, depth = [], 0
        for piece, following, last in zip(pieces, pieces[1:], pieces[2:], strict=False):
            if piece.kind == "tag" and piece.text.startswith("{%"):
                depth += depth_change(statement_word(piece.text))
            elif piece[:2] == ("open", "image address") and last.kind == "close" and not depth:
                found.append(following.text)
        return [address for address in found if address.endswith(".py")]

    return cache.memo(list[str], f"figures of {source.file}", source.digest, find)


def write_document(source: Source, values: Values, settings: Settings, cache: Cache) -> Document:
    language = settings.languages[source.language]

    def compose() -> Document:
        from recounted.text.compose import compose

        return compose(source, values, language, settings.provenance, cache)

    key = (source.digest, values.blobs, values.are_whole, language, settings.provenance)
    return cache.memo(Document, f"document {source.file}", key, compose)
