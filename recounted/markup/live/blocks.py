"""Mark where each block of a page begins and ends, and find the smallest blocks in which some pages differ."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from xml.etree.ElementTree import Element

from recounted.markup.page import Page

BEGIN, NAMED, END = "\ufde0", "\ufde1", "\ufde2"
CUT = re.compile(f"{BEGIN}([^{NAMED}]*){NAMED}|{END}")
CONTAINERS = ("div", "section", "aside", "blockquote", "details", "figure", "ul", "ol", "li", "dl", "dd")

Extent = tuple[int, int]  # in the HTML


@dataclass
class Block:
    start: int
    end: int = 0
    children: dict[str, Block] = field(default_factory=dict)  # by a name that holds from one wording to another


def mark_blocks(page: Page, container: Element) -> None:
    """A container also gets an empty child at each end, which parts its tags from its content."""
    seen, starts = Counter[str](), []
    for child in container:
        seen[name := f"{page.line(child) if child in page.rows else 0} {child.tag}"] += 1
        starts.append(f"{BEGIN}{name} {seen[name]}{NAMED}")
        if child.tag in CONTAINERS and len(child) and not (child.text or "").strip():
            mark_blocks(page, child)
    starts.append(f"{BEGIN}last{NAMED}{END}")
    container.text = f"{BEGIN}first{NAMED}{END}{container.text or ''}{starts[0]}"
    for child, following in zip(container, starts[1:], strict=True):
        child.tail = f"{END}{child.tail or ''}{following}"


def read_blocks(html: str) -> Block:
    unclosed = [Block(0, len(html))]
    for cut in CUT.finditer(html):
        if cut[0] == END:
            unclosed.pop().end = cut.end()
        else:
            unclosed[-1].children[cut[1]] = block = Block(cut.start())
            unclosed.append(block)
    return unclosed[0]


def differences(blocks: list[Block], differ: Callable[[list[Extent]], bool]) -> Iterator[list[Extent]]:
    """`blocks` are one block in each of several pages. Yield each part that differs, as its extent in each page."""
    whole = [(block.start, block.end) for block in blocks]
    if not all(block.children for block in blocks):
        yield from [whole] * differ(whole)
        return
    openings = [(block.start, block.children["first"].start) for block in blocks]
    if differ(openings):
        yield whole
        return
    orders = [[name for name in block.children if all(name in other.children for other in blocks)] for block in blocks]
    shared = orders[0] if all(order == orders[0] for order in orders) else ["first", "last"]
    for name, following in pairwise(shared):
        yield from differences([block.children[name] for block in blocks], differ)
        between = [(block.children[name].end, block.children[following].start) for block in blocks]
        yield from [between] * differ(between)
