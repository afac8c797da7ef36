"""One wording of a page, rendered once, with gaps for the values that move."""

import re
from collections.abc import Callable, Container
from dataclasses import replace
from html import escape
from xml.etree.ElementTree import Element

from recounted.markup import spans
from recounted.markup.document import HOLE, Link, hole
from recounted.markup.features.headings import HEADINGS
from recounted.markup.live.blocks import CUT, Extent, mark_blocks, read_blocks
from recounted.markup.page import LAST, Page, Setting
from recounted.markup.render import render_page
from recounted.markup.spans import MARKER, spans_within
from recounted.markup.splice import Spliced
from recounted.template.printed import Printed

# A span that is still to be written, as HTML or as the bare text of an attribute; by its number.
AS_HTML, AS_TEXT, CLOSE = "\ufde3", "\ufde4", "\ufde5"
GAP = re.compile(f"([{AS_HTML}{AS_TEXT}])(\\d+){CLOSE}")
READ_EARLY = ("address", "attributes")
ALT = re.compile(r'\balt="[^"]*"')


def tracks_read_early(spliced: Spliced) -> set[str]:
    """Return the moving values that Markdown needs as it runs, such as those in an address."""
    texts = (ALT.sub("", span.text) for span in spliced.spans if span.kind in READ_EARLY)
    return {spliced.spans[index].printed.track for text in texts for index in spans_within(spliced.spans, text)} - {""}


class Stencil(Page):
    def __init__(self, spliced: Spliced, setting: Setting, numbers: dict[Link, int]) -> None:
        """`numbers` are those of the holes in all of a page's stencils."""
        super().__init__(spliced, setting)
        self.moving = {index: span.printed for index, span in enumerate(self.spans) if span.printed.track}
        self.outline: list[tuple[int, str]] = []  # each heading, with its line
        self._numbers, self._early = numbers, tracks_read_early(spliced)
        self._inner: dict[int, list[int]] = {}  # the moving values in each gap
        self._written: dict[tuple[int, ...], str] = {}
        self._is_rendering = True
        self.on_tree(LAST - 1, lambda _, root: self._note_headings(root))
        self.on_tree(LAST - 1, mark_blocks)
        self.on_html(LAST + 1, lambda _, html: self._with_gaps(html, AS_HTML))
        self.rendered = render_page(self)
        self._is_rendering = False
        self.first_faults = list(self.faults)  # those that come of the wording, whatever the values
        self.html, self.blocks = self.rendered.html, read_blocks(self.rendered.html)
        for link in self.links:  # in their order, since a figure's class follows from its picture
            self._number(link)

    def plain(self, text: str) -> str:
        return super().plain(self._with_gaps(text, AS_TEXT) if self._is_rendering else text)

    def put(self, values: dict[int, Printed]) -> None:
        """Give the moving values those of another setting."""
        for index, printed in values.items():
            if (span := self.spans[index]).printed is not printed:
                self.spans[index] = replace(span, printed=printed)

    def moves(self, extent: Extent, tracks: Container[str]) -> bool:
        html = self.html[slice(*extent)]
        html += "".join(self.links[int(index)].attributes for index in HOLE.findall(html))
        inner = (each for _, index in GAP.findall(html) for each in self._inner[int(index)])
        return any(self.moving[index].track in tracks for index in inner)

    def writer(self, html: str) -> Callable[[], str]:
        """Return a function that gives part of the HTML with the values that were last `put`."""
        html = CUT.sub("", html)
        return lambda: HOLE.sub(lambda found: hole(self._number(self.links[int(found[1])])), GAP.sub(self._fill, html))

    def _number(self, link: Link) -> int:
        if AS_TEXT in link.attributes:
            link = replace(link, attributes=GAP.sub(self._fill, link.attributes))
        return self._numbers.setdefault(link, len(self._numbers))

    def _fill(self, gap: re.Match[str]) -> str:
        marker = spans.marker(spans.INLINE, index := int(gap[2]))
        if gap[1] == AS_TEXT:
            return escape(self.plain(marker))
        if (key := (index, *(id(self.spans[inner].printed) for inner in self._inner[index]))) not in self._written:
            self._written[key] = self.fill(marker)
        return self._written[key]

    def _with_gaps(self, text: str, kind: str) -> str:
        def gap(marker: re.Match[str]) -> str:
            inner = [index for index in spans_within(self.spans, marker[0]) if index in self.moving]
            if not inner or (kind == AS_TEXT and all(self.moving[index].track in self._early for index in inner)):
                return marker[0]
            self._inner[int(marker[1])] = inner
            return f"{kind}{marker[1]}{CLOSE}"

        return MARKER.sub(gap, text)

    def _note_headings(self, root: Element) -> None:
        headings = (element for element in root.iter() if element.tag in HEADINGS)
        self.outline = [(self.line(each), f"{each.tag} {self.plain(''.join(each.itertext()))}") for each in headings]
