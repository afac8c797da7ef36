"""Links, read as on GitHub."""

import re
from html import escape
from xml.etree.ElementTree import Element

from markdown import inlinepatterns

from recounted.base import limits
from recounted.markup import spans
from recounted.markup.attribute_values import link
from recounted.markup.document import ELSEWHERE
from recounted.markup.page import AFTER_INLINE, Page
from recounted.markup.spans import Span

BRACKET = re.compile(r"[\[\]]")
# The scanner has set the address aside, so only its marker and a title stand between the brackets.
DESTINATION = re.compile(
    rf"""\(\s*+({spans.pattern(spans.ADDRESS)})(?:\s++(?:"([^"]*+)"|'([^']*+)'|\(([^()]*+)\)))?\s*+\)"""
)


class _Link(inlinepatterns.LinkInlineProcessor):
    def getLink(self, data: str, index: int) -> tuple[str, str | None, int, bool]:
        if not (found := DESTINATION.match(data, index)):
            return "", None, index, False
        return found[1], self.unescape(found[2] or found[3] or found[4] or "") or None, found.end(), True


class _Image(_Link, inlinepatterns.ImageInlineProcessor):
    pass


def extend(page: Page) -> None:
    patterns = page.md.inlinePatterns
    patterns.register(_Link(inlinepatterns.LINK_RE, page.md), "link", 175)
    patterns.register(_Image(inlinepatterns.IMAGE_LINK_RE, page.md), "image_link", 174)
    for name in ("reference", "image_reference"):  # with a space between them, `[a] [b]` is two links
        patterns[name].RE_LINK = re.compile(r"\[([^\[\]]*+)\]")
    for name in ("link", "image_link", "reference", "image_reference", "short_reference", "short_image_ref"):
        patterns[name].getText = text_in_brackets
    page.as_html["autolink"] = lambda span: _autolink(page, span)
    page.as_text["autolink"] = page.as_text["shown address"] = lambda span: _shown(page, span)
    page.on_tree(AFTER_INLINE, _check_texts)


def text_in_brackets(data: str, start: int) -> tuple[str, int, bool]:
    """Return the text, its end, and whether it has one. The library's own takes quadratic time on deep brackets."""
    depth = 1
    for bracket in BRACKET.finditer(data, start):
        depth += 1 if bracket[0] == "[" else -1
        if not depth:
            return data[start : bracket.start()], bracket.end(), True
        if depth > limits.NESTING:
            break
    return "", start, False


def _shown(page: Page, span: Span) -> str:
    return link(page, re.sub(r"\\(.)|(&)amp;", r"\1\2", span.text), span.line).address


def _autolink(page: Page, span: Span) -> str:
    shown = _shown(page, span)
    scheme = "" if ELSEWHERE.match(shown) else "http://" if re.match(r"www\.[^@/]*(/|$)", shown) else "mailto:"
    address = link(page, shown if shown.startswith("file:") else scheme + shown, span.line)
    return f'<a href="{page.hole(address)}">{escape(shown)}</a>'


def _check_texts(page: Page, root: Element) -> None:
    for element in root.iter("a"):
        text = "".join(element.itertext())
        for marker in page.markers(text, "autolink"):  # a link holds no other
            page.change(marker, kind="shown address")
        if not (text.strip() or len(element)):
            line = link(page, element.get("href", ""), page.line(element)).line
            page.warn(line, "this link has no text, so no reader can see it; write some between the brackets")
