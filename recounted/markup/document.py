"""What the later stages know of a page's text."""

import re
from dataclasses import dataclass

from recounted.base.faults import Fault
from recounted.template.printed import TypedEnds

HOLE = re.compile("\ufdd3(\\d+)\ufdd4")
ELSEWHERE = re.compile(r"(?!file:)[a-zA-Z][\w+.-]+:|//")  # an address on another site
# An id's prefix, and the interface word of what it names.
NUMBERED = {
    **{"fig": "figure", "tbl": "table", "eq": "equation", "sec": "section", "thm": "theorem", "lem": "lemma"},
    **{"cor": "corollary", "prp": "proposition", "def": "definition", "exm": "example"},
}


def no_such_label(page: str, name: str, hint: str) -> str:
    kind = NUMBERED[name.partition("-")[0]]
    return f"{page} has no {kind} with the id {name!r}{hint or f'; put {{#{name}}} after it'}"


def hole(index: int) -> str:
    """Stand for a link or a picture, until the other pages and the figures are known."""
    return f"\ufdd3{index}\ufdd4"


@dataclass(frozen=True)
class Link:
    """What a hole stands for."""

    address: str
    line: int
    # Or "picture" for a whole <img>, "reference" for a whole <a>; or "figure class", "explorable" or "explorable data".
    role: str = "address"
    attributes: str = ""  # of a picture, as HTML
    typed: TypedEnds | None = None  # if a value has a part in its path
    is_part: bool = False  # of a picture that shares its figure with others


@dataclass(frozen=True)
class Label:
    """What `@name` shows, and where it leads."""

    text: str
    anchor: str


@dataclass(frozen=True)
class Heading:
    level: int
    id: str
    html: str


@dataclass(frozen=True)
class Summary:
    title: str
    title_html: str
    description: str
    description_html: str
    links: list[Link]  # by the number in their holes
    anchors: list[str]
    labels: dict[str, Label]
    headings: list[Heading]
    has_math: bool
    mentions: dict[str, tuple[str, int]]  # what each translation should have too: how to name it, and its line
    faults: list[Fault]
