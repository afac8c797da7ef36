"""Stand in for Python-Markdown's block parser, which misreads lists as people type them and knows no lines."""

import re
from xml.etree.ElementTree import Element, ElementTree, SubElement

from markdown.treeprocessors import InlineProcessor, UnescapeTreeprocessor
from markdown.util import AtomicString
from markdown_it.token import Token

from recounted.base import limits
from recounted.markup.blocks import page_blocks
from recounted.markup.page import BARE, Page
from recounted.markup.spans import MARKER

HAS_MARKUP = re.compile(r"[*_\[~]|  \n")


class BlockParser:
    """Besides HTML's own elements it makes "box", "footnote", "meaning" and "attributes", which features replace."""

    def __init__(self, page: Page) -> None:
        self._page = page

    def parseDocument(self, _: list[str]) -> ElementTree:
        page = self._page
        tokens, definitions = page_blocks("\n".join(page.spliced.rows), page.setting.file, page.spliced.line_numbers)
        page.md.references = {label.lower(): (to["href"], to["title"]) for label, to in definitions.items()}
        parents = [root := Element("div")]
        for token in tokens:
            if token.nesting < 0:
                parents.pop()
            elif token.type == "inline":
                self._set_text(parents[-1], token)
            else:
                element = self._add(parents[-1], token)
                parents += [element] * token.nesting
        return ElementTree(root)

    def _add(self, parent: Element, token: Token) -> Element:
        tag = BARE if token.hidden or token.type == "html_block" else token.tag or token.type
        element = SubElement(parent, tag, {key: str(value) for key, value in token.attrs.items()})
        if token.map:
            self._page.rows[element] = token.map[0]
        if tag in ("box", "footnote", "tr"):
            element.set("typed", token.markup)
        if token.content:
            element.text = self._page.texts[element] = AtomicString(token.content)
        return element

    def _set_text(self, element: Element, token: Token) -> None:
        self._page.rows[element] = (token.map or [0])[0]
        text = re.sub(r"\n[ \t]+", "\n", token.content.strip(" \t"))
        if len(text) > limits.PARAGRAPH_CHARACTERS and len(MARKER.sub(".", text)) > limits.PARAGRAPH_CHARACTERS:
            message = f"this paragraph is longer than the limit of {limits.PARAGRAPH_CHARACTERS:,} characters; split it"
            self._page.fault(self._page.line(element), message)
            text = ""
        element.text = self._page.texts[element] = text


def is_paragraph(element: Element) -> bool:
    """A tight list's paragraphs are bare. So is raw HTML, but its text is atomic."""
    return element.tag in ("p", BARE) and type(element.text) is str


class InlineRules(InlineProcessor):
    """One block at a time: given a whole page, the library takes time quadratic in the number of its blocks."""

    def __init__(self, page: Page) -> None:
        super().__init__(page.md)
        self._rows = page.rows

    def run(self, tree: Element, ancestors: list[str] | None = None) -> Element:
        for element in [each for each in tree.iter() if type(each.text) is str and HAS_MARKUP.search(each.text)]:
            (holder := Element("div")).append(element)
            UnescapeTreeprocessor().run(super().run(holder))
            self._rows |= dict.fromkeys(element.iter(), self._rows.get(element, 0))
        return tree


def drop_bare_tags(page: Page, root: Element) -> None:
    for parent in root.iter():
        for element in parent.findall(BARE):
            element.tag, element.tail = None, "" if element is parent[-1] else "\n"  # type: ignore[assignment]
