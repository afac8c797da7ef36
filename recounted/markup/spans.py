"""What is set aside while Markdown runs. Its markers are noncharacters, which no source or value may hold."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from recounted.template.printed import NOTHING, Printed

# A marker's letter tells a pattern what it stands for, without looking it up.
INLINE, MATH, EQUATION, ADDRESS, ATTRIBUTES, BLOCK, BLOCK_TAG, VERBATIM_TAG = "imeuabtv"
MARKER = re.compile("\ufdd0[a-z](\\d+)\ufdd1")


def marker(letter: str, index: int) -> str:
    return f"\ufdd0{letter}{index}\ufdd1"


def pattern(letter: str) -> str:
    return f"\ufdd0{letter}\\d+\ufdd1"


def index_of(marker: str) -> int:
    return int(marker[2:-1])


@dataclass(frozen=True)
class Span:
    kind: str
    text: str  # may hold the markers of other spans
    line: int  # in the source
    row: int = 0  # in the Markdown that the tags gave
    printed: Printed = NOTHING  # of a value or a claim
    place: str = "text"  # of a value: "text", "math", "attribute" or "address"
    attributes: dict[str, str] = field(default_factory=dict)  # of an equation
    number: int = 0  # of an equation, if it has one


@dataclass(frozen=True)
class Passage:
    """A paragraph, heading, cell or the like, before Markdown's inline rules. The checks read these."""

    row: int
    lines: list[tuple[int, str]]  # each with its number in the source
    is_literal: bool


def is_literal(attributes: dict[str, str]) -> bool:
    return "literal" in attributes.get("class", "").split()


def spans_within(all_spans: list[Span], text: str) -> Iterator[int]:
    """Yield the number of each span in a text, and of those inside them."""
    for index in map(int, MARKER.findall(text)):
        yield index
        yield from spans_within(all_spans, all_spans[index].text)
