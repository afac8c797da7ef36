"""What the later stages know of a page's text."""

import re
from dataclasses import dataclass

from recounted.base.faults import Fault
from recounted.template.printed import TypedEnds

HOLE = re.compile("\ufdd3(\\d+)\ufdd4")
ELSEWHERE = re.compile(r"(?!file:)[a-zA-Z][\w+.-]+:|//")  # an address on another site


def hole(index: int) -> str:
    """Stand for a link or a picture, until the other pages and the figures are known."""
    return f"\ufdd3{index}\ufdd4"


@dataclass(frozen=True)
class Link:
    """What a hole stands for."""

    address: str
    line: int
    role: str = "address"  # or "picture" for a whole <img>; or "figure class", "explorable" or "explorable data"
    attributes: str = ""  # of a picture, as HTML
    typed: TypedEnds | None = None  # if a value has a part in its path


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
    headings: list[Heading]
    has_math: bool
    mentions: dict[str, tuple[str, int]]  # what each translation should have too: how to name it, and its line
    faults: list[Fault]
