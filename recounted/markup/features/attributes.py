"""Attribute lists, `{#id .class key="value"}`: after a paragraph, a link or the like, or on the line under a block."""

import re
from collections.abc import Iterator
from itertools import pairwise
from xml.etree.ElementTree import Element

from recounted.markup import spans
from recounted.markup.page import AFTER_INLINE, BARE, BEFORE_INLINE, Page
from recounted.markup.tree import is_paragraph

ATTRIBUTE = re.compile(r"""([#.])([\w.:-]+)|([\w-]+)=(?:"((?:\\"|[^"])*)"|'([^']*)'|“([^“”]*)”|([^\s}]+))""")
LIST = spans.pattern(spans.ATTRIBUTES)
TRAILING = re.compile(rf"(?<!\S)({LIST})\s*$")
INLINE_ELEMENTS = ("a", "em", "strong", "del", "img")


def extend(page: Page) -> None:
    page.as_html["attributes"] = lambda span: _as_typed(page, span)
    page.on_tree(BEFORE_INLINE, _give_to_blocks)
    page.on_tree(AFTER_INLINE, _give_to_inline_elements)


def parse(page: Page, marker: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for sign, name, key, *values in ATTRIBUTE.findall(page.span(marker).text):
        if sign == ".":
            found["class"] = f"{found.get('class', '')} {name}".strip()
        else:
            found[key or "id"] = name or " ".join("".join(values).replace('\\"', '"').split())
    return found


def apply(page: Page, attributes: dict[str, str], element: Element, line: int = 0) -> None:
    """An id that is given with its `line` is a block's, which each language should have."""
    for key, value in attributes.items():
        element.set(key, f"{element.get(key)} {value}" if key == "class" and element.get(key) else value)
    if line and "id" in attributes:
        page.claim_id(page.plain(attributes["id"]), line)
    if attributes and element.tag == BARE:
        element.tag = "span"


def split_trailing(page: Page, text: str) -> tuple[str, dict[str, str]]:
    """Return a block's text, and the attributes that end it after a space."""
    found = TRAILING.search(text, max(len(text) - 20, 0))
    return (text[: found.start()].rstrip(), parse(page, found[1])) if found else (text, {})


def lines_under_blocks(root: Element) -> Iterator[tuple[Element, Element, Element]]:
    """Yield each line of attributes last, after its parent and the block above it."""
    for parent in list(root.iter()):
        yield from [(parent, above, line) for above, line in pairwise(parent) if line.tag == "attributes"]


def _give_to_blocks(page: Page, root: Element) -> None:
    for parent in list(root.iter()):
        kept: list[Element] = []
        for element in parent:
            if element.tag == "attributes" and kept:
                apply(page, parse(page, element.text or ""), kept[-1], page.line(element))
                continue
            kept.append(element)
            if element.tag == "attributes":
                element.tag = BARE
            elif is_paragraph(element):
                element.text, extra = split_trailing(page, element.text or "")
                apply(page, extra, element)
                if extra.get("id", "").startswith("tbl-"):
                    advice = "put `Table: Caption {#tbl-name}` under the table"
                    page.warn(page.line(element), f"this numbers no table; {advice}")
        parent[:] = kept


def _give_to_inline_elements(page: Page, root: Element) -> None:
    for element in root.iter():
        if element.tag in INLINE_ELEMENTS and (found := re.match(LIST, element.tail or "")):
            apply(page, parse(page, found[0]), element)
            element.tail = found.string[found.end() :]


def _as_typed(page: Page, span: spans.Span) -> str:
    """With nothing to belong to, it is text."""
    if re.match(r"\{\s*[:#.]", span.text):
        advice = "it goes right after a link, an image or emphasis, or at the end of a block after a space"
        page.warn(span.line, f"{page.plain(span.text)} is shown as text; {advice}")
    return page.fill(span.text.replace("<", "&lt;"))
