"""`@fig-name`, `@thm-name`, `@sec-name` and the like; `@page/eq-name` on another page, and `@page/` itself."""

from html import escape
from xml.etree.ElementTree import Element

from recounted.markup.document import Link, no_such_label
from recounted.markup.features.headings import HEADINGS
from recounted.markup.page import AFTER_INLINE, Page
from recounted.markup.spans import Span


def extend(page: Page) -> None:
    page.as_html["reference"] = lambda span: _link(page, span)
    page.as_text["reference"] = page.as_text["unlinked reference"] = lambda span: _text(page, span)
    page.on_tree(AFTER_INLINE, _check_places)


def _link(page: Page, span: Span) -> str:
    if "/" in span.text:
        return page.hole(Link(span.text, span.line, "reference"))
    anchor = page.labels[span.text].anchor if span.text in page.labels else ""
    return f'<a class="reference" href="#{escape(anchor)}">{escape(_text(page, span))}</a>'


def _text(page: Page, span: Span) -> str:
    if "/" in span.text:
        return f"@{span.text}"
    if span.text not in page.labels:
        page.fault(span.line, no_such_label("this page", span.text, page.suggestion(span.text, page.labels)))
        return ""
    return page.labels[span.text].text


def _check_places(page: Page, root: Element) -> None:
    """A link holds no other. And another page's numbers are known too late for text that is repeated elsewhere."""
    texts = [span.text for span in (*page.spliced.fields.values(), *page.spans) if span.kind != "reference"]
    for element in root.iter():
        if element.tag in ("a", *HEADINGS):
            texts.append(text := "".join(element.itertext()))
            for marker in page.markers(text, "reference") if element.tag == "a" else ():
                page.change(marker, kind="unlinked reference")
    for kind in ("reference", "unlinked reference"):
        for span in map(page.span, page.markers("".join(texts), kind)):
            if "/" in span.text:
                page.fault(span.line, f"@{span.text} cannot stand in a title, a heading, a link or alt text; move it")
