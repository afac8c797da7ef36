"""`control(value, label)`: a number to drag in a sentence, or alone in its paragraph, a slider or a row of choices.

Without scripts each is its opening value. The theme's live.js makes it a control.
"""

from dataclasses import replace
from html import escape
from xml.etree.ElementTree import Element

from recounted.markup.page import AFTER_INLINE, BEFORE_INLINE, Page
from recounted.markup.spans import MARKER, Span
from recounted.markup.tree import is_paragraph

KINDS = ("control", "lone control")
MISPLACED = "a control stands in a sentence or alone, not in a formula, link or attribute; quote the plain value here"


def extend(page: Page) -> None:
    if not (controls := [index for index, span in enumerate(page.spans) if span.printed.control]):
        return
    enclosed = {int(index) for span in page.spans for index in MARKER.findall(span.text)}
    for index in controls:
        if index in enclosed:
            page.fault(page.spans[index].line, MISPLACED)
        page.spans[index] = replace(page.spans[index], kind="control")
    page.as_html |= dict.fromkeys(KINDS, _write)
    page.as_text |= dict.fromkeys(KINDS, lambda span: span.printed.text)
    page.on_tree(BEFORE_INLINE, _make_panels)
    page.on_tree(AFTER_INLINE, _refuse_in_links)


def _make_panels(page: Page, root: Element) -> None:
    for element in filter(is_paragraph, root.iter()):
        text = element.text or ""
        if (markers := page.markers(text, "control")) and "".join(markers) == "".join(text.split()):
            element.tag, element.attrib = "div", {"class": "live-panel", "style": f"--controls: {len(markers)}"}
            for marker in markers:
                page.change(marker, kind="lone control")


def _refuse_in_links(page: Page, root: Element) -> None:
    for link in root.iter("a"):
        for marker in page.markers("".join(link.itertext()), "control"):
            page.fault(page.span(marker).line, MISPLACED)


def _write(span: Span) -> str:
    control, text = span.printed.control, escape(span.printed.text)
    assert control
    attributes = f'data-control="{escape(control.key)}" data-label="{escape(control.label)}"'
    if span.kind == "lone control":
        return f"<p {attributes}>{escape(control.label)}: <b>{text}</b></p>"
    return f'<span class="live-number" {attributes} data-widest="{escape(control.widest)}">{text}</span>'
